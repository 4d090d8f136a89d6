//! Looks for values that bring noisy means to their goals, by the response surface method.
//!
//! Each round plays the corners and the middle of a box of values, all on the same seeds. The
//! differences between opposite sides give each value's slope, and the box moves to where those say
//! that the goals lie, and shrinks. Once luck hides the slopes, whole batches of runs at one point
//! correct what error is left. The last batch only measures.

use foeman_base::Rng;
use foeman_text::Result;

use super::model::{Goal, Model, Point, Range};
use crate::Estimate;

/// Rounds of a shrinking box, at most.
const ROUNDS: usize = 7;
/// Half the width of the first, as a share of each range.
const FIRST_RADIUS: f64 = 0.25;
/// Batches near the goals that correct the values before one may end the search, and batches in all.
const CORRECTIONS: u32 = 2;
const MOST_BATCHES: u32 = 8;
/// Batches after which a goal that is still far off is put down to a value that acts in steps.
const PATIENCE: u32 = 5;
/// So is a leap over a goal within this share of the ranges.
const STEP: f64 = 0.05;
/// A goal is near within this share of a batch's interval, which is three standard errors.
const NEAR: f64 = 0.75;
/// A move of this share of the radius was cut short by it.
const EDGE: f64 = 0.95;
/// The fewest seeds from which an interval is worth having.
const FEWEST_SEEDS: usize = 6;
/// The runs that a search usually takes, in batches.
pub(super) const USUAL_BATCHES: usize = 7;

/// By seed, and then by goal.
pub(super) type Runs = Vec<Vec<f64>>;

pub(super) struct Search<'a, P> {
    pub(super) ranges: &'a [Range],
    pub(super) goals: &'a [Goal],
    /// The runs of the final measurement. Everything else is in proportion.
    pub(super) batch: usize,
    /// Plays every point on the same so many seeds, which no earlier call has used.
    pub(super) play: P,
}

pub(super) struct Found {
    pub(super) values: Point,
    /// By goal, from the last call of `play`.
    pub(super) measured: Vec<Estimate>,
    /// By goal and variable: the change from the low end of its range to the high one.
    pub(super) effects: Vec<Vec<Estimate>>,
}

/// What the corners and the middle of a box showed.
struct Round {
    middle: Point,
    /// By goal: the mean [miss](Goal::miss).
    misses: Vec<f64>,
    /// By goal and variable, over the variable's whole range: the change of the mean, and of the miss.
    effects: Vec<Vec<Estimate>>,
    slopes: Vec<Vec<f64>>,
    /// Each goal lies between the least and the most that any point gave.
    has_goals_inside: bool,
}

impl<'a, P: FnMut(&[Point], usize) -> Result<Vec<Runs>>> Search<'a, P> {
    /// Of all values that reach the goals, it prefers those near `start`.
    pub(super) fn run(&mut self, start: &[f64]) -> Result<Found> {
        let survey =
            self.round(&Vec::from_iter(self.ranges.iter().map(|it| it.ends)), self.batch)?;
        if let Some(measured) = self.keep_if_right(start)? {
            return Ok(Found { values: start.to_vec(), measured, effects: survey.effects });
        }
        let mut model = Model::new(self.ranges, self.goals, start, survey.slopes.clone());
        model.learn(&survey.effects, &survey.slopes);
        model.at = model.solve(&survey.middle, &survey.misses);
        model.radius = FIRST_RADIUS;

        let (mut values, mut measured) = self.descend(model.clone())?;
        // The slopes lead to an end of a range even where the best value lies in between.
        if !self.reaches(&measured) {
            if let Some(at) = self.scatter(&model, model.error(&measured))? {
                (model.at, model.radius) = (at, FIRST_RADIUS / 2.0);
                let other = self.descend(model.clone())?;
                if self.reaches(&other.1) || model.error(&other.1) < model.error(&measured) {
                    values = other.0;
                }
            }
            measured = self.measure(&values, self.batch)?;
        }
        Ok(Found { values, measured, effects: survey.effects })
    }

    /// Values that are right already stay as they are. It takes more than a reached goal to believe that.
    fn keep_if_right(&mut self, start: &[f64]) -> Result<Option<Vec<Estimate>>> {
        let glance = self.measure(start, (self.batch / 4).max(FEWEST_SEEDS))?;
        if !self.reaches(&glance) {
            return Ok(None);
        }
        let closely = self.measure(start, self.batch)?;
        let is_central = |(goal, it): (&Goal, &Estimate)| {
            (it.mean - goal.mean).abs() <= (it.high - it.low) / 3.0
        };
        if !self.goals.iter().zip(&closely).all(is_central) {
            return Ok(None);
        }
        let measured = self.measure(start, self.batch)?;
        Ok(self.reaches(&measured).then_some(measured))
    }

