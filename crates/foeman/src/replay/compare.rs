//! What if: two runs side by side.

use std::collections::BTreeMap;
use std::fmt;

use foeman_base::Name;
use foeman_cast::Cast;
use foeman_text::Result;
use serde_json::{Value as Json, json};

use super::moment::Moment;
use super::recording::Recording;
use super::tally::{Choice, Tally, Totals, choice_of};
use crate::record::Detail;
use crate::why::WhyNot;
use foeman_cast::Short;

/// How a second run differs from a first. It displays as plain sentences.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The steps that were compared: those of the shorter run.
    pub ticks: u64,
    /// The time of the first moment whose events or poses differ; none if they match tick for tick.
    pub parted_at: Option<f64>,
    /// The first decision that differs.
    pub fork: Option<Fork>,
    /// The figures of both, changed or not.
    pub outcome: Vec<Tally>,
}

/// A moment at which an agent started a behavior in one run, and in the other did not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fork {
    /// Steps since recording began.
    pub tick: u64,
    /// When.
    pub time: f64,
    /// Who.
    pub agent: Name,
    /// The behavior that it had from then on in the first run, and the name of its target.
    pub before: Option<(String, Option<String>)>,
    /// The same in the second run.
    pub after: Option<(String, Option<String>)>,
    /// Why it did not then do in the second run what it did in the first, if that is recorded.
    pub reason: Option<WhyNot>,
}

impl Recording {
    /// Runs the recorded inputs again with an edited cast, and says what changes.
    ///
    /// The game's calls stay as they were: players move as they did, and wounds and deaths come
    /// when they came. To let the game respond, record it again and [compare](Comparison::new).
    pub fn what_if(&self, edited: &Cast) -> Result<Comparison> {
        let detail = self.detail().max(Detail::Testers);
        Comparison::new(self, &self.rerun(Some(edited))?.record(detail, |_| true)?)
    }
}

impl Comparison {
    /// Compares two recordings that start at the same moment, by the names of their agents.
    pub fn new(before: &Recording, after: &Recording) -> Result<Self> {
        let mut totals = [before, after].map(Totals::new);
        let (mut ticks, mut parted_at, mut fork) = (0, None, None);
        let [first, second] = [before, after].map(|it| it.moments().without_thoughts());
        for (one, other) in first.zip(second) {
            let (one, other) = (one?, other?);
            totals[0].enter(&one);
            totals[1].enter(&other);
            ticks = one.tick - before.ticks().start();
            if !one.matches(&other.events, other.digest) {
                parted_at = parted_at.or(Some(one.time));
                fork = fork.or_else(|| Fork::between([&one, &other], &totals));
            }
        }
        if let Some(fork) = &mut fork {
            fork.reason = fork.explain(after);
        }
        let [first, second] = totals;
        Ok(Self { ticks, parted_at, fork, outcome: first.beside(second) })
    }

    /// The whole comparison.
    pub fn to_json(&self) -> Json {
        let choice =
            |it: &Option<Choice>| it.as_ref().map(|it| json!({ "behavior": it.0, "target": it.1 }));
        let fork = self.fork.as_ref().map(|fork| {
            json!({
                "tick": fork.tick,
                "time": fork.time,
                "agent": fork.agent,
                "before": choice(&fork.before),
                "after": choice(&fork.after),
                "reason": fork.reason.as_ref().map(WhyNot::to_json),
            })
        });
        json!({
            "ticks": self.ticks,
            "matches": self.parted_at.is_none(),
            "parted_at": self.parted_at,
            "first_decision": fork,
            "outcome": self.outcome,
        })
    }
}

impl Fork {
    fn between(moments: [&Moment; 2], totals: &[Totals; 2]) -> Option<Self> {
        let starts =
            moments.map(|it| it.entries.iter().filter_map(choice_of).collect::<BTreeMap<_, _>>());
        let differs = |agent: &&&str| starts[0].get(**agent) != starts[1].get(**agent);
        let agent = *starts.iter().flat_map(BTreeMap::keys).filter(differs).min()?;
        let doing = |run: usize| starts[run].get(agent).or(totals[run].doing(agent)).cloned();
        let (tick, time) = (moments[0].tick, moments[0].time);
        let (before, after) = (doing(0), doing(1));
        Some(Self { tick, time, agent: agent.into(), before, after, reason: None })
    }

    fn explain(&self, after: &Recording) -> Option<WhyNot> {
        let (behavior, _) = self.before.as_ref()?;
        let is_then =
            |why: &crate::Why| why.thought.as_ref().is_some_and(|it| it.time == self.time);
        let why = after.why(&self.agent, self.time).ok().filter(is_then);
        let why =
            why.or_else(|| after.why_by_rerun(&self.agent, self.time).ok().filter(is_then))?;
        why.not(behavior).ok()
    }
}

impl fmt::Display for Fork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [before, after] = [&self.before, &self.after].map(|choice| match choice {
            Some((behavior, Some(target))) => format!("`{behavior}` on {target}"),
            Some((behavior, None)) => format!("`{behavior}`"),
            None => "nothing new".into(),
        });
        let Self { agent, time, tick, .. } = self;
        let when = format!("{time:.2} s (tick {tick})");
        writeln!(f, "The first decision that differs is that of {agent} at {when}:")?;
        if before == after {
            writeln!(f, "  it starts {before} anew in only one of the runs")?;
        } else {
            writeln!(f, "  before: {before}\n  now:    {after}")?;
        }
        self.reason.iter().try_for_each(|reason| write!(f, "\n{reason}"))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(parted_at) = self.parted_at else {
            return writeln!(f, "The runs match tick for tick, over {} ticks.", self.ticks);
        };
        if self.fork.as_ref().is_none_or(|fork| fork.time > parted_at) {
            writeln!(f, "Poses or events differ from {parted_at:.2} s on.")?;
        }
        match &self.fork {
            Some(fork) => fork.fmt(f)?,
            None => writeln!(f, "Every decision is the same.")?,
        }
        let figures = |it: &Tally| [it.before, it.after].map(|it| Short(it).to_string());
        let rows = self.outcome.iter().map(|it| (format!("{}: {}", it.who, it.what), figures(it)));
        let rows: Vec<_> = rows.filter(|(_, [before, after])| before != after).collect();
        let Some(width) = rows.iter().map(|(label, _)| label.chars().count()).max() else {
            return writeln!(f, "\nThe outcome is the same.");
        };
        writeln!(f, "\n{:<width$}  {:>8}  {:>8}", "Outcome", "before", "now")?;
        rows.iter()
            .try_for_each(|(label, [was, is])| writeln!(f, "{label:<width$}  {was:>8}  {is:>8}"))
    }
}
