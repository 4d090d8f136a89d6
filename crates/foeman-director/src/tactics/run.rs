//! One tactic being played: its phases in turn, and each agent's move.

use foeman_base::{AgentId, Name, Rng};
use foeman_cast::{
    Advance, Dart, Flank, Gather, Maneuver, MarchRules, Mill, Perform, PhaseEnd, Regroup, RoleMove,
    Surround, Tactic, TacticPhase, flat, heading, limits, locate, towards, turned,
};
use foeman_scene::{
    Act, AgentView, Command, Issuer, Reason, Scene, Station, TargetState, Verb, Way, is_due,
};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::group;
use crate::context::Context;
use crate::inputs::DirectorInputs;
use crate::ring::{Ring, RingSlot};
use crate::squads::March;

/// A phase that waits for arrival ends when this share of the agents with a destination are there.
const QUORUM: f64 = 0.75;
/// A tactic is called off when fewer than this share of its original agents are left.
const REMNANT: f64 = 0.5;
/// Agents on one flank stand this many radii apart.
const ELBOW_ROOM: f64 = 3.5;
/// Its multiples fall evenly between 0 and 1.
const GOLDEN_SHARE: f64 = 0.618_033_988_749_895;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Participant {
    pub(crate) agent: AgentId,
    pub(crate) role: usize,
    /// The agent's index within its role.
    nth: usize,
    /// The bearing from the target on which the agent's move is based.
    bearing: DVec2,
    has_arrived: bool,
}

impl Participant {
    pub(crate) fn new(agent: AgentId, role: usize) -> Self {
        Self { agent, role, nth: 0, bearing: DVec2::X, has_arrived: false }
    }
}

/// State shared by the agents of one role.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RoleGroup {
    pub(crate) role: Name,
    size: usize,
    /// The role's last rally point.
    rally: Option<DVec3>,
    march: March,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) tactic: usize,
    pub(crate) name: Name,
    pub(crate) target: AgentId,
    pub(crate) parts: Vec<Participant>,
    /// One for each role.
    pub(crate) role_groups: Vec<RoleGroup>,
    pub(crate) phase: usize,
    pub(crate) phase_name: Name,
    since: f64,
    until: f64,
    began_with: usize,
    /// The direction from the target to the group's centre when the tactic began.
    front: DVec2,
    /// Scratch buffer.
    #[serde(skip)]
    slots: Vec<RingSlot>,
}

fn middle<'a>(scene: &Scene, parts: impl Iterator<Item = &'a Participant>, from: DVec3) -> DVec3 {
    let offsets =
        parts.filter_map(|part| scene.living(part.agent)).map(|(_, body)| body.footing() - from);
    let (sum, count) =
        offsets.fold((DVec3::ZERO, 0.0), |(sum, count), offset| (sum + offset, count + 1.0));
    from + sum / f64::max(count, 1.0)
}

impl Run {
    pub(crate) fn new(
        index: usize,
        tactic: &Tactic,
        inputs: DirectorInputs<'_>,
        target: &TargetState,
        parts: Vec<Participant>,
        random: &mut Rng,
    ) -> Self {
        let role_group = |role| RoleGroup { role, size: 0, rally: None, march: March::default() };
        let mut run = Self {
            tactic: index,
            name: tactic.name.clone(),
            target: target.id,
            role_groups: tactic.roles.names().into_iter().map(role_group).collect(),
            phase: 0,
            phase_name: tactic.phases[0].name.clone(),
            since: 0.0,
            until: 0.0,
            began_with: parts.len(),
            slots: Vec::with_capacity(parts.len()),
            front: towards(target.at, middle(inputs.scene, parts.iter(), target.at), DVec2::X),
            parts,
        };
        run.uncross_flanks(tactic, inputs.scene, target);
        run.begin(&tactic.phases[0], inputs.scene, target, random);
        run
    }

