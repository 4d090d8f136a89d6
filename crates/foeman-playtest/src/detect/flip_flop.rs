//! Going back and forth between behaviors.

use std::collections::VecDeque;

use foeman::Name;

use super::{Issues, Mistake, Motion, Step, issues::Symptom};

const FLIP_FLOP: Symptom = Symptom {
    kind: Mistake::FlipFlop,
    cure: "raise `interrupt_after` or `think.momentum`, and replace a score that jumps at a threshold with a `ramp`",
};

/// More changes than this for each return to a choice are not needed to see it.
const REMEMBERED: usize = 3;

/// A behavior and its target.
type Choice = (Option<Name>, Option<usize>);

#[derive(Default)]
pub(super) struct FlipFlop {
    choice: Choice,
    /// The choices that it left of late, and when.
    left: VecDeque<(f64, Choice)>,
}

impl FlipFlop {
    pub(super) fn watch(&mut self, step: &Step, time: f64, issues: &mut Issues) {
        // A pose log names no targets. foeman's agents lack a behavior only when the game has
        // staggered them or given an order, which is no choice of theirs.
        let (me, is_log) = (step.me, step.me.motion == Motion::Unknown);
        let target = me.target.filter(|_| !is_log);
        if (self.choice.0.as_ref(), self.choice.1) == (me.behavior, target)
            || !is_log && me.behavior.is_none()
        {
            return;
        }
        let left = std::mem::replace(&mut self.choice, (me.behavior.cloned(), target));
        let (most, within) =
            (issues.thresholds.flip_flop_returns, issues.thresholds.flip_flop_seconds);
        self.left.retain(|(when, _)| time - when <= within);
        self.left.push_back((time, left.clone()));

        let choices = || self.left.iter().map(|(_, choice)| choice).chain([&self.choice]);
        let returns = choices()
            .zip(0..)
            .filter(|&(choice, earlier)| choices().take(earlier).any(|it| it == choice));
        if returns.count() >= most {
            let [one, other] =
                [left.0.as_ref(), me.behavior].map(|name| name.map_or("nothing", Name::as_str));
            let between = if one == other {
                format!("targets of {one}")
            } else {
                format!("{one} and {other}")
            };
            let (count, since) = (self.left.len(), self.left[0].0);
            let evidence =
                format!("flips between {between}, {count} times in {:.1} s", time - since);
            issues.add(FLIP_FLOP.seen(me.who, [since, time], me.at, evidence));
        }
        if self.left.len() > REMEMBERED * most {
            self.left.pop_front();
        }
    }
}
