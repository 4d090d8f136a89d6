//! A run in a few lines.

use std::{collections::BTreeMap, fmt};

use foeman::{Event, Name, OrderOutcome};
use serde::Serialize;

use crate::{
    Finding, GameEvent, Happening, Sandbox, Scenario,
    detect::verdict,
    words::{count, printable, table},
};

/// Counts of what happened in a run. It displays as a small table, and serializes as its fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The seed.
    pub seed: u64,
    /// The game time played.
    pub seconds: f64,
    /// Agents that appeared.
    pub agents: u64,
    /// Players.
    pub players: u64,
    /// Move orders by outcome, with `unfinished` for those that still run.
    pub orders: BTreeMap<&'static str, u64>,
    /// When the last order to arrive did so.
    pub last_arrival: Option<f64>,
    /// The agents' side of the fight.
    pub agent_side: Side,
    /// The players' side of the fight.
    pub player_side: Side,
    /// Seconds spent in each behavior by all agents together.
    pub behaviors: BTreeMap<Name, f64>,
    /// The work of finding ways.
    pub searches: BTreeMap<&'static str, u64>,
    /// What an [`Inspector`](crate::Inspector) found, if the caller puts it here.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Finding>,
    #[serde(skip)]
    tick_rate: f64,
}

/// One side of a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Side {
    /// Blows and shots.
    pub attacks: u64,
    /// Times that they struck somebody.
    pub hits: u64,
    /// Health that they took.
    pub damage: f64,
    /// Those of this side who died.
    pub deaths: u64,
}

impl Summary {
    /// An empty summary of a run of `scenario`.
    pub fn new(scenario: &Scenario) -> Self {
        let (seed, players) = (scenario.seed, scenario.player_count() as u64);
        Self { seed, players, tick_rate: scenario.tick_rate(), ..Self::default() }
    }

    /// Takes in the tick just played.
    pub fn watch(&mut self, sandbox: &Sandbox) {
        self.seconds = sandbox.tick() as f64 / self.tick_rate;
        let mut unfinished = 0;
        for figure in sandbox.figures() {
            unfinished += u64::from(figure.goal.is_some());
            let Some(behavior) = &figure.behavior else { continue };
            match self.behaviors.get_mut(behavior) {
                Some(seconds) => *seconds += 1.0 / self.tick_rate,
                None => drop(self.behaviors.insert(behavior.clone(), 1.0 / self.tick_rate)),
            }
        }
        match unfinished {
            0 => self.orders.remove("unfinished"),
            _ => self.orders.insert("unfinished", unfinished),
        };
        sandbox.happenings().iter().for_each(|happening| self.count(happening, sandbox));

        let counters = sandbox.world().counters().ways;
        self.searches.extend([("routes", counters.routes), ("nodes", counters.nodes)]);
    }

    fn count(&mut self, happening: &Happening, sandbox: &Sandbox) {
        let (agents, players) = (&mut self.agent_side, &mut self.player_side);
        let is_agent = |id| sandbox.figure(id).is_some_and(|figure| figure.personality.is_some());
        let side = |id| if is_agent(id) { agents } else { players };
        match *happening {
            Happening::World(Event::Spawned { .. }) => self.agents += 1,
            Happening::World(Event::Died { agent, .. }) => side(agent).deaths += 1,
            Happening::World(Event::Swing { agent, .. }) => side(agent).attacks += 1,
            Happening::Game(GameEvent::Fired { agent, .. }) => side(agent).attacks += 1,
            Happening::Game(GameEvent::Hit { agent: Some(agent), damage, .. }) => {
                let side = side(agent);
                side.hits += 1;
                side.damage += damage;
            }
            Happening::World(Event::OrderEnded { outcome, .. }) => {
                *self.orders.entry(outcome_word(outcome)).or_default() += 1;
                if outcome == OrderOutcome::Arrived {
                    self.last_arrival = Some(self.seconds);
                }
            }
            _ => {}
        }
    }

    /// A label and a sentence for each thing that there is something to say about.
    pub fn lines(&self) -> Vec<(&'static str, String)> {
        let (agents, players) = (count(self.agents, "agent"), count(self.players, "player"));
        let played =
            format!("{:.1} s with {agents} and {players}, seed {}", self.seconds, self.seed);
        let last = self.last_arrival.map(|time| format!("the last arrival at {time:.1} s"));
        let lines = [
            ("Played", played),
            ("Orders", listed(tallies(&self.orders).chain(last))),
            ("Agents", self.agent_side.words()),
            ("Players", self.player_side.words()),
            ("Behaviors", self.behavior_shares()),
            ("Searches", listed(tallies(&self.searches))),
            (
                "Found",
                if self.findings.is_empty() {
                    String::new()
                } else {
                    verdict(self.findings.iter(), 0)
                },
            ),
        ];
        lines.into_iter().filter(|(_, words)| !words.is_empty()).collect()
    }

    fn behavior_shares(&self) -> String {
        let total: f64 = self.behaviors.values().sum();
        let mut shares: Vec<_> = self.behaviors.iter().collect();
        shares.sort_by(|a, b| b.1.total_cmp(a.1));
        listed(shares.iter().map(|(name, time)| format!("{name} {:.0}%", 100.0 * *time / total)))
    }
}

impl Side {
    fn words(&self) -> String {
        if *self == Self::default() {
            return String::new();
        }
        let (attacks, hits) = (count(self.attacks, "attack"), count(self.hits, "hit"));
        format!("{attacks}, {hits} for {:.0} damage; {} died", self.damage, self.deaths)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&table(&self.lines()))
    }
}

pub(crate) fn outcome_word(outcome: OrderOutcome) -> &'static str {
    match outcome {
        OrderOutcome::Arrived => "arrived",
        OrderOutcome::Partial => "partial",
        OrderOutcome::Blocked => "blocked",
        OrderOutcome::OffMesh => "off_mesh",
        _ => "cancelled",
    }
}

fn tallies(counts: &BTreeMap<&str, u64>) -> impl Iterator<Item = String> {
    let some = counts.iter().filter(|(_, count)| **count > 0);
    some.map(|(what, count)| format!("{count} {}", what.replace('_', " ")))
}

fn listed(items: impl Iterator<Item = String>) -> String {
    printable(&items.collect::<Vec<_>>().join(", "))
}
