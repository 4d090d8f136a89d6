//! XML, within limits.

use foeman_text::{Result, Source};
use roxmltree::{Document, ParsingOptions};

use crate::limits::{MAX_DEPTH, MAX_XML_NODES};

/// The parser compares each attribute of an element with every other.
const MAX_ATTRIBUTES: usize = 256;

pub(crate) fn is_xml(source: &Source) -> bool {
    source.text().trim_start().starts_with('<')
}

pub(crate) fn parse_xml(source: &Source) -> Result<Document<'_>> {
    check_shape(source)?;
    // Early versions of Tiled wrote a DOCTYPE line. It is passed over, never fetched.
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: MAX_XML_NODES, ..Default::default() };
    Document::parse_with_options(source.text(), options).map_err(|fault| {
        use roxmltree::Error::{NodesLimitReached, UnclosedRootNode, UnexpectedEndOfStream};
        let end = source.text().trim_end().len();
        match fault {
            UnclosedRootNode | UnexpectedEndOfStream => {
                source.error(end..end, "the file ends in the middle of its XML")
            }
            NodesLimitReached => source
                .error(
                    0..0,
                    format!("the file has more XML nodes than the limit of {MAX_XML_NODES}"),
                )
                .with_help("save the tile layers as CSV or base64"),
            _ => {
                let cause = fault.to_string().replace(&format!(" at {}", fault.pos()), "");
                let place = source.span_at(fault.pos().row as usize, fault.pos().col as usize);
                place.error(format!("the XML is damaged: {cause}"))
            }
        }
    })
}

/// Refuses what would exhaust the parser's stack or time. Other faults are left for it to word.
fn check_shape(source: &Source) -> Result<()> {
    let (mut rest, mut depth) = (source.text(), 0_usize);
    while let Some(start) = rest.find('<') {
        let tag = &rest[start..];
        let refuse = |message: String| Err(source.span_of(&tag[..1]).error(message));
        if tag.starts_with("<!ENTITY") {
            return refuse("XML entity definitions are not supported".into());
        }
        let passed_over = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>"), ("<!", "")];
        if let Some((open, close)) = passed_over.iter().find(|(open, _)| tag.starts_with(open)) {
            rest = tag[open.len()..].split_once(close).map_or("", |(_, after)| after);
            continue;
        }
        let (length, attributes) = measure_tag(tag);
        if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag[..length].ends_with("/>") {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return refuse(format!("elements are nested more than {MAX_DEPTH} deep"));
        }
        if attributes > MAX_ATTRIBUTES {
            return refuse(format!("this element has more than {MAX_ATTRIBUTES} attributes"));
        }
        rest = &tag[length..];
    }
    Ok(())
}

/// The length of the tag that starts the text, and the number of its quoted values.
fn measure_tag(text: &str) -> (usize, usize) {
    let (mut quote, mut values) = (None, 0);
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return (at + 1, values),
            (None, b'"' | b'\'') => (quote, values) = (Some(byte), values + 1),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    (text.len(), values)
}
