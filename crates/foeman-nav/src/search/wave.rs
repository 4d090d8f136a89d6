//! The search over faces: a front of funnels that spreads from one spot, most promising first.
//!
//! Each label carries the exact cost of every point of its face by way of its own corridor. A face
//! keeps a further label only if that is the best yet at either end of its edge, or the most promising.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::barriers::Barriers;
use super::funnel::{Funnel, Knots, Sighted};
use crate::geometry::closest_on_segment;
use crate::surface::{Face, NONE};
use crate::{Access, Spot, Surface};

/// What a wave may do, and what it is after.
#[derive(Clone, Copy)]
pub(super) struct Rules<'a> {
    pub(super) surface: &'a Surface,
    pub(super) access: &'a Access,
    pub(super) barriers: Barriers<'a>,
    /// With none it spreads evenly.
    pub(super) goal: Option<Spot>,
    /// The least that the rest of a trip can cost if it takes a link that is cheaper than walking.
    pub(super) shortcut: f64,
    /// It spreads against the direction of travel, from where trips end.
    pub(super) backward: bool,
    /// It keeps to this cluster, and takes no links.
    pub(super) cluster: Option<u32>,
}

impl<'a> Rules<'a> {
    pub(super) fn new(surface: &'a Surface, access: &'a Access) -> Self {
        let barriers = Barriers { surface, all: &[] };
        Self {
            surface,
            access,
            barriers,
            goal: None,
            shortcut: f64::INFINITY,
            backward: false,
            cluster: None,
        }
    }

    #[inline]
    pub(super) fn rate(&self, face: &Face) -> f64 {
        self.access.rate(face.mark.area)
    }
}

/// One way into a face.
#[derive(Clone, Copy, Debug)]
pub(super) struct Label {
    pub(super) funnel: Funnel,
    pub(super) face: u32,
    /// The edge of that face by which it came, or `NONE`.
    pub(super) entry: u32,
    /// The hop by which it came, or `NONE`.
    pub(super) hop: u32,
    pub(super) parent: u32,
    /// The label that came into the same part of the face before it.
    earlier: u32,
    record: u32,
    promise: f64,
}

/// The best that has been done in one part of a face.
#[derive(Clone, Copy, Debug)]
struct Record {
    part: u32,
    /// The record of another part of the same face.
    other: u32,
    /// Where the costs of the face's corners start.
    corners: u32,
    latest: u32,
    promise: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Wave {
    pub(super) knots: Knots,
    pub(super) labels: Vec<Label>,
    open: BinaryHeap<(Reverse<u32>, u32)>,
    /// For each face of the surface.
    first_record: Vec<u32>,
    records: Vec<Record>,
    corner_costs: Vec<f64>,
    /// The least cost at which each hop has been taken.
    hop_costs: Vec<f64>,
    /// The cost of the best way to the goal so far, and its label.
    pub(super) arrival: Option<(f64, u32)>,
}

impl Wave {
    pub(super) fn make_room(&mut self, labels: usize) {
        self.knots.0.reserve(labels);
        self.labels.reserve(labels);
        self.open.reserve(labels);
        self.records.reserve(labels);
        self.corner_costs.reserve(4 * labels);
    }

    pub(super) fn begin(&mut self, rules: &Rules, face: u32, at: DVec2) {
        for label in self.labels.drain(..) {
            self.first_record[label.face as usize] = NONE;
        }
        self.first_record.resize(self.first_record.len().max(rules.surface.faces.len()), NONE);
        self.hop_costs.clear();
        let hop_count = if rules.cluster.is_some() { 0 } else { rules.surface.hops.len() };
        self.hop_costs.resize(hop_count, f64::INFINITY);
        self.knots.0.clear();
        self.open.clear();
        self.records.clear();
        self.corner_costs.clear();
        self.arrival = None;
        self.start(rules, face, at, 0.0, NONE, NONE);
    }

    /// The least that any way which is still open can cost.
    pub(super) fn frontier(&self) -> f64 {
        self.open.peek().map_or(f64::INFINITY, |&(Reverse(bits), _)| f32::from_bits(bits).into())
    }

