//! A run taken down for the replay page.

mod captions;
mod minds;

use std::{collections::BTreeMap, io};

use foeman::{AgentId, DVec3, Name, Status};

use crate::{
    Figure, GameEvent, Happening, Sandbox, Scenario, Summary,
    replay::{Actor, ActorId, Event, Map, Pose, Prop, PropKind, Replay},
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
    /// That of the level when its fixtures were last drawn.
    revision: Option<u64>,
    metre: f64,
    blast_ticks: u64,
}

impl Film {
    /// An empty film of a run of `scenario`.
    pub fn new(scenario: &Scenario) -> Self {
        let mut replay = Replay::new(scenario.name(), scenario.tick_rate());
        replay.set_map(0, Map::of(scenario.stage().level()));
        Self {
            replay,
            actors: BTreeMap::new(),
            named: BTreeMap::new(),
            tick_rate: scenario.tick_rate(),
            flashes: Vec::new(),
            revision: None,
            metre: scenario.stage().units_per_meter(),
            blast_ticks: (BLAST_SECONDS * scenario.tick_rate()) as u64,
        }
    }

    /// One that is handed to a live page piece by piece, by [`take_news`](Self::take_news).
    pub(crate) fn live(scenario: &Scenario) -> Self {
        let film = Self::new(scenario);
        Self { replay: film.replay.without_limits(), ..film }
    }

    pub(crate) fn take_news(&mut self) -> serde_json::Result<Vec<u8>> {
        self.replay.take_news()
    }

    /// Takes in the tick just played.
    pub fn watch(&mut self, sandbox: &Sandbox) {
        for figure in sandbox.figures() {
            self.actors.entry(figure.id).or_insert_with(|| {
                let id = self.replay.add_actor(actor(figure));
                self.named.insert(figure.name.clone(), id);
                id
            });
        }
        let actors = &self.actors;
        let poses =
            sandbox.figures().map(|figure| (actors[&figure.id], pose(figure, sandbox, actors)));
        self.replay.frame(sandbox.tick(), poses);

        for caption in sandbox.happenings().iter().filter_map(captions::of) {
            let [actor, other] = caption.who.map(|id| actors.get(&id?).copied());
            let event = Event { kind: caption.kind, actor, other, text: &caption.text };
            self.replay.event(sandbox.tick(), event);
        }
        self.draw_missiles(sandbox);
        self.draw_fixtures(sandbox);
        self.read_minds(sandbox);
    }

    fn read_minds(&mut self, sandbox: &Sandbox) {
        let (world, tick, actors) = (sandbox.world(), sandbox.tick(), &self.actors);
        for happening in sandbox.happenings() {
            if let Happening::World(foeman::Event::BehaviorStarted { agent, .. }) = *happening
                && let (Ok(scores), Some(&actor)) = (world.scores(agent), actors.get(&agent))
            {
                self.replay.decide(tick, actor, &minds::decision(&scores, actors));
            }
        }
        if self.replay.wants_insights(tick) {
            for figure in sandbox.figures() {
                if let Some(insight) = minds::insight(world, figure.id, actors) {
                    self.replay.set_insight(tick, actors[&figure.id], &insight);
                }
            }
        }
    }

    fn draw_fixtures(&mut self, sandbox: &Sandbox) {
        let level = sandbox.world().level();
        if self.revision.replace(level.revision()) != Some(level.revision()) {
            for (number, fixture) in sandbox.scenery().fixtures().iter().enumerate() {
                self.replay.set_prop(
                    sandbox.tick(),
                    &format!("fixture {number}"),
                    fixture.prop(level),
                );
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

    /// Writes the page, with `summary` in its side panel.
    pub fn write(mut self, summary: &Summary, mut out: impl io::Write) -> io::Result<()> {
        summary.lines().iter().for_each(|(label, words)| self.replay.add_fact(label, words));
        for finding in &summary.findings {
            let actor = self.named.get(&finding.agent).copied();
            self.replay.add_finding(finding.drawn(actor, self.tick_rate));
        }
        self.replay.write(&mut out)
    }
}

fn actor(figure: &Figure) -> Actor {
    Actor {
        name: figure.name.to_string(),
        kind: figure.personality.as_deref().unwrap_or("player").to_owned(),
        radius: figure.radius,
        height: figure.height,
        is_player: figure.personality.is_none(),
    }
}

fn pose<'a>(figure: &'a Figure, sandbox: &Sandbox, actors: &Actors) -> Pose<'a> {
    let world = sandbox.world();
    let (status, about) = match world.body(figure.id).map(|body| body.status) {
        Ok(Status::Waiting { on }) => ("waiting for", world.agent_of(on)),
        Ok(Status::Yielding { to }) => ("making way for", world.agent_of(to)),
        Ok(Status::Blocked { by: Some(by) }) => ("blocked by", world.agent_of(by)),
        Ok(Status::Blocked { by: None }) => ("blocked", None),
        Ok(Status::Returning) => ("going back to its place", None),
        Ok(Status::Unreachable) => ("cannot get there", None),
        Ok(Status::OnLink) => ("on a link", None),
        Ok(Status::OffMesh) => ("off the floor", None),
        _ => ("", None),
    };
    let health = world.stat(figure.id, "health").ok().filter(|_| figure.full_health > 0.0);
    Pose {
        at: figure.at,
        facing: figure.facing,
        altitude: world.body(figure.id).map_or(0.0, |body| body.altitude),
        behavior: figure.behavior.as_deref().unwrap_or_default(),
        status,
        status_of: about.and_then(|id| actors.get(&id).copied()),
        target: figure.target.and_then(|id| actors.get(&id).copied()),
        goal: figure.goal,
        health: health.map(|health| (health / figure.full_health).clamp(0.0, 1.0)),
    }
}
