//! Updates of a mind outside its timers: to read its inbox, or because the game asks.

use foeman_base::AgentId;
use foeman_cast::{CastEdit, Scores};
use foeman_scene::{Duties, Inbox, Scene, Stimulus};

use super::{Calm, Minds, Timers};
use crate::me::Me;
use crate::mind::Mind;
use crate::outbox::{Intent, Outbox};
use crate::saved::SavedMind;
use crate::timer_wheel::RUN;

impl Minds {
    /// Runs `work` on one mind, then emits its movement and activity, and reschedules it.
    pub(super) fn visit<T>(
        &mut self,
        agent: AgentId,
        (scene, duties): (&Scene, &Duties),
        out: &mut Outbox,
        work: impl FnOnce(&mut Mind, &Me<'_>, &mut Outbox) -> T,
    ) -> Option<T> {
        let (place, me) = (*self.places.get(agent)? as usize, Me::new(scene, duties, agent)?);
        let mind = &mut self.all[place];
        self.timers[place].copy_to(mind);
        let posture = mind.locomotion.posture;
        self.spares.restock(self.runs.len());
        let result = self.spares.lend_to(mind, |mind| work(mind, &me, out));
        mind.locomotion.send(agent, posture, out);
        out.intents.push((agent, Intent::Show(mind.activity(&me))));
        (self.timers[place], self.calm[place]) = (Timers::of(mind), Calm::of(mind, &me));
        self.runs[place / RUN].wheel.file(place % RUN, self.timers[place].next());
        Some(result)
    }

    /// Empties the inbox.
    pub fn receive(&mut self, inbox: &mut Inbox, scene: &Scene, duties: &Duties, out: &mut Outbox) {
        let tables = (scene, duties);
        for (nth, &(agent, message)) in inbox.messages.iter().enumerate() {
            if let Some(&(soon, _)) = inbox.messages.get(nth + 2) {
                self.fetch(soon);
            }
            self.visit(agent, tables, out, |mind, me, out| mind.receive(me, scene, message, out));
        }
        inbox.messages.clear();
        for (line, is_clear) in inbox.sightings.drain(..) {
            self.visit(line.agent, tables, out, |mind, me, out| {
                mind.receive_sighting(me, scene, &line, is_clear, &mut out.events)
            });
        }
        for broadcast in inbox.broadcasts.drain(..) {
            self.spread(broadcast, tables, out);
        }
    }

    /// Prefetches a whole mind.
    #[inline]
    pub fn fetch(&self, agent: AgentId) {
        if let Some(&place) = self.places.get(agent) {
            foeman_nav::fetch::lines(
                &self.all[place as usize..],
                size_of::<Mind>().div_ceil(64) + 1,
            );
        }
    }

    /// Updates the shared searches, and gives spots to some of those who wait for one.
    pub fn direct_searches(&mut self, scene: &Scene, duties: &Duties, out: &mut Outbox) {
        for agent in self.searches.update(scene) {
            let asker = Me::new(scene, duties, agent).zip(self.get(agent));
            let Some((lead, me)) = asker.and_then(|(me, mind)| Some((mind.lead(&me)?, me))) else {
                continue;
            };
            let spot = self.searches.spot_for(&me, lead, scene, &mut self.flood);
            self.visit(agent, (scene, duties), out, |mind, _, _| mind.take_spot(spot));
        }
    }

    #[inline]
    pub fn has_searches(&self) -> bool {
        !self.searches.is_idle()
    }

    /// Runs one of an agent's reactions, which is for this stimulus.
    pub fn react(
        &mut self,
        agent: AgentId,
        reaction: (usize, &Stimulus),
        scene: &Scene,
        duties: &Duties,
        out: &mut Outbox,
    ) {
        let trace = *self.trace;
        self.visit(agent, (scene, duties), out, |mind, me, out| {
            mind.react(me, scene, reaction, trace, out)
        });
    }

    /// Makes an agent look and think at once, ignoring its running behavior's interrupt time.
    pub fn decide_now(
        &mut self,
        agent: AgentId,
        scene: &Scene,
        duties: &Duties,
        out: &mut Outbox,
    ) -> Scores {
        let (mut scores, trace) = (Scores::default(), *self.trace);
        self.visit(agent, (scene, duties), out, |mind, me, out| {
            mind.decide_now(me, scene, out, trace, &mut scores)
        });
        scores
    }

    /// Before the cast is swapped: ends what the agent could not go on with in the new one.
    pub fn prepare_for_edit(
        &mut self,
        agent: AgentId,
        edit: &CastEdit,
        scene: &Scene,
        duties: &Duties,
        out: &mut Outbox,
    ) {
        self.visit(agent, (scene, duties), out, |mind, me, out| {
            if let Some(new) = edit.new.personality(&me.personality.name) {
                mind.drop_what_is_gone(me, (new, &edit.steps), scene.now, out);
            }
        });
    }

    /// Call after the cast is swapped. Without `thinks_soon`, the next think keeps its time.
    pub fn adopt_edit(
        &mut self,
        agent: AgentId,
        (edit, thinks_soon): (&CastEdit, bool),
        scene: &Scene,
        duties: &Duties,
        out: &mut Outbox,
    ) {
        self.visit(agent, (scene, duties), out, |mind, me, out| {
            let Some(old) = edit.old.personality(&me.personality.name) else { return };
            mind.adopt(me, scene, (old, edit.old.symbols()), &edit.steps, &mut out.events);
            if thinks_soon {
                mind.think_soon(me.personality, scene.now);
            }
        });
    }

    /// Gives a new mind what a saved one knew and was doing. What cannot resume is ended by an
    /// event. `is_unedited` says that the cast is unchanged, so saved step indices are valid.
    pub fn restore(
        &mut self,
        agent: AgentId,
        (saved, is_unedited): (&SavedMind, bool),
        scene: &Scene,
        duties: &Duties,
        out: &mut Outbox,
    ) {
        saved.break_off(agent, &mut out.events);
        let restore = |mind: &mut Mind, me: &Me<'_>, out: &mut Outbox| {
            saved.restore(mind, me, scene, is_unedited, out)
        };
        if self.visit(agent, (scene, duties), out, restore) != Some(true) {
            saved.end_behavior(agent, &mut out.events);
        }
    }
}
