//! Points and directions.

use foeman::{DVec2, DVec3};

use crate::abi::{Growable, Result, slice};

/// A point or a direction, with Y up. A 2D game puts its own y in z.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FoemanVec3 {
    /// Along the ground.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// Along the ground.
    pub z: f64,
}

/// A point or a direction on the ground.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FoemanVec2 {
    /// As in space.
    pub x: f64,
    /// As in space.
    pub z: f64,
}

impl Growable for FoemanVec3 {}

impl From<FoemanVec3> for DVec3 {
    fn from(FoemanVec3 { x, y, z }: FoemanVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<DVec3> for FoemanVec3 {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<FoemanVec2> for DVec2 {
    fn from(FoemanVec2 { x, z }: FoemanVec2) -> Self {
        Self { x, y: z }
    }
}

impl From<DVec2> for FoemanVec2 {
    fn from(DVec2 { x, y }: DVec2) -> Self {
        Self { x, z: y }
    }
}

impl FoemanVec2 {
    /// A facing that was left zero is +X.
    pub(crate) fn as_facing(self) -> DVec2 {
        if self == Self::default() { DVec2::X } else { self.into() }
    }
}

/// The caller's array, as the core's own type.
pub(crate) unsafe fn converted<C: Copy, T: From<C>>(
    first: *const C,
    count: usize,
    name: &str,
) -> Result<Vec<T>> {
    Ok(slice(first, count, name)?.iter().map(|&item| item.into()).collect())
}
