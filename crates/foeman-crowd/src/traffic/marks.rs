//! The ground that has been claimed in this round, as short segments in a spatial hash.

use foeman_nav::LinkId;
use glam::{DVec2, DVec3};

use crate::agent::Agent;
use crate::grid::cell_of;
use crate::id::BodyId;
use crate::memory::reserve_total;
use crate::plane::{distance_to_segment, flat, split};
use crate::presence::Presence;
use crate::route::Route;

/// A body is in a strip when it is within this many times the two radii of the strip's line.
pub(crate) const STRIP: f64 = 1.1;
/// A place to step aside to is further out, so that a strip that shifts a little still misses it.
pub(crate) const CLEAR_OF_STRIP: f64 = 1.35;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A body is about to pass here: all who stand must clear it.
    Strip,
    /// As a strip, but on the wide ground at either end of a stretch, where ways may cross.
    Apron,
    /// A body is held up here. Those who stand step aside if there is room, and are else pushed.
    Request,
    /// It goes on here afterwards: those who wait must clear it, but the parked are walked round.
    Lane,
    /// A body has waited long enough for this ground, so nobody new may start the other way.
    Reservation,
    /// A body is stepping aside to here, so nobody else should.
    Sidestep,
    /// A player is about to walk here.
    PlayerPath,
}

/// What is the same for all segments of one claim.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Owner {
    pub(crate) body: BodyId,
    /// Its place in the round's order.
    pub(crate) want: usize,
    pub(crate) radius: f64,
    pub(crate) height: f64,
    /// For a stretch: since when bodies have been passing this way without a break.
    pub(crate) flow_since: Option<f64>,
    /// For a stretch: the seconds until the body is clear of it, and how many queue behind it.
    pub(crate) clearing: (f32, u32),
    /// For a door, the way through it, which counts in place of the direction of the route.
    pub(crate) axis: Option<DVec2>,
}

impl Owner {
    pub(crate) fn new(body: &Presence, want: usize) -> Self {
        let Presence { id: body, radius, height, .. } = *body;
        Self {
            body,
            want,
            radius,
            height,
            flow_since: None,
            clearing: (f32::INFINITY, 0),
            axis: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) owner: Owner,
    pub(crate) kind: Kind,
    pub(crate) way: DVec2,
    from: DVec3,
    to: DVec3,
    /// It starts at its owner, so it does not cover what is behind.
    starts_at_owner: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    marks: Vec<Mark>,
    /// The first entry of each bucket, and then each entry's mark and next entry.
    heads: Vec<u32>,
    entries: Vec<(u32, u32)>,
    /// With the take-off and the landing of each.
    links: Vec<(LinkId, [DVec2; 2], Owner)>,
    cell: f64,
    per_unit: f64,
    widest: f64,
}

impl Marks {
    pub(crate) fn clear(&mut self, wants: usize, mean_radius: f64, widest: f64) {
        self.marks.clear();
        self.entries.clear();
        self.links.clear();
        self.heads.clear();
        self.heads.resize((16 * wants).next_power_of_two(), NONE);
        self.cell = 3.0 * (mean_radius + widest);
        (self.per_unit, self.widest) = (1.0 / self.cell, widest);
    }

    pub(crate) fn reserve(&mut self, wants: usize) {
        reserve_total(&mut self.marks, 4 * wants);
        reserve_total(&mut self.heads, 32 * wants);
        reserve_total(&mut self.entries, 32 * wants);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.marks.is_empty()
    }

