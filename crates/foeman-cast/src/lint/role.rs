//! What a behavior is for, so that a tool can judge what an agent does with it.

use crate::behavior::Behavior;
use crate::personality::Personality;
use crate::task::Purpose;

/// What a behavior is for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Role {
    /// By its type. A sequence that has a fighting step fights; any other goes by its first step.
    pub purpose: Purpose,
    /// Whether it can attack.
    pub is_armed: bool,
    /// Whether it has `seconds` or a `cooldown`, and so is meant to come and go.
    pub is_occasional: bool,
    /// The most seconds that cooldowns, a reload and a wind-up put between two of its attacks.
    pub attack_interval: f64,
}

impl Personality {
    /// The role of one of its behaviors as written; none for a built-in such as `(puzzled)`.
    #[doc(hidden)]
    pub fn role_of(&self, behavior: &str) -> Option<Role> {
        let behavior = self.own_behavior(behavior)?;
        let weapons = behavior.steps.iter().filter_map(|step| step.weapon);
        let intervals = weapons.map(|index| &self.weapons[index]).map(|weapon| {
            let reload = weapon.magazine.map_or(0.0, |_| weapon.reload);
            behavior.cooldown + weapon.cooldown + reload + weapon.windup
        });
        let interval = intervals.reduce(f64::max);
        Some(Role {
            purpose: purpose(behavior),
            is_armed: interval.is_some(),
            is_occasional: behavior.cooldown > 0.0
                || behavior.is_guarded
                || behavior.steps.iter().any(|step| step.seconds.is_some()),
            attack_interval: interval.unwrap_or(0.0),
        })
    }

    pub(super) fn own_behavior(&self, name: &str) -> Option<&Behavior> {
        self.own_behaviors().iter().find(|behavior| behavior.name == name)
    }
}

fn purpose(behavior: &Behavior) -> Purpose {
    let first = &behavior.steps[0];
    match first.traits.purpose {
        _ if behavior.any_step(|it| it.wields) => Purpose::Fight,
        Purpose::Idle if first.weapon.is_some() => Purpose::Guard,
        purpose => purpose,
    }
}
