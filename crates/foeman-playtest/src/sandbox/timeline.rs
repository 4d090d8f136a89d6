//! Entrances and cues, each at its time.

use foeman::{AgentId, DVec3, Level, Name, Noise, Object, WorldError};
use foeman_text::Result;

use super::{
    game::{Blow, Game},
    missiles::Missiles,
    roster::Figure,
};
use crate::{
    Scenario,
    scenario::{
        AgentRole,
        cues::{Action, Cue, Effect},
    },
};

pub(super) struct Timeline<'a> {
    /// Agents yet to appear, with their roles; the next is last.
    pending: Vec<(usize, &'a AgentRole)>,
    /// Cues whose time has not come.
    later: &'a [Cue],
    /// Cues whose time has come, and that may wait for a player to enter their zone.
    armed: Vec<&'a Cue>,
    players: usize,
}

impl<'a> Timeline<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        let players = scenario.players.len();
        let mut pending: Vec<_> = (players..).zip(&scenario.agents).collect();
        pending.sort_by(|a, b| a.1.from.total_cmp(&b.1.from));
        pending.reverse();
        Self { pending, later: &scenario.cues, armed: Vec::new(), players }
    }

    /// Whether nobody is still to enter, and no cue is still to come.
    pub(super) fn is_over(&self) -> bool {
        self.pending.is_empty() && self.later.is_empty() && self.armed.is_empty()
    }

    pub(super) fn play(&mut self, game: &mut Game, missiles: &mut Missiles) -> Result<()> {
        while let Some((role, agent)) =
            self.pending.pop_if(|next| game.clock.has_reached(next.1.from))
        {
            enter(role, agent, game).map_err(|cause| agent.written.error(cause.to_string()))?;
        }
        let due = self.later.partition_point(|cue| game.clock.has_reached(cue.time));
        self.armed.extend(self.later.split_off(..due).unwrap_or_default());

        let players = (0..self.players).filter_map(|role| game.roster.of_role(role));
        let players = players.filter_map(|player| game.world.body(player.id).ok());
        let is_entered = |zone: &Vec<DVec3>| {
            players
                .clone()
                .any(|player| stands_in(player.at, player.height, zone, game.world.level()))
        };
        let is_due = |cue: &mut &Cue| cue.zones.is_empty() || cue.zones.iter().any(is_entered);
        for cue in self.armed.extract_if(.., is_due).collect::<Vec<_>>() {
            act(&cue.action, game, missiles)
                .map_err(|cause| cue.written.error(cause.to_string()))?;
        }
        Ok(())
    }
}

fn enter(role: usize, agent: &AgentRole, game: &mut Game) -> Result<(), WorldError> {
    let id = game.world.spawn(&agent.spawn)?;
    game.roster.register(role, &agent.name, id, &mut game.world)?;
    agent.goal.map_or(Ok(()), |goal| game.order(id, goal))
}

fn act(action: &Action, game: &mut Game, missiles: &mut Missiles) -> Result<(), WorldError> {
    match *action {
        Action::To(ref roles, ref action) => roles.clone().try_for_each(|role| {
            let Some(&Figure { id, at, facing, .. }) = game.roster.of_role(role) else {
                return Ok(());
            };
            match action {
                _ if game.is_alive(id) => apply(action, id, game),
                _ if game.world.name(id).is_err() => Ok(()),
                &Effect::Teleport(to) => game.world.move_corpse(id, to),
                Effect::Sleep => game.world.sleep(id),
                Effect::Wake => game.world.wake(id, at, facing),
                Effect::Revive => game.world.revive(id, at, facing),
                _ => Ok(()),
            }
        }),
        Action::Fact { ref fact, value } => game.world.set_fact(fact, value),
        Action::Door { ref door, state } => {
            game.scenery.set_door(door, state, &mut game.world.level_mut());
            game.moved_doors.push((door.clone(), state));
            Ok(())
        }
        Action::Light { ref name, is_lit } => {
            let mut named = game.lamps.iter().filter(|lamp| lamp.0 == *name);
            named.try_for_each(|lamp| game.world.set_lamp(lamp.1, is_lit))
        }
        Action::Evidence { ref kind, ref places, weight } => places.iter().try_for_each(|&at| {
            let id = game.world.add_object(&Object::new(kind, at))?;
            game.world.set_evidence(id, weight)
        }),
        Action::Signal(ref signal) => game.world.signal(signal),
        Action::Noise { at, radius } => game.world.noise(&Noise::new(at, radius)),
        Action::Grenade { at, radius, fuse, harm } => {
            missiles.drop_grenade((at, radius, fuse), harm, game)
        }
    }
}

fn apply(action: &Effect, id: AgentId, game: &mut Game) -> Result<(), WorldError> {
    match *action {
        Effect::Order(goal) => game.order(id, goal),
        Effect::Cancel => game.world.cancel_order(id),
        Effect::Teleport(to) => game.world.teleport(id, to),
        Effect::KnockBack(velocity) => game.world.knock_back(id, velocity),
        Effect::Hurt(harm) => {
            game.strike(id, &Blow { by: None, weapon: Name::from("cue"), harm, accuracy: 1.0 })
        }
        Effect::Kill => game.world.kill(id),
        Effect::Sleep => game.world.sleep(id),
        Effect::Wake | Effect::Revive => Ok(()),
        Effect::Activity(ref activity) => game.world.report_activity(id, activity),
        Effect::Crouch(height) => game.crouch(id, height),
        Effect::Signal { ref signal, value } => game.world.signal_agent(id, signal, value),
        Effect::Stat { ref stat, value } => game.world.set_stat(id, stat, value),
    }
}

/// Inside the outline seen from above, and on its floor. In a side view it is seen from the side.
pub(crate) fn stands_in(at: DVec3, height: f64, outline: &[DVec3], level: &Level) -> bool {
    let across = |point: &DVec3| if level.is_side_view() { point.y } else { point.z };
    // Feet on a zone's lower edge are inside it.
    let z = across(&(at + DVec3::Y * (1e-3 * height)));
    let edges = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossed = edges.filter(|(a, b)| {
        let (from, to) = (across(a), across(b));
        (from > z) != (to > z) && at.x < a.x + (b.x - a.x) * (z - from) / (to - from)
    });
    let reaches = |side: f64| outline.iter().any(|c| (c.y - at.y) * side > -0.5 * height);
    crossed.count() % 2 == 1 && reaches(1.0) && reaches(-1.0)
}
