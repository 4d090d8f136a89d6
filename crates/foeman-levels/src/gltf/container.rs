//! The binary wrapping of a `.glb` file.

use std::path::Path;

use foeman_text::{Error, Result, Source};

use crate::limits::MAX_BYTES;

const HEADER_BYTES: usize = 12;

/// The JSON, and the binary chunk if there is one. The first bytes decide, not the file's name.
pub(super) fn open<'a>(path: &Path, bytes: &'a [u8]) -> Result<(Source, Option<&'a [u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((Source::from_bytes(path, bytes, MAX_BYTES)?, None));
    }
    let cut_short = |needed: usize| {
        Error::new(format!("the file is cut short: it has {} of {needed} bytes", bytes.len()))
    };
    let (Some(version), Some(length)) = (word(bytes, 4), word(bytes, 8)) else {
        return Err(cut_short(HEADER_BYTES));
    };
    if version != 2 {
        let error = Error::new(format!("binary glTF version {version} is not supported"));
        return Err(error.with_help("export it as glTF 2.0"));
    }
    let whole = bytes.get(..length).ok_or_else(|| cut_short(length))?;
    let (mut json, mut binary, mut at) = (None, None, HEADER_BYTES);
    while let Some(length) = word(whole, at) {
        let chunk = whole[at + 4..]
            .split_at_checked(4)
            .and_then(|(kind, rest)| Some((kind, rest.get(..length)?)));
        match chunk.ok_or_else(|| {
            Error::new(format!("the chunk at byte {at} runs past the end of the file"))
        })? {
            (b"JSON", data) => _ = json.get_or_insert(data),
            (b"BIN\0", data) => _ = binary.get_or_insert(data),
            _ => {}
        }
        at += 8 + length;
    }
    let json = json.ok_or_else(|| Error::new("the file has no JSON chunk"))?;
    // The padding should be spaces, but some exporters write zeros.
    let end = json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    Ok((Source::from_bytes(path, &json[..end], MAX_BYTES)?, binary))
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
