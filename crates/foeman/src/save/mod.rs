//! Saves and checkpoints.
//!
//! A save has three parts. The level and a [document](document) hold the meaning of a world, and
//! every release reads them. The [exact part](exact) holds the working state, and is used only by a
//! release with the same structs, and with the same cast.

mod check;
mod checkpoint;
mod describe;
mod direction;
mod document;
mod exact;
mod rebuild;
mod recall;

use std::path::Path;

use foeman_nav::Level;
use foeman_pack::{Damage, Unpacked};
use foeman_text::{Error, Result};

pub use self::checkpoint::Checkpoint;
use self::document::Document;
use crate::store::{Format, replace, seal};
use crate::{AgentId, Cast, DirectorId, Name, World, limits};

const SAVE: Format = Format { name: "save", signature: b"foeman save\0", version: 1 };

/// The kinds of frame. A reader passes over one that it does not know.
const DOCUMENT: u8 = b'W';
const LEVEL: u8 = b'L';
const EXACT: u8 = b'X';
const END: u8 = b'E';

/// How a save was loaded.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Loaded {
    /// Whether the world goes on bit for bit as its original did. If not, the cast or the release
    /// has changed: bodies start from rest, and each running step of a behavior begins again.
    pub is_exact: bool,
    /// The living agents that were left out, with the personalities that the cast no longer has.
    pub dropped: Vec<(AgentId, Name)>,
    /// The directors that were left out, each with what in its file no longer fits the cast.
    pub dropped_directors: Vec<(DirectorId, Error)>,
}

#[derive(Default)]
struct Parts {
    document: Vec<u8>,
    level: Vec<u8>,
    exact: Option<Vec<u8>>,
}

impl Parts {
    fn of(save: &[u8]) -> Result<Self> {
        let mut frames = SAVE.open(save)?;
        let mut gather = || -> Unpacked<Self> {
            let mut parts = Self::default();
            loop {
                let frame = frames.next().ok_or(Damage::CutShort)??;
                match frame.kind {
                    DOCUMENT => parts.document = frame.contents(save)?,
                    LEVEL => parts.level = frame.contents(save)?,
                    EXACT => parts.exact = Some(frame.contents(save)?),
                    END => return Ok(parts),
                    _ => {}
                }
            }
        };
        gather().map_err(|damage| SAVE.damaged(damage))
    }

    fn level(&self) -> Result<Level> {
        Level::from_bytes(&self.level).map_err(|cause| SAVE.damaged(cause))
    }

    fn world(&self, level: Level, cast: Cast) -> Result<(World, Loaded)> {
        let document: Document =
            serde_json::from_slice(&self.document).map_err(|it| SAVE.damaged(it))?;
        // The meaning is always checked, so that damage to it shows now and not in a later release.
        let (world, loaded) =
            rebuild::world(&document, level.clone(), cast).map_err(|cause| SAVE.damaged(cause))?;
        let exact = self.exact.as_deref().filter(|_| loaded == Loaded::default());
        let exact = exact.map(|bytes| exact::read(bytes, &world, level));
        match exact.transpose().map_err(|damage| SAVE.damaged(damage))?.flatten() {
            Some(world) => Ok((world, Loaded { is_exact: true, ..loaded })),
            None => Ok((world, loaded)),
        }
    }
}

pub(crate) fn level_of(save: &[u8]) -> Result<Level> {
    Parts::of(save)?.level()
}

impl World {
    /// The whole world with its level, at any moment between steps. Saving changes nothing.
    ///
    /// A save holds neither the cast, nor the game's bound inputs and functions, nor events that
    /// have not been read: take those first.
    pub fn save(&self) -> Vec<u8> {
        let document = serde_json::to_vec(&describe::world(self));
        let mut save = SAVE.header();
        save.extend(seal(DOCUMENT, &document.expect("a document has only strings for keys")));
        save.extend(seal(LEVEL, &self.scene.level.to_bytes()));
        save.extend(exact::write(self).iter().flat_map(|exact| seal(EXACT, exact)));
        save.extend(seal(END, &[]));
        save
    }

    /// Saves to a file, which is replaced only once the new one is complete.
    pub fn save_file(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let unwritable = |cause| Error::new(format!("cannot write the save: {cause}"));
        replace(path, &self.save(), true)
            .map(drop)
            .map_err(|it| unwritable(it).in_file(path.display()))
    }

    /// Becomes the world in a save, keeping its own cast and what the game has bound. Handles mean
    /// what they did when it was saved. A save that is refused changes nothing.
    ///
    /// ```
    /// # fn quick_save(world: &mut foeman::World) -> Result<(), foeman::Error> {
    /// let save = world.save();
    /// assert!(world.load(&save[..save.len() / 2]).is_err());
    /// assert!(world.load(&save)?.is_exact);
    /// # Ok(()) }
    /// ```
    pub fn load(&mut self, save: &[u8]) -> Result<Loaded> {
        self.load_with(save, self.scene.cast.clone())
    }

    /// The same, from a file.
    pub fn load_file(&mut self, path: impl AsRef<Path>) -> Result<Loaded> {
        let path = path.as_ref();
        let save = foeman_text::read_bytes(path, limits::SAVE_SIZE)?;
        self.load(&save).map_err(|error| error.in_file(path.display()))
    }

    /// The world in a save, for a game that has no world yet.
    pub fn from_save(save: &[u8], cast: Cast) -> Result<(Self, Loaded)> {
        let parts = Parts::of(save)?;
        parts.world(parts.level()?, cast)
    }

    pub(crate) fn load_with(&mut self, save: &[u8], cast: Cast) -> Result<Loaded> {
        let (parts, own) = (Parts::of(save)?, &self.scene.level);
        // Building the surfaces of a large level takes far longer than all the rest.
        let level = if own.to_bytes() == parts.level { own.clone() } else { parts.level()? };
        let (world, loaded) = parts.world(level, cast)?;
        self.go_on_as(world);
        Ok(loaded)
    }

    /// Takes on another world's state, and keeps its own ties to the game.
    fn go_on_as(&mut self, mut other: Self) {
        self.publish();
        let bound =
            self.scene.game.renumbered(self.scene.cast.lexicon(), other.scene.cast.lexicon());
        (other.scene.game.inputs, other.scene.game.functions) = (bound.inputs, bound.functions);
        self.record_inputs();
        std::mem::swap(self, &mut other);
        (self.recorder, self.watch, self.scene.tap) =
            (other.recorder, other.watch, other.scene.tap);
        self.watch.forget();
        self.settle_attention();
        self.record_opening(true);
    }
}
