use super::{Spot, Surface};
use crate::scene::Scene;
use crate::{Access, LinkId};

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
}

impl Surface {
    pub(super) fn forget_links(&mut self) -> Vec<Hop> {
        for (face, _) in self.hop_ends.drain(..) {
            self.faces[face as usize].has_links = false;
        }
        std::mem::take(&mut self.hops)
    }

    pub(super) fn place_links(&mut self, scene: &Scene, old: &[Hop]) {
        let reach = (LINK_REACH * self.size.radius).max(self.layout.width / 256.0);
        for (&id, link) in &scene.links {
            let [Some(from), Some(to)] = [link.from, link.to].map(|end| self.nearest(end, reach))
            else {
                continue;
            };
            let hop = Hop { link: LinkId(id), from, to, kind: link.kind, cost: link.cost };
            self.hops.push(hop);
            self.hops.extend(link.two_way.then_some(Hop { from: to, to: from, ..hop }));
        }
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
                those[those.partition_point(|other| other.link < hop.link)..].iter().take(2)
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
        ends.iter()
            .take_while(move |end| end.0 == face)
            .map(|end| (end.1, &self.hops[end.1 as usize]))
    }

    pub(crate) fn admits_hop(&self, hop: &Hop, access: &Access) -> bool {
        access.takes_link(hop.kind)
            && self.admits(self.face(hop.from.face), self.face(hop.to.face), access)
    }
}
