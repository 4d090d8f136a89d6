//! The queue of each choke point.
//!
//! A crowd that presses on a door wedges in it. So the queue gives each body a time at the mouth, one
//! body's length after the one before. Each stands until it must set off, and all go in at full speed.

use glam::DVec2;

use super::chokes::{Choke, Chokes};
use crate::agent::{Agent, Turn};
use crate::bodies::Slot;
use crate::id::BodyId;
use crate::narrows::{Stretch, passing_width};
use crate::plane::flat;
use crate::presence::Stance;
use crate::report::Status;
use crate::scene::Scene;

/// Bodies enter this many times their two radii apart.
const SPACING: f64 = 1.02;
/// A body leads its queue until it is this many radii inside.
const LEAD_RADII: f64 = 3.0;
/// A route that is longer than the straight line to the mouth by more radii than this is a real detour.
const DETOUR_RADII: f64 = 3.0;
/// A body sets off this many seconds before it must, and makes up its time at a walk. One that left
/// at the last moment would be late for each body that it had to go round, and so would all behind it.
const SET_OFF_SECONDS: f64 = 0.8;
/// Seconds without gain that are more than setting off explains.
const HELD_AFTER: f32 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) choke: usize,
    pub(super) slot: usize,
    stretch: usize,
    /// The distance along its route to the mouth, and the seconds in which it could be there.
    mouth: f64,
    earliest: f64,
}

/// The body ahead in a queue.
#[derive(Clone, Copy)]
struct Leader {
    id: BodyId,
    /// Seconds until it enters; none if it waits for the other side.
    enters_in: Option<f64>,
    radius: f64,
    speed: f64,
}

/// Lists everybody who is bound for a choke point, by choke point and then in order of entering.
pub(super) fn gather(
    members: &mut Vec<Member>,
    chokes: &mut Chokes,
    slots: &[Slot],
    concerned: &[usize],
    scene: &Scene,
) {
    let bound = || {
        concerned.iter().filter_map(|&slot| {
            let agent = slots[slot].agent()?;
            let (index, stretch) = next_stretch(agent)?;
            Some((slot, agent, index, stretch, stretch.entrance?))
        })
    };
    chokes.forget_unused(scene.level);
    for (_, agent, _, stretch, (entrance, way)) in bound() {
        if chokes.find(entrance, way).is_none() {
            chokes.insert(Choke::measure(
                agent.terrain(scene.level),
                entrance,
                way,
                stretch.width,
                scene.now,
            ));
        }
    }
    members.clear();
    for (slot, agent, index, stretch, (entrance, way)) in bound() {
        let Some(choke) = chokes.find(entrance, way) else { continue };
        chokes.list[choke].is_used = true;
        let (mouth, here) = (&chokes.list[choke], agent.itinerary.route.along(agent.place.at));
        let by_route = stretch.enter - mouth.local(flat(entrance)).x - here;
        // Routes round a jamb in different ways. A straight line keeps the order in which bodies stand.
        let (local, radius) = (mouth.local(agent.place.at), agent.def.radius);
        let straight =
            DVec2::new(local.x, (local.y.abs() - 0.5 * mouth.width + radius).max(0.0)).length();
        let is_in_line = local.x < 0.0 && by_route < straight + DETOUR_RADII * radius;
        let left = if is_in_line { straight } else { by_route };
        let earliest = (left + lost_in_speeding_up(agent, agent.motion.speed)) / agent.cruise();
        members.push(Member { choke, slot, stretch: index, mouth: here + left, earliest });
    }
    members.sort_unstable_by(|a, b| {
        a.choke.cmp(&b.choke).then(a.earliest.total_cmp(&b.earliest)).then(a.slot.cmp(&b.slot))
    });
}

/// The first narrow stretch that a body on its way has not got well into.
fn next_stretch(agent: &Agent) -> Option<(usize, &Stretch)> {
    let stretches = agent.narrows.stretches();
    let stands =
        || agent.progress.is_paused() || agent.status == Status::There || agent.cruise() == 0.0;
    if stretches.is_empty() || stands() {
        return None;
    }
    let behind = agent.itinerary.route.along(agent.place.at) - LEAD_RADII * agent.def.radius;
    stretches.iter().enumerate().find(|(_, stretch)| stretch.enter > behind)
}

