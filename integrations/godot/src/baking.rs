//! Bakes a 3D level on another thread, and keeps the result for the next start.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::thread::JoinHandle;

use foeman::nav::{BakeSettings, Chunk, Mesh, bake};
use foeman::{Cast, Level};
use godot::prelude::*;

use crate::cast::FoemanCast;
use crate::level::{FoemanGround, bake_settings, mesh};
use crate::logged;

type Failure = Box<dyn std::error::Error + Send + Sync>;

/// A bake that is under way.
#[derive(GodotClass)]
#[class(no_init)]
struct FoemanBaking {
    thread: Option<JoinHandle<Result<(Level, bool), Failure>>>,
    was_kept: bool,
}

#[godot_api]
impl FoemanBaking {
    /// The level is also prepared for each of a cast, unless that is null. `kept` is the path of a file
    /// in which the result is looked for first and stored afterwards, or is empty.
    #[func]
    fn begin(
        faces: PackedVector3Array,
        options: VarDictionary,
        cast: Option<Gd<FoemanCast>>,
        kept: String,
    ) -> Option<Gd<Self>> {
        logged(|| {
            let (mesh, settings) = (mesh(&faces), bake_settings(&options)?);
            let cast = cast.map(|it| it.bind().cast.clone());
            let work = move || level_of(&mesh, &settings, cast.as_ref(), Path::new(&kept));
            let thread = Some(std::thread::Builder::new().spawn(work)?);
            Ok(Gd::from_object(Self { thread, was_kept: false }))
        })
    }

    #[func]
    fn is_done(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the ground; null after an error.
    #[func]
    fn finish(&mut self) -> Option<Gd<FoemanGround>> {
        logged(|| {
            let thread = self.thread.take().ok_or("the bake has been finished already")?;
            let outcome = thread.join().map_err(|_| "the bake has crashed")?;
            let level;
            (level, self.was_kept) = outcome.map_err(|error| error.to_string())?;
            FoemanGround::of_level(level)
        })
    }

    /// Whether `finish` gave what an earlier start had stored.
    #[func]
    fn was_kept(&self) -> bool {
        self.was_kept
    }
}

/// Also says whether it came from the file. That holds a key of all that went into it, and the level.
fn level_of(
    mesh: &Mesh,
    settings: &BakeSettings,
    cast: Option<&Cast>,
    kept: &Path,
) -> Result<(Level, bool), Failure> {
    let kinds = || cast.into_iter().flat_map(Cast::personalities);
    let mut hasher = DefaultHasher::new();
    mesh.vertices.iter().for_each(|at| at.to_array().map(f64::to_bits).hash(&mut hasher));
    let sizes = Vec::from_iter(kinds().map(|kind| kind.body().size()));
    format!("{} {settings:?} {sizes:?}", env!("CARGO_PKG_VERSION")).hash(&mut hasher);
    let key = hasher.finish().to_le_bytes();
    let stored = std::fs::read(kept).unwrap_or_default();
    if let Some(Ok(level)) = stored.strip_prefix(&key).map(Level::from_bytes) {
        return Ok((level, true));
    }
    let mut level = Level::new(Chunk::Walkable(bake(mesh, settings)?.walkable))?;
    // One that does not fit the level is refused when it is spawned.
    kinds().for_each(|kind| _ = kind.prepare(&mut level));
    if !kept.as_os_str().is_empty() {
        // Without the file the next start only takes longer, and a level has a checksum against half of one.
        _ = std::fs::write(kept, [&key[..], &level.to_prepared_bytes()].concat());
    }
    Ok((level, false))
}
