//! Keeps flyers apart in three dimensions: they bend their courses early, and never step into another.

use glam::DVec3;

use super::Flyer;
use crate::def::BodyDef;
use crate::id::BodyId;
use crate::plane::{flat, raised};
use crate::rovers::cells::Cells;
use crate::rovers::state::{Moves, State};
use crate::rovers::{Ball, Tick};

/// The most others that a flyer keeps track of. Twelve balls can touch one.
pub(super) const NEIGHBOURS: usize = 12;
/// The seconds of its own flight within which it looks for them.
const SIGHT_SECONDS: f64 = 0.6;
/// It means to miss another by this many times their radii, and to hover this many away.
const PASSING: f64 = 1.35;
const HOVERING: f64 = 1.08;
/// Collisions that are further off than these seconds are left for later.
const HORIZON: f64 = 1.0;
/// The least seconds in which it plans to get out of the way.
const REFLEX: f64 = 0.2;

/// How far from its centre a flyer looks for others.
pub(in crate::rovers) fn reach(def: &BodyDef) -> f64 {
    3.0 * def.radius + SIGHT_SECONDS * def.limits.forward
}

pub(in crate::rovers) fn find_neighbours(
    rovers: &mut [impl Moves<Flyer>],
    balls: &[Ball],
    cells: &Cells,
) {
    let widest = balls.iter().map(|ball| ball.radius).fold(0.0, f64::max);
    for (own, rover) in rovers.iter_mut().enumerate() {
        let Some((state, flyer)) = rover.parts() else { continue };
        let (sight, near) = (reach(&state.def) - state.def.radius, &mut flyer.neighbours);
        let gap =
            |index: u32| balls[index as usize].at.distance(state.at) - balls[index as usize].radius;
        near.clear();
        cells.near(state.at, sight + widest, &mut |index| {
            let (other, limit) = (&balls[index], sight + balls[index].radius);
            if other.at.distance_squared(state.at) > limit * limit
                || index == own
                || !other.is_flyer
            {
                return;
            }
            if near.len() < NEIGHBOURS {
                return near.push(index as u32);
            }
            let furthest = near.iter_mut().max_by(|a, b| gap(**a).total_cmp(&gap(**b)));
            furthest
                .into_iter()
                .filter(|it| gap(**it) > gap(index as u32))
                .for_each(|it| *it = index as u32);
        });
    }
}

impl Flyer {
    pub(super) fn others<'a>(&self, balls: &'a [Ball]) -> impl Iterator<Item = &'a Ball> {
        self.neighbours.iter().filter_map(|&index| balls.get(index as usize))
    }

    /// What to add to a course so as to miss the others, and the nearest of those in its way.
    pub(super) fn choose_dodge(
        &self,
        state: &State,
        course: DVec3,
        balls: &[Ball],
        tick: &Tick,
    ) -> (DVec3, Option<BodyId>) {
        let rank = (self.standing(state) << 32) + i64::from(state.def.priority);
        let (mut dodge, mut blocker, is_side_view) =
            (DVec3::ZERO, (f64::INFINITY, None), tick.level.is_side_view());
        let mut heed = |other: &Ball| {
            let (offset, closing) = (other.at - state.at, course - other.velocity);
            let (touching, distance) = (state.def.radius + other.radius, offset.length());
            let share = match rank.cmp(&other.rank) {
                std::cmp::Ordering::Less => 1.0,
                std::cmp::Ordering::Equal => 0.6,
                std::cmp::Ordering::Greater => 0.15,
            };
            // Two at one point part along a line that both take from their handles.
            let aside = if state.id < other.id { 1.0 } else { -1.0 };
            let towards = offset.try_normalize().unwrap_or(DVec3::X * aside);
            if distance < HOVERING * touching {
                dodge -= towards * (share * (HOVERING * touching - distance) / REFLEX);
            }
            let seconds = offset.dot(closing) / closing.length_squared().max(f64::MIN_POSITIVE);
            let miss = offset - closing * seconds;
            let too_near = PASSING * touching - miss.length();
            if seconds <= 0.0
                || too_near <= 0.0
                || (distance - touching) > HORIZON * closing.length()
            {
                return;
            }
            let right = closing
                .cross(if is_side_view { DVec3::Z } else { DVec3::Y })
                .normalize_or(DVec3::X * aside);
            let away = if miss.length() > 0.05 * touching { -miss.normalize() } else { right };
            dodge += away * (share * too_near / seconds.max(REFLEX)).min(closing.length());
            if distance < blocker.0.min(2.0 * touching) {
                blocker = (distance, Some(other.id));
            }
        };
        self.others(balls).for_each(&mut heed);
        if !tick.presences.is_empty() {
            let goal = state.task.journey().filter(|it| it.within > 0.0).map(|it| flat(it.goal));
            tick.grid.near(flat(state.at), reach(&state.def), &mut |slot| {
                let body = &tick.presences[slot];
                let (low, top) = (body.radius.min(body.height / 2.0), body.y + body.height);
                let at = raised(body.at, state.at.y.max(body.y + low).min(top - low));
                // It does not swerve round what it is after, and only keeps out of that.
                let is_quarry = goal.is_some_and(|goal| goal.distance(body.at) < body.radius);
                let velocity = if is_quarry { course } else { raised(body.velocity, 0.0) };
                heed(&Ball {
                    at,
                    velocity,
                    radius: body.radius,
                    rank: i64::MAX,
                    id: body.id,
                    is_flyer: false,
                });
            });
        }
        (if is_side_view { dodge.with_z(0.0) } else { dodge }, blocker.1)
    }

    /// A step without what would take it further into another flyer.
    #[inline]
    pub(super) fn clear_of_others(&self, state: &State, mut step: DVec3, balls: &[Ball]) -> DVec3 {
        for _ in 0..3 {
            let mut is_clear = true;
            for other in self.others(balls) {
                let (offset, touching) = (other.at - state.at, state.def.radius + other.radius);
                let allowed = offset.length_squared().min(touching * touching);
                if (offset - step).length_squared() < allowed * (1.0 - 1e-9) {
                    let towards = offset.normalize_or_zero();
                    step -= towards * (step.dot(towards) - (offset.length() - touching).max(0.0));
                    is_clear = false;
                }
            }
            if is_clear {
                return step;
            }
        }
        DVec3::ZERO
    }
}
