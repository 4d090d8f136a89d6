//! The scenario's expectations, judged over all the runs.

use foeman::Name;
use serde_json::{Value, json};

use super::Run;
use crate::estimate::amount;
use crate::scenario::expect::Expectation;
use crate::words::{count, figure, printable};
use crate::{Finding, Measure, Mistake};

const CURE: &str = "watch this run to see why, or let `foeman tune` find the values that meet it";
/// Of a run: 7 of 10 runs are a share of 0.7, whichever way the product rounds.
const ROUNDING: f64 = 1e-6;

pub(super) struct Judgement<'a> {
    pub(super) expectation: &'a Expectation,
    /// For each run.
    held: Vec<bool>,
}

impl<'a> Judgement<'a> {
    pub(super) fn new(expectation: &'a Expectation, runs: &[Run]) -> Self {
        let holds = |run: &Run| expectation.holds(|input| run.outcome.readings[input].value);
        Self { expectation, held: runs.iter().map(holds).collect() }
    }

    fn times(&self) -> usize {
        self.held.iter().filter(|&&held| held).count()
    }

    /// If it is not met, the first run that counts against it.
    pub(super) fn counterexample(&self) -> Option<usize> {
        let [least, most] = self.expectation.share.map(|share| share * self.held.len() as f64);
        let times = self.times() as f64;
        let is_too_often = times > most + ROUNDING;
        let is_unmet = is_too_often || times < least - ROUNDING;
        self.held.iter().position(|&held| is_unmet && held == is_too_often)
    }

    /// Such as "holds in 12 of 60 runs (20%), and should in 40% to 70%".
    pub(super) fn words(&self) -> String {
        let percent = amount(true);
        let wanted = match self.expectation.share {
            [1.0, _] => "all".to_owned(),
            [_, 0.0] => "none".to_owned(),
            [least, 1.0] => format!("{} or more", percent(least)),
            [0.0, most] => format!("{} at most", percent(most)),
            [least, most] => format!("{} to {}", percent(least), percent(most)),
        };
        let (times, runs) = (self.times(), self.held.len());
        let (share, runs) = (percent(times as f64 / runs.max(1) as f64), count(runs as u64, "run"));
        format!("holds in {times} of {runs} ({share}), and should in {wanted}")
    }

    /// Its name in quotes, or its formula as code.
    pub(super) fn title(&self) -> String {
        let Expectation { name, formula, .. } = self.expectation;
        printable(&if name == formula.text() { format!("`{name}`") } else { format!("\"{name}\"") })
    }

    /// It points at the first moment in `run` that any of its inputs counted.
    pub(super) fn finding(&self, run: &Run) -> Finding {
        let inputs = self.expectation.formula.inputs().iter();
        let readings = inputs.map(|(name, input)| (name, &run.outcome.readings[*input]));
        let values = readings.clone().map(|(name, it)| format!("`{name}` is {}", figure(it.value)));
        let values = values.collect::<Vec<_>>().join(", ");
        let here = if values.is_empty() { values } else { format!("; in this run {values}") };
        let first = readings.filter_map(|(_, it)| it.first).min_by(|a, b| a.0.total_cmp(&b.0));
        let (from, at) = first.unwrap_or_default();
        Finding {
            kind: Mistake::Expectation,
            agent: Name::from(""),
            personality: None,
            others: Vec::new(),
            from,
            to: first.map_or(run.outcome.measure(Measure::Seconds), |_| from),
            at,
            evidence: format!("{} {}{here}", self.title(), self.words()),
            cure: CURE,
        }
    }

    pub(super) fn to_json(&self) -> Value {
        let Expectation { name, formula, share } = self.expectation;
        let met = self.counterexample().is_none();
        json!({ "name": name, "that": formula.text(), "share": share, "held": self.times(), "met": met })
    }
}
