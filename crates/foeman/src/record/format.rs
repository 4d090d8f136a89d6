//! The recording format. A stored type may gain variants, and fields with defaults at its end, and
//! must otherwise stay as it is. The fixtures hold every call of each version.

use foeman_base::{AgentId, Damage, Decoded, Name, require, take, to_bytes};
use foeman_cast::StoredCast;
use serde::{Deserialize, Serialize};

use super::options::Detail;
use crate::store::Format;

pub(crate) const RECORDING: Format =
    Format { name: "recording", signature: b"foeman recording\0", version: 2 };

/// The kinds of frame. A reader passes over one that it does not know.
pub(crate) mod frame {
    /// A [`Keyframe`](super::Keyframe), and then a save.
    pub(crate) const KEYFRAME: u8 = b'O';
    /// A sequence of records.
    pub(crate) const RECORDS: u8 = b'R';
    /// Empty. A file without this frame was cut short.
    pub(crate) const END: u8 = b'E';
}

/// The kinds of record. A record is its kind, its length as four bytes, and its contents. A reader
/// skips kinds that it does not know.
pub(crate) mod kind {
    /// The seconds of a step. The records up to the next `STEP` belong to its tick.
    pub(crate) const STEP: u8 = 1;
    /// The call, and the agent that it added.
    pub(crate) const CALL: u8 = 2;
    /// What the game's inputs and functions gave during the step or call before.
    pub(crate) const ANSWERS: u8 = 3;
    /// The level's own journal.
    pub(crate) const LEVEL_EDITS: u8 = 4;
    pub(crate) const CAST: u8 = 5;
    /// An event of the world's, as JSON.
    pub(crate) const EVENT: u8 = 6;
    /// An event of the game's, as JSON.
    pub(crate) const GAME_EVENT: u8 = 7;
    pub(crate) const POSES: u8 = 8;
    /// Who thought, and then the thought.
    pub(crate) const THOUGHT: u8 = 9;
    pub(crate) const MEMBER: u8 = 10;
}

/// Appends a record, whose contents `write` appends.
#[inline]
pub(crate) fn put_record(records: &mut Vec<u8>, kind: u8, write: impl FnOnce(&mut Vec<u8>)) {
    records.extend([kind, 0, 0, 0, 0]);
    let start = records.len();
    write(records);
    let length = (records.len() - start) as u32;
    records[start - 4..start].copy_from_slice(&length.to_le_bytes());
}

/// Takes the kind and the contents of the first record.
pub(crate) fn take_record<'a>(records: &mut &'a [u8]) -> Decoded<(u8, &'a [u8])> {
    let ([kind, length @ ..], mut rest) =
        records.split_first_chunk::<5>().ok_or(Damage::CutShort)?;
    let contents =
        rest.split_off(..u32::from_le_bytes(*length) as usize).ok_or(Damage::CutShort)?;
    *records = rest;
    Ok((*kind, contents))
}

/// The recording's own clock. It starts at the world's time, and never goes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub(crate) tick: u64,
    pub(crate) time: f64,
}

impl Clock {
    pub(crate) fn advance(&mut self, seconds: f64) {
        (self.tick, self.time) = (self.tick + 1, self.time + seconds);
    }
}

/// A point from which a recording can be read and run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Keyframe {
    pub(crate) release: String,
    pub(crate) detail: Detail,
    pub(crate) clock: Clock,
    /// The world was loaded or rolled back here, instead of continuing.
    pub(crate) is_jump: bool,
    pub(crate) cast: StoredCast,
}

impl Keyframe {
    pub(crate) fn write(&self, save: &[u8]) -> Vec<u8> {
        [&to_bytes(self), save].concat()
    }

    /// Returns the keyframe, and the save that follows it.
    pub(crate) fn read(mut contents: &[u8]) -> Decoded<(Self, &[u8])> {
        let keyframe: Self = take(&mut contents)?;
        let Clock { tick, time } = keyframe.clock;
        require(tick < 1 << 62 && (0.0..1e15).contains(&time), "time")?;
        Ok((keyframe, contents))
    }
}

/// An agent or player of a recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Its handle.
    pub agent: AgentId,
    /// The last that it was given, or else one such as `orc#3`.
    pub name: Name,
    /// None for a player.
    pub personality: Option<Name>,
    /// Its side when it joined.
    pub team: Name,
    /// Half its width.
    pub radius: f64,
    /// From its feet.
    pub height: f64,
    /// When it first appears.
    #[serde(skip)]
    pub since: f64,
}
