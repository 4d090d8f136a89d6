//! What directors and squads are doing now, for a game's debug drawing and for tools.

use foeman_base::{AgentId, DirectorId, Name, SquadId};
use foeman_cast::{Director, Formation, Pace};
use foeman_scene::{Duties, Issuer, Reason, Scene, Verb};
use glam::DVec3;

use crate::active::ActiveDirector;
use crate::directors::Directors;
use crate::herds::HerdRole;
use crate::squads::{Squad, SquadCommand};

/// One director at work.
#[derive(Clone, Copy)]
pub struct DirectorView<'a> {
    scene: &'a Scene,
    duties: &'a Duties,
    active: &'a ActiveDirector,
}

/// The attack tokens of one kind for one target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TokenView<'a> {
    /// Whom they are for.
    pub target: AgentId,
    /// The kind of weapon, or `any`.
    pub kind: &'a Name,
    /// How many there are.
    pub size: usize,
    /// Those who hold one.
    pub holders: &'a [AgentId],
    /// Those who want one.
    pub waiters: &'a [AgentId],
}

/// A herd that has been found, or is being broken up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HerdView {
    /// Whom it trails.
    pub target: AgentId,
    /// All who are still of it.
    pub members: Vec<AgentId>,
    /// Those of them who have not been sent round.
    pub pursuers: Vec<AgentId>,
}

/// An open objective.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ObjectiveView<'a> {
    /// Its name in the file.
    pub name: &'a Name,
    /// The body that it is about, if it is about one.
    pub subject: Option<AgentId>,
    /// Where it is.
    pub at: DVec3,
    /// The radius that is guarded; 0 for a hunt or an attack.
    pub radius: f64,
    /// Its weight now.
    pub weight: f64,
    /// The enemy whom its guards have gone for.
    pub intruder: Option<AgentId>,
    /// Those who have it.
    pub members: Vec<AgentId>,
}

/// A running tactic.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TacticView<'a> {
    /// Its name in the file.
    pub name: &'a Name,
    /// The phase that it is in.
    pub phase: &'a Name,
    /// Whom it is played against.
    pub target: AgentId,
    /// Who plays it, each with its role.
    pub members: Vec<(AgentId, &'a Name)>,
}

/// A squad.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SquadView<'a> {
    /// Its handle.
    pub id: SquadId,
    /// The name of the table that formed it, or the one that the game gave.
    pub name: &'a Name,
    /// The leader, and then the others.
    pub members: Vec<AgentId>,
    /// What it is to do.
    pub command: SquadCommand,
    /// The shape that it is in; none while it fights or has no command.
    pub formation: Option<Formation>,
}

/// All that is asked of one agent, from the top down.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DutyView<'a> {
    /// The name of its director.
    pub director: Option<&'a Name>,
    /// Its objective, the body that this is about, and why it was given it.
    pub objective: Option<(&'a Name, Option<AgentId>, &'a Reason)>,
    /// Its squad, and that squad's leader.
    pub squad: Option<(SquadId, AgentId)>,
    /// Its command.
    pub command: Option<CommandView<'a>>,
    /// The target and kind of the attack token that it holds.
    pub token: Option<(AgentId, &'a Name)>,
    /// The target and kind of the one that it waits for.
    pub waits_for: Option<(AgentId, &'a Name)>,
    /// The ally whose lane it is keeping out of.
    pub makes_way_for: Option<AgentId>,
    /// The wave that has stopped waiting for it, and why.
    pub written_off: Option<(&'a Name, Reason)>,
}

/// A command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CommandView<'a> {
    /// Who gave it.
    pub by: &'a Issuer,
    /// What it asks for.
    pub verb: Verb,
    /// Whom it is aimed at.
    pub target: Option<AgentId>,
    /// Where it would have the agent go next.
    pub at: Option<DVec3>,
    /// Why it was given.
    pub reason: &'a Reason,
}

impl<'a> DirectorView<'a> {
    /// Its handle.
    pub fn id(&self) -> DirectorId {
        self.active.id
    }

    /// Its file.
    pub fn director(&self) -> &'a Director {
        &self.active.director
    }

    /// Whether it has no zone, or a player is in its zone.
    pub fn is_awake(&self) -> bool {
        self.active.blackboard.is_awake
    }

    /// Whether it has no wave still to come or to be cleared.
    pub fn is_finished(&self) -> bool {
        self.active.waves.is_finished
    }

    /// Whether a wave is about to start, or has started and is not cleared.
    pub fn is_in_wave(&self) -> bool {
        self.active.waves.is_under_way()
    }

    /// The agents that it directs.
    pub fn members(&self) -> &'a [AgentId] {
        &self.active.blackboard.members
    }

    /// The living that its waves have stopped waiting for, each with its wave and the reason.
    pub fn written_off(&self) -> impl Iterator<Item = (AgentId, &'a Name, Reason)> + use<'a> {
        let Self { scene, active, .. } = *self;
        let living = active.waves.written_off().filter(move |it| scene.living(it.0).is_some());
        living.map(move |(agent, wave, reason)| {
            (agent, &active.director.plan().waves[wave].name, reason)
        })
    }

    /// The stage of its pacing.
    pub fn pace(&self) -> Pace {
        self.active.blackboard.pace
    }

    /// Each player in its zone, with that player's intensity from 0 to 1.
    pub fn intensities(&self) -> impl Iterator<Item = (AgentId, f64)> + use<'a> {
        self.active.blackboard.present().map(|player| (player.state.id, player.intensity))
    }

    /// The tokens that are held or wanted.
    pub fn tokens(&self) -> impl Iterator<Item = TokenView<'a>> + use<'a> {
        self.active.tokens.pools.iter().map(|pool| TokenView {
            target: pool.target,
            kind: &pool.kind,
            size: pool.size,
            holders: &pool.holders,
            waiters: &pool.waiters,
        })
    }

    /// The herds.
    pub fn herds(&self) -> impl Iterator<Item = HerdView> + use<'a> {
        self.active.herds.members.chunk_by(|a, b| a.herd == b.herd).map(|herd| {
            let pursuers =
                herd.iter().filter(|it| matches!(it.role, HerdRole::Trail | HerdRole::Pursue));
            HerdView {
                target: herd[0].target,
                members: herd.iter().map(|it| it.agent).collect(),
                pursuers: pursuers.map(|it| it.agent).collect(),
            }
        })
    }

    /// The open objectives.
    pub fn objectives(&self) -> impl Iterator<Item = ObjectiveView<'a>> + use<'a> {
        let Self { scene, duties, active } = *self;
        active.objectives.open.iter().filter_map(move |open| {
            let assignment = |id| duties.get(id).assignment.as_ref().map(|it| it.objective);
            let members = active.blackboard.members.iter().copied();
            Some(ObjectiveView {
                name: &open.name,
                subject: open.subject.body(),
                at: open.subject.state(scene)?.at,
                radius: if open.is_guarded(active.director.plan()) { open.radius } else { 0.0 },
                weight: open.weight,
                intruder: open.intruder,
                members: members.filter(|&id| assignment(id) == Some(open.number)).collect(),
            })
        })
    }

    /// The running tactics.
    pub fn tactics(&self) -> impl Iterator<Item = TacticView<'a>> + use<'a> {
        self.active.tactics.runs.iter().map(|run| {
            let members =
                run.parts.iter().map(|it| (it.agent, &run.role_groups[it.role].role)).collect();
            TacticView { name: &run.name, phase: &run.phase_name, target: run.target, members }
        })
    }
}

