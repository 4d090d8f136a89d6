//! Reservations, so that two agents never choose one place or object.

use foeman_base::{AgentId, Column, ObjectId};
use foeman_nav::plane::{closest_share, flat};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::objects::{Object, Objects};

/// Held places are this many times the summed radii apart.
const SPACING: f64 = 1.5;
/// A body is in a line of fire within this many of its radii, and this many above or below it.
const LINE_RADII: (f64, f64) = (2.0, 5.0);

/// A reservation. An agent holds at most one, and only during the step that asked for it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Claim {
    Place(DVec3),
    Object(ObjectId),
    /// The right to raise the alarm, held by one agent in a neighbourhood.
    Alarm,
}

/// Who asks for a claim.
#[derive(Clone, Copy, Debug)]
pub struct Claimant {
    pub at: DVec3,
    pub radius: f64,
    pub team: u8,
    /// Within this distance, only one of its team raises the alarm, or speaks at a time.
    pub neighbourhood: f64,
    /// With a place: from where it will shoot, and at what point. Its allies take no place on that line.
    pub line_of_fire: Option<[DVec3; 2]>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Claims {
    held: Column<AgentId, Claim>,
    /// Each with the radius of its holder.
    places: Vec<(AgentId, DVec3, f64)>,
    /// Each with the team of its holder.
    alarms: Vec<(AgentId, DVec3, u8)>,
    /// Each with the team of its holder.
    lines_of_fire: Vec<(AgentId, [DVec3; 2], u8)>,
    users: Column<ObjectId, Vec<AgentId>>,
}

impl Claims {
    pub fn of(&self, agent: AgentId) -> Option<Claim> {
        self.held.get(agent).copied()
    }

    pub fn users_of(&self, object: ObjectId) -> &[AgentId] {
        self.users.get(object).map_or(&[], Vec::as_slice)
    }

    pub fn is_place_free(&self, at: DVec3, radius: f64, asker: AgentId) -> bool {
        self.places.iter().all(|&(holder, place, held)| {
            let apart = SPACING * (radius + held);
            holder == asker || place.distance_squared(at) >= apart * apart
        })
    }

    pub fn line_of_fire(&self, agent: AgentId) -> Option<[DVec3; 2]> {
        self.lines_of_fire.iter().find(|it| it.0 == agent).map(|it| it.1)
    }

    /// Whether a body at a point would stand in a line of fire that an ally has reserved.
    pub fn is_in_line_of_fire(&self, at: DVec3, radius: f64, (asker, team): (AgentId, u8)) -> bool {
        let mut lines = self.lines_of_fire.iter().filter(|it| it.0 != asker && it.2 == team);
        lines.any(|&(_, line, _)| is_on_line(line, at, radius))
    }

    /// Whether a line of fire would pass through a place that another has reserved.
    pub fn has_place_on(&self, line: [DVec3; 2], asker: AgentId) -> bool {
        self.places
            .iter()
            .any(|&(holder, place, radius)| holder != asker && is_on_line(line, place, radius))
    }

    /// Whether `asker` already holds the object, or it has room for another user.
    pub fn is_object_free(&self, id: ObjectId, object: &Object, asker: AgentId) -> bool {
        self.users_of(id).len() < object.users || self.users_of(id).contains(&asker)
    }

    /// Releases the agent's claim and tries for this one. Returns whether it was granted.
    pub fn grant(&mut self, agent: AgentId, claim: Claim, by: Claimant, objects: &Objects) -> bool {
        self.release(agent);
        let is_rival = |&(_, at, team): &(_, DVec3, u8)| {
            team == by.team && at.distance(by.at) <= by.neighbourhood
        };
        match claim {
            Claim::Place(at) if self.is_place_free(at, by.radius, agent) => {
                self.places.push((agent, at, by.radius));
                self.lines_of_fire.extend(by.line_of_fire.map(|line| (agent, line, by.team)));
            }
            Claim::Object(id)
                if objects.get(id).is_some_and(|it| self.is_object_free(id, it, agent)) =>
            {
                self.users.get_or_default(id).push(agent);
            }
            Claim::Alarm if !self.alarms.iter().any(is_rival) => {
                self.alarms.push((agent, by.at, by.team))
            }
            _ => return false,
        }
        self.held.insert(agent, claim);
        true
    }

    pub fn release(&mut self, agent: AgentId) {
        match self.held.remove(agent) {
            Some(Claim::Place(_)) => {
                self.places.retain(|held| held.0 != agent);
                self.lines_of_fire.retain(|held| held.0 != agent);
            }
            Some(Claim::Object(id)) => {
                self.users.get_mut(id).into_iter().for_each(|all| all.retain(|it| *it != agent))
            }
            Some(Claim::Alarm) => self.alarms.retain(|held| held.0 != agent),
            None => {}
        }
    }
}

fn is_on_line([from, to]: [DVec3; 2], at: DVec3, radius: f64) -> bool {
    let share = closest_share(flat(from), flat(to), flat(at));
    let offset = from.lerp(to, share) - at;
    share > 0.0
        && flat(offset).length() < LINE_RADII.0 * radius
        && offset.y.abs() < LINE_RADII.1 * radius
}
