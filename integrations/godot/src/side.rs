//! A side view, from the shapes that the addon has gathered.

use foeman::DVec2;
use foeman::nav::{Bounds, SideView};
use foeman_levels::{Geometry, LevelFile};
use godot::prelude::*;

use crate::axes::Axes;
use crate::{Outcome, read};

/// `shapes` may have `solids`, `one_way`, `ladders` and `hazards`, each a list of outlines.
pub(crate) fn side_view(map: Rect2, shapes: &VarDictionary) -> Outcome<SideView> {
    let corner = |at: &Variant| Axes::Side.read(at).map(|at| at.truncate());
    let outlines = |key| -> Outcome<_> {
        let all = |list: &Variant| read::list(list, |outline| read::list(outline, corner));
        Ok(read::field(shapes, key, all)?.unwrap_or_default())
    };
    let map = [corner(&map.position.to_variant())?, corner(&map.end().to_variant())?];
    Ok(SideView::new(Bounds::around(map))
        .with_solids(in_rows(outlines("solids")?))
        .with_one_way(in_rows(outlines("one_way")?))
        .with_ladders(outlines("ladders")?.into_iter().map(Bounds::around))
        .with_hazards(in_rows(outlines("hazards")?)))
}

/// A side view's file stands on the origin, but Godot draws a map from its top left corner.
pub(crate) fn hang_from_origin(file: &mut LevelFile) {
    if let Geometry::Side(side) = &file.geometry {
        file.shift(DVec2::NEG_Y * side.bounds.max.y);
    }
}

/// Joins the boxes that lie side by side, so that a map's tiles do not each count towards the limit.
fn in_rows(outlines: Vec<Vec<DVec2>>) -> Vec<Vec<DVec2>> {
    let bounds = |outline: &Vec<DVec2>| Bounds::around(outline.iter().copied());
    let is_box = |it: &Vec<DVec2>| {
        let Bounds { min, max } = bounds(it);
        min.cmplt(max).all() && bounds(it).ring().iter().all(|corner| it.contains(corner))
    };
    let (boxes, mut rest): (Vec<_>, _) =
        outlines.into_iter().partition(|it| it.len() == 4 && is_box(it));
    let mut boxes = Vec::from_iter(boxes.iter().map(bounds));
    let row =
        |a: &Bounds, b: &Bounds| a.min.y.total_cmp(&b.min.y).then(a.max.y.total_cmp(&b.max.y));
    boxes.sort_by(|a, b| row(a, b).then(a.min.x.total_cmp(&b.min.x)));
    boxes.dedup_by(|next, last| {
        let joins = row(next, last).is_eq() && next.min.x <= last.max.x;
        if joins {
            last.max.x = last.max.x.max(next.max.x);
        }
        joins
    });
    rest.extend(boxes.iter().map(Bounds::ring));
    rest
}
