//! Serves requests for routes in the order they came, within a budget of work for each step.

use std::collections::VecDeque;

use foeman_nav::{Level, Path, PathStatus, Query, Search};
use glam::DVec2;

use super::{Need, Waypoint};
use crate::agent::Agent;
use crate::bodies::{Bodies, BodyId, Slot};
use crate::parallel;
use crate::place::Terrain;
use crate::plane::split;
use crate::report::Counters;
use crate::scene::Outbox;

/// Searches run side by side. The budget is checked between batches.
const BATCH: usize = 8;
/// What a search costs before it visits any node, counted in nodes.
const OVERHEAD: u64 = 16;
/// How far, in radii, a route keeps from a corner when there is room.
const CORNER_MARGIN: f64 = 0.4;

#[derive(Default)]
pub(crate) struct Planner {
    plans: VecDeque<BodyId>,
    repairs: VecDeque<BodyId>,
    /// Work that a step did beyond its budget, which the next steps pay off.
    debt: u64,
    jobs: Vec<Job>,
}

#[derive(Default)]
struct Job {
    slot: usize,
    search: Search,
    path: Path,
    points: Vec<Waypoint>,
    /// For a repair, the waypoint at which it joins the route.
    joins: Option<usize>,
    status: Option<PathStatus>,
    nodes: u64,
}

impl Clone for Planner {
    fn clone(&self) -> Self {
        let (plans, repairs) = (self.plans.clone(), self.repairs.clone());
        Self { plans, repairs, debt: self.debt, jobs: Vec::new() }
    }
}

impl Planner {
    pub(crate) fn queued(&self) -> usize {
        self.plans.len() + self.repairs.len()
    }

    pub(crate) fn grant(&mut self, budget: u64) {
        self.debt = self.debt.saturating_sub(budget);
    }

    pub(crate) fn serve(
        &mut self,
        level: &Level,
        bodies: &mut Bodies,
        budget: u64,
        outbox: &mut Outbox,
        counters: &mut Counters,
    ) {
        self.plans.extend(outbox.plans.drain(..));
        self.repairs.extend(outbox.repairs.drain(..));
        self.jobs.resize_with(BATCH, Job::default);
        while self.debt < budget && self.queued() > 0 {
            let count = self.fill_batch(bodies);
            let slots = &bodies.slots;
            parallel::each(&mut self.jobs[..count], |_, job| {
                if let Some(agent) = slots[job.slot].agent() {
                    job.run(level, agent);
                }
            });
            for job in &self.jobs[..count] {
                let Some(agent) = bodies.slots[job.slot].agent_mut() else { continue };
                self.debt += job.nodes + OVERHEAD;
                counters.nodes += job.nodes;
                let status = job.status.unwrap_or(PathStatus::OffMesh);
                if let Some(index) = job.joins {
                    counters.repairs += 1;
                    agent.take_repair(index, &job.points, status, outbox);
                } else {
                    counters.routes += 1;
                    agent.take_plan(&job.points, status, outbox);
                }
            }
        }
    }

    /// Takes from the two queues by turns, so that neither can starve the other.
    fn fill_batch(&mut self, bodies: &Bodies) -> usize {
        let mut count = 0;
        while count < BATCH && self.queued() > 0 {
            let repair = self.plans.is_empty() || count % 2 == 0 && !self.repairs.is_empty();
            let (queue, need) = if repair {
                (&mut self.repairs, Need::Repair)
            } else {
                (&mut self.plans, Need::Plan)
            };
            let Some(id) = queue.pop_front() else { break };
            let agent = bodies.get(id).ok().and_then(Slot::agent);
            if agent.is_some_and(|agent| agent.itinerary.need == need)
                && self.jobs[..count].iter().all(|job| job.slot != id.index())
            {
                self.jobs[count].slot = id.index();
                count += 1;
            }
        }
        count
    }
}

impl Job {
    fn run(&mut self, level: &Level, agent: &Agent) {
        let (terrain, itinerary) = (agent.terrain(level), &agent.itinerary);
        (self.joins, self.status, self.nodes) = (None, None, 0);
        self.points.clear();
        let (Some(from), Some(journey)) = (agent.start_of_search(), agent.task.journey()) else {
            return;
        };
        let mut to = journey.goal;
        if itinerary.need == Need::Repair && !itinerary.route.is_empty() {
            let (index, point) = itinerary.repair_target(terrain.radius);
            (self.joins, to) = (Some(index), point);
        }
        let mut query = Query::new(from, to, terrain.access);
        query.barriers = &itinerary.barriers;
        self.nodes = self.search.find(terrain.surface, &query, &mut self.path).nodes as u64;
        self.status = Some(self.path.status);

        let corners = &self.path.corners;
        for (i, corner) in corners.iter().enumerate() {
            let mut point = Waypoint { link: corner.link, ..Waypoint::new(corner.at) };
            if let Some([before, _, after]) = corners.get(i.wrapping_sub(1)..i + 2)
                && before.link.is_none()
                && corner.link.is_none()
            {
                stand_off(&mut point, Waypoint::new(before.at), Waypoint::new(after.at), terrain);
            }
            self.points.push(point);
        }
    }
}

/// Moves a corner out from its wall, by no more than half the room, so that the body does not
/// brush the wall as it turns.
fn stand_off(corner: &mut Waypoint, before: Waypoint, after: Waypoint, terrain: Terrain) {
    let incoming = split(corner.at - before.at, DVec2::ZERO).0;
    let outgoing = split(after.at - corner.at, DVec2::ZERO).0;
    let (outwards, bend) = split(incoming - outgoing, DVec2::ZERO);
    if let Some(spot) = terrain.nearest(corner.point(), 0.1).filter(|_| bend > 1e-9) {
        let margin = CORNER_MARGIN * terrain.radius;
        // With no wall on its inside, the corner is there to keep off costly ground.
        corner.pinned = terrain.wall(spot, -outwards, margin).is_none();
        corner.at += outwards * 0.5 * terrain.room(spot, outwards, 2.0 * margin);
    }
}
