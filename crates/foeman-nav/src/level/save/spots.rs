//! Spots in a saved world. The numbers of faces depend on how a level came to be as it is, so a
//! spot is stored with its face's place in an order that does not.

use std::cell::RefCell;

use glam::DVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::surface::NONE;
use crate::{Level, Spot, Surface, SurfaceId};

thread_local! {
    /// serde passes no context, so [`Level::storing_spots`] leaves it here.
    static IN_USE: RefCell<Option<FaceOrder>> = const { RefCell::new(None) };
}

/// The faces of each surface that has been built, in an order that does not depend on their numbers.
#[derive(Debug)]
struct FaceOrder {
    level: Level,
    surfaces: Vec<Faces>,
}

#[derive(Debug)]
struct Faces {
    id: SurfaceId,
    in_order: Vec<u32>,
    /// For each face, its place in `in_order`.
    places: Vec<usize>,
}

impl Faces {
    fn of(id: SurfaceId, surface: &Surface) -> Self {
        let in_order = surface.live_faces().map(|(face, _)| face).collect();
        Self { id, in_order, places: surface.face_places() }
    }
}

impl FaceOrder {
    /// That of a level as it is now.
    fn of(level: &Level) -> Self {
        let built =
            (0..level.surfaces.len() as u32).map(SurfaceId).filter(|&id| level.is_built(id));
        let ids = built.chain(level.stand_ins.all().into_iter().map(|(id, _)| id));
        let surfaces = ids.map(|id| Faces::of(id, level.surface(id))).collect();
        Self { level: level.clone(), surfaces }
    }

    /// The surface that holds a spot, and the place of its face.
    fn place_of(&self, spot: Spot) -> Option<(usize, usize)> {
        let faces = self.surfaces.iter().find(|faces| self.level.surface(faces.id).holds(spot))?;
        Some((faces.id.0 as usize, faces.places[spot.face as usize]))
    }

    /// Builds the spot's surface if need be.
    fn spot(&mut self, (number, place): (usize, usize), at: DVec2) -> Option<Spot> {
        let id = SurfaceId(number.try_into().ok()?);
        let surface = self.level.get_surface(id)?;
        let listed = self.surfaces.iter().position(|faces| faces.id == id).unwrap_or_else(|| {
            self.surfaces.push(Faces::of(id, surface));
            self.surfaces.len() - 1
        });
        let face = *self.surfaces[listed].in_order.get(place)?;
        let mut edges = surface.face(face).edges.iter();
        let is_near = edges.all(|edge| edge.outward.dot(at - edge.start) <= surface.size.radius);
        is_near.then(|| surface.spot(face, at))
    }
}

/// A spot that was stale comes back stale.
impl Serialize for Spot {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let place = IN_USE.with_borrow(|order| order.as_ref()?.place_of(*self));
        (place, self.at, self.height).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Spot {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (place, at, height): (Option<_>, DVec2, f64) = Deserialize::deserialize(input)?;
        let spot = match place {
            Some(place) => IN_USE.with_borrow_mut(|order| order.as_mut()?.spot(place, at)),
            None => Some(Self { at, height, face: NONE, stamp: 0 }),
        };
        let spot = spot.filter(|_| height.is_finite()).map(|spot| Self { height, ..spot });
        spot.ok_or_else(|| de::Error::custom("no such place on the ground"))
    }
}

impl Level {
    /// Runs code that serializes or deserializes spots of this level.
    #[doc(hidden)]
    pub fn storing_spots<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = IN_USE.replace(Some(FaceOrder::of(self)));
        let result = work();
        IN_USE.set(before);
        result
    }
}
