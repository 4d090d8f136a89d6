//! The life of a chosen behavior: it starts, runs its steps, and ends exactly once.

use std::ops::ControlFlow;

use foeman_base::{ActionId, Interval};
use foeman_cast::{Behavior, Clip, Setback, Step};
use foeman_crowd::Status;
use foeman_scene::{Broadcast, Ending, Event, Failure, Noise, Playback, Scene, Swing, is_due};

use crate::actor::{Actor, FINISHED};
use crate::behaviors::logic;
use crate::flow::{Cursor, Flow};
use crate::me::Me;
use crate::mind::{Action, Choice, Focus, Frames, GameReply, Mind, Progress};
use crate::outbox::{Intent, Outbox};
use crate::situation::Situation;

impl Mind {
    pub(crate) fn start(
        &mut self,
        me: &Me<'_>,
        choice: Choice,
        product: f64,
        now: f64,
        out: &mut Outbox,
    ) {
        let (behavior, target) = (&me.personality.behaviors[choice.behavior], choice.focus.target);
        let deadline =
            self.deadline(behavior.sequence.as_ref().and_then(|whole| whole.seconds), now);
        self.action = Some(Action {
            choice,
            started_at: now,
            product,
            deadline,
            step: 0,
            has_begun: !behavior.has_flow,
            is_reaction: false,
            is_step_running: false,
            has_attacked: false,
            has_skipped: false,
            ending: None,
        });
        let assets = behavior.assets().choose(self.random, 0);
        out.events.push(Event::BehaviorStarted {
            agent: me.id,
            behavior: behavior.name.clone(),
            target,
            assets,
        });

        self.act_soon();
    }

    /// Ends the running behavior. If it already has an ending, that one is kept.
    pub(crate) fn end(&mut self, me: &Me<'_>, ending: Ending, now: f64, out: &mut Outbox) {
        let Some(action) = self.action else { return };
        let (behavior, ending) =
            (&me.personality.behaviors[action.choice.behavior], action.ending.unwrap_or(ending));
        self.end_step(me, behavior, ending, out);
        self.action = None;
        self.act_soon();
        self.review_ending(me, behavior, action, ending, now, &mut out.events);
        self.note_restlessness(me.personality, &action, ending, now);
        self.memory.disturbances.settle(now);
        self.fade(me, now, &mut out.events);
        self.clip_ends_at = f64::INFINITY;
        if ending != Ending::Outscored {
            self.noise_seed = self.random.split();
        }
        out.events.push(Event::BehaviorEnded {
            agent: me.id,
            behavior: behavior.name.clone(),
            ending,
        });
    }

    /// Records how a behavior ended, in its history and possibly as a setback.
    fn review_ending(
        &mut self,
        me: &Me<'_>,
        behavior: &Behavior,
        action: Action,
        ending: Ending,
        now: f64,
        events: &mut Vec<Event>,
    ) {
        let Action { choice, step, .. } = action;
        // A behavior that timed out before its first attack step counts as failed.
        let is_too_slow = ending == Ending::Finished
            && is_due(action.deadline, now)
            && !action.has_attacked
            && behavior.first_attack().is_some_and(|first| step < first);
        let ending = if is_too_slow { Ending::Failed(Failure::NothingToDo) } else { ending };
        // Losing a claim to another agent does not start the cooldown.
        if ending != Ending::Failed(Failure::Taken) {
            self.ended_at[choice.behavior] = now;
        }
        match ending {
            Ending::Finished => self.troubles.failures.note_success(choice.behavior),
            Ending::Failed(failure) => self.troubles.failures.note(choice, failure, now),
            _ => {}
        }
        let setback = match ending {
            Ending::Failed(Failure::TargetLost | Failure::Taken | Failure::Unmet) => None,
            Ending::Failed(Failure::Unreachable | Failure::Blocked | Failure::Refused(_))
                if choice.focus != Focus::default() && !action.has_attacked =>
            {
                Some(Setback::Blocked)
            }
            Ending::Failed(_) if behavior.sequence.is_some() => Some(Setback::Unfinished),
            Ending::Finished if action.has_skipped => Some(Setback::Unfinished),
            Ending::Finished => {
                return self
                    .troubles
                    .setbacks
                    .clear(choice, &[Setback::Unfinished, Setback::Blocked]);
            }
            _ => None,
        };
        if let Some(setback) = setback {
            self.note_setback(me, choice, setback, now, events);
        }
    }

    /// Ends the behavior and any attack in progress, for an external reason.
    pub(crate) fn interrupt(&mut self, me: &Me<'_>, ending: Ending, now: f64, out: &mut Outbox) {
        out.break_off(me);
        self.end(me, ending, now, out);
        self.next_think = now;
    }

