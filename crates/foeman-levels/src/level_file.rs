//! What was understood of a level file.

use std::{collections::BTreeSet, fmt, path::PathBuf};

use foeman_nav::{BakeSettings, Grid, Mesh, Plan, SideView, Voxels, Walkable};

use crate::{Format, Marker};

/// What was understood of a level file. All positions are in world units, with Y up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelFile {
    /// The kind of file.
    pub format: Format,
    /// Its floors and walls.
    pub geometry: Geometry,
    /// On a map of tiles, how much room a passage of one tile gives: what to take for a metre when
    /// nothing says how long that is.
    pub tile_size: Option<f64>,
    /// Its named places, in the file's order.
    pub markers: Vec<Marker>,
    /// Its layers, or the named objects of a 3D file.
    pub layers: Vec<Layer>,
    /// The levels or scenes among which [`Options::name`](crate::Options::name) chooses.
    pub levels: Vec<String>,
    /// What was assumed or left out, in sentences to show to the level's maker.
    pub notes: Vec<String>,
    /// Every file that was read, the level file first. Watch these to reload it.
    pub files: Vec<PathBuf>,
}

/// The floors and walls of a level file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// Square or oblong tiles, with any further shapes.
    Grid(Grid),
    /// Polygons, from an isometric or hexagonal map, or from one whose ground is drawn.
    Plan(Plan),
    /// A navigation mesh: a ready-made one, or what [`LevelFile::bake`] made.
    Navmesh(Walkable),
    /// Raw triangles, and how to bake them.
    Triangles(Mesh, BakeSettings),
    /// A 2D map that is seen from the side.
    Side(SideView),
    /// Space for free flyers.
    Voxels(Voxels),
}

/// One layer of a 2D file, or the objects of one name in a 3D file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer {
    /// Its name, after those of the groups that hold it: `Upstairs/Walls`.
    pub name: String,
    /// What it holds.
    pub kind: LayerKind,
    /// How many tiles, cells, objects or triangles it holds.
    pub count: usize,
    /// Whether any of it blocks, or in a 3D file whether it counts.
    pub solid: bool,
}

/// What a [`Layer`] holds. It displays as the plural noun for what is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles.
    Tiles,
    /// The cells of an LDtk IntGrid.
    IntGrid,
    /// Tiled objects or LDtk entities.
    Objects,
    /// Triangles.
    Triangles,
}

impl LevelFile {
    pub(crate) fn new(format: Format, geometry: Geometry) -> Self {
        let (tile_size, markers, layers, levels, notes, files) = Default::default();
        Self { format, geometry, tile_size, markers, layers, levels, notes, files }
    }

    /// The marker that a property refers to: a Tiled object property or an LDtk entity reference.
    pub fn marker_with_id(&self, id: &str) -> Option<&Marker> {
        self.markers.iter().find(|marker| !id.is_empty() && marker.id == id)
    }

    /// The markers that have this name; failing that, this class; failing that, this layer.
    pub fn markers_named(&self, name: &str) -> Vec<&Marker> {
        let tests: [&dyn Fn(&&Marker) -> bool; 4] = [
            &|marker| marker.name == name,
            &|marker| marker.class == name,
            &|marker| marker.layer == name,
            &|marker| marker.layer.rsplit('/').next() == Some(name),
        ];
        let found = tests.iter().map(|test| self.markers.iter().filter(test).collect::<Vec<_>>());
        found.into_iter().find(|found| !name.is_empty() && !found.is_empty()).unwrap_or_default()
    }

    /// Each name, class and layer in order, with each of the markers that it
    /// [names](Self::markers_named): the places that a director's file may refer to.
    pub fn places(&self) -> impl Iterator<Item = (&str, &Marker)> {
        let words = self.markers.iter().flat_map(|it| [&it.name, &it.class, &it.layer]);
        let words: BTreeSet<&str> = words.map(String::as_str).collect();
        words
            .into_iter()
            .flat_map(|word| self.markers_named(word).into_iter().map(move |it| (word, it)))
    }
}

impl Layer {
    pub(crate) fn new(name: String, kind: LayerKind, count: usize) -> Self {
        Self { name, kind, count, solid: false }
    }
}

impl fmt::Display for LayerKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Tiles => "tiles",
            Self::IntGrid => "cells",
            Self::Objects => "objects",
            Self::Triangles => "triangles",
        })
    }
}