    pub(super) fn is_finished(&self) -> bool {
        // The margin covers the queue's single precision, and spares the many ways that tie.
        self.frontier() >= self.arrival.map_or(f64::INFINITY, |arrival| arrival.0 * (1.0 - 1e-4))
    }

    /// Expands up to `budget` labels, and says how many. It stops early once all that are left cost
    /// more than `horizon`.
    pub(super) fn spread(&mut self, rules: &Rules, budget: u32, horizon: f64) -> u32 {
        let mut spent = 0;
        while spent < budget && !self.is_finished() && self.frontier() <= horizon {
            let Some((_, label)) = self.open.pop() else { break };
            spent += 1;
            self.expand(rules, label);
        }
        spent
    }

    /// Spreads until the cheapest label that is left is in a face that passes the test.
    pub(super) fn spread_to(
        &mut self,
        rules: &Rules,
        wanted: impl Fn(&Face) -> bool,
    ) -> Option<Label> {
        loop {
            let (_, number) = self.open.pop()?;
            let label = self.labels[number as usize];
            if wanted(rules.surface.face(label.face)) {
                return Some(label);
            }
            self.expand(rules, number);
        }
    }

    /// The cheapest way that is known to a point of a face: its cost and its label.
    pub(super) fn best_at(&self, rules: &Rules, face: u32, at: DVec2) -> Option<(f64, u32)> {
        let ground = rules.surface.face(face);
        let record = self.find_record(face, rules.barriers.part(ground, at))?;
        let (mut label, mut best) = (self.records[record as usize].latest, None);
        while let Some(known) = self.labels.get(label as usize) {
            let cost = self.knots.sight(known.funnel, at, rules.rate(ground), 0.0).cost;
            if best.is_none_or(|(least, _)| cost <= least) {
                best = Some((cost, label));
            }
            label = known.earlier;
        }
        best
    }

    /// The faces that it has entered at no more than this cost, each once.
    pub(super) fn faces_within(&self, cost: f64) -> impl Iterator<Item = u32> {
        let near = self.records.iter().filter(move |record| record.promise <= cost);
        near.map(|record| self.labels[record.latest as usize].face)
    }

    /// A point in the part of its face that a label is in.
    pub(super) fn inside(&self, funnel: Funnel) -> DVec2 {
        (self.knots[funnel.left].at + self.knots[funnel.right].at) / 2.0
    }

    fn find_record(&self, face: u32, part: u32) -> Option<u32> {
        let mut record = *self.first_record.get(face as usize)?;
        while self.records.get(record as usize)?.part != part {
            record = self.records[record as usize].other;
        }
        Some(record)
    }

    /// The caller adds a label to a record that is new.
    #[inline]
    fn record(&mut self, rules: &Rules, face: u32, inside: DVec2) -> u32 {
        let ground = rules.surface.face(face);
        let part = rules.barriers.part(ground, inside);
        self.find_record(face, part).unwrap_or_else(|| {
            let (record, corners) = (self.records.len() as u32, self.corner_costs.len());
            let other = std::mem::replace(&mut self.first_record[face as usize], record);
            self.records.push(Record {
                part,
                other,
                corners: corners as u32,
                latest: NONE,
                promise: f64::INFINITY,
            });
            self.corner_costs.resize(corners + ground.edges.len(), f64::INFINITY);
            record
        })
    }

    #[inline]
    fn push(&mut self, mut label: Label) {
        let (number, record) = (self.labels.len() as u32, &mut self.records[label.record as usize]);
        label.earlier = std::mem::replace(&mut record.latest, number);
        record.promise = record.promise.min(label.promise);
        self.open.push((Reverse((label.promise as f32).to_bits()), number));
        self.labels.push(label);
    }

    /// Starts a fresh funnel: at the outset, or after a hop.
    fn start(&mut self, rules: &Rules, face: u32, at: DVec2, cost: f64, parent: u32, hop: u32) {
        let at = rules.surface.face(face).well_inside(at, rules.surface.layout.crack());
        let (funnel, record) = (self.knots.start(at, cost), self.record(rules, face, at));
        let promise =
            cost + rules.goal.map_or(0.0, |goal| goal.at.distance(at).min(rules.shortcut));
        self.push(Label { funnel, face, entry: NONE, hop, parent, earlier: NONE, record, promise });
    }

