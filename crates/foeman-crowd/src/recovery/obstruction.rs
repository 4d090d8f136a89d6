//! Finds what stands on a body's route and will not move.

use glam::{DVec2, Vec2};

use crate::agent::Agent;
use crate::id::BodyId;
use crate::plane::flat;
use crate::presence::{Presence, Stance};
use crate::scene::Scene;

/// Seconds stuck in a press of bodies after which the game's physics is taken to be the cause.
const PRESSED_SECONDS: f32 = 4.0;
/// How far ahead, in radii, it looks for the cause: at first, and then.
const NEAR_RADII: f64 = 3.0;
pub(super) const FAR_RADII: f64 = 40.0;
/// Seconds of waiting for its turn after which a body looks whether the way is plugged.
const WAITED_SECONDS: f64 = 1.5;

/// Something on the route that will not move.
#[derive(Clone, Copy)]
pub(super) struct Obstruction {
    pub(super) at: DVec2,
    pub(super) radius: f64,
    /// It reaches this far to either side, as a wall does.
    pub(super) spread: DVec2,
    /// Where the route first meets it.
    pub(super) along: f64,
    /// None for something that only the game's physics knows of.
    pub(super) body: Option<BodyId>,
    /// It is a body that was sent to the same place.
    pub(super) rival: bool,
    pub(super) is_moving: bool,
}

pub(super) fn has_waited_long(agent: &Agent, now: f64) -> bool {
    agent.claim.refusal.is_some_and(|refusal| refusal.waited(now) > WAITED_SECONDS)
}

/// `is_pressed` says that bodies which could make way touch it.
pub(super) fn find(agent: &Agent, is_pressed: bool, scene: &Scene) -> Option<Obstruction> {
    let is_stopped_by_game = agent.is_moved_by_game()
        && agent.progress.is_stalled()
        && (!is_pressed || agent.progress.stalled > PRESSED_SECONDS);
    firm_body_ahead(agent, scene.of(agent.id), scene)
        .or_else(|| is_stopped_by_game.then(|| unseen_obstacle(agent)))
}

fn firm_body_ahead(agent: &Agent, me: &Presence, scene: &Scene) -> Option<Obstruction> {
    let route = &agent.itinerary.route;
    let here = route.along(me.at);
    let radii = if agent.progress.is_held_long() || has_waited_long(agent, scene.now) {
        FAR_RADII
    } else {
        NEAR_RADII
    };
    let last = (here + radii * me.radius)
        .min(route.halt().along)
        .min(route.end().along - f64::from(me.within))
        .max(here);
    let steps = ((last - here) / me.radius) as usize + 1;
    (1..=steps).find_map(|step| {
        let along = here + (last - here) * step as f64 / steps as f64;
        let (point, _) = route.point_at(agent.place.point(), along);
        let mut found = None;
        scene.others_near(
            &Presence { y: point.y + agent.altitude(), ..*me },
            flat(point),
            1.05 * me.radius,
            |other| {
                let is_target = me.within > 0.0 && other.at.distance(me.goal) < other.radius;
                let is_moving = other.stance == Stance::Fixed
                    && (other.velocity != DVec2::ZERO || other.way != Vec2::ZERO);
                // Those who were sent to the same place draw a queue in, and do not plug it.
                let is_near = along < here + (NEAR_RADII + 1.0) * me.radius
                    || other.stance == Stance::Fixed && !is_moving
                    || agent.progress.stalled > 2.0;
                let counts = other.stance == Stance::Fixed
                    || !agent.claim.is_waiting() && !agent.escape.is_active();
                if other.stands_firm_against(me) && !is_target && is_near && counts {
                    let rival = other.stance != Stance::Fixed;
                    found = Some(Obstruction {
                        at: other.at,
                        radius: other.radius,
                        spread: DVec2::ZERO,
                        along,
                        body: Some(other.id),
                        rival,
                        is_moving,
                    });
                }
            },
        );
        found
    })
}

/// The game will not let the body on, so something is taken to stand just ahead: something
/// bigger after each try that fails.
fn unseen_obstacle(agent: &Agent) -> Obstruction {
    let (radius, progress) = (agent.def.radius, &agent.progress);
    let (from, way) = if progress.tries == 0.0 {
        (agent.place.at, agent.motion.heading)
    } else {
        (progress.tried_at, progress.tried_way.as_dvec2())
    };
    let size = f64::from(progress.tries) + 1.0;
    let at = from + way * 2.0 * radius;
    let spread = way.perp() * radius * size * size;
    let along = agent.itinerary.route.along(agent.place.at) + 0.5 * agent.def.radius;
    Obstruction { at, radius, spread, along, body: None, rival: false, is_moving: false }
}
