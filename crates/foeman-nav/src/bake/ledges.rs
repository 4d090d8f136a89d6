//! Taking away ledges that are too narrow to be treads, so that a moulded wall is not a stair.

use super::budget::{Budget, OverBudget};
use super::floor::{Floor, carve};
use super::joints::{Joint, Joints};
use super::rect::{Rect, shared};
use super::rules::Rules;

/// A way across some floors, straight along an axis.
#[derive(Clone, Copy)]
struct Climb {
    /// The joint that is crossed next, cut down to the width of the way.
    joint: Joint,
    /// The sum of the steps so far.
    climbed: f64,
    /// Cells since the first step.
    walked: i32,
}

/// Takes the first cell off each step up that others follow so closely that they add up to more than
/// one step. Says whether there were any.
pub(super) fn remove(
    floors: &mut Vec<Floor>,
    joints: &Joints,
    rules: &Rules,
    budget: &mut Budget,
) -> Result<bool, OverBudget> {
    let (mut rungs, mut open) = (Vec::new(), Vec::new());
    for (joint, onto) in joints.all.iter().flat_map(|joint| [(joint, 0), (joint, 1)]) {
        let (axis, ledge) = (usize::from(joint.axis), joint.floors[onto]);
        let depth = |floor: u32| floors[floor as usize].rect.size()[axis];
        let rise = |joint: &Joint, along: f64| {
            let heights = joint.heights(floors, along);
            heights[onto] - heights[1 - onto]
        };
        let is_no_step = |along: i32| rise(joint, along.into()) <= rules.tolerance;
        if depth(ledge) > rules.gap_in_cells || joint.span.into_iter().all(is_no_step) {
            continue;
        }
        let first_cell = joint.lines(floors)[0] + onto as i32 - 1;
        let parts = joint.level_parts(floors, rules.tolerance);
        open.extend(parts.map(|joint| Climb { joint, climbed: 0.0, walked: 0 }));
        while let Some(Climb { joint, climbed, walked }) = open.pop() {
            let (span, floor) = (joint.span, joint.floors[onto]);
            let climbed = climbed + rise(&joint, f64::from(span[0] + span[1]) / 2.0);
            if climbed > rules.step && walked > 0 {
                rungs.push((ledge, Rect::new(axis, [first_cell, first_cell + 1], span)));
            } else if climbed > rules.tolerance && walked + depth(floor) <= rules.gap_in_cells {
                let (ahead, walked) = (joints.on(floor, axis, onto == 1), walked + depth(floor));
                budget.spend(ahead.len())?;
                open.extend(ahead.filter_map(|(_, next)| {
                    let joint = Joint { span: shared(next.span, span)?, ..*next };
                    Some(Climb { joint, climbed, walked })
                }));
            }
        }
        budget.hold(rungs.len())?;
    }
    let has_any = !rungs.is_empty();
    carve(floors, rungs);
    Ok(has_any)
}
