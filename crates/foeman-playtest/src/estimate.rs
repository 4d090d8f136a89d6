//! A mean over runs, with the interval in which the true mean lies 19 times in 20.

use serde::Serialize;

use crate::words::figure;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_963_984_540_054;

/// What some runs say of a number.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean of the runs.
    pub mean: f64,
    /// The lower end of the mean's 95% interval. One run gives an endless interval, which is null in JSON.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
    /// The least of any run.
    pub min: f64,
    /// The most.
    pub max: f64,
}

impl Estimate {
    /// With Student's interval. No runs give zeros.
    pub(crate) fn of(values: &[f64]) -> Self {
        let count = values.len() as f64;
        let [min, max] =
            [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(0.0));
        let mean = (values.iter().sum::<f64>() / count.max(1.0)).max(min).min(max);
        let squares: f64 = values.iter().map(|it| (it - mean) * (it - mean)).sum();
        let reach = match values.len() {
            0 | 1 => f64::INFINITY,
            runs => student(runs - 1) * (squares / (count - 1.0) / count).sqrt(),
        };
        Self { mean, low: mean - reach, high: mean + reach, min, max }
    }

    /// Of a number that is never negative. If it `is_flag`, and so 0 or 1, the interval is Wilson's,
    /// which holds also when nearly all runs agree.
    pub(crate) fn of_amount(values: &[f64], is_flag: bool) -> Self {
        let plain = Self::of(values);
        if !is_flag || values.is_empty() {
            return Self { low: plain.low.max(0.0), ..plain };
        }
        let (share, pull) = (plain.mean, Z * Z / values.len() as f64);
        let middle = (share + pull / 2.0) / (1.0 + pull);
        let reach = (pull * (share * (1.0 - share) + pull / 4.0)).sqrt() / (1.0 + pull);
        let (low, high) = ((middle - reach).clamp(0.0, share), (middle + reach).clamp(share, 1.0));
        Self { low, high, ..plain }
    }

    /// Whether the interval includes a value.
    pub fn includes(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Such as "12.5 (11 to 14)", or with `write` for percentages.
    pub(crate) fn words(&self, write: impl Fn(f64) -> String) -> String {
        match self.high.is_finite() && self.low < self.high {
            true => format!("{} ({} to {})", write(self.mean), write(self.low), write(self.high)),
            false => write(self.mean),
        }
    }
}

/// A share of the runs as a percentage, or any other number as a figure.
pub(crate) fn amount(is_share: bool) -> impl Fn(f64) -> String + Copy {
    move |number| {
        if is_share { format!("{:.0}%", (100.0 * number).round() + 0.0) } else { figure(number) }
    }
}

/// The same with its sign, for a change.
pub(crate) fn change(is_share: bool) -> impl Fn(f64) -> String + Copy {
    move |number| format!("{}{}", if number > 0.0 { "+" } else { "" }, amount(is_share)(number))
}

/// The 97.5th percentile of Student's distribution, by Fisher's expansion beyond the first few.
fn student(freedom: usize) -> f64 {
    let expansion = || {
        let (z2, n) = (Z * Z, freedom as f64);
        let terms = [
            (z2 + 1.0) / 4.0,
            ((5.0 * z2 + 16.0) * z2 + 3.0) / 96.0,
            (((3.0 * z2 + 19.0) * z2 + 17.0) * z2 - 15.0) / 384.0,
        ];
        Z * (1.0 + terms.iter().rfold(0.0, |rest, term| (term + rest) / n))
    };
    [12.706, 4.303, 3.182, 2.776].get(freedom - 1).copied().unwrap_or_else(expansion)
}

#[cfg(test)]
mod tests {
    use foeman_base::Rng;

    use super::*;

    #[test]
    fn intervals_agree_with_the_tables() {
        for (freedom, tabled) in [(5, 2.571), (10, 2.228), (30, 2.042), (1000, 1.962)] {
            assert!((student(freedom) - tabled).abs() < 0.004, "{freedom}");
        }
        let none = Estimate::of_amount(&[0.0; 20], true);
        assert!(none.low == 0.0 && (none.high - 0.161).abs() < 0.001, "{none:?}");
        assert_eq!(Estimate::of(&[3.0]).words(figure), "3");
    }

    #[test]
    fn an_interval_includes_the_true_mean_19_times_in_20() {
        let mut rng = Rng::new(1);
        for is_flag in [false, true] {
            let mut draw =
                || if is_flag { f64::from(u8::from(rng.chance(0.3))) } else { 0.6 * rng.share() };
            let trials =
                (0..2000).map(|_| Estimate::of_amount(&[(); 40].map(|()| draw()), is_flag));
            let held = trials.filter(|it| it.includes(0.3)).count();
            assert!((1860..1940).contains(&held), "{held}");
        }
    }
}
