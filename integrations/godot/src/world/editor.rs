//! What the editor shows of a world: the ground that a body can use, and the minds of a running game.

use std::collections::BTreeMap;

use foeman::DVec3;
use foeman::crowd::Space;
use foeman::nav::{Ledges, MoveKind, Surface, Trajectory, Traversal};
use godot::prelude::*;
use serde_json::{Value as Json, json};

use super::FoemanCore;
use crate::write;

/// For each pen, the two ends of each of its lines; under `ground`, the corners of triangles.
#[derive(Default)]
struct Survey(BTreeMap<&'static str, Vec<DVec3>>);

impl Survey {
    fn line(&mut self, pen: &'static str, points: &[DVec3]) {
        self.0.entry(pen).or_default().extend(points.windows(2).flatten());
    }

    fn leap(&mut self, path: &Trajectory) {
        self.line(if path.is_drop() { "drop" } else { "jump" }, &Vec::from_iter(path.points()));
    }

    fn surface(&mut self, surface: &Surface) {
        for corners in surface.polygons() {
            let fan = corners[1..].windows(2).flat_map(|it| [corners[0], it[0], it[1]]);
            self.0.entry("ground").or_default().extend(fan);
        }
        for link in surface.found_links() {
            match &link.traversal {
                Traversal::Air(path) => self.leap(path),
                _ => self.line("link", &[link.from, link.to]),
            }
        }
    }

    fn ledges(&mut self, ledges: &Ledges) {
        ledges.lines().for_each(|points| self.line("ledge", &points));
        for it in ledges.moves() {
            match &it.kind {
                MoveKind::Air(path) => self.leap(path),
                MoveKind::Ride { .. } => {
                    self.line("link", &[it.from, it.to].map(|hold| ledges.point(hold)));
                }
                _ => {}
            }
        }
    }
}

#[godot_api(secondary)]
impl FoemanCore {
    /// Where a personality can go: the triangles of its `ground`, and the ends of the lines of each
    /// `ledge`, `jump`, `drop` and `link`.
    #[func]
    fn survey(&self, personality: String) -> VarDictionary {
        let survey = self.look(|world| {
            let (mut level, mut survey) = (world.level().clone(), Survey::default());
            level.links().for_each(|(_, link)| survey.line("link", &[link.from, link.to]));
            let kind = world.cast().personality(&personality).ok_or("no such personality")?;
            match kind.body().space(&level)? {
                Space::Surface(size) => {
                    let id = level.prepare(size)?;
                    survey.surface(level.surface(id));
                }
                Space::Ledges(ledges) => survey.ledges(ledges),
                Space::Volume(_) => {}
            }
            Ok(survey)
        });
        let mut pens = VarDictionary::new();
        for (pen, points) in survey.unwrap_or_default().0 {
            pens.set(pen, &self.writer.points(points));
        }
        pens
    }

    /// The `count` of agents in play whose name, personality or behavior has the words of `filter`, and
    /// those three of the first `most` as `rows`.
    #[func]
    fn roll_call(&self, filter: String, most: u32) -> Variant {
        let filter = filter.to_lowercase();
        self.ask(|world| {
            let row = |id| {
                let kind = world.personality_of(id).ok()??.name().as_str();
                let behavior = world.pose(id).ok()?.behavior.map_or("", |it| it.as_str());
                Some([world.name(id).ok()?.as_ref(), kind, behavior].map(str::to_owned))
            };
            let mut rows =
                world.agents().filter(|&id| world.is_alive(id)).filter_map(row).filter(|row| {
                    filter.split_whitespace().all(|it| row.join(" ").to_lowercase().contains(it))
                });
            let first = Vec::from_iter(rows.by_ref().take(most as usize));
            Ok(write::plain(&json!({ "count": first.len() + rows.count(), "rows": first })))
        })
    }

    /// The mind of the agent in play of this name; null if there is none. It is [`Self::why_data`] with
    /// `why` in sentences, `why_not` for `behavior`, and the `lines` that show what it senses.
    #[func]
    fn mind_of(&self, name: String, behavior: String) -> Variant {
        let mind = self.look(|world| {
            let is_named = |&id: &_| world.name(id).is_ok_and(|it| it.as_ref() == name);
            let Some(id) = world.agents().filter(|&id| world.is_alive(id)).find(is_named) else {
                return Ok(None);
            };
            let why = world.why(id)?;
            let mut mind = why.to_json();
            mind["why"] = why.to_string().into();
            mind["why_not"] =
                why.not(&behavior).map(|it| it.to_string()).unwrap_or_default().into();
            let scored = why.thought.iter().flat_map(|it| &it.scores.options);
            for (option, scored) in items(&mut mind["options"]).zip(scored) {
                option["total"] = scored.total().into();
                option["ruled_out"] = json!(scored.ruled_out.map(|it| it.to_string()));
            }
            for sighting in items(&mut mind["sightings"]) {
                let seen = why.seen(sighting["target"].as_str().unwrap_or_default());
                sighting["why"] = seen.map(|it| it.to_string()).unwrap_or_default().into();
            }
            let mut ends = Vec::new();
            for shape in world.shapes(id)? {
                shape.lines(|from, to| ends.extend([from, to]));
            }
            let mut mind = write::plain(&mind).try_to::<VarDictionary>()?;
            mind.set("lines", &self.writer.points(ends));
            Ok(Some(mind))
        });
        mind.flatten().map_or_else(Variant::nil, |mind| mind.to_variant())
    }
}

fn items(list: &mut Json) -> impl Iterator<Item = &mut Json> {
    list.as_array_mut().into_iter().flatten()
}
