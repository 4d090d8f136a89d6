//! A body's own stream of random numbers.

use foeman_pack::{Pack, Reader, Unpacked, Writer};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Clone, Debug)]
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub(crate) fn new(seed: u64, stream: u64) -> Self {
        // Streams with one state start alike, so the stream is mixed into the state too.
        Self(Pcg32::new(seed ^ stream.wrapping_mul(0x9e37_79b9_7f4a_7c15), stream))
    }

    /// From 0 up to 1.
    pub(crate) fn share(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 4_294_967_296.0
    }

    /// From -1 up to 1.
    pub(crate) fn signed(&mut self) -> f64 {
        2.0 * self.share() - 1.0
    }
}

impl Pack for Dice {
    const LAYOUT: u64 = <(u64, u64)>::LAYOUT;

    fn pack(&self, out: &mut Writer) {
        (self.0.state(), self.0.stream()).pack(out);
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        Ok(Self(Pcg32::from_state(input.read()?, input.read()?)))
    }
}
