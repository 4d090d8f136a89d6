//! Asks the processor for memory before it is needed. No result depends on any of this. It is
//! shared by foeman's own crates, and is not promised.

use crate::{Spot, Surface};

const CACHE_LINE: usize = 64;

/// Asks for so many lines of cache from the start of a list, whatever its length.
#[inline(always)]
pub fn lines<T>(items: &[T], count: usize) {
    lines_from(items, 0, count);
}

/// The same from one of its items, which may lie beyond its end.
#[inline(always)]
pub fn lines_from<T>(items: &[T], index: usize, count: usize) {
    let start = items.as_ptr().wrapping_add(index).cast::<u8>();
    for line in 0..count {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(line * CACHE_LINE));
    }
}

/// The steps by which the ground round a spot is asked for. Each reads what the one before asked for.
#[derive(Clone, Copy)]
pub enum Ground {
    /// The face that it is in.
    Face,
    /// That face's edges.
    Edges,
    /// The faces across them.
    FacesBeside,
    /// Their edges.
    EdgesBeside,
}

/// Takes one of those steps.
#[inline(always)]
pub fn ground(surface: &Surface, spot: Spot, step: Ground) {
    let from = |face: u32| surface.faces.get(face as usize..).unwrap_or_default();
    let edges = |face: u32| from(face).first().map_or(&[][..], |face| &face.edges);
    match step {
        Ground::Face => lines(from(spot.face), 1),
        Ground::Edges => lines(edges(spot.face), 4),
        Ground::FacesBeside => edges(spot.face).iter().for_each(|edge| lines(from(edge.to), 1)),
        Ground::EdgesBeside => edges(spot.face).iter().for_each(|edge| lines(edges(edge.to), 4)),
    }
}
