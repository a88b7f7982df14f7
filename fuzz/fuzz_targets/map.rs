//! MovingAI maps, and the decoding that every reader starts with.
#![no_main]

use throng::scenario::{Source, read_map};
use throng_fuzz::{MAP, accepted, own_texts, seed};

fn seeds() {
    seed("map", own_texts("map").chain([MAP.to_owned()]));
    seed("map", [MAP.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()]);
}

libfuzzer_sys::fuzz_target!(init: seeds(), |data: &[u8]| {
    accepted(Source::new("m.map", data).and_then(|source| read_map(&source)));
});
