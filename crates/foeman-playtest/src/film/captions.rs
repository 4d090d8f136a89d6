//! The words in which the replay page tells of events.

use foeman::{AgentId, Event, OrderOutcome};

use crate::{GameEvent, Happening, replay::EventKind};

pub(super) struct Caption {
    pub(super) kind: EventKind,
    /// Who did it, and to whom.
    pub(super) who: [Option<AgentId>; 2],
    pub(super) text: String,
}

fn caption(kind: EventKind, agent: AgentId, other: Option<AgentId>, text: &str) -> Option<Caption> {
    Some(Caption { kind, who: [Some(agent), other], text: text.to_owned() })
}

/// Nothing for what the picture shows anyway, such as a change of behavior.
pub(super) fn of(happening: &Happening) -> Option<Caption> {
    match happening {
        Happening::World(event) => of_world(event),
        &Happening::Game(GameEvent::Hit { agent, target, ref weapon, .. }) => match agent {
            Some(agent) => caption(EventKind::Hit, agent, Some(target), weapon),
            None => caption(EventKind::Note, target, None, &format!("is hurt by a {weapon}")),
        },
        &Happening::Game(GameEvent::Missed { agent, target, ref weapon }) => {
            caption(EventKind::Miss, agent, Some(target), weapon)
        }
        Happening::Game(_) => None,
    }
}

fn of_world(event: &Event) -> Option<Caption> {
    let note = |agent, text: &str| caption(EventKind::Note, agent, None, text);
    let trouble = |agent, other, text| caption(EventKind::Trouble, agent, other, text);
    match *event {
        Event::WindUp { agent, target, ref weapon, .. } => {
            caption(EventKind::WindUp, agent, Some(target), weapon)
        }
        Event::Died { agent, .. } => caption(EventKind::Death, agent, None, ""),
        Event::Dropped { agent, ref item, .. } => note(agent, &format!("drops {item}")),
        Event::OrderEnded { agent, outcome, blocker, .. } => match outcome {
            OrderOutcome::Arrived => note(agent, "arrived"),
            OrderOutcome::Partial => trouble(agent, None, "stopped short of its goal"),
            OrderOutcome::Blocked => trouble(agent, blocker, "is blocked"),
            OrderOutcome::OffMesh => trouble(agent, None, "is off the floor, or its goal is"),
            _ => note(agent, "has its order cancelled"),
        },
        Event::Reloading { agent, ref weapon, .. } => note(agent, &format!("reloads {weapon}")),
        Event::LinkStarted { agent, .. } => note(agent, "takes a link"),
        Event::Alarm { agent, .. } => note(agent, "raises the alarm"),
        Event::Staggered { agent, .. } => note(agent, "staggers"),
        Event::PhaseChanged { agent, ref phase, .. } => {
            note(agent, &format!("enters phase {phase}"))
        }
        Event::Smothered { agent, .. } => note(agent, "dives on a grenade"),
        _ => None,
    }
}
