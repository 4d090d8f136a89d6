//! A report as one web page.

use std::io::{self, Write};

use super::{
    Report, Trial,
    markup::{escaped, percent_encoded, with_code},
};
use crate::{Mistake, words::place};

const STYLE: &str = include_str!("../../assets/report.css");
/// Findings of one kind that are shown before their list is opened.
const UNFOLDED: usize = 12;

impl Report<'_> {
    /// Writes a page with a map of trouble spots, the findings, the lints, and the use of behaviors.
    ///
    /// `replay_of` names the file, beside the page, that replays a run. Its findings link into it.
    pub fn write_html(
        &self,
        replay_of: impl Fn(&Trial) -> Option<String>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let (name, mood) =
            (escaped(self.scenario.name()), if self.is_clean() { "clean" } else { "troubled" });
        writeln!(out, r#"<!doctype html><html lang="en"><meta charset="utf-8">"#)?;
        writeln!(out, r#"<meta name="viewport" content="width=device-width">"#)?;
        writeln!(
            out,
            "<title>Playtest of {name}</title><style>{STYLE}</style><h1>Playtest of {name}</h1>"
        )?;
        let (played, found) = (self.played(), self.found());
        writeln!(out, r#"<p>{played}: <strong class="{mood}">{found}</strong></p>"#)?;
        if !self.is_clean() {
            writeln!(out, "<h2>Trouble spots</h2>")?;
            self.write_map(&mut out)?;
            Mistake::ALL
                .iter()
                .try_for_each(|&kind| self.write_findings(kind, &replay_of, &mut out))?;
        }
        if let Some(stealth) = &self.stealth {
            writeln!(out, "<h2>Stealth</h2><p>The player was {}.", stealth.words())?;
            writeln!(
                out,
                "Blue ground is never watched, and a disc counts the runs in which it was first caught there.</p>"
            )?;
            self.write_stealth_map(stealth, &mut out)?;
        }
        self.write_lints(&mut out)?;
        self.write_behaviors(&mut out)?;
        self.write_runs(&mut out)
    }

    fn write_lints(&self, out: &mut impl Write) -> io::Result<()> {
        if !self.lints().is_empty() {
            writeln!(out, "<h2>Lints ({})</h2>", self.lints().len())?;
        }
        for lint in self.lints() {
            let lines: Vec<_> = lint.to_string().lines().map(escaped).collect();
            writeln!(out, "<pre>{}</pre>", lines.join("\n"))?;
        }
        Ok(())
    }

    fn write_findings(
        &self,
        kind: Mistake,
        replay_of: impl Fn(&Trial) -> Option<String>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let alike: Vec<_> =
            self.findings().enumerate().filter(|(_, it)| it.1.kind == kind).collect();
        if alike.is_empty() {
            return Ok(());
        }
        let open = if alike.len() <= UNFOLDED { " open" } else { "" };
        writeln!(out, "<details{open}><summary><h2>{kind} ({})</h2></summary>", alike.len())?;
        writeln!(out, "<table><tr><th>Run<th>When<th>Where<th>What")?;
        let mut last_cure = "";
        for (number, (run, finding)) in alike {
            let mut when = format!("{:.1} to {:.1} s", finding.from, finding.to);
            if let Some(file) = replay_of(&run.trial) {
                let tick = (finding.from * self.scenario.tick_rate()).round();
                let (file, agent) = (percent_encoded(&file), percent_encoded(&finding.agent));
                when = format!(r#"<a href="{file}#tick={tick}&amp;agent={agent}">{when}</a>"#);
            }
            let (trial, what) = (escaped(&run.trial.name()), with_code(&finding.sentence()));
            let at = place(finding.at);
            write!(
                out,
                r#"<tr id="f{number}"><td>{trial}<td>{when}<td>{at}<td class="wide">{what}"#
            )?;
            if std::mem::replace(&mut last_cure, finding.cure) != finding.cure {
                write!(out, r#"<p class="cure">Likely cure: {}</p>"#, with_code(finding.cure))?;
            }
            writeln!(out)?;
        }
        writeln!(out, "</table></details>")
    }

    fn write_behaviors(&self, out: &mut impl Write) -> io::Result<()> {
        let unused = self.never_chosen();
        for (index, (personality, shares)) in self.usage.shares().enumerate() {
            if index == 0 {
                writeln!(out, "<h2>Time in each behavior</h2>")?;
            }
            writeln!(out, r#"<table class="usage"><caption>{}</caption>"#, escaped(personality))?;
            for (behavior, share) in shares {
                let (name, percent) = (escaped(behavior), 100.0 * share);
                writeln!(
                    out,
                    r#"<tr><td>{name}<td class="wide"><div style="width:{percent:.1}%"></div><td>{percent:.1}%"#
                )?;
            }
            for (_, behavior) in unused.iter().filter(|(of, _)| personality == of) {
                let behavior = escaped(behavior);
                writeln!(out, r#"<tr><td>{behavior}<td class="unused" colspan="2">never chosen"#)?;
            }
            writeln!(out, "</table>")?;
        }
        Ok(())
    }

    fn write_runs(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "<details><summary><h2>Runs ({})</h2></summary><table>", self.runs.len())?;
        writeln!(
            out,
            "<tr><th>Run<th>Findings<th>Arrivals<th>Hits by agents<th>Damage by agents<th>Agents dead<th>Players dead"
        )?;
        for run in &self.runs {
            let (agents, players) = (run.summary.agent_side, run.summary.player_side);
            let arrivals = run.summary.orders.get("arrived").unwrap_or(&0);
            let trial = escaped(&run.trial.name());
            write!(out, "<tr><td>{trial}<td>{}<td>{arrivals}", run.findings.list.len())?;
            write!(out, "<td>{}<td>{:.0}", agents.hits, agents.damage)?;
            writeln!(out, "<td>{}<td>{}", agents.deaths, players.deaths)?;
        }
        writeln!(out, "</table></details>")
    }
}
