//! A personality as a graph of its behaviors, steps and reactions, for the live page's editor.

use foeman::{Cast, Personality, limits};
use foeman_text::{Value, with_units};
use serde::Serialize;
use serde_json::Value as Json;

use super::fields::{Field, Place, fields};

/// Tables that every personality has, if only with their defaults.
const ALWAYS: [&str; 6] = ["stats", "movement", "senses", "think", "body", "hurt"];
const IF_WRITTEN: [&str; 9] =
    ["curves", "flight", "jump", "gait", "per_second", "attitudes", "start", "voice", "commands"];

/// As `viewer/src/editor/outline.ts` reads it.
#[derive(Debug, Serialize)]
pub(super) struct Outline {
    name: String,
    curves: Json,
    /// Its weapons, phases and other tables.
    parts: Vec<Node>,
    behaviors: Vec<Node>,
    reactions: Vec<Node>,
}

#[derive(Debug, Default, Serialize)]
struct Node {
    title: String,
    detail: String,
    /// Its number among the steps of its behavior, as events count them.
    step: Option<usize>,
    /// The behavior that a reaction starts.
    starts: Option<String>,
    fields: Vec<Field>,
    children: Vec<Node>,
}

pub(super) fn outlines(cast: &Cast) -> Vec<Outline> {
    let schema = with_units(cast.units_per_meter(), || Personality::schema(cast.vocabulary()));
    let outline = |(personality, table): (&Personality, _)| {
        let root = Place { keys: Vec::new(), table: Some(&table) };
        let reader = Reader { root, schema: &schema["properties"] };
        Outline {
            name: personality.name().to_string(),
            curves: reader.root.get("curves").map(Value::to_json).unwrap_or_default(),
            parts: reader.parts(),
            behaviors: reader.behaviors(),
            reactions: reader.reactions(),
        }
    };
    cast.as_written().map(outline).collect()
}

struct Reader<'a> {
    root: Place<'a>,
    /// That of each key of a personality.
    schema: &'a Json,
}

impl<'a> Reader<'a> {
    fn parts(&self) -> Vec<Node> {
        let Self { root, schema } = self;
        let node = |title: &str, detail: &str, place: Place<'_>, schema: &Json| Node {
            title: title.to_owned(),
            detail: detail.to_owned(),
            fields: fields(&[place], schema),
            ..Node::default()
        };
        let (weapons, mut parts) = (root.inner("weapons"), Vec::new());
        for name in weapons.names() {
            parts.push(node(
                name,
                "weapon",
                weapons.inner(name),
                &schema["weapons"]["additionalProperties"],
            ));
        }
        for (key, word, name) in [("phases", "phase", "name"), ("drops", "drop", "item")] {
            let item = |it: Place<'_>| {
                node(it.text(name).unwrap_or(word), word, it, &schema[key]["items"])
            };
            parts.extend(root.items(key).into_iter().map(item));
        }
        let tables =
            ALWAYS.into_iter().chain(IF_WRITTEN.into_iter().filter(|key| root.get(key).is_some()));
        parts.extend(tables.map(|key| node(key, "", root.inner(key), &schema[key])));
        parts.retain(|part| !part.fields.is_empty());
        parts
    }

    fn behaviors(&self) -> Vec<Node> {
        let all = self.root.inner("behaviors");
        let behavior = |name: &str| {
            let node = self.step(all.inner(name), &mut 0, true);
            Node { title: name.to_owned(), detail: node.title.clone(), step: None, ..node }
        };
        all.names().map(behavior).collect()
    }

    /// A behavior, a group or a single step. `count` is that of the single steps before it.
    fn step(&self, place: Place<'a>, count: &mut usize, is_behavior: bool) -> Node {
        let routines = self.root.inner("routines");
        let routine_of = |it: &Place<'a>| Some(routines.inner(it.text("routine")?));
        let layers = Vec::from_iter(
            std::iter::successors(Some(place), routine_of).take(limits::NESTING + 1),
        );
        let text = |key| layers.iter().find_map(|it| it.text(key));
        let kind = text("type").unwrap_or("idle");
        let key = if kind == "choose" { "options" } else { "steps" };
        let inner = layers.iter().find(|it| it.get(key).is_some()).map(|it| it.items(key));
        let children =
            Vec::from_iter(inner.into_iter().flatten().map(|it| self.step(it, count, false)));
        let step = children.is_empty().then(|| std::mem::replace(count, *count + 1));
        Node {
            title: kind.to_owned(),
            detail: text("routine").or(text("weapon")).unwrap_or_default().to_owned(),
            step,
            starts: None,
            fields: fields(&layers, &self.schema_of(kind, is_behavior)),
            children,
        }
    }

    /// The keys of all behaviors and those of one type. A step lacks those by which a behavior is chosen.
    fn schema_of(&self, kind: &str, is_behavior: bool) -> Json {
        let all = &self.schema["behaviors"]["additionalProperties"];
        let mut keys = all["properties"].as_object().cloned().unwrap_or_default();
        if !is_behavior {
            keys.retain(|key, _| {
                !["weight", "rank", "interrupt_after", "cooldown", "retry_after"].contains(&&**key)
            });
            keys.insert("when".into(), all["properties"]["until"].clone());
            keys["when"]["description"] = "It is skipped unless this formula is above 0.".into();
        }
        let mut rules = all["allOf"].as_array().into_iter().flatten();
        let rule = rules.rfind(|rule| rule["if"]["properties"]["type"]["const"] == kind);
        let own = rule.and_then(|it| it["then"]["properties"].as_object()).into_iter().flatten();
        keys.extend(
            own.filter(|(_, it)| it.is_object()).map(|(key, it)| (key.clone(), it.clone())),
        );
        serde_json::json!({ "properties": keys })
    }

    fn reactions(&self) -> Vec<Node> {
        let reaction = |place: Place<'_>| Node {
            title: format!("on {}", place.text("event").unwrap_or_default()),
            detail: place.text("name").unwrap_or_default().to_owned(),
            starts: place.text("start").map(str::to_owned),
            fields: fields(&[place], &self.schema["on"]["items"]),
            ..Node::default()
        };
        self.root.items("on").into_iter().map(reaction).collect()
    }
}
