//! A small game to play scenes in. It keeps every event, and checks that what starts ends once.

use std::collections::BTreeSet;

use foeman::nav::Wall;
use foeman::*;

pub(crate) const TICK: f64 = 1.0 / 30.0;
/// Every test personality starts from this: it sees all round, and luck does not sway it.
pub(crate) const PLAIN: &str = "[senses]\nsight = 40\nfield_of_view = 360\n[think]\nnoise = 0";

pub(crate) fn at(x: f64, z: f64) -> DVec3 {
    DVec3::new(x, 0.0, z)
}

/// From `[x, z]` to `[x, z]`.
pub(crate) fn rectangle([x0, z0, x1, z1]: [f64; 4]) -> Vec<DVec2> {
    [[x0, z0], [x1, z0], [x1, z1], [x0, z1]].map(DVec2::from).into()
}

/// A floor that reaches 50 from the origin each way, with these rectangles standing on it.
pub(crate) fn field(walls: &[[f64; 4]]) -> Level {
    let walls = walls.iter().map(|&wall| Wall::new(rectangle(wall)));
    let floors = vec![rectangle([-50.0, -50.0, 50.0, 50.0])];
    Level::from_plan(&Plan::new(floors).with_walls(walls)).unwrap()
}

/// Each personality extends [`PLAIN`] unless it names another parent.
pub(crate) fn cast(files: &[(&str, &str)]) -> Cast {
    let complete =
        |&(name, text): &(&str, &str)| match name.starts_with('_') || text.contains("extends") {
            true => (name.to_owned(), text.to_owned()),
            false => (name.to_owned(), format!("extends = 'plain'\n{text}")),
        };
    let files = files.iter().map(complete).chain([("plain".to_owned(), PLAIN.to_owned())]);
    Cast::from_texts(files, &CastOptions::default()).unwrap()
}

pub(crate) struct Play {
    pub(crate) world: World,
    /// With the time of each.
    pub(crate) events: Vec<(f64, Event)>,
    pub(crate) tick: f64,
    /// All that has started and not ended.
    open: BTreeSet<(AgentId, String)>,
}

impl Play {
    pub(crate) fn new(world: World) -> Self {
        Self { world, events: Vec::new(), tick: TICK, open: BTreeSet::new() }
    }

    pub(crate) fn of(walls: &[[f64; 4]], files: &[(&str, &str)]) -> Self {
        Self::new(World::new(field(walls), cast(files), Settings::default()))
    }

    /// With personalities just as they are written: their senses and luck are the defaults.
    pub(crate) fn untuned(level: Level, files: &[(&str, &str)], seed: u64) -> Self {
        let cast = Cast::from_texts(files.iter().copied(), &CastOptions::default()).unwrap();
        Self::new(World::new(level, cast, Settings::default().with_seed(seed)))
    }

    /// One agent of the personality `foe` at the origin, facing +X.
    pub(crate) fn solo(walls: &[[f64; 4]], foe: &str) -> (Self, AgentId) {
        let mut play = Self::of(walls, &[("foe", foe)]);
        let foe = play.spawn("foe", 0.0, 0.0);
        (play, foe)
    }

    /// As [`Play::solo`], with a player this far ahead of it.
    pub(crate) fn duel(walls: &[[f64; 4]], foe: &str, gap: f64) -> (Self, AgentId, AgentId) {
        let (mut play, foe) = Self::solo(walls, foe);
        let hero = play.player(gap, 0.0);
        (play, foe, hero)
    }

    pub(crate) fn spawn(&mut self, personality: &str, x: f64, z: f64) -> AgentId {
        self.world.spawn(&Spawn::new(personality, at(x, z))).unwrap()
    }

    pub(crate) fn put(&mut self, personality: &str, at: [f64; 3]) -> AgentId {
        self.world.spawn(&Spawn::new(personality, at.into())).unwrap()
    }

    /// Orders a move, and plays for up to a minute until that ends.
    #[track_caller]
    pub(crate) fn send(&mut self, id: AgentId, goal: [f64; 3]) -> OrderOutcome {
        self.world.order(id, Trip::to(goal.into())).unwrap();
        self.until(60.0, |play| play.world.order_of(id).unwrap().is_none());
        self.outcomes().pop().unwrap()
    }

    /// How each jump and drop began.
    pub(crate) fn leaps(&self) -> Vec<LinkKind> {
        self.pick(|event| if let Event::LinkStarted { kind, .. } = event { *kind } else { None })
    }

    /// Plays on beside a copy that is saved and loaded again and again, and must keep in step.
    #[track_caller]
    pub(crate) fn run_beside_saves(&mut self, seconds: f64) {
        self.listen();
        let mut copy = self.world.clone();
        for tick in 0..(seconds / self.tick) as usize {
            if tick % 11 == 0 {
                assert!(copy.load(&copy.save()).unwrap().is_exact);
            }
            copy.step(self.tick).unwrap();
            assert_eq!(Vec::from_iter(copy.take_events()), self.step());
            assert!(copy.poses().eq(self.world.poses()), "at tick {tick}");
        }
    }

    pub(crate) fn player(&mut self, x: f64, z: f64) -> AgentId {
        self.world.add_player(&Player::new(at(x, z)).with_stat("health", 100.0)).unwrap()
    }

    /// Steps once, and gives the new events.
    pub(crate) fn step(&mut self) -> Vec<Event> {
        self.world.step(self.tick).unwrap();
        self.listen()
    }

    pub(crate) fn listen(&mut self) -> Vec<Event> {
        let events: Vec<Event> = self.world.take_events().collect();
        for event in &events {
            self.pair_up(event);
            self.events.push((self.world.time(), event.clone()));
        }
        events
    }