    fn descend(&mut self, mut model: Model<'a>) -> Result<(Point, Vec<Estimate>)> {
        for _ in 0..ROUNDS {
            let round = self.round(&model.sides(), self.batch / 2)?;
            let has_slopes = model.learn(&round.effects, &round.slopes);
            let next = model.solve(&round.middle, &round.misses);
            let is_there = round.has_goals_inside && model.distance(&next) < EDGE * model.radius
                || next == model.at;
            model.at = next;
            if is_there {
                if !has_slopes || model.is_finest() {
                    break;
                }
                model.radius /= 2.0;
            }
        }
        self.correct(model)
    }

    /// Robbins and Monro's falling gain makes the point an average of all that the batches say.
    fn correct(&mut self, mut model: Model<'a>) -> Result<(Point, Vec<Estimate>)> {
        let (mut batches, mut near, mut last) = (0, 0, None::<(Point, Vec<f64>)>);
        loop {
            let measured = self.measure(&model.at, self.batch)?;
            let pairs = || self.goals.iter().zip(&measured);
            let misses: Vec<_> = pairs().map(|(goal, it)| goal.miss(it.mean, self.batch)).collect();
            let is_near =
                pairs().all(|(goal, it)| (it.mean - goal.mean).abs() <= NEAR * (it.high - it.low));
            (batches, near) = (batches + 1, if is_near { near + 1 } else { near.min(1) });

            let unmet = pairs().position(|(goal, it)| !goal.is_reached(it));
            if let Some(((from, earlier), goal)) = last.zip(unmet).filter(|_| !is_near) {
                // Health acts in steps, by the hits that it takes to kill. Where the outcome leaps over
                // a goal, or will not come to it, the other values have to do the rest.
                let leaps = earlier[goal] * misses[goal] < 0.0 && model.distance(&from) < STEP;
                let mut sides = vec![model.at.clone()];
                if leaps {
                    sides.insert(
                        usize::from(earlier[goal].abs() > misses[goal].abs()),
                        from.clone(),
                    );
                }
                if (leaps || batches >= PATIENCE)
                    && let Some(found) = self.descend_holding(&model, goal, sides)?
                {
                    return Ok(found);
                }
                model.rescale(&from, &earlier, &misses);
            }
            let gain = 1.0 / f64::from(near.clamp(1, CORRECTIONS));
            let next = model.solve(&model.at, &Vec::from_iter(misses.iter().map(|it| gain * it)));
            let is_done = batches > CORRECTIONS && near != 1 && unmet.is_none();
            if is_done || next == model.at || batches == MOST_BATCHES {
                return Ok((model.at, measured));
            }
            model.radius *= if model.distance(&next) >= EDGE * model.radius { 1.5 } else { 1.0 };
            last = Some((std::mem::replace(&mut model.at, next), misses));
        }
    }

    /// Goes on from each point in turn until the goals are reached, without the variable that does most
    /// for one of them. None if no variable can be spared.
    fn descend_holding(
        &mut self,
        model: &Model<'a>,
        goal: usize,
        points: Vec<Point>,
    ) -> Result<Option<(Point, Vec<Estimate>)>> {
        let mut found = None::<(Point, Vec<Estimate>)>;
        for point in points {
            let Some(mut model) = model.holding_the_steepest(goal, point) else { break };
            model.radius = FIRST_RADIUS;
            let (_, measured) = found.insert(self.descend(model)?);
            if self.reaches(measured) {
                break;
            }
        }
        Ok(found)
    }

    /// The best of some random points, if that seems to be clearly better than `error`.
    fn scatter(&mut self, model: &Model, error: f64) -> Result<Option<Point>> {
        let (count, mut rng) = (8 + 4 * self.ranges.len(), Rng::new(0));
        // A Latin hypercube: each variable has one point in each of so many equal parts of its range.
        let mut points = vec![Point::new(); count];
        for range in self.ranges {
            let mut parts: Vec<_> = (0..count).collect();
            for point in &mut points {
                let part = parts.swap_remove(rng.index(parts.len())) as f64;
                point
                    .push(range.snap(range.ends[0] + range.length() * (part + 0.5) / count as f64));
            }
        }
        let runs = (self.play)(&points, (self.batch / count).max(FEWEST_SEEDS))?;
        let errors = runs.iter().map(|runs| model.error(&self.estimates(runs)));
        let best = errors.zip(points).min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(best.filter(|it| it.0 < 0.8 * error).map(|it| it.1))
    }

