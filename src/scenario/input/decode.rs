//! From the bytes that editors and shells write to UTF-8.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The bytes that are looked at to tell the encoding: enough for a few lines.
const SAMPLE_BYTES: u64 = 512;

/// The stream with UTF-16 turned into UTF-8 and a byte order mark left out. Other bytes pass as they are.
pub(crate) fn decoded<'a>(mut bytes: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut sample = Vec::new();
    bytes.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
    let wide = wide_encoding(&sample).map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))?;
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(wide).utf8_passthru(true).strip_bom(true);
    Ok(Box::new(decoder.build(Cursor::new(sample).chain(bytes))))
}

/// Which UTF-16 a file is in, if any, or why it is not text.
fn wide_encoding(sample: &[u8]) -> Result<Option<&'static Encoding>, &'static str> {
    match sample {
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => {
            return Err("this is a compressed file or a workbook; unpack it, or save it as text");
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err("this is UTF-32; save it as UTF-8"),
        [0xff, 0xfe, ..] => return Ok(Some(UTF_16LE)),
        [0xfe, 0xff, ..] => return Ok(Some(UTF_16BE)),
        _ => {}
    }
    // Without a mark, UTF-16 shows in the zero half of each ASCII character.
    let zeros = |first: usize| sample.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    let has_null_unit = sample.chunks_exact(2).any(|unit| unit == [0, 0]);
    let starts_a_line = |unit: [u8; 2]| sample.chunks_exact(2).any(|other| other == unit);
    let is_wide = |zeros: usize, newline: [u8; 2]| {
        !has_null_unit && (zeros > sample.len() / 4 || (zeros > 1 && starts_a_line(newline)))
    };
    if even + odd == 0 {
        Ok(None)
    } else if odd > even && is_wide(odd, [b'\n', 0]) {
        Ok(Some(UTF_16LE))
    } else if is_wide(even, [0, b'\n']) {
        Ok(Some(UTF_16BE))
    } else {
        Err("this is not a text file")
    }
}

/// Decoded bytes as text with `\n` between its lines. What is not UTF-8 is read as Windows writes it.
pub(super) fn into_text(bytes: Vec<u8>) -> String {
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned());
    if text.contains('\r') {
        // A CRLF file that is converted once more ends its lines in CR CR LF.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    // DOS tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\u{1a}').len());
    let marks = text.len() - text.trim_start_matches('\u{feff}').len();
    text.drain(..marks);
    text
}
