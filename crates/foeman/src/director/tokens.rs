//! Attack tokens: who may attack a target now, and where the rest wait.

use std::f64::consts::TAU;

use foeman_pack::Pack;
use foeman_text::{Key, Kind, Result, quote, suggest};

use super::select::weapon_kinds;
use crate::cast::section::{NOT_NEGATIVE, POSITIVE, Section};
use crate::duty::ring::{Place, Ring, Seat};
use crate::duty::{Dispatch, Mark, Token, Turn, Want};
use crate::geometry::{degrees_between, flat};
use crate::scene::{Me, Scene, is_due};
use crate::{Act, AgentId, Cast, Name, Reason};

const MOST: i64 = 1_000_000;

pub(super) const LIMITS: Key = Key::new(
    "attack_tokens",
    Kind::Either(&[Kind::Whole(0, MOST), Kind::Named(&Kind::Whole(0, MOST))]),
    "How many may be attacking one target at a time: in all, or for each `kind` of weapon.",
)
.default("no limit");

pub(super) const TURNS: Key =
    Key::new("turns", Kind::Table(KEYS), "How attack tokens are passed round.");

const KEYS: &[Key] = &[
    Key::new("gap", NOT_NEGATIVE, "How far outside its weapon's reach an agent waits.")
        .default("1.5 m"),
    Key::new(
        "patience",
        POSITIVE,
        "How long a token may go unused while others wait, besides the time to walk in.",
    )
    .default("2.5 s"),
    Key::new("rest", NOT_NEGATIVE, "From the return of a token to the next grant.").default("0 s"),
    Key::new(
        "gather",
        NOT_NEGATIVE,
        "How long the first to ask waits for others, so that the nearest goes first.",
    )
    .default("0.3 s"),
];

/// The kind of the one pool that a single number gives.
const ANY: &str = "any";
/// Seconds for which a pool outlasts its last asker.
const LINGER: f64 = 5.0;
/// Seconds between looks at whether the places round a target could be given out better.
const SEATING_EVERY: f64 = 0.5;
/// New places must save this share of the way that the old ones leave to go.
const WORTH_MOVING: f64 = 0.4;
/// Those who wait stand this many radii apart.
const SPACING: f64 = 3.0;
/// The ring grows to this many times its least radius before they stand in several rows.
const WIDEST: f64 = 2.0;
/// In rows they stand this many times as far apart, so that those behind can come through.
const AISLE: f64 = 1.7;

#[derive(Debug)]
pub(super) struct Rules {
    /// For all kinds together.
    total: Option<(Name, usize)>,
    by_kind: Vec<(Name, usize)>,
    gap: f64,
    patience: f64,
    rest: f64,
    gather: f64,
}

impl Rules {
    pub(super) fn read(file: &Section<'_>, cast: &Cast) -> Result<Self> {
        let (mut total, mut by_kind, keys) = (None, Vec::new(), file.section("turns")?);
        match file.get("attack_tokens") {
            Some(value) if value.is_table() => {
                let kinds = weapon_kinds(cast);
                for entry in value.table()?.entries() {
                    let Some(kind) = kinds.iter().find(|kind| *kind == entry.name()) else {
                        let message = format!("no weapon is of the kind {}", quote(entry.name()));
                        return Err(entry
                            .span()
                            .error(message)
                            .with_help(suggest(entry.name(), kinds)));
                    };
                    by_kind.push((kind.clone(), entry.value().whole(0, MOST)? as usize));
                }
            }
            Some(value) => total = Some((ANY.into(), value.whole(0, MOST)? as usize)),
            None => {}
        }
        let (gap, patience) = (keys.number("gap")?, keys.number("patience")?);
        Ok(Self {
            total,
            by_kind,
            gap,
            patience,
            rest: keys.number("rest")?,
            gather: keys.number("gather")?,
        })
    }

    pub(super) fn is_on(&self) -> bool {
        self.total.is_some() || !self.by_kind.is_empty()
    }

    pub(super) fn limits(&self, kind: &Name) -> bool {
        self.pool_of(kind).is_some()
    }

    /// The pool that a kind of weapon draws on, and its size.
    fn pool_of(&self, kind: &Name) -> Option<&(Name, usize)> {
        self.total.as_ref().or_else(|| self.by_kind.iter().find(|(known, _)| known == kind))
    }
}