    /// Plays a two-level factorial design, and its middle, in about so many runs. `sides` are each
    /// variable's two values, which are the same for one that is held.
    fn round(&mut self, sides: &[[f64; 2]], runs: usize) -> Result<Round> {
        let design = factorial(&Vec::from_iter(sides.iter().map(|[low, high]| low < high)));
        let corner = |row: &Vec<bool>| {
            row.iter().zip(sides).map(|(&is_high, it)| it[usize::from(is_high)]).collect()
        };
        let middle: Point = self
            .ranges
            .iter()
            .zip(sides)
            .map(|(range, [low, high])| range.snap(low.midpoint(*high)))
            .collect();
        let points: Vec<Point> = design.iter().map(corner).chain([middle]).collect();
        let seeds = (runs / points.len()).max(FEWEST_SEEDS);
        let played = (self.play)(&points, seeds)?;

        // Of anything that is known for each corner: its change over a variable's whole range.
        let contrast = |variable: usize, at: &dyn Fn(usize) -> f64| {
            let side = |is_high| {
                (0..design.len()).filter(|&it| design[it][variable] == is_high).map(at).sum::<f64>()
            };
            let share = (sides[variable][1] - sides[variable][0]) / self.ranges[variable].length();
            if share > 0.0 {
                (side(true) - side(false)) / (design.len() / 2) as f64 / share
            } else {
                0.0
            }
        };
        let mean =
            |values: &mut dyn Iterator<Item = f64>| values.sum::<f64>() / points.len() as f64;
        let middle =
            (0..sides.len()).map(|nth| mean(&mut points.iter().map(|it| it[nth]))).collect();
        let (misses, effects, slopes) = Default::default();
        let mut round = Round { middle, misses, effects, slopes, has_goals_inside: true };
        for (nth, goal) in self.goals.iter().enumerate() {
            let misses: Vec<_> = played
                .iter()
                .map(|runs| goal.miss(self.estimates(runs)[nth].mean, seeds))
                .collect();
            let effect = |variable| {
                let by_seed =
                    (0..seeds).map(|seed| contrast(variable, &|corner| played[corner][seed][nth]));
                Estimate::of(&by_seed.collect::<Vec<_>>())
            };
            round.effects.push((0..sides.len()).map(effect).collect());
            round
                .slopes
                .push((0..sides.len()).map(|it| contrast(it, &|corner| misses[corner])).collect());
            round.misses.push(mean(&mut misses.iter().copied()));
            round.has_goals_inside &=
                misses.iter().any(|&it| it <= 0.0) && misses.iter().any(|&it| it >= 0.0);
        }
        Ok(round)
    }

    fn measure(&mut self, at: &[f64], seeds: usize) -> Result<Vec<Estimate>> {
        let runs = (self.play)(&[at.to_vec()], seeds)?;
        Ok(self.estimates(&runs[0]))
    }

    fn estimates(&self, runs: &Runs) -> Vec<Estimate> {
        let of = |(nth, goal): (usize, &Goal)| {
            Estimate::of_amount(&Vec::from_iter(runs.iter().map(|run| run[nth])), goal.is_flag)
        };
        self.goals.iter().enumerate().map(of).collect()
    }

    fn reaches(&self, measured: &[Estimate]) -> bool {
        self.goals.iter().zip(measured).all(|(goal, it)| goal.is_reached(it))
    }
}

