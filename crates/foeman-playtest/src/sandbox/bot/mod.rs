//! A player that plays by itself, in one of the ways in which people do.

mod cover;
mod skilled;
mod targets;
mod threats;

use foeman::crowd::CrowdError;
use foeman::nav::{Access, BodySize, Path, Query, Search, Spot, Surface};
use foeman::{AgentId, DVec2, DVec3, WorldError};
use glam::Vec3Swizzles;

use super::Figure;
use super::game::{CREEP, Game};
use super::sneak::{Sneak, Thief};
use crate::scenario::{Bot, players::PlayerRole};
use skilled::Override;
pub(super) use skilled::SkilledPlay;

/// It takes notice of enemies in sight within this many of its radii.
const ALERT: f64 = 30.0;
/// It strafes round an enemy at this many radii, and rushes to within this many.
const CIRCLE: f64 = 12.0;
const POINT_BLANK: f64 = 4.0;
/// It looks this many radii ahead for walls, and this many for bodies.
const WALL_SIGHT: f64 = 15.0;
const BODY_SIGHT: f64 = 5.0;
/// Backing away, it minds the walls within this many radii, and this much.
const OPEN_GROUND: f64 = 50.0;
const CAUTION: f64 = 5.0;
/// The directions that it chooses between.
const WAYS: u32 = 24;
/// Seconds in which it turns from one direction to another.
const REFLEX: f64 = 0.2;
/// Seconds of calm before it goes on along its route.
const WARY_FOR: f64 = 1.0;
/// Seconds of calm in the middle of a wave before it goes looking for what is left of that.
const BORED_AFTER: f64 = 5.0;
/// An enemy beyond this share of its weapon's range is too far to shoot at.
const IN_RANGE: f64 = 0.9;
/// A fighter backs away from an enemy within this share of its weapon's range, and `CIRCLE`.
const TOO_NEAR: f64 = 0.6;

#[derive(Default)]
pub(super) struct BotController {
    /// A share of its speed, in some direction.
    pace: DVec2,
    /// The point of its route that it is making for.
    stop: usize,
    wary_until: f64,
    search: Search,
    path: Path,
    sneak: Sneak,
}

/// What a bot has round it in one tick.
struct Sight<'a> {
    surface: &'a Surface,
    here: Spot,
    radius: f64,
    game: &'a Game,
}

