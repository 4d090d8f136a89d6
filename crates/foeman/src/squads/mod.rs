//! Squads: one decision for a group, which its leader passes on.

mod formation;
mod march;

use foeman_crowd::Status;
use foeman_pack::Pack;
use glam::DVec3;

pub use self::formation::Formation;
pub(crate) use self::formation::{Drill, FORMATION, SPACING};
pub(crate) use self::march::March;
use crate::duty::{Command, Dispatch, Mark, Station};
use crate::geometry::flat;
use crate::scene::Me;
use crate::{Act, AgentId, DirectorId, Issuer, Name, Reason, SquadId};

/// Seconds for which a member may be far from its place without gaining on it.
const PATIENCE: f64 = 4.0;
/// That far, in its own radii.
const ASTRAY: f64 = 12.0;
/// Seconds for which a leader may be stuck, or busy with something else.
const LEADERLESS: f64 = 2.0;
/// A squad that fights forms up again when its target is this many times `engage` away.
const DISENGAGE: f64 = 2.0;

/// What a squad is to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pack)]
#[non_exhaustive]
pub enum SquadCommand {
    /// Nothing: each does as it likes.
    #[default]
    Free,
    /// To go there in formation, and stay. It ends once, with [`Act::SquadHalted`].
    March(DVec3),
    /// To close in formation, and then fight.
    Attack(AgentId),
}

#[derive(Clone, Copy, Debug, Pack)]
struct Member {
    agent: AgentId,
    /// How fit it is to lead.
    merit: f64,
    /// Since when it has been astray, and its least distance from its place in that time.
    astray: Option<(f64, f64)>,
}

#[derive(Clone, Debug, Pack)]
pub(crate) struct Squad {
    pub(crate) id: SquadId,
    pub(crate) name: Name,
    /// The one that formed it, and gives it its tasks.
    pub(crate) director: Option<DirectorId>,
    /// The leader is first.
    members: Vec<Member>,
    pub(crate) drill: Drill,
    pub(crate) task: SquadCommand,
    pub(crate) march: March,
    pub(crate) is_engaged: bool,
    /// Where the march that it has finished was to.
    halted_for: Option<DVec3>,
    leaderless_since: Option<f64>,
}

#[derive(Clone, Debug, Default, Pack)]
pub(crate) struct Squads {
    /// In order of id.
    pub(crate) all: Vec<Squad>,
    pub(crate) formed: u32,
}

impl Squads {
    fn index_of(&self, id: SquadId) -> Option<usize> {
        self.all.binary_search_by_key(&id, |squad| squad.id).ok()
    }

    pub(crate) fn get(&self, id: SquadId) -> Option<&Squad> {
        self.index_of(id).map(|index| &self.all[index])
    }

    pub(crate) fn get_mut(&mut self, id: SquadId) -> Option<&mut Squad> {
        self.index_of(id).map(|index| &mut self.all[index])
    }

    /// `members` are with their merits. Of two that are as fit, the earlier leads.
    pub(crate) fn form(
        &mut self,
        (name, director): (Name, Option<DirectorId>),
        members: &[(AgentId, f64)],
        drill: Drill,
        reason: Reason,
        out: &mut Dispatch<'_>,
    ) -> SquadId {
        self.formed += 1;
        let mut squad = Squad {
            id: SquadId(self.formed),
            name,
            director,
            members: members
                .iter()
                .map(|&(agent, merit)| Member { agent, merit, astray: None })
                .collect(),
            drill,
            task: SquadCommand::Free,
            march: March::default(),
            is_engaged: false,
            halted_for: None,
            leaderless_since: None,
        };
        squad.promote(0);
        squad.tell_members(out);
        out.rule(Act::SquadFormed { squad: squad.id, members: squad.members().collect() }, reason);
        self.all.push(squad);
        SquadId(self.formed)
    }

    /// Takes an agent out of any squad that it is in.
    pub(crate) fn release(
        &mut self,
        agent: AgentId,
        reason: Reason,
        out: &mut Dispatch<'_>,
    ) -> Option<()> {
        let squad = self.get_mut(out.duty(agent)?.squad?)?;
        squad.drop_member(agent, reason, out);
        Some(())
    }

    pub(crate) fn disband(
        &mut self,
        id: SquadId,
        reason: Reason,
        out: &mut Dispatch<'_>,
    ) -> Option<()> {
        let squad = self.all.remove(self.index_of(id)?);
        squad.members().for_each(|agent| discharge(agent, out));
        out.rule(Act::SquadDisbanded { squad: id }, reason);
        Some(())
    }

