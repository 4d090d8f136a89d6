//! The questions about the ground that take a search.

use foeman_base::Rng;
use foeman_nav::{Flood, LedgeSearch, Path, PathStatus, Query, Search, VolumeSearch};
use glam::DVec3;

use super::{Ground, Place, foothold};

/// The most nodes of a volume that one question searches.
const MOST_NODES: u32 = 5000;
/// Points that are drawn in the hope of one that can be reached.
const TRIES: usize = 8;

impl Ground<'_> {
    /// Points that stand for the ground `within` a path's length, each with that length, and their
    /// spacing: `spacing`, or more if it takes that to have no more than about `most`.
    pub fn samples(
        &self,
        flood: &mut Flood,
        within: f64,
        (spacing, most): (f64, usize),
    ) -> (Vec<(DVec3, f64)>, f64) {
        if let Place::Surface(surface, spot) = self.place {
            let Some(here) = surface.refresh(spot) else { return (Vec::new(), spacing) };
            return flood.spread(surface, here, within, self.access).samples(spacing, most);
        }
        // Off a surface, a lattice round the body stands in for a flood, and straight lines for paths.
        let side = (libm::cbrt(most as f64) / 2.0).floor().max(1.0);
        let (spacing, here) = (spacing.max(within / side), self.here());
        let steps = || (-side as i32..=side as i32).map(f64::from);
        let lattice = steps()
            .flat_map(|x| steps().flat_map(move |y| steps().map(move |z| DVec3::new(x, y, z))));
        let mut found: Vec<(DVec3, f64)> = Vec::new();
        for at in
            lattice.filter_map(|offset| self.moved_to(here + offset * spacing)).map(|it| it.here())
        {
            if at.distance(here) <= within
                && found.iter().all(|it| it.0.distance(at) > spacing / 2.0)
            {
                found.push((at, at.distance(here)));
            }
        }
        (found, spacing)
    }

    /// The length of the path to each point; none where it is more than `within`.
    pub fn ways_to(
        &self,
        flood: &mut Flood,
        within: f64,
        points: impl Iterator<Item = DVec3>,
    ) -> Vec<Option<f64>> {
        let Place::Surface(surface, here) = self.place else {
            return points
                .map(|at| Some(at.distance(self.here())).filter(|&it| it <= within))
                .collect();
        };
        let flooded =
            surface.refresh(here).map(|here| flood.spread(surface, here, within, self.access));
        let spot = |at: DVec3| {
            (at.distance(self.here()) <= within).then(|| surface.nearest(at, self.slack))?
        };
        points.map(|at| flooded.as_ref()?.cost(spot(at)?)).collect()
    }

    /// Whether a path leads to a point, with the doors as they are.
    pub fn leads_to(&self, search: &mut Search, point: DVec3) -> bool {
        let Place::Surface(surface, here) = self.place else {
            return self.way_to(search, point).is_some();
        };
        let reaches = |there| search.reachable(surface, here, there, self.access);
        self.is_partial || surface.nearest(point, self.slack).is_some_and(reaches)
    }

    /// The length of the path to a point.
    pub fn way_to(&self, search: &mut Search, point: DVec3) -> Option<f64> {
        match self.place {
            Place::Surface(surface, here) => {
                let query = Query::new(here, point, self.access);
                self.leads_to(search, point).then(|| search.distance(surface, &query))?
            }
            Place::Volume(volume, here) => {
                let (to, mut path) = (volume.nearest(point, self.slack)?, Path::default());
                VolumeSearch::default().find_within(
                    &volume,
                    [here, to],
                    0.0,
                    MOST_NODES,
                    &mut path,
                );
                (path.status == PathStatus::Complete).then(|| path.length())
            }
            Place::Ledges(ledges, here) => {
                let route = LedgeSearch::default().find(
                    ledges,
                    here,
                    Some(foothold(ledges, point, self.slack)?),
                    point,
                );
                let stops = route.moves.iter().flat_map(|it| [it.from, it.to]).chain([route.end]);
                let add = |(from, sum): (DVec3, f64), to: DVec3| (to, sum + from.distance(to));
                route
                    .is_complete
                    .then(|| stops.map(|it| ledges.point(it)).fold((self.here(), 0.0), add).1)
            }
        }
    }

    /// A random point with a path no longer than `within`.
    pub fn draw_reachable(
        &self,
        search: &mut Search,
        within: f64,
        random: &mut Rng,
    ) -> Option<DVec3> {
        match self.place {
            Place::Surface(surface, here) => Some(
                search.random_point(surface, here, within, self.access, random.bits())?.point(),
            ),
            Place::Volume(_, here) => self.random_point(here, within / 2.0, random),
            Place::Ledges(..) => (0..TRIES).find_map(|_| {
                let there = self.moved_to(self.here() + random.in_disc(within).extend(0.0))?;
                there.way_to(search, self.here()).filter(|&it| it <= within).map(|_| there.here())
            }),
        }
    }
}
