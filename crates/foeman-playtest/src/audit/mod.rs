//! The detectors, run on a pose log from any game.

mod log;
mod page;
mod script;

use std::fmt;

use foeman::{DVec2, DVec3, Level, Personality, crowd::BodyDef};
use foeman_text::{Error, Result, Source, quote};
use glam::Vec3Swizzles;
use serde_json::{Value, json};

use crate::{
    Findings, Scenario,
    detect::{Detectors, Motion, Sample, Subject, verdict},
    replay::Actor,
    words::count,
};
use log::{Log, Pose};
use script::Script;

/// Seconds between looks for a player in sight.
const LOOK_EVERY: f64 = 0.25;
/// Of its height: where a body's eyes are.
const EYES: f64 = 0.9;

/// What was found in a pose log. It displays as a list of the findings.
#[derive(Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The mistakes.
    pub findings: Findings,
    /// The agents and players in the log.
    pub bodies: usize,
    /// From its first tick to its last.
    pub seconds: f64,
    /// What had to be assumed or left unchecked.
    pub notes: Vec<String>,
    log: Log,
    actors: Vec<Actor>,
}

/// One name of the log, and what the scenario says of it.
struct Member<'a> {
    /// Its number among the scenario's players and agents.
    role: Option<usize>,
    personality: Option<&'a Personality>,
    actor: Actor,
    /// The player that it last had in sight, and whether that was within its field of view.
    sees: Option<(usize, bool)>,
}

/// Looks for mistakes in CSV with the columns `tick`, `agent`, `x` and `z`, and perhaps `y`,
/// `facing_x`, `facing_z` and `behavior`. The scenario gives the level, the bodies and their goals.
///
/// `progress` is told how many of how many poses have been judged.
pub fn audit(
    scenario: &Scenario,
    poses: &Source,
    mut progress: impl FnMut(u64, u64),
) -> Result<Audit> {
    let log = Log::read(poses, scenario.stage())?;
    let mut detectors = Detectors::new(scenario.tick_rate(), scenario.thresholds);
    let mut script = Script::new(scenario);
    let mut members = register(&log, scenario, &mut script.level, &mut detectors)?;
    let notes = notes(&log, &members, scenario).map_err(|error| error.in_file(poses.name()))?;

    let (mut samples, mut done, mut next_look) = (Vec::new(), 0, 0.0);
    for frame in log.poses.chunk_by(|a, b| a.tick == b.tick) {
        let (tick, time) = (frame[0].tick, frame[0].tick as f64 / scenario.tick_rate());
        script.reach(tick)?;
        if time >= next_look {
            next_look = time + LOOK_EVERY;
            look_for_players(frame, &mut members, &script.level, scenario);
        }
        samples.clear();
        samples.extend(frame.iter().map(|pose| observe(pose, &log, &members, &script)));
        detectors.watch(tick, &script.level, &samples);
        done += frame.len() as u64;
        progress(done, log.poses.len() as u64);
    }
    let ticks = log.poses[log.poses.len() - 1].tick - log.poses[0].tick;
    let seconds = ticks as f64 / scenario.tick_rate();
    let actors: Vec<_> = members.into_iter().map(|member| member.actor).collect();
    let mut findings = detectors.findings();
    findings.allow(&scenario.allowances);
    Ok(Audit { findings, bodies: actors.len(), seconds, notes, log, actors })
}

fn register<'a>(
    log: &Log,
    scenario: &'a Scenario,
    level: &mut Level,
    detectors: &mut Detectors,
) -> Result<Vec<Member<'a>>> {
    let (cast, players, metre) =
        (scenario.cast(), &scenario.players, scenario.stage().units_per_meter());
    let names =
        players.iter().map(|role| &role.name).chain(scenario.agents.iter().map(|role| &role.name));
    let roles: std::collections::BTreeMap<_, _> = names.zip(0usize..).collect();
    let mut usual = BodyDef::default();
    (usual.radius, usual.height) = (usual.radius * metre, usual.height * metre);
    (usual.limits.forward, usual.limits.arrival) =
        (usual.limits.forward * metre, usual.limits.arrival * metre);

    let mut members = Vec::new();
    for name in &log.agents.list {
        let role = roles.get(name).copied();
        let player = role.and_then(|role| players.get(role)).map(|role| &role.player);
        let personality = match role {
            Some(role) => role
                .checked_sub(players.len())
                .and_then(|it| cast.personality(&scenario.agents[it].spawn.personality)),
            None => cast.personalities().next().filter(|_| cast.personalities().len() == 1),
        };
        let mut subject = match (player, personality) {
            (Some(it), _) => {
                let radius = it.radius.unwrap_or(usual.radius);
                Subject::player(name.clone(), radius, it.height.unwrap_or(usual.height))
            }
            (_, Some(personality)) => Subject::agent(name.clone(), personality),
            _ => Subject::new(name.clone(), &usual),
        };
        subject.has_mind &= log.has_behaviors;
        if !subject.is_player {
            let prepared = level.prepare(subject.size);
            prepared.map_err(|cause| Error::new(cause.to_string()).in_file(scenario.name()))?;
        }
        let actor = Actor {
            name: name.to_string(),
            kind: personality.map(|it| it.name().to_string()).unwrap_or_default(),
            radius: subject.size.radius,
            height: subject.size.height,
            is_player: subject.is_player,
        };
        members.push(Member { role, personality, actor, sees: None });
        detectors.add(subject);
    }
    Ok(members)
}

