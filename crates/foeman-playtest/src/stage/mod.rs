//! A level that is ready to be played on, with the markers that name its places.

pub(crate) mod fixtures;
mod geometry;
pub(crate) mod install;
mod places;
pub(crate) mod platforms;
mod walk;

use std::path::{Path, PathBuf};

use foeman::{DVec3, Level};
use foeman_levels::{LevelFile, Options};
use foeman_text::{Point, Result};

use fixtures::Fixture;
pub(crate) use geometry::LevelKeys;
pub(crate) use places::{OutlineRef, Place, PlaceRef, RouteRef};
pub(crate) use walk::Walk;

/// A level as a level file or a scenario describes it, before anyone stands in it.
#[derive(Clone)]
pub struct Stage {
    pub(crate) level: Level,
    /// The level as it was drawn, with no fixtures.
    pub(crate) bare: Level,
    pub(crate) fixtures: Vec<Fixture>,
    file: Option<LevelFile>,
    units_per_meter: f64,
    pub(crate) inputs: Vec<PathBuf>,
}

impl Stage {
    /// Loads a level file of any format.
    pub fn from_level_file(path: &Path, options: &Options, units_per_meter: f64) -> Result<Self> {
        let mut file = foeman_levels::load(path, options)?;
        file.bake()?;
        Ok(Self::new(file.build()?, Some(file), units_per_meter))
    }

    fn new(level: Level, file: Option<LevelFile>, units_per_meter: f64) -> Self {
        let inputs = file.iter().flat_map(|file| file.files.clone()).collect();
        Self { bare: level.clone(), level, fixtures: Vec::new(), file, units_per_meter, inputs }
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level, to prepare it for a size of body.
    pub fn level_mut(&mut self) -> &mut Level {
        &mut self.level
    }

    /// What was understood of the level file, if the level came from one.
    pub fn file(&self) -> Option<&LevelFile> {
        self.file.as_ref()
    }

    /// Choices that the reader made unasked, which the user should hear of.
    pub fn notes(&self) -> &[String] {
        self.file.as_ref().map_or(&[], |file| &file.notes)
    }

    /// The game's units in a metre, by which default lengths are scaled.
    pub fn units_per_meter(&self) -> f64 {
        self.units_per_meter
    }

    /// The files that were read.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }

    /// A written point in the world. One with no height lies on the lowest floor there, or in a side
    /// view is x and y.
    pub fn locate(&self, point: Point) -> DVec3 {
        point.y.map_or_else(
            || self.level.point_at(point.x, point.z),
            |y| DVec3::new(point.x, y, point.z),
        )
    }
}
