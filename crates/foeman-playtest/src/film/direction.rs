//! What directors and squads are doing, in the terms of the replay page.

use foeman::view::DirectorView;
use foeman::{AgentId, World};

use super::Actors;
use crate::replay::{Group, GroupKind, Replay};

pub(super) fn film(replay: &mut Replay, tick: u64, world: &World, actors: &Actors) {
    let mut groups = Groups { replay, actors, all: Vec::new() };
    let mut curves = Vec::new();
    for director in world.directors() {
        groups.add_those_of(director);
        for (player, intensity) in director.intensities() {
            curves.push((groups.name(player), intensity, director.pace()));
        }
    }
    for squad in world.squads() {
        let shape = squad.formation.map(|shape| format!(": {shape}")).unwrap_or_default();
        let roles = ["leader"].into_iter().chain(std::iter::repeat(""));
        let members = squad.members.into_iter().zip(roles);
        groups.add(GroupKind::Squad, format!("{}{shape}", squad.name), None, members);
    }
    let groups = groups.all;
    replay.set_groups(tick, groups);
    for (name, intensity, pace) in curves {
        replay.set_intensity(tick, &name, intensity, &pace.to_string());
    }
}

struct Groups<'a> {
    replay: &'a Replay,
    actors: &'a Actors,
    all: Vec<Group>,
}

impl Groups<'_> {
    fn add_those_of(&mut self, director: DirectorView<'_>) {
        for objective in director.objectives() {
            let members = objective.members.iter().map(|&id| (id, ""));
            let about =
                objective.subject.map(|id| format!(": {}", self.name(id))).unwrap_or_default();
            let label = format!("{}{about}", objective.name);
            let group = self.add(GroupKind::Objective, label, objective.subject, members);
            group.place = objective.subject.is_none().then_some(objective.at.to_array());
            group.radius = objective.radius;
        }
        for herd in director.herds() {
            let role = |id| if herd.pursuers.contains(&id) { "pursuer" } else { "sent round" };
            let members = herd.members.iter().map(|&id| (id, role(id)));
            let label = format!("herd after {}", self.name(herd.target));
            self.add(GroupKind::Herd, label, Some(herd.target), members);
        }
        for tactic in director.tactics() {
            let members = tactic.members.iter().map(|&(id, role)| (id, role.as_str()));
            let label = format!("{}: {}", tactic.name, tactic.phase);
            self.add(GroupKind::Tactic, label, Some(tactic.target), members);
        }
        for tokens in director.tokens() {
            let holders = tokens.holders.iter().map(|&id| (id, Group::HOLDS));
            let members = holders.chain(tokens.waiters.iter().map(|&id| (id, "waits")));
            let label = format!("tokens for {} ({})", self.name(tokens.target), tokens.kind);
            self.add(GroupKind::Tokens, label, Some(tokens.target), members);
        }
    }

    fn add<'r>(
        &mut self,
        kind: GroupKind,
        label: String,
        subject: Option<AgentId>,
        members: impl Iterator<Item = (AgentId, &'r str)>,
    ) -> &mut Group {
        let actor = |id| self.actors.get(&id).copied();
        let members =
            members.filter_map(|(id, role)| Some((actor(id)?, role.to_owned()))).collect();
        let (subject, index) = (subject.and_then(actor), self.all.len());
        self.all.push(Group { kind, label, members, subject, place: None, radius: 0.0 });
        &mut self.all[index]
    }

    fn name(&self, id: AgentId) -> String {
        self.actors.get(&id).map_or("", |&actor| self.replay.name_of(actor)).to_owned()
    }
}
