//! What a director wants hunted, guarded or attacked. A rule opens one objective per subject.

mod edit;
mod share;

use foeman_base::{AgentId, DirectorId, Name, ObjectId};
use foeman_cast::{DirectorPlan, ObjectiveKind, ObjectiveRule, level, limits, locate};
use foeman_scene::{
    Act, Agent, AgentView, Assignment, Change, Command, Duty, Issuer, Reason, Scene, TargetState,
    Verb, is_due,
};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use self::share::Sharing;
use crate::context::Context;
use crate::inputs::{DirectorInputs, Subjects};
use crate::squads::{SquadCommand, Squads};

/// Seconds between refreshes of the open objectives and their weights.
const EVERY: f64 = 0.5;
/// Seconds between reassignments of agents when nothing else triggers one.
const REVIEW: f64 = 2.0;
/// A weight must move by this share to be worth moving agents for.
const NOTABLE: f64 = 0.15;
/// An intruder is chased until it is this many times the radius away, so guards do not dither.
const LEASH: f64 = 1.3;
/// A hunter with nothing better to do closes to this many of its radii from the target.
const HUNT_RADII: f64 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Subject {
    Body(AgentId),
    Object(ObjectId),
    Place(DVec3),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Objective {
    pub(crate) number: u32,
    pub(crate) name: Name,
    pub(crate) aim: usize,
    pub(crate) subject: Subject,
    pub(crate) radius: f64,
    pub(crate) weight: f64,
    /// The weight when agents were last assigned.
    shared_at: f64,
    pub(crate) intruder: Option<AgentId>,
    is_seen: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Objectives {
    pub(crate) open: Vec<Objective>,
    opened: u32,
    next_look: f64,
    next_review: f64,
    /// What has changed since agents were last assigned.
    pub(crate) change: Option<Change>,
    #[serde(skip)]
    sharing: Sharing,
    /// Scratch buffer: members that have an objective or a squad.
    #[serde(skip)]
    assigned: Vec<AgentId>,
}

impl Subject {
    pub(crate) fn body(self) -> Option<AgentId> {
        if let Self::Body(id) = self { Some(id) } else { None }
    }

    /// The subject's position and motion. None once it is gone.
    pub(crate) fn state(self, scene: &Scene) -> Option<TargetState> {
        let still =
            |at| TargetState { id: AgentId::default(), at, velocity: DVec3::ZERO, radius: 0.0 };
        match self {
            Self::Body(id) => TargetState::of(scene, id),
            Self::Object(id) => scene.objects.get(id).map(|object| still(object.at)),
            Self::Place(at) => Some(still(at)),
        }
    }
}

/// The formula inputs of one objective that are the same for every agent.
#[derive(Clone, Copy, Debug)]
struct ObjectiveFacts {
    /// The blackboard index of the player who is the subject, or else is nearest to it.
    player: Option<usize>,
    it: Subjects,
}

impl ObjectiveFacts {
    fn inputs<'a>(&self, inputs: DirectorInputs<'a>) -> DirectorInputs<'a> {
        inputs.against(self.player.map(|index| &inputs.blackboard.players[index])).with(self.it)
    }
}

impl Objective {
    fn objective_facts(&self, inputs: DirectorInputs<'_>, target: &TargetState) -> ObjectiveFacts {
        let (blackboard, players) = (inputs.blackboard, || inputs.blackboard.players.iter());
        let count = players().filter(|it| it.state.at.distance(target.at) <= self.radius).count();
        let health_share =
            inputs.scene.agents.get(target.id).map_or(1.0, |agent| agent.health_share);
        let player = blackboard.player(target.id).or_else(|| blackboard.nearest_player(target.at));
        ObjectiveFacts {
            player: player
                .and_then(|player| players().position(|it| it.state.id == player.state.id)),
            it: Subjects { count, health_share, ..Subjects::default() },
        }
    }

    /// The current command for an agent assigned to this objective.
    fn command(
        &self,
        aim: &ObjectiveRule,
        scene: &Scene,
        me: &AgentView<'_>,
        assignment: &Assignment,
    ) -> Option<Command> {
        let target = self.subject.state(scene)?;
        let (by, reason) = (Issuer::Objective(self.name.clone()), assignment.reason.clone());
        if let Some(hunted) = self.hunted(aim).and_then(|id| TargetState::of(scene, id)) {
            let station = hunted.within(scene, me, HUNT_RADII * me.body.radius);
            return Some(Command::attack(by, reason, &hunted, station));
        }
        if aim.kind == ObjectiveKind::Attack {
            let command = Command::new(by, Verb::Perform, reason, target.within(scene, me, 0.0));
            let asks = Some(aim.behavior.value.clone());
            return Some(Command { is_firm: false, asks, ..command });
        }
        let mut station =
            target.round_to(scene, me, (assignment.bearing, assignment.distance), 0.0);
        station.look =
            station.look.map(|_| station.at + level(assignment.bearing) * 100.0 * me.body.radius);
        Some(Command::new(by, Verb::Guard, reason, station))
    }

