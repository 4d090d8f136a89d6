//! The state of an agent's weapons. Waits are moments on the clock, so no tick or think rate
//! changes how long they last.

use foeman_base::AgentId;
use foeman_cast::Weapon;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::clock::is_due;

/// An attack between its wind-up and its last blow.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Swing {
    pub weapon: usize,
    pub target: AgentId,
    pub lands_at: f64,
    /// Blows of the burst dealt so far.
    pub blows: u32,
    pub aim: SwingAim,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SwingAim {
    /// At the target, wherever that goes.
    Tracking,
    /// The attacker has stopped turning and following. A shot will go to this point.
    Committed(DVec3),
    /// At the ground where an unseen target was last known, and the height that it then had.
    Place((DVec3, f64)),
}

impl Swing {
    #[inline]
    pub fn is_committed(&self) -> bool {
        matches!(self.aim, SwingAim::Committed(_))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WeaponState {
    /// Ammo is stored as the amount spent, so that an edit to the limits applies at once.
    pub spent: u32,
    pub spent_since_reload: u32,
    pub ammo: Option<u32>,
    pub magazine: Option<u32>,
    pub used_at: f64,
    pub ready_at: f64,
    pub reloaded_at: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Loadout {
    pub weapons: Vec<WeaponState>,
    pub swing: Option<Swing>,
    /// No weapon may start a wind-up before this time.
    pub free_at: f64,
}

impl WeaponState {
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

impl Loadout {
    /// The loadout of an agent that has no mind.
    pub const NONE: Self = Self { weapons: Vec::new(), swing: None, free_at: f64::NEG_INFINITY };

    pub fn new(weapons: &[Weapon]) -> Self {
        Self { weapons: weapons.iter().map(WeaponState::new).collect(), ..Self::NONE }
    }

    /// Carries each weapon's state over to the one of the same name. A swing whose weapon is gone
    /// must have been broken off.
    pub fn rearm(&mut self, old: &[Weapon], new: &[Weapon]) {
        let index =
            |list: &[Weapon], weapon: &Weapon| list.iter().position(|it| it.name == weapon.name);
        let carry = |weapon: &Weapon| {
            let state =
                index(old, weapon).map_or(WeaponState::new(weapon), |index| self.weapons[index]);
            let spent_since_reload =
                weapon.magazine.map_or(0, |size| state.spent_since_reload.min(size - 1));
            WeaponState {
                ammo: weapon.ammo,
                magazine: weapon.magazine,
                spent_since_reload,
                ..state
            }
        };
        self.weapons = new.iter().map(carry).collect();
        self.swing = self
            .swing
            .and_then(|swing| Some(Swing { weapon: index(new, &old[swing.weapon])?, ..swing }));
    }

    #[inline]
    pub fn ammo(&self, weapon: usize) -> Option<u32> {
        self.weapons[weapon].ammo.map(|all| all.saturating_sub(self.weapons[weapon].spent))
    }

    pub fn refill(&mut self, weapon: usize, blows: u32) {
        self.weapons[weapon].spent = self.weapons[weapon].spent.saturating_sub(blows);
    }

    pub fn loaded(&self, weapon: usize, now: f64) -> Option<u32> {
        let state = &self.weapons[weapon];
        let left = |size: u32| {
            if self.is_reloading(weapon, now) { 0 } else { size - state.spent_since_reload }
        };
        state.magazine.map(left).into_iter().chain(self.ammo(weapon)).min()
    }

    pub fn used_at(&self, weapon: usize) -> f64 {
        self.weapons[weapon].used_at
    }

    #[inline]
    pub fn is_empty(&self, weapon: usize) -> bool {
        self.ammo(weapon) == Some(0)
    }

    #[inline]
    pub fn is_reloading(&self, weapon: usize, now: f64) -> bool {
        !is_due(self.weapons[weapon].reloaded_at, now)
    }

    #[inline]
    pub fn is_swinging(&self) -> bool {
        self.swing.is_some()
    }

    /// Whether the weapon is loaded and off cooldown, even if the agent is busy with another.
    #[inline]
    pub fn is_cool(&self, weapon: usize, now: f64) -> bool {
        is_due(self.weapons[weapon].ready_at, now)
            && !self.is_reloading(weapon, now)
            && !self.is_empty(weapon)
    }

    #[inline]
    pub fn is_ready(&self, weapon: usize, now: f64) -> bool {
        !self.is_swinging() && is_due(self.free_at, now) && self.is_cool(weapon, now)
    }

    /// Spends one blow, and says whether that starts a reload.
    pub fn spend(&mut self, weapon: usize, def: &Weapon, now: f64) -> bool {
        let state = &mut self.weapons[weapon];
        (state.spent, state.used_at) = (state.spent.saturating_add(1), now);
        state.spent_since_reload =
            state.magazine.map_or(0, |size| (state.spent_since_reload + 1) % size);
        let reloads =
            state.magazine.is_some() && state.spent_since_reload == 0 && !self.is_empty(weapon);
        if reloads {
            self.weapons[weapon].reloaded_at = now + def.reload;
        }
        reloads
    }

    /// Ends the swing. A blow that was refused costs the same wait as one that fell.
    pub fn recover(&mut self, weapon: usize, def: &Weapon, now: f64) {
        self.swing = None;
        self.weapons[weapon].ready_at = now + def.cooldown;
        self.free_at = now + def.recovery;
    }

    /// When the agent last struck with any weapon.
    pub fn struck_at(&self) -> f64 {
        self.weapons.iter().map(|state| state.used_at).fold(f64::NEG_INFINITY, f64::max)
    }

    /// Whether state from a save fits these weapons.
    pub fn is_sound(&self, weapons: &[Weapon]) -> bool {
        let fits = |(state, weapon): (&WeaponState, &Weapon)| {
            (state.ammo, state.magazine) == (weapon.ammo, weapon.magazine)
                && state.spent_since_reload < state.magazine.unwrap_or(1)
        };
        let is_sound = |swing: Swing| swing.weapon < weapons.len() && swing.blows < u32::MAX / 2;
        self.weapons.len() == weapons.len()
            && self.weapons.iter().zip(weapons).all(fits)
            && self.swing.is_none_or(is_sound)
    }
}
