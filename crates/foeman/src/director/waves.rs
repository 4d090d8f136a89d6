//! Waves: when each starts, whom it brings, and when it is cleared.

use foeman_pack::Pack;
use foeman_text::{Key, Kind, Result, Value, quote, suggest};
use serde::{Deserialize, Serialize};

use super::input::{Brief, Input};
use super::markers::PLACES;
use super::reader::{FORMULA, FORMULAS, Reader};
use super::select::{Selector, who};
use crate::cast::section::{NOT_NEGATIVE, Section};
use crate::duty::Dispatch;
use crate::formula::Formula;
use crate::random::Random;
use crate::scene::is_due;
use crate::scoring::Score;
use crate::{Act, AgentId, Cast, Name, Personality, Reason, limits};

pub(super) const KEY: Key = Key::new(
    "waves",
    Kind::List(&Kind::Table(KEYS)),
    "One with no `time`, `on` or `when` starts when the one before it is cleared.",
);

const MOST: i64 = limits::WAVE as i64;
const BUDGET: Key = Key::new(
    "budget",
    FORMULA,
    "What it may spend on personalities that fit `who`, each at its `cost`.",
)
.default("`0`");
const ODDS: Key =
    Key::new("odds", FORMULAS, "Factors for each of those, which is drawn in proportion.")
        .default("`1`");

const KEYS: &[Key] = &[
    Key::new("name", Kind::Text, "What events call it.").default("`wave 1`, `wave 2`, ..."),
    Key::new(
        "spawn",
        Kind::Named(&Kind::Whole(0, MOST)),
        "Personalities by name, with how many of each.",
    ),
    BUDGET,
    who("Whom the budget is spent on."),
    ODDS,
    Key::new("time", NOT_NEGATIVE, "It starts when the director has been awake for this long."),
    Key::new("on", Kind::Text, "It starts at this signal from the game, or at an `alarm`."),
    Key::new(
        "when",
        Kind::Text,
        "It starts when this formula is above 0. All three must hold if all are given.",
    ),
    Key::new(
        "left",
        Kind::Whole(0, MOST),
        "It starts when no more than this many of the wave before are alive.",
    )
    .default("0"),
    Key::new("after", NOT_NEGATIVE, "The pause before it starts.")
        .default("2 s after another wave, else 0"),
    Key::new(
        "rounds",
        Kind::Whole(1, u32::MAX as i64),
        "How many times it comes, each after the last is cleared.",
    )
    .default("1"),
    Key::new("every", NOT_NEGATIVE, "The time between two of its spawns.").default("0.2 s"),
    Key::new("paced", Kind::Flag, "Whether the pacing stretches `after` and `every`.")
        .default("`true`"),
    Key::new("spawn_points", PLACES, "Its own spawn points.").default("the director's"),
];

/// Seconds from the clearing of one wave, or round, to the next.
const BREATHER: f64 = 2.0;

#[derive(Debug)]
pub(super) struct Wave {
    pub(super) name: Name,
    named: Vec<(Name, u32)>,
    budget: Formula<Input>,
    has_budget: bool,
    who: Selector,
    odds: Score<Input>,
    time: Option<f64>,
    on: Option<Name>,
    when: Option<Formula<Input>>,
    left: usize,
    after: Option<f64>,
    rounds: u32,
    every: f64,
    is_paced: bool,
    pub(super) points: Vec<foeman_text::Point>,
}

pub(super) fn read(file: &Section<'_>, reader: &mut Reader<'_>) -> Result<Vec<Wave>> {
    let mut waves: Vec<Wave> = Vec::new();
    for value in file.at_most("waves", file.list("waves")?, limits::ENTRIES)? {
        let keys = file.inner(value, KEYS)?;
        let wave = Wave::read(&keys, waves.len() + 1, reader)?;
        if waves.iter().any(|earlier| earlier.name == wave.name) {
            return Err(keys
                .error("name", format!("two waves are called {}", quote(&wave.name)))
                .with_help("rename one"));
        }
        waves.push(wave);
    }
    Ok(waves)
}