    /// The guards' target: a player if one is in range, else the nearest enemy of `guard`.
    fn find_intruder(&self, inputs: DirectorInputs<'_>, guard: Option<&Agent>) -> Option<AgentId> {
        let (scene, blackboard, at) =
            (inputs.scene, inputs.blackboard, self.subject.state(inputs.scene)?.at);
        let is_within = |target: &TargetState, radius: f64| target.at.distance(at) <= radius;
        let held = self.intruder.and_then(|id| TargetState::of(scene, id));
        let held =
            held.filter(|target| is_within(target, LEASH * self.radius)).map(|target| target.id);
        let player = blackboard.nearest_player(at).filter(|it| is_within(&it.state, self.radius));
        let other = || {
            let (guard, mut nearest) = (guard?, None);
            let is_enemy = |id| scene.can_target(guard, id) && self.subject.body() != Some(id);
            scene.around(at, self.radius, |id, agent, _, distance| {
                let is_nearer = nearest.is_none_or(|least| (distance, id) < least);
                if is_nearer && is_enemy(id) && !agent.is_prop() {
                    nearest = Some((distance, id));
                }
            });
            held.filter(|&id| is_enemy(id)).or(nearest.map(|it| it.1))
        };
        let held_player = held.filter(|&id| blackboard.player(id).is_some());
        held_player.or(player.map(|it| it.state.id)).or_else(other)
    }

    pub(crate) fn closing(&self) -> Act {
        Act::ObjectiveClosed { objective: self.name.clone(), subject: self.subject.body() }
    }

    pub(crate) fn is_guarded(&self, plan: &DirectorPlan) -> bool {
        plan.objectives[self.aim].kind.guards()
    }

    fn hunted(&self, aim: &ObjectiveRule) -> Option<AgentId> {
        if aim.kind.guards() { self.intruder } else { self.subject.body() }
    }
}

impl Objectives {
    pub(crate) fn update(
        &mut self,
        inputs: DirectorInputs<'_>,
        director: DirectorId,
        squads: &mut Squads,
        out: &mut Context<'_>,
    ) {
        let DirectorInputs { scene, plan, blackboard, .. } = inputs;
        let has_lost_one = self.open.iter().any(|open| open.subject.state(scene).is_none());
        if has_lost_one || is_due(self.next_look, scene.now) {
            self.next_look = scene.now + EVERY;
            self.look(inputs, out);
            if is_due(self.next_review, scene.now) && !self.open.is_empty() {
                self.change.get_or_insert(Change::Suitability);
            }
            if let Some(change) = self.change.take() {
                self.next_review = scene.now + REVIEW;
                self.sharing.share(inputs, &self.open, change, (director, squads), out);
                self.open.iter_mut().for_each(|open| open.shared_at = open.weight);
            }
        }
        let has_assignment = |duty: &Duty| duty.assignment.is_some() || duty.squad.is_some();
        self.assigned
            .extend(blackboard.members.iter().filter(|&&id| has_assignment(out.duties.get(id))));
        for open in self.open.iter_mut().filter(|open| open.is_guarded(plan)) {
            let is_guard = |id: &&AgentId| {
                let assignment = out.duty(**id).and_then(|duty| duty.assignment.as_ref());
                assignment.is_some_and(|assignment| assignment.objective == open.number)
            };
            let guard = self.assigned.iter().find(is_guard).and_then(|&id| scene.agents.get(id));
            open.intruder = open.find_intruder(inputs, guard);
        }
        for (nth, &id) in self.assigned.iter().enumerate() {
            out.fetch_ahead(|ahead| self.assigned.get(nth + ahead).copied());
            self.send(inputs, id, director, squads, out);
        }
        self.assigned.clear();
    }

    pub(crate) fn numbered(&self, number: u32) -> Option<&Objective> {
        self.open.iter().find(|open| open.number == number)
    }

    /// Whether the objective of this number is to go after a player.
    pub(crate) fn is_hunt(&self, plan: &DirectorPlan, number: u32) -> bool {
        self.numbered(number).is_some_and(|open| plan.objectives[open.aim].is_about_players())
    }

