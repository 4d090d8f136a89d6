//! Chooses among a fixed fan of velocities, by the collisions that each would lead to.
//!
//! The work is in `f32`, in the frame of the course, with the body at the origin and its speed as
//! the unit, so it is the same anywhere in the world and at any scale.

use glam::{DVec2, Vec2};

use super::neighbours::MOST;
use super::{Dodge, View};
use crate::plane::in_frame;
use crate::presence::{Presence, Stance};

const LANES: usize = 16;
/// Forward and rightward parts of each choice: straight on, then 10, 22, 37, 56 and 82 degrees to
/// each side, then slower ones.
const FORWARD: [f32; LANES] = [
    1.0, 0.985, 0.985, 0.927, 0.927, 0.799, 0.799, 0.559, 0.559, 0.111, 0.111, 0.7, 0.453, 0.453,
    0.35, 0.0,
];
const RIGHT: [f32; LANES] = [
    0.0, 0.174, -0.174, 0.375, -0.375, 0.602, -0.602, 0.829, -0.829, 0.792, -0.792, 0.0, 0.211,
    -0.211, 0.0, 0.0,
];

/// Seconds beyond which a collision is ignored.
const HORIZON: f32 = 1.5;
/// The room kept round another body, as a share of the two radii.
const MARGIN: f64 = 0.15;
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

pub(super) fn steer(view: &View, in_lane: bool, dodge: &mut Dodge) {
    let (course, speed) = (view.course, view.course.speed.max(0.5 * view.agent.cruise()));
    // Dodging within a step of the goal would only circle it.
    if course.stop_in < view.me.radius {
        return;
    }
    let horizon = HORIZON.min((1.5 * course.stop_in / speed) as f32);
    let (mut threats, mut ids) = ([Threat::default(); MOST], [view.me.id; MOST]);
    let (mut count, per_speed) = (0, 1.0 / speed);
    for other in view.others() {
        (threats[count], ids[count]) = (Threat::new(view, other, per_speed), other.id);
        count += usize::from(threats[count].weight > 0.0);
    }
    let risks: [f32; MOST] = std::array::from_fn(|i| threats[i].risk(1.0, 0.0, horizon));
    let worst = (0..MOST).map(|i| with_index(risks[i], i)).fold(0, i32::max) as usize % MOST;
    if risks[worst] > 0.0 {
        dodge.by = Some(ids[worst]);
    } else if !course.unchecked {
        return;
    }

    let keep_right = if in_lane { KEEP_LANE } else { KEEP_RIGHT };
    let last = view.agent.dodge.choice;
    let mut costs: [f32; LANES] = std::array::from_fn(|lane| {
        let (forward, right) = (FORWARD[lane], RIGHT[lane]);
        let change = (right - last).abs();
        1.0 - forward + SIDEWAYS * right.abs() - keep_right * right
            + CHANGE * change * change.min(0.6) / 0.6
    });
    for threat in &threats[..count] {
        for (lane, cost) in costs.iter_mut().enumerate() {
            *cost += threat.risk(FORWARD[lane], RIGHT[lane], horizon);
        }
    }
    let lane = cheapest_clear_of_walls(view, &mut costs, speed);
    let choice = DVec2::new(FORWARD[lane].into(), RIGHT[lane].into());
    if RIGHT[lane] != 0.0 {
        dodge.turn = choice.normalize();
        dodge.choice = RIGHT[lane];
    }
    // Standing still is the headway's decision: here it only means that no side is better.
    if (1..LANES - 1).contains(&lane) && choice.length() < 0.9 {
        dodge.most_speed = speed * choice.length();
    }
}

