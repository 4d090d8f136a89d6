//! A mistake that was seen in a run.

use std::{collections::BTreeMap, fmt};

use foeman::{DVec3, Name};
use serde::{Serialize, Serializer, ser::SerializeStruct};

use crate::{
    Mistake,
    replay::{self, ActorId},
    scenario::Allowance,
    words::{count, place, printable},
};

/// Who made which mistake, when and where.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// The mistake.
    pub kind: Mistake,
    /// Who made it. For one that a wave cannot spawn, its personality. Empty for an expectation.
    pub agent: Name,
    /// That agent's personality, if it is known.
    pub personality: Option<Name>,
    /// The others in the same deadlock or lockstep.
    pub others: Vec<Name>,
    /// When it began, in seconds.
    pub from: f64,
    /// When it was last seen.
    pub to: f64,
    /// Where.
    pub at: DVec3,
    /// What was measured, as a phrase that follows the agent's name.
    pub evidence: String,
    /// What is likely to help.
    pub cure: &'static str,
}

/// The findings of one run.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Findings {
    /// In order of time.
    pub list: Vec<Finding>,
    /// Further signs of mistakes, seen after [`MAX_FINDINGS`](crate::limits::MAX_FINDINGS).
    pub omitted: u64,
    /// Those that the scenario allows, which are not in the list.
    pub allowed: u64,
}

impl Findings {
    /// Adds one at its place in time.
    pub(crate) fn insert(&mut self, finding: Finding) {
        self.list.insert(self.list.partition_point(|it| it.from <= finding.from), finding);
    }

    /// Takes out those that are allowed. Not in a run that is past the limit, where they may have
    /// crowded out one that is not.
    pub(crate) fn allow(&mut self, allowances: &[Allowance]) {
        let is_allowed = |it: &mut Finding| {
            let (who, during) = ((&it.agent, it.personality.as_ref()), [it.from, it.to]);
            allowances.iter().any(|allowance| allowance.covers(it.kind, who, during))
        };
        if self.omitted == 0 {
            self.allowed += self.list.extract_if(.., is_allowed).count() as u64;
        }
    }
}

/// Names listed in a sentence. The JSON holds all.
const MOST_NAMED: usize = 6;

impl Finding {
    /// The agent, the evidence and the others, as a sentence without a full stop.
    pub fn sentence(&self) -> String {
        let named: Vec<&str> = self.others.iter().take(MOST_NAMED).map(Name::as_str).collect();
        let others = match self.others.len() {
            0 => String::new(),
            1..=MOST_NAMED => format!(" (also {})", named.join(", ")),
            all => format!(" (also {} and {} more)", named.join(", "), all - MOST_NAMED),
        };
        printable(format!("{} {}{others}", self.agent, self.evidence).trim_start())
    }

    /// As the replay page shows it.
    pub(crate) fn drawn(&self, actor: Option<ActorId>, tick_rate: f64) -> replay::Finding {
        let [from, to] = [self.from, self.to].map(|time| (time * tick_rate).round() as u64);
        let (kind, cure) = (self.kind.name().to_owned(), self.cure.to_owned());
        replay::Finding { kind, actor, from, to, at: self.at, evidence: self.sentence(), cure }
    }

    /// Such as "2.3 to 20.0 s at [4.6, 0]".
    pub fn when_and_where(&self) -> String {
        let until = (self.to > self.from).then(|| format!(" to {:.1}", self.to));
        let when = format!("{:.1}{} s", self.from, until.unwrap_or_default());
        if self.has_place() { format!("{when} at {}", place(self.at)) } else { when }
    }

    /// An expectation has one only if an agent's deed counted towards it.
    pub(crate) fn has_place(&self) -> bool {
        self.kind != Mistake::Expectation || self.at != DVec3::ZERO
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moment, sentence) = (self.when_and_where(), self.sentence());
        write!(f, "{}: {sentence}\n  ┌ {moment}\n  = {}", self.kind, self.cure)
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut fields = out.serialize_struct("Finding", 9)?;
        fields.serialize_field("kind", self.kind.name())?;
        fields.serialize_field("agent", &Some(&self.agent).filter(|it| !it.is_empty()))?;
        fields.serialize_field("personality", &self.personality)?;
        fields.serialize_field("others", &self.others)?;
        fields.serialize_field("from", &self.from)?;
        fields.serialize_field("to", &self.to)?;
        fields.serialize_field("at", &self.at.to_array())?;
        fields.serialize_field("evidence", &self.evidence)?;
        fields.serialize_field("cure", self.cure)?;
        fields.end()
    }
}

/// "no findings", or "3 findings (2 deadlock, 1 overshoot)".
pub(crate) fn verdict<'a>(findings: impl Iterator<Item = &'a Finding>, omitted: u64) -> String {
    let mut kinds = BTreeMap::<_, u64>::new();
    findings.for_each(|finding| *kinds.entry(finding.kind).or_default() += 1);
    let mut parts: Vec<_> = kinds.iter().map(|(kind, number)| format!("{number} {kind}")).collect();
    parts.extend((omitted > 0).then(|| "and more past the limit".to_owned()));
    match kinds.values().sum() {
        0 => "no findings".to_owned(),
        all => format!("{} ({})", count(all, "finding"), parts.join(", ")),
    }
}