/// Which variables are high at each corner: all corners for up to three, and beyond that a fraction in
/// which no variable's effect is mixed up with that of another, or of a pair (resolution IV).
fn factorial(varies: &[bool]) -> Vec<Vec<bool>> {
    let mut odd = (1..).filter(|mask: &usize| mask.count_ones() % 2 == 1);
    let masks: Vec<usize> =
        varies.iter().map(|&it| if it { odd.next().unwrap_or(0) } else { 0 }).collect();
    let corners = masks.iter().max().map_or(1, |most| (most + 1).next_power_of_two());
    (0..corners)
        .map(|row| masks.iter().map(|mask| (row & mask).count_ones() % 2 == 1).collect())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches in `0..10` for each variable, from 2. `truth` gives each goal's mean: the chance of a
    /// flag, or a number that varies by 30%.
    fn search(
        seed: u64,
        variables: usize,
        goals: &[Goal],
        truth: impl Fn(&[f64]) -> Vec<f64>,
    ) -> (Found, bool) {
        let mut rng = Rng::new(seed);
        let play = |points: &[Point], seeds: usize| {
            let mut run = |point: &Point| {
                let draw = |(mean, goal): (f64, &Goal)| match goal.is_flag {
                    true => f64::from(u8::from(rng.chance(mean))),
                    false => mean * rng.around_one(0.3),
                };
                truth(point).into_iter().zip(goals).map(draw).collect()
            };
            Ok(points.iter().map(|point| (0..seeds).map(|_| run(point)).collect()).collect())
        };
        let ranges = &vec![Range::new([0.0, 10.0], false); variables];
        let mut search = Search { ranges, goals, batch: 200, play };
        let found = search.run(&vec![2.0; variables]).unwrap();
        let is_reached = search.reaches(&found.measured);
        (found, is_reached)
    }

    fn logistic(x: f64) -> f64 {
        1.0 / (1.0 + libm::exp(-x))
    }

    /// Of 40 searches, how many claim the goals, and the worst and the mean of their true relative errors.
    fn record(
        variables: usize,
        goals: &[Goal],
        truth: impl Fn(&[f64]) -> Vec<f64>,
    ) -> (usize, f64, f64) {
        let searches: Vec<_> = (0..40).map(|seed| search(seed, variables, goals, &truth)).collect();
        let error = |(found, _): &(Found, bool)| {
            let errors = truth(&found.values).into_iter().zip(goals);
            errors
                .map(|(it, goal)| {
                    (it - goal.mean).abs() / if goal.is_flag { 1.0 } else { goal.mean }
                })
                .fold(0.0, f64::max)
        };
        let errors = Estimate::of(&searches.iter().map(error).collect::<Vec<_>>());
        (searches.iter().filter(|it| it.1).count(), errors.max, errors.mean)
    }

    #[test]
    fn it_finds_a_win_rate_however_steep_the_cliff() {
        for (steepness, share) in [(0.3, 0.6), (1.0, 0.6), (4.0, 0.6), (1.0, 0.9), (3.0, 0.15)] {
            let truth =
                |x: &[f64]| vec![logistic(steepness * (9.0 - x[0] * x[1] / 4.0 - x[2] / 2.0))];
            let (reached, worst, mean) = record(3, &[Goal { mean: share, is_flag: true }], truth);
            assert!(
                reached >= 39 && worst < 0.11 && mean < 0.035,
                "{steepness} {share}: {reached} {worst} {mean}"
            );
        }
    }

    /// As health is when it is counted in the hits that kill.
    #[test]
    fn it_holds_a_value_that_acts_in_steps_and_tunes_the_others() {
        let truth =
            |x: &[f64]| vec![logistic(9.0 - 4.0 * (x[0] / 2.0).ceil() - 0.6 * x[1] - 0.3 * x[2])];
        let (reached, worst, mean) = record(3, &[Goal { mean: 0.6, is_flag: true }], truth);
        assert!(reached >= 39 && worst < 0.11 && mean < 0.035, "{reached} {worst} {mean}");
    }

    #[test]
    fn it_meets_two_goals_at_once() {
        let goals = [Goal { mean: 0.6, is_flag: true }, Goal { mean: 30.0, is_flag: false }];
        let truth = |x: &[f64]| vec![logistic(6.0 - x[0] * x[1] / 4.0), 10.0 + 3.0 * x[1]];
        let (reached, worst, mean) = record(2, &goals, truth);
        assert!(reached >= 39 && worst < 0.11 && mean < 0.04, "{reached} {worst} {mean}");
    }

    #[test]
    fn it_finds_a_goal_that_neither_end_of_the_range_is_near() {
        let truth = |x: &[f64]| vec![10.0 + 50.0 * libm::exp(-(x[0] - 7.0) * (x[0] - 7.0))];
        let (reached, worst, mean) = record(1, &[Goal { mean: 45.0, is_flag: false }], truth);
        assert!(reached >= 39 && mean < 0.04, "{reached} {worst} {mean}");
    }

    #[test]
    fn it_says_which_of_many_values_matter_and_goes_as_near_as_it_can() {
        let truth = |x: &[f64]| vec![20.0 + 4.0 * x[5] - x[1]];
        let (found, is_reached) = search(1, 7, &[Goal { mean: 100.0, is_flag: false }], truth);
        assert!(
            !is_reached && found.values[5] == 10.0 && found.values[1] < 1.0,
            "{:?}",
            found.values
        );
        for (effect, truly) in found.effects[0].iter().zip([0.0, -10.0, 0.0, 0.0, 0.0, 40.0, 0.0]) {
            assert!((effect.mean - truly).abs() < 3.0, "{effect:?}");
        }
    }
}
