//! Bends a course round the bodies near it, at each of a body's decisions.
//!
//! Two questions are kept apart: which way to go, which each kind of avoidance answers in its own
//! manner, and how fast that way may be taken without running into anybody.

mod anticipate;
mod headway;
mod lane;
mod neighbours;
mod reflex;

use fearless_simd::{Simd, dispatch};
use foeman_nav::Spot;
use glam::DVec2;

use crate::agent::{Agent, Course, Dodge};
use crate::def::Avoidance;
use crate::plane::in_frame;
use crate::presence::Presence;
use crate::scene::Scene;
use crate::simd;
use neighbours::{Nearest, Neighbours};

/// With nobody within this many radii and no collision in sight, a body looks half as often.
const CLEAR_RADII: f64 = 2.0;

pub(crate) fn choose(view: &View) -> Dodge {
    dispatch!(simd::level(), simd => choose_with(simd, view))
}

#[inline(always)]
fn choose_with<S: Simd>(simd: S, view: &View) -> Dodge {
    let &View { agent, me, course, scene, .. } = view;
    let Dodge { lean, lane_until, .. } = agent.dodge;
    let mut dodge = Dodge { lean, lane_until, stale: false, ..Dodge::NONE };
    let nearest = Nearest::find(simd, view);
    if nearest.is_empty()
        && !course.unchecked
        && scene.now >= lane_until
        && !agent.claim.meets_oncoming
    {
        return Dodge { is_clear: agent.def.avoidance == Avoidance::Anticipate, ..dodge };
    }
    let neighbours = &Neighbours::new(simd, &nearest, view);
    match agent.def.avoidance {
        Avoidance::Anticipate => {
            let lane = lane::keep_right(view, neighbours, &mut dodge);
            let direction =
                lane.or(lane::skirt(view, neighbours, &mut dodge)).unwrap_or(course.direction);
            anticipate::steer(
                &View { course: &Course { direction, ..*course }, ..*view },
                neighbours,
                scene.now < dodge.lane_until,
                &mut dodge,
            );
            if direction != course.direction {
                dodge.turn = dodge.turn.rotate(in_frame(course.direction, direction));
            }
        }
        Avoidance::Reflex => reflex::steer(view, neighbours.bodies(), &mut dodge),
    }
    headway::keep(view, neighbours, &mut dodge);
    dodge.is_clear = agent.def.avoidance == Avoidance::Anticipate
        && !course.unchecked
        && dodge.by.is_none()
        && dodge.turn == DVec2::X
        && nearest.least_gap() > CLEAR_RADII * me.radius;
    dodge
}

/// What a choice is made from.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) agent: &'a Agent,
    pub(crate) me: &'a Presence,
    pub(crate) spot: Spot,
    pub(crate) course: &'a Course,
    pub(crate) scene: &'a Scene<'a>,
}

impl View<'_> {
    /// The first wall in a direction that the body might dodge in. Much dearer ground counts as one,
    /// unless the course leads on to it anyway.
    #[inline]
    fn wall(&self, direction: DVec2, look: f64) -> Option<(f64, DVec2)> {
        let (terrain, course) = (self.agent.terrain(self.scene.level), self.course);
        let is_wary = terrain.access.has_costs() && {
            let ahead = look.min(course.stop_in).min(self.agent.distance_to_corner());
            terrain.wary_wall(self.spot, course.direction, ahead)
                == terrain.wall(self.spot, course.direction, ahead)
        };
        if is_wary {
            terrain.wary_wall(self.spot, direction, look)
        } else {
            terrain.wall(self.spot, direction, look)
        }
    }

    /// Whether this is the very thing that the body is closing on.
    #[inline]
    fn is_target(&self, other: &Presence) -> bool {
        self.me.within > 0.0
            && other.at.distance_squared(self.me.goal) < other.radius * other.radius
    }
}
