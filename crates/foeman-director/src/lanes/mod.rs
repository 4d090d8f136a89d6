//! Lanes: a rare or leading attacker that its allies keep from a target is given a clear way to it.
//! This needs no director, and holds with or without attack tokens.

mod aside;
mod claim;
mod strip;

use std::ops::Range;

use foeman_base::AgentId;
use foeman_scene::{Act, AgentView, LaneYield, Reason, is_due};
use serde::{Deserialize, Serialize};

use self::aside::Bystander;
use self::claim::{Attacker, Candidate, claimants};
use crate::context::Context;
use crate::precedence::outranks;

pub(crate) use self::strip::Strip;

/// Seconds between checks of who needs a lane.
const CHOOSE_EVERY: f64 = 0.5;
/// Seconds between checks of who is blocking a lane.
const CLEAR_EVERY: f64 = 0.1;
/// Seconds that an ally keeps its station beside a lane, so that it does not flip between two.
const COMMITMENT: f64 = 0.5;
/// The most claimants found per target and team at each check. The rest are found later.
const QUEUE: usize = 8;
/// A lane that yields no attack in this many seconds is taken to be unclearable, and is paused.
const OVERDUE: f64 = 10.0;
/// The seconds without an attack during which a lane on cramped ground also holds back tokens.
const STARVING: Range<f64> = 3.0..7.0;
/// Seconds that a lane is paused after it is overdue or its blast has landed.
const REST: f64 = 5.0;

/// One attacker's right of way to a target. Each team has at most one to a target, so that the
/// rest always have somewhere to fight from.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Lane {
    owner: AgentId,
    target: AgentId,
    team: u8,
    opened_at: f64,
    /// While the lane is paused nobody makes way, and another attacker may take it over.
    rests_until: Option<f64>,
    is_clear: bool,
    /// The owner has fired a blast, and may not attack again until the pause is over.
    is_spent: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lanes {
    all: Vec<Lane>,
    /// Blocked attackers that wait for a lane, sorted by id.
    waiting: Vec<AgentId>,
    /// Agents whose duty has a [`LaneYield`].
    making_way: Vec<AgentId>,
    chosen_at: f64,
    cleared_at: f64,
    /// Scratch buffers.
    #[serde(skip)]
    candidates: Vec<Candidate>,
    #[serde(skip)]
    attackers: Vec<Attacker>,
}

/// The weapon and target of an agent whose current step closes in to attack.
pub(crate) fn attack_of(me: &AgentView<'_>) -> Option<(usize, AgentId)> {
    let running = me.running()?;
    let step = &me.personality.behaviors[running.behavior].steps[running.step];
    step.weapon.filter(|_| step.traits.wields && step.traits.charges).zip(running.target)
}

impl Lanes {
    pub(crate) fn update(&mut self, out: &mut Context<'_>) {
        let now = out.scene.now;
        if is_due(self.chosen_at + CHOOSE_EVERY, now) {
            self.chosen_at = now;
            self.choose(out);
        }
        let is_in_use = !self.all.is_empty() || !self.making_way.is_empty();
        if is_in_use && is_due(self.cleared_at + CLEAR_EVERY, now) {
            self.cleared_at = now;
            let before = self.making_way.len();
            self.all.retain_mut(|lane| lane.keep_clear(&mut self.making_way, out).is_some());
            for id in self.making_way.drain(..before) {
                out.duties.take(id, |duty| duty.lane_yield.take_if(|it| it.given_at != now));
            }
        }
    }

    /// The owner and strip of the active lane to a target.
    pub(crate) fn strip_to(
        &self,
        target: AgentId,
        team: u8,
        out: &Context<'_>,
    ) -> Option<(AgentId, Strip)> {
        let mut lanes = self.all.iter().filter(|it| it.rests_until.is_none());
        let lane = lanes.find(|lane| (lane.target, lane.team) == (target, team))?;
        Some((lane.owner, Strip::of(lane.owner, out)?))
    }

    /// The owner of a lane to a target that has long been open in vain. Its allies get no tokens to
    /// close in with for a while, since each who strikes stands in the lane again.
    pub(crate) fn starving_owner(&self, target: AgentId, out: &Context<'_>) -> Option<AgentId> {
        let mut lanes =
            self.all.iter().filter(|it| it.target == target && it.rests_until.is_none());
        let is_starving = |lane: &&Lane| {
            let struck_at =
                out.scene.me(lane.owner).map_or(f64::INFINITY, |it| it.loadout().struck_at());
            STARVING.contains(&(out.scene.now - struck_at.max(lane.opened_at)))
        };
        lanes.find(is_starving).map(|lane| lane.owner)
    }

    /// Whether an agent has a clear lane. None if it has no lane and needs none.
    pub(crate) fn is_clear_for(&self, id: AgentId) -> Option<bool> {
        match self.all.iter().find(|lane| lane.owner == id) {
            Some(lane) if lane.is_spent => Some(false),
            Some(lane) if lane.rests_until.is_none() => Some(lane.is_clear),
            _ => self.waiting.binary_search(&id).is_ok().then_some(false),
        }
    }

