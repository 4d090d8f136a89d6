//! Checks on numbers that come from outside.

use glam::{DVec2, DVec3};

use crate::LevelError;
use crate::limits::MAX_COORDINATE;

pub(crate) fn number(
    what: &str,
    value: f64,
    fine: bool,
    expected: &'static str,
) -> Result<(), LevelError> {
    if fine {
        Ok(())
    } else {
        Err(LevelError::BadNumber { what: what.to_owned(), value, expected })
    }
}

fn coordinates(what: &str, values: impl IntoIterator<Item = f64>) -> Result<(), LevelError> {
    match values.into_iter().find(|value| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(value)) {
        Some(value) => {
            number(&format!("a coordinate of {what}"), value, false, "within 1e9 of zero")
        }
        None => Ok(()),
    }
}

pub(crate) fn places(what: &str, places: &[DVec2]) -> Result<(), LevelError> {
    coordinates(what, places.iter().flat_map(DVec2::to_array))
}

pub(crate) fn points(what: &str, points: &[DVec3]) -> Result<(), LevelError> {
    coordinates(what, points.iter().flat_map(DVec3::to_array))
}

/// A finite length, which may be zero.
pub(crate) fn length(what: &str, value: f64) -> Result<(), LevelError> {
    number(what, value, (0.0..=MAX_COORDINATE).contains(&value), "from 0 to 1e9")
}

/// A length above zero, which may be infinite.
pub(crate) fn height(what: &str, value: f64) -> Result<(), LevelError> {
    number(what, value, value > 0.0, "above zero")
}

pub(crate) fn outline(what: &str, corners: &[DVec2], least: usize) -> Result<(), LevelError> {
    if corners.len() < least {
        let problem = format!("needs at least {least} corners, and has {}", corners.len());
        return Err(shape(what, problem));
    }
    count("corners in one outline", corners.len(), crate::limits::MAX_CORNERS)?;
    places(what, corners)
}

pub(crate) fn count(what: &'static str, count: usize, limit: usize) -> Result<(), LevelError> {
    if count <= limit { Ok(()) } else { Err(LevelError::TooLarge { what, count, limit }) }
}

pub(crate) fn shape(what: &str, problem: impl Into<String>) -> LevelError {
    LevelError::BadShape { what: what.to_owned(), problem: problem.into() }
}

pub(crate) fn positive(what: &str, value: f64) -> Result<(), LevelError> {
    number(what, value, value > 0.0 && value <= MAX_COORDINATE, "above 0 and at most 1e9")
}
