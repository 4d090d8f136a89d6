//! Scores in words, for `why` and for turns.

use std::fmt::{self, Display, Formatter};

use crate::inputs::NEVER;
use crate::scores::{Factor, Scored};

/// A number to four significant digits, without trailing zeros.
pub struct Short(pub f64);

impl Display for Short {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.0 == NEVER {
            return f.pad("1e9");
        }
        let rounded = format!("{:.3e}", self.0).parse().unwrap_or(self.0);
        f.pad(&(if self.0.abs() < 1e4 { rounded } else { self.0.round() } + 0.0).to_string())
    }
}

/// Such as `0.72 × 1.08 noise × 1.2 momentum = 0.9331`.
pub fn sum(option: &Scored) -> String {
    let parts = [(option.noise, "noise"), (option.momentum, "momentum")].into_iter();
    let parts = parts.filter(|part| part.0 != 1.0 && option.score > 0.0);
    let parts: String = parts.map(|(value, name)| format!(" × {} {name}", Short(value))).collect();
    let total = (!parts.is_empty()).then(|| format!(" = {}", Short(option.total())));
    let rank = (option.rank != 0).then(|| format!(", at rank {}", option.rank));
    let [total, rank] = [total, rank].map(Option::unwrap_or_default);
    format!("{}{parts}{total}{rank}", Short(option.score))
}

/// Such as `, with target.distance = 4`.
pub fn readings(factor: &Factor) -> String {
    let each = factor.inputs.iter().map(|it| format!("{} = {}", it.input, Short(it.value)));
    let all = each.collect::<Vec<_>>().join(" and ");
    if all.is_empty() { all } else { format!(", with {all}") }
}

/// A line for an option that is called `name`, and one for each of its factors.
pub fn write_option(
    f: &mut Formatter<'_>,
    name: &str,
    option: &Scored,
    is_best: bool,
) -> fmt::Result {
    let score = option.ruled_out.map_or_else(|| sum(option), |why| format!("ruled out: {why}"));
    writeln!(f, "{} {name}: {score}", if is_best { '>' } else { ' ' })?;
    for factor in &option.factors {
        let is_number = factor.formula.parse::<f64>().is_ok_and(f64::is_finite);
        let formula = if is_number { "a constant" } else { &factor.formula };
        writeln!(f, "      {:<8}{formula}{}", Short(factor.value), readings(factor))?;
    }
    if option.weight != 1.0 {
        writeln!(f, "      {:<8}its weight", Short(option.weight))?;
    }
    Ok(())
}
