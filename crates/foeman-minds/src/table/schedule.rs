//! The minds' own phase: each one whose timer is due senses, thinks and acts.

use foeman_scene::{Agent, CLOCK_SLACK, Duties, Scene, is_due};

use super::summary::{Calm, CalmContext, Timers, uncontested};
use super::{Minds, Run};
use crate::gate::judge_wind_ups;
use crate::me::Me;
use crate::mind::Mind;
use crate::outbox::{Intent, Outbox};
use crate::think::ThinkContext;
use crate::thought::TraceLevel;
use crate::timer_wheel::{PlaceSet, RUN};

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// How many minds ahead to prefetch.
const FETCH_AHEAD: usize = 2;

impl Minds {
    /// Wakes the minds that are due, and lets up to `cap` of them think in this tick. Returns how
    /// many may think, and how many must wait.
    pub fn schedule(&mut self, now: f64, cap: usize) -> (usize, usize) {
        let (mut due, runs) = (0, self.runs.len());
        for (run, timers) in self.runs.iter_mut().zip(self.timers.chunks(RUN)) {
            (run.awake, run.thinking) = Default::default();
            for place in run.wheel.advance(now + CLOCK_SLACK) {
                // The wheel may still hold the index of a removed mind.
                let Some(timers) = timers.get(place) else { break };
                run.thinking.set(place, is_due(timers.think, now));
                run.awake.set(place, is_due(timers.next(), now));
                if !run.awake.has(place) {
                    run.wheel.file(place, timers.next());
                }
            }
            due += run.thinking.size();
            self.spares.restock(runs);
            run.spares.level(&mut self.spares);
        }
        if due > cap {
            self.ration_thinks(now, cap);
        }
        (due.min(cap), due.saturating_sub(cap))
    }

    /// Lets only `cap` of the due minds think, round-robin from `next_in_turn`.
    fn ration_thinks(&mut self, now: f64, cap: usize) {
        let runs = self.runs.iter().enumerate();
        let earlier = runs.flat_map(|(nth, run)| run.thinking.map(move |place| nth * RUN + place));
        let (before, all) = earlier.fold((0, 0), |(before, all), place| {
            (before + usize::from(place < self.next_in_turn), all + 1)
        });
        let mut rank = all - before;
        for (nth, run) in self.runs.iter_mut().enumerate() {
            let (due, awake) = (std::mem::take(&mut run.thinking), std::mem::take(&mut run.awake));
            for place in awake {
                let timers = self.timers[nth * RUN + place];
                let may_think = due.has(place) && rank % all < cap;
                if may_think && rank % all + 1 == cap {
                    self.next_in_turn = nth * RUN + place + 1;
                }
                rank += usize::from(due.has(place));
                run.thinking.set(place, may_think);
                run.awake.set(place, may_think || is_due(timers.wake(), now));
                if !run.awake.has(place) {
                    run.wheel.file(place, now);
                }
            }
        }
    }

    /// Call after [`Minds::schedule`]. Each chunk of minds fills its own outbox.
    pub fn tick(&mut self, scene: &Scene, duties: &Duties, outboxes: &mut Vec<Outbox>) {
        outboxes.resize_with(self.runs.len().max(outboxes.len()), Outbox::default);
        let trace = *self.trace;
        let work = |((((run, minds), timers), calm), out): ((((&mut Run, _), _), _), _)| {
            run.tick((minds, timers, calm), (scene, duties, trace), out)
        };
        let Self { runs, all, timers, calm, .. } = self;
        #[cfg(feature = "threads")]
        if foeman_crowd::worth_threads(runs.len() / 2) {
            let runs = runs.par_iter_mut().zip(all.par_chunks_mut(RUN));
            let runs = runs.zip(timers.par_chunks_mut(RUN)).zip(calm.par_chunks_mut(RUN));
            return runs.zip(outboxes).with_min_len(2).for_each(work);
        }
        let runs = runs.iter_mut().zip(all.chunks_mut(RUN));
        runs.zip(timers.chunks_mut(RUN)).zip(calm.chunks_mut(RUN)).zip(outboxes).for_each(work);
    }
}

