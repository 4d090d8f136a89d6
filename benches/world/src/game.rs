//! The game's side: it places agents and players, moves the players, and deals wounds.

use foeman::{
    Act, AgentId, Cast, CastOptions, DVec2, DVec3, Director, Event, Hurt, Level, Markers, Player,
    Settings, Spawn, Trip, World,
};
use foeman_benches::Scene;

use crate::Outcome;

const SOLDIER: &str = include_str!("soldier.toml");
const DIRECTOR: &str = include_str!("director.toml");
/// A larger floor has more players, so that as large a share of its agents fight.
const AGENTS_TO_A_PLAYER: usize = 1000;
/// Each player walks to and fro along an aisle between the pillars, this far and this fast.
const WALK: f64 = 60.0;
const WALKING_SPEED: f64 = 3.0;
/// A player wounds the striker of one blow in so many.
const RIPOSTE: usize = 4;

/// What has happened in a game.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    /// Times that an agent noticed a player.
    pub noticed: usize,
    /// Behaviors started.
    pub behaviors: usize,
    /// Blows that fell.
    pub blows: usize,
    /// Choices of the director.
    pub rulings: usize,
    /// Of those, the tactics started and the herds broken up.
    pub manoeuvres: usize,
}

/// A world and what its game keeps beside it.
pub struct Game {
    /// The world.
    pub world: World,
    /// What has happened so far.
    pub tally: Tally,
    /// Each player, with the start of its walk.
    players: Vec<(AgentId, DVec3)>,
}

/// The soldier's file without its weapons and behaviors.
pub fn soldier_body() -> &'static str {
    SOLDIER.split("[weapons]").next().unwrap_or_default()
}

fn on_ground(at: DVec2) -> DVec3 {
    DVec3::new(at.x, 0.0, at.y)
}

impl Game {
    /// Each agent has senses and six behaviors, and patrols its trip at full speed until it has
    /// something better to do. A director has them all. Each thousand has the default budgets of
    /// thinks and searches, so that agents wait no longer in a larger battle.
    pub fn battle(scene: &Scene) -> Outcome<Self> {
        let (mut settings, thousands) = (Settings::default(), scene.agents() / 1000);
        settings.thinks_per_step *= thousands;
        settings.search_budget *= thousands as u64;
        Self::battle_with(scene, settings)
    }

    /// The same with other settings.
    pub fn battle_with(scene: &Scene, settings: Settings) -> Outcome<Self> {
        let mut game = Self::new(scene, SOLDIER, settings)?;
        let world = &mut game.world;
        let side = scene.size().x;
        let count = scene.agents() / AGENTS_TO_A_PLAYER;
        let (columns, on_aisle) = (count.isqrt(), |along: f64| 10.0 * (along / 10.0).round());
        for nth in 0..count {
            let x = side * ((nth % columns) as f64 + 0.5) / columns as f64;
            let z = side * ((nth / columns) as f64 + 0.5) / count.div_ceil(columns) as f64;
            let start = DVec3::new(on_aisle(x), 0.0, z - WALK / 2.0);
            game.players.push((world.add_player(&Player::new(start))?, start));
        }
        let director = Director::from_text("hall", DIRECTOR, world.cast(), &Markers::default())?;
        world.add_director(&director)?;
        Ok(game)
    }

    /// The same bodies with no behaviors, each on an order: the cheapest tick that there is.
    pub fn march(scene: &Scene) -> Outcome<Self> {
        let mut game = Self::new(scene, soldier_body(), Settings::default())?;
        game.order_all(scene, |(_, to)| to)?;
        Ok(game)
    }

    fn new(scene: &Scene, personality: &str, settings: Settings) -> Outcome<Self> {
        let cast = Cast::from_texts([("soldier", personality)], &CastOptions::default())?;
        let mut world = World::new(Level::from_plan(&scene.plan())?, cast, settings);
        for (from, to) in scene.trips() {
            let mut spawn = Spawn::new("soldier", on_ground(from));
            spawn.facing = (to - from).normalize();
            spawn.route = vec![on_ground(from), on_ground(to)];
            world.spawn(&spawn)?;
            world.take_events().for_each(drop);
        }
        Ok(Self { world, tally: Tally::default(), players: Vec::new() })
    }

    /// Orders every agent to one end of its trip.
    pub fn order_all(&mut self, scene: &Scene, end: fn((DVec2, DVec2)) -> DVec2) -> Outcome {
        let agents: Vec<AgentId> = self.world.agents().collect();
        for (agent, trip) in agents.into_iter().zip(scene.trips()) {
            self.world.order(agent, Trip::to(on_ground(end(trip))))?;
        }
        Ok(())
    }

    /// Reports the players, steps, and reads every event.
    pub fn tick(&mut self) -> Outcome {
        let Self { world, tally, players } = self;
        let walked = WALK - (WALKING_SPEED * world.time() % (2.0 * WALK) - WALK).abs();
        for &(player, start) in players.iter() {
            world.report(player, start + DVec3::Z * walked)?;
        }
        world.step(Scene::TICK)?;
        while let Some(event) = world.next_event() {
            match event {
                Event::Noticed { .. } => tally.noticed += 1,
                Event::BehaviorStarted { .. } => tally.behaviors += 1,
                Event::Ruled(ruling) => {
                    tally.rulings += 1;
                    let act = ruling.act;
                    tally.manoeuvres += usize::from(matches!(
                        act,
                        Act::TacticStarted { .. } | Act::HerdDispersed { .. }
                    ));
                }
                Event::Attack(blow) => {
                    tally.blows += 1;
                    if tally.blows.is_multiple_of(RIPOSTE) {
                        let hurt = Hurt::new(45.0).by(blow.target).with_stagger(0.3);
                        world.hurt(blow.agent, &hurt)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The percentage of bodies that go at a walk or faster.
    pub fn moving(&self) -> usize {
        let poses = || self.world.poses();
        100 * poses().filter(|pose| pose.velocity.length() > 1.0).count() / poses().count()
    }

    /// Plays so many ticks.
    pub fn play(&mut self, ticks: usize) -> Outcome {
        (0..ticks).try_for_each(|_| self.tick())
    }
}
