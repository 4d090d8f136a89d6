//! One body's share of a round of contacts.

use std::ops::Range;

use foeman_nav::{Level, Spot};
use glam::DVec2;

use crate::agent::{Agent, UpdateLevel};
use crate::bodies::Bodies;
use crate::plane::{greater, rotation, split};
use crate::presence::{Presence, Stance};

/// The share of a push that the one with less right of way takes in a ranked round.
const LOWER_SHARE: f64 = 0.9;
/// Two that push head on slip to their right by this share of the push.
const SLIP: f64 = 0.8;
/// A body that is still inside a player after the ranked rounds is wedged against a wall, which takes up
/// most of each push. It is pushed this many times as hard.
const WEDGED_SHARE: f64 = 4.0;
/// Overlaps below this share of the two radii are left alone, so that a crowd comes to rest.
const SLOP: f64 = 0.002;
/// Beyond this share, moves that made the overlap are undone.
const DEEPEST: f64 = 0.03;
/// The same for bodies that a player pushes. When they have no room left, the player walks into them.
const DEEPEST_SHOVED: f64 = 0.07;
/// Two that began the tick deeper than this were put on one spot. They get nearer to some while
/// they part from the rest, so their moves are never undone.
const PUT_INSIDE: f64 = 0.15;
/// The place in a row of a body that no player's push has reached.
const NO_ROW: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// The lower rank takes most of a push, and moves only as fast as it could step that way.
    Ranked,
    /// Both take half, at up to their top speeds.
    Shared,
    /// A body that is still deep in another goes back to where it began the tick: ...
    Undo,
    /// ... and last of all one that a player has pushed into it.
    UndoShoved,
}

/// What the others see of a body during a round.
#[derive(Clone, Copy)]
pub(super) struct Position {
    at: DVec2,
    radius: f64,
    slot: u32,
    /// Its place in a row of bodies that a player is pushing; 0 for the player.
    row: u8,
}

pub(super) struct Contact {
    pub(super) slot: u32,
    pub(super) neighbours: Range<u32>,
    pub(super) pushed_to: Option<Spot>,
    pub(super) is_undone: bool,
    row: u8,
}

pub(super) struct Surroundings<'a> {
    pub(super) bodies: &'a Bodies,
    pub(super) positions: &'a [Position],
    pub(super) neighbours: &'a [u32],
    pub(super) level: &'a Level,
    pub(super) seconds: f64,
}

impl Position {
    pub(super) fn new(slot: u32, body: &Presence) -> Self {
        let pushes = body.stance == Stance::Fixed && body.velocity != DVec2::ZERO;
        Self { at: body.at, radius: body.radius, slot, row: if pushes { 0 } else { NO_ROW } }
    }

    #[inline]
    fn is_inside(&self, other: &Self, share: f64) -> bool {
        let least = (1.0 - share) * (self.radius + other.radius);
        self.at.distance_squared(other.at) < least * least
    }
}

impl Contact {
    pub(super) fn new(slot: u32) -> Self {
        Self { slot, neighbours: 0..0, pushed_to: None, is_undone: false, row: NO_ROW }
    }

    /// Shows the others where it now is. Returns whether that is news to them.
    pub(super) fn publish(&self, position: &mut Position) -> bool {
        let Some(spot) = self.pushed_to else { return false };
        let is_news = (spot.at(), self.row) != (position.at, position.row);
        (position.at, position.row) = (spot.at(), self.row);
        is_news
    }

    #[inline]
    pub(super) fn work_out(&mut self, pass: Pass, me: &Position, around: &Surroundings) {
        let numbers =
            &around.neighbours[self.neighbours.start as usize..self.neighbours.end as usize];
        let others = numbers.iter().map(|&number| &around.positions[number as usize]);
        let depth = match pass {
            Pass::Ranked | Pass::Shared => SLOP,
            Pass::Undo | Pass::UndoShoved if me.row == NO_ROW => DEEPEST,
            Pass::Undo => return,
            Pass::UndoShoved => DEEPEST_SHOVED,
        };
        let mut touched = others.filter(|other| me.is_inside(other, depth)).peekable();
        if touched.peek().is_none()
            || around.bodies.presences[me.slot as usize].stance == Stance::Fixed
        {
            return;
        }
        let Some(agent) = around.bodies.slots[me.slot as usize].agent() else { return };
        if matches!(pass, Pass::Undo | Pass::UndoShoved) {
            if !self.is_undone
                && let Some(from) = agent.from.spot()
                && touched.any(|other| has_come_into(agent, me, other, around.bodies))
            {
                (self.pushed_to, self.is_undone) = (Some(from), true);
            }
            return;
        }
        let (mut sum, mut longest) = (DVec2::ZERO, 0.0);
        for other in touched {
            let push = push_from(other, me, pass, &around.bodies.presences);
            (sum, longest) = (sum + push, greater(push.length_squared(), longest));
            self.row = self.row.min(other.row.saturating_add(1));
        }
        if longest > 0.0 {
            // Pushes from one side would add up to more than any of them needs.
            let to = me.at + sum.clamp_length_max(longest.sqrt());
            self.pushed_to = self.move_towards(to, agent, pass, around);
        }
    }

