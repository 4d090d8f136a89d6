//! One search for one body, which may take several steps.

use foeman_nav::{Level, Path, PathStatus, Query, Search, Spot, Work};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::shared::SharedGoals;
use crate::agent::Agent;
use crate::id::BodyId;
use crate::memory::Scratch;
use crate::outbox::Outbox;
use crate::place::Terrain;
use crate::plane::split;
use crate::route::{Need, Role, RoutePool, Waypoint};

/// How far, in radii, a route keeps from a corner when there is room.
const CORNER_MARGIN: f64 = 0.4;

/// A route is of no use if, during its search, the goal moved by more than this share of its length.
const STRAY_SHARE: f64 = 0.3;
/// A way round a queue that takes more nodes than this to find is too long to be worth it.
const BYPASS_NODES: u32 = 1500;
/// A worker has room for a route of so many corners from the start.
const USUAL_CORNERS: usize = 64;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Worker {
    request: Option<Request>,
    barriers: Vec<[DVec3; 2]>,
    /// What its last run did.
    #[serde(skip)]
    pub(super) work: Work,
    #[serde(skip)]
    buffers: Scratch<SearchBuffers>,
}

/// What was asked. It stays as it is while the body and its goal move on, so that a goal which is
/// sent again every tick does not keep the search from ending.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Request {
    body: BodyId,
    need: Need,
    /// None if the body is far from any ground, or has nowhere to go.
    from: Option<Spot>,
    to: DVec3,
    /// For a repair, the waypoint at which it joins the route.
    joins: Option<usize>,
    /// The shared field from which the route can be read.
    field: Option<usize>,
    revision: u64,
    /// Nodes expanded so far.
    spent: u32,
}

struct SearchBuffers {
    search: Search,
    path: Path,
    points: Vec<Waypoint>,
}

/// A request that has been answered.
pub(super) struct Served {
    pub(super) is_repair: bool,
    pub(super) nodes: u32,
    pub(super) corners: usize,
}

impl Request {
    fn new(level: &Level, agent: &Agent) -> Self {
        let (itinerary, journey) = (&agent.itinerary, agent.task.journey());
        let is_repair = itinerary.need == Need::Repair && !itinerary.route.is_empty();
        let target = is_repair.then(|| itinerary.repair_target(agent.def.radius));
        Self {
            body: agent.id,
            need: itinerary.need,
            from: journey.and(agent.start_of_search()),
            to: target.map(|target| target.1).or(journey.map(|it| it.goal)).unwrap_or_default(),
            joins: target.map(|target| target.0),
            field: None,
            revision: level.revision(),
            spent: 0,
        }
    }
}

impl Worker {
    pub(super) fn body(&self) -> Option<BodyId> {
        self.request.map(|request| request.body)
    }

    pub(super) fn take(&mut self, level: &Level, agent: &Agent, field: Option<usize>) {
        self.request = Some(Request { field, ..Request::new(level, agent) });
        self.barriers.clone_from(&agent.itinerary.barriers);
    }

    pub(super) fn free(&mut self) {
        self.request = None;
    }

    /// Whether the body still wants what is being looked for.
    pub(super) fn still_serves(&self, agent: &Agent) -> bool {
        let (Some(request), itinerary) = (self.request, &agent.itinerary) else { return false };
        let is_ahead = |joins: usize| {
            let (route, ahead) =
                (&itinerary.route, joins.checked_sub(itinerary.route.next_index()));
            ahead.and_then(|i| route.ahead().get(i)).is_some_and(|p| p.point() == request.to)
        };
        itinerary.searching
            && itinerary.need == request.need
            && itinerary.barriers == self.barriers
            && agent.crossing.is_none()
            && request.joins.is_none_or(is_ahead)
    }

