//! Scores each behavior for each target, ally and object that it could be about.

use super::{Action, Choice, Focus, Left, Mind, Situation};
use crate::behaviors::Behavior;
use crate::duty::Command;
use crate::formula::Stack;
use crate::scene::{Me, Nearest, Scene};
use crate::scoring::{NEVER, Needs};
use crate::{AgentId, Factor, ObjectId, RuledOut, Scored, Scores, limits};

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

pub(super) struct Chooser<'a> {
    scene: &'a Scene,
    me: &'a Me<'a>,
    mind: &'a Mind,
    best: Option<Best>,
    /// The rank of the running choice, if that still scores.
    holding_rank: Option<i32>,
    stack: Stack,
    /// With an account, every factor is worked out. The winner is the same either way.
    account: Option<&'a mut Scores>,
    /// The account does not say whether a losing option would have found a place.
    pub(super) is_lean: bool,
}

impl Mind {
    /// One draw for each behavior, whatever its target, so that luck never picks between targets.
    #[inline]
    fn noise(&self, me: &Me<'_>, behavior: usize) -> f64 {
        let spread = me.personality.think.noise;
        if spread == 0.0 { 1.0 } else { self.luck.keyed(behavior as u64).around_one(spread) }
    }

    /// Whether its own stats alone show that a [`Chooser`] would keep the running choice. That
    /// settles most thinks of an agent that is at peace, at a fraction of the cost.
    #[inline]
    pub(super) fn is_content(&self, me: &Me<'_>) -> bool {
        let (behaviors, stats) = (me.personality.own_behaviors(), &*me.agent.stats);
        let is_at_peace = self.duty.is_none() && !self.has_anyone_in_mind();
        let action = self.action.as_ref().filter(|it| is_at_peace && it.ending.is_none());
        let Some(running) = action.map(|action| action.choice.behavior) else { return false };
        let is_plain = |it: &&Behavior| it.ceiling.is_exact && it.is_in_phase(self.phase);
        let Some(held) = behaviors.get(running).filter(is_plain) else { return false };

        let most = |index, it: &Behavior| it.ceiling.at(stats) * it.weight * self.noise(me, index);
        let total = most(running, held) * (1.0 + me.personality.think.momentum);
        let mut is_contested = false;
        for (index, rival) in behaviors.iter().enumerate().filter(|(_, it)| !it.needs.target) {
            let bar = if rival.rank > held.rank { 0.0 } else { total };
            is_contested |= (most(index, rival) > bar) & (index != running);
        }
        total > 0.0 && !is_contested
    }
}

impl<'a> Chooser<'a> {
    #[inline]
    pub(super) fn new(
        scene: &'a Scene,
        me: &'a Me<'a>,
        mind: &'a Mind,
        account: Option<&'a mut Scores>,
    ) -> Self {
        Self {
            scene,
            me,
            mind,
            best: None,
            holding_rank: None,
            stack: Stack::default(),
            account,
            is_lean: false,
        }
    }

    /// The winner and the product of its factors; none if nothing scores.
    #[inline(never)]
    pub(super) fn choose(&mut self) -> Option<(Choice, f64)> {
        let behaviors = self.me.personality.own_behaviors();
        // The running choice goes first: it wins ties, and its score cuts the others short.
        let action = self.mind.action.as_ref();
        let running =
            action.filter(|it| it.ending.is_none() && it.choice.behavior < behaviors.len());
        if let Some(action) = running {
            self.defend(action, &behaviors[action.choice.behavior]);
        }
        let (command, obeying) =
            (self.mind.command().filter(|it| it.station.is_some()), self.me.personality.obeying());
        if command.is_some() && action.is_some_and(|it| it.choice.behavior == obeying) {
            self.holding_rank = Some(self.me.personality.behaviors[obeying].rank);
        }
        for (index, behavior) in behaviors.iter().enumerate() {
            let running = running.map(|action| action.choice).filter(|it| it.behavior == index);
            self.consider(index, behavior, running);
        }
        if let Some(command) = command {
            self.weigh_command(command);
        }
        if let Some(account) = &mut self.account {
            let all = &self.me.personality.behaviors;
            let place = |option: &Scored| all.iter().position(|it| it.name == option.behavior);
            account.options.sort_by_key(place);
        }
        self.best.map(|best| (best.choice, best.product))
    }

