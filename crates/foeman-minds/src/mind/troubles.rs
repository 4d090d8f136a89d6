//! What a mind keeps about things that have gone wrong. Most minds have nothing of it.

use foeman_base::AgentId;
use foeman_scene::{Blast, Hazard};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::choice::Choice;
use super::failures::Failures;
use super::pooled::Part;
use super::setbacks::Setbacks;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Troubles {
    pub(crate) setbacks: Setbacks,
    pub(crate) failures: Failures,
    pub(crate) retreat: Option<Retreat>,
    pub(crate) evasion: Evasion,
    /// Its own side's shells and blows that will land nearby, the soonest first.
    pub(crate) blasts: Vec<Blast>,
    /// The last place that the agent could not reach or use.
    pub(crate) bad_place: Option<DVec3>,
}

impl Troubles {
    const NONE: Self = Self {
        setbacks: Setbacks(Vec::new()),
        failures: Failures(SmallVec::new_const()),
        retreat: None,
        evasion: Evasion::None,
        blasts: Vec::new(),
        bad_place: None,
    };
}

impl Part for Troubles {
    const BLANK: &Self = &Self::NONE;

    fn with_room() -> Self {
        Self { setbacks: Setbacks(Vec::with_capacity(2)), ..Self::NONE }
    }

    #[inline]
    fn clear_if_unused(&mut self) -> bool {
        let Self { setbacks, failures, retreat, evasion, blasts, bad_place } = self;
        matches!((retreat, evasion, bad_place), (None, Evasion::None, None))
            && setbacks.is_empty()
            && failures.0.is_empty()
            && blasts.is_empty()
    }
}

/// The last time that a behavior took the agent away from a target.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Retreat {
    /// The choice that caused the retreat.
    pub(crate) by: Choice,
    pub(crate) from: AgentId,
    /// Where that target was.
    pub(crate) from_at: DVec3,
    /// When the retreat last began, and how far the agent has got.
    pub(crate) time: f64,
    pub(crate) got_to: DVec3,
    /// Retreats with no attack between them.
    pub(crate) times: u32,
    /// Retreats in which the target stayed in sight or in place, so the agent caused the loop.
    pub(crate) loops: u32,
    /// The choice that has since brought the agent back.
    pub(crate) came_back_by: Option<Choice>,
    /// The choice that brought the agent back the time before.
    pub(crate) looped_by: Option<Choice>,
}

/// A hazard that the agent is avoiding, whatever its behavior.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) enum Evasion {
    #[default]
    None,
    /// Lasts until nearby blasts are over, or the agent would creep up to the edge in jerks.
    Blast {
        refuge: Option<DVec3>,
        /// The agent has turned its back on its target, having no time to back out.
        runs: bool,
        hazard: Hazard,
    },
    Ground {
        refuge: DVec3,
    },
    Stranded {
        until: f64,
    },
}

impl Evasion {
    pub(crate) fn hazard(self) -> Option<Hazard> {
        match self {
            Self::Blast { hazard, .. } => Some(hazard),
            Self::Ground { .. } => Some(Hazard::Ground),
            Self::None | Self::Stranded { .. } => None,
        }
    }
}
