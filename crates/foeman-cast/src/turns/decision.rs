//! The moves of a turn, and what was made of them.

use std::fmt::{self, Display, Formatter};

use foeman_base::Name;

use serde::Serialize;

use crate::scores::Scored;
use crate::words::write_option;

/// The most moves whose factors an explanation lists.
const EXPLAINED: usize = 8;

/// Something that a side could do in its turn. Write `Move::new("fire").with("move.damage", 30.0)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// The behavior whose score judges it.
    pub behavior: Name,
    /// What tells it from other moves of that behavior in an explanation, such as `at red`.
    pub label: String,
    /// Values for that behavior's formulas: `move.NAME`, or any other input.
    pub inputs: Vec<(Name, f64)>,
}

impl Move {
    /// One with no label and no inputs.
    pub fn new(behavior: impl Into<Name>) -> Self {
        Self { behavior: behavior.into(), label: String::new(), inputs: Vec::new() }
    }

    foeman_base::setters! {
        with_label(label: impl Into<String>) => label.into();
    }

    /// Adds one of its [`inputs`](field@Self::inputs).
    #[must_use]
    pub fn with(mut self, input: impl Into<Name>, value: f64) -> Self {
        self.inputs.push((input.into(), value));
        self
    }
}

impl Display for Move {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "`{}`{}{}",
            self.behavior,
            if self.label.is_empty() { "" } else { " " },
            self.label
        )
    }
}

/// One turn: every move with every factor, and which was chosen. It displays as the reason why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// Who decided.
    pub personality: Name,
    /// Which of its turns it was, from 1.
    pub turn: u32,
    /// None if its personality has no phases.
    pub phase: Option<Name>,
    /// The index of the best move, and the first of equals. None if no move scores.
    pub chosen: Option<usize>,
    /// The score of each move, in their order.
    pub options: Vec<Scored>,
    #[serde(skip)]
    names: Vec<String>,
}

impl Decision {
    pub(super) fn among(
        moves: &[Move],
        options: Vec<Scored>,
        (personality, turn): (&Name, u32),
        phase: &Option<Name>,
    ) -> Self {
        let (personality, phase, names) =
            (personality.clone(), phase.clone(), moves.iter().map(Move::to_string).collect());
        let decision = Self { personality, turn, phase, chosen: None, options, names };
        let chosen = decision
            .ranking()
            .first()
            .copied()
            .filter(|&best| decision.options[best].total() > 0.0);
        Self { chosen, ..decision }
    }

    /// The indices of the moves, the best first.
    pub fn ranking(&self) -> Vec<usize> {
        let merit = |index: usize| {
            let option = &self.options[index];
            ((option.total() > 0.0, option.rank), option.total())
        };
        let mut order = Vec::from_iter(0..self.options.len());
        order.sort_by(|&a, &b| merit(b).0.cmp(&merit(a).0).then(merit(b).1.total_cmp(&merit(a).1)));
        order
    }
}

/// It lists the best moves, and the best of each behavior that has none among them.
impl Display for Decision {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let phase = self
            .phase
            .as_ref()
            .map(|phase| format!(", in the phase `{phase}`,"))
            .unwrap_or_default();
        let choice =
            self.chosen.map_or("nothing, since no move scored", |index| &self.names[index]);
        writeln!(
            f,
            "In turn {}{phase} {} chose {choice}.\n\nIts options:",
            self.turn, self.personality
        )?;
        let mut shown = Vec::new();
        for index in self.ranking() {
            let option = &self.options[index];
            if shown.len() < EXPLAINED || !shown.contains(&&option.behavior) {
                shown.push(&option.behavior);
                write_option(f, &self.names[index], option, self.chosen == Some(index))?;
            }
        }
        match self.options.len() - shown.len() {
            0 => Ok(()),
            rest => writeln!(f, "  and {rest} more that scored no better"),
        }
    }
}