    /// Takes a body from where the tick began towards a point, as far as its speed and the walls allow.
    fn move_towards(
        &self,
        to: DVec2,
        agent: &Agent,
        pass: Pass,
        around: &Surroundings,
    ) -> Option<Spot> {
        let (from, limits) = (agent.from.nearest_spot()?, &agent.def.limits);
        let (direction, distance) = split(to - from.at(), DVec2::X);
        // One that cannot sidestep would lose its whole step to the slightest sideways push.
        let is_gentle = pass == Pass::Ranked && self.row == NO_ROW && limits.can_sidestep();
        let speed =
            if is_gentle { limits.towards(agent.motion.facing, direction) } else { limits.top() };
        // One that has just drifted on to the surface has used some of its step.
        let mut most = ((speed + agent.knock.length()) * around.seconds
            - agent.from.at.distance(from.at()))
        .max(0.0);
        // Pairs of sleeping bodies are not listed, so nothing would stop a sleeper at the next one.
        if around.bodies.update_levels[self.slot as usize] == UpdateLevel::Asleep {
            most = most.min(
                agent.def.radius * if self.row == NO_ROW { DEEPEST } else { 2.0 * DEEPEST_SHOVED },
            );
        }
        let to = from.at() + direction * distance.min(most);
        // A player pushes a body even on to ground that it shuns.
        Some(if self.row == NO_ROW {
            agent.slide(around.level, from, to)
        } else {
            agent.terrain(around.level).slide(from, to)
        })
    }
}

/// Whether a body would be less deep in another if it had stayed where it was.
fn has_come_into(agent: &Agent, me: &Position, other: &Position, bodies: &Bodies) -> bool {
    let was_put_inside = bodies.slots[other.slot as usize].agent().is_some_and(|it| {
        Position { at: agent.from.at, ..*me }
            .is_inside(&Position { at: it.from.at, ..*other }, PUT_INSIDE)
    });
    !was_put_inside && agent.from.at.distance_squared(other.at) > me.at.distance_squared(other.at)
}

/// The part of an overlap that a body must make good.
fn push_from(other: &Position, me: &Position, pass: Pass, presences: &[Presence]) -> DVec2 {
    let (mine, its) = (&presences[me.slot as usize], &presences[other.slot as usize]);
    let share = match pass {
        Pass::Shared if other.row == 0 => WEDGED_SHARE,
        _ if its.stance == Stance::Fixed => 1.0,
        // Nothing holds a player back, so its push goes down the whole row undiminished.
        _ if me.row != other.row => f64::from(me.row > other.row),
        Pass::Ranked if mine.outranks(its) => 1.0 - LOWER_SHARE,
        Pass::Ranked => LOWER_SHARE,
        _ => 0.5,
    };
    let (normal, distance) = match split(me.at - other.at, DVec2::ZERO) {
        // Bodies on one spot part by the golden angle, so that no two go the same way.
        (DVec2::ZERO, _) => (rotation(2.4 * f64::from(me.slot)), 0.0),
        apart => apart,
    };
    let head_on = -mine.way.dot(its.way).min(0.0) * its.way.dot(normal.as_vec2()).max(0.0);
    let normal = normal - normal.perp() * SLIP * f64::from(head_on);
    shove(its, mine, normal) * (me.radius + other.radius - distance) * share
}

/// A body that a player walks into, or that stands idle, is shed to one side and not carried along.
fn shove(by: &Presence, pushed: &Presence, normal: DVec2) -> DVec2 {
    let heading = by.velocity.normalize_or_zero();
    if by.stance != Stance::Fixed && pushed.stance != Stance::Parked || heading.dot(normal) < 0.7 {
        return normal;
    }
    normal + normal.perp() * 0.6 * if heading.perp_dot(normal) < 0.0 { -1.0 } else { 1.0 }
}
