//! Whether players could see a spawn at a point, and the search for points where none could.

use std::f64::consts::TAU;

use foeman_base::{Name, Rng};
use foeman_cast::{Personality, flat, heading, level, towards};
use foeman_scene::{EYES, Ground, Scene, is_due};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::inputs::DirectorInputs;

/// `point.hidden` for a body whose eyes are hidden while some other part shows. With the default
/// score, that beats the open and never beats whole cover.
const GLIMPSED: f64 = 0.03;
/// A body's outline is taken to be this many radii to either side, for arms and weapons.
const OUTLINE: f64 = 1.1;
/// Seconds for which the result of a search is used, as long as the players cannot see it.
const FRESH: f64 = 2.0;
/// Rays cast round a player to find what blocks the view. They are 0.7 m apart at 30 m.
const RAYS: u32 = 256;
/// The length of those rays, in metres.
const FURTHEST: f64 = 120.0;
/// Metres behind each obstruction at which ground is looked for, since its thickness is unknown.
const DEPTHS: [f64; 5] = [0.5, 1.5, 3.0, 6.0, 12.0];
/// `(samples, metres)`: random samples find ground that horizontal rays miss, such as a pit.
const DRAWS: [(usize, f64); 2] = [(48, 30.0), (24, 60.0)];
/// The best distance from the players, in metres: out of the fight, and soon in it.
const BEST: f64 = 20.0;
/// How many places a search gives.
const KEPT: usize = 16;
/// A point is dropped if its path is this many times longer than both the shortest and [`BEST`].
const DETOUR: f64 = 1.5;

/// The value of `point.hidden`: 1 if no player has a line to any part of the body.
pub(crate) fn concealment(scene: &Scene, kind: &Personality, at: DVec3) -> f64 {
    let (body, altitude) = (&kind.body, kind.cruising_altitude());
    let from_eyes = |eyes: DVec3| {
        let side = level(towards(at, eyes, DVec2::X).perp()) * OUTLINE * body.radius;
        let shows = |side: DVec3, share: f64| {
            scene.is_clear(eyes, at + side + DVec3::Y * (altitude + share * body.height))
        };
        let shows_at = |share| [-side, DVec3::ZERO, side].into_iter().any(|it| shows(it, share));
        if shows(DVec3::ZERO, EYES) {
            0.0
        } else if [1.0, 0.5, 0.1].into_iter().any(shows_at) {
            GLIMPSED
        } else {
            1.0
        }
    };
    let players = scene.agents.players().filter_map(|(id, _)| scene.living(id));
    players.map(|(_, player)| from_eyes(player.eyes())).fold(1.0, f64::min)
}

/// Whether a body could spawn at a point unseen, as far as the players and the zone go.
pub(crate) fn is_hideout(inputs: DirectorInputs<'_>, kind: &Personality, at: DVec3) -> bool {
    let nearest = inputs.blackboard.nearest_player(at);
    nearest.is_none_or(|it| it.state.at.distance(at) >= inputs.plan.spawning.nearest)
        && inputs.plan.covers(&inputs.scene.level, at)
        && concealment(inputs.scene, kind, at) == 1.0
}

/// The hidden ground that was last found for one personality.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct HiddenPoints {
    pub(crate) personality: Name,
    pub(crate) points: Vec<DVec3>,
    found_at: f64,
}

impl HiddenPoints {
    pub(crate) fn is_fresh(&self, now: f64) -> bool {
        !is_due(self.found_at + FRESH, now)
    }

    /// Whether players can now see every one of the points.
    pub(crate) fn is_exposed(&self, inputs: DirectorInputs<'_>, kind: &Personality) -> bool {
        !self.points.is_empty() && !self.points.iter().any(|&at| is_hideout(inputs, kind, at))
    }

    /// Searches round one player only: a point hidden from all is hidden from that one.
    pub(crate) fn find(
        inputs: DirectorInputs<'_>,
        kind: &Personality,
        random: &mut Rng,
        out: &mut Context<'_>,
    ) -> Option<Self> {
        let (scene, meter) = (inputs.scene, inputs.scene.cast.units_per_meter());
        let players = inputs.blackboard.present();
        let player = players.clone().nth(random.index(players.count().max(1)))?.state;
        let there = scene.ground_at(kind, player.at)?;
        let mut guesses =
            behind_obstructions(scene, scene.living(player.id)?.1.eyes(), player.at, random);
        for (count, within) in DRAWS {
            let draw = |_| there.draw_reachable(out.search, within * meter, random);
            guesses.extend((0..count).filter_map(draw));
        }
        let off_best = |at: &DVec3| (at.distance(player.at) - BEST * meter).abs();
        guesses.sort_by(|a, b| off_best(a).total_cmp(&off_best(b)));

        let grounds = guesses.into_iter().filter_map(|at| ground_near(scene, kind, at));
        let hidden = grounds.filter(|ground| is_hideout(inputs, kind, ground.here()));
        let walks = hidden.filter_map(|it| Some((it.here(), it.way_to(out.search, player.at)?)));
        let found: Vec<(DVec3, f64)> = walks.take(KEPT).collect();
        let shortest = found.iter().map(|it| it.1).fold(f64::INFINITY, f64::min);
        let near = found.iter().filter(|it| it.1 <= DETOUR * shortest.max(BEST * meter));
        let points = near.map(|it| it.0).collect();
        Some(Self { personality: kind.name.clone(), points, found_at: scene.now })
    }
}

/// Points behind whatever blocks a player's view, at the height of the player's feet.
fn behind_obstructions(scene: &Scene, eyes: DVec3, feet: DVec3, random: &mut Rng) -> Vec<DVec3> {
    let (meter, turn) = (scene.cast.units_per_meter(), random.share());
    let ways = (0..RAYS).map(|nth| level(heading(TAU * (f64::from(nth) + turn) / f64::from(RAYS))));
    let hits =
        ways.filter_map(|way| Some((way, scene.level.ray(eyes, eyes + way * FURTHEST * meter)?)));
    hits.flat_map(|(way, hit)| DEPTHS.map(|depth| feet + way * (hit.distance + depth * meter)))
        .collect()
}

/// The ground at about a point's height, or else on the lowest floor there.
fn ground_near<'a>(scene: &'a Scene, kind: &'a Personality, at: DVec3) -> Option<Ground<'a>> {
    let below = || scene.ground_at(kind, at.with_y(scene.level.ground(flat(at))?));
    scene.ground_at(kind, at).or_else(below)
}
