//! How behaviors last failed, so that an agent drops what does not work.

use foeman_base::{AgentId, ObjectId, mix};
use foeman_cast::Behavior;
use foeman_scene::Failure;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::choice::{Choice, Focus};

/// The wait after a failure grows with each in a row, up to this many times `retry_after`.
const LONGEST_BACK_OFF: u16 = 4;
/// A sequence replays its first steps on each retry, so its wait doubles, up to this many times.
const MOST_DOUBLINGS: u16 = 5;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct FailureRecord {
    pub(crate) failed_at: f64,
    /// Consecutive failures.
    pub(crate) failures: u16,
    /// The subjects of the last failure, since failing on one target does not bar the behavior for
    /// another. Stored as a [digest](Focus::digest), which halves the size of the record.
    pub(crate) failed_on: u32,
    /// The most recent failure.
    pub(crate) failure: Option<Failure>,
    /// At the last `Unreachable` failure, the target stood on ground that no path joins.
    pub(crate) was_cut_off: bool,
}

impl Focus {
    /// A 32-bit hash. A collision only makes one choice wait for another's retry.
    pub(crate) fn digest(self) -> u32 {
        let [target, ally] = [self.target, self.ally].map(|id| id.map_or(0, AgentId::to_bits));
        let ids = [target, ally, self.object.map_or(0, ObjectId::to_bits)];
        (ids.into_iter().fold(0, mix) >> 32) as u32
    }
}

/// A record for each behavior that has ever failed, with that behavior's index.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Failures(pub(crate) SmallVec<[(u16, FailureRecord); 2]>);

impl Failures {
    #[inline]
    pub(crate) fn of(&self, behavior: usize) -> &FailureRecord {
        let entry = self.0.iter().find(|it| usize::from(it.0) == behavior);
        entry.map_or(&FailureRecord::NONE, |it| &it.1)
    }

    /// The behavior's record, which it is given if it has none.
    pub(crate) fn entry(&mut self, behavior: usize) -> &mut FailureRecord {
        let index = self.0.iter().position(|it| usize::from(it.0) == behavior);
        let index = index.unwrap_or_else(|| {
            self.0.push((behavior as u16, FailureRecord::NONE));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    /// Ends a behavior's run of failures.
    pub(crate) fn note_success(&mut self, behavior: usize) {
        if self.of(behavior).failures > 0 {
            self.entry(behavior).failures = 0;
        }
    }

    pub(crate) fn note(&mut self, choice: Choice, failure: Failure, now: f64) {
        let record = self.entry(choice.behavior);
        record.failure = Some(failure);
        (record.failed_at, record.failed_on) = (now, choice.focus.digest());
        record.failures = record.failures.saturating_add(1);
    }
}

impl FailureRecord {
    const NONE: Self = Self {
        failed_at: f64::NEG_INFINITY,
        failures: 0,
        failed_on: 0,
        failure: None,
        was_cut_off: false,
    };

    pub(crate) fn back_off(&self, behavior: &Behavior) -> f64 {
        use Failure::{Blocked, Refused, Taken, TargetLost};
        let may_pass = matches!(self.failure, Some(Blocked | Refused(_) | Taken | TargetLost));
        match self.failures.checked_sub(1) {
            Some(repeats) if behavior.sequence.is_some() && !may_pass => {
                f64::from(1 << repeats.min(MOST_DOUBLINGS))
            }
            _ => self.failures.min(LONGEST_BACK_OFF).into(),
        }
    }
}
