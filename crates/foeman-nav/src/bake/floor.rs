//! Rectangles of ground with room to stand on.

use glam::{DVec2, IVec2};

use super::rect::Rect;

/// Ground that fills a rectangle, and is flat or nearly so.
#[derive(Clone, Copy)]
pub(super) struct Floor {
    pub(super) rect: Rect,
    /// At the corners, in the order of [`Rect::corners`].
    pub(super) heights: [f64; 4],
    /// The height of the lowest thing above its head room. Only what is within a step of that counts.
    pub(super) ceiling: f64,
}

impl Floor {
    pub(super) fn height_at(&self, at: DVec2) -> f64 {
        let [a, b, c, d] = self.heights;
        if a == b && b == c && c == d {
            return a;
        }
        let share = (at - self.rect.min.as_dvec2()) / self.rect.size().as_dvec2();
        let (near, far) = (a + (b - a) * share.x, d + (c - d) * share.x);
        near + (far - near) * share.y
    }

    pub(super) fn height_on(&self, corner: IVec2) -> f64 {
        self.height_at(corner.as_dvec2())
    }

    pub(super) fn part(&self, rect: Rect) -> Self {
        Self { rect, heights: rect.corners().map(|corner| self.height_on(corner)), ..*self }
    }
}

/// Cuts holes in floors. Each hole comes with the number of its floor, and the numbers then change.
pub(super) fn carve(floors: &mut Vec<Floor>, mut holes: Vec<(u32, Rect)>) {
    holes.sort_by_key(|&(floor, hole)| (floor, hole.min.to_array()));
    for own in holes.chunk_by(|a, b| a.0 == b.0).rev() {
        let floor = floors.swap_remove(own[0].0 as usize);
        let own: Vec<Rect> = own.iter().map(|hole| hole.1).collect();
        floor.rect.subtract(&own, &mut |rect| floors.push(floor.part(rect)));
    }
}
