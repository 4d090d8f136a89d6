//! Where bodies leave their events and requests.

use serde::{Deserialize, Serialize};

use crate::id::BodyId;
use crate::memory::reserve_total;
use crate::report::CrowdEvent;
use crate::whiskers::Whisker;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outbox {
    pub(crate) events: Vec<CrowdEvent>,
    /// Bodies that want a route planned.
    pub(crate) plans: Vec<BodyId>,
    /// Bodies that want theirs mended.
    pub(crate) repairs: Vec<BodyId>,
    pub(crate) rays: Vec<Whisker>,
}

impl Outbox {
    /// For so many bodies that have something to say in one tick.
    pub(crate) fn reserve(&mut self, bodies: usize) {
        reserve_total(&mut self.events, bodies);
        reserve_total(&mut self.plans, bodies);
        reserve_total(&mut self.repairs, bodies);
    }

    pub(crate) fn take_from(&mut self, other: &mut Self) {
        self.events.append(&mut other.events);
        self.plans.append(&mut other.plans);
        self.repairs.append(&mut other.repairs);
        self.rays.append(&mut other.rays);
    }
}
