//! Bytes to text, however an editor saved them.

/// Bytes that are not text: what was read before them, and what is wrong.
pub(crate) struct Undecodable {
    pub(crate) read: String,
    pub(crate) why: &'static str,
}

pub(crate) fn decode(bytes: &[u8]) -> Result<String, Undecodable> {
    let text = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Undecodable { read: String::new(), why: "the file is UTF-32 text" });
        }
        // Every format starts with an ASCII character, so UTF-16 shows even without its mark.
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => utf8(bytes)?,
    };
    match text.find('\0') {
        Some(at) => Err(Undecodable { read: text[..at].to_owned(), why: "the file is not text" }),
        None => Ok(text),
    }
}

fn utf8(bytes: &[u8]) -> Result<String, Undecodable> {
    std::str::from_utf8(bytes).map(str::to_owned).map_err(|fault| Undecodable {
        read: String::from_utf8_lossy(&bytes[..fault.valid_up_to()]).into_owned(),
        why: "the file is not UTF-8 or UTF-16 text",
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Undecodable> {
    let (pairs, odd) = bytes.as_chunks();
    let mut read = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match character {
            Ok(character) => read.push(character),
            Err(_) => return Err(Undecodable { read, why: "the UTF-16 text is damaged" }),
        }
    }
    match odd {
        [] => Ok(read),
        _ => Err(Undecodable { read, why: "the UTF-16 text is cut short" }),
    }
}

/// Drops byte order marks, and the end-of-file mark of old Windows tools; ends lines with `\n`.
pub(crate) fn normalize(text: String) -> String {
    let bare = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if bare.contains('\r') {
        bare.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else if bare.len() < text.len() {
        bare.to_owned()
    } else {
        text
    }
}
