//! A behavior that keeps scoring, and that a rival always beats.

use std::collections::BTreeMap;

use foeman::{Name, Personality, Purpose, Role, Scored, World};

use super::FirstCase;
use crate::{
    Figure,
    detect::{Finding, Mistake, fight::inputs, issues::Symptom},
    words::figure,
};

const NEVER_WINS: Symptom = Symptom {
    kind: Mistake::NeverWins,
    cure: "raise its score or `rank`, give its rival a `cooldown` or a factor that is sometimes low, or remove it",
};

/// Seconds between looks at each personality. Its agents are looked at in turn.
const CHECK_INTERVAL: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub(in crate::detect) struct Behaviors {
    /// By personality and behavior.
    records: BTreeMap<(Name, Name), Record>,
    checks: usize,
}

#[derive(Clone, Debug, Default)]
struct Record {
    has_won: bool,
    losses: u64,
    first_case: Option<FirstCase>,
    /// The first loss, as a phrase.
    example: String,
    is_armed: bool,
    /// Each rival that has beaten it, and whether it is a reserve for that one.
    rivals: BTreeMap<Name, bool>,
}

impl Behaviors {
    pub(in crate::detect) fn start(&mut self, agent: &Figure, behavior: &Name) {
        if let Some(personality) = agent.personality.clone() {
            self.records.entry((personality, behavior.clone())).or_default().has_won = true;
        }
    }

    pub(in crate::detect) fn watch<'a>(
        &mut self,
        figures: impl Iterator<Item = &'a Figure>,
        world: &World,
        time: f64,
    ) {
        if time < CHECK_INTERVAL * self.checks as f64 {
            return;
        }
        self.checks += 1;
        let mut kinds = BTreeMap::<&Name, Vec<&Figure>>::new();
        for figure in figures.filter(|figure| figure.behavior.is_some()) {
            figure.personality.iter().for_each(|kind| kinds.entry(kind).or_default().push(figure));
        }
        for (kind, agents) in kinds {
            let Some(personality) = world.cast().personality(kind) else { continue };
            let has_won = |behavior: &str| {
                self.records.get(&(kind.clone(), behavior.into())).is_some_and(|it| it.has_won)
            };
            if !personality.behaviors().all(has_won) {
                self.look(agents[self.checks % agents.len()], personality, world, time);
            }
        }
    }

    fn look(&mut self, agent: &Figure, personality: &Personality, world: &World, time: f64) {
        let Ok(scores) = world.scores(agent.id) else { return };
        let is_at_peace = world.known(agent.id).is_ok_and(|mut known| known.next().is_none());
        let scoring = || scores.options.iter().filter(|option| option.score > 0.0);
        for name in personality.behaviors() {
            let own = scoring().filter(|option| option.behavior == name);
            let Some(loser) = own.max_by(|a, b| a.score.total_cmp(&b.score)) else { continue };
            let Some(role) = personality.role_of(name) else { continue };
            let key = (personality.name().clone(), loser.behavior.clone());
            let record = self.records.entry(key).or_default();
            if record.has_won {
                continue;
            }
            let mut is_hopeless = |rival: &&Scored| {
                let judge = || world.cast().is_in_reserve(personality, loser, rival);
                !*record.rivals.entry(rival.behavior.clone()).or_insert_with(judge)
            };
            let checks = |it: &&Scored| {
                it.behavior != name
                    && (it.rank, it.score) >= (loser.rank, loser.score)
                    && !is_fallback(role, loser, it, is_at_peace)
            };
            let Some(rival) = scoring().filter(checks).find(&mut is_hopeless) else { continue };
            if record.losses == 0 {
                (record.example, record.is_armed) = (example(loser, rival), role.is_armed);
            }
            record.losses += 1;
            FirstCase::update(&mut record.first_case, &agent.name, agent.at, time);
        }
    }

    pub(super) fn add(&mut self, other: Self, run: usize) {
        for (key, more) in other.records {
            let record = self.records.entry(key).or_default();
            if record.losses == 0 {
                (record.example, record.is_armed) = (more.example, more.is_armed);
            }
            record.has_won |= more.has_won;
            record.losses += more.losses;
            FirstCase::merge(&mut record.first_case, more.first_case, run);
        }
    }

    /// Each with its run, and whether it explains its personality's lack of progress.
    pub(super) fn findings(
        &self,
        least_seconds: f64,
    ) -> impl Iterator<Item = (usize, Finding, bool)> {
        let least = (least_seconds / CHECK_INTERVAL).ceil() as u64;
        let losers = self.records.iter().filter(move |(_, it)| !it.has_won && it.losses >= least);
        losers.filter_map(|((personality, behavior), record)| {
            let (first_case, seconds) = (record.first_case.as_ref()?, CHECK_INTERVAL * record.losses as f64);
            let evidence = format!(
                "never chooses {personality}'s {behavior}, which scores for {seconds:.0} s in all: {}",
                record.example
            );
            Some((first_case.run, first_case.finding(NEVER_WINS, personality, evidence), record.is_armed))
        })
    }
}

/// Whether it is there for when nothing else applies, and so rightly loses. One that is scored by an
/// input of its rival's is meant to compete with it, and so is a timed `idle` at a target: a taunt.
fn is_fallback(role: Role, option: &Scored, rival: &Scored, is_at_peace: bool) -> bool {
    let is_shared = |input| input != "target.visible" && inputs(rival).any(|it| it == input);
    let competes = inputs(option).any(is_shared);
    match role.purpose {
        Purpose::Search => !is_at_peace,
        Purpose::Idle => {
            !competes && !(role.is_occasional && (is_at_peace || option.target.is_some()))
        }
        Purpose::Roam | Purpose::Guard => !competes && !is_at_peace && !role.is_armed,
        Purpose::Task => !competes && !is_at_peace && option.target.is_none(),
        _ => false,
    }
}

fn example(loser: &Scored, rival: &Scored) -> String {
    match rival.rank > loser.rank {
        true => format!("{} outranks it", rival.behavior),
        false => {
            let [high, low] = [rival.score, loser.score].map(figure);
            format!("{} always scores more, such as {high} against {low}", rival.behavior)
        }
    }
}
