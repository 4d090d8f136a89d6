//! What saves and recordings share: the frames that they are made of, and casts and directors as stored.

mod cast;
mod director;
mod file;
mod fleeting;
mod frames;

pub(crate) use self::cast::{StoredCast, fingerprint};
pub(crate) use self::director::StoredDirector;
pub(crate) use self::file::replace;
pub(crate) use self::fleeting::{Fleeting, key_of};
pub(crate) use self::frames::{Format, Frame, seal};
