//! JSON Schemas for editors.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Value as Json, json};

use crate::Bounds;

/// Implements `JsonSchema` from a function of the generator that gives JSON.
#[macro_export]
macro_rules! describe {
    (for [$($generics:tt)*] $type:ty, $schema:expr) => {
        impl<$($generics)*> schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let schema: fn(&mut schemars::SchemaGenerator) -> serde_json::Value = $schema;
                schema(generator).try_into().expect("a schema is an object")
            }
        }
    };
    ($type:ty, $schema:expr) => {
        $crate::describe!(for [] $type, $schema);
    };
}

/// The JSON Schema (draft 7, which TOML editors read) of a file that is read as a `T`.
pub fn schema_of<T: JsonSchema>(title: &str) -> Json {
    let settings = SchemaSettings::draft07().with(|it| it.inline_subschemas = true);
    let settings = settings.with_transform(RecursiveTransform(for_toml));
    let mut schema = settings.into_generator().into_root_schema_for::<T>().to_value();
    schema["title"] = title.into();
    schema
}

/// TOML has no null, our tables take no unknown keys, and a key may list other spellings of itself.
fn for_toml(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    if let Some(Json::Array(types)) = schema.get("type") {
        schema.insert("type".into(), types[0].clone());
    }
    for key in ["anyOf", "enum"] {
        let forms = schema.get_mut(key).and_then(Json::as_array_mut);
        forms.into_iter().for_each(|it| it.retain(|it| !it.is_null() && it["type"] != "null"));
    }
    schema.retain(|key, value| !value.is_null() && key != "format");
    if let Some(Json::String(words)) = schema.get_mut("description") {
        *words = words.replace('\n', " ");
    }
    if schema.contains_key("propertyOrder") {
        schema.entry("additionalProperties").or_insert(false.into());
    }
    if let Some(Json::Object(keys)) = schema.get_mut("properties") {
        for key in keys.clone().values() {
            let aliases = key["aliases"].as_array().into_iter().flatten().filter_map(Json::as_str);
            keys.extend(aliases.map(|alias| (alias.to_owned(), key.clone())));
        }
    }
}

pub(super) fn number(bounds: Bounds) -> Json {
    let mut schema = json!({ "type": "number", "title": bounds.to_string() });
    if bounds.low.is_finite() {
        schema[if bounds.excludes_low { "exclusiveMinimum" } else { "minimum" }] =
            json!(bounds.low);
    }
    if bounds.high.is_finite() {
        schema["maximum"] = json!(bounds.high);
    }
    schema
}

/// The schema of a table whose further keys depend on the string under one of them.
#[derive(Debug)]
pub struct Tagged {
    /// The key that selects the variant.
    pub tag: &'static str,
    /// The structs whose keys every variant has.
    pub common: Vec<Schema>,
    /// Each value of the tag, with the struct of its own keys.
    pub variants: Vec<(&'static str, Schema)>,
}

impl Tagged {
    /// A table with no tag, or with one that is not built in, may hold any further keys: its tag
    /// may be inherited, or be the game's own.
    pub fn schema(self) -> Json {
        let (mut keys, mut order) = (serde_json::Map::new(), Vec::new());
        for part in self.common.into_iter().map(Schema::to_value) {
            keys.extend(part["properties"].as_object().cloned().unwrap_or_default());
            order.extend(part["propertyOrder"].as_array().cloned().unwrap_or_default());
        }
        let (mut names, mut rules, mut offered) = (Vec::new(), Vec::new(), serde_json::Map::new());
        for (name, own) in self.variants {
            let mut own = own.to_value();
            for (key, it) in own["properties"].as_object().into_iter().flatten() {
                let about = it["description"].as_str().unwrap_or_default();
                let entry = offered.entry(key).or_insert(json!({ "description": "" }));
                let earlier = entry["description"].as_str().unwrap_or_default();
                entry["description"] = format!("{earlier}\n\n`{name}`: {about}").trim().into();
            }
            let aliases = keys.values().filter_map(|key| key["aliases"].as_array()).flatten();
            for key in keys.keys().map(String::as_str).chain(aliases.filter_map(Json::as_str)) {
                own["properties"][key] = true.into();
            }
            names.push(json!({ "const": name, "description": own["description"] }));
            let chosen =
                json!({ "properties": { self.tag: { "const": name } }, "required": [self.tag] });
            rules.push(json!({ "if": chosen, "then": own }));
        }
        keys[self.tag]["anyOf"] = names.into_iter().chain([json!({ "type": "string" })]).collect();
        // Taplo offers no key of a table that has `allOf`, and none from inside a condition.
        offered.extend(keys);
        json!({
            "type": "object",
            "properties": offered,
            "propertyOrder": order,
            "additionalProperties": true,
            "if": { "required": [self.tag] },
            "then": { "allOf": rules },
        })
    }
}

/// Of the table with these `keys`, somewhere in a `T`: the inner table that has a key.
pub(super) fn table_that_holds<T: JsonSchema>(keys: &[&str], key: &str) -> Option<String> {
    fn search(schema: &Json, keys: &[&str], key: &str) -> Option<String> {
        let own = &schema["properties"];
        if keys.iter().all(|it| own.get(it).is_some()) {
            let holds = |table: &&&str| own[**table]["properties"].get(key).is_some();
            return keys.iter().find(holds).map(|table| (*table).to_owned());
        }
        let fields = schema.as_object().into_iter().flat_map(|it| it.values());
        fields.chain(schema.as_array().into_iter().flatten()).find_map(|it| search(it, keys, key))
    }
    search(&schema_of::<T>(""), keys, key)
}
