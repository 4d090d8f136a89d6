//! Finding a scenario's cast, and telling it the scenario's own words.

use std::{fs, path::PathBuf};

use foeman::{Cast, CastOptions};
use foeman_text::{Fields, Result};

use super::players::PlayerRole;
use crate::Stage;

/// The personality of agents in a scenario whose cast is empty: all defaults, no behaviors.
const WALKER: &str = "walker";

/// Personalities may use the scenario's stats, tags, facts, keys, areas and links undeclared.
pub(super) fn options(
    scenario: &Fields,
    players: &[PlayerRole],
    stage: &Stage,
) -> Result<CastOptions> {
    let mut options = CastOptions::default().with_units_per_meter(stage.units_per_meter());
    stage.declare(&mut options.vocabulary);
    for tag in players.iter().flat_map(|role| &role.player.tags) {
        options.vocabulary.tag(tag);
    }
    for (stat, _) in players.iter().flat_map(|role| &role.player.stats) {
        options.vocabulary.stat(stat);
    }
    for fact in scenario.named("facts")? {
        options.vocabulary.fact(fact.name(), 0.0);
    }
    Ok(options)
}

pub(super) fn folder(scenario: &Fields) -> Result<PathBuf> {
    Ok(scenario.table().span().source().resolve(scenario.text("cast")?.unwrap_or("cast")))
}

/// The cast, and the files in its folder.
pub(super) fn load(scenario: &Fields, options: &CastOptions) -> Result<(Cast, Vec<PathBuf>)> {
    let folder = folder(scenario)?;
    if folder.is_dir() {
        let files = fs::read_dir(&folder).into_iter().flatten().flatten().map(|file| file.path());
        let is_toml =
            |file: &PathBuf| file.extension().is_some_and(|e| e.eq_ignore_ascii_case("toml"));
        Ok((Cast::load(&folder, options)?, files.filter(is_toml).collect()))
    } else if scenario.get("cast").is_none() {
        Ok((Cast::from_texts([(WALKER, "")], options)?, Vec::new()))
    } else {
        let error = scenario.error("cast", format!("there is no folder {}", folder.display()));
        Err(error.with_help("name a folder of personalities, relative to this file"))
    }
}

pub(super) fn or_walker(cast: Cast, options: &CastOptions) -> Result<Cast> {
    let is_empty = cast.personalities().next().is_none();
    if is_empty { Cast::from_texts([(WALKER, "")], options) } else { Ok(cast) }
}
