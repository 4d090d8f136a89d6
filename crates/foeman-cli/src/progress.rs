//! Progress of long work, on standard error.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Quick work shows nothing.
const QUIET_FOR: Duration = Duration::from_secs(2);
/// A log cannot redraw a bar, so it gets a new line this often.
const LOG_EVERY: Duration = Duration::from_secs(10);
const TEMPLATE: &str = "[{bar:20}] {pos} of {len} {msg} ({percent}%), about {eta} left";

/// A bar on a terminal, which is wiped when this is dropped, or else lines for a log.
pub(crate) struct Progress {
    bar: ProgressBar,
    next_line: Duration,
    is_terminal: bool,
}

impl Progress {
    pub(crate) fn new(total: u64, unit: &'static str) -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(total), ProgressDrawTarget::hidden());
        let bar = bar.with_style(style.progress_chars("# ")).with_message(unit);
        Self { bar, next_line: QUIET_FOR, is_terminal: !ProgressDrawTarget::stderr().is_hidden() }
    }

    /// For work whose size is found out on the way.
    pub(crate) fn expect(&mut self, total: u64) {
        self.bar.set_length(total);
    }

    pub(crate) fn reach(&mut self, done: u64) {
        self.bar.set_position(done);
        let Some(line) = self.line(done, self.bar.elapsed()) else { return };
        if self.is_terminal {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.next_line = Duration::MAX;
        } else {
            writeln!(io::stderr(), "{line}").ok();
        }
    }

    fn line(&mut self, done: u64, elapsed: Duration) -> Option<String> {
        if elapsed < self.next_line || done == 0 {
            return None;
        }
        self.next_line = elapsed + LOG_EVERY;
        let (total, unit) = (self.bar.length()?, self.bar.message());
        let share = done as f64 / total as f64;
        let (percent, left) =
            ((100.0 * share).floor(), elapsed.as_secs_f64() * (1.0 / share - 1.0));
        Some(format!("{done} of {total} {unit} ({percent}%), about {left:.0} s left"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_gets_a_line_only_when_work_is_long_and_then_seldom() {
        let mut progress = Progress::new(100, "ticks");
        progress.is_terminal = false;
        let lines = [1, 3, 4, 13].map(|at| progress.line(25, Duration::from_secs(at)));
        assert_eq!(lines.each_ref().map(Option::is_some), [false, true, false, true]);
        assert_eq!(lines[1].as_deref(), Some("25 of 100 ticks (25%), about 9 s left"));
    }
}
