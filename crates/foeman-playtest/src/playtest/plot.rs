//! The spread of each measure over the runs, as a table of small histograms.

use std::io::{self, Write};

use super::{Report, markup::escaped, markup::with_code, spread::Spread};
use crate::words::{count, figure};

/// Of a histogram, in its own units, which are about a pixel each.
const WIDTH: f64 = 300.0;
const HEIGHT: f64 = 30.0;
/// Below the bars: the mean with its interval, and then the ends of the axis.
const MEAN_ROW: f64 = 7.0;
const AXIS_ROW: f64 = 13.0;
const MOST_BINS: usize = 24;
/// Runs that a bar's tooltip names.
const MOST_NAMED: usize = 5;

/// Equal bins over the values of both casts.
struct Axis {
    ends: [f64; 2],
    bins: usize,
}

impl Axis {
    /// Whole numbers get a bin each, if there are few.
    fn of(spread: &Spread) -> Self {
        let all: Vec<f64> =
            spread.own.iter().chain(spread.rival.iter().flatten()).copied().collect();
        let all_runs = spread.estimate(&all);
        let ends = if spread.is_flag { [0.0, 1.0] } else { [all_runs.min, all_runs.max] };
        let is_whole = ends[0] == ends[1] || all.iter().all(|it| it.fract() == 0.0);
        let steps = ((ends[1] - ends[0]) as usize).saturating_add(1);
        Self { ends, bins: if is_whole { steps.min(MOST_BINS) } else { MOST_BINS } }
    }

    /// In bins from the middle of the first, which holds the lower end.
    fn position(&self, value: f64) -> f64 {
        let [low, high] = self.ends;
        if low == high {
            0.0
        } else {
            ((value - low) / (high - low)).clamp(0.0, 1.0) * (self.bins - 1) as f64
        }
    }

    fn x(&self, position: f64) -> f64 {
        let inset = WIDTH / MOST_BINS as f64;
        let share = if self.bins == 1 { 0.5 } else { position / (self.bins - 1) as f64 };
        inset + share * (WIDTH - 2.0 * inset)
    }
}

impl Report<'_> {
    pub(super) fn write_spreads(
        &self,
        title: &str,
        spreads: &[Spread],
        out: &mut impl Write,
    ) -> io::Result<()> {
        if spreads.is_empty() {
            return Ok(());
        }
        writeln!(out, r#"<h2>{title}</h2><div class="scrolls"><table class="measures"><tr><th>"#)?;
        match &self.rival {
            Some(rival) => writeln!(
                out,
                r#"<th class="own">This cast<th class="rival">{}<th>Difference<th>Runs by value"#,
                escaped(&rival.name)
            )?,
            None => writeln!(out, "<th>Mean (95% interval)<th>Runs by value")?,
        }
        for spread in spreads {
            let (name, about) = (escaped(&spread.name), with_code(spread.about));
            write!(out, r#"<tr><td class="wide">{name}<p class="cure">{about}</p>"#)?;
            let sides = || {
                [("own", &spread.own)]
                    .into_iter()
                    .chain(spread.rival.iter().map(|it| ("rival", it)))
            };
            sides().try_for_each(|(_, values)| write!(out, "<td>{}", spread.words(values)))?;
            if let Some(words) = spread.difference_in_words() {
                write!(
                    out,
                    r#"<td class="{}">{words}"#,
                    if spread.differs() { "differs" } else { "alike" }
                )?;
            }
            let (axis, row) = (Axis::of(spread), HEIGHT + MEAN_ROW + 2.0);
            let height = row * sides().count() as f64 + AXIS_ROW;
            write!(
                out,
                r#"<td><svg class="plot" viewBox="0 0 {WIDTH} {height}" role="img" aria-label="{name} by run">"#
            )?;
            for ((class, values), nth) in sides().zip(0u8..) {
                write!(
                    out,
                    r#"<g class="{class}" transform="translate(0 {})">"#,
                    row * f64::from(nth)
                )?;
                self.write_histogram(spread, values, &axis, out)?;
                write!(out, "</g>")?;
            }
            for (end, anchor) in axis.ends.into_iter().zip(["start", "end"]).take(axis.bins) {
                let (x, y) = (axis.x(axis.position(end)), height - AXIS_ROW / 2.0);
                let anchor = if axis.bins == 1 { "middle" } else { anchor };
                write!(
                    out,
                    r#"<text x="{x:.1}" y="{y}" style="text-anchor:{anchor}">{}</text>"#,
                    figure(end)
                )?;
            }
            writeln!(out, "</svg>")?;
        }
        writeln!(out, "</table></div>")
    }

    /// Each bar links to the first of its runs.
    fn write_histogram(
        &self,
        spread: &Spread,
        values: &[f64],
        axis: &Axis,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut bins = vec![Vec::new(); axis.bins];
        for (run, &value) in values.iter().enumerate() {
            bins[axis.position(value).round() as usize].push(run);
        }
        let tallest = bins.iter().map(Vec::len).max().unwrap_or(1) as f64;
        let width = 0.85 * WIDTH / MOST_BINS as f64;
        for (nth, runs) in bins.iter().enumerate().filter(|(_, runs)| !runs.is_empty()) {
            let named = runs.iter().take(MOST_NAMED);
            let named = named
                .map(|&run| format!("\n{}: {}", self.runs[run].trial.name(), figure(values[run])));
            let title = count(runs.len() as u64, "run") + &named.collect::<String>();
            let (x, height) =
                (axis.x(nth as f64) - width / 2.0, (HEIGHT * runs.len() as f64 / tallest).max(1.5));
            write!(
                out,
                r##"<a href="#r{}"><title>{title}</title><rect x="{x:.1}" y="{:.1}" width="{width:.1}" height="{height:.1}"/></a>"##,
                runs[0],
                HEIGHT - height
            )?;
        }
        let (estimate, y) = (spread.estimate(values), HEIGHT + MEAN_ROW / 2.0 + 0.5);
        let [low, mean, high] =
            [estimate.low, estimate.mean, estimate.high].map(|it| axis.x(axis.position(it)));
        write!(
            out,
            r#"<path class="axis" d="M0 {HEIGHT}H{WIDTH}"/><path d="M{low:.1} {y}H{high:.1}"/>"#
        )?;
        write!(out, r#"<circle cx="{mean:.1}" cy="{y}" r="3"/>"#)
    }
}
