//! Each measure over all the runs, beside the same for another cast.

use std::collections::BTreeSet;

use foeman::Name;
use serde_json::{Value, json};

use super::Report;
use crate::estimate::{amount, change};
use crate::words::{columns, printable};
use crate::{Estimate, Measure, Outcome};

/// One number in every run.
pub(super) struct Spread {
    pub(super) name: String,
    pub(super) about: &'static str,
    pub(super) is_flag: bool,
    pub(super) own: Vec<f64>,
    pub(super) rival: Option<Vec<f64>>,
}

impl Spread {
    pub(super) fn estimate(&self, values: &[f64]) -> Estimate {
        Estimate::of_amount(values, self.is_flag)
    }

    /// Its own less the rival's, seed by seed, which takes out the luck that both had.
    pub(super) fn difference(&self) -> Option<Estimate> {
        let pairs = self.own.iter().zip(self.rival.as_ref()?);
        Some(Estimate::of(&pairs.map(|(own, rival)| own - rival).collect::<Vec<_>>()))
    }

    pub(super) fn words(&self, values: &[f64]) -> String {
        self.estimate(values).words(amount(self.is_flag))
    }

    pub(super) fn difference_in_words(&self) -> Option<String> {
        Some(self.difference()?.words(change(self.is_flag)))
    }

    /// Whether the casts differ by more than luck explains.
    pub(super) fn differs(&self) -> bool {
        self.difference().is_some_and(|it| !it.includes(0.0))
    }

    fn to_json(&self) -> Value {
        let mut fields = json!(self.estimate(&self.own));
        if let Some(rival) = &self.rival {
            (fields["against"], fields["difference"]) =
                (json!(self.estimate(rival)), json!(self.difference()));
        }
        fields
    }
}

impl Report<'_> {
    /// A measure over all the runs.
    pub fn measure(&self, measure: Measure) -> Estimate {
        let spread = self.spread_of(measure);
        spread.estimate(&spread.own)
    }

    fn spread(&self, name: String, read: impl Fn(&Outcome) -> f64) -> Spread {
        let own = self.runs.iter().map(|run| read(&run.outcome)).collect();
        let rival = self.rival.as_ref().map(|it| it.outcomes.iter().map(&read).collect());
        Spread { name, about: "", is_flag: false, own, rival }
    }

    fn spread_of(&self, measure: Measure) -> Spread {
        let spread = self.spread(measure.name().to_owned(), |it| it.measure(measure));
        Spread { about: measure.about(), is_flag: measure.is_flag(), ..spread }
    }

    /// The measures that say anything here: none without players, and no other that is always 0.
    pub(super) fn shown_measures(&self) -> Vec<Spread> {
        let is_shown = |&measure: &Measure| match measure {
            _ if self.scenario.player_count() == 0 || self.runs.is_empty() => false,
            Measure::Won => true,
            Measure::ReachedGoal => self.scenario.has_goal(),
            _ => self.outcomes().any(|it| it.measure(measure) != 0.0),
        };
        Measure::ALL.iter().copied().filter(is_shown).map(|it| self.spread_of(it)).collect()
    }

    fn outcomes(&self) -> impl Iterator<Item = &Outcome> {
        let rival = self.rival.iter().flat_map(|it| &it.outcomes);
        self.runs.iter().map(|run| &run.outcome).chain(rival)
    }

    /// Each personality and weapon that did harm, with its damage and its kills.
    pub(super) fn harm(&self) -> Vec<(&(Name, Name), [Spread; 2])> {
        let sources: BTreeSet<_> = self.outcomes().flat_map(|it| it.harm.keys()).collect();
        let spreads = |source: &(Name, Name)| {
            [(0, "damage"), (1, "kills")].map(|(nth, what)| {
                let name = printable(&format!("{what}.{}.{}", source.0, source.1));
                self.spread(name, |it| it.harm.get(source).map_or(0.0, |harm| harm[nth]))
            })
        };
        sources.into_iter().map(|source| (source, spreads(source))).collect()
    }

    /// The damage of each, and then the kills of those that made any.
    pub(super) fn shown_harm(&self) -> Vec<Spread> {
        let (damage, mut kills): (Vec<_>, Vec<_>) =
            self.harm().into_iter().map(|(_, [a, b])| (a, b)).unzip();
        kills.retain(|it| it.own.iter().chain(it.rival.iter().flatten()).any(|&kills| kills > 0.0));
        damage.into_iter().chain(kills).collect()
    }

    pub(super) fn measures_to_json(&self) -> Value {
        Measure::ALL.iter().map(|&it| (it.name(), self.spread_of(it).to_json())).collect()
    }

    pub(super) fn harm_to_json(&self) -> Value {
        let row = |((personality, weapon), [damage, kills]): (&(Name, Name), [Spread; 2])| json!({ "personality": personality, "weapon": weapon, "damage": damage.to_json(), "kills": kills.to_json() });
        self.harm().into_iter().map(row).collect()
    }

    /// A table for a terminal; empty if there is nothing to show.
    pub(super) fn measures_in_words(&self) -> String {
        let head = match &self.rival {
            Some(rival) => vec![printable(&rival.name), "difference".to_owned()],
            None => vec!["least".to_owned(), "most".to_owned()],
        };
        let mut rows = vec![[vec![String::new(), "mean (95% interval)".to_owned()], head].concat()];
        for spread in self.shown_measures().into_iter().chain(self.shown_harm()) {
            let own = spread.estimate(&spread.own);
            let rest = match spread.rival.as_ref().zip(spread.difference_in_words()) {
                Some((rival, words)) => {
                    [spread.words(rival), words + if spread.differs() { " *" } else { "" }]
                }
                None => [own.min, own.max].map(amount(false)),
            };
            rows.push([[spread.name.clone(), spread.words(&spread.own)], rest].concat());
        }
        let key = if self.rival.is_some() { "\n* more than luck explains" } else { "" };
        if rows.len() == 1 { String::new() } else { columns(&rows) + key }
    }
}
