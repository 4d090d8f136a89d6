//! Serves requests for routes in the order they came, within a budget of work for each step.
//!
//! A search that the budget cuts short keeps its worker and goes on in the next step.

mod changes;
mod delivery;
mod shared;
mod worker;

use std::collections::VecDeque;

use foeman_nav::{Level, Method};
use serde::{Deserialize, Serialize};

pub(crate) use changes::Changes;
use shared::SharedGoals;
use worker::Worker;

use crate::bodies::{Bodies, Slot};
use crate::checks::MOST;
use crate::id::BodyId;
use crate::outbox::Outbox;
use crate::parallel;
use crate::report::Counters;
use crate::route::{Need, RoutePool};

/// Searches that run side by side. The number is fixed, so that threads change no result.
const WORKERS: usize = 8;
/// What finding a route's ends and trying the straight line cost, counted in nodes.
const COST_OF_A_REQUEST: u64 = 16;
/// What each corner of a route costs to pull tight and move off its wall, counted in nodes.
const COST_OF_A_CORNER: u64 = 4;

/// A smaller crowd asks for too few routes after a change for them to need spreading out.
const LARGE_CROWD: usize = 100;
/// Ticks for which searches wait after tiles were built again, while the level catches up.
const WAITING_TICKS: u32 = 8;
/// The most ticks after a change in which the budget is lowered.
const RECOVERY_TICKS: u32 = 120;
/// The lowered budget is the whole one divided by this, or else so many nodes for each body, which
/// take about twice as long as moving it.
const RECOVERY_DIVISOR: u64 = 6;
const RECOVERY_NODES_FOR_A_BODY: u64 = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Planner {
    plans: VecDeque<BodyId>,
    repairs: VecDeque<BodyId>,
    /// The two queues are served by turns, so that neither can starve the other.
    repairs_next: bool,
    /// The work of this step, with any that earlier steps did beyond their budgets.
    debt: u64,
    workers: [Worker; WORKERS],
    shared: SharedGoals,
    /// The level's, at the last tick.
    revision: Option<u64>,
    /// Ticks since the level changed, until the requests that followed have all been served.
    recovery: Option<u32>,
}

impl Planner {
    /// Requests that wait, or whose search is under way.
    pub(crate) fn queued(&self) -> usize {
        self.plans.len() + self.repairs.len() + self.busy_workers()
    }

    /// For so many requests of each kind.
    pub(crate) fn reserve(&mut self, requests: usize) {
        for queue in [&mut self.plans, &mut self.repairs] {
            queue.reserve(requests.saturating_sub(queue.len()));
        }
    }

    fn busy_workers(&self) -> usize {
        self.workers.iter().filter(|worker| worker.body().is_some()).count()
    }

    pub(crate) fn grant(&mut self, budget: u64) {
        self.debt = self.debt.saturating_sub(budget);
    }

    /// Counts other work against this step's budget.
    pub(crate) fn charge(&mut self, nodes: u64) {
        self.debt += nodes;
    }

    pub(crate) fn serve(
        &mut self,
        level: &Level,
        bodies: &mut Bodies,
        (budget, pool): (u64, &RoutePool),
        outbox: &mut Outbox,
        counters: &mut Counters,
    ) {
        self.plans.extend(outbox.plans.drain(..));
        self.repairs.extend(outbox.repairs.drain(..));
        self.drop_unwanted(bodies);
        let budget = self.pace_recovery(level, budget, bodies.slots.len());
        while self.debt < budget && self.queued() > 0 {
            self.fill_workers(level, bodies, budget, counters);
            let share =
                budget.saturating_sub(self.debt).div_ceil(self.busy_workers().max(1) as u64);
            let share = u32::try_from(share).unwrap_or(u32::MAX).max(1);
            let last_busy = self.workers.iter().rposition(|worker| worker.body().is_some());
            let (workers, shared) =
                (&mut self.workers[..last_busy.map_or(0, |i| i + 1)], &self.shared);
            let known = &*bodies;
            parallel::each(workers.iter_mut(), |worker| {
                if let Some(agent) = worker.body().and_then(|id| known.get(id).ok()?.agent()) {
                    worker.run(level, agent, shared, share);
                }
            });
            self.collect(level, bodies, pool, outbox, counters);
        }
    }

