//! A think: advance the phase if due, score the options, and switch unless something prevents it.

mod account;
mod batch;
mod choose;
mod restless;
mod retreat;
mod subjects;

use foeman_cast::{Held, Scores, Stack};
use foeman_scene::{Ending, Event, Scene, is_due};

use self::choose::Chooser;
use crate::me::Me;
use crate::mind::{Choice, Focus, Mind, Outscored};
use crate::outbox::Outbox;
use crate::situation::Situation;
use crate::thought::{Thought, TraceLevel};

pub(crate) use self::batch::{Thinker, uncontested_in};

/// What is known about a think before it begins.
#[derive(Clone, Copy)]
pub(crate) struct ThinkContext {
    pub(crate) trace: TraceLevel,
    /// The agent's own stats show that no option without a target beats the running one.
    pub(crate) is_uncontested: bool,
}

impl Mind {
    /// Looks and thinks because the game asks, whatever the running behavior's interrupt time.
    pub(crate) fn decide_now(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        out: &mut Outbox,
        trace: TraceLevel,
        scores: &mut Scores,
    ) {
        self.look(me, scene, f64::NEG_INFINITY, out);
        self.think(me, scene, out, ThinkContext { trace, is_uncontested: false }, Some(scores));
    }

    /// Ends a behavior that is over, once its last blow has fallen.
    #[inline]
    pub(crate) fn conclude(&mut self, me: &Me<'_>, now: f64, out: &mut Outbox) {
        if self.action.as_ref().is_some_and(|it| it.ending.is_some()) && !me.loadout().is_swinging()
        {
            self.end(me, Ending::Finished, now, out);
        }
    }

    /// Fills in `scores`, if there is one, with every option.
    #[inline]
    pub(crate) fn think(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        out: &mut Outbox,
        ThinkContext { trace, mut is_uncontested }: ThinkContext,
        scores: Option<&mut Scores>,
    ) {
        self.next_think = scene.now + me.personality.think.every.draw(&mut self.random);
        if self.phase + 1 < me.personality.phases.len() {
            is_uncontested &= self.advance_phase(me, scene, out).is_none();
        }
        if !self.memory.targets.is_empty() {
            self.troubles.setbacks.fade(scene.now);
            self.review_retreat(me, scene.now, &mut out.events);
        }
        self.conclude(me, scene.now, out);
        self.progress.is_place_stale = true;

        // A think that the game asks for, with its scores, ignores the interrupt time.
        let is_waived = |held: &Held| scores.is_some() && matches!(held, Held::InterruptTime(_));
        let held = self.held(me, scene.now).filter(|held| !is_waived(held));
        let is_at_peace = me.command().is_none()
            && !self.has_anyone_in_mind()
            && self.action.as_ref().is_some_and(|it| it.ending.is_none());
        let is_watched = scores.is_some() || trace.covers(false);
        if is_watched || held.is_some() || !(is_uncontested && is_at_peace) {
            self.deliberate(me, scene, out, (held, trace), scores);
        }
    }

    #[inline(never)]
    fn deliberate(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        out: &mut Outbox,
        (held, trace): (Option<Held>, TraceLevel),
        mut scores: Option<&mut Scores>,
    ) {
        let (now, think) = (scene.now, &me.personality.think);
        self.troubles.setbacks.fade(now);
        let (mut best, mut fallback) = (None, me.personality.fallback());
        if held.is_none() || scores.is_some() {
            let mut chooser = Chooser::new(scene, me, self, scores.as_deref_mut());
            best = chooser.choose();
            if chooser.keeps_away {
                fallback = me.personality.wary();
            }
        }
        let fallback = Choice { behavior: fallback, focus: Focus::default() };
        let (choice, product) = best.unwrap_or((fallback, 0.0));
        let current = self.action.as_ref().map(|action| action.choice);
        if let Some(scores) = scores {
            scores.winner = best.map(|_| me.personality.behaviors[choice.behavior].name.clone());
            scores.held = held.filter(|_| current != Some(choice));
        }
        let next = (held.is_none() && current != Some(choice)).then_some(choice);
        if trace.covers(next.is_some()) {
            let scores = self.explain_held(me, scene, held, trace == TraceLevel::Changes);
            out.thoughts.push(Thought::new(self, me, scene, scores, next));
        }
        match held {
            Some(Held::InterruptTime(left) | Held::Staggered(left)) => {
                self.next_think = self.next_think.min(now + left);
            }
            // The end of an attack, an order or a link brings a think of its own.
            Some(_) => {}
            None if current == Some(choice) => {}
            None => {
                let is_dithering = self.left.is_some_and(|left| left.bars(choice, now));
                let until = now + think.no_return;
                self.left = current.map(|choice| Outscored { choice, until, is_dithering });
                self.end(me, Ending::Outscored, now, out);
                self.start(me, choice, product, now, out);
            }
        }
    }

