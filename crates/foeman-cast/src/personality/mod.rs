//! One kind of agent.

mod body;
mod file;
mod reaction;
mod tables;
mod weapon;

use std::sync::Arc;

use foeman_base::Name;
use foeman_crowd::{BodyDef, CrowdError, Mover, Space};
use foeman_nav::{BodySize, Level};
use foeman_text::Result;

use crate::assets::Assets;
use crate::behavior::Behavior;
use crate::behavior_types::Task;
use crate::effects::{Changes, Effects};
use crate::trigger::{Trigger, TriggerSet};

pub(crate) use self::file::*;
pub use self::{body::*, reaction::Reaction, tables::*, weapon::*};

/// One kind of agent, as its file and that file's ancestors describe it.
#[derive(Clone, Debug)]
pub struct Personality {
    #[doc(hidden)]
    pub name: Name,
    #[doc(hidden)]
    pub tags: Arc<[Name]>,
    #[doc(hidden)]
    pub team: Name,
    #[doc(hidden)]
    pub hostile_to: Option<Vec<Name>>,
    #[doc(hidden)]
    pub stats: Vec<(Name, f64)>,
    #[doc(hidden)]
    pub body: BodyDef,
    #[doc(hidden)]
    pub gait_clips: Option<GaitClips>,
    #[doc(hidden)]
    pub senses: Senses,
    #[doc(hidden)]
    pub think: Think,
    #[doc(hidden)]
    pub start: Start,
    #[doc(hidden)]
    pub flinch: Flinch,
    #[doc(hidden)]
    pub weapons: Vec<Weapon>,
    /// As written, then `(command)`, `(wary)` and the fallback.
    #[doc(hidden)]
    pub behaviors: Vec<Behavior>,
    #[doc(hidden)]
    pub reactions: Vec<Reaction>,
    /// What those are to.
    #[doc(hidden)]
    pub triggers: TriggerSet,
    #[doc(hidden)]
    pub per_second: Changes,
    #[doc(hidden)]
    pub attitudes: Vec<(Name, Attitude)>,
    #[doc(hidden)]
    pub voice: Voice,
    /// Its height when crouched.
    #[doc(hidden)]
    pub crouch: Option<f64>,
    #[doc(hidden)]
    pub phases: Vec<Phase>,
    #[doc(hidden)]
    pub cost: f64,
    /// What an attacker plays while it stands.
    #[doc(hidden)]
    pub standing_clips: Vec<crate::Clip>,
    /// Each item, with the chance that it is dropped.
    #[doc(hidden)]
    pub drops: Vec<(Name, f64)>,
    #[doc(hidden)]
    pub assets: Assets,
    /// The tags and behavior names that its formulas mention.
    #[doc(hidden)]
    pub words: Vec<Name>,
    /// The stats of targets that its formulas read, and that it therefore remembers.
    #[doc(hidden)]
    pub watched: Vec<usize>,
}

impl Personality {
    /// The stem of its file.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Its tags.
    pub fn tags(&self) -> &[Name] {
        &self.tags
    }

    /// The team that it joins unless its spawn names another.
    pub fn team(&self) -> &str {
        &self.team
    }

    /// Its size and how it moves.
    pub fn body(&self) -> &BodyDef {
        &self.body
    }

    /// The stats that it starts with.
    pub fn stats(&self) -> impl Iterator<Item = (&str, f64)> {
        self.stats.iter().map(|(name, value)| (name.as_str(), *value))
    }

    /// The names of its behaviors as written, without the fallback.
    pub fn behaviors(&self) -> impl ExactSizeIterator<Item = &str> {
        self.own_behaviors().iter().map(|behavior| behavior.name.as_str())
    }

    /// The names of its weapons.
    pub fn weapons(&self) -> impl ExactSizeIterator<Item = &str> {
        self.weapons.iter().map(|weapon| weapon.name.as_str())
    }

    /// The assets of the agent itself.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// How far it sees.
    pub fn sight(&self) -> f64 {
        self.senses.sight
    }

    /// The whole angle that it sees, in degrees.
    pub fn field_of_view(&self) -> f64 {
        self.senses.field_of_view
    }
}

