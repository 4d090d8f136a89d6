//! Waiting places beside a choke point.
//!
//! A long queue that stood in front of the mouth would wall in those who come out. It waits along the
//! walls on either hand instead, with the first to enter nearest.

use foeman_nav::Spot;
use glam::DVec2;

use super::chokes::Choke;
use super::marks::{CLEAR_OF_STRIP, Kind, Marks};
use super::queue::{Member, is_two_way};
use crate::agent::Agent;
use crate::bodies::Slot;
use crate::plane::{flat, raised};
use crate::presence::{Presence, Stance};
use crate::scene::Scene;

/// Fewer than this many simply stop short of the mouth, and step aside when they are in the way.
const LEAST_QUEUE: usize = 5;
/// A body with fewer seconds than this to wait stays where it is.
const LEAST_WAIT: f64 = 3.0;
/// In radii: the first place's distance back from the mouth and out from its edge, ...
const FIRST: DVec2 = DVec2::new(4.0, 1.5);
/// ... and the step to the next row, and to the next place in a row.
const PITCH: DVec2 = DVec2::new(2.3, 2.6);
/// A place in the next row is as good as one this many places further along the wall.
const ROW_COST: u8 = 2;
/// On each hand. A place's number is below this on the right, and this much more on the left.
const PLACES: u8 = 128;

/// Sends the members of a queue that others must get past to free waiting places.
pub(super) fn assign(
    choke: &Choke,
    queue: &[Member],
    slots: &mut [Slot],
    marks: &Marks,
    scene: &Scene,
) {
    if queue.len() < LEAST_QUEUE {
        return;
    }
    let is_two_way = is_two_way(queue, slots);
    let mut taken = [0_u128; 2];
    let refusals = queue.iter().filter_map(|member| slots[member.slot].agent()?.claim.refusal);
    for (number, _) in refusals.filter_map(|refusal| refusal.place) {
        taken[usize::from(number / PLACES)] |= 1 << (number % PLACES);
    }
    for member in queue {
        let Some(agent) = slots[member.slot].agent_mut() else { continue };
        let (Some(refusal), Some(turn), Some(spot)) =
            (agent.claim.refusal, agent.claim.turn, agent.place.spot())
        else {
            continue;
        };
        let waits_long = refusal.is_opposed
            || turn.time.is_none_or(|time| is_two_way && time > scene.now + LEAST_WAIT);
        let area = WaitingArea { choke, agent, marks, scene };
        if !waits_long
            || agent.escape.is_active()
            || agent.claim.granted > 0
            || agent.def.radius > 1.25 * choke.radius
            || refusal.place.is_some_and(|(_, at)| !area.is_claimed(at))
        {
            continue;
        }
        // Where both ways are in use, one that waited on the left would have to cross the other stream.
        let hand = u8::from(!is_two_way && choke.local(agent.place.at).y < 0.0);
        let place = area.first_free(hand, &mut taken[usize::from(hand)], spot);
        if let Some(refusal) = &mut agent.claim.refusal {
            (refusal.place, refusal.stopped) = (place, refusal.stopped && place.is_none());
        }
    }
}

/// The waiting places of one choke point, as one body finds them.
struct WaitingArea<'a> {
    choke: &'a Choke,
    agent: &'a Agent,
    marks: &'a Marks,
    scene: &'a Scene<'a>,
}

impl WaitingArea<'_> {
    /// Takes the best place, if the body can walk straight to it. Those of no use are struck out.
    fn first_free(&self, hand: u8, taken: &mut u128, from: Spot) -> Option<(u8, DVec2)> {
        let terrain = self.agent.terrain(self.scene.level);
        let porch = flat(self.choke.mouth) - self.choke.axis * self.choke.radius;
        let porch = terrain.slide(terrain.nearest(self.choke.mouth, 1.0)?, porch);
        while *taken != u128::MAX {
            let index = taken.trailing_ones() as u8;
            let at = self.position(hand, index);
            let is_free = terrain.cut_to(porch, raised(at, self.choke.mouth.y)).is_some()
                && !self.is_claimed(at)
                && !self.is_occupied(at);
            if is_free {
                terrain.cut_to(from, raised(at, self.choke.mouth.y))?;
            }
            *taken |= 1 << index;
            if is_free {
                return Some((hand * PLACES + index, at));
            }
        }
        None
    }

    fn position(&self, hand: u8, index: u8) -> DVec2 {
        let mut by_cost = (0..PLACES)
            .flat_map(|cost| (0..=cost / ROW_COST).map(move |row| (row, cost - ROW_COST * row)));
        let (row, along) =
            by_cost.nth(index.into()).map_or((0.0, 0.0), |(a, b)| (a.into(), b.into()));
        let offset = (FIRST + PITCH * DVec2::new(row, along + 0.5 * row)) * self.choke.radius;
        let aside = (offset.y + 0.5 * self.choke.width) * if hand == 0 { 1.0 } else { -1.0 };
        flat(self.choke.mouth) + self.choke.axis.rotate(DVec2::new(-offset.x, aside))
    }

    /// Whether somebody who is not going in will pass over a place.
    fn is_claimed(&self, at: DVec2) -> bool {
        let (def, point) = (&self.agent.def, raised(at, self.choke.mouth.y));
        self.marks.over(point, def.radius, def.height, CLEAR_OF_STRIP).any(|mark| {
            matches!(mark.kind, Kind::Strip | Kind::Apron | Kind::Lane)
                && !self.scene.of(self.agent.id).queues_with(self.scene.of(mark.owner.body))
        })
    }

    fn is_occupied(&self, at: DVec2) -> bool {
        let me = Presence {
            y: self.choke.mouth.y + self.agent.altitude(),
            ..*self.scene.of(self.agent.id)
        };
        let mut is_occupied = false;
        self.scene.others_near(&me, at, me.radius, |other| {
            is_occupied |= other.stance == Stance::Parked || other.stands_firm_against(&me);
        });
        is_occupied
    }
}
