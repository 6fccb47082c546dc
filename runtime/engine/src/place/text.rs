//! Reads text however an editor saved it.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The encoding, and the length of the byte-order mark.
fn encoding_of(bytes: &[u8]) -> (&'static Encoding, usize) {
    // Code starts with an ASCII character, so a zero in the first pair gives UTF-16 away.
    Encoding::for_bom(bytes).unwrap_or(match bytes {
        [1..=127, 0, ..] => (UTF_16LE, 0),
        [0, 1..=127, ..] => (UTF_16BE, 0),
        _ => (UTF_8, 0),
    })
}

/// Replaces `span` of what [`decode`] gives for `bytes`, and keeps every other byte.
pub fn splice(bytes: &[u8], span: Range<usize>, with: &str) -> Vec<u8> {
    let (encoding, mark) = encoding_of(bytes);
    let encode = |text: &str| match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.as_bytes().to_vec(),
    };
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    // Each CRLF before it is one byte shorter when decoded.
    let offset =
        |decoded| text.match_indices("\r\n").fold(decoded, |offset, (at, _)| offset + usize::from(at < offset));
    let [start, end] = [span.start, span.end].map(|decoded| mark + encode(&text[..offset(decoded)]).len());
    let with = if text.contains("\r\n") { with.replace('\n', "\r\n") } else { with.to_owned() };
    [&bytes[..start], &encode(&with), &bytes[end..]].concat()
}

/// UTF-8 or UTF-16, with or without a byte-order mark, as a string with `\n` line endings.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let (encoding, mark) = encoding_of(bytes);
    let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let unreadable = |character| character == '\0' || (is_damaged && character == char::REPLACEMENT_CHARACTER);
    match text.lines().position(|line| line.contains(unreadable)) {
        Some(index) => Err(format!("line {} is not {} text; save the file as UTF-8", index + 1, encoding.name())),
        None => Ok(text),
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let clean = "-- Señor 🚗\nprint(1)\n";
        let marked = format!("\u{feff}{clean}");
        let mut saves =
            vec![marked.clone().into_bytes(), clean.replace('\n', "\r\n").into(), clean.replace('\n', "\r").into()];
        for text in [clean, &marked] {
            saves.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
            saves.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
        }
        for bytes in saves {
            assert_eq!(decode(&bytes).as_deref(), Ok(clean));
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        assert_eq!(
            decode(b"print(1)\nprint('caf\xe9')"),
            Err("line 2 is not UTF-8 text; save the file as UTF-8".into())
        );
    }
}
