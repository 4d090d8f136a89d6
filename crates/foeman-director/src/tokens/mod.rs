//! Attack tokens: who may attack a target now, and where the rest wait.

mod pool;

mod shares;
mod slots;

use foeman_base::{AgentId, Name};
use foeman_cast::TokenRules;
use foeman_scene::{AttackWish, Reason, Token, TokenRequest};
use serde::{Deserialize, Serialize};

use self::shares::Shares;
use crate::context::Context;
use crate::lanes::attack_of;
use crate::ring::RingSlot;

pub(crate) use self::pool::{Elsewhere, Pool};

/// One director's pools.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tokens {
    pub(crate) pools: Vec<Pool>,
    /// Scratch buffers.
    #[serde(skip)]
    pub(crate) shares: Shares,
    #[serde(skip)]
    pub(crate) slots: Vec<RingSlot>,
}

impl Tokens {
    /// Takes back finished tokens, and rebuilds each queue.
    pub(crate) fn refresh(
        &mut self,
        rules: &TokenRules,
        members: &[AgentId],
        out: &mut Context<'_>,
    ) {
        for pool in &mut self.pools {
            pool.take_back(rules, out);
            pool.waiters.clear();
        }
        let activities = &out.scene.conduct.activities;
        for (nth, &id) in members.iter().enumerate() {
            let Some(activity) = activities.get(id) else { continue };
            if activity.want.is_some() || out.duties.row(id).is_queuing {
                members.get(nth + 2).into_iter().for_each(|&soon| out.duties.fetch(soon));
                self.hear(rules, id, activity.want, out);
                out.duties.row_mut(id).is_queuing = out.duties.get(id).token_request.is_some();
            }
        }
    }

    /// Takes back every token, as when the director is replaced.
    pub(crate) fn recall(&mut self, out: &mut Context<'_>) {
        for pool in self.pools.drain(..) {
            for &agent in &pool.holders {
                out.rule(pool.returned_by(agent), Reason::Game);
            }
            for &agent in pool.holders.iter().chain(&pool.waiters) {
                out.duties.take(agent, |duty| duty.token_request.take());
            }
        }
    }

    /// Queues an agent for the attack that it asked for last tick, or clears its request.
    fn hear(
        &mut self,
        rules: &TokenRules,
        id: AgentId,
        asked: Option<AttackWish>,
        out: &mut Context<'_>,
    ) -> Option<()> {
        let (scene, is_asking, held) =
            (out.scene, asked.is_some(), &out.duties.get(id).token_request);
        let asked = asked.or_else(|| {
            let request = held.as_ref().filter(|request| request.token.is_none())?;
            (attack_of(&scene.me(id)?)? == (request.want.weapon, request.want.target))
                .then_some(request.want)
        });

        if held
            .as_ref()
            .is_some_and(|request| request.token.is_some() && rules.limits(&request.kind))
        {
            return None;
        }
        let weapons = &scene.cast.at(scene.agents.get(id)?.personality?).weapons;
        let Some((want, weapon)) = asked.and_then(|it| Some((it, weapons.get(it.weapon)?))) else {
            out.duties.take(id, |duty| duty.token_request.take());
            return None;
        };
        let held = &mut out.duties.entry(id).token_request;
        let fresh = |kind: &Name, since, token| TokenRequest {
            want,
            kind: kind.clone(),
            since,
            token,
            is_asking,
            is_announced: false,
            slot: None,
            station: None,
        };
        let Some((kind, size)) = rules.pool_of(&weapon.kind) else {
            let token = Token { since: scene.now, has_swung: false };
            *held = Some(fresh(&weapon.kind, scene.now, Some(token)));
            return None;
        };
        let pool = self.pool(want.target, kind, *size, scene.now + rules.gather);
        pool.waiters.push(id);
        pool.asked_at = scene.now;
        match held {
            Some(request) if request.want.target == want.target && request.kind == *kind => {
                (request.want, request.is_asking) = (want, is_asking);
            }
            // All who ask before the pool opens have waited equally long.
            _ => *held = Some(fresh(kind, scene.now.max(pool.opens_at), None)),
        }
        Some(())
    }

    fn pool(&mut self, target: AgentId, kind: &Name, size: usize, opens_at: f64) -> &mut Pool {
        let found = self.pools.iter().position(|pool| pool.target == target && pool.kind == *kind);
        let index = found.unwrap_or_else(|| {
            self.pools.push(Pool::new(target, kind.clone(), size, opens_at));
            self.pools.len() - 1
        });
        &mut self.pools[index]
    }
}
