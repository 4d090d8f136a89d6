//! The search for long trips: from gate to gate, over lengths that were worked out beforehand.
//!
//! The gates only choose the corridor. The path is then pulled tight, and need not pass through them.

mod graph;
mod landmarks;
mod table;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) use graph::Graph;
use landmarks::Marks;
pub(crate) use table::Table;

use super::taut::Taut;
use super::wave::{Rules, Wave};
use crate::surface::NONE;
use crate::{Path, Spot};

/// Estimates are inflated by this, which spares the many routes that all but tie.
const HASTE: f32 = 1.01;

/// The best way to a node so far.
#[derive(Clone, Copy, Debug)]
struct Visit {
    /// The port on the side from which it was reached.
    port: u32,
    /// The visit before, or `NONE` from the start.
    parent: u32,
    /// The hop by which it was reached, or `NONE`.
    hop: u32,
    estimate: f32,
    is_closed: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Trek {
    /// Over the start's cluster, and backwards over the goal's.
    outset: Wave,
    approach: Wave,
    has_set_out: bool,
    /// For each node: infinite until it is visited, and negative once it is closed.
    costs: Vec<f32>,
    /// For each node that has a cost.
    visits: Vec<Visit>,
    touched: Vec<u32>,
    open: BinaryHeap<Reverse<u64>>,
    /// For each gate of the goal's cluster, the cost to the goal and the label of the way.
    to_goal: Vec<(f32, u32)>,
    goal_marks: Marks,
    /// The cost of the best way so far, the node from which it enters the goal's cluster, and the port.
    arrival: Option<(f32, u32, u32)>,
    chain: Vec<u32>,
}

/// The rules for the waves at the two ends.
fn end_rules<'a>(rules: &Rules<'a>, from: Spot, goal: Spot) -> [Rules<'a>; 2] {
    [(from, false), (goal, true)].map(|(end, backward)| Rules {
        cluster: Some(rules.surface.face(end.face).cluster),
        backward,
        ..Rules::new(rules.surface, rules.access)
    })
}

impl Trek {
    /// The two must be in different clusters.
    pub(super) fn begin(&mut self, rules: &Rules, from: Spot, goal: Spot) {
        let [outward, inward] = end_rules(rules, from, goal);
        self.outset.begin(&outward, from.face, from.at);
        self.approach.begin(&inward, goal.face, goal.at);
        let count = self.costs.len().max(rules.surface.graph().node_count);
        self.touched.drain(..).for_each(|node| self.costs[node as usize] = f32::INFINITY);
        self.costs.resize(count, f32::INFINITY);
        self.visits.resize(
            count,
            Visit { port: NONE, parent: NONE, hop: NONE, estimate: 0.0, is_closed: false },
        );
        self.open.clear();
        (self.has_set_out, self.arrival) = (false, None);
    }

    pub(super) fn is_finished(&self) -> bool {
        let frontier =
            self.open.peek().map_or(f32::INFINITY, |entry| f32::from_bits((entry.0 >> 32) as u32));
        self.has_set_out && frontier >= self.arrival.map_or(f32::INFINITY, |arrival| arrival.0)
    }

    /// Expands up to `budget` labels and nodes, and says how many.
    pub(super) fn spread(&mut self, rules: &Rules, from: Spot, goal: Spot, budget: u32) -> u32 {
        let graph = rules.surface.graph();
        let [outward, inward] = end_rules(rules, from, goal);
        let mut spent = self.outset.spread(&outward, budget, f64::INFINITY);
        spent += self.approach.spread(&inward, budget - spent, f64::INFINITY);
        if !self.has_set_out && self.outset.is_finished() && self.approach.is_finished() {
            self.set_out(rules, graph, from, goal);
        }
        while spent < budget && !self.is_finished() {
            let Some(Reverse(entry)) = self.open.pop() else { break };
            let node = entry as u32;
            if !std::mem::replace(&mut self.visits[node as usize].is_closed, true) {
                spent += 1;
                self.expand(rules, graph, goal, node);
            }
        }
        spent
    }

    fn set_out(&mut self, rules: &Rules, graph: &Graph, from: Spot, goal: Spot) {
        let [outward, inward] = end_rules(rules, from, goal);
        let [first, last] = [from, goal].map(|end| graph.block_of(rules.surface, end.face));
        self.has_set_out = true;
        self.to_goal.clear();
        self.goal_marks.fill(f32::INFINITY);
        for (gate, port) in last.table.gates.iter().zip(last.first as usize..) {
            let (cost, label) =
                self.approach.best_at(&inward, gate.face, gate.at).unwrap_or((f64::INFINITY, 0));
            self.to_goal.push((cost as f32, label));
            if let Some(marks) = graph.landmarks.get(graph.nodes[port] as usize) {
                let length = (cost / rules.access.rate(last.area)) as f32;
                self.goal_marks
                    .iter_mut()
                    .zip(marks)
                    .for_each(|(own, mark)| *own = own.min(mark + length));
            }
        }
        for (gate, port) in first.table.gates.iter().zip(first.first..) {
            let way = self
                .outset
                .best_at(&outward, gate.face, gate.at)
                .filter(|_| may_leave(rules, graph, port));
            if let Some((cost, _)) = way {
                self.offer(rules, graph, goal, cost as f32, [port, NONE, NONE]);
            }
        }
    }

