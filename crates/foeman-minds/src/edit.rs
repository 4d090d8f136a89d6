//! Carrying a mind over to an edited personality.

use foeman_base::Interval;
use foeman_cast::{Personality, StepMoves, SymbolTable};
use foeman_scene::{Ending, Event, Scene};

use crate::me::Me;
use crate::mind::{Action, Choice, Focus, Mind, Outscored, Retreat, Troubles};
use crate::outbox::Outbox;

/// The same choice in an edited personality, without the subjects that it no longer needs.
fn carry(choice: Choice, old: &Personality, new: &Personality) -> Option<Choice> {
    let behavior = new.successor_of(&old.behaviors[choice.behavior])?;
    let (needs, Focus { target, ally, object }) = (new.behaviors[behavior].needs, choice.focus);
    let focus = Focus {
        target: target.filter(|_| needs.target),
        ally: ally.filter(|_| needs.ally),
        object: object.filter(|_| needs.object),
    };
    Some(Choice { behavior, focus })
}

/// None if its behavior or its step is gone.
fn carry_action(
    mut action: Action,
    [old, new]: [&Personality; 2],
    moves: &StepMoves,
) -> Option<Action> {
    let step = moves.place(&old.name, &old.behaviors[action.choice.behavior].name, action.step)?;
    (action.choice, action.step) = (carry(action.choice, old, new)?, step);
    action.has_begun |= !new.behaviors[action.choice.behavior].has_flow;
    Some(action)
}

/// Keeps a deadline, but no further off than the edited `seconds` allow.
fn retime(deadline: f64, seconds: Option<Interval>, now: f64) -> f64 {
    seconds.map_or(f64::INFINITY, |seconds| deadline.min(now + seconds.high))
}

impl Mind {
    /// Ends whatever the new personality cannot continue. Call while the old one is still in use.
    pub(crate) fn drop_what_is_gone(
        &mut self,
        me: &Me<'_>,
        (new, moves): (&Personality, &StepMoves),
        now: f64,
        out: &mut Outbox,
    ) {
        let old = me.personality;
        let is_gone = |action| carry_action(action, [old, new], moves).is_none();
        if new.own_behaviors().is_empty() || self.action.is_some_and(is_gone) {
            self.interrupt(me, Ending::Edited, now, out);
        }
        if me
            .loadout()
            .swing
            .is_some_and(|swing| new.weapons().all(|it| old.weapons[swing.weapon].name != it))
        {
            out.break_off(me);
        }
    }

    /// Remaps the mind's indices from the old personality to the one that it now has.
    pub(crate) fn adopt(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        (old, old_symbols): (&Personality, &SymbolTable),
        moves: &StepMoves,
        events: &mut Vec<Event>,
    ) {
        let (new, before) = (me.personality, self.action);
        self.act_soon();
        self.action = before.and_then(|action| carry_action(action, [old, new], moves));
        if let Some(before) = before {
            self.refit_step(me, before.step, scene.now, events);
        }
        self.extras.iter_mut().for_each(|extras| extras.adopt(old, new));
        let carry = |choice| carry(choice, old, new);
        self.left =
            self.left.and_then(|left| Some(Outscored { choice: carry(left.choice)?, ..left }));
        let Troubles { setbacks, retreat, .. } = &mut *self.troubles;
        setbacks.0.retain_mut(|it| carry(it.choice).map(|new| it.choice = new).is_some());
        *retreat = retreat.and_then(|it| {
            let [came_back_by, looped_by] = [it.came_back_by, it.looped_by].map(|it| carry(it?));
            Some(Retreat { by: carry(it.by)?, came_back_by, looped_by, ..it })
        });
        self.want = self.want.and_then(|want| want.carried(old, new));
        let renumbered =
            |index: usize| new.behaviors.iter().position(|it| it.name == old.behaviors[index].name);
        self.troubles.failures.0.retain_mut(|(index, _)| {
            renumbered(usize::from(*index)).map(|new| *index = new as u16).is_some()
        });
        let ended_at = new.behaviors.iter().map(|behavior| {
            let was = old.behaviors.iter().position(|it| it.name == behavior.name);
            was.map_or(f64::NEG_INFINITY, |index| self.ended_at[index])
        });
        self.ended_at = ended_at.collect();
        let phase = old.phases.get(self.phase).map(|phase| &phase.name);
        self.phase = new.phases.iter().position(|it| Some(&it.name) == phase).unwrap_or(0);

        self.memory.rewatch(new.watched.len(), |memory, target, nth| {
            let stat = new.watched[nth];
            let was = old_symbols.stat(&scene.cast.symbols().stats[stat]);
            match old.watched.iter().position(|&watched| Some(watched) == was) {
                Some(nth) => memory.stat(target, nth),
                None => {
                    let id = memory.targets[target].agent;
                    scene.agents.get(id).map_or(0.0, |_| scene.agents.stats.get(id, stat))
                }
            }
        });
    }

    /// Retimes the running step. If its index changed, tells the game that it ended and restarted.
    fn refit_step(&mut self, me: &Me<'_>, was: usize, now: f64, events: &mut Vec<Event>) {
        let Some(action) = &mut self.action else { return };
        let running = &me.personality.behaviors[action.choice.behavior];
        let (agent, step) = (me.id, &running.steps[action.step]);
        action.deadline =
            retime(action.deadline, running.sequence.as_ref().and_then(|it| it.seconds), now);
        if !action.is_step_running {
            return;
        }
        self.progress.deadline = retime(self.progress.deadline, step.seconds, now);
        if action.step != was {
            let (behavior, kind) = (running.name.clone(), step.kind.clone());
            let assets = step.assets.choose(self.random, 0);
            events.extend([
                Event::StepEnded {
                    agent,
                    behavior: behavior.clone(),
                    step: was,
                    ending: Ending::Edited,
                },
                Event::StepStarted { agent, behavior, step: action.step, kind, assets },
            ]);
        }
    }

    /// Resumes the step of a loaded behavior, without repeating the noise made before the save.
    pub(crate) fn take_up_step(&mut self, me: &Me<'_>, now: f64, out: &mut Outbox) {
        let Some(action) = &mut self.action else { return };
        action.is_step_running = true;
        let (behavior, step) = (&me.personality.behaviors[action.choice.behavior], action.step);
        self.begin_step(me, behavior, step, now, out);
        out.broadcasts.clear();
    }
}
