//! A slow flip-flop: an agent makes for a target, turns back, and makes for it again, without
//! attacking. The length of a round does not matter, nor how many behaviors it passes through.

use foeman::{AgentId, DVec3, Ending, Event, Name, Purpose};

use super::Fighter;
use crate::detect::{Issues, Mistake, issues::Symptom};

pub(super) const SLOW_FLIP_FLOP: Symptom = Symptom {
    kind: Mistake::FlipFlop,
    cure: "the scores cross before it can strike: let what turns it back score only inside its weapon's range, give that a `cooldown`, or make the attack `commit`",
};

/// Seconds after which a round that has not been repeated is forgotten.
const FORGOTTEN_AFTER: f64 = 45.0;
/// A loop has stopped once this many of its mean rounds have passed without another.
const OVERDUE: f64 = 2.0;
/// Radii that it must move away from the target to have turned back.
const TURNED_BACK: f64 = 2.0;
/// Radii by which it must beat its nearest approach to be getting somewhere.
const GAIN: f64 = 4.0;
/// The most behaviors that the evidence names.
const MOST_NAMED: usize = 4;

#[derive(Default)]
pub(super) struct Dithering {
    /// The running behavior's target, and when it began.
    target: Option<AgentId>,
    started: f64,
    /// When the agent last attacked.
    attacked: Option<f64>,
    at: DVec3,
    approaches: Vec<Approach>,
}

/// One behavior's tries at one target.
struct Approach {
    behavior: Name,
    target: AgentId,
    /// When the first and the latest try were outscored.
    during: [f64; 2],
    /// The least distance at which one was.
    nearest: f64,
    /// While the agent is at something else: radii moved away from the target, now and at most.
    retreat: Option<[f64; 2]>,
    /// What it did between tries.
    detours: Vec<Name>,
    wasted: u32,
    is_reported: bool,
}

impl Dithering {
    pub(super) fn note(&mut self, event: &Event, me: Fighter) {
        match event {
            Event::Attack(_) => {
                self.attacked = Some(me.time);
                for approach in &mut self.approaches {
                    (approach.wasted, approach.retreat) = (approach.wasted.saturating_sub(1), None);
                }
            }
            Event::BehaviorEnded { behavior, ending: Ending::Outscored, .. } => {
                self.break_off(behavior, me);
            }
            Event::BehaviorStarted { behavior, target, .. } => {
                (self.target, self.started) = (*target, me.time);
                self.approaches.iter_mut().for_each(|it| it.note_start(behavior, *target));
            }
            _ => {}
        }
    }

    fn break_off(&mut self, behavior: &Name, me: Fighter) -> Option<()> {
        let role = me.personality.role_of(behavior)?;
        let target = me.targets().find(|known| Some(known.agent) == self.target)?;
        let next = me.role().map(|role| role.purpose);
        let is_approach =
            matches!(role.purpose, Purpose::Fight | Purpose::Pursue | Purpose::Search);
        // Losing sight of a target is a reason to change, and so is an escort's having caught up.
        let has_reason = !target.visible && next != Some(Purpose::Withdraw)
            || !me.is_armed() && matches!(next, Some(Purpose::Idle | Purpose::Roam));
        let goes_on_to_attack = role.purpose != Purpose::Fight && next == Some(Purpose::Fight);
        let has_attacked = self.attacked.is_some_and(|time| time >= self.started);
        if !is_approach || goes_on_to_attack || has_reason || has_attacked {
            return None;
        }
        let distance = target.at.distance(me.at);
        let is_same = |it: &Approach| it.behavior == *behavior && it.target == target.agent;
        self.approaches.retain(|it| !is_same(it) || distance > it.nearest - GAIN * me.radius());
        if !self.approaches.iter().any(is_same) {
            self.approaches.push(Approach::new(behavior, target.agent, distance, me.time));
        }
        let approach = self.approaches.iter_mut().find(|it| is_same(it))?;
        (approach.during[1], approach.retreat) = (me.time, Some([0.0; 2]));
        approach.nearest = approach.nearest.min(distance);
        Some(())
    }

    pub(super) fn watch(&mut self, me: Fighter, issues: &mut Issues) {
        let step = me.at - std::mem::replace(&mut self.at, me.at);
        self.approaches.retain(|it| me.time - it.during[1] < FORGOTTEN_AFTER && !me.is_directed());
        for approach in &mut self.approaches {
            if let (Some([now, most]), Ok(target)) =
                (&mut approach.retreat, me.world.pose(approach.target))
            {
                let away = step.dot((me.at - target.at).normalize_or_zero()) / me.radius();
                *now = (*now + away).max(0.0);
                *most = most.max(*now);
            }
            if approach.wasted >= issues.thresholds.flip_flop_rounds
                && !std::mem::replace(&mut approach.is_reported, true)
            {
                let during = [approach.during[0], me.time];
                issues.revise(SLOW_FLIP_FLOP.seen(me.who, during, me.at, approach.evidence()));
            }
        }
    }

    /// The evidence for a loop that is going on, though it has too few rounds to be reported alone.
    pub(super) fn suspicion(&self, time: f64, rounds: u32) -> Option<String> {
        let is_going_on = |it: &&Approach| {
            let [first, latest] = it.during;
            2 * it.wasted >= rounds
                && time - latest <= OVERDUE * (latest - first) / f64::from(it.wasted)
        };
        self.approaches.iter().find(is_going_on).map(Approach::evidence)
    }
}

impl Approach {
    fn new(behavior: &Name, target: AgentId, nearest: f64, time: f64) -> Self {
        Self {
            behavior: behavior.clone(),
            target,
            during: [time; 2],
            nearest,
            retreat: None,
            detours: Vec::new(),
            wasted: 0,
            is_reported: false,
        }
    }

    fn note_start(&mut self, behavior: &Name, target: Option<AgentId>) {
        let Some([_, furthest]) = self.retreat else { return };
        if *behavior == self.behavior && target == Some(self.target) {
            self.retreat = None;
            if furthest >= TURNED_BACK {
                (self.wasted, self.is_reported) = (self.wasted + 1, false);
            }
        } else if *behavior != self.behavior
            && !self.detours.contains(behavior)
            && self.detours.len() + 1 < MOST_NAMED
        {
            self.detours.push(behavior.clone());
        }
    }

    fn evidence(&self) -> String {
        let between = match self.detours.is_empty() {
            true => format!("targets of {}", self.behavior),
            false => {
                let detours: Vec<_> = self.detours.iter().map(Name::as_str).collect();
                format!("{} and {}", self.behavior, detours.join(" and "))
            }
        };
        let times = self.wasted;
        format!("goes to and fro between {between}, and turns back {times} times without attacking")
    }
}
