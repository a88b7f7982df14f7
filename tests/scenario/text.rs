use throng::scenario::Source;

use crate::support::assert_says;

#[test]
fn every_usual_encoding_and_line_end_gives_the_same_text() {
    let clean = "café ─\nsecond line\n";
    for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
        for mark in ["", "\u{feff}"] {
            let text = format!("{mark}{}", clean.replace('\n', line_end));
            let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [little, big, text.into_bytes()] {
                assert_eq!(Source::new("f", &bytes).unwrap().text(), clean, "{bytes:?}");
            }
        }
    }
    assert_eq!(Source::new("f", b"caf\xe9\x1a").unwrap().text(), "café");
}

#[test]
fn what_is_not_text_is_refused_with_its_cause() {
    assert_says(Source::new("f.gz", b"\x1f\x8b\x08").unwrap_err(), &["f.gz: ", "compressed"]);
    assert_says(Source::new("f", [0; 64]).unwrap_err(), &["not a text file"]);
    assert_says(Source::new("f", "a\n".repeat(600) + "b\0").unwrap_err(), &["f:601:2: ", "zero byte"]);
    assert_says(Source::read("no-such-file").unwrap_err(), &["no-such-file: there is no such file"]);
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(throng::limits::MAX_INPUT_BYTES + 1).unwrap();
    assert_says(Source::read(file.path()).unwrap_err(), &["longer than the limit"]);
}

#[test]
fn a_message_holds_no_control_characters_and_stays_short() {
    let source = Source::new("a\u{1b}[2J.map", format!("\u{7}\u{202e}{}", "x".repeat(5000))).unwrap();
    let message = throng::scenario::read_map(&source).unwrap_err().to_string();
    assert!(message.is_ascii() && !message.contains(char::is_control) && message.len() < 300, "{message}");
}
