//! The places on a surface's border from which a body might leave it, and the ground beyond each.

use glam::{DVec2, DVec3};

use super::FoundLink;
use crate::geometry::{Bounds, flat, raised};
use crate::scene::Scene;
use crate::surface::tiles::Tile;
use crate::surface::{NONE, Spot, Surface};

/// Brinks are this many radii apart, so that bodies can use neighbouring ones at once.
const SPACING: f64 = 4.0;
/// The most brinks along one edge.
const MOST_ON_AN_EDGE: f64 = 256.0;
/// A landing is no more than about 45 degrees from straight out.
const AHEAD: f64 = 0.7;
/// From one brink, so many floors at different heights are tried.
const MOST_FLOORS: usize = 3;
/// The widest gap that a flyer crosses, in radii.
const LONGEST_GLIDE: f64 = 100.0;

#[derive(Clone, Copy)]
pub(super) struct Brink {
    pub(super) spot: Spot,
    /// Of unit length.
    pub(super) outward: DVec2,
}

impl Surface {
    /// The links that start from a tile's border, and the rectangle of all that was looked at.
    pub(super) fn links_from_brinks(&self, scene: &Scene, tile: &Tile) -> (Bounds, Vec<FoundLink>) {
        let (mut seen, mut links, mut landings) = (Bounds::EMPTY, Vec::new(), Vec::new());
        let (radius, jump) =
            (self.size.radius, self.size.jump.filter(|_| self.size.altitude == 0.0));
        let over =
            jump.map_or(self.size.altitude + 0.5 * self.size.height, |it| it.height + radius);
        // It reaches a floor as far below as it could jump, and its own height, from furthest off.
        let reach = jump.map_or(LONGEST_GLIDE * radius, |it| {
            it.carry(it.height.min(it.drop.unwrap_or(f64::MAX))) + 4.0 * radius
        });
        for brink in self.brinks(tile) {
            let (from, out) = (brink.spot.point() + DVec3::Y * over, raised(brink.outward, 0.0));
            // Most of a border is at walls that are too high.
            let length = if jump.is_some() { 1.6 * radius } else { reach };
            let wall = scene.ray_past_doors(from, from + out * length).map(|hit| hit.distance);
            seen = seen.union(Bounds::around([flat(from)]).grown(2.0 * radius));
            if wall.is_some_and(|distance| distance <= 1.6 * radius) {
                continue;
            }
            let far = flat(from)
                + brink.outward * if jump.is_some() { reach } else { wall.unwrap_or(reach) };
            let window = Bounds::around([flat(from), far]).grown(if jump.is_some() {
                AHEAD * reach
            } else {
                0.0
            });
            seen = seen.union(window.grown(6.0 * radius));
            self.landings(brink, window, jump.is_none().then_some(far), &mut landings);
            let mut heights = Vec::new();
            for &(_, landing) in &landings {
                let is_new =
                    |height: &f64| (height - landing.height).abs() > 0.25 * self.size.height;
                let rise = landing.height - brink.spot.height;
                if heights.len() < MOST_FLOORS
                    && heights.iter().all(is_new)
                    && jump.is_none_or(|it| it.spans(rise))
                {
                    heights.push(landing.height);
                    match &jump {
                        Some(jump) => links.extend(self.jump(scene, brink, landing, jump)),
                        None => links.extend(self.glides(scene, brink, landing)),
                    }
                }
            }
        }
        (seen, links)
    }

    fn brinks(&self, tile: &Tile) -> Vec<Brink> {
        let spacing = (SPACING * self.size.radius).max(self.layout.width / MOST_ON_AN_EDGE);
        let mut edges = Vec::new();
        for &number in &tile.faces {
            let face = self.face(number);
            let border = (0..face.edges.len()).filter(|&edge| face.edges[edge].to == NONE);
            edges.extend(border.map(|edge| (number, face.ends(edge), face.edges[edge].outward)));
        }
        edges.sort_by(|a, b| {
            b.1[0].distance_squared(b.1[1]).total_cmp(&a.1[0].distance_squared(a.1[1]))
        });
        let mut brinks: Vec<Brink> = Vec::new();
        for (face, [a, b], outward) in edges {
            let count = (a.distance(b) / spacing).round();
            for nth in 0..count.max(1.0) as u32 {
                let spot = self.spot(face, a.lerp(b, (f64::from(nth) + 0.5) / count.max(1.0)));
                let serves = |it: &Brink| {
                    it.outward.dot(outward) > 0.0
                        && it.spot.point().distance_squared(spot.point()) < 0.5 * spacing * spacing
                };
                if count > 0.0 || !brinks.iter().any(serves) {
                    brinks.push(Brink { spot, outward });
                }
            }
        }
        brinks
    }

    /// The nearest place beyond a brink in each face of a window, nearest first. With `far`, only
    /// those on the line to it.
    fn landings(
        &self,
        brink: Brink,
        window: Bounds,
        far: Option<DVec2>,
        found: &mut Vec<(f64, Spot)>,
    ) {
        let (at, radius) = (brink.spot.at, self.size.radius);
        // A floor that runs on under the brink is met beyond that, and not straight below.
        let beyond = at + brink.outward * (2.2 * radius);
        let is_near = |bounds: &Bounds| {
            far.map_or(bounds.overlaps(&window), |far| bounds.touches_segment(at, far))
        };
        found.clear();
        for tile in self.tile_tree.select(is_near).map(|index| &self.tiles[index].1) {
            for number in tile.face_tree.select(is_near).map(|index| tile.faces[index]) {
                let face = self.face(number);
                let place = match far {
                    Some(far) => face.entry(beyond, far),
                    None => Some(face.closest(beyond)),
                };
                let Some(place) = place else { continue };
                let distance = place.distance(at);
                if distance > 1.5 * radius && (place - at).dot(brink.outward) >= AHEAD * distance {
                    found.push((distance, self.spot(number, place)));
                }
            }
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
}
