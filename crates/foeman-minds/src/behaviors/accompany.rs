//! `accompany`: walking with a player without getting in its way.

use foeman_cast::{Accompany, CompanionPlace, Step, flat, heading, level, turned};
use foeman_crowd::Status;
use foeman_scene::{Ground, Known, Station, Way, is_due};
use glam::{DVec2, DVec3};

use super::TaskLogic;
use crate::actor::{Actor, RUNNING, TaskResult};
use crate::mind::Stage;
use crate::outbox::Request;
use crate::situation::Situation;

/// Seconds between reviews of its place.
const REVIEW: f64 = 0.15;
/// The leader counts as walking above this speed, in its radii a second.
const WALKING: f64 = 1.5;
/// The bearings that are tried in turn, in degrees from the leader's heading.
const BESIDE: [f64; 5] = [80.0, 105.0, 55.0, 135.0, 160.0];
const AHEAD: [f64; 5] = [35.0, 55.0, 80.0, 105.0, 135.0];
const BEHIND: [f64; 5] = [150.0, 170.0, 125.0, 100.0, 80.0];
/// A place that a wall has drawn in to less than this share of the range is too cramped.
const LEAST_ROOM: f64 = 0.55;
/// Beside a leader that stands, it stays where it is within this many times its range.
const SLACK: f64 = 1.8;
/// The leader's line of fire is this many radii to either side, and widens by this tangent.
const LINE_OF_FIRE: (f64, f64) = (2.0, 0.15);
/// Seconds of the leader's walk that it keeps out of.
const WAY_SECONDS: f64 = 1.2;
/// Seconds that it must have been cut off before it is moved.
const CUT_OFF_FOR: f64 = 3.0;
/// Where it is moved to: in ranges from the leader, and in degrees from the way that the leader looks.
const WARP_RANGES: [f64; 3] = [2.5, 1.5, 1.0];
const WARP_BEARINGS: [f64; 5] = [180.0, 150.0, -150.0, 120.0, -120.0];

/// The one who is accompanied, and what follows from how it stands and moves.
struct Leader<'a> {
    body: Known,
    ground: Ground<'a>,
    /// Zero while it stands.
    walk: DVec2,
    /// The companion's radius.
    radius: f64,
}

impl Leader<'_> {
    fn heading(&self) -> DVec2 {
        self.walk.normalize_or(self.body.facing)
    }

    /// How far a point is along a direction from the leader, and how far to either side of it.
    fn locate(&self, at: DVec3, direction: DVec2) -> (f64, f64) {
        let offset = flat(at - self.body.at);
        (offset.dot(direction), direction.perp_dot(offset).abs())
    }

    fn aims_at(&self, at: DVec3) -> bool {
        let (along, aside) = self.locate(at, self.body.facing);
        along > 0.0 && aside < LINE_OF_FIRE.0 * self.radius + LINE_OF_FIRE.1 * along
    }

    fn walks_into(&self, at: DVec3) -> bool {
        let ((along, aside), touching) =
            (self.locate(at, self.heading()), self.radius + self.body.radius);
        self.walk != DVec2::ZERO
            && (0.0..touching + WAY_SECONDS * self.walk.length()).contains(&along)
            && aside < 1.5 * touching
    }

    /// Whether a companion there would leave the leader no room to pass, or would be in the mouth of
    /// such a place.
    fn is_doorway(&self, place: Ground<'_>) -> bool {
        let needed = 2.0 * (self.radius + self.body.radius);
        let axes =
            || (0..4).map(|nth| level(heading(f64::from(nth) * std::f64::consts::FRAC_PI_4)));
        let is_narrow = |ground: Ground<'_>| {
            let room = |way: DVec3| {
                ground.walk(ground.here() + way * needed).0.here().distance(ground.here())
            };
            axes().any(|axis| [axis, -axis].map(room).iter().sum::<f64>() < needed)
        };
        let around = axes()
            .flat_map(|axis| [axis, -axis])
            .map(|way| place.walk(place.here() + way * needed));
        is_narrow(place)
            || around.filter(|(_, is_open)| *is_open).any(|(ground, _)| is_narrow(ground))
    }

    fn is_out_of_the_way(&self, place: Ground<'_>) -> bool {
        let at = place.here();
        !self.aims_at(at)
            && !self.walks_into(at)
            && (self.walk != DVec2::ZERO || !self.is_doorway(place))
    }

    /// Where a straight walk from the leader ends.
    fn place_at(&self, offset: DVec2) -> Ground<'_> {
        self.ground.walk_avoiding_cost(self.ground.here() + level(offset)).0
    }
}

