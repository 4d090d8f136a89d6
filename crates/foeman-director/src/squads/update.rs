//! One update of a squad: it marches or fights, replaces a stuck leader and drops stragglers.

use foeman_base::AgentId;
use foeman_cast::flat;
use foeman_crowd::Status;
use foeman_scene::{Act, Activity, AgentView, Command, Issuer, Reason, Station, TargetState};

use super::march::March;
use super::{Squad, SquadCommand};
use crate::context::Context;

/// Seconds that a member may be astray without getting closer to its slot.
const PATIENCE: f64 = 4.0;
/// A member is astray beyond this many of its radii from its slot.
const ASTRAY: f64 = 12.0;
/// Seconds for which a leader may be stuck, or busy with something else.
const LEADERLESS: f64 = 2.0;
/// A squad that fights forms up again when its target is this many times `engage` away.
const DISENGAGE: f64 = 2.0;

impl Squad {
    pub(crate) fn update(&mut self, out: &mut Context<'_>) -> Option<()> {
        // From the rear, so that a dead member is never promoted to leader.
        for index in (0..self.members.len()).rev() {
            if !out.scene.has_mind(self.members[index].agent) {
                self.drop_member(self.members[index].agent, Reason::Gone, out);
            }
        }
        let scene = out.scene;
        let present =
            self.members.iter().map(|it| it.agent).filter(|&id| out.available(id).is_some());
        self.march.refresh(present);
        let leader = scene.me(*self.march.ranks.first()?)?;
        let (goal, target) = match self.task {
            SquadCommand::Free => return None,
            SquadCommand::March(at) => (Station::at(scene, &leader, at), None),
            SquadCommand::Attack(target) => {
                let target = TargetState::of(scene, target)?;
                if self.engages(&leader, &target, out) {
                    return self.fight(leader.id, &target, out);
                }
                (target.within(scene, &leader, 0.0), Some(target.id))
            }
        };
        self.march.advance(&self.march_rules, goal, out)?;
        for (nth, (&id, &station)) in self.march.ranks.iter().zip(&self.march.stations).enumerate()
        {
            let reason = Reason::Passed { leader: leader.id };
            let command = Command::new(Issuer::Squad(self.id), March::verb(nth), reason, station);
            out.command(&scene.me(id)?, Command { target, ..command });
        }
        if self.halted_for.is_some_and(|at| at.distance(goal.at) > ASTRAY * leader.body.radius) {
            self.halted_for = None;
        }
        self.watch_leader(&leader, &goal, out)?;
        self.watch_followers(&leader, &goal, out)
    }

    fn engages(
        &mut self,
        leader: &AgentView<'_>,
        target: &TargetState,
        out: &mut Context<'_>,
    ) -> bool {
        let scene = out.scene;
        let distances = self.march.ranks.iter().filter_map(|&id| {
            let is_in_sight = self.is_engaged || {
                let Activity { running, seen_command_target, .. } =
                    *scene.conduct.activities.get(id)?;
                seen_command_target == Some(target.id)
                    || running.is_some_and(|it| it.target == Some(target.id) && it.sees_target)
            };
            scene.me(id).filter(|_| is_in_sight).map(|me| me.body.at.distance(target.at))
        });
        let is_stopped = matches!(leader.body.status, Status::Unreachable | Status::There)
            && !self.march.stations.is_empty();
        let nearest = distances.fold(f64::INFINITY, f64::min);
        let was_engaged = self.is_engaged;
        self.is_engaged = nearest
            <= self.march_rules.engage * if was_engaged || is_stopped { DISENGAGE } else { 1.0 };
        if self.is_engaged && !was_engaged {
            let reason = Reason::Near { distance: nearest };
            out.rule(Act::SquadEngaged { squad: self.id, target: target.id }, reason);
        }
        self.is_engaged
    }

