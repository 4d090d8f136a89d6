//! What a playtest found, as text and as JSON.

use std::fmt;

use foeman::Lint;
use serde_json::{Value, json};

use super::{Run, Stealth, Usage};
use crate::{
    Bot, Finding, Mistake, Scenario,
    detect::{Tally, verdict},
    words::{count, printable, table},
};

/// Findings of each kind that the text shows. The other forms hold all.
const SHOWN: usize = 3;

/// The runs of a playtest. It displays as the lints, the first findings of each kind, and a summary.
pub struct Report<'a> {
    pub(super) scenario: &'a Scenario,
    pub(super) runs: Vec<Run>,
    pub(super) usage: Usage,
    pub(super) stealth: Option<Stealth>,
    lints: Vec<Lint>,
}

impl<'a> Report<'a> {
    pub(super) fn new(scenario: &'a Scenario, mut runs: Vec<Run>) -> Self {
        let (mut usage, mut tally) = (Usage::default(), Tally::default());
        for (number, run) in runs.iter_mut().enumerate() {
            usage.add(&run.usage);
            tally.add(std::mem::take(&mut run.tally), number);
        }
        tally.judge(&mut runs.iter_mut().map(|run| &mut run.findings).collect::<Vec<_>>());
        let stealth =
            runs.iter_mut().filter_map(|run| run.stealth.take()).reduce(|all, next| all.add(&next));
        Self { scenario, runs, usage, stealth, lints: scenario.lints() }
    }

    /// The scenario's [lints](Scenario::lints). They are advice, and not findings.
    pub fn lints(&self) -> &[Lint] {
        &self.lints
    }

    /// In order of bot, and then of seed.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Each finding with its run.
    pub fn findings(&self) -> impl Iterator<Item = (&Run, &Finding)> {
        self.runs.iter().flat_map(|run| run.findings.list.iter().map(move |finding| (run, finding)))
    }

    /// Whether nothing was found.
    pub fn is_clean(&self) -> bool {
        self.findings().next().is_none()
    }

    /// Of the personalities that took part, each behavior that none of them chose in any run.
    pub fn never_chosen(&self) -> Vec<(&str, &str)> {
        let mut unused = Vec::new();
        for (name, chosen) in &self.usage.0 {
            let behaviors =
                self.scenario.cast().personality(name).into_iter().flat_map(|it| it.behaviors());
            let unchosen = behaviors.filter(|&it| !chosen.contains_key(it));
            unused.extend(unchosen.map(|it| (name.as_str(), it)));
        }
        unused
    }

    /// Everything, with each finding's seed and bot beside it.
    pub fn to_json(&self) -> Value {
        let findings = self.findings().map(|(run, finding)| with_trial(json!(finding), run));
        let unused = self.never_chosen().into_iter();
        json!({
            "scenario": self.scenario.name(),
            "runs": self.runs.len(),
            "findings": findings.collect::<Value>(),
            "omitted": self.omitted(),
            "lints": self.lints.iter().map(|lint| warning_to_json(lint.kind, &lint.warning)).collect::<Value>(),
            "behaviors": self.usage,
            "stealth": self.stealth.as_ref().map(Stealth::to_json),
            "never_chosen": unused.map(|it| json!({ "personality": it.0, "behavior": it.1 })).collect::<Value>(),
            "summaries": self.runs.iter().map(|run| with_trial(json!(run.summary), run)).collect::<Value>(),
        })
    }

    fn omitted(&self) -> u64 {
        self.runs.iter().map(|run| run.findings.omitted).sum()
    }

    pub(super) fn played(&self) -> String {
        format!("{} of {} s", count(self.runs.len() as u64, "run"), self.scenario.seconds)
    }

    pub(super) fn found(&self) -> String {
        let found = verdict(self.findings().map(|(_, finding)| finding), self.omitted());
        match self.runs.iter().filter(|run| !run.findings.list.is_empty()).count() {
            0 => found,
            troubled => format!("{found} in {}", count(troubled as u64, "run")),
        }
    }
}

/// A lint or an error, with its place in a file.
pub fn warning_to_json(kind: &str, warning: &foeman::Error) -> Value {
    json!({
        "kind": kind, "message": warning.message(), "help": warning.help(),
        "file": warning.file(), "line": warning.line(), "column": warning.column(),
    })
}

fn with_trial(mut fields: Value, run: &Run) -> Value {
    fields["seed"] = json!(run.trial.seed);
    fields["bot"] = json!(run.trial.bot.map(Bot::name));
    fields
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lints.iter().try_for_each(|lint| writeln!(f, "lint {lint}\n"))?;
        for &kind in Mistake::ALL {
            let mut alike = self.findings().filter(|(_, finding)| finding.kind == kind);
            for (run, finding) in alike.by_ref().take(SHOWN) {
                let (sentence, moment) = (finding.sentence(), finding.when_and_where());
                let (trial, cure) = (run.trial.name(), finding.cure);
                writeln!(f, "{kind}: {sentence}\n  ┌ {trial}, {moment}\n  = {cure}\n")?;
            }
            match alike.count() {
                0 => {}
                more => writeln!(f, "{kind}: {more} more, which --html and --json list\n")?,
            }
        }
        let behaviors = self.usage.shares().map(|(personality, shares)| {
            let shares = shares.iter().map(|(name, share)| format!("{name} {:.0}%", 100.0 * share));
            printable(&format!("{personality}: {}", shares.collect::<Vec<_>>().join(", ")))
        });
        let unused =
            self.never_chosen().into_iter().map(|(of, name)| printable(&format!("{of}.{name}")));
        let mut lines = vec![
            ("Played", self.played()),
            ("Behaviors", behaviors.collect::<Vec<_>>().join("\n")),
            ("Unchosen", unused.collect::<Vec<_>>().join(", ")),
            ("Stealth", self.stealth.as_ref().map(Stealth::words).unwrap_or_default()),
            ("Lints", self.lints.iter().map(|lint| lint.kind).collect::<Vec<_>>().join(", ")),
            ("Found", self.found()),
        ];
        lines.retain(|(_, words)| !words.is_empty());
        f.write_str(&table(&lines))
    }
}
