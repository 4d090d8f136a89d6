//! Reading what the caller points to.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use super::{Fault, Growable, Result};

pub(crate) unsafe fn maybe_text<'a>(text: *const c_char, name: &str) -> Result<Option<&'a str>> {
    let text = (!text.is_null()).then(|| CStr::from_ptr(text).to_str()).transpose();
    text.map_err(|_| Fault::bad_value(format!("`{name}` is not UTF-8")))
}

pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    maybe_text(text, name)?.ok_or_else(|| Fault::null(name))
}

pub(crate) unsafe fn texts<T: for<'a> From<&'a str>>(
    first: *const *const c_char,
    count: usize,
    name: &str,
) -> Result<Vec<T>> {
    slice(first, count, name)?.iter().map(|&it| text(it, name).map(T::from)).collect()
}

/// No items need no pointer.
pub(crate) unsafe fn slice<'a, T>(first: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(first.cast(), size_of::<T>(), count, name)?;
    if !first.is_aligned() {
        return Err(Fault::bad_value(format!("`{name}` is not aligned")));
    }
    Ok(std::slice::from_raw_parts(first, count))
}

/// A negative number that has become a count is caught here.
pub(super) fn check_array(first: *const u8, size: usize, count: usize, name: &str) -> Result<()> {
    if first.is_null() && count > 0 {
        return Err(Fault::null(name));
    }
    match size.checked_mul(count).map(isize::try_from) {
        Some(Ok(_)) => Ok(()),
        _ => Err(Fault::bad_value(format!("`{name}` cannot have {count} items"))),
    }
}

/// Fields that the caller's header lacks are zero. Those that this release lacks must be.
pub(crate) unsafe fn grown<T: Growable>(given: *const T, size: usize, name: &str) -> Result<T> {
    if given.is_null() {
        return Err(Fault::null(name));
    }
    T::check_size(size, name)?;
    let (given, known) = (given.cast::<u8>(), size.min(size_of::<T>()));
    if (known..size).any(|offset| given.add(offset).read() != 0) {
        return Err(Fault::bad_value(format!("`{name}` sets a field that this release lacks")));
    }
    let mut value = MaybeUninit::<T>::zeroed();
    given.copy_to_nonoverlapping(value.as_mut_ptr().cast(), known);
    Ok(value.assume_init())
}

/// For options, where null means the defaults.
pub(crate) unsafe fn grown_or_zero<T: Growable>(
    given: *const T,
    size: usize,
    name: &str,
) -> Result<T> {
    if given.is_null() { Ok(std::mem::zeroed()) } else { grown(given, size, name) }
}

/// Tries every item of a batch, and gives the first failure.
pub(crate) unsafe fn for_each<T: Growable>(
    (first, item_size, count): (*const T, usize, usize),
    name: &str,
    mut work: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    T::check_size(item_size, name)?;
    check_array(first.cast(), item_size, count, name)?;
    let mut outcome = Ok(());
    for index in 0..count {
        let done = grown(first.byte_add(index * item_size), item_size, name).and_then(&mut work);
        if let (Ok(()), Err(Fault { status, message })) = (&outcome, done) {
            outcome = Err(Fault::new(status, format!("`{name}[{index}]`: {message}")));
        }
    }
    outcome
}

/// What a C enum, which may hold any number, stands for. `meanings` is in the order of its values.
pub(crate) unsafe fn choice<E, T: Copy>(
    value: MaybeUninit<E>,
    name: &str,
    meanings: &[T],
) -> Result<T> {
    const { assert!(size_of::<E>() == size_of::<u32>()) };
    let number = value.as_ptr().cast::<u32>().read();
    let unknown = || Fault::bad_value(format!("`{name}` is {number}, which is none of its values"));
    meanings.get(number as usize).copied().ok_or_else(unknown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[repr(C)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Later([u64; 2]);

    impl Growable for Later {
        const FIRST_SIZE: usize = 8;
    }

    #[test]
    fn a_struct_from_an_older_header_has_zero_in_the_fields_added_since() {
        let read = unsafe { grown(&Later([5, 6]), 8, "later") };
        assert_eq!(read.unwrap(), Later([5, 0]));
    }
}
