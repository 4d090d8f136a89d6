//! Times one library's turn, and checks what it chose.

use std::time::{Duration, Instant};

use crate::work::{AGENTS, CHOICES, Decider, score, stats};

/// The ticks of one turn.
pub(crate) const TURN: usize = 30;
/// big-brain takes some ticks to cancel one action and start the next.
const SETTLING: usize = 5;
/// Scores this close are a tie: big-brain's are `f32`, and foeman's `f64`.
const TIE: f32 = 1e-6;

/// Plays a turn, and gives the nanoseconds of a decision. Then the stats hold still, and every
/// agent must be doing what scores best.
pub(crate) fn play(decider: &mut dyn Decider, turn: usize) -> f64 {
    let (ticks, mut spent) = (turn * TURN..(turn + 1) * TURN, Duration::ZERO);
    for tick in ticks.clone() {
        (0..AGENTS).for_each(|agent| decider.set_stats(agent, stats(agent, tick)));
        let start = Instant::now();
        decider.tick();
        spent += start.elapsed();
    }
    (0..SETTLING).for_each(|_| decider.tick());
    for agent in 0..AGENTS {
        let stats = stats(agent, ticks.end - 1);
        let best = (0..CHOICES.len()).map(|choice| score(choice, &stats)).fold(0.0, f32::max);
        let doing = decider.doing(agent);
        let is_best = doing.is_some_and(|choice| score(choice, &stats) >= best - TIE);
        assert!(is_best, "agent {agent} does {doing:?} with {stats:?}");
    }
    spent.as_secs_f64() * 1e9 / (TURN * AGENTS) as f64
}