impl Wave {
    fn read(keys: &Section<'_>, number: usize, reader: &mut Reader<'_>) -> Result<Self> {
        let (cast, mut named) = (reader.cast, Vec::new());
        for entry in keys.named("spawn")? {
            let Some(kind) = cast.personality(entry.name()) else {
                let help = suggest(entry.name(), cast.personalities().map(Personality::name));
                return Err(entry
                    .span()
                    .error(format!("unknown personality {}", quote(entry.name())))
                    .with_help(help));
            };
            named.push((kind.name.clone(), entry.value().whole(0, MOST)? as u32));
        }
        let (who, has_budget) = (Selector::read(keys, reader)?, keys.get("budget").is_some());
        if let Some(idle) =
            ["who", "odds"].into_iter().find(|key| !has_budget && keys.get(key).is_some())
        {
            return Err(keys
                .error(idle, format!("`{idle}` does nothing without a `budget`"))
                .with_help("add one, such as `budget = 10`"));
        }
        if has_budget && !cast.personalities().any(|kind| is_for_hire(&who, kind)) {
            return Err(keys.error("who", "no personality with behaviors fits this wave"));
        }
        Ok(Self {
            name: keys.maybe_name("name")?.unwrap_or_else(|| format!("wave {number}").into()),
            named,
            budget: reader.amount(keys, &BUDGET, &[])?,
            has_budget,
            who,
            odds: reader.score(keys, &ODDS, &["self"])?,
            time: keys.maybe_number("time")?,
            on: keys.get("on").map(Value::text).transpose()?.map(|name| reader.signal(name)),
            when: keys.get("when").map(|value| reader.formula(value, &[])).transpose()?,
            left: keys.whole("left")?,
            after: keys.maybe_number("after")?,
            rounds: keys.whole("rounds")?,
            every: keys.number("every")?,
            is_paced: keys.flag("paced")?,
            points: reader.places(keys, "spawn_points")?,
        })
    }

    /// Every personality that it might bring.
    pub(super) fn kinds<'a>(&'a self, cast: &'a Cast) -> impl Iterator<Item = &'a Personality> {
        cast.personalities().filter(|kind| {
            self.named.iter().any(|(name, _)| *name == kind.name)
                || self.has_budget && is_for_hire(&self.who, kind)
        })
    }

    fn roll(&self, brief: Brief<'_>, random: &mut Random) -> Vec<(Name, u32)> {
        let (mut all, mut budget) = (self.named.clone(), brief.amount(&self.budget));
        let kinds = brief.scene.cast.personalities().filter(|kind| is_for_hire(&self.who, kind));
        let kinds: Vec<_> =
            kinds.map(|kind| (kind, brief.of_kind(kind).score(&self.odds))).collect();
        for _ in 0..limits::WAVE {
            let odds =
                kinds.iter().map(|(kind, odds)| if kind.cost <= budget { *odds } else { 0.0 });
            let Some(kind) = random.weighted(odds).map(|index| kinds[index].0) else { break };
            budget -= kind.cost;
            match all.iter_mut().find(|(name, _)| *name == kind.name) {
                Some((_, count)) => *count += 1,
                None => all.push((kind.name.clone(), 1)),
            }
        }
        all.retain(|(_, count)| *count > 0);
        all
    }

    /// The reason for it to start now, and the pause that goes with that. `before` is the wave
    /// that is listed before it.
    fn cue(
        &self,
        run: &Run,
        before: Option<(&Wave, &Run)>,
        brief: Brief<'_>,
    ) -> Option<(Reason, f64)> {
        let clock = brief.watch.clock;
        let holds = self.time.is_none_or(|time| is_due(time, clock))
            && (self.on.is_none() || run.is_signalled)
            && self.when.as_ref().is_none_or(|when| brief.amount(when) > 0.0);
        match (&self.on, &self.when, before) {
            _ if !holds => None,
            (Some(signal), ..) => Some((Reason::Signal { signal: signal.clone() }, 0.0)),
            (_, Some(when), _) => Some((
                Reason::Condition { formula: when.text().clone() },
                if run.round > 0 { BREATHER } else { 0.0 },
            )),
            _ if run.round > 0 => Some((Reason::Cleared { left: 0 }, BREATHER)),
            (.., Some((wave, run))) if self.time.is_none() => {
                let has_come =
                    run.round == wave.rounds && run.pause.is_none() && run.to_come.is_empty();
                (has_come && run.living.len() <= self.left)
                    .then_some((Reason::Cleared { left: run.living.len() }, BREATHER))
            }
            _ => Some((Reason::Time { seconds: clock }, 0.0)),
        }
    }
}

