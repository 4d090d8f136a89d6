//! Where the shortest way along one corridor bends: the funnel algorithm, in one pass.

use glam::DVec2;

use super::funnel::{Side, goes_round};

/// Where the way bends: at one end of a portal, the first portal that has that end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bend {
    pub(super) at: DVec2,
    pub(super) portal: u32,
    pub(super) side: Side,
}

/// The ways to the two ends of the last portal, from the right end through the apex to the left end.
struct Chains<'a> {
    room: &'a mut [Bend],
    right: usize,
    apex: usize,
    left: usize,
    /// The squared distance within which two corners are one.
    near: f64,
}

/// Fills `bends`. Each portal is its right end and its left. `from` must be strictly inside its face.
#[inline]
pub(super) fn find(
    [from, to]: [DVec2; 2],
    portals: impl ExactSizeIterator<Item = [DVec2; 2]>,
    tolerance: f64,
    room: &mut Vec<Bend>,
    bends: &mut Vec<Bend>,
) {
    let (start, apex) = (Bend { at: from, portal: 0, side: Side::Apex }, portals.len());
    room.resize(room.len().max(2 * apex + 1), start);
    room[apex] = start;
    bends.clear();
    let mut chains = Chains { room, right: apex, apex, left: apex, near: tolerance * tolerance };
    for ([right, left], portal) in portals.zip(0..) {
        if chains.lead_to::<false>(right, bends) {
            chains.right -= 1;
            chains.room[chains.right] = Bend { at: right, portal, side: Side::Right };
        }
        if chains.lead_to::<true>(left, bends) {
            chains.left += 1;
            chains.room[chains.left] = Bend { at: left, portal, side: Side::Left };
        }
    }
    chains.lead_to::<true>(to, bends);
    bends.extend_from_slice(&chains.room[chains.apex + 1..chains.left + 1]);
}

impl Chains<'_> {
    /// Makes one chain end at the last bend on the way to a point. False if that is the point itself.
    #[inline(always)]
    fn lead_to<const IS_LEFT: bool>(&mut self, point: DVec2, bends: &mut Vec<Bend>) -> bool {
        let (mut end, other_end, sign) =
            if IS_LEFT { (self.left, self.right, 1.0) } else { (self.right, self.left, -1.0) };
        let inwards = |place: usize| if IS_LEFT { place - 1 } else { place + 1 };
        let is_at = |bend: &Bend| bend.at.distance_squared(point) <= self.near;
        let (mut at, mut is_new) = (self.room[end].at, true);
        if is_at(&self.room[end]) && self.room[end].side != Side::Apex {
            return false;
        }
        while end != self.apex {
            let before = self.room[inwards(end)].at;
            if goes_round(at - before, point - at, sign) {
                break;
            }
            (end, at) = (inwards(end), before);
        }
        // Past the apex, the way goes round corners of the other chain, and they are settled.
        while end == self.apex && end != other_end && is_new {
            let next = &self.room[inwards(end)];
            is_new = !is_at(next);
            if is_new && !goes_round(next.at - at, point - next.at, -sign) {
                break;
            }
            bends.push(*next);
            (end, self.apex, at) = (inwards(end), inwards(end), next.at);
        }
        *if IS_LEFT { &mut self.left } else { &mut self.right } = end;
        is_new
    }
}
