//! Right of way. Avoidance alone jams wherever two bodies cannot pass, so ten times a second one
//! round decides for the whole crowd in what order bodies enter each choke point, and who may use
//! each narrow stretch.
//!
//! A queue orders those who go in by one mouth. Which way a stretch runs is settled by marking the
//! ground along each granted route, since corridors join in networks that no pair of mouths describes.

mod bypass;
mod chokes;
mod grants;
mod marks;
mod oncoming;
mod places;
mod queue;
mod refusals;
mod wants;

use std::cmp::Reverse;

use glam::DVec2;

pub(crate) use bypass::WALK_SHARE;
pub(crate) use chokes::Chokes;
use grants::Round;
pub(crate) use marks::{CLEAR_OF_STRIP, Kind, Mark, Marks, Owner, STRIP};
use queue::Member;
pub(crate) use wants::Want;

use crate::agent::UpdateLevel;
use crate::bodies::Slot;
use crate::memory::reserve_total;
use crate::outbox::Outbox;
use crate::plane::raised;
use crate::presence::Presence;
use crate::scene::Scene;

/// Seconds of a player's walk that bodies at rest step out of, and the most radii.
const PLAYER_PATH_SECONDS: f64 = 1.0;
const PLAYER_PATH_RADII: f64 = 20.0;

/// The buffers of a round, which hold its results until the next.
#[derive(Default)]
pub(crate) struct Traffic {
    /// The slots of the bodies that the round looked at.
    pub(crate) concerned: Vec<usize>,
    /// From the first in precedence to the last.
    pub(crate) wants: Vec<Want>,
    pub(crate) marks: Marks,
    members: Vec<Member>,
}

impl Traffic {
    /// For so many bodies that have business with one round, in a crowd of `all`.
    pub(crate) fn reserve(&mut self, bodies: usize, all: usize) {
        reserve_total(&mut self.concerned, all);
        reserve_total(&mut self.wants, bodies);
        reserve_total(&mut self.members, bodies);
        self.marks.reserve(bodies);
    }

    pub(crate) fn hold_round(
        &mut self,
        slots: &mut [Slot],
        update_levels: &mut [UpdateLevel],
        chokes: &mut Chokes,
        scene: &Scene,
        outbox: &mut Outbox,
    ) {
        self.concerned.clear();
        self.concerned
            .extend((0..slots.len()).filter(|&slot| update_levels[slot] == UpdateLevel::Full));
        self.schedule_queues(slots, chokes, scene);
        self.grant_claims(slots, scene, &mut chokes.tickets);
        for &slot in &self.concerned {
            if let Some(agent) = slots[slot].agent_mut()
                && let Some(claim) = agent.claim.present_mut()
            {
                // A refusal that was not repeated is lifted.
                if !std::mem::take(&mut claim.refused_this_round) {
                    claim.refusal = None;
                }
                bypass::consider(agent, scene, outbox);
            }
        }
        for queue in self.members.chunk_by(|a, b| a.choke == b.choke) {
            places::assign(&chokes.list[queue[0].choke], queue, slots, &self.marks, scene);
        }
        self.wake_those_in_the_way(update_levels, scene);
    }

    fn schedule_queues(&mut self, slots: &mut [Slot], chokes: &mut Chokes, scene: &Scene) {
        queue::gather(&mut self.members, chokes, slots, &self.concerned, scene);
        for &slot in &self.concerned {
            if let Some(claim) = slots[slot].agent_mut().and_then(|it| it.claim.present_mut()) {
                claim.turn = None;
            }
        }
        for queue in self.members.chunk_by(|a, b| a.choke == b.choke).filter(|it| it.len() > 1) {
            queue::schedule(&mut chokes.list[queue[0].choke], queue, slots, scene);
        }
    }

    fn grant_claims(&mut self, slots: &mut [Slot], scene: &Scene, tickets: &mut u64) {
        self.wants.clear();
        let mut players = 0;
        for &slot in &self.concerned {
            match &mut slots[slot] {
                Slot::Agent(agent) => agent.state_wants(scene, &mut self.wants),
                Slot::Player(_) => players += 1,
            }
        }
        self.wants.sort_unstable_by_key(|want| (Reverse(want.precedence), want.body, want.part));
        self.marks.clear(self.wants.len() + players, scene.grid.mean_radius(), scene.widest);
        let mut round = Round { marks: &mut self.marks, wants: &self.wants, tickets, scene };
        for (index, want) in self.wants.iter().enumerate() {
            if let Some(agent) = slots[scene.slot(want.body)].agent_mut() {
                round.decide(index, agent);
            }
        }
        let players = self.concerned.iter().filter(|&&slot| matches!(slots[slot], Slot::Player(_)));
        let players = players.map(|&slot| &scene.presences[slot]);
        for body in players.filter(|body| body.velocity != DVec2::ZERO) {
            let owner = Owner::new(body, usize::MAX);
            let ahead = (body.velocity * PLAYER_PATH_SECONDS)
                .clamp_length_max(PLAYER_PATH_RADII * body.radius);
            self.marks.stamp_line(
                owner,
                Kind::PlayerPath,
                raised(body.at, body.y),
                raised(body.at + ahead, body.y),
                true,
            );
        }
    }

    fn wake_those_in_the_way(&mut self, update_levels: &mut [UpdateLevel], scene: &Scene) {
        if self.marks.is_empty() {
            return;
        }
        for (slot, update_level) in update_levels
            .iter_mut()
            .enumerate()
            .filter(|(_, update_level)| **update_level <= UpdateLevel::AtRest)
        {
            let Presence { at, y, radius, height, .. } = scene.presences[slot];
            if self.marks.over(raised(at, y), radius, height, STRIP).next().is_some() {
                *update_level = UpdateLevel::Full;
                self.concerned.push(slot);
            }
        }
    }
}
