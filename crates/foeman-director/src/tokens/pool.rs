//! One director's tokens of one kind for one target: who holds them, and who is next.

use foeman_base::{AgentId, Name};
use foeman_cast::{ANY_KIND, TokenRules, flat};
use foeman_scene::{
    Act, AgentView, AttackWish, Reason, Scene, TargetState, Token, TokenRequest, is_due,
};
use serde::{Deserialize, Serialize};

use super::shares::Shares;
use crate::context::Context;
use crate::lanes::Lanes;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pool {
    pub(crate) target: AgentId,
    pub(crate) kind: Name,
    pub(crate) size: usize,
    pub(crate) holders: Vec<AgentId>,
    /// Agents that asked in the last tick and hold no token.
    pub(crate) waiters: Vec<AgentId>,
    pub(crate) elsewhere: Elsewhere,
    /// Nothing is granted before this.
    pub(crate) opens_at: f64,
    pub(crate) asked_at: f64,
    pub(crate) assigned_at: f64,
    pub(crate) is_cramped: bool,
}

/// How many are in the [rival](Pool::is_rival_of) pools of other directors.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Elsewhere {
    pub(crate) holders: usize,
    pub(crate) waiters: usize,
}

/// A waiter's place in the queue; the least goes first. Longest weighted wait, then distance to the
/// target, then id. There is no tolerance, so the order of a list cannot matter.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct QueueRank {
    /// Seconds waited times the [weight](Shares::weight), negated.
    claim: f64,
    distance: f64,
    agent: AgentId,
}

pub(crate) fn request_of<'a>(
    out: &'a mut Context<'_>,
    id: AgentId,
) -> Option<&'a mut TokenRequest> {
    out.duties.get_mut(id)?.token_request.as_mut()
}

impl Pool {
    pub(crate) fn new(target: AgentId, kind: Name, size: usize, opens_at: f64) -> Self {
        Self {
            target,
            kind,
            size,
            holders: Vec::new(),
            waiters: Vec::new(),
            elsewhere: Elsewhere::default(),
            opens_at,
            asked_at: opens_at,
            assigned_at: f64::NEG_INFINITY,
            is_cramped: false,
        }
    }

    /// Whether the two pools' holders count against each other's limit.
    pub(crate) fn is_rival_of(&self, other: &Self) -> bool {
        self.target == other.target
            && (self.kind == other.kind || self.kind == ANY_KIND || other.kind == ANY_KIND)
    }

    pub(crate) fn taken(&self) -> usize {
        self.holders.len().saturating_add(self.elsewhere.holders)
    }

    pub(crate) fn returned_by(&self, agent: AgentId) -> Act {
        Act::TokenReturned { agent, target: self.target, kind: self.kind.clone() }
    }

    pub(crate) fn take_back(&mut self, rules: &TokenRules, out: &mut Context<'_>) {
        let now = out.scene.now;
        for index in (0..self.holders.len()).rev() {
            let agent = self.holders[index];
            let Some(reason) = self.return_reason(rules, agent, out) else { continue };
            self.holders.remove(index);
            self.opens_at = self.opens_at.max(now + rules.rest);
            if let Some(request) = request_of(out, agent) {
                (request.token, request.since, request.is_announced) =
                    (None, now.max(self.opens_at), false);
            }
            out.rule(self.returned_by(agent), reason);
        }
    }

    /// Why the holder must return its token. None while it may keep it.
    fn return_reason(
        &self,
        rules: &TokenRules,
        id: AgentId,
        out: &mut Context<'_>,
    ) -> Option<Reason> {
        let (Some(me), Some(activity)) = (out.scene.me(id), out.scene.conduct.activities.get(id))
        else {
            return Some(Reason::Gone);
        };
        let request = out.duties.get_mut(id).and_then(|duty| duty.token_request.as_mut());
        let Some(TokenRequest { want, token: Some(token), slot, .. }) = request else {
            return Some(Reason::Withdrew);
        };
        if me.loadout().is_swinging() {
            token.has_swung = true;
            return None;
        }
        let seconds = out.scene.now - token.since;
        let is_same =
            |asked: AttackWish| (asked.target, asked.weapon) == (want.target, want.weapon);
        if want.weapon < me.personality.weapons.len()
            && me.loadout().used_at(want.weapon) >= token.since
        {
            Some(Reason::Struck)
        } else if token.has_swung {
            Some(Reason::Missed)
        } else if !activity.want.is_some_and(is_same) {
            Some(Reason::Withdrew)
        } else {
            let speed = me.personality.body.limits.forward;
            let approach = slot.filter(|_| speed > 0.0).map_or(0.0, |slot| slot.distance / speed);
            (seconds > rules.patience + approach
                && (!self.waiters.is_empty() || self.elsewhere.waiters > 0))
                .then_some(Reason::Time { seconds })
        }
    }