    /// One beat of the squads that a director formed, or of those that the game did. Says whether
    /// any lost members.
    pub(crate) fn update(&mut self, director: Option<DirectorId>, out: &mut Dispatch<'_>) -> bool {
        let mut has_changed = false;
        for index in (0..self.all.len()).rev() {
            let squad = &mut self.all[index];
            if squad.director != director {
                continue;
            }
            let (id, size) = (squad.id, squad.members.len());
            squad.update(out);
            let left = squad.members.len();
            has_changed |= left != size;
            if left == 0 || left == 1 && director.is_some() {
                self.disband(id, Reason::Losses { left }, out);
            }
        }
        has_changed
    }
}

fn discharge(agent: AgentId, out: &mut Dispatch<'_>) {
    if let Some(duty) = out.duty_mut(agent) {
        (duty.squad, duty.squad_size, duty.is_leader) = (None, 0, false);
    }
}

impl Squad {
    pub(crate) fn members(&self) -> impl Iterator<Item = AgentId> + Clone {
        self.members.iter().map(|member| member.agent)
    }

    pub(crate) fn set_task(&mut self, task: SquadCommand) {
        self.is_engaged &= self.task == task;
        self.task = task;
    }

    /// A new command from the game, which is owed an ending of its own.
    pub(crate) fn take_command(&mut self, task: SquadCommand) {
        self.set_task(task);
        self.halted_for = None;
    }

    pub(crate) fn take_in(
        &mut self,
        (agent, merit): (AgentId, f64),
        reason: Reason,
        out: &mut Dispatch<'_>,
    ) {
        self.members.push(Member { agent, merit, astray: None });
        out.rule(Act::SquadJoined { squad: self.id, agent }, reason);
        self.replace_leader(0, out);
    }

    fn drop_member(&mut self, agent: AgentId, reason: Reason, out: &mut Dispatch<'_>) {
        let was_leader = self.members().next() == Some(agent);
        self.members.retain(|member| member.agent != agent);
        discharge(agent, out);
        out.rule(Act::SquadLeft { squad: self.id, agent }, reason);
        if was_leader {
            self.promote(0);
            self.announce_leader(out);
        }
        self.tell_members(out);
    }

    /// Puts first the fittest of those from this index on, and says whether that is a change.
    fn promote(&mut self, from: usize) -> bool {
        let fitter =
            |a: usize, b: usize| if self.members[b].merit > self.members[a].merit { b } else { a };
        let Some(best) = (from..self.members.len()).reduce(fitter) else { return false };
        self.members[..=best].rotate_right(1);
        best > 0
    }

    fn replace_leader(&mut self, from: usize, out: &mut Dispatch<'_>) {
        if self.promote(from) {
            self.announce_leader(out);
        }
        self.tell_members(out);
    }

    fn announce_leader(&mut self, out: &mut Dispatch<'_>) {
        self.leaderless_since = None;
        if let Some(leader) = self.members.first() {
            out.rule(
                Act::LeaderChanged { squad: self.id, agent: leader.agent },
                Reason::Merit { score: leader.merit },
            );
        }
    }

    fn tell_members(&self, out: &mut Dispatch<'_>) {
        for (nth, agent) in self.members().enumerate() {
            if let Some(duty) = out.duty_mut(agent) {
                (duty.squad, duty.squad_size, duty.is_leader) =
                    (Some(self.id), self.members.len(), nth == 0);
            }
        }
    }

    fn update(&mut self, out: &mut Dispatch<'_>) -> Option<()> {
        // From the rear, so that none who is dead is made leader.
        for index in (0..self.members.len()).rev() {
            if out.minds.get(self.members[index].agent).is_none() {
                self.drop_member(self.members[index].agent, Reason::Gone, out);
            }
        }
        let scene = out.scene;
        let present = self
            .members
            .iter()
            .map(|member| member.agent)
            .filter(|&id| out.available(id).is_some());
        self.march.call_roll(present);
        let leader = scene.me(*self.march.ranks.first()?)?;
        let (goal, quarry) = match self.task {
            SquadCommand::Free => return None,
            SquadCommand::March(at) => (Station::at(scene, &leader, at), None),
            SquadCommand::Attack(target) => {
                let mark = Mark::of(scene, target)?;
                if self.engages(&leader, &mark, out) {
                    return self.fight(leader.id, &mark, out);
                }
                (mark.within(scene, &leader, 0.0), Some(target))
            }
        };
        self.march.advance(&self.drill, goal, out)?;
        for (nth, (&id, &station)) in self.march.ranks.iter().zip(&self.march.stations).enumerate()
        {
            let command = Command::new(
                Issuer::Squad(self.id),
                March::verb(nth),
                Reason::Passed { leader: leader.id },
                station,
            );
            out.command(&scene.me(id)?, Command { quarry, ..command });
        }
        if self.halted_for.is_some_and(|at| at.distance(goal.at) > ASTRAY * leader.body.radius) {
            self.halted_for = None;
        }
        self.watch_leader(&leader, &goal, out)?;
        self.watch_followers(&leader, &goal, out)
    }

