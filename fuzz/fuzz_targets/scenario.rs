//! `.toml` scenarios: each that is accepted is also played.
#![no_main]

use throng::scenario::Scenario;
use throng_fuzz::{accepted, confined, own_texts, play, seed};

fn fuzz(data: &[u8]) -> Option<()> {
    play(&accepted(Scenario::read(&confined("s.toml", data)?, None, None))?);
    Some(())
}

libfuzzer_sys::fuzz_target!(init: seed("scenario", own_texts("toml")), |data: &[u8]| {
    fuzz(data);
});