/// The tokens of one kind for one target.
#[derive(Clone, Debug, Pack)]
pub(crate) struct Pool {
    pub(crate) target: AgentId,
    pub(crate) kind: Name,
    pub(crate) size: usize,
    pub(crate) holders: Vec<AgentId>,
    /// Those who asked in the last tick and hold none.
    pub(crate) waiters: Vec<AgentId>,
    /// Nothing is granted before this.
    opens_at: f64,
    asked_at: f64,
    seated_at: f64,
    is_cramped: bool,
}

#[derive(Clone, Debug, Default, Pack)]
pub(crate) struct Tokens {
    pub(crate) pools: Vec<Pool>,
    /// Kept only for its capacity.
    seats: Vec<Seat>,
}

fn turn_of<'a>(out: &'a mut Dispatch<'_>, id: AgentId) -> Option<&'a mut Turn> {
    out.duty_mut(id)?.turn.as_mut()
}

impl Tokens {
    /// Runs at every tick, so that no token lies idle. Places move only at a beat.
    pub(super) fn update(
        &mut self,
        rules: &Rules,
        members: &[AgentId],
        is_beat: bool,
        out: &mut Dispatch<'_>,
    ) {
        let now = out.scene.now;
        for pool in &mut self.pools {
            pool.take_back(rules, out);
            pool.waiters.clear();
        }
        for &id in members {
            self.hear(rules, id, out);
        }
        for pool in &mut self.pools {
            let Some(mark) = Mark::of(out.scene, pool.target) else { continue };
            if is_beat {
                pool.seat(rules, &mark, &mut self.seats, out);
            }
            while pool.holders.len() < pool.size
                && is_due(pool.opens_at, now)
                && pool.grant(rules, &mark, out).is_some()
            {}
            pool.announce_waiters(out);
        }
        self.pools.retain(|pool| !pool.holders.is_empty() || now - pool.asked_at < LINGER);
    }

    /// Takes back every token, as when the director is replaced.
    pub(super) fn recall(&mut self, out: &mut Dispatch<'_>) {
        for pool in self.pools.drain(..) {
            for &agent in &pool.holders {
                out.rule(
                    Act::TokenReturned { agent, target: pool.target, kind: pool.kind.clone() },
                    Reason::Game,
                );
            }
            for &agent in pool.holders.iter().chain(&pool.waiters) {
                out.duty_mut(agent).and_then(|duty| duty.turn.take());
            }
        }
    }

    /// Puts an agent in the queue for what it asked for in the last tick, or out of any.
    fn hear(&mut self, rules: &Rules, id: AgentId, out: &mut Dispatch<'_>) -> Option<()> {
        // One that is at peace is left to doze.
        out.duty(id).filter(|duty| duty.want.is_some() || duty.turn.is_some())?;
        let (scene, duty) = (out.scene, out.minds.get_mut(id)?.duty.as_mut()?);
        let asked = duty.want.take();
        let held = duty.turn.take();
        if let Some(turn) =
            held.as_ref().filter(|turn| turn.token.is_some() && rules.pool_of(&turn.kind).is_some())
        {
            duty.turn = Some(turn.clone());
            return None;
        }
        let want = asked?;
        let kind =
            &scene.cast.at(scene.agents.get(id)?.personality?).weapons.get(want.weapon)?.kind;
        let fresh = |kind: &Name, since, token| Turn {
            want,
            kind: kind.clone(),
            since,
            token,
            is_announced: false,
            seat: None,
            station: None,
        };
        let Some((kind, size)) = rules.pool_of(kind) else {
            duty.turn =
                Some(fresh(kind, scene.now, Some(Token { since: scene.now, has_swung: false })));
            return None;
        };
        let pool = self.pool(want.target, kind, *size, scene.now + rules.gather);
        pool.waiters.push(id);
        pool.asked_at = scene.now;
        duty.turn =
            Some(match held.filter(|turn| turn.want.target == want.target && turn.kind == *kind) {
                Some(turn) => Turn { want, ..turn },
                // All who ask before the pool opens have waited equally long.
                None => fresh(kind, scene.now.max(pool.opens_at), None),
            });
        Some(())
    }

    fn pool(&mut self, target: AgentId, kind: &Name, size: usize, opens_at: f64) -> &mut Pool {
        let found = self.pools.iter().position(|pool| pool.target == target && pool.kind == *kind);
        let index = found.unwrap_or_else(|| {
            self.pools.push(Pool {
                target,
                kind: kind.clone(),
                size,
                holders: Vec::new(),
                waiters: Vec::new(),
                opens_at,
                asked_at: opens_at,
                seated_at: f64::NEG_INFINITY,
                is_cramped: false,
            });
            self.pools.len() - 1
        });
        &mut self.pools[index]
    }
}

