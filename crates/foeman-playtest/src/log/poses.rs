//! Poses as CSV.

use std::io::{self, Write};

use crate::Sandbox;

const HEADER: &str = "tick,agent,x,y,z,facing_x,facing_z,behavior\n";

/// Writes a row for each agent and player at each tick. Numbers read back to the same bits.
#[derive(Debug, Default)]
pub struct PoseLog {
    has_header: bool,
    rows: String,
}

impl PoseLog {
    /// Writes the rows of the tick just played, after the header if they are the first.
    pub fn write(&mut self, sandbox: &Sandbox, mut out: impl Write) -> io::Result<()> {
        self.rows.clear();
        if !std::mem::replace(&mut self.has_header, true) {
            self.rows.push_str(HEADER);
        }
        let (tick, mut digits) = (sandbox.tick().to_string(), zmij::Buffer::new());
        for figure in sandbox.figures() {
            self.rows.extend([&tick, ","]);
            push_text(&mut self.rows, &figure.name);
            for number in figure.at.to_array().into_iter().chain(figure.facing.to_array()) {
                self.rows.extend([",", digits.format(number)]);
            }
            self.rows.push(',');
            push_text(&mut self.rows, figure.behavior.as_deref().unwrap_or_default());
            self.rows.push('\n');
        }
        out.write_all(self.rows.as_bytes())
    }
}

/// Quotes a name if it needs it, and puts `'` before one that a spreadsheet would run as a formula.
fn push_text(row: &mut String, text: &str) {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"', '\t', '\n', '\r']) {
        row.extend(["\"", guard, &text.replace('"', "\"\""), "\""]);
    } else {
        row.extend([guard, text]);
    }
}
