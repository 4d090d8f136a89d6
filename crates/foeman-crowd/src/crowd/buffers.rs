//! The memory that a step works in. It is made ready beforehand, so that a tick need not allocate.

use super::Crowd;
use crate::agent::Pools;
use crate::bodies::Report;
use crate::contacts::Contacts;
use crate::memory::reserve_total;
use crate::piles::Settled;
use crate::presence::Presence;
use crate::recovery::RecoveryBuffers;
use crate::traffic::Traffic;

/// One body in this many, and a few more, can be in trouble at once before a tick must allocate.
const BUSY_SHARE: usize = 64;
const BUSY_FEW: usize = 32;

#[derive(Default)]
pub(super) struct ScratchBuffers {
    /// The array of presences that the next tick writes. It is up to date for bodies that sleep.
    pub(super) stepped: Vec<Presence>,
    pub(super) reports: Vec<Report>,
    pub(super) pools: Pools,
    pub(super) traffic: Traffic,
    pub(super) recovery: RecoveryBuffers,
    pub(super) contacts: Contacts,
    pub(super) settled: Settled,
    pub(super) keys: Vec<u64>,
}

impl Crowd {
    /// Sizes the lists for the crowd as it now is, so that they need not grow in a tick.
    pub(super) fn reserve(&mut self) {
        let ((scratch_buffers, _), count) =
            (self.scratch_buffers.open(), self.bodies.presences.len());
        let busy = busy_among(count);
        scratch_buffers.stepped.clear();
        scratch_buffers.stepped.reserve_exact(self.bodies.presences.capacity());
        scratch_buffers.stepped.extend(&self.bodies.presences);
        scratch_buffers.pools.claims.fill_to(busy);
        scratch_buffers.pools.escapes.fill_to(busy);
        scratch_buffers.pools.narrows.fill_to(busy);
        scratch_buffers.traffic.reserve(busy, count);
        scratch_buffers.recovery.reserve(busy);
        self.chokes.reserve(busy);
        scratch_buffers.contacts.reserve(count);
        reserve_total(&mut scratch_buffers.keys, count);
        reserve_total(&mut self.events, 4 * busy);
        self.outbox.reserve(4 * busy);
        self.planner.reserve(4 * busy);
    }

    /// It waits for a rush of orders to end, which would only empty the store again.
    pub(super) fn refill_routes(&mut self) {
        if self.planner.queued() == 0 {
            self.scratch_buffers
                .open()
                .0
                .pools
                .routes
                .refill(busy_among(self.bodies.presences.len()) / 2);
        }
    }
}

fn busy_among(bodies: usize) -> usize {
    bodies / BUSY_SHARE + bodies.min(BUSY_FEW)
}
