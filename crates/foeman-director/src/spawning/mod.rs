//! Choosing where to spawn, asking the game, and clearing away the dead.

mod hiding;
mod points;

use foeman_base::{AgentId, Name, Rng, SpawnTicket};
use foeman_cast::{NEVER, Personality, locate, towards};
use foeman_scene::{Act, Reason, Scene, is_clear_of, is_due};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use self::hiding::is_hideout;
use self::points::{find_points, judge};
use crate::context::Context;
use crate::inputs::{DirectorInputs, Subjects};

pub(crate) use self::hiding::{HiddenPoints, concealment};

/// Seconds for which a point that the game refused is left alone.
const SHUNNED_FOR: f64 = 3.0;
/// Seconds for which a spawn waits for room out of sight before it comes in view.
const WAITS_FOR_COVER: f64 = 3.0;

/// A spawn whose personality and position have been chosen.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PendingSpawn {
    pub(crate) wave: usize,
    pub personality: Name,
    pub at: DVec3,
    pub facing: DVec2,
    pub(crate) reason: Reason,
    /// The spawn point that `at` is near.
    point: DVec3,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Proposal {
    ticket: SpawnTicket,
    pub(crate) entrance: PendingSpawn,
    deadline: f64,
    answer: Option<bool>,
}

/// What is remembered of a spawn point.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Record {
    at: DVec3,
    used_at: f64,
    refused_at: f64,
    /// Rejections already reported to the game that still apply, so that none is reported twice.
    rejections: Vec<(Name, Reason)>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spawner {
    records: Vec<Record>,
    pub(crate) proposal: Option<Proposal>,
    /// Personalities already reported as having no spawn point.
    unplaceable: Vec<Name>,
    hideouts: Vec<HiddenPoints>,
    /// Since when the hidden places have all been full.
    cover_full_since: Option<f64>,
    /// Dead agents that this director spawned, each with its removal time.
    pub(crate) corpses: Vec<(AgentId, f64)>,
}

/// Whether a body would overlap neither an existing body nor a pending spawn in `coming`.
fn has_room_for(scene: &Scene, coming: &[PendingSpawn], kind: &Personality, at: DVec3) -> bool {
    let is_clear = |entrance: &PendingSpawn| {
        scene.cast.personality(&entrance.personality).is_none_or(|other| {
            let feet = entrance.at + DVec3::Y * other.cruising_altitude();
            is_clear_of(kind, feet - at, other.body.radius, other.body.height)
        })
    };
    coming.iter().all(is_clear) && scene.has_room_for(kind, at)
}

impl Spawner {
    pub(crate) fn is_asking(&self) -> bool {
        self.proposal.is_some()
    }

    pub(crate) fn answer(&mut self, ticket: SpawnTicket, is_allowed: bool) -> Option<()> {
        let proposal =
            self.proposal.as_mut().filter(|it| it.ticket == ticket && it.answer.is_none())?;
        proposal.answer = Some(is_allowed);
        Some(())
    }

    /// The spawn that the game has agreed to, if it has and the place is still free.
    pub(crate) fn take_answer(
        &mut self,
        coming: &[PendingSpawn],
        out: &mut Context<'_>,
    ) -> Option<PendingSpawn> {
        let (scene, now) = (out.scene, out.scene.now);
        let Proposal { entrance, answer, .. } =
            self.proposal.take_if(|it| it.answer.is_some() || is_due(it.deadline, now))?;
        let reason = match scene.cast.personality(&entrance.personality) {
            _ if answer != Some(true) => Reason::Refused,
            Some(kind) if !has_room_for(scene, coming, kind, entrance.at) => Reason::Occupied,
            _ => return Some(entrance),
        };
        if reason == Reason::Refused {
            self.record(entrance.point).refused_at = now;
        }
        self.note_verdict(entrance.point, &entrance.personality, Some(reason), out);
        None
    }

    /// Returns the spawn at once, or, if the file says `ask`, proposes it to the game.
    pub(crate) fn propose(
        &mut self,
        inputs: DirectorInputs<'_>,
        entrance: PendingSpawn,
        tickets: &mut u64,
        out: &mut Context<'_>,
    ) -> Option<PendingSpawn> {
        let rules = &inputs.plan.spawning;
        if !rules.ask {
            return Some(entrance);
        }
        *tickets += 1;
        let (ticket, wave) =
            (SpawnTicket::from_bits(*tickets), inputs.plan.waves[entrance.wave].name.clone());
        let personality = entrance.personality.clone();
        let act = Act::SpawnProposed { ticket, wave, personality, at: entrance.at };
        out.rule(act, entrance.reason.clone());
        let deadline = inputs.scene.now + rules.answer_within;
        self.proposal = Some(Proposal { ticket, entrance, deadline, answer: None });
        None
    }

