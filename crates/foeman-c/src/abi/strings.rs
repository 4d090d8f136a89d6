//! Text and bytes that the library owns and the caller only reads, so that there is nothing to free.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::{CString, c_char};
use std::sync::{Mutex, PoisonError};

/// A name from the game's files, or a fixed word. It is never null, and is empty for none. It lasts
/// as long as the library is loaded, and equal names are equal pointers.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FoemanName(*const c_char);

impl Default for FoemanName {
    fn default() -> Self {
        static EMPTY: c_char = 0;
        Self(&raw const EMPTY)
    }
}

impl FoemanName {
    pub(crate) fn of(name: &str) -> Self {
        static NAMES: Mutex<BTreeMap<Box<str>, CString>> = Mutex::new(BTreeMap::new());
        if name.is_empty() {
            return Self::default();
        }
        let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
        match names.get(name) {
            Some(known) => Self(known.as_ptr()),
            None => Self(names.entry(name.into()).or_insert(c_string(name)).as_ptr()),
        }
    }
}

/// The word by which an outcome goes in logs, without any cause that it carries.
pub(crate) fn word(outcome: serde_json::Value) -> FoemanName {
    let variant = outcome.as_object().and_then(|it| it.keys().next()).map(String::as_str);
    FoemanName::of(outcome.as_str().or(variant).unwrap_or(""))
}

/// Bytes that last until the next call on this thread that gives bytes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanBytes {
    /// The first of them.
    pub data: *const u8,
    /// How many there are.
    pub size: usize,
}

thread_local! {
    static TEXT: RefCell<CString> = RefCell::default();
    static BYTES: RefCell<Vec<u8>> = RefCell::default();
}

/// A zero would cut the text short, so it becomes the replacement character.
pub(super) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

/// Keeps text until the next call on this thread that gives some.
pub(crate) fn lend_text(text: impl ToString) -> *const c_char {
    TEXT.set(c_string(&text.to_string()));
    TEXT.with_borrow(|kept| kept.as_ptr())
}

pub(crate) fn lend_bytes(bytes: Vec<u8>) -> FoemanBytes {
    BYTES.set(bytes);
    BYTES.with_borrow(|kept| FoemanBytes { data: kept.as_ptr(), size: kept.len() })
}
