//! Finds herds (clusters of pursuers that trail a player) and breaks them up.

mod bunch;

use foeman_base::{AgentId, Interval};
use foeman_cast::{HerdRules, flat, level};
use foeman_scene::{Act, AgentView, Command, Issuer, Reason, TargetState, Verb, is_due};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use self::bunch::{Pursuer, densest};
use crate::blackboard::Blackboard;
use crate::context::Context;

/// Seconds between searches for herds.
const EVERY: f64 = 0.5;
/// A looping agent is done once the cosine of its bearing from the player's front exceeds this.
const AHEAD: f64 = 0.6;

/// One agent of a herd.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Member {
    pub(crate) agent: AgentId,
    pub(crate) target: AgentId,
    /// Identifies the herd.
    pub(crate) herd: u32,
    pub(crate) role: HerdRole,
    until: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum HerdRole {
    /// The herd has been found, but not yet broken up.
    Trail,
    Pursue,
    /// `ahead` is the herd's heading, and `offset` how far right of its centre the agent was.
    /// `ahead` is fixed: if it turned with the target, a circling target would never be passed.
    Loop {
        ahead: DVec2,
        offset: f64,
        width: f64,
    },
    Dart {
        ahead: DVec2,
        offset: f64,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Herds {
    pub(crate) members: Vec<Member>,
    /// The players who have a herd behind them, and since when.
    trailed: Vec<(AgentId, f64)>,
    searched_at: f64,
    count: u32,
    /// Scratch buffers.
    #[serde(skip)]
    pursuers: Vec<Pursuer>,
    #[serde(skip)]
    known: Vec<AgentId>,
}

impl Herds {
    pub(crate) fn update(
        &mut self,
        rules: &HerdRules,
        blackboard: &mut Blackboard,
        out: &mut Context<'_>,
    ) {
        let now = out.scene.now;
        if is_due(self.searched_at + EVERY, now) {
            self.searched_at = now;
            self.members.retain(|member| member.role != HerdRole::Trail);
            self.known.clear();
            self.known.extend(self.members.iter().map(|member| member.agent));
            self.known.sort_unstable();
            self.trailed.retain(|(id, _)| blackboard.player(*id).is_some());
            for player in &mut blackboard.players {
                player.herd = self.search(rules, &player.state, &blackboard.pursuits, out);
            }
        }
        let mut kept = 0;
        for nth in 0..self.members.len() {
            out.fetch_ahead(|ahead| Some(self.members.get(nth + ahead)?.agent));
            let member = &self.members[nth];
            if member.role == HerdRole::Trail
                || now < member.until && member.send(rules, out).is_some()
            {
                self.members.swap(kept, nth);
                kept += 1;
            }
        }
        self.members.truncate(kept);
    }

    /// Finds the herds behind a player, and returns the size of the largest.
    fn search(
        &mut self,
        rules: &HerdRules,
        target: &TargetState,
        pursuits: &[(AgentId, AgentId)],
        out: &mut Context<'_>,
    ) -> usize {
        let (scene, mut pursuers) = (out.scene, std::mem::take(&mut self.pursuers));
        let after_it = pursuits.iter().filter(|(_, pursued)| *pursued == target.id);
        let free = after_it.filter(|(id, _)| self.known.binary_search(id).is_err());
        pursuers.clear();
        let available = free.filter_map(|&(id, _)| out.available(id));
        pursuers.extend(available.filter(|me| is_pursuing(me, target, rules)).map(|me| Pursuer {
            agent: me.id,
            at: flat(me.body.at - target.at),
            flies: me.personality.body.flight.is_some(),
        }));

        let trailed = self.trailed.extract_if(.., |(id, _)| *id == target.id).last();
        let since = trailed.map_or(scene.now, |it| it.1);
        let is_time = rules.disperse && is_due(since + rules.after, scene.now);
        let (mut rest, mut largest) = (&mut pursuers[..], 0);
        while rest.len() >= rules.least_size {
            let (size, centre) = densest(rest, rules.radius, rules.least_size);
            let herd;
            (herd, rest) = rest.split_at_mut(size);
            let is_left_behind = rules.least_speed == 0.0
                || target.velocity.dot(level(-centre.normalize_or_zero())) >= rules.least_speed;
            if size < rules.least_size || centre.length() < rules.least_distance || !is_left_behind
            {
                continue;
            }
            (largest, self.count) = (largest.max(size), self.count.wrapping_add(1));
            if is_time {
                self.disperse(rules, target, herd, centre, out);
            } else {
                self.enroll(target, herd, scene.now, |_, _| HerdRole::Trail);
            }
        }
        self.pursuers = pursuers;
        if largest > 0 && !is_time {
            self.trailed.push((target.id, since));
        }
        largest
    }

    fn enroll(
        &mut self,
        target: &TargetState,
        herd: &[Pursuer],
        until: f64,
        role: impl Fn(usize, &Pursuer) -> HerdRole,
    ) {
        self.members.extend(herd.iter().enumerate().map(|(nth, it)| Member {
            agent: it.agent,
            target: target.id,
            herd: self.count,
            role: role(nth, it),
            until,
        }));
    }

    fn disperse(
        &mut self,
        rules: &HerdRules,
        target: &TargetState,
        herd: &mut [Pursuer],
        centre: DVec2,
        out: &mut Context<'_>,
    ) {
        let (size, left) = rules.split(herd.len());
        let (herd, now, ahead) =
            (&mut herd[..size], out.scene.now, (-centre).normalize_or(DVec2::X));
        let offset = |it: &Pursuer| ahead.perp_dot(it.at - centre);
        herd.sort_unstable_by(|a, b| {
            offset(a).abs().total_cmp(&offset(b).abs()).then(a.agent.cmp(&b.agent))
        });

        // From the centre outwards: darting flyers, then pursuers, then loopers.
        let mut darting = 0;
        for index in 0..size.div_ceil(2) {
            if herd[index].flies && darting < (size - left).div_ceil(2) {
                herd[darting..=index].rotate_right(1);
                darting += 1;
            }
        }
        let (darters, rest) = herd.split_at(darting);
        let (pursuers, loopers) = rest.split_at(left);
        let Interval { low, high } = rules.width;
        let dart = |_, it: &Pursuer| HerdRole::Dart { ahead, offset: offset(it) };
        self.enroll(target, darters, now + rules.seconds, dart);
        self.enroll(target, pursuers, now + rules.cooldown, |_, _| HerdRole::Pursue);
        self.enroll(target, loopers, now + rules.seconds, |nth, it| {
            let width = low + (high - low) * nth as f64 / loopers.len() as f64;
            HerdRole::Loop { ahead, offset: offset(it), width }
        });
        let ids = |some: &[Pursuer]| some.iter().map(|it| it.agent).collect();
        let act =
            Act::HerdDispersed { target: target.id, members: ids(herd), pursuers: ids(pursuers) };
        out.rule(act, Reason::Trailing { count: size, distance: centre.length() });
    }
}

impl Member {
    /// Renews the member's command. None once its maneuver is over.
    fn send(&self, rules: &HerdRules, out: &mut Context<'_>) -> Option<()> {
        let (scene, me) = (out.scene, out.available(self.agent)?);
        let target = TargetState::of(scene, self.target)?;
        let (verb, reason, station) = match self.role {
            HerdRole::Trail | HerdRole::Pursue => return Some(()),
            HerdRole::Loop { ahead, offset, width } => {
                let from = target.bearing_of(&me);
                // Force a side only behind the target; after that the short way is right.
                let side = if from.dot(ahead) < -AHEAD { -offset.signum() } else { 0.0 };
                let station = (from.dot(ahead) < AHEAD)
                    .then(|| target.round_to(scene, &me, (ahead, width), side))?;
                (Verb::Loop, Reason::Outer { offset: offset.abs() }, station)
            }
            HerdRole::Dart { ahead, offset } => {
                let line = (ahead * rules.beyond + ahead.perp() * offset).normalize_or(ahead);
                let (station, is_there) = target.dart(scene, &me, line, (rules.beyond, rules.rise));
                let station = (!is_there).then_some(station)?;
                (Verb::Dart, Reason::Central { offset: offset.abs() }, station)
            }
        };
        let command = Command::new(Issuer::Herd, verb, reason, station);
        out.command(&me, Command { target: Some(target.id), ..command });
        Some(())
    }
}

/// Whether the agent is moving towards its target, not standing off or fleeing.
fn is_pursuing(me: &AgentView<'_>, target: &TargetState, rules: &HerdRules) -> bool {
    me.behavior().is_some_and(|behavior| behavior.any_step(|it| it.charges))
        && flat(me.body.velocity).dot(-target.bearing_of(me))
            > 0.2 * me.personality.body.limits.forward
        && me.body.at.distance(target.at) <= rules.within
}
