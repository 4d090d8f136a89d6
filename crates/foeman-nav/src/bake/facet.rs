//! The input's triangles, measured in cells across and in world units up.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::rect::Rect;
use super::{BakeSettings, refusal};
use crate::limits::{MAX_COORDINATE, MAX_TRIANGLES};
use crate::{Bounds, LevelError, Mesh};

/// Cells across the widest level, so that products of coordinates fit an `i64`.
const MOST_CELLS: f64 = (1 << 29) as f64;
/// A corner this near to a line between cells was meant to be on it.
const SNAP: f64 = 1e-3;

/// Where the cells lie in the world.
pub(super) struct Frame {
    origin: DVec2,
    cell: f64,
    /// The cells round all of the triangles, with one to spare on each side.
    pub(super) plan: Rect,
}

impl Frame {
    /// Checks the mesh as well.
    pub(super) fn around(mesh: &Mesh, cell: f64) -> Result<Self, LevelError> {
        let count = mesh.triangles.len();
        if count > MAX_TRIANGLES {
            return Err(LevelError::TooLarge { what: "triangles", count, limit: MAX_TRIANGLES });
        }
        if count == 0 {
            return Err(refusal("has no triangles"));
        }
        let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
        for &index in mesh.triangles.as_flattened() {
            let missing =
                || refusal(format!("names vertex {index}, but has {}", mesh.vertices.len()));
            let vertex = mesh.vertices.get(index as usize).ok_or_else(missing)?;
            if !vertex.abs().cmple(DVec3::splat(MAX_COORDINATE)).all() {
                let problem = format!("has vertex {index} at {vertex}, not within 1e9 of zero");
                return Err(refusal(problem));
            }
            (min, max) = (min.min(vertex.xz()), max.max(vertex.xz()));
        }
        let origin = (min / cell - 1.0).floor() * cell;
        let cells = (max - origin) / cell + 2.0;
        if !cells.abs().cmple(DVec2::splat(MOST_CELLS)).all() {
            return Err(refusal(format!(
                "is more than {MOST_CELLS} cells across; check its scale, or raise `cell`"
            )));
        }
        Ok(Self {
            origin,
            cell,
            plan: Rect { min: IVec2::ZERO, max: cells.as_ivec2().max(IVec2::splat(3)) },
        })
    }

    fn to_cells(&self, point: DVec3) -> DVec3 {
        let snap = |at: f64| if (at - at.round()).abs() < SNAP { at.round() } else { at };
        let at = ((point.xz() - self.origin) / self.cell).map(snap);
        // Far from the origin, rounding may be larger than a tiny cell.
        let at = at.clamp(DVec2::ONE, (self.plan.max - 1).as_dvec2());
        DVec3::new(at.x, point.y, at.y)
    }

    pub(super) fn to_world(&self, at: IVec2, height: f64) -> DVec3 {
        let at = self.origin + at.as_dvec2() * self.cell;
        DVec3::new(at.x, height, at.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// Level enough to walk on.
    Ground,
    /// As level, but facing down.
    Ceiling,
    Steep,
}

pub(super) struct Facet {
    pub(super) corners: [DVec3; 3],
    pub(super) normal: DVec3,
    pub(super) kind: Kind,
}

impl Facet {
    /// Triangles without area are left out.
    pub(super) fn all(mesh: &Mesh, frame: &Frame, settings: &BakeSettings) -> Vec<Self> {
        // A ramp of just the limit may be read as a hair over it.
        let least_rise = libm::cos((settings.max_slope + 0.01).to_radians());
        let normal = |[a, b, c]: [DVec3; 3]| (b - a).cross(c - a);
        let facet = |triangle: &[u32; 3]| {
            let world = triangle.map(|index| mesh.vertices[index as usize]);
            let rise = normal(world).try_normalize()?.y;
            let corners = world.map(|corner| frame.to_cells(corner));
            let kind = match rise {
                _ if rise.abs() < least_rise || normal(corners).y == 0.0 => Kind::Steep,
                ..0.0 if !settings.two_sided => Kind::Ceiling,
                _ => Kind::Ground,
            };
            Some(Self { corners, normal: normal(corners), kind })
        };
        mesh.triangles.iter().filter_map(facet).collect()
    }

    /// The height of its plane. Not for steep facets.
    pub(super) fn height_at(&self, at: DVec2) -> f64 {
        self.corners[0].y - self.normal.xz().dot(at - self.corners[0].xz()) / self.normal.y
    }

    /// Whether a point lies under or over it, or within a small share of a cell of that.
    pub(super) fn spans(&self, at: DVec2) -> bool {
        let [a, b, c] = self.corners.map(Vec3Swizzles::xz);
        let is_inside = |from: DVec2, to: DVec2| {
            (to - from).perp_dot(at - from) * self.normal.y.signum() <= SNAP * (to - from).length()
        };
        is_inside(a, b) && is_inside(b, c) && is_inside(c, a)
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::around(self.corners.map(Vec3Swizzles::xz))
    }
}
