//! Noises and alarms.

use foeman_pack::Pack;
use glam::DVec3;

use super::Known;
use crate::mind::Minds;
use crate::scene::{Me, Scene};
use crate::{AgentId, Event, Sense};

/// A sound that agents may hear.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pack)]
#[pack(growing)]
#[non_exhaustive]
pub struct Noise {
    /// Where it is made, on or near the ground.
    pub at: DVec3,
    /// How far it carries, in the open, to ordinary ears.
    pub radius: f64,
    /// Who made it. A hearer that already knows this target learns where it is; to any other it is
    /// only a noise.
    pub by: Option<AgentId>,
}

impl Noise {
    /// A sound made by nobody.
    pub fn new(at: DVec3, radius: f64) -> Self {
        Self { at, radius, by: None }
    }

    /// Says who did it.
    #[must_use]
    pub fn by(self, by: impl Into<Option<AgentId>>) -> Self {
        Self { by: by.into(), ..self }
    }
}

pub(crate) fn sound(noise: &Noise, scene: &Scene, minds: &mut Minds, events: &mut Vec<Event>) {
    let keenest = scene.cast.keenest_hearing();
    scene.around(noise.at, noise.radius * keenest, |id, _, _, distance| {
        let (Some(mind), Some(me)) = (minds.get_mut(id), scene.me(id)) else { return };
        let senses = &me.personality.senses;
        let carries = noise.radius * senses.hearing;
        let is_open =
            || scene.is_clear(me.body.eyes(), noise.at + DVec3::Y * (me.body.height / 2.0));
        let is_heard =
            distance < carries && (distance < carries * senses.through_walls || is_open());
        if !is_heard || noise.by == Some(id) {
            return;
        }
        let maker = noise.by.and_then(|by| Some((*mind.memory.get(by)?, scene.agents.get(by)?)));
        let mut is_urgent = mind.memory.noise.is_none();
        if let Some((known, it)) = maker {
            let news = Known { at: noise.at, known_at: scene.now, lost: false, ..known.unseen() };
            is_urgent |= mind.memory.learn(&me, news, it, Sense::Hearing, events);
        }
        mind.memory.hear(noise.at, scene.now);
        if is_urgent {
            mind.startle(me.personality, scene.now);
        }
    });
}

/// Passes on what the raiser believes, which need not be the truth.
pub(crate) fn spread_alarm(
    raiser: &Me<'_>,
    target: &Known,
    radius: f64,
    scene: &Scene,
    minds: &mut Minds,
    events: &mut Vec<Event>,
) {
    events.push(Event::Alarm {
        agent: raiser.id,
        target: target.agent,
        at: raiser.body.at,
        radius,
    });
    let news = Known {
        known_at: scene.now,
        lost: false,
        hurt_me_at: f64::NEG_INFINITY,
        ..target.unseen()
    };
    scene.allies(raiser, raiser.body.at, radius, |id, _, _, _| {
        let (Some(mind), Some(me)) = (minds.get_mut(id), scene.me(id)) else { return };
        if me.personality.senses.hearing > 0.0 {
            mind.alarmed_at = scene.now;
            mind.be_told(&me, scene, news, Sense::Told, events);
        }
    });
}
