//! A scenario's `[[platforms]]`.

use foeman::{
    DVec2,
    nav::{Chunk, Platform},
};
use foeman_text::{Point, PositiveSpeed, Result, Section, meters, required, settings};

use super::{RouteRef, Stage};
use crate::format::Seconds;

settings! {
    pub(crate) struct PlatformKeys {
        /// Its length along x, and its width along z. Default: 3 m each way.
        size: Option<Point>,
        /// The points through which the middle of its top goes to and fro. It starts at the first.
        route: Option<RouteRef>,
        /// How fast it goes.
        speed: f64 as "PositiveSpeed" = meters(2.0),
        /// How long it stands at each end, the first included.
        pause: f64 as "Seconds" = 2.0,
    }
}

impl Stage {
    pub(crate) fn add_platform(&mut self, keys: &Section<PlatformKeys>) -> Result<()> {
        let usual = DVec2::splat(3.0 * self.units_per_meter);
        let size = keys.size.map_or(usual, |size| DVec2::new(size.x, size.z));
        let route = self.route(Some(required!(keys.route)?))?;
        let platform = Platform::new(size, route, keys.speed).with_pause(keys.pause);
        let added = self.level.add_chunk(Chunk::Platform(platform));
        added.map(drop).map_err(|cause| keys.span().error(cause.to_string()))
    }
}