    fn engages(&mut self, leader: &Me<'_>, mark: &Mark, out: &mut Dispatch<'_>) -> bool {
        let scene = out.scene;
        let distances = self.march.ranks.iter().filter_map(|&id| {
            let is_in_sight = self.is_engaged || out.minds.get(id)?.memory.get(mark.id)?.visible;
            scene.me(id).filter(|_| is_in_sight).map(|me| me.body.at.distance(mark.at))
        });
        let is_stopped = matches!(leader.body.status, Status::Unreachable | Status::There)
            && !self.march.stations.is_empty();
        let nearest = distances.fold(f64::INFINITY, f64::min);
        let was_engaged = self.is_engaged;
        self.is_engaged =
            nearest <= self.drill.engage * if was_engaged || is_stopped { DISENGAGE } else { 1.0 };
        if self.is_engaged && !was_engaged {
            out.rule(
                Act::SquadEngaged { squad: self.id, target: mark.id },
                Reason::Near { distance: nearest },
            );
        }
        self.is_engaged
    }

    fn fight(&mut self, leader: AgentId, mark: &Mark, out: &mut Dispatch<'_>) -> Option<()> {
        let scene = out.scene;
        for me in self.march.ranks.iter().filter_map(|&id| scene.me(id)) {
            let station = mark.within(scene, &me, self.drill.engage / 2.0);
            out.command(
                &me,
                Command::attack(Issuer::Squad(self.id), Reason::Passed { leader }, mark, station),
            );
        }
        self.members.iter_mut().for_each(|member| member.astray = None);
        self.march.break_ranks();
        Some(())
    }

    /// None if the squad has another leader now.
    fn watch_leader(
        &mut self,
        leader: &Me<'_>,
        goal: &Station,
        out: &mut Dispatch<'_>,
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
        let mut has_way = |id| {
            scene
                .me(id)
                .and_then(|me| scene.ground(&me))
                .is_some_and(|it| it.leads_to(out.search, goal.at))
        };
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
        leader: &Me<'_>,
        goal: &Station,
        out: &mut Dispatch<'_>,
    ) -> Option<()> {
        let (scene, mut are_all_there) = (out.scene, goal.is_kept_by(&leader.body));
        for nth in 1..self.march.ranks.len() {
            let (me, station) = (scene.me(self.march.ranks[nth])?, self.march.stations[nth]);
            let gap = (station.at - me.body.footing()).length();
            let astray = &mut self.members.iter_mut().find(|member| member.agent == me.id)?.astray;
            let is_queueing = matches!(
                me.body.status,
                Status::Waiting { .. } | Status::Yielding { .. } | Status::OnLink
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
            // If it is the leader who is cut off, they are not the ones to go.
            if astray.is_some_and(|(since, _)| scene.now - since > PATIENCE)
                && self.leaderless_since.is_none()
            {
                self.drop_member(me.id, Reason::Straggled { gap }, out);
            }
        }
        if are_all_there { self.halt(goal, Reason::Arrived, out) } else { Some(()) }
    }

    fn halt(&mut self, goal: &Station, reason: Reason, out: &mut Dispatch<'_>) -> Option<()> {
        if matches!(self.task, SquadCommand::March(_)) && self.halted_for.is_none() {
            self.halted_for = Some(goal.at);
            out.rule(Act::SquadHalted { squad: self.id }, reason);
        }
        Some(())
    }
}

impl Squad {
    /// Whether one that was read from a save can march.
    pub(crate) fn is_sound(&self) -> bool {
        !self.members.is_empty() && self.drill.spacing.is_none_or(|it| it > 0.0 && it.is_finite())
    }
}
