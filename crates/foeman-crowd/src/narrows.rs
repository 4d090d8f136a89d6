//! Finds the stretches of a route where two bodies could not pass, from the geometry alone.
//!
//! The route ahead is sampled once a radius, and at each sample two rays measure the width across
//! it. Each sample is taken once, as it comes within sight, and open ground is passed over.

use foeman_nav::{LinkId, Spot, Traversal};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::checks::are_finite;
use crate::memory::{Blank, Pool, Pooled};
use crate::place::Terrain;
use crate::plane::flat;
use crate::presence::Choke;
use crate::route::{Leg, Route};

/// Two bodies pass where the ground is this many times as wide as both together.
const PASSING_ROOM: f64 = 1.08;
/// How far ahead, in radii, stretches are looked for; further when the body is held up, since the
/// crowd at a door may be deep; and how far one that has been found is followed.
const SIGHT_RADII: f64 = 36.0;
const HELD_UP_SIGHT_RADII: f64 = 150.0;
const LONGEST_RADII: f64 = 400.0;
/// Wide ground shorter than this many radii is no place to pass, and does not end a stretch.
const LAY_BY_RADII: f64 = 0.5;
/// A stretch shorter than this many radii is a door.
const DOOR_RADII: f64 = 6.0;
/// A neck is wide enough to pass in but under this many radii, no longer than this, and opens on
/// a hall at least this long. Both sides use it at once, and each queues for its own lanes.
pub(crate) const NECK_RADII: f64 = 8.0;
const LONGEST_NECK_RADII: f64 = 150.0;
const HALL_RADII: f64 = 14.0;
/// A stretch is a body's own until it is this many radii beyond it. Those who wait would otherwise
/// set off while it is still in the mouth, and sweep it back in.
pub(crate) const MOUTH_RADII: f64 = 3.0;
/// The most radii of open ground that are passed over at once.
const OPEN_RUN_RADII: f64 = 30.0;
const MOST: usize = 3;
/// Far enough along a route, a radius is too small to add to the distance. This ends such a scan.
const MOST_SAMPLES: u32 = 2000;

/// A narrow piece of the route, between two distances along it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Stretch {
    pub(crate) enter: f64,
    pub(crate) leave: f64,
    /// From wall to wall, at its narrowest.
    pub(crate) width: f64,
    /// A link is a stretch that takes one body at a time.
    pub(crate) link: Option<LinkId>,
    /// Where the route comes in from wider ground, and the way through there.
    pub(crate) entrance: Option<(DVec3, DVec2)>,
    pub(crate) exit: DVec2,
    /// The way through its narrowest place, by the walls there. A route may cross a door aslant.
    axis: DVec2,
    pub(crate) way: DVec2,
}

/// What a scan works with.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'a> {
    pub(crate) terrain: Terrain<'a>,
    /// The radius of the widest agent: ground is narrow if a body could not pass that one.
    pub(crate) widest: f64,
    pub(crate) pool: &'a Pool<Found>,
}

/// What a scan has found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Found {
    stretches: [Stretch; MOST],
    count: usize,
    /// The ground under a neck's width that the scan is in, or has only just left.
    neck: Option<Stretch>,
}

impl Blank for Found {
    fn blank() -> &'static Self {
        &const { Self { stretches: [Stretch::open(0.0, 0.0); MOST], count: 0, neck: None } }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Narrows {
    found: Pooled<Found>,
    /// The next sample's distance along the route, and the last one's spot. None before the first.
    cursor: Option<(f64, Spot)>,
    /// Where the route ended when the scan began.
    scanned_for: DVec2,
}

/// The width that two bodies need to pass each other.
pub(crate) fn passing_width(one: f64, other: f64) -> f64 {
    2.0 * PASSING_ROOM * (one + other)
}

impl Stretch {
    /// A piece of the route with no walls to speak of.
    pub(crate) const fn open(enter: f64, leave: f64) -> Self {
        let zero = DVec2::ZERO;
        Self {
            enter,
            leave,
            width: 0.0,
            link: None,
            entrance: None,
            exit: zero,
            axis: zero,
            way: zero,
        }
    }

    /// One stretch, from the start of an earlier one to the end of this.
    fn after(self, earlier: Self) -> Self {
        let Self { width, axis, .. } = if earlier.width < self.width { earlier } else { self };
        Self { enter: earlier.enter, entrance: earlier.entrance, width, axis, ..self }
    }

