use foeman_base::AgentId;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// One chase, which may pass from behavior to behavior.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pursuit {
    pub(crate) target: Option<AgentId>,
    pub(crate) last_at: f64,
    /// The least distance so far, and when the chaser last gained or had no need to.
    pub(crate) nearest: f64,
    pub(crate) gained_at: f64,
    /// Since when the target has been in range without coming much nearer, and its distance then.
    pub(crate) trailing: Option<(f64, f64)>,
    pub(crate) heading: DVec2,
    /// Radians to the right, since `lap_began`.
    pub(crate) turned: f64,
    pub(crate) lap_began: f64,
    /// The chaser's positions at its last two quarter turns, the earlier first.
    pub(crate) trail: [DVec3; 2],
    /// Until when the chaser doubles back along its trail to meet the target head on; 0 if not.
    pub(crate) doubles_back_until: f64,
}

impl Pursuit {
    pub(crate) const NONE: Self = Self {
        target: None,
        last_at: 0.0,
        nearest: 0.0,
        gained_at: 0.0,
        trailing: None,
        heading: DVec2::ZERO,
        turned: 0.0,
        lap_began: 0.0,
        trail: [DVec3::ZERO; 2],
        doubles_back_until: 0.0,
    };
}
