//! Navigation meshes, any-angle paths and rays for bodies of any size.
//!
//! A [`Level`] holds the ground and what stands on it. For each [`BodySize`] it builds a [`Surface`],
//! on which that body is a point, and a [`Search`] finds paths over a surface.
//!
//! ```
//! use foeman_nav::*;
//!
//! let room = [(0.0, 0.0), (20.0, 0.0), (20.0, 10.0), (0.0, 10.0)].map(DVec2::from);
//! let pillar = Pillar::new(DVec2::new(10.0, 5.0), 1.0);
//! let mut level = Level::from_plan(&Plan::new([room]).with_pillars([pillar]))?;
//! let orc = level.prepare(BodySize::new(0.4, 1.8))?;
//!
//! let surface = level.surface(orc);
//! let from = surface.nearest(DVec3::new(2.0, 0.0, 5.0), 1.0).expect("there is floor here");
//! let (mut search, mut path) = (Search::default(), Path::default());
//! search.find(surface, &Query::new(from, DVec3::new(18.0, 0.0, 5.0), &Access::default()), &mut path);
//! assert_eq!(path.status, PathStatus::Complete);
//! assert!(path.length() > 16.0 && path.length() < 16.3);
//! # Ok::<(), LevelError>(())
//! ```
//!
//! Y is up. A [`DVec2`] is a place on the ground, and holds x and z.

mod access;
mod bake;
mod build;
mod check;
mod error;
#[doc(hidden)]
pub mod fetch;
mod geometry;
mod ids;
mod input;
mod level;
pub mod limits;
mod memo;
#[doc(hidden)]
pub mod plane;
mod scene;
mod search;
mod side;
mod sound;
mod space;
mod surface;
mod trajectory;
mod volume;

pub use access::Access;
pub use bake::{BakeSettings, Baked, bake};
pub use error::LevelError;
pub use geometry::Bounds;
pub use glam::{DVec2, DVec3};
pub use ids::{AreaId, ChunkId, DoorId, LinkId, ObstacleId, SurfaceId};
pub use input::{
    Area, BodySize, Chunk, Door, DoorState, Footprint, Grid, Jump, Link, Mesh, Obstacle, Pillar,
    Plan, Platform, SideView, Voxels, Walkable, Wall,
};
pub use level::{Block, Blueprint, Change, Floor, Level, Outline, Patch, Preparation};
pub use scene::Hit;
#[doc(hidden)]
pub use search::Flood;
pub use search::{Corner, Field, Method, Path, PathStatus, Query, Search, Work};
pub use side::{Foothold, LedgeRoute, LedgeSearch, Ledges, Move, MoveKind, Walker};
#[doc(hidden)]
pub use sound::{Arrival, Sound};
pub use surface::{FoundLink, Island, Passage, Ray, Spot, Summary, Surface, Traversal};
pub use trajectory::Trajectory;
pub use volume::{Volume, VolumeSearch};
