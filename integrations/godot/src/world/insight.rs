//! Looking into minds: names, scores, why, and lines to draw.

use foeman::{DVec3, Shape};
use godot::prelude::*;
use serde_json::json;

use super::FoemanCore;
use crate::read::agent;
use crate::write;

/// Which pen draws a shape.
fn pen(shape: &Shape) -> &'static str {
    match shape {
        Shape::Sight { .. } => "sight",
        Shape::Target { .. } | Shape::Telegraph { .. } | Shape::LineOfFire { .. } => "target",
        Shape::Route { .. } => "route",
        Shape::Whisker { .. } => "whisker",
        Shape::Claim { .. } | Shape::WaitsFor { .. } => "claim",
        _ => "place",
    }
}

/// The two ends of each side of a closed outline.
fn sides(corners: &[DVec3]) -> impl Iterator<Item = DVec3> {
    corners.iter().zip(corners.iter().cycle().skip(1)).flat_map(|(from, to)| [*from, *to])
}

#[godot_api(secondary)]
impl FoemanCore {
    #[func]
    fn name_of(&self, id: i64) -> String {
        self.look(|world| Ok(world.name(agent(id))?.to_string())).unwrap_or_default()
    }

    #[func]
    fn keep_thoughts(&self, count: i64) -> bool {
        self.tell(|world| {
            world.keep_thoughts(usize::try_from(count).map_err(|_| "the count is negative")?);
            Ok(())
        })
    }

    #[func]
    fn scores(&self, id: i64) -> Variant {
        self.describe(|world| Ok(serde_json::to_value(world.scores(agent(id))?)?))
    }

    #[func]
    fn decide_now(&self, id: i64) -> Variant {
        let scores = self.change(|world| Ok(serde_json::to_value(world.decide_now(agent(id))?)?));
        scores.map_or_else(Variant::nil, |scores| self.writer.value(&scores))
    }

    #[func]
    fn why(&self, id: i64) -> String {
        self.look(|world| Ok(world.why(agent(id))?.to_string())).unwrap_or_default()
    }

    #[func]
    fn why_not(&self, id: i64, behavior: String) -> String {
        self.look(|world| Ok(world.why(agent(id))?.not(&behavior)?.to_string())).unwrap_or_default()
    }

    /// The same answer as data, with names in place of agents.
    #[func]
    fn why_data(&self, id: i64) -> Variant {
        self.ask(|world| Ok(write::plain(&world.why(agent(id))?.to_json())))
    }

    #[func]
    fn counters(&self) -> Variant {
        self.describe(|world| {
            let work = world.counters();
            Ok(json!({
                "thinks": work.thinks,
                "thinks_waiting": work.thinks_waiting,
                "routes": work.ways.routes,
                "events_dropped": work.events_dropped,
            }))
        })
    }

    /// What some agents sense and intend: for each pen, the two ends of each of its lines.
    #[func]
    fn debug_lines(&self, ids: PackedInt64Array) -> Variant {
        self.ask(|world| {
            let mut pens = std::collections::BTreeMap::<_, Vec<_>>::new();
            for &id in ids.as_slice() {
                for shape in world.shapes(agent(id))? {
                    let ends = pens.entry(pen(&shape)).or_default();
                    shape.lines(|from, to| ends.extend([from, to]));
                }
            }
            let mut lines = VarDictionary::new();
            for (pen, ends) in pens {
                lines.set(pen, &self.writer.points(ends));
            }
            Ok(lines)
        })
    }

    /// The level as it was understood: the two ends of each edge of its ground and its shut doors.
    #[func]
    fn level_lines(&self) -> Variant {
        self.ask(|world| {
            let (level, mut ends) = (world.level(), Vec::new());
            let outline = level.outline();
            for floor in &outline.floors {
                ends.extend(floor.holes.iter().chain([&floor.outline]).flat_map(|it| sides(it)));
            }
            ends.extend(outline.side_shapes.iter().flat_map(|it| sides(it)));
            for wall in &outline.low_walls {
                let corners = wall.outline.iter().map(|at| DVec3::new(at.x, 0.0, at.y));
                ends.extend(sides(&corners.collect::<Vec<_>>()));
            }
            ends.extend(level.doors().filter(|it| !it.1.state.admits(0)).flat_map(|it| it.1.ends));
            Ok(self.writer.points(ends))
        })
    }

    /// Changes whenever the level does.
    #[func]
    fn level_revision(&self) -> Variant {
        self.ask(|world| Ok(world.level().revision().cast_signed()))
    }
}
