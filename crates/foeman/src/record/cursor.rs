//! Walks through the records of one frame.

use foeman_pack::{Reader, Texts, Unpacked, require};

use super::format::{Clock, kind};

pub(super) struct Cursor {
    contents: Vec<u8>,
    texts: Texts,
    at: usize,
    /// After the last record that was taken.
    pub(super) clock: Clock,
}

pub(super) struct Record<'a> {
    pub(super) kind: u8,
    /// That of the tick which it belongs to.
    pub(super) clock: Clock,
    pub(super) input: Reader<'a>,
}

impl Cursor {
    /// `clock` is that at the start of the frame.
    pub(super) fn new(contents: Vec<u8>, clock: Clock) -> Unpacked<Self> {
        let (texts, body) = Texts::split(&contents)?;
        let at = contents.len() - body.len();
        Ok(Self { contents, texts, at, clock })
    }

    /// The kind of the next record.
    pub(super) fn peek(&self) -> Option<u8> {
        self.contents.get(self.at).copied()
    }

    pub(super) fn take(&mut self) -> Unpacked<Option<Record<'_>>> {
        let Some(kind) = self.peek() else { return Ok(None) };
        let mut rest = Reader::new(&self.contents[self.at + 1..], &self.texts);
        let input = rest.inner()?;
        self.at = self.contents.len() - rest.rest().len();
        if kind == kind::STEP {
            let seconds = Reader::new(input.rest(), &self.texts).read()?;
            require((0.0..=1.0).contains(&seconds), "step")?;
            self.clock.advance(seconds);
        }
        Ok(Some(Record { kind, clock: self.clock, input }))
    }
}
