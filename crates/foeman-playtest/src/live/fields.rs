//! The values of a table, as the live page's editor shows them.

use foeman_text::{Table, Value};
use serde::Serialize;
use serde_json::{Value as Json, json};

/// Keys that the graph shows, or that hold nothing to tune.
const LEFT_OUT: [&str; 7] = ["type", "steps", "options", "assets", "animations", "remove", "event"];

/// One key, as `viewer/src/editor/outline.ts` reads it.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Field {
    label: String,
    /// Those that lead to it from the personality.
    keys: Vec<String>,
    value: Json,
    /// The name of the file that it is written in; none for a default.
    file: Option<String>,
    about: String,
    unit: String,
    is_formula: bool,
    is_whole: bool,
    least: Option<f64>,
    most: Option<f64>,
}

/// A table, and the keys that lead to it.
#[derive(Clone)]
pub(super) struct Place<'a> {
    pub(super) keys: Vec<String>,
    pub(super) table: Option<&'a Table>,
}

impl<'a> Place<'a> {
    pub(super) fn get(&self, key: &str) -> Option<&'a Value> {
        self.table?.get(key)
    }

    pub(super) fn text(&self, key: &str) -> Option<&'a str> {
        self.get(key)?.text().ok()
    }

    /// The table under a key, whether or not one is written.
    pub(super) fn inner(&self, key: &str) -> Self {
        Self { keys: self.keys_to(key), table: self.get(key).and_then(|it| it.table().ok()) }
    }

    /// The tables of an array.
    pub(super) fn items(&self, key: &str) -> Vec<Self> {
        let (list, items) = (self.inner(key), self.get(key).map_or(&[][..], Value::one_or_many));
        let is_list = self.get(key).is_some_and(Value::is_list);
        let place = |(index, item): (usize, &'a Value)| Self {
            keys: if is_list { list.keys_to(&index.to_string()) } else { list.keys.clone() },
            table: item.table().ok(),
        };
        items.iter().enumerate().map(place).collect()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.table.into_iter().flat_map(Table::entries).map(|entry| entry.name())
    }

    fn keys_to(&self, key: &str) -> Vec<String> {
        [&self.keys[..], &[key.to_owned()]].concat()
    }
}

/// What is written in some tables, of which the first to have a key counts, and then the numbers
/// that are left at their defaults. Those would be added to the first table.
pub(super) fn fields(layers: &[Place<'_>], schema: &Json) -> Vec<Field> {
    let mut all = Vec::<Field>::new();
    for field in layers
        .iter()
        .flat_map(|place| written(place, schema, ""))
        .chain(defaults(&layers[0], schema, ""))
    {
        if all.iter().all(|known| known.label != field.label) {
            all.push(field);
        }
    }
    all
}

fn written(place: &Place<'_>, schema: &Json, prefix: &str) -> Vec<Field> {
    let entries = place.table.into_iter().flat_map(Table::entries);
    // In a table of the designer's own names, any name may be a stat's or a curve's.
    let is_shown = |key: &str| schema.get("properties").is_none() || !LEFT_OUT.contains(&key);
    let of_entry = |entry: &foeman_text::Entry| {
        let (key, value) = (entry.name(), entry.value());
        let own = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
        if value.is_table() {
            let (inner, prefix) = (place.inner(key), format!("{prefix}{key}."));
            return written(&inner, own, &prefix)
                .into_iter()
                .chain(defaults(&inner, own, &prefix))
                .collect();
        }
        let file =
            value.span().source().path().file_name().map(|it| it.to_string_lossy().into_owned());
        vec![Field { file, ..Field::new(place, (prefix, key), value.to_json(), own) }]
    };
    entries.filter(|entry| is_shown(entry.name())).flat_map(of_entry).collect()
}

fn defaults(place: &Place<'_>, schema: &Json, prefix: &str) -> Vec<Field> {
    let keys = schema["properties"].as_object().into_iter().flatten();
    let of_key = |(key, own): (&String, &Json)| {
        let value = match &own["default"] {
            // Its description then has the true default, in words.
            _ if text(&own["description"]).contains(" Default: ") => return None,
            Json::Object(range) => json!([range.get("low")?, range.get("high")?]),
            Json::String(formula) => formula.parse::<f64>().ok()?.into(),
            other => other.as_f64()?.into(),
        };
        let is_alias =
            own["aliases"].as_array().is_some_and(|all| all.contains(&key.as_str().into()));
        (place.get(key).is_none() && !is_alias)
            .then(|| Field::new(place, (prefix, key), value, own))
    };
    keys.filter_map(of_key).collect()
}

impl Field {
    fn new(place: &Place<'_>, (prefix, key): (&str, &str), value: Json, schema: &Json) -> Self {
        // Of a key that takes several forms, the first is the plain value.
        let plain = std::iter::successors(Some(schema), |it| it["anyOf"].get(0));
        let find = |name: &str| plain.clone().find_map(|it| it.get(name));
        let about = text(&schema["description"]);
        Self {
            label: format!("{prefix}{key}"),
            keys: place.keys_to(key),
            value,
            file: None,
            about: about.to_owned(),
            unit: text(&schema["unit"]).trim().to_owned(),
            is_formula: plain.clone().any(|it| it["title"] == "a formula"),
            is_whole: find("type").is_some_and(|it| it == "integer"),
            least: find("minimum").or(find("exclusiveMinimum")).and_then(Json::as_f64),
            most: find("maximum").and_then(Json::as_f64),
        }
    }
}

fn text(string: &Json) -> &str {
    string.as_str().unwrap_or_default()
}