    /// Runs the behavior for a tick, and returns the time at which it next needs to run.
    #[inline(never)]
    pub(crate) fn act(&mut self, me: &Me<'_>, scene: &Scene, out: &mut Outbox) -> f64 {
        let now = scene.now;
        let is_committed = me.loadout().swing.as_ref().is_some_and(Swing::is_committed);
        self.want = self.want.filter(|_| is_committed);
        self.watch_attack(me, scene);
        if let Some(action) = self.action.filter(|action| action.ending.is_none() && !is_committed)
        {
            // Only a reaction starts a behavior during a stagger.
            if action.is_reaction && !is_due(me.agent.staggered_until, now) {
                return me.agent.staggered_until;
            }
            self.run_behavior(me, scene, action, out);
        }
        if let Some(swing) = me.loadout().swing {
            self.follow_through(me, scene, swing, out);
            return now;
        }
        match self.action {
            Some(action) if action.is_step_running && self.troubles.blasts.is_empty() => {
                let Progress { sleeps_until, deadline, .. } = self.progress;
                sleeps_until.min(deadline).min(action.deadline).min(self.clip_ends_at)
            }
            Some(_) => now,
            None => f64::INFINITY,
        }
    }

    #[inline]
    fn run_behavior(&mut self, me: &Me<'_>, scene: &Scene, mut action: Action, out: &mut Outbox) {
        let (behavior, now) = (&me.personality.behaviors[action.choice.behavior], scene.now);
        if !action.has_begun {
            let first = self.walk(me, scene, Cursor::Enter(0), out);
            let ending = first.err().map(|it| {
                if it == Ending::Finished { Ending::Failed(Failure::NothingToDo) } else { it }
            });
            action = Action { step: first.unwrap_or(0), has_begun: true, ending, ..action };
            self.action = Some(action);
            if ending.is_some() {
                self.next_think = now;
                return;
            }
        }
        let situation = || Situation::new(scene, me, self, action.choice);
        let interruption = behavior
            .is_guarded
            .then(|| Flow::new(situation(), behavior).interruption(action.step))
            .flatten();
        let (cursor, ending) = match interruption {
            Some((node, ending)) => (Cursor::Leave(node, ending), ending),
            None => match self.run_step(me, scene, behavior, action, out) {
                ControlFlow::Break(ending) => {
                    (Cursor::Done(behavior.steps[action.step].node, ending), ending)
                }
                ControlFlow::Continue(()) => {
                    if behavior.is_guarded {
                        self.progress.sleeps_until = f64::NEG_INFINITY;
                    }
                    return;
                }
            },
        };
        self.follow_step(me, scene, action, (cursor, ending), out);
    }

    /// Ends the running step, and goes on to the next or ends the behavior.
    #[inline(never)]
    fn follow_step(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        action: Action,
        (cursor, ending): (Cursor, Ending),
        out: &mut Outbox,
    ) {
        let (behavior, now) = (&me.personality.behaviors[action.choice.behavior], scene.now);
        let step = &behavior.steps[action.step];
        let is_empty = step.traits.wields && me.loadout().is_empty(step.wielded());
        let has_skipped = action.has_skipped || is_empty && self.progress.attacks == 0;
        self.end_step(me, behavior, ending, out);
        let may_go_on = behavior.has_flow && !is_due(action.deadline, now);
        let next = if may_go_on { self.walk(me, scene, cursor, out) } else { Err(ending) };
        let (step, ending) = (next.unwrap_or(action.step), next.err());
        self.action = Some(Action { step, ending, is_step_running: false, has_skipped, ..action });
        if ending == Some(Ending::Failed(Failure::Unreachable)) {
            let is_cut_off = Situation::new(scene, me, self, action.choice).is_target_cut_off();
            self.troubles.failures.entry(action.choice.behavior).was_cut_off = is_cut_off;
        }
        if ending.is_some() {
            self.next_think = now;
        }
    }

    /// Moves through the running behavior's tree to its next step, with the effects of all that begins.
    fn walk(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        from: Cursor,
        out: &mut Outbox,
    ) -> Result<usize, Ending> {
        let choice = self.action.ok_or(Ending::Finished)?.choice;
        let behavior = &me.personality.behaviors[choice.behavior];
        let mut flow = Flow::new(Situation::new(scene, me, self, choice), behavior);
        let next = flow.walk(from);
        let Flow { frames, random, begun, .. } = flow;
        self.random = random;
        if self.extras.is_some() || frames != Frames::default() {
            self.extras_mut().frames = frames;
        }
        for node in begun.into_iter().map(|index| &behavior.nodes[index]) {
            let situation = Situation::new(scene, me, self, choice).with_weapon(node.weapon);
            let attitudes = situation.work_out_effects(&node.effects, out);
            self.take_attitudes(me, choice.focus, attitudes, scene.now);
        }
        next
    }