impl Pool {
    fn take_back(&mut self, rules: &Rules, out: &mut Dispatch<'_>) {
        let now = out.scene.now;
        for index in (0..self.holders.len()).rev() {
            let agent = self.holders[index];
            let Some(reason) = self.end_of_turn(rules, agent, out) else { continue };
            self.holders.remove(index);
            self.opens_at = self.opens_at.max(now + rules.rest);
            if let Some(turn) = turn_of(out, agent) {
                (turn.token, turn.since, turn.is_announced) = (None, now.max(self.opens_at), false);
            }
            out.rule(
                Act::TokenReturned { agent, target: self.target, kind: self.kind.clone() },
                reason,
            );
        }
    }

    /// None while the holder may keep its token.
    fn end_of_turn(&self, rules: &Rules, id: AgentId, out: &mut Dispatch<'_>) -> Option<Reason> {
        let (Some(me), Some(mind)) = (out.scene.me(id), out.minds.get_mut(id)) else {
            return Some(Reason::Gone);
        };
        let duty = mind.duty.get_or_insert_default();
        let Some(Turn { want, token: Some(token), seat, .. }) = &mut duty.turn else {
            return Some(Reason::Withdrew);
        };
        if mind.arms.is_swinging() {
            token.has_swung = true;
            return None;
        }
        let seconds = out.scene.now - token.since;
        let is_same = |asked: Want| (asked.target, asked.weapon) == (want.target, want.weapon);
        if want.weapon < me.personality.weapons.len()
            && mind.arms.used_at(want.weapon) >= token.since
        {
            Some(Reason::Struck)
        } else if token.has_swung {
            Some(Reason::Missed)
        } else if !duty.want.is_some_and(is_same) {
            Some(Reason::Withdrew)
        } else {
            let speed = me.personality.body.limits.forward;
            let approach = seat.filter(|_| speed > 0.0).map_or(0.0, |seat| seat.distance / speed);
            (seconds > rules.patience + approach && !self.waiters.is_empty())
                .then_some(Reason::Time { seconds })
        }
    }

    /// One choice for all, measured from the target: the longest wait, then the least distance,
    /// then the lowest id. There is no tolerance, so the order of the list cannot matter.
    fn grant(&mut self, rules: &Rules, mark: &Mark, out: &mut Dispatch<'_>) -> Option<()> {
        let (scene, target) = (out.scene, out.scene.living(self.target)?.1.at);
        let standing = |(index, &id): (usize, &AgentId)| {
            let (me, mind) = (scene.me(id)?, out.minds.get(id)?);
            let turn = mind.duty.as_ref()?.turn.as_ref()?;
            let (distance, range) =
                (me.body.at.distance(target), me.personality.weapons[turn.want.weapon].range);
            let waits_at = turn.seat.map_or(range + rules.gap, |seat| seat.distance);
            let is_near = mark.distance_to(&me) <= waits_at + rules.gap + 2.0 * me.body.radius;
            let approach = (distance - range).max(0.0)
                / me.personality.body.limits.forward.max(f64::MIN_POSITIVE);
            let is_ready = mind.arms.is_ready(turn.want.weapon, scene.now + approach);
            let is_behind =
                self.is_cramped && distance > range && stands_behind_another(scene, &me, mark);
            (is_ready && !is_behind && (is_near || !turn.want.closes_in))
                .then_some((turn.since, distance, id, index))
        };
        let first = self
            .waiters
            .iter()
            .enumerate()
            .filter_map(standing)
            .reduce(|a, b| if b < a { b } else { a });
        let (since, distance, agent, index) = first?;

        self.waiters.remove(index);
        self.holders.push(agent);
        let turn = turn_of(out, agent)?;
        (turn.token, turn.station) = (Some(Token { since: scene.now, has_swung: false }), None);
        let reason = Reason::NextInLine {
            waited: (scene.now - since).max(0.0),
            distance,
            rivals: self.waiters.len(),
        };
        out.rule(Act::TokenGranted { agent, target: self.target, kind: self.kind.clone() }, reason);
        Some(())
    }

    fn announce_waiters(&self, out: &mut Dispatch<'_>) {
        for &agent in self.waiters.iter().filter(|_| self.holders.len() >= self.size) {
            if turn_of(out, agent)
                .is_some_and(|turn| !std::mem::replace(&mut turn.is_announced, true))
            {
                let act = Act::TokenAwaited { agent, target: self.target, kind: self.kind.clone() };
                out.rule(act, Reason::AllTaken { holders: self.holders.len() });
            }
        }
    }

