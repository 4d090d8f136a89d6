//! Whether an attack is allowed, and whom it meets. A wind-up and its blow pass the same test, on the
//! true state and not on the agent's beliefs.

use std::ops::Range;

use foeman_base::AgentId;
use foeman_cast::{Hits, Weapon, flat, is_in_cone, towards};
use foeman_scene::{AgentView, Known, Refusal, Scene, Swing, SwingAim};
use glam::DVec3;

use crate::aim::{Aim, Aiming, Hindrance};
use crate::outbox::{AttackIntent, Outbox, Precision};

/// Keeps the error of an aim apart from the choice of assets, which is made from the same stream.
const SPREAD_KEY: u64 = 0x7370_7265_6164;

/// What a blow comes to.
#[derive(Clone, Debug)]
pub(super) enum Blow {
    /// `is_wide` if the error of its aim has taken it off the body.
    Target {
        aim: Aim,
        is_wide: bool,
    },
    Place(Aim),
    /// These of the gate's list of victims, who may be none.
    Shape(Range<usize>),
}

/// A body that a blow meets, and the aim at it.
pub(super) type Victim = (AgentId, Aim);

#[derive(Clone, Copy)]
struct Case<'a> {
    scene: &'a Scene,
    me: &'a AgentView<'a>,
    weapon: &'a Weapon,
    target: AgentId,
    /// By the game's rays, where it casts them.
    sees_target: bool,
    spread: f64,
}

impl Case<'_> {
    fn truth(&self) -> Result<Known, Refusal> {
        let Self { scene, me, target, .. } = *self;
        let living = scene.living(target).filter(|_| scene.can_target(me.agent, target));
        living
            .map(|(agent, body)| Known::seen(target, agent, &body, scene.now))
            .ok_or(Refusal::NotTargetable)
    }

    fn aiming<'a>(&'a self, target: &'a Known) -> Aiming<'a> {
        Aiming { scene: self.scene, me: self.me, weapon: self.weapon, target, spread: self.spread }
    }

    fn is_in_sight(&self, other: &Known) -> bool {
        match self.scene.game_sight && other.agent == self.target {
            true => self.sees_target,
            false => self.scene.is_clear(self.me.body.eyes(), other.eyes()),
        }
    }

    /// The target, or its ghost at the `place`, and the aim at it.
    fn aim(&self, place: Option<(DVec3, f64)>, range: f64) -> Result<(Known, Aim), Refusal> {
        let (body, truth) = (&self.me.body, self.truth()?);
        let target = place.map_or(truth, |(at, height)| Known { at, height, ..truth.unseen() });
        if target.at.distance(body.at) > range {
            return Err(Refusal::OutOfRange);
        }
        if place.is_none() && !self.is_in_sight(&target) {
            return Err(Refusal::OutOfSight);
        }
        if !is_in_cone(body.facing, target.at - body.at, self.weapon.cone_cosine) {
            return Err(Refusal::NotFacing);
        }
        let aiming = self.aiming(&target);
        let aim = if place.is_some() { aiming.aim_at_cover() } else { aiming.aim() };
        aim.map(|aim| (target, aim)).map_err(Hindrance::refusal)
    }

    fn scatter(&self, (target, aim): (Known, Aim)) -> (Aim, bool) {
        let random = self.me.agent.random.keyed(self.scene.now.to_bits() ^ SPREAD_KEY);
        self.aiming(&target).scatter(aim, random)
    }

    /// Lists those in the weapon's shape, in order of handle.
    fn gather(&self, victims: &mut Vec<Victim>) -> Range<usize> {
        let (Self { scene, me, weapon, .. }, first) = (*self, victims.len());
        let (body, range) = (&me.body, weapon.strike_range());
        let is_inside = |offset: DVec3| match *weapon.hits {
            Hits::Line => {
                let aside = body.facing.perp_dot(flat(offset));
                flat(offset).dot(body.facing) >= 0.0
                    && aside.abs() <= weapon.width / 2.0
                    && offset.length_squared() - aside * aside <= range * range
            }
            _ => offset.length() <= range && is_in_cone(body.facing, offset, weapon.cone_cosine),
        };
        scene.around(body.at, range + weapon.width, |id, agent, other, _| {
            let seen = Known::seen(id, agent, other, scene.now);
            if id != me.id
                && scene.can_target(me.agent, id)
                && is_inside(other.at - body.at)
                && self.is_in_sight(&seen)
            {
                victims.extend(self.aiming(&seen).aim().ok().map(|aim| (id, aim)));
            }
        });
        victims[first..].sort_unstable_by_key(|victim| victim.0);
        first..victims.len()
    }
}

/// Whether a refusal means that the target has got away, as against the attacker's holding back.
pub(super) fn is_dodge(reason: Refusal) -> bool {
    matches!(
        reason,
        Refusal::OutOfRange | Refusal::OutOfSight | Refusal::NotFacing | Refusal::NotTargetable
    )
}

/// Judges a blow that is due, where the bodies now stand.
pub(super) fn judge_blow(
    scene: &Scene,
    me: &AgentView<'_>,
    swing: Swing,
    (sees_target, Precision { spread, .. }): (bool, Precision),
    victims: &mut Vec<Victim>,
) -> Result<Blow, Refusal> {
    let weapon = &me.personality.weapons[swing.weapon];
    let case = Case { scene, me, weapon, target: swing.target, sees_target, spread };
    let aimed = match swing.aim {
        SwingAim::Place(place) => {
            return Ok(Blow::Place(case.scatter(case.aim(Some(place), weapon.range)?).0));
        }
        _ if weapon.is_shaped() => return Ok(Blow::Shape(case.gather(victims))),
        SwingAim::Committed(point) if weapon.projectile.is_some() || weapon.area > 0.0 => {
            let target = case.truth()?;
            (target, case.aiming(&target).aim_at(point).map_err(Hindrance::refusal)?)
        }
        _ => match case.aim(None, weapon.strike_range()) {
            Err(reason) if weapon.is_telegraphed() && is_dodge(reason) => {
                return Ok(Blow::Shape(0..0));
            }
            aimed => aimed?,
        },
    };
    let (aim, is_wide) = case.scatter(aimed);
    Ok(Blow::Target { aim, is_wide })
}

/// Judges the wind-ups in an outbox. Only reads the scene, so each thread runs it for its minds.
pub(crate) fn judge_wind_ups(scene: &Scene, out: &mut Outbox) {
    for AttackIntent { agent, weapon, target, place, precision, verdict } in &mut out.attacks {
        let Some(me) = &scene.me(*agent) else { continue };
        let weapon = &me.personality.weapons[*weapon];
        let case = Case {
            scene,
            me,
            weapon,
            target: *target,
            sees_target: true,
            spread: precision.spread,
        };
        let pose = |(target, _): (Known, Aim)| {
            (me.body.at, towards(me.body.at, target.at, me.body.facing))
        };
        *verdict = case.aim(*place, weapon.range).map(pose);
    }
}
