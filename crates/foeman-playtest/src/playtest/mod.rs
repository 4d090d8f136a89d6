//! Many runs of one scenario, watched for mistakes and measured.

mod expectations;
mod html;
mod junit;
mod map;
mod markup;
mod plot;
mod report;
mod spread;
mod stealth;
mod usage;

use foeman_text::{Error, Result};

use crate::{
    Bot, Findings, Inspector, Outcome, Sandbox, Scenario, Summary, detect::Tally, limits::MAX_RUNS,
    outcome::Meter, parallel::each_run,
};
pub use report::{Report, warning_to_json};
use stealth::Stealth;
use usage::Usage;

/// Which runs of a scenario to play.
///
/// ```
/// use foeman_playtest::{Playtest, Scenario};
///
/// let text = "seconds = 5\nagents = [{ goal = [9, 0], count = 4 }]";
/// let scenario = Scenario::from_texts("walk.toml", text, &[])?;
/// let report = Playtest::new(3).play(&scenario, || true)?;
/// assert!(report.is_clean(), "{report}");
/// # Ok::<(), foeman::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Playtest {
    /// How many seeds, counting up from the scenario's.
    pub seeds: u64,
    /// Each seed is played once with each of these in the players' place. With none, the players
    /// keep to their scripts.
    pub bots: Vec<Bot>,
    /// Of so many equal parts (the second number), the one to play, counted from 1.
    pub shard: (u64, u64),
}

/// What sets one run apart from the others.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// Its seed.
    pub seed: u64,
    /// What plays the players, in place of their scripts.
    pub bot: Option<Bot>,
}

/// One run, played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// Which.
    pub trial: Trial,
    /// What happened.
    pub summary: Summary,
    /// How it turned out.
    pub outcome: Outcome,
    /// What was amiss. A mistake that is judged over all runs is in the first that shows it.
    pub findings: Findings,
    usage: Usage,
    stealth: Option<Stealth>,
    tally: Tally,
}

impl Playtest {
    /// All the runs of so many seeds.
    pub fn new(seeds: u64) -> Self {
        Self { seeds, bots: Vec::new(), shard: (1, 1) }
    }

    /// The runs of its shard. Shards take runs in turn, so that each gets a like share of the work.
    pub fn trials(&self, scenario: &Scenario) -> Result<Vec<Trial>> {
        let (shard, shards) = self.shard;
        if !(1..=shards).contains(&shard) {
            return Err(Error::new(format!("there is no shard {shard} of {shards}"))
                .with_help("they count from 1"));
        }
        if !self.bots.is_empty() && scenario.player_count() == 0 {
            let error = Error::new("bots are asked for, and there is no player for them to play");
            return Err(error.in_file(scenario.name()).with_help("add a `[[players]]` table"));
        }
        let as_written = self.bots.is_empty().then_some(None);
        let bots: Vec<_> = self.bots.iter().copied().map(Some).chain(as_written).collect();
        if self.seeds.saturating_mul(bots.len() as u64) > MAX_RUNS {
            return Err(Error::new(format!("the limit is {MAX_RUNS} runs a playtest")));
        }
        let seeds = (0..self.seeds).map(|more| scenario.seed.wrapping_add(more));
        let all =
            bots.into_iter().flat_map(|bot| seeds.clone().map(move |seed| Trial { seed, bot }));
        Ok(all.zip(0..).filter(|(_, number)| number % shards == shard - 1).map(|it| it.0).collect())
    }

    /// Plays them on rayon's current pool. The report is the same with any number of threads.
    ///
    /// `goes_on` is called after each tick of each run, and stops the playtest by giving `false`.
    pub fn play<'a>(
        &self,
        scenario: &'a Scenario,
        goes_on: impl Fn() -> bool + Sync,
    ) -> Result<Report<'a>> {
        let trials = self.trials(scenario)?;
        let runs = each_run(trials.len(), |number| trials[number].play(scenario, &goes_on))?;
        Ok(Report::new(scenario, runs))
    }
}

impl Trial {
    /// The scenario as this run plays it.
    pub fn apply_to(&self, scenario: &Scenario) -> Scenario {
        let mut own = scenario.clone();
        own.seed = self.seed;
        self.bot.into_iter().fold(own, Scenario::with_bot)
    }

    /// Such as "seed 3", or "seed 3, rush".
    pub fn name(&self) -> String {
        match self.bot {
            Some(bot) => format!("seed {}, {}", self.seed, bot.name()),
            None => format!("seed {}", self.seed),
        }
    }

    fn play(&self, scenario: &Scenario, goes_on: impl Fn() -> bool) -> Result<Run> {
        let scenario = &self.apply_to(scenario);
        let (mut sandbox, mut inspector) = (Sandbox::new(scenario), Inspector::new(scenario));
        let (mut summary, mut usage) = (Summary::new(scenario), Usage::default());
        let mut stealth = Stealth::of(scenario);
        let mut meter = Meter::new(scenario, &scenario.expectations.quantities);
        while sandbox.advance().map_err(|error| error.with_note(format!("with {}", self.name())))? {
            inspector.watch(&sandbox);
            summary.watch(&sandbox);
            meter.watch(&sandbox);
            stealth.iter_mut().for_each(|it| it.watch(&sandbox));
            usage.watch(&sandbox, 1.0 / scenario.tick_rate());
            if !goes_on() {
                return Err(Error::new("the playtest was stopped"));
            }
        }
        let (findings, tally) = inspector.finish_run();
        Ok(Run {
            trial: self.clone(),
            summary,
            outcome: meter.finish(&sandbox),
            findings,
            usage,
            stealth,
            tally,
        })
    }
}
