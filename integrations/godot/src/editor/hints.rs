//! The keys and words that the editor offers as a file is typed.

use foeman::{Director, Personality, Vocabulary};
use serde_json::{Value as Json, json};

pub(super) fn of(kind: &str, vocabulary: &Vocabulary) -> Json {
    let personalities = Personality::reference();
    let (schema, inputs) = match kind {
        "director" => (Director::schema(), Director::reference()),
        "declarations" => (Vocabulary::schema(), String::new()),
        _ => (Personality::schema(vocabulary), personalities.clone()),
    };
    let words = rows(&inputs, "Inputs").chain(rows(&personalities, "Functions"));
    json!({ "schema": schema, "words": words.collect::<Json>() })
}

/// The name and the meaning in each row of a table of the reference.
fn rows<'a>(reference: &'a str, heading: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
    let section = reference.split("## ").find_map(|it| it.strip_prefix(heading));
    let lines = section.unwrap_or_default().lines();
    lines.filter_map(|row| row.strip_prefix("| `")?.strip_suffix(" |")?.split_once("` | "))
}
