//! The binary encoding of foeman's saves and recordings. It is no part of foeman's interface:
//! it may change in any release, so foeman's crates pin its exact version.
//!
//! It differs from serde with a binary format in what saves need. Each type has a
//! [fingerprint of its layout](Pack::LAYOUT), so that working state is never read by a release
//! whose structs differ. A value can be translated on its way through a [context](Writer::context).
//! And the derived code is not generic, so that a hundred structs add little to a build.
//!
//! ```
//! use foeman_pack::{Pack, Unpacked};
//!
//! #[derive(Debug, PartialEq, Pack)]
//! struct Guard {
//!     post: Option<u32>,
//!     /// Scratch space is left out, and comes back as its default.
//!     #[pack(skip)]
//!     seen: Vec<u32>,
//! }
//!
//! let bytes = foeman_pack::to_bytes(&Guard { post: Some(7), seen: vec![1] });
//! let guard: Unpacked<Guard> = foeman_pack::from_bytes(&bytes);
//! assert_eq!(guard, Ok(Guard { post: Some(7), seen: vec![] }));
//! ```
//!
//! Fields are stored in order, and a variant by a hash of its name. A type that is marked
//! `#[pack(growing)]` stores its number of fields too, so that it can gain more at the end and
//! still read what was stored before.

mod containers;
mod numbers;
mod reader;
pub mod unbounded;
mod writer;

pub use foeman_pack_derive::Pack;
pub use reader::{Reader, Texts};
pub use writer::Writer;

/// A value that can be written as bytes, and read back to the bit.
pub trait Pack: Sized {
    /// Changes with the name, order or type of anything that is stored, at any depth.
    const LAYOUT: u64;

    /// Appends the value.
    fn pack(&self, out: &mut Writer);

    /// Takes the next value.
    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self>;

    /// Adds a line for each thing that stored bytes rely on, at any depth. A later release can read
    /// them if its outline still has all of these lines.
    fn outline(path: &str, lines: &mut Vec<String>) {
        lines.push(format!("{path} is {:08x}", Self::LAYOUT >> 32));
    }
}

/// What reading gives.
pub type Unpacked<T> = Result<T, Damage>;

/// Why bytes could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Damage {
    /// They end in the middle of a value.
    #[error("it ends too soon")]
    CutShort,
    /// They hold a variant or a field of this type that this release lacks.
    #[error("it holds a kind of {0} that this release does not know")]
    Unknown(&'static str),
    /// They hold this, with a value that nothing could have written.
    #[error("it holds an impossible {0}")]
    Impossible(&'static str),
}

/// Refuses what was read, unless it is as it must be.
pub fn require(holds: bool, what: &'static str) -> Unpacked<()> {
    if holds { Ok(()) } else { Err(Damage::Impossible(what)) }
}

/// One value, with the texts that it uses.
pub fn to_bytes(value: &impl Pack) -> Vec<u8> {
    let mut out = Writer::default();
    value.pack(&mut out);
    out.finish()
}

/// Reads what [`to_bytes`] wrote.
pub fn from_bytes<T: Pack>(bytes: &[u8]) -> Unpacked<T> {
    let (texts, body) = Texts::split(bytes)?;
    Reader::new(body, &texts).read_all()
}

/// The [`Pack::LAYOUT`] of a type with these names and parts.
pub const fn layout(names: &str, parts: &[u64]) -> u64 {
    let (mut hash, mut index) = (digest(names.as_bytes()), 0);
    while index < parts.len() {
        hash = mix(hash, parts[index]);
        index += 1;
    }
    hash
}

/// A fingerprint that is the same on every machine. It tells accidents apart, not forgeries.
pub const fn digest(bytes: &[u8]) -> u64 {
    let (mut hash, mut index) = (bytes.len() as u64, 0);
    while index < bytes.len() {
        hash = mix(hash, bytes[index] as u64);
        index += 1;
    }
    hash
}

/// A [`digest`] with one more number in it.
#[inline]
pub const fn mix(hash: u64, number: u64) -> u64 {
    (hash.rotate_left(23) ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
