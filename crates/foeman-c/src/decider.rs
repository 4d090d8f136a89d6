//! Turns: deciding on demand, with no world.

use std::ffi::c_char;

use foeman::{Decider, Decision, Move};

use crate::abi::*;
use crate::cast::{CASTS, FoemanCast};

static DECIDERS: Registry<Side> = Registry::of("decider");

struct Side {
    decider: Decider,
    offered: Vec<Move>,
    last: Option<Decision>,
}

/// One side of a turn-based game: a personality with its stats and its history.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FoemanDecider {
    /// Zero for none.
    pub bits: u64,
}

/// A value for a move's formulas.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanMoveInput {
    /// `move.NAME`, or any other input.
    pub name: *const c_char,
    /// Its value for this move.
    pub value: f64,
}

fn handle_of(decider: Decider) -> FoemanDecider {
    FoemanDecider { bits: DECIDERS.add(Side { decider, offered: Vec::new(), last: None }) }
}

/// One that has taken no turn. The seed decides its noise.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_decider_new(
    cast: FoemanCast,
    personality: *const c_char,
    seed: u64,
    decider: *mut FoemanDecider,
) -> FoemanStatus {
    answer(decider, || {
        let personality = text(personality, "personality")?;
        CASTS.read(cast.bits, |cast| Ok(handle_of(Decider::new(cast, personality, seed)?)))
    })
}

/// Goes on from the text of `foeman_decider_save`, with a cast that may have been edited since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_decider_load(
    cast: FoemanCast,
    save: *const c_char,
    decider: *mut FoemanDecider,
) -> FoemanStatus {
    answer(decider, || {
        CASTS.read(cast.bits, |cast| Ok(handle_of(Decider::load(cast, text(save, "save")?)?)))
    })
}

/// Frees a decider.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_decider_free(decider: FoemanDecider) -> FoemanStatus {
    call(|| DECIDERS.free(decider.bits))
}

/// Adds a move to the coming turn. `label` tells it from others of its behavior, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_decider_offer(
    decider: FoemanDecider,
    behavior: *const c_char,
    label: *const c_char,
    inputs: *const FoemanMoveInput,
    count: usize,
) -> FoemanStatus {
    call(|| {
        let label = maybe_text(label, "label")?.unwrap_or_default();
        let mut offer = Move::new(text(behavior, "behavior")?).with_label(label);
        for input in slice(inputs, count, "inputs")? {
            offer = offer.with(text(input.name, "name")?, input.value);
        }
        DECIDERS.write(decider.bits, |side| {
            side.offered.push(offer);
            Ok(())
        })
    })
}

/// Takes a turn, and gives the index of the move chosen among those offered, or -1 if none scores.
/// The offers are used up, also by a failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_decider_decide(
    decider: FoemanDecider,
    chosen: *mut i64,
) -> FoemanStatus {
    answer(chosen, || {
        DECIDERS.write(decider.bits, |side| {
            let decision = side.decider.decide(&std::mem::take(&mut side.offered))?;
            Ok(side.last.insert(decision).chosen.map_or(-1, |index| index as i64))
        })
    })
}

/// The last turn with every factor, in sentences or as JSON; null before the first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_decider_why(
    decider: FoemanDecider,
    as_json: bool,
    words: *mut *const c_char,
) -> FoemanStatus {
    answer(words, || {
        DECIDERS.read(decider.bits, |side| {
            Ok(match &side.last {
                Some(decision) if as_json => lend_text(serde_json::json!(decision)),
                Some(decision) => lend_text(decision),
                None => std::ptr::null(),
            })
        })
    })
}

/// One of its stats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_decider_stat(
    decider: FoemanDecider,
    name: *const c_char,
    value: *mut f64,
) -> FoemanStatus {
    answer(value, || {
        DECIDERS.read(decider.bits, |side| Ok(side.decider.stat(text(name, "name")?)?))
    })
}

/// Sets one of its stats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_decider_set_stat(
    decider: FoemanDecider,
    name: *const c_char,
    value: f64,
) -> FoemanStatus {
    call(|| {
        DECIDERS
            .write(decider.bits, |side| Ok(side.decider.set_stat(text(name, "name")?, value)?))
    })
}

/// All that it keeps between turns, as text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_decider_save(
    decider: FoemanDecider,
    save: *mut *const c_char,
) -> FoemanStatus {
    answer(save, || DECIDERS.read(decider.bits, |side| Ok(lend_text(side.decider.save()))))
}
