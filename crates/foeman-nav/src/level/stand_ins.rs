//! Stand-ins: one small tile of a surface, on which a body stands while the whole is being built.
//!
//! A stand-in follows from its handle and the scene, so it is built when it is first asked for.

use std::sync::{Arc, OnceLock};

use crate::limits::MAX_SURFACES;
use crate::{Surface, SurfaceId};

/// A handle holds the number of the whole surface in its lowest bits, and then a column and a row.
const NUMBER_BITS: u32 = MAX_SURFACES.ilog2();
const CELL_BITS: u32 = (32 - NUMBER_BITS) / 2;
/// Added to a column or row, which may be negative. The sum is never 0.
const BIAS: i32 = 1 << (CELL_BITS - 1);

impl SurfaceId {
    /// Whether it names only the ground near a body whose surface is still being built.
    /// It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    #[inline]
    pub fn is_stand_in(self) -> bool {
        self.0 >> NUMBER_BITS != 0
    }

    /// The surface that a stand-in is for, or else itself.
    /// It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    pub fn whole(self) -> Self {
        Self(self.0 & ((1 << NUMBER_BITS) - 1))
    }

    /// None for a cell that is too far out.
    pub(super) fn at_cell(self, (column, row): (i32, i32)) -> Option<Self> {
        let bits = |value: i32| (value.abs() < BIAS).then(|| (value + BIAS) as u32);
        Some(Self(self.whole().0 | (bits(column)? << CELL_BITS | bits(row)?) << NUMBER_BITS))
    }

    pub(super) fn cell(self) -> (i32, i32) {
        let value = |shift: u32| (self.0 >> shift & ((1 << CELL_BITS) - 1)) as i32 - BIAS;
        (value(NUMBER_BITS + CELL_BITS), value(NUMBER_BITS))
    }
}

/// Those that have been built: a tree that only grows, in which the bits of a handle choose the way.
#[derive(Debug, Default)]
pub(super) struct StandIns(OnceLock<Box<Node>>);

#[derive(Debug)]
struct Node {
    id: SurfaceId,
    surface: Arc<Surface>,
    below: [StandIns; 2],
}

impl StandIns {
    pub(super) fn get_or_build(&self, id: SurfaceId, build: impl Fn() -> Arc<Surface>) -> &Surface {
        let (mut tree, mut way) = (self, foeman_base::mix(0, id.0.into()));
        loop {
            let new = || Box::new(Node { id, surface: build(), below: Default::default() });
            let node = tree.0.get_or_init(new);
            if node.id == id {
                return &node.surface;
            }
            (tree, way) = (&node.below[way as usize & 1], way >> 1);
        }
    }

    pub(super) fn all(&self) -> Vec<(SurfaceId, Arc<Surface>)> {
        let Some(node) = self.0.get() else { return Vec::new() };
        let below = node.below.iter().flat_map(Self::all);
        below.chain([(node.id, node.surface.clone())]).collect()
    }

    /// A tree of those that pass a test.
    pub(super) fn filtered(&self, is_kept: impl Fn(&Surface) -> bool) -> Self {
        let kept = Self::default();
        for (id, surface) in self.all().into_iter().filter(|(_, surface)| is_kept(surface)) {
            kept.get_or_build(id, || surface.clone());
        }
        kept
    }
}
