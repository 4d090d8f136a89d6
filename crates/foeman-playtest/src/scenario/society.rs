//! A scenario's `[[teams]]`, `[[objects]]` and `[facts]`: what agents find when they arrive.

use foeman::{Name, Object};
use foeman_text::{Bounds, Fields, Key, Kind, Result};

use super::{entries, names::checked};
use crate::{Stage, stage::PLACE};

pub(super) const TEAM: &[Key] = &[
    Key::new("name", Kind::Text, "The team."),
    Key::new("hostile", Kind::List(&Kind::Text), "Teams with which it is at war."),
    Key::new("friendly", Kind::List(&Kind::Text), "Teams with which it is at peace."),
];

pub(super) const OBJECT: &[Key] = &[
    Key::new("kind", Kind::Text, "What behaviors call it, such as `bell`."),
    Key::new("at", PLACE, "Where it stands. A name places one at each marker of that name."),
    Key::new("users", Kind::Whole(1, 1000), "How many can use it at once.").default("1"),
];

#[derive(Clone, Default)]
pub(crate) struct Society {
    /// Two teams, and whether they are hostile.
    pub(crate) relations: Vec<(Name, Name, bool)>,
    pub(crate) objects: Vec<Object>,
    pub(crate) facts: Vec<(Name, f64)>,
}

impl Society {
    pub(super) fn read(scenario: &Fields, stage: &Stage) -> Result<Self> {
        let mut society = Self::default();
        for team in entries(scenario, "teams")? {
            let name = checked(team.require("name")?)?;
            for (key, is_hostile) in [("hostile", true), ("friendly", false)] {
                for other in team.list(key)? {
                    society.relations.push((name.into(), checked(other)?.into(), is_hostile));
                }
            }
        }
        for object in entries(scenario, "objects")? {
            let kind = checked(object.require("kind")?)?;
            let users = object.whole("users")?.unwrap_or(1);
            for place in stage.places(object.require("at")?)? {
                society.objects.push(Object::new(kind, place.at).with_users(users));
            }
        }
        for fact in scenario.named("facts")? {
            society.facts.push((fact.name().into(), fact.value().number(Bounds::ANY)?));
        }
        Ok(society)
    }
}
