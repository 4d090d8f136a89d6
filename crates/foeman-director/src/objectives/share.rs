//! Sharing agents out among objectives, by weight and by suitability.

use std::f64::consts::TAU;

use foeman_base::{AgentId, DirectorId};
use foeman_cast::Count;
use foeman_scene::{Act, AgentView, Assignment, Change, Reason, TargetState, is_due};
use glam::DVec2;

use super::{Objective, ObjectiveFacts};
use crate::context::Context;
use crate::inputs::DirectorInputs;
use crate::ring::{Ring, RingSlot};
use crate::squads::Squads;

/// Multiplies an agent's suitability for its current objective, so that few agents switch.
const LOYALTY: f64 = 3.0;
/// Seconds before a reassigned agent may be moved again. Otherwise the same agent would make up for
/// each death and each arrival, and turn about at every one.
const TENURE: f64 = 4.0;

/// A lone agent, or a whole squad represented by its leader.
#[derive(Clone, Copy, Debug)]
struct Unit {
    agent: AgentId,
    size: usize,
    held: Option<u32>,
    /// The index of its new objective, and how well it suits that.
    given: Option<(usize, f64)>,
}

#[derive(Clone, Copy, Debug)]
struct Bid {
    objective: usize,
    unit: usize,
    suitability: f64,
    /// This bid's share of the unit's total suitability, with loyalty applied.
    edge: f64,
}

/// How many agents an objective has so far, and the range of its remaining bids.
#[derive(Clone, Copy, Debug)]
struct Tally {
    count: usize,
    next: usize,
    end: usize,
}

/// Scratch buffers for assigning agents to objectives.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sharing {
    /// For each objective; none if its subject is gone.
    aspects: Vec<Option<(TargetState, ObjectiveFacts)>>,
    units: Vec<Unit>,
    bids: Vec<Bid>,
    tallies: Vec<Tally>,
    slots: Vec<RingSlot>,
}

impl Sharing {
    pub(crate) fn share(
        &mut self,
        inputs: DirectorInputs<'_>,
        open: &[Objective],
        after: Change,
        (director, squads): (DirectorId, &Squads),
        out: &mut Context<'_>,
    ) {
        self.aspects.extend(open.iter().map(|objective| {
            let target = objective.subject.state(inputs.scene)?;
            Some((target, objective.objective_facts(inputs, &target)))
        }));
        for (nth, &agent) in inputs.blackboard.members.iter().enumerate() {
            let members = &inputs.blackboard.members;
            inputs.scene.fetch_ahead(|ahead| members.get(nth + 2 * ahead).copied());
            let Some(duty) = out.duty(agent) else { continue };
            let is_ours = |squad| squads.get(squad).is_some_and(|it| it.director == Some(director));
            if duty.squad.is_none_or(|squad| duty.is_leader && is_ours(squad)) {
                let held = duty.assignment.as_ref().map(|assignment| assignment.objective);
                self.units.push(Unit { agent, size: duty.squad_size.max(1), held, given: None });
                let is_spawned = || out.duties.row(agent).is_spawned;
                let is_bound = |it: &Assignment| !is_due(it.stays_until, inputs.scene.now);
                self.bid(inputs, open, duty.assignment.as_ref().is_some_and(is_bound), is_spawned);
            }
        }
        self.deal(inputs, open);
        let total: f64 = open.iter().map(|objective| objective.weight).sum();
        let matters = |it: &&Unit| it.held.is_some() || it.given.is_some() || it.size > 1;
        for unit in self.units.iter().filter(matters) {
            let given = unit.given.map(|(index, suitability)| {
                let share = open[index].weight / total;
                (&open[index], Reason::Suited { suitability, share, after })
            });
            let squad = out.duty(unit.agent).and_then(|duty| squads.get(duty.squad?));
            let followers =
                squad.iter().flat_map(|squad| squad.members()).filter(|&id| id != unit.agent);
            assign(unit.agent, given.clone(), out);
            for agent in followers {
                let passed = Reason::Passed { leader: unit.agent };
                assign(agent, given.as_ref().map(|it| (it.0, passed)), out);
            }
        }
        for (index, objective) in
            open.iter().enumerate().filter(|(_, it)| it.is_guarded(inputs.plan))
        {
            self.post_guards(index, objective, out);
        }
        self.aspects.clear();
        self.units.clear();
        self.bids.clear();
        self.tallies.clear();
    }

    /// Scores the last unit for each objective. If `is_bound`, it bids only for its own if it can.
    fn bid(
        &mut self,
        inputs: DirectorInputs<'_>,
        open: &[Objective],
        is_bound: bool,
        is_spawned: impl Fn() -> bool,
    ) {
        let (unit, first) = (self.units.len() - 1, self.bids.len());
        // A lone agent under the game's orders would take a slot and do nothing with it.
        let is_free = |me: &AgentView<'_>| me.agent.order.is_none() || self.units[unit].size > 1;
        let Some(me) = inputs.scene.me(self.units[unit].agent).filter(is_free) else { return };
        for (index, objective) in open.iter().enumerate() {
            let aim = &inputs.plan.objectives[objective.aim];
            let Some((target, objective_facts)) = &self.aspects[index] else { continue };
            let can_act = match objective.subject.body() {
                Some(body) if aim.kind.guards() => body != me.id,
                Some(body) => inputs.scene.can_target(me.agent, body),
                None => true,
            };
            if can_act && aim.who.admits(me.personality) && (!aim.is_for_spawned || is_spawned()) {
                let inputs = objective_facts.inputs(inputs).of_agent(&me, target.distance_to(&me));
                let suitability = inputs.score(&aim.score);
                let loyalty =
                    if self.units[unit].held == Some(objective.number) { LOYALTY } else { 1.0 };
                let bid = Bid { objective: index, unit, suitability, edge: suitability * loyalty };
                self.bids.extend((suitability > 0.0).then_some(bid));
            }
        }
        let is_held = |bid: &&Bid| self.units[unit].held == Some(open[bid.objective].number);
        if let Some(&held) = self.bids[first..].iter().find(is_held).filter(|_| is_bound) {
            self.bids.truncate(first);
            self.bids.push(held);
        }
        let total: f64 = self.bids[first..].iter().map(|bid| bid.edge).sum();
        self.bids[first..].iter_mut().for_each(|bid| bid.edge /= total);
    }

