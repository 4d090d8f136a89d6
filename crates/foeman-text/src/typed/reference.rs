//! The reference of a format's keys, as Markdown made from its schema.

use serde_json::Value as Json;

/// A Markdown table of a schema's keys, then one under a third-level heading for each nested table.
pub fn reference_of(schema: &Json) -> String {
    let mut page = String::new();
    section(&mut page, "", schema);
    page
}

fn items(list: &Json) -> &[Json] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn text(string: &Json) -> &str {
    string.as_str().unwrap_or_default()
}

fn section(page: &mut String, path: &str, table: &Json) {
    let names = items(&table["propertyOrder"]).iter().map(|it| text(it).trim_start_matches("r#"));
    let keys: Vec<_> = names.filter_map(|it| Some((it, table["properties"].get(it)?))).collect();
    if !keys.is_empty() {
        page.push_str("| Key | Holds | Default | Meaning |\n|---|---|---|---|\n");
    }
    for (name, key) in &keys {
        let aliases = items(&key["aliases"]).iter().map(|it| format!(" or `{}`", text(it)));
        let about = text(&key["description"]);
        let (about, default) = match about.split_once(" Default: ") {
            Some((about, words)) => (about, words.trim_end_matches('.').to_owned()),
            None => (about, default(&key["default"], text(&key["unit"]))),
        };
        let cells =
            [&format!("`{name}`{}", aliases.collect::<String>()), &holds(key), &default, about];
        page.push_str(&format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | ")));
    }
    for (name, key) in keys {
        nested(page, format!("{path}.{name}").trim_start_matches('.'), key, false);
    }
}

fn nested(page: &mut String, path: &str, schema: &Json, in_list: bool) {
    if schema.get("propertyOrder").is_some() {
        let (open, close) = if in_list { ("[[", "]]") } else { ("[", "]") };
        page.push_str(&format!("\n### `{open}{path}{close}`\n\n"));
        section(page, path, schema);
    } else if let Some(item) = schema.get("items") {
        nested(page, path, item, true);
    } else if let Some(item) = schema.get("additionalProperties") {
        nested(page, &format!("{path}.NAME"), item, false);
    }
    items(&schema["anyOf"]).iter().for_each(|form| nested(page, path, form, in_list));
    for rule in items(&schema["then"]["allOf"]) {
        let (tag, own) = (text(&rule["if"]["required"][0]), &rule["then"]);
        let (name, about) = (&rule["if"]["properties"][tag]["const"], text(&own["description"]));
        let gap = if items(&own["propertyOrder"]).is_empty() { "" } else { "\n" };
        page.push_str(&format!("\n#### `{tag} = {name}`\n\n{about}\n{gap}"));
        section(page, path, own);
    }
}

fn default(value: &Json, unit: &str) -> String {
    let number = |it: &Json| it.as_f64().unwrap_or_default();
    match value {
        Json::Null => String::new(),
        Json::Number(_) => format!("{}{unit}", number(value)),
        Json::String(word) if word.is_empty() => String::new(),
        Json::String(word) => format!("`{word}`"),
        Json::Array(all) => all.iter().map(|it| default(it, unit)).collect::<Vec<_>>().join(", "),
        Json::Object(_) if value["low"] == value["high"] => default(&value["low"], unit),
        Json::Object(_) => format!("[{}, {}]{unit}", number(&value["low"]), number(&value["high"])),
        Json::Bool(flag) => format!("`{flag}`"),
    }
}

fn holds(schema: &Json) -> String {
    let named = items(&schema["oneOf"]).iter().map(|it| it.get("const").unwrap_or(&it["enum"][0]));
    let choices = items(&schema["enum"]).iter().chain(named).map(|it| format!("`{}`", text(it)));
    let (choices, forms) = (choices.collect::<Vec<_>>(), items(&schema["anyOf"]));
    match (text(&schema["title"]), text(&schema["type"])) {
        ("", _) if !choices.is_empty() => format!("one of {}", choices.join(", ")),
        ("", "boolean") => "`true` or `false`".into(),
        ("", "number") => "a finite number".into(),
        ("", "string") => "a string".into(),
        ("", "array") => match holds(&schema["items"]).as_str() {
            "a table" => "tables".into(),
            "a string" => "strings".into(),
            "a point" => "points".into(),
            "points" => "polygons".into(),
            item => format!("an array, each {item}"),
        },
        ("", "object") if schema["additionalProperties"].is_object() => {
            format!("names, each with {}", holds(&schema["additionalProperties"]))
        }
        ("", "object") => "a table".into(),
        ("", _) => match forms {
            [] => "anything".into(),
            [one, many] if many["items"] == *one && one["type"] == "string" => holds(many),
            [one, many] if many["items"] == *one => format!("{}, or an array of them", holds(one)),
            _ => forms.iter().map(holds).collect::<Vec<_>>().join(", or "),
        },
        (title, _) => title.into(),
    }
}
