//! The parts of a recording. Types here may gain variants, and fields at their ends, and must
//! otherwise stay as they are. The fixtures hold each release's outline of them.

use foeman_pack::{Pack, Reader, Texts, Unpacked, Writer, require};

use super::Detail;
use crate::store::{Format, StoredCast};
use crate::{AgentId, Name};

pub(super) const RECORDING: Format =
    Format { name: "recording", signature: b"foeman recording\0", version: 1 };

/// The kinds of frame. A reader passes over one that it does not know.
pub(super) mod frame {
    /// An [`Opening`](super::Opening), and then a save.
    pub(in crate::record) const OPENING: u8 = b'O';
    /// A table of texts, and then records.
    pub(in crate::record) const RECORDS: u8 = b'R';
    /// Nothing. A file without it was cut short.
    pub(in crate::record) const END: u8 = b'E';
}

/// The kinds of record, of which each is its kind, its length as four bytes, and its contents. A
/// reader passes over one that it does not know.
pub(super) mod kind {
    /// The seconds of a step. All up to the next one belongs to its tick.
    pub(in crate::record) const STEP: u8 = 1;
    pub(in crate::record) const CALL: u8 = 2;
    /// What the game's inputs and functions gave during the step or call before.
    pub(in crate::record) const ANSWERS: u8 = 3;
    /// The level's own journal.
    pub(in crate::record) const LEVEL_EDITS: u8 = 4;
    pub(in crate::record) const CAST: u8 = 5;
    /// One of the world's, as JSON.
    pub(in crate::record) const EVENT: u8 = 6;
    /// One of the game's, as JSON.
    pub(in crate::record) const GAME_EVENT: u8 = 7;
    pub(in crate::record) const POSES: u8 = 8;
    /// Who thought, and then the thought.
    pub(in crate::record) const THOUGHT: u8 = 9;
    pub(in crate::record) const MEMBER: u8 = 10;
}

/// The recording's own clock. It starts at the world's time, and never goes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pack)]
pub(super) struct Clock {
    pub(super) tick: u64,
    pub(super) time: f64,
}

impl Clock {
    pub(super) fn advance(&mut self, seconds: f64) {
        (self.tick, self.time) = (self.tick + 1, self.time + seconds);
    }
}

/// A point from which a recording can be read and run.
#[derive(Clone, Debug, Pack)]
#[pack(growing)]
pub(super) struct Opening {
    pub(super) release: String,
    pub(super) detail: Detail,
    pub(super) clock: Clock,
    /// The world was loaded or rolled back here, as against going on as it was.
    pub(super) is_jump: bool,
    pub(super) cast: StoredCast,
}

impl Opening {
    pub(super) fn write(&self, save: &[u8]) -> Vec<u8> {
        let mut out = Writer::default();
        self.pack(&mut out);
        out.raw(save);
        out.finish()
    }

    /// It, and its save.
    pub(super) fn read(contents: &[u8]) -> Unpacked<(Self, &[u8])> {
        let (texts, body) = Texts::split(contents)?;
        let mut input = Reader::new(body, &texts);
        let opening: Self = input.read()?;
        let Clock { tick, time } = opening.clock;
        require(tick < 1 << 62 && (0.0..1e15).contains(&time), "time")?;
        Ok((opening, &body[body.len() - input.rest().len()..]))
    }
}

/// An agent or player of a recording.
#[derive(Clone, Debug, PartialEq, Pack)]
#[pack(growing)]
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
    #[pack(skip)]
    pub since: f64,
}
