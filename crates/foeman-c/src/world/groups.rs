//! The groups into which a director has sorted its agents.

use foeman::view::DirectorView;
use foeman::{AgentId, World};

use super::FoemanWorld;
use crate::abi::*;
use crate::ids::{FoemanAgentId, FoemanDirectorId};
use crate::vectors::FoemanVec3;

/// What holds a group together, and so which of its fields are set. Let unknown values pass.
#[repr(u32)]
#[derive(Clone, Copy, Debug, Default)]
pub enum FoemanGroupKind {
    /// The objective `name`, with its `weight`, `at` a point and perhaps about a `target`. A guard
    /// has a `radius`. Its members have no role.
    #[default]
    Objective = 0,
    /// A herd that trails a `target`. Each member is a `pursuer`, or has been `sent_round`.
    Herd = 1,
    /// The tactic `name` in a `phase`, against a `target`. Its file names the roles.
    Tactic = 2,
    /// So many `tokens` for attacks on a `target` with the kind of weapon `name`. Each member is a
    /// `holder` or a `waiter`.
    Tokens = 3,
}

/// Agents that a director deals with together.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanGroup {
    /// What holds it together.
    pub kind: FoemanGroupKind,
    /// How many agents are of it.
    pub members: u32,
    /// Whom it is about.
    pub target: FoemanAgentId,
    /// Where an objective is.
    pub at: FoemanVec3,
    /// How far round that is guarded.
    pub radius: f64,
    /// An objective's weight now.
    pub weight: f64,
    /// An objective, a tactic or a kind of weapon.
    pub name: FoemanName,
    /// The phase that a tactic is in.
    pub phase: FoemanName,
    /// How many may attack at once.
    pub tokens: u32,
}

impl Growable for FoemanGroup {}

/// One of a group.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanGroupMember {
    /// Who it is.
    pub agent: FoemanAgentId,
    /// Its part in the group.
    pub role: FoemanName,
}

impl Growable for FoemanGroupMember {}

type Group = (FoemanGroup, Vec<FoemanGroupMember>);

fn group<'a>(
    kind: FoemanGroupKind,
    name: &str,
    target: Option<AgentId>,
    members: impl Iterator<Item = (AgentId, &'a str)>,
) -> Group {
    let member = |(agent, role): (AgentId, _)| FoemanGroupMember {
        agent: agent.into(),
        role: FoemanName::of(role),
    };
    let members: Vec<_> = members.map(member).collect();
    let (name, target) = (FoemanName::of(name), target.into());
    (
        FoemanGroup { kind, members: members.len() as u32, target, name, ..FoemanGroup::default() },
        members,
    )
}

fn groups_of(world: &World, id: FoemanDirectorId) -> Result<impl Iterator<Item = Group>> {
    use FoemanGroupKind as Kind;
    let director: DirectorView<'_> = world.director(id.into())?;
    let objectives = director.objectives().map(|it| {
        let members = it.members.iter().map(|&agent| (agent, ""));
        let (head, members) = group(Kind::Objective, it.name, it.subject, members);
        (FoemanGroup { at: it.at.into(), radius: it.radius, weight: it.weight, ..head }, members)
    });
    let herds = director.herds().map(|it| {
        let role = |agent| if it.pursuers.contains(agent) { "pursuer" } else { "sent_round" };
        group(Kind::Herd, "", Some(it.target), it.members.iter().map(|agent| (*agent, role(agent))))
    });
    let tactics = director.tactics().map(|it| {
        let members = it.members.iter().map(|&(agent, role)| (agent, role.as_str()));
        let (head, members) = group(Kind::Tactic, it.name, Some(it.target), members);
        (FoemanGroup { phase: FoemanName::of(it.phase), ..head }, members)
    });
    let tokens = director.tokens().map(|it| {
        let holders = it.holders.iter().map(|&agent| (agent, "holder"));
        let waiters = it.waiters.iter().map(|&agent| (agent, "waiter"));
        let (head, members) = group(Kind::Tokens, it.kind, Some(it.target), holders.chain(waiters));
        (FoemanGroup { tokens: it.size.try_into().unwrap_or(u32::MAX), ..head }, members)
    });
    Ok(objectives.chain(herds).chain(tactics).chain(tokens))
}

/// A director's open objectives, herds, running tactics and attack tokens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_groups(
    world: FoemanWorld,
    director: FoemanDirectorId,
    groups: *mut FoemanGroup,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(groups, item_size, capacity, count)?;
        world.read(|world| list.fill(groups_of(world, director)?.map(|(group, _)| group)))
    })
}

/// Who is of the group at this index of `foeman_world_groups`. An index holds until the world changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_group_members(
    world: FoemanWorld,
    director: FoemanDirectorId,
    index: u32,
    members: *mut FoemanGroupMember,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let list = List::new(members, item_size, capacity, count)?;
        let beyond = || Fault::bad_value(format!("the director has no group {index}"));
        world.read(|world| {
            list.fill(groups_of(world, director)?.nth(index as usize).ok_or_else(beyond)?.1)
        })
    })
}