    pub(crate) fn has_one_to_give(&self, elsewhere: Elsewhere, now: f64) -> bool {
        self.holders.len() + elsewhere.holders < self.size
            && is_due(self.opens_at, now)
            && !self.waiters.is_empty()
    }

    /// The waiter that is to have a token now, if one is free.
    pub(crate) fn next_in_line(
        &self,
        rules: &TokenRules,
        elsewhere: Elsewhere,
        (shares, lanes): (&Shares, &Lanes),
        out: &Context<'_>,
    ) -> Option<QueueRank> {
        let scene = out.scene;
        if !self.has_one_to_give(elsewhere, scene.now) {
            return None;
        }
        let (target, target_at) =
            (TargetState::of(scene, self.target)?, scene.living(self.target)?.1.at);
        let starving = lanes
            .starving_owner(self.target, out)
            .filter(|it| self.is_cramped && self.waiters.contains(it));
        let displacing = |agent: AgentId, first: Option<QueueRank>| {
            let duty = out.duties.get(agent);
            let request = duty.token_request.as_ref().filter(|request| request.is_asking)?;
            let me = scene.me(agent)?;
            let claim = (request.since - scene.now).min(0.0) * shares.weight(me.agent.personality?);
            if first.is_some_and(|first| claim > first.claim)
                || duty.lane_yield.is_some_and(|lane_yield| lane_yield.must_wait)
                || request.want.closes_in && starving.is_some_and(|owner| owner != agent)
            {
                return None;
            }
            let (distance, range) =
                (me.body.at.distance(target_at), me.personality.weapons[request.want.weapon].range);
            let standing = QueueRank { claim, distance, agent };
            let waits_at = request.slot.map_or(range + rules.gap, |slot| slot.distance);
            let is_near = target.distance_to(&me) <= waits_at + rules.gap + 2.0 * me.body.radius;
            let approach = (distance - range).max(0.0)
                / me.personality.body.limits.forward.max(f64::MIN_POSITIVE);
            let is_fit = first.is_none_or(|first| standing < first)
                && me.loadout().is_ready(request.want.weapon, scene.now + approach)
                && (is_near || !request.want.closes_in)
                && lanes.is_clear_for(agent).unwrap_or_else(|| {
                    !self.is_cramped
                        || distance <= range
                        || !stands_behind_another(scene, &me, &target)
                });
            is_fit.then_some(standing)
        };
        self.waiters.iter().fold(None, |first, &agent| displacing(agent, first).or(first))
    }

    pub(crate) fn grant(&mut self, to: QueueRank, out: &mut Context<'_>) {
        let (QueueRank { distance, agent, .. }, now) = (to, out.scene.now);
        let since = request_of(out, agent).map_or(now, |request| request.since);
        self.waiters.retain(|&waiter| waiter != agent);
        self.holders.push(agent);
        if let Some(request) = request_of(out, agent) {
            (request.token, request.station) = (Some(Token { since: now, has_swung: false }), None);
        }
        if let Some(duty) = out.duty_mut(agent) {
            // A melee attacker leaves its station beside a lane; a shooter fires from there.
            duty.lane_yield.take_if(|_| {
                duty.token_request.as_ref().is_some_and(|request| request.want.closes_in)
            });
        }
        let (waited, rivals) =
            ((now - since).max(0.0), self.waiters.len() + self.elsewhere.waiters);
        let act = Act::TokenGranted { agent, target: self.target, kind: self.kind.clone() };
        out.rule(act, Reason::NextInLine { waited, distance, rivals });
    }

    pub(crate) fn announce_waiters(&self, out: &mut Context<'_>) {
        for &agent in self.waiters.iter().filter(|_| self.taken() >= self.size) {
            if request_of(out, agent)
                .is_some_and(|request| !std::mem::replace(&mut request.is_announced, true))
            {
                let act = Act::TokenAwaited { agent, target: self.target, kind: self.kind.clone() };
                out.rule(act, Reason::AllTaken { holders: self.taken() });
            }
        }
    }
}

/// Whether another body stands in the straight way to the target.
fn stands_behind_another(scene: &Scene, me: &AgentView<'_>, target: &TargetState) -> bool {
    let (line, length) = (target.bearing_of(me), target.distance_to(me));
    let mut is_behind = false;
    scene.allies(me, target.at, length, |_, _, other, _| {
        let offset = flat(other.at - target.at);
        is_behind |=
            offset.dot(line) > 0.0 && offset.perp_dot(line).abs() < me.body.radius + other.radius;
    });
    is_behind
}
