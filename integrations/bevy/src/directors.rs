//! Directors as entities, each run from a file that may be edited.

use std::collections::BTreeMap;

use bevy_asset::AssetPath;
use bevy_ecs::prelude::{Commands, Component, Discard, Entity, On, Query, Res, ResMut};
use bevy_math::Vec3;
use foeman::{DirectorId, Error, Markers, Name, World};
use foeman_levels::LevelFile;

use crate::files::{Contents, Files, WatchedFile};
use crate::messages::Reports;
use crate::{Foeman, Space};

/// Runs a director file until the entity is despawned or disabled, and takes in edits to the file.
/// The agents that it spawns get entities, and stay when it goes.
///
/// The file can name the markers of the level file, and the places and zones that are given here.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
pub struct Director {
    path: AssetPath<'static>,
    /// Each is a name with a point, or with the corners of an outline.
    places: Vec<(Name, Vec<Vec3>)>,
}

impl Director {
    /// The director in this asset.
    pub fn new(path: impl Into<AssetPath<'static>>) -> Self {
        Self { path: path.into(), places: Vec::new() }
    }

    /// Names a point, as for `spawn_points`. Several may share a name.
    #[must_use]
    pub fn with_place(self, name: impl Into<Name>, at: Vec3) -> Self {
        self.with_zone(name, [at])
    }

    /// Names an outline, as for `zone`.
    #[must_use]
    pub fn with_zone(
        mut self,
        name: impl Into<Name>,
        corners: impl IntoIterator<Item = Vec3>,
    ) -> Self {
        self.places.push((name.into(), corners.into_iter().collect()));
        self
    }

    fn markers(&self, level_file: Option<&LevelFile>, space: Space) -> Result<Markers, Error> {
        let mut markers = Markers::default();
        for (name, marker) in level_file.into_iter().flat_map(LevelFile::places) {
            markers.add(name, marker.at, marker.points());
        }
        for (name, corners) in &self.places {
            let corners: Vec<_> = corners.iter().map(|&corner| space.to_foeman(corner)).collect();
            let middle = corners.iter().sum::<foeman::DVec3>() / corners.len() as f64;
            if !middle.is_finite() {
                let fault = format!("the place `{name}` has no point, or one that is not finite");
                return Err(Error::new(fault).in_file(&self.path));
            }
            markers.add(name, middle, &corners);
        }
        Ok(markers)
    }
}

/// A director's file as it now is; none while it is first being read.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub(crate) struct DirectorFile {
    file: WatchedFile,
    pub(crate) contents: Option<Contents>,
}

/// Which entity is which director.
#[derive(Debug, Default)]
pub(crate) struct Seats(BTreeMap<Entity, Seat>);

#[derive(Debug, Default)]
struct Seat {
    at_work: Option<(DirectorId, Name)>,
    /// What was last compiled, well or badly.
    tried: Option<Contents>,
}

impl Seats {
    pub(crate) fn id(&self, entity: Entity) -> Option<DirectorId> {
        Some(self.0.get(&entity)?.at_work.as_ref()?.0)
    }

    /// Has every file compiled again, as after an edit to the cast that it is checked against.
    pub(crate) fn try_again(&mut self) {
        self.0.values_mut().for_each(|seat| seat.tried = None);
    }

    /// Finds each director by name in a world that has just been loaded.
    pub(crate) fn rebind(&mut self, world: &World) {
        let mut seekers: Vec<_> = std::mem::take(&mut self.0)
            .into_iter()
            .filter_map(|(entity, seat)| Some((seat.at_work?, entity)))
            .collect();
        seekers.sort();
        for ((_, name), entity) in seekers {
            let at_work = self.vacancy(world, &name).map(|id| (id, name));
            self.0.insert(entity, Seat { at_work, tried: None });
        }
    }

    /// Takes an entity's director out of the world.
    pub(crate) fn vacate(&mut self, entity: Entity, world: &mut World) {
        if let Some((id, _)) = self.0.remove(&entity).and_then(|seat| seat.at_work) {
            // It fails only if the game has removed the director itself.
            world.remove_director(id).ok();
        }
    }

    /// A director of this name that has no entity, as one from a save has not.
    fn vacancy(&self, world: &World, name: &Name) -> Option<DirectorId> {
        let namesakes = world.directors().filter(|it| it.director().name() == name);
        namesakes.map(|it| it.id()).find(|&id| self.0.keys().all(|&it| self.id(it) != Some(id)))
    }

    /// Whether this replaced another version of the director.
    fn install(
        &mut self,
        entity: Entity,
        director: &foeman::Director,
        world: &mut World,
    ) -> Result<bool, foeman::WorldError> {
        let id = self.id(entity).or_else(|| self.vacancy(world, director.name()));
        let running = id.and_then(|id| world.director(id).ok());
        // Setting a director breaks off its tactics, so one that has not changed is left alone.
        let is_edited = running
            .map(|it| it.director())
            .is_some_and(|it| it.text() != director.text() || it.markers() != director.markers());
        let id = match running.map(|it| it.id()) {
            Some(id) if is_edited => world.set_director(id, director).map(|()| id)?,
            Some(id) => id,
            None => world.add_director(director)?,
        };
        self.0.entry(entity).or_default().at_work = Some((id, director.name().clone()));
        Ok(is_edited)
    }
}

pub(crate) fn watch(
    mut commands: Commands,
    directors: Query<(Entity, &Director, Option<&mut DirectorFile>)>,
    files: Files,
) {
    for (entity, director, watched) in directors {
        match watched {
            Some(mut watched) => {
                watched.contents = files.contents(&watched.file).or(watched.contents.take());
            }
            None => {
                let file = files.watch(director.path.clone());
                let contents = files.contents(&file);
                commands.entity(entity).try_insert(DirectorFile { file, contents });
            }
        }
    }
}

pub(crate) fn direct(
    mut foeman: ResMut<Foeman>,
    directors: Query<(Entity, &Director, &DirectorFile)>,
    space: Res<Space>,
    mut reports: Reports,
) {
    let Foeman { world, seats, level_file, .. } = &mut *foeman;
    let mut directors: Vec<_> = directors.iter().collect();
    directors.sort_by_key(|(entity, ..)| entity.index_u32());
    for (entity, director, file) in directors {
        let (Some(contents), path) = (&file.contents, &director.path) else { continue };
        let seat = seats.0.entry(entity).or_default();
        let before = seat.tried.replace(contents.clone());
        if before.as_ref() == Some(contents) {
            continue;
        }
        let installed = contents.clone().and_then(|bytes| {
            let markers = director.markers(level_file.as_ref(), *space)?;
            let file = path.path().to_string_lossy();
            let compiled = foeman::Director::from_bytes(&*file, &bytes, world.cast(), &markers)?;
            let refusal = |error: foeman::WorldError| Error::new(error.to_string()).in_file(path);
            seats.install(entity, &compiled, world).map_err(refusal)
        });
        match installed {
            // Undoing a bad edit counts too, so that a game can take its message off the screen.
            Ok(is_edited) if is_edited || before.is_some() => reports.reloaded(path),
            Ok(_) => {}
            Err(error) => reports.bad_file(error),
        }
    }
}

pub(crate) fn dismiss(
    discarded: On<Discard, Director>,
    foeman: Option<ResMut<Foeman>>,
    mut commands: Commands,
) {
    commands.entity(discarded.entity).try_remove::<DirectorFile>();
    if let Some(mut foeman) = foeman {
        let Foeman { world, seats, .. } = &mut *foeman;
        seats.vacate(discarded.entity, world);
    }
}
