//! XML and JSON, read so that every value knows its line.

mod json;
mod scalar;
mod xml;

use base64::{Engine, alphabet, engine};

pub(crate) use json::{Json, Object};
pub(crate) use scalar::Scalar;
pub(crate) use xml::{is_xml, parse_xml};

/// Decodes base64 with any white space in it and with or without padding.
pub(crate) fn base64(text: &str) -> Option<Vec<u8>> {
    let padding = engine::DecodePaddingMode::Indifferent;
    let lenient = engine::GeneralPurposeConfig::new().with_decode_padding_mode(padding);
    let packed: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    engine::GeneralPurpose::new(&alphabet::STANDARD, lenient).decode(packed).ok()
}