fn is_for_hire(who: &Selector, kind: &Personality) -> bool {
    who.admits(kind) && !kind.own_behaviors().is_empty()
}

/// How far one wave has got.
#[derive(Clone, Debug, Default, Pack)]
pub(crate) struct Run {
    /// How many rounds have started.
    round: u32,
    is_running: bool,
    is_signalled: bool,
    /// Why it is about to start.
    pause: Option<Reason>,
    /// Paced seconds until it starts, or spawns again.
    wait: f64,
    is_held: bool,
    to_come: Vec<(Name, u32)>,
    pub(super) living: Vec<AgentId>,
}

/// A [`Run`] by name, to outlast an edit of the file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct WaveProgress {
    wave: String,
    round: u32,
    is_running: bool,
    is_signalled: bool,
    to_come: Vec<(String, u32)>,
    living: Vec<u64>,
}

/// One run for each of the plan's waves.
#[derive(Clone, Debug, Default, Pack)]
pub(super) struct Waves {
    pub(super) runs: Vec<Run>,
    pub(super) is_finished: bool,
}

impl Waves {
    pub(super) fn progress(&self, waves: &[Wave]) -> Vec<WaveProgress> {
        let note = |(wave, run): (&Wave, &Run)| WaveProgress {
            wave: wave.name.to_string(),
            round: run.round,
            is_running: run.is_running,
            is_signalled: run.is_signalled || run.pause.is_some(),
            to_come: run.to_come.iter().map(|(kind, count)| (kind.to_string(), *count)).collect(),
            living: run.living.iter().map(|id| id.to_bits()).collect(),
        };
        waves.iter().zip(&self.runs).map(note).collect()
    }

    pub(super) fn resume(waves: &[Wave], progress: &[WaveProgress]) -> Self {
        let run = |wave: &Wave| {
            let noted = progress.iter().find(|noted| wave.name == noted.wave.as_str());
            noted.map_or_else(Run::default, |noted| Run {
                round: noted.round.min(wave.rounds),
                is_running: noted.is_running,
                is_signalled: noted.is_signalled,
                to_come: noted
                    .to_come
                    .iter()
                    .filter(|it| it.1 > 0)
                    .map(|(kind, count)| (kind.into(), *count))
                    .collect(),
                living: noted.living.iter().copied().map(AgentId::from_bits).collect(),
                ..Run::default()
            })
        };
        let mut resumed = Self { runs: waves.iter().map(run).collect(), is_finished: false };
        resumed.is_finished = resumed.are_all_over(waves);
        resumed
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.runs.iter().any(|run| run.is_running || run.pause.is_some())
    }

    fn are_all_over(&self, waves: &[Wave]) -> bool {
        waves.iter().zip(&self.runs).all(|(wave, run)| run.round == wave.rounds && !run.is_running)
    }

    pub(super) fn hear(&mut self, waves: &[Wave], signal: &Name) {
        for (wave, run) in waves.iter().zip(&mut self.runs) {
            run.is_signalled |= wave.on.as_ref() == Some(signal);
        }
    }

