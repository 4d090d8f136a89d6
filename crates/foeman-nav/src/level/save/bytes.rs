//! Values as little-endian bytes. A list starts with its length, as a `u32`.

use glam::{DVec2, DVec3};

use crate::LevelError;

pub(in crate::level) trait Stored: Sized {
    fn write(&self, out: &mut Vec<u8>);
    fn read(input: &mut &[u8]) -> Result<Self, LevelError>;
}

#[cold]
pub(super) fn damaged(problem: impl Into<String>) -> LevelError {
    LevelError::BadSave { problem: problem.into() }
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Stored for $number {
            fn write(&self, out: &mut Vec<u8>) {
                out.extend(self.to_le_bytes());
            }

            #[inline]
            fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
                let (bytes, rest) = input.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
                *input = rest;
                Ok(Self::from_le_bytes(*bytes))
            }
        }
    )*};
}
numbers!(u8, u32, i32, u64, f32, f64);

/// Stores the named fields of each struct, in the order given. The order is part of the format.
macro_rules! fields {
    ($($name:ident { $($field:tt),* })*) => {$(
        impl Stored for $name {
            fn write(&self, out: &mut Vec<u8>) {
                $(self.$field.write(out);)*
            }

            fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
                Ok(Self { $($field: Stored::read(input)?),* })
            }
        }
    )*};
}
pub(super) use fields;

fields! {
    DVec2 { x, y }
    DVec3 { x, y, z }
}

/// What [`write_block`] wrote.
pub(super) fn read_block<'a>(input: &mut &'a [u8]) -> Result<&'a [u8], LevelError> {
    let length = usize::try_from(u64::read(input)?).ok();
    length.and_then(|length| input.split_off(..length)).ok_or_else(|| damaged("it is cut short"))
}

/// Writes what `fill` adds, after its length as a `u64`.
pub(super) fn write_block(out: &mut Vec<u8>, fill: impl FnOnce(&mut Vec<u8>)) {
    0u64.write(out);
    let start = out.len();
    fill(out);
    let length = (out.len() - start) as u64;
    out[start - 8..start].copy_from_slice(&length.to_le_bytes());
}

impl Stored for bool {
    fn write(&self, out: &mut Vec<u8>) {
        out.push(u8::from(*self));
    }

    fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
        Ok(u8::read(input)? != 0)
    }
}

/// Counts and sizes, all of which the limits keep within a `u32`.
impl Stored for usize {
    fn write(&self, out: &mut Vec<u8>) {
        (*self as u32).write(out);
    }

    fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
        Ok(u32::read(input)? as usize)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        self.iter().for_each(|item| item.write(out));
    }

    /// A false length reserves no more memory than the bytes that are there.
    fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
        let count = usize::read(input)?;
        let mut items = Self::with_capacity(count.min(input.len() / size_of::<T>().max(1)));
        for _ in 0..count {
            items.push(T::read(input)?);
        }
        Ok(items)
    }
}

impl<T: Stored + Copy + Default, const N: usize> Stored for [T; N] {
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
        let mut items = [T::default(); N];
        for item in &mut items {
            *item = T::read(input)?;
        }
        Ok(items)
    }
}

impl<T: Stored> Stored for Option<T> {
    fn write(&self, out: &mut Vec<u8>) {
        self.is_some().write(out);
        self.iter().for_each(|item| item.write(out));
    }

    fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
        bool::read(input)?.then(|| T::read(input)).transpose()
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Stored),*> Stored for ($($part,)*) {
            fn write(&self, out: &mut Vec<u8>) {
                $(self.$index.write(out);)*
            }

            fn read(input: &mut &[u8]) -> Result<Self, LevelError> {
                Ok(($($part::read(input)?,)*))
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2));
