//! Scores each behavior for each target, ally and object that it could be about.

use foeman_cast::{Behavior, Factor, Needs, RuledOut, Scored, Scores, Stack};
use foeman_scene::{Command, Failure, Scene, is_due};

use crate::behaviors::logic;
use crate::me::Me;
use crate::mind::{Action, Choice, FailureRecord, Focus, Mind, Outscored};
use crate::situation::Situation;

/// Keeps a rounding error in the early exit from hiding an option that would win.
const FLOOR_SLACK: f64 = 1.0 - 1e-9;

#[derive(Clone, Copy)]
struct Best {
    choice: Choice,
    product: f64,
    rank: i32,
    /// With weight, noise and momentum.
    total: f64,
}

pub(crate) struct Chooser<'a> {
    scene: &'a Scene,
    me: &'a Me<'a>,
    mind: &'a Mind,
    best: Option<Best>,
    /// The rank of the running choice, if that still scores.
    holding_rank: Option<i32>,
    stack: Stack,
    /// If present, every factor is computed and recorded here. The winner is the same either way.
    scores: Option<&'a mut Scores>,
    /// Skip the search for a place for losing options, even when recording scores.
    pub(crate) is_lean: bool,
    /// Options that have had a setback are ruled out.
    tries_another_way: bool,
    /// The first option that would have led, but was ruled out for a setback.
    passed_over: Option<Choice>,
    /// An option that would have led was ruled out, since it would only cause another retreat.
    pub(crate) keeps_away: bool,
}

/// Multiplies the score of an option that goes against the agent's command.
const OFF_TASK: f64 = 0.25;

/// Seconds for which a target who hurt the agent is as acceptable as the command's target.
const PROVOKED: f64 = 3.0;

impl Mind {
    /// The factor by which its command scales an option: below 1 for the wrong target, or for
    /// another behavior than the one asked for.
    #[inline]
    pub(crate) fn command_factor(
        &self,
        me: &Me<'_>,
        behavior: &Behavior,
        focus: Focus,
        now: f64,
    ) -> f64 {
        let Some(command) = me.command().filter(|_| behavior.yields) else { return 1.0 };
        let is_distraction = focus.target.zip(command.target).is_some_and(|(target, assigned)| {
            target != assigned
                && self.memory.get(target).is_none_or(|it| now - it.hurt_me_at > PROVOKED)
        });
        if is_distraction || command.asks.is_some() && !me.is_asked_for(behavior) {
            OFF_TASK
        } else {
            1.0
        }
    }
}

impl FailureRecord {
    /// Whether the behavior has waited out its cooldown, and the wait after this failure.
    fn check(&self, behavior: &Behavior, situation: &Situation<'_>) -> Result<(), RuledOut> {
        let ended_at = situation.mind.ended_at[situation.choice.behavior];
        let (now, cool_at) = (situation.scene.now, ended_at + behavior.cooldown);
        let retry_at = self.failed_at + behavior.retry_after * self.back_off(behavior);
        if !is_due(cool_at, now) {
            Err(RuledOut::Cooldown(cool_at - now))
        } else if !is_due(retry_at, now)
            && self.failed_on == situation.choice.focus.digest()
            && !self.is_cause_gone(behavior, situation)
        {
            Err(RuledOut::Failed(retry_at - now))
        } else {
            Ok(())
        }
    }

    /// Whether the cause of the last failure is plainly gone, so that the retry need not wait.
    fn is_cause_gone(&self, behavior: &Behavior, situation: &Situation<'_>) -> bool {
        let is_seen = situation.target().is_some_and(|target| target.visible);
        match self.failure {
            Some(Failure::TargetLost) => is_seen,
            Some(Failure::Unreachable) => {
                is_seen
                    && is_due(self.failed_at + behavior.retry_after, situation.scene.now)
                    && (self.was_cut_off && !situation.is_target_cut_off()
                        || situation.can_walk_straight_to_target())
            }
            _ => false,
        }
    }
}

impl Situation<'_> {
    /// Whether a behavior has what it needs to begin.
    pub(crate) fn check_start(&self, behavior: &Behavior) -> Result<(), RuledOut> {
        if behavior.needed_weapons().any(|weapon| self.me.loadout().is_empty(weapon)) {
            return Err(RuledOut::NoAmmo);
        }
        if behavior.is_guarded && self.verdict_on(&behavior.nodes[0]).is_some() {
            return Err(RuledOut::Needless);
        }
        let first = &behavior.steps[0];
        if first.is_certain { logic(&first.task).check(self, first) } else { Ok(()) }
    }
}

