//! How a sound gets to an ear: straight, through walls, or by the shortest way round them.

use glam::DVec3;
use smallvec::SmallVec;

use crate::geometry::{flat, raised};
use crate::plane::distance_to_segment;
use crate::{Access, BodySize, Field, Level, Path, Search, Surface};

/// Metres above the ground at which a sound starts, unless the ceiling is lower.
const MOUTH: f64 = 1.5;
/// Metres. The surface of a body with a larger radius would close doorways to sound.
const WIDEST: f64 = 0.5;
/// Metres. A door that a line clears by more is on another floor.
const HEAD_ROOM: f64 = 2.5;
/// A wall of up to `THIN` metres counts as one, and as one more for each `THICK` metres beyond that.
const THIN: f64 = 0.3;
const THICK: f64 = 2.0;
/// Metres between two faces that are taken for one wall. In a mesh nothing says where solid is.
const CAVITY: f64 = 0.6;
/// Metres that a ray skips after a face, to find the next.
const SKIP: f64 = 0.01;
/// The most faces that are counted on a line, each way.
const MOST_FACES: usize = 12;
/// Metres by which a way may leave the straight line and still count as straight, as round a post.
const GRAZING: f64 = 0.3;
/// How many times longer a body's path may be than the sound's own.
const BODY_DETOUR: f64 = 1.3;
/// The most nodes that one spread expands.
const BUDGET: u32 = 4096;

/// One sound at a time. It spreads only when an ear is out of its sight, and then once for all ears,
/// or twice if a closed door is on the shortest way. It is for foeman's own crates, and is not promised.
#[derive(Clone, Debug, Default)]
pub struct Sound {
    at: DVec3,
    mouth: DVec3,
    furthest: f64,
    meter: f64,
    size: BodySize,
    /// The ways with every door open, and with the doors as they are.
    fields: [Field; 2],
    has_spread: [bool; 2],
    search: Search,
    path: Path,
}

/// A sound as it reaches one ear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    /// The sound's own place, or the last corner on its way.
    pub from: DVec3,
    /// From 1 at the source to 0 where it is only just heard.
    pub loudness: f64,
    /// Which spread it came by, unless it came straight.
    field: Option<usize>,
}

impl Sound {
    /// The size on whose surface sounds go round corners: that of the slimmest walker, so that they need
    /// no surface of their own; or a person's, if the level is prepared for none so slim.
    pub fn size(level: &Level, meter: f64) -> BodySize {
        let person = BodySize::default();
        let slim = level.sizes().filter(|it| it.altitude == 0.0 && it.radius <= WIDEST * meter);
        slim.min_by(|a, b| a.radius.total_cmp(&b.radius))
            .unwrap_or(BodySize::new(person.radius * meter, person.height * meter))
    }

    /// Starts on a sound that no ear hears beyond `furthest`.
    pub fn make(&mut self, level: &Level, at: DVec3, furthest: f64, meter: f64) {
        let (foot, top) = (at + DVec3::Y * (SKIP * meter), at + DVec3::Y * (MOUTH * meter));
        self.mouth = level.ray(foot, top).map_or(top, |ceiling| foot.midpoint(ceiling.at));
        self.size = Self::size(level, meter);
        (self.at, self.furthest, self.meter, self.has_spread) = (at, furthest, meter, [false; 2]);
    }

    /// None if it is spent before it gets there. It `carries` so far in the open, and a thin wall
    /// leaves the share `through_walls` of that.
    pub fn reach(
        &mut self,
        level: &Level,
        [feet, ears]: [DVec3; 2],
        carries: f64,
        through_walls: f64,
    ) -> Option<Arrival> {
        let loudness = |length: f64, walls: f64| {
            let range = carries * libm::pow(through_walls, walls);
            if length < range { 1.0 - length / range } else { 0.0 }
        };
        let distance = self.at.distance(feet);
        if distance >= carries {
            return None;
        }
        let walls = self.walls_to(level, ears);
        let mut best = Arrival { from: self.at, loudness: loudness(distance, walls), field: None };
        for field in (0..2).take_while(|_| walls > 0.0) {
            let Some((length, doors)) = self.way(level, field, feet) else { break };
            if loudness(length, doors) > best.loudness {
                let from = self.last_corner(feet);
                best = Arrival { from, loudness: loudness(length, doors), field: Some(field) };
            }
            if doors == 0.0 {
                break;
            }
        }
        (best.loudness > 0.0).then_some(best)
    }

