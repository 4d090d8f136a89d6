//! Tries ways through the air from a brink, by sweeping the body along them.

use glam::DVec3;

use super::brinks::Brink;
use super::{FoundLink, Traversal};
use crate::geometry::flat;
use crate::scene::{Scene, Solids};
use crate::space::Cuboid;
use crate::surface::{Spot, Surface};
use crate::{Access, Jump, Trajectory};

/// Radii back from the brink and in from the far edge that are tried, in order. A jump up needs room
/// before it, and a drop room after.
const UP: [[f64; 2]; 4] = [[0.25, 0.25], [2.0, 0.25], [4.0, 0.25], [0.0, 0.0]];
const LEVEL: [[f64; 2]; 4] = [[0.25, 0.25], [2.0, 2.0], [4.0, 4.0], [0.0, 0.0]];
const DOWN: [[f64; 2]; 4] = [[0.25, 0.25], [0.25, 2.0], [0.25, 4.0], [2.0, 4.0]];
/// The shares of its speed in the air at which a body tries walking off a brink.
const DROP_SPEEDS: [f64; 2] = [0.4, 0.2];
/// A walk off a brink is a drop only if it falls this share of the body's height.
const LEAST_DROP: f64 = 0.1;
/// The share of its radius that is swept, since the surface keeps only about one from the walls.
const SWEPT: f64 = 0.97;
/// Radii of walk that a jump or a glide counts for beyond its length.
const EFFORT: f64 = 5.0;

impl Surface {
    /// The lowest jump or drop that clears everything between a brink and the ground beyond it.
    pub(super) fn jump(
        &self,
        scene: &Scene,
        brink: Brink,
        landing: Spot,
        jump: &Jump,
    ) -> Option<FoundLink> {
        let (radius, rise) = (self.size.radius, landing.height - brink.spot.height);
        let way = (landing.at - brink.spot.at).normalize();
        if brink.spot.at.distance(landing.at) > jump.carry(-rise) + 2.0 * radius
            || self.is_walk(brink.spot, landing)
        {
            return None;
        }
        let solids = scene.solids_for(None, 0);
        let moved =
            |spot: Spot, by: f64| self.ray(spot, spot.at + way * by, &Access::ORDINARY).end.point();
        let (from, is_drop) = (brink.spot.point(), rise < -LEAST_DROP * self.size.height);
        // Its base is clear of the brink after two radii, and more if it leaves aslant.
        let walk = 2.05 * radius / way.dot(brink.outward);
        let drops = DROP_SPEEDS.into_iter().filter(|_| is_drop).filter_map(|share| {
            let falls = jump.lift_for(-rise) / jump.gravity;
            let further = walk + share * jump.speed * falls - brink.spot.at.distance(landing.at);
            let fall = Trajectory::new(from, moved(landing, further.max(0.0)), 0.0, jump)?;
            let speed = (flat(fall.to - from).length() - walk) / fall.seconds;
            let (walks, is_possible) =
                (walk / speed, (0.1 * jump.speed..=jump.speed).contains(&speed));
            let seconds = walks + fall.seconds;
            is_possible.then_some(Trajectory { walks, seconds, across: [0.0, seconds], ..fall })
        });
        let tries = if is_drop {
            DOWN
        } else if rise > LEAST_DROP * self.size.height {
            UP
        } else {
            LEVEL
        };
        let jumps = tries.into_iter().flat_map(|[back, further]| {
            let (from, to) = (moved(brink.spot, -back * radius), moved(landing, further * radius));
            let (rise, most) = (to.y - from.y, jump.lift_for(jump.height));
            let hop = jump.lift_for(rise.max(0.0) + 0.5 * radius).min(most);
            let least = jump.lift_to_cross(flat(to - from).length(), rise).max(hop);
            let lifts = [least, least.midpoint(most), most]
                .into_iter()
                .filter(move |_| least <= most && most > 0.0);
            lifts.filter_map(move |lift| Trajectory::new(from, to, lift, jump))
        });
        let mut flights = drops.chain(jumps).filter(|it| jump.spans(it.to.y - it.from.y));
        let flight = flights.find(|flight| self.is_flown(&solids, flight))?;
        let cost = flight.from.distance(flight.to) + EFFORT * radius;
        Some(FoundLink::new(flight.from, flight.to, Traversal::Air(flight), cost))
    }

    /// A flyer's way over a gap, and the way back if that is up a wall, from whose foot none is found.
    pub(super) fn glides(
        &self,
        scene: &Scene,
        brink: Brink,
        landing: Spot,
    ) -> impl Iterator<Item = FoundLink> {
        let (size, from) = (self.size, brink.spot.point());
        let to = self
            .ray(landing, landing.at + brink.outward * (0.25 * size.radius), &Access::ORDINARY)
            .end
            .point();
        let way = [from, from.with_y(from.y.max(to.y)), to.with_y(from.y.max(to.y)), to];
        let way = way.map(|corner| corner + DVec3::Y * size.altitude);
        let is_open = !self.is_walk(brink.spot, landing)
            && way.windows(2).all(|leg| self.is_swept(&scene.solids_for(None, 0), leg[0], leg[1]));
        let cost = flat(to - from).length() + (to.y - from.y).abs() + EFFORT * size.radius;
        let ways = if is_open { 1 + usize::from(from.y - to.y > size.altitude) } else { 0 };
        [[from, to], [to, from]]
            .into_iter()
            .take(ways)
            .map(move |[a, b]| FoundLink::new(a, b, Traversal::Glide, cost))
    }

    /// Whether the body can walk from one to the other by sliding along what is in the way.
    fn is_walk(&self, from: Spot, to: Spot) -> bool {
        let end = (0..2).fold(from, |at, _| self.slide(at, to.at, &Access::ORDINARY));
        end.point().distance(to.point()) < 0.5 * self.size.radius
    }

    /// Each half is swept from its own end, because a body on a slope starts a little inside that.
    fn is_flown(&self, solids: &Solids, flight: &Trajectory) -> bool {
        let times = flight.chords(0.05 * self.size.radius);
        times.windows(2).all(|pair| {
            let [a, b] = [pair[0], pair[1]].map(|time| flight.at(time));
            if 2.0 * pair[0] < flight.seconds {
                self.is_swept(solids, a, b)
            } else {
                self.is_swept(solids, b, a)
            }
        })
    }

    /// Whether the body, taken as a column of balls, can move its feet along a line.
    fn is_swept(&self, solids: &Solids, from: DVec3, to: DVec3) -> bool {
        const MOST_BALLS: f64 = 12.0;
        let (radius, height) = (self.size.radius, self.size.height);
        let (low, trunk) = (radius.min(height / 2.0), (height - 2.0 * radius).max(0.0));
        let count = (trunk / radius).ceil().min(MOST_BALLS);
        let mut bounds = Cuboid::around([from, to]).grown(SWEPT * radius);
        (bounds.min.y, bounds.max.y) = (bounds.min.y + low, bounds.max.y + low + trunk);
        let ball = |nth: u32| from + DVec3::Y * (low + trunk * f64::from(nth) / count.max(1.0));
        !solids.any(
            |cuboid| cuboid.overlaps(&bounds),
            |shape| {
                shape.bounds().overlaps(&bounds)
                    && (0..=count as u32)
                        .any(|nth| shape.sweep(ball(nth), to - from, SWEPT * radius).is_some())
            },
        )
    }
}