fn squad_view(squad: &Squad) -> SquadView<'_> {
    let shape =
        if squad.march.is_narrowed { Formation::Column } else { squad.march_rules.formation };
    SquadView {
        id: squad.id,
        name: &squad.name,
        members: squad.members().collect(),
        command: squad.task,
        formation: (!squad.is_engaged && squad.task != SquadCommand::Free).then_some(shape),
    }
}

impl Directors {
    /// Every director.
    pub fn views<'a>(
        &'a self,
        scene: &'a Scene,
        duties: &'a Duties,
    ) -> impl Iterator<Item = DirectorView<'a>> {
        self.active.iter().map(|active| DirectorView { scene, duties, active })
    }

    /// Every squad.
    pub fn squads(&self) -> impl Iterator<Item = SquadView<'_>> {
        self.squads.all.iter().map(squad_view)
    }

    /// The name of a squad, and the formation that it takes where there is room.
    pub fn squad_orders(&self, id: SquadId) -> Option<(&Name, Formation)> {
        self.squads.get(id).map(|squad| (&squad.name, squad.march_rules.formation))
    }

    /// One squad.
    pub fn squad(&self, id: SquadId) -> Option<SquadView<'_>> {
        self.squads.get(id).map(squad_view)
    }

    /// What directors and squads ask of an agent: nothing, for a player or the dead.
    pub fn duty<'a>(&'a self, id: AgentId, scene: &'a Scene, duties: &'a Duties) -> DutyView<'a> {
        let duty = duties.get(id);
        let active = duties.row(id).director.and_then(|director| self.active(director));
        let objective = duty.assignment.as_ref().zip(active).and_then(|(assignment, active)| {
            let open = active.objectives.numbered(assignment.objective)?;
            Some((&open.name, open.subject.body(), &assignment.reason))
        });
        let is_limited = |kind| active.is_some_and(|it| it.director.plan().tokens.limits(kind));
        let request = duty.token_request.as_ref().filter(|request| is_limited(&request.kind));
        let request = |is_held: bool| {
            request.filter(|it| it.token.is_some() == is_held).map(|it| (it.want.target, &it.kind))
        };
        let with_leader = |squad| Some((squad, self.squads.get(squad)?.members().next()?));
        let has_written_off = |it: &DirectorView| it.active.blackboard.written_off.contains(&id);
        let mut written_off =
            self.views(scene, duties).filter(has_written_off).flat_map(|it| it.written_off());
        DutyView {
            director: active.map(|active| active.director.name()),
            objective,
            squad: duty.squad.and_then(with_leader),
            command: duty.command.as_ref().map(|command| CommandView {
                by: &command.by,
                verb: command.verb,
                target: command.target,
                at: command.station.map(|station| station.position(scene.now)),
                reason: &command.reason,
            }),
            token: request(true),
            waits_for: request(false),
            written_off: written_off.find(|it| it.0 == id).map(|(_, wave, reason)| (wave, reason)),
            makes_way_for: duty.lane_yield.map(|it| it.to).filter(|&owner| owner != id),
        }
    }
}

impl std::fmt::Debug for DirectorView<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("DirectorView").field("id", &self.active.id).finish_non_exhaustive()
    }
}
