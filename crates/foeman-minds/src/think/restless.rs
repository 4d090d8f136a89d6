//! Settles a mind that goes round several choices and stays with none. The bar on going straight back
//! holds only the last choice, and so does not see a round of three.

use foeman_cast::Personality;
use foeman_scene::Ending;

use crate::mind::{Action, Mind};

/// A choice that is left within these seconds, with no attack made, has done nothing.
const BRIEF_SECONDS: f64 = 1.0;

/// The seconds for which such a choice counts against a mind.
fn memory(personality: &Personality) -> f64 {
    2.0 * personality.think.no_return
}

impl Mind {
    pub(crate) fn note_restlessness(
        &mut self,
        personality: &Personality,
        action: &Action,
        ending: Ending,
        now: f64,
    ) {
        let is_its_own_doing =
            matches!(ending, Ending::Outscored | Ending::Finished | Ending::Failed(_));
        if action.has_attacked {
            self.restless_until = f64::NEG_INFINITY;
        } else if is_its_own_doing && now - action.started_at < BRIEF_SECONDS {
            let memory = memory(personality);
            self.restless_until = self.restless_until.clamp(now, now + memory) + memory;
        }
    }

    /// The seconds for which a behavior may not take over, if any. After two brief choices, none may
    /// that the mind has lately left.
    pub(crate) fn restless_for(
        &self,
        personality: &Personality,
        behavior: usize,
        now: f64,
    ) -> Option<f64> {
        let memory = memory(personality);
        let until = (self.restless_until - memory).min(self.ended_at[behavior] + memory);
        Some(until - now).filter(|&seconds| seconds > 0.0)
    }
}
