//! `foeman check`

use std::path::{Path, PathBuf};

use clap::Args;
use foeman::{Cast, CastOptions, Vocabulary};
use foeman_levels::{Options, is_level_file};
use foeman_playtest::{Sandbox, Scenario, Stage, limits::MAX_SCENARIO_BYTES};
use foeman_text::{Error, Result, Source, Table};

use crate::{
    arguments::{is_toml, tell_notes},
    output::{print, tell},
};

#[derive(Args)]
pub(crate) struct Check {
    /// Scenarios, personalities, level files, or folders of scenarios or of personalities
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

impl Check {
    /// Goes on after a fault, so that one call reports a fault of each file.
    pub(crate) fn execute(self) -> Result<()> {
        let mut faults: Vec<Error> = Vec::new();
        for path in self.paths.iter().flat_map(|path| scenarios_in(path)) {
            match check(&path) {
                Ok(what) => print(format_args!("ok: {}, {what}", path.display()))?,
                Err(fault) if faults.contains(&fault) => {}
                Err(fault) => faults.push(fault),
            }
        }
        let last = faults.pop();
        faults.iter().for_each(|fault| tell(format_args!("error: {fault}\n")));
        last.map_or(Ok(()), Err)
    }
}

/// The scenarios of a project's folder; for a cast's folder or a file, the path itself.
fn scenarios_in(path: &Path) -> Vec<PathBuf> {
    let files = std::fs::read_dir(path).into_iter().flatten().flatten().map(|file| file.path());
    let mut files: Vec<_> = files.filter(|file| is_toml(file)).collect();
    files.sort();
    // A file that cannot be read might be a scenario, so it is kept for its fault to be shown.
    let verdicts: Vec<_> = files.iter().map(|file| is_scenario(file).ok()).collect();
    if !verdicts.contains(&Some(true)) {
        return vec![path.to_owned()];
    }
    let kept = files.into_iter().zip(verdicts).filter(|(_, verdict)| *verdict != Some(false));
    kept.map(|(file, _)| file).collect()
}

fn is_scenario(file: &Path) -> Result<bool> {
    Ok(Scenario::is_one(&Table::parse(&Source::read(file, MAX_SCENARIO_BYTES)?)?))
}

/// Says what was checked.
fn check(path: &Path) -> Result<String> {
    let options = CastOptions::default();
    if path.is_dir() {
        Ok(format!("a cast of {}", Cast::load(path, &options)?.personalities().count()))
    } else if is_level_file(path) {
        tell_notes(&Stage::from_level_file(path, &Options::default(), 1.0)?);
        Ok("a level".to_owned())
    } else if path.file_stem().is_some_and(|stem| stem == "_declarations") {
        Vocabulary::load(path).map(|_| "a game's declarations".to_owned())
    } else if is_scenario(path)? {
        let scenario = Scenario::load(path)?;
        tell_notes(scenario.stage());
        Sandbox::new(&scenario).advance()?;
        Ok(format!("a scenario with a cast of {}", scenario.cast().personalities().count()))
    } else {
        Cast::load_one(path, &options).map(|_| "a personality".to_owned())
    }
}
