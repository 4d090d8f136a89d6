//! `foeman score`

use std::path::PathBuf;

use clap::Args;
use foeman::{Cast, CastOptions, Scores};
use foeman_text::{Bounds, Error, Result};
use serde_json::{Map, json};

use crate::{
    arguments::{number, positive},
    output::print,
};

#[derive(Args)]
pub(crate) struct Score {
    /// The personality file
    personality: PathBuf,
    /// Give an input, as in `--set target.distance=20 target.armor=3`
    #[arg(long, value_name = "INPUT=VALUE", value_parser = setting, num_args = 1..)]
    set: Vec<(String, f64)>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    /// The game's units in a metre, which scales the defaults
    #[arg(long, value_parser = positive, value_name = "UNITS", default_value = "1")]
    units_per_meter: f64,
}

impl Score {
    pub(crate) fn execute(self) -> Result<()> {
        let options = CastOptions::default().with_units_per_meter(self.units_per_meter);
        let (cast, name) = Cast::load_one(&self.personality, &options)?;
        let inputs: Vec<_> =
            self.set.iter().map(|(input, value)| (input.as_str(), *value)).collect();
        let scores = cast.score(&name, &inputs).map_err(|cause| Error::new(cause.to_string()))?;
        print(if self.json { as_json(&scores) } else { as_table(&scores) })
    }
}

fn setting(text: &str) -> Result<(String, f64), String> {
    let (input, value) = text.split_once('=').ok_or("expected INPUT=VALUE")?;
    let value = match value.trim() {
        "true" => 1.0,
        "false" => 0.0,
        value => number(value, Bounds::ANY)?,
    };
    Ok((input.trim().to_owned(), value))
}

fn as_json(scores: &Scores) -> String {
    let by_name =
        scores.options.iter().map(|option| (option.behavior.to_string(), json!(option.score)));
    let assumed = scores.assumed.iter().map(|(input, value)| (input.clone(), json!(value)));
    json!({
        "winner": scores.winner,
        "scores": by_name.collect::<Map<_, _>>(),
        "options": scores.options,
        "assumed": assumed.collect::<Map<_, _>>(),
    })
    .to_string()
}

fn as_table(scores: &Scores) -> String {
    let mut options: Vec<_> = scores.options.iter().collect();
    let standing = |option: &foeman::Scored| (option.score > 0.0, option.rank);
    options.sort_by(|a, b| standing(b).cmp(&standing(a)).then(b.score.total_cmp(&a.score)));

    let mut lines = Vec::new();
    for option in options {
        let rank = if option.rank == 0 { String::new() } else { format!(", rank {}", option.rank) };
        let wins = if scores.winner.as_ref() == Some(&option.behavior) { "  <- wins" } else { "" };
        lines.push(format!("{}  {}{rank}{wins}", figure(option.score), option.behavior));
        let factors = option.factors.iter().map(|factor| {
            let is_number = factor.formula.parse::<f64>().is_ok_and(f64::is_finite);
            (factor.value, if is_number { "a constant" } else { &*factor.formula })
        });
        let weight = (option.weight != 1.0).then_some((option.weight, "weight"));
        lines.extend(
            factors.chain(weight).map(|(value, of)| format!("       {}  {of}", figure(value))),
        );
    }
    if scores.winner.is_none() {
        lines.push("Nothing scores above zero.".to_owned());
    }
    if !scores.assumed.is_empty() {
        let assumed = scores.assumed.iter().map(|(input, value)| format!("{input}={value}"));
        lines.push(format!("\nAssumed: {}", assumed.collect::<Vec<_>>().join(" ")));
    }
    lines.join("\n")
}

/// Zero rules a behavior out, so nothing else may be printed as zero.
fn figure(value: f64) -> String {
    if value > 0.0 && value < 0.001 { format!("{value:5.0e}") } else { format!("{value:.3}") }
}
