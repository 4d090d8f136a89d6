//! Where the frames of a recording go: to a file or into memory, all of them or only the last.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use foeman_text::{Error, Result};

use super::format::RECORDING;
use super::options::RecordOptions;
use crate::store::replace;

pub(crate) struct Sink {
    file: Option<(PathBuf, File)>,
    keep_last: Option<f64>,
    /// The file header; empty once it has been taken.
    header: Vec<u8>,
    /// The frames held in memory, in runs that each start with a keyframe, with that one's time.
    held: VecDeque<(f64, Vec<u8>)>,
    /// The first write error. Nothing is written after it, so the file stays readable that far.
    pub(crate) error: Option<Error>,
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    Error::new(format!("cannot write the recording: {cause}")).in_file(path.display())
}

impl Sink {
    /// Refuses a file that cannot be written, and leaves what is in it alone.
    pub(super) fn check(options: &RecordOptions) -> Result<()> {
        // Opening and closing a pipe would end its reader.
        let is_plain = |path: &&PathBuf| path.is_file() || path.is_dir() || !path.exists();
        let Some(path) = options.file.as_ref().filter(is_plain) else { return Ok(()) };
        let opened = File::options().append(true).create(true).open(path);
        opened.map(drop).map_err(|cause| unwritable(path, &cause))
    }

    pub(super) fn new(options: &RecordOptions) -> Result<Self> {
        let header = RECORDING.header();
        let create = |path: &PathBuf| {
            let file = File::create(path).and_then(|mut it| it.write_all(&header).map(|()| it));
            Ok((path.clone(), file.map_err(|cause| unwritable(path, &cause))?))
        };
        let file = options.file.as_ref().map(create).transpose()?;
        Ok(Self { file, keep_last: options.keep_last, header, held: VecDeque::new(), error: None })
    }

    /// Starts a new run for a keyframe, and drops the runs that `keep_last` no longer needs.
    pub(super) fn open(&mut self, time: f64) {
        let (from, before) = (self.keep_last.map(|seconds| time - seconds), self.held.len());
        while self.held.get(1).zip(from).is_some_and(|(next, from)| next.0 <= from) {
            self.held.pop_front();
        }
        if self.held.len() < before && self.file.is_some() {
            let kept = self.held();
            self.attempt(|path, file| replace(path, &kept, false).map(|new| *file = new));
        }
        if self.file.is_none() || self.keep_last.is_some() {
            self.held.back_mut().into_iter().for_each(|(_, frames)| frames.shrink_to_fit());
            self.held.push_back((time, Vec::new()));
        }
    }

    pub(super) fn write(&mut self, frame: &[u8]) {
        self.attempt(|_, file| file.write_all(frame));
        if let Some((_, held)) = self.held.back_mut() {
            held.extend_from_slice(frame);
        }
    }

    fn attempt(&mut self, work: impl FnOnce(&Path, &mut File) -> io::Result<()>) {
        if let Some((path, file)) = self.file.as_mut().filter(|_| self.error.is_none()) {
            self.error = work(path, file).err().map(|cause| unwritable(path, &cause));
        }
    }

    pub(super) fn has_file(&self) -> bool {
        self.file.is_some()
    }

    pub(super) fn held(&self) -> Vec<u8> {
        let mut bytes = self.header.clone();
        self.held.iter().for_each(|(_, frames)| bytes.extend_from_slice(frames));
        bytes
    }

    /// Takes the bytes held in memory. Gives nothing with a file or with `keep_last`.
    pub(crate) fn take(&mut self) -> Vec<u8> {
        if self.file.is_some() || self.keep_last.is_some() {
            return Vec::new();
        }
        let bytes = self.held();
        self.header.clear();
        self.held.drain(..self.held.len().saturating_sub(1));
        self.held.iter_mut().for_each(|(_, frames)| frames.clear());
        bytes
    }
}
