//! polyanya, whose paths are the shortest. It moves the walls out by the radius itself.

use foeman_nav::{Bounds, DVec2, DVec3, Floor, Grid, Level};
use polyanya::{Mesh, Triangulation};

use crate::{BODY, Finder};

pub(crate) struct Polyanya(Mesh);

impl Polyanya {
    /// It takes one outline with holes, so it is given the map's largest.
    pub(crate) fn new(grid: &Grid) -> Result<Self, String> {
        let floors = Level::from_grid(grid).map_err(|error| error.to_string())?.outline().floors;
        let span = |floor: &Floor| {
            Bounds::around(floor.outline.iter().map(|at| DVec2::new(at.x, at.z))).size().length()
        };
        let floor = floors.iter().max_by(|a, b| span(a).total_cmp(&span(b))).ok_or("no floor")?;
        let ring = |corners: &Vec<DVec3>| -> Vec<_> {
            corners.iter().map(|at| (at.x as f32, at.z as f32).into()).collect()
        };
        let mut ground = Triangulation::from_outer_edges(&ring(&floor.outline));
        ground.add_obstacles(floor.holes.iter().map(ring));
        ground.set_agent_radius(BODY.radius as f32);
        ground.agent_radius_on_outer_edge(true);
        let mut mesh = ground.as_navmesh();
        while mesh.merge_polygons() {}
        mesh.bake();
        Ok(Self(mesh))
    }
}

impl Finder for Polyanya {
    fn length(&mut self, trip: [DVec2; 2]) -> Option<f64> {
        let [from, to] = trip.map(|end| polyanya::Coords::on_mesh(end.as_vec2().to_array().into()));
        self.0.path(from, to).map(|path| path.length.into())
    }
}
