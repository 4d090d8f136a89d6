//! A run taken down for the replay page.

mod altitude;
mod captions;
mod direction;
mod minds;
mod night;
mod props;
mod recording;
mod scoring;
mod threats;

use std::{collections::BTreeMap, io};

use self::{altitude::Altitudes, night::Night, threats::Threats};
use foeman::{AgentId, DVec3, Event, Name, RecordedPose, World};

use crate::{
    Figure, Finding, GameEvent, Happening, Sandbox, Summary,
    replay::{Actor, ActorId, Map, Pose, Prop, PropKind, Replay},
};

/// Metres across half a drawn shot.
const MISSILE_RADIUS: f64 = 0.12;
/// Seconds for which a blast stays drawn.
const BLAST_SECONDS: f64 = 0.4;

type Actors = BTreeMap<AgentId, ActorId>;

/// Watches a [`Sandbox`], and writes the page that replays it.
#[derive(Debug)]
pub struct Film {
    replay: Replay,
    actors: Actors,
    named: BTreeMap<Name, ActorId>,
    tick_rate: f64,
    /// The last tick of each short-lived prop on show. Their keys are used again and again.
    flashes: Vec<Option<u64>>,
    threats: Threats,
    night: Night,
    altitudes: Altitudes,
    /// That of the level when its fixtures were last drawn.
    revision: Option<u64>,
    metre: f64,
    blast_ticks: u64,
}

impl Film {
    /// An empty film of a sandbox that has not begun, whose agents now keep account of their thinks.
    pub fn new(sandbox: &mut Sandbox) -> Self {
        let scenario = sandbox.keep_thoughts();
        let mut replay = Replay::new(scenario.name(), scenario.tick_rate());
        replay.set_map(0, Map::of(scenario.stage().level()));
        for (number, goal) in scenario.players.iter().filter_map(|role| role.goal).enumerate() {
            let radius = scenario.stage().units_per_meter();
            let marker =
                Prop { label: "goal".into(), points: vec![goal], radius, ..Prop::default() };
            replay.set_prop(0, &format!("goal {number}"), Some(marker));
        }
        scoring::film(&mut replay, 0, scenario.cast());
        Self {
            replay,
            actors: BTreeMap::new(),
            named: BTreeMap::new(),
            tick_rate: scenario.tick_rate(),
            flashes: Vec::new(),
            threats: Threats::default(),
            night: Night::default(),
            altitudes: Altitudes::default(),
            revision: None,
            metre: scenario.stage().units_per_meter(),
            blast_ticks: (BLAST_SECONDS * scenario.tick_rate()) as u64,
        }
    }

    /// One that is handed to a live page piece by piece, by [`take_updates`](Self::take_updates).
    pub(crate) fn live(sandbox: &mut Sandbox) -> Self {
        let film = Self::new(sandbox);
        Self { replay: film.replay.without_limits(), ..film }
    }

    pub(crate) fn take_updates(&mut self) -> serde_json::Result<Vec<u8>> {
        self.replay.take_updates()
    }

    /// Takes in the world's cast, after an edit.
    pub(crate) fn watch_cast(&mut self, sandbox: &Sandbox) {
        scoring::film(&mut self.replay, sandbox.tick() + 1, sandbox.world().cast());
        for (&id, &actor) in &self.actors {
            if let Ok(Some(kind)) = sandbox.world().personality_of(id) {
                self.replay.resize(actor, [kind.body.radius, kind.body.height]);
            }
        }
    }

    /// Takes in the tick just played.
    pub fn watch(&mut self, sandbox: &Sandbox) {
        for figure in sandbox.figures() {
            self.actors.entry(figure.id).or_insert_with(|| {
                let size = [figure.radius, figure.height];
                let actor = Actor::new(&figure.name, figure.personality.as_deref(), size);
                let id = self.replay.add_actor(actor);
                self.named.insert(figure.name.clone(), id);
                id
            });
        }
        let actors = &self.actors;
        let poses = sandbox.figures().map(|figure| {
            let altitude = self.altitudes.of(sandbox.world(), figure.id);
            (actors[&figure.id], Pose { altitude, ..pose(figure, sandbox, actors) })
        });
        self.replay.frame(sandbox.tick(), poses);

        let name =
            |id| sandbox.figure(id).map(|figure| figure.name.to_string()).unwrap_or_default();
        for caption in sandbox.happenings().iter().filter_map(|it| captions::of(it, &name)) {
            caption.film(&mut self.replay, sandbox.tick(), actors);
        }
        self.draw_missiles(sandbox);
        self.draw_fixtures(sandbox);
        self.threats.film(&mut self.replay, sandbox.tick(), sandbox.world());
        let events = sandbox.happenings().iter().filter_map(Happening::of_world);
        self.night.film(&mut self.replay, sandbox.tick(), sandbox.world(), events.clone());
        film_world(&mut self.replay, sandbox.tick(), sandbox.world(), events, &self.actors);
    }

