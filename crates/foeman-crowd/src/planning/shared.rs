//! One field for a goal that many bodies are after.
//!
//! A field pays only if enough bodies read it, and nobody knows beforehand how many will. So it may
//! grow by as much as the separate searches for its goal have cost, which is at worst twice the work
//! of the better choice.

use foeman_nav::{Access, Field, Level, SurfaceId};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::agent::Agent;
use crate::agent::Purpose;
use crate::checks::MOST;
use crate::memory::Scratch;
use crate::route::Need;

/// Goals that are kept track of at one time.
const GOALS: usize = 8;
/// Separate searches after which a goal counts as shared.
const SHARED_AFTER: u32 = 3;
/// A pursuer takes a field whose goal is within this share of the way of its own.
const NEAR_SHARE: f64 = 0.05;
/// Nodes by which a field grows between looks at whether it has got far enough.
const GROWTH: u64 = 32;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct SharedGoals {
    goals: Vec<Goal>,
    /// Counts uses, to tell which goal has gone longest without one.
    clock: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Goal {
    at: DVec3,
    surface: SurfaceId,
    access: Access,
    revision: u64,
    searches: u32,
    /// Nodes by which the field may still grow.
    credit: u64,
    /// Nodes by which it has grown; none until it is aimed.
    grown: Option<u32>,
    last_used: u64,
    #[serde(skip)]
    field: Scratch<Field>,
}

impl SharedGoals {
    pub(super) fn field(&self, index: usize) -> Option<(&Field, DVec3)> {
        let goal = self.goals.get(index)?;
        Some((goal.field.get()?, goal.at))
    }

    /// A field that has reached this body, if there is one or one can be grown that far within
    /// `allowance`; and the nodes that growing took.
    pub(super) fn field_for(
        &mut self,
        level: &Level,
        agent: &Agent,
        allowance: u64,
    ) -> (Option<usize>, u64) {
        let wants_plan = agent.itinerary.need == Need::Plan && agent.itinerary.barriers.is_empty();
        let found = self.find(level, agent).filter(|_| wants_plan);
        let (Some(index), Some(from)) = (found, agent.start_of_search()) else { return (None, 0) };
        let is_on_costly_ground = agent.terrain(level).cost(from) > agent.def.access.cost(0);
        if self.goals[index].searches < SHARED_AFTER || is_on_costly_ground {
            return (None, 0);
        }
        let is_new = self.goals[index].field.get().is_none();
        if is_new {
            self.goals[index].field = self.take_idle_field(level);
        }
        let goal = &mut self.goals[index];
        let (surface, field) = (level.surface(goal.surface), goal.field.open().0);
        if is_new || goal.grown.is_none() || field.goal(surface).is_none() {
            field.aim(surface, goal.at, &goal.access);
            field.grow(surface, goal.grown.unwrap_or(0));
        }
        let (most, mut spent) = (goal.credit.min(allowance), 0);
        while field.cost(surface, from).is_none() && spent < most && !field.is_finished() {
            spent += u64::from(field.grow(surface, GROWTH.min(most - spent) as u32).nodes);
        }
        goal.credit -= spent;
        *goal.grown.get_or_insert(0) += spent as u32;
        (field.cost(surface, from).map(|_| index), spent)
    }

    /// Few goals are shared at one time, so a few fields do for all, and soon stop growing.
    fn take_idle_field(&mut self, level: &Level) -> Scratch<Field> {
        let is_idle = |goal: &&mut Goal| {
            goal.field.get().is_some()
                && (goal.grown.is_none() || goal.revision != level.revision())
        };
        let idle = self.goals.iter_mut().find(is_idle);
        idle.map(|goal| std::mem::take(&mut goal.field)).unwrap_or_default()
    }

    /// Counts a separate search that was made for this body.
    pub(super) fn note_search(&mut self, level: &Level, agent: &Agent, cost: u64) {
        if let Some(index) = self.find(level, agent) {
            let goal = &mut self.goals[index];
            (goal.searches, goal.credit) = (goal.searches.saturating_add(1), goal.credit + cost);
            return;
        }
        let Some(journey) = agent.task.journey() else { return };
        let new = Goal {
            at: journey.goal,
            surface: agent.surface,
            access: agent.def.access.clone(),
            revision: level.revision(),
            searches: 1,
            credit: cost,
            grown: None,
            last_used: self.clock,
            field: Scratch::default(),
        };
        if self.goals.len() < GOALS {
            return self.goals.push(new);
        }
        // Goals that were asked for once make room for each other, unless a shared one has gone quiet.
        let worth = |goal: &&mut Goal| {
            let is_current = goal.revision == level.revision();
            (is_current, goal.last_used + 16 * u64::from(goal.searches.min(SHARED_AFTER)))
        };
        if let Some(old) = self.goals.iter_mut().min_by_key(worth) {
            *old = Goal { field: std::mem::take(&mut old.field), ..new };
        }
    }

    fn find(&mut self, level: &Level, agent: &Agent) -> Option<usize> {
        self.clock += 1;
        let index = self.goals.iter().position(|goal| goal.serves(level, agent))?;
        self.goals[index].last_used = self.clock;
        Some(index)
    }
}

impl Goal {
    fn serves(&self, level: &Level, agent: &Agent) -> bool {
        let Some(journey) = agent.task.journey() else { return false };
        let is_near = || {
            let terrain = agent.terrain(level);
            let sees = |end| terrain.cut_to(end, journey.goal).is_some();
            journey.purpose == Purpose::Pursuit
                && journey.goal.distance(self.at) <= NEAR_SHARE * agent.position().distance(self.at)
                && terrain.nearest(self.at, 0.0).is_some_and(sees)
        };
        (self.surface, self.revision) == (agent.surface, level.revision())
            && (journey.goal == self.at || is_near())
            && self.access == agent.def.access
    }
}

impl SharedGoals {
    pub(super) fn is_sound(&self, level: &Level) -> bool {
        let is_sound = |goal: &Goal| {
            level.get_surface(goal.surface).is_some()
                && goal.credit.max(goal.last_used) < MOST
                && goal.grown < Some(u32::MAX / 2)
        };
        self.clock < MOST && self.goals.iter().all(is_sound)
    }
}
