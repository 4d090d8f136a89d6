//! Loading a save into a level that a patch has changed.

use foeman_base::AgentId;
use foeman_cast::flat;
use foeman_nav::{Blueprint, BodySize, Level, LevelError, Spot};
use glam::DVec3;

use super::loaded::{Loaded, LoadedLevel};
use crate::sim::{Blueprints, Simulation};

/// A body that would be moved less than this share of its radius stays where it is.
const NOTICEABLE: f64 = 0.01;

/// Gives a loaded world the level that the game has made, if that is an edit of the saved one.
pub(super) fn apply(
    sim: &mut Simulation,
    own: Blueprint,
    loaded: &mut Loaded,
) -> Result<(), LevelError> {
    let mut played = sim.blueprints.played.clone();
    played.iter_mut().for_each(|it| it.finish(&sim.scene.level));
    let (mut before, is_early) = (sim.scene.level.clone(), sim.scene.now == 0.0);
    let Some(patch) = sim.scene.level.patch(played.as_ref(), &own, is_early)? else {
        (loaded.level, sim.blueprints.own) = (LoadedLevel::Replaced, Some(own));
        return Ok(());
    };
    sim.blueprints = Blueprints::loaded(Some(patch.blueprint), Some(patch.own), &sim.scene);
    loaded.renumbered = patch.renumbered;
    if patch.has_changed {
        (loaded.level, loaded.is_exact) = (LoadedLevel::Patched, false);
        sim.prepare_for_directors();
        // Players have no surface, and the world's own level is not given one for this.
        let mut after = sim.scene.level.clone();
        for id in sim.scene.agents.slots.keys().collect::<Vec<_>>() {
            let place = way_out(sim, id, [&mut before, &mut after]);
            loaded.moved.extend(place.and_then(|at| sim.teleport(id, at).ok()).map(|()| id));
        }
    }
    Ok(())
}

/// The nearest free place, for a body that the patch has walled in or left off the ground.
fn way_out(sim: &Simulation, id: AgentId, [before, after]: [&mut Level; 2]) -> Option<DVec3> {
    let (agent, body) = sim.scene.living(id).filter(|(agent, _)| agent.link.is_none())?;
    // Bodies in a volume or a side view find their own way out.
    let kind = sim.scene.me(id).map(|me| me.personality);
    if after.is_side_view() || after.is_voxel_map() || kind.is_some_and(|it| it.flies_freely()) {
        return None;
    }
    let cruising = sim.scene.me(id).map_or(0.0, |me| me.cruising_altitude());
    let size = BodySize::new(body.radius, body.height).with_altitude(cruising);
    let nearest = |level: &mut Level, at: DVec3, within: f64| {
        let surface = level.prepare(size).ok()?;
        level.surface(surface).nearest(at, within).map(Spot::point)
    };
    // A body that the game put off the ground, such as a prop in a wall, is meant to be there.
    let reach = if agent.is_prop() { 0.0 } else { body.radius };
    let stood = nearest(before, body.footing(), reach)?;
    let stands = nearest(after, stood, f64::MAX)?;
    let rise = if after.is_flat() { 0.0 } else { stands.y - stood.y };
    (flat(stands - stood).length().max(rise.abs()) > NOTICEABLE * body.radius)
        .then(|| DVec3::new(stands.x, body.at.y + rise, stands.z))
}
