//! For a field that is marked `#[pack(unbounded)]`: any number is at home in it.

use crate::{Pack, Reader, Unpacked, Writer};

/// As [`Pack::pack`], but no number counts as wild.
pub fn pack<T: Pack>(value: &T, out: &mut Writer) {
    let had_wild_numbers = out.has_wild_numbers;
    value.pack(out);
    out.has_wild_numbers = had_wild_numbers;
}

/// As [`Pack::unpack`], but not wary.
pub fn unpack<T: Pack>(input: &mut Reader<'_>) -> Unpacked<T> {
    let is_wary = std::mem::take(&mut input.is_wary);
    let value = input.read();
    input.is_wary = is_wary;
    value
}
