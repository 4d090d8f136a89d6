//! What the crowd tells the game after a step.

use foeman_nav::LinkId;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::gait::Stride;
use crate::id::BodyId;
use crate::request::TripId;

/// A body as it stands after the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The middle of its underside; the centre of one that flies through a volume.
    pub at: DVec3,
    /// How far a flyer is above the ground; 0 for any other body.
    pub altitude: f64,
    /// A unit vector on the ground.
    pub facing: DVec2,
    /// How it really moved.
    pub velocity: DVec3,
    /// For [`Mover::Game`](crate::Mover::Game): how the game should move it over the last step's
    /// length of time. For other bodies it equals `velocity`.
    pub wanted_velocity: DVec3,
    /// As it was defined.
    pub radius: f64,
    /// As it was defined. One that flies through a volume reaches a radius above its centre.
    pub height: f64,
    /// Its right of way as a relative mass, for a physics engine: 1 at rest with priority 0.
    pub mass: f64,
    /// What it is doing.
    pub status: Status,
    /// The clip that moves it, if it has a gait and is walking.
    pub stride: Option<Stride>,
    /// How many of its routes so far took a search of their own.
    pub searches: u64,
}

/// What a body is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// It has nowhere to go.
    Resting,
    /// It has no route yet.
    Planning,
    /// It is on its way.
    Moving,
    /// It waits for its turn at a choke point, or for room.
    Waiting {
        /// The body that goes first.
        on: BodyId,
    },
    /// It is getting out of the way.
    Yielding {
        /// The body that needs the ground.
        to: BodyId,
    },
    /// It stepped aside, and is going back to its place.
    Returning,
    /// A pursuit is within its distance.
    There,
    /// It cannot get on, and has stopped pushing.
    Blocked {
        /// The body in the way; none if a wall or the game's physics stops it.
        by: Option<BodyId>,
    },
    /// A pursuit has come as near as the level allows, which is not near enough.
    Unreachable,
    /// The game is taking it along a link.
    OnLink,
    /// It is far from any ground that it can stand on.
    OffMesh,
    /// It is in a jump, a drop or a glide of its own.
    InAir,
    /// It waits for a platform to come, or to get to where it steps off.
    AwaitingPlatform,
}

/// How a trip ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// The body stopped within its arrival distance of the goal.
    Arrived,
    /// It stopped as near as the level allows, or beside others that were sent to the same place.
    Partial,
    /// Something was in the way, and there was no other way round.
    Blocked {
        /// The body in the way; none if a wall, the game's physics or a change to the level, such
        /// as a door that shut, stopped it.
        by: Option<BodyId>,
    },
    /// The body or its goal is far from any ground.
    OffMesh,
    /// It was given something else to do, or removed.
    Cancelled,
}

/// Something that happened in a step, or in a call since the step before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CrowdEvent {
    /// A trip ended.
    #[non_exhaustive]
    TripEnded {
        /// Who made it.
        body: BodyId,
        /// Which trip.
        trip: TripId,
        /// How it ended.
        outcome: Outcome,
    },
    /// A body has stopped gaining along its route, and is looking for a way on.
    #[non_exhaustive]
    Stuck {
        /// Who is stuck.
        body: BodyId,
        /// The body in the way, if there is one.
        by: Option<BodyId>,
    },
    /// A body with a gait starts a clip.
    #[non_exhaustive]
    Clip {
        /// Who plays it.
        body: BodyId,
        /// The clip, and where in it the body is at the end of the step.
        stride: Stride,
    },
    /// A body has a link to itself. With no `kind`, the game plays the jump or climb, and then calls
    /// [`Crowd::finish_link`](crate::Crowd::finish_link).
    #[non_exhaustive]
    LinkStarted {
        /// Who takes it.
        body: BodyId,
        /// Which link.
        link: LinkId,
        /// Present for a jump or drop that the level found. That one needs nothing of the game.
        kind: Option<LinkKind>,
        /// Where the body leaves the ground.
        from: DVec3,
        /// Where it lands. The place is kept free.
        to: DVec3,
    },
    /// A body is off a link: it finished, was teleported or was removed.
    #[non_exhaustive]
    LinkEnded {
        /// Who took it.
        body: BodyId,
        /// Which link.
        link: LinkId,
    },
}

/// A way through the air that a body has found for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LinkKind {
    /// It leaves the ground upwards.
    Jump,
    /// It lets itself fall.
    Drop,
}

impl LinkKind {
    pub(crate) fn of(flight: &foeman_nav::Trajectory) -> Option<Self> {
        Some(if flight.is_drop() { Self::Drop } else { Self::Jump })
    }
}

/// What a player would press to move as a body wants to, for a game whose physics has its own gravity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Controls {
    /// Its velocity over the ground, on a floor or in the air: x and z.
    pub run: DVec2,
    /// In the step in which it takes off, its speed upwards. Otherwise 0.
    pub jump: f64,
    /// It means to fall through the one-way floor that it is on.
    pub drop: bool,
    /// Present while it holds a ladder: its speed upwards.
    pub climb: Option<f64>,
}

/// The work done since the crowd was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counters {
    /// Whole routes planned.
    pub routes: u64,
    /// Routes mended near a body that had been pushed off them.
    pub repairs: u64,
    /// Nodes visited by both.
    pub nodes: u64,
    /// Of the routes and repairs, those that were a straight line and needed no search.
    pub by_line: u64,
    /// Those that were searched from face to face.
    pub by_faces: u64,
    /// Those that were long, and were searched from tile to tile.
    pub by_hierarchy: u64,
    /// Those that were read from a field which many bodies share.
    pub by_field: u64,
    /// Those whose goal was known to be out of reach before any search.
    pub unreachable: u64,
    /// Short searches among bodies, for a place to step aside or a way round.
    pub local_searches: u64,
    /// Requests that wait for a later step's budget.
    pub queued: u64,
}
