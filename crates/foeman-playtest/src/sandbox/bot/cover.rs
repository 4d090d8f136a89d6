//! Where a bot stands so that fewer of those who shoot at it can see it.

use foeman::nav::Access;
use foeman::{AgentId, DVec3};

use super::{Sight, compass};
use crate::sandbox::Figure;

/// Seconds between looks for cover, and for which one who took aim counts as a shooter.
const CHECK_INTERVAL: f64 = 0.5;
const REMEMBERED: f64 = 4.0;
/// It minds only this many of the latest shooters.
const MOST_SHOOTERS: usize = 4;
/// The distances at which it looks for a place, in its radii.
const RINGS: [f64; 3] = [3.0, 8.0, 15.0];
/// Cover is no use with an enemy within this many radii.
const OVERRUN: f64 = 6.0;

#[derive(Default)]
pub(super) struct Cover {
    /// Each with the time at which it last took aim; the latest is last.
    shooters: Vec<(AgentId, f64)>,
    spot: Option<DVec3>,
    /// Where it left the fight, and goes back to if it then has nobody to attack, until some time.
    left_from: Option<(DVec3, f64)>,
    next_check: f64,
}

impl Cover {
    pub(super) fn note_shooter(&mut self, shooter: AgentId, now: f64) {
        self.shooters.retain(|it| it.0 != shooter);
        self.shooters.push((shooter, now));
        self.shooters.drain(..self.shooters.len().saturating_sub(MOST_SHOOTERS));
    }

    pub(super) fn is_on_its_way(&self, at: DVec3, radius: f64) -> bool {
        self.spot.is_some_and(|spot| spot.distance(at) > 2.0 * radius)
    }

    /// Where to be. If it `hides`, that is out of every shooter's sight. Otherwise it is out of the
    /// sight of some, and keeps its target in sight and within the range that `aim` gives.
    pub(super) fn place(
        &mut self,
        sight: &Sight<'_>,
        id: AgentId,
        hides: bool,
        aim: Option<(&Figure, f64)>,
        thinks_of_it: impl FnOnce() -> bool,
    ) -> Option<DVec3> {
        let (game, here) = (sight.game, sight.here.point());
        let now = game.clock.time();
        if now >= self.next_check {
            self.next_check = now + CHECK_INTERVAL;
            self.shooters.retain(|&(it, aimed)| now - aimed <= REMEMBERED && game.is_alive(it));
            let is_wanted = !self.shooters.is_empty()
                && (hides || aim.is_some())
                && (self.spot.is_some() || thinks_of_it());
            self.spot = is_wanted.then(|| self.best(sight, id, aim.filter(|_| !hides))).flatten();
        }
        if self.spot.is_some() && hides {
            self.left_from = Some((self.left_from.map_or(here, |it| it.0), now + REMEMBERED));
        } else {
            let is_back = |at: DVec3| aim.is_some() || at.distance(here) <= 2.0 * sight.radius;
            self.left_from.take_if(|&mut (at, until)| is_back(at) || now > until);
        }
        self.spot.or(self.left_from.map(|it| it.0))
    }

    fn best(&self, sight: &Sight<'_>, id: AgentId, aim: Option<(&Figure, f64)>) -> Option<DVec3> {
        let (game, here) = (sight.game, sight.here.point());
        let is_near = |it: &&Figure| it.at.distance(here) <= OVERRUN * sight.radius + it.radius;
        let mut near = game.roster.present().filter(is_near);
        if near.any(|it| game.world.is_hostile(it.id, id)) {
            return None;
        }
        let eyes = game.roster.find(id).map(|me| me.eyes() - me.at)?;
        let sees = |it: &Figure, at: DVec3| game.world.level().ray(it.eyes(), at + eyes).is_none();
        let shooters = || self.shooters.iter().filter_map(|it| game.roster.find(it.0));
        // One that stops a little short of its place must be hidden too.
        let exposure = |at: DVec3| {
            let short = at.move_towards(here, sight.radius);
            shooters().filter(|it| sees(it, at) || sees(it, short)).count()
        };
        let around = RINGS.into_iter().flat_map(|radii| compass().map(move |way| way * radii));
        let around = around.map(|offset| {
            let to = sight.here.at() + offset * sight.radius;
            sight.surface.ray(sight.here, to, &Access::default()).end.point()
        });
        let keeps_aim = |at: &DVec3| {
            aim.is_none_or(|(it, range)| it.at.distance(*at) <= range && sees(it, *at))
        };
        let places = [here].into_iter().chain(self.spot).chain(around).filter(keeps_aim);
        let (seen_by, place) = places.map(|at| (exposure(at), at)).min_by_key(|it| it.0)?;
        (seen_by < self.shooters.len()).then_some(place)
    }
}