    fn bucket(&self, x: i64, z: i64) -> usize {
        let mixed = (x as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ (z as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
        (mixed >> 32) as usize & (self.heads.len() - 1)
    }

    /// Marks the route between two distances along it, for a body at `body`.
    pub(crate) fn stamp(
        &mut self,
        owner: Owner,
        kind: Kind,
        route: &Route,
        body: DVec3,
        span: (f64, f64),
    ) {
        for leg in route.legs(body).take_while(|leg| leg.from.along <= span.1) {
            let (from, to) = (leg.from.along.max(span.0), leg.to.along.min(span.1));
            if from < to && leg.from.link().is_none() {
                let has_way = owner.axis.or(leg.bearing(owner.radius)).is_some()
                    || owner.flow_since.is_none();
                let kind = if kind == Kind::Strip && !has_way { Kind::Apron } else { kind };
                let from = leg.point_at(from);
                self.stamp_line(owner, kind, from, leg.point_at(to), flat(from) == flat(body));
            }
        }
    }

    pub(crate) fn stamp_line(
        &mut self,
        owner: Owner,
        kind: Kind,
        from: DVec3,
        to: DVec3,
        at_owner: bool,
    ) {
        let (way, length) = split(flat(to - from), DVec2::X);
        let pieces = ((length * self.per_unit) as usize + 1).min(256);
        let reach = CLEAR_OF_STRIP * (owner.radius.min(4.0 * self.cell) + self.widest);
        for piece in 0..pieces {
            let [from, to] = [piece, piece + 1].map(|i| from.lerp(to, i as f64 / pieces as f64));
            let starts_at_owner = at_owner && piece == 0;
            let (low, high) = (flat(from.min(to)) - reach, flat(from.max(to)) + reach);
            let [low, high] = [low, high].map(|p| p.to_array().map(|v| cell_of(v, self.per_unit)));
            for z in low[1]..=high[1].min(low[1].saturating_add(16)) {
                for x in low[0]..=high[0].min(low[0].saturating_add(16)) {
                    let bucket = self.bucket(x, z);
                    self.entries.push((self.marks.len() as u32, self.heads[bucket]));
                    self.heads[bucket] = self.entries.len() as u32 - 1;
                }
            }
            self.marks.push(Mark { owner, kind, way, from, to, starts_at_owner });
        }
    }

    /// Marks the way by which a body steps aside.
    pub(crate) fn stamp_escape(&mut self, owner: Owner, agent: &Agent) {
        let kind = if agent.escape.is_sidestep { Kind::Sidestep } else { Kind::Strip };
        let whole = (f64::NEG_INFINITY, f64::INFINITY);
        self.stamp(owner, kind, &agent.escape.route, agent.place.point(), whole);
    }

    pub(crate) fn take_link(&mut self, link: LinkId, ends: [DVec2; 2], owner: Owner) {
        self.links.push((link, ends, owner));
    }

    /// Who has a link, or has one that comes the other way, so that each would stand on the other's landing.
    pub(crate) fn holder_of(
        &self,
        link: LinkId,
        [from, to]: [DVec2; 2],
        radius: f64,
    ) -> Option<Owner> {
        let holds = |(taken, [start, end], owner): &&(LinkId, [DVec2; 2], Owner)| {
            let reach = CLEAR_OF_STRIP * (radius + owner.radius);
            let is_opposed = (*end - *start).dot(to - from) < 0.0;
            *taken == link || is_opposed && start.distance(to).max(end.distance(from)) < reach
        };
        self.links.iter().find(holds).map(|it| it.2)
    }

    /// The marks that a body of this radius and height would be within `width` of, at a point.
    pub(crate) fn over(
        &self,
        point: DVec3,
        radius: f64,
        height: f64,
        width: f64,
    ) -> impl Iterator<Item = &Mark> {
        let at = flat(point);
        let first =
            self.heads[self.bucket(cell_of(at.x, self.per_unit), cell_of(at.y, self.per_unit))];
        let entry = |index: u32| self.entries.get(index as usize);
        std::iter::successors(entry(first), move |(_, next)| entry(*next))
            .map(|(mark, _)| &self.marks[*mark as usize])
            .filter(move |mark| {
                let (from, to) = (flat(mark.from), flat(mark.to));
                distance_to_segment(from, to, at) < width * (radius + mark.owner.radius)
                    && point.y < mark.from.y.max(mark.to.y) + mark.owner.height
                    && mark.from.y.min(mark.to.y) < point.y + height
                    && !(mark.starts_at_owner && (at - from).dot(mark.way) < 0.0)
            })
    }
}