    /// Of a link: where it starts and ends, seen from above.
    pub(crate) fn link_ends(&self) -> [DVec2; 2] {
        [self.exit - self.way * (self.leave - self.enter), self.exit]
    }

    /// The way through, if it is too short to bend.
    pub(crate) fn door_axis(&self, radius: f64) -> Option<DVec2> {
        (self.width > 0.0 && self.leave - self.enter < DOOR_RADII * radius).then_some(self.axis)
    }
}

/// Ground that leaves a body's centre more play than this is of no concern.
fn widest_play(radius: f64, widest: f64) -> f64 {
    passing_width(radius, widest).max(NECK_RADII * radius) - 2.0 * radius
}

/// How far on the next sample may be. Where a line beside the route is clear, so is the ground
/// between the two, but for posts that can be passed on either side.
fn open_run(leg: &Leg, along: f64, spot: Spot, terrain: Terrain, widest: f64) -> f64 {
    let (radius, way) = (terrain.radius, leg.direction());
    let length = (leg.to.along - along).min(OPEN_RUN_RADII * radius);
    let run = |side: f64| {
        let beside =
            terrain.reach(spot, spot.at() + way.perp() * side * widest_play(radius, widest))?;
        Some(terrain.room(beside, way, length)).filter(|run| *run > 2.0 * radius)
    };
    if length > 3.0 * radius { run(1.0).or_else(|| run(-1.0)).unwrap_or(radius) } else { radius }
}

impl Narrows {
    pub(crate) const NONE: Self =
        Self { found: Pooled::ABSENT, cursor: None, scanned_for: DVec2::ZERO };

    pub(crate) fn reset(&mut self) {
        self.cursor = None;
        self.found.clear();
    }

    #[inline]
    pub(crate) fn is_present(&self) -> bool {
        self.found.is_present()
    }

    pub(crate) fn give_back_if_unused(&mut self, pool: &Pool<Found>) {
        if self.found.count == 0 && self.found.neck.is_none() {
            pool.take_back(&mut self.found);
        }
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.cursor.is_some()
    }

    #[inline]
    pub(crate) fn stretches(&self) -> &[Stretch] {
        &self.found.stretches[..self.found.count]
    }

    pub(crate) fn holds_link(&self, link: LinkId, granted: usize) -> bool {
        self.stretches().iter().take(granted).any(|stretch| stretch.link == Some(link))
    }

    pub(crate) fn choke(&self, stretch: &Stretch, at: DVec2, radius: f64, route: &Route) -> Choke {
        Choke {
            exit: (stretch.exit - at).as_vec2(),
            way: stretch.way.as_vec2(),
            distance: (stretch.leave - route.along(at)) as f32,
            is_end: self.cursor.is_some_and(|(next, _)| {
                next > route.end().along && next - stretch.leave < 1.5 * radius
            }),
        }
    }

