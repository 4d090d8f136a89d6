//! A body's place in the queues and in the right of way.

use std::cmp::Reverse;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::id::BodyId;
use crate::memory::Blank;

/// Who goes first. The fields are in the order in which they count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Precedence {
    /// It cannot get out of the way, or is on a link.
    pub(crate) cornered: bool,
    /// It has somewhere to go, and is not only going back to its place.
    pub(crate) ordered: bool,
    pub(crate) priority: i32,
    pub(crate) standing: Standing,
    pub(crate) ticket: Reverse<u64>,
    /// How many others stand between this body and the one that it makes way for.
    pub(crate) removes: Reverse<u8>,
    pub(crate) distance: Reverse<u32>,
}

impl Precedence {
    /// That of a claim which no body asked for, such as a player's.
    pub(crate) const PLAIN: Self = Self {
        cornered: false,
        ordered: false,
        priority: 0,
        standing: Standing::Asking,
        ticket: Reverse(0),
        removes: Reverse(0),
        distance: Reverse(0),
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Standing {
    Asking,
    /// It has the stretch, but can still stop clear of it.
    Queueing,
    /// It has waited out the other side's turn.
    Due,
    /// It has the stretch, and is getting on.
    Holding,
}

/// What a body has been granted of the narrow ground ahead, and what it waits for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    /// How many of the stretches ahead it has been granted.
    pub(crate) granted: usize,
    /// Its place among all who hold ground; the higher goes first.
    pub(crate) rank: Option<i32>,
    pub(crate) refusal: Option<Refusal>,
    /// None unless it shares a queue with others.
    pub(crate) turn: Option<Turn>,

    /// Bodies that it can pass come the other way through its stretch.
    pub(crate) meets_oncoming: bool,
    /// Another way is worth looking for once it expects to wait longer than this.
    pub(crate) bypass_after: f64,
    /// Its place in the order of arrival.
    pub(crate) ticket: Option<u64>,
    /// Once it is due: the priority of those that it waited for, which it borrows.
    pub(crate) due: Option<i32>,
    pub(crate) borrowed: Option<i32>,
    /// When the batch that it passes with began.
    pub(crate) flow_since: f64,
    pub(crate) moved_at: f64,
    pub(crate) refused_this_round: bool,
}

/// A body's turn in the queue of a choke point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turn {
    /// The body that enters before it; its own if it is first.
    pub(crate) after: BodyId,
    /// How many are in the queue.
    pub(crate) queue_length: u32,
    /// How many of them are behind it.
    pub(crate) followers: u32,
    /// Which of its stretches the queue is for.
    pub(crate) stretch: usize,
    /// The distance along its route to the mouth.
    pub(crate) mouth: f64,
    /// Since when the queue has been let through, or has waited for the other side.
    pub(crate) since: f64,
    pub(crate) is_open: bool,
    /// The earliest time at which it may be there; none while the queue waits for the other side.
    pub(crate) time: Option<f64>,
    /// It would be too early even if it set off from a stand.
    pub(crate) is_early: bool,
}

/// Why, and where, a body waits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub(crate) by: BodyId,
    /// That body comes the other way, and is not only ahead in the queue.
    pub(crate) is_opposed: bool,
    /// The distance along the route at which it stops.
    pub(crate) hold_at: f64,
    /// A waiting place beside the mouth, with its number, to which it goes instead.
    pub(crate) place: Option<(u8, DVec2)>,
    /// It has got to where it waits, and stays there.
    pub(crate) stopped: bool,
    pub(crate) since: f64,
}

impl Refusal {
    pub(crate) fn waited(&self, now: f64) -> f64 {
        now - self.since
    }

    pub(crate) fn has_joined_the_wait(&self) -> bool {
        self.stopped || self.place.is_some()
    }
}

impl Blank for Claim {
    fn blank() -> &'static Self {
        &Self {
            granted: 0,
            rank: None,
            refusal: None,
            turn: None,

            meets_oncoming: false,
            bypass_after: 0.0,
            ticket: None,
            due: None,
            borrowed: None,
            flow_since: 0.0,
            moved_at: 0.0,
            refused_this_round: false,
        }
    }
}

impl Claim {
    /// Whether it stands where it waits, or is on its way to a waiting place.
    #[inline]
    pub(crate) fn is_waiting(&self) -> bool {
        self.refusal.is_some_and(|refusal| refusal.has_joined_the_wait())
    }

    /// The body has left so many stretches behind.
    pub(crate) fn pass(&mut self, stretches: usize) {
        self.granted = self.granted.saturating_sub(stretches);
        if stretches > 0 {
            self.bypass_after = 0.0;
        }
    }
}