/// Rays cost more than sums, so one is cast only for a choice that would otherwise win.
fn cheapest_clear_of_walls(view: &View, costs: &mut [f32; LANES], speed: f64) -> usize {
    let terrain = view.agent.terrain(view.scene.level);
    let mut checked = [false; LANES];

    let is_safe = |lane: usize| lane == LANES - 1 || RIGHT[lane] == 0.0 && !view.course.unchecked;
    for _ in 0..MOST_WALL_RAYS {
        let lane = cheapest(costs);
        if checked[lane] || is_safe(lane) {
            return lane;
        }
        checked[lane] = true;
        let choice = DVec2::new(FORWARD[lane].into(), RIGHT[lane].into());
        let direction = view.course.direction.rotate(choice.normalize());
        let look = (speed * choice.length() * WALL_SECONDS).max(view.me.radius);
        if let Some((distance, normal)) = terrain.wall(view.spot, direction, look) {
            let left = 1.0 - distance / look;
            costs[lane] += WALL * (-direction.dot(normal) * left * left) as f32;
        }
    }
    let is_known = |lane: usize| checked[lane] || is_safe(lane);
    cheapest(&std::array::from_fn(|lane| if is_known(lane) { costs[lane] } else { f32::MAX }))
}

/// No cost is as low as -1.
fn cheapest(costs: &[f32; LANES]) -> usize {
    (0..LANES).map(|lane| with_index(costs[lane] + 1.0, lane)).fold(i32::MAX, i32::min) as usize
        % LANES
}

/// The bits of positive numbers are ordered as the numbers are. With its index in the lowest bits,
/// the least or greatest of a list is found without branches.
fn with_index(value: f32, index: usize) -> i32 {
    value.to_bits() as i32 & -(LANES as i32) | index as i32
}

#[derive(Clone, Copy, Default)]
struct Threat {
    /// In seconds of the body's own travel.
    offset: Vec2,
    velocity: Vec2,
    /// The square of the distance, less that of the distance to keep.
    outside: f32,
    /// The cost of a collision, over the distance to keep.
    weight: f32,
}

impl Threat {
    fn new(view: &View, other: &Presence, per_speed: f64) -> Self {
        let (me, axis) = (view.me, view.course.direction);
        let offset = in_frame(axis, other.at - me.at);
        let touching = me.radius + other.radius;
        let weight = match other.stance {
            _ if view.is_quarry(other) || me.queues_with(other) => 0.0,
            Stance::Fixed => 1.3,

            _ if other.stands_firm_against(me) => 1.0,
            Stance::Parked | Stance::Waiting if me.stance == Stance::Claiming => 0.3,
            Stance::Moving | Stance::Claiming => [1.2, 0.6][usize::from(me.outranks(other))],
            _ => 1.0,
        };
        // Those behind look out for themselves.
        let counts = (offset.x >= -0.5 * touching) | (other.stance == Stance::Fixed);
        let weight = weight * f32::from(counts);
        let (offset, mut keep) = (offset * per_speed, touching * (1.0 + MARGIN) * per_speed);
        let outside = offset.length_squared() - keep * keep;
        if outside < 0.0 {
            keep = offset.length().max(1e-3 * keep);
        }
        Self {
            offset: offset.as_vec2(),
            velocity: (in_frame(axis, other.velocity) * per_speed).as_vec2(),
            outside: outside.max(0.0) as f32,
            weight: COLLISION * weight / keep as f32,
        }
    }

    /// The speed of the impact, weighted by how soon it comes. A graze costs little, so the cost
    /// has no step at the edge of a body. It has no branches, so that the lanes run as vectors.
    #[inline(always)]
    fn risk(&self, forward: f32, right: f32, horizon: f32) -> f32 {
        let at_least = |value: f32, least: f32| if value > least { value } else { least };
        let (x, y) = (forward - self.velocity.x, right - self.velocity.y);
        let closing = at_least(x * self.offset.x + y * self.offset.y, 0.0);
        let impact = at_least(closing * closing - (x * x + y * y) * self.outside, 0.0).sqrt();
        let soon = at_least(1.0 - self.outside / ((closing + impact) * horizon + 1e-20), 0.0);
        self.weight * impact * soon * soon
    }
}
