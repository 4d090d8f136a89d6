//! Chooses among a fixed fan of velocities, by the collisions that each would lead to.

use fearless_simd::{f32x8, f32x16, prelude::*};
use glam::{DVec2, Vec2};

use super::View;
use super::neighbours::Neighbours;
use crate::agent::Dodge;
use crate::presence::{Presence, Stance};
use crate::simd::{Vectors, greater, lesser, not_below_zero};

const CHOICES: usize = 16;
/// Forward and rightward parts of each choice: straight on, then 10, 22, 37, 56 and 82 degrees to
/// each side, then slower ones.
const FORWARD: [f32; CHOICES] = [
    1.0, 0.985, 0.985, 0.927, 0.927, 0.799, 0.799, 0.559, 0.559, 0.111, 0.111, 0.7, 0.453, 0.453,
    0.35, 0.0,
];
const RIGHT: [f32; CHOICES] = [
    0.0, 0.174, -0.174, 0.375, -0.375, 0.602, -0.602, 0.829, -0.829, 0.792, -0.792, 0.0, 0.211,
    -0.211, 0.0, 0.0,
];

/// Seconds beyond which a collision is ignored.
const HORIZON: f32 = 1.5;
/// The room kept round another body, as a share of the two radii.
const MARGIN: f32 = 0.12;
/// Costs, where 1 is the cost of standing still: of a collision now at full speed, ...
const COLLISION: f32 = 4.0;
/// ... of moving wholly sideways, less to the right so that two who meet head on agree, ...
const SIDEWAYS: f32 = 0.12;
const KEEP_RIGHT: f32 = 0.06;
const KEEP_LANE: f32 = 0.3;
/// ... of changing from the last choice, which is what stops a body dithering, ...
const CHANGE: f32 = 0.25;
/// ... and of walking straight into a wall.
const WALL: f32 = 2.0;
/// Seconds of travel for which a choice is checked against walls.
const WALL_SECONDS: f64 = 0.4;
const MOST_WALL_RAYS: usize = 6;

#[inline(always)]
pub(super) fn steer<S: Simd>(
    view: &View,
    neighbours: &Neighbours<S>,
    in_lane: bool,
    dodge: &mut Dodge,
) {
    let (course, speed) = (view.course, view.course.speed.max(0.5 * view.agent.cruise()));
    // Dodging within a step of the goal would only circle it.
    if course.stop_in < view.me.radius {
        return;
    }
    let horizon = HORIZON.min((1.5 * course.stop_in / speed) as f32);
    // The frame is that of the course, with the body's speed as the unit.
    let (axis, scale) = (course.direction.as_vec2(), (view.me.radius / speed) as f32);
    let (simd, threats) = (neighbours.simd, Threats::new(neighbours, axis, scale));
    let ahead = Vectors { x: f32x8::splat(simd, 1.0), y: f32x8::splat(simd, 0.0) };
    let risks = threats.risk(simd, ahead, horizon);
    let mut worst = 0.0;
    for (lane, other) in neighbours.select(risks.simd_gt(0.0)) {
        let risk = risks[lane] * weight(view, other);
        (worst, dodge.by) = if risk > worst { (risk, Some(other.id)) } else { (worst, dodge.by) };
    }
    if worst == 0.0 && !course.unchecked {
        return;
    }

    let keep_right = if in_lane { KEEP_LANE } else { KEEP_RIGHT };
    let fan = Vectors { x: f32x16::load_array(simd, FORWARD), y: f32x16::load_array(simd, RIGHT) };
    let change = (fan.y - view.agent.dodge.choice).abs();
    let mut costs = 1.0 - fan.x + SIDEWAYS * fan.y.abs() - keep_right * fan.y
        + CHANGE / 0.6 * change * lesser(change, f32x16::splat(simd, 0.6));
    for (lane, other) in neighbours.select(threats.weight.simd_gt(0.0)) {
        costs += threats.only(simd, lane, weight(view, other)).risk(simd, fan, horizon);
    }
    let best = cheapest_clear_of_walls(view, costs, speed);
    let (turn, share) = choice(best);
    if turn.y != 0.0 {
        (dodge.turn, dodge.choice) = (turn, RIGHT[best]);
    }
    // Standing still is the headway's decision: here it only means that no side is better.
    if (1..CHOICES - 1).contains(&best) && share < 0.9 {
        dodge.most_speed = speed * share;
    }
}

/// Its turn, and its share of the speed.
fn choice(index: usize) -> (DVec2, f64) {
    crate::plane::split(Vec2::new(FORWARD[index], RIGHT[index]).as_dvec2(), DVec2::X)
}

