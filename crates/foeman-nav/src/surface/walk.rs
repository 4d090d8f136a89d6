//! Moving a point over the surface, from face to face.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::face::Edge;
use super::{Face, Spot, Surface};
use crate::Access;
use crate::geometry::closest_on_segment;

/// What became of a body that was swept along a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// How far it got.
    pub end: Spot,
    /// If it was stopped, the unit normal that points away from what stopped it.
    pub wall: Option<DVec2>,
    /// What the ground up to `end` costs beyond its length. Zero unless it crossed a costly area.
    pub extra_cost: f64,
}

/// Bounds the work of a slide that is asked to cross half the level.
const MOST_SLIDE_FACES: usize = 128;

/// The faces round one corner or within one slide.
type Flood = SmallVec<[u32; MOST_SLIDE_FACES]>;

#[derive(Clone, Copy)]
struct Line {
    from: DVec2,
    direction: DVec2,
    tolerance: f64,
}

impl Line {
    /// How far along the line it leaves a face, and by which edge, unless it leaves by a corner.
    #[inline]
    fn exit(&self, face: &Face) -> (f64, Option<usize>) {
        let place = |corner: DVec2| {
            (self.direction.dot(corner - self.from), self.direction.perp_dot(corner - self.from))
        };
        let mut edge = face.edges.len() - 1;
        let (mut along, mut aside) = place(face.edges[edge].start);
        let mut exit = (f64::NEG_INFINITY, None);
        for (next, corner) in face.corners().enumerate() {
            let (next_along, next_aside) = place(corner);
            if aside < 0.0 && next_aside > 0.0 {
                let distance = along + (next_along - along) * (aside / (aside - next_aside));
                if distance > exit.0 {
                    let is_clear_of_corners =
                        aside < -self.tolerance && next_aside > self.tolerance;
                    exit = (distance, is_clear_of_corners.then_some(edge));
                }
            }
            if next_aside.abs() <= self.tolerance && next_along >= exit.0 {
                exit = (next_along, None);
            }
            (edge, along, aside) = (next, next_along, next_aside);
        }
        exit
    }
}

impl Surface {
    /// Sweeps the body in a straight line until it gets to `to` or meets a wall, a door that it
    /// cannot pass or ground that it may not enter.
    ///
    /// Running along a wall or through a corner is clear. The line keeps to the floor that it is
    /// on, so among stacked floors check the height of the end. A `to` that is not finite goes nowhere.
    #[inline]
    pub fn ray(&self, from: Spot, to: DVec2, access: &Access) -> Ray {
        if !access.has_costs() && self.holds(from) && self.face(from.face).contains(to) {
            return Ray { end: self.spot(from.face, to), wall: None, extra_cost: 0.0 };
        }
        self.walk(from, to, access)
    }

    /// Moves the body towards `to`, sliding along whatever is in the way. It never leaves the
    /// surface, and never moves further than it was asked to.
    #[inline]
    pub fn slide(&self, from: Spot, to: DVec2, access: &Access) -> Spot {
        if self.holds(from) && self.face(from.face).contains(to) {
            return self.spot(from.face, to);
        }
        let ray = self.walk(from, to, access);
        if ray.wall.is_none() || !self.holds(ray.end) {
            ray.end
        } else {
            self.settle(ray.end, to, access)
        }
    }

    fn walk(&self, from: Spot, to: DVec2, access: &Access) -> Ray {
        let stopped = |end: Spot| Ray {
            end,
            wall: Some((end.at - to).normalize_or(DVec2::X)),
            extra_cost: 0.0,
        };
        let Some(from) = self.refresh(from) else { return stopped(from) };
        let mut number = from.face;
        if !access.has_costs() && self.cross_faces(&mut number, from.at, to, access) {
            return Ray { end: self.spot(number, to), wall: None, extra_cost: 0.0 };
        }
        let length = from.at.distance(to);
        if !length.is_finite() {
            return stopped(from);
        }
        if length == 0.0 {
            return Ray { end: from, wall: None, extra_cost: 0.0 };
        }
        let line =
            Line { from: from.at, direction: (to - from.at) / length, tolerance: self.tolerance() };
        let (mut done, mut extra_cost) = (0.0, 0.0);
        let mut normal = -line.direction;
        // A straight line is in each convex face once.
        for _ in 0..=self.faces.len() {
            let face = self.face(number);
            let (exit, edge) = line.exit(face);
            let reached = exit.clamp(done, length);
            if access.has_costs() {
                let middle = line.from + line.direction * ((done + reached) / 2.0);
                extra_cost += (reached - done) * (self.rate_along(face, middle, access) - 1.0);
            }
            done = reached;
            if exit >= length {
                return Ray { end: self.spot(number, face.closest(to)), wall: None, extra_cost };
            }
            let next = match edge {
                Some(edge) => self.across(face, edge, access).ok_or(-face.edges[edge].outward),
                None => self.past_corner(number, line, done, access),
            };
            match next {
                Ok(next) => number = next,
                Err(wall) => {
                    normal = wall;
                    break;
                }
            }
        }
        let face = self.face(number);
        let closest = face.closest(to);
        if closest.distance_squared(to) <= line.tolerance * line.tolerance {
            return Ray { end: self.spot(number, closest), wall: None, extra_cost };
        }
        let end = self.spot(number, face.closest(line.from + line.direction * done));
        Ray { end, wall: Some(normal), extra_cost }
    }

