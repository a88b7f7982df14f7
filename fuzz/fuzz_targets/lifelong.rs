//! Lifelong problems: the manifest, the agents and the tasks, with a zero byte between them.
#![no_main]

use throng::scenario::Scenario;
use throng_fuzz::{accepted, confined, own_texts, play, scratch_file, seed};

const SEED: &str = "{\"mapFile\": \"m.map\", \"agentFile\": \"a\", \"taskFile\": \"t\", \"teamSize\": 2, \
                    \"version\": 2024}\0# agents\n2\n0\n3\n\x003\n1,4;4\n8\n11,\n";

fn fuzz(data: &[u8]) -> Option<()> {
    let mut parts = data.splitn(3, |&byte| byte == 0);
    let manifest = confined("p.json", parts.next()?)?;
    for name in ["a", "t"] {
        scratch_file(name, parts.next().unwrap_or_default());
    }
    play(&accepted(Scenario::read(&manifest, None, None))?);
    Some(())
}

libfuzzer_sys::fuzz_target!(init: seed("lifelong", own_texts("json").chain([SEED.to_owned()])), |data: &[u8]| {
    fuzz(data);
});