    fn run_step(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        behavior: &Behavior,
        action: Action,
        out: &mut Outbox,
    ) -> ControlFlow<Ending> {
        let (step, now) = (&behavior.steps[action.step], scene.now);
        if !self.has_subjects(me, scene, action.choice.focus) {
            return ControlFlow::Break(Ending::SubjectGone);
        }
        if !action.is_step_running {
            self.action = Some(Action { is_step_running: true, ..action });
            self.begin_step(me, behavior, action.step, now, out);
        } else if is_due(self.progress.deadline.min(action.deadline), now) {
            return FINISHED;
        } else if !step.animations.is_empty() || self.is_gesturing {
            self.keep_animating(me, step, now, &mut out.events);
        }
        self.locomotion.prepare(step.pace, step.altitude);
        self.progress.sleeps_until = f64::NEG_INFINITY;
        let mut actor = Actor {
            view: scene,
            me,
            mind: self,
            out,
            choice: action.choice,
            step,
            fires_at_will: true,
        };
        let evades = actor.evades();
        if !evades {
            logic(&step.task).act(&mut actor)?;
        }
        if step.is_crouched && !evades {
            actor.mind.locomotion.crouch();
        }
        if let Some(weapon) =
            step.weapon.filter(|_| !step.traits.wields || evades && behavior.sequence.is_none())
        {
            actor.fire_at_will(weapon);
        }
        ControlFlow::Continue(())
    }

    fn has_subjects(&self, me: &Me<'_>, scene: &Scene, focus: Focus) -> bool {
        let is_ally = |id| {
            scene.agents.get(id).is_some_and(|it| it.body.is_some() && it.team == me.agent.team)
        };
        focus
            .target
            .is_none_or(|id| self.memory.get(id).is_some() && scene.can_target(me.agent, id))
            && focus.ally.is_none_or(is_ally)
            && focus.object.is_none_or(|id| scene.objects.get(id).is_some())
    }

    fn deadline(&mut self, seconds: Option<Interval>, now: f64) -> f64 {
        seconds.map_or(f64::INFINITY, |seconds| now + seconds.draw(&mut self.random))
    }

    pub(crate) fn begin_step(
        &mut self,
        me: &Me<'_>,
        behavior: &Behavior,
        index: usize,
        now: f64,
        out: &mut Outbox,
    ) {
        let Step { kind, seconds, noise, animations, assets, .. } = &behavior.steps[index];
        self.progress = Progress::new(self.deadline(*seconds, now), &mut self.random);
        if behavior.sequence.is_some() {
            let (behavior, assets) = (behavior.name.clone(), assets.choose(self.random, 0));
            out.events.push(Event::StepStarted {
                agent: me.id,
                behavior,
                step: index,
                kind: kind.clone(),
                assets,
            });
        }
        if *noise > 0.0 {
            out.broadcasts.push(Broadcast::Noise(Noise::new(me.body.at, *noise).by(me.id)));
        }
        self.is_standing = false;
        self.animate(animations, Playback::First, now, &mut out.events);
    }

    fn end_step(&mut self, me: &Me<'_>, behavior: &Behavior, ending: Ending, out: &mut Outbox) {
        let Some(action) = self.action.filter(|action| action.is_step_running) else { return };
        if let GameReply::Asked(serial) = self.progress.game_reply {
            let action = ActionId::from_parts(me.id, serial);
            out.events.push(Event::GameBehaviorCancelled { agent: me.id, action });
        }
        if behavior.sequence.is_some() {
            let behavior = behavior.name.clone();
            out.events.push(Event::StepEnded { agent: me.id, behavior, step: action.step, ending });
        }
        self.progress = Progress::default();
        self.locomotion.rest();
        out.intents.push((me.id, Intent::Release));
    }

    /// Starts a clip when the last has run out, or when an attacker stops or sets off again.
    fn keep_animating(&mut self, me: &Me<'_>, step: &Step, now: f64, events: &mut Vec<Event>) {
        // Shares of its speed. The gap between them keeps the clips from flickering.
        const STOPPED: f64 = 0.1;
        const GOING: f64 = 0.3;
        let standing = &me.personality.standing_clips;
        let share = if self.is_standing { GOING } else { STOPPED };
        let stands = step.traits.wields
            && !standing.is_empty()
            && !step.animations.is_empty()
            && (self.is_standing || !matches!(me.body.status, Status::Planning | Status::Moving))
            && me.body.velocity.length() < share * me.personality.body.limits.forward;
        let has_changed = stands != self.is_standing && !self.is_gesturing;
        if has_changed || is_due(self.clip_ends_at, now) {
            let how =
                if self.is_gesturing || has_changed { Playback::First } else { Playback::Next };
            self.is_standing = stands;
            self.animate(if stands { standing } else { &step.animations }, how, now, events);
        }
    }

    /// Plays a random one of `clips`. A single clip just loops, so its end is not scheduled.
    fn animate(&mut self, clips: &[Clip], how: Playback, now: f64, events: &mut Vec<Event>) {
        (self.clip_ends_at, self.is_gesturing) = (f64::INFINITY, false);
        if let Some(clip) = self.random.pick(clips) {
            let (event, seconds) = how.play(clip, self.agent, &mut self.random);
            events.push(event);
            self.clip_ends_at =
                seconds.filter(|_| clips.len() > 1).map_or(f64::INFINITY, |left| now + left);
        }
    }
}
