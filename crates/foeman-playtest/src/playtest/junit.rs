//! A report as JUnit XML, which CI services display.

use std::io::{self, Write};

use super::{Report, Run, markup::escaped};
use crate::{Finding, Mistake, detect::verdict};

fn mistakes(run: &Run) -> impl Iterator<Item = &Finding> {
    run.findings.list.iter().filter(|it| it.kind != Mistake::Expectation)
}

impl Report<'_> {
    /// Writes a test case for each run, which fails if anything was found in it, and one for each
    /// expectation. The lints are the suite's output. Times are seconds of play, so that the same runs give the same file.
    pub fn write_junit(&self, mut out: impl Write) -> io::Result<()> {
        let (name, tests) =
            (escaped(self.scenario.name()), self.runs.len() + self.judgements.len());
        let failures = self.runs.iter().filter(|run| mistakes(run).next().is_some()).count()
            + self.judgements.iter().filter(|it| it.counterexample().is_some()).count();
        let time = self.runs.iter().fold(0.0, |time, run| time + run.summary.seconds);
        let counts =
            format!(r#"tests="{tests}" failures="{failures}" errors="0" time="{time:.3}""#);
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(out, r#"<testsuites name="foeman playtest" {counts}>"#)?;
        writeln!(out, r#"  <testsuite name="{name}" {counts}>"#)?;
        for run in &self.runs {
            let (trial, time) = (escaped(&run.trial.name()), run.summary.seconds);
            write!(out, r#"    <testcase classname="{name}" name="{trial}" time="{time:.3}""#)?;
            let Some(first) = mistakes(run).next() else {
                writeln!(out, "/>")?;
                continue;
            };
            let message = verdict(mistakes(run), run.findings.omitted);
            writeln!(out, ">\n      <failure type=\"{}\" message=\"{message}\">", first.kind)?;
            for finding in mistakes(run) {
                for line in finding.to_string().lines() {
                    writeln!(out, "{}", escaped(line))?;
                }
            }
            writeln!(out, "      </failure>\n    </testcase>")?;
        }
        for judgement in &self.judgements {
            let title = escaped(&judgement.expectation.name);
            write!(out, r#"    <testcase classname="{name}" name="{title}" time="0.000""#)?;
            let Some(run) = judgement.counterexample().map(|number| &self.runs[number]) else {
                writeln!(out, "/>")?;
                continue;
            };
            let (message, trial) = (escaped(&judgement.words()), run.trial.name());
            writeln!(out, ">\n      <failure type=\"expectation\" message=\"{message}\">")?;
            writeln!(out, "{trial}: {}", escaped(&judgement.finding(run).sentence()))?;
            writeln!(out, "      </failure>\n    </testcase>")?;
        }
        if !self.lints().is_empty() {
            writeln!(out, "    <system-out>")?;
            for lint in self.lints() {
                let text = format!("lint {lint}");
                text.lines().try_for_each(|line| writeln!(out, "{}", escaped(line)))?;
            }
            writeln!(out, "    </system-out>")?;
        }
        writeln!(out, "  </testsuite>\n</testsuites>")
    }
}
