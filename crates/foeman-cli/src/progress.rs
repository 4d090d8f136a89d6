//! Progress of long work, on standard error.

use std::{
    io::{self, IsTerminal, Write},
    time::{Duration, Instant},
};

/// Quick work shows nothing.
const QUIET_FOR: Duration = Duration::from_secs(2);
/// A terminal's one line is redrawn; a log gets a new line now and then.
const TERMINAL_EVERY: Duration = Duration::from_millis(200);
const LOG_EVERY: Duration = Duration::from_secs(10);
/// A drawn line is cut or padded to this, so that it never wraps and spaces wipe it.
const LINE_WIDTH: usize = 79;
const BAR_WIDTH: usize = 20;

pub(crate) struct Progress {
    unit: &'static str,
    total: u64,
    started: Instant,
    due: Duration,
    is_terminal: bool,
}

impl Progress {
    pub(crate) fn new(total: u64, unit: &'static str) -> Self {
        let is_terminal = io::stderr().is_terminal();
        Self { unit, total, started: Instant::now(), due: QUIET_FOR, is_terminal }
    }

    pub(crate) fn reach(&mut self, done: u64) {
        let elapsed = self.started.elapsed();
        if let Some(line) = self.line(done, elapsed) {
            let bar = "#".repeat((BAR_WIDTH as f64 * done as f64 / self.total as f64) as usize);
            let drawn = format!("[{bar:BAR_WIDTH$}] {line}");
            let text = if self.is_terminal {
                format!("\r{drawn:LINE_WIDTH$.LINE_WIDTH$}")
            } else {
                line + "\n"
            };
            io::stderr().write_all(text.as_bytes()).ok();
        }
    }

    fn line(&mut self, done: u64, elapsed: Duration) -> Option<String> {
        if elapsed < self.due || done == 0 {
            return None;
        }
        self.due = elapsed + if self.is_terminal { TERMINAL_EVERY } else { LOG_EVERY };
        let share = done as f64 / self.total as f64;
        let left = elapsed.as_secs_f64() * (1.0 - share) / share;
        let (total, unit, percent) = (self.total, self.unit, (100.0 * share).floor());
        Some(format!("{done} of {total} {unit} ({percent}%), about {left:.0} s left"))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_terminal && self.due > QUIET_FOR {
            write!(io::stderr(), "\r{:LINE_WIDTH$}\r", "").ok();
        }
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
