//! Finding a scenario's cast, and declaring the names that the scenario adds.

use std::{
    fs,
    path::{Path, PathBuf},
};

use foeman::{Cast, CastOptions};
use foeman_text::{Result, Source};

use super::{File, players::PlayerRole};
use crate::Stage;

/// The personality of agents in a scenario whose cast is empty: all defaults, no behaviors.
const WALKER: &str = "walker";

/// Personalities may use the scenario's stats, tags, facts, keys, areas and links undeclared.
pub(super) fn options(file: &File, players: &[PlayerRole], stage: &Stage) -> CastOptions {
    let mut options = CastOptions::default().with_units_per_meter(stage.units_per_meter());
    stage.declare(&mut options.vocabulary);
    for tag in players.iter().flat_map(|role| &role.player.tags) {
        options.vocabulary.tag(tag);
    }
    for (stat, _) in players.iter().flat_map(|role| &role.player.stats) {
        options.vocabulary.stat(stat);
    }
    for (fact, _) in file.facts.iter() {
        options.vocabulary.fact(fact.as_str(), 0.0);
    }
    options
}

pub(super) fn folder(file: &File, source: &Source) -> PathBuf {
    source.resolve(file.cast.as_ref().map_or("cast", |folder| folder))
}

/// The cast, and the files in its folder.
pub(super) fn load(
    file: &File,
    source: &Source,
    options: &CastOptions,
) -> Result<(Cast, Vec<PathBuf>)> {
    let folder = folder(file, source);
    if folder.is_dir() {
        load_folder(&folder, options)
    } else if let Some(named) = &file.cast {
        let error = named.error(format!("there is no folder {}", folder.display()));
        Err(error.with_help("name a folder of personalities, relative to this file"))
    } else {
        Ok((Cast::from_texts([(WALKER, "")], options)?, Vec::new()))
    }
}

pub(super) fn load_folder(folder: &Path, options: &CastOptions) -> Result<(Cast, Vec<PathBuf>)> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    let is_toml = |file: &PathBuf| file.extension().is_some_and(|e| e.eq_ignore_ascii_case("toml"));
    Ok((Cast::load(folder, options)?, files.filter(is_toml).collect()))
}

pub(super) fn or_walker(cast: Cast, options: &CastOptions) -> Result<Cast> {
    let is_empty = cast.personalities().next().is_none();
    if is_empty { Cast::from_texts([(WALKER, "")], options) } else { Ok(cast) }
}
