//! Puts a scenario's fixtures into a level, and takes them out again.

use foeman::{
    Level, LevelMut, Name, Vocabulary,
    nav::{Area, Door, DoorState, LevelError, Link},
};
use foeman_text::{Result, quote};
use glam::Vec3Swizzles;

use super::{
    Stage,
    fixtures::{DoorPosition, Fixture, Form, Handle},
};
use crate::replay::Prop;

impl Stage {
    /// Adds the names of the stage's door keys, areas and links.
    pub(crate) fn declare(&self, words: &mut Vocabulary) {
        for fixture in &self.fixtures {
            match &fixture.form {
                Form::Door { keys, .. } => keys.iter().fold(&mut *words, Vocabulary::door_key),
                Form::Area { .. } => words.area(&fixture.name),
                Form::Link { .. } => words.link_kind(&fixture.name),
                Form::Obstacle { .. } => continue,
            };
        }
    }

    /// Installs the fixtures that are there from the start.
    pub(crate) fn install_initial(&mut self, words: &Vocabulary) -> Result<()> {
        let mut first = self.fixtures.iter_mut().filter(|fixture| fixture.life.start == 0.0);
        first.try_for_each(|fixture| fixture.install(&mut (&mut self.level).into(), words))
    }
}

impl Fixture {
    pub(crate) fn install(&mut self, level: &mut LevelMut<'_>, words: &Vocabulary) -> Result<()> {
        let too_many = || self.written.error(format!("{} is one kind too many", quote(&self.name)));
        let added = match &self.form {
            &Form::Door { ends, height, state, ref keys } => {
                let state = door_state(state, keys, words);
                level.add_door(&Door::new(ends, height, state)).map(Handle::Door)
            }
            Form::Obstacle { obstacle, .. } => level.add_obstacle(obstacle).map(Handle::Obstacle),
            Form::Area { outline, heights } => {
                let kind = words.area_number(&self.name).ok_or_else(too_many)?;
                let area = Area::new(outline.iter().map(|corner| corner.xz()).collect(), kind);
                level.add_area(&area.with_heights(*heights)).map(Handle::Area)
            }
            &Form::Link { ends: [from, to], two_way, cost, .. } => {
                let kind = words.link_number(&self.name).ok_or_else(too_many)?;
                let cost = cost.unwrap_or(from.distance(to));
                let link =
                    Link::new(from, to).with_two_way(two_way).with_kind(kind).with_cost(cost);
                level.add_link(&link).map(Handle::Link)
            }
        };
        self.handle = Some(added.map_err(|cause| self.refused(cause))?);
        Ok(())
    }

    pub(crate) fn remove(&mut self, level: &mut LevelMut<'_>) -> Result<()> {
        let removed = match self.handle.take() {
            Some(Handle::Door(id)) => level.remove_door(id),
            Some(Handle::Obstacle(id)) => level.remove_obstacle(id),
            Some(Handle::Area(id)) => level.remove_area(id),
            Some(Handle::Link(id)) => level.remove_link(id),
            None => Ok(()),
        };
        removed.map_err(|cause| self.refused(cause))
    }

    pub(crate) fn refused(&self, cause: LevelError) -> foeman_text::Error {
        self.written.error(cause.to_string())
    }

    /// How the replay page draws it, if it is in the level.
    pub(crate) fn prop(&self, level: &Level) -> Option<Prop> {
        let heights = match self.form {
            Form::Door { ends, height, .. } => Some([ends[0].y, ends[0].y + height]),
            Form::Obstacle { .. } => self.obstacle(level).map(|it| [it.at.y, it.at.y + it.height]),
            Form::Area { heights, .. } => Some(heights),
            Form::Link { .. } => None,
        };
        let prop = self.prop_from_above(level)?;
        Some(match heights.filter(|_| level.is_side_view()) {
            Some(heights) => prop.upright(heights),
            None => prop,
        })
    }

    fn obstacle<'a>(&self, level: &'a Level) -> Option<&'a foeman::nav::Obstacle> {
        if let Handle::Obstacle(id) = self.handle? { level.obstacle(id) } else { None }
    }

    fn prop_from_above(&self, level: &Level) -> Option<Prop> {
        Some(match self.handle? {
            Handle::Door(id) => Prop::door(level.door(id)?, &self.name),
            Handle::Obstacle(id) => Prop::obstacle(level.obstacle(id)?, &self.name),
            Handle::Area(id) => {
                Prop::area(level.areas().find(|(known, _)| *known == id)?.1, level, &self.name)
            }
            Handle::Link(id) => Prop::link(level.link(id)?, &self.name),
        })
    }
}

pub(crate) fn door_state(state: DoorPosition, keys: &[Name], words: &Vocabulary) -> DoorState {
    let bits = keys.iter().filter_map(|key| words.key_bit(key));
    match state {
        DoorPosition::Open => DoorState::Open,
        DoorPosition::Locked => DoorState::Locked { keys: bits.fold(0, |all, bit| all | bit) },
        DoorPosition::Shut => DoorState::Shut,
    }
}
