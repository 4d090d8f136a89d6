//! Teams, and who is hostile to whom.

use std::collections::BTreeSet;

use foeman_pack::Pack;
use glam::DVec3;

use crate::{AgentId, Name, WorldError, limits};

/// A team of up to this many is looked at one by one; a larger is found through the crowd's grid.
const FEW: usize = 128;

#[derive(Clone, Debug, Default, Pack)]
pub(crate) struct Teams(Vec<Team>);

#[derive(Clone, Debug, Default, Pack)]
struct Team {
    name: Name,
    /// The living, so that looking for a few players never walks through a crowd of allies.
    members: Vec<AgentId>,
    /// What the game has ruled, one team to a bit. It overrides `hostile_to`.
    at_war: u64,
    at_peace: u64,
    /// If it is small: those that may be targeted, with their feet and radius.
    #[pack(skip)]
    spotted: Vec<(AgentId, DVec3, f64)>,
}

impl Teams {
    /// The team's number, which it is given if it is new.
    pub(crate) fn number(&mut self, name: &str) -> Result<u8, WorldError> {
        if let Some(known) = self.0.iter().position(|team| team.name == name) {
            return Ok(known as u8);
        }
        if self.0.len() == limits::TEAMS {
            return Err(WorldError::TooManyTeams);
        }
        self.0.push(Team { name: name.into(), ..Team::default() });
        Ok(self.0.len() as u8 - 1)
    }

    /// Refuses if these teams could not all be given numbers.
    pub(crate) fn check_room<S: AsRef<str>>(
        &self,
        names: impl IntoIterator<Item = S>,
    ) -> Result<(), WorldError> {
        let is_new = |name: &S| self.0.iter().all(|team| team.name != name.as_ref());
        let new: BTreeSet<Name> =
            names.into_iter().filter(is_new).map(|name| name.as_ref().into()).collect();
        if self.0.len() + new.len() > limits::TEAMS {
            Err(WorldError::TooManyTeams)
        } else {
            Ok(())
        }
    }

    /// Gives a number to each of these teams.
    pub(crate) fn register(&mut self, names: Option<&[Name]>) -> Result<(), WorldError> {
        names.into_iter().flatten().try_for_each(|name| self.number(name).map(drop))
    }

    pub(crate) fn name(&self, team: u8) -> &Name {
        &self.0[usize::from(team)].name
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Each team and other that the game has ruled on, and whether it is war.
    pub(crate) fn rulings(&self) -> impl Iterator<Item = (&Name, &Name, bool)> {
        self.0.iter().flat_map(|team| {
            let others = self.0.iter().zip(0..u64::BITS);
            let ruled = others.filter(|(_, bit)| (team.at_war | team.at_peace) >> bit & 1 == 1);
            ruled.map(|(other, bit)| (&team.name, &other.name, team.at_war >> bit & 1 == 1))
        })
    }

    pub(crate) fn join(&mut self, team: u8, agent: AgentId) {
        self.0[usize::from(team)].members.push(agent);
    }

    pub(crate) fn leave(&mut self, team: u8, agent: AgentId) {
        let members = &mut self.0[usize::from(team)].members;
        if let Some(index) = members.iter().position(|member| *member == agent) {
            members.swap_remove(index);
        }
    }

    pub(crate) fn rule(&mut self, team: u8, other: u8, is_hostile: bool) {
        let (team, bit) = (&mut self.0[usize::from(team)], 1 << other);
        team.at_war = if is_hostile { team.at_war | bit } else { team.at_war & !bit };
        team.at_peace = if is_hostile { team.at_peace & !bit } else { team.at_peace | bit };
    }

    /// The teams that a member takes for targets, given its personality's `hostile_to`.
    pub(crate) fn hostility(&self, team: u8, hostile_to: Option<&[Name]>) -> u64 {
        let listed = |names: &[Name]| {
            let numbers = self.0.iter().zip(0..).filter(|(team, _)| names.contains(&team.name));
            numbers.fold(0, |bits, (_, number)| bits | 1u64 << number)
        };
        let own = &self.0[usize::from(team)];
        (hostile_to.map_or(!(1 << team), listed) | own.at_war) & !own.at_peace
    }

    /// `spot` gives the feet and radius of one who may be targeted.
    pub(super) fn spot_the_few(&mut self, spot: impl Fn(AgentId) -> Option<(DVec3, f64)>) {
        for team in &mut self.0 {
            let few = if team.members.len() <= FEW { &team.members[..] } else { &[] };
            team.spotted.clear();
            team.spotted.extend(few.iter().filter_map(|&id| spot(id).map(|it| (id, it.0, it.1))));
        }
    }

    /// Visits those of a set of teams who were last spotted, and gives the teams that are too large
    /// for that.
    #[inline]
    pub(crate) fn spotted(&self, teams: u64, mut visit: impl FnMut(AgentId, DVec3, f64)) -> u64 {
        let mut large = 0;
        for (team, bit) in self.0.iter().zip(0..u64::BITS).filter(|(_, bit)| teams >> bit & 1 == 1)
        {
            large |= u64::from(team.members.len() > FEW) << bit;
            team.spotted.iter().for_each(|&(id, at, radius)| visit(id, at, radius));
        }
        large
    }

    /// The members of each of the teams in a set.
    pub(crate) fn members(&self, teams: u64) -> impl Iterator<Item = &[AgentId]> + Clone {
        let chosen = self.0.iter().zip(0..).filter(move |(_, number)| teams >> number & 1 == 1);
        chosen.map(|(team, _): (_, u32)| team.members.as_slice())
    }
}
