//! The named places of a level, and the points and outlines of a director file.

use std::collections::BTreeMap;

use foeman_base::Name;
use foeman_nav::Level;
use foeman_text::{Point, Value, describe};
use glam::DVec3;
use serde::{Deserialize, Deserializer};
use serde_json::json;

/// The places that a director file may name in place of points and outlines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Markers(pub(super) BTreeMap<Name, Vec<(DVec3, Vec<DVec3>)>>);

impl Markers {
    /// Adds a place, with its outline if it has one. Several may share a name.
    pub fn add(&mut self, name: impl Into<Name>, at: DVec3, outline: &[DVec3]) -> &mut Self {
        self.0.entry(name.into()).or_default().push((at, outline.to_vec()));
        self
    }

    /// Each name, place and outline.
    pub fn iter(&self) -> impl Iterator<Item = (&str, DVec3, &[DVec3])> {
        self.0.iter().flat_map(|(name, all)| {
            all.iter().map(|(at, outline)| (name.as_str(), *at, outline.as_slice()))
        })
    }
}

/// A point with no height lies on the lowest floor there. In a side view it is x and y.
pub fn locate(level: &Level, point: Point) -> DVec3 {
    point.y.map_or_else(|| level.point_at(point.x, point.z), |y| DVec3::new(point.x, y, point.z))
}

/// Whether a point is inside an outline seen from above. Where the corners have heights, it must
/// also be within `reach` of them. In a side view the outline is seen from the side.
pub(super) fn encloses(outline: &[Point], level: &Level, at: DVec3, reach: f64) -> bool {
    let is_side_view = level.is_side_view();
    // Feet on a zone's lower edge are inside it.
    let at = if is_side_view { at.with_z(at.y + 1e-3 * reach) } else { at };
    let seen = |it: &Point| Point { z: it.y.filter(|_| is_side_view).unwrap_or(it.z), ..*it };
    let edges = outline.iter().map(seen).zip(outline.iter().map(seen).cycle().skip(1));
    let crossings = edges.filter(|(a, b)| {
        (a.z > at.z) != (b.z > at.z) && (at.x - a.x) < (b.x - a.x) * (at.z - a.z) / (b.z - a.z)
    });
    let has_corner =
        |side: f64| outline.iter().any(|it| it.y.is_none_or(|y| (y - at.y) * side > -reach));
    crossings.count() % 2 == 1 && (is_side_view || has_corner(1.0) && has_corner(-1.0))
}

/// Points as they are written: each `[x, z]`, `[x, y, z]` or the name of markers.
#[derive(Clone, Debug, Default)]
pub struct Places {
    pub(super) written: Option<Value>,
    /// Filled in once the markers are known.
    pub points: Vec<Point>,
}

impl<'de> Deserialize<'de> for Places {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self { written: Some(Value::deserialize(input)?), points: Vec::new() })
    }
}

describe!(Places, |all| {
    let one = json!({ "anyOf": [all.subschema_for::<Point>(), { "type": "string" }] });
    json!({ "anyOf": [one, { "type": "array", "items": one }], "title": "points or markers" })
});
