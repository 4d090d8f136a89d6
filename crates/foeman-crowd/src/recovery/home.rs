//! Sends a body at rest back to the place from which it was pushed, or stepped aside.

use glam::DVec2;

use crate::agent::{Agent, Journey, Purpose};
use crate::bodies::Slot;
use crate::outbox::Outbox;
use crate::plane::{distance_to_segment, flat};
use crate::presence::Presence;
use crate::scene::Scene;
use crate::traffic::{Kind, Marks, STRIP};

/// Seconds of quiet after which a displaced body goes back.
const QUIET_SECONDS: f64 = 1.0;
/// It waits for others within this many radii to go back first, but for no more than these seconds.
const ORDER_RADII: f64 = 16.0;
const LONGEST_WAIT: f64 = 8.0;

impl Agent {
    pub(super) fn wants_to_go_home(&self, now: f64) -> bool {
        self.is_displaced() && now - self.home.disturbed > QUIET_SECONDS
    }

    /// Its place must be free of claims, and of bodies other than those that will leave it.
    pub(super) fn may_go_home(&self, marks: &Marks, slots: &[Slot], scene: &Scene) -> bool {
        let (Some(home), me) = (self.home.at, scene.of(self.id)) else {
            return false;
        };
        let mut claims = marks.over(home, me.radius, me.height, STRIP);
        let mut taken = claims.any(|mark| mark.kind != Kind::Lane);
        scene.others_near(
            &Presence { y: home.y + self.altitude(), ..*me },
            flat(home),
            0.9 * me.radius,
            |other| {
                taken |= !slots[scene.slot(other.id)].agent().is_some_and(Self::is_displaced);
            },
        );
        !taken && !self.must_let_another_home(flat(home), slots, scene)
    }

    /// Of two whose ways home lead over each other's places, the one with further to go goes first.
    fn must_let_another_home(&self, home: DVec2, slots: &[Slot], scene: &Scene) -> bool {
        let (me, mut must) = (scene.of(self.id), false);
        if scene.now - self.home.disturbed < LONGEST_WAIT {
            scene.others_near(me, me.at, ORDER_RADII * me.radius, |other| {
                let agent = slots[scene.slot(other.id)].agent();
                let goes_home = |it: &&Self| {
                    it.is_displaced() || it.task.journey().is_some_and(Journey::is_return)
                };
                if let Some(its_home) = agent.filter(goes_home).and_then(|it| it.home.at).map(flat)
                {
                    must |= other.at.distance(its_home) > me.at.distance(home)
                        && distance_to_segment(other.at, its_home, home) < me.radius + other.radius;
                }
            });
        }
        must
    }

    pub(super) fn go_home(&mut self, outbox: &mut Outbox) {
        let Some(goal) = self.home.at else { return };
        self.home.returns += 1;
        self.travel(
            Journey { purpose: Purpose::Return, goal, drift: DVec2::ZERO, within: 0.0 },
            outbox,
        );
    }
}