    /// Commands an agent towards its objective. For a squad leader, sets the squad's task instead.
    fn send(
        &self,
        inputs: DirectorInputs<'_>,
        id: AgentId,
        director: DirectorId,
        squads: &mut Squads,
        out: &mut Context<'_>,
    ) -> Option<()> {
        let duty = out.duty(id)?;
        let open = duty.assignment.as_ref().and_then(|it| self.numbered(it.objective));
        let open = open.map(|open| (open, &inputs.plan.objectives[open.aim]));
        if let Some(squad) = duty.squad {
            let squad = squads
                .get_mut(squad)
                .filter(|it| duty.is_leader && it.director == Some(director))?;
            let task = open.and_then(|(open, aim)| match open.hunted(aim) {
                Some(hunted) => Some(SquadCommand::Attack(hunted)),
                None => Some(SquadCommand::March(open.subject.state(inputs.scene)?.at)),
            });
            squad.set_task(task.unwrap_or(SquadCommand::Free));
            return Some(());
        }
        let ((open, aim), me) = (open?, out.available(id)?);
        let command = open.command(aim, inputs.scene, &me, duty.assignment.as_ref()?)?;
        out.command(&me, command);
        Some(())
    }

    fn look(&mut self, inputs: DirectorInputs<'_>, out: &mut Context<'_>) {
        let DirectorInputs { scene, plan, blackboard, .. } = inputs;
        self.open.iter_mut().for_each(|open| open.is_seen = false);
        for (index, aim) in plan.objectives.iter().enumerate() {
            let mut weigh = |subject| self.weigh(inputs, index, subject, out);
            match (&aim.tag, &aim.object) {
                (None, None) if aim.is_about_players() => {
                    blackboard.present().for_each(|it| weigh(Subject::Body(it.state.id)))
                }
                (None, None) => {
                    for &point in &aim.at.points {
                        weigh(Subject::Place(locate(&scene.level, point)));
                    }
                }
                (_, Some(kind)) => {
                    let here = scene
                        .objects
                        .of_kind(kind)
                        .filter(|(_, it)| plan.covers(&scene.level, it.at));
                    here.for_each(|(id, _)| weigh(Subject::Object(id)));
                }
                (Some(tag), _) => {
                    let tagged = scene.agents.slots.iter().filter(|(_, it)| it.tags.contains(tag));
                    let is_here = |id| {
                        scene
                            .living(id)
                            .is_some_and(|(_, body)| plan.covers(&scene.level, body.footing()))
                    };
                    tagged.filter(|it| is_here(it.0)).for_each(|it| weigh(Subject::Body(it.0)));
                }
            }
        }
        for closed in self.open.extract_if(.., |open| !open.is_seen || open.weight == 0.0) {
            self.change = Some(Change::Objectives);
            let reason = match closed.subject.state(scene) {
                _ if closed.is_seen => Reason::Weight { weight: 0.0 },
                Some(_) => Reason::ZoneEmpty,
                None => Reason::Gone,
            };
            out.rule(closed.closing(), reason);
        }
    }

    fn weigh(
        &mut self,
        inputs: DirectorInputs<'_>,
        index: usize,
        subject: Subject,
        out: &mut Context<'_>,
    ) {
        let aim = &inputs.plan.objectives[index];
        let Some(target) = subject.state(inputs.scene) else { return };
        let mut fresh = Objective {
            number: self.opened,
            name: aim.name.clone(),
            aim: index,
            subject,
            radius: aim.radius,
            weight: 0.0,
            shared_at: 0.0,
            intruder: None,
            is_seen: true,
        };
        let weight = fresh.objective_facts(inputs, &target).inputs(inputs).amount(&aim.weight);
        if let Some(open) =
            self.open.iter_mut().find(|open| (open.aim, open.subject) == (index, subject))
        {
            (open.weight, open.is_seen) = (weight, true);
            if (weight - open.shared_at).abs() > NOTABLE * open.shared_at {
                self.change.get_or_insert(Change::Weights);
            }
        } else if weight > 0.0 && self.open.len() < limits::ENTRIES {
            (fresh.weight, self.opened, self.change) =
                (weight, self.opened.wrapping_add(1), Some(Change::Objectives));
            self.open.push(fresh);
            let act = Act::ObjectiveOpened { objective: aim.name.clone(), subject: subject.body() };
            out.rule(act, Reason::Weight { weight });
        }
    }
}
