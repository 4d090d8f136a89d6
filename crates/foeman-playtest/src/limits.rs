//! The largest inputs that are accepted.

/// Bytes in a scenario file: room for [`MAX_AGENTS`] written out one by one.
pub const MAX_SCENARIO_BYTES: u64 = 32 << 20;

/// Agents in a scenario.
pub const MAX_AGENTS: usize = 200_000;

/// Entries in any other list of a scenario, such as its players, doors or cues.
pub const MAX_ENTRIES: usize = 10_000;

/// Seconds of game time in a run: a day.
pub const MAX_SECONDS: f64 = 86_400.0;

/// Ticks in a second.
pub const MAX_TICK_RATE: f64 = 1000.0;

/// Bytes in the name of an agent, a door or anything else. Every pose repeats it.
pub const MAX_NAME_BYTES: usize = 100;

/// Bytes in a queries file.
pub const MAX_QUERIES_BYTES: u64 = 128 << 20;

/// Rows in a queries file.
pub const MAX_QUERIES: usize = 1_000_000;

/// Bytes in a pose log.
pub const MAX_POSES_BYTES: u64 = 1 << 30;

/// Rows in a pose log: five minutes of 1,000 agents at 30 ticks a second, and some.
pub const MAX_POSES: usize = 10_000_000;

/// Findings that are kept of one run. Those after them are counted.
pub const MAX_FINDINGS: usize = 5000;

/// Runs in one playtest, over all of its shards.
pub const MAX_RUNS: u64 = 100_000;

/// Expectations in a scenario, and also its allowances.
pub const MAX_EXPECTATIONS: usize = 256;

/// Values that are tuned at once, and also the goals.
pub const MAX_TUNED: usize = 16;
