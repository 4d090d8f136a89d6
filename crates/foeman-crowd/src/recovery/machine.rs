//! The changes between the states of [`Recovery`].
//!
//! A body that gets nowhere looks for the cause twice a second. Bodies that can move are asked for
//! room. One that cannot is walked round, or else planned round, or else waited for, and after four
//! such tries the body gives up.

use glam::DVec2;

use super::flood::Flood;
use super::obstruction::{self, Obstruction};
use crate::agent::{Agent, Progress, Purpose, Recovery};
use crate::clock::DECISION_SECONDS;
use crate::id::BodyId;
use crate::outbox::Outbox;
use crate::presence::{Presence, Stance};
use crate::report::Outcome;
use crate::route::Need;
use crate::scene::Scene;

/// Seconds between looks for the cause.
const LOOK_SECONDS: f64 = 0.5;
/// Seconds for which a request for room stands, and seconds stuck after which the body insists.
const ASK_SECONDS: f64 = 1.5;
const INSIST_AFTER: f32 = 2.5;
/// Seconds without gain after which it lets go, if it leans on one that has the right of way; half as
/// long again if it has that itself. Two in one doorway hold each other up as the stones of an arch do.
const LET_GO_AFTER: f32 = 2.0;
/// Seconds that it stands before a plug, or for one that it has made way for.
const WAIT_SECONDS: f64 = 1.0;
/// Seconds before a pursuit that was blocked or crowded out tries again.
const RETRY_SECONDS: f64 = 2.0;
/// One that was crowded out sets off at once when the body before it is this many radii away.
const CROWDED_RADII: f64 = 4.5;
const MOST_TRIES: f32 = 4.0;
/// What a try counts for at something that moves, and so may soon be gone.
const LIGHT_TRY: f32 = 0.25;
const MOST_BARRIERS: usize = 8;

/// Makes the changes that need no look. It runs at each decision of a journey.
pub(super) fn advance(agent: &mut Agent, scene: &Scene, outbox: &mut Outbox) {
    if std::mem::take(&mut agent.progress.no_other_way) {
        return wait_at_plug(agent, scene.now, outbox);
    }
    let progress = &mut agent.progress;
    progress.recovery = match progress.recovery {
        Recovery::Plugged { until } if scene.has_come(until) && progress.blocker.is_some() => {
            Recovery::Retrying
        }
        Recovery::AskingForRoom { until, .. }
        | Recovery::LettingPass { until, .. }
        | Recovery::Plugged { until }
        | Recovery::GaveUp { until }
            if scene.has_come(until) =>
        {
            Recovery::Travelling
        }
        Recovery::AskingForRoom { until, insists } => {
            Recovery::AskingForRoom { until, insists: insists || progress.stalled >= INSIST_AFTER }
        }
        Recovery::CrowdedOut { on } if has_left(on, scene.of(agent.id), scene) => {
            return progress.restart();
        }
        same => same,
    };
}

fn has_left(other: BodyId, me: &Presence, scene: &Scene) -> bool {
    scene
        .presence(other)
        .is_none_or(|it| me.at.distance(it.at) >= it.radius + CROWDED_RADII * me.radius)
}

/// Whether a body should now [`look`] for what holds it up.
pub(super) fn must_look(agent: &Agent, scene: &Scene) -> bool {
    let (progress, Some(journey)) = (&agent.progress, agent.task.journey()) else { return false };
    if !scene.has_come(progress.next_try)
        || agent.itinerary.route.is_empty()
        || agent.crossing.is_some()
    {
        return false;
    }
    // There is no need to wait and see whether one who stands will go on standing.
    let is_behind_one_who_stands = || {
        agent.dodge.by.and_then(|id| scene.presence(id)).is_some_and(|by| {
            let may_plug =
                by.stance == Stance::Fixed && by.velocity == DVec2::ZERO && agent.claim.granted > 0;
            (by.stance == Stance::Parked || may_plug)
                && agent.is_obstructed()
                && !journey.is_return()
                || progress.is_hindered() && by.was_there_before(scene.of(agent.id))
        })
    };
    match progress.recovery {
        Recovery::LettingPass { .. } | Recovery::Plugged { .. } | Recovery::GaveUp { .. } => false,
        Recovery::Retrying => true,
        _ if obstruction::has_waited_long(agent, scene.now) => true,
        _ if agent.escape.is_active() || agent.claim.is_waiting() => false,
        Recovery::CrowdedOut { .. } => true,
        Recovery::Travelling | Recovery::AskingForRoom { .. } => {
            progress.is_stalled() || progress.is_held_long() || is_behind_one_who_stands()
        }
    }
}

