//! How a game's vectors lie in foeman's space, where Y is up.

use foeman::{DVec3, Level};
use godot::prelude::*;

use crate::{Outcome, read};

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Axes {
    /// Points are `Vector3`s. A `Vector2` that is given lies on the ground.
    #[default]
    Space,
    /// A `Vector2`'s y is foeman's z.
    Above,
    /// A `Vector2`'s y points down.
    Side,
}

impl Axes {
    pub(crate) fn of(level: &Level, is_2d: bool) -> Self {
        match is_2d {
            false => Self::Space,
            true if level.is_side_view() => Self::Side,
            true => Self::Above,
        }
    }

    pub(crate) fn read(self, value: &Variant) -> Outcome<DVec3> {
        if let Ok(at) = value.try_to_relaxed::<Vector3>() {
            return Ok(DVec3::new(at.x.into(), at.y.into(), at.z.into()));
        }
        let Ok(at) = value.try_to_relaxed::<Vector2>() else {
            return read::expected("a Vector2 or a Vector3", value);
        };
        Ok(match self {
            // A plain minus would make -0 of 0, which has other bits.
            Self::Side => DVec3::new(at.x.into(), 0.0 - f64::from(at.y), 0.0),
            _ => DVec3::new(at.x.into(), 0.0, at.y.into()),
        })
    }

    pub(crate) fn vector2(self, at: DVec3) -> Vector2 {
        Vector2::new(at.x as real, if self == Self::Side { 0.0 - at.y } else { at.z } as real)
    }
}