/// The offset from the leader at which to walk or stand.
fn choose_offset(keys: &Accompany, actor: &Actor<'_>, leader: &Leader<'_>, range: f64) -> DVec2 {
    let (heading, own) = (leader.heading(), flat(actor.me.body.at - leader.body.at));
    let bearings = match keys.place {
        CompanionPlace::Beside => BESIDE,
        CompanionPlace::Ahead => AHEAD,
        CompanionPlace::Behind => BEHIND,
    };
    // It keeps to its own side, so as not to cross in front of the leader.
    let is_in_line = heading.perp_dot(own).abs() < leader.radius;
    let side = if is_in_line { actor.mind.progress.side } else { heading.perp_dot(own).signum() };
    let is_free = |at: DVec3| {
        let mut is_free = true;
        actor.view.around(at, 3.0 * leader.radius, |id, _, _, _| {
            is_free &= id == actor.me.id || id == leader.body.agent
        });
        is_free
    };
    let serves = |offset: &DVec2| {
        let place = leader.place_at(*offset);
        flat(place.here() - leader.body.at).length() >= LEAST_ROOM * offset.length()
            && leader.is_out_of_the_way(place)
            && is_free(place.here())
    };
    let ways = [side, -side]
        .into_iter()
        .flat_map(|side| bearings.map(|degrees| turned(heading, side * degrees)));
    let held = Some(flat(actor.mind.progress.anchor))
        .filter(|_| actor.stage() == Stage::Going && leader.walk == DVec2::ZERO);
    let offsets = [1.0, SLACK * 0.8]
        .into_iter()
        .flat_map(|share| ways.clone().map(move |way| way * (share * range)));
    // In a passage it can only stay on the end of the leader that it is at.
    let in_file = heading
        * range
        * if own.dot(heading) > 0.0 && leader.walk != DVec2::ZERO { 1.5 } else { -1.0 };
    held.into_iter().chain(offsets).find(serves).unwrap_or(in_file)
}

fn review(keys: &Accompany, actor: &mut Actor<'_>, leader: &Leader<'_>, range: f64) -> TaskResult {
    let (here, stage) = (actor.ground()?, actor.stage());
    let has_arrived = stage != Stage::Going
        || flat(actor.mind.progress.point - here.here()).length() < 2.0 * leader.radius;
    let is_near = actor.distance_to(&leader.body) <= SLACK * range
        && actor.view.is_clear(actor.me.body.eyes(), leader.body.eyes());
    if leader.walk == DVec2::ZERO && has_arrived && is_near && leader.is_out_of_the_way(here) {
        actor.mind.progress.stage = Stage::Waiting;
    } else {
        actor.mind.progress.anchor = level(choose_offset(keys, actor, leader, range));
        actor.mind.progress.stage = Stage::Going;
    }
    RUNNING
}

/// Asks to be put behind the leader, if it is left behind and the leader would not see that.
fn catch_up(keys: &Accompany, actor: &mut Actor<'_>, leader: &Known, range: f64) -> Option<()> {
    let (scene, me, now) = (actor.view, actor.me, actor.view.now);
    let is_stopped = matches!(
        me.body.status,
        Status::Unreachable | Status::OffMesh | Status::Blocked { by: None }
    );
    let is_cut_off = is_stopped && actor.distance_to(leader) > SLACK * range;
    let since = &mut actor.mind.progress.stalled_since;
    *since = is_cut_off.then(|| since.unwrap_or(now));
    let is_lost = since.is_some_and(|it| now - it >= CUT_OFF_FOR)
        || actor.distance_to(leader) > keys.warp_beyond;
    let is_watched = || {
        flat(me.body.at - leader.at).dot(leader.facing) > 0.0
            && scene.is_clear(leader.eyes(), me.body.eyes())
    };
    let ground = (keys.warp_beyond > 0.0 && is_lost && !is_watched())
        .then(|| scene.ground_at(me.personality, leader.at))??;
    let offsets = WARP_RANGES
        .into_iter()
        .flat_map(|share| WARP_BEARINGS.map(|it| turned(leader.facing, it) * (share * range)));
    let mut places =
        offsets.map(|offset| ground.walk_avoiding_cost(ground.here() + level(offset)).0.here());
    let at = places.find(|&at| {
        flat(at - leader.at).dot(leader.facing) < 0.0 && scene.has_room_for(me.personality, at)
    })?;
    actor.out.requests.push(Request::Relocate(me.id, at));
    actor.mind.progress.stalled_since = None;
    Some(())
}

impl TaskLogic for Accompany {
    fn destination(&self, situation: &Situation<'_>, _: &Step) -> Option<DVec3> {
        Some(situation.scene.living(situation.choice.focus.ally?)?.1.at)
    }

    fn act(&self, actor: &mut Actor<'_>) -> TaskResult {
        let (body, now, radius) = (actor.ally()?, actor.view.now, actor.me.body.radius);
        let range = self.range.max(1.5 * actor.nearest_to(&body));
        let is_review = is_due(actor.mind.progress.until, now);
        if is_review {
            actor.mind.progress.until = now + REVIEW;
            catch_up(self, actor, &body, range);
        }
        let Some(ground) = actor.view.ground(actor.me).and_then(|it| it.moved_to(body.at)) else {
            actor.keep_station(&Station {
                way: Way::Near(range),
                ..Station::at(actor.view, actor.me, body.at)
            });
            return RUNNING;
        };
        let walk = Some(flat(body.velocity))
            .filter(|it| it.length() > WALKING * body.radius)
            .unwrap_or_default();
        let leader = Leader { body, ground, walk, radius };
        if is_review || actor.stage() != Stage::Going && leader.walks_into(actor.me.body.at) {
            review(self, actor, &leader, range)?;
        }
        if actor.stage() != Stage::Going {
            actor.stop();
            actor.look_about();
            return RUNNING;
        }
        let at = leader.place_at(flat(actor.mind.progress.anchor)).here();
        actor.mind.progress.point = at;
        let (pace, station) = (actor.step.pace, Station::at(actor.view, actor.me, at));
        actor.keep_station(&Station { velocity: level(walk), pace, ..station });
        RUNNING
    }
}