    /// Searches on for up to `budget` nodes.
    pub(super) fn run(&mut self, level: &Level, agent: &Agent, shared: &SharedGoals, budget: u32) {
        let Some(request) = &mut self.request else { return };
        let mut budget =
            if agent.itinerary.bypass.is_some() { budget.min(BYPASS_NODES + 1) } else { budget };
        if request.revision != level.revision() {
            // It must start over. With twice the work each time, it ends even if the level changes
            // in every step; the steps that follow pay for that.
            budget = budget.max(request.spent.saturating_mul(2));
            *request = Request::new(level, agent);
        }
        let (terrain, (buffers, is_new)) = (agent.terrain(level), self.buffers.open());
        let (surface, SearchBuffers { search, path, .. }) = (terrain.surface, &mut *buffers);
        let Some(from) = request.from else {
            path.corners.clear();
            (path.status, self.work) = (PathStatus::OffMesh, Work::default());
            return buffers.points.clear();
        };
        let read = request.field.take().and_then(|index| {
            let (field, goal) = shared.field(index)?;
            Some((search.read(surface, field, from, path)?, goal))
        });
        let barriers = &self.barriers[..];
        let query = Query::new(from, request.to, terrain.access).with_barriers(barriers);
        self.work = match read {
            Some((work, goal)) if path.status != PathStatus::Pending => {
                request.to = goal;
                work
            }
            _ if request.spent == 0 => search.find_within(surface, &query, budget, path),
            _ => {
                if is_new {
                    search.find_within(surface, &query, request.spent, path);
                }
                search.resume(surface, budget, path)
            }
        };
        request.spent += self.work.nodes;
        buffers.lay_waypoints(terrain);
    }

    /// Hands the route to the body and frees the worker, unless the search is still going.
    pub(super) fn deliver(
        &mut self,
        agent: &mut Agent,
        pool: &RoutePool,
        outbox: &mut Outbox,
    ) -> Option<Served> {
        let SearchBuffers { path, points, .. } = self.buffers.get()?;
        let is_bypass = agent.itinerary.bypass.is_some();
        let is_over = |request: &mut Request| {
            path.status != PathStatus::Pending || is_bypass && request.spent > BYPASS_NODES
        };
        let request = self.request.take_if(is_over)?;
        agent.itinerary.searching = false;
        let near = STRAY_SHARE * path.length() + 2.0 * agent.def.radius;
        let has_strayed = request.spent > 0
            && agent.task.journey().is_some_and(|now| now.goal.distance(request.to) > near);
        match request.joins {
            Some(index) => agent.take_repair(index, points, path.status, pool, outbox),
            None if is_bypass => agent.take_plan(points, path.status, pool, outbox),
            None if has_strayed => agent.itinerary.ask_again(agent.id, outbox),
            None => {
                agent.take_plan(points, path.status, pool, outbox);
                // If the goal has moved since, the route's end is moved after it in the usual way.
                (agent.itinerary.leads_to, agent.itinerary.planned_for) = (request.to, request.to);
            }
        }
        let is_repair = request.joins.is_some();
        agent.itinerary.searches += u64::from(!is_repair && request.spent > 0);
        Some(Served { is_repair, nodes: request.spent, corners: points.len() })
    }
}

impl Default for SearchBuffers {
    fn default() -> Self {
        let mut path = Path::default();
        path.corners.reserve(USUAL_CORNERS);
        Self { search: Search::roomy(), path, points: Vec::with_capacity(USUAL_CORNERS) }
    }
}

impl SearchBuffers {
    fn lay_waypoints(&mut self, terrain: Terrain) {
        self.points.clear();
        let corners = &self.path.corners;
        for (i, corner) in corners.iter().enumerate() {
            let role = corner.link.map_or(Role::Corner, Role::Link);
            let mut point = Waypoint { role, ..Waypoint::new(corner.at) };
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
        if terrain.wall(spot, -outwards, margin).is_none() {
            corner.role = Role::Pinned;
        }
        corner.at += outwards * 0.5 * terrain.room(spot, outwards, 2.0 * margin);
    }
}

impl Worker {
    pub(super) fn is_sound(&self) -> bool {
        self.request.is_none_or(|request| request.spent < u32::MAX / 2)
    }
}
