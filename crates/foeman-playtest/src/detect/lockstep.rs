//! Neighbours that animate or fidget in unison.

use foeman::Name;

use super::{
    Frame, Issues, Mistake, Step,
    issues::{Entry, Symptom},
};

const SAME_CLIP: Symptom = Symptom {
    kind: Mistake::Lockstep,
    cure: "give the clip a `rate_variability` of a few percent, or choose among several `animations`",
};
const SAME_IDLE_MOVES: Symptom = Symptom {
    kind: Mistake::Lockstep,
    cure: "draw each agent's timers from a range, and start each at a random point of its routine",
};

/// It takes half of those within this many radii that are doing the same, since in a large crowd a
/// few fall into step by chance.
const NEAR_RADII: f64 = 60.0;
/// Clips whose rates and phases round alike to these steps stay in step for many seconds.
const RATE_STEP: f64 = 0.001;
const PHASE_STEP: f64 = 0.02;
/// This many of their idle moves in a row must fall on the same ticks.
const MOVES: usize = 3;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Move {
    Behavior(Name),
    Turn { is_right: bool },
}

/// An agent's latest idle moves, with their ticks.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct IdleMoves(Vec<(u64, Move)>);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SyncKey {
    Clip { clip: Name, rate: i64, phase: i64 },
    IdleMoves(IdleMoves),
}

/// What has begun in this tick, and who began it.
#[derive(Default)]
pub(super) struct Lockstep(Vec<(SyncKey, usize)>);

impl Lockstep {
    pub(super) fn play(&mut self, who: usize, clip: &Name, rate: f64, phase: f64) {
        let [rate, phase] =
            [rate / RATE_STEP, phase / PHASE_STEP].map(|steps| steps.round() as i64);
        self.0.push((SyncKey::Clip { clip: clip.clone(), rate, phase }, who));
    }

    /// Those who follow one target or one order have reason to move alike, and are passed over.
    pub(super) fn watch(
        &mut self,
        idle_moves: &mut IdleMoves,
        step: &Step,
        began_to_turn: bool,
        tick: u64,
    ) {
        let me = step.me;
        let fresh = match me.behavior.filter(|_| step.left.is_some()) {
            Some(behavior) => Move::Behavior(behavior.clone()),
            None if began_to_turn => Move::Turn { is_right: step.turn > 0.0 },
            None => return,
        };
        if me.target.is_some() || step.open_goal.is_some() || !step.is_standing() {
            return idle_moves.0.clear();
        }
        idle_moves.0.push((tick, fresh));
        if idle_moves.0.len() == MOVES {
            self.0.push((SyncKey::IdleMoves(idle_moves.clone()), me.who));
            idle_moves.0.remove(0);
        }
    }

    pub(super) fn judge(&mut self, frame: &Frame, issues: &mut Issues) {
        self.0.sort();
        self.0.dedup();
        let fewest = issues.thresholds.lockstep_agents;
        let groups = self.0.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() >= fewest);
        groups
            .filter_map(|group| in_unison(group, frame, fewest))
            .for_each(|entry| issues.add(entry));
        self.0.clear();
    }
}

fn in_unison(group: &[(SyncKey, usize)], frame: &Frame, fewest: usize) -> Option<Entry> {
    let first = frame.find(group[0].1)?;
    let near = frame.near(first.at, NEAR_RADII * frame.radius(first));
    let alike =
        near.filter(|other| other.behavior == first.behavior && !frame.subject(other).is_player);
    let is_in_step = |who: &usize| group.binary_search_by_key(who, |member| member.1).is_ok();
    let (in_step, apart): (Vec<_>, Vec<_>) = alike.map(|other| other.who).partition(is_in_step);
    if in_step.len() < fewest.max(apart.len()) {
        return None;
    }
    let (symptom, ticks, evidence) = match &group[0].0 {
        SyncKey::Clip { clip, .. } => {
            (SAME_CLIP, frame.tick, format!("starts {clip} at the same tick, rate and phase"))
        }
        SyncKey::IdleMoves(idle_moves) => (
            SAME_IDLE_MOVES,
            idle_moves.0[0].0,
            "turns or changes behavior at the same ticks".to_owned(),
        ),
    };
    let since = frame.time * ticks as f64 / frame.tick.max(1) as f64;
    let evidence = format!("{evidence} as {} others", in_step.len() - 1);
    let entry = symptom.seen(first.who, [since, frame.time], first.at, evidence);
    Some(Entry { others: in_step, ..entry })
}
