//! The state of an agent's weapons. Waits are moments on the clock, so no tick or think rate
//! changes how long they last.

use foeman_pack::Pack;

use crate::cast::weapon::Weapon;
use crate::scene::{Me, is_due};
use crate::{AgentId, Event, Refusal};

/// An attack between its wind-up and its last blow.
#[derive(Clone, Copy, Debug, Pack)]
pub(crate) struct Swing {
    pub(crate) weapon: usize,
    pub(crate) target: AgentId,
    pub(crate) lands_at: f64,
    /// Of its burst, so far.
    pub(crate) blows: u32,
}

#[derive(Clone, Copy, Debug, Pack)]
pub(crate) struct Arm {
    /// What is left is kept as what was spent, so that an edit to the limits applies at once.
    pub(crate) spent: u32,
    pub(crate) spent_since_reload: u32,
    pub(crate) ammo: Option<u32>,
    pub(crate) magazine: Option<u32>,
    pub(crate) used_at: f64,
    pub(crate) ready_at: f64,
    pub(crate) reloaded_at: f64,
}

#[derive(Clone, Debug, Pack)]
pub(crate) struct Arms {
    pub(crate) arms: Vec<Arm>,
    pub(crate) swing: Option<Swing>,
    /// No weapon is wound up before this.
    pub(super) free_at: f64,
}

impl Arm {
    fn new(weapon: &Weapon) -> Self {
        let never = f64::NEG_INFINITY;
        let (ammo, magazine) = (weapon.ammo, weapon.magazine);
        Self {
            spent: 0,
            spent_since_reload: 0,
            ammo,
            magazine,
            used_at: never,
            ready_at: never,
            reloaded_at: never,
        }
    }
}

impl Arms {
    pub(crate) fn new(weapons: &[Weapon]) -> Self {
        Self {
            arms: weapons.iter().map(Arm::new).collect(),
            swing: None,
            free_at: f64::NEG_INFINITY,
        }
    }

    /// Carries each weapon's state over to the one of the same name. A swing whose weapon is gone
    /// must have been broken off.
    pub(crate) fn rearm(&mut self, old: &[Weapon], new: &[Weapon]) {
        let index =
            |list: &[Weapon], weapon: &Weapon| list.iter().position(|it| it.name == weapon.name);
        let carry = |weapon: &Weapon| {
            let arm = index(old, weapon).map_or(Arm::new(weapon), |index| self.arms[index]);
            let in_magazine =
                weapon.magazine.map_or(0, |size| arm.spent_since_reload.min(size - 1));
            Arm {
                ammo: weapon.ammo,
                magazine: weapon.magazine,
                spent_since_reload: in_magazine,
                ..arm
            }
        };
        self.arms = new.iter().map(carry).collect();
        self.swing = self
            .swing
            .and_then(|swing| Some(Swing { weapon: index(new, &old[swing.weapon])?, ..swing }));
    }

    pub(crate) fn ammo(&self, weapon: usize) -> Option<u32> {
        self.arms[weapon].ammo.map(|all| all.saturating_sub(self.arms[weapon].spent))
    }

    pub(crate) fn refill(&mut self, weapon: usize, blows: u32) {
        self.arms[weapon].spent = self.arms[weapon].spent.saturating_sub(blows);
    }

    pub(crate) fn loaded(&self, weapon: usize, now: f64) -> Option<u32> {
        let arm = &self.arms[weapon];
        let left = |size: u32| {
            if self.is_reloading(weapon, now) { 0 } else { size - arm.spent_since_reload }
        };
        arm.magazine.map(left).into_iter().chain(self.ammo(weapon)).min()
    }

    pub(crate) fn used_at(&self, weapon: usize) -> f64 {
        self.arms[weapon].used_at
    }

    pub(crate) fn is_empty(&self, weapon: usize) -> bool {
        self.ammo(weapon) == Some(0)
    }

    pub(crate) fn is_reloading(&self, weapon: usize, now: f64) -> bool {
        !is_due(self.arms[weapon].reloaded_at, now)
    }

    pub(crate) fn is_swinging(&self) -> bool {
        self.swing.is_some()
    }

    /// Whether the weapon itself could be used, whatever the agent's hands are doing.
    pub(crate) fn is_cool(&self, weapon: usize, now: f64) -> bool {
        is_due(self.arms[weapon].ready_at, now)
            && !self.is_reloading(weapon, now)
            && !self.is_empty(weapon)
    }

    pub(crate) fn is_ready(&self, weapon: usize, now: f64) -> bool {
        !self.is_swinging() && is_due(self.free_at, now) && self.is_cool(weapon, now)
    }

    /// Spends one blow, and says whether that starts a reload.
    pub(super) fn spend(&mut self, weapon: usize, def: &Weapon, now: f64) -> bool {
        let arm = &mut self.arms[weapon];
        (arm.spent, arm.used_at) = (arm.spent.saturating_add(1), now);
        arm.spent_since_reload = arm.magazine.map_or(0, |size| (arm.spent_since_reload + 1) % size);
        let reloads =
            arm.magazine.is_some() && arm.spent_since_reload == 0 && !self.is_empty(weapon);
        if reloads {
            self.arms[weapon].reloaded_at = now + def.reload;
        }
        reloads
    }

    /// Ends the swing. A blow that was refused costs the same wait as one that fell.
    pub(super) fn recover(&mut self, weapon: usize, def: &Weapon, now: f64) {
        self.swing = None;
        self.arms[weapon].ready_at = now + def.cooldown;
        self.free_at = now + def.recovery;
    }

    pub(crate) fn break_off(&mut self, me: &Me<'_>, events: &mut Vec<Event>) {
        let Some(Swing { weapon, target, blows, .. }) = self.swing.take() else { return };
        let def = &me.personality.weapons[weapon];
        if blows > 0 {
            return self.recover(weapon, def, self.used_at(weapon));
        }
        let (weapon, reason) = (def.name.clone(), Refusal::Interrupted);
        events.push(Event::AttackRefused { agent: me.id, target, weapon, reason });
    }
}
