//! From what a file holds to a level that can be walked.

use foeman_nav::{BakeSettings, Baked, Chunk, Level, LevelError, Mesh, bake};
use foeman_text::{Error, Result};

use crate::{Geometry, LevelFile};

impl LevelFile {
    /// A level of this file's geometry. Raw triangles are baked on the way.
    pub fn build(&self) -> Result<Level> {
        Level::new(self.chunk()?).map_err(|fault| self.refusal(&fault))
    }

    /// The geometry as one piece of a larger level. Raw triangles are baked on the way.
    pub fn chunk(&self) -> Result<Chunk> {
        Ok(match &self.geometry {
            Geometry::Grid(grid) => Chunk::Grid(grid.clone()),
            Geometry::Plan(plan) => Chunk::Plan(plan.clone()),
            Geometry::Side(side) => Chunk::Side(side.clone()),
            Geometry::Voxels(voxels) => Chunk::Voxels(voxels.clone()),
            Geometry::Navmesh(walkable) => Chunk::Walkable(walkable.clone()),
            Geometry::Triangles(mesh, settings) => {
                Chunk::Walkable(self.baked(mesh, settings)?.walkable)
            }
        })
    }

    /// Bakes raw triangles now, and adds a note if that took a larger cell than was asked for.
    ///
    /// Any other geometry is left as it is.
    pub fn bake(&mut self) -> Result<()> {
        let Geometry::Triangles(mesh, settings) = &self.geometry else { return Ok(()) };
        let Baked { walkable, cell, .. } = self.baked(mesh, settings)?;
        if cell > settings.cell {
            self.notes.push(format!(
                "the level is large or intricate, so its edges were found to within {cell}, not {}",
                settings.cell
            ));
        }
        self.geometry = Geometry::Navmesh(walkable);
        Ok(())
    }

    fn baked(&self, mesh: &Mesh, settings: &BakeSettings) -> Result<Baked> {
        bake(mesh, settings).map_err(|fault| self.refusal(&fault))
    }

    /// The notes go with it, for what was assumed is the likely cause.
    fn refusal(&self, fault: &LevelError) -> Error {
        let error = self.notes.iter().fold(Error::new(fault.to_string()), Error::with_note);
        self.files.iter().take(1).fold(error, |error, path| error.in_file(path.display()))
    }
}
