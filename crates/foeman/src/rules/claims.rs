//! Reservations, so that two agents never choose one place or object.

use foeman_pack::Pack;
use glam::DVec3;

use crate::scene::Scene;
use crate::{AgentId, ObjectId};

/// Held places are this many times the summed radii apart.
const SPACING: f64 = 1.5;

/// An agent holds at most one, for no longer than the step that asked for it.
#[derive(Clone, Copy, Debug, PartialEq, Pack)]
pub(crate) enum Claim {
    Place(DVec3),
    Object(ObjectId),
    /// To be the one among its neighbours who raises the alarm.
    Alarm,
}

#[derive(Clone, Debug, Default, Pack)]
pub(crate) struct HeldPlaces(Vec<(AgentId, DVec3, f64)>);

impl HeldPlaces {
    pub(crate) fn is_free(&self, at: DVec3, radius: f64, asker: AgentId) -> bool {
        self.0.iter().all(|&(holder, place, held)| {
            let apart = SPACING * (radius + held);
            holder == asker || place.distance_squared(at) >= apart * apart
        })
    }
}

/// Gives up the agent's claim for this one, and says whether it could be had.
pub(super) fn grant(scene: &mut Scene, id: AgentId, claim: Claim) -> Option<bool> {
    release(scene, id);
    let me = scene.me(id)?;
    let (radius, mut is_free) = (me.body.radius, true);
    match claim {
        Claim::Place(at) => is_free = scene.places.is_free(at, radius, id),
        Claim::Object(object) => is_free = scene.objects.is_free(object, id),
        Claim::Alarm => {
            scene.allies(&me, me.body.at, me.personality.senses.allies, |_, ally, _, _| {
                is_free &= ally.claim != Some(Claim::Alarm);
            })
        }
    }
    if is_free {
        match claim {
            Claim::Place(at) => scene.places.0.push((id, at, radius)),
            Claim::Object(object) => scene.objects.hold(object, id),
            Claim::Alarm => {}
        }
        scene.agents.slots[id].claim = Some(claim);
    }
    Some(is_free)
}

pub(super) fn release(scene: &mut Scene, id: AgentId) {
    match scene.agents.slots.get_mut(id).and_then(|agent| agent.claim.take()) {
        Some(Claim::Place(_)) => scene.places.0.retain(|(holder, ..)| *holder != id),
        Some(Claim::Object(object)) => scene.objects.release(object, id),
        Some(Claim::Alarm) | None => {}
    }
}