    /// Weighs each option of a behavior, but for the running choice.
    #[inline]
    fn consider(&mut self, index: usize, behavior: &Behavior, running: Option<Choice>) {
        let lacks_target = behavior.needs.target && self.mind.memory.targets.is_empty();
        if self.account.is_none() && (lacks_target || !behavior.is_in_phase(self.mind.phase)) {
            return;
        }
        if behavior.needs != Needs::default() {
            self.weigh_for_subjects(index, behavior, running);
        } else if running.is_none() {
            let choice = Choice { behavior: index, focus: Focus::default() };
            self.challenge(choice, behavior, self.mind.noise(self.me, index));
        }
    }

    /// A command takes the place of a winner that yields, so it is never more pressing than the
    /// fight itself, and a coward flees at the same point with or without one.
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
        let account = self.account.as_mut()?;
        for option in account.options.iter_mut().filter(|option| wins && option.score > 0.0) {
            let yields = behaviors.iter().any(|it| it.name == option.behavior && it.yields);
            if yields {
                (option.score, option.ruled_out) = (0.0, Some(RuledOut::Commanded));
            }
        }
        let scored = obeying.scored(product, (!is_open).then_some(RuledOut::Disobeyed));
        account.options.push(Scored { factors: obeying.score.explain(&situation).1, ..scored });
        Some(())
    }

    #[inline(never)]
    fn weigh_for_subjects(&mut self, index: usize, behavior: &Behavior, running: Option<Choice>) {
        let noise = self.mind.noise(self.me, index);
        if self.account.is_none() && self.floor(behavior, noise) >= 1.0 {
            return;
        }
        let (needs, targets) = (behavior.needs, self.targets());
        let (allies, objects) = (self.allies(behavior), self.objects(behavior));
        let mut has_any = running.is_some();
        for target in subjects(needs.target, targets.iter()) {
            for ally in subjects(needs.ally, allies.iter()) {
                for object in subjects(needs.object, objects.iter()) {
                    let choice = Choice { behavior: index, focus: Focus { target, ally, object } };
                    has_any = true;
                    if running != Some(choice) {
                        self.challenge(choice, behavior, noise);
                    }
                }
            }
        }
        if let Some(account) = self.account.as_mut().filter(|_| !has_any) {
            let why = match (allies.iter().next(), objects.iter().next()) {
                (None, _) if needs.ally => RuledOut::NoAlly,
                (_, None) if needs.object => RuledOut::NoObject,
                _ => RuledOut::NoTarget,
            };
            account.options.push(behavior.scored(0.0, Some(why)));
        }
    }

    /// Those in sight first and then by distance, since the first of equal scores wins.
    fn targets(&self) -> Nearest<AgentId, { limits::KNOWN_TARGETS }> {
        let mut nearest = Nearest::new();
        for known in &self.mind.memory.targets {
            if self.scene.is_fair_game(self.me.agent, known.agent) {
                let distance = known.at.distance(self.me.body.at);
                nearest.offer(if known.visible { distance } else { NEVER + distance }, known.agent);
            }
        }
        nearest
    }

    fn allies(&self, behavior: &Behavior) -> Nearest<AgentId, { limits::CANDIDATES }> {
        let (mut nearest, me) = (Nearest::new(), self.me);
        if behavior.needs.ally {
            self.scene.allies(
                me,
                me.body.at,
                me.personality.senses.allies,
                |id, ally, _, distance| {
                    if behavior.ally_tag.as_ref().is_none_or(|tag| ally.tags.contains(tag)) {
                        nearest.offer(distance, id);
                    }
                },
            );
        }
        nearest
    }

    fn objects(&self, behavior: &Behavior) -> Nearest<ObjectId, { limits::CANDIDATES }> {
        let mut nearest = Nearest::new();
        if let Some(filter) = &behavior.object {
            for (id, object) in self.scene.objects.of_kind(&filter.kind) {
                let distance = object.at.distance(self.me.body.at);
                if distance <= filter.radius && self.scene.objects.is_free(id, self.me.id) {
                    nearest.offer(distance, id);
                }
            }
        }
        nearest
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
        if self.account.is_some() {
            return self.weigh_aloud(&situation, behavior, noise, None);
        }
        let product =
            behavior.score.above(self.floor(behavior, noise), &situation, &mut self.stack);
        if product > 0.0 {
            self.weigh(&situation, behavior, product, noise, None);
        }
    }

    fn defend(&mut self, action: &Action, behavior: &Behavior) {
        let situation = Situation::new(self.scene, self.me, self.mind, action.choice);
        let noise = self.mind.noise(self.me, action.choice.behavior);
        if self.account.is_some() {
            self.weigh_aloud(&situation, behavior, noise, Some(action));
        } else {
            let product = behavior.score.above(0.0, &situation, &mut self.stack);
            self.weigh(&situation, behavior, product, noise, Some(action));
        }
        self.holding_rank = self.best.map(|best| best.rank);
    }

    fn momentum(&self, running: Option<&Action>) -> f64 {
        running.map_or(1.0, |_| 1.0 + self.me.personality.think.momentum)
    }

    /// Makes an option the best if it is. Gives its product as commands and commitment leave it,
    /// and what rules it out, which is looked into only if that matters.
    fn weigh(
        &mut self,
        situation: &Situation<'_>,
        behavior: &Behavior,
        product: f64,
        noise: f64,
        running: Option<&Action>,
    ) -> (f64, Option<RuledOut>) {
        let choice = situation.choice;
        let mut product = product * self.mind.heed(behavior, choice.focus, self.scene.now);
        if let Some(action) = running.filter(|_| behavior.commits) {
            product = product.max(action.product);
        }
        let total = product * behavior.weight * noise * self.momentum(running);
        let wins = total > 0.0
            && self.best.is_none_or(|best| (behavior.rank, total) > (best.rank, best.total));
        if !wins && self.account.is_none() {
            return (product, None);
        }
        // A search for a place costs more than all the rest of an account, too much for testers.
        let mut situation = *situation;
        situation.is_moot = !wins && self.is_lean;
        let verdict = match running {
            _ if !behavior.is_in_phase(self.mind.phase) => Err(RuledOut::Phase),
            Some(_) if choice.focus.target.is_some() && situation.target().is_none() => {
                Err(RuledOut::NoTarget)
            }
            Some(_) => Ok(()),
            None => self.check(&situation, behavior),
        };
        if wins && verdict.is_ok() {
            self.best = Some(Best { choice, product, rank: behavior.rank, total });
        }
        (product, verdict.err())
    }

    /// The same, with every factor worked out and written in the account.
    #[cold]
    fn weigh_aloud(
        &mut self,
        situation: &Situation<'_>,
        behavior: &Behavior,
        noise: f64,
        running: Option<&Action>,
    ) {
        let ((product, mut factors), focus) =
            (behavior.score.explain(situation), situation.choice.focus);
        let heed = self.mind.heed(behavior, focus, self.scene.now);
        if heed < 1.0 {
            factors.push(Factor::fixed("(its command asks for something else)", heed));
        }
        let (product, ruled_out) = self.weigh(situation, behavior, product, noise, running);
        let (Focus { target, ally, object }, momentum) = (focus, self.momentum(running));
        if let Some(account) = &mut self.account {
            let scored = behavior.scored(product, ruled_out);
            account.options.push(Scored {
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
        if behavior.weapon.is_some_and(|weapon| mind.arms.is_empty(weapon)) && behavior.needs_ammo()
        {
            return Err(RuledOut::NoAmmo);
        }
        let sees_target = || situation.target().is_some_and(|target| target.visible);
        mind.history[choice.behavior].check(behavior, choice.focus, now, sees_target)?;
        // Going straight back is barred only while there is something to stay with.
        let stays = |left: &Left| {
            self.holding_rank.is_some_and(|rank| rank >= behavior.rank || left.is_dithering)
        };
        // One that yields would only bring back the command.
        let comes_as = match mind.command() {
            Some(command) if command.is_firm && command.station.is_some() && behavior.yields => {
                Choice::obeying(self.me.personality)
            }
            _ => choice,
        };
        match mind.left {
            Some(left) if (left.bars(choice, now) || left.bars(comes_as, now)) && stays(&left) => {
                Err(RuledOut::JustLeft(left.until - now))
            }
            _ => behavior.steps[0].task.check(situation),
        }
    }
}

/// Each candidate if one is needed, or else just none.
fn subjects<T>(
    is_needed: bool,
    candidates: impl Iterator<Item = T>,
) -> impl Iterator<Item = Option<T>> {
    let needed = candidates.take(if is_needed { usize::MAX } else { 0 }).map(Some);
    needed.chain((!is_needed).then_some(None))
}
