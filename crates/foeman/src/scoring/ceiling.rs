//! The most that a score can come to for one agent, found far more cheaply than the score.

use super::{Input, Score, as_factor};
use crate::cast::lexicon::HEALTH;
use crate::formula::Line;

/// The factors of a score that are constants, or straight lines of the agent's own stats, each
/// with the index of its stat. No factor is more than 1, so their product bounds the whole.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ceiling(Box<[(usize, Line)]>);

impl Ceiling {
    pub(crate) fn of(score: &Score) -> Self {
        // Compensation raises a factor above its line.
        let plain = score.factors.iter().filter(|_| !score.compensate);
        let cheap = plain.filter_map(|factor| match factor.line()? {
            (Some(Input::OwnStat(stat)), line) => Some((usize::from(stat), line)),
            // A level line is the same at any stat.
            (None, line) => Some((HEALTH, line)),
            _ => None,
        });
        Self(cheap.collect())
    }

    /// Nothing here branches on the stats, so the processor does not guess wrong at each agent.
    #[inline]
    pub(crate) fn at(&self, stats: &[f64]) -> f64 {
        self.0.iter().map(|(stat, line)| as_factor(line.at(stats[*stat]))).product()
    }
}
