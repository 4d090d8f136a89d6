//! Levels, before they are given to a world.

pub mod file;
pub mod shapes;
pub mod spaces;

use std::ffi::c_char;

use foeman::{Level, Markers};
use foeman_levels::Marker;

use crate::abi::*;
use crate::vectors::{FoemanVec3, converted};

pub(crate) static LEVELS: Registry<Site> = Registry::of("level");

/// The ground and walls of a level, with its named places.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanLevel {
    /// Zero for none.
    pub bits: u64,
}

pub(crate) struct Site {
    pub(crate) level: Level,
    /// What director files may name.
    pub(crate) places: Markers,
    markers: Vec<Marker>,
    notes: Vec<String>,
}

impl Site {
    fn bare(level: Level) -> Self {
        Self { level, places: Markers::default(), markers: Vec::new(), notes: Vec::new() }
    }

    fn into_handle(self) -> FoemanLevel {
        FoemanLevel { bits: LEVELS.add(self) }
    }
}

/// Reads a baked level, as `foeman_level_to_bytes` gave it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_level_from_bytes(
    data: *const u8,
    size: usize,
    level: *mut FoemanLevel,
) -> FoemanStatus {
    answer(level, || Ok(Site::bare(Level::from_bytes(slice(data, size, "data")?)?).into_handle()))
}

/// The level as it was baked, which loads faster than its source. It has no markers or places.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_level_to_bytes(
    level: FoemanLevel,
    bytes: *mut FoemanBytes,
) -> FoemanStatus {
    answer(bytes, || LEVELS.read(level.bits, |site| Ok(lend_bytes(site.level.to_bytes()))))
}

/// Names a place for the director files of worlds that are made from now on. It may have an
/// outline, and several may share a name. A level file's markers are places already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_level_add_place(
    level: FoemanLevel,
    name: *const c_char,
    at: FoemanVec3,
    outline: *const FoemanVec3,
    count: usize,
) -> FoemanStatus {
    call(|| {
        LEVELS.write(level.bits, |site| {
            site.places.add(text(name, "name")?, at.into(), &converted(outline, count, "outline")?);
            Ok(())
        })
    })
}

/// What was assumed or left out in reading it, one sentence to a line, for the level's maker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_level_notes(
    level: FoemanLevel,
    notes: *mut *const c_char,
) -> FoemanStatus {
    answer(notes, || LEVELS.read(level.bits, |site| Ok(lend_text(site.notes.join("\n")))))
}

/// Frees a level. Worlds that use it keep their own copy.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_level_free(level: FoemanLevel) -> FoemanStatus {
    call(|| LEVELS.free(level.bits))
}
