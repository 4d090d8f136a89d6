//! Reads what earlier claims of the round mean for one body that wants a stretch.

use glam::DVec2;

use super::marks::{Kind, Mark, Marks, Owner, STRIP};
use super::wants::{Part, Want};

use crate::agent::Agent;

use crate::narrows::{NECK_RADII, Stretch, passing_width};
use crate::scene::Scene;

/// Two ways oppose each other when the cosine between them is below this.
const OPPOSED: f64 = -0.2;

/// What is already on a stretch.
#[derive(Default)]
pub(super) struct Usage {
    pub(super) against: Option<Owner>,
    /// When those going the same way began to.
    pub(super) with_since: Option<f64>,
    /// Some come the other way whom the body can pass.
    pub(super) has_passers: bool,
    /// The [`clearing`](Owner::clearing) of the last of those who are against it.
    pub(super) clearing: (f32, u32),
}

pub(super) struct Survey<'a> {
    pub(super) agent: &'a Agent,
    pub(super) stretch: &'a Stretch,
    /// The body's own distance along its route.
    pub(super) here: f64,
    pub(super) wants: &'a [Want],
    pub(super) scene: &'a Scene<'a>,
}

impl Survey<'_> {
    pub(super) fn usage(&self, marks: &Marks) -> Usage {
        let (agent, stretch, mut usage) = (self.agent, self.stretch, Usage::default());
        if let Some(link) = stretch.link {
            let against = marks.holder_of(link, stretch.link_ends(), agent.def.radius);
            return Usage { against, clearing: (f32::INFINITY, 0), ..usage };
        }
        let radius = agent.def.radius;
        let reach = STRIP.max(0.5 * (stretch.width / radius).min(NECK_RADII) - 1.0);
        let mut along = stretch.enter.max(self.here);
        for leg in agent.itinerary.route.legs(agent.place.point()) {
            let way = stretch.door_axis(radius).or(leg.bearing(radius));
            while let Some(way) = way
                && along <= leg.to.along.min(stretch.leave + 0.5 * radius)
            {
                let over = marks.over(leg.point_at(along), radius, agent.def.height, reach);
                over.filter(|mark| self.is_bound_by(mark))
                    .for_each(|m| self.weigh(m, way, &mut usage));
                along += 1.5 * radius;
            }
            if usage.against.is_some() || leg.to.along > stretch.leave {
                break;
            }
        }
        usage
    }

    fn is_bound_by(&self, mark: &Mark) -> bool {
        let (me, owner) = (self.agent.id, mark.owner);
        let binds = match mark.kind {
            Kind::Strip => true,
            Kind::Reservation => self.stretch.enter > self.here + self.agent.def.radius,
            _ => false,
        };
        // Those who jostle for one door from either hand are not each other's opposite.
        let jostles = || {
            let asks_for_room =
                self.wants.get(owner.want).is_some_and(|want| want.part == Part::Room);
            (asks_for_room || self.stretch.width == 0.0)
                && self.scene.of(me).queues_with(self.scene.of(owner.body))
        };
        binds && owner.body != me && !jostles()
    }

    fn weigh(&self, mark: &Mark, way: DVec2, usage: &mut Usage) {
        let (owner, radius, width) = (mark.owner, self.agent.def.radius, self.stretch.width);
        let (cosine, is_strip) =
            (owner.axis.unwrap_or(mark.way).dot(way), mark.kind == Kind::Strip);
        if cosine < OPPOSED {
            if width >= passing_width(radius, owner.radius) {
                usage.has_passers = true;
                return;
            }
            if owner.clearing.0 >= usage.clearing.0 {
                usage.clearing = owner.clearing;
            }
            // The flow that began last sets the clock, so a new flow gets a whole turn.
            let later = |other: &Owner| other.flow_since >= owner.flow_since;
            usage.against = usage.against.filter(later).or(Some(owner));
        } else if let Some(since) = owner.flow_since.filter(|_| cosine > -OPPOSED && is_strip) {
            usage.with_since = Some(since.min(usage.with_since.unwrap_or(since)));
        }
    }
}
