//! Where one can step from one floor to the next.

use glam::{DVec2, IVec2, Vec2Swizzles};

use super::budget::{Budget, OverBudget};
use super::floor::Floor;
use super::rect::{Span, point, shared};
use super::rules::Rules;

/// A stretch of a floor's side, on a line across some axis.
#[derive(Clone, Copy)]
pub(super) struct Border {
    pub(super) line: i32,
    pub(super) span: Span,
    pub(super) floor: u32,
}

/// A stretch along which two floors face each other, and one can step between them.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    /// The axis that one moves along to cross it.
    pub(super) axis: u8,
    /// The floor before it on that axis, and the floor after.
    pub(super) floors: [u32; 2],
    pub(super) span: Span,
}

/// The joints between floors that abut.
pub(super) struct Joints {
    pub(super) all: Vec<Joint>,
    /// The joints on each side of each floor, in order along it.
    by_side: Vec<u32>,
    starts: Vec<u32>,
}

/// The side of least or greatest coordinate on an axis, numbered among those of all floors.
fn side(floor: u32, axis: usize, is_far: bool) -> usize {
    4 * floor as usize + 2 * axis + usize::from(is_far)
}

impl Joint {
    /// The lines of the two sides that face each other. They are the same if the floors abut.
    pub(super) fn lines(&self, floors: &[Floor]) -> Span {
        let [before, after] = self.floors.map(|floor| floors[floor as usize].rect);
        [before.max[self.axis.into()], after.min[self.axis.into()]]
    }

    pub(super) fn ends(&self, floors: &[Floor]) -> [IVec2; 2] {
        let line = self.lines(floors)[0];
        self.span.map(|along| point(self.axis.into(), line, along))
    }

    /// The heights of the two floors at a place along it.
    pub(super) fn heights(&self, floors: &[Floor], along: f64) -> [f64; 2] {
        let [near, far] = self.lines(floors);
        let height = |floor: u32, line: i32| {
            let at = DVec2::new(line.into(), along);
            floors[floor as usize].height_at(if self.axis == 0 { at } else { at.yx() })
        };
        [height(self.floors[0], near), height(self.floors[1], far)]
    }

    /// The same joint, less the cells at which the step is too high or has too little head room.
    fn passable(self, floors: &[Floor], rules: &Rules) -> Option<Self> {
        let [from, to] = self.span;
        let [before, after] = self.floors.map(|floor| floors[floor as usize].ceiling);
        // More room than a step is needed, or a floor would join one that it could step over.
        let room = (rules.head_room - rules.tolerance).max(rules.step.midpoint(rules.head_room));
        let highest = before.min(after) - room;
        let margins = |along: f64| {
            let [a, b] = self.heights(floors, along);
            [rules.step - (a - b), rules.step - (b - a), highest - a, highest - b]
        };
        let first = margins(f64::from(from) + 0.5);
        let last = if to - from == 1 { first } else { margins(f64::from(to) - 0.5) };
        if first.iter().chain(&last).all(|&margin| margin >= 0.0) {
            return Some(self);
        }
        let mut span = self.span;
        for (first, last) in first.into_iter().zip(last) {
            let zero = || from + (first / (first - last) * f64::from(to - from - 1)) as i32 + 1;
            span = match (first >= 0.0, last >= 0.0) {
                (true, true) => span,
                (true, false) => shared(span, [from, zero()])?,
                (false, true) => shared(span, [zero(), to])?,
                (false, false) => return None,
            };
        }
        Some(Self { span, ..self })
    }

    /// The same joint in parts, along each of which neither floor rises by more than this.
    pub(super) fn level_parts(
        self,
        floors: &[Floor],
        rise: f64,
    ) -> impl Iterator<Item = Self> + use<> {
        let [from, to] = self.span.map(i64::from);
        let [[a, b], [c, d]] = self.span.map(|along| self.heights(floors, along.into()));
        let count = (((a - c).abs().max((b - d).abs()) / rise) as i64).min(to - from - 1) + 1;
        let at = move |part: i64| (from + (to - from) * part / count) as i32;
        (0..count).map(move |part| Self { span: [at(part), at(part + 1)], ..self })
    }
}

/// Puts borders in the order that [`join`] needs.
pub(super) fn sort(borders: &mut [Border]) {
    // No coordinate is below zero. The floor makes the order total.
    let place = |it: &Border| (it.line as u64) << 32 | it.span[0] as u64;
    borders.sort_unstable_by_key(|it| u128::from(place(it)) << 32 | u128::from(it.floor));
}