impl<'a> Chooser<'a> {
    #[inline]
    pub(crate) fn new(
        scene: &'a Scene,
        me: &'a Me<'a>,
        mind: &'a Mind,
        scores: Option<&'a mut Scores>,
    ) -> Self {
        Self {
            scene,
            me,
            mind,
            best: None,
            holding_rank: None,
            stack: Stack::default(),
            scores,
            is_lean: false,
            tries_another_way: false,
            passed_over: None,
            keeps_away: false,
        }
    }

    /// The winner and the product of its factors; none if nothing scores.
    #[inline(never)]
    pub(crate) fn choose(&mut self) -> Option<(Choice, f64)> {
        let command = self.me.command().filter(|it| it.station.is_some());
        self.tries_another_way = !self.mind.troubles.setbacks.is_empty();
        self.weigh_own_options(command.is_some());
        // An option with a setback is still better than giving up the fight.
        if self.passed_over.is_some_and(|choice| !self.has_another_way(choice)) {
            (self.tries_another_way, self.best, self.holding_rank) = (false, None, None);
            self.scores.iter_mut().for_each(|scores| scores.options.clear());
            self.weigh_own_options(command.is_some());
        }
        if let Some(command) = command {
            self.weigh_command(command);
        }
        if let Some(scores) = &mut self.scores {
            let all = &self.me.personality.behaviors;
            let place = |option: &Scored| all.iter().position(|it| it.name == option.behavior);
            scores.options.sort_by_key(place);
        }
        self.best.map(|best| (best.choice, best.product))
    }

    #[inline]
    fn weigh_own_options(&mut self, has_command: bool) {
        let behaviors = self.me.personality.own_behaviors();
        // The running choice goes first: it wins ties, and its score cuts the others short.
        let action = self.mind.action.as_ref();
        let running =
            action.filter(|it| it.ending.is_none() && it.choice.behavior < behaviors.len());
        if let Some(action) = running {
            self.defend(action, &behaviors[action.choice.behavior]);
        }
        let obeying = self.me.personality.obeying();
        if has_command && action.is_some_and(|it| it.choice.behavior == obeying) {
            self.holding_rank = Some(self.me.personality.behaviors[obeying].rank);
        }
        for (index, behavior) in behaviors.iter().enumerate() {
            let running = running.map(|action| action.choice).filter(|it| it.behavior == index);
            self.consider(index, behavior, running);
        }
    }

    /// Whether the best option is the same behavior about someone else, or another attack.
    fn has_another_way(&self, passed_over: Choice) -> bool {
        self.best.is_some_and(|Best { choice, .. }| {
            let behavior = &self.me.personality.behaviors[choice.behavior];
            choice.behavior == passed_over.behavior
                || behavior.weapon.is_some() && choice.focus.target.is_some()
        })
    }

    /// Weighs each option of a behavior, except the running choice.
    #[inline]
    fn consider(&mut self, index: usize, behavior: &Behavior, running: Option<Choice>) {
        let lacks_target = behavior.needs.target && self.mind.memory.targets.is_empty();
        if self.scores.is_none() && (lacks_target || !behavior.is_in_phase(self.mind.phase)) {
            return;
        }
        if behavior.needs != Needs::default() {
            self.weigh_for_subjects(index, behavior, running);
        } else if running.is_none() {
            let choice = Choice { behavior: index, focus: Focus::default() };
            self.challenge(choice, behavior, self.mind.noise(self.me.personality, index));
        }
    }

    /// A command replaces the winner only if that behavior `yields`. So it is never more pressing
    /// than the fight itself, and a coward flees at the same point with or without one.
    #[inline(never)]
    fn weigh_command(&mut self, command: &Command) -> Option<()> {
        let behaviors = &self.me.personality.behaviors;
        let choice = Choice::obeying(self.me.personality);
        let (obeying, situation) =
            (&behaviors[choice.behavior], Situation::new(self.scene, self.me, self.mind, choice));
        let product = obeying.score.above(0.0, &situation, &mut self.stack);
        let gives_way = |best: Best| {
            behaviors[best.choice.behavior].yields
                && (command.is_firm || best.choice.focus.target.is_none())
        };
        let is_open = self.best.is_none_or(gives_way);
        let wins = is_open && product > 0.0 && self.best.is_none_or(|best| product >= best.product);
        if wins {
            self.best = Some(Best { choice, product, rank: obeying.rank, total: product });
        }
        let scores = self.scores.as_mut()?;
        for option in scores.options.iter_mut().filter(|option| wins && option.score > 0.0) {
            let yields = behaviors.iter().any(|it| it.name == option.behavior && it.yields);
            if yields {
                (option.score, option.ruled_out) = (0.0, Some(RuledOut::Commanded));
            }
        }
        let scored = obeying.scored(product, (!is_open).then_some(RuledOut::Disobeyed));
        scores.options.push(Scored { factors: obeying.score.explain(&situation).1, ..scored });
        Some(())
    }

