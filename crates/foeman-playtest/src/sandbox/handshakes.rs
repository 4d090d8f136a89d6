//! The game's side of what foeman asks of it between steps.

use std::ops::Range;

use foeman::{Act, ActionId, AgentId, DVec3, Event, Ruling, SpawnTicket, WorldError};

use super::game::Game;

/// Of its length: how high a jump rises.
const JUMP_RISE: f64 = 0.2;

#[derive(Default)]
pub(super) struct Handshakes {
    /// The game's own behaviors, each with the tick at which its declared length is up.
    actions: Vec<(ActionId, u64)>,
    crossings: Vec<Crossing>,
    proposals: Vec<SpawnTicket>,
}

/// An agent on its way along a link.
struct Crossing {
    agent: AgentId,
    ends: [DVec3; 2],
    rise: f64,
    ticks: Range<u64>,
}

impl Handshakes {
    pub(super) fn note(&mut self, event: &Event, game: &Game) {
        match *event {
            Event::GameBehavior { action, seconds, .. } => {
                self.actions.push((action, game.clock.tick_after(seconds)));
            }
            Event::GameBehaviorCancelled { action, .. } => self.actions.retain(|it| it.0 != action),
            Event::LinkStarted { agent, link, kind: None, from, to, .. } => {
                let (kind, seconds) = game.scenery.link(link).unwrap_or_default();
                let rise = if kind == "jump" { JUMP_RISE * from.distance(to) } else { 0.0 };
                let ticks =
                    game.clock.tick..game.clock.tick_after(seconds).max(game.clock.tick + 1);
                self.crossings.push(Crossing { agent, ends: [from, to], rise, ticks });
            }
            Event::Ruled(Ruling { act: Act::SpawnProposed { ticket, .. }, .. }) => {
                self.proposals.push(ticket)
            }
            Event::LinkEnded { agent, .. } => self.crossings.retain(|it| it.agent != agent),
            _ => {}
        }
    }

    pub(super) fn answer(&mut self, game: &mut Game) -> Result<(), WorldError> {
        let tick = game.clock.tick;
        for (action, _) in self.actions.extract_if(.., |&mut (_, ends)| ends <= tick) {
            game.world.finish_behavior(action, true)?;
        }
        self.proposals.drain(..).try_for_each(|ticket| game.world.answer_spawn(ticket, true))?;
        for crossing in &self.crossings {
            game.world.report(crossing.agent, crossing.at(tick))?;
            if tick >= crossing.ticks.end {
                game.world.finish_link(crossing.agent)?;
            }
        }
        Ok(())
    }
}

impl Crossing {
    fn at(&self, tick: u64) -> DVec3 {
        let share = (tick - self.ticks.start) as f64 / (self.ticks.end - self.ticks.start) as f64;
        self.ends[0].lerp(self.ends[1], share)
            + DVec3::Y * (4.0 * self.rise * share * (1.0 - share))
    }
}
