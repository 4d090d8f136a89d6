//! Asking for a decision, and looking into one.

use std::ffi::c_char;

use foeman::{Shape, Why};

use super::FoemanWorld;
use crate::abi::*;
use crate::ids::FoemanAgentId;
use crate::vectors::FoemanVec3;

/// A straight piece of a debug drawing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanDebugLine {
    /// One end.
    pub from: FoemanVec3,
    /// The other.
    pub to: FoemanVec3,
    /// What it shows: `sight`, `target`, `route`, `whisker`, `claim`, `waits_for`, `place`,
    /// `noise`, `telegraph` or `line_of_fire`.
    pub kind: FoemanName,
}

impl Growable for FoemanDebugLine {}

/// What to ask about a decision.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanWhyOptions {
    /// A behavior, to ask why that was not chosen, and what would have made it win.
    pub why_not: *const c_char,
    /// Whether the answer is JSON, in place of sentences.
    pub as_json: bool,
}

impl Growable for FoemanWhyOptions {}

pub(crate) unsafe fn in_words(
    why: &Why,
    options: *const FoemanWhyOptions,
    size: usize,
) -> Result<*const c_char> {
    let options = grown_or_zero(options, size, "options")?;
    let not = maybe_text(options.why_not, "why_not")?.map(|behavior| why.not(behavior)).transpose();
    Ok(
        match (not.map_err(|error| Fault::new(FoemanStatus::UnknownName, error))?, options.as_json)
        {
            (Some(not), true) => lend_text(not.to_json()),
            (Some(not), false) => lend_text(not),
            (None, true) => lend_text(why.to_json()),
            (None, false) => lend_text(why),
        },
    )
}

fn kind_of(shape: &Shape) -> &'static str {
    match shape {
        Shape::Sight { .. } => "sight",
        Shape::Target { .. } => "target",
        Shape::Route { .. } => "route",
        Shape::Whisker { .. } => "whisker",
        Shape::Claim { .. } => "claim",
        Shape::WaitsFor { .. } => "waits_for",
        Shape::Place { .. } => "place",
        Shape::Noise { .. } => "noise",
        Shape::Unsearched { .. } => "unsearched",
        Shape::Telegraph { .. } => "telegraph",
        Shape::LineOfFire { .. } => "line_of_fire",
        _ => "other",
    }
}

/// Has one agent look about and think at once, as a turn-based game does, and gives the behavior
/// that won; empty if all scored zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_decide_now(
    world: FoemanWorld,
    agent: FoemanAgentId,
    behavior: *mut FoemanName,
) -> FoemanStatus {
    answer(behavior, || {
        world.change(|world| {
            Ok(FoemanName::of(world.decide_now(agent.into())?.winner.as_deref().unwrap_or("")))
        })
    })
}

/// Keeps the account of each agent's last `thinks` from now on, so that `foeman_world_why` can tell
/// of the think that it really acted on. It slows thinking, and changes nothing that is decided.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_keep_thoughts(world: FoemanWorld, thinks: u32) -> FoemanStatus {
    call(|| {
        world.change(|world| {
            world.keep_thoughts(thinks as usize);
            Ok(())
        })
    })
}

/// Why an agent is doing what it is: its scores, what it knew, and who told it what.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_why(
    world: FoemanWorld,
    agent: FoemanAgentId,
    options: *const FoemanWhyOptions,
    options_size: usize,
    words: *mut *const c_char,
) -> FoemanStatus {
    answer(words, || world.read(|world| in_words(&world.why(agent.into())?, options, options_size)))
}

/// What a living agent senses and intends now, as lines for the game to draw.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_debug_lines(
    world: FoemanWorld,
    agent: FoemanAgentId,
    lines: *mut FoemanDebugLine,
    item_size: usize,
    capacity: usize,
    count: *mut usize,
) -> FoemanStatus {
    call(|| {
        let (list, mut lines) = (List::new(lines, item_size, capacity, count)?, Vec::new());
        for shape in world.read(|world| Ok(world.shapes(agent.into())?))? {
            let kind = FoemanName::of(kind_of(&shape));
            shape.lines(|from, to| {
                lines.push(FoemanDebugLine { from: from.into(), to: to.into(), kind })
            });
        }
        list.fill(lines)
    })
}

/// The name that it was given, or else one such as `orc#3`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_name_of(
    world: FoemanWorld,
    agent: FoemanAgentId,
    name: *mut *const c_char,
) -> FoemanStatus {
    answer(name, || world.read(|world| Ok(lend_text(world.name(agent.into())?))))
}
