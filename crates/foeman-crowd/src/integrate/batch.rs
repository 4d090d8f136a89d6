//! Some bodies' intents and motions as columns, so that each vector instruction moves several.

use fearless_simd::dispatch;
use glam::DVec2;

use super::intent::Intent;
use crate::def::Limits;
use crate::locomotion::Locomotion;
use crate::simd;

/// Bodies that go through each stage together. They fit in the processor's first cache.
pub(crate) const BATCH: usize = 32;
/// The lanes of the widest vector.
const LANES: usize = 8;

/// The first [`STATE`] columns are changed by a tick, and the rest only read.
const STATE: usize = 7;
const COLUMNS: usize = 25;

#[repr(align(64))]
pub(crate) struct Batch([[f64; BATCH]; COLUMNS]);

impl Batch {
    pub(crate) fn new() -> Self {
        Self([[1.0; BATCH]; COLUMNS])
    }

    #[inline(always)]
    pub(super) fn put(
        &mut self,
        row: usize,
        (motion, lean): (Locomotion, DVec2),
        intent: &Intent,
        limits: &Limits,
    ) {
        let Locomotion { facing, heading, speed } = motion;
        #[rustfmt::skip]
        let values = [
            facing.x, facing.y, heading.x, heading.y, speed, lean.x, lean.y,
            intent.direction.x, intent.direction.y, intent.turn.x, intent.turn.y,
            intent.speed, intent.free_speed, intent.facing.x, intent.facing.y,
            intent.looks_ahead.into(), intent.keeps_place.into(), intent.may_edge.into(),
            intent.is_twitching.into(),
            limits.forward, limits.sideways, limits.backward,
            limits.acceleration, limits.turn_standing, limits.turn_running,
        ];
        for (column, value) in self.0.iter_mut().zip(values) {
            column[row] = value;
        }
    }

    /// A body's motion and lean.
    #[inline(always)]
    pub(super) fn state(&self, row: usize) -> (Locomotion, DVec2) {
        let vector = |first: usize| DVec2::new(self.0[first][row], self.0[first + 1][row]);
        (Locomotion { facing: vector(0), heading: vector(2), speed: self.0[4][row] }, vector(5))
    }

    #[inline(always)]
    fn intent(&self, row: usize) -> (Intent, Limits) {
        let number = |column: usize| self.0[STATE + column][row];
        let vector = |first: usize| DVec2::new(number(first), number(first + 1));
        let intent = Intent {
            direction: vector(0),
            turn: vector(2),
            speed: number(4),
            free_speed: number(5),
            facing: vector(6),
            looks_ahead: number(8) != 0.0,
            keeps_place: number(9) != 0.0,
            may_edge: number(10) != 0.0,
            is_twitching: number(11) != 0.0,
        };
        let limits = Limits {
            forward: number(12),
            sideways: number(13),
            backward: number(14),
            acceleration: number(15),
            turn_standing: number(16),
            turn_running: number(17),
            arrival: 0.0,
        };
        (intent, limits)
    }

    /// Moves so many rows on by a tick. The loop has no calls and no way out, so the compiler turns
    /// it into vector instructions; they round as the scalar ones would.
    pub(crate) fn advance(&mut self, rows: usize, seconds: f64) {
        dispatch!(simd::level(), _ => for row in 0..rows.next_multiple_of(LANES).min(BATCH) {
            let ((motion, lean), (intent, limits)) = (self.state(row), self.intent(row));
            let (wish, lean) = intent.wish(&motion, lean, &limits, seconds);
            let Locomotion { facing, heading, speed } = motion.advanced(wish, &limits, seconds);
            let state: [f64; STATE] = [facing.x, facing.y, heading.x, heading.y, speed, lean.x, lean.y];
            for (column, value) in self.0.iter_mut().zip(state) {
                column[row] = value;
            }
        });
    }
}
