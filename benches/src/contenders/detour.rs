//! Recast's baker and DetourCrowd, through `detour.cpp`.

use std::ffi::{c_int, c_void};
use std::ptr::NonNull;

use glam::{DVec2, Vec2, dvec2};

use super::Simulation;
use crate::Scene;

/// Detour's `DT_VERTS_PER_POLYGON`.
const MOST_CORNERS: usize = 6;

/// A live `rcPolyMesh`. Only the shim makes one, and only `Drop` frees it.
#[repr(transparent)]
pub(super) struct Baked(NonNull<c_void>);

/// A live `dtCrowd` with its navigation mesh, owned in the same way.
#[repr(transparent)]
pub(super) struct Detour(NonNull<c_void>);

unsafe extern "C" {
    fn mesh_bake(
        open: *const bool,
        columns: c_int,
        rows: c_int,
        cell: f32,
        erosion: c_int,
    ) -> Option<Baked>;
    safe fn mesh_vertex(mesh: &Baked, index: c_int, at: &mut [f32; 2]) -> bool;
    safe fn mesh_polygon(mesh: &Baked, index: c_int, corners: &mut [c_int; MOST_CORNERS]) -> c_int;
    fn mesh_free(mesh: &Baked);
    safe fn crowd_new(mesh: &Baked, capacity: c_int, radius: f32, height: f32) -> Option<Detour>;
    safe fn crowd_add(crowd: &mut Detour, x: f32, z: f32, speed: f32, acceleration: f32) -> bool;
    safe fn crowd_send(crowd: &mut Detour, agent: c_int, x: f32, z: f32) -> bool;
    safe fn crowd_step(crowd: &mut Detour, seconds: f32);
    safe fn crowd_position(crowd: &Detour, agent: c_int, at: &mut [f32; 2]) -> bool;
    fn crowd_free(crowd: &Detour);
}

impl Baked {
    pub(super) fn new(scene: &Scene) -> Self {
        let cell = scene.radius / f64::from(scene.cells_in_a_radius);
        let [columns, rows] = (scene.size / cell).round().as_ivec2().to_array();
        let centres =
            (0..rows).flat_map(|z| (0..columns).map(move |x| dvec2(x.into(), z.into()) + 0.5));
        let open: Vec<bool> = centres.map(|centre| scene.clearance(centre * cell) > 0.0).collect();
        // SAFETY: `open` holds `columns * rows` values, and is only read during the call.
        let mesh = unsafe {
            mesh_bake(open.as_ptr(), columns, rows, cell as f32, scene.cells_in_a_radius)
        };
        mesh.expect("Recast bakes the scene")
    }

    /// The vertices, and each polygon's indexes into them.
    pub(super) fn polygons(&self) -> (Vec<DVec2>, Vec<Vec<usize>>) {
        let (mut at, mut corners) = ([0.0; 2], [0; MOST_CORNERS]);
        let vertices = (0..).map_while(|i| mesh_vertex(self, i, &mut at).then(|| widen(at)));
        let polygons = (0..).map_while(|i| {
            let count = mesh_polygon(self, i, &mut corners) as usize;
            (count > 0).then(|| corners[..count].iter().map(|&corner| corner as usize).collect())
        });
        (vertices.collect(), polygons.collect())
    }
}

impl Drop for Baked {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { mesh_free(self) }
    }
}

impl Detour {
    pub(super) fn new(scene: &Scene) -> Self {
        let (capacity, radius) = (scene.agents() as c_int, scene.radius as f32);
        let crowd = crowd_new(&Baked::new(scene), capacity, radius, Scene::HEIGHT as f32);
        let mut crowd = crowd.expect("DetourCrowd takes the mesh");
        let (speed, acceleration) = (Scene::SPEED as f32, Scene::ACCELERATION as f32);
        for from in scene.trips.iter().map(|trip| trip.from.as_vec2()) {
            let placed = crowd_add(&mut crowd, from.x, from.y, speed, acceleration);
            assert!(placed, "{from} is off Recast's mesh");
        }
        crowd
    }
}

impl Simulation for Detour {
    fn send(&mut self, agent: usize, to: DVec2) {
        let sent = crowd_send(self, agent as c_int, to.x as f32, to.y as f32);
        assert!(sent, "{to} is off Recast's mesh");
    }

    fn step(&mut self) {
        crowd_step(self, Scene::TICK as f32);
    }

    fn position(&self, agent: usize) -> DVec2 {
        let mut at = [0.0; 2];
        assert!(crowd_position(self, agent as c_int, &mut at), "there is no agent {agent}");
        widen(at)
    }
}

impl Drop for Detour {
    fn drop(&mut self) {
        // SAFETY: it is not used again.
        unsafe { crowd_free(self) }
    }
}

fn widen(at: [f32; 2]) -> DVec2 {
    Vec2::from(at).as_dvec2()
}
