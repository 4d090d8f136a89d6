//! A path for a kind of body, in whichever space that moves.

use foeman_nav::{
    Corner, LedgeSearch, Level, Method, MoveKind, Path, PathStatus, Query, Search, VolumeSearch,
    Work,
};
use glam::DVec3;

use crate::def::{BodyDef, Space};
use crate::error::CrowdError;

impl BodyDef {
    /// Finds the way that such a body would take, with a search of its own. A jump in a side view
    /// is given as points along it.
    ///
    /// # Errors
    /// If it walks on a surface that the level is not prepared for.
    pub fn find_path(
        &self,
        level: &Level,
        from: DVec3,
        to: DVec3,
        path: &mut Path,
    ) -> Result<Work, CrowdError> {
        let reach = self.height.max(4.0 * self.radius);
        *path = Path::default();
        Ok(match self.space(level)? {
            Space::Surface(size) => {
                let surface = level.surface_for(size).ok_or(CrowdError::NotPrepared)?;
                let find = |from| {
                    Search::default().find(surface, &Query::new(from, to, &self.access), path)
                };
                surface.nearest(from, reach).map(find).unwrap_or_default()
            }
            Space::Volume(volume) => VolumeSearch::default().find(&volume, from, to, path),
            Space::Ledges(ledges) => {
                let Some(start) = ledges.nearest(from, reach) else { return Ok(Work::default()) };
                let route =
                    LedgeSearch::default().find(ledges, start, ledges.nearest(to, self.height), to);
                path.corners.push(Corner::new(ledges.point(start)));
                for it in &route.moves {
                    match it.kind {
                        MoveKind::Air(flight) => {
                            path.corners.extend(flight.points().map(Corner::new))
                        }
                        _ => path
                            .corners
                            .extend([it.from, it.to].map(|end| Corner::new(ledges.point(end)))),
                    }
                }
                path.corners.push(Corner::new(ledges.point(route.end)));
                path.status =
                    if route.is_complete { PathStatus::Complete } else { PathStatus::Partial };
                let mut work = Work::default();
                (work.nodes, work.method, work.unreachable) =
                    (route.nodes, Method::Faces, !route.is_complete);
                work
            }
        })
    }
}
