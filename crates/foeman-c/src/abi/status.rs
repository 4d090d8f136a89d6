//! Error codes, their messages, and the wall that stops a panic.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use foeman::WorldError;
use foeman::crowd::CrowdError;
use foeman::nav::LevelError;

use super::strings::c_string;

/// How a call went. For any but `OK`, `foeman_error_message` says more.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FoemanStatus {
    /// It was done.
    Ok = 0,
    /// A pointer that is needed is null.
    NullPointer = 1,
    /// A handle is zero, or what it named is gone.
    StaleHandle = 2,
    /// A number is out of range, a shape is impossible, or text is not UTF-8.
    BadValue = 3,
    /// A name is not in the cast or the director file.
    UnknownName = 4,
    /// The call does not apply, as an order does not to the dead.
    Refused = 5,
    /// A file, or its contents in memory, cannot be read or written. The message says where.
    BadFile = 6,
    /// Another thread is using the handle, or a bound input has called its own world.
    Busy = 7,
    /// A bug in foeman has stopped the call. All that can be done with the handle is to free it.
    Panicked = 8,
}

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) status: FoemanStatus,
    pub(crate) message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub(crate) fn new(status: FoemanStatus, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    pub(crate) fn null(name: &str) -> Self {
        Self::new(FoemanStatus::NullPointer, format!("`{name}` is null"))
    }

    pub(crate) fn stale(message: impl ToString) -> Self {
        Self::new(FoemanStatus::StaleHandle, message)
    }

    pub(crate) fn bad_value(message: impl ToString) -> Self {
        Self::new(FoemanStatus::BadValue, message)
    }

    pub(crate) fn unknown(what: &str, name: &str) -> Self {
        Self::new(FoemanStatus::UnknownName, format!("unknown {what} `{name}`"))
    }
}

impl From<foeman::Error> for Fault {
    fn from(error: foeman::Error) -> Self {
        Self::new(FoemanStatus::BadFile, error)
    }
}

impl From<LevelError> for Fault {
    fn from(error: LevelError) -> Self {
        match error {
            LevelError::Stale { .. } => Self::stale(error),
            LevelError::BadSave { .. } => Self::new(FoemanStatus::BadFile, error),
            _ => Self::bad_value(error),
        }
    }
}

impl From<WorldError> for Fault {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::Crowd(CrowdError::Level(error)) => error.into(),
            WorldError::NoSuchAgent
            | WorldError::NoSuchObject
            | WorldError::NoSuchAction
            | WorldError::NoSuchDirector
            | WorldError::NoSuchSquad
            | WorldError::NoSuchProposal
            | WorldError::Crowd(CrowdError::NoSuchBody | CrowdError::NoSuchRay) => {
                Self::stale(error)
            }
            WorldError::BadValue { .. } | WorldError::Crowd(CrowdError::BadValue { .. }) => {
                Self::bad_value(error)
            }
            WorldError::Unknown { .. } => Self::new(FoemanStatus::UnknownName, error),
            _ => Self::new(FoemanStatus::Refused, error),
        }
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub(crate) fn call(body: impl FnOnce() -> Result<()>) -> FoemanStatus {
    // What a panic leaves half changed is behind a lock, which the panic poisons.
    let fault = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return FoemanStatus::Ok,
        Ok(Err(fault)) => fault,
        Err(panic) => {
            let words = panic.downcast_ref::<String>().map(String::as_str);
            let words = words.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
            Fault::new(FoemanStatus::Panicked, format!("a bug in foeman: {words}"))
        }
    };
    // A thread that is ending, as in a static destructor, has nowhere left to keep the message.
    _ = MESSAGE.try_with(|message| message.replace(c_string(&fault.message)));
    fault.status
}

/// What was wrong in the last call that failed on this thread. It lasts until the next that fails.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_error_message() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The release of the library, such as `0.1.0`. That of the header is `FOEMAN_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
