use super::Jump;

/// The room that a body needs: an upright cylinder.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodySize {
    /// How far its centre keeps from walls. Zero is a point.
    pub radius: f64,
    /// The head room that it needs.
    pub height: f64,
    /// How far above the ground it flies. Walls no higher than this do not block it.
    pub altitude: f64,
    /// Present if its surface is to have the jumps and drops that it can make.
    pub jump: Option<Jump>,
}

impl BodySize {
    /// A body that walks.
    pub const fn new(radius: f64, height: f64) -> Self {
        Self { radius, height, altitude: 0.0, jump: None }
    }

    foeman_base::setters! {
        with_altitude(altitude: f64);
        with_jump(jump: impl Into<Option<Jump>>) => jump.into();
    }
}

impl Default for BodySize {
    /// A person, in metres.
    fn default() -> Self {
        Self::new(0.4, 1.8)
    }
}
