//! Scores agents of one personality together, in SIMD lanes. Most thinks of an agent with no target
//! depend only on its stats, and this settles them at a fraction of a full think's cost.

use std::array::from_fn;

use foeman_base::{AgentId, Rng};
use foeman_cast::Personality;
use foeman_scene::Stats;

use crate::mind::noise;
use crate::timer_wheel::PlaceSet;

const LANES: usize = 8;

/// A mind in a batch.
#[derive(Clone, Copy)]
pub(crate) struct Thinker {
    pub(crate) agent: AgentId,
    pub(crate) noise_seed: Rng,
    /// A behavior whose bound is its score.
    pub(crate) running: u16,
    /// The mind's index in its run.
    pub(crate) place: u8,
}

/// Which of these minds run a behavior that no option without a target can beat.
pub(crate) fn uncontested_in(batch: &[Thinker], kind: &Personality, stats: &Stats) -> PlaceSet {
    let lowest_rank = kind.own_behaviors().iter().fold(i32::MAX, |rank, it| it.rank.min(rank));
    let ((whole, rest), mut uncontested) = (batch.as_chunks(), PlaceSet::default());
    let padded = rest.last().map(|last| from_fn(|lane| *rest.get(lane).unwrap_or(last)));
    for lanes in whole.iter().chain(&padded) {
        uncontested |= score(lanes, kind, lowest_rank, stats);
    }
    uncontested
}

#[inline(never)]
fn score(
    lanes: &[Thinker; LANES],
    kind: &Personality,
    lowest_rank: i32,
    stats: &Stats,
) -> PlaceSet {
    let (behaviors, mut rows) = (kind.own_behaviors(), [&[][..]; LANES]);
    let [mut running, mut own, mut best] = [[0.0; LANES]; 3];
    for (lane, it) in lanes.iter().enumerate() {
        (rows[lane], running[lane]) = (stats.row(it.agent), it.running.into());
    }
    for (index, behavior) in behaviors.iter().enumerate().filter(|(_, it)| !it.needs.target) {
        let mut totals = behavior.bound.at(&rows).map(|product| product * behavior.weight);
        if kind.think.noise != 0.0 {
            totals = from_fn(|lane| totals[lane] * noise(lanes[lane].noise_seed, kind, index));
        }
        for lane in 0..LANES {
            own[lane] += if running[lane] == f64::from(index as u16) { totals[lane] } else { 0.0 };
            best[lane] = if totals[lane] > best[lane] { totals[lane] } else { best[lane] };
        }
        // A higher rank that scores at all wins.
        if behavior.rank > lowest_rank {
            let outranks = lanes.map(|it| behavior.rank > behaviors[usize::from(it.running)].rank);
            let wins = |lane: usize| outranks[lane] & (totals[lane] > 0.0);
            best = from_fn(|lane| if wins(lane) { f64::INFINITY } else { best[lane] });
        }
    }
    let (momentum, mut uncontested) = (1.0 + kind.think.momentum, PlaceSet::default());
    for (lane, it) in lanes.iter().enumerate() {
        uncontested.set(it.place.into(), (own[lane] > 0.0) & (best[lane] <= own[lane] * momentum));
    }
    uncontested
}