/// Adds the joints from the far borders of floors to the near borders that are `gap` cells further on.
pub(super) fn join(
    floors: &[Floor],
    (axis, gap): (usize, i32),
    [far, near]: [&[Border]; 2],
    rules: &Rules,
    budget: &mut Budget,
    joints: &mut Vec<Joint>,
) -> Result<(), OverBudget> {
    let mut lists = [far, near];
    while let [[far, ..], [near, ..]] = lists {
        // The border that starts first meets those of the other list that start before its end.
        let is_near = (near.line, near.span[0]) < (far.line + gap, far.span[0]);
        let (own, line) = if is_near { (near, near.line - gap) } else { (far, far.line + gap) };
        let others = lists[usize::from(!is_near)].iter();
        for other in others.take_while(|other| other.line == line && other.span[0] < own.span[1]) {
            budget.spend(1)?;
            let pair = if is_near { [other.floor, own.floor] } else { [own.floor, other.floor] };
            let span = [other.span[0], own.span[1].min(other.span[1])];
            joints.extend(Joint { axis: axis as u8, floors: pair, span }.passable(floors, rules));
        }
        lists[usize::from(is_near)].split_off_first();
    }
    Ok(())
}

impl Joints {
    pub(super) fn new(
        floors: &[Floor],
        rules: &Rules,
        budget: &mut Budget,
    ) -> Result<Self, OverBudget> {
        budget.hold(floors.len())?;
        let mut all = Vec::with_capacity(2 * floors.len());
        for axis in 0..2 {
            let [near, far] = [0, 1].map(|end| {
                let border = |(own, floor): (&Floor, u32)| Border {
                    line: own.rect.span(axis)[end],
                    span: own.rect.span(1 - axis),
                    floor,
                };
                let mut borders: Vec<_> = floors.iter().zip(0..).map(border).collect();
                sort(&mut borders);
                borders
            });
            join(floors, (axis, 0), [&far, &near], rules, budget, &mut all)?;
        }
        let joints = Self::index(all, floors.len());
        let doubled = joints.doubled();
        if !doubled.contains(&true) {
            return Ok(joints);
        }
        let kept = joints.all.into_iter().zip(doubled).filter(|(_, is_doubled)| !is_doubled);
        Ok(Self::index(kept.map(|(joint, _)| joint).collect(), floors.len()))
    }

    /// For each joint, whether it overlaps an earlier one on the same side of a floor. A mesh cannot
    /// fork, but a step that is nearly as high as the head room can reach two floors.
    fn doubled(&self) -> Vec<bool> {
        let mut is_doubled = vec![false; self.all.len()];
        for ends in self.starts.windows(2).filter(|ends| ends[1] - ends[0] > 1) {
            let mut reached = 0;
            for &joint in &self.by_side[ends[0] as usize..ends[1] as usize] {
                let [from, to] = self.all[joint as usize].span;
                is_doubled[joint as usize] |= from < reached;
                if !is_doubled[joint as usize] {
                    reached = to;
                }
            }
        }
        is_doubled
    }

    fn index(all: Vec<Joint>, floors: usize) -> Self {
        let sides = |it: &Joint| [0, 1].map(|end| side(it.floors[end], it.axis.into(), end == 0));
        let mut starts = vec![0; 4 * floors + 1];
        all.iter().flat_map(sides).for_each(|side| starts[side] += 1);
        (1..starts.len()).for_each(|side| starts[side] += starts[side - 1]);
        let mut by_side = vec![0; 2 * all.len()];
        for (number, joint) in all.iter().enumerate().rev() {
            for side in sides(joint) {
                starts[side] -= 1;
                by_side[starts[side] as usize] = number as u32;
            }
        }
        for ends in starts.windows(2).filter(|ends| ends[1] - ends[0] > 1) {
            by_side[ends[0] as usize..ends[1] as usize].sort_by_key(|&it| all[it as usize].span[0]);
        }
        Self { all, by_side, starts }
    }

    /// The joints on one side of a floor, with their numbers, in order along it.
    pub(super) fn on(
        &self,
        floor: u32,
        axis: usize,
        is_far: bool,
    ) -> impl DoubleEndedIterator<Item = (usize, &Joint)> + ExactSizeIterator {
        let side = side(floor, axis, is_far);
        let numbers = &self.by_side[self.starts[side] as usize..self.starts[side + 1] as usize];
        numbers.iter().map(|&number| (number as usize, &self.all[number as usize]))
    }
}