    /// Moves each wave on by this many seconds, and gives how many started.
    pub(super) fn update(
        &mut self,
        brief: Brief<'_>,
        seconds: f64,
        random: &mut Random,
        out: &mut Dispatch<'_>,
    ) -> u32 {
        let (waves, mut started) = (&brief.plan.waves, 0);
        for (index, wave) in waves.iter().enumerate() {
            let (earlier, [run, ..]) = self.runs.split_at_mut(index) else { break };
            run.living.retain(|&id| brief.scene.living(id).is_some());
            if run.is_running && run.to_come.is_empty() && run.living.is_empty() {
                run.is_running = false;
                out.rule(
                    Act::WaveCleared { wave: wave.name.clone(), round: run.round },
                    Reason::Cleared { left: 0 },
                );
            }
            if !brief.watch.is_awake {
                continue;
            }
            let rate = if wave.is_paced { brief.plan.pacing.rate(brief.watch.pace) } else { 1.0 };
            run.wait = run.wait.max(0.0) - seconds * rate;
            let before = waves[..index].last().zip(earlier.last());
            if !run.is_running
                && run.pause.is_none()
                && run.round < wave.rounds
                && let Some((reason, pause)) = wave.cue(run, before, brief)
            {
                (run.pause, run.wait, run.is_signalled) =
                    (Some(reason), wave.after.unwrap_or(pause), false);
            }
            if let Some(reason) = run.pause.take_if(|_| is_due(run.wait, 0.0) && rate > 0.0) {
                (run.round, run.is_running, run.to_come) =
                    (run.round + 1, true, wave.roll(brief, random));
                started += 1;
                out.rule(
                    Act::WaveStarted {
                        wave: wave.name.clone(),
                        round: run.round,
                        spawns: run.to_come.clone(),
                    },
                    reason,
                );
            }
        }
        if !self.is_finished && self.are_all_over(waves) {
            self.is_finished = true;
            out.rule(Act::WavesFinished, Reason::Cleared { left: 0 });
        }
        started
    }

    /// The wave that is to spawn now, and whom.
    pub(super) fn due(
        &mut self,
        brief: Brief<'_>,
        random: &mut Random,
        out: &mut Dispatch<'_>,
    ) -> Option<(usize, Name)> {
        let Brief { plan, watch, .. } = brief;
        for (index, (wave, run)) in plan.waves.iter().zip(&mut self.runs).enumerate() {
            if run.to_come.is_empty() && run.pause.is_none() {
                continue;
            }
            let alive = watch.members.len();
            let hindrance = if wave.is_paced && plan.pacing.rate(watch.pace) == 0.0 {
                Some(Reason::Paced { pace: watch.pace })
            } else {
                (alive >= plan.spawning.most_alive).then_some(Reason::AtCap { alive })
            };
            let was_held = std::mem::replace(&mut run.is_held, hindrance.is_some());
            match hindrance {
                Some(reason) if !was_held => {
                    out.rule(Act::WaveHeld { wave: wave.name.clone() }, reason)
                }
                None if is_due(run.wait, 0.0) && run.pause.is_none() => {
                    let drawn =
                        random.weighted(run.to_come.iter().map(|(_, count)| f64::from(*count)))?;
                    return Some((index, run.to_come[drawn].0.clone()));
                }
                _ => {}
            }
        }
        None
    }

    pub(super) fn delay(&mut self, wave: usize, seconds: f64) {
        self.runs[wave].wait = seconds;
    }

    /// Counts one of a wave as having come, or as left out.
    pub(super) fn tick_off(
        &mut self,
        waves: &[Wave],
        wave: usize,
        kind: &Name,
        agent: Option<AgentId>,
    ) {
        let run = &mut self.runs[wave];
        run.to_come.retain_mut(|(name, count)| {
            *count -= u32::from(name == kind);
            *count > 0
        });
        run.living.extend(agent);
        run.wait += waves[wave].every;
    }
}

impl Waves {
    pub(super) fn is_sound(&self, waves: &[Wave]) -> bool {
        let fits = |(run, wave): (&Run, &Wave)| {
            run.round <= wave.rounds && run.to_come.iter().all(|(_, count)| *count > 0)
        };
        self.runs.len() == waves.len() && self.runs.iter().zip(waves).all(fits)
    }
}
