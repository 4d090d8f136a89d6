//! Places spread round a point, in the directions that walls leave open.

use std::f64::consts::TAU;

use foeman_base::AgentId;
use foeman_cast::{flat, heading};
use foeman_scene::{AgentView, Scene};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

const SECTORS: u32 = u32::BITS;
const SECTOR: f64 = TAU / SECTORS as f64;
/// A direction is open if this share of the radius can be walked.
const ROOMY: f64 = 0.8;
/// With less than this share of the ring open, as in a corridor, nobody can get round.
const CRAMPED: f64 = 0.22;
/// With more than this share open, agents can walk round the blocked part.
const NEARLY_WHOLE: f64 = 0.8;

/// An agent's slot: its current direction from the centre, and the direction assigned to it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RingSlot {
    pub(crate) agent: AgentId,
    pub(crate) from: DVec2,
    pub(crate) to: DVec2,
    /// The agent's position round the ring, counted in open sectors.
    along: f64,
}

impl RingSlot {
    pub(crate) fn new(agent: AgentId, from: DVec2) -> Self {
        Self { agent, from, to: from, along: 0.0 }
    }
}

/// The open sectors, one to a bit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring(u32);

fn sector_of(direction: DVec2) -> f64 {
    libm::atan2(direction.y, direction.x).rem_euclid(TAU) / SECTOR
}

impl Ring {
    pub(crate) fn round(scene: &Scene, me: &AgentView<'_>, centre: DVec3, radius: f64) -> Self {
        let is_open = |sector: &u32| {
            let end =
                scene.beside(me, centre, heading((f64::from(*sector) + 0.5) * SECTOR) * radius);
            flat(end - centre).length() >= ROOMY * radius
        };
        Self((0..SECTORS).filter(is_open).fold(0, |bits, sector| bits | 1 << sector))
    }

    /// This ring, with the sectors within `radians` of `direction` closed.
    pub(crate) fn without(self, direction: DVec2, radians: f64) -> Self {
        let least = libm::cos(radians + SECTOR / 2.0);
        let is_shut =
            |sector: &u32| heading((f64::from(*sector) + 0.5) * SECTOR).dot(direction) > least;
        Self((0..SECTORS).filter(is_shut).fold(self.0, |bits, sector| bits & !(1 << sector)))
    }

    pub(crate) fn open_share(self) -> f64 {
        f64::from(self.0.count_ones()) / f64::from(SECTORS)
    }

    /// Whether agents cannot get round the ring: little is open, or the open arcs are far apart.
    pub(crate) fn is_cramped(self) -> bool {
        let arcs = (self.0 & !self.0.rotate_left(1)).count_ones().clamp(1, 2);
        self.open_share() < CRAMPED * f64::from(arcs)
    }

    pub(crate) fn is_open(self, direction: DVec2) -> bool {
        self.0 >> (sector_of(direction) as u32 % SECTORS) & 1 == 1
    }

    /// Spreads agents evenly over the open directions. They keep their order round the centre, so
    /// no two paths cross, and `slots` is left sorted in that order.
    pub(crate) fn spread(self, slots: &mut [RingSlot]) {
        if self.0 == 0 {
            return;
        }
        let start = self.middle_of_longest_gap();
        let (bits, open) = (self.0.rotate_right(start), f64::from(self.0.count_ones()));
        for slot in slots.iter_mut() {
            let sector = (sector_of(slot.from) - f64::from(start)).rem_euclid(f64::from(SECTORS));
            let whole = (sector as u32).min(SECTORS - 1);
            let before = (bits & ((1 << whole) - 1)).count_ones();
            slot.along = f64::from(before) + f64::from(bits >> whole & 1) * sector.fract();
        }
        slots.sort_unstable_by(|a, b| a.along.total_cmp(&b.along).then(a.agent.cmp(&b.agent)));

        let step = open / slots.len() as f64;
        let mut first = step / 2.0;
        if self.open_share() > NEARLY_WHOLE {
            // Rotate the slots to minimise the agents' average travel.
            let offsets =
                slots.iter().zip(0..).map(|(slot, nth)| slot.along - step * f64::from(nth));
            first = offsets.sum::<f64>() / slots.len() as f64;
        }
        for (slot, nth) in slots.iter_mut().zip(0..) {
            let along = (first + step * f64::from(nth)).rem_euclid(open);
            let sector = (0..SECTORS).filter(|bit| bits >> bit & 1 == 1).nth(along as usize);
            // Just inside, since the very edge of a sector may round to the shut one beside it.
            let within = along.fract().clamp(1e-9, 1.0 - 1e-9);
            slot.to = heading((f64::from(start + sector.unwrap_or(0)) + within) * SECTOR);
        }
    }

    fn middle_of_longest_gap(self) -> u32 {
        let gap = |start: u32| self.0.rotate_right(start).trailing_zeros();
        let longest = (0..SECTORS).max_by_key(|&start| gap(start));
        longest.map_or(0, |start| (start + gap(start) / 2) % SECTORS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use foeman_base::Rng;
    use foeman_cast::degrees_between;

    fn assigned(ring: Ring, count: u64, random: &mut Rng) -> Vec<RingSlot> {
        let slot = |nth| RingSlot::new(AgentId::from_bits(1 << 32 | nth), random.direction());
        let mut slots: Vec<RingSlot> = (1..=count).map(slot).collect();
        ring.spread(&mut slots);
        slots
    }

    #[test]
    fn in_the_open_any_number_are_spread_evenly() {
        let mut random = Rng::new(3);
        for count in 2..40 {
            for pair in assigned(Ring(u32::MAX), count, &mut random).windows(2) {
                let gap = degrees_between(pair[0].to, pair[1].to);
                assert!((gap - 360.0 / count as f64).abs() < 1e-6, "{count}: {gap}");
            }
        }
    }

    #[test]
    fn nobody_is_sent_into_a_wall() {
        let mut random = Rng::new(4);
        for _ in 0..500 {
            let ring = Ring(random.bits() as u32 | 1);
            let slots = assigned(ring, 7, &mut random);

            assert!(slots.iter().all(|slot| ring.is_open(slot.to)), "{ring:?}");
        }
    }
}
