//! Numbers and vectors. The commonest values take one byte.

use glam::{DVec2, DVec3, Vec2};

use crate::{Damage, Pack, Reader, Unpacked, Writer, layout, require};

/// Beyond any length, time or speed, and small enough to be squared in an `f32`.
const LARGEST: f64 = 1e18;
/// Each is stored as its place here. The two codes after them are followed by an `f32` or `f64`.
const COMMON: [f64; 4] = [0.0, 1.0, f64::INFINITY, f64::NEG_INFINITY];
const SINGLE: u8 = 4;
const DOUBLE: u8 = 5;

macro_rules! unsigned {
    ($($whole:ty),*) => {$(
        impl Pack for $whole {
            const LAYOUT: u64 = layout(stringify!($whole), &[]);

            #[inline]
            fn pack(&self, out: &mut Writer) {
                out.whole(*self as u64);
            }

            fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
                input.whole()?.try_into().map_err(|_| Damage::Impossible("number"))
            }
        }
    )*};
}
unsigned!(u8, u16, u32, u64, usize);

/// The sign goes in the lowest bit, so that small negative numbers are short too.
macro_rules! signed {
    ($($whole:ty),*) => {$(
        impl Pack for $whole {
            const LAYOUT: u64 = layout(stringify!($whole), &[]);

            #[inline]
            fn pack(&self, out: &mut Writer) {
                let number = *self as i64;
                out.whole((number << 1 ^ number >> 63) as u64);
            }

            fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
                let bits = input.whole()?;
                let number = (bits >> 1) as i64 ^ -((bits & 1) as i64);
                number.try_into().map_err(|_| Damage::Impossible("number"))
            }
        }
    )*};
}
signed!(i8, i16, i32, i64, isize);

impl Pack for bool {
    const LAYOUT: u64 = layout("bool", &[]);

    #[inline]
    fn pack(&self, out: &mut Writer) {
        out.raw(&[u8::from(*self)]);
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        let [byte] = input.array()?;
        require(byte < 2, "flag").map(|()| byte == 1)
    }
}

/// The infinities and the largest number stand for never and for no limit, and so are tame.
fn is_wild(number: f64) -> bool {
    number.is_nan() || number.abs() > LARGEST && number.abs() < f64::MAX
}

impl Pack for f64 {
    const LAYOUT: u64 = layout("f64", &[]);

    #[inline]
    fn pack(&self, out: &mut Writer) {
        let is_same = |other: f64| other.to_bits() == self.to_bits();
        out.has_wild_numbers |= is_wild(*self);
        if let Some(code) = COMMON.into_iter().position(is_same) {
            out.raw(&[code as u8]);
        } else if is_same(f64::from(*self as f32)) {
            out.raw(&[SINGLE]);
            out.raw(&(*self as f32).to_le_bytes());
        } else {
            out.raw(&[DOUBLE]);
            out.raw(&self.to_le_bytes());
        }
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        let number = match input.array()? {
            [SINGLE] => f32::from_le_bytes(input.array()?).into(),
            [DOUBLE] => f64::from_le_bytes(input.array()?),
            [code] => *COMMON.get(usize::from(code)).ok_or(Damage::Impossible("number"))?,
        };
        require(!(input.is_wary && is_wild(number)), "number").map(|()| number)
    }
}

impl Pack for f32 {
    const LAYOUT: u64 = layout("f32", &[]);

    #[inline]
    fn pack(&self, out: &mut Writer) {
        f64::from(*self).pack(out);
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        f64::unpack(input).map(|number| number as f32)
    }
}

macro_rules! vectors {
    ($($vector:ident { $($axis:ident),* })*) => {$(
        impl Pack for $vector {
            const LAYOUT: u64 = layout(stringify!($vector), &[]);

            fn pack(&self, out: &mut Writer) {
                out.has_wild_numbers |= !self.is_finite();
                $(self.$axis.pack(out);)*
            }

            fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
                let vector = Self { $($axis: input.read()?),* };
                require(!input.is_wary || vector.is_finite(), "point").map(|()| vector)
            }
        }
    )*};
}
vectors!(Vec2 { x, y } DVec2 { x, y } DVec3 { x, y, z });
