//! Spots in a saved world. The numbers of faces depend on how a level came to be as it is, so a
//! spot is stored with its face's place in an order that does not.

use std::sync::Arc;

use foeman_pack::{Damage, Pack, Reader, Unpacked, Writer, layout, require};
use glam::DVec2;

use crate::surface::NONE;
use crate::{Level, Spot, Surface};

/// The context in which a [`Spot`] is packed and unpacked.
#[doc(hidden)]
#[derive(Debug)]
pub struct FaceOrder(Vec<Faces>);

#[derive(Debug)]
struct Faces {
    surface: Arc<Surface>,
    in_order: Vec<u32>,
    /// For each face, its place in `in_order`.
    places: Vec<usize>,
}

impl FaceOrder {
    /// That of a level as it is now.
    pub fn of(level: &Level) -> Self {
        let list = |surface: &Arc<Surface>| {
            let in_order: Vec<u32> = surface.live_faces().map(|(face, _)| face).collect();
            let mut places = vec![0; surface.faces.len()];
            in_order.iter().enumerate().for_each(|(place, &face)| places[face as usize] = place);
            Faces { surface: surface.clone(), in_order, places }
        };
        Self(level.surfaces.iter().map(list).collect())
    }

    /// The surface that holds a spot, and the place of its face.
    fn place_of(&self, spot: Spot) -> Option<(usize, usize)> {
        let number = self.0.iter().position(|faces| faces.surface.holds(spot))?;
        Some((number, self.0[number].places[spot.face as usize]))
    }

    fn spot(&self, (number, place): (usize, usize), at: DVec2) -> Option<Spot> {
        let Faces { surface, in_order, .. } = self.0.get(number)?;
        let face = *in_order.get(place)?;
        let mut edges = surface.face(face).edges.iter();
        let is_near = edges.all(|edge| edge.outward.dot(at - edge.start) <= surface.size.radius);
        is_near.then(|| surface.spot(face, at))
    }
}

/// A spot that was stale comes back stale.
impl Pack for Spot {
    const LAYOUT: u64 = layout("Spot", &[]);

    fn pack(&self, out: &mut Writer) {
        let order = out.context.as_ref().and_then(|context| context.downcast_ref::<FaceOrder>());
        (order.and_then(|order| order.place_of(*self)), self.at, self.height).pack(out);
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        let (place, at, height): (Option<(usize, usize)>, DVec2, f64) = input.read()?;
        require(height.is_finite(), "place on the ground")?;
        let Some(place) = place else { return Ok(Self { at, height, face: NONE, stamp: 0 }) };
        let spot = input.find::<FaceOrder>().and_then(|order| order.spot(place, at));
        spot.map(|spot| Self { height, ..spot }).ok_or(Damage::Impossible("place on the ground"))
    }
}