impl Run {
    fn tick(
        &mut self,
        (minds, timers, calm): (&mut [Mind], &mut [Timers], &mut [Option<Calm>]),
        (scene, duties, trace): (&Scene, &Duties, TraceLevel),
        out: &mut Outbox,
    ) {
        let uncontested = uncontested(calm, self.thinking, scene);
        let mut busy = self.thinking.without(if trace < TraceLevel::All {
            uncontested
        } else {
            PlaceSet::default()
        });
        // These load while the calm minds are updated.
        busy.for_each(|place| fetch_for_thinking(&minds[place..], &calm[place], scene));
        let unfinished = self.update_calm(self.awake.without(busy), timers, calm, scene, duties);
        unfinished.for_each(|place| fetch_for_thinking(&minds[place..], &calm[place], scene));
        busy |= unfinished;
        for place in busy {
            minds[place].fetch_tables(self.thinking.has(place), scene);
        }
        let mut ahead = busy.skip(FETCH_AHEAD);
        for place in busy {
            if let Some(soon) = ahead.next().filter(|&it| is_due(timers[it].wake(), scene.now)) {
                fetch_for_acting(&minds[soon..], scene, duties);
            }
            let mind = &mut minds[place];
            if let Some(me) = Me::new(scene, duties, mind.agent) {
                let context = ThinkContext { trace, is_uncontested: uncontested.has(place) };
                timers[place].copy_to(mind);
                let think = self.thinking.has(place).then_some(context);
                self.spares.lend_to(mind, |mind| mind.tick(&me, scene, think, out));
                (timers[place], calm[place]) = (Timers::of(mind), Calm::of(mind, &me));
                timers[place].put_off_if_far(mind.agent, scene);
            }
            self.wheel.file(place, timers[place].next());
        }
        judge_wind_ups(scene, out);
    }

    /// Updates those of `places` that need only their timers set, and returns the rest.
    #[inline(never)]
    fn update_calm(
        &mut self,
        places: PlaceSet,
        timers: &mut [Timers],
        calm: &[Option<Calm>],
        scene: &Scene,
        duties: &Duties,
    ) -> PlaceSet {
        let (now, has_nothing_to_see) = (scene.now, scene.has_nothing_to_see());
        let context =
            CalmContext { now, has_nothing_to_see, personalities: scene.cast.all(), duties };
        let (mut unfinished, mut asleep) = (PlaceSet::default(), PlaceSet::default());
        for place in places {
            let (timers, thinks) = (&mut timers[place], self.thinking.has(place));
            if !calm[place].as_ref().is_some_and(|it| it.update(timers, thinks, &context)) {
                unfinished.set(place, true);
            } else if !is_due(timers.think, now) {
                asleep.set(place, true);
            }
        }
        if scene.crowd.level_of_detail().1 > 0.0 {
            for (place, calm) in places.without(unfinished).filter_map(|it| Some((it, calm[it]?))) {
                timers[place].put_off_if_far(calm.agent, scene);
                asleep.set(place, !is_due(timers[place].think, now));
            }
        }
        asleep.for_each(|place| self.wheel.file(place, timers[place].next()));
        self.wheel.file_for_next_tick(places.without(unfinished).without(asleep));
        unfinished
    }
}

/// Prefetches what `minds[0]` will read in any update. A calm one is about to change its behavior
/// or to act, which reads most of it.
#[inline]
fn fetch_for_thinking(minds: &[Mind], calm: &Option<Calm>, scene: &Scene) {
    let bytes = if calm.is_some() { size_of::<Mind>() } else { Mind::THINKING_PART };
    foeman_nav::fetch::lines(minds, bytes.div_ceil(64) + 1);
    if let Some(calm) = calm {
        scene.fetch_agent(calm.agent, Agent::THINKING_PART);
    }
}

/// Prefetches what `minds[0]` will read if it looks or acts.
#[inline]
fn fetch_for_acting(minds: &[Mind], scene: &Scene, duties: &Duties) {
    let (mind, is_engaged) = (&minds[0], minds[0].memory.fetch());
    if is_engaged {
        foeman_nav::fetch::lines(minds, size_of::<Mind>().div_ceil(64) + 1);
        mind.troubles.fetch();
        duties.fetch(mind.agent);
    }
    if is_engaged || scene.teams.count() > 1 {
        scene.fetch_body(mind.agent, false);
    }
}

impl Mind {
    /// Prefetches the rows that only the mind itself can point to.
    #[inline]
    fn fetch_tables(&self, thinks: bool, scene: &Scene) {
        scene.fetch_agent(self.agent, Agent::THINKING_PART);
        scene.conduct.fetch(self.agent);
        if thinks {
            foeman_nav::fetch::lines(&self.ended_at, 2);
            self.troubles.fetch();
            self.memory.fetch();
        }
    }

    #[inline]
    fn tick(&mut self, me: &Me<'_>, scene: &Scene, think: Option<ThinkContext>, out: &mut Outbox) {
        let had_anyone_in_mind = self.has_anyone_in_mind();
        self.sense(me, scene, out);
        match think {
            Some(context) => self.think(me, scene, out, context, None),
            None => self.conclude(me, scene.now, out),
        }
        if is_due(self.next_act, scene.now) || had_anyone_in_mind || self.has_anyone_in_mind() {
            let sent = self.locomotion.posture;
            self.next_act = self.act(me, scene, out);
            self.locomotion.send(me.id, sent, out);
            let activity = self.activity(me);
            if scene.conduct.activities.get(me.id) != Some(&activity) {
                out.intents.push((me.id, Intent::Show(activity)));
            }
        }
        if !me.personality.per_second.is_empty() {
            self.drift(me, scene, out);
        }
    }
}