    /// The objective that is furthest short of its share takes its best bidder, again and again.
    fn deal(&mut self, inputs: DirectorInputs<'_>, open: &[Objective]) {
        let Self { units, bids, tallies, .. } = self;
        bids.sort_unstable_by(|a, b| {
            let is_held = |bid: &Bid| units[bid.unit].held == Some(open[bid.objective].number);
            let by_edge = b.edge.total_cmp(&a.edge).then(is_held(b).cmp(&is_held(a)));
            let better = by_edge.then(b.suitability.total_cmp(&a.suitability));
            let by_agent = units[a.unit].agent.cmp(&units[b.unit].agent);
            a.objective.cmp(&b.objective).then(better).then(by_agent)
        });
        let start = |index: usize| bids.partition_point(|bid| bid.objective < index);
        let empty = |index| Tally { count: 0, next: start(index), end: start(index + 1) };
        tallies.extend((0..open.len()).map(empty));
        let any = Count { low: 0, high: usize::MAX };
        let limits = |index: usize| inputs.plan.objectives[open[index].aim].count.unwrap_or(any);
        loop {
            let wanting = tallies.iter().enumerate().filter(|(index, tally)| {
                tally.next < tally.end && tally.count < limits(*index).high
            });
            let fullness = wanting.map(|(index, tally)| {
                let has_its_least = tally.count >= limits(index).low;
                (has_its_least, (tally.count as f64 + 0.5) / open[index].weight, index)
            });
            let Some((.., index)) = fullness.reduce(|a, b| if b < a { b } else { a }) else {
                return;
            };
            let (bid, tally) = (bids[tallies[index].next], &mut tallies[index]);
            let unit = &mut units[bid.unit];
            tally.next += 1;
            if unit.given.is_none() && tally.count + unit.size <= limits(index).high {
                (unit.given, tally.count) =
                    (Some((index, bid.suitability)), tally.count + unit.size);
            }
        }
    }

    /// Spreads an objective's lone guards in a ring round it, if any of them has no slot yet.
    fn post_guards(
        &mut self,
        index: usize,
        objective: &Objective,
        out: &mut Context<'_>,
    ) -> Option<()> {
        let (scene, target) = (out.scene, objective.subject.state(out.scene)?);
        let is_guard = |unit: &&Unit| unit.size == 1 && unit.given.is_some_and(|it| it.0 == index);
        let guards = self.units.iter().filter(is_guard).filter_map(|unit| scene.me(unit.agent));
        self.slots.clear();
        self.slots.extend(guards.map(|me| RingSlot::new(me.id, target.bearing_of(&me))));
        let mut assignments =
            self.slots.iter().filter_map(|it| out.duty(it.agent)?.assignment.as_ref());
        assignments.find(|it| it.distance == 0.0)?;
        let first = scene.me(self.slots.first()?.agent)?;
        let elbow_room = 3.0 * first.body.radius;
        let distance = (objective.radius / 2.0)
            .max(self.slots.len() as f64 * elbow_room / TAU)
            .max(target.radius + elbow_room);
        Ring::round(scene, &first, target.at, distance).spread(&mut self.slots);
        for slot in self.slots.drain(..) {
            let assignment = out.duty_mut(slot.agent)?.assignment.as_mut()?;
            (assignment.bearing, assignment.distance) = (slot.to, distance);
        }
        Some(())
    }
}

fn assign(
    agent: AgentId,
    given: Option<(&Objective, Reason)>,
    out: &mut Context<'_>,
) -> Option<()> {
    let held = out.duty(agent)?.assignment.as_ref().map(|assignment| assignment.objective);
    if held != given.as_ref().map(|it| it.0.number) {
        let stays_until = out.scene.now + if held.is_some() { TENURE } else { 0.0 };
        out.duties.take(agent, |duty| duty.assignment.take());
        if let Some((objective, reason)) = given.clone() {
            let assignment = Assignment {
                objective: objective.number,
                reason,
                bearing: DVec2::X,
                distance: 0.0,
                stays_until,
            };
            out.duties.entry(agent).assignment = Some(assignment);
        }
        let (objective, reason) = given.unzip();
        let subject = objective.and_then(|it| it.subject.body());
        let objective = objective.map(|it| it.name.clone());
        let reason = reason.unwrap_or(Reason::Unsuited);
        out.rule(Act::ObjectiveGiven { agent, objective, subject }, reason);
    }
    Some(())
}
