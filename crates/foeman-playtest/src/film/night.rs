//! Darkness, lamps, evidence and the ways of sounds, as props.

use foeman::{DVec3, Event, Lamp, World};

use super::props::PropSet;
use crate::replay::{Prop, PropKind, Replay};

/// Seconds for which the way of a sound stays drawn, and the most that are drawn at once.
const SOUND_SECONDS: f64 = 1.0;
const MOST_SOUNDS: usize = 8;
/// With more evidence than this, as after a battle, none is drawn.
const MOST_EVIDENCE: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Night {
    /// The ambient light and the lamps as they were last drawn.
    lit: Option<(f64, Vec<Lamp>)>,
    lights: PropSet,
    traces: PropSet,
    /// Each slot's way, and the time at which that goes.
    sounds: [Option<(Vec<DVec3>, f64)>; MOST_SOUNDS],
}

fn prop(kind: PropKind, number: usize, points: Vec<DVec3>, radius: f64) -> (String, Prop) {
    (format!("{kind:?} {number}"), Prop { kind, points, radius, ..Prop::default() })
}

impl Night {
    pub(super) fn film<'a>(
        &mut self,
        replay: &mut Replay,
        tick: u64,
        world: &World,
        events: impl Iterator<Item = &'a Event>,
    ) {
        let (ambient, lamps) = (world.ambient_light(), world.lamps());
        if self.lit.as_ref().is_none_or(|(light, known)| *light != ambient || known != lamps) {
            self.lit = Some((ambient, lamps.to_vec()));
            let corner = foeman::nav::plane::raised(world.level().bounds().min, 0.0);
            let darkness =
                (ambient < 1.0).then(|| prop(PropKind::Darkness, 0, vec![corner], 1.0 - ambient));
            let kind = |lamp: &Lamp| if lamp.is_lit { PropKind::Lamp } else { PropKind::UnlitLamp };
            let lamps =
                lamps.iter().map(|it| prop(kind(it), it.object.index(), vec![it.at], it.radius));
            self.lights.show(replay, tick, lamps.chain(darkness));
        }

        self.hear(world, events);
        let sounds = self.sounds.iter().enumerate();
        let sounds = sounds.filter_map(|(slot, it)| {
            Some(prop(PropKind::Sound, slot, it.as_ref()?.0.clone(), 0.0))
        });
        let are_few = world.evidence().nth(MOST_EVIDENCE).is_none();
        let matters = world.cast().heeds_disturbances();
        let evidence = world.evidence().take_while(|_| are_few && matters).enumerate();
        let evidence = evidence.map(|(number, at)| prop(PropKind::Evidence, number, vec![at], 0.0));
        self.traces.show(replay, tick, sounds.chain(evidence));
    }

    fn hear<'a>(&mut self, world: &World, events: impl Iterator<Item = &'a Event>) {
        self.sounds.iter_mut().for_each(|slot| _ = slot.take_if(|it| it.1 <= world.time()));
        let mut ways = events.filter_map(|event| {
            // Those who are at a target already would only hide the fight under their lines.
            let &Event::Heard { agent, from, source, .. } = event else { return None };
            let hearer = world.pose(agent).ok().filter(|it| it.target.is_none())?;
            let round = (from != source).then(|| world.way_of_sound(agent, source)).flatten();
            Some(round.unwrap_or(vec![hearer.at, source]).into_iter().rev().collect())
        });
        for slot in self.sounds.iter_mut().filter(|slot| slot.is_none()) {
            *slot = ways.next().map(|way| (way, world.time() + SOUND_SECONDS));
        }
    }
}