    /// The corners of the way by which it has arrived, from the ear's feet to the source.
    pub fn corners(&mut self, level: &Level, feet: DVec3, arrival: Arrival) -> Vec<DVec3> {
        match arrival.field.and_then(|field| self.way(level, field, feet)) {
            Some(_) => self.path.corners.iter().map(|corner| corner.at).collect(),
            None => vec![feet, self.at],
        }
    }

    /// The number of thin walls that those on the straight line are worth.
    fn walls_to(&self, level: &Level, ears: DVec3) -> f64 {
        let doors = level.doors_across(self.mouth, ears, HEAD_ROOM * self.meter) as f64;
        // Each face, by its distance: +1 where the line goes into something, and -1 where it comes out.
        let mut faces = SmallVec::<[(f64, i8); 2 * MOST_FACES]>::new();
        for (mut from, to, side) in [(self.mouth, ears, 1), (ears, self.mouth, -1)] {
            for _ in 0..MOST_FACES {
                let Some(hit) = level.ray(from, to) else { break };
                faces.extend(hit.door.is_none().then(|| (hit.at.distance(self.mouth), side)));
                from = hit.at.move_towards(to, SKIP * self.meter);
            }
            if faces.is_empty() {
                return doors;
            }
        }
        faces.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut walls, mut depth, mut start) = (doors, 0, faces[0].0);
        for (index, &(distance, side)) in faces.iter().enumerate() {
            depth += side;
            let next = faces.get(index + 1).map(|next| next.0);
            if next.is_none_or(|next| depth <= 0 && next - distance > CAVITY * self.meter) {
                walls += 1.0 + ((distance - start) / self.meter - THIN).max(0.0) / THICK;
                (depth, start) = (0, next.unwrap_or(distance));
            }
        }
        walls
    }

    /// Leaves the way in `path`, and gives its length and the closed doors on it.
    fn way(&mut self, level: &Level, field: usize, feet: DVec3) -> Option<(f64, f64)> {
        let surface = level.surface_for(self.size)?;
        if !std::mem::replace(&mut self.has_spread[field], true) {
            self.spread(surface, field);
        }
        let spot = surface.nearest(feet, self.furthest)?;
        self.fields[field].cost(surface, spot)?;
        self.search.read(surface, &self.fields[field], spot, &mut self.path)?;
        let (lift, end) = (DVec3::Y * (0.5 * self.meter), self.path.corners.last()?.at);
        // The nearest ground to a source in the air, or inside a wall, may be in another room.
        let is_joined = end.distance(self.at) < SKIP * self.meter
            || level.ray(self.mouth, end + lift).is_none();
        let doors = self.path.corners.windows(2).map(|leg| {
            level.doors_across(leg[0].at + lift, leg[1].at + lift, HEAD_ROOM * self.meter)
        });
        let (doors, walked) = (doors.sum::<usize>() as f64, self.path.length());
        self.pull_to_corners();
        let length =
            walked.min(self.path.length()) + end.distance(self.at) + spot.point().distance(feet);
        is_joined.then_some((length, doors))
    }

    /// A body keeps its radius from each corner, and a sound does not.
    fn pull_to_corners(&mut self) {
        /// A smaller change of direction is a change of slope, and no corner.
        const LEAST_TURN: f64 = 1e-3;
        let corners = &mut self.path.corners;
        let mut before = corners[0].at;
        for index in 1..corners.len() - 1 {
            let (at, after) = (corners[index].at, corners[index + 1].at);
            let inwards =
                flat(before - at).normalize_or_zero() + flat(after - at).normalize_or_zero();
            if inwards.length() > LEAST_TURN {
                corners[index].at += raised(inwards.normalize() * self.size.radius, 0.0);
            }
            before = at;
        }
    }

    fn spread(&mut self, surface: &Surface, field: usize) {
        let mut access = Access::ORDINARY.with_link_kinds(0);
        (access.passes_doors, access.takes_found_links) = (field == 0, false);
        self.fields[field].aim(surface, self.at, &access);
        self.fields[field].grow_to(surface, BUDGET, BODY_DETOUR * self.furthest);
    }

    fn last_corner(&self, feet: DVec3) -> DVec3 {
        let mut corners = self.path.corners.iter().skip(1).map(|corner| corner.at);
        let is_aside = |corner: DVec3| {
            distance_to_segment(flat(feet), flat(self.at), flat(corner)) > GRAZING * self.meter
        };
        let is_bent = corners.clone().any(is_aside);
        corners.next().filter(|_| is_bent).unwrap_or(self.at)
    }
}
