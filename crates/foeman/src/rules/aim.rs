//! Where a blow goes, and who is in its way.

use glam::{DVec2, DVec3};

use crate::cast::weapon::Weapon;
use crate::geometry::flat;
use crate::scene::{Me, Scene};
use crate::{AgentId, Known, Shot};

/// A shot is led by no more than this many times its direct flight, or a target that nearly
/// outruns it would draw the aim to the horizon.
const LONGEST_LEAD: f64 = 3.0;

pub(super) struct Aim {
    pub(super) from: DVec3,
    pub(super) at: DVec3,
    pub(super) shot: Option<Shot>,
}

impl Aim {
    pub(super) fn new(me: &Me<'_>, weapon: &Weapon, target: &Known) -> Self {
        let (from, middle) = (me.body.eyes(), target.at + DVec3::Y * (target.height / 2.0));
        let Some(projectile) = weapon.projectile else {
            return Self { from, at: middle, shot: None };
        };
        let motion = target.velocity * projectile.lead;
        let at = middle + motion * meeting_time(middle - from, motion, projectile.speed);
        let (seconds, gravity) = (from.distance(at) / projectile.speed, projectile.gravity);
        let lift = DVec3::Y * (0.5 * gravity * seconds);
        let velocity = (at - from).normalize_or_zero() * projectile.speed + lift;
        Self { from, at, shot: Some(Shot { velocity, gravity, seconds }) }
    }

    fn point_at(&self, share: f64) -> DVec3 {
        match self.shot {
            Some(shot) => self.from + shot.offset(share * shot.seconds),
            None => self.from.lerp(self.at, share),
        }
    }

    /// An ally that stands in the line, or would be caught in a blast of this radius.
    pub(super) fn endangered_ally(
        &self,
        scene: &Scene,
        me: &Me<'_>,
        target: &Known,
        area: f64,
    ) -> Option<AgentId> {
        let line = flat(self.at - self.from);
        let is_hand_to_hand = line.length() < 2.0 * me.body.radius + target.radius;
        if is_hand_to_hand && area == 0.0 {
            return None;
        }
        let mut endangered = None;
        let radius = self.from.distance(self.at) / 2.0 + area + me.body.height + target.height;
        let (start, way) = (flat(self.from), line.normalize_or_zero());
        // With a radius to spare, since a body that the game moves is not quite where the crowd has it.
        let is_near = |at: DVec2, size: f64| way.perp_dot(at - start).abs() < 2.0 * size + area;
        scene.around_if(self.from.midpoint(self.at), radius, is_near, |id, agent, ally, _| {
            if id == me.id || agent.team != me.agent.team {
                return;
            }
            let share = flat(ally.at - self.from).dot(line) / line.length_squared();
            let passes = self.point_at(share) - ally.at;
            let is_in_line = (0.0..1.0).contains(&share)
                && flat(passes).length() < ally.radius
                && (0.0..ally.height).contains(&passes.y);
            let is_in_blast = (ally.at + DVec3::Y * (ally.height / 2.0)).distance(self.at) < area;
            if id != target.agent && (is_in_line || is_in_blast) {
                endangered = Some(endangered.map_or(id, |other| id.min(other)));
            }
        });
        endangered
    }
}

/// The ally that a blow at a target, where it is believed to be, would put in danger.
pub(crate) fn ally_in_the_way(
    scene: &Scene,
    me: &Me<'_>,
    weapon: &Weapon,
    target: &Known,
) -> Option<AgentId> {
    Aim::new(me, weapon, target).endangered_ally(scene, me, target, weapon.area)
}

/// When something of this speed can meet a target at `offset` that keeps to its `velocity`.
fn meeting_time(offset: DVec3, velocity: DVec3, speed: f64) -> f64 {
    let (closing, spare) = (offset.dot(velocity), speed * speed - velocity.length_squared());
    let root = (closing * closing + spare * offset.length_squared()).sqrt();
    let (time, direct) = (offset.length_squared() / (root - closing), offset.length() / speed);
    if time >= 0.0 { time.min(LONGEST_LEAD * direct) } else { direct }
}
