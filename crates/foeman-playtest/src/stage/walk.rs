//! The scripted route of a player or a drifting obstacle.

use foeman::{DVec3, Level};
use glam::Vec3Swizzles;

/// Metres between samples of the ground, and the most samples along one leg.
const STRIDE: f64 = 0.5;
const MOST_STRIDES: f64 = 1000.0;
/// Metres by which the ground may rise or fall in a stride and still be followed.
const STEP: f64 = 0.75;
/// Metres from a straight leg within which the ground counts as lying on it.
const EVEN: f64 = 0.05;

/// A path from a start along a route, once or in a loop. The position depends only on the distance
/// walked, so that no error accumulates and the tick rate makes no difference.
pub(crate) struct Walk {
    /// The start, the route, and in a loop the route's first point again, each with the distance to it.
    stops: Vec<(f64, DVec3)>,
    /// The distance at which its loop begins, if it has one.
    lead_in: Option<f64>,
}

impl Walk {
    pub(crate) fn new(start: DVec3, route: &[DVec3], loops: bool) -> Self {
        Self::by_way_of(start, route, loops, |_, _| Vec::new())
    }

    /// A walk that follows hills and stairs. A leg with no ground to follow from end to end stays straight.
    pub(crate) fn on_foot(
        start: DVec3,
        route: &[DVec3],
        loops: bool,
        level: &Level,
        metre: f64,
    ) -> Self {
        Self::by_way_of(start, route, loops, |from, to| {
            ground_between(from, to, level, metre).unwrap_or_default()
        })
    }

    fn by_way_of(
        start: DVec3,
        route: &[DVec3],
        loops: bool,
        between: impl Fn(DVec3, DVec3) -> Vec<DVec3>,
    ) -> Self {
        let (mut stops, mut lead_in) = (vec![(0.0, start)], None);
        let (mut distance, mut last) = stops[0];
        for &stop in route.iter().chain(route.first().filter(|_| loops)) {
            for point in between(last, stop).into_iter().chain([stop]) {
                (distance, last) = (distance + last.distance(point), point);
                stops.push((distance, point));
            }
            lead_in = lead_in.or(loops.then_some(distance));
        }
        Self { stops, lead_in }
    }

    /// Each straight stretch, once.
    pub(crate) fn legs(&self) -> impl Iterator<Item = [DVec3; 2]> {
        self.stops.windows(2).map(|leg| [leg[0].1, leg[1].1])
    }

    pub(crate) fn at(&self, walked: f64) -> DVec3 {
        let (end, last) = self.stops[self.stops.len() - 1];
        let along = match self.lead_in.filter(|&lead_in| walked >= end && end > lead_in) {
            Some(lead_in) => lead_in + (walked - lead_in) % (end - lead_in),
            None => walked,
        };
        let next = self.stops.partition_point(|stop| stop.0 <= along);
        match self.stops.get(next.saturating_sub(1)..=next) {
            Some(&[(from, a), (to, b)]) => a + (b - a) * ((along - from) / (to - from)),
            _ => last,
        }
    }
}

/// Points of the ground under a leg, if that leads from one end to the other and is uneven.
fn ground_between(from: DVec3, to: DVec3, level: &Level, metre: f64) -> Option<Vec<DVec3>> {
    if level.is_flat() || level.is_side_view() || level.is_voxel_map() {
        return None;
    }
    let strides = (from.xz().distance(to.xz()) / (STRIDE * metre)).ceil().min(MOST_STRIDES);
    let (step, mut height, mut is_uneven) = (DVec3::Y * (STEP * metre), from.y, false);
    let mut points = Vec::new();
    for stride in 1..strides as u32 {
        let straight = from.lerp(to, f64::from(stride) / strides);
        height = level.ray(straight.with_y(height) + step, straight.with_y(height) - step)?.at.y;
        is_uneven |= (height - straight.y).abs() > EVEN * metre;
        points.push(straight.with_y(height));
    }
    (is_uneven && (height - to.y).abs() <= step.y).then_some(points)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_leads_into_its_loop_and_never_back_to_its_start() {
        let walk = Walk::new(DVec3::ZERO, &[DVec3::X * 2.0, DVec3::X * 6.0], true);
        let places = [0.0, 1.0, 6.0, 9.0, 10.0, 11.0, 8003.0].map(|walked| walk.at(walked).x);
        assert_eq!(places, [0.0, 1.0, 6.0, 3.0, 2.0, 3.0, 3.0]);
    }

    #[test]
    fn a_walk_with_no_loop_stops_at_its_end() {
        for route in [&[DVec3::X][..], &[DVec3::X, DVec3::X]] {
            assert_eq!(Walk::new(DVec3::ZERO, route, true).at(5.0), DVec3::X);
        }
        assert_eq!(Walk::new(DVec3::Z, &[], true).at(5.0), DVec3::Z);
    }
}
