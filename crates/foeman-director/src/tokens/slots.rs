//! The ring of slots round a target where agents without a token wait.

use std::f64::consts::TAU;

use foeman_cast::{TokenRules, degrees_between};
use foeman_scene::{AgentView, AttackWish, RingPlace, TargetState, is_due};

use super::pool::{Pool, request_of};
use crate::context::Context;
use crate::lanes::{Lanes, Strip};
use crate::ring::{Ring, RingSlot};

/// Seconds between checks for a better assignment of slots.
const SEATING_EVERY: f64 = 0.5;
/// New slots must save this share of the travel that the old ones still need.
const WORTH_MOVING: f64 = 0.4;
/// Waiters stand this many radii apart.
const SPACING: f64 = 3.0;
/// The ring grows to this many times its least radius before waiters form several rows.
const WIDEST: f64 = 2.0;
/// Multiplies the spacing when there are several rows, so that the back rows can come through.
const AISLE: f64 = 1.7;
/// No slots are given out if a lane leaves less than this share of the ring open.
const SCANT: f64 = 0.15;

impl Pool {
    /// Gives each melee attacker a slot round the target, if there are too few tokens for all. A
    /// holder keeps its slot, to go back to.
    pub(crate) fn assign_slots(
        &mut self,
        rules: &TokenRules,
        target: &TargetState,
        lanes: &Lanes,
        slots: &mut Vec<RingSlot>,
        out: &mut Context<'_>,
    ) {
        let (scene, mut is_anyone_new) = (out.scene, false);
        let is_contested = self.taken() + self.waiters.len() + self.elsewhere.waiters > self.size;
        let first =
            self.holders.first().or(self.waiters.first()).and_then(|&id| scene.agents.get(id));
        let (owner, strip) = first.and_then(|it| lanes.strip_to(target.id, it.team, out)).unzip();
        slots.clear();
        for (nth, &id) in self.holders.iter().chain(&self.waiters).enumerate() {
            out.fetch_ahead(|ahead| self.waiters.get(nth + ahead).copied());
            let (Some(me), Some(request)) = (scene.me(id), request_of(out, id)) else { continue };
            if !is_contested || !request.want.closes_in {
                (request.slot, request.station) = (None, None);
            } else if owner == Some(id) {
                // The lane's owner waits in its lane, as near as it may.
                let distance = waits_at(rules, target, &me, request.want);
                request.slot = Some(RingPlace { bearing: None, distance });
                request.station = Some(target.within(scene, &me, distance));
            } else {
                is_anyone_new |= request.slot.is_none();
                slots.push(RingSlot::new(id, target.bearing_of(&me)));
            }
        }
        if is_anyone_new || is_due(self.assigned_at + SEATING_EVERY, scene.now) {
            self.assigned_at = scene.now;
            self.is_cramped = give_places(rules, target, strip, slots, out).unwrap_or(false);
        }
        for slot in slots.iter() {
            let (Some(me), Some(request)) = (scene.me(slot.agent), request_of(out, slot.agent))
            else {
                continue;
            };
            request.station = request.slot.map(|RingPlace { bearing, distance }| match bearing {
                Some(bearing) => target.round_to(scene, &me, (bearing, distance), 0.0),
                None => target.within(scene, &me, distance),
            });
        }
    }
}

fn waits_at(rules: &TokenRules, target: &TargetState, me: &AgentView<'_>, want: AttackWish) -> f64 {
    let reach = me.personality.weapons.get(want.weapon).map_or(0.0, |weapon| weapon.range);
    reach.max(me.body.radius + target.radius) + rules.gap
}

/// Assigns the ring's slots. Returns whether the ground is too cramped to get round the target.
fn give_places(
    rules: &TokenRules,
    target: &TargetState,
    lane: Option<Strip>,
    slots: &mut [RingSlot],
    out: &mut Context<'_>,
) -> Option<bool> {
    let scene = out.scene;
    // Size the ring for the narrowest body, or one boss would push all its minions far out.
    let assigned = || slots.iter().filter_map(|slot| scene.me(slot.agent));
    let width = |me: &AgentView<'_>| me.personality.body.radius;
    let narrowest = assigned().min_by(|a, b| width(a).total_cmp(&width(b)))?;
    let length: f64 = assigned().map(|me| SPACING * width(&me)).sum();
    let radius = waits_at(rules, target, &narrowest, request_of(out, narrowest.id)?.want);
    let spacing = SPACING * width(&narrowest);
    let whole = Ring::round(scene, &narrowest, target.at, radius);
    let ring = lane.map_or(whole, |lane| {
        whole.without(lane.direction, lane.half_angle(radius, width(&narrowest)))
    });
    let has_places = !whole.is_cramped() && ring.open_share() >= SCANT;
    ring.spread(slots);

    let (mut old_way, mut new_way) = (0.0, 0.0);
    let mut held = glam::DVec2::ZERO;
    for slot in slots.iter() {
        let bearing = request_of(out, slot.agent)?.slot.and_then(|place| place.bearing);
        let bearing = bearing.filter(|bearing| ring.is_open(*bearing));
        old_way += bearing.map_or(f64::INFINITY, |bearing| degrees_between(slot.from, bearing));
        new_way += degrees_between(slot.from, slot.to);
        held += bearing.unwrap_or_default() - slot.to;
    }
    // A departed agent leaves a gap, which shows as the old slots being lopsided.
    let is_lopsided = held.length() > 0.5;
    if !is_lopsided && has_places && new_way + 10.0 > (1.0 - WORTH_MOVING) * old_way {
        return Some(false);
    }
    let needed = length / (TAU * ring.open_share());
    let (growth, rows) = match needed / (WIDEST * radius) {
        _ if !has_places => (0.0, 1),
        fullness if fullness > 1.0 => ((WIDEST - 1.0) * radius, (AISLE * fullness).ceil() as usize),
        _ => ((needed - radius).max(0.0), 1),
    };
    for (nth, slot) in slots.iter().enumerate() {
        let (me, request) = (scene.me(slot.agent)?, request_of(out, slot.agent)?);
        let bearing = has_places.then_some(slot.to);
        let distance =
            waits_at(rules, target, &me, request.want) + growth + spacing * (nth % rows) as f64;
        request.slot = Some(RingPlace { bearing, distance });
    }
    Some(whole.is_cramped())
}
