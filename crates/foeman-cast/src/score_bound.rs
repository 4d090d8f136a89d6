//! An upper bound on a score for one agent, far cheaper to compute than the score.

use crate::formula::{Comparison, Line};
use crate::inputs::Input;
use crate::score::Score;

/// The factors of a score that are constants, or straight lines or thresholds of one of the agent's
/// own stats. No factor is more than 1, so their product bounds the whole.
#[derive(Clone, Debug, Default)]
pub struct ScoreBound {
    terms: Box<[Term]>,
    /// Every factor is a term, so the bound is the score itself.
    pub is_exact: bool,
}

/// A linear function of `stat - origin`.
#[derive(Clone, Copy, Debug)]
struct Term {
    /// None for a constant.
    stat: Option<usize>,
    origin: f64,
    line: Line,
}

impl ScoreBound {
    pub fn of(score: &Score) -> Self {
        // Compensation raises a factor above its line.
        let plain = score.factors.iter().filter(|_| !score.compensate);
        let terms = plain.filter_map(|factor| match (factor.line(), factor.threshold()) {
            (Some((Some(Input::OwnStat(stat)), line)), _) => {
                Some(Term { stat: Some(stat.into()), origin: 0.0, line })
            }
            (Some((None, line)), _) => Some(Term { stat: None, origin: 0.0, line }),
            (_, Some((Input::OwnStat(stat), Comparison { origin, line }))) => {
                Some(Term { stat: Some(stat.into()), origin, line })
            }
            _ => None,
        });
        let terms: Box<[Term]> = terms.collect();
        Self { is_exact: terms.len() == score.factors.len(), terms }
    }

    /// The bounds of several agents at once, from the stats of each. Nothing branches on a stat, so
    /// the compiler can vectorise across the lanes.
    #[inline(always)]
    pub fn at<const LANES: usize>(&self, stats: &[&[f64]; LANES]) -> [f64; LANES] {
        let mut products = [1.0; LANES];
        for &Term { stat, origin, line } in &self.terms {
            // Unlike `clamp`, this makes 0 of NaN, as a factor does.
            #[expect(clippy::manual_clamp)]
            let factor = |value: f64| line.at(value - origin).max(0.0).min(1.0);
            match stat {
                Some(stat) => (0..LANES).for_each(|n| products[n] *= factor(stats[n][stat])),
                None => products.iter_mut().for_each(|product| *product *= factor(0.0)),
            }
        }
        products
    }
}
