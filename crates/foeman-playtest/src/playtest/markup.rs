//! A person's text, made safe for HTML, XML and addresses.

use crate::words::printable;

/// For an element's content or a quoted attribute.
pub(super) fn escaped(text: &str) -> String {
    let marks = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
    marks.into_iter().fold(printable(text), |text, (mark, entity)| text.replace(mark, entity))
}

/// Escaped, with what stands between backticks set as code.
pub(super) fn with_code(text: &str) -> String {
    let parts = text.split('`').map(escaped).zip([false, true].into_iter().cycle());
    parts
        .map(|(part, is_code)| if is_code { format!("<code>{part}</code>") } else { part })
        .collect()
}

/// For one part of an address.
pub(super) fn percent_encoded(text: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(encode).collect()
}
