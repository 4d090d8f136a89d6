//! Cutting floors small beside steps.
//!
//! In the mesh, floors that meet at a step share corners at a height between their own. The slope
//! that this gives them has to end close by, or a whole room would tilt towards its doorstep.

use glam::IVec2;
use smallvec::SmallVec;

use super::floor::Floor;
use super::joints::{Joint, Joints};
use super::rect::Rect;
use super::rules::Rules;

/// Cells from a step within which the ground may slope.
const WIDEST_SLOPE: i32 = 3;

/// Says whether any floor was cut.
pub(super) fn isolate(floors: &mut Vec<Floor>, joints: &Joints, rules: &Rules) -> bool {
    let is_step = |joint: &Joint| {
        let heights = joint.span.map(|along| joint.heights(floors, along.into()));
        heights.iter().any(|[a, b]| (a - b).abs() > rules.tolerance / 2.0)
    };
    let is_step: Vec<bool> = joints.all.iter().map(is_step).collect();
    let key = |at: &IVec2| (at.x as u64) << 32 | at.y as u64;
    let steps = joints.all.iter().zip(&is_step).filter(|(_, is_step)| **is_step);
    let mut step_ends: Vec<u64> =
        steps.flat_map(|(it, _)| it.ends(floors)).map(|at| key(&at)).collect();
    step_ends.sort_unstable();
    step_ends.dedup();

    let (mut cut, mut corners) = (Vec::with_capacity(floors.len()), Vec::new());
    for (floor, number) in floors.iter().zip(0..) {
        let (mut rest, mut strips) = (floor.rect, SmallVec::<[Rect; 5]>::new());
        corners.clear();
        let sides = [(0, false), (0, true), (1, false), (1, true)];
        let is_large = floor.rect.size().max_element() > WIDEST_SLOPE;
        for (axis, is_far) in sides.into_iter().filter(|_| is_large) {
            let own = || joints.on(number, axis, is_far);
            let ends = own().flat_map(|(_, joint)| joint.ends(floors));
            corners.extend(ends.filter(|at| step_ends.binary_search(&key(at)).is_ok()));
            if floor.rect.size()[axis] > WIDEST_SLOPE && own().any(|(joint, _)| is_step[joint]) {
                let line = if is_far { rest.max[axis] - 1 } else { rest.min[axis] + 1 };
                let halves = rest.split(axis, line);
                strips.push(halves[usize::from(is_far)]);
                rest = halves[usize::from(!is_far)];
            }
        }
        for rect in strips.into_iter().chain([rest]) {
            cut_round(rect, &corners, &mut |rect| cut.push(floor.part(rect)));
        }
    }
    std::mem::replace(floors, cut).len() < floors.len()
}

/// Divides a rectangle until no part that touches one of the corners reaches far from it.
fn cut_round(rect: Rect, corners: &[IVec2], keep: &mut impl FnMut(Rect)) {
    let cut_for = |at: IVec2| {
        let is_touched = at.cmpge(rect.min).all() && at.cmple(rect.max).all();
        (0..2).filter(|_| is_touched).find_map(|axis| match rect.span(axis) {
            [from, _] if at[axis] - from > WIDEST_SLOPE => Some((axis, at[axis] - 1)),
            [_, to] if to - at[axis] > WIDEST_SLOPE => Some((axis, at[axis] + 1)),
            _ => None,
        })
    };
    let corners: SmallVec<[IVec2; 16]> =
        corners.iter().copied().filter(|&at| cut_for(at).is_some()).collect();
    match corners.get(corners.len() / 2).and_then(|&at| cut_for(at)) {
        Some((axis, line)) => {
            rect.split(axis, line).into_iter().for_each(|half| cut_round(half, &corners, keep))
        }
        None => keep(rect),
    }
}
