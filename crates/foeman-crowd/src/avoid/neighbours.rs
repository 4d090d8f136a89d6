//! The few bodies that matter to one body's next second.
//!
//! What all of avoidance reads of them lies in [vectors](crate::simd) of eight, in `f32`, with the
//! body at the origin and its radius as the unit, so it is the same anywhere in the world and at any scale.

use std::hint::select_unpredictable;

use fearless_simd::{f32x8, f64x8, mask32x8, prelude::*};
use glam::Vec2;

use super::View;
use crate::def::Avoidance;
use crate::presence::{Presence, Stance};
use crate::simd::{Vectors, lanes};

/// More than surround a body in a packed crowd on its forward side, with the row behind them.
pub(super) const MOST: usize = 8;
/// How far ahead it looks, in seconds of its own travel, and within these bounds in radii.
const LOOK_SECONDS: f64 = 1.4;
const LOOK_RADII: (f64, f64) = (5.0, 30.0);
/// A reflex notices nothing outside this many radii.
const PERSONAL_RADII: f64 = 5.0;

/// The nearest bodies, in order. Each is a gap with its slot in the bits that an `f32` leaves free,
/// so that they are sorted without a branch.
pub(super) struct Nearest<S: Simd>(f64x8<S>);

impl<S: Simd> Nearest<S> {
    const SLOT_BITS: u64 = (1 << 29) - 1;

    #[inline(always)]
    pub(super) fn find(simd: S, &View { agent, me, course, scene, .. }: &View) -> Self {
        let (centre, reach) = if agent.def.avoidance == Avoidance::Reflex {
            (me.at, PERSONAL_RADII * me.radius)
        } else {
            let look = (LOOK_SECONDS * course.speed)
                .clamp(LOOK_RADII.0 * me.radius, LOOK_RADII.1 * me.radius);
            (me.at + course.direction * 0.4 * look, 0.6 * look + me.radius)
        };
        let ahead = me.at + course.direction * me.radius;
        let mut nearest = f64x8::splat(simd, f64::INFINITY);
        scene.grid.near_with(
            simd,
            centre,
            reach,
            #[inline(always)]
            |slot| {
                let other = &scene.presences[slot];
                let gap = ((other.at - ahead).length_squared() as f32).sqrt() - other.radius as f32;
                let counts = other.could_touch(me) & !std::ptr::eq(other, me);
                let key = f64::from(gap).to_bits() | slot as u64;
                let key =
                    f64::from_bits(select_unpredictable(counts, key, f64::INFINITY.to_bits()));
                let nearer = nearest.shift_elements_right::<1>(f64::NEG_INFINITY);
                // No key is a zero of either sign twice, or not a number, so `min` and `max` are exact.
                nearest = nearest.min(nearer.max(key));
            },
        );
        Self(nearest)
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.least_gap() == f64::INFINITY
    }

    /// From the front of the body to the edge of the nearest other.
    #[inline(always)]
    pub(super) fn least_gap(&self) -> f64 {
        self.0[0]
    }
}

/// A lane with no neighbour holds some other body, and is left out by `present`.
pub(super) struct Neighbours<'a, S: Simd> {
    pub(super) simd: S,
    /// The nearest first.
    bodies: [&'a Presence; MOST],
    pub(super) present: mask32x8<S>,
    pub(super) offset: Vectors<f32x8<S>>,
    pub(super) velocity: Vectors<f32x8<S>>,
    pub(super) way: Vectors<f32x8<S>>,
    pub(super) radius: f32x8<S>,
    stance: f32x8<S>,
}

impl<'a, S: Simd> Neighbours<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, nearest: &Nearest<S>, &View { me, scene, .. }: &View<'a>) -> Self {
        let (mut bodies, per_radius) = ([me; MOST], 1.0 / me.radius);
        let mut columns = [[0.0; MOST]; 8];
        for (lane, key) in nearest.0.as_slice().iter().enumerate() {
            let other = &scene.presences[(key.to_bits() & Nearest::<S>::SLOT_BITS) as usize];
            let offset = ((other.at - me.at) * per_radius).as_vec2();
            let velocity = (other.velocity * per_radius).as_vec2();
            let Vec2 { x: way_x, y: way_y } = other.way;
            let (radius, stance) =
                ((other.radius * per_radius) as f32, f32::from(other.stance as u8));
            let row = [offset.x, offset.y, velocity.x, velocity.y, way_x, way_y, radius, stance];
            for (column, value) in columns.iter_mut().zip(row) {
                column[lane] = value;
            }
            bodies[lane] = other;
        }
        let [offset_x, offset_y, velocity_x, velocity_y, way_x, way_y, radius, stance] = columns;
        Self {
            simd,
            bodies,
            present: mask32x8::from_bitmask(simd, nearest.0.simd_lt(f64::INFINITY).to_bitmask()),
            offset: Vectors { x: offset_x.simd_into(simd), y: offset_y.simd_into(simd) },
            velocity: Vectors { x: velocity_x.simd_into(simd), y: velocity_y.simd_into(simd) },
            way: Vectors { x: way_x.simd_into(simd), y: way_y.simd_into(simd) },
            radius: radius.simd_into(simd),
            stance: stance.simd_into(simd),
        }
    }

    #[inline(always)]
    pub(super) fn bodies(&self) -> &[&'a Presence] {
        &self.bodies[..self.present.to_bitmask().count_ones() as usize]
    }

    #[inline(always)]
    pub(super) fn are(&self, stance: Stance) -> mask32x8<S> {
        self.stance.simd_eq(f32::from(stance as u8))
    }

    #[inline(always)]
    pub(super) fn are_at_least(&self, stance: Stance) -> mask32x8<S> {
        self.stance.simd_ge(f32::from(stance as u8))
    }

    /// Those that have passed a test, the nearest first, each with its lane.
    #[inline(always)]
    pub(super) fn select(
        &self,
        passed: mask32x8<S>,
    ) -> impl Iterator<Item = (usize, &'a Presence)> {
        let bodies = &self.bodies;
        lanes((passed & self.present).to_bitmask())
            .map(move |lane| (lane % MOST, bodies[lane % MOST]))
    }
}
