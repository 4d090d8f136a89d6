//! Follows one quantity through a run.

use foeman::{Act, AgentId, DVec3, Event, Name};
use serde_json::json;

use super::{Outcome, Sides};
use crate::sandbox::stands_in;
use crate::scenario::quantity::{EventFilter, Quantity};
use crate::scenario::who::Who;
use crate::summary::outcome_word;
use crate::{Figure, GameEvent, Happening, Sandbox};

/// A quantity's value in one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Reading {
    pub(crate) value: f64,
    /// When and where anything first counted towards it.
    pub(crate) first: Option<(f64, DVec3)>,
}

pub(super) struct Probe<'a> {
    pub(super) quantity: &'a Quantity,
    reading: Reading,
}

impl<'a> Probe<'a> {
    pub(super) fn new(quantity: &'a Quantity) -> Self {
        Self { quantity, reading: Reading::default() }
    }

    /// `seconds` is the length of the tick just played.
    pub(super) fn watch(&mut self, sandbox: &Sandbox, sides: &Sides, [time, seconds]: [f64; 2]) {
        let (world, reading) = (sandbox.world(), &mut self.reading);
        let figure = |id: Option<AgentId>| sandbox.figure(id?);
        let is = |who: &Who, it: Option<&Figure>| match it {
            Some(it) => is_one_of(who, it, sandbox, sides),
            None => *who == Who::Any,
        };
        let mut add = |amount: f64, by: Option<&Figure>| {
            reading.value += amount;
            reading.first.get_or_insert((time, by.map_or(DVec3::ZERO, |it| it.at)));
        };
        let all = |who: &'a Who| sandbox.figures().filter(move |it| is(who, Some(it)));
        match self.quantity {
            Quantity::Count(filter) | Quantity::First(filter) => {
                let EventFilter { kind, agent, detail, target } = filter;
                for happening in sandbox.happenings() {
                    let (its_kind, by, to) = happening.kind_and_parties();
                    if its_kind == *kind
                        && is(agent, figure(by))
                        && is(target, figure(to))
                        && (detail.is_none() || detail_of(happening) == *detail)
                    {
                        add(1.0, figure(by));
                    }
                }
            }
            Quantity::Damage(who, weapon) | Quantity::Kills(who, weapon) => {
                let counts_kills = matches!(self.quantity, Quantity::Kills(..));
                for wound in sandbox.wounds().iter().filter(|it| it.is_fatal || !counts_kills) {
                    if wound.by.is_some_and(|by| world.is_hostile(by, wound.target))
                        && is(who, figure(wound.by))
                        && weapon.as_ref().is_none_or(|name| *name == wound.weapon)
                    {
                        add(if counts_kills { 1.0 } else { wound.lost }, figure(wound.by));
                    }
                }
            }
            Quantity::TimeIn(who, behavior) => {
                let running = all(who).filter(|it| it.behavior.as_ref() == Some(behavior));
                running.for_each(|it| add(seconds, Some(it)));
            }
            Quantity::Zone { who, outlines, is_inside } => {
                let level = world.level();
                let is_in = |it: &Figure| {
                    outlines.iter().any(|zone| stands_in(it.at, it.height, zone, level))
                };
                all(who).filter(|it| is_in(it) == *is_inside).for_each(|it| add(seconds, Some(it)));
            }
            Quantity::Phase(who) => {
                let phase = |it: &Figure| {
                    let (kind, name) =
                        (world.personality_of(it.id).ok()??, world.phase(it.id).ok()??);
                    kind.phases.iter().position(|phase| phase.name == *name)
                };
                let furthest = all(who).filter_map(phase).max().map_or(0.0, |nth| (nth + 1) as f64);
                reading.value = reading.value.max(furthest);
            }
            Quantity::Run(_) | Quantity::Alive(_) => {}
        }
    }

    pub(super) fn finish(
        self,
        outcome: &Outcome,
        sandbox: &Sandbox,
        sides: &Sides,
        length: f64,
    ) -> Reading {
        let value = match self.quantity {
            Quantity::Run(measure) => outcome.measure(*measure),
            Quantity::First(_) => self.reading.first.map_or(length, |(time, _)| time),
            Quantity::Alive(who) => {
                let living = sandbox.figures().filter(|it| sandbox.world().is_alive(it.id));
                living.filter(|it| is_one_of(who, it, sandbox, sides)).count() as f64
            }
            _ => self.reading.value,
        };
        Reading { value, ..self.reading }
    }
}

fn is_one_of(who: &Who, figure: &Figure, sandbox: &Sandbox, sides: &Sides) -> bool {
    let is_enemy = *who == Who::Enemies && sides.is_enemy(figure.id, sandbox);
    who.includes(&figure.name, figure.personality.as_ref(), is_enemy)
}

/// The word that tells it apart from others of its kind.
fn detail_of(happening: &Happening) -> Option<Name> {
    let event = match happening {
        Happening::World(event) => event,
        Happening::Game(GameEvent::Hit { weapon, .. } | GameEvent::Missed { weapon, .. }) => {
            return Some(weapon.clone());
        }
        Happening::Game(_) => return None,
    };
    Some(match event {
        Event::BehaviorStarted { behavior: name, .. }
        | Event::BehaviorEnded { behavior: name, .. }
        | Event::StepStarted { behavior: name, .. }
        | Event::StepEnded { behavior: name, .. }
        | Event::GotNowhere { behavior: name, .. }
        | Event::WindUp { weapon: name, .. }
        | Event::Committed { weapon: name, .. }
        | Event::Swing { weapon: name, .. }
        | Event::AttackRefused { weapon: name, .. }
        | Event::HeldFire { weapon: name, .. }
        | Event::Reloading { weapon: name, .. }
        | Event::PhaseChanged { phase: name, .. }
        | Event::Said { line: name, .. }
        | Event::Signalled { signal: name, .. } => name.clone(),
        Event::Attack(blow) => blow.weapon.clone(),
        Event::AttackOnPlace(shot) => shot.weapon.clone(),
        Event::OrderEnded { outcome, .. } => outcome_word(*outcome).into(),
        Event::Awareness { state, .. } => json!(state).as_str()?.into(),
        Event::Ruled(ruling) => match &ruling.act {
            Act::WaveStarted { wave, .. }
            | Act::WaveCleared { wave, .. }
            | Act::Entered { wave, .. } => wave.clone(),
            _ => return None,
        },
        _ => return None,
    })
}
