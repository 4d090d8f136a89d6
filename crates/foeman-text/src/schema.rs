//! JSON Schemas for editors, and values as JSON.

use serde_json::{Map, Value as Json, json};

use crate::{Bounds, Key, Kind, Value, Variant, value::Data};

/// The JSON Schema (draft 7, which TOML editors read) of a file with these keys.
pub fn json_schema(title: &str, keys: &[Key]) -> Json {
    let mut schema = table(keys.iter());
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(title);
    schema
}

impl Kind {
    /// The JSON Schema of a value of this kind.
    pub fn json_schema(&self) -> Json {
        let numbers = |item: Json, least: u8, most: u8| json!({ "type": "array", "items": item, "minItems": least, "maxItems": most });
        match *self {
            Kind::Flag => json!({ "type": "boolean" }),
            Kind::Number(bounds) => number(bounds),
            Kind::Whole(low, high) => json!({ "type": "integer", "minimum": low, "maximum": high }),
            Kind::Text => json!({ "type": "string" }),
            Kind::Choice(names) => json!({ "enum": names }),
            Kind::Point => numbers(number(Bounds::ANY), 2, 3),
            Kind::Interval(bounds) => {
                json!({ "anyOf": [number(bounds), numbers(number(bounds), 1, 2)] })
            }
            Kind::List(item) => {
                let list = json!({ "type": "array", "items": item.json_schema() });
                match item {
                    Kind::Text | Kind::Choice(_) => json!({ "anyOf": [list, item.json_schema()] }),
                    _ => list,
                }
            }
            Kind::Table(keys) => table(keys.iter()),
            Kind::Named(item) => {
                json!({ "type": "object", "additionalProperties": item.json_schema() })
            }
            Kind::Tagged { tag, common, variants } => tagged(tag, common, variants),
            Kind::Either(kinds) => {
                json!({ "anyOf": kinds.iter().map(Kind::json_schema).collect::<Json>() })
            }
            Kind::Any => json!({}),
        }
    }
}

fn number(bounds: Bounds) -> Json {
    let mut schema = json!({ "type": "number" });
    if bounds.low.is_finite() {
        let word = if bounds.excludes_low { "exclusiveMinimum" } else { "minimum" };
        schema[word] = json!(bounds.low);
    }
    if bounds.high.is_finite() {
        schema["maximum"] = json!(bounds.high);
    }
    schema
}

fn table<'a>(keys: impl Iterator<Item = &'a Key>) -> Json {
    let mut properties = Map::new();
    for key in keys {
        let mut schema = key.kind.json_schema();
        schema["description"] = match key.default {
            "" => json!(key.about),
            default => json!(format!("{} Default: {default}.", key.about)),
        };
        for name in key.aliases.iter().chain([&key.name]) {
            properties.insert((*name).to_owned(), schema.clone());
        }
    }
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// A table with no tag, or with one that is not built in, may hold any further keys: its tag may
/// be inherited, or be the game's own.
fn tagged(tag: &str, common: &[Key], variants: &[Variant]) -> Json {
    let mut schema = table(common.iter());
    schema["additionalProperties"] = json!(true);
    let names = variants.iter().map(|v| json!({ "const": v.name, "description": v.about }));
    schema["properties"][tag]["anyOf"] = names.chain([json!({ "type": "string" })]).collect();
    let rule = |variant: &Variant| {
        let mut own = table(variant.keys.iter());
        for name in common.iter().flat_map(|key| key.aliases.iter().chain([&key.name])) {
            own["properties"][name] = json!(true);
        }
        let chosen = json!({ "properties": { tag: { "const": variant.name } }, "required": [tag] });
        json!({ "if": chosen, "then": own })
    };
    schema["allOf"] = variants.iter().map(rule).collect();
    schema
}

impl Value {
    /// The value as JSON, to be passed on. Dates and infinite numbers become their text.
    pub fn to_json(&self) -> Json {
        match &self.data {
            Data::Flag(flag) => json!(flag),
            Data::Whole(number) => json!(number),
            Data::Decimal(number) if number.is_finite() => json!(number),
            Data::Decimal(_) | Data::Date => json!(self.span.text()),
            Data::Text(text) => json!(text),
            Data::List(items) => items.iter().map(Value::to_json).collect(),
            Data::Table(table) => {
                table.entries().iter().map(|entry| (entry.name(), entry.value.to_json())).collect()
            }
        }
    }
}
