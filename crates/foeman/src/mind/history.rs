//! What came of each behavior, so that an agent varies its play and leaves what does not work.

use foeman_pack::{Pack, mix};

use super::Focus;
use crate::behaviors::Behavior;
use crate::scene::is_due;
use crate::{AgentId, Ending, Failure, ObjectId, RuledOut};

/// The wait after a failure grows with each in a row, up to this many times `retry_after`.
const LONGEST_BACK_OFF: u16 = 4;

#[derive(Clone, Copy, Debug, Pack)]
pub(crate) struct Record {
    pub(crate) ended_at: f64,
    pub(crate) failed_at: f64,
    /// In a row.
    pub(crate) failures: u16,
    /// Failing on one target does not bar the behavior for another. This is a
    /// [digest](Focus::digest), which halves the record.
    failed_on: u32,
    /// It failed only for losing its target, which is no bar once that is seen again.
    lost_target: bool,
}

impl Focus {
    /// Two that differ have the same once in four billion times, and then one waits for a retry.
    fn digest(self) -> u32 {
        let [target, ally] = [self.target, self.ally].map(|id| id.map_or(0, AgentId::to_bits));
        let ids = [target, ally, self.object.map_or(0, ObjectId::to_bits)];
        (ids.into_iter().fold(0, mix) >> 32) as u32
    }
}

impl Default for Record {
    fn default() -> Self {
        let never = f64::NEG_INFINITY;
        Self {
            ended_at: never,
            failed_at: never,
            failures: 0,
            failed_on: Focus::default().digest(),
            lost_target: false,
        }
    }
}

impl Record {
    pub(super) fn note(&mut self, focus: Focus, ending: Ending, now: f64) {
        // One that another agent got to first has not been used, and so starts no cooldown.
        if ending != Ending::Failed(Failure::Taken) {
            self.ended_at = now;
        }
        match ending {
            Ending::Finished => self.failures = 0,
            Ending::Failed(failure) => {
                self.lost_target = failure == Failure::TargetLost;
                (self.failed_at, self.failed_on) = (now, focus.digest());
                self.failures = self.failures.saturating_add(1);
            }
            _ => {}
        }
    }

    pub(super) fn check(
        &self,
        behavior: &Behavior,
        focus: Focus,
        now: f64,
        sees_target: impl FnOnce() -> bool,
    ) -> Result<(), RuledOut> {
        let cool_at = self.ended_at + behavior.cooldown;
        let retry_at =
            self.failed_at + behavior.retry_after * f64::from(self.failures.min(LONGEST_BACK_OFF));
        if !is_due(cool_at, now) {
            Err(RuledOut::Cooldown(cool_at - now))
        } else if !is_due(retry_at, now)
            && self.failed_on == focus.digest()
            && !(self.lost_target && sees_target())
        {
            Err(RuledOut::Failed(retry_at - now))
        } else {
            Ok(())
        }
    }
}
