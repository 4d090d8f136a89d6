//! Things that happen at one tick.

use serde::Serialize;

use super::ActorId;
use super::words::Words;

/// How many routine events a page holds, and how many notable ones besides.
pub(super) const MAX_EVENTS: usize = 100_000;

/// How the page shows an event.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum EventKind {
    /// A line in the log, such as "arrived".
    #[default]
    Note,
    /// An attack begins.
    WindUp,
    /// A blow is struck, and what comes of it is not known.
    Attack,
    /// A blow lands.
    Hit,
    /// A blow does no damage.
    Miss,
    /// The actor speaks the line that is its text.
    Speech,
    /// The actor dies.
    Death,
    /// Something that a designer should look at, such as a blocked order.
    Trouble,
    /// A choice of the director or of a squad. Its text is a whole sentence.
    Direction,
    /// One of the actor's reactions fires.
    Reaction,
}

/// Something that happened.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Event<'a> {
    /// How it is shown.
    pub kind: EventKind,
    /// Who did it.
    pub actor: Option<ActorId>,
    /// To whom.
    pub other: Option<ActorId>,
    /// The weapon of an attack; otherwise a phrase that follows the actor's name.
    pub text: &'a str,
    /// The damage of a hit or of a note of a wound; the number of a reaction, counted from 0.
    pub amount: Option<f64>,
}

/// Tick, kind, actor, other, text and amount.
type Entry = (u64, EventKind, Option<usize>, Option<usize>, usize, Option<f32>);

/// The events of a run. Routine ones never crowd out deaths and troubles.
#[derive(Debug, Default, Serialize)]
pub(super) struct EventLog {
    entries: Vec<Entry>,
    omitted: u64,
    #[serde(skip)]
    routine: usize,
    #[serde(skip)]
    notable: usize,
}

impl EventLog {
    pub(super) fn push(&mut self, tick: u64, event: &Event<'_>, words: &mut Words) {
        let count = match event.kind {
            EventKind::Death | EventKind::Trouble => &mut self.notable,
            _ => &mut self.routine,
        };
        if *count == MAX_EVENTS {
            self.omitted += 1;
            return;
        }
        *count += 1;
        let [actor, other] = [event.actor, event.other].map(|id| id.map(|id| id.0));
        let amount = event.amount.map(|it| it as f32);
        self.entries.push((tick, event.kind, actor, other, words.number(event.text), amount));
    }

    pub(super) fn mark_sent(&mut self) {
        *self = Self::default();
    }
}
