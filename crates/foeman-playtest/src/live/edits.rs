//! Puts edited director files into a running game, and notices edits that need a restart.

use std::path::Path;
use std::time::SystemTime;

use foeman::{Director, Markers, limits};
use foeman_text::{Error, Result, Source};

use crate::scenario::directors::markers;
use crate::{Sandbox, Scenario};

/// The files that a game was read from, as they were last seen.
pub(super) struct Edits<'a> {
    directors: Vec<DirectorFile<'a>>,
    markers: Markers,
    /// The scenario and the files of its level. Those can be large, so their text is not compared.
    stage: Vec<(&'a Path, Option<Stamp>)>,
}

type Stamp = (u64, SystemTime);

struct DirectorFile<'a> {
    /// Among the scenario's directors, and so among the world's.
    number: usize,
    path: &'a Path,
    seen: Result<String>,
    /// It may name a personality that is yet to be saved, so a new cast has it tried again.
    was_refused: bool,
}

impl<'a> Edits<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        let directors = scenario.directors.iter().enumerate().filter_map(|(number, role)| {
            let (path, seen) = (role.file.as_deref()?, Ok(role.director.text().to_owned()));
            Some(DirectorFile { number, path, seen, was_refused: false })
        });
        let directors: Vec<_> = directors.collect();
        let is_taken_up = |path: &Path| {
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
                || directors.iter().any(|it| it.path == path)
        };
        // The first input is the scenario.
        let inputs = scenario.stage().inputs().iter().enumerate();
        let stage = inputs.filter(|(index, path)| *index == 0 || !is_taken_up(path));
        let stage = stage.map(|(_, path)| (path.as_path(), stamp(path))).collect();
        Self { directors, markers: markers(scenario.stage()), stage }
    }

    /// The scenario or a file of its level, if one has changed since the last call.
    pub(super) fn changed_stage(&mut self) -> Option<&'a Path> {
        let mut changed = None;
        for (path, seen) in &mut self.stage {
            if std::mem::replace(seen, stamp(path)) != *seen {
                changed = Some(*path);
            }
        }
        changed
    }

    /// Applies what has changed, and gives the first fault in it. None if nothing has changed.
    pub(super) fn take(&mut self, sandbox: &mut Sandbox, has_new_cast: bool) -> Option<Result<()>> {
        let mut outcome = None;
        for file in &mut self.directors {
            let text = Source::read(file.path, limits::FILE_SIZE).map(|it| it.text().to_owned());
            if text != file.seen || (has_new_cast && file.was_refused) {
                file.seen = text;
                let applied = file.apply(sandbox, &self.markers);
                file.was_refused = applied.is_err();
                outcome = Some(outcome.unwrap_or(Ok(())).and(applied));
            }
        }
        outcome
    }
}

impl DirectorFile<'_> {
    fn apply(&self, sandbox: &mut Sandbox, markers: &Markers) -> Result<()> {
        let (world, text) = (sandbox.world(), self.seen.clone()?);
        let director = Director::from_bytes(self.path, text.as_bytes(), world.cast(), markers)?;
        let id = world.directors().nth(self.number).map(|it| it.id());
        id.map_or(Ok(()), |id| sandbox.set_director(id, &director).map_err(refused))
    }
}

fn stamp(path: &Path) -> Option<Stamp> {
    let about = path.metadata().ok()?;
    Some((about.len(), about.modified().ok()?))
}

pub(super) fn refused(cause: foeman::WorldError) -> Error {
    Error::new(cause.to_string())
}
