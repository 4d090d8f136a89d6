//! Waiting for attack tokens, making way for lanes, and keeping to an assigned station.

use foeman_cast::flat;
use foeman_crowd::Steering;
use foeman_scene::{AttackWish, Known, LaneYield, Station, Way};

use super::{Actor, swoop};

/// Seconds by which an agent leads a moving station, which keeps its course steady.
const LEAD: f64 = 0.35;
/// Within this many radii of its station an agent faces as told, until it is twice as far off.
const POSTED: f64 = 4.0;
/// Seconds that an agent heading for its slot may have its target out of view. If it turned back at
/// once, it would twitch at the edge of its view.
const TURNED_AWAY: f64 = 1.5;
/// An agent making way counts as stuck below this speed, in radii per second.
const WEDGED: f64 = 0.2;

impl Actor<'_> {
    /// Whether the agent may attack. If that takes a token, this requests or renews one.
    pub(crate) fn has_token(&mut self, weapon: usize, target: &Known, closes_in: bool) -> bool {
        if !self.me.needs_token || self.me.command().is_some_and(|it| !it.needs_tokens) {
            return true;
        }
        self.mind.want.get_or_insert(AttackWish { target: target.agent, weapon, closes_in });
        self.me.duty.token_request.as_ref().is_some_and(|request| {
            request.token.is_some()
                && (request.want.target, request.want.weapon) == (target.agent, weapon)
        })
    }

    /// Stands the agent beside an ally's lane or, if it `closes_in` and has no token, at its slot
    /// round the target. Returns whether it did either.
    pub(crate) fn gives_way(&mut self, weapon: usize, target: &Known, closes_in: bool) -> bool {
        let waits = closes_in && !self.has_token(weapon, target, true);
        if !target.visible && self.view.now - target.known_at >= TURNED_AWAY {
            return false;
        }
        let lane_yield =
            self.me.duty.lane_yield.as_ref().filter(|lane_yield| lane_yield.target == target.agent);
        if let Some(&LaneYield { station: Some(station), .. }) = lane_yield {
            // Keep attacking if the station is in range, or if stuck while still in range.
            let range = self.me.personality.weapons[weapon].range;
            let reaches = flat(station.position(self.view.now) - target.at).length() < range;
            let is_wedged = self.me.body.velocity.length() < WEDGED * self.me.body.radius;
            let fights = (reaches || is_wedged && self.distance_to(target) < range) && !waits;
            let low = (fights && closes_in).then_some(swoop::UP * range);
            // The station's look point may be stale, so face the target's current position.
            let (look, altitude) = (station.look.and(Some(target.at)), low.or(station.altitude));
            self.keep_station(&Station { look, altitude, ..station });
            if fights {
                self.attack(weapon, target);
            }
            // The agent did not choose this spot, so an ally in its line is no cause to give up.
            let progress = &mut self.mind.progress;
            (progress.refusal, progress.refusals) = (None, progress.refusals.min(1));
            return true;
        }
        let request = self.me.duty.token_request.as_ref().filter(|_| waits);
        let station =
            request.filter(|request| request.want.target == target.agent).and_then(|it| it.station);
        station.inspect(|station| self.keep_station(station)).is_some()
    }

    pub(crate) fn keep_station(&mut self, station: &Station) {
        let (body, at) = (&self.me.body, station.position(self.view.now));
        let speed = station.velocity.length();
        self.mind.locomotion.prepare(station.pace, station.altitude);
        let near = match station.way {
            Way::Near(near) => {
                let (velocity, within) = (station.velocity, near + speed * LEAD);
                // The crowd measures from a flyer's body, a station from the ground below.
                let within = (within * within + body.altitude * body.altitude).sqrt();
                self.steer(Steering::Pursue { at: at + velocity * LEAD, velocity, within });
                near
            }
            Way::Round(radius) => {
                return self.steer(Steering::Orbit { centre: at, radius, clockwise: true });
            }
            Way::Still => {
                self.stop();
                f64::INFINITY
            }
        };
        let off = flat(at - body.at).length() - near;
        self.mind.is_at_station = self.may_look_aside(off, speed, self.mind.is_at_station);
        if let Some(point) = station.look.filter(|_| self.mind.is_at_station) {
            self.face(point);
        }
    }

    /// Whether the agent may face away from its path, when `off` away from a point moving at
    /// `speed`. Looking aside slows it, so it does that only when it could still keep up.
    pub(crate) fn may_look_aside(&self, off: f64, speed: f64, is_doing_so: bool) -> bool {
        let (limits, slack) =
            (&self.me.personality.body.limits, if is_doing_so { 2.0 } else { 1.0 });
        off <= slack * POSTED * self.me.body.radius
            && speed <= slack * 0.4 * limits.sideways.min(limits.backward)
    }
}