    pub(crate) fn run(&mut self, seconds: f64) {
        self.run_with(seconds, |_| {});
    }

    /// Calls `each` before every step.
    pub(crate) fn run_with(&mut self, seconds: f64, mut each: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / self.tick).round() as usize {
            each(self);
            self.step();
        }
    }

    /// Plays until something holds, which must be within `seconds`, and says how long that took.
    #[track_caller]
    pub(crate) fn until(&mut self, seconds: f64, holds: impl Fn(&Self) -> bool) -> f64 {
        let start = self.world.time();
        while !holds(self) {
            let last = &self.events[self.events.len().saturating_sub(8)..];
            let poses = || self.world.poses().take(4).collect::<Vec<_>>();
            assert!(
                self.world.time() - start < seconds,
                "not in {seconds} s: {last:?} {:?}",
                poses()
            );
            self.step();
        }
        self.world.time() - start
    }

    /// Moves a player for one tick at this velocity.
    pub(crate) fn walk(&mut self, player: AgentId, x: f64, z: f64) {
        self.world.report(player, self.at(player) + at(x, z) * self.tick).unwrap();
    }

    pub(crate) fn at(&self, id: AgentId) -> DVec3 {
        self.world.body(id).unwrap().at
    }

    pub(crate) fn gap(&self, a: AgentId, b: AgentId) -> f64 {
        self.at(a).distance(self.at(b))
    }

    /// The cosine of the angle between an agent's facing and the way to another.
    pub(crate) fn faces(&self, id: AgentId, other: AgentId) -> f64 {
        let way = self.at(other) - self.at(id);
        self.world.body(id).unwrap().facing.dot(DVec2::new(way.x, way.z).normalize())
    }

    pub(crate) fn doing(&self, id: AgentId) -> &str {
        self.world.pose(id).unwrap().behavior.map_or("", Name::as_str)
    }

    pub(crate) fn knows(&self, id: AgentId, target: AgentId) -> Option<Known> {
        self.world.known(id).unwrap().find(|known| known.agent == target)
    }

    pub(crate) fn times(&self, is_it: impl Fn(&Event) -> bool) -> Vec<f64> {
        self.events.iter().filter(|(_, event)| is_it(event)).map(|(time, _)| *time).collect()
    }

    pub(crate) fn count(&self, is_it: impl Fn(&Event) -> bool) -> usize {
        self.times(is_it).len()
    }

    pub(crate) fn pick<'a, T>(&'a self, pick: impl Fn(&'a Event) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(|(_, event)| pick(event)).collect()
    }

    pub(crate) fn attacks(&self) -> Vec<&Attack> {
        self.pick(|event| if let Event::Attack(attack) = event { Some(attack) } else { None })
    }

    /// The behaviors that an agent has started, in order.
    pub(crate) fn starts(&self, id: AgentId) -> Vec<&str> {
        self.pick(|event| match event {
            Event::BehaviorStarted { agent, behavior, .. } if *agent == id => {
                Some(behavior.as_str())
            }
            _ => None,
        })
    }

    /// How each run of a behavior ended, by any agent.
    pub(crate) fn endings(&self, name: &str) -> Vec<Ending> {
        self.pick(|event| match event {
            Event::BehaviorEnded { behavior, ending, .. } if behavior == name => Some(*ending),
            _ => None,
        })
    }

    pub(crate) fn setbacks(&self) -> Vec<Setback> {
        self.pick(|event| match event {
            Event::GotNowhere { setback, .. } => Some(*setback),
            _ => None,
        })
    }

    pub(crate) fn outcomes(&self) -> Vec<OrderOutcome> {
        self.pick(
            |event| {
                if let Event::OrderEnded { outcome, .. } = event { Some(*outcome) } else { None }
            },
        )
    }

    /// Removes everyone, after which nothing may be left running.
    pub(crate) fn close(&mut self) {
        for id in self.world.agents().collect::<Vec<_>>() {
            self.world.remove(id).unwrap();
        }
        self.step();
        assert_eq!(self.open, BTreeSet::new());
    }

    fn pair_up(&mut self, event: &Event) {
        let (agent, what, starts) = match event {
            Event::BehaviorStarted { agent, .. } => (agent, "behavior".to_owned(), true),
            Event::BehaviorEnded { agent, .. } => (agent, "behavior".to_owned(), false),
            Event::StepStarted { agent, step, .. } => (agent, format!("step {step}"), true),
            Event::StepEnded { agent, step, .. } => (agent, format!("step {step}"), false),
            Event::LinkStarted { agent, .. } => (agent, "link".to_owned(), true),
            Event::LinkEnded { agent, .. } => (agent, "link".to_owned(), false),
            Event::WindUp { agent, .. } => (agent, "wind-up".to_owned(), true),
            // Later blows of a burst, and refusals to start, have no wind-up of their own.
            Event::Swing { agent, .. } | Event::AttackRefused { agent, .. } => {
                self.open.remove(&(*agent, "wind-up".to_owned()));
                return;
            }
            _ => return,
        };
        let key = (*agent, what);
        let is_paired = if starts { self.open.insert(key) } else { self.open.remove(&key) };
        assert!(is_paired, "out of turn at {}: {event:?}", self.world.time());
    }
}

/// Solid blocks, each from `[x, y, z]` to `[x, y, z]`.
pub(crate) fn blocks(boxes: &[[f64; 6]]) -> Level {
    let mut mesh = nav::Mesh::default();
    for corners in boxes {
        mesh.add_box(DVec3::from_slice(corners), DVec3::from_slice(&corners[3..]));
    }
    let ground = nav::bake(&mesh, &nav::BakeSettings::default()).unwrap().walkable;
    Level::new(nav::Chunk::Walkable(ground)).unwrap()
}