    /// Once a lane's owner has struck, passes it to whoever has gone longest without attacking.
    fn choose(&mut self, out: &mut Context<'_>) {
        let mut attackers = std::mem::take(&mut self.attackers);
        Attacker::list(&mut attackers, out);
        self.waiting.clear();
        for group in attackers.chunk_by(Attacker::fights_beside) {
            let (target, team, first) = (group[0].target, group[0].team, self.waiting.len());
            self.waiting.extend(claimants(group, &mut self.candidates, out).take(QUEUE));
            if self.waiting.len() == first {
                continue;
            }
            let held = self.all.iter().position(|it| (it.target, it.team) == (target, team));
            let lane = held.map(|index| self.all[index]);
            let mut claimants = self.waiting[first..].iter().copied();
            let next = claimants.find(|&id| lane.is_none_or(|lane| lane.owner != id));
            if let Some(owner) = next.filter(|_| lane.is_none_or(|it| it.has_served(out))) {
                held.map(|index| self.all.remove(index));
                let opened_at = out.scene.now;
                self.all.push(Lane {
                    owner,
                    target,
                    team,
                    opened_at,
                    rests_until: None,
                    is_clear: false,
                    is_spent: false,
                });
                out.rule(Act::LaneOpened { agent: owner, target }, Reason::CrowdedOut);
            }
        }
        self.waiting.sort_unstable();
        self.attackers = attackers;
        self.attackers.clear();
    }
}

impl Lane {
    /// Whether the lane may pass to another attacker.
    fn has_served(&self, out: &Context<'_>) -> bool {
        let owner = out.scene.me(self.owner).zip(Strip::of(self.owner, out));
        self.rests_until.is_some()
            || owner.is_none_or(|(owner, strip)| {
                owner.loadout().struck_at() >= self.opened_at
                    && !owner.loadout().is_swinging()
                    && !strip.has_blast()
            })
    }

    /// Tells nearby allies where to stand. None once the lane has ended.
    fn keep_clear(&mut self, making_way: &mut Vec<AgentId>, out: &mut Context<'_>) -> Option<()> {
        let (scene, now) = (out.scene, out.scene.now);
        let owner = scene.me(self.owner)?;
        if let Some(until) = self.rests_until {
            return (now < until).then_some(());
        }
        attack_of(&owner).filter(|(_, target)| *target == self.target)?;
        let (strip, struck_at) = (Strip::of(self.owner, out)?, owner.loadout().struck_at());
        self.is_spent = strip.has_blast() && struck_at >= self.opened_at;
        let has_burst = self.is_spent && is_due(struck_at + strip.flight, now);
        let is_overdue = now - struck_at.max(self.opened_at) > OVERDUE;
        if (has_burst || is_overdue) && !owner.loadout().is_swinging() {
            self.rests_until = Some(now + REST);
            return Some(());
        }

        let first = making_way.len();
        strip.allies_near(scene, &owner, |id| making_way.push(id));
        making_way[first..].sort_unstable();
        let is_in_the_way =
            |&id: &AgentId| self.fighter(id, out).is_some_and(|(me, _)| strip.is_blocked_by(&me));
        self.is_clear = !making_way[first..].iter().any(is_in_the_way);
        making_way.extract_if(first.., |id| self.tell(*id, &strip, out).is_none()).for_each(drop);
        if strip.is_in_range && !self.is_clear && strip.needs_clear_line() {
            // Hold the owner still: if it moved, the lane would move with it and never clear.
            let station = Some(strip.target.within(scene, &owner, 0.0).still(&owner.body));
            let (to, target) = (self.owner, self.target);
            let lane_yield = LaneYield { to, target, station, must_wait: true, given_at: now };
            out.duty_mut(self.owner)?.lane_yield = Some(lane_yield);
            making_way.push(self.owner);
        }
        Some(())
    }

    /// An agent and its weapon, if it is attacking this lane's target.
    fn fighter<'a>(&self, id: AgentId, out: &Context<'a>) -> Option<(AgentView<'a>, usize)> {
        let me = out.scene.me(id)?;
        let (weapon, _) = attack_of(&me).filter(|it| it.1 == self.target)?;
        Some((me, weapon))
    }

    /// Gives an ally its [`LaneYield`]. None if it need not make way.
    fn tell(&self, id: AgentId, strip: &Strip, out: &mut Context<'_>) -> Option<()> {
        let (me, weapon) = self.fighter(id, out)?;
        // The owner's peers and leaders keep their positions, unless they block the lane.
        let owner = out.scene.me(self.owner)?;
        let is_peer = owner.agent.personality == me.agent.personality
            || outranks(me.personality, owner.personality);
        if is_peer && !strip.is_blocked_by(&me) && !strip.has_blast() {
            return None;
        }
        let request = out.duty(id)?.token_request.as_ref();
        let slot = request.and_then(|request| request.slot);
        let has_token = slot.is_some() && request.is_some_and(|request| request.token.is_some());
        // Ring slots already avoid the strip, though not a blast.
        let has_slot = slot.is_some_and(|slot| slot.bearing.is_some()) && !strip.has_blast();
        let (now, held) =
            (out.scene.now, out.duty(id)?.lane_yield.filter(|it| it.to == self.owner));
        let held = held.and_then(|it| it.station).filter(|it| !is_due(it.time + COMMITMENT, now));
        let fresh = || {
            let waits_at = slot.map(|slot| slot.distance);
            Bystander::new(out.scene, strip, (&me, weapon), waits_at).station(self.is_clear)
        };
        let station = if has_token || has_slot { None } else { held.or_else(fresh) };
        let must_wait = strip.is_blocked_by(&me) || strip.has_blast() && slot.is_some();
        let lane_yield =
            LaneYield { to: self.owner, target: self.target, station, must_wait, given_at: now };
        let lane_yield = (must_wait || station.is_some()).then_some(lane_yield)?;
        out.duty_mut(id)?.lane_yield = Some(lane_yield);
        Some(())
    }
}
