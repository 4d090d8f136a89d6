//! The most that a cast or a world may hold. Input past a limit is refused with an error.

/// Bytes in one personality or declarations file.
pub const FILE_SIZE: u64 = 256 << 10;
/// Personalities in one cast.
pub const PERSONALITIES: usize = 4096;
/// Ancestors of one personality.
pub const ANCESTORS: usize = 32;
/// Behaviors, weapons, reactions, routines, clips, curves, phases or drops of one personality, each;
/// and the steps and groups of steps in one behavior.
pub const ENTRIES: usize = 256;
/// Names of each kind in one cast: stats, facts, the game's inputs, functions and behavior types.
pub const NAMES: usize = 1024;
/// Factors in one score, steps in one sequence, and stats in one `set` or `[per_second]`.
pub const FACTORS: usize = 32;
/// Sequences, choices and routines inside each other.
pub const NESTING: usize = 8;
/// Bytes in one formula.
pub const FORMULA_LENGTH: usize = 1000;
/// Brackets, calls and signs inside each other in one formula.
pub const FORMULA_DEPTH: usize = 24;
/// Arguments of one function.
pub const ARGUMENTS: usize = 8;
/// Points in one curve or patrol route, and items in any other list.
pub const POINTS: usize = 1024;
/// Teams in one world.
pub const TEAMS: usize = 64;
/// Targets that one agent keeps in mind. They are the nearest, and those that its behaviors score
/// best.
pub const KNOWN_TARGETS: usize = 8;
/// Noises, glimpses and finds that one agent keeps in mind; and dangers.
pub const DISTURBANCES: usize = 4;
/// Lamps in one world.
pub const LAMPS: usize = 4096;
/// Allies, and objects, for which one behavior is scored in one think: those that its
/// factors about them like best, and then the nearest.
pub const CANDIDATES: usize = 4;
/// Bodies to which one agent holds attitudes. The faintest are forgotten first.
pub const ATTITUDES: usize = 64;
/// Living summons in one world.
pub const SUMMONS: usize = 4096;
/// Any length, speed or time in a personality.
pub const MAGNITUDE: f64 = foeman_text::MAGNITUDE;
/// Events that wait to be read. Beyond it the oldest are dropped, and counted.
pub const UNREAD_EVENTS: usize = 1 << 20;
/// Directors in one world.
pub const DIRECTORS: usize = 256;
/// Agents of one personality in one wave, and agents that one wave's budget buys.
pub const WAVE: usize = 100_000;
/// Members of one squad, and players of one role in a tactic.
pub const SQUAD: usize = 64;
/// Bytes in a save file.
pub const SAVE_SIZE: u64 = 1 << 30;
/// Bytes in a recording's file.
pub const RECORDING_SIZE: u64 = 4 << 30;
/// Bytes in one part of a save or a recording, once it is unpacked.
pub const STORED_FRAME: usize = 1 << 30;
