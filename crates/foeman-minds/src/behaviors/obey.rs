//! The built-in behavior that carries out a command from a director or a squad.

use foeman_base::AgentId;
use foeman_cast::flat;
use foeman_scene::Known;

use super::TaskLogic;
use crate::actor::{Actor, FINISHED, RUNNING, TaskResult};

/// An obeying agent attacks only within this share of a weapon's range, or the target would often
/// be out of range by the time that the blow lands.
const SURE: f64 = 0.85;
/// A station's look point is taken to mean the command's target within this many of its radii.
const ON_TARGET: f64 = 3.0;

pub(super) struct Obey;

impl TaskLogic for Obey {
    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let Some(command) = actor.me.command() else { return FINISHED };
        let Some(mut station) = command.station else { return FINISHED };
        // A command that is not firm leaves any fighting to the agent's own behaviors.
        let fires = command.fires && command.is_firm;
        let in_sight = |id: Option<AgentId>| {
            let known = actor.mind.memory.get(id?).filter(|it| it.visible)?;
            Some(known.at_time(actor.view.now))
        };
        let last_foe = actor.mind.progress.foe.filter(|&id| actor.mind.memory.get(id).is_some());
        let sent_against = command.target;
        let (assigned, same_foe) = (in_sight(sent_against), in_sight(last_foe));
        // The command's look point may be stale, so face the target's current position.
        if let Some((look, assigned)) = station.look.as_mut().zip(assigned)
            && flat(*look - assigned.at).length() <= ON_TARGET * assigned.radius
        {
            *look = assigned.at;
        }
        actor.keep_station(&station);

        let (personality, phase) = (actor.me.personality, actor.mind.phase);
        let weapons = personality
            .own_behaviors()
            .iter()
            .filter_map(|behavior| behavior.weapon.filter(|_| behavior.is_in_phase(phase)));
        let range = |weapon: usize| personality.weapons[weapon].range;
        // A foe that has only just slipped from view is not given up for one that is out of reach.
        let is_fresh = |it: &Known| actor.view.now - it.known_at < personality.think.no_return;
        let keeps_foe = last_foe.and_then(|id| actor.mind.memory.get(id)).is_some_and(is_fresh);
        let is_in_reach =
            |it: &Known| weapons.clone().any(|weapon| actor.distance_to(it) <= range(weapon));
        let other = || actor.threat().filter(|it| !keeps_foe || is_in_reach(it));
        let target = assigned.or(same_foe).or_else(other).filter(|it| fires && it.visible);
        let unseen = || actor.threat().filter(|_| fires).map(|it| it.agent);
        actor.mind.progress.foe =
            sent_against.or(target.map(|it| it.agent)).or(last_foe).or_else(unseen);
        let Some(target) = target else { return RUNNING };
        let distance = actor.distance_to(&target);
        // At its station the agent faces its target, even while it waits for a token.
        if actor.mind.is_at_station && weapons.clone().any(|it| distance <= range(it)) {
            actor.face(target.at);
        }
        let is_ready = |&weapon: &usize| {
            distance <= SURE * range(weapon) && actor.me.loadout().is_ready(weapon, actor.view.now)
        };
        if let Some(weapon) = weapons.clone().find(is_ready)
            && actor.has_token(weapon, &target, false)
            // Do not turn away from the path for a shot that would be held anyway.
            && !actor.holds_fire(weapon, &target)
        {
            actor.attack(weapon, &target);
        }
        RUNNING
    }
}
