//! Rays that the game casts for the world, and those that the level casts for the game.

use foeman::crowd::WhiskerHit;
use foeman::nav::{Path, PathStatus};
use godot::prelude::*;
use serde_json::json;

use super::FoemanCore;
use crate::read::agent;

#[godot_api(secondary)]
impl FoemanCore {
    /// Has `cast(from, to)` give null for a clear line, or else `{ position, normal }`,
    /// for each whisker and line of sight of the last step.
    #[func]
    fn answer_rays(&self, cast: Callable) {
        let ray = |from, to| {
            let ends = [self.writer.point(from), self.writer.point(to)];
            cast.call(&ends).try_to::<VarDictionary>().ok().filter(|hit| !hit.is_empty())
        };
        let asked =
            self.look(|world| Ok((world.whiskers().to_vec(), world.sight_lines().to_vec())));
        let (whiskers, lines) = asked.unwrap_or_default();
        for whisker in whiskers {
            let Some(hit) = ray(whisker.from, whisker.to) else { continue };
            self.tell(|world| {
                let off = self.point(&hit.get_or_nil("position"))? - whisker.from;
                let normal = self.flat(&hit.get_or_nil("normal"))?;
                let distance = off.with_y(0.0).length();
                Ok(world.answer_whisker(whisker.id, Some(WhiskerHit { distance, normal }))?)
            });
        }
        for line in lines {
            let is_clear = ray(line.from, line.to).is_none();
            self.tell(|world| {
                world.answer_sight(&line, is_clear);
                Ok(())
            });
        }
    }

    /// The way that an agent would take to a point: `{ points, is_complete }`.
    #[func]
    fn path(&self, id: i64, goal: Variant) -> Variant {
        self.ask(|world| {
            let (body, level) = (world.body(agent(id))?, world.level());
            let kind = world.personality_of(agent(id))?.ok_or("a player has no paths")?.body();
            let mut path = Path::default();
            kind.find_path(level, body.at, self.point(&goal)?, &mut path)?;
            let points = self.writer.points(path.corners.iter().map(|corner| corner.at));
            let is_complete = !path.corners.is_empty() && path.status == PathStatus::Complete;
            Ok(vdict! { "points" => &points, "is_complete" => is_complete })
        })
    }

    /// What of the level a line strikes first, as `{ at, distance }`; null if nothing.
    #[func]
    fn ray(&self, from: Variant, to: Variant) -> Variant {
        self.describe(|world| {
            let hit = world.level().ray(self.point(&from)?, self.point(&to)?);
            Ok(json!(hit.map(|hit| json!({ "at": hit.at.to_array(), "distance": hit.distance }))))
        })
    }
}
