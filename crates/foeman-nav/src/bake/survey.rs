//! Dividing the plan into rectangles until the ground in each is the same all over, or is one cell.
//!
//! The cuts follow the triangles, so a wall along an axis costs the same however long it is.

use glam::{DVec2, Vec3Swizzles};

use super::budget::{Budget, OverBudget};
use super::column::{Column, ScratchBuffers};
use super::facet::{Facet, Kind};
use super::floor::Floor;
use super::piece::{Clipper, Piece};
use super::rect::Rect;
use super::rules::Rules;

/// A rectangle with more pieces is cut near the middle of its longer side, which keeps the tree shallow.
const FEW_PIECES: usize = 48;
/// Below this depth every cut halves the longer side, which bounds the recursion.
const DEEPEST_FREE_CUT: u32 = 96;
/// What a cut at the very edge of a rectangle is worth. One at the middle is worth a half more.
const WORTH_AT_EDGE: f64 = 0.25;
/// A cut along a wall is worth this many along other pieces, whose ends are often in open ground.
const WORTH_OF_A_WALL: f64 = 3.0;

struct Survey<'a> {
    clipper: Clipper<'a>,
    rules: &'a Rules,
    budget: &'a mut Budget,
    /// A stack: those of each rectangle that is being divided, from the largest down.
    pieces: Vec<Piece>,
    scratch: ScratchBuffers,
    floors: Vec<Floor>,
}

pub(super) fn floors(
    facets: &[Facet],
    plan: Rect,
    rules: &Rules,
    budget: &mut Budget,
) -> Result<Vec<Floor>, OverBudget> {
    let mut clipper = Clipper::new(facets);
    let pieces = (0..facets.len() as u32).map(|facet| clipper.whole(facet)).collect();
    let (scratch, floors) = Default::default();
    let mut survey = Survey { clipper, rules, budget, pieces, scratch, floors };
    survey.divide(plan, 0, 0)?;
    Ok(survey.floors)
}

impl Survey<'_> {
    /// The rectangle's pieces are those from `first` to the top of the stack.
    fn divide(&mut self, rect: Rect, first: usize, depth: u32) -> Result<(), OverBudget> {
        let (column, own) =
            (Column { rect, clipper: &self.clipper, rules: self.rules }, &mut self.pieces[first..]);
        self.budget.spend(own.len())?;
        let end = first + column.settle(own, &mut self.floors, &mut self.scratch, self.budget)?;
        self.budget.hold(self.floors.len())?;
        if end == first {
            return Ok(());
        }
        self.pieces.truncate(end);
        let (axis, at) = self.choose_cut(rect, &self.pieces[first..], depth);
        let mark = self.clipper.mark();
        for (half, is_after) in rect.split(axis, at).into_iter().zip([false, true]) {
            for index in first..end {
                let part = self.clipper.cut(&self.pieces[index], axis, at, is_after);
                self.pieces.extend(part);
            }
            if self.pieces[end..].iter().any(|piece| piece.is_undecided) {
                self.divide(half, end, depth + 1)?;
            }
            self.pieces.truncate(end);
            self.clipper.release(mark);
        }
        Ok(())
    }

    /// An axis and a line across it: the side of a long piece near the middle, if there is one.
    fn choose_cut(&self, rect: Rect, pieces: &[Piece], depth: u32) -> (usize, i32) {
        let size = rect.size();
        let longer = usize::from(size.y > size.x);
        let middle = |axis: usize| (axis, rect.min[axis] + size[axis] / 2);
        if depth > DEEPEST_FREE_CUT {
            return middle(longer);
        }
        let is_crowded = pieces.len() > FEW_PIECES;
        let (mut best, mut most) = (None, 0.0);
        for axis in (0..2).filter(|&axis| !is_crowded || axis == longer) {
            let least_margin = if is_crowded { (size[axis] / 4).max(1) } else { 1 };
            let [per_across, per_along] = [axis, 1 - axis].map(|it| 1.0 / f64::from(size[it]));
            for piece in pieces {
                let weight = if piece.kind == Kind::Steep { WORTH_OF_A_WALL } else { 1.0 };
                let length = weight * f64::from(piece.rect.size()[1 - axis]) * per_along;
                for at in piece.rect.span(axis) {
                    let margin = (at - rect.min[axis]).min(rect.max[axis] - at);
                    let worth = length * (WORTH_AT_EDGE + f64::from(margin) * per_across);
                    if margin >= least_margin && worth > most {
                        (best, most) = (Some((axis, at)), worth);
                    }
                }
            }
        }
        best.unwrap_or_else(|| {
            let axis = self.steeper_axis(rect, pieces).filter(|_| !is_crowded);
            middle(axis.unwrap_or(longer))
        })
    }

    /// The axis along which the heights change more, if they change and it can be cut.
    fn steeper_axis(&self, rect: Rect, pieces: &[Piece]) -> Option<usize> {
        let normals = pieces.iter().map(|piece| self.clipper.facet(piece).normal);
        let sloping = normals.filter(|normal| normal.y != 0.0);
        let slopes: DVec2 = sloping.map(|normal| (normal.xz() / normal.y).abs()).sum();
        let rises = slopes * rect.size().as_dvec2();
        let axis = usize::from(rises.y > rises.x);
        (rises[axis] > 0.0 && rect.size()[axis] > 1).then_some(axis)
    }
}