    /// Gives each who fights at close quarters a place round the target, if any must wait. A
    /// holder keeps its place, to go back to.
    fn seat(&mut self, rules: &Rules, mark: &Mark, seats: &mut Vec<Seat>, out: &mut Dispatch<'_>) {
        let (scene, mut is_anyone_new) = (out.scene, false);
        let is_contested = self.holders.len() + self.waiters.len() > self.size;
        seats.clear();
        for &id in self.holders.iter().chain(&self.waiters) {
            let (Some(me), Some(turn)) = (scene.me(id), turn_of(out, id)) else { continue };
            if is_contested && turn.want.closes_in {
                is_anyone_new |= turn.seat.is_none();
                seats.push(Seat::new(id, mark.bearing_of(&me)));
            } else {
                (turn.seat, turn.station) = (None, None);
            }
        }
        if is_anyone_new || is_due(self.seated_at + SEATING_EVERY, scene.now) {
            self.seated_at = scene.now;
            self.is_cramped = give_places(rules, mark, seats, out).is_some_and(Ring::is_cramped);
        }
        for seat in seats.iter() {
            let (Some(me), Some(turn)) = (scene.me(seat.agent), turn_of(out, seat.agent)) else {
                continue;
            };
            turn.station = turn.seat.map(|Place { bearing, distance }| match bearing {
                Some(bearing) => mark.round_to(scene, &me, (bearing, distance), 0.0),
                None => mark.within(scene, &me, distance),
            });
        }
    }
}

fn give_places(
    rules: &Rules,
    mark: &Mark,
    seats: &mut [Seat],
    out: &mut Dispatch<'_>,
) -> Option<Ring> {
    let scene = out.scene;
    let waits_at = |me: &Me<'_>, turn: &Turn| {
        let reach = me.personality.weapons.get(turn.want.weapon).map_or(0.0, |weapon| weapon.range);
        reach.max(me.body.radius + mark.radius) + rules.gap
    };
    let first = scene.me(seats.first()?.agent)?;
    let (radius, spacing) =
        (waits_at(&first, turn_of(out, first.id)?), SPACING * first.body.radius);
    let ring = Ring::round(scene, &first, mark.at, radius);
    ring.spread(seats);

    let (mut old_way, mut new_way) = (0.0, 0.0);
    let mut held = glam::DVec2::ZERO;
    for seat in seats.iter() {
        let bearing = turn_of(out, seat.agent)?.seat.and_then(|place| place.bearing);
        let bearing = bearing.filter(|bearing| ring.is_open(*bearing));
        old_way += bearing.map_or(f64::INFINITY, |bearing| degrees_between(seat.from, bearing));
        new_way += degrees_between(seat.from, seat.to);
        held += bearing.unwrap_or_default() - seat.to;
    }
    // One who has left leaves a gap, which shows as the old places being lopsided.
    let is_lopsided = held.length() > 0.5;
    if !is_lopsided && !ring.is_cramped() && new_way + 10.0 > (1.0 - WORTH_MOVING) * old_way {
        return Some(ring);
    }
    let needed = seats.len() as f64 * spacing / (TAU * ring.open_share());
    let (growth, rows) = match needed / (WIDEST * radius) {
        _ if ring.is_cramped() => (0.0, 1),
        fullness if fullness > 1.0 => ((WIDEST - 1.0) * radius, (AISLE * fullness).ceil() as usize),
        _ => ((needed - radius).max(0.0), 1),
    };
    for (nth, seat) in seats.iter().enumerate() {
        let (me, turn) = (scene.me(seat.agent)?, turn_of(out, seat.agent)?);
        let bearing = (!ring.is_cramped()).then_some(seat.to);
        let distance = waits_at(&me, turn) + growth + spacing * (nth % rows) as f64;
        turn.seat = Some(Place { bearing, distance });
    }
    Some(ring)
}

/// Whether another body stands in the straight way to the target.
fn stands_behind_another(scene: &Scene, me: &Me<'_>, mark: &Mark) -> bool {
    let (line, length) = (mark.bearing_of(me), mark.distance_to(me));
    let mut is_behind = false;
    scene.allies(me, mark.at, length, |_, _, other, _| {
        let offset = flat(other.at - mark.at);
        is_behind |=
            offset.dot(line) > 0.0 && offset.perp_dot(line).abs() < me.body.radius + other.radius;
    });
    is_behind
}