    #[inline(never)]
    fn weigh_for_subjects(&mut self, index: usize, behavior: &Behavior, running: Option<Choice>) {
        let noise = self.mind.noise(self.me.personality, index);
        if self.scores.is_none() && self.floor(behavior, noise) >= 1.0 {
            return;
        }
        let alone = Choice { behavior: index, focus: Focus::default() };
        let (alone, needs) =
            (Situation::new(self.scene, self.me, self.mind, alone), behavior.needs);
        let mut lack = Some(RuledOut::NoTarget).filter(|_| running.is_none());
        for target in subjects(needs.target, alone.targets().iter().map(|it| it.2)) {
            lack = lack.and(Some(RuledOut::NoAlly));
            let allies = alone.about(Focus { target, ..Focus::default() }).allies(behavior);
            for ally in subjects(needs.ally, allies.iter().map(|it| it.2)) {
                lack = lack.and(Some(RuledOut::NoObject));
                let objects = alone.about(Focus { target, ally, object: None }).objects(behavior);
                for object in subjects(needs.object, objects.iter().map(|it| it.2)) {
                    let choice = Choice { behavior: index, focus: Focus { target, ally, object } };
                    lack = None;
                    if running != Some(choice) {
                        self.challenge(choice, behavior, noise);
                    }
                }
            }
        }
        if let Some((scores, lack)) = self.scores.as_mut().zip(lack) {
            scores.options.push(behavior.scored(0.0, Some(lack)));
        }
    }

    /// The product that a behavior's factors must pass for it to win.
    #[inline]
    fn floor(&self, behavior: &Behavior, noise: f64) -> f64 {
        match &self.best {
            Some(best) if best.rank > behavior.rank => 1.0,
            Some(best) if best.rank == behavior.rank => {
                FLOOR_SLACK * best.total / (behavior.weight * noise)
            }
            _ => 0.0,
        }
    }

    /// Weighs an option other than the running one. Most lose by their factors alone.
    #[inline]
    fn challenge(&mut self, choice: Choice, behavior: &Behavior, noise: f64) {
        let situation = Situation::new(self.scene, self.me, self.mind, choice);
        if self.scores.is_some() {
            return self.weigh_and_record(&situation, behavior, noise, None);
        }
        let product =
            behavior.score.above(self.floor(behavior, noise), &situation, &mut self.stack);
        if product > 0.0 {
            self.weigh(&situation, behavior, product, noise, None);
        }
    }

    fn defend(&mut self, action: &Action, behavior: &Behavior) {
        let situation = Situation::new(self.scene, self.me, self.mind, action.choice);
        let noise = self.mind.noise(self.me.personality, action.choice.behavior);
        if self.scores.is_some() {
            self.weigh_and_record(&situation, behavior, noise, Some(action));
        } else {
            let product = behavior.score.above(0.0, &situation, &mut self.stack);
            self.weigh(&situation, behavior, product, noise, Some(action));
        }
        self.holding_rank = self.best.map(|best| best.rank);
    }

    fn momentum(&self, running: Option<&Action>) -> f64 {
        running.map_or(1.0, |_| 1.0 + self.me.personality.think.momentum)
    }

