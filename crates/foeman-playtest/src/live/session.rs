//! One game, from the opening of the page to the next.

use std::path::Path;
use std::time::{Duration, Instant};

use foeman::{CastWatcher, DVec2};
use foeman_text::{Error, Result, with_units};
use serde::{Deserialize, Serialize};

use super::edits::Edits;
use super::http::Response;
use crate::sandbox::Pad;
use crate::scenario::players::{PlayerRole, Weapon};
use crate::{Film, Finding, GameEvent, Happening, Inspector, Sandbox, Scenario};

/// The most that one request plays, so that no request holds the game for long.
const MAX_TICKS: u32 = 240;
/// How often the personality and director files are read again.
const WATCH_INTERVAL: Duration = Duration::from_millis(200);

/// Ticks between two looks at the findings. One that goes on grows, and has them all sent again.
const FINDINGS_EVERY: u64 = 30;

/// What `viewer/src/live/link.ts` sends.
#[derive(Debug, Deserialize)]
pub(super) struct Step {
    game: u64,
    ticks: u32,
    walk: [f64; 2],
    aim: Option<[f64; 2]>,
    fire: bool,
    #[serde(default)]
    crouch: bool,
    #[serde(default)]
    interact: bool,
}

impl Step {
    pub(super) fn read(json: &[u8]) -> Result<Self, Response> {
        match serde_json::from_slice::<Self>(json) {
            Ok(step) if step.ticks <= MAX_TICKS => Ok(step),
            Ok(_) => Err(Response::refusal(400, format!("The limit is {MAX_TICKS} ticks a step."))),
            Err(cause) => Err(Response::refusal(400, format!("That is not a step: {cause}."))),
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Notice {
    text: String,
    is_error: bool,
}

/// A scenario with no end.
pub(super) struct LiveScenario {
    scenario: Scenario,
    /// The number of the player that the user drives. With no players, the user watches.
    driven: Option<usize>,
    watcher: Option<CastWatcher>,
}

impl LiveScenario {
    pub(super) fn load(path: &Path, player: Option<&str>) -> Result<Self> {
        let (mut scenario, watcher) = Scenario::load_watched(path)?;
        scenario.seconds = f64::INFINITY;
        let names: Vec<&str> = scenario.players.iter().map(|role| &*role.name).collect();
        let driven = names.iter().position(|&name| player.is_none_or(|wanted| name == wanted));
        if let (None, Some(wanted)) = (driven, player) {
            let help = match names.is_empty() {
                true => "add one under `[[players]]`".to_owned(),
                false => format!("its players are `{}`", names.join("`, `")),
            };
            let error = Error::new(format!("there is no player `{wanted}`"));
            return Err(error.in_file(path.display()).with_help(help));
        }
        if let Some(driven) = driven {
            let default = with_units(scenario.stage().units_per_meter(), Weapon::default);
            scenario.players[driven].weapon.get_or_insert(default);
        }
        Ok(Self { scenario, driven, watcher })
    }
}

pub(super) struct Session<'a> {
    game: u64,
    driven: Option<(usize, &'a PlayerRole)>,
    sandbox: Sandbox<'a>,
    film: Film,
    inspector: Inspector,
    /// The findings that the page has.
    shown: Vec<Finding>,
    edits: Edits<'a>,
    watched: Instant,
}

pub(super) fn over() -> Response {
    Response::refusal(409, "This game is over: another page has started one. Restart to play here.")
}

pub(super) fn failure(error: &Error) -> Response {
    Response::refusal(422, format!("error: {error}"))
}

impl<'a> Session<'a> {
    pub(super) fn new(live: &'a mut LiveScenario, game: u64) -> Self {
        let LiveScenario { scenario, driven, watcher } = live;
        let scenario = &*scenario;
        let mut sandbox = Sandbox::new(scenario);
        Self {
            game,
            driven: driven.map(|number| (number, &scenario.players[number])),
            film: Film::live(&mut sandbox),
            sandbox,
            inspector: Inspector::new(scenario),
            shown: Vec::new(),
            edits: Edits::new(scenario, watcher.take()),
            watched: Instant::now(),
        }
    }

    /// Places everybody.
    pub(super) fn begin(&mut self) -> Response {
        self.play(1, None)
    }

    pub(super) fn step(&mut self, step: &Step, mut tell: impl FnMut(&str)) -> Response {
        if step.game != self.game {
            return over();
        }
        let notice = self.take_edits();
        notice.iter().for_each(|notice| tell(&notice.text));
        if let Some((number, _)) = self.driven {
            let (walk, aim) = (DVec2::from(step.walk), step.aim.map(DVec2::from));
            let &Step { fire, crouch, interact, .. } = step;
            self.sandbox.hold(number, Pad { walk, aim, fire, crouch, interact });
        }
        self.play(step.ticks, notice)
    }

    fn take_edits(&mut self) -> Option<Notice> {
        if self.watched.elapsed() < WATCH_INTERVAL {
            return None;
        }
        self.watched = Instant::now();
        Some(match self.edits.take(&mut self.sandbox)? {
            Ok(()) => Notice { text: "The edited files are in play.".into(), is_error: false },
            Err(error) => Notice {
                text: format!("error: {error}\nThe last good version stays."),
                is_error: true,
            },
        })
    }

    fn play(&mut self, ticks: u32, mut notice: Option<Notice>) -> Response {
        for _ in 0..ticks {
            if let Err(error) = self.sandbox.advance() {
                return failure(&error);
            }
            self.film.watch(&self.sandbox);
            self.inspector.watch(&self.sandbox);
            notice = notice.or_else(|| self.victory());
        }
        if ticks > 0 && self.sandbox.tick() % FINDINGS_EVERY < u64::from(ticks) {
            let findings = self.inspector.so_far().list;
            if findings != self.shown {
                self.film.mark(&findings);
                self.shown = findings;
            }
        }
        self.answer(notice).map_or_else(|cause| Response::refusal(500, cause), Response::json)
    }

    fn victory(&self) -> Option<Notice> {
        self.sandbox.happenings().iter().find_map(|happening| {
            let &Happening::Game(GameEvent::ReachedGoal { agent, unseen }) = happening else {
                return None;
            };
            let (name, seconds) = (&self.sandbox.figure(agent)?.name, self.sandbox.world().time());
            let how = if unseen { "and was never seen" } else { "but was seen on the way" };
            Some(Notice {
                text: format!("{name} has reached the goal in {seconds:.0} s, {how}."),
                is_error: false,
            })
        })
    }

    fn answer(&mut self, notice: Option<Notice>) -> serde_json::Result<Vec<u8>> {
        let player =
            self.driven.map(|(_, role)| (&role.name, role.weapon.map(|weapon| weapon.range)));
        let (player, notice) = (serde_json::to_string(&player)?, serde_json::to_string(&notice)?);
        let head = format!(r#"{{"game":{},"player":{player},"notice":{notice},"run":"#, self.game);
        Ok([head.as_bytes(), &self.film.take_updates()?, b"}"].concat())
    }
}
