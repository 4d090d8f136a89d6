use glam::DVec2;

use crate::geometry::lattice::Lattice;
use crate::geometry::{Bounds, power_of_two_above};

/// Corners of wall in an average tile. More make a change slow; fewer make a long search slow.
const CORNERS_IN_A_TILE: f64 = 48.0;

/// A tile's width in body radii. The least keeps its margin small; the most keeps changes local on open ground.
const RADII_IN_A_TILE: [f64; 2] = [24.0, 256.0];

/// The most tiles along a level as first built.
const TILES_ACROSS: f64 = 126.0;

/// Lattice steps along a tile. Products of two such numbers are exact in an `f64`.
const STEPS_IN_A_TILE: f64 = (1 << 25) as f64;

/// A tile's column and row.
pub(crate) type TileKey = (i32, i32);

/// A tile and the four that share a side with it.
pub(crate) fn with_neighbours((column, row): TileKey) -> [TileKey; 5] {
    [(column, row), (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)]
}

/// The size of a level as first built, and its intricacy, which fix the tiles of its surfaces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scale {
    pub(crate) bounds: Bounds,
    /// Those of the first chunk, or more once fixtures have crowded the tiles.
    pub(crate) corners: u32,
}

impl Scale {
    /// The width of tile that suits the level's detail, before a body's size is taken into account.
    pub(crate) fn tile_width(self) -> f64 {
        let size = self.bounds.size();
        (size.x * size.y * CORNERS_IN_A_TILE / f64::from(self.corners.max(1))).sqrt()
    }

    /// The same level, counted as intricate enough for tiles no wider than this.
    pub(crate) fn with_tile_width(self, width: f64) -> Self {
        let size = self.bounds.size();
        let corners = (size.x * size.y * CORNERS_IN_A_TILE / (width * width)) as u32;
        Self { corners: corners.saturating_add(1).max(self.corners), ..self }
    }
}

/// The square tiles in which one surface is built.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layout {
    origin: DVec2,
    pub(crate) width: f64,
    step: f64,
}

impl Layout {
    pub(crate) fn new(scale: Scale, radius: f64) -> Self {
        let size = scale.bounds.size();
        let by_detail = scale.tile_width();
        let [least, most] = RADII_IN_A_TILE.map(|radii| radii * radius);
        let is_point = most < by_detail / 16.0;
        let wanted = if is_point {
            by_detail.min(size.max_element() / 2.0)
        } else {
            by_detail.clamp(least, most)
        };
        let finest = Lattice::finest_step(scale.bounds);
        let width = power_of_two_above(
            wanted.max(least).max(size.max_element() / TILES_ACROSS).max(finest * 65_536.0),
        );
        let step = finest.max(width / STEPS_IN_A_TILE);
        // An odd offset keeps the seams off walls that were drawn at round numbers.
        let origin = ((scale.bounds.min - 0.0137 * width) / step).round() * step;
        Self { origin, width, step }
    }

    /// Stand-ins are squares that overlap by half. This is the one that has a place in its middle half.
    pub(crate) fn stand_in_cell(&self, radius: f64, at: DVec2) -> TileKey {
        let width = self.stand_in_width(radius);
        Self { width: width / 2.0, ..*self }.key(at - width / 4.0)
    }

    /// A layout whose tile (0, 0) is a stand-in's square.
    pub(crate) fn stand_in(&self, radius: f64, (column, row): TileKey) -> Self {
        let width = self.stand_in_width(radius);
        let origin = self.origin + DVec2::new(column.into(), row.into()) * (width / 2.0);
        Self { origin, width, step: self.step }
    }

    fn stand_in_width(&self, radius: f64) -> f64 {
        if self.width < 2.0 * RADII_IN_A_TILE[0] * radius { self.width } else { self.width / 2.0 }
    }

    /// Two tiles may round the same wall this differently.
    pub(crate) fn crack(&self) -> f64 {
        8.0 * self.step
    }

    /// Places this close together count as one.
    #[inline]
    pub(crate) fn tolerance(&self) -> f64 {
        32.0 * self.step
    }

    /// Even a point keeps this far from walls, so that no wall is thin enough to be a crack.
    pub(crate) fn least_radius(&self) -> f64 {
        128.0 * self.step
    }

    pub(crate) fn square(&self, (column, row): TileKey) -> Bounds {
        let min = self.origin + DVec2::new(column.into(), row.into()) * self.width;
        Bounds { min, max: min + self.width }
    }

    /// The squares of a tile that is drafted in one part or in four.
    pub(crate) fn parts(&self, key: TileKey, count: usize) -> impl Iterator<Item = Bounds> + use<> {
        let (corner, width) = (self.square(key).min, self.width / count.isqrt() as f64);
        (0..count as u32).map(move |part| {
            let min = corner + DVec2::new((part / 2).into(), (part % 2).into()) * width;
            Bounds { min, max: min + width }
        })
    }

    pub(crate) fn lattice(&self, key: TileKey) -> Lattice {
        Lattice { origin: self.square(key).min, step: self.step }
    }

    /// The tile that a place is in.
    pub(crate) fn key(&self, at: DVec2) -> TileKey {
        // Far enough inside an `i32` that a neighbour's key is one too.
        let limit = DVec2::splat(1e9);
        let key = ((at - self.origin) / self.width).floor().clamp(-limit, limit);
        (key.x as i32, key.y as i32)
    }

    /// How many tiles a rectangle reaches into.
    pub(crate) fn count(&self, bounds: Bounds) -> usize {
        let tiles = (bounds.size() / self.width).ceil() + 1.0;
        (tiles.x * tiles.y) as usize
    }

    pub(crate) fn keys(&self, bounds: Bounds) -> impl Iterator<Item = TileKey> + use<> {
        let (first, last) = (self.key(bounds.min), self.key(bounds.max));
        (first.0..=last.0).flat_map(move |column| (first.1..=last.1).map(move |row| (column, row)))
    }
}
