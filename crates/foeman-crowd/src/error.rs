//! The ways in which a call on a crowd can be refused.

use foeman_nav::LevelError;
use glam::DVec3;

/// Why a call was refused. A refused call changes nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CrowdError {
    /// The handle names a body that has been removed.
    #[error("that body has been removed")]
    NoSuchBody,
    /// A number is not finite, or lies outside its range.
    #[error("`{name}` is {value}, but must be {expected}")]
    #[non_exhaustive]
    BadValue {
        /// The field or argument.
        name: &'static str,
        /// What was given.
        value: f64,
        /// What would be accepted, in words.
        expected: &'static str,
    },
    /// A player was given an order.
    #[error("a player takes no orders: report where it is instead")]
    IsPlayer,
    /// A position was reported for a body that the crowd moves.
    #[error("the crowd moves this body: teleport it, or define it as moved by the game")]
    MovedByCrowd,
    /// A link was finished by a body that is not on one.
    #[error("that body is not on a link")]
    NotOnLink,
    /// A path was asked for a size of body that the level has no surface for.
    #[error("the level is not prepared for that body")]
    NotPrepared,
    /// A walker was put in a level that has no ground.
    #[error("a voxel map has no ground: only flyers can be put in one")]
    NoGround,
    /// The ray is not one of those asked for in the last step.
    #[error("that ray was not asked for in the last step")]
    NoSuchRay,
    /// The level could not be prepared for a body of this size.
    #[error(transparent)]
    Level(#[from] LevelError),
}

/// Beyond this a position has too few bits left for a step, and squares of speeds overflow `f32`.
const LARGEST: f64 = 1e12;

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    value: f64,
    expected: &'static str,
) -> Result<(), CrowdError> {
    if holds && value.abs() <= LARGEST {
        Ok(())
    } else {
        Err(CrowdError::BadValue { name, value, expected })
    }
}

pub(crate) fn positive(name: &'static str, value: f64) -> Result<(), CrowdError> {
    require(value > 0.0, name, value, "above 0 and at most 1e12")
}

pub(crate) fn not_negative(name: &'static str, value: f64) -> Result<(), CrowdError> {
    require(value >= 0.0, name, value, "from 0 to 1e12")
}

pub(crate) fn finite(name: &'static str, vector: DVec3) -> Result<(), CrowdError> {
    vector.to_array().into_iter().try_for_each(|v| require(true, name, v, "from -1e12 to 1e12"))
}
