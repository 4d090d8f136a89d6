use glam::DVec3;

/// A box of cubes, some of them solid. It has no ground, and free flyers cannot leave it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Voxels {
    /// How many cubes it has along x, y and z.
    pub size: [u32; 3],
    /// The side of a cube.
    pub cell: f64,
    /// The corner with the least x, y and z.
    pub origin: DVec3,
    /// The cubes that are solid, in any order.
    pub solid: Vec<[u32; 3]>,
}

impl Voxels {
    /// Cubes of side 1, from the origin.
    pub fn new(size: [u32; 3], solid: Vec<[u32; 3]>) -> Self {
        Self { size, cell: 1.0, origin: DVec3::ZERO, solid }
    }

    foeman_base::setters! {
        with_cell(cell: f64);
        with_origin(origin: DVec3);
    }

    pub(crate) fn corner(&self, cube: [u32; 3]) -> DVec3 {
        self.origin + DVec3::from(cube.map(f64::from)) * self.cell
    }
}
