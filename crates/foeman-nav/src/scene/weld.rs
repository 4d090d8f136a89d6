//! Finds which triangles of a walkable mesh lie against which.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use crate::Mesh;
use crate::geometry::{Bounds, Tree, closest_share, flat, raised};

/// Corners are one when this close, as a share of the mesh's size: files keep about six digits.
const WELD: f64 = 2e-6;

/// Triangles that wind positively, and for each side the side against it, as `3 * triangle + side`.
pub(super) struct Welded {
    pub(super) triangles: Vec<[DVec3; 3]>,
    pub(super) twins: Vec<[Option<u32>; 3]>,
}

pub(super) fn weld(mesh: &Mesh, step: f64) -> Welded {
    let used = || mesh.triangles.iter().flatten().map(|&corner| mesh.vertices[corner as usize]);
    let tolerance = (WELD * Bounds::around(used().map(flat)).size().max_element()).max(1e-9);
    let step = step.max(tolerance);
    let mut places = Places { tolerance, cells: BTreeMap::new() };
    let mut snapped = vec![None; mesh.vertices.len()];
    let mut snap = |corner: u32| {
        let point = mesh.vertices[corner as usize];
        *snapped[corner as usize].get_or_insert_with(|| raised(places.snap(flat(point)), point.y))
    };
    let mut triangles: Vec<[DVec3; 3]> = mesh
        .triangles
        .iter()
        .filter_map(|corners| face_up(corners.map(&mut snap), tolerance))
        .collect();
    drop_repeats(&mut triangles, tolerance);
    let twins = pair(&triangles, step);
    let split = split_at_junctions(&triangles, &twins, tolerance, step);
    Welded { twins: if split == triangles { twins } else { pair(&split, step) }, triangles: split }
}

/// The places seen so far, in cells a few tolerances wide.
struct Places {
    tolerance: f64,
    cells: BTreeMap<(i64, i64), smallvec::SmallVec<[DVec2; 1]>>,
}

impl Places {
    fn snap(&mut self, at: DVec2) -> DVec2 {
        let cell = |at: DVec2| (at / (8.0 * self.tolerance)).floor().as_i64vec2();
        let (low, high, own) = (cell(at - self.tolerance), cell(at + self.tolerance), cell(at));
        let near = (low.x..=high.x).flat_map(|x| self.cells.range((x, low.y)..=(x, high.y)));
        if let Some(&known) =
            near.flat_map(|cell| cell.1).find(|known| known.distance(at) <= self.tolerance)
        {
            return known;
        }
        self.cells.entry(own.into()).or_default().push(at);
        at
    }
}

/// Winds a triangle positively, or drops it if from above it is a line.
fn face_up([a, b, c]: [DVec3; 3], tolerance: f64) -> Option<[DVec3; 3]> {
    let sides = [b - a, c - b, a - c].map(flat);
    let twice_area = sides[0].perp_dot(sides[1]);
    let longest = sides.map(DVec2::length).into_iter().fold(0.0, f64::max);
    let wound = if twice_area > 0.0 { [a, b, c] } else { [a, c, b] };
    (twice_area.abs() > tolerance * longest).then_some(wound)
}

fn key(point: DVec3) -> [u64; 2] {
    // Adding zero makes the two zeros one.
    [(point.x + 0.0).to_bits(), (point.z + 0.0).to_bits()]
}

/// A mesh made to be seen from both sides has each triangle twice.
fn drop_repeats(triangles: &mut Vec<[DVec3; 3]>, tolerance: f64) {
    let mut seen = std::collections::BTreeSet::new();
    triangles.retain(|corners| {
        let mut keys = corners.map(|corner| (key(corner), (corner.y / tolerance).round() as i64));
        keys.sort_unstable();
        seen.insert(keys)
    });
}

fn side(triangles: &[[DVec3; 3]], side: usize) -> [DVec3; 2] {
    [triangles[side / 3][side % 3], triangles[side / 3][(side + 1) % 3]]
}

fn pair(triangles: &[[DVec3; 3]], step: f64) -> Vec<[Option<u32>; 3]> {
    let line = |i: usize| {
        let [a, b] = side(triangles, i).map(key);
        (a.min(b), a.max(b))
    };
    let height = |i: usize| side(triangles, i).iter().map(|end| end.y).sum::<f64>();
    let mut order: Vec<_> = (0..3 * triangles.len()).map(|i| (line(i), height(i), i)).collect();
    order.sort_unstable_by(|a, b| {
        a.0.cmp(&b.0).then_with(|| a.1.total_cmp(&b.1).then(a.2.cmp(&b.2)))
    });
    let mut twins = vec![[None; 3]; triangles.len()];
    for pair in order.windows(2) {
        let (i, j) = (pair[0].2, pair[1].2);
        let ([a, b], [c, d]) = (side(triangles, i), side(triangles, j));
        let meet = |p: DVec3, q: DVec3| key(p) == key(q) && (p.y - q.y).abs() <= step;
        if twins[i / 3][i % 3].is_none() && meet(a, d) && meet(b, c) {
            (twins[i / 3][i % 3], twins[j / 3][j % 3]) = (Some(j as u32), Some(i as u32));
        }
    }
    twins
}

/// Where a corner lies in the middle of another triangle's unpaired side, gives that triangle the corner too.
fn split_at_junctions(
    triangles: &[[DVec3; 3]],
    twins: &[[Option<u32>; 3]],
    tolerance: f64,
    step: f64,
) -> Vec<[DVec3; 3]> {
    let unpaired = (0..3 * triangles.len()).filter(|i| twins[i / 3][i % 3].is_none());
    let corners: Vec<DVec3> = unpaired.flat_map(|i| side(triangles, i)).collect();
    let tree = Tree::new(
        corners.iter().map(|&corner| Bounds::around([flat(corner)]).grown(2.0 * tolerance)),
    );
    let junctions = |[a, b]: [DVec3; 2]| {
        let on_side =
            tree.select(|bounds| bounds.touches_segment(flat(a), flat(b))).filter_map(|i| {
                let (corner, at) = (corners[i], flat(corners[i]));
                let share = closest_share(flat(a), flat(b), at);
                let foot = a + (b - a) * share;
                let near =
                    flat(foot).distance(at) <= 2.0 * tolerance && (foot.y - corner.y).abs() <= step;
                (near && at != flat(a) && at != flat(b) && share > 0.0 && share < 1.0)
                    .then(|| (share, raised(at, foot.y)))
            });
        let mut found: Vec<_> = on_side.collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.dedup_by_key(|junction| key(junction.1));
        found.into_iter().map(|junction| junction.1)
    };
    let mut split = Vec::with_capacity(triangles.len());
    for (i, &[a, b, c]) in triangles.iter().enumerate() {
        let mut outline = Vec::new();
        for (n, start) in [a, b, c].into_iter().enumerate() {
            outline.push(start);
            if twins[i][n].is_none() {
                outline.extend(junctions(side(triangles, 3 * i + n)));
            }
        }
        if outline.len() == 3 {
            split.push([a, b, c]);
        } else {
            let middle = a + (b - a + (c - a)) / 3.0;
            let fan =
                (0..outline.len()).map(|n| [outline[n], outline[(n + 1) % outline.len()], middle]);
            split.extend(fan.filter(|&[a, b, c]| flat(b - a).perp_dot(flat(c - a)) > 0.0));
        }
    }
    split
}
