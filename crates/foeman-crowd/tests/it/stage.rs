//! Plays a crowd on a site and keeps all that can be seen of it.

use foeman_crowd::{
    BodyDef, BodyId, Crowd, CrowdEvent, CrowdSettings, Mover, Outcome, Status, Steering, Trip,
};
use foeman_nav::{DVec2, Level};

use crate::site::{HOME, Placing, Site};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub at: DVec2,
    pub y: f64,
    pub facing: DVec2,
    pub status: Status,
}

pub struct Actor {
    pub id: BodyId,
    /// In metres.
    pub def: BodyDef,
    pub goal: Option<DVec2>,
    pub track: Vec<Pose>,
    /// Each ending of a trip, with its time.
    pub endings: Vec<(Outcome, f64)>,
}

pub struct Stage {
    pub site: Site,
    pub placing: Placing,
    pub rate: f64,
    pub level: Level,
    pub crowd: Crowd,
    pub actors: Vec<Actor>,
    pub events: Vec<(CrowdEvent, f64)>,
    pub ticks: usize,
}

pub fn walker(radius: f64, speed: f64) -> BodyDef {
    let mut def = BodyDef::default();
    def.radius = radius;
    (def.limits.forward, def.limits.sideways, def.limits.backward) =
        (speed, speed / 2.0, speed / 2.0);
    def
}

pub fn person() -> BodyDef {
    walker(0.4, 3.5)
}

pub fn with(mut def: BodyDef, change: impl FnOnce(&mut BodyDef)) -> BodyDef {
    change(&mut def);
    def
}

fn scaled(mut def: BodyDef, scale: f64) -> BodyDef {
    let limits = &mut def.limits;
    let mut lengths =
        vec![&mut def.radius, &mut def.height, &mut limits.acceleration, &mut limits.arrival];
    lengths.extend([&mut limits.forward, &mut limits.sideways, &mut limits.backward]);
    if let Some(flight) = &mut def.flight {
        lengths.extend([&mut flight.altitude, &mut flight.climb, &mut flight.dive]);
    }
    if let Some(gait) = &mut def.gait {
        lengths.extend([
            &mut gait.walk.distance,
            &mut gait.stop_left.distance,
            &mut gait.stop_right.distance,
        ]);
    }
    lengths.into_iter().for_each(|length| *length *= scale);
    def
}

impl Stage {
    pub fn new(site: Site) -> Self {
        Self::placed(site, HOME, 30.0)
    }

    pub fn placed(site: Site, placing: Placing, rate: f64) -> Self {
        let (level, crowd) = (site.level(placing), Crowd::new(CrowdSettings::default()));
        Self { site, placing, rate, level, crowd, actors: Vec::new(), events: Vec::new(), ticks: 0 }
    }

    pub fn add(&mut self, def: &BodyDef, at: DVec2, facing: DVec2) -> usize {
        let scaled = scaled(def.clone(), self.placing.scale);
        let id = self
            .crowd
            .add(&mut self.level, &scaled, self.placing.world(at), self.placing.turn(facing))
            .unwrap();
        let track = vec![self.pose_of(id)];
        self.actors.push(Actor { id, def: def.clone(), goal: None, track, endings: Vec::new() });
        self.actors.len() - 1
    }

    pub fn player(&mut self, at: DVec2, radius: f64) -> usize {
        self.add(&with(walker(radius, 0.0), |def| def.mover = Mover::Player), at, DVec2::X)
    }

    /// Adds a body that faces its goal and sets off for it.
    pub fn send(&mut self, def: &BodyDef, at: DVec2, goal: DVec2) -> usize {
        let actor = self.add(def, at, goal - at);
        self.go(actor, goal);
        actor
    }

    pub fn go(&mut self, actor: usize, goal: DVec2) {
        self.actors[actor].goal = Some(goal);
        self.crowd.go(self.id(actor), Trip::to(self.placing.world(goal))).unwrap();
    }

    pub fn steer(&mut self, actor: usize, steering: Steering) {
        self.crowd.steer(self.id(actor), steering).unwrap();
    }

    pub fn report(&mut self, actor: usize, at: DVec2) {
        self.crowd.report(&self.level, self.id(actor), self.placing.world(at)).unwrap();
    }

    pub fn id(&self, actor: usize) -> BodyId {
        self.actors[actor].id
    }

    pub fn now(&self) -> f64 {
        self.ticks as f64 / self.rate
    }

    pub fn pose(&self, actor: usize) -> Pose {
        self.pose_of(self.id(actor))
    }

    pub fn at(&self, actor: usize) -> DVec2 {
        self.pose(actor).at
    }

    pub fn outcomes(&self, actor: usize) -> Vec<Outcome> {
        self.actors[actor].endings.iter().map(|ending| ending.0).collect()
    }

    fn pose_of(&self, id: BodyId) -> Pose {
        let body = self.crowd.body(id).unwrap();
        let (at, facing) = (self.placing.local(body.at), self.placing.turn_back(body.facing));
        Pose { at, y: body.at.y / self.placing.scale, facing, status: body.status }
    }

    /// Plays for a time, letting the game act before each step.
    pub fn play(&mut self, seconds: f64, mut game: impl FnMut(&mut Self)) {
        for _ in 0..(seconds * self.rate).round() as usize {
            game(self);
            self.crowd.step(&self.level, 1.0 / self.rate).unwrap();
            self.ticks += 1;
            let now = self.now();
            for &event in self.crowd.events() {
                self.events.push((event, now));
                if let CrowdEvent::TripEnded { body, outcome, .. } = event {
                    self.actors
                        .iter_mut()
                        .find(|actor| actor.id == body)
                        .unwrap()
                        .endings
                        .push((outcome, now));
                }
            }
            for actor in 0..self.actors.len() {
                let pose = self.pose(actor);
                self.actors[actor].track.push(pose);
            }
        }
    }

    pub fn run(&mut self, seconds: f64) {
        self.play(seconds, |_| {});
    }

    /// Plays until everybody has been at rest for 3 s, or for `most` seconds.
    pub fn run_to_rest(&mut self, most: f64) {
        let mut quiet = 0;
        while self.now() < most && quiet < 3 {
            self.run(1.0);
            let still = |actor: &Actor| {
                let last = &actor.track[actor.track.len() - 1 - self.rate as usize..];
                last.iter().all(|pose| pose.status == Status::Resting && pose.at == last[0].at)
            };
            quiet = if self.actors.iter().all(still) { quiet + 1 } else { 0 };
        }
    }
}
