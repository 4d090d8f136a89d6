//! The work that both are given: six choices of two factors each, on four stats that keep changing.

pub(crate) const AGENTS: usize = 10_000;
/// Every agent thinks in every tick.
pub(crate) const TICK: f64 = 1.0 / 30.0;

pub(crate) const STATS: [&str; 4] = ["hunger", "fatigue", "fear", "ammo"];
/// Each from 0 to 100.
pub(crate) type Stats = [f32; STATS.len()];

/// Each choice with its factors as foeman reads them. [`factor`] is the same in Rust.
pub(crate) const CHOICES: [(&str, [&str; 2]); 6] = [
    ("eat", ["self.hunger / 100", "1 - self.fear / 120"]),
    ("sleep", ["self.fatigue / 100", "1 - self.hunger / 150"]),
    ("flee", ["self.fear / 90", "1 - self.ammo / 130"]),
    ("fight", ["self.ammo / 80", "1 - self.fatigue / 110"]),
    ("resupply", ["1 - self.ammo / 60", "self.fear < 70"]),
    ("patrol", ["1 - self.fatigue / 200", "0.3"]),
];

/// The factors of [`CHOICES`], numbered in order.
#[inline]
pub(crate) fn factor(number: usize, &[hunger, fatigue, fear, ammo]: &Stats) -> f32 {
    let value = match number {
        0 => hunger / 100.0,
        1 => 1.0 - fear / 120.0,
        2 => fatigue / 100.0,
        3 => 1.0 - hunger / 150.0,
        4 => fear / 90.0,
        5 => 1.0 - ammo / 130.0,
        6 => ammo / 80.0,
        7 => 1.0 - fatigue / 110.0,
        8 => 1.0 - ammo / 60.0,
        9 => f32::from(fear < 70.0),
        10 => 1.0 - fatigue / 200.0,
        _ => 0.3,
    };
    value.clamp(0.0, 1.0)
}

#[inline]
pub(crate) fn score(choice: usize, stats: &Stats) -> f32 {
    factor(2 * choice, stats) * factor(2 * choice + 1, stats)
}

/// Each stat of each agent rises and falls in a period of its own, of 10 to 30 s.
pub(crate) fn stats(agent: usize, tick: usize) -> Stats {
    std::array::from_fn(|stat| {
        let nth = (agent * STATS.len() + stat) as f64;
        let (phase, period) = (nth * nth * 2f64.sqrt(), 10.0 + 20.0 * (nth * 3f64.sqrt()).fract());
        (200.0 * ((phase + tick as f64 * TICK / period).fract() - 0.5).abs()) as f32
    })
}

/// A library with its agents.
pub(crate) trait Decider {
    /// The game's side, which is not timed.
    fn set_stats(&mut self, agent: usize, stats: Stats);
    /// Every agent scores its choices, and starts the best if that is new.
    fn tick(&mut self);
    /// The choice that an agent is carrying out.
    fn doing(&self, agent: usize) -> Option<usize>;
    /// How many have been started.
    fn starts(&self) -> usize;
}
