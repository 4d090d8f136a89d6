//! Recast's baker, through `recast.cpp`.

use std::ffi::c_int;

use foeman_nav::Mesh;

/// The side of a cell in Recast's demo.
const CELL: f32 = 0.3;

unsafe extern "C" {
    fn triangles_bake(
        vertices: *const [f32; 3],
        vertex_count: c_int,
        triangles: *const [u32; 3],
        count: c_int,
        cell: f32,
    ) -> c_int;
}

/// Goes from triangles to a mesh that Detour can search.
pub(crate) fn prepare(mesh: &Mesh) -> Result<(), String> {
    let vertices: Vec<[f32; 3]> = mesh.vertices.iter().map(|at| at.as_vec3().into()).collect();
    let (vertex_count, count) = (vertices.len() as c_int, mesh.triangles.len() as c_int);
    // SAFETY: the counts are those of the lists, and a mesh that was loaded names only its own vertices.
    let polygons = unsafe {
        triangles_bake(vertices.as_ptr(), vertex_count, mesh.triangles.as_ptr(), count, CELL)
    };
    if polygons > 0 { Ok(()) } else { Err("Recast cannot bake it as one tile".into()) }
}
