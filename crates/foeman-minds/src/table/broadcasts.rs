//! Who gets each message that is to all who are near enough.

use foeman_base::AgentId;
use foeman_cast::flat;
use foeman_nav::{Arrival, Sound};
use foeman_scene::{AgentView, Blast, Broadcast, Duties, Known, Noise, Scene};
use glam::DVec3;

use super::Minds;
use crate::outbox::Outbox;

type Tables<'a> = (&'a Scene, &'a Duties);

/// How a sound that carries `radius` to ordinary ears reaches an agent.
pub fn earshot(
    sound: &mut Sound,
    scene: &Scene,
    me: &AgentView<'_>,
    radius: f64,
) -> Option<Arrival> {
    let (senses, ends) = (&me.personality.senses, [me.body.at, me.body.eyes()]);
    sound.reach(&scene.level, ends, radius * senses.hearing, senses.through_walls)
}

impl Minds {
    pub(super) fn spread(
        &mut self,
        broadcast: Broadcast,
        tables: Tables<'_>,
        out: &mut Outbox,
    ) -> Option<()> {
        let scene = tables.0;
        match broadcast {
            Broadcast::Noise(noise) => self.spread_noise(&noise, tables, out),
            Broadcast::Alarm { raiser, radius, is_muffled, news } => {
                self.spread_alarm((&scene.me(raiser)?, news), (radius, is_muffled), tables, out)
            }
            Broadcast::Wound(victim) => self.spread_wound(victim, tables, out)?,
            Broadcast::Blast { thrower, blast } => {
                self.spread_blast(&scene.me(thrower)?, blast, tables, out)
            }
            Broadcast::SpotWanted(agent) => self.searches.ask(agent),
        }
        Some(())
    }

    /// Starts a sound, and gives the distance beyond which nobody hears it.
    fn sound_off(&mut self, scene: &Scene, at: DVec3, radius: f64) -> f64 {
        let furthest = radius * scene.cast.keenest_hearing();
        self.sound.make(&scene.level, at, furthest, scene.cast.units_per_meter());
        furthest
    }

    fn spread_noise(&mut self, noise: &Noise, tables @ (scene, _): Tables<'_>, out: &mut Outbox) {
        let furthest = self.sound_off(scene, noise.at, noise.radius);
        scene.around(noise.at, furthest, |id, _, _, _| {
            let hearer = scene.me(id).filter(|_| noise.by != Some(id) && scene.has_mind(id));
            if let Some(arrival) =
                hearer.and_then(|it| earshot(&mut self.sound, scene, &it, noise.radius))
            {
                self.visit(id, tables, out, |mind, me, out| {
                    mind.hear_noise(me, scene, (noise, arrival), &mut out.events)
                });
            }
        });
    }

    fn spread_alarm(
        &mut self,
        (raiser, news): (&AgentView<'_>, Result<Known, DVec3>),
        (radius, is_muffled): (f64, bool),
        tables @ (scene, _): Tables<'_>,
        out: &mut Outbox,
    ) {
        let furthest =
            if is_muffled { self.sound_off(scene, raiser.body.footing(), radius) } else { radius };
        scene.allies(raiser, raiser.body.at, furthest, |id, _, _, _| {
            let hears = |it: AgentView<'_>| match is_muffled {
                true => earshot(&mut self.sound, scene, &it, radius).is_some(),
                false => it.personality.senses.hearing > 0.0,
            };
            if scene.me(id).is_some_and(hears) {
                self.visit(id, tables, out, |mind, me, out| {
                    mind.hear_alarm(me, scene, (raiser.id, news), out)
                });
            }
        });
    }

    /// To those with a clear line to the victim, whichever way they face, who are not at a target already.
    fn spread_wound(
        &mut self,
        victim: AgentId,
        tables @ (scene, _): Tables<'_>,
        out: &mut Outbox,
    ) -> Option<()> {
        let (hurt, body) = scene.living(victim)?;
        scene.around(body.at, scene.cast.furthest_allies(), |id, agent, _, distance| {
            let is_witness = |it: AgentView<'_>| {
                let senses = &it.personality.senses;
                distance <= senses.allies
                    && (senses.hearing > 0.0 || distance <= senses.sight)
                    && scene.is_clear(it.body.eyes(), body.eyes())
            };
            if id != victim
                && agent.team == hurt.team
                && scene.target_of(id).is_none()
                && scene.me(id).is_some_and(is_witness)
            {
                self.visit(id, tables, out, |mind, me, _| {
                    mind.witness_wound(me, scene, victim, body.footing())
                });
            }
        });
        Some(())
    }

    fn spread_blast(
        &mut self,
        thrower: &AgentView<'_>,
        blast: Blast,
        tables @ (scene, _): Tables<'_>,
        out: &mut Outbox,
    ) {
        let reach = flat(blast.at - thrower.body.at).length() + thrower.body.height;
        let radius = blast.radius + reach.max(thrower.personality.senses.allies);
        scene.around(blast.at, radius, |id, agent, _, _| {
            if agent.team == thrower.agent.team && (blast.swing.is_none() || id != thrower.id) {
                self.visit(id, tables, out, |mind, me, _| mind.hear_of_blast(me, blast, scene.now));
            }
        });
    }
}
