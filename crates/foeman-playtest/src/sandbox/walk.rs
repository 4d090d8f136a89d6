//! The scripted round of a player or a drifting obstacle.

use foeman::DVec3;

/// A way from a start into a loop. A place on it follows from the distance walked alone, so that
/// no error gathers and the tick rate makes no difference.
pub(super) struct Walk {
    /// The start, the loop, and the loop's first point again, each with the distance to it.
    stops: Vec<(f64, DVec3)>,
}

impl Walk {
    pub(super) fn new(start: DVec3, route: &[DVec3]) -> Self {
        let mut stops = vec![(0.0, start)];
        for &stop in route.iter().chain(route.first()) {
            let (distance, last) = stops[stops.len() - 1];
            stops.push((distance + last.distance(stop), stop));
        }
        Self { stops }
    }

    pub(super) fn at(&self, walked: f64) -> DVec3 {
        let (end, last) = self.stops[self.stops.len() - 1];
        let lead_in = self.stops.get(1).map_or(0.0, |stop| stop.0);
        let along = match walked >= end {
            true if end > lead_in => lead_in + (walked - lead_in) % (end - lead_in),
            _ => walked,
        };
        let next = self.stops.partition_point(|stop| stop.0 <= along);
        match self.stops.get(next.saturating_sub(1)..=next) {
            Some(&[(from, a), (to, b)]) => a + (b - a) * ((along - from) / (to - from)),
            _ => last,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_leads_into_its_loop_and_never_back_to_its_start() {
        let walk = Walk::new(DVec3::ZERO, &[DVec3::X * 2.0, DVec3::X * 6.0]);
        let places = [0.0, 1.0, 6.0, 9.0, 10.0, 11.0, 8003.0].map(|walked| walk.at(walked).x);
        assert_eq!(places, [0.0, 1.0, 6.0, 3.0, 2.0, 3.0, 3.0]);
    }

    #[test]
    fn a_walk_with_no_loop_stops_at_its_end() {
        for route in [&[DVec3::X][..], &[DVec3::X, DVec3::X]] {
            assert_eq!(Walk::new(DVec3::ZERO, route).at(5.0), DVec3::X);
        }
        assert_eq!(Walk::new(DVec3::Z, &[]).at(5.0), DVec3::Z);
    }
}
