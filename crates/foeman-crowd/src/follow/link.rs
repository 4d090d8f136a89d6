//! Takes a body to the start of a link, and sets it off along that.

use foeman_nav::{LinkId, Spot, Traversal};

use crate::agent::{Agent, Course, Crossing};
use crate::id::BodyId;
use crate::outbox::Outbox;
use crate::presence::Presence;
use crate::report::{CrowdEvent, Status};
use crate::route::{Need, Waypoint};
use crate::scene::Scene;

/// A running body takes a link of its own finding from within this many radii of the start.
const RUNNING_RADII: f64 = 1.0;
/// A body waits for a platform this many radii short of the landing, which leaves room to step off.
const WAITING_RADII: f64 = 4.0;
/// One that others hold up waits where it is, if that is within this many radii.
const BACK_OF_QUEUE_RADII: f64 = 24.0;

impl Agent {
    /// Keeps up a body's speed to a jump that is free, and holds it back from a platform that is
    /// not there. Returns whether that settles its course.
    #[cold]
    pub(super) fn approach_found_link(
        &mut self,
        link: LinkId,
        course: &mut Course,
        scene: &Scene,
        outbox: &mut Outbox,
    ) -> bool {
        let [start, end, ..] = *self.itinerary.route.ahead_from_halt() else { return false };
        let (distance, radius) = (course.stop_in, self.def.radius);
        let Some(found) = self.terrain(scene.level).surface.found_link(link, start.point()) else {
            self.itinerary.ask(Need::Plan, self.id, outbox);
            return false;
        };
        if let Traversal::Ride { platform, end } = found.traversal {
            if self.may_board(platform, end, distance, scene) {
                if distance <= RUNNING_RADII * radius {
                    self.board(platform, Some((1 - end, found.to)), scene);
                }
                course.speed = self.cruise().min(self.corner_speed);
                return self.crossing.is_some();
            }
            let room = distance - WAITING_RADII * radius;
            let is_held_up = self.progress.is_hindered()
                || self.status == Status::AwaitingPlatform
                || self.is_obstructed();
            if room < 0.25 * radius || is_held_up && room < BACK_OF_QUEUE_RADII * radius {
                self.progress.restart();
                (self.status, *course) = (Status::AwaitingPlatform, Course::HALT);
                return true;
            }
            (course.speed, course.stop_in) =
                (course.speed.min(self.speed_to_stop_in(room, scene.seconds)), room);
            return false;
        }
        let is_running = self.itinerary.route.ahead_on_foot().len() == 1
            && self.motion.heading.dot(course.direction) > 0.8
            && self.narrows.holds_link(link, self.claim.granted);
        if is_running && self.body_at_landing(&end, scene).is_none() {
            course.speed = self.cruise().min(self.corner_speed);
            if distance <= (RUNNING_RADII * radius).max(self.motion.speed * scene.seconds) {
                self.reach_link(scene, outbox);
            }
        }
        self.crossing.is_some()
    }

    fn body_at_landing(&self, end: &Waypoint, scene: &Scene) -> Option<BodyId> {
        let (landed, mut found) =
            (Presence { y: end.y + self.altitude(), ..self.presence() }, None);
        scene.others_near(&landed, end.at, self.def.radius, |other| found = Some(other.id));
        found
    }

    /// The body is at a link's start. It sets off once the link is its own and the landing place is
    /// free.
    pub(super) fn reach_link(&mut self, scene: &Scene, outbox: &mut Outbox) {
        let [start, end, ..] = *self.itinerary.route.ahead() else { return };
        // A route that is to be replaced may lead over a link that is gone.
        let Some(link) = start.link().filter(|_| self.itinerary.need != Need::Plan) else { return };
        let terrain = self.terrain(scene.level);
        let (landing, found) = (
            terrain.nearest(end.point(), 1.0),
            terrain.surface.found_link(link, start.point()).copied(),
        );
        let Some(landing): Option<Spot> = landing.filter(|_| link.is_found() == found.is_some())
        else {
            return self.itinerary.ask(Need::Plan, self.id, outbox);
        };
        let in_the_way = self.body_at_landing(&end, scene);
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
        match found {
            Some(found) => self.begin_transit(&found, outbox),
            None => outbox.events.push(CrowdEvent::LinkStarted {
                body: self.id,
                link,
                kind: None,
                from,
                to,
            }),
        }
        self.crossing = Some(Crossing { link });
        self.status = if found.is_some() { Status::InAir } else { Status::OnLink };
        self.way = (end.at - start.at).as_vec2().normalize_or(self.motion.facing.as_vec2());
        self.place = self.terrain(scene.level).place(landing);
        self.from = self.place;
        self.motion.speed = 0.0;
        let route = &mut self.itinerary.route;
        route.head_for(route.next_index() + 1);
    }
}
