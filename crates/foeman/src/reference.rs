//! The reference and the JSON Schemas, made from the declarations that the readers use.

use foeman_text::{json_schema, reference};
use serde_json::{Value as Json, json};

use crate::cast::{personality, vocabulary};
use crate::formula::FUNCTIONS;
use crate::scoring::INPUTS;
use crate::{BehaviorType, Personality, Vocabulary};

impl Personality {
    /// The JSON Schema of personality files, for editors. It takes in the game's behavior types.
    pub fn schema(vocabulary: &Vocabulary) -> Json {
        let mut schema = json_schema("foeman personality", personality::KEYS);
        for spelling in ["behaviors", "behaviours"] {
            let behavior = &mut schema["properties"][spelling]["additionalProperties"];
            for (name, kind) in &vocabulary.behavior_types {
                add_game_type(behavior, name, kind);
            }
        }
        schema
    }

    /// Every key, behavior type, input and function of personalities and declarations, as Markdown.
    #[doc(hidden)]
    pub fn reference() -> String {
        let inputs = INPUTS.iter().map(|entry| format!("| `{}` | {} |\n", entry.name, entry.about));
        let functions = FUNCTIONS
            .iter()
            .map(|it| format!("| `{}({})` | {} |\n", it.name, it.arguments.join(", "), it.doc));
        format!(
            "## A personality\n\n{}\n## Inputs\n\n| Input | Value |\n|---|---|\n{}\n\
             ## Functions\n\n| Function | Value |\n|---|---|\n{}\n## `_declarations.toml`\n\n{}",
            reference(personality::KEYS),
            inputs.collect::<String>(),
            functions.collect::<String>(),
            reference(vocabulary::KEYS),
        )
    }
}

impl Vocabulary {
    /// The JSON Schema of declarations files, for editors.
    pub fn schema() -> Json {
        json_schema("foeman declarations", vocabulary::KEYS)
    }
}

fn add_game_type(behavior: &mut Json, name: &str, kind: &BehaviorType) {
    if let Some(names) = behavior["properties"]["type"]["anyOf"].as_array_mut() {
        names.push(json!({ "const": name, "description": kind.about }));
    }
    let parameters = kind.parameters.iter().map(|(key, default)| {
        let kind = match default {
            Json::Bool(_) => "boolean",
            Json::Number(_) => "number",
            Json::Array(_) => "array",
            Json::Object(_) => "object",
            Json::String(_) | Json::Null => "string",
        };
        (key, json!({ "type": kind, "default": default }))
    });
    if let Some(rules) = behavior["allOf"].as_array_mut() {
        let chosen = json!({ "properties": { "type": { "const": name } }, "required": ["type"] });
        rules.push(json!({ "if": chosen, "then": { "properties": parameters.collect::<Json>() } }));
    }
}