    /// The best spawn position for a wave's member, clear of the pending spawns in `coming`.
    pub(crate) fn place(
        &mut self,
        inputs: DirectorInputs<'_>,
        (wave, kind): (usize, &Personality),
        coming: &[PendingSpawn],
        random: &mut Rng,
        out: &mut Context<'_>,
    ) -> Option<PendingSpawn> {
        let (DirectorInputs { scene, plan, .. }, inputs) = (inputs, inputs.of_kind(kind));
        let given = Some(&plan.waves[wave].spawn_points.points).filter(|it| !it.is_empty());
        let points: Vec<DVec3> = match given {
            Some(points) => points.iter().map(|&point| locate(&scene.level, point)).collect(),
            None => self.find_points(inputs, kind, random, out),
        };
        let mut best: Option<(f64, DVec3, DVec3, Subjects)> = None;
        let mut is_cover_full = false;
        for &point in &points {
            let record = self.records.iter().find(|record| record.at == point);
            let since_used = record.map_or(NEVER, |it| (scene.now - it.used_at).min(NEVER));
            let verdict =
                match record.is_some_and(|it| !is_due(it.refused_at + SHUNNED_FOR, scene.now)) {
                    true => Err(Reason::Refused),
                    false => judge(inputs, kind, coming, point, out),
                };
            if given.is_some() {
                self.note_verdict(point, &kind.name, verdict.clone().err(), out);
            }
            let lacks_room = match &verdict {
                Ok((_, it)) => it.hidden < 1.0,
                Err(reason) => *reason == Reason::Occupied,
            };
            is_cover_full = is_cover_full || lacks_room && is_hideout(inputs, kind, point);
            let Ok((at, it)) = verdict else { continue };
            let it = Subjects { since_used, ..it };
            let score = inputs.with(it).score(&plan.spawning.score);
            if score > best.map_or(0.0, |best| best.0) {
                best = Some((score, point, at, it));
            }
        }

        let was_homeless = self.unplaceable.extract_if(.., |name| *name == kind.name).count() > 0;
        let Some((score, point, at, it)) = best else {
            self.unplaceable.push(kind.name.clone());
            if !was_homeless {
                let wave = plan.waves[wave].name.clone();
                let act = Act::NoSpawnPoint { wave, personality: kind.name.clone() };
                out.rule(act, Reason::AllRejected { points: points.len() });
            }
            return None;
        };
        let in_cover = inputs.with(Subjects { hidden: 1.0, ..it }).score(&plan.spawning.score);
        if !is_cover_full || in_cover <= score {
            self.cover_full_since = None;
        } else if scene.now < *self.cover_full_since.get_or_insert(scene.now) + WAITS_FOR_COVER {
            return None;
        }
        match given {
            Some(_) => self.record(point).used_at = scene.now,
            None => self.records.retain(|it| {
                it.used_at.is_finite()
                    || !it.rejections.is_empty() && !is_due(it.refused_at + SHUNNED_FOR, scene.now)
            }),
        }
        let player = inputs.blackboard.nearest_player(at);
        let facing = player.map_or(DVec2::X, |it| towards(at, it.state.at, DVec2::X));
        let reason = inputs.with(it).explain(&plan.spawning.score, 1.0);
        Some(PendingSpawn { wave, personality: kind.name.clone(), at, facing, reason, point })
    }

    /// Points near the players. If all of those are in view, hidden ones are searched for.
    fn find_points(
        &mut self,
        inputs: DirectorInputs<'_>,
        kind: &Personality,
        random: &mut Rng,
        out: &mut Context<'_>,
    ) -> Vec<DVec3> {
        let mut points = find_points(inputs, kind, random, out);
        if points.iter().any(|&point| is_hideout(inputs, kind, point)) {
            return points;
        }
        let is_ours = |it: &&HiddenPoints| it.personality == kind.name;
        self.hideouts.retain(|it| {
            it.is_fresh(inputs.scene.now) && !(is_ours(&it) && it.is_exposed(inputs, kind))
        });
        if !self.hideouts.iter().any(|it| is_ours(&it)) {
            self.hideouts.extend(HiddenPoints::find(inputs, kind, random, out));
        }
        points.extend(self.hideouts.iter().filter(is_ours).flat_map(|it| &it.points));
        points
    }

    fn record(&mut self, at: DVec3) -> &mut Record {
        let index = self.records.iter().position(|record| record.at == at).unwrap_or_else(|| {
            let never = f64::NEG_INFINITY;
            let fresh = Record { at, used_at: never, refused_at: never, rejections: Vec::new() };
            self.records.push(fresh);
            self.records.len() - 1
        });
        &mut self.records[index]
    }

    fn note_verdict(
        &mut self,
        at: DVec3,
        personality: &Name,
        rejection: Option<Reason>,
        out: &mut Context<'_>,
    ) {
        let rejections = &mut self.record(at).rejections;
        let before = rejections.extract_if(.., |(name, _)| name == personality).last();
        let Some(reason) = rejection else { return };
        if before
            .is_none_or(|(_, was)| std::mem::discriminant(&was) != std::mem::discriminant(&reason))
        {
            let act = Act::SpawnPointRejected { at, personality: personality.clone() };
            out.rule(act, reason.clone());
        }
        rejections.push((personality.clone(), reason));
    }
}
