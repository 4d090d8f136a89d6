//! Laying ground over cracks, and over the steep bevels of steps, which a foot would span.

use super::budget::{Budget, OverBudget};
use super::facet::Facet;
use super::floor::{Floor, carve};
use super::joints::{self, Border, Joint, Joints};
use super::piece::Clipper;
use super::rect::{Rect, gaps};
use super::rules::Rules;
use crate::geometry::Tree;

/// Says whether there were any.
pub(super) fn bridge(
    floors: &mut Vec<Floor>,
    joints: &Joints,
    facets: &[Facet],
    rules: &Rules,
    budget: &mut Budget,
) -> Result<bool, OverBudget> {
    let cracks = find(floors, joints, rules, budget)?;
    let planks = planks(&cracks, floors, facets, rules, budget)?;
    let first_plank = floors.len();
    let tree = Tree::new(planks.iter().map(|plank| plank.rect.bounds().grown(-0.25)));
    floors.extend(&planks);

    let mut holes = Vec::new();
    for (number, floor) in floors.iter().enumerate() {
        for plank in tree.overlapping(floor.rect.bounds()).map(|plank| first_plank + plank) {
            budget.spend(1)?;
            let both = floors[plank].rect.intersection(floor.rect).filter(|_| number < plank);
            let Some(both) = both else { continue };
            let middle = (both.min + both.max).as_dvec2() / 2.0;
            let rise = floors[plank].height_at(middle) - floor.height_at(middle);
            // What lies just under a plank has lost its head room, unless it is as good as the plank.
            if rise.abs() < rules.head_room {
                holes.push((if rise > rules.step { number } else { plank } as u32, both));
            }
        }
        budget.hold(holes.len())?;
    }
    carve(floors, holes);
    Ok(!planks.is_empty())
}

/// The joints that there would be between edges of the ground, but for a gap.
fn find(
    floors: &[Floor],
    joints: &Joints,
    rules: &Rules,
    budget: &mut Budget,
) -> Result<Vec<Joint>, OverBudget> {
    let mut cracks = Vec::new();
    for axis in 0..2 {
        let [near, far] = [false, true].map(|is_far| {
            let mut edges = Vec::new();
            for (own, floor) in floors.iter().zip(0..) {
                let joined = joints.on(floor, axis, is_far).map(|(_, joint)| joint.span);
                let (line, side) =
                    (own.rect.span(axis)[usize::from(is_far)], own.rect.span(1 - axis));
                edges.extend(gaps(side, joined).map(|span| Border { line, span, floor }));
            }
            joints::sort(&mut edges);
            edges
        });
        for gap in 1..=rules.gap_in_cells {
            joints::join(floors, (axis, gap), [&far, &near], rules, budget, &mut cracks)?;
            budget.hold(cracks.len())?;
        }
    }
    Ok(cracks)
}

/// Floors across the cracks, wherever nothing is in the way for the whole of the width.
fn planks(
    cracks: &[Joint],
    floors: &[Floor],
    facets: &[Facet],
    rules: &Rules,
    budget: &mut Budget,
) -> Result<Vec<Floor>, OverBudget> {
    let mut planks = Vec::new();
    if cracks.is_empty() {
        return Ok(planks);
    }
    let (mut clipper, tree) = (Clipper::new(facets), Tree::new(facets.iter().map(Facet::bounds)));
    let mut blocked = Vec::new();
    for crack in cracks.iter().flat_map(|crack| crack.level_parts(floors, rules.tolerance)) {
        let (axis, lines) = (usize::from(crack.axis), crack.lines(floors));
        let rect = Rect::new(axis, lines, crack.span);
        let [a, b] = crack.heights(floors, f64::from(crack.span[0] + crack.span[1]) / 2.0);
        let [feet, head] = [rules.step, rules.head_room].map(|above| a.max(b) + above);
        let mut ceiling = f64::INFINITY;
        blocked.clear();
        for facet in tree.overlapping(rect.bounds()) {
            budget.spend(1)?;
            clipper.release(0);
            let whole = clipper.whole(facet as u32);
            let near = Some(whole).filter(|it| it.high > feet && it.low < head + rules.step);
            let Some(piece) = near.and_then(|whole| clipper.clip(whole, rect)) else { continue };
            blocked.extend(clipper.span_between(&piece, 1 - axis, [feet, head]));
            if piece.high >= head {
                ceiling = ceiling.min(piece.low.max(head));
            }
        }
        blocked.sort_unstable();
        let plank =
            |span| Floor { rect: Rect::new(axis, lines, span), heights: [a.max(b); 4], ceiling };
        planks.extend(gaps(crack.span, blocked.iter().copied()).map(plank));
        budget.hold(planks.len())?;
    }
    Ok(planks)
}
