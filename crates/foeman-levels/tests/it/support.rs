//! Levels written in place, and ways to look at them.

use std::{io, path::Path};

use foeman_levels::{Error, Geometry, LevelFile, Options, load_with};
use foeman_nav::{Access, BodySize, DVec2, DVec3, Grid, Level, Mesh, Query, Search, Walkable};

/// Loads the first of these files, which may refer to the others.
pub(crate) fn open<T: AsRef<[u8]>>(
    files: &[(&str, T)],
    options: &Options,
) -> Result<LevelFile, Error> {
    load_with(files[0].0, options, |path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        found.map(|(_, bytes)| bytes.as_ref().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    })
}

pub(crate) fn one(name: &str, content: impl AsRef<[u8]>) -> Result<LevelFile, Error> {
    open(&[(name, content)], &Options::default())
}

pub(crate) fn solid(layers: &[&str]) -> Options {
    Options::default().with_solid(layers.iter().copied())
}

pub(crate) fn ground(layers: &[&str]) -> Options {
    Options::default().with_ground(layers.iter().copied())
}

#[track_caller]
pub(crate) fn assert_refused(result: Result<LevelFile, Error>, words: &[&str]) {
    let said = result.expect_err("it should be refused").to_string();
    assert!(words.iter().all(|word| said.contains(word)), "expected {words:?} in:\n{said}");
}

#[track_caller]
pub(crate) fn assert_noted(file: &LevelFile, words: &str) {
    assert!(
        file.notes.iter().any(|note| note.contains(words)),
        "expected {words:?} in {:?}",
        file.notes
    );
}

pub(crate) fn grid(file: &LevelFile) -> &Grid {
    let Geometry::Grid(grid) = &file.geometry else { panic!("not a grid: {:?}", file.geometry) };
    grid
}

pub(crate) fn mesh(file: &LevelFile) -> &Mesh {
    let (Geometry::Triangles(mesh, _) | Geometry::Navmesh(Walkable { ground: mesh, .. })) =
        &file.geometry
    else {
        panic!("not a mesh: {:?}", file.geometry)
    };
    mesh
}

pub(crate) fn corners(file: &LevelFile) -> Vec<[DVec3; 3]> {
    let Mesh { vertices, triangles } = mesh(file);
    triangles.iter().map(|triangle| triangle.map(|corner| vertices[corner as usize])).collect()
}

/// The area of each triangle as seen from above, negative if it faces down.
pub(crate) fn areas(file: &LevelFile) -> Vec<f64> {
    corners(file).into_iter().map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).collect()
}

/// The cells of a grid, with `#` for a blocked one and a space between rows.
pub(crate) fn picture(file: &LevelFile) -> String {
    let row =
        |row: &[bool]| row.iter().map(|&open| if open { '.' } else { '#' }).collect::<String>();
    grid(file).open.chunks(grid(file).columns).map(row).collect::<Vec<_>>().join(" ")
}

/// The least x and z, then the greatest, of each wall.
pub(crate) fn boxes(file: &LevelFile) -> Vec<[f64; 4]> {
    let walls = match &file.geometry {
        Geometry::Plan(plan) => &plan.walls,
        _ => &grid(file).walls,
    };
    walls.iter().map(|wall| bounds(&wall.outline)).collect()
}

/// Rounded to a thousandth.
pub(crate) fn bounds(points: &[DVec2]) -> [f64; 4] {
    let min = points.iter().copied().fold(DVec2::INFINITY, DVec2::min);
    let max = points.iter().copied().fold(DVec2::NEG_INFINITY, DVec2::max);
    [min.x, min.y, max.x, max.y].map(|number| (number * 1000.0).round() / 1000.0)
}

pub(crate) fn at(x: f64, z: f64) -> DVec3 {
    DVec3::new(x, 0.0, z)
}

/// The path of a body of this radius and the usual height.
#[track_caller]
pub(crate) fn walk(level: &mut Level, radius: f64, from: DVec3, to: DVec3) -> foeman_nav::Path {
    walk_as(level, BodySize::new(radius, 1.8), from, to)
}

#[track_caller]
pub(crate) fn walk_as(
    level: &mut Level,
    body: BodySize,
    from: DVec3,
    to: DVec3,
) -> foeman_nav::Path {
    let id = level.prepare(body).unwrap();
    let (surface, mut path) = (level.surface(id), foeman_nav::Path::default());
    let from = surface.nearest(from, 0.0).expect("there should be room at the start");
    Search::default().find(surface, &Query::new(from, to, &Access::default()), &mut path);
    path
}

/// A Tiled map of 3 by 2 cells of 10 pixels, round these elements.
pub(crate) fn tmx(body: &str) -> String {
    format!(
        "<?xml version='1.0' encoding='UTF-8'?>\n\
         <map orientation='orthogonal' width='3' height='2' tilewidth='10' tileheight='10'>\n{body}\n</map>"
    )
}

pub(crate) const TILESET: &str = "<tileset firstgid='1' tilewidth='10' tileheight='10'/>";

pub(crate) fn layer(name: &str, cells: &str) -> String {
    format!("<layer name='{name}' width='3' height='2'><data encoding='csv'>{cells}</data></layer>")
}

/// As [`tmx`], in JSON, with one plain tileset.
pub(crate) fn tmj(layers: &str) -> String {
    format!(
        r#"{{"type": "map", "orientation": "orthogonal", "width": 3, "height": 2,
        "tilewidth": 10, "tileheight": 10, "tilesets": [{{"firstgid": 1, "tilewidth": 10, "tileheight": 10}}],
        "layers": [{layers}]}}"#
    )
}
