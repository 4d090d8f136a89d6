//! Puts edited personality and director files into a running game.

use std::path::Path;

use foeman::{CastWatcher, Director, Markers, limits};
use foeman_text::{Error, Result, Source};

use crate::scenario::directors::markers;
use crate::{Sandbox, Scenario};

/// The files that a game was read from, as they were last seen.
pub(super) struct Edits<'a> {
    cast: Option<CastWatcher>,
    directors: Vec<DirectorFile<'a>>,
    markers: Markers,
}

struct DirectorFile<'a> {
    /// Among the scenario's directors, and so among the world's.
    number: usize,
    path: &'a Path,
    seen: Result<String>,
    /// It may name a personality that is yet to be saved, so a new cast has it tried again.
    was_refused: bool,
}

impl<'a> Edits<'a> {
    pub(super) fn new(scenario: &'a Scenario, cast: Option<CastWatcher>) -> Self {
        let directors = scenario.directors.iter().enumerate().filter_map(|(number, role)| {
            let (path, seen) = (role.file.as_deref()?, Ok(role.director.text().to_owned()));
            Some(DirectorFile { number, path, seen, was_refused: false })
        });
        Self { cast, directors: directors.collect(), markers: markers(scenario.stage()) }
    }

    /// Applies what has changed, and gives the first fault in it. None if nothing has changed.
    pub(super) fn take(&mut self, sandbox: &mut Sandbox) -> Option<Result<()>> {
        let cast = self.cast.as_mut().and_then(CastWatcher::poll);
        let mut outcome = cast.map(|cast| sandbox.set_cast(cast?).map_err(refused));
        let has_new_cast = matches!(outcome, Some(Ok(())));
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

fn refused(cause: foeman::WorldError) -> Error {
    Error::new(cause.to_string())
}
