//! The crowd's time.

/// Seconds between one body's decisions, and between rounds of claims. Moving happens every tick.
pub(crate) const DECISION_SECONDS: f64 = 0.1;

/// Seconds for which a body counts as near a player after it was last found to be.
pub(crate) const NEAR_SECONDS: f64 = 2.5 * DECISION_SECONDS;