    /// Follows a line from face to face for as long as it crosses open edges well clear of their
    /// corners, which takes only signs. Returns whether that has brought it to the face that `to` is in.
    #[inline]
    fn cross_faces(&self, number: &mut u32, from: DVec2, to: DVec2, access: &Access) -> bool {
        let way = to - from;
        let clear = self.tolerance() * way.abs().element_sum();
        let aside = |edge: &Edge| way.perp_dot(edge.start - from);
        let (mut face, mut first) = (self.face(*number), 0);
        for crossed in 0..self.faces.len() {
            let (mut exit, mut before, mut left) =
                (first, aside(&face.edges[first]), face.edges.len());
            loop {
                let next = face.after(exit);
                let after = aside(&face.edges[next]);
                if (before < -clear) & (after > clear) {
                    break;
                }
                (exit, before, left) = (next, after, left - 1);
                if left == 0 {
                    return false;
                }
            }
            let edge = &face.edges[exit];
            if edge.has_inside(to) {
                // A line that starts on a wall may end just outside its first face.
                return crossed > 0;
            }
            let Some(next) = self.across(face, exit, access) else { return false };
            (*number, face) = (next, self.face(next));
            first = face.after(edge.twin as usize);
        }
        false
    }

    /// Of the faces round the corner that the line has come to, the one that takes it furthest; or the wall there.
    fn past_corner(
        &self,
        first: u32,
        line: Line,
        done: f64,
        access: &Access,
    ) -> Result<u32, DVec2> {
        let corner = line.from + line.direction * done;
        let near = 4.0 * line.tolerance * line.tolerance;
        let (mut best, mut furthest) = (None, done);
        let (mut wall, mut squarest) = (-line.direction, 0.0);
        let (mut flood, mut visited): (Flood, _) = (smallvec![first], 0);
        while let Some(&number) = flood.get(visited) {
            visited += 1;
            let face = self.face(number);
            let (exit, _) = line.exit(face);
            if exit > furthest {
                (best, furthest) = (Some(number), exit);
            }
            for (i, edge) in face.edges.iter().enumerate() {
                let [a, b] = face.ends(i);
                if (corner - a).dot(edge.outward).abs() > 2.0 * line.tolerance
                    || closest_on_segment(a, b, corner).distance_squared(corner) > near
                {
                    continue;
                }
                let closing = edge.outward.dot(line.direction);
                match self.across(face, i, access) {
                    Some(next) if !flood.contains(&next) => flood.push(next),
                    None if closing > squarest => (wall, squarest) = (-edge.outward, closing),
                    _ => {}
                }
            }
        }
        best.ok_or(wall)
    }

    /// The cost of the ground at a point. On the line between two kinds, it is the cheaper.
    fn rate_along(&self, face: &Face, point: DVec2, access: &Access) -> f64 {
        let beside = (0..face.edges.len())
            .filter(|&i| {
                (point - face.edges[i].start).dot(face.edges[i].outward) >= -2.0 * self.tolerance()
            })
            .filter_map(|i| self.across(face, i, access));
        beside
            .map(|other| access.rate(self.face(other).mark.area))
            .fold(access.rate(face.mark.area), f64::min)
    }

    /// The place closest to `to` that can be reached from a wall without leaving the circle that
    /// has the two at the ends of a diameter.
    fn settle(&self, from: Spot, to: DVec2, access: &Access) -> Spot {
        let (centre, span) = ((from.at + to) / 2.0, from.at.distance(to));
        let radius = span / 2.0 + self.tolerance();
        let (mut best, mut least) = ((from.face, from.at), span * span);
        let (mut flood, mut visited): (Flood, _) = (smallvec![from.face], 0);
        while let Some(&number) = flood.get(visited).filter(|_| span.is_finite()) {
            visited += 1;
            let face = self.face(number);
            let closest = face.closest(to);
            let distance = closest.distance_squared(to);
            if distance < least
                && (number == from.face || closest.distance_squared(from.at) <= span * span)
            {
                (best, least) = ((number, closest), distance);
            }
            for (i, edge) in face.edges.iter().enumerate() {
                let [a, b] = face.ends(i);
                if flood.len() < MOST_SLIDE_FACES
                    && (centre - a).dot(edge.outward).abs() <= radius
                    && closest_on_segment(a, b, centre).distance_squared(centre) <= radius * radius
                {
                    flood.extend(self.across(face, i, access).filter(|next| !flood.contains(next)));
                }
            }
        }
        // One that is pressed against a door's leaf stays plainly on its own side of it.
        let face = self.face(best.0);
        let depth = if face.mark.doors.is_empty() { None } else { Some(self.tolerance() / 2.0) };
        self.spot(best.0, depth.map_or(best.1, |depth| face.well_inside(best.1, depth)))
    }
}
