//! Telling the kinds of level file apart.

use std::{fmt, path::Path};

use foeman_text::{Error, Result};

/// A kind of level file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A grid of the Moving AI benchmarks.
    MovingAi,
    /// A Tiled map, in XML or JSON.
    Tiled,
    /// An LDtk project, or one level of it.
    Ldtk,
    /// Wavefront OBJ.
    Obj,
    /// glTF 2, as text or binary.
    Gltf,
    /// A voxel map of the Moving AI benchmarks.
    Voxels,
}

const EXTENSIONS: [(&str, Format); 11] = [
    ("tmx", Format::Tiled),
    ("tmj", Format::Tiled),
    ("json", Format::Tiled),
    ("xml", Format::Tiled),
    ("ldtk", Format::Ldtk),
    ("ldtkl", Format::Ldtk),
    ("map", Format::MovingAi),
    ("3dmap", Format::Voxels),
    ("obj", Format::Obj),
    ("gltf", Format::Gltf),
    ("glb", Format::Gltf),
];

/// Whether the path ends as a level file's does. The file is not opened.
pub fn is_level_file(path: impl AsRef<Path>) -> bool {
    Format::by_extension(path.as_ref()).is_ok()
}

impl Format {
    /// `.json` is taken for Tiled here, though its contents may show it to be something else.
    pub(crate) fn by_extension(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if let Some(&(_, format)) = EXTENSIONS.iter().find(|(known, _)| *known == extension) {
            return Ok(format);
        }
        let help = match extension.as_str() {
            "tsx" | "tsj" | "tx" | "tj" | "world" => {
                "give the Tiled map, a .tmx or .tmj file".into()
            }
            "fbx" | "blend" | "dae" | "stl" | "ply" | "usd" => "export it as glTF or OBJ".into(),
            _ => format!("level files end in .{}", EXTENSIONS.map(|(known, _)| known).join(", .")),
        };
        Err(Error::new("this is not a kind of level file that foeman reads").with_help(help))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MovingAi => "Moving AI",
            Self::Tiled => "Tiled",
            Self::Ldtk => "LDtk",
            Self::Voxels => "Moving AI voxel",
            Self::Obj => "OBJ",
            Self::Gltf => "glTF",
        })
    }
}
