//! The search for long trips: from gate to gate, over lengths that were worked out beforehand.
//!
//! The gates only choose the corridor. The path is then pulled tight, and need not pass through them.

mod frontier;
mod graph;
mod indexer;
mod landmarks;
mod table;

use frontier::{Closed, Frontier};
use glam::{Vec2, Vec4};
pub(crate) use indexer::Indexer;

use super::taut::Taut;
use super::wave::Rules;
use crate::surface::NONE;
use crate::surface::gates::{Block, EndWays, Graph, LANDMARKS};
use crate::{Path, Spot};

/// Estimates are inflated by this, which spares the many routes that all but tie.
const HEURISTIC_WEIGHT: f32 = 1.01;

/// A port that was closed, with the best way to it.
#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The port on the side from which it was reached.
    port: u32,
    /// The visit before, or `NONE` from the start.
    parent: u32,
    /// The hop by which it was reached, or `NONE`.
    hop: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct GateSearch {
    outset: EndWays,
    approach: EndWays,
    frontier: Frontier,
    visits: Vec<Visit>,
    /// The `parent` and `hop` for each offer that was made to the frontier.
    origins: Vec<[u32; 2]>,
    goal_block: u32,
    goal_at: Vec2,
    shortcut: f32,
    goal_marks: [f32; LANDMARKS],
    /// The cost of the best way so far, the visit from which it enters the goal's cluster, and the port.
    arrival: Option<(f32, u32, u32)>,
    chain: Vec<u32>,
    /// Faces and the edges by which they are left.
    last_stretch: Vec<(u32, u32)>,
}

impl GateSearch {
    pub(super) fn make_room(&mut self, gates: usize) {
        for end in [&mut self.outset, &mut self.approach] {
            end.lengths.reserve(gates);
            end.steps.reserve(gates);
        }
        self.frontier.make_room(gates);
        self.visits.reserve(8 * gates);
        self.origins.reserve(8 * gates);
        self.chain.reserve(gates);
        self.last_stretch.reserve(gates);
    }

    /// The two must be in different clusters.
    pub(super) fn begin(&mut self, rules: &Rules, from: Spot, goal: Spot) {
        let (surface, graph) = (rules.surface, rules.surface.graph());
        self.frontier.clear(graph.blocks.len());
        self.visits.clear();
        self.origins.clear();
        self.arrival = None;

        let [first, last] = [from, goal].map(|end| graph.block_of(surface, end.face));
        first.table.approach(surface, from, &mut self.outset);
        last.table.approach(surface, goal, &mut self.approach);
        self.goal_block = graph.block_of_cluster[last.cluster as usize];
        (self.goal_at, self.shortcut) = (graph.local(goal.at), rules.shortcut as f32);
        let mut marks = [Vec4::INFINITY; LANDMARKS];
        for (own, lengths) in graph.landmarks_of(last).iter().zip(fours(&self.approach.lengths)) {
            marks.iter_mut().zip(own).for_each(|(mark, &own)| *mark = mark.min(own + lengths));
        }
        self.goal_marks = marks.map(|mark| mark.min_element().min(f32::MAX));

        let (block, rate) = (graph.block_of_cluster[first.cluster as usize], rate_of(rules, first));
        self.enter(rules, graph, block);
        self.frontier.offer(block, fours(&self.outset.lengths).map(|lengths| rate * lengths), 0);
        self.origins.push([NONE; 2]);
    }

    pub(super) fn is_finished(&self) -> bool {
        self.frontier.promise() >= self.arrival.map_or(f32::INFINITY, |arrival| arrival.0)
    }

    /// Expands up to `budget` nodes, and says how many.
    pub(super) fn spread(&mut self, rules: &Rules, budget: u32) -> u32 {
        let (graph, mut spent) = (rules.surface.graph(), 0);
        while spent < budget && !self.is_finished() {
            if let Some(closed) = self.frontier.pop() {
                spent += 1;
                self.expand(rules, graph, closed);
            }
        }
        spent
    }

    fn expand(&mut self, rules: &Rules, graph: &Graph, closed: Closed) {
        let ([parent, hop], cost) = (self.origins[closed.origin as usize], closed.cost);
        let reached = graph.blocks[closed.block as usize].first + closed.gate as u32;
        let visit = self.visits.len() as u32;
        self.visits.push(Visit { port: reached, parent, hop });
        let mut port = graph.ports[reached as usize].across;
        if port == NONE {
            port = reached;
            self.take_hops(rules, graph, visit, cost);
        }
        let (number, (block, gate)) = (graph.ports[port as usize].block, graph.locate(port));
        let rate = rate_of(rules, block);
        if number == self.goal_block {
            let total = cost + rate * self.approach.lengths[gate];
            if self.arrival.is_none_or(|best| total < best.0) {
                self.arrival = Some((total, visit, port));
            }
        }
        self.enter(rules, graph, number);
        self.frontier.close(number, gate);
        let costs = fours(block.table.lengths_from(gate)).map(|lengths| cost + rate * lengths);
        self.frontier.offer(number, costs, self.origins.len() as u32);
        self.origins.push([visit, NONE]);
    }

