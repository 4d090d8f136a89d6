//! What stands over one rectangle of the plan, and where a body could stand in it.
//!
//! A cell counts as filled by whatever so much as touches it. Ground is judged a sheet at a time: a
//! run of pieces whose heights overlap. So a wall on one storey does not divide the others.

use glam::{IVec2, Vec3Swizzles};

use super::budget::{Budget, OverBudget};
use super::facet::Kind;
use super::floor::Floor;
use super::piece::{Clipper, Piece};
use super::rect::{Rect, Span, gaps};
use super::rules::Rules;

/// Square cells of a rectangle that may be bare or covered twice, through rounding.
const AREA_SLACK: f64 = 0.01;
/// The square of the distance, in cells, at which a piece counts as reaching a corner.
const CORNER_SLACK: f64 = 1e-6;

/// Lists that serve one column after another.
#[derive(Default)]
pub(super) struct ScratchBuffers {
    sheet: Vec<Piece>,
    /// The places in the column of the pieces that are at the sheet's heights or not far above.
    near: Vec<usize>,
    lid: Vec<Piece>,
    spans: Vec<Span>,
    /// For each piece, whether it bears on ground that is still undecided.
    is_needed: Vec<bool>,
}

pub(super) struct Column<'a> {
    pub(super) rect: Rect,
    pub(super) clipper: &'a Clipper<'a>,
    pub(super) rules: &'a Rules,
}

enum Verdict {
    Floor(Floor),
    /// Something takes its head room all over the rectangle.
    Buried,
    Undecided,
}

