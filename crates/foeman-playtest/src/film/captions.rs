//! The words in which the replay page tells of events.

use foeman::{AgentId, Awareness, Entry, Event, Hazard, LinkKind, OrderOutcome};

use super::Actors;
use crate::replay::{self, EventKind, Replay};
use crate::{GameEvent, Happening};

type Names<'a> = &'a dyn Fn(AgentId) -> String;

pub(super) struct Caption {
    kind: EventKind,
    /// Who did it, and to whom.
    who: [Option<AgentId>; 2],
    text: String,
    amount: Option<f64>,
}

impl Caption {
    fn with_amount(self, amount: f64) -> Self {
        Self { amount: Some(amount), ..self }
    }

    pub(super) fn film(&self, replay: &mut Replay, tick: u64, actors: &Actors) {
        let [actor, other] = self.who.map(|id| actors.get(&id?).copied());
        let &Self { kind, ref text, amount, .. } = self;
        replay.event(tick, replay::Event { kind, actor, other, text, amount });
    }
}

fn caption(kind: EventKind, agent: AgentId, other: Option<AgentId>, text: &str) -> Option<Caption> {
    Some(Caption { kind, who: [Some(agent), other], text: text.to_owned(), amount: None })
}

/// Nothing for what the picture shows anyway, such as a change of behavior.
pub(super) fn of(happening: &Happening, name: Names<'_>) -> Option<Caption> {
    match happening {
        Happening::World(event) => of_world(event, name),
        &Happening::Game(GameEvent::Hit { agent, target, ref weapon, damage }) => match agent {
            Some(agent) => caption(EventKind::Hit, agent, Some(target), weapon),
            None => caption(EventKind::Note, target, None, &format!("is hurt by a {weapon}")),
        }
        .map(|it| it.with_amount(damage)),
        &Happening::Game(GameEvent::Missed { agent, target, ref weapon }) => {
            caption(EventKind::Miss, agent, Some(target), weapon)
        }
        &Happening::Game(GameEvent::ReachedGoal { agent, unseen }) => caption(
            EventKind::Note,
            agent,
            None,
            if unseen { "reaches its goal unseen" } else { "reaches its goal" },
        ),
        &Happening::Game(GameEvent::Blocked { agent, target }) => {
            caption(EventKind::Note, agent, Some(target), "blocks")
        }
        &Happening::Game(GameEvent::Dodged { agent }) => {
            caption(EventKind::Note, agent, None, "dodges")
        }
        &Happening::Game(GameEvent::Healed { agent, health }) => {
            caption(EventKind::Note, agent, None, &format!("heals by {health:.0}"))
        }
        Happening::Game(_) => None,
    }
}

/// A recording does not say which blows missed, so each attack is shown as it is made.
pub(super) fn of_recorded(event: &Event, name: Names<'_>) -> Option<Caption> {
    match event {
        Event::Attack(blow) => {
            caption(EventKind::Attack, blow.agent, Some(blow.target), &blow.weapon)
        }
        Event::Swing { agent, target, weapon, missed: true } => {
            caption(EventKind::Miss, *agent, Some(*target), weapon)
        }
        _ => of_world(event, name),
    }
}

