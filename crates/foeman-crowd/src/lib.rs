//! Crowd movement that does not jam, twitch, overshoot or walk into walls.
//!
//! A [`Crowd`] moves upright round bodies through a [`foeman_nav::Level`]. It knows nothing of
//! minds or weapons, so a game that wants only movement can use it alone.
//!
//! ```
//! use foeman_crowd::{BodyDef, Crowd, CrowdEvent, CrowdSettings, Outcome, Trip};
//! use foeman_nav::{DVec2, DVec3, Level, Plan};
//!
//! let mut plan = Plan::default();
//! plan.floors.push([[0.0, 0.0], [20.0, 0.0], [20.0, 20.0], [0.0, 20.0]].map(DVec2::from).into());
//! let mut level = Level::from_plan(&plan)?;
//!
//! let mut crowd = Crowd::new(CrowdSettings::default());
//! let guard = crowd.add(&mut level, &BodyDef::default(), DVec3::new(2.0, 0.0, 2.0), DVec2::X)?;
//! crowd.go(guard, Trip::to(DVec3::new(15.0, 0.0, 12.0)))?;
//! let outcome = loop {
//!     crowd.step(&level, 1.0 / 30.0)?;
//!     if let [CrowdEvent::TripEnded { outcome, .. }] = crowd.events() {
//!         break *outcome;
//!     }
//! };
//! assert_eq!(outcome, Outcome::Arrived);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod avoid;
mod bodies;
mod checks;
mod clock;
mod contacts;
mod crowd;
mod def;
mod drive;
mod error;
mod follow;
mod gait;
mod grid;
mod id;
mod integrate;
mod locomotion;
mod memory;
mod narrows;
mod outbox;
mod parallel;
mod path;
mod piles;
mod place;
mod plane;
mod planning;
mod prefetch;
mod presence;
mod recovery;
mod report;
mod request;
mod route;
mod rovers;
mod scene;
mod simd;
mod sort;
mod traffic;
mod transit;
mod whiskers;

pub use crowd::{Crowd, CrowdSettings, LONGEST_STEP};
pub use def::{Avoidance, BodyDef, Flight, Limits, Mover, Navigation, Space};
pub use error::CrowdError;
pub use gait::{Cycle, Gait, GaitClip, Stop, Stride};
pub use id::BodyId;
pub use parallel::on_this_thread;
#[cfg(feature = "threads")]
pub use parallel::worth_threads;
pub use report::{Body, Controls, Counters, CrowdEvent, LinkKind, Outcome, Status};
pub use request::{Facing, Steering, Trip, TripId};
#[doc(hidden)]
pub use whiskers::Feeler;
pub use whiskers::{Whisker, WhiskerHit, WhiskerId};
