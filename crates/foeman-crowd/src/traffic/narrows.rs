//! Finds the stretches of a route where two bodies could not pass, from the geometry alone.
//!
//! The route ahead is sampled once a radius, and at each sample two rays measure the width across
//! it. Each sample is taken once, as it comes within sight, and open ground is passed over.

use foeman_nav::{LinkId, Spot};
use foeman_pack::Pack;
use glam::DVec2;

use crate::place::Terrain;
use crate::plane::flat;
use crate::presence::Choke;
use crate::route::{Leg, Route};
use crate::saved::are_finite;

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
/// a hall at least this long. A few pass each other in it; crowds do better to take turns.
pub(super) const NECK_RADII: f64 = 8.0;
const LONGEST_NECK_RADII: f64 = 60.0;
const HALL_RADII: f64 = 14.0;
/// The most radii of open ground that are passed over at once.
const OPEN_RUN_RADII: f64 = 30.0;
const MOST: usize = 3;

/// A narrow piece of the route, between two distances along it.
#[derive(Clone, Copy, Debug, Default, Pack)]
pub(crate) struct Stretch {
    pub(crate) enter: f64,
    pub(crate) leave: f64,
    /// From wall to wall, at its narrowest.
    pub(crate) width: f64,
    /// A link is a stretch that takes one body at a time.
    pub(crate) link: Option<LinkId>,
    exit: DVec2,
    /// The way through its narrowest place, by the walls there. A route may cross a door aslant.
    axis: DVec2,
    way: DVec2,
}

#[derive(Clone, Debug, Default, Pack)]
pub(crate) struct Narrows {
    stretches: [Stretch; MOST],
    count: usize,
    /// The ground under a neck's width that the scan is in, or has only just left.
    neck: Option<Stretch>,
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
    pub(super) fn open(enter: f64, leave: f64) -> Self {
        Self { enter, leave, ..Self::default() }
    }

    /// One stretch, from the start of an earlier one to the end of this.
    fn after(self, earlier: Self) -> Self {
        let Self { width, axis, .. } = if earlier.width < self.width { earlier } else { self };
        Self { enter: earlier.enter, width, axis, ..self }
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
    pub(crate) fn reset(&mut self) {
        (self.count, self.cursor, self.neck) = (0, None, None);
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.cursor.is_some()
    }

    pub(crate) fn stretches(&self) -> &[Stretch] {
        &self.stretches[..self.count]
    }

    pub(crate) fn holds_link(&self, link: LinkId, granted: usize) -> bool {
        self.stretches().iter().take(granted).any(|stretch| stretch.link == Some(link))
    }

    pub(crate) fn choke(&self, at: DVec2, radius: f64, route: &Route) -> Option<Choke> {
        let stretch = self.stretches().first()?;
        Some(Choke {
            exit: (stretch.exit - at).as_vec2(),
            way: stretch.way.as_vec2(),
            distance: (stretch.leave - route.along(at)) as f32,
            is_end: self.cursor.is_some_and(|(next, _)| {
                next > route.end().along && next - stretch.leave < 1.5 * radius
            }),
        })
    }

    /// Looks further along the route. Returns how many stretches the body has left behind.
    pub(crate) fn scan(
        &mut self,
        route: &Route,
        terrain: Terrain,
        body: Spot,
        widest: f64,
        held_up: bool,
    ) -> usize {
        let (radius, here, end) = (terrain.radius, route.along(body.at()), route.end());
        if end.at.distance(self.scanned_for) > (0.3 * (end.along - here)).max(4.0 * radius) {
            self.reset();
        }
        if self.cursor.is_none() {
            self.scanned_for = end.at;
        }
        let behind = |stretch: &&Stretch| stretch.leave + 0.5 * radius < here;
        let passed = self.stretches().iter().take_while(behind).count();
        self.stretches.copy_within(passed.., 0);
        self.count -= passed;

        let sight = here + radius * if held_up { HELD_UP_SIGHT_RADII } else { SIGHT_RADII };
        let (mut along, mut spot) = self.cursor.filter(|c| c.0 >= here).unwrap_or((here, body));
        let in_sight = |this: &Self, along: f64| {
            let in_neck = this.neck.is_some_and(|neck| {
                neck.enter <= sight && neck.leave - neck.enter < LONGEST_NECK_RADII * radius
            });
            along <= sight
                || in_neck
                || this.grows_at(along, radius) && along < here + LONGEST_RADII * radius
        };
        if in_sight(self, along) && along <= end.along {
            'legs: for leg in route.legs(terrain.surface.point(body)) {
                while along <= leg.to.along {
                    let full = self.count == MOST && !self.grows_at(along, radius);
                    if !in_sight(self, along) || full {
                        break 'legs;
                    }
                    if leg.from.link.is_some() {
                        if self.count == MOST {
                            break 'legs;
                        }
                        self.note_link(&leg);
                        along = leg.to.along + radius;
                        spot = terrain.nearest(leg.to.point(), 1.0).unwrap_or(spot);
                        break;
                    }
                    spot = self.sample(&leg, along, spot, terrain, widest);
                    let is_open = self.neck.is_none();
                    along +=
                        if is_open { open_run(&leg, along, spot, terrain, widest) } else { radius };
                }
                // A link shorter than the step between samples must not be stepped over.
                if leg.to.link.is_some()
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

    fn note_link(&mut self, leg: &Leg) {
        let (enter, leave, link) = (leg.from.along, leg.to.along, leg.from.link);
        let (exit, way) = (leg.to.at, leg.direction());
        self.neck = None;
        self.push(Stretch { enter, leave, width: 0.0, link, exit, axis: way, way });
    }

    fn sample(&mut self, leg: &Leg, along: f64, last: Spot, terrain: Terrain, widest: f64) -> Spot {
        let (point, way, radius) = (leg.point_at(along), leg.direction(), terrain.radius);
        let mut spot = terrain.slide(last, flat(point));
        if spot.at().distance_squared(flat(point)) > radius * radius {
            spot = terrain.nearest(point, 1.0).unwrap_or(spot);
        }
        let enough = passing_width(radius, widest);
        let Some((play, axis)) = terrain.passage(spot, way, widest_play(radius, widest)) else {
            if let Some(neck) = self.neck.take_if(|neck| along - neck.leave > HALL_RADII * radius)
                && neck.leave - neck.enter < LONGEST_NECK_RADII * radius
                && neck.width >= enough
                && self.count < MOST
            {
                self.push(neck);
            }
            return spot;
        };
        let (width, exit) = (play + 2.0 * radius, spot.at());
        let mut stretch =
            Stretch { enter: along, leave: along, width, link: None, exit, axis, way: axis };
        self.neck = Some(self.neck.map_or(stretch, |neck| stretch.after(neck)));
        if width < enough {
            if self.grows_at(along, radius) {
                self.count -= 1;
                stretch = stretch.after(self.stretches[self.count]);
            }
            self.push(stretch);
        }
        spot
    }

    fn push(&mut self, stretch: Stretch) {
        self.stretches[self.count] = stretch;
        self.count += 1;
    }
}

impl Narrows {
    pub(crate) fn is_sound(&self) -> bool {
        let is_finite = |it: &Stretch| are_finite([it.enter, it.leave]);
        self.count <= MOST
            && self.stretches().iter().chain(&self.neck).all(is_finite)
            && self.cursor.is_none_or(|(along, _)| along.is_finite())
    }
}
