//! Holes: the stretches of a route where two flyers could not pass. They go through by turns, a few
//! from one side and then a few from the other.

use foeman_nav::Volume;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::{Flyer, speed_to_stop_in};
use crate::id::BodyId;
use crate::report::Status;
use crate::rovers::Tick;
use crate::rovers::state::{Moves, State};

/// Radii before a hole at which a flyer asks for its turn, and at which it waits.
const ASKING_RADII: f64 = 14.0;
const WAITING_RADII: f64 = 7.0;
/// Radii beyond a hole for which it is still that flyer's.
const MOUTH_RADII: f64 = 2.5;
/// The next sets off when the one before is within this many radii of the hole.
const HANDOVER_RADII: f64 = 2.0;
/// Radii that those who wait keep from the line of those who come through.
const LANE_RADII: f64 = 3.0;
/// So many follow the first through before the other side has its turn.
const BATCH: u32 = 5;
/// The most samples of one route.
const MOST_SAMPLES: u32 = 2000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Hole {
    /// Where the route goes in and comes out, each with the distance left from there.
    ends: [(DVec3, f64); 2],
    /// The direction in which it goes through its first part.
    way: DVec3,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Turn {
    hole: Hole,
    pub(super) is_granted: bool,
    since: f64,
    /// How far it still is from the hole.
    distance: f64,
    /// How many have gone through before it without a break.
    nth: u32,
    /// The one that it waits for.
    after: Option<BodyId>,
}

impl Hole {
    pub(super) fn is_ahead_of(&self, left: f64) -> bool {
        self.ends[1].1 <= left + 1e-6 * left
    }

    pub(super) fn is_near(&self, point: DVec3, radius: f64) -> bool {
        self.ends.iter().any(|end| end.0.distance(point) < 3.0 * radius)
    }

    fn opposes(&self, other: &Self, radius: f64) -> bool {
        let ([enter, leave], [start, end]) = (self.ends.map(|it| it.0), other.ends.map(|it| it.0));
        let is_short = enter.distance(leave) < 4.0 * radius;
        if is_short {
            self.way.dot(other.way) < 0.0
        } else {
            enter.distance(end) + leave.distance(start)
                < enter.distance(start) + leave.distance(end)
        }
    }
}

/// Finds the holes along a line, the last first, and gives the line a corner at each end of each.
pub(super) fn find(volume: &Volume, line: &mut Vec<DVec3>, holes: &mut Vec<Hole>) {
    let (radius, mut samples) = (volume.radius(), 0);
    let length: f64 = line.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    let mut left = length;
    holes.clear();
    for leg in line.windows(2) {
        let (way, span) = (leg[1] - leg[0]).normalize_and_length();
        let mut along = 0.0;
        // Nowhere is narrow that has a body's width of room all round.
        while let Some(share) = volume
            .first_near(leg[0] + way * along, leg[1], 1.1 * radius)
            .filter(|_| samples < MOST_SAMPLES)
        {
            along += share * (span - along);
            let at = leg[0] + way * along;
            if volume.is_narrow(at, way) {
                let end = (at, left - along);
                match holes
                    .last_mut()
                    .filter(|last| last.ends[1].1 - end.1 < 2.0 * MOUTH_RADII * radius)
                {
                    Some(last) => {
                        last.ends[1] = end;
                        let through = at - last.ends[0].0;
                        if through.length() < 6.0 * radius {
                            last.way = through.normalize_or(last.way);
                        }
                    }
                    None => holes.push(Hole { ends: [end; 2], way }),
                }
            }
            (along, samples) = (along + radius, samples + 1);
            if along >= span {
                break;
            }
        }
        left -= span;
    }
    let (mut index, mut left) = (0, length);
    for (at, from_end) in holes.iter().flat_map(|hole| hole.ends) {
        while index + 2 < line.len() && left - line[index].distance(line[index + 1]) > from_end {
            (left, index) = (left - line[index].distance(line[index + 1]), index + 1);
        }
        if at.distance(line[index]).min(at.distance(line[index + 1])) > 0.5 * radius {
            line.insert(index + 1, at);
        }
    }
    holes.reverse();
}

/// Grants each hole to one side at a time. Those who have waited longest go first.
pub(in crate::rovers) fn take_turns(
    rovers: &mut [impl Moves<Flyer>],
    now: f64,
    order: &mut Vec<(u64, u64, u32)>,
) {
    order.clear();
    for (rover, index) in rovers.iter_mut().zip(0..) {
        if let Some((state, flyer)) = rover.parts()
            && let Some(turn) = flyer.ask_for_turn(state, now)
        {
            order.push((turn.since.to_bits(), turn.distance.max(0.0).to_bits(), index));
        }
    }
    order.sort_unstable();

    let mut turns: smallvec::SmallVec<[(Turn, usize); 32]> = order
        .iter()
        .filter_map(|it| Some((rovers[it.2 as usize].manner()?.turn?, it.2 as usize)))
        .collect();
    for nth in 0..turns.len() {
        let (mut own, index) = turns[nth];
        if own.is_granted {
            continue;
        }
        let (radius, mut is_awaited, mut last) = (rovers[index].state().def.radius, false, None);
        own.after = None;
        let rivals = turns.iter().filter(|it| {
            it.1 != index && it.0.hole.ends.iter().any(|end| own.hole.is_near(end.0, radius))
        });
        for &(other, its) in rivals {
            let is_opposed = own.hole.opposes(&other.hole, radius);
            is_awaited |= is_opposed;
            if other.is_granted {
                last = last.max(Some((other.nth, its)));
                if is_opposed
                    || other.distance > HANDOVER_RADII * radius
                    || own.distance - other.distance < HANDOVER_RADII * radius
                {
                    own.after = Some(rovers[its].state().id);
                }
            }
        }
        let is_over = last.filter(|last| is_awaited && last.0 >= BATCH);
        own.after = own.after.or(is_over.map(|last| rovers[last.1].state().id));
        // One that is in the hole already cannot wait.
        own.is_granted = own.after.is_none() || own.distance <= 0.0;
        own.nth = last.map_or(0, |last| last.0.saturating_add(1));
        turns[nth].0 = own;
        if let Some((_, flyer)) = rovers[index].parts() {
            flyer.turn = Some(own);
        }
    }
}

impl Flyer {
    fn ask_for_turn(&mut self, state: &State, now: f64) -> Option<Turn> {
        let (old, radius) = (self.turn.take(), state.def.radius);
        self.holes.last()?;
        let left = self.left(state).filter(|_| state.status != Status::There)?;
        while self.holes.pop_if(|hole| left < hole.ends[1].1 - MOUTH_RADII * radius).is_some() {}
        let hole = *self.holes.last()?;
        let (distance, old) = (
            left - hole.ends[0].1,
            old.filter(|old| {
                old.hole.is_near(hole.ends[0].0, radius) || old.hole.is_near(hole.ends[1].0, radius)
            }),
        );
        let new = Turn { hole, is_granted: false, since: now, distance, nth: 0, after: None };
        self.turn = old
            .map(|old| Turn { hole, distance, ..old })
            .or((distance < ASKING_RADII * radius).then_some(new));
        self.turn
    }

    /// Its course while it has been refused: to a stop short of the hole, and out of the line of those
    /// who come through.
    pub(super) fn wait_at_hole(
        &self,
        state: &mut State,
        course: DVec3,
        left: f64,
        tick: &Tick,
    ) -> Option<DVec3> {
        let Turn { hole, after, .. } = self.turn.filter(|turn| !turn.is_granted)?;
        let (radius, offset) = (state.def.radius, state.at - hole.ends[0].0);
        let room = left - hole.ends[0].1 - WAITING_RADII * radius;
        state.status = after.map_or(Status::Moving, |on| Status::Waiting { on });
        // It does not press on those who wait in front of it.
        let is_queued = self.blocker.is_some() && room < WAITING_RADII * radius;
        let onward = match (room > 0.0, room < -radius) {
            (true, _) if !is_queued => course.clamp_length_max(speed_to_stop_in(state, room, tick)),
            (_, true) => -hole.way * speed_to_stop_in(state, -room - radius, tick),
            _ => DVec3::ZERO,
        };
        let aside = offset.reject_from_normalized(hole.way);
        let too_near = (LANE_RADII * radius - aside.length()).max(0.0);
        let out = aside.normalize_or(hole.way.cross(DVec3::Z).normalize_or(DVec3::X));
        Some(
            (onward + out * speed_to_stop_in(state, too_near, tick))
                .clamp_length_max(state.cruise()),
        )
    }
}
