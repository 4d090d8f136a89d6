//! What was understood of a level, in words, in figures and drawn.

mod drawing;
mod sketch;
mod ways;

use std::{collections::BTreeMap, fmt};

use foeman::{
    DVec3,
    crowd::BodyDef,
    nav::{BodySize, Summary, SurfaceId},
};
use foeman_levels::{LevelFile, Marker};
use foeman_text::{Error, Result};
use serde_json::{Value, json};

use crate::{
    Stage,
    words::{count, figure, place, printable, table},
};

/// Lines that one list takes at most in the text. The JSON holds all.
const LISTED: usize = 12;
/// Islands and passages are listed more briefly, since the drawing shows them.
const PLACES_LISTED: usize = 5;

/// A level as one size of body finds it. It displays as a small table and a sketch.
pub struct Survey<'a> {
    stage: &'a Stage,
    surface: SurfaceId,
    ground: Summary,
    body: BodyDef,
}

impl<'a> Survey<'a> {
    /// Builds and measures the surface for a body.
    pub fn of(stage: &'a mut Stage, body: &BodyDef) -> Result<Self> {
        let surface =
            stage.level.prepare(body.size()).map_err(|cause| Error::new(cause.to_string()))?;
        body.space(&stage.level).map_err(|cause| Error::new(cause.to_string()))?;
        Ok(Self {
            ground: stage.level.surface(surface).summary(),
            stage,
            surface,
            body: body.clone(),
        })
    }

    /// Everything that was understood, in full.
    pub fn to_json(&self) -> Value {
        let (file, bounds, body) = (self.stage.file(), self.stage.level.bounds(), self.body());
        let layers = file.iter().flat_map(|file| &file.layers).map(|layer| {
            let (name, kind) = (&layer.name, layer.kind.to_string());
            json!({ "name": name, "kind": kind, "count": layer.count, "solid": layer.solid })
        });
        let markers = file.iter().flat_map(|file| &file.markers).map(|marker| {
            let points: Vec<_> = marker.points().iter().map(DVec3::to_array).collect();
            json!({
                "name": marker.name, "class": marker.class, "layer": marker.layer,
                "at": marker.at.to_array(), "points": points, "properties": marker.properties,
            })
        });
        let islands =
            self.ground.islands.iter().map(|it| json!({ "area": it.area, "at": it.at.to_array() }));
        let passages = self.ground.passages.iter();
        let passages = passages.map(|it| json!({ "width": it.width, "at": it.at.to_array() }));
        json!({
            "format": file.map(|file| file.format.to_string()),
            "levels": file.map_or(&[][..], |file| &file.levels),
            "notes": self.stage.notes(),
            "min": bounds.min.to_array(),
            "max": bounds.max.to_array(),
            "layers": layers.collect::<Value>(),
            "markers": markers.collect::<Value>(),
            "body": { "radius": body.radius, "height": body.height },
            "area": self.ground.area,
            "heights": self.ground.heights,
            "floors": self.ground.floors,
            "islands": islands.collect::<Value>(),
            "passages": passages.collect::<Value>(),
        "links": self.links().iter().map(|it| json!({ "kind": it.label, "points": it.points })).collect::<Value>(),
        })
    }

    fn body(&self) -> BodySize {
        self.stage.level.surface(self.surface).size()
    }

    fn lines(&self) -> Vec<(&'static str, String)> {
        let (file, bounds, body) = (self.stage.file(), self.stage.level.bounds(), self.body());
        let [width, depth] = bounds.size().to_array().map(figure);
        let corner = place(DVec3::new(bounds.min.x, 0.0, bounds.min.y));
        let islands = self.ground.islands.iter();
        let islands = islands.map(|it| format!("area {} around {}", figure(it.area), place(it.at)));
        let passages = self.ground.passages.iter().take(PLACES_LISTED);
        let passages = passages.map(|it| format!("{} wide at {}", figure(it.width), place(it.at)));
        let lines = [
            ("Format", file.map_or("drawn in a scenario".into(), |file| file.format.to_string())),
            ("Levels", some(file.iter().flat_map(|file| file.levels.clone()), LISTED)),
            ("Size", self.size_words().unwrap_or(format!("{width} by {depth}, from {corner}"))),
            ("Layers", file.map(layers).unwrap_or_default()),
            ("Markers", file.map(markers).unwrap_or_default()),
            ("Body", format!("radius {}, height {}", figure(body.radius), figure(body.height))),
            ("Ground", self.space_words().unwrap_or_else(|| self.ground_words())),
            ("Links", self.link_words()),
            ("Islands", some(islands, PLACES_LISTED)),
            ("Narrowest", some(passages, PLACES_LISTED)),
        ];
        lines.into_iter().filter(|(_, words)| !words.is_empty()).collect()
    }

    fn ground_words(&self) -> String {
        let Summary { area, heights: [low, high], floors, ref islands, .. } = self.ground;
        if islands.is_empty() {
            return "none that this body fits on: check the radius, and which layers are solid"
                .into();
        }
        let flat = format!("area {} in {}", figure(area), count(islands.len() as u64, "island"));
        if self.stage.level.is_flat() {
            return flat;
        }
        let floors = count(floors as u64, "floor");
        format!("{flat}, at heights {} to {}, up to {floors} deep", figure(low), figure(high))
    }
}

impl fmt::Display for Survey<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}", self.sketch(), table(&self.lines()))
    }
}

/// Those that block come first.
fn layers(file: &LevelFile) -> String {
    let mut layers: Vec<_> = file.layers.iter().collect();
    layers.sort_by_key(|layer| !layer.solid);
    let line = |layer: &&foeman_levels::Layer| {
        let solid = if layer.solid { ", solid" } else { "" };
        format!("{}: {} {}{solid}", layer.name, layer.count, layer.kind)
    };
    some(layers.iter().map(line), LISTED)
}

fn markers(file: &LevelFile) -> String {
    let mut counts = BTreeMap::<&str, Vec<&Marker>>::new();
    file.markers.iter().for_each(|marker| counts.entry(name_of(marker)).or_default().push(marker));
    let line = |(name, markers): (&&str, &Vec<&Marker>)| match markers[..] {
        [only] => format!("{name} at {}", place(only.at)),
        _ => format!("{name} ({})", markers.len()),
    };
    some(counts.iter().map(line), LISTED)
}

/// The name by which a scenario finds it.
fn name_of(marker: &Marker) -> &str {
    [&marker.name, &marker.class].into_iter().find(|name| !name.is_empty()).unwrap_or(&marker.layer)
}

/// The first lines, and how many more there are.
fn some(mut lines: impl Iterator<Item = String>, most: usize) -> String {
    let mut kept: Vec<_> = lines.by_ref().take(most).map(|line| printable(&line)).collect();
    let more = lines.count();
    kept.extend((more > 0).then(|| format!("and {more} more")));
    kept.join("\n")
}
