use super::{Spot, Surface};
use crate::scene::Scene;
use crate::{Access, Link, LinkId};

/// How far from a link's end, in radii, a body may stand to take it.
const LINK_REACH: f64 = 2.0;

/// One way of taking a link, with its ends on the surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hop {
    pub(crate) link: LinkId,
    pub(crate) from: Spot,
    pub(crate) to: Spot,
    pub(crate) kind: u8,
    pub(crate) cost: f64,
    /// Whether its ends are gates, so that long trips take it.
    pub(crate) has_gates: bool,
}

impl Surface {
    pub(super) fn forget_links(&mut self) -> Vec<Hop> {
        for (face, _) in self.hop_ends.drain(..) {
            self.faces[face as usize].has_links = false;
        }
        std::mem::take(&mut self.hops)
    }

    /// Adds the ways of taking a link, if the body can stand at both of its ends.
    fn push_hops(&mut self, id: LinkId, link: &Link) {
        let reach = (LINK_REACH * self.size.radius).max(self.layout.width / 256.0);
        if let [Some(from), Some(to)] = [link.from, link.to].map(|end| self.nearest(end, reach)) {
            let hop = Hop { link: id, from, to, kind: link.kind, cost: link.cost, has_gates: true };
            self.hops.push(hop);
            self.hops.extend(link.two_way.then_some(Hop { from: to, to: from, ..hop }));
        }
    }

    /// Takes in the newest link without placing the others again.
    pub(crate) fn add_link(&mut self, scene: &Scene, id: LinkId, link: &Link) {
        // Hops are in the order of their links, and found ones come last.
        if !self.found_links().is_empty() {
            return self.put_tiles(scene, []);
        }
        let first = self.hops.len();
        self.push_hops(id, link);
        for number in first..self.hops.len() {
            let Hop { from, to, .. } = self.hops[number];
            for face in [from.face, to.face] {
                let end = (face, number as u32);
                if let Err(index) = self.hop_ends.binary_search(&end) {
                    self.hop_ends.insert(index, end);
                }

                self.faces[face as usize].has_links = true;
                self.clusters[self.faces[face as usize].cluster as usize].table.take();
            }
        }
        self.zones.take();
        self.reindex(false);
    }

    pub(super) fn place_links(&mut self, scene: &Scene, old: &[Hop]) {
        for (&id, link) in &scene.links {
            self.push_hops(LinkId(id), link);
        }
        self.find_links(scene);
        for (hop, number) in self.hops.iter().zip(0..) {
            for end in [hop.from, hop.to] {
                self.faces[end.face as usize].has_links = true;
                self.hop_ends.push((end.face, number));
            }
        }
        self.hop_ends.sort_unstable();
        self.hop_ends.dedup();
        // The ends of links are gates, so a cluster where one came, went or moved needs a new table.
        for (these, those) in [(old, &self.hops[..]), (&self.hops[..], old)] {
            let same_link = |hop: &Hop| {
                let (link, first) =
                    (hop.link, those.partition_point(|other| other.link < hop.link));
                those[first..].iter().take_while(move |other| other.link == link)
            };
            let changed = these.iter().filter(|&hop| !same_link(hop).any(|other| other == hop));
            for end in changed.flat_map(|hop| [hop.from, hop.to]) {
                if self.holds(end) {
                    self.clusters[self.faces[end.face as usize].cluster as usize].table.take();
                }
            }
        }
    }

    /// The hops that start or end in a face, with their numbers.
    pub(crate) fn hops_at(&self, face: u32) -> impl Iterator<Item = (u32, &Hop)> {
        let ends = &self.hop_ends[self.hop_ends.partition_point(|end| end.0 < face)..];
        let own = ends.iter().take_while(move |end| end.0 == face);
        own.map(|end| (end.1, &self.hops[end.1 as usize]))
    }

    pub(crate) fn admits_hop(&self, hop: &Hop, access: &Access) -> bool {
        access.takes_link(hop.kind)
            && self.admits(self.face(hop.from.face), self.face(hop.to.face), access)
    }
}
