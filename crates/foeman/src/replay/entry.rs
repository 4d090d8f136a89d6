//! The lines of a recording's log.

use std::fmt;

use foeman_base::{Damage, Decoded};
use foeman_minds::Thought;
use serde_json::{Map, Value as Json, json};

use super::recording::Recording;
use crate::call::Call;
use crate::record::RecordedPose;
use crate::why::Names;
use foeman_cast::Short;

/// Something that happened, with names in place of handles. It is not an [`Event`](crate::Event),
/// so that a recording can hold the kinds of any release and of the game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// Such as `attack`.
    pub kind: String,
    /// All the rest, such as `agent` and `target`.
    pub fields: Map<String, Json>,
}

impl Entry {
    pub(super) fn bare(kind: &str) -> Self {
        Self { kind: kind.into(), fields: Map::new() }
    }

    fn new(mut event: Json, names: &Names) -> Self {
        names.put_in(&mut event);
        let mut fields = match event {
            Json::Object(fields) => fields,
            other => Map::from_iter([("value".into(), other)]),
        };
        let kind = fields.remove("event");
        Self { kind: kind.as_ref().and_then(Json::as_str).unwrap_or("note").into(), fields }
    }

    pub(super) fn of_json(text: &[u8], names: &Names) -> Decoded<Self> {
        let event = serde_json::from_slice(text).map_err(|_| Damage::Impossible("event"))?;
        Ok(Self::new(event, names))
    }

    /// None for a call that says nothing about the fight.
    pub(super) fn of_call(call: &Call, names: &Names) -> Option<Self> {
        let event = match call {
            Call::Order(agent, trip) => {
                json!({ "event": "ordered", "agent": agent, "goal": trip.goal().to_array() })
            }
            Call::Hurt(agent, hurt) => {
                json!({ "event": "hurt", "agent": agent, "by": hurt.by, "amount": hurt.amount })
            }
            Call::SetFact(fact, value) => json!({ "event": "fact", "fact": fact, "value": value }),
            Call::Signal(signal) => json!({ "event": "signal", "signal": signal }),
            Call::SignalAgent(agent, signal, value) => {
                json!({ "event": "signal", "agent": agent, "signal": signal, "value": value })
            }
            Call::ReportActivity(agent, activity) => {
                json!({ "event": "activity", "agent": agent, "activity": activity })
            }
            _ => return None,
        };
        Some(Self::new(event, names))
    }

    /// The string under a key.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.fields.get(key)?.as_str()
    }

    /// Whether it names this agent, as the one who acts or in any other part.
    pub fn mentions(&self, name: &str) -> bool {
        const NOT_AGENTS: [&str; 12] = [
            "assets",
            "parameters",
            "behavior",
            "weapon",
            "clip",
            "item",
            "kind",
            "phase",
            "line",
            "signal",
            "to",
            "shape",
        ];
        fn has(value: &Json, name: &str) -> bool {
            match value {
                Json::Array(items) => items.iter().any(|item| has(item, name)),
                Json::Object(fields) => within(fields, name),
                other => other.as_str() == Some(name),
            }
        }
        fn within(fields: &Map<String, Json>, name: &str) -> bool {
            fields.iter().any(|(key, it)| !NOT_AGENTS.contains(&key.as_str()) && has(it, name))
        }
        within(&self.fields, name)
    }
}

impl Recording {
    /// A think as a line of the log, of the kind `think`.
    #[doc(hidden)]
    pub fn entry_of_thought(&self, thought: &Thought) -> Entry {
        let best = thought.best();
        let event = json!({
            "event": "think",
            "agent": thought.agent,
            "behavior": thought.behavior,
            "target": thought.target,
            "changed": thought.is_change,
            "best": best.map(|best| &best.behavior),
            "score": best.map(|best| best.total()),
            "held": thought.scores.held,
        });
        Entry::new(event, self.names(thought.time))
    }

    /// A pose at a time as a line of the log, of the kind `pose`.
    #[doc(hidden)]
    pub fn entry_of_pose(&self, pose: &RecordedPose, time: f64) -> Entry {
        let event = json!({
            "event": "pose",
            "agent": pose.agent,
            "at": pose.at.to_array(),
            "facing": pose.facing.to_array(),
            "behavior": pose.doing.behavior,
            "movement": pose.movement,
        });
        Entry::new(event, self.names(time))
    }
}

/// The agent, the kind, and then each field that has a value.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let agent = Word(self.text("agent").unwrap_or("-")).to_string();
        write!(f, "{agent:<8} {}", Word(&self.kind))?;
        let mut rest =
            self.fields.iter().filter(|(key, value)| *key != "agent" && !value.is_null());
        rest.try_for_each(|(key, value)| write!(f, " {}={}", Word(key), Compact(value)))
    }
}

/// Displays a string, quoted if it could otherwise be misread or would break the line.
struct Word<'a>(&'a str);

impl fmt::Display for Word<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_odd = |letter: char| letter.is_whitespace() || letter.is_control() || letter == '"';
        match self.0.is_empty() || self.0.contains(is_odd) {
            true => write!(f, "{:?}", self.0),
            false => f.write_str(self.0),
        }
    }
}

struct Compact<'a>(&'a Json);

impl fmt::Display for Compact<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = match self.0 {
            Json::String(text) => return Word(text).fmt(f),
            Json::Number(number) if number.is_f64() => {
                return Short(number.as_f64().unwrap_or_default()).fmt(f);
            }
            Json::Array(items) => items.iter().map(|item| Compact(item).to_string()).collect(),
            Json::Object(fields) => {
                fields.iter().map(|(key, it)| format!("{}={}", Word(key), Compact(it))).collect()
            }
            other => return other.fmt(f),
        };
        write!(f, "({})", parts.join(", "))
    }
}