    fn expand(&mut self, rules: &Rules, number: u32) {
        let label = self.labels[number as usize];
        let (surface, tolerance) = (rules.surface, rules.surface.layout.crack());
        let face = surface.face(label.face);
        let (rate, record) = (rules.rate(face), self.records[label.record as usize]);
        let divided = !rules.barriers.all.is_empty() && rules.barriers.divide(face);

        if let Some(goal) = rules.goal.filter(|goal| goal.face == label.face) {
            let cost = self.knots.sight(label.funnel, goal.at, rate, 0.0).cost;
            if rules.barriers.part(face, goal.at) == record.part
                && self.arrival.is_none_or(|best| cost < best.0)
            {
                self.arrival = Some((cost, number));
            }
        }
        if face.has_links && rules.cluster.is_none() {
            self.take_hops(rules, number);
        }
        // The corner that was sighted last, which the next edge may share.
        let mut last: Option<(usize, Sighted)> = None;
        for (i, edge) in face.edges.iter().enumerate() {
            if edge.to == NONE || i as u32 == label.entry || !may_enter(rules, face, edge.to) {
                continue;
            }
            let mut sight = |corner: usize| {
                let at = face.edges[corner].start;
                let sighted = self.knots.sight(label.funnel, at, rate, tolerance);
                let best = &mut self.corner_costs[record.corners as usize + corner];
                *best = best.min(sighted.cost);
                sighted
            };
            let right = last.filter(|last| last.0 == i).map_or_else(|| sight(i), |last| last.1);
            let mut ends = [right, sight(face.after(i))];
            last = Some((i + 1, ends[1]));
            if divided {
                let Some(open) = rules.barriers.clip(face, self.inside(label.funnel), face.ends(i))
                else {
                    continue;
                };
                ends = open.map(|end| self.knots.sight(label.funnel, end, rate, tolerance));
            }
            let next =
                Label { face: edge.to, entry: edge.twin, hop: NONE, parent: number, ..label };
            if rules.rate(surface.face(edge.to)) == rate {
                let knots = self.knots.0.len();
                let funnel = self.knots.advance(label.funnel, ends[1], ends[0], tolerance);
                let promise = self.promise(rules, funnel, ends, edge.outward, rate);
                if !self.offer(rules, Label { funnel, promise, ..next }, ends) {
                    self.knots.0.truncate(knots);
                }
            } else {
                self.change_ground(rules, next, ends.map(|end| end.at), rate);
            }
        }
    }

    /// The least that a trip through the funnel's edge can cost.
    #[inline]
    fn promise(
        &self,
        rules: &Rules,
        funnel: Funnel,
        [right, left]: [Sighted; 2],
        outward: DVec2,
        rate: f64,
    ) -> f64 {
        let to_edge = || {
            let apex = self.knots[funnel.apex];
            let nearest = closest_on_segment(right.at, left.at, apex.at);
            self.knots.sight(funnel, nearest, rate, rules.surface.layout.crack()).cost
        };
        let Some(goal) = rules.goal else { return to_edge() };
        // A goal on this side of the edge is as far, by way of the edge, as its mirror image.
        let beyond = goal.at - outward * (2.0 * (goal.at - right.at).dot(outward).min(0.0));
        let knot = self.knots[self.knots.tangent(funnel, beyond).knot];
        let mut walking = knot.cost + knot.at.distance(beyond);
        // A way may leave costly ground sooner than the straight one, and bend on cheap ground.
        if rate > 1.0 {
            let surcharge = (knot.cost - self.knots[funnel.apex].cost) * (1.0 - 1.0 / rate);
            let onward = closest_on_segment(right.at, left.at, goal.at).distance(goal.at);
            walking = (walking - surcharge).max(to_edge() + onward);
        }
        if rules.shortcut.is_finite() { walking.min(to_edge() + rules.shortcut) } else { walking }
    }

