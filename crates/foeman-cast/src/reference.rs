//! The reference and the JSON Schemas, made from the structs that files are read into.

use foeman_text::{reference_of, schema_of};
use serde_json::{Value as Json, json};

use crate::director::{Director, DirectorFile, RECIPES};
use crate::formula::FUNCTIONS;
use crate::inputs::{FileKind, inputs_of};
use crate::personality::{Personality, PersonalityFile};
use crate::trigger::{Naming, Trigger};
use crate::vocabulary::{BehaviorType, DeclarationsFile, Vocabulary};

impl Personality {
    /// The JSON Schema of personality files, for editors. It takes in the game's behavior types.
    pub fn schema(vocabulary: &Vocabulary) -> Json {
        let mut schema = schema_of::<PersonalityFile>("foeman personality");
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
        let functions = FUNCTIONS
            .iter()
            .map(|it| format!("| `{}({})` | {} |\n", it.name, it.arguments.join(", "), it.doc));
        format!(
            "## A personality\n\n{}\n## Inputs\n\n| Input | Value |\n|---|---|\n{}\n\
             ## Events\n\n| Event | Its `name` is | It carries | Meaning |\n|---|---|---|---|\n{}\n\
             ## Functions\n\n| Function | Value |\n|---|---|\n{}\n## `_declarations.toml`\n\n{}",
            reference_of(&Self::schema(&Vocabulary::default())),
            input_rows(FileKind::Personality),
            Trigger::ALL.iter().copied().map(event_row).collect::<String>(),
            functions.collect::<String>(),
            reference_of(&Vocabulary::schema()),
        )
    }
}

impl Vocabulary {
    /// The JSON Schema of declarations files, for editors.
    pub fn schema() -> Json {
        schema_of::<DeclarationsFile>("foeman declarations")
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
    if let Some(rules) = behavior["then"]["allOf"].as_array_mut() {
        let chosen = json!({ "properties": { "type": { "const": name } }, "required": ["type"] });
        rules.push(json!({ "if": chosen, "then": { "properties": parameters.collect::<Json>() } }));
    }
}

impl Director {
    /// The JSON Schema of director files, for editors.
    pub fn schema() -> Json {
        schema_of::<DirectorFile>("foeman director")
    }

    /// Every key and input of director files, and the built-in tactics, as Markdown.
    #[doc(hidden)]
    pub fn reference() -> String {
        let (keys, inputs) = (reference_of(&Self::schema()), input_rows(FileKind::Director));
        format!(
            "## Keys\n\n{keys}\n## Inputs\n\n| Input | Value |\n|---|---|\n{inputs}\n\
             ## Built-in tactics\n\n```toml\n{RECIPES}```\n"
        )
    }
}

fn input_rows(file: FileKind) -> String {
    inputs_of(file).map(|input| format!("| `{}` | {} |\n", input.name, input.about)).collect()
}

fn event_row(event: Trigger) -> String {
    let name = match event.naming() {
        Naming::Nothing => String::new(),
        Naming::Word => "any word".into(),
        Naming::Activity => "an activity".into(),
        other => format!("a {other:?}").to_lowercase(),
    };
    let input = event.input().map(|it| format!("`{}`", it.info().name)).unwrap_or_default();
    format!("| `{}` | {name} | {input} | {} |\n", event.word(), event.about())
}