    /// The scores that a think would give now, without changing anything.
    pub(crate) fn explain(&self, me: &Me<'_>, scene: &Scene) -> Scores {
        self.explain_held(me, scene, self.held(me, scene.now), false)
    }

    #[inline(never)]
    fn explain_held(
        &self,
        me: &Me<'_>,
        scene: &Scene,
        held: Option<Held>,
        is_lean: bool,
    ) -> Scores {
        let mut scores = Scores::default();
        let mut chooser = Chooser::new(scene, me, self, Some(&mut scores));
        chooser.is_lean = is_lean;
        let best = chooser.choose().map(|(choice, _)| choice);
        scores.winner = best.map(|choice| me.personality.behaviors[choice.behavior].name.clone());
        scores.held = held.filter(|_| self.action.map(|action| action.choice) != best);
        scores
    }

    #[inline]
    fn held(&self, me: &Me<'_>, now: f64) -> Option<Held> {
        let running = self.action.as_ref().filter(|action| action.ending.is_none());
        let free_at = running.map_or(now, |action| {
            action.started_at + me.personality.behaviors[action.choice.behavior].interrupt_after
        });
        if me.agent.order.is_some() {
            Some(Held::Ordered)
        } else if !is_due(me.agent.staggered_until, now) {
            Some(Held::Staggered(me.agent.staggered_until - now))
        } else if me.agent.link.is_some() {
            Some(Held::OnLink)
        } else if me.loadout().is_swinging() {
            Some(Held::Attacking)
        } else if self.progress.hold {
            Some(Held::Diving)
        } else if running.is_some_and(|it| {
            it.is_reaction && me.personality.behaviors[it.choice.behavior].commits
        }) {
            Some(Held::Reacting)
        } else {
            (!is_due(free_at, now)).then_some(Held::InterruptTime(free_at - now))
        }
    }

    /// Moves to the last later phase whose condition holds. None if the phase is unchanged.
    #[inline(never)]
    fn advance_phase(&mut self, me: &Me<'_>, scene: &Scene, out: &mut Outbox) -> Option<()> {
        let phases = &me.personality.phases;
        let has_come = |&index: &usize| {
            let choice = Choice { behavior: me.personality.fallback(), focus: Focus::default() };
            let situation = Situation::new(scene, me, self, choice);
            phases[index]
                .when
                .as_ref()
                .is_some_and(|when| when.evaluate(&situation, &mut Stack::default()) > 0.0)
        };
        let next = (self.phase + 1..phases.len()).rev().find(has_come)?;
        self.phase = next;
        let (phase, assets) =
            (phases[next].name.clone(), phases[next].assets.choose(self.random, 0));
        out.events.push(Event::PhaseChanged { agent: me.id, phase, assets });
        if self.action.is_some_and(|action| {
            !me.personality.behaviors[action.choice.behavior].is_in_phase(next)
        }) {
            self.end(me, Ending::PhaseChanged, scene.now, out);
            if me.loadout().is_swinging() {
                // Choose again in the next tick, when the gate has cancelled the attack.
                out.break_off(me);
                self.next_think = scene.now;
            }
        }
        Some(())
    }
}