impl Column<'_> {
    /// Adds the floors that fill the rectangle. Moves the pieces that a smaller rectangle will need
    /// to the front, and says how many they are.
    pub(super) fn settle(
        &self,
        pieces: &mut [Piece],
        floors: &mut Vec<Floor>,
        scratch: &mut ScratchBuffers,
        budget: &mut Budget,
    ) -> Result<usize, OverBudget> {
        if self.rect.size() == IVec2::ONE {
            return self.settle_cell(pieces, floors, budget).map(|()| 0);
        }
        pieces.sort_by(|a, b| a.low.total_cmp(&b.low));
        scratch.near.clear();
        scratch.is_needed.clear();
        scratch.is_needed.resize(pieces.len(), false);
        let (mut next, mut first_above) = (0, 0);
        while let Some(start) = (next..pieces.len()).find(|&i| pieces[i].is_undecided) {
            let (low, mut high) = (pieces[start].low, pieces[start].high);
            scratch.sheet.clear();
            next = start;
            while let Some(piece) = pieces.get(next).filter(|it| it.low <= high + self.flatness()) {
                if piece.is_undecided {
                    high = high.max(piece.high);
                    scratch.sheet.push(*piece);
                }
                next += 1;
            }
            let top = high + self.rules.head_room + self.rules.step;
            while pieces.get(first_above).is_some_and(|piece| piece.low < top) {
                scratch.near.push(first_above);
                first_above += 1;
            }
            budget.spend(scratch.near.len())?;
            scratch.near.retain(|&i| match pieces[i].kind {
                Kind::Ground => i >= next,
                _ => pieces[i].high > low + self.rules.step,
            });
            let verdict = self.judge([low, high], pieces, scratch);
            let own = (start..next).filter(|&i| pieces[i].is_undecided);
            if let Verdict::Undecided = verdict {
                own.chain(scratch.near.iter().copied()).for_each(|i| scratch.is_needed[i] = true);
                continue;
            }
            pieces[start..next].iter_mut().for_each(|piece| piece.is_undecided = false);
            if let Verdict::Floor(floor) = verdict {
                floors.push(floor);
            }
        }
        let mut count = 0;
        for i in (0..pieces.len()).filter(|&i| scratch.is_needed[i]) {
            pieces[count] = pieces[i];
            count += 1;
        }
        Ok(count)
    }

    fn settle_cell(
        &self,
        pieces: &mut [Piece],
        floors: &mut Vec<Floor>,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        pieces.sort_by(|a, b| b.high.total_cmp(&a.high));
        budget.spend(pieces.len())?;
        let (mut ceiling, mut above, mut higher) = (f64::INFINITY, f64::INFINITY, 0);
        for piece in pieces.iter().filter(|piece| piece.kind == Kind::Ground) {
            while pieces[higher].high > piece.high + self.rules.step {
                ceiling = ceiling.min(pieces[higher].low);
                higher += 1;
            }
            let ceiling = ceiling.min(above);
            if piece.is_undecided && ceiling >= piece.high + self.rules.head_room {
                let facet = self.clipper.facet(piece);
                let height =
                    |at: IVec2| facet.height_at(at.as_dvec2()).clamp(piece.low, piece.high);
                let heights = self.rect.corners().map(height);
                floors.push(Floor { rect: self.rect, heights, ceiling });
            }
            above = piece.high;
        }
        Ok(())
    }

    /// How far ground may stray from the one floor that stands for it.
    fn flatness(&self) -> f64 {
        self.rules.tolerance / 4.0
    }

    fn judge(
        &self,
        [low, high]: [f64; 2],
        pieces: &[Piece],
        scratch: &mut ScratchBuffers,
    ) -> Verdict {
        let Rules { head_room, tolerance, .. } = *self.rules;
        let ceiling = scratch.near.first().map_or(f64::INFINITY, |&i| pieces[i].low);
        if ceiling < high + head_room {
            let is_buried = self.is_covered([high, low + head_room], pieces, scratch);
            return if is_buried { Verdict::Buried } else { Verdict::Undecided };
        }
        // A low ceiling decides which steps can be taken, so it has to be the same all over.
        let is_even =
            ceiling.is_infinite() || self.is_covered([high, ceiling + tolerance], pieces, scratch);
        if !is_even || !self.is_filled_by(&scratch.sheet, &mut scratch.spans) {
            return Verdict::Undecided;
        }
        let floor = Floor { rect: self.rect, heights: [low; 4], ceiling };
        let floor = if low == high { Some(floor) } else { self.fit(floor, &scratch.sheet) };
        floor.map_or(Verdict::Undecided, |floor| {
            Verdict::Floor(Floor { heights: floor.heights.map(|it| it.clamp(low, high)), ..floor })
        })
    }

    /// The axis along which the rectangle runs, if it is one cell wide.
    fn strip_axis(&self) -> Option<usize> {
        let size = self.rect.size();
        (size.min_element() == 1).then_some(usize::from(size.x == 1))
    }

    /// Whether every cell has something in the way of a body that reaches from `feet` to `head`.
    fn is_covered(
        &self,
        [feet, head]: [f64; 2],
        pieces: &[Piece],
        scratch: &mut ScratchBuffers,
    ) -> bool {
        let ScratchBuffers { near, lid, spans, .. } = scratch;
        let near = near.iter().map(|&i| &pieces[i]);
        let lowest = |kind: Kind| if kind == Kind::Ground { feet } else { feet + self.rules.step };
        if let Some(axis) = self.strip_axis() {
            let span = |it: &Piece| self.clipper.span_between(it, axis, [lowest(it.kind), head]);
            spans.clear();
            spans.extend(near.filter_map(span));
            return self.is_spanned(axis, spans);
        }
        [Kind::Ground, Kind::Ceiling, Kind::Steep].into_iter().any(|kind| {
            let is_between =
                |it: &&Piece| it.kind == kind && it.low > lowest(kind) && it.high < head;
            lid.clear();
            lid.extend(near.clone().filter(is_between));
            let mut reached = f64::NEG_INFINITY;
            let mut sheets = lid.chunk_by(|last, next| {
                reached = reached.max(last.high);
                next.low <= reached + self.flatness()
            });
            sheets.any(|sheet| self.is_filled_by(sheet, spans))
        })
    }

    fn is_spanned(&self, axis: usize, spans: &mut [Span]) -> bool {
        spans.sort_unstable();
        gaps(self.rect.span(axis), spans.iter().copied()).next().is_none()
    }

    fn is_filled_by(&self, sheet: &[Piece], spans: &mut Vec<Span>) -> bool {
        if let Some(axis) = self.strip_axis() {
            spans.clear();
            spans.extend(sheet.iter().map(|piece| piece.rect.span(axis)));
            return self.is_spanned(axis, spans);
        }
        let whole = self.rect.size().as_dvec2().element_product();
        let is_whole = |area: f64| (area - whole).abs() <= AREA_SLACK + 1e-12 * whole;
        let mut sum = 0.0;
        for area in sheet.iter().map(|piece| self.clipper.area(piece)) {
            if is_whole(area) {
                return true;
            }
            sum += area;
        }
        // Equal area alone could be two layers over one half, so five places are tried as well.
        let middle = self.rect.min.as_dvec2().midpoint(self.rect.max.as_dvec2());
        let is_reached = |at: IVec2| {
            sheet.iter().any(|it| self.clipper.gap_to_corner(it, at.as_dvec2()) <= CORNER_SLACK)
        };
        is_whole(sum)
            && self.rect.corners().into_iter().all(is_reached)
            && sheet.iter().any(|piece| self.clipper.facet(piece).spans(middle))
    }

    /// Gives a floor the sheet's heights, if that is flat enough for two triangles and close to all
    /// the pieces.
    fn fit(&self, floor: Floor, sheet: &[Piece]) -> Option<Floor> {
        let height = |corner: IVec2| {
            let (at, mut best) = (corner.as_dvec2(), (f64::INFINITY, &sheet[0]));
            for piece in sheet {
                let gap = self.clipper.gap_to_corner(piece, at);
                if gap <= best.0 {
                    best = (gap, piece);
                }
            }
            self.clipper.facet(best.1).height_at(at)
        };
        let heights @ [a, b, c, d] = self.rect.corners().map(height);
        let floor = Floor { heights, ..floor };
        let mut corners = sheet.iter().flat_map(|piece| self.clipper.corners(piece));
        let fits = (a + c - b - d).abs() / 4.0 <= self.flatness()
            && corners.all(|at| (at.y - floor.height_at(at.xz())).abs() <= self.flatness());
        fits.then_some(floor)
    }
}
