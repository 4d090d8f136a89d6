//! Finding spawn points, and judging one for a body.

use foeman_base::Rng;
use foeman_cast::{NEVER, Personality, flat, heading, level, sunflower};
use foeman_scene::{Ground, Reason};
use glam::DVec3;

use super::hiding::concealment;
use super::{PendingSpawn, has_room_for};
use crate::context::Context;
use crate::inputs::{DirectorInputs, Subjects};

/// The places tried round one point.
const MOST_PLACES: usize = 64;
/// `(count, metres)`: with no spawn points given, how many to sample and how near to a player.
const FOUND: (usize, f64) = (16, 30.0);
/// `point.room` looks this many radii out.
const ROOMY: f64 = 6.0;

pub(crate) fn find_points(
    inputs: DirectorInputs<'_>,
    kind: &Personality,
    random: &mut Rng,
    out: &mut Context<'_>,
) -> Vec<DVec3> {
    let (scene, mut points) = (inputs.scene, Vec::new());
    let within = FOUND.1 * scene.cast.units_per_meter();
    // Start at a random player, since there may be more players than samples.
    let first = random.index(inputs.blackboard.present().count().max(1));
    for player in inputs.blackboard.present().cycle().skip(first).take(FOUND.0) {
        let ground = scene.ground_at(kind, player.state.at);
        let point = ground.and_then(|ground| ground.draw_reachable(out.search, within, random));
        points.extend(point.filter(|&point| inputs.plan.covers(&scene.level, point)));
    }
    points
}

/// The free position nearest to a spawn point, with its `point.*` inputs. If the point is out of
/// sight, a fully hidden position is preferred.
pub(crate) fn judge(
    inputs: DirectorInputs<'_>,
    kind: &Personality,
    coming: &[PendingSpawn],
    point: DVec3,
    out: &mut Context<'_>,
) -> Result<(DVec3, Subjects), Reason> {
    let (DirectorInputs { scene, plan, blackboard, .. }, radius) = (inputs, kind.body.radius);
    let ground =
        scene.ground_at(kind, point).filter(|it| flat(it.here() - point).length() <= radius);
    let ground = ground.ok_or_else(|| why_no_ground(inputs, kind, point))?;
    let mut players = blackboard.present().peekable();
    if plan.spawning.reachable
        && players.peek().is_some()
        && !players.any(|it| ground.leads_to(out.search, it.state.at))
    {
        return Err(Reason::Unreachable);
    }
    let distance_of =
        |at: DVec3| blackboard.nearest_player(at).map_or(NEVER, |it| it.state.at.distance(at));
    let offsets = (0..MOST_PLACES)
        .map(|nth| sunflower(nth) * 1.4 * radius)
        .take_while(|it| it.length() <= plan.spawning.spread);
    let places = offsets.map(|offset| ground.walk(ground.here() + level(offset)).0);
    let mut free =
        places.filter(|place| has_room_for(scene, coming, kind, place.here())).peekable();
    free.peek().ok_or(Reason::Occupied)?;
    let mut fit = free
        .filter(|place| distance_of(place.here()) >= plan.spawning.nearest)
        .map(|place| (place, concealment(scene, kind, place.here())));
    let first = fit.next().ok_or(Reason::TooNear { distance: distance_of(point) })?;
    let looks_on = first.1 < 1.0 && concealment(scene, kind, ground.here()) > 0.0;
    let (place, hidden) = looks_on.then(|| fit.find(|it| it.1 == 1.0)).flatten().unwrap_or(first);

    let at = place.here();
    let room = room(place, ROOMY * radius);
    Ok((at, Subjects { hidden, room, distance: distance_of(at), ..Subjects::default() }))
}

fn compass() -> impl Iterator<Item = DVec3> {
    (0..8).map(|eighth| level(heading(f64::from(eighth) * std::f64::consts::FRAC_PI_4)))
}

fn room(ground: Ground<'_>, reach: f64) -> f64 {
    let free = |way: DVec3| {
        flat(ground.walk(ground.here() + way * reach).0.here() - ground.here()).length()
    };
    compass().map(free).sum::<f64>() / (8.0 * reach)
}

/// A ray from inside a wall passes out of it, whereas in a pocket it meets a wall on both sides.
fn why_no_ground(inputs: DirectorInputs<'_>, kind: &Personality, point: DVec3) -> Reason {
    let (radius, from) = (kind.body.radius, point + DVec3::Y * (0.5 * kind.body.height));
    let is_stopped = |way: DVec3| !inputs.scene.is_clear(from, from + way * 2.5 * radius);
    match compass().any(|way| is_stopped(way) && is_stopped(-way)) {
        true => Reason::TooNarrow { radius },
        false => Reason::InWall,
    }
}