    /// Swaps the roles of two flankers that stand on each other's side, if both fit either role.
    fn uncross_flanks(&mut self, tactic: &Tactic, scene: &Scene, target: &TargetState) {
        let side = |part: &Participant| match tactic.phases[0].by_role[part.role].maneuver {
            Maneuver::Flank(Flank { angle, .. }) => angle.signum(),
            _ => 0.0,
        };
        for one in 0..self.parts.len() {
            for other in 0..self.parts.len() {
                let (a, b) = (self.parts[one], self.parts[other]);
                let Some((first, second)) = scene.me(a.agent).zip(scene.me(b.agent)) else {
                    continue;
                };
                let lean = |me: &AgentView<'_>| self.front.perp_dot(target.bearing_of(me));
                let can_swap = tactic.roles[a.role].1.who.admits(second.personality)
                    && tactic.roles[b.role].1.who.admits(first.personality);
                if can_swap && side(&a) < side(&b) && lean(&first) > lean(&second) {
                    (self.parts[one].agent, self.parts[other].agent) = (b.agent, a.agent);
                }
            }
        }
    }

    /// Starts a phase: fixes its length, bearings and rally points.
    fn begin(
        &mut self,
        phase: &TacticPhase,
        scene: &Scene,
        target: &TargetState,
        random: &mut Rng,
    ) {
        (self.since, self.until) = (scene.now, scene.now + phase.seconds.draw(random));
        self.phase_name = phase.name.clone();
        for (role, (role_group, step)) in
            self.role_groups.iter_mut().zip(&phase.by_role).enumerate()
        {
            let centre =
                middle(scene, self.parts.iter().filter(|part| part.role == role), target.at);
            let slots = &mut self.slots;
            slots.clear();
            for part in self.parts.iter_mut().filter(|part| part.role == role) {
                part.bearing = scene.me(part.agent).map_or(self.front, |me| target.bearing_of(&me));
                (part.nth, part.has_arrived) = (slots.len(), false);
                slots.push(RingSlot::new(part.agent, part.bearing));
            }
            (role_group.size, role_group.march) = (slots.len(), March::default());
            let Some(me) = slots.first().and_then(|slot| scene.me(slot.agent)) else { continue };
            match step.maneuver {
                Maneuver::Gather(Gather { ref at, .. }) if !at.points.is_empty() => {
                    role_group.rally = Some(locate(&scene.level, at.points[0]))
                }
                Maneuver::Gather(Gather { distance, .. }) => {
                    let offset = towards(target.at, centre, self.front) * distance;
                    role_group.rally = Some(scene.beside(&me, target.at, offset))
                }
                Maneuver::Regroup(Regroup { distance }) => {
                    role_group.rally = Some(refuge(scene, &me, target, distance))
                }
                Maneuver::Mill(Mill { radius }) => {
                    role_group.rally =
                        Some(off_the_walls(scene, &me, role_group.rally.unwrap_or(centre), radius))
                }
                Maneuver::Surround(Surround { distance }) => {
                    Ring::round(scene, &me, target.at, distance).spread(slots);
                    for part in &mut self.parts {
                        let slot = slots.iter().find(|slot| slot.agent == part.agent);
                        part.bearing = slot.map_or(part.bearing, |slot| slot.to);
                    }
                }
                _ => {}
            }
        }
    }

    /// Advances the tactic and commands its agents. `Err` holds the reason that it ended.
    pub(crate) fn update(
        &mut self,
        tactic: &Tactic,
        inputs: DirectorInputs<'_>,
        random: &mut Rng,
        out: &mut Context<'_>,
    ) -> Result<(), Reason> {
        let scene = inputs.scene;
        let target = TargetState::of(scene, self.target).ok_or(Reason::Gone)?;
        self.parts.retain(|part| out.available(part.agent).is_some());
        if (self.parts.len() as f64) < REMNANT * self.began_with as f64 {
            return Err(Reason::Losses { left: self.parts.len() });
        }
        let player = inputs.blackboard.player(self.target);
        let inputs = inputs.against(player).with(group(scene, &self.parts, &target));
        if let Some(reason) = self.end_of_phase(&tactic.phases[self.phase], inputs) {
            self.phase += 1;
            let phase = tactic.phases.get(self.phase).ok_or_else(|| reason.clone())?;
            let act = Act::TacticPhase { tactic: self.name.clone(), phase: phase.name.clone() };
            out.rule(act, reason);
            self.begin(phase, scene, &target, random);
        }
        let moves = &tactic.phases[self.phase].by_role;
        for (role, (role_group, step)) in self.role_groups.iter_mut().zip(moves).enumerate() {
            let Maneuver::Advance(Advance { formation, spacing, distance: engage }) = step.maneuver
            else {
                continue;
            };
            role_group
                .march
                .refresh(self.parts.iter().filter(|part| part.role == role).map(|part| part.agent));
            if let Some(leader) = role_group.march.ranks.first().and_then(|&id| scene.me(id)) {
                let rules = MarchRules { formation, spacing, engage };
                role_group.march.advance(&rules, target.within(scene, &leader, engage), out);
            }
        }
        for index in 0..self.parts.len() {
            let part = self.parts[index];
            let Some(me) = scene.me(part.agent) else { continue };
            let (command, has_arrived) =
                self.command(&moves[part.role], &part, scene, &me, &target);
            self.parts[index].has_arrived |= has_arrived;
            out.command(&me, command);
        }
        Ok(())
    }

