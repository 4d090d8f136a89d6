//! The links that a surface finds for itself: jumps and drops, a flyer's ways over gaps, and rides.
//!
//! They follow from the scene alone, so a level that has been edited has those of one that was built
//! that way.

mod brinks;
mod flights;
mod rides;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec3;

use super::{Hop, Surface};
use crate::build::TileKey;
use crate::geometry::Bounds;
use crate::scene::Scene;
use crate::{ChunkId, LinkId, Trajectory};

/// The kind of a found link's hop. It is none that a game can give a link.
const FOUND_KIND: u8 = u8::MAX;
/// The most radii by which a long trip goes out of its way to a found link.
const GATE_SPACING: f64 = 12.0;

/// A link that a surface has found. It leads one way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FoundLink {
    /// It follows from the two ends, and is the same for the way back.
    pub id: LinkId,
    /// Where it starts, on the surface.
    pub from: DVec3,
    /// Where it ends.
    pub to: DVec3,
    /// How it is taken.
    pub traversal: Traversal,
    /// The length of walk that it is worth.
    pub cost: f64,
}

/// How a [`FoundLink`] is taken.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Traversal {
    /// By a jump or a drop.
    Air(Trajectory),
    /// By flying level, at the body's altitude over the higher end.
    Glide,
    /// On a platform.
    Ride {
        /// Which one.
        platform: ChunkId,
        /// The [end](crate::Platform::end) at which the body boards it.
        end: u8,
    },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Found {
    /// Those from each tile's brinks, with the rectangle inside which a change can affect them.
    by_tile: BTreeMap<TileKey, (Bounds, Arc<[FoundLink]>)>,
    /// In the order of their ids.
    all: Vec<FoundLink>,
}

impl FoundLink {
    fn new(from: DVec3, to: DVec3, traversal: Traversal, cost: f64) -> Self {
        let key = |end: DVec3| {
            end.to_array().into_iter().fold(0, |key, it| foeman_base::mix(key, it.to_bits()))
        };
        let id = LinkId((key(from).wrapping_add(key(to)) >> 32) as u32 | LinkId::FOUND);
        Self { id, from, to, traversal, cost }
    }
}

impl LinkId {
    /// The bit that no handle which a level gives out has.
    pub(crate) const FOUND: u32 = 1 << 31;

    /// Whether it names a link that a surface found, and not one that the game placed.
    #[inline]
    pub fn is_found(self) -> bool {
        self.0 & Self::FOUND != 0
    }
}

impl Surface {
    /// The jumps, drops, glides and rides that this body can make.
    pub fn found_links(&self) -> &[FoundLink] {
        &self.found.all
    }

    /// The one with this id that starts nearest to a point.
    pub fn found_link(&self, id: LinkId, near: DVec3) -> Option<&FoundLink> {
        let alike = self.found.all[self.found.all.partition_point(|it| it.id < id)..].iter();
        let distance = |it: &&FoundLink| it.from.distance_squared(near);
        alike.take_while(|it| it.id == id).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Has the links that a change inside a rectangle can affect found again.
    pub(crate) fn doubt_links(&mut self, changed: Bounds) {
        self.found.by_tile.retain(|_, (reach, _)| !reach.overlaps(&changed));
    }

    /// Adds a hop for each found link, after those of the placed ones.
    pub(super) fn find_links(&mut self, scene: &Scene) {
        let mut found = std::mem::take(&mut self.found);
        found.all.clear();
        if self.size.jump.is_some() || self.size.altitude > 0.0 && self.has_heights {
            for (key, tile) in &self.tiles {
                let (_, links) = found.by_tile.entry(*key).or_insert_with(|| {
                    let (reach, links) = self.links_from_brinks(scene, tile);
                    (reach.union(self.layout.square(*key)).grown(self.layout.crack()), links.into())
                });
                found.all.extend(links.iter());
            }
        }
        for (id, platform) in scene.platforms().filter(|_| self.size.altitude == 0.0) {
            self.add_rides(ChunkId(id), platform, &mut found.all);
        }
        found.all.sort_by_key(|link| link.id);
        self.add_hops(&found.all);
        self.found = found;
    }

    /// Gates cost far more to index than links do to find, so of the links that lie near each other
    /// between two clusters only one has them.
    fn add_hops(&mut self, links: &[FoundLink]) {
        let reach = GATE_SPACING * self.size.radius;
        let mut gated = BTreeMap::<_, Vec<&FoundLink>>::new();
        for link in links {
            let ends = [link.from, link.to].map(|end| self.nearest(end, self.size.radius));
            let [Some(from), Some(to)] = ends else { continue };
            let others =
                gated.entry([from, to].map(|end| self.face(end.face).cluster)).or_default();

            let has_gates = !others.iter().any(|other| {
                other.from.distance(link.from).max(other.to.distance(link.to)) < reach
            });
            others.extend(has_gates.then_some(link));
            let (kind, cost) = (FOUND_KIND, link.cost);
            self.hops.push(Hop { link: link.id, from, to, kind, cost, has_gates });
        }
    }
}