    fn fight(
        &mut self,
        leader: AgentId,
        target: &TargetState,
        out: &mut Context<'_>,
    ) -> Option<()> {
        let scene = out.scene;
        for me in self.march.ranks.iter().filter_map(|&id| scene.me(id)) {
            let station = target.within(scene, &me, self.march_rules.engage / 2.0);
            let reason = Reason::Passed { leader };
            out.command(&me, Command::attack(Issuer::Squad(self.id), reason, target, station));
        }
        self.members.iter_mut().for_each(|member| member.astray = None);
        self.march.break_ranks();
        Some(())
    }

    /// Replaces a leader that is stuck or not obeying. None if the leader changed.
    fn watch_leader(
        &mut self,
        leader: &AgentView<'_>,
        goal: &Station,
        out: &mut Context<'_>,
    ) -> Option<()> {
        let scene = out.scene;
        let is_obeying = |id| scene.me(id).is_some_and(|me| me.is_obeying());
        let is_stuck = matches!(
            leader.body.status,
            Status::Unreachable | Status::OffMesh | Status::Blocked { .. }
        );
        if is_obeying(leader.id) && (!is_stuck || goal.is_kept_by(&leader.body)) {
            self.leaderless_since = None;
            return Some(());
        }
        if scene.now - *self.leaderless_since.get_or_insert(scene.now) < LEADERLESS {
            return Some(());
        }
        self.leaderless_since = None;
        let ground_of = |id| scene.ground(&scene.me(id)?);
        let mut has_way = |id| ground_of(id).is_some_and(|it| it.leads_to(out.search, goal.at));
        let is_cut_off = !has_way(leader.id);
        let has_heir = self.march.ranks[1..].iter().any(|&id| is_obeying(id) && has_way(id));
        match (has_heir, is_cut_off) {
            (true, true) => self.drop_member(leader.id, Reason::Unreachable, out),
            (true, false) if !is_obeying(leader.id) => {
                self.drop_member(leader.id, Reason::Withdrew, out)
            }
            (false, true) if is_stuck => return self.halt(goal, Reason::Unreachable, out),
            _ => return Some(()),
        }
        None
    }

    fn watch_followers(
        &mut self,
        leader: &AgentView<'_>,
        goal: &Station,
        out: &mut Context<'_>,
    ) -> Option<()> {
        let (scene, mut are_all_there) = (out.scene, goal.is_kept_by(&leader.body));
        for nth in 1..self.march.ranks.len() {
            let (me, station) = (scene.me(self.march.ranks[nth])?, self.march.stations[nth]);
            let gap = (station.at - me.body.footing()).length();
            let astray = &mut self.members.iter_mut().find(|member| member.agent == me.id)?.astray;
            let is_queueing = matches!(
                me.body.status,
                Status::Waiting { .. }
                    | Status::Yielding { .. }
                    | Status::OnLink
                    | Status::InAir
                    | Status::AwaitingPlatform
            );
            let is_off = gap > ASTRAY * me.body.radius
                || me.body.status == Status::Unreachable && !station.is_kept_by(&me.body);
            let is_still = flat(me.body.velocity).length() < 0.1 * me.body.radius;
            are_all_there &= !is_off && (is_still || station.is_kept_by(&me.body));
            *astray = match *astray {
                _ if !is_off || is_queueing => None,
                Some((since, least)) if gap > least - me.body.radius => Some((since, least)),
                _ => Some((scene.now, gap)),
            };
            // Do not drop followers while it is the leader who is stuck.
            if astray.is_some_and(|(since, _)| scene.now - since > PATIENCE)
                && self.leaderless_since.is_none()
            {
                self.drop_member(me.id, Reason::Straggled { gap }, out);
            }
        }
        if are_all_there { self.halt(goal, Reason::Arrived, out) } else { Some(()) }
    }

    fn halt(&mut self, goal: &Station, reason: Reason, out: &mut Context<'_>) -> Option<()> {
        if matches!(self.task, SquadCommand::March(_)) && self.halted_for.is_none() {
            self.halted_for = Some(goal.at);
            out.rule(Act::SquadHalted { squad: self.id }, reason);
        }
        Some(())
    }
}
