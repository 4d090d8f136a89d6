//! Grants the attack tokens of all directors. Pools that share a target compete.

use foeman_scene::TargetState;

use crate::active::ActiveDirector;
use crate::context::Context;
use crate::lanes::Lanes;
use crate::tokens::{Elsewhere, Pool, Tokens};

/// Seconds that a pool is kept after its last request.
const LINGER: f64 = 5.0;

/// Runs at every tick, so that no token lies idle. Waiting slots are updated only if `is_beat`.
pub(crate) fn pass_tokens(
    directors: &mut [ActiveDirector],
    lanes: &Lanes,
    is_beat: bool,
    context: &mut Context<'_>,
) {
    for own in directors.iter_mut().filter(|own| own.director.plan().tokens.is_on()) {
        let out = &mut context.for_director(Some(&own.director));
        own.tokens.refresh(&own.director.plan().tokens, &own.blackboard.members, out);
    }
    for own in 0..directors.len() {
        let out = &mut context.for_director(Some(&directors[own].director));
        for pool in 0..directors[own].tokens.pools.len() {
            serve(directors, (own, pool), lanes, is_beat, out);
        }
        let is_in_use =
            |pool: &Pool| !pool.holders.is_empty() || out.scene.now - pool.asked_at < LINGER;
        directors[own].tokens.pools.retain(is_in_use);
    }
}

/// Other directors' pools that compete with `pool`, each with its director's index.
fn rivals<'a>(
    directors: &'a [ActiveDirector],
    own: usize,
    pool: &'a Pool,
) -> impl Iterator<Item = (usize, &'a Pool)> {
    let others = directors.iter().enumerate().filter(move |(index, _)| *index != own);
    let pools = others.flat_map(|(index, it)| it.tokens.pools.iter().map(move |it| (index, it)));
    pools.filter(|(_, other)| other.is_rival_of(pool))
}

fn count_elsewhere(directors: &[ActiveDirector], own: usize, pool: &Pool) -> Elsewhere {
    rivals(directors, own, pool).fold(Elsewhere::default(), |sum, (_, other)| Elsewhere {
        holders: sum.holders + other.holders.len(),
        waiters: sum.waiters + other.waiters.len(),
    })
}

/// Gives one pool's waiters their slots and grants free tokens. A token is left for another
/// director's waiter if that one ranks first, so the order of directors cannot matter.
fn serve(
    directors: &mut [ActiveDirector],
    (own, pool): (usize, usize),
    lanes: &Lanes,
    is_beat: bool,
    out: &mut Context<'_>,
) {
    let elsewhere = count_elsewhere(directors, own, &directors[own].tokens.pools[pool]);
    let ActiveDirector { director, tokens: Tokens { pools, slots, .. }, .. } = &mut directors[own];
    pools[pool].elsewhere = elsewhere;
    let Some(target) = TargetState::of(out.scene, pools[pool].target) else { return };
    if is_beat {
        pools[pool].assign_slots(&director.plan().tokens, &target, lanes, slots, out);
    }
    let mut shares = std::mem::take(&mut directors[own].tokens.shares);
    while directors[own].tokens.pools[pool].has_one_to_give(elsewhere, out.scene.now) {
        let all = directors.iter().flat_map(|own| &own.tokens.pools);
        shares.count(out.scene, all.filter(|it| it.target == target.id).flat_map(|it| &it.waiters));
        let next = |(own, pool): (usize, &Pool)| {
            let rules = &directors[own].director.plan().tokens;
            pool.next_in_line(rules, count_elsewhere(directors, own, pool), (&shares, lanes), out)
        };
        let ours = &directors[own].tokens.pools[pool];
        let is_first =
            |it: &_| rivals(directors, own, ours).filter_map(next).all(|other| *it < other);
        let Some(first) = next((own, ours)).filter(is_first) else { break };
        directors[own].tokens.pools[pool].grant(first, out);
    }
    directors[own].tokens.shares = shares;
    directors[own].tokens.pools[pool].announce_waiters(out);
}
