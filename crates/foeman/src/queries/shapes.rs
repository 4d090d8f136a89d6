//! What an agent senses and intends, as shapes to draw over the game.

use foeman_base::AgentId;
use foeman_cast::{flat, level, turned};
use foeman_scene::{Cause, Claim};
use glam::{DVec2, DVec3};

use crate::error::WorldError;
use crate::world::World;

/// Degrees of arc in each straight piece of an outline.
const ARC_STEP: f64 = 15.0;

/// Something to draw. [`Shape::lines`] serves an engine that only draws lines.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Shape {
    /// How far it sees, and how wide in degrees.
    #[non_exhaustive]
    Sight { at: DVec3, facing: DVec2, range: f64, field_of_view: f64 },
    /// Where it believes a target to be.
    #[non_exhaustive]
    Target { agent: AgentId, from: DVec3, at: DVec3, radius: f64, visible: bool },
    /// Its way from where it stands.
    #[non_exhaustive]
    Route { points: Vec<DVec3> },
    /// A ray that it steers by, up to whatever that touches.
    #[non_exhaustive]
    Whisker { from: DVec3, to: DVec3, touches: bool },
    /// The strip of narrow ground on which it has right of way.
    #[non_exhaustive]
    Claim { points: Vec<DVec3>, half_width: f64 },
    /// From it to the body that it waits for, yields to or is blocked by.
    #[non_exhaustive]
    WaitsFor { agent: AgentId, from: DVec3, to: DVec3 },
    /// The cover, firing spot or object that it has reserved.
    #[non_exhaustive]
    Place { at: DVec3, radius: f64 },
    /// A noise, a glimpse or a find that it has not looked into.
    #[non_exhaustive]
    Noise { at: DVec3, radius: f64, cause: Cause },
    /// The places where a searcher thinks that its target could still be.
    #[non_exhaustive]
    Unsearched { points: Vec<DVec3>, spacing: f64 },
    /// The corners of the ground that its blow threatens, if that can be dodged or meets several.
    #[non_exhaustive]
    Telegraph { points: Vec<DVec3> },
    /// The line of fire that it has reserved.
    #[non_exhaustive]
    LineOfFire { from: DVec3, to: DVec3 },
}

impl Shape {
    /// Visits the two ends of each straight piece of its outline.
    pub fn lines(&self, mut line: impl FnMut(DVec3, DVec3)) {
        match *self {
            Self::Sight { at, facing, range, field_of_view } => {
                let ends = arc(at, facing * range, field_of_view, &mut line);
                ends.into_iter().filter(|_| field_of_view < 360.0).for_each(|end| line(at, end));
            }
            Self::Target { from, at, radius, .. } => {
                line(from, at);
                arc(at, DVec2::X * radius, 360.0, &mut line);
            }
            Self::Route { ref points } => points.windows(2).for_each(|leg| line(leg[0], leg[1])),
            Self::Whisker { from, to, .. }
            | Self::WaitsFor { from, to, .. }
            | Self::LineOfFire { from, to } => line(from, to),
            Self::Telegraph { ref points } => points
                .iter()
                .zip(points.iter().cycle().skip(1))
                .for_each(|(from, to)| line(*from, *to)),
            Self::Claim { ref points, half_width } => {
                for leg in points.windows(2) {
                    let side = level(flat(leg[1] - leg[0]).normalize_or_zero().perp() * half_width);
                    line(leg[0] + side, leg[1] + side);
                    line(leg[0] - side, leg[1] - side);
                }
            }
            Self::Unsearched { ref points, spacing } => {
                for (at, arm) in points
                    .iter()
                    .flat_map(|&at| [DVec3::X, DVec3::Z].map(|way| (at, way * spacing / 8.0)))
                {
                    line(at - arm, at + arm);
                }
            }
            Self::Place { at, radius } | Self::Noise { at, radius, .. } => {
                arc(at, DVec2::X * radius, 360.0, &mut line);
            }
        }
    }
}