    fn end_of_phase(&self, phase: &TacticPhase, inputs: DirectorInputs<'_>) -> Option<Reason> {
        let goes = |part: &&Participant| {
            !matches!(phase.by_role[part.role].maneuver, Maneuver::Fight(_) | Maneuver::Perform(_))
        };
        let (going, now) = (self.parts.iter().filter(goes), inputs.scene.now);
        let arrived = going.clone().filter(|part| part.has_arrived).count();
        let has_quorum = arrived > 0 && arrived as f64 >= QUORUM * going.count() as f64;
        if phase.until == PhaseEnd::Arrived && has_quorum {
            Some(Reason::Arrived)
        } else if let Some(when) = phase.when.as_ref().filter(|when| inputs.amount(when) > 0.0) {
            Some(Reason::Condition { formula: when.text().clone() })
        } else {
            is_due(self.until, now).then_some(Reason::Time { seconds: now - self.since })
        }
    }

    /// One agent's command, and whether the agent has reached its destination.
    fn command(
        &self,
        step: &RoleMove,
        part: &Participant,
        scene: &Scene,
        me: &AgentView<'_>,
        target: &TargetState,
    ) -> (Command, bool) {
        let role_group = &self.role_groups[part.role];
        let rally = role_group.rally.unwrap_or(target.at);
        let placed = |verb, station: Station| (verb, station, station.is_kept_by(&me.body));
        let round_to = |verb, bearing, distance| {
            let is_there = target.beside(scene, me, bearing * distance).is_kept_by(&me.body);
            (verb, target.round_to(scene, me, (bearing, distance), 0.0), is_there)
        };
        let huddle = || Station::in_huddle(scene, me, rally, part.nth).looking_at(target.at);
        let (verb, mut station, has_arrived) = match step.maneuver {
            Maneuver::Fight(_) => placed(Verb::Attack, target.within(scene, me, 0.0)),
            Maneuver::Perform(_) => placed(Verb::Perform, target.within(scene, me, 0.0)),
            Maneuver::Hold(_) => placed(Verb::Hold, target.within(scene, me, 0.0).still(&me.body)),
            Maneuver::Gather(Gather { .. }) => placed(Verb::Gather, huddle()),
            Maneuver::Regroup(Regroup { .. }) => placed(Verb::Retreat, huddle()),
            Maneuver::Mill(Mill { radius }) => {
                placed(Verb::Mill, mill(scene, me, rally, radius, part.nth))
            }
            Maneuver::Dart(Dart { beyond, rise }) => {
                let (station, is_there) = target.dart(scene, me, -part.bearing, (beyond, rise));
                (Verb::Dart, station, is_there)
            }
            Maneuver::Flank(Flank { angle, distance }) => {
                let apart = (ELBOW_ROOM * me.body.radius / distance).to_degrees();
                let spread = apart * (part.nth as f64 - (role_group.size - 1) as f64 / 2.0);
                round_to(Verb::Flank, turned(self.front, angle + spread), distance)
            }
            Maneuver::Surround(Surround { distance }) => {
                round_to(Verb::Surround, part.bearing, distance)
            }
            Maneuver::Advance(_) => {
                let March { ranks, stations, .. } = &role_group.march;
                let nth = ranks.iter().position(|id| *id == me.id).unwrap_or(0);
                let head = ranks.first().and_then(|&id| scene.living(id)).zip(stations.first());
                let station = stations.get(nth).copied().unwrap_or_else(huddle);
                let is_there = head.is_some_and(|((_, body), goal)| goal.is_kept_by(&body));
                (March::verb(nth), station, is_there)
            }
        };
        station.pace *= step.keys.pace;
        station.altitude = step.keys.altitude.or(station.altitude);
        let reason = Reason::Part { role: role_group.role.clone(), phase: self.phase_name.clone() };
        let asks = match &step.maneuver {
            Maneuver::Perform(Perform { behavior }) => behavior.as_ref().map(|it| it.value.clone()),
            _ => None,
        };
        let command = Command {
            is_firm: !matches!(verb, Verb::Attack | Verb::Perform),
            station: asks.is_none().then_some(station),
            target: Some(target.id),
            asks,
            fires: step.keys.fires,
            needs_tokens: step.keys.tokens,
            ..Command::new(Issuer::Tactic(self.name.clone()), verb, reason, station)
        };
        (command, has_arrived)
    }
}

