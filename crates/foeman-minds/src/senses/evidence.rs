//! Coming upon the dead and other evidence, and seeing an ally hurt.

use foeman_base::{AgentId, Name};
use foeman_scene::{Cause, Clue, Disturbance, Event, Lamp, Scene, Subject};
use glam::DVec3;
use smallvec::SmallVec;

use super::visibility::Looker;
use crate::me::Me;
use crate::mind::Mind;

/// Seconds between looks for evidence.
const EVERY: f64 = 0.6;
/// The most clues that one look casts a ray at. With more in view, it is others each time.
const RAYS: usize = 6;
/// Metres above the ground at which a clue is seen.
const CLUE_HEIGHT: f64 = 0.25;
/// How alarming it is that an ally is hurt.
const WOUND: f64 = 0.9;

impl Mind {
    /// `last_look` is the time of the look before. An agent with a target in sight has no eyes for clues.
    pub(super) fn look_for_evidence(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        last_look: f64,
        events: &mut Vec<Event>,
    ) {
        // Each agent has its own phase, so that they do not all look in one tick.
        let round = |time: f64| (time / EVERY + me.id.index() as f64 * 0.382).floor();
        if round(last_look) == round(scene.now) || self.memory.targets.iter().any(|it| it.visible) {
            return;
        }
        let (looker, found) =
            (Looker { scene, me }, self.extras.as_ref().map_or(&[][..], |it| &it.found));
        let view = looker.view();
        let is_news = |clue: &&Clue| {
            view.holds(clue.at, 0.0)
                && found.binary_search(&clue.serial).is_err()
                && match clue.subject {
                    Subject::Body(id) => {
                        scene.agents.get(id).is_some_and(|it| it.team == me.agent.team)
                    }
                    Subject::Object(_) => true,
                }
        };
        let near = scene.evidence.about(view.from, view.sight.max(view.touch));
        let clues: SmallVec<[&Clue; 16]> = near.iter().filter(is_news).collect();
        let first = self.noise_seed.keyed(scene.now.to_bits()).index(clues.len().max(1));
        for clue in clues.iter().cycle().skip(first).take(clues.len().min(RAYS)) {
            if let Some(kind) = made_out(&looker, clue) {
                self.find(me, scene, (clue, kind), events);
            }
        }
    }

    fn find(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        (clue, kind): (&Clue, Name),
        events: &mut Vec<Event>,
    ) {
        let (all, found) = (scene.evidence.all(), &mut self.extras_mut().found);
        if found.len() > 2 * all.len() {
            let is_found = |serial: &u64| found.binary_search(serial).is_ok();
            *found = all.iter().map(|it| it.serial).filter(is_found).collect();
            found.sort_unstable();
        }
        found.insert(found.partition_point(|&it| it < clue.serial), clue.serial);
        let (body, object) = match clue.subject {
            Subject::Body(id) => (Some(id), None),
            Subject::Object(id) => (None, Some(id)),
        };
        events.push(Event::Found { agent: me.id, body, object, kind, at: clue.at });
        self.wary_since = scene.now;
        self.disturb(
            me,
            scene,
            Disturbance::new(Cause::Evidence, clue.at, scene.now, clue.weight).by(body),
        );
    }

    pub(crate) fn witness_wound(&mut self, me: &Me<'_>, scene: &Scene, victim: AgentId, at: DVec3) {
        self.wary_since = scene.now;
        self.disturb(
            me,
            scene,
            Disturbance::new(Cause::Wound, at, scene.now, WOUND).by(Some(victim)),
        );
    }
}

/// The kind of a clue that is in view, if the walls and the light let it be seen.
fn made_out(looker: &Looker<'_>, clue: &Clue) -> Option<Name> {
    let Looker { scene, me } = *looker;
    let point = clue.at + DVec3::Y * (CLUE_HEIGHT * scene.cast.units_per_meter());
    let (kind, light) = match clue.subject {
        Subject::Body(id) => ("body".into(), scene.lighting.reported(id)),
        Subject::Object(id) => {
            let kind = scene.objects.get(id)?.kind.clone();
            // It is by its darkness that a lamp is missed.
            let light = (kind == Lamp::KIND).then_some(1.0);
            (kind, light)
        }
    };
    let range = || looker.range_in(light.unwrap_or_else(|| scene.light_at(point)));
    let is_plain =
        || looker.touches(clue.at, me.body.radius) || clue.at.distance(me.body.at) <= range();
    (scene.is_clear(me.body.eyes(), point) && is_plain()).then_some(kind)
}
