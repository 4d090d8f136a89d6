//! The built-in behavior that carries out a command from a director or a squad.

use super::{FINISHED, RUNNING, Task, Turn};
use crate::mind::Actor;

pub(super) const NAME: &str = "(command)";

/// The types that give way to a command unless they say otherwise: fighting and passing the time,
/// but not saving itself or others.
pub(super) const YIELDING: &[&str] = &[
    "idle",
    "wander",
    "flock",
    "patrol",
    "guard",
    "follow",
    "investigate",
    "search",
    "chase",
    "use_weapon",
    "circle_strafe",
    "fire_from_cover",
];

/// On the move it attacks only within this share of a weapon's range, or the target would often
/// have left it by the blow.
const SURE: f64 = 0.85;

#[derive(Debug)]
pub(super) struct Obey;

impl Task for Obey {
    fn act(&self, actor: &mut Actor<'_>) -> Turn {
        let Some(command) = actor.mind.command() else { return FINISHED };
        let Some(station) = command.station else { return FINISHED };
        // A loose command leaves the fighting to its own behaviors, which may choose not to.
        let fires = command.fires && command.is_firm;
        let quarry = command.quarry.and_then(|quarry| actor.mind.memory.get(quarry));
        let quarry = quarry.filter(|it| it.visible).map(|it| it.at_time(actor.view.now));
        actor.keep_station(&station);

        let target = quarry.or_else(|| actor.threat()).filter(|it| fires && it.visible);
        let Some(target) = target else { return RUNNING };
        let (personality, distance) = (actor.me.personality, actor.distance_to(&target));
        let mut weapons = personality.own_behaviors().iter().filter_map(|behavior| {
            behavior.weapon.filter(|_| behavior.is_in_phase(actor.mind.phase))
        });
        let is_ready = |&weapon: &usize| {
            distance <= SURE * personality.weapons[weapon].range
                && actor.mind.arms.is_ready(weapon, actor.view.now)
        };
        if let Some(weapon) = weapons.find(is_ready)
            && actor.has_turn(weapon, &target, false)
        {
            actor.attack(weapon, &target);
        }
        RUNNING
    }
}
