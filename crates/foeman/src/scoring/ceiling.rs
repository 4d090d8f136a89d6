//! The most that a score can come to for one agent, found far more cheaply than the score.

use super::{Input, Score, as_factor};
use crate::cast::lexicon::HEALTH;
use crate::formula::{Line, Threshold};

/// The factors of a score that are constants, or straight lines or thresholds of one of the agent's
/// own stats. No factor is more than 1, so their product bounds the whole.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ceiling {
    terms: Box<[Term]>,
    /// It has every factor, and so is the score itself.
    pub(crate) is_exact: bool,
}

/// A line of a stat less `origin`.
#[derive(Clone, Copy, Debug)]
struct Term {
    stat: usize,
    origin: f64,
    line: Line,
}

impl Ceiling {
    pub(crate) fn of(score: &Score) -> Self {
        // Compensation raises a factor above its line.
        let plain = score.factors.iter().filter(|_| !score.compensate);
        let terms = plain.filter_map(|factor| match (factor.line(), factor.threshold()) {
            (Some((Some(Input::OwnStat(stat)), line)), _) => {
                Some(Term { stat: stat.into(), origin: 0.0, line })
            }
            // A level line is the same at any stat.
            (Some((None, line)), _) => Some(Term { stat: HEALTH, origin: 0.0, line }),
            (_, Some((Input::OwnStat(stat), Threshold { origin, line }))) => {
                Some(Term { stat: stat.into(), origin, line })
            }
            _ => None,
        });
        let terms: Box<[Term]> = terms.collect();
        Self { is_exact: terms.len() == score.factors.len(), terms }
    }

    /// Nothing here branches on the stats, so the processor does not guess wrong at each agent.
    #[inline(always)]
    pub(crate) fn at(&self, stats: &[f64]) -> f64 {
        let mut product = 1.0;
        for Term { stat, origin, line } in &self.terms {
            product *= as_factor(line.at(stats[*stat] - origin));
        }
        product
    }
}
