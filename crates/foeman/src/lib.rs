//! Enemy AI for games, described in data files.
//!
//! A [`Cast`] holds the personalities. A [`World`] runs them in a [`Level`]. Each frame the game
//! tells the world what changed, calls [`World::step`], and reads poses and events.
//!
//! ```
//! use foeman::*;
//!
//! let orc = "[weapons.axe]\ndamage = 10\n[behaviors.hack]\ntype = 'use_weapon'";
//! let cast = Cast::from_texts([("orc", orc)], &CastOptions::default())?;
//! let room = [[0.0, 0.0], [20.0, 0.0], [20.0, 20.0], [0.0, 20.0]].map(DVec2::from);
//! let level = Level::from_plan(&Plan::new([room]))?;
//!
//! let mut world = World::new(level, cast, Settings::default());
//! world.spawn(&Spawn::new("orc", DVec3::new(2.0, 0.0, 10.0)))?;
//! let hero = world.add_player(&Player::new(DVec3::new(12.0, 0.0, 10.0)))?;
//!
//! let mut damage = 0.0;
//! for _ in 0..300 {
//!     world.report(hero, DVec3::new(12.0, 0.0, 10.0))?;
//!     world.step(1.0 / 30.0)?;
//!     while let Some(event) = world.next_event() {
//!         if let Event::Attack(blow) = event {
//!             damage += blow.damage;
//!         }
//!     }
//! }
//! assert!(damage >= 30.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod call;
mod error;
mod migration;
mod pacer;
mod queries;
mod record;
mod replay;
mod save;
mod sim;
mod store;
mod why;
mod world;

pub use foeman_base::{
    ActionId, AgentId, DirectorId, Name, ObjectId, OrderId, SpawnTicket, SquadId,
};
pub use foeman_cast::{
    About, Assets, BehaviorType, Cast, CastOptions, CastWatcher, Decider, Decision, Director,
    Factor, Formation, Held, Hits, Lint, Markers, Move, Pace, Parameters, Personality, Reading,
    RuledOut, Scored, Scores, Setback, Vocabulary, limits,
};
#[doc(hidden)]
pub use foeman_cast::{Purpose, Role};
pub use foeman_crowd as crowd;
pub use foeman_crowd::{Body, Controls, LinkKind, Status, Trip, on_this_thread};
pub use foeman_director::{SquadCommand, view};
pub use foeman_minds::{
    Belief, Difficulty, Directive, NoticeFactors, Reacted, Sighting, Thought, Unseen,
};
pub use foeman_nav as nav;
pub use foeman_nav::{Level, Plan};
pub use foeman_scene::{
    Act, Attack, AttackOnPlace, Awareness, Cause, Change, Disturbance, Ending, Event, Failure,
    Hazard, Issuer, Known, Lamp, Noise, Object, OrderOutcome, Question, Reason, Refusal, Ruling,
    Sense, Shot, SightLine, Stance, Telegraph, Verb, Wish,
};
pub use foeman_text::Error;
pub use glam::{DVec2, DVec3};

pub use error::WorldError;
pub use pacer::Pacer;
pub use queries::{Pose, Shape};
pub use record::{Detail, Member, RecordOptions, RecordedPose};
pub use replay::{Comparison, Entry, Fork, Moment, Moments, Recording, Rerun, Tally};
pub use save::{Loaded, LoadedLevel};
pub use sim::{Counters, Hurt, Player, Settings, Spawn, Squad};
pub use why::{Choke, Doing, Movement, Side, Threshold, Verdict, Why, WhyNot, WhySeen};
pub use world::{Checkpoint, LevelMut, World};
