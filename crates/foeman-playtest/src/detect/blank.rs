//! An agent with nowhere to go that should still be doing something.

use foeman::Name;

use super::{Frame, Issues, Mistake, Motion, Step, issues::Symptom};

const AT_A_LOSS: Symptom = Symptom {
    kind: Mistake::DoingNothing,
    cure: "every behavior scores zero or has failed: add one that always applies to a known target, such as `chase` or `take_cover`",
};
const FROZEN: Symptom = Symptom {
    kind: Mistake::DoingNothing,
    cure: "give it something to fall back on when nothing else applies, if only looking about",
};
const STRANDED: Symptom = Symptom {
    kind: Mistake::DoingNothing,
    cure: "spawn it on ground that is wide enough for its body; `foeman level` shows where that is",
};

/// The behavior of an agent whose own all score zero.
const FALLBACK: &str = "(puzzled)";

/// Whether it runs no behavior of its own.
pub(super) fn is_blank(behavior: Option<&Name>) -> bool {
    behavior.is_none_or(|name| name == FALLBACK)
}

/// Since when each has held.
#[derive(Default)]
pub(super) struct Blank([Option<f64>; 3]);

impl Blank {
    pub(super) fn watch(&mut self, step: &Step, frame: &Frame, issues: &mut Issues) {
        let me = step.me;
        let is_free = frame.subject(me).has_mind && step.open_goal.is_none() && step.is_standing();
        let is_at_a_loss = is_free && me.knows_a_target && is_blank(me.behavior);
        let is_frozen = is_free && me.goal.is_none() && me.behavior.is_none() && step.turn == 0.0;
        let is_stranded = me.motion == Motion::OffTheFloor;
        let hesitation = issues.thresholds.doing_nothing_seconds;
        let signs = [
            (is_at_a_loss, hesitation, AT_A_LOSS, "knows of a target, and has no behavior to run"),
            (is_frozen, 2.0 * hesitation, FROZEN, "stands frozen, with no behavior"),
            (is_stranded, hesitation, STRANDED, "is not on ground that it can walk on"),
        ];
        for (since, (holds, patience, symptom, evidence)) in self.0.iter_mut().zip(signs) {
            *since = holds.then(|| since.unwrap_or(frame.time));
            if let Some(since) = since.filter(|since| frame.time - since >= patience) {
                issues.add(symptom.seen(me.who, [since, frame.time], me.at, evidence.to_owned()));
            }
        }
    }
}
