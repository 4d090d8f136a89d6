//! Why an agent sees a target, or does not.

use foeman_base::AgentId;
use foeman_scene::Awareness;
use serde::{Deserialize, Serialize};

/// What multiplies the speed at which a target is noticed. With all at 1 it takes `senses.notice`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct NoticeFactors {
    /// 1 at half of `sight`, and more when nearer.
    pub distance: f64,
    /// From 1 straight ahead to 0.4 at the edge of the view.
    pub angle: f64,
    /// From 1 when still to 2.25 at a run.
    pub motion: f64,
    /// The light on it, made up by `in_the_dark`.
    pub light: f64,
    /// 0.6 when crouched.
    pub stance: f64,
    /// The share of four points of its body that are in the open.
    pub cover: f64,
    /// More than 1 after an alarm, and for a target that is being sought.
    pub wariness: f64,
}

impl NoticeFactors {
    /// Each with its name.
    pub fn all(&self) -> [(&'static str, f64); 7] {
        let Self { distance, angle, motion, light, stance, cover, wariness } = *self;
        [
            ("distance", distance),
            ("angle", angle),
            ("motion", motion),
            ("light", light),
            ("stance", stance),
            ("cover", cover),
            ("wariness", wariness),
        ]
    }

    /// Their product.
    pub fn product(&self) -> f64 {
        self.all().iter().map(|it| it.1).product()
    }
}

/// Why a body cannot be seen at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Unseen {
    /// It is beyond `sight`.
    TooFar,
    /// It is outside the `field_of_view`.
    OutOfView,
    /// Something is in the way.
    Hidden,
    /// No light falls on it.
    Dark,
}

/// Why an agent sees a target, or does not, at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sighting {
    /// Whom it is about.
    pub target: AgentId,
    /// How far the agent has noticed it.
    pub state: Awareness,
    /// The meter, from 0 to 1.
    pub awareness: f64,
    /// How far off it truly is.
    pub distance: f64,
    /// Degrees from straight ahead.
    pub angle: f64,
    /// The light on it, from 0 to 1.
    pub light: f64,
    /// Whether it is within `touch`, where nothing else but a wall matters.
    pub is_touching: bool,
    /// None if it can be seen.
    pub unseen: Option<Unseen>,
    /// They count only for an agent that notices by degrees.
    pub factors: NoticeFactors,
    /// The seconds in which an empty meter would fill; 0 for at once.
    pub seconds: Option<f64>,
}
