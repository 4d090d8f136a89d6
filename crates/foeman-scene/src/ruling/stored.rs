//! How a [`Reason`] is written. Its tag stands among its fields, which only a format that names its
//! fields can read back. The working state of a save names none, so there it is nested as MessagePack.

use foeman_base::{from_bytes, to_bytes};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Reason;

#[derive(Serialize, Deserialize)]
struct Tagged(#[serde(with = "Reason")] Reason);

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() {
            Self::serialize(self, out)
        } else {
            to_bytes(&Tagged(self.clone())).serialize(out)
        }
    }
}

impl<'de> Deserialize<'de> for Reason {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            return Self::deserialize(input);
        }
        from_bytes(&Vec::deserialize(input)?).map(|Tagged(reason)| reason).map_err(D::Error::custom)
    }
}