#[doc(hidden)]
impl Personality {
    pub fn body_moved_by(&self, game: bool) -> BodyDef {
        let mut body = self.body.clone();
        body.mover = if game { Mover::Game } else { Mover::Crowd };
        body
    }

    /// The size of the surface that it starts on.
    pub fn size(&self) -> BodySize {
        self.body.size()
    }

    /// Whether the level is prepared for it. A volume and ledges are built as they are asked for.
    pub fn fits(&self, level: &Level) -> bool {
        match self.body.space(level) {
            Ok(Space::Surface(size)) => level.surface_for(size).is_some(),
            space => space.is_ok(),
        }
    }

    pub fn flies_freely(&self) -> bool {
        self.body.flight.is_some_and(|flight| flight.free)
    }

    /// Builds the space that its body needs. A flyer at an altitude has a second surface, for when it
    /// comes down.
    pub fn prepare(&self, level: &mut Level) -> Result<(), CrowdError> {
        let Space::Surface(size) = self.body.space(level)? else { return Ok(()) };
        let sizes = [size, size.with_altitude(0.0)];
        level.all_or_none(|level| {
            Ok(sizes.into_iter().try_for_each(|it| level.prepare(it).map(drop))?)
        })
    }

    /// Its behavior that can take over from one of an earlier version in mid-action: it has the
    /// same name and type, and needs no subject that the other did not have.
    pub fn successor_of(&self, old: &Behavior) -> Option<usize> {
        let subjects = |it: &Behavior| [it.needs.target, it.needs.ally, it.needs.object];
        self.behaviors.iter().position(|new| {
            (&new.name, &new.kind) == (&old.name, &old.kind)
                && subjects(new).into_iter().zip(subjects(old)).all(|(needs, had)| had || !needs)
        })
    }

    /// Whether it has a way of moving, a kind of weapon, or a behavior of this name or type.
    pub fn can(&self, ability: &str) -> bool {
        match ability {
            "fly" => self.body.flight.is_some(),
            "jump" if self.size().jump.is_some() => true,
            "walk" => self.body.flight.is_none() && self.body.limits.forward > 0.0,
            _ => {
                let is_it = |it: &Behavior| it.name == ability || it.kind == ability;
                self.weapons.iter().any(|weapon| weapon.kind == ability)
                    || self.own_behaviors().iter().any(is_it)
            }
        }
    }

    pub fn cruising_altitude(&self) -> f64 {
        self.body.cruising_altitude()
    }

    #[inline]
    pub fn own_behaviors(&self) -> &[Behavior] {
        &self.behaviors[..self.obeying()]
    }

    /// The index of the behavior that carries out commands.
    #[inline]
    pub fn obeying(&self) -> usize {
        self.behaviors.len() - 3
    }

    /// The index of the behavior that keeps it away from where it would be turned back.
    pub fn wary(&self) -> usize {
        self.behaviors.len() - 2
    }

    /// The index of the fallback among its behaviors.
    pub fn fallback(&self) -> usize {
        self.behaviors.len() - 1
    }

    /// Whether a noise, a glimpse or evidence can change what it does.
    pub fn heeds_disturbances(&self) -> bool {
        self.senses.notice > 0.0
            || self.triggers.has(Trigger::Heard)
            || self.behaviors.iter().any(Behavior::heeds_disturbances)
    }

    /// All that its reactions and steps can do.
    pub fn effects(&self) -> impl Iterator<Item = &Effects> {
        let nodes = self.behaviors.iter().flat_map(|it| &it.nodes).map(|it| &it.effects);
        self.reactions.iter().map(|it| &it.effects).chain(nodes)
    }

    /// The personalities that it can summon.
    pub fn summons(&self) -> impl Iterator<Item = &Name> {
        let steps = self.behaviors.iter().flat_map(|it| &it.steps);
        let calls = steps
            .filter_map(|it| if let Task::Summon(call) = &it.task { Some(call) } else { None });
        calls.flat_map(|call| call.spawn.iter().map(|(name, _)| &name.value))
    }

    /// The stat that it starts with; 0 if it has no such stat.
    pub fn stat(&self, name: &str) -> f64 {
        self.stats().find(|(known, _)| *known == name).map_or(0.0, |(_, value)| value)
    }
}
