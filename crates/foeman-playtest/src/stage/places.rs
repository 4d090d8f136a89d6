//! Places in a scenario: written as points, or as the name of markers in the level file.

use foeman::{DVec2, DVec3};
use foeman_levels::Marker;
use foeman_text::{Kind, Result, Value, quote, suggest};

use super::Stage;

pub(crate) const PLACE: Kind = Kind::Either(&[Kind::Point, Kind::Text]);
pub(crate) const ROUTE: Kind = Kind::Either(&[Kind::List(&PLACE), Kind::Text]);
pub(crate) const OUTLINE: Kind = Kind::Either(&[Kind::List(&Kind::Point), Kind::Text]);

/// A point, and the way that its marker faces.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) at: DVec3,
    pub(crate) facing: Option<DVec2>,
}

impl Stage {
    /// The point, or every marker of that name.
    pub(crate) fn places(&self, value: &Value) -> Result<Vec<Place>> {
        if !value.is_text() {
            return Ok(vec![Place { at: self.locate(value.point()?), facing: None }]);
        }
        let markers = self.markers(value)?.into_iter();
        Ok(markers.map(|marker| Place { at: marker.at, facing: marker.facing }).collect())
    }

    /// The point, or the only marker of that name.
    pub(crate) fn place(&self, value: &Value) -> Result<Place> {
        match self.places(value)?[..] {
            [only] => Ok(only),
            ref several => Err(value
                .error(format!("{} markers have this name, and one is needed", several.len()))
                .with_help("give that marker a name of its own")),
        }
    }

    /// Points in order. A marker adds its line or outline, or else its own place.
    pub(crate) fn route(&self, value: &Value) -> Result<Vec<DVec3>> {
        let stops = value.one_or_many();
        if stops.first().is_some_and(Value::is_number) {
            return Err(value.expected("an array of points").with_help("write `[[x, z], ...]`"));
        }
        let mut route = Vec::new();
        for stop in stops {
            if stop.is_text() {
                route.extend(self.markers(stop)?.into_iter().flat_map(Marker::points));
            } else {
                route.push(self.locate(stop.point()?));
            }
        }
        Ok(route)
    }

    /// The outline, or that of every marker of that name. Each has `least` corners or more.
    pub(crate) fn outlines(&self, value: &Value, least: usize) -> Result<Vec<Vec<DVec3>>> {
        let outlines = match value.is_text() {
            true => self.markers(value)?.into_iter().map(|m| m.points().to_vec()).collect(),
            false => vec![self.route(value)?],
        };
        match outlines.iter().map(Vec::len).find(|&corners| corners < least) {
            Some(corners) => {
                Err(value.error(format!("this shape needs {least} corners, and has {corners}")))
            }
            None => Ok(outlines),
        }
    }

    /// The two points, or for every marker of that name its line or its rectangle's long axis.
    pub(crate) fn segments(&self, value: &Value) -> Result<Vec<[DVec3; 2]>> {
        let segment = |corners: Vec<DVec3>| match corners[..] {
            [from, to] => Ok([from, to]),
            [a, b, c, d] if a.distance(b) > b.distance(c) => Ok([d.midpoint(a), b.midpoint(c)]),
            [a, b, c, d] => Ok([a.midpoint(b), c.midpoint(d)]),
            _ => Err(value.error("expected two points, or a rectangle")),
        };
        self.outlines(value, 2)?.into_iter().map(segment).collect()
    }

    fn markers(&self, value: &Value) -> Result<Vec<&Marker>> {
        let name = value.text()?;
        let found: Vec<_> = self.file.iter().flat_map(|file| file.markers_named(name)).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        let all = self.file.iter().flat_map(|file| &file.markers);
        let mut names: Vec<_> = all.flat_map(|m| [&m.name, &m.class, &m.layer]).collect();
        names.retain(|name| !name.is_empty());
        names.sort();
        names.dedup();
        let help = match names[..] {
            [] => "the level has no markers; write a point, `[x, z]`".to_owned(),
            _ => suggest(name, names),
        };
        Err(value.error(format!("the level has no marker {}", quote(name))).with_help(help))
    }
}