/// Draws an arc of `degrees` centred on `middle`, and returns its two ends.
fn arc(
    centre: DVec3,
    middle: DVec2,
    degrees: f64,
    line: &mut impl FnMut(DVec3, DVec3),
) -> [DVec3; 2] {
    let pieces = (degrees.min(360.0) / ARC_STEP).ceil().max(1.0) as u32;
    let point = |piece: u32| {
        centre + level(turned(middle, degrees * (f64::from(piece) / f64::from(pieces) - 0.5)))
    };
    (0..pieces).for_each(|piece| line(point(piece), point(piece + 1)));
    [point(0), point(pieces)]
}

impl World {
    /// The ends of a [`Shape::LineOfFire`]. It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    pub fn line_of_fire(&self, id: AgentId) -> Option<[DVec3; 2]> {
        self.sim.scene.conduct.claims.line_of_fire(id)
    }

    /// The corners of a [`Shape::Telegraph`]. It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    pub fn threatened_ground(&self, id: AgentId) -> Option<Vec<DVec3>> {
        let me = self.sim.scene.me(id)?;
        let weapon = &me.personality.weapons[me.loadout().swing?.weapon];
        (weapon.is_telegraphed() && weapon.projectile.is_none())
            .then(|| Some(self.telegraph(id)?.outline()))?
    }

    /// What a living agent senses and intends now. A player has no shapes.
    pub fn shapes(&self, id: AgentId) -> Result<Vec<Shape>, WorldError> {
        let (body, crowd) = (self.sim.body_of(id)?, &self.sim.scene.crowd);
        let Some(me) = self.sim.scene.me(id) else { return Ok(Vec::new()) };
        let (from, radius, mut shapes) = (me.body.at, me.body.radius, Vec::new());
        if self.sim.scene.has_mind(id) {
            let (senses, facing) = (&me.personality.senses, me.body.facing);
            let (range, field_of_view) = (senses.sight, senses.field_of_view);
            shapes.push(Shape::Sight { at: from, facing, range, field_of_view });
            shapes.extend(self.sim.minds.known(id).iter().map(|known| Shape::Target {
                agent: known.agent,
                from,
                at: known.position(self.sim.scene.now),
                radius: known.radius,
                visible: known.visible,
            }));
            let disturbances = self.sim.minds.disturbances(id).iter();
            shapes.extend(disturbances.map(|it| Shape::Noise {
                at: it.at,
                radius,
                cause: it.cause,
            }));
            let unsearched = self.sim.minds.unsearched(id, self.time());
            shapes
                .extend(unsearched.map(|(points, spacing)| Shape::Unsearched { points, spacing }));
        }
        let points: Vec<DVec3> = [from].into_iter().chain(crowd.route(body)).collect();
        shapes.extend((points.len() > 1).then_some(Shape::Route { points }));
        let feelers = crowd.feelers(body);
        for it in feelers {
            shapes.push(Shape::Whisker { from: it.from, to: it.to, touches: it.touches });
        }
        let points = crowd.claimed(body);
        shapes.extend((points.len() > 1).then_some(Shape::Claim { points, half_width: radius }));
        let other = self.movement(id).other().and_then(|it| Some((it, self.body(it).ok()?.at)));
        shapes.extend(other.map(|(agent, to)| Shape::WaitsFor { agent, from, to }));
        let place = match me.claim() {
            Some(Claim::Place(at)) => Some(at),
            Some(Claim::Object(object)) => {
                self.sim.scene.objects.get(object).map(|object| object.at)
            }
            _ => None,
        };
        shapes.extend(place.map(|at| Shape::Place { at, radius }));
        shapes.extend(self.line_of_fire(id).map(|[from, to]| Shape::LineOfFire { from, to }));
        shapes.extend(self.threatened_ground(id).map(|points| Shape::Telegraph { points }));
        Ok(shapes)
    }
}