/// Rays cost more than sums, so one is cast only for a choice that would otherwise win.
#[inline(always)]
fn cheapest_clear_of_walls<S: Simd>(view: &View, mut costs: f32x16<S>, speed: f64) -> usize {
    let mut checked = [false; CHOICES];
    let is_safe =
        |index: usize| index == CHOICES - 1 || RIGHT[index] == 0.0 && !view.course.unchecked;
    for _ in 0..MOST_WALL_RAYS {
        let best = cheapest(costs);
        if checked[best] || is_safe(best) {
            return best;
        }
        checked[best] = true;
        let (turn, share) = choice(best);
        let direction = view.course.direction.rotate(turn);
        let look = (speed * share * WALL_SECONDS).max(view.me.radius);
        let Some((distance, normal)) = view.wall(direction, look) else {
            return best;
        };
        let left = 1.0 - distance / look;
        costs[best] += WALL * (-direction.dot(normal) * left * left) as f32;
    }
    for index in (0..CHOICES).filter(|&index| !checked[index] && !is_safe(index)) {
        costs[index] = f32::MAX;
    }
    cheapest(costs)
}

/// The first of those that cost least. With none that is a number, it stands still.
#[inline(always)]
fn cheapest<S: Simd>(costs: f32x16<S>) -> usize {
    let ties = costs.simd_eq(costs.reduce_min_precise()).to_bitmask();
    (ties.trailing_zeros() as usize).min(CHOICES - 1)
}

/// How much a collision with this body counts.
#[inline(always)]
fn weight(view: &View, other: &Presence) -> f32 {
    let me = view.me;
    match other.stance {
        _ if view.is_target(other) => 0.0,
        // It follows those who queue with it, and goes round those who still wait.
        stance if me.queues_with(other) => f32::from(stance == Stance::Waiting),
        Stance::Moving | Stance::Claiming => [1.2, 0.6][usize::from(me.outranks(other))],
        Stance::Fixed => 1.3,
        _ if other.stands_firm_against(me) => 1.0,
        Stance::Parked | Stance::Waiting if me.stance == Stance::Claiming => 0.3,
        _ => 1.0,
    }
}

/// A neighbour in each lane.
#[derive(Clone, Copy)]
struct Threats<V> {
    /// In seconds of the body's own travel.
    offset: Vectors<V>,
    velocity: Vectors<V>,
    /// The square of the distance, less that of the distance to keep.
    outside: V,
    /// The cost of a collision, over the distance to keep.
    weight: V,
}

impl<S: Simd> Threats<f32x8<S>> {
    #[inline(always)]
    fn new(neighbours: &Neighbours<S>, axis: Vec2, scale: f32) -> Self {
        let &Neighbours { simd, offset, velocity, radius, .. } = neighbours;
        let (offset, touching) = (offset.in_frame(axis * scale), (radius + 1.0) * scale);
        // Those behind look out for themselves.
        let counts = offset.x.simd_ge(-0.5 * touching) | neighbours.are(Stance::Fixed);
        let (keep, distance) = (touching * (1.0 + MARGIN), offset.dot(offset));
        let outside = not_below_zero(simd, distance - keep * keep);
        let keep = lesser(greater(distance.sqrt(), 1e-3 * keep), keep);
        let weight = counts.select(COLLISION / keep, f32x8::splat(simd, 0.0));
        Self { offset, velocity: velocity.in_frame(axis * scale), outside, weight }
    }

    /// One of them, in the lane of every choice.
    #[inline(always)]
    fn only(&self, simd: S, lane: usize, weight: f32) -> Threats<f32x16<S>> {
        let Self { offset, velocity, .. } = self;
        Threats {
            offset: Vectors {
                x: offset.x[lane].simd_into(simd),
                y: offset.y[lane].simd_into(simd),
            },
            velocity: Vectors {
                x: velocity.x[lane].simd_into(simd),
                y: velocity.y[lane].simd_into(simd),
            },
            outside: self.outside[lane].simd_into(simd),
            weight: (self.weight[lane] * weight).simd_into(simd),
        }
    }
}

impl<V> Threats<V> {
    /// The speed of the impact, weighted by how soon it comes. A graze costs little, so the cost
    /// has no step at the edge of a body.
    #[inline(always)]
    fn risk<S: Simd>(&self, simd: S, own: Vectors<V>, horizon: f32) -> V
    where
        V: SimdFloat<S, Element = f32>,
    {
        let relative = Vectors { x: own.x - self.velocity.x, y: own.y - self.velocity.y };
        let closing = not_below_zero(simd, relative.dot(self.offset));
        let impact = closing * closing - relative.dot(relative) * self.outside;
        let impact = not_below_zero(simd, impact).sqrt();
        let time = self.outside / ((closing + impact) * horizon + 1e-20);
        let soon = not_below_zero(simd, V::splat(simd, 1.0) - time);
        self.weight * impact * soon * soon
    }
}
