//! The only place where a mind's questions about the ground become navigation queries.

mod queries;
mod searches;

use foeman_cast::{Personality, flat, level};
use foeman_crowd::Space;
use foeman_nav::{Access, Foothold, Ledges, Spot, Surface, Volume};
use glam::{DVec2, DVec3};

use super::{AgentView, Scene};

/// The ground as one body can use it. For a free flyer that is all of the open space.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    place: Place<'a>,
    access: &'a Access,
    /// How far off the ground a point may be and still stand for the ground beneath it.
    slack: f64,
    /// The surface is still being built, and has only the ground nearby. Any point may be in reach.
    is_partial: bool,
}

#[derive(Clone, Copy)]
enum Place<'a> {
    Surface(&'a Surface, Spot),
    Volume(Volume<'a>, DVec3),
    Ledges(&'a Ledges, Foothold),
}

fn slack(kind: &Personality, height: f64) -> f64 {
    height + kind.body.radius + kind.cruising_altitude()
}

/// The floor that a point is on, or else the one below it.
fn foothold(ledges: &Ledges, point: DVec3, slack: f64) -> Option<Foothold> {
    let point = point.with_z(0.0);
    ledges.nearest(point, slack).or_else(|| ledges.below(point).filter(|_| ledges.fits(point)))
}

impl Scene {
    /// None while the body is off the ground altogether.
    pub fn ground<'a>(&'a self, me: &AgentView<'a>) -> Option<Ground<'a>> {
        let (body, kind) = (me.agent.body?, me.personality);
        let Some((surface, here)) = self.crowd.spot(body) else {
            let ground = self.ground_at(kind, self.crowd.landing(body).unwrap_or(me.body.at));
            return ground.filter(|it| !matches!(it.place, Place::Surface(..)));
        };
        let (place, is_partial) =
            (Place::Surface(self.level.surface(surface), here), surface.is_stand_in());
        Some(Ground {
            place,
            access: &kind.body.access,
            slack: slack(kind, me.body.height),
            is_partial,
        })
    }

    /// The ground nearest a point, for a body that is not there yet.
    pub fn ground_at<'a>(&'a self, kind: &'a Personality, point: DVec3) -> Option<Ground<'a>> {
        let slack = slack(kind, kind.body.height);
        let place = match kind.body.space(&self.level).ok()? {
            Space::Surface(size) => {
                let surface = self.level.surface_for(size)?;
                Place::Surface(surface, surface.nearest(point, slack)?)
            }
            Space::Volume(volume) => Place::Volume(volume, volume.nearest(point, slack)?),
            Space::Ledges(ledges) => Place::Ledges(ledges, foothold(ledges, point, slack)?),
        };
        Some(Ground { place, access: &kind.body.access, slack, is_partial: false })
    }

    /// Where the agent would end up walking straight from `point` by `offset`, stopping at walls.
    pub fn beside(&self, me: &AgentView<'_>, point: DVec3, offset: DVec2) -> DVec3 {
        let (ground, to) =
            (self.ground(me).and_then(|it| it.moved_to(point)), point + level(offset));
        ground.map_or(to, |ground| ground.walk(to).0.here())
    }

    /// Whether a body put on this ground would be clear of all others.
    pub fn has_room_for(&self, kind: &Personality, at: DVec3) -> bool {
        /// The largest body radius that the search allows for, in metres.
        const WIDEST: f64 = 8.0;
        let reach = kind.cruising_altitude() + kind.body.height + ELBOW_ROOM * kind.body.radius;
        let mut is_free = true;
        self.around(at, reach + WIDEST * self.cast.units_per_meter(), |_, _, other, _| {
            is_free &= is_clear_of(kind, other.at - at, other.radius, other.height);
        });
        is_free
    }
}

/// A new body keeps this many times the summed radii from any other.
const ELBOW_ROOM: f64 = 1.25;

/// Whether a new body is clear of another of this size, whose feet are `offset` from its ground.
pub fn is_clear_of(kind: &Personality, offset: DVec3, radius: f64, height: f64) -> bool {
    flat(offset).length() >= ELBOW_ROOM * (kind.body.radius + radius)
        || !(-height..kind.cruising_altitude() + kind.body.height).contains(&offset.y)
}
