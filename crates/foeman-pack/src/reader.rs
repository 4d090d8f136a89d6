use std::any::Any;
use std::sync::Arc;

use crate::{Damage, Pack, Unpacked, require};

/// Bytes of memory that lists may take for each byte that is read, and to begin with. An empty slot
/// is two bytes in a file and a kilobyte in memory, so without this a small file could take it all.
const MEMORY_EACH: usize = 256;
const MEMORY_AT_LEAST: usize = 1 << 20;

/// The table at the start of what a [`Writer`](crate::Writer) gives.
#[derive(Clone, Debug, Default)]
pub struct Texts(Vec<Arc<str>>);

impl Texts {
    /// The table, and the values that follow it.
    pub fn split(bytes: &[u8]) -> Unpacked<(Self, &[u8])> {
        let none = Self::default();
        let mut input = Reader::new(bytes, &none);
        let texts = (0..input.length::<Arc<str>>()?).map(|_| input.string().map(Arc::from));
        let texts = Self(texts.collect::<Unpacked<_>>()?);
        Ok((texts, &bytes[bytes.len() - input.rest.len()..]))
    }
}

/// Takes values from bytes that may be damaged.
pub struct Reader<'a> {
    rest: &'a [u8],
    texts: &'a Texts,
    memory: usize,
    /// Whatever a type needs in order to translate itself.
    pub context: &'a [&'a dyn Any],
    /// Whether to refuse numbers that no simulation holds: NaN, and those of more than 1e18.
    pub is_wary: bool,
}

impl<'a> Reader<'a> {
    /// A reader of values that use this table.
    pub fn new(body: &'a [u8], texts: &'a Texts) -> Self {
        let memory = body.len().saturating_mul(MEMORY_EACH).saturating_add(MEMORY_AT_LEAST);
        Self { rest: body, texts, memory, context: &[], is_wary: false }
    }

    /// The part of the context that is of a type.
    pub fn find<T: Any>(&self) -> Option<&'a T> {
        self.context.iter().find_map(|part| part.downcast_ref())
    }

    /// What has not been taken.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Takes a value.
    pub fn read<T: Pack>(&mut self) -> Unpacked<T> {
        T::unpack(self)
    }

    /// Takes a value, which must be the last.
    pub fn read_all<T: Pack>(&mut self) -> Unpacked<T> {
        let value = self.read()?;
        require(self.rest.is_empty(), "length").map(|()| value)
    }

    /// Takes so many bytes.
    #[inline]
    pub fn array<const N: usize>(&mut self) -> Unpacked<[u8; N]> {
        let (bytes, rest) = self.rest.split_first_chunk().ok_or(Damage::CutShort)?;
        self.rest = rest;
        Ok(*bytes)
    }

    fn raw(&mut self, length: usize) -> Unpacked<&'a [u8]> {
        self.rest.split_off(..length).ok_or(Damage::CutShort)
    }

    /// Takes what [`Writer::bytes`](crate::Writer::bytes) wrote.
    pub fn bytes(&mut self) -> Unpacked<&'a [u8]> {
        let length = self.length::<u8>()?;
        self.raw(length)
    }

    /// The same, as text.
    pub fn string(&mut self) -> Unpacked<&'a str> {
        str::from_utf8(self.bytes()?).map_err(|_| Damage::Impossible("text"))
    }

    /// Takes what [`Writer::whole`](crate::Writer::whole) wrote.
    pub fn whole(&mut self) -> Unpacked<u64> {
        let mut number = 0;
        for shift in (0..64).step_by(7) {
            let [byte] = self.array()?;
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(number);
            }
        }
        Err(Damage::Impossible("number"))
    }

    /// Takes the tag of a variant.
    pub fn tag(&mut self) -> Unpacked<u16> {
        self.array().map(u16::from_le_bytes)
    }

    /// Takes the number of a text, and gives the text.
    pub fn text(&mut self) -> Unpacked<Arc<str>> {
        self.texts.0.get(self.read::<usize>()?).cloned().ok_or(Damage::Impossible("name"))
    }

    /// Takes the length of a list of `T`, of which each takes a byte or more.
    pub fn length<T>(&mut self) -> Unpacked<usize> {
        let length = self.read::<usize>()?;
        if length > self.rest.len() {
            return Err(Damage::CutShort);
        }
        let left = self.memory.checked_sub(length.saturating_mul(size_of::<T>()));
        self.memory = left.ok_or(Damage::Impossible("length"))?;
        Ok(length)
    }

    /// Takes the number of fields of a growing type, which now has `known`.
    pub fn fields(&mut self, known: usize) -> Unpacked<usize> {
        let stored = self.read()?;
        if stored > known { Err(Damage::Unknown("field")) } else { Ok(stored) }
    }

    /// Takes what [`Writer::section`](crate::Writer::section) wrote.
    pub fn inner(&mut self) -> Unpacked<Self> {
        let length = self.array().map(u32::from_le_bytes)?;
        Ok(Self::new(self.raw(length as usize)?, self.texts))
    }
}
