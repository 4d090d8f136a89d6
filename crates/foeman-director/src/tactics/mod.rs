//! Tactics: choosing one by its score, and assigning agents to its roles.

mod edit;

mod run;

use foeman_base::{AgentId, DirectorId, Name, Rng};
use foeman_cast::{Tactic, TacticRole};
use foeman_scene::{Act, Reason, Scene, TargetState, is_due};
use serde::{Deserialize, Serialize};

use crate::blackboard::Tracked;
use crate::context::Context;
use crate::inputs::{DirectorInputs, Subjects};

pub(crate) use self::run::{Participant, Run};

/// Seconds between tries when no tactic can start.
const RETRY: f64 = 0.5;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tactics {
    pub(crate) runs: Vec<Run>,
    /// Seconds until the next choice, counted down at the pacing's rate.
    wait: f64,
    /// The tactics that are cooling down, and until when by the director's clock.
    pub(crate) cooling: Vec<(Name, f64)>,
    /// Scratch buffers.
    #[serde(skip)]
    bids: Vec<(usize, f64, AgentId)>,
    #[serde(skip)]
    parts: Vec<Participant>,
}

impl Tactics {
    pub(crate) fn update(
        &mut self,
        inputs: DirectorInputs<'_>,
        director: DirectorId,
        seconds: f64,
        random: &mut Rng,
        out: &mut Context<'_>,
    ) {
        let (rules, blackboard) = (&inputs.plan.choosing, inputs.blackboard);
        self.cooling.retain(|(_, until)| !is_due(*until, blackboard.clock));
        let rate = inputs.plan.pacing.rate(blackboard.pace);
        self.wait -= seconds * rate;
        if self.wait <= 0.0 && rate > 0.0 && self.runs.len() < rules.at_once {
            self.wait = self
                .start_best(inputs, director, random, out)
                .map_or(RETRY, |()| rules.rest.draw(random));
        }
        // A new tactic commands in this same update, or an objective would take its agents.
        self.runs.retain_mut(|run| {
            let tactic = &inputs.plan.tactics[run.tactic];
            let Err(reason) = run.update(tactic, inputs, random, out) else { return true };
            out.rule(Act::TacticEnded { tactic: tactic.name.clone() }, reason);
            self.cooling.push((tactic.name.clone(), blackboard.clock + tactic.cooldown));
            self.wait = rules.rest.draw(random);
            false
        });
    }

    /// Ends every running tactic, as when the director is replaced.
    pub(crate) fn call_off(&mut self, out: &mut Context<'_>) {
        for run in self.runs.drain(..) {
            out.rule(Act::TacticEnded { tactic: run.name }, Reason::Game);
        }
    }

    fn start_best(
        &mut self,
        inputs: DirectorInputs<'_>,
        director: DirectorId,
        random: &mut Rng,
        out: &mut Context<'_>,
    ) -> Option<()> {
        let (rules, mut best) = (&inputs.plan.choosing, None::<(f64, usize, &Tracked)>);
        for (index, tactic) in inputs.plan.tactics.iter().enumerate() {
            if self.cooling.iter().any(|it| it.0 == tactic.name)
                || self.runs.iter().any(|run| run.tactic == index)
            {
                continue;
            }
            let luck = random.around_one(rules.noise);
            for player in inputs.blackboard.present() {
                let Some(inputs) = self.cast(tactic, inputs, director, player, out) else {
                    continue;
                };
                let score = inputs.score(&tactic.score) * tactic.weight * luck;
                if score > best.map_or(0.0, |best| best.0) {
                    best = Some((score, index, player));
                }
            }
        }
        let (_, index, player) = best?;
        let (tactic, target) = (&inputs.plan.tactics[index], player.state.id);
        let reason =
            self.cast(tactic, inputs, director, player, out)?.explain(&tactic.score, tactic.weight);
        let members = self.parts.iter().map(|part| part.agent).collect();
        out.rule(Act::TacticStarted { tactic: tactic.name.clone(), target, members }, reason);
        self.runs.push(Run::new(index, tactic, inputs, &player.state, self.parts.clone(), random));
        Some(())
    }

    /// Assigns agents to roles in [`Tactics::parts`], and returns the inputs for the tactic's
    /// score. None if a role cannot get its minimum count.
    fn cast<'a>(
        &mut self,
        tactic: &Tactic,
        inputs: DirectorInputs<'a>,
        director: DirectorId,
        player: &'a Tracked,
        out: &Context<'_>,
    ) -> Option<DirectorInputs<'a>> {
        let (scene, target, inputs) = (inputs.scene, &player.state, inputs.against(Some(player)));
        self.bids.clear();
        self.parts.clear();
        scene.around(target.at, tactic.within, |id, _, _, distance| {
            let is_free = out.is_directed_by(id, director)
                && out.duty(id).is_some_and(|duty| !duty.is_borrowed());
            let Some(me) = out
                .available(id)
                .filter(|me| is_free && me.would_yield() && scene.can_target(me.agent, target.id))
            else {
                return;
            };
            let roles = tactic.roles.iter().map(|it| &it.1).enumerate();
            for (index, role) in roles.filter(|(_, role)| role.who.admits(me.personality)) {
                let suitability = inputs.of_agent(&me, distance).score(&role.score);
                self.bids.extend((suitability > 0.0).then_some((index, suitability, me.id)));
            }
        });
        self.bids.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then((a.2, a.0).cmp(&(b.2, b.0))));

        // Each role gets its minimum before any gets more; the one with fewest bids picks first.
        let bidders = |role: usize| self.bids.iter().filter(move |bid| bid.0 == role);
        loop {
            let is_spare = |id: &AgentId| self.parts.iter().all(|it| it.agent != *id);
            let next = |role: usize| bidders(role).map(|bid| bid.2).find(is_spare);
            let wanting =
                tactic.roles.iter().map(|it| &it.1).enumerate().filter_map(|(index, role)| {
                    let has = self.parts.iter().filter(|part| part.role == index).count();
                    let (is_met, agent) =
                        (has >= role.count.low, next(index).filter(|_| has < role.count.high)?);
                    Some((is_met, if is_met { has } else { bidders(index).count() }, index, agent))
                });
            let Some((.., role, agent)) = wanting.min() else { break };
            self.parts.push(Participant::new(agent, role));
        }
        let is_met = |(index, role): (usize, &TacticRole)| {
            self.parts.iter().filter(|it| it.role == index).count() >= role.count.low
        };
        let is_cast =
            !self.parts.is_empty() && tactic.roles.iter().map(|it| &it.1).enumerate().all(is_met);
        is_cast.then(|| inputs.with(group(scene, &self.parts, target)))
    }
}

/// What formulas read as `group.*`.
fn group(scene: &Scene, parts: &[Participant], target: &TargetState) -> Subjects {
    let (mut it, mut bearings, count) =
        (Subjects::default(), glam::DVec2::ZERO, parts.len().max(1) as f64);
    for me in parts.iter().filter_map(|part| scene.me(part.agent)) {
        it.health_share += me.agent.health_share / count;
        it.distance += target.distance_to(&me) / count;
        bearings += target.bearing_of(&me) / count;
    }
    Subjects { count: parts.len(), bunching: bearings.length(), ..it }
}

impl Tactics {
    pub(crate) fn is_sound(&self, tactics: &[Tactic]) -> bool {
        self.runs.iter().all(|run| tactics.get(run.tactic).is_some_and(|it| run.fits(it)))
    }
}
