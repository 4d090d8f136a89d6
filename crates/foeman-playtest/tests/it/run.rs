//! A whole run, kept for a test to look through.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use foeman_playtest::{Figure, Sandbox, Scenario, Summary, write_events};
use serde_json::Value;

/// Stands still, and can be killed.
pub(crate) const DUMMY: (&str, &str) = ("dummy", "stats = { health = 100, armor = 2 }");

pub(crate) struct Run {
    pub(crate) tracks: BTreeMap<String, Vec<Figure>>,
    pub(crate) events: Vec<Value>,
    pub(crate) summary: Summary,
}

pub(crate) fn scenario(text: &str, cast: &[(&str, &str)]) -> Scenario {
    Scenario::from_texts("test.toml", text, cast).unwrap()
}

pub(crate) fn example(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(file)
}

pub(crate) fn play(text: &str, cast: &[(&str, &str)]) -> Run {
    Run::of(&scenario(text, cast))
}

impl Run {
    pub(crate) fn of(scenario: &Scenario) -> Self {
        let (mut sandbox, mut summary) = (Sandbox::new(scenario), Summary::new(scenario));
        let (mut tracks, mut lines) = (BTreeMap::<String, Vec<Figure>>::new(), Vec::new());
        while sandbox.advance().unwrap() {
            for figure in sandbox.figures() {
                tracks.entry(figure.name.to_string()).or_default().push(figure.clone());
            }
            write_events(&sandbox, &mut lines).unwrap();
            summary.watch(&sandbox);
        }
        let lines = String::from_utf8(lines).unwrap();
        let events = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Self { tracks, events, summary }
    }

    pub(crate) fn all(&self, kind: &str) -> Vec<&Value> {
        self.events.iter().filter(|event| event["event"] == kind).collect()
    }

    pub(crate) fn ticks(&self, kind: &str) -> Vec<u64> {
        self.all(kind).iter().map(|event| event["tick"].as_u64().unwrap()).collect()
    }

    /// One field of each event of a kind.
    pub(crate) fn words(&self, kind: &str, field: &str) -> Vec<&str> {
        self.all(kind).iter().map(|event| event[field].as_str().unwrap()).collect()
    }

    pub(crate) fn last(&self, name: &str) -> &Figure {
        self.tracks[name].last().unwrap()
    }
}
