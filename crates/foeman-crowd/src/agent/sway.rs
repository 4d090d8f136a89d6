//! Notices a facing that keeps swinging from side to side, whatever pulls it, so that it can be steadied.

use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The radians of the least swing that counts.
const LEAST_SWING: f32 = 0.14;
/// So many swings a second are forgotten, and a body is steadied while it has more than this many.
const FORGOTTEN: f32 = 2.0;
const MOST_SWINGS: f32 = 2.5;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sway {
    /// The turn since it last changed sides, in radians to the right.
    swing: f32,
    swings: f32,
}

impl Sway {
    /// Takes in one tick's turn.
    #[inline]
    pub(crate) fn follow(&mut self, from: DVec2, to: DVec2, seconds: f64) {
        let turn = from.perp_dot(to) as f32;
        let turns_back = turn * self.swing < 0.0;
        let swings = self.swings + f32::from(turns_back & (self.swing.abs() > LEAST_SWING));
        self.swings = (swings - FORGOTTEN * seconds as f32).clamp(0.0, MOST_SWINGS + 1.0);
        self.swing = turn + self.swing * f32::from(!turns_back);
    }

    #[inline]
    pub(crate) fn is_twitching(&self) -> bool {
        self.swings > MOST_SWINGS
    }
}
