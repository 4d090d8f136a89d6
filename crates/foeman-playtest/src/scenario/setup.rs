//! A scenario's `[[teams]]`, `[[objects]]`, `[[lights]]` and `[facts]`: the world before anyone spawns.

use foeman::{DVec3, Name, Object};
use foeman_text::{Bounds, Result, Whole, kinds, meters, required, settings};

use super::File;
use crate::format::{Array, Distance, Label, Length};
use crate::stage::{PlaceRef, Stage};

type Users = Whole<1, 1000>;

kinds! {
    Interval: number, Bounds::between(0.0, 1.0), " s";
}

settings! {
    pub(super) struct TeamKeys {
        /// The team.
        name: Option<Label>,
        /// Teams with which it is at war.
        hostile: Array<Label>,
        /// Teams with which it is at peace.
        friendly: Array<Label>,
    }

    pub(super) struct ObjectKeys {
        /// What behaviors call it, such as `bell`.
        kind: Option<Label>,
        /// Where it stands. A name places one at each marker of that name.
        at: Option<PlaceRef>,
        /// How many can use it at once.
        users: usize as "Users" = 1,
    }

    pub(super) struct LightKeys {
        /// What cues call it. Default: `lamp`.
        name: Option<Label>,
        /// Where it is. A name places one at each marker of that name.
        at: Option<PlaceRef>,
        /// It gives full light within half of this, fading to none at it.
        radius: f64 as "Length" = meters(6.0),
    }

pub(super) struct DetailKeys {
        /// An agent is far when no player is within this.
        distance: f64 as "Distance" = meters(40.0),
        /// The time between its updates then.
        interval: f64 as "Interval" = 0.5,
    }
}

#[derive(Clone, Default)]
pub(crate) struct Setup {
    /// Two teams, and whether they are hostile.
    pub(crate) relations: Vec<(Name, Name, bool)>,
    pub(crate) objects: Vec<Object>,
    pub(crate) ambient_light: Option<f64>,
    /// Each with its name, place and radius.
    pub(crate) lamps: Vec<(Name, DVec3, f64)>,
    pub(crate) facts: Vec<(Name, f64)>,
    /// The distance and the interval.
    pub(crate) level_of_detail: Option<(f64, f64)>,
}

impl Setup {
    pub(super) fn read(file: &File, stage: &Stage) -> Result<Self> {
        let mut setup = Self::default();
        for team in file.teams.iter() {
            let name = required!(team.name)?;
            for (others, is_hostile) in [(&team.hostile, true), (&team.friendly, false)] {
                let relations = others.iter().map(|it| (name.name(), it.name(), is_hostile));
                setup.relations.extend(relations);
            }
        }
        for object in file.objects.iter() {
            let kind = required!(object.kind)?;
            for place in stage.places(required!(object.at)?)? {
                setup.objects.push(Object::new(kind.name(), place.at).with_users(object.users));
            }
        }
        setup.ambient_light =
            file.level.as_ref().map(|level| level.light).filter(|&light| light < 1.0);
        for lamp in file.lights.iter() {
            let name = lamp.name.as_ref().map_or("lamp".into(), Label::name);
            let places = stage.places(required!(lamp.at)?)?;
            setup.lamps.extend(places.iter().map(|place| (name.clone(), place.at, lamp.radius)));
            if setup.lamps.len() > foeman::limits::LAMPS {
                return Err(
                    lamp.error("at", format!("the limit is {} lamps", foeman::limits::LAMPS))
                );
            }
        }
        setup.facts.extend(file.facts.iter().map(|(fact, value)| (fact.as_str().into(), *value)));
        setup.level_of_detail = file.level_of_detail.as_ref().map(|it| (it.distance, it.interval));
        Ok(setup)
    }
}
