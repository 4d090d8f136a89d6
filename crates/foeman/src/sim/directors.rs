//! Adding directors, and preparing the level for what they spawn.

use foeman_base::{DirectorId, SpawnTicket};
use foeman_cast::{Director, limits};
use foeman_scene::Scene;

use super::Simulation;
use crate::error::{Accepted, WorldError};

impl Simulation {
    pub(crate) fn add_director(&mut self, director: &Director) -> Accepted<DirectorId> {
        if self.directors.files().len() == limits::DIRECTORS {
            return Err(WorldError::TooManyDirectors);
        }
        self.prepare_for(director)?;
        Ok(self.directors.add(director, &self.scene, self.random.split()))
    }

    pub(crate) fn set_director(&mut self, id: DirectorId, director: &Director) -> Accepted<()> {
        self.directors.files().find(|file| file.0 == id).ok_or(WorldError::NoSuchDirector)?;
        self.prepare_for(director)?;
        let mut random = self.random;
        self.ask_directors(|directors, context| {
            directors.replace(id, director, &mut random, context)
        });
        self.random = random;
        Ok(())
    }

    pub(crate) fn remove_director(&mut self, id: DirectorId) -> Accepted<()> {
        let dismissed = self.ask_directors(|directors, context| directors.dismiss(id, context));
        dismissed.map(drop).ok_or(WorldError::NoSuchDirector)
    }

    pub(crate) fn answer_spawn(&mut self, ticket: SpawnTicket, is_allowed: bool) -> Accepted<()> {
        self.directors.answer_spawn(ticket, is_allowed).ok_or(WorldError::NoSuchProposal)
    }

    /// Builds surfaces for all that a director might spawn, since it cannot change the level.
    pub(crate) fn prepare_for(&mut self, director: &Director) -> Accepted<()> {
        let Scene { level, cast, .. } = &mut self.scene;
        let mut kinds = director.plan().kinds(cast);
        Ok(level.all_or_none(|level| kinds.try_for_each(|kind| kind.prepare(level)))?)
    }

    /// Prepares again after a cast or level change. A wave reports a kind that no longer fits.
    pub(crate) fn prepare_for_directors(&mut self) {
        let Scene { level, cast, .. } = &mut self.scene;
        for kind in self.directors.files().flat_map(|file| file.1.plan().kinds(cast)) {
            kind.prepare(level).ok();
        }
    }
}