    /// The budget for this tick. One change can cut most routes, and planning them all at the whole
    /// budget would make a few ticks many times as long as the rest.
    fn pace_recovery(&mut self, level: &Level, budget: u64, bodies: usize) -> u64 {
        let seen = self.revision.replace(level.revision()).unwrap_or(level.revision());
        let is_over = |ticks: &u32| *ticks >= WAITING_TICKS && self.queued() == 0;
        self.recovery =
            self.recovery.map(|ticks| ticks.saturating_add(1)).filter(|it| !is_over(it));
        if self.recovery.is_none() && seen != level.revision() && bodies >= LARGE_CROWD {
            let is_rebuilt = level.changes_since(seen).any(|change| change.rebuilt);
            self.recovery = Some(if is_rebuilt { 0 } else { WAITING_TICKS });
        }
        let lowered = (budget / RECOVERY_DIVISOR).max(RECOVERY_NODES_FOR_A_BODY * bodies as u64);
        match self.recovery {
            // These have the change itself, and then the check of the routes.
            Some(0 | 1) => 0,
            Some(..WAITING_TICKS) => {
                // No searches share these ticks.
                level.catch_up(lowered + lowered / 4);
                0
            }
            Some(..RECOVERY_TICKS) => lowered.min(budget),
            _ => budget,
        }
    }

    /// Frees the workers of bodies that now need something else, and puts those first in the queue.
    fn drop_unwanted(&mut self, bodies: &mut Bodies) {
        for worker in &mut self.workers {
            let Some(id) = worker.body() else { continue };
            match bodies.agent_mut(id) {
                Ok(agent) if worker.still_serves(agent) => continue,
                Ok(agent) => {
                    agent.itinerary.searching = false;
                    match agent.itinerary.need {
                        Need::Plan => self.plans.push_front(id),
                        Need::Repair => self.repairs.push_front(id),
                        Need::Nothing => {}
                    }
                }
                Err(_) => {}
            }
            worker.free();
        }
    }

    fn fill_workers(
        &mut self,
        level: &Level,
        bodies: &mut Bodies,
        budget: u64,
        counters: &mut Counters,
    ) {
        for index in 0..WORKERS {
            if self.workers[index].body().is_some() {
                continue;
            }
            let Some(id) = self.next_in_line(bodies) else { break };
            let Ok(agent) = bodies.agent_mut(id) else { continue };
            agent.itinerary.searching = true;
            let allowance = budget.saturating_sub(self.debt);
            let (field, nodes) = self.shared.field_for(level, agent, allowance);
            self.workers[index].take(level, agent, field);
            self.debt += nodes + COST_OF_A_REQUEST;
            counters.nodes += nodes;
        }
    }

    /// A body on a link or a stand-in is passed over: it asks again when it leaves that.
    fn next_in_line(&mut self, bodies: &Bodies) -> Option<BodyId> {
        loop {
            let repair = self.plans.is_empty() || self.repairs_next && !self.repairs.is_empty();
            let (id, need) = if repair {
                (self.repairs.pop_front()?, Need::Repair)
            } else {
                (self.plans.pop_front()?, Need::Plan)
            };
            let Some(agent) = bodies.get(id).ok().and_then(Slot::agent) else { continue };
            let itinerary = &agent.itinerary;
            let is_ready = agent.crossing.is_none() && !agent.surface.is_stand_in();
            if itinerary.need == need && !itinerary.searching && is_ready {
                self.repairs_next = !repair;
                return Some(id);
            }
        }
    }

    fn collect(
        &mut self,
        level: &Level,
        bodies: &mut Bodies,
        pool: &RoutePool,
        outbox: &mut Outbox,
        counters: &mut Counters,
    ) {
        for worker in &mut self.workers {
            let Some(Ok(agent)) = worker.body().map(|id| bodies.agent_mut(id)) else { continue };
            let work = worker.work;
            self.debt += u64::from(work.nodes);
            counters.nodes += u64::from(work.nodes);
            let Some(served) = worker.deliver(agent, pool, outbox) else { continue };
            self.debt += COST_OF_A_CORNER * served.corners as u64;
            *if served.is_repair { &mut counters.repairs } else { &mut counters.routes } += 1;
            counters.unreachable += u64::from(work.unreachable);
            *match work.method {
                Method::Line => &mut counters.by_line,
                Method::Hierarchy => &mut counters.by_hierarchy,
                Method::Field => &mut counters.by_field,
                _ => &mut counters.by_faces,
            } += 1;
            if served.nodes > 0 && !served.is_repair && !work.unreachable {
                self.shared.note_search(level, agent, u64::from(served.nodes) + COST_OF_A_REQUEST);
            }
        }
    }
}

impl Planner {
    pub(crate) fn is_sound(&self, level: &Level, budget: u64) -> bool {
        budget > 0
            && self.debt < MOST
            && self.workers.iter().all(Worker::is_sound)
            && self.shared.is_sound(level)
    }
}
