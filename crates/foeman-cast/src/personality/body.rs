//! The tables that make a crowd body: `[body]`, `[movement]`, `[flight]`, `[gait]`, `[access]`.

use foeman_base::Name;
use foeman_crowd::{Avoidance, BodyDef, Flight, Gait, GaitClip, Navigation};
use foeman_nav::{Access, Jump};
use foeman_text::{
    Amount, Bounds, Distance, Error, Length, List, Located, MAGNITUDE, Named, PositiveSeconds,
    PositiveSpeed, Result, Share, Speed, Whole, kinds, meters, quote, settings, suggest,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::clip::UpToHalf;
use crate::task::choices;
use crate::vocabulary::Vocabulary;

kinds! {
    /// A change of speed in a second.
    Acceleration: number, Bounds::POSITIVE.up_to(MAGNITUDE), " m/s²";
}

choices! {
    SteeringKind: Path, Whiskers, GameWhiskers => Navigation;
    AvoidanceKind: Anticipate, Reflex => Avoidance;
}

settings! {
    pub(crate) struct BodyKeys {
        /// Half its width.
        radius: f64 as "Length" = meters(0.4),
        /// From its feet to the top of its head.
        height: f64 as "Length" = meters(1.8),
        /// Its height when crouched. With it, it also takes cover behind walls that hide it only then.
        /// Default: it cannot crouch.
        crouch: Option<f64> as "Length",
        /// The lower one gives way.
        priority: i32 as "Whole::<-1_000_000, 1_000_000>",
    }

    pub(crate) struct MovementKeys {
        /// Its top speed the way it faces.
        forward: f64 as "Speed" = meters(3.5),
        /// Its top speed to either side. Default: half of `forward`.
        sideways: Option<f64> as "Speed",
        /// Its top speed backwards. Default: half of `forward`.
        backward: Option<f64> as "Speed",
        /// The limit on its change of speed, up and down.
        acceleration: f64 as "Acceleration" = meters(8.0),
        /// Degrees a second when standing.
        turn_standing: f64 as "Amount" = 540.0,
        /// Degrees a second at top speed; linear in between.
        turn_running: f64 as "Amount" = 240.0,
        /// An order has arrived within this distance.
        arrival: f64 as "Distance" = meters(0.1),
        /// By searched routes, by short rays alone, or by rays that the game also casts.
        steering: SteeringKind,
        /// Bending its course early, or dodging at the last moment, inside five radii.
        avoidance: AvoidanceKind,
    }

    pub(crate) struct FlightKeys {
        /// Its cruising height. It passes over lower walls and bodies.
        altitude: f64 as "Distance" = meters(2.5),
        /// Its speed upwards.
        climb: f64 as "PositiveSpeed" = meters(2.0),
        /// Its speed downwards.
        dive: f64 as "PositiveSpeed" = meters(4.0),
        /// It moves through open space in any direction, as a ball of `body.radius`, at up to
        /// `movement.forward`. It keeps its `altitude` only over a director's stations.
        free: bool,
        /// One of the `areas` that a free flyer does not leave, such as a swimmer's water.
        /// Default: it goes anywhere.
        within: Option<Located<Name>>,
    }

    pub(crate) struct JumpKeys {
        /// The most that its feet can rise. With 0 it only drops.
        height: f64 as "Distance" = meters(1.0),
        /// Its greatest speed over the ground while in the air. Default: `movement.forward`.
        speed: Option<f64> as "PositiveSpeed",
        /// The furthest that it lands below where it took off. Default: any depth.
        drop: Option<f64> as "Distance",
        /// What pulls it down.
        gravity: f64 as "Acceleration" = meters(9.81),
        /// In a side view: it crosses only as fast as it was running, so it backs up for a long jump.
        run_up: bool,
    }

    pub(crate) struct GaitKeys {
        /// The looping walk.
        walk: WalkKeys,
        /// The stop that starts as the left foot falls.
        stop_left: StopKeys,
        /// The stop that starts as the right foot falls.
        stop_right: StopKeys,
        /// The share by which a stride may be stretched or shortened to end on the goal.
        stride_limit: f64 as "UpToHalf" = 0.1,
    }

    pub(crate) struct WalkKeys {
        /// Its name in `animation` events. Default: this table's name.
        clip: Option<Name>,
        /// The length of one loop of two steps.
        seconds: f64 as "PositiveSeconds" = 0.5,
        /// How far one loop moves the root.
        distance: f64 as "Length" = meters(1.4),
        /// The phase at which the left foot falls.
        left: f64 as "Share",
        /// The phase at which the right foot falls.
        right: f64 as "Share" = 0.5,
    }

    pub(crate) struct StopKeys {
        /// Its name in `animation` events. Default: this table's name.
        clip: Option<Name>,
        /// Its length.
        seconds: f64 as "PositiveSeconds" = 0.6,
        /// How far it moves the root.
        distance: f64 as "Length" = meters(0.9),
    }

    pub(crate) struct AccessKeys {
        /// The `door_keys` that it holds.
        keys: List<Located<Name>>,
        /// The `link_kinds` that it can take. Default: all.
        links: Option<List<Located<Name>>>,
        /// What a unit of length counts as on each of the `areas`. Default: 1.
        costs: Named<AreaCost>,
        /// The `areas` that it never enters.
        avoids: List<Located<Name>>,
    }
}

kinds! {
    /// What a unit of length counts as.
    Costliness: number, Bounds::between(1.0, foeman_nav::limits::MAX_AREA_COST), "";
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub(crate) struct AreaCost(#[serde(with = "Costliness")] f64);

/// The game's names for the clips of a gait.
#[derive(Clone, Debug)]
pub struct GaitClips([Name; 3]);

impl GaitClips {
    pub fn name(&self, clip: GaitClip) -> &Name {
        match clip {
            GaitClip::StopLeft => &self.0[1],
            GaitClip::StopRight => &self.0[2],
            _ => &self.0[0],
        }
    }
}

impl BodyKeys {
    pub(super) fn compile(&self, movement: &MovementKeys) -> BodyDef {
        let mut body = BodyDef::default();
        (body.radius, body.height, body.priority) = (self.radius, self.height, self.priority);
        (body.navigation, body.avoidance) = (movement.steering.into(), movement.avoidance.into());
        let limits = &mut body.limits;
        (limits.forward, limits.acceleration) = (movement.forward, movement.acceleration);
        limits.sideways = movement.sideways.unwrap_or(movement.forward / 2.0);
        limits.backward = movement.backward.unwrap_or(movement.forward / 2.0);
        (limits.turn_standing, limits.turn_running) =
            (movement.turn_standing, movement.turn_running);
        limits.arrival = movement.arrival;
        body
    }
}

impl FlightKeys {
    pub(super) fn compile(&self, vocabulary: &Vocabulary) -> Result<Flight> {
        let mut flight = Flight::default();
        (flight.altitude, flight.climb, flight.dive) = (self.altitude, self.climb, self.dive);
        flight.free = self.free;
        if let Some(area) = &self.within {
            if !self.free {
                return Err(area
                    .error("only a free flyer keeps `within` an area")
                    .with_help("add `free = true`"));
            }
            flight.within = Some(number(area, "areas", &vocabulary.areas)? as u8 + 1);
        }
        Ok(flight)
    }
}

impl JumpKeys {
    /// None for a body that has no speed to jump with.
    pub(super) fn compile(&self, forward: f64) -> Option<Jump> {
        let jump = Jump::default()
            .with_height(self.height)
            .with_drop(self.drop)
            .with_gravity(self.gravity);
        Some(jump.with_speed(self.speed.unwrap_or(forward)).with_needs_run_up(self.run_up))
            .filter(|it| it.speed > 0.0)
    }
}

impl GaitKeys {
    pub(super) fn compile(&self) -> (Gait, GaitClips) {
        let (Self { walk, stop_left, stop_right, .. }, mut gait) = (self, Gait::default());
        (gait.walk.seconds, gait.walk.distance) = (walk.seconds, walk.distance);
        (gait.walk.left, gait.walk.right, gait.stride_limit) =
            (walk.left, walk.right, self.stride_limit);
        for (stop, keys) in [(&mut gait.stop_left, stop_left), (&mut gait.stop_right, stop_right)] {
            (stop.seconds, stop.distance) = (keys.seconds, keys.distance);
        }
        let clips = [
            (&walk.clip, "walk"),
            (&stop_left.clip, "stop_left"),
            (&stop_right.clip, "stop_right"),
        ];
        (gait, GaitClips(clips.map(|(clip, table)| clip.clone().unwrap_or(table.into()))))
    }
}

impl AccessKeys {
    /// The game's names for keys, ground and links become the level's numbers.
    pub(super) fn compile(&self, vocabulary: &Vocabulary) -> Result<Access> {
        let bits = |names: &[Located<Name>], list, declared| {
            names.iter().try_fold(0, |bits, name| {
                Ok::<u64, Error>(bits | 1 << number(name, list, declared)?)
            })
        };
        let mut access =
            Access::default().with_keys(bits(&self.keys, "door_keys", &vocabulary.door_keys)?);
        if let Some(links) = &self.links {
            access =
                access.with_link_kinds(bits(links, "link_kinds", &vocabulary.link_kinds)? as u32);
        }
        let costs = self.costs.iter().map(|(area, cost)| (area, cost.0));
        let mut costs = costs.chain(self.avoids.iter().map(|area| (area, f64::INFINITY)));
        costs.try_fold(access, |access, (area, cost)| {
            let kind = number(area, "areas", &vocabulary.areas)? as u8 + 1;
            access.with_cost(kind, cost).map_err(|cause| area.error(cause.to_string()))
        })
    }
}

fn number(name: &Located<Name>, list: &str, declared: &[Name]) -> Result<usize> {
    declared.iter().position(|known| *known == name.value).ok_or_else(|| {
        let error = name.error(format!("{} is not among the game's `{list}`", quote(name)));
        let error = error.with_help(suggest(name, declared));
        error.with_note("they are listed in `_declarations.toml`")
    })
}
