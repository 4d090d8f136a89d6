//! The ways in which a level can refuse its input.

/// Why a level could not be built, changed or loaded. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// A number is not finite, or is outside its range.
    #[error("{what} is {value}, but must be {expected}")]
    #[non_exhaustive]
    BadNumber {
        /// What the number stands for.
        what: String,
        /// The number that was given.
        value: f64,
        /// What would have been accepted.
        expected: &'static str,
    },
    /// A polygon, grid or mesh is malformed.
    #[error("{what} {problem}")]
    #[non_exhaustive]
    BadShape {
        /// Which shape.
        what: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The input is past one of the [`limits`](crate::limits).
    #[error("the level has {count} {what}, and the limit is {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// How many there are.
        count: usize,
        /// How many there may be.
        limit: usize,
    },
    /// There is nowhere to stand.
    #[error("the level has no floor to stand on")]
    NoFloor,
    /// A handle names something that was removed, or that belongs to another level.
    #[error("this level has no such {what}")]
    #[non_exhaustive]
    Stale {
        /// The kind of thing that the handle names.
        what: &'static str,
    },
    /// The bytes are not an intact saved level that this release can read.
    #[error("the saved level cannot be read: {problem}")]
    #[non_exhaustive]
    BadSave {
        /// What is wrong with them.
        problem: String,
    },
}
