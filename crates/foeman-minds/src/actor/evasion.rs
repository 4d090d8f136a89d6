//! Evasion of its own side's blasts and blows and of forbidden ground, which briefly overrides the step's movement.

use foeman_cast::{level, towards, turned};
use foeman_crowd::Status;
use foeman_scene::{Blast, Event, Hazard, is_due};
use glam::DVec3;

use super::Actor;
use super::moving::Travel;
use crate::mind::Evasion;

/// In radii from a blast's edge: the agent flees inside the first, and runs out to the second.
const TOO_CLOSE: f64 = 0.5;
const WELL_CLEAR: f64 = 1.5;
/// An escape of up to this many radii is made without turning, which would cost more than it saves.
const SHORT_STEP: f64 = 5.0;
/// Escape directions to try, in degrees from straight away from the blast.
const WAYS_OUT: [f64; 9] = [0.0, 30.0, -30.0, 60.0, -60.0, 90.0, -90.0, 130.0, -130.0];
/// The points that are tried along each way out of a shape.
const STRIDES: u32 = 16;
/// Seconds of reaction time added to the braking distance.
const REACTION: f64 = 0.1;
/// Seconds before an agent that found no way off forbidden ground tries again.
const STRANDED_FOR: f64 = 3.0;

impl Actor<'_> {
    /// Whether evasion has taken over movement for this tick.
    #[inline]
    pub(crate) fn evades(&mut self) -> bool {
        let has_cause = !self.mind.troubles.blasts.is_empty()
            || self.mind.troubles.evasion.hazard().is_some()
            || self.me.personality.body.access.has_costs();
        has_cause && self.evade()
    }

    #[inline(never)]
    fn evade(&mut self) -> bool {
        let (was, now) = (self.mind.troubles.evasion.hazard(), self.view.now);
        self.mind.troubles.blasts.retain(|blast| !is_due(blast.over_at, now));
        // A blow that is broken off is no danger. One that is under way itself sees its own through, or
        // two allies could keep each other from ever striking.
        let (scene, is_swinging) = (self.view, self.me.loadout().is_swinging());
        let is_coming =
            |by| !is_swinging && scene.me(by).is_some_and(|it| it.loadout().is_swinging());
        self.mind.troubles.blasts.retain(|blast| blast.swing.is_none_or(|(by, _)| is_coming(by)));
        // The game steers its own behaviors and links, and a diving agent means to be hit.
        let is_free = self.step.request().is_none()
            && !self.mind.progress.hold
            && !matches!(self.me.body.status, Status::OnLink | Status::InAir);
        let next = is_free.then(|| self.keep_out_of_blasts().or_else(|| self.get_off_ground()));
        self.mind.troubles.evasion = next.flatten().unwrap_or_default();
        let hazard = self.mind.troubles.evasion.hazard();
        match hazard.filter(|_| hazard != was) {
            Some(hazard) => self.out.events.push(Event::Evading { agent: self.me.id, hazard }),
            None if hazard != was => {
                self.stop();
                (self.mind.progress.stalled_since, self.mind.progress.puzzled_since) = (None, None);
            }
            None => {}
        }
        hazard.is_some()
    }

    fn margin(&self, at: DVec3) -> f64 {
        let margins = self.mind.troubles.blasts.iter().map(|blast| blast.margin(&self.me.body, at));
        margins.fold(f64::INFINITY, f64::min) / self.me.body.radius
    }

    fn keep_out_of_blasts(&mut self) -> Option<Evasion> {
        let (body, limits) = (&self.me.body, &self.me.personality.body.limits);
        let by_depth = |a: &&Blast, b: &&Blast| {
            a.margin(&self.me.body, body.at).total_cmp(&b.margin(&self.me.body, body.at))
        };
        let worst = *self.mind.troubles.blasts.iter().min_by(by_depth)?;
        let braking = |speed: f64| speed * (REACTION + speed / (2.0 * limits.acceleration));
        let stops_at =
            body.at + body.velocity.normalize_or_zero() * braking(body.velocity.length());
        let is_inside = self.margin(body.at) < TOO_CLOSE;
        let was_running = matches!(self.mind.troubles.evasion, Evasion::Blast { runs: true, .. });
        let held = match self.mind.troubles.evasion {
            Evasion::Blast { refuge, .. } => {
                let is_near = worst.margin(&self.me.body, body.at)
                    < braking(limits.forward) + 2.0 * WELL_CLEAR * body.radius;
                is_near.then_some(refuge)?
            }
            _ => {
                let is_exposed = || {
                    self.view.is_clear(
                        worst.swing.map_or(worst.at, |_| worst.at + DVec3::Y * body.height / 2.0),
                        body.eyes(),
                    )
                };
                ((is_inside || self.margin(stops_at) < TOO_CLOSE) && is_exposed())
                    .then_some(None)?
            }
        };
        let held =
            held.filter(|&refuge| self.margin(refuge) >= self.margin(body.at).min(TOO_CLOSE));
        let refuge = held.or_else(|| is_inside.then(|| self.refuge_from(&worst)).flatten());
        let is_going = refuge.is_some_and(|refuge| self.travel(refuge, 0.0) == Travel::Going);
        if refuge.is_none() {
            self.stop();
        }
        let must_run = |refuge: DVec3| {
            let (distance, speed) =
                (refuge.distance(body.at), limits.backward.min(limits.sideways));
            let seconds = worst.over_at - self.view.now;
            speed == 0.0 || distance > (SHORT_STEP * body.radius).max(speed * seconds)
        };
        let runs =
            is_going && if held.is_some() { was_running } else { refuge.is_some_and(must_run) };
        if let Some(threat) = self.threat().filter(|_| !runs) {
            self.face(threat.at);
        }
        Some(Evasion::Blast {
            refuge,
            runs,
            hazard: worst.swing.map_or(Hazard::Blast, |_| Hazard::Swing),
        })
    }

    /// The end of the shortest straight run out of all blasts, or else of the one furthest out.
    fn refuge_from(&self, blast: &Blast) -> Option<DVec3> {
        let (ground, body) = (self.view.ground(self.me)?, &self.me.body);
        let (here, away) = (ground.here(), towards(blast.at, body.at, -body.facing));
        let (inside, edge) = (
            blast.at.with_y(here.y).distance(here),
            blast.radius + (1.0 + WELL_CLEAR) * body.radius,
        );
        let runs = WAYS_OUT.map(|degrees| {
            let way = turned(away, degrees);
            let along = inside * way.dot(away);
            let length = (along * along + edge * edge - inside * inside).max(0.0).sqrt() - along;
            // A shape lies within that circle, and may be left sooner.
            let mut stops = (1..=STRIDES)
                .map(|nth| length * f64::from(nth) / f64::from(STRIDES))
                .take_while(|_| blast.swing.is_some());
            let is_clear = |&length: &f64| {
                blast.margin(body, here + level(way * length)) >= WELL_CLEAR * body.radius
            };
            let length = stops.find(is_clear).unwrap_or(length);
            let end = ground.walk(here + level(way * length)).0.here();
            ((self.margin(end).min(2.0 * TOO_CLOSE), -end.distance(here)), end)
        });
        runs.into_iter()
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map(|it| it.1)
    }

    fn get_off_ground(&mut self) -> Option<Evasion> {
        let stranded = Evasion::Stranded { until: self.view.now + STRANDED_FOR };
        let refuge = match self.mind.troubles.evasion {
            Evasion::Stranded { until } if !is_due(until, self.view.now) => {
                return Some(self.mind.troubles.evasion);
            }
            Evasion::Ground { refuge } => refuge,
            _ => {
                let ground = self.view.ground(self.me).filter(|ground| ground.is_forbidden())?;
                let Some(refuge) = ground.way_off(WELL_CLEAR * self.me.body.radius) else {
                    return Some(stranded);
                };
                refuge
            }
        };
        match self.travel(refuge, self.me.body.radius / 2.0) {
            Travel::Going => Some(Evasion::Ground { refuge }),
            _ => self.view.ground(self.me)?.is_forbidden().then_some(stranded),
        }
    }
}
