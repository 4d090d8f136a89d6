//! What a search believes near one point: that each goal's miss is linear in the values.

use crate::Estimate;

/// A value has as many decimals as it takes for its range to hold this many.
const FEWEST_VALUES: f64 = 300.0;
/// A mean within this share of its goal has reached it.
const CLOSE_ENOUGH: f64 = 0.05;
/// Log odds change by this much for each unit of a share near a half.
const LOG_ODDS_SLOPE: f64 = 4.0;
/// Passes of projected gradient descent, and the share of a miss that each takes. They are nearly free.
const PASSES: usize = 5000;
const RATE: f64 = 0.1;
/// Standard errors from 0 at which an effect is believed. A search looks at many, and one that luck
/// made would lead it the wrong way; but once one is certain, the others need only be likely.
const CERTAIN: f64 = 3.0;
const LIKELY: f64 = 1.0;
/// Each variable that is held may double the length of a search.
const MOST_HELD: usize = 2;
/// The least and the most by which two batches may scale the slopes.
const RESCALE: [f64; 2] = [0.4, 8.0];

/// One value for each variable.
pub(super) type Point = Vec<f64>;

/// The values that a variable can take.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    pub(super) ends: [f64; 2],
    /// How many values there are in a length of 1.
    density: f64,
}

impl Range {
    pub(super) fn new(ends: [f64; 2], is_whole: bool) -> Self {
        let decimals = libm::log10(FEWEST_VALUES / (ends[1] - ends[0])).ceil();
        Self {
            ends,
            density: if is_whole { 1.0 } else { libm::pow(10.0, decimals.clamp(0.0, 300.0)) },
        }
    }

    pub(super) fn length(&self) -> f64 {
        self.ends[1] - self.ends[0]
    }

    /// The part of it within a share of its length from a value, and at least the next value each way.
    fn about(&self, centre: f64, share: f64) -> [f64; 2] {
        let reach = (share * self.length()).max(1.0 / self.density);
        [(centre - reach).max(self.ends[0]), (centre + reach).min(self.ends[1])]
    }

    /// The nearest of its values.
    pub(super) fn snap(&self, value: f64) -> f64 {
        ((value * self.density).round() / self.density).clamp(self.ends[0], self.ends[1]) + 0.0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) mean: f64,
    pub(super) is_flag: bool,
}

impl Goal {
    pub(super) fn is_reached(&self, estimate: &Estimate) -> bool {
        estimate.includes(self.mean)
            || (estimate.mean - self.mean).abs() <= CLOSE_ENOUGH * self.mean.abs()
    }

    /// How far above it the mean of so many runs is. A share levels off towards 0 and 1, so it is
    /// taken as log odds, which go on rising.
    pub(super) fn miss(&self, mean: f64, runs: usize) -> f64 {
        let half_a_run = 0.5 / runs as f64;
        let log_odds = |share: f64| libm::log((share + half_a_run) / (1.0 - share + half_a_run));
        if self.is_flag {
            (log_odds(mean) - log_odds(self.mean)) / LOG_ODDS_SLOPE
        } else {
            mean - self.mean
        }
    }
}

#[derive(Clone)]
pub(super) struct Model<'a> {
    ranges: &'a [Range],
    goals: &'a [Goal],
    pub(super) at: Point,
    /// How far it is trusted from there, as a share of each range.
    pub(super) radius: f64,
    /// By goal and variable: the change of the miss over the variable's whole range.
    slopes: Vec<Vec<f64>>,
    /// For each goal, the size of a miss that counts as 1.
    scales: Vec<f64>,
    /// The slopes from end to end of the ranges; 0 for a variable that is held.
    overall: Vec<Vec<f64>>,
    is_held: Vec<bool>,
}

impl<'a> Model<'a> {
    pub(super) fn new(
        ranges: &'a [Range],
        goals: &'a [Goal],
        at: &[f64],
        slopes: Vec<Vec<f64>>,
    ) -> Self {
        let scale = |(goal, slopes): (&Goal, &Vec<f64>)| {
            let steepest = slopes.iter().fold(0.0, |most: f64, it| most.max(it.abs()));
            [goal.mean, steepest].into_iter().find(|&it| it > 0.0 && !goal.is_flag).unwrap_or(1.0)
        };
        let scales = goals.iter().zip(&slopes).map(scale).collect();
        let (overall, is_held) = (slopes.clone(), vec![false; at.len()]);
        Self { ranges, goals, at: at.to_vec(), radius: 1.0, slopes, scales, overall, is_held }
    }

    /// Takes a round's slopes for each goal of which luck does not explain every effect, and says
    /// whether there was any. A value with no clear effect beside those is left alone.
    pub(super) fn learn(&mut self, effects: &[Vec<Estimate>], slopes: &[Vec<f64>]) -> bool {
        let exceeds =
            |it: &Estimate, errors: f64| it.mean.abs() > errors * (it.high - it.low) / 4.0;
        let mut has_learnt = false;
        for ((own, effects), slopes) in self.slopes.iter_mut().zip(effects).zip(slopes) {
            if effects.iter().any(|it| exceeds(it, CERTAIN)) {
                let pairs = effects.iter().zip(slopes);
                *own = pairs
                    .map(|(effect, &slope)| if exceeds(effect, LIKELY) { slope } else { 0.0 })
                    .collect();
                has_learnt = true;
            }
        }
        has_learnt
    }