    /// Looks further along the route. Returns how many stretches the body has left behind.
    pub(crate) fn scan(
        &mut self,
        route: &Route,
        scanner: Scanner,
        body: Spot,
        held_up: bool,
    ) -> usize {
        let terrain = scanner.terrain;
        let (radius, here, end) = (terrain.radius, route.along(body.at()), route.end());
        if end.at.distance(self.scanned_for) > (0.3 * (end.along - here)).max(4.0 * radius) {
            self.reset();
        }
        if self.cursor.is_none() {
            self.scanned_for = end.at;
        }
        let behind = |stretch: &&Stretch| {
            stretch.leave + radius * if stretch.link.is_some() { 0.5 } else { MOUTH_RADII } < here
        };
        let passed = self.stretches().iter().take_while(behind).count();
        if let Some(found) = self.found.present_mut() {
            found.stretches.copy_within(passed.., 0);
            found.count -= passed;
        }

        let sight = here + radius * if held_up { HELD_UP_SIGHT_RADII } else { SIGHT_RADII };
        let (mut along, mut spot) = self.cursor.filter(|c| c.0 >= here).unwrap_or((here, body));
        let in_sight = |this: &Self, along: f64| {
            let in_neck = this.found.neck.is_some_and(|neck| {
                neck.enter <= sight && neck.leave - neck.enter < LONGEST_NECK_RADII * radius
            });
            along <= sight
                || in_neck
                || this.grows_at(along, radius) && along < here + LONGEST_RADII * radius
        };
        if in_sight(self, along) && along <= end.along {
            let mut samples = 0;
            'legs: for leg in route.legs(terrain.surface.point(body)) {
                while along <= leg.to.along {
                    let full = self.found.count == MOST && !self.grows_at(along, radius);
                    samples += 1;
                    if !in_sight(self, along) || full || samples > MOST_SAMPLES {
                        break 'legs;
                    }
                    if let Some(link) = leg.from.link() {
                        if self.found.count == MOST {
                            break 'legs;
                        }
                        // A platform takes many at once.
                        let found = terrain.surface.found_link(link, leg.from.point());
                        if !found.is_some_and(|it| matches!(it.traversal, Traversal::Ride { .. })) {
                            scanner.pool.provide(&mut self.found);
                            self.found.note_link(&leg);
                        }
                        along = leg.to.along + radius;
                        spot = terrain.nearest(leg.to.point(), 1.0).unwrap_or(spot);
                        break;
                    }
                    spot = self.sample(&leg, along, spot, along > here, scanner);
                    let is_open = self.found.neck.is_none();
                    along += if is_open {
                        open_run(&leg, along, spot, terrain, scanner.widest)
                    } else {
                        radius
                    };
                }
                // A link shorter than the step between samples must not be stepped over.
                if leg.to.link().is_some()
                    && self.stretches().last().is_none_or(|s| s.enter < leg.to.along)
                {
                    along = along.min(leg.to.along);
                }
            }
        }
        self.cursor = Some((along, spot));
        passed
    }

    fn grows_at(&self, along: f64, radius: f64) -> bool {
        let near = |last: &Stretch| along - last.leave <= (LAY_BY_RADII + 1.0) * radius;
        self.stretches().last().is_some_and(|last| last.link.is_none() && near(last))
    }

    fn sample(
        &mut self,
        leg: &Leg,
        along: f64,
        last: Spot,
        is_ahead: bool,
        scanner: Scanner,
    ) -> Spot {
        let terrain = scanner.terrain;
        let (point, way, radius) = (leg.point_at(along), leg.direction(), terrain.radius);
        let mut spot = terrain.slide(last, flat(point));
        if spot.at().distance_squared(flat(point)) > radius * radius {
            spot = terrain.nearest(point, 1.0).unwrap_or(spot);
        }
        let enough = passing_width(radius, scanner.widest);
        let Some((play, axis)) = terrain.passage(spot, way, widest_play(radius, scanner.widest))
        else {
            if let Some(found) = self.found.present_mut()
                && let Some(neck) =
                    found.neck.take_if(|neck| along - neck.leave > HALL_RADII * radius)
                && neck.leave - neck.enter < LONGEST_NECK_RADII * radius
                && neck.width >= enough
                && found.count < MOST
            {
                found.push(neck);
            }
            return spot;
        };
        let (width, exit) = (play + 2.0 * radius, spot.at());
        let entrance = is_ahead.then_some((spot.point(), axis));
        let mut stretch = Stretch {
            enter: along,
            leave: along,
            width,
            link: None,
            entrance,
            exit,
            axis,
            way: axis,
        };
        scanner.pool.provide(&mut self.found);
        self.found.neck = Some(self.found.neck.map_or(stretch, |neck| stretch.after(neck)));
        if width < enough {
            if self.grows_at(along, radius) {
                self.found.count -= 1;
                stretch = stretch.after(self.found.stretches[self.found.count]);
            }
            self.found.push(stretch);
        }
        spot
    }

    pub(crate) fn is_sound(&self) -> bool {
        let is_finite = |it: &Stretch| are_finite([it.enter, it.leave]);
        self.found.count <= MOST
            && self.stretches().iter().chain(&self.found.neck).all(is_finite)
            && self.cursor.is_none_or(|(along, _)| along.is_finite())
    }
}

impl Found {
    fn note_link(&mut self, leg: &Leg) {
        let (enter, leave, link) = (leg.from.along, leg.to.along, leg.from.link());
        let (exit, way) = (leg.to.at, leg.direction());
        self.neck = None;
        self.push(Stretch { enter, leave, width: 0.0, link, entrance: None, exit, axis: way, way });
    }

    fn push(&mut self, stretch: Stretch) {
        self.stretches[self.count] = stretch;
        self.count += 1;
    }
}
