//! Casts: reading them, looking into them, and watching their folder.

use std::ffi::c_char;

use foeman::{Cast, CastOptions, CastWatcher, Personality};
use foeman_text::Source;

use crate::abi::*;

pub(crate) static CASTS: Registry<Cast> = Registry::of("cast");
static WATCHERS: Registry<CastWatcher> = Registry::of("cast watcher");

/// A set of personalities, checked and compiled.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanCast {
    /// Zero for none.
    pub bits: u64,
}

/// Notices when the files of a cast change, for editing while the game runs.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanCastWatcher {
    /// Zero for none.
    pub bits: u64,
}

/// How to read a cast. The game's own names go in its `_declarations.toml`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanCastOptions {
    /// The game's units in a metre: 64, say, in pixels. It scales defaults only. The default is 1.
    pub units_per_meter: f64,
}

impl Growable for FoemanCastOptions {}

/// A file in memory.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanFile {
    /// Its name, with its extension.
    pub name: *const c_char,
    /// Its contents.
    pub data: *const u8,
    /// Their length in bytes.
    pub size: usize,
}

impl FoemanFile {
    pub(crate) unsafe fn parts<'a>(&self) -> Result<(&'a str, &'a [u8])> {
        Ok((text(self.name, "name")?, slice(self.data, self.size, "data")?))
    }
}

unsafe fn cast_options(options: *const FoemanCastOptions, size: usize) -> Result<CastOptions> {
    let units_per_meter =
        given(grown_or_zero(options, size, "options")?.units_per_meter).unwrap_or(1.0);
    Ok(CastOptions::default().with_units_per_meter(units_per_meter))
}

pub(crate) fn handle_of(cast: Cast) -> FoemanCast {
    FoemanCast { bits: CASTS.add(cast) }
}

pub(crate) fn personality_in<'a>(cast: &'a Cast, name: &str) -> Result<&'a Personality> {
    cast.personality(name).ok_or_else(|| Fault::unknown("personality", name))
}

/// Reads every `.toml` file in a folder. A file's stem is its personality's name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_cast_load(
    folder: *const c_char,
    options: *const FoemanCastOptions,
    options_size: usize,
    cast: *mut FoemanCast,
) -> FoemanStatus {
    answer(cast, || {
        Ok(handle_of(Cast::load(text(folder, "folder")?, &cast_options(options, options_size)?)?))
    })
}

/// Reads personality files that are in memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_cast_from_files(
    files: *const FoemanFile,
    count: usize,
    options: *const FoemanCastOptions,
    options_size: usize,
    cast: *mut FoemanCast,
) -> FoemanStatus {
    answer(cast, || {
        let mut texts = Vec::new();
        for file in slice(files, count, "files")? {
            let (name, bytes) = file.parts()?;
            texts.push((name, Source::from_bytes(name, bytes, foeman::limits::FILE_SIZE)?));
        }
        let texts = texts.iter().map(|(name, source)| (name, source.text()));
        Ok(handle_of(Cast::from_texts(texts, &cast_options(options, options_size)?)?))
    })
}

/// Frees a cast. Worlds that use it keep their own copy.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_cast_free(cast: FoemanCast) -> FoemanStatus {
    call(|| CASTS.free(cast.bits))
}

/// The name of every personality, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_cast_personalities(
    cast: FoemanCast,
    names: *mut FoemanName,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(names, item_size, capacity, count)?;
        CASTS.read(cast.bits, |cast| {
            list.fill(cast.personalities().map(|it| FoemanName::of(it.name())))
        })
    })
}

/// What is probably a mistake in its files, in paragraphs for a designer; empty if nothing is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_cast_lints(
    cast: FoemanCast,
    warnings: *mut *const c_char,
) -> FoemanStatus {
    answer(warnings, || {
        CASTS.read(cast.bits, |cast| {
            let lints: Vec<String> = cast.lints(None).iter().map(ToString::to_string).collect();
            Ok(lend_text(lints.join("\n\n")))
        })
    })
}

/// A personality's own `assets` table as JSON, with whole arrays, for loading ahead of time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_cast_assets_json(
    cast: FoemanCast,
    personality: *const c_char,
    json: *mut *const c_char,
) -> FoemanStatus {
    answer(json, || {
        CASTS.read(cast.bits, |cast| {
            let assets = personality_in(cast, text(personality, "personality")?)?.assets().all();
            Ok(lend_text(
                assets.map(|(name, value)| (name, value.clone())).collect::<serde_json::Value>(),
            ))
        })
    })
}

/// Starts to watch a folder, from its files as they are now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_cast_watcher_new(
    folder: *const c_char,
    options: *const FoemanCastOptions,
    options_size: usize,
    watcher: *mut FoemanCastWatcher,
) -> FoemanStatus {
    answer(watcher, || {
        let watcher =
            CastWatcher::new(text(folder, "folder")?, &cast_options(options, options_size)?);
        Ok(FoemanCastWatcher { bits: WATCHERS.add(watcher) })
    })
}

/// Gives the new cast, or fails with what is wrong with it, once for each change; otherwise it
/// gives none. It reads the files, so call it a few times a second and not every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_cast_watcher_poll(
    watcher: FoemanCastWatcher,
    cast: *mut FoemanCast,
) -> FoemanStatus {
    answer(cast, || {
        WATCHERS.write(watcher.bits, |watcher| {
            Ok(watcher.poll().transpose()?.map(handle_of).unwrap_or_default())
        })
    })
}

/// Frees a watcher.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_cast_watcher_free(watcher: FoemanCastWatcher) -> FoemanStatus {
    call(|| WATCHERS.free(watcher.bits))
}
