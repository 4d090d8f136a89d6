//! One reaction of one mind to one event.

use foeman_cast::{Held, Reaction, Scores, Stack};
use foeman_scene::{Ending, Event, Scene, Sense, Stimulus, is_due};

use crate::me::Me;
use crate::mind::{Choice, Focus, Mind};
use crate::outbox::Outbox;
use crate::situation::Situation;
use crate::thought::{Thought, TraceLevel};

impl Mind {
    /// The reaction of this index is [for](Reaction::is_for) the stimulus.
    pub(crate) fn react(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        (index, stimulus): (usize, &Stimulus),
        trace: TraceLevel,
        out: &mut Outbox,
    ) {
        let (reaction, now) = (&me.personality.reactions[index], scene.now);
        if !self.is_ready_for(reaction, index, stimulus, now) {
            return;
        }
        let mut about = self.at_large(me, scene);
        let is_ally = |&id: &_| {
            id != me.id && scene.agents.get(id).is_some_and(|it| it.team == me.agent.team)
        };
        let is_known = |&id: &_| self.memory.get(id).is_some();
        about.focus.ally = stimulus.other.filter(is_ally);
        about.focus.target = stimulus.other.filter(is_known).or(about.focus.target);
        let mut random = self.random;
        let situation = Situation::new(scene, me, self, about).reacting_to(stimulus);
        let holds = reaction
            .when
            .as_ref()
            .is_none_or(|when| when.evaluate(&situation, &mut Stack::default()) > 0.0);
        if !holds || reaction.chance < 1.0 && !random.chance(reaction.chance) {
            self.random = random;
            return;
        }
        let (to, other) = (stimulus.trigger.word().into(), stimulus.other);
        out.events.push(Event::Reacted { agent: me.id, reaction: index, to, other });
        let attitudes = situation.work_out_effects(&reaction.effects, out);
        self.random = random;
        self.take_attitudes(me, about.focus, attitudes, now);
        self.extras_mut().note_firing(index, now);
        if !(reaction.effects.stats.is_empty() && reaction.effects.attitudes.is_empty()) {
            self.think_soon(me.personality, now);
        }
        if let Some(choice) =
            reaction.start.and_then(|it| self.choice_to_start(me, scene, it, stimulus, out))
        {
            self.start_by_reaction(me, scene, choice, trace, out);
        }
    }

    /// One that another reaction caused fires at most once a tick, which ends every chain.
    fn is_ready_for(
        &self,
        reaction: &Reaction,
        index: usize,
        stimulus: &Stimulus,
        now: f64,
    ) -> bool {
        let fired_at = self.extras.as_ref().map_or(f64::NEG_INFINITY, |it| it.fired_at(index));
        is_due(fired_at + reaction.cooldown, now)
            && !(stimulus.is_chained && fired_at == now)
            && (reaction.phases.is_empty() || reaction.phases.contains(&self.phase))
    }

    /// None if the game has the agent's body, or the behavior is of another phase or lacks a subject.
    fn choice_to_start(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        index: usize,
        stimulus: &Stimulus,
        out: &mut Outbox,
    ) -> Option<Choice> {
        let behavior = &me.personality.behaviors[index];
        if me.agent.order.is_some() || me.agent.link.is_some() || !behavior.is_in_phase(self.phase)
        {
            return None;
        }
        let takes_target = behavior.needs.target || behavior.weapon.is_some();
        let other = stimulus.other.filter(|&it| takes_target && scene.can_target(me.agent, it));
        if let Some(stranger) = other.filter(|&it| self.memory.get(it).is_none()) {
            self.be_told_of(me, scene, stranger, Sense::Told, &mut out.events);
        }
        let alone =
            Situation::new(scene, me, self, Choice { behavior: index, focus: Focus::default() });
        let nearest = || alone.targets().first().map(|it| it.2).filter(|_| takes_target);
        let mut focus = Focus {
            target: other.filter(|&it| self.memory.get(it).is_some()).or_else(nearest),
            ..Focus::default()
        };
        if behavior.needs.ally {
            let fits = |&id: &_| alone.may_be_ally(behavior, id);
            focus.ally = Some(
                stimulus
                    .other
                    .filter(fits)
                    .or_else(|| Some(alone.about(focus).allies(behavior).first()?.2))?,
            );
        }
        if behavior.needs.object {
            focus.object = Some(alone.about(focus).objects(behavior).first()?.2);
        }
        (focus.target.is_some() || !behavior.needs.target)
            .then_some(Choice { behavior: index, focus })
    }

    fn start_by_reaction(
        &mut self,
        me: &Me<'_>,
        scene: &Scene,
        choice: Choice,
        trace: TraceLevel,
        out: &mut Outbox,
    ) {
        let (behavior, now) = (&me.personality.behaviors[choice.behavior], scene.now);
        if trace.covers(true) {
            let scores = self.explain(me, scene);
            let held = (scores.winner.as_ref() != Some(&behavior.name)).then_some(Held::Reacting);
            out.thoughts.push(Thought::new(
                self,
                me,
                scene,
                Scores { held, ..scores },
                Some(choice),
            ));
        }
        self.interrupt(me, Ending::Reacted, now, out);
        self.start(me, choice, 0.0, now, out);
        self.action.iter_mut().for_each(|action| action.is_reaction = true);
        self.next_think = now + behavior.interrupt_after;
    }
}
