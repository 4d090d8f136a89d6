//! The ground that an attacker needs between itself and its target.

use foeman_base::AgentId;
use foeman_cast::{flat, level, towards};
use foeman_scene::{AgentView, Scene, TargetState};
use glam::{DVec2, DVec3};

use super::attack_of;
use crate::context::Context;

/// An attacker is taken to strike from this share of its weapon's range.
pub(crate) const STAND: f64 = 0.85;
/// How far outside the strip others stand, in their radii: at least, and at most. It grows with
/// the distance, so that a straight walk in to the target stays outside.
const MARGIN: [f64; 2] = [0.7, 2.0];
/// An attacker that stands within this many of its radii strikes from close by.
const CLOSE: f64 = 4.0;
/// Allies are looked for this many metres outside the strip, which allows for wide bodies.
pub(crate) const SEARCH: f64 = 5.0;

/// A lane's shape: as wide as its owner up to striking distance, then tapering to the target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strip {
    pub(crate) target: TargetState,
    /// Where the blow will meet the target.
    pub(crate) end: DVec3,
    /// From `end` towards the owner.
    pub(crate) direction: DVec2,
    pub(crate) length: f64,
    pub(crate) stand: f64,
    pub(crate) radius: f64,
    /// The height of the top of the owner's body above the ground.
    top: f64,
    pub(crate) blast: f64,
    /// The owner need come no nearer, so only the line of its blow and its blast must be clear.
    pub(crate) is_in_range: bool,
    /// The projectile's flight time in seconds.
    pub(crate) flight: f64,
}

impl Strip {
    /// None if the agent is not attacking. Without tokens, a shell needs no lane: it is lobbed wide
    /// of allies, who would otherwise spend the fight walking out of its blast and back.
    pub(crate) fn of(owner: AgentId, out: &Context<'_>) -> Option<Self> {
        let me = out.scene.me(owner)?;

        let (weapon, target) = attack_of(&me)?;
        let (weapon, target) =
            (&me.personality.weapons[weapon], TargetState::of(out.scene, target)?);
        if weapon.area > 0.0 && weapon.projectile.is_some() && !out.duties.row(owner).needs_token {
            return None;
        }
        let distance = target.distance_to(&me);
        let (flight, lead) =
            weapon.projectile.map_or((0.0, 0.0), |it| (distance / it.speed, it.lead));
        let end = target.at + (target.velocity * flight * lead).clamp_length_max(distance / 2.0);
        Some(Self {
            target,
            end,
            direction: towards(end, me.body.at, -me.body.facing),
            length: flat(me.body.at - end).length(),
            stand: (STAND * weapon.range).max(me.body.radius + target.radius),
            is_in_range: distance < STAND.midpoint(1.0) * weapon.range,
            radius: me.body.radius,
            top: me.body.altitude + me.body.height,
            blast: if weapon.hold_fire { weapon.area } else { 0.0 },
            flight,
        })
    }

    pub(crate) fn has_blast(&self) -> bool {
        self.blast > 0.0
    }

    /// Whether the owner has to wait for the lane to clear even when it is in range. One that strikes
    /// from close by does not, and would be shoved out of range if it stood idle.
    pub(crate) fn needs_clear_line(&self) -> bool {
        self.has_blast() || self.stand > CLOSE * self.radius
    }

    /// How far from `end` an ally must be for the attack to be allowed: out of the blast, and too
    /// far off to run into it while the shell flies. 0 with no blast.
    pub(crate) fn blast_for(&self, ally: &AgentView<'_>) -> f64 {
        let run = self.flight * ally.personality.body.limits.forward / 2.0;
        if self.has_blast() { self.blast + run.max(2.0 * ally.body.radius) } else { 0.0 }
    }

    /// Visits the owner's allies that are in or near the strip.
    pub(crate) fn allies_near(
        &self,
        scene: &Scene,
        owner: &AgentView<'_>,
        mut visit: impl FnMut(AgentId),
    ) {
        let middle = self.end + level(self.direction) * (self.length / 2.0);
        let reach = self.length / 2.0 + self.blast.max(self.radius);
        let reach = reach + SEARCH * scene.cast.units_per_meter();
        scene.allies(owner, middle, reach, |id, _, _, _| visit(id));
    }

    /// Whether an ally that passes `counts` blocks the strip within `distance` of the owner.
    pub(crate) fn is_blocked_within(
        &self,
        scene: &Scene,
        owner: &AgentView<'_>,
        distance: f64,
        counts: impl Fn(AgentId) -> bool,
    ) -> bool {
        let is_near = |at: DVec2, radius: f64| {
            self.locate(level(at)).y.abs() < self.radius.max(self.blast) + 2.0 * radius
        };
        let (half, mut is_blocked) = (distance.min(self.length) / 2.0, false);
        let middle = owner.body.footing() - level(self.direction) * half;
        let reach = half + self.blast + owner.body.height + self.radius;
        scene.around_if(middle, reach, is_near, |id, agent, body, _| {
            is_blocked = is_blocked
                || id != owner.id
                    && agent.team == owner.agent.team
                    && scene.me(id).is_some_and(|ally| self.is_blocked_by(&ally))
                    && body.at.distance(owner.body.at) <= distance
                    && counts(id);
        });
        is_blocked
    }

    /// A point in strip coordinates: x from `end` towards the owner, y to the right.
    pub(crate) fn locate(&self, at: DVec3) -> DVec2 {
        let offset = flat(at - self.end);
        DVec2::new(offset.dot(self.direction), self.direction.perp_dot(offset))
    }

    /// How far from the middle line the centre of a body must be.
    pub(crate) fn clearance(&self, along: f64, radius: f64) -> f64 {
        let share = (along / self.stand).clamp(0.0, 1.0);
        let (touching, short) = (self.radius + radius, (self.stand - along).max(0.0));
        let round_owner = (touching * touching - short * short).max(0.0).sqrt();
        round_owner.max(self.radius * share * share + radius)
    }

    /// How far from the centre line a body should stand when it is `distance` from `end`.
    pub(crate) fn edge(&self, distance: f64, radius: f64) -> f64 {
        let margin = (distance / 4.0).clamp(MARGIN[0] * radius, MARGIN[1] * radius);
        self.clearance(STAND * distance, radius) + margin
    }

    /// Half the angle, in radians, that the strip cuts out of a ring of bodies round the target.
    pub(crate) fn half_angle(&self, distance: f64, radius: f64) -> f64 {
        libm::asin((self.edge(distance, radius) / distance).min(1.0))
    }

    pub(crate) fn holds(&self, place: DVec2, radius: f64) -> bool {
        (0.0..self.length).contains(&place.x) && place.y.abs() < self.clearance(place.x, radius)
    }

    pub(crate) fn is_blocked_by(&self, ally: &AgentView<'_>) -> bool {
        let (body, place) = (&ally.body, self.locate(ally.body.at));
        let is_in_line = !self.is_in_range || place.y.abs() < body.radius;
        self.holds(place, body.radius) && is_in_line && body.altitude < self.top
            || self.has_blast() && place.length() < self.blast_for(ally) + body.radius / 2.0
    }
}
