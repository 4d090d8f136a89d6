use glam::DVec3;

/// Triangles in space, with Y up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<DVec3>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Adds the faces of a box between two opposite corners, facing outwards.
    pub fn add_box(&mut self, one: DVec3, other: DVec3) {
        const FACES: [[u32; 4]; 6] =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        let (first, ends) = (self.vertices.len() as u32, [one.min(other), one.max(other)]);
        self.vertices.extend(
            (0..8).map(|nth| DVec3::new(ends[nth & 1].x, ends[nth >> 1 & 1].y, ends[nth >> 2].z)),
        );
        let triangles = FACES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        self.triangles.extend(triangles.map(|corners| corners.map(|corner| first + corner)));
    }
}
