//! A behavior, compiled: how it is chosen, and the steps that it takes.

mod flow;
mod read;
mod steps;

use foeman_base::{Interval, Name};

use crate::assets::Assets;
use crate::behavior_types::Task;
use crate::clip::Clip;
use crate::score::Score;
use crate::score_bound::ScoreBound;
use crate::scores::{RuledOut, Scored};
use crate::task::{GameTask, Traits};

pub use self::flow::{Node, NodeKind, Pick};
pub(crate) use self::read::*;
pub(crate) use self::steps::{BehaviorReader, Routine};

#[derive(Clone, Debug, Default)]
pub struct Behavior {
    pub name: Name,
    pub kind: Name,
    pub score: Score,
    pub bound: ScoreBound,
    pub factors_about: FactorsAbout,
    pub weight: f64,
    pub rank: i32,
    pub interrupt_after: f64,
    pub commits: bool,
    pub yields: bool,
    /// The behavior seeks out its target or stays with it, so moving away is only ever a detour.
    pub approaches: bool,
    pub cooldown: f64,
    pub retry_after: f64,
    /// The phases in which the behavior can be chosen; empty for all.
    pub phases: Vec<usize>,
    pub needs: Needs,
    pub ally_tag: Option<Name>,
    pub object: Option<ObjectFilter>,
    /// The weapon that `weapon.*` reads: the behavior's own, or else the first among its steps.
    pub weapon: Option<usize>,
    /// What a `sequence` or a `choose` has over and above its steps.
    pub sequence: Option<Sequence>,
    /// Those of nested groups too, in the order in which they are written.
    pub steps: Vec<Step>,
    pub nodes: Vec<Node>,
    /// It is more than one step that is done once.
    pub has_flow: bool,
    /// Some node has to be checked in every tick.
    pub is_guarded: bool,
}

/// One thing to do: a whole plain behavior, or a part of a sequence.
#[derive(Clone, Debug)]
pub struct Step {
    pub kind: Name,
    pub task: Task,
    pub traits: Traits,
    /// Its index among the behavior's nodes.
    pub node: usize,
    pub seconds: Option<Interval>,
    /// A sequence step with no `seconds`, which must therefore finish by itself.
    pub must_end: bool,
    /// No condition or choice can pass it over, and its failure is the behavior's.
    pub is_certain: bool,
    pub is_crouched: bool,
    pub pace: f64,
    pub altitude: Option<f64>,
    pub weapon: Option<usize>,
    pub noise: f64,
    pub animations: Vec<Clip>,
    pub assets: Assets,
}

#[derive(Clone, Debug)]
pub struct Sequence {
    pub seconds: Option<Interval>,
    pub assets: Assets,
    /// Each step as it is written, by which it is known after an edit.
    pub written: Vec<serde_json::Value>,
}

/// The subjects that a behavior needs before it can be scored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Needs {
    pub target: bool,
    pub ally: bool,
    pub object: bool,
}

/// Bit masks of the score factors that depend on the target, the ally or the object.
#[derive(Clone, Copy, Debug, Default)]
pub struct FactorsAbout {
    pub target: u64,
    pub ally: u64,
    pub object: u64,
}

/// The objects that a behavior can be about.
#[derive(Clone, Debug)]
pub struct ObjectFilter {
    pub kind: Name,
    pub radius: f64,
}

impl Behavior {
    pub(crate) fn heeds_disturbances(&self) -> bool {
        let mut inputs = self.score.factors.iter().flat_map(|factor| factor.inputs());
        self.steps.iter().any(|step| step.traits.about == crate::Anchor::Noise)
            || inputs.any(|it| it.0.starts_with("noise."))
    }

    pub fn assets(&self) -> &Assets {
        self.sequence.as_ref().map_or(&self.steps[0].assets, |sequence| &sequence.assets)
    }

    /// Whether any of its steps is of a type that passes a test.
    pub fn any_step(&self, test: impl Fn(&Traits) -> bool) -> bool {
        self.steps.iter().any(|step| test(&step.traits))
    }

    pub fn is_in_phase(&self, phase: usize) -> bool {
        self.phases.is_empty() || self.phases.contains(&phase)
    }

    /// Whether the behavior is useless once [`Behavior::weapon`] is empty.
    pub fn needs_ammo(&self) -> bool {
        self.steps
            .iter()
            .any(|step| step.is_certain && step.traits.wields && step.weapon == self.weapon)
    }

    /// The first step that is sure to attack.
    pub fn first_attack(&self) -> Option<usize> {
        self.steps.iter().position(|step| step.is_certain && step.traits.wields)
    }

    /// The weapons that must have ammo: the one that formulas read, and the first that is used.
    pub fn needed_weapons(&self) -> impl Iterator<Item = usize> {
        let first = self.first_attack().and_then(|step| self.steps[step].weapon);
        first.into_iter().chain(self.weapon.filter(|_| self.needs_ammo()))
    }

    /// The behavior's entry in a decision's scores, as yet without factors or subjects.
    pub fn scored(&self, product: f64, ruled_out: Option<RuledOut>) -> Scored {
        Scored {
            behavior: self.name.clone(),
            target: None,
            ally: None,
            object: None,
            score: if ruled_out.is_some() { 0.0 } else { product * self.weight },
            rank: self.rank,
            weight: self.weight,
            noise: 1.0,
            momentum: 1.0,
            factors: Vec::new(),
            ruled_out,
        }
    }
}

impl Step {
    /// The weapon of a type that [wields](Traits::wields) one.
    pub fn wielded(&self) -> usize {
        self.weapon.expect("reading gives such a type a weapon")
    }

    /// For one of the game's own types: what the game is asked to do.
    pub fn request(&self) -> Option<&GameTask> {
        if let Task::Game(request) = &self.task { Some(request) } else { None }
    }
}
