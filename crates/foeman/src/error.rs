//! The ways in which a call on a world can be refused.

use foeman_base::Name;
use foeman_cast::limits;
use foeman_crowd::CrowdError;
use foeman_scene::TooManyTeams;
use foeman_text::{quote, suggest};
use glam::DVec3;

/// The result of a call on a world.
pub(crate) type Accepted<T> = Result<T, WorldError>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The handle names an agent or player that has been removed.
    #[error("that agent has been removed")]
    NoSuchAgent,
    /// The handle names an object that has been removed.
    #[error("that object has been removed")]
    NoSuchObject,
    /// The behavior has been finished or cancelled already.
    #[error("that behavior is over")]
    NoSuchAction,
    /// The handle names a director that has been removed.
    #[error("that director has been removed")]
    NoSuchDirector,
    /// The handle names a squad that has disbanded.
    #[error("that squad has disbanded")]
    NoSuchSquad,
    /// The spawn has been answered already, or the time for that has run out.
    #[error("that spawn no longer waits for an answer")]
    NoSuchProposal,
    /// There would be more than [`limits::DIRECTORS`].
    #[error("a world holds at most {} directors", limits::DIRECTORS)]
    TooManyDirectors,
    /// The call needs a body, and the dead have none.
    #[error("that agent is dead")]
    Dead,
    /// The call needs a body, and a [sleeper](crate::World::sleep) has none.
    #[error("that agent is asleep")]
    Asleep,
    /// The call needs a mind, and a player or an agent without behaviors has none.
    #[error("that is a player, or an agent with no behaviors")]
    NoMind,
    /// The call is for players only.
    #[error("that is an agent, which turns and crouches by itself")]
    NotAPlayer,
    /// The call is for the dead only.
    #[error("that agent is alive")]
    Alive,
    /// The call needs an object from [`World::add_lamp`](crate::World::add_lamp).
    #[error("that object is not a lamp")]
    NotALamp,
    /// There would be more than [`limits::LAMPS`].
    #[error("a world holds at most {} lamps", limits::LAMPS)]
    TooManyLamps,
    /// A name is not in the cast.
    #[error("unknown {what} {}: {help}", quote(.name))]
    #[non_exhaustive]
    Unknown {
        /// Such as `personality` or `stat`.
        what: &'static str,
        /// What was given.
        name: Name,
        /// The nearest known name, or some of them.
        help: String,
    },
    /// A new cast lacks the personality of a living agent.
    #[error("the new cast has no {}, and an agent of that personality is alive", quote(.0))]
    PersonalityInUse(Name),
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
    /// There would be more than [`limits::TEAMS`].
    #[error("a world holds at most {} teams", limits::TEAMS)]
    TooManyTeams,
    /// The crowd refused to move a body so.
    #[error(transparent)]
    Crowd(#[from] CrowdError),
}

impl WorldError {
    pub(crate) fn unknown<S: AsRef<str>>(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        Self::Unknown { what, name: name.into(), help: suggest(name, known) }
    }
}

/// The largest magnitude that the crowd accepts.
const LARGEST: f64 = 1e12;

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    value: f64,
    expected: &'static str,
) -> Accepted<()> {
    if holds { Ok(()) } else { Err(WorldError::BadValue { name, value, expected }) }
}

pub(crate) fn finite(name: &'static str, value: f64) -> Accepted<()> {
    require(value.is_finite(), name, value, "finite")
}

pub(crate) fn not_negative(name: &'static str, value: f64) -> Accepted<()> {
    require((0.0..=LARGEST).contains(&value), name, value, "from 0 to 1e12")
}

pub(crate) fn share(name: &'static str, value: f64) -> Accepted<()> {
    require((0.0..=1.0).contains(&value), name, value, "from 0 to 1")
}

pub(crate) fn positive(name: &'static str, value: f64) -> Accepted<()> {
    require(value > 0.0 && value <= LARGEST, name, value, "above 0, up to 1e12")
}

pub(crate) fn point(name: &'static str, point: DVec3) -> Accepted<()> {
    let check = |value: f64| require(value.abs() <= LARGEST, name, value, "from -1e12 to 1e12");
    point.to_array().into_iter().try_for_each(check)
}

impl From<TooManyTeams> for WorldError {
    fn from(_: TooManyTeams) -> Self {
        Self::TooManyTeams
    }
}