    /// Keeps a label if it is the best in some way, and says whether it was.
    #[inline]
    fn offer(&mut self, rules: &Rules, label: Label, [right, left]: [Sighted; 2]) -> bool {
        let number = self.record(rules, label.face, (right.at + left.at) / 2.0);
        let (record, margin) = (self.records[number as usize], rules.surface.tolerance());
        let entry = label.entry as usize;
        let mut is_better = label.promise < record.promise - margin;
        for (corner, end) in [(entry, left), (rules.surface.face(label.face).after(entry), right)] {
            let best = &mut self.corner_costs[record.corners as usize + corner];
            if end.cost < *best - margin {
                (is_better, *best) = (true, end.cost);
            }
        }
        if is_better {
            self.push(Label { record: number, ..label });
        }
        is_better
    }

    /// Where the cost of the ground changes the best way bends, so fresh funnels start at a few likely
    /// points: straight on, square to the edge from either side, and at its ends.
    fn change_ground(&mut self, rules: &Rules, next: Label, [right, left]: [DVec2; 2], rate: f64) {
        let (face, crack) = (rules.surface.face(next.face), rules.surface.layout.crack());
        let apex = self.knots[next.funnel.apex].at;
        let goal = rules.goal.map_or((right + left) / 2.0, |goal| goal.at);
        let straight = (goal - apex).perp_dot(apex - right) / (goal - apex).perp_dot(left - right);
        let straight = right
            + (left - right) * if straight.is_finite() { straight.clamp(0.0, 1.0) } else { 0.5 };
        let [near, far] = [apex, goal].map(|end| closest_on_segment(right, left, end));
        for at in [straight, near, far, right, left] {
            let cost = self.knots.sight(next.funnel, at, rate, crack).cost;
            let funnel = self.knots.start(face.well_inside(at, crack), cost);
            let ends =
                [right, left].map(|end| self.knots.sight(funnel, end, rules.rate(face), 0.0));
            let promise =
                cost + rules.goal.map_or(0.0, |goal| goal.at.distance(at).min(rules.shortcut));
            let label = Label { funnel, promise, ..next };
            let best_known = self.best_at(rules, next.face, self.knots[funnel.apex].at);
            // Across costly ground the shortest crossing matters, though it is best at neither end.
            if best_known.is_none_or(|best| cost < best.0 * CROSSING_GAIN)
                && !self.offer(rules, label, ends)
            {
                let record = self.record(rules, next.face, (right + left) / 2.0);
                self.push(Label { record, ..label });
            }
        }
    }

    fn take_hops(&mut self, rules: &Rules, number: u32) {
        let label = self.labels[number as usize];
        let face = rules.surface.face(label.face);
        for (hop_number, hop) in rules.surface.hops_at(label.face) {
            let (near, far) = if rules.backward { (hop.to, hop.from) } else { (hop.from, hop.to) };
            let cost =
                self.knots.sight(label.funnel, near.at, rules.rate(face), 0.0).cost + hop.cost;
            if near.face == label.face
                && cost < self.hop_costs[hop_number as usize]
                && rules.surface.admits_hop(hop, rules.access)
                && rules.barriers.part(face, near.at) == self.records[label.record as usize].part
            {
                self.hop_costs[hop_number as usize] = cost;
                self.start(rules, far.face, far.at, cost, number, hop_number);
            }
        }
    }
}

/// A further crossing into other ground is tried only if it costs less than this share of the best known.
const CROSSING_GAIN: f64 = 0.999;

#[inline]
fn may_enter(rules: &Rules, from: &Face, number: u32) -> bool {
    let to = rules.surface.face(number);
    if let Some(cluster) = rules.cluster {
        return to.cluster == cluster;
    }
    // With barriers the goal may be cut off, and then a pocket may be as near as one can get.
    let leads_nowhere = |goal: Spot| {
        to.is_pocket && !to.has_links && goal.face != number && rules.barriers.all.is_empty()
    };
    let (before, after) = if rules.backward { (to, from) } else { (from, to) };
    !rules.goal.is_some_and(leads_nowhere) && rules.surface.admits(before, after, rules.access)
}
