//! What a search found, as text and as JSON.

use std::{fmt, ops::Range, path::PathBuf};

use foeman_text::Result;
use serde_json::{Value, json};

use super::{model::Goal, variable::Variable};
use crate::estimate::{amount, change};
use crate::rewrite::{Change, rewrite};
use crate::words::{columns, count, printable};
use crate::{Estimate, Scenario};

/// The values that came nearest to the goals. It displays as a summary.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuning {
    /// In the order in which they were given.
    pub values: Vec<TunedValue>,
    /// Likewise.
    pub goals: Vec<TunedGoal>,
    /// How many runs were played in all.
    pub runs: u64,
    /// The seeds on which the result was measured. The search used none of them.
    pub seeds: Range<u64>,
}

/// One value that was varied.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TunedValue {
    /// Such as `orc.weapons.axe.damage`.
    pub name: String,
    /// What the files say; none if they leave it at its default.
    pub was: Option<f64>,
    /// What it should be.
    pub value: f64,
    range: [f64; 2],
    change: Change,
}

/// One goal, with what the values give.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TunedGoal {
    /// Such as `won`.
    pub name: String,
    /// The mean that was wanted.
    pub goal: f64,
    /// The mean that there is.
    pub measured: Estimate,
    /// Whether its interval includes the goal, or the mean is within 5% of that.
    pub is_reached: bool,
    /// For each value, how much the mean changes from the low end of its range to the high one.
    pub effects: Vec<Estimate>,
    is_flag: bool,
}

impl TunedValue {
    pub(super) fn new(variable: &Variable, value: f64) -> Self {
        let (name, was, range) = (variable.name.clone(), variable.was, variable.range.ends);
        Self { name, was, value, range, change: variable.change(value) }
    }
}

impl TunedGoal {
    pub(super) fn new(name: &str, goal: Goal, measured: Estimate, effects: Vec<Estimate>) -> Self {
        let (name, is_reached) = (name.to_owned(), goal.is_reached(&measured));
        Self { name, goal: goal.mean, measured, is_reached, effects, is_flag: goal.is_flag }
    }
}

impl Tuning {
    /// Whether every goal is reached.
    pub fn is_reached(&self) -> bool {
        self.goals.iter().all(|goal| goal.is_reached)
    }

    /// Puts the values that differ into the files of the scenario's cast, and changes nothing else in
    /// them. Gives the files that were written.
    pub fn write(&self, scenario: &Scenario) -> Result<Vec<PathBuf>> {
        let changed = self.values.iter().filter(|it| it.was != Some(it.value));
        rewrite(
            scenario.cast_folder(),
            scenario.cast(),
            &Vec::from_iter(changed.map(|it| it.change.clone())),
        )
    }

    /// The values by their effect on a goal, the greatest first.
    fn ranked<'a>(&'a self, goal: &'a TunedGoal) -> Vec<(&'a TunedValue, &'a Estimate)> {
        let mut ranked: Vec<_> = self.values.iter().zip(&goal.effects).collect();
        ranked.sort_by(|a, b| b.1.mean.abs().total_cmp(&a.1.mean.abs()));
        ranked
    }

    /// Everything.
    pub fn to_json(&self) -> Value {
        let measure = |it: &TunedGoal| {
            let Estimate { mean, low, high, .. } = it.measured;
            json!({ "mean": mean, "low": low, "high": high, "goal": it.goal, "reached": it.is_reached })
        };
        let effect = |(value, it): (&TunedValue, &Estimate)| json!({ "value": value.name, "mean": it.mean, "low": it.low, "high": it.high });
        let effects = |goal| self.ranked(goal).into_iter().map(effect).collect::<Value>();
        json!({
            "values": self.values.iter().map(|it| (&it.name, it.value)).collect::<Value>(),
            "was": self.values.iter().map(|it| (&it.name, json!(it.was))).collect::<Value>(),
            "measures": self.goals.iter().map(|it| (&it.name, measure(it))).collect::<Value>(),
            "effects": self.goals.iter().map(|it| (&it.name, effects(it))).collect::<Value>(),
            "reached": self.is_reached(),
            "runs": self.runs,
            "seed": self.seeds.start,
            "seeds": self.seeds.end.wrapping_sub(self.seeds.start),
        })
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |cells: &[&str]| cells.iter().copied().map(printable).collect::<Vec<_>>();
        let mut rows = vec![row(&["Value", "was", "now"])];
        for TunedValue { name, was, value, range, .. } in &self.values {
            let was = was.map_or("default".to_owned(), |was| was.to_string());
            let note = if range.contains(value) { "the end of its range" } else { "" };
            rows.push(row(&[name, &was, &value.to_string(), note]));
        }
        writeln!(f, "{}\n", columns(&rows))?;

        rows = vec![row(&["Goal", "wanted", "measured (95% interval)"])];
        for it in &self.goals {
            let (write, verdict) =
                (amount(it.is_flag), if it.is_reached { "reached" } else { "out of reach" });
            rows.push(row(&[&it.name, &write(it.goal), &it.measured.words(write), verdict]));
        }
        writeln!(f, "{}\n", columns(&rows))?;

        for goal in &self.goals {
            rows = vec![row(&[&format!("What matters to {}", goal.name), "from", "changes it by"])];
            for (TunedValue { name, range: [low, high], .. }, effect) in self.ranked(goal) {
                let note = if effect.includes(0.0) { "no clear effect" } else { "" };
                rows.push(row(&[
                    name,
                    &format!("{low} to {high}"),
                    &effect.words(change(goal.is_flag)),
                    note,
                ]));
            }
            writeln!(f, "{}\n", columns(&rows))?;
        }
        let (runs, first, last) =
            (count(self.runs, "run"), self.seeds.start, self.seeds.end.wrapping_sub(1));
        write!(f, "{:<11}{runs}; the result is measured on seeds {first} to {last}", "Played")
    }
}