impl BotController {
    /// Where it is after this tick, and the enemy that it has its eye on. With a skill comes the
    /// number of seconds until its next shot.
    pub(super) fn play(
        &mut self,
        (bot, role): (Bot, &PlayerRole),
        id: AgentId,
        skilled: Option<(&mut SkilledPlay<'_>, f64)>,
        game: &mut Game,
    ) -> Result<(DVec3, Option<DVec3>), WorldError> {
        let body = game.standing_body(id)?;
        let size = BodySize::new(body.radius, body.height);
        let surface = game.world.level_mut().prepare(size).map_err(CrowdError::from)?;
        if bot == Bot::Sneak {
            game.set_crouched(id, role.is_crouched || self.sneak.is_crouched)?;
        }
        let (game, now) = (&*game, game.clock.time());
        let surface = game.world.level().surface(surface);
        let Some(here) = surface.nearest(body.at, body.height).filter(|_| now >= role.wait) else {
            return Ok((body.at, None));
        };
        let sight = Sight { surface, here, radius: body.radius, game };
        if bot == Bot::Sneak {
            let wanted = self.creep(&sight, id, role);
            let speed = role.speed * if game.world.is_crouched(id) { CREEP } else { 1.0 };
            return Ok((self.go(&sight, wanted, speed), None));
        }
        let distance = |figure: &Figure| figure.at.distance(body.at);
        let is_seen = |it: &Figure| match &skilled {
            Some((play, _)) => play.targets.knows(it.id, now),
            None => game.world.can_see(id, it.id),
        };
        let is_noticed = |it: &&Figure| distance(it) <= ALERT * body.radius && is_seen(it);
        let hunts = matches!(bot, Bot::Rush | Bot::Fighter);
        let living = game.roster.present().filter(|it| game.is_alive(it.id));
        let enemies = living.filter(|it| game.world.is_hostile(id, it.id));
        let (mut nearest, mut threat) = (None::<&Figure>, DVec2::ZERO);
        let is_bored = now > self.wary_until + BORED_AFTER && is_in_wave(game);
        for enemy in enemies.filter(|it| hunts || is_bored || is_noticed(it)) {
            nearest = nearest.filter(|held| distance(held) <= distance(enemy)).or(Some(enemy));
            threat +=
                (enemy.at - body.at).xz().normalize_or_zero() / distance(enemy).max(body.radius);
        }

        let wanted = match (bot, nearest) {
            (_, None) if now < self.wary_until => DVec2::ZERO,
            (_, None) => self.follow_route(&sight, role),
            (Bot::Fighter, Some(enemy)) => {
                let touching = POINT_BLANK * body.radius + enemy.radius;
                let range = role.weapon.map_or(touching, |it| it.range);
                let keeps = (TOO_NEAR * range).min(CIRCLE * body.radius);
                if distance(enemy) > IN_RANGE * range || !game.world.can_see(id, enemy.id) {
                    self.head_for(&sight, enemy.at, 0.0)
                } else if distance(enemy) < keeps && keeps > touching && is_seen(enemy) {
                    // Shooting on the move is a skill.
                    let skill = skilled.as_ref().map_or(0.0, |(play, _)| play.skill.level());
                    skill * self.find_room(&sight, self.retreat(&sight, threat, None))
                } else {
                    DVec2::ZERO
                }
            }
            (_, Some(enemy)) if is_bored => self.head_for(&sight, enemy.at, 0.0),
            (Bot::Camp | Bot::Sneak, _) => DVec2::ZERO,
            // It lets those come who will, and goes after those who keep their distance.
            (Bot::BackPedal, Some(enemy))
                if role.weapon.is_some_and(|it| distance(enemy) > IN_RANGE * it.range) =>
            {
                let way_here = (body.at - enemy.at).normalize_or_zero();
                let closing = game.world.body(enemy.id)?.velocity.dot(way_here);
                if closing > body.radius {
                    DVec2::ZERO
                } else {
                    self.head_for(&sight, enemy.at, 0.0)
                }
            }
            (Bot::BackPedal, _) => {
                self.find_room(&sight, self.retreat(&sight, threat, role.route.get(self.stop)))
            }
            (Bot::Rush, Some(enemy)) => {
                self.head_for(&sight, enemy.at, POINT_BLANK * body.radius + enemy.radius)
            }
            (Bot::CircleStrafe, Some(enemy)) => {
                let inwards = (enemy.at - body.at).xz().normalize_or(DVec2::X);
                let round = inwards.perp() * inwards.perp().dot(self.pace).signum();
                let error = (distance(enemy) / (CIRCLE * body.radius) - 1.0).clamp(-1.0, 1.0);
                self.find_room(&sight, (round + inwards * error).normalize())
            }
        };
        let is_in_reach = |enemy: &Figure| {
            is_noticed(&enemy)
                && role.weapon.is_none_or(|it| bot != Bot::Camp || distance(enemy) <= it.range)
        };
        if nearest.is_some_and(is_in_reach) || !is_in_wave(game) && now > self.wary_until {
            self.wary_until = if nearest.is_some() { now + WARY_FOR } else { now };
        }
        let at = match skilled {
            Some((play, reload)) => self.go_with_skill(&sight, wanted, role.speed, play, reload),
            None => self.go(&sight, wanted, role.speed),
        };
        Ok((at, nearest.map(|enemy| enemy.at)))
    }

    fn go_with_skill(
        &mut self,
        sight: &Sight<'_>,
        wanted: DVec2,
        speed: f64,
        play: &mut SkilledPlay<'_>,
        reload: f64,
    ) -> DVec3 {
        let wanted = match play.steer(sight, reload) {
            Some(Override::Dash(velocity)) => {
                self.pace = velocity.normalize_or_zero();
                return self.go(sight, self.pace, velocity.length());
            }
            Some(Override::Walk(way)) => way,
            Some(Override::Reach(place)) => {
                play.keep_clear(sight, self.head_for(sight, place, sight.radius))
            }
            None => play.keep_clear(sight, wanted),
        };
        self.go(sight, wanted, speed * play.pace())
    }

    fn go(&mut self, sight: &Sight<'_>, wanted: DVec2, speed: f64) -> DVec3 {
        let seconds = sight.game.clock.tick_seconds();
        self.pace = self.pace.move_towards(wanted, seconds / REFLEX);
        let step = sight.clear_of_bodies(self.pace * speed * seconds);
        sight.surface.slide(sight.here, sight.here.at() + step, &Access::default()).point()
    }

    /// To each point of its route in turn, and then to its goal.
    fn creep(&mut self, sight: &Sight<'_>, id: AgentId, role: &PlayerRole) -> DVec2 {
        let stops = || role.route.iter().copied().chain(role.goal);
        let Some(stop) = stops().nth(self.stop) else { return DVec2::ZERO };
        if stop.distance(sight.here.point()) <= 2.0 * sight.radius {
            let loops = role.loops && role.goal.is_none();
            self.stop = if loops { (self.stop + 1) % stops().count() } else { self.stop + 1 };
            return DVec2::ZERO;
        }
        let thief = Thief {
            id,
            here: sight.here,
            footsteps: role.footsteps,
            surface: sight.surface,
            game: sight.game,
        };
        self.sneak
            .next_point(&thief, stop)
            .map_or(DVec2::ZERO, |point| self.head_for(sight, point, 0.0))
    }

    /// It waits at each point for any wave that has begun there.
    fn follow_route(&mut self, sight: &Sight<'_>, role: &PlayerRole) -> DVec2 {
        let PlayerRole { ref route, speed, loops, .. } = *role;
        let Some(&stop) = route.get(self.stop) else { return DVec2::ZERO };
        let near = sight.radius + speed * (REFLEX + sight.game.clock.tick_seconds());
        let is_there = (stop.xz() - sight.here.at()).length() <= near;
        if is_there && !is_in_wave(sight.game) && (loops || self.stop + 1 < route.len()) {
            self.stop = (self.stop + 1) % route.len();
        }
        self.head_for(sight, stop, near)
    }

    fn head_for(&mut self, sight: &Sight<'_>, goal: DVec3, near: f64) -> DVec2 {
        let (here, access) = (sight.here.at(), Access::default());
        self.search.find(sight.surface, &Query::new(sight.here, goal, &access), &mut self.path);
        let mut ahead = self.path.corners.iter().map(|corner| corner.at.xz() - here);
        let next = ahead.find(|offset| offset.length() > 0.5 * sight.radius);
        next.filter(|_| self.path.length() > near).map_or(DVec2::ZERO, DVec2::normalize)
    }

    /// The direction most like this one that has room, with some liking for going straight on.
    fn find_room(&self, sight: &Sight<'_>, wanted: DVec2) -> DVec2 {
        let worth = |way: DVec2| {
            let bodies = sight.bodies_within(BODY_SIGHT * sight.radius);
            let crowding = bodies.map(|(offset, _)| way.dot(offset.normalize_or_zero()).max(0.0));
            let room = sight.room(way, WALL_SIGHT * sight.radius);
            (1.0 + way.dot(wanted) + 0.4 * way.dot(self.pace)) * room - 0.5 * crowding.sum::<f64>()
        };
        let ways = compass().map(|way| way.rotate(wanted.normalize_or(DVec2::X)));
        let best = ways.map(|way| (worth(way), way)).max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(wanted, |best| best.1)
    }

    /// Away from a threat, bent towards open ground and the point of its route, so that it goes in
    /// wide circles and never backs into a corner.
    fn retreat(&self, sight: &Sight<'_>, threat: DVec2, stop: Option<&DVec3>) -> DVec2 {
        let (away, reach) = (-threat.normalize_or_zero(), OPEN_GROUND * sight.radius);
        let open =
            compass().map(|way| way * sight.room(way, reach)).sum::<DVec2>() / f64::from(WAYS);
        let home = stop.map_or(DVec2::ZERO, |stop| (stop.xz() - sight.here.at()) / reach);
        let pull = (CAUTION * open + home).clamp_length_max(1.5);
        // What pulls it back into the threat turns it aside instead.
        let against = (-pull.dot(away)).max(0.0);
        let side = away.perp() * away.perp().dot(pull + 0.3 * self.pace).signum();
        (away + pull + (away + side) * against).normalize_or(away)
    }
}

fn compass() -> impl Iterator<Item = DVec2> {
    let angles = (0..WAYS).map(|nth| std::f64::consts::TAU * f64::from(nth) / f64::from(WAYS));
    angles.map(|angle| DVec2::new(libm::cos(angle), libm::sin(angle)))
}

fn is_in_wave(game: &Game) -> bool {
    game.world.directors().any(|director| director.is_awake() && director.is_in_wave())
}

impl Sight<'_> {
    /// The share of a distance that can be walked in a direction.
    fn room(&self, way: DVec2, reach: f64) -> f64 {
        let end = self.surface.ray(self.here, self.here.at() + way * reach, &Access::default()).end;
        end.at().distance(self.here.at()) / reach
    }

    /// The offset to each agent at its own height, and the distance at which they touch.
    fn bodies_within(&self, gap: f64) -> impl Iterator<Item = (DVec2, f64)> {
        let at = self.here.point();
        let present = self.game.roster.present();
        let agents = present.filter(|it| it.personality.is_some() && self.game.is_alive(it.id));
        let level =
            agents.filter(move |it| (it.at.y - at.y).abs() < 2.0 * self.radius + it.height / 2.0);
        let offsets = level.map(move |it| ((it.at - at).xz(), self.radius + it.radius));
        offsets.filter(move |(offset, touching)| offset.length() < touching + gap)
    }

    /// A step without any part that would shove a body, which a game's physics seldom allows.
    fn clear_of_bodies(&self, mut step: DVec2) -> DVec2 {
        let gap = step.length();
        for (offset, _) in self.bodies_within(gap) {
            let towards = offset.normalize_or_zero();
            step -= towards * step.dot(towards).max(0.0);
        }
        let is_wedged = self
            .bodies_within(gap)
            .any(|(offset, _)| step.dot(offset.normalize_or_zero()) > 0.1 * gap);
        if is_wedged { DVec2::ZERO } else { step }
    }
}