    fn draw_fixtures(&mut self, sandbox: &Sandbox) {
        let level = sandbox.world().level();
        if self.revision.replace(level.revision()) != Some(level.revision()) {
            for (number, fixture) in sandbox.scenery().fixtures().iter().enumerate() {
                let key = format!("fixture {number}");
                self.replay.set_prop(sandbox.tick(), &key, fixture.prop(level));
            }
        }
    }

    fn draw_missiles(&mut self, sandbox: &Sandbox) {
        let tick = sandbox.tick();
        for (slot, until) in self.flashes.iter_mut().enumerate() {
            if until.take_if(|until| *until < tick).is_some() {
                self.replay.set_prop(tick, &format!("flash {slot}"), None);
            }
        }
        for at in sandbox.missiles().places() {
            self.flash([tick, tick], PropKind::Shot, at, MISSILE_RADIUS * self.metre);
        }
        for happening in sandbox.happenings() {
            if let Happening::Game(GameEvent::Blast { at, radius, .. }) = *happening {
                self.flash([tick, tick + self.blast_ticks], PropKind::Blast, at, radius);
            }
        }
    }

    fn flash(&mut self, [from, until]: [u64; 2], kind: PropKind, at: DVec3, radius: f64) {
        let slot = self.flashes.iter().position(Option::is_none).unwrap_or(self.flashes.len());
        self.flashes.resize(self.flashes.len().max(slot + 1), None);
        self.flashes[slot] = Some(until);
        let prop = Prop { kind, points: vec![at], radius, ..Prop::default() };
        self.replay.set_prop(from, &format!("flash {slot}"), Some(prop));
    }

    /// Puts findings on the timeline. A live page shows them in place of those that it had.
    pub(crate) fn mark(&mut self, findings: &[Finding]) {
        for finding in findings {
            let actor = self.named.get(&finding.agent).copied();
            self.replay.add_finding(finding.drawn(actor, self.tick_rate));
        }
    }

    /// Writes the page, with `summary` in its side panel.
    pub fn write(mut self, summary: &Summary, mut out: impl io::Write) -> io::Result<()> {
        summary.lines().iter().for_each(|(label, words)| self.replay.add_fact(label, words));
        self.mark(&summary.findings);
        self.replay.write(&mut out)
    }
}

/// What the debugger shows, which only a world can tell.
fn film_world<'a>(
    replay: &mut Replay,
    tick: u64,
    world: &World,
    events: impl Iterator<Item = &'a Event>,
    actors: &Actors,
) {
    events.for_each(|event| minds::film_step(replay, tick, event, actors));
    world.latest_thoughts().for_each(|thought| minds::film_thought(replay, tick, thought, actors));
    minds::film_insights(replay, tick, world, actors);
    direction::film(replay, tick, world, actors);
    for (id, platform) in world.level().platforms() {
        let prop = world.platform_at(id).map(|at| Prop::platform(platform, at, world.level()));
        replay.set_prop(tick, &format!("platform {}", id.to_bits()), prop);
    }
}

fn pose<'a>(figure: &'a Figure, sandbox: &Sandbox, actors: &Actors) -> Pose<'a> {
    let world = sandbox.world();
    let (status, about) = minds::status(world.movement(figure.id), figure.id, Some(world));

    // The world's own share, since an edit of the cast may have changed what full health is.
    let health = RecordedPose::of(world, figure.id).map_or(0.0, |it| it.health_share);
    Pose {
        at: figure.at,
        facing: figure.facing,
        altitude: 0.0,
        behavior: minds::behavior(figure.behavior.as_deref(), figure.id, Some(world)),
        status,
        status_of: about.and_then(|id| actors.get(&id).copied()),
        target: figure.target.and_then(|id| actors.get(&id).copied()),
        goal: figure.goal,
        health: (figure.full_health > 0.0).then_some(health),
    }
}
