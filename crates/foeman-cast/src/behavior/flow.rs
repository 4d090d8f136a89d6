//! The tree of a behavior's steps: sequences, choices, and the conditions on each.

use foeman_base::Interval;
use foeman_text::{Whole, settings};

use crate::effects::Effects;
use crate::formula::Formula;
use crate::inputs::Input;
use crate::score::Score;
use crate::task::choices;

choices! {
    Pick: Best, Random;
}

settings! {
    /// The keys by which any behavior or step is cut short or done again.
    pub(crate) struct FlowKeys {
        /// One of the `[routines]`, whose keys it takes for any that it does not give.
        routine: Option<foeman_text::Located<foeman_base::Name>>,
        /// How many times it runs.
        repeat: u32 as "Whole::<1, 1_000_000>" = 1,
        /// It finishes as soon as this formula is above 0.
        until: Option<Formula<Input>>,
        /// It fails as soon as this formula is not above 0.
        require: Option<Formula<Input>>,
        /// Whether a body that has a `crouch` does it crouched.
        crouched: bool,
    }

    /// The keys of a step that a whole behavior does not have.
    pub(crate) struct BranchKeys {
        /// It is skipped unless this formula is above 0 as it is reached. Default: always.
        when: Option<Formula<Input>>,
        /// If it fails, what holds it goes on as if it had finished.
        optional: bool,
    }

    pub(crate) struct OptionKeys {
        /// Factors, for one of the `options` of a `choose`. Default: 1.
        score: Score,
    }
}

/// A behavior, a group of its steps or one step. A behavior's first node is the whole of it.
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub kind: NodeKind,
    pub parent: Option<usize>,
    /// How many nodes it lies within.
    pub depth: usize,
    pub when: Option<Formula<Input>>,
    pub until: Option<Formula<Input>>,
    pub require: Option<Formula<Input>>,
    pub is_optional: bool,
    pub repeat: u32,
    /// Of a group within a behavior. A step and a whole behavior hold their own.
    pub seconds: Option<Interval>,
    /// Of one of the options of a choice.
    pub score: Score,
    /// The weapon that its formulas read.
    pub weapon: Option<usize>,
    pub effects: Effects,
    /// Where it is written, for lints.
    pub(crate) span: Option<foeman_text::Span>,
}

#[derive(Clone, Debug)]
pub enum NodeKind {
    /// The index of one of the behavior's steps.
    Step(usize),
    Sequence(Vec<usize>),
    Choice(Pick, Vec<usize>),
}

impl Default for NodeKind {
    fn default() -> Self {
        Self::Step(0)
    }
}

impl Node {
    /// Whether anything but its own end can stop it.
    pub fn is_guarded(&self) -> bool {
        self.until.is_some() || self.require.is_some() || self.seconds.is_some()
    }

    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Formula<Input>> + Clone {
        let conditions = [&self.when, &self.until, &self.require].into_iter().flatten();
        conditions.chain(&self.score.factors).chain(self.effects.formulas())
    }
}
