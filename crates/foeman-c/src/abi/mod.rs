//! How values cross the boundary.
//!
//! | Shape of the parameters | Meaning | Read or written by |
//! |---|---|---|
//! | `*const c_char` | Text | `text`, `maybe_text` |
//! | `*const T, count` | Items that never grow | `slice` |
//! | `*const T, NAME_size` | A struct that may grow | `grown`, `grown_or_zero` |
//! | `*const T, item_size, count` | A batch of those | `for_each` |
//! | `*mut T`, last | The answer | `answer` |
//! | `*mut T, NAME_size`, last | An answer that may grow | `answer_grown` |
//! | `*mut T, item_size, capacity, *mut count`, last | A list | `List` |

mod input;
mod output;
mod registry;
pub mod status;
pub mod strings;

pub(crate) use self::input::{
    choice, for_each, grown, grown_or_zero, maybe_text, slice, text, texts,
};
pub(crate) use self::output::{List, answer, answer_grown};
pub(crate) use self::registry::Registry;
pub(crate) use self::status::{Fault, FoemanStatus, Result, call};
pub(crate) use self::strings::{FoemanBytes, FoemanName, lend_bytes, lend_text, word};

/// A struct that is passed with its size, so that a later release can add fields at its end.
///
/// Zero must mean the old behavior in each new field. The first field that a release adds must be
/// 8 bytes wide, lest it lie in what was padding; `FIRST_SIZE` then becomes its offset, for good.
/// `integrations/generate` refuses a header that breaks this, or any other promise.
pub(crate) trait Growable: Copy {
    /// Its size in the first release, and so the least that a caller may give.
    const FIRST_SIZE: usize = size_of::<Self>();

    fn check_size(size: usize, name: &str) -> Result<()> {
        /// No struct will ever be this large, so it is some other number.
        const LARGEST: usize = 4096;
        if (Self::FIRST_SIZE..=LARGEST).contains(&size) {
            return Ok(());
        }
        let ours = size_of::<Self>();
        Err(Fault::bad_value(format!(
            "the size given for `{name}` is {size}, but its sizeof is {ours}"
        )))
    }
}

/// A number of which zero means the default.
pub(crate) fn given<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}
