//! Saving and loading.
//!
//! A file is the signature, the version, the length of the contents, the contents, and the CRC-32 of
//! all that went before.

mod bytes;
mod contents;
mod edits;
mod patch;
mod spots;
mod surfaces;

use std::sync::Arc;

use bytes::{Stored, damaged, read_block, write_block};
use contents::Contents;
pub(super) use edits::{Edit, Journal};
pub use patch::{Blueprint, Patch};

use super::Level;
use super::changes::Log;
use super::validate::{check_door, check_link, checked_area};
use crate::limits::MAX_FIXTURES;
use crate::scene::solid::Solid;
use crate::scene::{Placed, Scene, View};
use crate::{LevelError, SurfaceId, check};

/// The version that holds the level as it was described, and the one that holds its surfaces as well.
const DESCRIBED: u32 = 1;
const PREPARED: u32 = 2;

impl Level {
    /// The bytes with which every saved level starts.
    pub const SIGNATURE: &[u8] = b"foeman level\0";

    /// The whole level as it is now: its chunks, with baked ground as it was baked, all that has been
    /// added, its recent changes and the sizes that it is prepared for. The same level gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        Self::file(DESCRIBED, |out| self.contents().write(out))
    }

    /// As [`to_bytes`](Self::to_bytes), and with the surfaces too, so that loading does not build them.
    ///
    /// The file is much larger. A later release opens it as well, but builds the surfaces again.
    pub fn to_prepared_bytes(&self) -> Vec<u8> {
        Self::file(PREPARED, |out| {
            self.contents().write(out);
            write_block(out, |out| out.extend(surfaces::BUILDER.as_bytes()));
            for number in 0..self.surfaces.len() as u32 {
                let surface = self.surface(SurfaceId(number));
                write_block(out, |out| surfaces::write(surface, &self.scene, out));
            }
        })
    }

    fn file(version: u32, fill: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
        let mut file = Self::SIGNATURE.to_vec();
        version.write(&mut file);
        write_block(&mut file, fill);
        crc32fast::hash(&file).write(&mut file);
        file
    }

    fn contents(&self) -> Contents {
        let Scene { chunks, obstacles, doors, areas, links, .. } = &*self.scene;
        Contents {
            scale: self.scale,
            has_heights: self.scene.has_heights(),
            next_id: self.next_id,
            chunks: chunks.iter().map(|(id, chunk)| (id, chunk.source.clone())).collect(),
            obstacles: obstacles.iter().map(|(id, item)| (id, item.0.clone())).collect(),
            doors: doors.iter().map(|(id, door)| (id, *door)).collect(),
            areas: areas.iter().map(|(id, item)| (id, item.0.clone())).collect(),
            links: links.iter().map(|(id, link)| (*id, *link)).collect(),
            sizes: self.surfaces.iter().map(|slot| (slot.size(), slot.has_landmarks())).collect(),
            revision: self.log.revision,
            changes: self.log.recent.iter().copied().collect(),
        }
    }

    /// Loads what [`to_bytes`](Self::to_bytes) or [`to_prepared_bytes`](Self::to_prepared_bytes) saved,
    /// and builds any surface that is not in the file.
    ///
    /// Handles keep their meaning, and every query gives the same bits as it did on the original.
    /// A [`Spot`](crate::Spot) does not carry over: save its point, and find it again.
    pub fn from_bytes(file: &[u8]) -> Result<Self, LevelError> {
        let mut input =
            file.strip_prefix(Self::SIGNATURE).ok_or_else(|| damaged("it is not a saved level"))?;
        let (version, length) = <(u32, u64)>::read(&mut input)?;
        if !(DESCRIBED..=PREPARED).contains(&version) {
            return Err(damaged(format!(
                "it is of version {version}, and this release reads up to version {PREPARED}"
            )));
        }
        let Some((mut body, checksum)) =
            input.split_last_chunk().filter(|(body, _)| body.len() as u64 >= length)
        else {
            return Err(damaged("it is cut short"));
        };
        if body.len() as u64 != length
            || u32::from_le_bytes(*checksum) != crc32fast::hash(&file[..file.len() - 4])
        {
            return Err(damaged("it is damaged: its checksum does not match"));
        }
        let contents = Contents::read(&mut body)?;
        let mut stored = Vec::new();
        if version == PREPARED {
            let is_usable = read_block(&mut body)? == surfaces::BUILDER.as_bytes();
            for _ in &contents.sizes {
                stored.extend(Some(read_block(&mut body)?).filter(|_| is_usable));
            }
        }
        if !body.is_empty() {
            return Err(damaged("it has bytes left over"));
        }
        Self::restore(contents, &stored).map_err(|error| match error {
            LevelError::BadSave { .. } => error,
            _ => damaged(error.to_string()),
        })
    }

    /// Everything is checked as it was when first added: a checksum shows only that nothing changed since.
    fn restore(contents: Contents, stored: &[&[u8]]) -> Result<Self, LevelError> {
        let Contents { scale, has_heights, next_id, revision, changes, .. } = contents;
        check::places("the level", &[scale.bounds.min, scale.bounds.max])?;
        check::length("the level's width", scale.bounds.size().min_element() / 2.0)?;

        let placed = checked(contents.chunks, next_id, |chunk| Placed::new(chunk).map(Arc::new))?;
        let view = placed.iter().find_map(|it| it.1.view());
        let view = view.unwrap_or(if has_heights { View::Meshes } else { View::Flat });
        let mut scene = Scene { view, ..Scene::default() };
        scene.chunks.put(placed);
        scene.obstacles.put(checked(contents.obstacles, next_id, |it| {
            Solid::obstacle(&it).map(|solid| (it, solid))
        })?);
        scene.doors.put(checked(contents.doors, next_id, |door| check_door(&door).map(|()| door))?);
        scene.areas.put(checked(contents.areas, next_id, checked_area)?);
        let sound = checked(contents.links, next_id, |link| check_link(&link).map(|()| link))?;
        scene.links.extend(sound);
        let log = Log::restore(revision, changes);
        let Some(log) = log.filter(|_| {
            scene.has_heights() == has_heights
                && scene.chunks.iter().all(|(_, chunk)| chunk.view().is_none_or(|it| it == view))
        }) else {
            return Err(damaged("its parts contradict each other"));
        };
        let mut level = Self::unprepared(scene, scale, next_id, log);
        for (number, (size, has_landmarks)) in contents.sizes.into_iter().enumerate() {
            let layout = level.layout_for(size)?;
            let read =
                |bytes| surfaces::read(bytes, &level.scene, (size, has_landmarks), layout).ok();
            let bytes = stored.get(number).filter(|_| level.surface_id(size).is_none());
            match bytes.copied().and_then(read) {
                Some(surface) => level.add_surface(surface),
                None => level.prepare_as(size, has_landmarks)?,
            };
        }
        Ok(level)
    }
}

fn checked<A, B>(
    items: Vec<(u32, A)>,
    next_id: u32,
    check: impl Fn(A) -> Result<B, LevelError>,
) -> Result<Vec<(u32, B)>, LevelError> {
    check::count("parts of one kind", items.len(), MAX_FIXTURES)?;
    if !items.iter().map(|item| item.0).chain([next_id]).is_sorted_by(|a, b| a < b) {
        return Err(damaged("its handles are out of order"));
    }
    items.into_iter().map(|(id, item)| Ok((id, check(item)?))).collect()
}
