//! Movement, which the crowd itself keeps within the rules.

use foeman_crowd::Crowd;
use foeman_scene::{Agents, Inbox, Message};

use crate::outbox::{Motion, MoveIntent, Outbox};

/// Passes the moves in an outbox on to the crowd.
///
/// The crowd refuses only numbers beyond its range, which a mind reaches only at the edge of that
/// range. The body then goes on as it was, and a trip that was refused counts as ended.
pub fn steer(out: &mut Outbox, agents: &Agents, crowd: &mut Crowd, inbox: &mut Inbox) {
    /// How many moves ahead bodies are prefetched.
    const FETCH_AHEAD: usize = 6;
    for (nth, &(id, intent)) in out.moves.iter().enumerate() {
        if let Some(soon) = out.moves.get(nth + FETCH_AHEAD).and_then(|it| agents.get(it.0)?.body) {
            crowd.fetch(soon, true);
        }
        let Some((agent, body)) = agents.get(id).and_then(|it| Some((it, it.body?))) else {
            continue;
        };
        let _refusal = match intent {
            // An order is steering the body; the mind is only dropping its earlier motion.
            MoveIntent::Move(_) if agent.order.is_some() => Ok(()),
            MoveIntent::Move(Motion::Stop) => crowd.stop(body),
            MoveIntent::Move(Motion::Steer(steering)) => crowd.steer(body, steering),
            MoveIntent::Move(Motion::Go(trip)) => {
                inbox.post(id, Message::TripStarted(crowd.go(body, trip).ok()));
                Ok(())
            }
            MoveIntent::Face(facing) => crowd.face(body, facing),
            MoveIntent::Pace(pace) => crowd.set_pace(body, pace),
            MoveIntent::Altitude(altitude) => crowd.set_altitude(body, altitude),
            MoveIntent::Lunge(velocity, seconds) => crowd.lunge(body, velocity, seconds),
        };
    }
    out.moves.clear();
}