/// The kind, the keys of who did it and to whom, and the text. With `has_events`, only of what the
/// game did, since the world's events are known better from elsewhere.
pub(super) fn of_entry(
    entry: &Entry,
    has_events: bool,
) -> Option<(EventKind, [&'static str; 2], String)> {
    const USUAL: [&str; 2] = ["agent", "target"];
    let text = |key| entry.text(key).unwrap_or_default().to_owned();
    Some(match entry.kind.as_str() {
        "hurt" if entry.text("by").is_some() => (EventKind::Hit, ["by", "agent"], String::new()),
        "hurt" => (EventKind::Note, USUAL, "is hurt".into()),
        "loaded" => {
            (EventKind::Note, USUAL, "a save is loaded, or the world is rolled back".into())
        }
        "cast_changed" => (EventKind::Note, USUAL, "the personalities are edited".into()),
        _ if has_events => return None,
        "wind_up" => (EventKind::WindUp, USUAL, text("weapon")),
        "attack" => (EventKind::Attack, USUAL, text("weapon")),
        "said" => (EventKind::Speech, ["agent", ""], text("line")),
        "died" => (EventKind::Death, USUAL, String::new()),
        "order_ended" => (EventKind::Note, USUAL, format!("ends its order: {}", text("outcome"))),
        _ => return None,
    })
}

fn of_world(event: &Event, name: Names<'_>) -> Option<Caption> {
    let note = |agent, text: &str| caption(EventKind::Note, agent, None, text);
    let trouble = |agent, other, text| caption(EventKind::Trouble, agent, other, text);
    match *event {
        Event::WindUp { agent, target, ref weapon, .. } => {
            caption(EventKind::WindUp, agent, Some(target), weapon)
        }
        Event::AttackOnPlace(ref shot) => {
            caption(EventKind::Attack, shot.agent, None, &shot.weapon)
        }
        Event::Said { agent, ref line, .. } => caption(EventKind::Speech, agent, None, line),
        Event::Reacted { agent, reaction, ref to, .. } => {
            caption(EventKind::Reaction, agent, None, to).map(|it| it.with_amount(reaction as f64))
        }
        Event::Signalled { agent, ref signal, .. } => note(agent, &format!("signals {signal}")),
        Event::Summoned { agent, summon } => {
            caption(EventKind::Note, agent, Some(summon), "summons")
        }
        Event::Awareness { agent, target, state: Awareness::Suspicious } => {
            caption(EventKind::Note, agent, Some(target), "glimpses")
        }
        Event::Found { agent, body: Some(body), .. } => {
            caption(EventKind::Note, agent, Some(body), "finds the body of")
        }
        Event::Found { agent, ref kind, .. } => note(agent, &format!("finds evidence: {kind}")),
        Event::Relocated { agent, .. } => note(agent, "is brought up from behind"),
        Event::Evading { agent, hazard: Hazard::Swing, .. } => {
            note(agent, "keeps clear of an ally's blow")
        }
        Event::Ruled(ref ruling) => {
            let (who, text) = ([ruling.act.agent(), None], ruling.describe(name));
            Some(Caption { kind: EventKind::Direction, who, text, amount: None })
        }
        Event::Died { agent, .. } => caption(EventKind::Death, agent, None, ""),
        Event::Slept { agent } => note(agent, "is put to sleep"),
        Event::Woke { agent } => note(agent, "is woken"),
        Event::Revived { agent } => note(agent, "is revived"),
        Event::Dropped { agent, ref item, .. } => note(agent, &format!("drops {item}")),
        Event::OrderEnded { agent, outcome, blocker, .. } => match outcome {
            OrderOutcome::Arrived => note(agent, "arrived"),
            OrderOutcome::Partial => trouble(agent, None, "stopped short of its goal"),
            OrderOutcome::Blocked => trouble(agent, blocker, "is blocked"),
            OrderOutcome::OffMesh => trouble(agent, None, "is off the floor, or its goal is"),
            _ => note(agent, "has its order cancelled"),
        },
        Event::Reloading { agent, ref weapon, .. } => note(agent, &format!("reloads {weapon}")),
        Event::LinkStarted { agent, kind: Some(LinkKind::Jump), .. } => note(agent, "jumps"),
        Event::LinkStarted { agent, kind: Some(_), .. } => note(agent, "drops"),
        Event::LinkStarted { agent, .. } => note(agent, "takes a link"),
        Event::Alarm { agent, .. } => note(agent, "raises the alarm"),
        Event::Staggered { agent, .. } => note(agent, "staggers"),
        Event::PhaseChanged { agent, ref phase, .. } => {
            note(agent, &format!("enters phase {phase}"))
        }
        Event::GotNowhere { agent, ref behavior, setback, .. } => {
            note(agent, &format!("gets nowhere with {behavior}: {setback}"))
        }
        Event::NoiseAlarm { agent, .. } => note(agent, "raises the alarm at a noise"),
        Event::Evading { agent, hazard: Hazard::Blast, .. } => {
            note(agent, "keeps clear of a blast")
        }
        Event::Evading { agent, .. } => note(agent, "leaves ground that it avoids"),
        Event::Smothered { agent, .. } => note(agent, "dives on a grenade"),
        _ => None,
    }
}
