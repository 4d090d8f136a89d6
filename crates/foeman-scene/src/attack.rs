//! Blows and shots, as the game is told of them.

use foeman_base::{AgentId, Name};
use foeman_cast::{Assets, Weapon};
use glam::DVec3;
use serde::Serialize;

/// A blow that the rules allow: in range and in sight where the bodies now stand.
///
/// What it does is the game's affair: the game rolls `accuracy`, flies the `shot`, takes armor off,
/// and calls `World::hurt`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Attack {
    /// Who strikes.
    pub agent: AgentId,
    /// At whom.
    pub target: AgentId,
    /// With what.
    pub weapon: Name,
    /// The weapon's damage.
    pub damage: f64,
    /// The chance that it does damage. It is 0 if `spread` has sent it wide, unless it is a shot.
    pub accuracy: f64,
    /// The radius of its blast around `aim`; 0 for none.
    pub area: f64,
    /// The seconds for which it interrupts a victim.
    pub stagger: f64,
    /// Where it starts, at the height of the attacker's eyes.
    pub from: DVec3,
    /// Where it comes down: the middle of the target or what shows of it over cover, led by its
    /// motion if it is a shot. A shell may be lobbed at the ground beside the target, to spare its
    /// own side. The error of its `spread` is in it.
    pub aim: DVec3,
    /// Its flight, unless it lands at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shot: Option<Shot>,
    /// The weapon's assets.
    #[serde(skip_serializing_if = "Assets::is_empty")]
    pub assets: Assets,
}

/// An attack with no target: the game flies its `shot` or sets off its `area`, and hurts whoever is met.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AttackOnPlace {
    /// Who shoots.
    pub agent: AgentId,
    /// With what.
    pub weapon: Name,
    /// The weapon's damage.
    pub damage: f64,
    /// The chance that it does damage to one whom it meets.
    pub accuracy: f64,
    /// The radius of its blast around `aim`; 0 for none.
    pub area: f64,
    /// The seconds for which it interrupts a victim.
    pub stagger: f64,
    /// Where it starts, at the height of the attacker's eyes.
    pub from: DVec3,
    /// Where it comes down, unless cover stops it.
    pub aim: DVec3,
    /// Its flight, unless it lands at once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shot: Option<Shot>,
    /// The weapon's assets.
    #[serde(skip_serializing_if = "Assets::is_empty")]
    pub assets: Assets,
}

#[doc(hidden)]
impl AttackOnPlace {
    pub fn new(
        agent: AgentId,
        weapon: &Weapon,
        (from, aim, shot): (DVec3, DVec3, Option<Shot>),
        accuracy: f64,
        assets: Assets,
    ) -> Self {
        let (damage, area, stagger) = (weapon.damage, weapon.area, weapon.stagger);
        Self {
            agent,
            weapon: weapon.name.clone(),
            damage,
            accuracy,
            area,
            stagger,
            from,
            aim,
            shot,
            assets,
        }
    }

    /// The same blow, on a body.
    pub fn on(self, target: AgentId) -> Attack {
        let Self { agent, weapon, damage, accuracy, area, stagger, from, aim, shot, assets } = self;
        Attack { agent, target, weapon, damage, accuracy, area, stagger, from, aim, shot, assets }
    }
}

/// The flight of a projectile from [`Attack::from`] to [`Attack::aim`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Shot {
    /// At launch.
    pub velocity: DVec3,
    /// Its downward acceleration.
    pub gravity: f64,
    /// The time of flight.
    pub seconds: f64,
}

impl Shot {
    /// How far it has gone from its start, this long after launch.
    pub fn offset(&self, seconds: f64) -> DVec3 {
        self.velocity * seconds - DVec3::Y * (0.5 * self.gravity * seconds * seconds)
    }
}
