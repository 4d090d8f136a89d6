//! Spreads the building of a new size's surface over many steps.
//!
//! Meanwhile its bodies are on stand-ins, which hold only the ground near them, and their routes wait.
//! The wait is a count of steps that is fixed at the start, so nothing depends on how the building goes.

use foeman_nav::{BodySize, Level, LevelError, SurfaceId};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use super::Crowd;
use crate::id::BodyId;

/// Until a crowd is this many seconds old its game counts as loading, and surfaces are built at once.
const LOADING_SECONDS: f64 = 1.0;
/// The nodes of building in a step, or so many for each body if that is more.
const BUDGET: u64 = 3000;
const BUDGET_FOR_A_BODY: u64 = 4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Preparing {
    /// The first is being built.
    waits: Vec<Wait>,
    /// Those that were put on a stand-in.
    bodies: Vec<BodyId>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Wait {
    pub(super) surface: SurfaceId,
    steps: u32,
}

impl Wait {
    /// With no budget, a new surface is built at once.
    pub(super) fn begin(
        level: &mut Level,
        size: BodySize,
        budget: Option<u64>,
    ) -> Result<Self, LevelError> {
        let (surface, steps) = level.prepare_later(size, budget.unwrap_or(u64::MAX))?;
        Ok(Self { surface, steps })
    }
}

impl Preparing {
    pub(super) fn add(&mut self, waits: [Wait; 2]) {
        self.waits.extend(waits.into_iter().filter(|wait| wait.steps > 0));
    }

    /// Looks after a body that may be on a stand-in.
    pub(super) fn watch(&mut self, body: BodyId, surfaces: [SurfaceId; 2]) {
        if surfaces.into_iter().any(SurfaceId::is_stand_in) {
            self.bodies.push(body);
        }
    }

    /// The surface itself, or a stand-in if it is being waited for.
    pub(super) fn ground(&self, level: &Level, surface: SurfaceId, at: DVec2) -> SurfaceId {
        let is_awaited = self.waits.iter().any(|wait| wait.surface == surface.whole());
        if is_awaited { level.stand_in(surface, at) } else { surface.whole() }
    }
}

impl Crowd {
    /// None while the game is loading.
    pub(super) fn building_budget(&self) -> Option<u64> {
        let budget = BUDGET.max(BUDGET_FOR_A_BODY * self.bodies.slots.len() as u64);
        (self.now >= LOADING_SECONDS).then_some(budget)
    }

    pub(super) fn build_surfaces(&mut self, level: &Level) {
        let budget = self.building_budget().unwrap_or(BUDGET);
        let Some(wait) = self.preparing.waits.first_mut() else { return };
        level.build_on(wait.surface, budget, wait.steps);
        wait.steps = wait.steps.saturating_sub(1);
        if wait.steps == 0 {
            self.preparing.waits.remove(0);
        }
        let mut bodies = std::mem::take(&mut self.preparing.bodies);
        bodies.retain(|&id| self.change_ground(level, id).is_some());
        if !self.preparing.waits.is_empty() {
            self.preparing.bodies = bodies;
        }
    }

    /// Moves a body to the stand-in that it has come to, or to its finished surface. None if it is gone.
    fn change_ground(&mut self, level: &Level, id: BodyId) -> Option<()> {
        let agent = self.bodies.agent(id).ok()?;
        let old = (agent.surface, agent.flying.as_ref().map(|flying| flying.low));
        let ground = |surface| self.preparing.ground(level, surface, agent.place.at);
        let (own, low) =
            (if old.0.is_stand_in() { ground(old.0) } else { old.0 }, old.1.map(ground));
        if (own, low) != old {
            let agent = self.bodies.agent_mut(id).ok()?;
            agent.surface = own;
            agent.flying.iter_mut().zip(low).for_each(|(flying, low)| flying.low = low);
            agent.find_footing(level, &[], &mut self.outbox);
            if own != old.0 && !own.is_stand_in() {
                agent.forget_route(&mut self.outbox);
            }
            self.moved(id);
        }
        Some(())
    }
}
