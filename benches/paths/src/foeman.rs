//! `foeman-nav`, through its public API.

use foeman_nav::*;

use crate::{BODY, Finder};

pub(crate) struct Foeman {
    level: Level,
    surface: SurfaceId,
    access: Access,
    search: Search,
}

impl Foeman {
    pub(crate) fn new(grid: &Grid) -> Result<Self, String> {
        let mut level = Level::from_grid(grid).map_err(|error| error.to_string())?;
        let surface = level.prepare(BODY).map_err(|error| error.to_string())?;
        Ok(Self { level, surface, access: Access::default(), search: Search::default() })
    }

    /// Drops a thin post beside the start of a trip, and then finds the trip's path. Some of the work
    /// that a change causes is left to the first long search after it.
    pub(crate) fn disturb(&mut self, trip: [DVec2; 2]) {
        let post = Obstacle::disc(DVec3::new(trip[0].x + 0.4, 0.0, trip[0].y + 0.4), 0.1, 1.0);
        self.level.add_obstacle(&post).expect("a post is a valid obstacle");
        self.length(trip);
    }
}

impl Finder for Foeman {
    fn length(&mut self, trip: [DVec2; 2]) -> Option<f64> {
        let [from, to] = trip.map(|end| DVec3::new(end.x, 0.0, end.y));
        let surface = self.level.surface(self.surface);
        self.search.distance(surface, &Query::new(surface.nearest(from, 1.0)?, to, &self.access))
    }
}