    /// Records an option as the best if it is. Returns its product, adjusted for commands and
    /// commitment, and what rules it out, which is checked only if it wins or is being recorded.
    fn weigh(
        &mut self,
        situation: &Situation<'_>,
        behavior: &Behavior,
        product: f64,
        noise: f64,
        running: Option<&Action>,
    ) -> (f64, Option<RuledOut>) {
        let choice = situation.choice;
        let mut product =
            product * self.mind.command_factor(self.me, behavior, choice.focus, self.scene.now);
        if let Some(action) = running.filter(|_| behavior.commits) {
            product = product.max(action.product);
        }
        let total = product * behavior.weight * noise * self.momentum(running);
        let wins = total > 0.0
            && self.best.is_none_or(|best| (behavior.rank, total) > (best.rank, best.total));
        if !wins && self.scores.is_none() {
            return (product, None);
        }
        // A search for a place costs more than all other scoring, so a lean trace skips it.
        let mut situation = *situation;
        situation.skips_place_search = !wins && self.is_lean;
        let verdict = match running {
            _ if !behavior.is_in_phase(self.mind.phase) => Err(RuledOut::Phase),
            Some(_) if choice.focus.target.is_some() && situation.target().is_none() => {
                Err(RuledOut::NoTarget)
            }
            Some(_) => Ok(()),
            None => self.check(&situation, behavior),
        };
        let setback = self.tries_another_way.then(|| situation.discouraging_setback());
        let verdict = verdict.and(setback.flatten().map(RuledOut::GotNowhere).map_or(Ok(()), Err));
        match verdict {
            Err(RuledOut::GotNowhere(_)) if wins => {
                self.passed_over = self.passed_over.or(Some(choice))
            }
            Err(RuledOut::WouldTurnBack) if wins => self.keeps_away = true,
            _ => {}
        }
        if wins && verdict.is_ok() {
            self.best = Some(Best { choice, product, rank: behavior.rank, total });
        }
        (product, verdict.err())
    }

    /// Like [`Self::weigh`], but computes every factor and records it in `scores`.
    #[cold]
    fn weigh_and_record(
        &mut self,
        situation: &Situation<'_>,
        behavior: &Behavior,
        noise: f64,
        running: Option<&Action>,
    ) {
        let ((product, mut factors), focus) =
            (behavior.score.explain(situation), situation.choice.focus);
        let command_factor = self.mind.command_factor(self.me, behavior, focus, self.scene.now);
        if command_factor < 1.0 {
            factors.push(Factor::fixed("(its command asks for something else)", command_factor));
        }
        let (product, ruled_out) = self.weigh(situation, behavior, product, noise, running);
        let (Focus { target, ally, object }, momentum) = (focus, self.momentum(running));
        if let Some(scores) = &mut self.scores {
            let scored = behavior.scored(product, ruled_out);
            scores.options.push(Scored {
                target,
                ally,
                object,
                noise,
                momentum,
                factors,
                ..scored
            });
        }
    }

    /// The reasons to rule out a change to an option, the cheapest first.
    #[inline(never)]
    fn check(&self, situation: &Situation<'_>, behavior: &Behavior) -> Result<(), RuledOut> {
        let (mind, choice, now) = (self.mind, situation.choice, self.scene.now);
        if behavior.needed_weapons().any(|weapon| self.me.loadout().is_empty(weapon)) {
            return Err(RuledOut::NoAmmo);
        }
        mind.troubles.failures.of(choice.behavior).check(behavior, situation)?;
        // Returning to the choice just left is barred only while the running one still scores.
        let stays = |left: &Outscored| {
            self.holding_rank.is_some_and(|rank| rank >= behavior.rank || left.is_dithering)
        };
        // Under a firm command, a behavior that yields would only turn back into obeying.
        let comes_as = match self.me.command() {
            Some(command) if command.is_firm && command.station.is_some() && behavior.yields => {
                Choice::obeying(self.me.personality)
            }
            _ => choice,
        };
        match mind.left {
            Some(left) if (left.bars(choice, now) || left.bars(comes_as, now)) && stays(&left) => {
                Err(RuledOut::JustLeft(left.until - now))
            }
            _ => match mind.restless_for(self.me.personality, choice.behavior, now) {
                Some(seconds) if self.holding_rank.is_some_and(|rank| rank >= behavior.rank) => {
                    Err(RuledOut::JustLeft(seconds))
                }
                _ => situation.check_start(behavior),
            },
        }?;
        if situation.would_turn_back(behavior) { Err(RuledOut::WouldTurnBack) } else { Ok(()) }
    }
}

/// Each candidate as `Some` if one is needed, or else a single `None`.
fn subjects<T>(
    is_needed: bool,
    candidates: impl Iterator<Item = T>,
) -> impl Iterator<Item = Option<T>> {
    let needed = candidates.take(if is_needed { usize::MAX } else { 0 }).map(Some);
    needed.chain((!is_needed).then_some(None))
}
