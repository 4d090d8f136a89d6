//! Who may ask its allies for a lane.

use foeman_base::AgentId;
use foeman_cast::{Personality, flat};
use foeman_scene::{AgentView, TargetState};

use super::strip::Strip;
use super::{CHOOSE_EVERY, attack_of};
use crate::context::Context;
use crate::precedence::outranks;

/// An ally further off than the weapon's range and this many radii is not in the way yet.
const AHEAD: f64 = 4.0;
/// An agent closing at this share of its top speed counts as neither blocked nor blocking.
const CHARGING: f64 = 0.3;

/// An agent that has a target. Sorts by the fields in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Attacker {
    pub(crate) target: AgentId,
    pub(crate) team: u8,
    personality: usize,
    agent: AgentId,
}

impl Attacker {
    /// Fills `all` with every attacker, sorted.
    pub(crate) fn list(all: &mut Vec<Self>, out: &Context<'_>) {
        all.extend(out.scene.conduct.activities.iter().filter_map(|(agent, activity)| {
            let (target, it) = (activity.target()?, out.scene.agents.get(agent)?);
            Some(Self { target, team: it.team, personality: it.personality?, agent })
        }));
        all.sort_unstable();
    }

    pub(crate) fn fights_beside(&self, other: &Self) -> bool {
        (self.target, self.team) == (other.target, other.team)
    }
}

/// An attacker that may need a lane. Sorts by longest since its last attack, then by distance.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    struck_at: f64,
    distance: f64,
    agent: AgentId,
}

/// The attackers of `group` that are blocked by allies of lower precedence, most in need first. The
/// costly blocking test runs lazily. `candidates` is a scratch buffer.
pub(crate) fn claimants<'a>(
    group: &'a [Attacker],
    candidates: &'a mut Vec<Candidate>,
    out: &'a Context<'_>,
) -> impl Iterator<Item = AgentId> + 'a {
    let kinds = || group.chunk_by(|a, b| a.personality == b.personality);
    let describe = |kind: &[Attacker]| (out.scene.cast.at(kind[0].personality), kind.len());
    let favoured =
        kinds().filter(|kind| kinds().any(|other| goes_before(describe(kind), describe(other))));
    candidates.clear();
    candidates.extend(favoured.flatten().filter_map(|it| Candidate::of(it.agent, out)));
    candidates.sort_unstable_by(|a, b| {
        let nearer = a.distance.total_cmp(&b.distance).then(a.agent.cmp(&b.agent));
        a.struck_at.total_cmp(&b.struck_at).then(nearer)
    });
    let ids = candidates.iter().map(|it| it.agent);
    ids.filter(move |&id| is_crowded_out(id, group, out).unwrap_or(false))
}

impl Candidate {
    /// None unless the agent sees its target, is nearly ready to strike, and is not closing in.
    fn of(agent: AgentId, out: &Context<'_>) -> Option<Self> {
        let (scene, me) = (out.scene, out.scene.me(agent)?);
        let (weapon, target) = attack_of(&me)?;
        let target = TargetState::of(scene, target)?;
        let is_held_up = me.running()?.sees_target
            && !me.loadout().is_swinging()
            && me.loadout().is_cool(weapon, scene.now + CHOOSE_EVERY)
            && !is_charging(&me, &target);
        let struck_at = me.loadout().struck_at();
        is_held_up.then(|| Self { struck_at, distance: target.distance_to(&me), agent })
    }
}

fn is_charging(me: &AgentView<'_>, target: &TargetState) -> bool {
    let closing = flat(target.velocity - me.body.velocity).dot(target.bearing_of(me));
    closing > CHARGING * me.personality.body.limits.forward
}

/// Whether the first personality has precedence. Each is paired with its number of attackers.
fn goes_before(
    (kind, count): (&Personality, usize),
    (other, others): (&Personality, usize),
) -> bool {
    let reach = |kind: &Personality| kind.weapons.iter().map(|it| it.range).fold(0.0, f64::max);
    2 * count <= others
        || outranks(kind, other)
        || count <= others && reach(kind) > 2.0 * reach(other)
}

fn is_crowded_out(id: AgentId, group: &[Attacker], out: &Context<'_>) -> Option<bool> {
    let (scene, me, strip) = (out.scene, out.scene.me(id)?, Strip::of(id, out)?);
    let (weapon, target) = attack_of(&me)?;
    // Making way for another attacker's lane also counts as being blocked.
    if !strip.is_in_range
        && out.duty(id)?.lane_yield.is_some_and(|lane_yield| lane_yield.station.is_some())
    {
        return Some(true);
    }
    let describe = |index: usize| {
        let before = group.partition_point(|it| it.personality < index);
        (scene.cast.at(index), group.partition_point(|it| it.personality <= index) - before)
    };
    let kind = describe(me.agent.personality?);
    let is_in_the_way = |other: AgentId| {
        let ally = scene.me(other)?;
        // An ally is not sent back from a blast until it has attacked once itself.
        let has_had_its_turn = !strip.has_blast() || ally.loadout().struck_at().is_finite();
        attack_of(&ally).filter(|it| it.1 == target && has_had_its_turn)?;
        let has_precedence = goes_before(kind, describe(ally.agent.personality?));
        Some(has_precedence && !is_charging(&ally, &strip.target))
    };
    let ahead = me.personality.weapons[weapon].range + AHEAD * me.body.radius;
    Some(strip.is_blocked_within(scene, &me, ahead, |other| is_in_the_way(other) == Some(true)))
}