    fn take_hops(&mut self, rules: &Rules, graph: &Graph, visit: u32, cost: f32) {
        let port = self.visits[visit as usize].port;
        for (number, hop) in rules.surface.hops_at(graph.gate(port).face) {
            let [start, end] = graph.hops[number as usize];
            if start == port && rules.surface.admits_hop(hop, rules.access) {
                let (block, gate) = (graph.ports[end as usize].block, graph.locate(end).1);
                let cost_of = |it| if it == gate { cost + hop.cost as f32 } else { f32::INFINITY };
                let costs = (0..).map(|four| [0, 1, 2, 3].map(|lane| cost_of(4 * four + lane)));
                self.enter(rules, graph, block);
                self.frontier.offer(block, costs.map(Vec4::from), self.origins.len() as u32);
                self.origins.push([visit, number]);
            }
        }
    }

    #[inline]
    fn enter(&mut self, rules: &Rules, graph: &Graph, number: u32) {
        if self.frontier.has_entered(number) {
            return;
        }
        let block = &graph.blocks[number as usize];
        let (goal, shortcut, goal_marks) =
            (self.goal_at, Vec4::splat(self.shortcut), &self.goal_marks);
        let landmarks = graph.landmarks_of(block);
        let estimates = graph.places[block.fours()].iter().enumerate().map(|(four, places)| {
            let (x, z) = (places.x - goal.x, places.z - goal.y);
            let straight = (x * x + z * z).map(f32::sqrt).min(shortcut);
            let marked =
                landmarks.get(four).map_or(Vec4::ZERO, |own| landmarks::bound(own, goal_marks));
            HEURISTIC_WEIGHT * straight.max(marked) + places.padding
        });
        self.frontier.enter(number, estimates);
        for gate in (0..block.table.gates.len()).take_while(|_| !block.is_plain) {
            if !may_leave(rules, graph, block.first + gate as u32) {
                self.frontier.close(number, gate);
            }
        }
    }

    /// Adds the way that was found to a path that has been begun; says whether there was one.
    pub(super) fn follow(
        &mut self,
        rules: &Rules,
        [from, goal]: [Spot; 2],
        taut: &mut Taut,
        path: &mut Path,
    ) -> bool {
        let Some((_, last_visit, last_port)) = self.arrival else { return false };
        let graph = rules.surface.graph();
        let parent = |&visit: &u32| {
            Some(self.visits[visit as usize].parent).filter(|&parent| parent != NONE)
        };
        self.chain.clear();
        self.chain.extend(std::iter::successors(Some(last_visit), parent));
        let mut entered = NONE;
        for visit in self.chain.iter().rev().map(|&visit| self.visits[visit as usize]) {
            let gate = graph.gate(visit.port);
            if visit.hop != NONE {
                taut.hop(rules, visit.hop, path);
            } else {
                let (block, exit) = graph.locate(visit.port);
                let (mut face, step) = if entered == NONE {
                    (from.face, self.outset.steps[exit])
                } else {
                    let start = (entered - block.first) as usize;
                    (block.table.gates[start].face, block.table.first_step(start, exit))
                };
                for edge in block.table.way(step) {
                    face = taut.cross(rules, face, edge);
                }
            }
            entered = graph.ports[visit.port as usize].across;
            if entered == NONE {
                entered = visit.port;
            } else if rules.access.rate(graph.locate(entered).0.area)
                == rules.rate(rules.surface.face(gate.face))
            {
                taut.cross(rules, gate.face, gate.edge);
            } else {
                taut.end(rules, gate.face, gate.at, path);
                taut.begin(rules, graph.gate(entered).face, gate.at, path);
            }
        }
        let ((block, entrance), mut face) = (graph.locate(last_port), goal.face);
        for edge in block.table.way(self.approach.steps[entrance]) {
            let crossed = &rules.surface.face(face).edges[edge as usize];
            self.last_stretch.push((crossed.to, crossed.twin));
            face = crossed.to;
        }
        while let Some((face, edge)) = self.last_stretch.pop() {
            taut.cross(rules, face, edge);
        }
        true
    }
}

#[inline]
fn fours(values: &[f32]) -> impl Iterator<Item = Vec4> {
    values.as_chunks().0.iter().map(|&four| Vec4::from(four))
}

#[inline]
fn rate_of(rules: &Rules, block: &Block) -> f32 {
    rules.access.rate(block.area) as f32
}

fn may_leave(rules: &Rules, graph: &Graph, port: u32) -> bool {
    let gate = graph.gate(port);
    let Rules { surface, access, .. } = rules;
    gate.edge == NONE
        || surface.across(surface.face(gate.face), gate.edge as usize, access).is_some()
}
