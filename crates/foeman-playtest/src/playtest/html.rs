//! A report as one web page.

use std::io::{self, Write};

use super::{
    Report, Trial,
    markup::{escaped, percent_encoded, with_code},
};
use crate::words::figure;
use crate::{Measure, Mistake};

const STYLE: &str = include_str!("../../assets/report.css");
/// Findings of one kind that are shown before the rest is opened.
const UNFOLDED: usize = 3;

impl Report<'_> {
    /// Writes a page with the findings and their map, the measures, the lints, and the use of behaviors.
    ///
    /// `replay_of` names the file, beside the page, that replays a run. Its findings link into it.
    /// Those of any other run link to the command that makes its replay.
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
            writeln!(out, r#"<div class="findings"><div>"#)?;
            let mistakes = Mistake::ALL.iter().copied().filter(|&it| it != Mistake::Expectation);
            for kind in [Mistake::Expectation].into_iter().chain(mistakes) {
                self.write_findings(kind, &replay_of, &mut out)?;
            }
            writeln!(out, "</div>")?;
            if self.findings().any(|(_, finding)| finding.has_place()) {
                writeln!(out, "<aside><h2>Trouble spots</h2>")?;
                self.write_map(&mut out)?;
                writeln!(out, "</aside>")?;
            }
            writeln!(out, "</div>")?;
        }
        self.write_expectations(&mut out)?;
        self.write_spreads("How the fight went", &self.shown_measures(), &mut out)?;
        self.write_spreads(
            "Damage and kills in a run, by personality and weapon",
            &self.shown_harm(),
            &mut out,
        )?;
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
        self.write_runs(&replay_of, &mut out)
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
        let runs = self.runs.iter().enumerate();
        let all =
            runs.flat_map(|(row, run)| run.findings.list.iter().map(move |it| (row, run, it)));
        let alike: Vec<_> = all.enumerate().filter(|(_, it)| it.2.kind == kind).collect();
        if alike.is_empty() {
            return Ok(());
        }
        let (all, mut last_cure) = (alike.len(), "");
        writeln!(out, "<h2>{kind} ({all})</h2><table>")?;
        for (nth, (number, (row, run, finding))) in alike.into_iter().enumerate() {
            if nth == UNFOLDED {
                writeln!(out, "</table><details><summary>{} more</summary><table>", all - nth)?;
            }
            let link = replay_of(&run.trial).map_or(format!("#r{row}"), |file| {
                let tick = (finding.from * self.scenario.tick_rate()).round();
                let agent = (!finding.agent.is_empty()).then(|| percent_encoded(&finding.agent));
                let agent = agent.map(|agent| format!("&amp;agent={agent}")).unwrap_or_default();
                format!("{}#tick={tick}{agent}", percent_encoded(&file))
            });
            let (trial, what) = (escaped(&run.trial.name()), with_code(&finding.sentence()));
            let when = finding.when_and_where();
            write!(
                out,
                r#"<tr id="f{number}"><td><a href="{link}">{trial}</a><p class="cure">{when}</p><td class="wide">{what}"#
            )?;
            if std::mem::replace(&mut last_cure, finding.cure) != finding.cure {
                write!(out, r#"<p class="cure">Likely cure: {}</p>"#, with_code(finding.cure))?;
            }
            writeln!(out)?;
        }
        writeln!(out, "</table>{}", if all > UNFOLDED { "</details>" } else { "" })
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

    fn write_expectations(&self, out: &mut impl Write) -> io::Result<()> {
        if self.judgements.is_empty() {
            return Ok(());
        }
        writeln!(out, "<h2>Expectations</h2><table>")?;
        for judgement in &self.judgements {
            let is_met = judgement.counterexample().is_none();
            let (mood, verdict) = if is_met { ("clean", "met") } else { ("troubled", "not met") };
            let (title, words) = (with_code(&judgement.title()), judgement.words());
            writeln!(out, r#"<tr><td class="{mood}">{verdict}<td class="wide">{title} {words}"#)?;
        }
        writeln!(out, "</table>")
    }

    fn write_runs(
        &self,
        replay_of: impl Fn(&Trial) -> Option<String>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        writeln!(out, "<details><summary><h2>Runs ({})</h2></summary>", self.runs.len())?;
        let measures = [
            Measure::Won,
            Measure::Seconds,
            Measure::PlayerDamage,
            Measure::PlayerDeaths,
            Measure::EnemyDeaths,
        ];
        write!(out, r#"<div class="scrolls"><table><tr><th>Run<th>Findings<th>Arrivals"#)?;
        measures.iter().try_for_each(|it| write!(out, "<th>{}", it.name()))?;
        writeln!(out, "<th>To watch it")?;
        for (number, run) in self.runs.iter().enumerate() {
            let (trial, findings) = (escaped(&run.trial.name()), run.findings.list.len());
            let arrivals = run.summary.orders.get("arrived").unwrap_or(&0);
            write!(out, r#"<tr id="r{number}"><td>{trial}<td>{findings}<td>{arrivals}"#)?;
            measures
                .iter()
                .try_for_each(|&it| write!(out, "<td>{}", figure(run.outcome.measure(it))))?;
            match replay_of(&run.trial) {
                Some(file) => {
                    writeln!(out, r#"<td><a href="{}">replay</a>"#, percent_encoded(&file))?
                }
                None => writeln!(
                    out,
                    r#"<td class="wide"><code class="command">{}</code>"#,
                    escaped(&self.command(&run.trial))
                )?,
            }
        }
        writeln!(out, "</table></div></details>")
    }

    /// What writes a run's replay page.
    fn command(&self, trial: &Trial) -> String {
        let (mut file, seconds) =
            (self.scenario.path().display().to_string(), self.scenario.seconds);
        if file.contains(|c: char| !c.is_alphanumeric() && !"._-/:".contains(c)) {
            file = format!("'{}'", file.replace('\'', r"'\''"));
        }
        let bot = trial.bot.map(|bot| format!(" --bot {}", bot.name()));
        let skill = self.scenario.given_skill.map(|skill| format!(" --skill {}", skill.level()));
        let more: String = bot.into_iter().chain(skill).collect();
        format!(
            "foeman run {file} --seed {} --seconds {seconds}{more} --html replay.html",
            trial.seed
        )
    }
}
