//! The open ports of a search by gates.
//!
//! Crossing a cluster offers a cost to all of its ports at once, so they are kept side by side and
//! handled four at a time. The queue holds clusters, each by its most promising port.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use glam::{BVec4A, Vec4};

use crate::surface::NONE;

/// Four ports of one block.
#[derive(Clone, Copy, Debug)]
struct Lanes {
    cost: Vec4,
    /// Of the rest of the trip. Infinite for a port that is closed.
    estimate: Vec4,
    /// The caller's number for the way that gave the cost. An `f32` holds it exactly.
    origin: Vec4,
}

/// A block that the search has entered.
#[derive(Clone, Copy, Debug)]
struct Entered {
    block: u32,
    lanes: [u32; 2],
    /// The least cost and estimate of any of its ports.
    promise: f32,
}

/// The port that is next in line.
pub(super) struct Closed {
    pub(super) block: u32,
    pub(super) gate: usize,
    pub(super) cost: f32,
    pub(super) origin: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier {
    /// For each block, its place in `entered`, or `NONE`.
    places: Vec<u32>,
    entered: Vec<Entered>,
    lanes: Vec<Lanes>,
    /// A promise and a place in `entered`. One whose block now has another promise is stale.
    queue: BinaryHeap<Reverse<u64>>,
}

impl Frontier {
    pub(super) fn make_room(&mut self, blocks: usize) {
        self.entered.reserve(blocks);
        self.lanes.reserve(4 * blocks);
        self.queue.reserve(4 * blocks);
    }

    pub(super) fn clear(&mut self, blocks: usize) {
        self.entered.drain(..).for_each(|entered| self.places[entered.block as usize] = NONE);
        self.places.resize(self.places.len().max(blocks), NONE);
        self.lanes.clear();
        self.queue.clear();
    }

    /// The least that a way through any open port can cost.
    #[inline]
    pub(super) fn promise(&self) -> f32 {
        self.queue.peek().map_or(f32::INFINITY, |entry| f32::from_bits((entry.0 >> 32) as u32))
    }

    #[inline]
    pub(super) fn has_entered(&self, block: u32) -> bool {
        self.places[block as usize] != NONE
    }

    /// Takes in a block with the estimates of its ports, none of which has a cost yet.
    #[inline]
    pub(super) fn enter(&mut self, block: u32, estimates: impl Iterator<Item = Vec4>) {
        let first = self.lanes.len() as u32;
        let lanes = |estimate| Lanes { cost: Vec4::INFINITY, estimate, origin: Vec4::ZERO };
        self.lanes.extend(estimates.map(lanes));
        self.places[block as usize] = self.entered.len() as u32;
        let lanes = [first, self.lanes.len() as u32];
        self.entered.push(Entered { block, lanes, promise: f32::INFINITY });
    }

    /// Takes effect at the block's next [`offer`](Self::offer).
    #[inline]
    pub(super) fn close(&mut self, block: u32, gate: usize) {
        let first = self.entered[self.places[block as usize] as usize].lanes[0] as usize;
        let estimate = &mut self.lanes[first + gate / 4].estimate;
        *estimate = Vec4::select(is_lane(gate % 4), Vec4::INFINITY, *estimate);
    }

    /// Gives each port of a block the cost that is offered to it, if that is its least yet.
    #[inline]
    pub(super) fn offer(&mut self, block: u32, costs: impl Iterator<Item = Vec4>, origin: u32) {
        let (place, origin) = (self.places[block as usize], Vec4::splat(origin as f32));
        let [first, end] = self.entered[place as usize].lanes;
        let mut least = Vec4::INFINITY;
        for (lanes, cost) in self.lanes[first as usize..end as usize].iter_mut().zip(costs) {
            lanes.origin = Vec4::select(cost.cmplt(lanes.cost), origin, lanes.origin);
            lanes.cost = lanes.cost.min(cost);
            least = least.min(lanes.cost + lanes.estimate);
        }
        let promise = least.min_element();
        let old = std::mem::replace(&mut self.entered[place as usize].promise, promise);
        if promise != old && promise < f32::INFINITY {
            self.queue.push(entry(promise, place));
        }
    }

    /// Closes the most promising port. `None` if the head of the queue was only stale.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<Closed> {
        let mut head = self.queue.peek_mut()?;
        let (promise, place) = (f32::from_bits((head.0 >> 32) as u32), head.0 as u32);
        let entered = &mut self.entered[place as usize];
        let lanes = &mut self.lanes[entered.lanes[0] as usize..entered.lanes[1] as usize];
        let matches = |lanes: &Lanes| (lanes.cost + lanes.estimate).cmpeq(Vec4::splat(promise));
        let is_current = entered.promise == promise;
        let Some(four) =
            is_current.then(|| lanes.iter().position(|it| matches(it).any())).flatten()
        else {
            PeekMut::pop(head);
            return None;
        };
        let lane = matches(&lanes[four]).bitmask().trailing_zeros() as usize;
        let Lanes { cost, estimate, origin } = &mut lanes[four];
        *estimate = Vec4::select(is_lane(lane), Vec4::INFINITY, *estimate);
        let (cost, origin) = (cost.to_array()[lane], origin.to_array()[lane] as u32);
        let least = lanes.iter().fold(Vec4::INFINITY, |least, it| least.min(it.cost + it.estimate));
        entered.promise = least.min_element();
        if entered.promise < f32::INFINITY {
            *head = entry(entered.promise, place);
        } else {
            PeekMut::pop(head);
        }
        Some(Closed { block: entered.block, gate: 4 * four + lane, cost, origin })
    }
}

fn entry(promise: f32, place: u32) -> Reverse<u64> {
    Reverse(u64::from(promise.to_bits()) << 32 | u64::from(place))
}

#[inline]
fn is_lane(lane: usize) -> BVec4A {
    Vec4::new(0.0, 1.0, 2.0, 3.0).cmpeq(Vec4::splat(lane as u8 as f32))
}
