//! What a body does when it gets nowhere, or stands in somebody's way: wait, step aside, plan round
//! or give up. It runs after each round of [traffic](crate::traffic), whose claims it reads.

mod detour;
mod escape;
mod flood;
mod home;
mod machine;
mod obstruction;
mod progress;

use escape::GiveWay;
use flood::Flood;

use crate::agent::{Agent, Claim};
use crate::bodies::Slot;
use crate::id::BodyId;
use crate::memory::{Blank, reserve_total};
use crate::outbox::Outbox;
use crate::scene::Scene;
use crate::traffic::{Marks, Traffic};

/// Nodes of local search in a round: this many, and one more for each body.
const SEARCH_BUDGET: isize = 4000;

#[derive(Default)]
pub(crate) struct RecoveryBuffers {
    flood: Flood,
    /// Bodies that need a local search, with since when, and the claim to escape from, if any.
    searchers: Vec<(f64, BodyId, Option<GiveWay>)>,
    displaced: Vec<usize>,
}

impl RecoveryBuffers {
    /// For so many bodies that are in trouble at once.
    pub(crate) fn reserve(&mut self, bodies: usize) {
        reserve_total(&mut self.searchers, bodies);
        reserve_total(&mut self.displaced, bodies);
        self.flood.reserve();
    }

    /// Returns how many local searches it made.
    pub(crate) fn review(
        &mut self,
        slots: &mut [Slot],
        traffic: &mut Traffic,
        scene: &Scene,
        outbox: &mut Outbox,
    ) -> u64 {
        let Traffic { concerned, wants, marks, .. } = traffic;
        self.searchers.clear();
        self.displaced.clear();
        for &slot in &*concerned {
            let Some(agent) = slots[slot].agent_mut().filter(|it| it.scatter.is_none()) else {
                continue;
            };
            let give_way = agent.give_way(marks, wants, scene);
            if let Some(give_way) = agent.review_escape(give_way, marks, scene, outbox) {
                self.searchers.push((agent.escape.next_search, agent.id, Some(give_way)));
            } else if machine::must_look(agent, scene) {
                self.searchers.push((agent.progress.next_try, agent.id, None));
            } else if agent.wants_to_go_home(scene.now) {
                self.displaced.push(slot);
            }
            give_back_what_is_unused(agent, scene);
        }
        self.run_searches(slots, marks, scene, outbox);
        for &slot in &self.displaced {
            if slots[slot].agent().is_some_and(|agent| agent.may_go_home(marks, slots, scene))
                && let Some(agent) = slots[slot].agent_mut()
            {
                agent.go_home(outbox);
            }
        }
        std::mem::take(&mut self.flood.searches)
    }

    /// Serves those who have waited longest first, so that the budget starves nobody.
    fn run_searches(
        &mut self,
        slots: &mut [Slot],
        marks: &mut Marks,
        scene: &Scene,
        outbox: &mut Outbox,
    ) {
        self.searchers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.flood.budget = SEARCH_BUDGET + slots.len() as isize;
        for &(_, body, give_way) in &self.searchers {
            let Some(agent) = slots[scene.slot(body)].agent_mut().filter(|_| self.flood.budget > 0)
            else {
                break;
            };
            match give_way {
                Some(give_way) => agent.find_refuge(give_way, marks, &mut self.flood, scene),
                None => machine::look(agent, &mut self.flood, scene, outbox),
            }
        }
    }
}

fn give_back_what_is_unused(agent: &mut Agent, scene: &Scene) {
    if *agent.claim == *Claim::blank() {
        scene.pools.claims.take_back(&mut agent.claim);
    }
    if agent.escape.is_spent(scene.now) {
        scene.pools.escapes.take_back(&mut agent.escape);
    }
    agent.narrows.give_back_if_unused(&scene.pools.narrows);
}
