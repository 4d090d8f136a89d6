//! The reference of a format's keys, as Markdown.

use crate::{Key, Kind};

/// A Markdown table of `keys`, then one under a third-level heading for each nested table.
pub fn reference(keys: &[Key]) -> String {
    let mut page = String::new();
    section(&mut page, "", keys);
    page
}

fn section(page: &mut String, path: &str, keys: &[Key]) {
    rows(page, keys);
    for key in keys {
        let path = if path.is_empty() { key.name.into() } else { format!("{path}.{}", key.name) };
        nested(page, &path, &key.kind, false);
    }
}

fn rows(page: &mut String, keys: &[Key]) {
    if !keys.is_empty() {
        page.push_str("| Key | Holds | Default | Meaning |\n|---|---|---|---|\n");
    }
    for key in keys {
        let names = listed([&key.name].into_iter().chain(key.aliases), " or ");
        let cells = [&names, &holds(&key.kind), key.default, key.about];
        page.push_str(&format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | ")));
    }
}

fn nested(page: &mut String, path: &str, kind: &Kind, in_list: bool) {
    let header = if in_list { format!("`[[{path}]]`") } else { format!("`[{path}]`") };
    match *kind {
        Kind::List(item) => nested(page, path, item, true),
        Kind::Named(item) => nested(page, &format!("{path}.NAME"), item, false),
        Kind::Either(kinds) => kinds.iter().for_each(|kind| nested(page, path, kind, in_list)),
        Kind::Table(keys) => {
            page.push_str(&format!("\n### {header}\n\n"));
            section(page, path, keys);
        }
        Kind::Tagged { tag, common, variants } => {
            nested(page, path, &Kind::Table(common), in_list);
            for variant in variants {
                page.push_str(&format!("\n#### `{tag} = \"{}\"`\n\n", variant.name));
                page.push_str(variant.about);
                page.push_str(if variant.keys.is_empty() { "\n" } else { "\n\n" });
                section(page, path, variant.keys);
            }
        }
        _ => {}
    }
}

fn holds(kind: &Kind) -> String {
    match *kind {
        Kind::Flag => "`true` or `false`".into(),
        Kind::Number(bounds) => bounds.to_string(),
        Kind::Whole(low, i64::MAX) => format!("a whole number of {low} or more"),
        Kind::Whole(low, high) => format!("a whole number from {low} to {high}"),
        Kind::Text => "a string".into(),
        Kind::Choice(names) => format!("one of {}", listed(names.iter(), ", ")),
        Kind::Point => "a point".into(),
        Kind::Interval(bounds) => format!("{bounds}, or `[low, high]`"),
        Kind::List(Kind::Table(_) | Kind::Tagged { .. }) => "tables".into(),
        Kind::List(Kind::Text) => "strings".into(),
        Kind::List(Kind::Point) => "points".into(),
        Kind::List(Kind::List(Kind::Point)) => "polygons".into(),
        Kind::List(item) => format!("an array, each {}", holds(item)),
        Kind::Table(_) | Kind::Tagged { .. } => "a table".into(),
        Kind::Named(item) => format!("names, each with {}", holds(item)),
        Kind::Either(kinds) => kinds.iter().map(holds).collect::<Vec<_>>().join(", or "),
        Kind::Any => "anything".into(),
    }
}

fn listed<'a>(names: impl Iterator<Item = &'a &'static str>, between: &str) -> String {
    names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(between)
}