/// A log that has nothing to do with the scenario would pass as clean, so it is refused.
fn notes(log: &Log, members: &[Member], scenario: &Scenario) -> Result<Vec<String>> {
    let mut notes = Vec::new();
    let named = members.iter().zip(&log.agents.list);
    let strangers: Vec<_> =
        named.filter(|(member, _)| member.role.is_none()).map(|it| it.1).collect();
    let known =
        members.iter().filter(|member| member.role.is_some() && !member.actor.is_player).count();
    if let Some(own) = scenario.agents.first().filter(|_| known == 0) {
        let (logged, own) = (quote(&log.agents.list[0]), quote(&own.name));
        let help = format!("the log has names such as {logged}, and the scenario such as {own}");
        return Err(Error::new("none of the scenario's agents is in the log").with_help(help));
    }
    if let Some(first) = strangers.first() {
        let (names, first) = (count(strangers.len() as u64, "name"), quote(first));
        notes.push(format!(
            "the scenario lacks {names} of the log, such as {first}: these have no goal"
        ));
    }
    if known < scenario.agents.len() {
        let missing = count((scenario.agents.len() - known) as u64, "agent");
        notes.push(format!("the log lacks {missing} of the scenario"));
    }
    if !log.has_facings {
        notes.push("the log has no `facing_x` and `facing_z`, so turns are not checked".to_owned());
    }
    if !log.has_behaviors {
        notes.push("the log has no `behavior`, so changes of mind are not checked".to_owned());
    }
    Ok(notes)
}

/// A log does not say whom an agent is dealing with. The nearest player in sight is the best guess.
fn look_for_players(frame: &[Pose], members: &mut [Member], level: &Level, scenario: &Scenario) {
    let eyes = |pose: &Pose, members: &[Member]| {
        pose.at + DVec3::Y * (EYES * members[pose.agent as usize].actor.height)
    };
    let players = frame.iter().filter(|pose| members[pose.agent as usize].actor.is_player);
    let players: Vec<_> = players.map(|pose| (pose.agent as usize, eyes(pose, members))).collect();
    let usual = (20.0 * scenario.stage().units_per_meter(), 0.0);
    for pose in frame {
        let (from, member) = (eyes(pose, members), &mut members[pose.agent as usize]);
        let (sight, view) = member.personality.map_or(usual, |it| (it.sight(), it.field_of_view()));
        let in_sight = players.iter().filter(|(_, at)| {
            !member.actor.is_player && from.distance(*at) <= sight && level.ray(from, *at).is_none()
        });
        let nearest = in_sight.min_by(|a, b| from.distance(a.1).total_cmp(&from.distance(b.1)));
        let cosine = libm::cos(view.to_radians() / 2.0);
        let is_in_view =
            |at: DVec3| (at - from).xz().normalize_or_zero().dot(pose.facing) >= cosine;
        member.sees = nearest.map(|&(player, at)| (player, is_in_view(at)));
    }
}

fn observe<'a>(pose: &Pose, log: &'a Log, members: &[Member], script: &Script) -> Sample<'a> {
    let member = &members[pose.agent as usize];
    Sample {
        who: pose.agent as usize,
        at: pose.at,
        facing: Some(pose.facing).filter(|&facing| facing != DVec2::ZERO),
        behavior: pose.behavior.map(|number| &log.behaviors.list[number as usize]),
        goal: member.role.and_then(|role| script.goal(role)),
        target: member.sees.map(|(player, _)| player),
        knows_a_target: member.sees.is_some_and(|(_, is_in_view)| is_in_view),
        bound_for: None,
        watches: None,
        motion: Motion::Unknown,
    }
}

impl Audit {
    /// The findings and the rest, as JSON.
    pub fn to_json(&self) -> Value {
        let Self { findings: Findings { list, omitted, allowed }, bodies, seconds, notes, .. } =
            self;
        json!({ "findings": list, "omitted": omitted, "allowed": allowed, "bodies": bodies, "seconds": seconds, "notes": notes })
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings.list.iter().try_for_each(|finding| writeln!(f, "{finding}\n"))?;
        let found = verdict(self.findings.list.iter(), self.findings.omitted);
        write!(f, "{} over {:.1} s: {found}", count(self.bodies as u64, "track"), self.seconds)
    }
}
