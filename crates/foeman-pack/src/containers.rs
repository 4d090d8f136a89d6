//! Texts, lists and wrappers.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use crate::{Damage, Pack, Reader, Unpacked, Writer, layout};

impl Pack for String {
    const LAYOUT: u64 = layout("String", &[]);

    fn pack(&self, out: &mut Writer) {
        out.bytes(self.as_bytes());
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        input.string().map(Self::from)
    }
}

impl Pack for Arc<str> {
    const LAYOUT: u64 = layout("text", &[]);

    #[inline]
    fn pack(&self, out: &mut Writer) {
        out.text(self);
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        input.text()
    }
}

impl<T: Pack> Pack for Option<T> {
    const LAYOUT: u64 = layout("Option", &[T::LAYOUT]);

    fn pack(&self, out: &mut Writer) {
        self.is_some().pack(out);
        if let Some(value) = self {
            value.pack(out);
        }
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        Ok(if input.read()? { Some(input.read()?) } else { None })
    }

    fn outline(path: &str, lines: &mut Vec<String>) {
        T::outline(&format!("{path}?"), lines);
    }
}

impl<T: Pack> Pack for Vec<T> {
    const LAYOUT: u64 = layout("list", &[T::LAYOUT]);

    fn pack(&self, out: &mut Writer) {
        self.len().pack(out);
        for item in self {
            item.pack(out);
        }
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        let length = input.length::<T>()?;
        let mut items = Self::with_capacity(length);
        for _ in 0..length {
            items.push(input.read()?);
        }
        Ok(items)
    }

    fn outline(path: &str, lines: &mut Vec<String>) {
        T::outline(&format!("{path}[]"), lines);
    }
}

/// Each is stored as a `Vec` is.
macro_rules! lists {
    ($($list:ty where T: $bound:path;)*) => {$(
        impl<T: Pack + $bound> Pack for $list {
            const LAYOUT: u64 = Vec::<T>::LAYOUT;

            fn pack(&self, out: &mut Writer) {
                self.len().pack(out);
                self.iter().for_each(|item| item.pack(out));
            }

            fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
                Ok(Vec::<T>::unpack(input)?.into_iter().collect())
            }

            fn outline(path: &str, lines: &mut Vec<String>) {
                Vec::<T>::outline(path, lines);
            }
        }
    )*};
}
lists! {
    VecDeque<T> where T: Sized;
    Arc<[T]> where T: Sized;
    BTreeSet<T> where T: Ord;
}

impl<K: Pack + Ord, V: Pack> Pack for BTreeMap<K, V> {
    const LAYOUT: u64 = Vec::<(K, V)>::LAYOUT;

    fn pack(&self, out: &mut Writer) {
        self.len().pack(out);
        for (key, value) in self {
            key.pack(out);
            value.pack(out);
        }
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        let mut map = Self::new();
        for _ in 0..input.length::<(K, V)>()? {
            map.insert(input.read()?, input.read()?);
        }
        Ok(map)
    }

    fn outline(path: &str, lines: &mut Vec<String>) {
        Vec::<(K, V)>::outline(path, lines);
    }
}

impl<T: Pack, const N: usize> Pack for [T; N] {
    const LAYOUT: u64 = layout("array", &[T::LAYOUT, N as u64]);

    fn pack(&self, out: &mut Writer) {
        for item in self {
            item.pack(out);
        }
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        let mut items = Vec::with_capacity(N);
        for _ in 0..N {
            items.push(input.read()?);
        }
        items.try_into().map_err(|_| Damage::CutShort)
    }
}

impl<T: Pack> Pack for Box<T> {
    const LAYOUT: u64 = T::LAYOUT;

    fn pack(&self, out: &mut Writer) {
        T::pack(self, out);
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        input.read().map(Self::new)
    }

    fn outline(path: &str, lines: &mut Vec<String>) {
        T::outline(path, lines);
    }
}

impl<T: Pack> Pack for Reverse<T> {
    const LAYOUT: u64 = layout("Reverse", &[T::LAYOUT]);

    fn pack(&self, out: &mut Writer) {
        self.0.pack(out);
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        input.read().map(Self)
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Pack),*> Pack for ($($part,)*) {
            const LAYOUT: u64 = layout("tuple", &[$($part::LAYOUT),*]);

            fn pack(&self, out: &mut Writer) {
                $(self.$index.pack(out);)*
            }

            fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
                Ok(($($part::unpack(input)?,)*))
            }

            fn outline(path: &str, lines: &mut Vec<String>) {
                lines.push(format!("{path} has {} fields", [$($index),*].len()));
                $($part::outline(&format!("{path}.{}", $index), lines);)*
            }
        }
    )*};
}
tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