    fn expand(&mut self, rules: &Rules, graph: &Graph, goal: Spot, node: u32) {
        let visit = self.visits[node as usize];
        let cost = std::mem::replace(&mut self.costs[node as usize], -1.0);
        let mut port = graph.ports[visit.port as usize].across;
        if port == NONE {
            port = visit.port;
            for (number, hop) in rules.surface.hops_at(graph.gate(port).face) {
                let [start, end] = graph.hops[number as usize];
                if start == port && rules.surface.admits_hop(hop, rules.access) {
                    self.offer(rules, graph, goal, cost + hop.cost as f32, [end, node, number]);
                }
            }
        }
        let (block, gate) = graph.locate(port);
        if block.cluster == rules.surface.face(goal.face).cluster {
            let total = cost + self.to_goal[gate].0;
            if self.arrival.is_none_or(|best| total < best.0) {
                self.arrival = Some((total, node, port));
            }
        }
        let rate = rules.access.rate(block.area) as f32;
        let nodes = &graph.nodes[block.first as usize..];
        for ((&length, &other), port) in
            block.table.lengths_from(gate).iter().zip(nodes).zip(block.first..)
        {
            let cost = cost + rate * length;
            if cost < self.costs[other as usize]
                && (block.is_plain || may_leave(rules, graph, port))
            {
                self.offer(rules, graph, goal, cost, [port, node, NONE]);
            }
        }
    }

    #[inline]
    fn offer(
        &mut self,
        rules: &Rules,
        graph: &Graph,
        goal: Spot,
        cost: f32,
        [port, parent, hop]: [u32; 3],
    ) {
        let node = graph.nodes[port as usize];
        let (known, visit) = (&mut self.costs[node as usize], &mut self.visits[node as usize]);
        if cost >= *known {
            return;
        }
        if *known == f32::INFINITY {
            self.touched.push(node);
            let straight =
                graph.ports[port as usize].at.distance(goal.at).min(rules.shortcut) as f32;
            let marked = graph
                .landmarks
                .get(node as usize)
                .map_or(0.0, |own| landmarks::bound(own, &self.goal_marks));
            visit.estimate = HASTE * straight.max(marked);
        }
        (*known, *visit) =
            (cost, Visit { port, parent, hop, estimate: visit.estimate, is_closed: false });
        self.open
            .push(Reverse(u64::from((cost + visit.estimate).to_bits()) << 32 | u64::from(node)));
    }

    /// Adds the way that was found to a path that has been begun; says whether there was one.
    pub(super) fn follow(
        &mut self,
        rules: &Rules,
        [from, goal]: [Spot; 2],
        taut: &mut Taut,
        path: &mut Path,
    ) -> bool {
        let Some((_, last_node, last_port)) = self.arrival else { return false };
        let (graph, [outward, inward]) = (rules.surface.graph(), end_rules(rules, from, goal));
        let parent =
            |&node: &u32| Some(self.visits[node as usize].parent).filter(|&parent| parent != NONE);
        self.chain.clear();
        self.chain.extend(std::iter::successors(Some(last_node), parent));
        let mut entered = NONE;
        for visit in self.chain.iter().rev().map(|&node| self.visits[node as usize]) {
            let gate = graph.gate(visit.port);
            if visit.hop != NONE {
                taut.hop(rules, visit.hop, path);
            } else if entered == NONE {
                let label =
                    self.outset.best_at(&outward, gate.face, gate.at).map_or(0, |way| way.1);
                taut.follow(&outward, &self.outset, label, path);
            } else {
                let (block, start) = graph.locate(entered);
                let mut face = block.table.gates[start].face;
                for edge in block.table.way(start, (visit.port - block.first) as usize) {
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
        taut.follow(&inward, &self.approach, self.to_goal[graph.locate(last_port).1].1, path);
        true
    }
}

fn may_leave(rules: &Rules, graph: &Graph, port: u32) -> bool {
    let gate = graph.gate(port);
    gate.edge == NONE
        || rules
            .surface
            .across(rules.surface.face(gate.face), gate.edge as usize, rules.access)
            .is_some()
}