/// A station circling `centre`. Radius and height vary by agent, so that they weave.
fn mill(scene: &Scene, me: &AgentView<'_>, centre: DVec3, radius: f64, nth: usize) -> Station {
    // Free flyers circle at every latitude of a ball that stands on their altitude.
    let latitude =
        me.personality.flies_freely().then(|| 1.6 * (nth as f64 * GOLDEN_SHARE).fract() - 0.8);
    let circle =
        radius * latitude.map_or(1.0 - 0.2 * (nth % 3) as f64, |sine| (1.0 - sine * sine).sqrt());
    let rise =
        latitude.map_or(1.2 * me.body.height * (nth % 4) as f64, |sine| radius * (sine + 0.4));
    let mut station = Station::at(scene, me, centre);
    station.way = Way::Near(1.5 * radius);
    if station.is_kept_by(&me.body) {
        station.way = Way::Round(circle);
    }
    station.altitude = station.altitude.map(|cruising| (cruising + rise).max(0.0));
    station
}

/// Moves the middle of a circle until walls no longer cut the circle, as far as there is room.
fn off_the_walls(scene: &Scene, me: &AgentView<'_>, centre: DVec3, radius: f64) -> DVec3 {
    let reach = radius + 2.0 * me.body.radius;
    compass(8).fold(centre, |centre, way| {
        let room = flat(scene.beside(me, centre, way * reach) - centre).length();
        scene.beside(me, centre, way * (room - reach).min(0.0))
    })
}

/// Evenly spaced unit directions.
fn compass(ways: u32) -> impl Iterator<Item = DVec2> {
    (0..ways).map(move |nth| heading(std::f64::consts::TAU * f64::from(nth) / f64::from(ways)))
}

/// A retreat point: the end of the straight walk that gets furthest from the target. Being out of
/// the target's sight is worth half the walk.
fn refuge(scene: &Scene, me: &AgentView<'_>, target: &TargetState, distance: f64) -> DVec3 {
    let (here, watcher) =
        (me.body.footing(), scene.living(target.id).map_or(target.at, |(_, body)| body.eyes()));
    let ways = compass(16).map(|way| way.rotate(target.bearing_of(me)));
    let is_hidden = |end: DVec3| !scene.is_clear(watcher, me.eyes_at(end));
    let worth = |&end: &DVec3| end.distance(target.at) + distance / 2.0 * f64::from(is_hidden(end));
    let ends = ways.map(|way| scene.beside(me, here, way * distance));
    ends.max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or(here)
}

impl Run {
    pub(crate) fn fits(&self, tactic: &Tactic) -> bool {
        let has_role = |part: &Participant| {
            self.role_groups.get(part.role).is_some_and(|it| part.nth < it.size)
        };
        self.phase < tactic.phases.len()
            && self.role_groups.len() == tactic.roles.len()
            && self.role_groups.iter().all(|role_group| role_group.size <= limits::SQUAD)
            && self.parts.iter().all(has_role)
    }
}
