use glam::{DVec2, DVec3};

use crate::geometry::flat;

/// A level deck that goes to and fro along a route, such as a ferry or a lift. It blocks nothing.
///
/// Walkers step on and off at the two ends of the route, where the deck meets a floor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Platform {
    /// Along x and z.
    pub size: DVec2,
    /// Two or more points for the middle of its top. At time 0 it is at the first.
    pub route: Vec<DVec3>,
    /// Units a second.
    pub speed: f64,
    /// The seconds for which it stands at each end, the first included.
    pub pause: f64,
}

impl Platform {
    /// Nobody plans to board one that stands for fewer seconds than this.
    pub const SHORTEST_PAUSE: f64 = 0.5;

    /// One that stands for two seconds at each end.
    pub fn new(size: DVec2, route: Vec<DVec3>, speed: f64) -> Self {
        Self { size, route, speed, pause: 2.0 }
    }

    foeman_base::setters! {
        with_pause(pause: f64);
    }

    /// The middle of its top, so many seconds after the start.
    pub fn at(&self, time: f64) -> DVec3 {
        let (from, since) = self.leg(time);
        let gone = (since - self.pause).max(0.0) * self.speed;
        let mut left = if from == 0 { gone } else { self.length() - gone };
        for leg in self.route.windows(2) {
            let length = leg[0].distance(leg[1]);
            if left < length {
                return leg[0].lerp(leg[1], left.max(0.0) / length);
            }
            left -= length;
        }
        self.end(1)
    }

    /// The end at which it stands, 0 or 1, and the seconds until it leaves. None while it moves.
    pub fn standing(&self, time: f64) -> Option<(u8, f64)> {
        let (end, since) = self.leg(time);
        (since < self.pause).then_some((end, self.pause - since))
    }

    /// The first point of its route for 0, and else the last.
    pub fn end(&self, end: u8) -> DVec3 {
        let point = if end == 0 { self.route.first() } else { self.route.last() };
        point.copied().unwrap_or_default()
    }

    /// Whether a point is over its top, and no more than `slack` above or below that.
    pub fn bears(&self, point: DVec3, time: f64, slack: f64) -> bool {
        let offset = point - self.at(time);
        offset.y.abs() <= slack && flat(offset).abs().cmple(self.size / 2.0).all()
    }

    /// The mean seconds from coming to one end until being at the other.
    pub(crate) fn trip_seconds(&self) -> f64 {
        2.0 * (self.pause + self.length() / self.speed)
    }

    fn length(&self) -> f64 {
        self.route.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
    }

    /// The end that it last came to, and the seconds since.
    fn leg(&self, time: f64) -> (u8, f64) {
        let half = self.trip_seconds() / 2.0;
        let since = time.max(0.0) % (2.0 * half);
        if since < half { (0, since) } else { (1, since - half) }
    }
}