/// Looks for what holds a body up, and acts on that.
pub(super) fn look(agent: &mut Agent, flood: &mut Flood, scene: &Scene, outbox: &mut Outbox) {
    let me = scene.of(agent.id);
    let (mut is_pressed, mut presser) = (false, None);
    scene.others_near(me, me.at, 1.75 * me.radius, |other| {
        is_pressed |= !other.stands_firm_against(me);
        let is_touching = me.at.distance(other.at) < 1.02 * (me.radius + other.radius);
        let patience = LET_GO_AFTER * if other.outranks(me) { 1.0 } else { 1.5 };
        if is_touching && other.stance == Stance::Claiming && agent.progress.held > patience {
            presser = Some(other.id);
        }
    });
    let obstruction = obstruction::find(agent, is_pressed, scene);
    let progress = &mut agent.progress;
    progress.next_try = scene.now + LOOK_SECONDS;
    if progress.recovery == Recovery::Retrying {
        progress.recovery = Recovery::Travelling;
    }
    match (obstruction, presser) {
        (Some(obstruction), _) => get_past(agent, &obstruction, flood, scene, outbox),
        _ if agent.claim.is_waiting() || agent.escape.is_active() => {}
        _ if progress.is_crowded() => progress.restart(),
        (_, Some(on)) => let_pass(agent, on, scene.now),

        // Its turn will come.
        _ if agent.dodge.queues && !progress.is_stalled() => {}
        _ if is_pressed || agent.dodge.by.is_some() => {
            let insists =
                matches!(progress.recovery, Recovery::AskingForRoom { insists: true, .. });
            progress.recovery = Recovery::AskingForRoom { until: scene.now + ASK_SECONDS, insists };
        }
        _ if agent.follows_routes() => agent.itinerary.ask(Need::Repair, agent.id, outbox),
        _ => {}
    }
}

fn get_past(
    agent: &mut Agent,
    obstruction: &Obstruction,
    flood: &mut Flood,
    scene: &Scene,
    outbox: &mut Outbox,
) {
    let Some(spot) = agent.place.spot() else { return };
    let progress = &mut agent.progress;
    if progress.tries == 0.0 {
        (progress.tried_at, progress.tried_way) = (agent.place.at, agent.motion.heading.as_vec2());
    }
    progress.tries += if obstruction.is_moving { LIGHT_TRY } else { 1.0 };
    progress.blocker = obstruction.body;
    let may_try = progress.tries <= MOST_TRIES && agent.follows_routes();
    if may_try
        && (agent.go_round(obstruction, spot, flood, scene)
            || obstruction.rival && agent.close_up(spot, flood, scene))
    {
        agent.progress.restart();
        agent.route_changed();
    } else if let Some(on) = obstruction.body.filter(|_| obstruction.rival) {
        stop_behind(agent, on, scene.now, outbox);
    } else if may_try
        && agent.itinerary.barriers.len() < MOST_BARRIERS
        && let Some(barrier) = agent.barrier_at(obstruction, agent.terrain(scene.level))
    {
        agent.itinerary.barriers.push(barrier);
        agent.itinerary.ask(Need::Plan, agent.id, outbox);
    } else {
        wait_at_plug(agent, scene.now, outbox);
    }
}

/// A body has stepped aside, and lets the other by before it comes back.
pub(super) fn let_pass(agent: &mut Agent, on: BodyId, now: f64) {
    let progress = &mut agent.progress;
    progress.held = 0.0;
    // One that waits at a plug has to keep looking at that.
    if !matches!(progress.recovery, Recovery::Plugged { .. } | Recovery::Retrying) {
        progress.recovery = Recovery::LettingPass { on, until: now + WAIT_SECONDS };
    }
}

fn wait_at_plug(agent: &mut Agent, now: f64, outbox: &mut Outbox) {
    if agent.progress.tries >= MOST_TRIES {
        return agent.give_up(now, outbox);
    }
    agent.progress.recovery = Recovery::Plugged { until: now + WAIT_SECONDS };
    agent.progress.next_try = now + WAIT_SECONDS + 3.0 * DECISION_SECONDS;
}

/// Others with the same goal leave no room nearer to it. A trip ends there; a pursuer waits for room.
fn stop_behind(agent: &mut Agent, on: BodyId, now: f64, outbox: &mut Outbox) {
    if agent.task.journey().is_some_and(|journey| journey.purpose != Purpose::Pursuit) {
        return agent.end_trip(Outcome::Partial, outbox);
    }
    agent.progress.recovery = Recovery::CrowdedOut { on };
    agent.progress.next_try = now + RETRY_SECONDS * (0.5 + 0.5 * agent.rng.share());
    agent.progress.tries = 0.0;
}

impl Agent {
    pub(crate) fn give_up(&mut self, now: f64, outbox: &mut Outbox) {
        let (blocker, recovery) =
            (self.progress.blocker, Recovery::GaveUp { until: now + RETRY_SECONDS });
        self.progress = Progress { recovery, announced: true, blocker, ..Progress::default() };
        self.itinerary.barriers.clear();
        self.end_trip(Outcome::Blocked { by: blocker }, outbox);
    }
}
