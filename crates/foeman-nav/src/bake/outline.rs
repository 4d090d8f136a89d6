//! Choosing the corners that turn a staircase of cells back into straight edges.

use glam::DVec2;

use super::fabric::{Fabric, turn};

/// Cells by which a straight edge may cut into those that are blocked. They are blocked if a wall
/// so much as touches them, so this seldom reaches the wall itself.
const INTO_WALL: f64 = 0.5;
/// Cells of ground that it may give up: a little more than the diagonal of one.
const INTO_GROUND: f64 = 1.5;

/// For each vertex, whether it is a corner of the straightened outline.
pub(super) fn corners(fabric: &Fabric) -> Vec<bool> {
    let mut is_corner = vec![false; fabric.vertices.len()];
    let mut is_traced = vec![false; fabric.side_count() as usize];
    for first in (0..fabric.side_count()).filter(|&side| fabric.is_edge(side)) {
        let (mut ring, mut edge) = (Vec::new(), first);
        while !std::mem::replace(&mut is_traced[edge as usize], true) {
            ring.push(fabric.start(edge));
            edge = fabric.next_edge(edge);
        }
        let bends = bends(fabric, &ring);
        let points: Vec<DVec2> = bends.iter().map(|&vertex| fabric.at(vertex).as_dvec2()).collect();
        let mut place = 0;
        while place + 1 < bends.len() {
            is_corner[bends[place] as usize] = true;
            place += farthest_chord(&points[place..]);
        }
    }
    is_corner
}

/// The vertices at which a ring changes direction, from the end of its longest stretch round to
/// the same again.
fn bends(fabric: &Fabric, ring: &[u32]) -> Vec<u32> {
    let at = |ring: &[u32], place: usize| fabric.at(ring[place % ring.len()]);
    let is_bend = |&place: &usize| {
        let [a, b, c] = [ring.len() - 1, 0, 1].map(|ahead| at(ring, place + ahead));
        turn(a, b, c) != 0 || (b - a).signum() != (c - b).signum()
    };
    let mut bends: Vec<u32> = (0..ring.len()).filter(is_bend).map(|place| ring[place]).collect();
    let stretch =
        |&place: &usize| at(&bends, place).manhattan_distance(at(&bends, place + bends.len() - 1));
    if let Some(start) = (0..bends.len()).max_by_key(stretch) {
        bends.rotate_left(start);
        bends.push(bends[0]);
    }
    bends
}

/// The last of the points that a straight edge from the first can reach, passing near all between.
///
/// Each point narrows the fan of directions that pass near it. The ground is on the left.
fn farthest_chord(points: &[DVec2]) -> usize {
    let (mut fan, mut farthest, mut reach) = (None::<(DVec2, DVec2)>, 1, 0.0);
    for (place, &point) in points.iter().enumerate().skip(1) {
        let (way, distance) = (point - points[0], point.distance(points[0]));
        if distance < reach - INTO_GROUND || distance == 0.0 {
            break;
        }
        let passing = |aside: f64| {
            let sine = (aside / distance).clamp(-1.0, 1.0);
            DVec2::new((1.0 - sine * sine).sqrt(), sine).rotate(way)
        };
        let (own_right, own_left) = (passing(-INTO_WALL), passing(INTO_GROUND));
        let (right, left) = fan.unwrap_or((own_right, own_left));
        if right.perp_dot(way) >= 0.0 && way.perp_dot(left) >= 0.0 && distance >= reach {
            farthest = place;
        }
        let right = if right.perp_dot(own_right) > 0.0 { own_right } else { right };
        let left = if own_left.perp_dot(left) > 0.0 { own_left } else { left };
        if right.perp_dot(left) < 0.0 {
            break;
        }
        (fan, reach) = (Some((right, left)), distance.max(reach));
    }
    farthest
}
