//! While one batch of bodies steps, asks for the memory that the next will read, a little at a time.
//! Without this, a crowd that is too large for the processor's cache spends a third of its time waiting.

use std::mem::offset_of;

use foeman_nav::fetch::{self, Ground};

use crate::agent::Agent;
use crate::bodies::Slot;
use crate::scene::Scene;

/// A crowd of no more bodies than this has them and its ground in the cache anyway.
const LARGE: usize = 4096;

/// The methods are in the order in which a body meets them. Each reads what the one before asked for.
pub(crate) struct Prefetch<'a> {
    scene: &'a Scene<'a>,
    is_large: bool,
    /// Bodies lie in bands, and those of the next are read as neighbours long before their turn.
    /// This slot is about as far into that band as the chunk's first is into its own.
    next_band: usize,
}

impl<'a> Prefetch<'a> {
    pub(crate) fn new(first: usize, scene: &'a Scene<'a>) -> Self {
        let count = scene.presences.len();
        Self { scene, is_large: count > LARGE, next_band: first + 8 * count.isqrt() }
    }

    /// The index may lie in the next chunk.
    #[inline]
    pub(crate) fn body(&self, slots: &[Slot], index: usize) {
        if self.is_large {
            fetch::lines_from(slots, index, offset_of!(Agent, home).div_ceil(64) + 1);
            fetch::lines_from(self.scene.presences, self.next_band + index, 2);
        }
    }

    #[inline]
    pub(crate) fn face(&self, slots: &[Slot], index: usize) {
        if self.is_large {
            self.ground(slots.get(index).and_then(Slot::agent), Ground::Face);
        }
    }

    #[inline]
    pub(crate) fn edges_and_route(&self, agent: Option<&Agent>) {
        if let Some(agent) = agent {
            agent.itinerary.route.fetch();
        }
        if self.is_large {
            self.ground(agent, Ground::Edges);
        }
    }

    /// For the rays of two bodies that will decide, the first sooner than the second.
    #[inline]
    pub(crate) fn ground_beside(&self, slots: &[Slot], [sooner, later]: [Option<usize>; 2]) {
        if self.is_large {
            self.ground(later.and_then(|index| slots[index].agent()), Ground::FacesBeside);
            self.ground(sooner.and_then(|index| slots[index].agent()), Ground::EdgesBeside);
        }
    }

    #[inline(always)]
    fn ground(&self, agent: Option<&Agent>, step: Ground) {
        if let Some(agent) = agent
            && let Some(spot) = agent.place.spot()
        {
            fetch::ground(self.scene.level.surface(agent.surface), spot, step);
        }
    }
}
