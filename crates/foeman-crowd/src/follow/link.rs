//! Hands a body to the game at the start of a link.

use crate::agent::{Agent, Crossing};
use crate::outbox::Outbox;
use crate::presence::Presence;
use crate::report::{CrowdEvent, Status};
use crate::route::Need;
use crate::scene::Scene;

impl Agent {
    /// The body stands at a link's start. It sets off once the link is its own and the landing
    /// place is free.
    pub(super) fn reach_link(&mut self, scene: &Scene, outbox: &mut Outbox) {
        let [start, end, ..] = *self.itinerary.route.ahead() else { return };
        // A route that is to be replaced may lead over a link that is gone.
        let Some(link) = start.link().filter(|_| self.itinerary.need != Need::Plan) else { return };
        let Some(landing) = self.terrain(scene.level).nearest(end.point(), 1.0) else {
            return self.itinerary.ask(Need::Plan, self.id, outbox);
        };
        let landed = Presence { y: end.y, ..self.presence() };
        let mut in_the_way = None;
        scene.others_near(&landed, end.at, self.def.radius, |other| in_the_way = Some(other.id));
        if in_the_way.is_some() || !self.narrows.holds_link(link, self.claim.granted) {
            let on = in_the_way.or(self.claim.refusal.map(|refusal| refusal.by));
            self.status = on.map_or(Status::Moving, |on| Status::Waiting { on });
            if let Some(by) = in_the_way {
                self.progress.blocker = Some(by);
                self.progress.stalled += scene.seconds as f32;
            }
            return;
        }
        let (from, to) = (self.place.point(), end.point());
        outbox.events.push(CrowdEvent::LinkStarted { body: self.id, link, from, to });
        self.crossing = Some(Crossing { link });
        self.status = Status::OnLink;
        self.way = (end.at - start.at).as_vec2().normalize_or(self.motion.facing.as_vec2());
        self.place = self.terrain(scene.level).place(landing);
        self.from = self.place;
        self.motion.speed = 0.0;

        let route = &mut self.itinerary.route;
        route.head_for(route.next_index() + 1);
    }
}