    /// The two values of each variable at the sides of its box.
    pub(super) fn sides(&self) -> Vec<[f64; 2]> {
        let sides = |((range, &at), &is_held): ((&Range, _), _)| match is_held {
            true => [at; 2],
            false => range.about(at, self.radius).map(|it| range.snap(it)),
        };
        self.ranges.iter().zip(&self.at).zip(&self.is_held).map(sides).collect()
    }

    /// The same at another point, with the variable that does most for a goal held there. It holds only
    /// so many that one is left for each goal.
    pub(super) fn holding_the_steepest(&self, goal: usize, at: Point) -> Option<Self> {
        let free: Vec<usize> = (0..at.len()).filter(|&nth| !self.is_held[nth]).collect();
        let steepness = |nth: usize| self.slopes[goal][nth].abs();
        let steepest = free.iter().copied().max_by(|&a, &b| steepness(a).total_cmp(&steepness(b)));
        let nth = steepest.filter(|_| {
            free.len() > self.goals.len() && self.is_held.len() - free.len() < MOST_HELD
        })?;
        let mut model = Self { at, ..self.clone() };
        model.is_held[nth] = true;
        model.overall.iter_mut().for_each(|row| row[nth] = 0.0);
        Some(Self { slopes: model.overall.clone(), ..model })
    }

    /// Makes the slopes as steep as they proved on the way here from another point, as the secant
    /// method does.
    pub(super) fn rescale(&mut self, from: &[f64], misses_there: &[f64], misses_here: &[f64]) {
        for (goal, (there, here)) in misses_there.iter().zip(misses_here).enumerate() {
            let expected = self.rise(goal, from, &self.at);
            // A step that was made for another goal says little about this one.
            if expected.abs() > 0.25 * there.abs().max(f64::MIN_POSITIVE) {
                let factor = ((here - there) / expected).clamp(RESCALE[0], RESCALE[1]);
                self.slopes[goal].iter_mut().for_each(|slope| *slope *= factor);
            }
        }
    }

    fn rise(&self, goal: usize, from: &[f64], to: &[f64]) -> f64 {
        let shares =
            self.ranges.iter().zip(from).zip(to).map(|((range, a), b)| (b - a) / range.length());
        shares.zip(&self.slopes[goal]).map(|(share, slope)| share * slope).sum()
    }

    /// The greatest difference of any variable from its centre, as a share of that one's range.
    pub(super) fn distance(&self, point: &[f64]) -> f64 {
        let all = self.ranges.iter().zip(&self.at).zip(point);
        all.map(|((range, from), to)| (to - from).abs() / range.length()).fold(0.0, f64::max)
    }

    /// Whether its box has shrunk to neighbouring values.
    pub(super) fn is_finest(&self) -> bool {
        self.ranges.iter().all(|it| self.radius * it.length() * it.density <= 1.0)
    }

    /// How far some means are from the goals, all together.
    pub(super) fn error(&self, measured: &[Estimate]) -> f64 {
        let all = self.goals.iter().zip(measured).zip(&self.scales);
        all.map(|((goal, it), scale)| (it.mean - goal.mean) / scale)
            .map(|it| it * it)
            .sum::<f64>()
            .sqrt()
    }

    /// The point within its radius, and nearest its centre, at which it expects the goals to be met,
    /// given their misses at one point.
    pub(super) fn solve(&self, known_at: &[f64], misses: &[f64]) -> Point {
        let limits =
            self.ranges.iter().zip(&self.at).map(|(range, &at)| range.about(at, self.radius));
        let (mut limits, mut point): (Vec<_>, _) = (limits.collect(), self.at.clone());
        let rows = self.slopes.iter().zip(&self.scales);
        let steepness: f64 = rows
            .flat_map(|(row, scale)| row.iter().map(move |it| (it / scale) * (it / scale)))
            .sum();
        // The coarsest is rounded first, and the finer ones make up for that.
        let mut order: Vec<usize> = (0..point.len()).filter(|_| steepness > 0.0).collect();
        let steps = |nth: usize| self.ranges[nth].length() * self.ranges[nth].density;
        order.sort_by(|&a, &b| steps(a).total_cmp(&steps(b)));
        for rounded in order {
            for goal in (0..misses.len()).cycle().take(PASSES * misses.len()) {
                let scale = self.scales[goal];
                let miss = (misses[goal] + self.rise(goal, known_at, &point)) / scale;
                for (nth, [low, high]) in limits.iter().enumerate() {
                    let share = RATE * miss * self.slopes[goal][nth] / scale / steepness;
                    point[nth] =
                        (point[nth] - share * self.ranges[nth].length()).clamp(*low, *high);
                }
            }
            if point[rounded] != self.at[rounded] {
                point[rounded] = self.ranges[rounded].snap(point[rounded]);
            }
            limits[rounded] = [point[rounded]; 2];
        }
        point
    }
}