/// The distance by which a body at this speed falls behind one that is at full speed already.
pub(super) fn lost_in_speeding_up(agent: &Agent, speed: f64) -> f64 {
    let lack = (agent.cruise() - speed).max(0.0);
    lack * lack / (2.0 * agent.def.limits.acceleration)
}

/// Whether others come out of a choke point side by side with those who go in.
pub(super) fn is_two_way(queue: &[Member], slots: &[Slot]) -> bool {
    queue.iter().any(|it| slots[it.slot].agent().is_some_and(|agent| agent.claim.meets_oncoming))
}

/// Gives each member of one queue its turn.
pub(super) fn schedule(choke: &mut Choke, queue: &[Member], slots: &mut [Slot], scene: &Scene) {
    let share_of_lanes = if is_two_way(queue, slots) { 0.5 } else { 1.0 };
    follow_batches(choke, queue, slots, scene.now);
    let mut leader: Option<Leader> = None;
    for (index, member) in queue.iter().enumerate() {
        let Some(agent) = slots[member.slot].agent_mut() else { continue };
        let (cruise, radius) = (agent.cruise(), agent.def.radius);
        let free_in = leader.map_or(Some(member.earliest.min(0.0)), |leader| {
            let lanes = 2.0 * share_of_lanes * choke.width / passing_width(radius, leader.radius);
            let gap = SPACING * (radius + leader.radius) / f64::from((lanes as u32).max(1));
            Some(leader.enters_in? + gap / leader.speed)
        });
        let left = member.mouth - agent.itinerary.route.along(agent.place.at);
        let from_a_stand = (left + lost_in_speeding_up(agent, 0.0)) / cruise;
        scene.pools.claims.provide(&mut agent.claim);
        agent.claim.turn = Some(Turn {
            after: leader.map_or(agent.id, |leader| leader.id),
            queue_length: queue.len() as u32,
            followers: (queue.len() - 1 - index) as u32,
            stretch: member.stretch,
            since: choke.since,
            is_open: choke.is_open,
            mouth: member.mouth,
            time: free_in.map(|seconds| scene.now + seconds),
            // One that holds ground may be what its leader waits for, so it finds out for itself.
            is_early: free_in.map_or(
                agent.claim.granted == 0 || agent.claim.granted > member.stretch,
                |seconds| seconds > from_a_stand + SET_OFF_SECONDS,
            ),
        });
        let is_opposed = agent.claim.refusal.is_some_and(|refusal| refusal.is_opposed)
            && agent.claim.granted <= member.stretch;
        let enters_in = free_in.filter(|_| !is_opposed).map(|seconds| seconds.max(member.earliest));
        // Nobody waits for one that is held up, least of all those who stand in its way.
        let waits = |id| scene.presence(id).is_some_and(|it| it.stance == Stance::Waiting);
        let is_held_up = agent.progress.held > HELD_AFTER
            || agent.is_obstructed() && agent.dodge.by.is_some_and(waits);
        if !is_held_up || is_opposed {
            leader = Some(Leader { id: agent.id, enters_in, radius, speed: cruise });
        }
    }
}

/// Notes when a queue is let through, and when it is stopped for the other side. Until its next
/// batch has begun it stays due, whoever leads it.
fn follow_batches(choke: &mut Choke, queue: &[Member], slots: &mut [Slot], now: f64) {
    let claims =
        || queue.iter().filter_map(|it| Some((it.stretch, &*slots[it.slot].agent()?.claim)));
    let is_stopped = claims().any(|(_, claim)| claim.refusal.is_some_and(|it| it.is_opposed));
    let is_let_through = claims().any(|(stretch, claim)| claim.granted > stretch);
    if is_stopped != is_let_through && choke.is_open != is_let_through {
        (choke.is_open, choke.since) = (is_let_through, now);
    }
    if let Some(due) = claims().filter_map(|(_, claim)| claim.due).max().filter(|_| !choke.is_open)
        && let Some(first) = slots[queue[0].slot].agent_mut().and_then(|it| it.claim.present_mut())
    {
        first.due = Some(due);
    }
}
