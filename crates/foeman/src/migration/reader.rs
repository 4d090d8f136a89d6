//! The first release's binary encoding, read into today's types.
//!
//! A string table comes first, and a [`Name`] is an index into it. Integers are varints, seven bits
//! to a byte. Fields follow each other without names, and a variant is a hash of its name.

use foeman_base::{AgentId, Damage, Decoded, require};
use serde::de::value::{SeqDeserializer, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use serde_json::Value as Json;

/// The types that stored the number of their fields before them.
const COUNTED: &str = "Keyframe StoredCast Vocabulary GameFunction Member Spawn Player Hurt Noise Object Trip \
    StoredDirector Squad Thought Scores Scored Factor Reading Belief Directive Movement";

pub(super) struct Reader<'a> {
    pub(super) rest: &'a [u8],
    texts: &'a [String],
    /// The handle stored before the arguments of a call that added an agent.
    pub(super) newcomer: Option<AgentId>,
}

/// The table of texts, and what follows it.
pub(super) fn split_texts(bytes: &[u8]) -> Decoded<(Vec<String>, &[u8])> {
    let mut input = Reader::new(bytes, &[]);
    Ok((input.read()?, input.rest))
}

/// A variant's tag: its name in Rust, hashed with FNV-1a and folded.
pub(super) fn tag_of(variant: &str) -> [u8; 2] {
    let words = variant.split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let hash = words.collect::<String>().bytes().fold(0x811c_9dc5, mix);
    ((hash ^ hash >> 16) as u16).to_le_bytes()
}

/// These floats are stored as their index here. A 4 is followed by an `f32`, a 5 by an `f64`.
pub(super) const COMMON_NUMBERS: [f64; 4] = [0.0, 1.0, f64::INFINITY, f64::NEG_INFINITY];

impl<'a> Reader<'a> {
    pub(super) fn new(rest: &'a [u8], texts: &'a [String]) -> Self {
        Self { rest, texts, newcomer: None }
    }

    pub(super) fn read<T: DeserializeOwned>(&mut self) -> Decoded<T> {
        T::deserialize(self)
    }

    pub(super) fn bytes(&mut self, length: usize) -> Decoded<&'a [u8]> {
        self.rest.split_off(..length).ok_or(Damage::CutShort)
    }

    pub(super) fn array<const N: usize>(&mut self) -> Decoded<[u8; N]> {
        self.bytes(N)?.try_into().map_err(|_| Damage::CutShort)
    }

    fn whole(&mut self) -> Decoded<u64> {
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

    /// Reads `known` fields, or the stored count for a type in [`COUNTED`].
    fn fields<'r>(&'r mut self, name: &str, known: usize) -> Decoded<Items<'r, 'a>> {
        let left =
            if COUNTED.split_whitespace().any(|it| it == name) { self.read()? } else { known };
        require(left <= known, "field").map(|()| Items { input: self, left })
    }
}

impl<'de> de::Deserializer<'de> for &mut Reader<'_> {
    type Error = Damage;

    serde::forward_to_deserialize_any! {
        u8 u16 u32 u64 i8 i16 i64 f32 char bytes byte_buf unit unit_struct identifier ignored_any
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    /// Unsigned integers are the only stored values that reach this method.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_u64(self.whole()?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_bool(self.whole()? == 1)
    }

    fn deserialize_i32<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        let bits = self.whole()?;
        visitor.visit_i64((bits >> 1) as i64 ^ -((bits & 1) as i64))
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_f64(match self.array()? {
            [4] => f32::from_le_bytes(self.array()?).into(),
            [5] => f64::from_le_bytes(self.array()?),
            [code] => *COMMON_NUMBERS.get(usize::from(code)).ok_or(Damage::Impossible("number"))?,
        })
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        let length = self.read()?;
        visitor.visit_bytes(self.bytes(length)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        if self.read()? { visitor.visit_some(self) } else { visitor.visit_none() }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Decoded<V::Value> {
        if name != "Name" {
            return visitor.visit_newtype_struct(self);
        }
        let text = self.texts.get(self.read::<usize>()?).ok_or(Damage::Impossible("name"))?;
        visitor.visit_newtype_struct(StrDeserializer::new(text))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_seq(Items { left: self.read()?, input: self })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Decoded<V::Value> {
        visitor.visit_map(Items { left: self.read()?, input: self })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, left: usize, visitor: V) -> Decoded<V::Value> {
        visitor.visit_seq(Items { input: self, left })
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Decoded<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        if name != "BehaviorType" {
            return visitor.visit_seq(self.fields(name, fields.len())?);
        }
        // The parameters were stored as JSON text.
        let (about, needs_target, seconds, parameters): (String, bool, f64, String) =
            self.read()?;
        let read = serde_json::from_str(&parameters).and_then(|parameters: Json| {
            let fields = [about.into(), needs_target.into(), seconds.into(), parameters];
            visitor.visit_seq(SeqDeserializer::new(fields.into_iter()))
        });
        read.map_err(|_| Damage::Impossible("parameter"))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        let tag = self.array()?;
        let variant =
            *variants.iter().find(|it| tag_of(it) == tag).ok_or(Damage::Impossible("variant"))?;
        if name == "Call" && ["Spawn", "AddPlayer"].contains(&variant) {
            self.newcomer = Some(self.read()?);
        }
        visitor.visit_enum(Variant { input: self, name, variant })
    }
}

struct Items<'r, 'a> {
    input: &'r mut Reader<'a>,
    left: usize,
}

impl<'de> de::SeqAccess<'de> for Items<'_, '_> {
    type Error = Damage;

    fn next_element_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Decoded<Option<T::Value>> {
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        seed.deserialize(&mut *self.input).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, '_> {
    type Error = Damage;

    fn next_key_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Decoded<Option<T::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Decoded<T::Value> {
        seed.deserialize(&mut *self.input)
    }
}

struct Variant<'r, 'a> {
    input: &'r mut Reader<'a>,
    /// The name of the enum.
    name: &'static str,
    variant: &'static str,
}

impl<'de> de::EnumAccess<'de> for Variant<'_, '_> {
    type Error = Damage;
    type Variant = Self;

    fn variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Decoded<(T::Value, Self)> {
        seed.deserialize(self.variant.into_deserializer()).map(|variant| (variant, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_, '_> {
    type Error = Damage;

    fn unit_variant(self) -> Decoded<()> {
        self.input.fields(self.name, 0).map(drop)
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Decoded<T::Value> {
        seed.deserialize(self.input)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Decoded<V::Value> {
        visitor.visit_seq(self.input.fields(self.name, length)?)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Decoded<V::Value> {
        self.tuple_variant(fields.len(), visitor)
    }
}
