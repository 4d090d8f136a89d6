//! Finding paths, each by the cheapest means that serves.

mod barriers;
mod bends;
mod field;
mod flood;
mod funnel;
mod hierarchy;
mod path;
mod random;
mod reach;
mod taut;
mod wave;
mod way_out;

use barriers::Barriers;
pub use field::Field;
pub use flood::Flood;
use glam::DVec3;
use hierarchy::GateSearch;
pub(crate) use hierarchy::Indexer;
pub use path::{Corner, Method, Path, PathStatus, Work};
use reach::Reach;
use taut::Taut;
use wave::{Rules, Wave};

use crate::build::BULGE;
use crate::geometry::flat;
use crate::surface::Face;
use crate::{Access, Spot, Surface};

/// Trips that cost more than this many tile widths go by gates. On shorter ones, the spacing of the
/// gates could choose a route that is noticeably too long.
const LONG_TRIP: f64 = 2.0;
/// From this many tile widths, a trip over plain ground tries the gates first. Where they go wrong it is
/// nearly always on the wrong side of a small obstacle, so only a path round one is searched for again.
const MEDIUM_TRIP: f64 = 1.0;
/// An obstacle is small if no part of it is more than this many tile widths from where a path touches it.
const SMALL_OBSTACLE: f64 = 0.4;

/// A request for a path.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Query<'a> {
    /// Where it starts.
    pub from: Spot,
    /// Where it should end.
    pub to: DVec3,
    /// Who is asking.
    pub access: &'a Access,
    /// Segments from wall to wall that this path must not cross, such as a doorway that a player fills.
    pub barriers: &'a [[DVec3; 2]],
}

impl<'a> Query<'a> {
    /// A request with no barriers.
    pub fn new(from: Spot, to: DVec3, access: &'a Access) -> Self {
        Self { from, to, access, barriers: &[] }
    }

    foeman_base::setters! {
        with_barriers(barriers: &'a [[DVec3; 2]]);
    }
}

/// Room to search in. Once it has grown, searches allocate nothing.
///
/// It serves any surface, and no result depends on what it was used for before. It holds one search at
/// a time: asking for another path, a distance or a random point drops one that is pending.
#[derive(Clone, Debug, Default)]
pub struct Search {
    wave: Wave,
    gate_search: GateSearch,
    taut: Taut,
    reach: Reach,
    job: Option<Job>,
    /// What the job was asked with, kept so that it can be resumed.
    access: Access,
    barriers: Vec<[DVec3; 2]>,
    /// For a caller who wants only the distance.
    path: Path,
    /// Faces to draw a random point from, each after the running total of their weights.
    candidates: Vec<(f64, u32)>,
}

/// A search that has begun.
#[derive(Clone, Copy, Debug)]
struct Job {
    from: Spot,
    to: DVec3,
    /// As near to `to` as zones allow.
    goal: Spot,
    status: PathStatus,
    unreachable: bool,
    shortcut: f64,
    edition: u64,
    method: Method,
    /// The cost beyond which the search over faces gives way to the gates.
    horizon: f64,
}

impl Search {
    /// One that has room for most trips from the start. It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    pub fn roomy() -> Self {
        let mut search = Self::default();
        search.wave.make_room(512);
        search.taut.make_room(128);
        search.gate_search.make_room(64);
        search
    }

    /// Finds a path, however much work that takes.
    pub fn find(&mut self, surface: &Surface, query: &Query, path: &mut Path) -> Work {
        self.find_within(surface, query, u32::MAX, path)
    }

    /// Expands at most `budget` nodes. If that is too few the path is [`PathStatus::Pending`], and
    /// [`resume`](Self::resume) carries on.
    pub fn find_within(
        &mut self,
        surface: &Surface,
        query: &Query,
        budget: u32,
        path: &mut Path,
    ) -> Work {
        self.access.clone_from(query.access);
        self.barriers.clear();
        self.barriers.extend(query.barriers.iter().filter(|[a, b]| a.is_finite() && b.is_finite()));
        self.begin(surface, query.from, query.to, budget, path)
    }

    /// Carries on with the search that was left pending. If the surface has changed it starts over.
    /// With none pending, the path is left as it is.
    pub fn resume(&mut self, surface: &Surface, budget: u32, path: &mut Path) -> Work {
        match self.job {
            None => Work::default(),
            Some(job) if job.edition == surface.edition => self.run(surface, job, budget, path),
            Some(job) => self.begin(surface, job.from, job.to, budget, path),
        }
    }

    /// The length of the path, if it is complete.
    pub fn distance(&mut self, surface: &Surface, query: &Query) -> Option<f64> {
        let mut path = std::mem::take(&mut self.path);
        self.find(surface, query, &mut path);
        self.path = path;
        (self.path.status == PathStatus::Complete).then(|| self.path.length())
    }

    /// Whether an agent can get from one spot to another, with the doors as they are. It needs no search.
    pub fn reachable(&mut self, surface: &Surface, from: Spot, to: Spot, access: &Access) -> bool {
        let [Some(from), Some(to)] = [from, to].map(|spot| surface.refresh(spot)) else {
            return false;
        };
        self.reach.flood(surface, access, surface.zone(from.face), Some(surface.zone(to.face)))
    }

    fn begin(
        &mut self,
        surface: &Surface,
        from: Spot,
        to: DVec3,
        budget: u32,
        path: &mut Path,
    ) -> Work {
        self.job = None;
        path.reset(PathStatus::OffMesh);
        let Some(job) = self.aim(surface, from, to) else { return Work::default() };
        let rules = job.rules(surface, &self.access, &self.barriers);
        if is_straight(&rules, job.from, job.goal) {
            path.status = job.status;
            path.corners
                .extend([job.from, job.goal].map(|end| Corner { at: end.point(), link: None }));
            return Work { nodes: 0, method: Method::Line, unreachable: job.unreachable };
        }
        self.wave.begin(&rules, job.from.face, job.from.at);
        self.run(surface, job, budget, path)
    }

    /// Settles where the path is to end.
    fn aim(&mut self, surface: &Surface, from: Spot, to: DVec3) -> Option<Job> {
        let from = surface.refresh(from)?;
        let mut goal = surface.nearest_goal(to)?;
        // Standing on forbidden ground gives no right to a goal on it.
        let is_allowed = !self.access.forbids(surface.face(goal.face).mark.area);
        let wanted = is_allowed.then(|| surface.zone(goal.face));
        let unreachable = !self.reach.flood(surface, &self.access, surface.zone(from.face), wanted);
        if unreachable {
            // One that a door has shut on, or that is on forbidden ground, should not end up there.
            let is_reached = |cluster| self.reach.has(surface.zone_of_cluster(cluster));
            let is_fit = |cluster| is_reached(cluster) && surface.welcomes(cluster, &self.access);
            goal = surface
                .nearest_where(to, f64::INFINITY, is_fit)
                .or_else(|| surface.nearest_where(to, f64::INFINITY, is_reached))?;
        }
        let cheap = surface.hops.iter().filter(|hop| hop.cost < hop.from.at.distance(hop.to.at));
        let shortcuts = cheap.filter(|hop| self.access.takes_link(hop.kind));
        let shortcut = shortcuts
            .map(|hop| hop.cost + hop.to.at.distance(goal.at))
            .fold(f64::INFINITY, f64::min);
        let status = surface.status_at(goal, to);
        let horizon = self.horizon(surface, [from, goal]) * surface.layout.width;
        Some(Job {
            from,
            to,
            goal,
            status,
            unreachable,
            shortcut,
            edition: surface.edition,
            method: Method::Faces,
            horizon,
        })
    }

    /// In tile widths.
    fn horizon(&self, surface: &Surface, ends: [Spot; 2]) -> f64 {
        let [from, goal] = ends.map(|end| surface.face(end.face));
        // Gates are too far apart to find the quickest way out of costly ground, or into it.
        let is_plain = |face: &Face| self.access.rate(face.mark.area) == self.access.rate(0);
        if !(self.barriers.is_empty() && is_plain(from) && is_plain(goal))
            || from.cluster == goal.cluster
        {
            f64::INFINITY
        } else if self.access.has_costs() || !surface.hops.is_empty() {
            LONG_TRIP
        } else {
            MEDIUM_TRIP
        }
    }

    fn run(&mut self, surface: &Surface, mut job: Job, budget: u32, path: &mut Path) -> Work {
        let rules = job.rules(surface, &self.access, &self.barriers);
        let (from, mut end, mut nodes) = (job.from, job.goal, 0);
        if job.method == Method::Faces {
            nodes = self.wave.spread(&rules, budget, job.horizon);
            if !self.wave.is_finished() && self.wave.frontier() > job.horizon {
                job.method = Method::Hierarchy;
                self.gate_search.begin(&rules, from, end);
            }
        }
        let by_gates = job.method == Method::Hierarchy;
        if by_gates {
            nodes += self.gate_search.spread(&rules, budget - nodes);
        }
        let work = Work { nodes, method: job.method, unreachable: job.unreachable };
        let is_finished =
            if by_gates { self.gate_search.is_finished() } else { self.wave.is_finished() };
        self.job = (!is_finished).then_some(job);
        path.reset(PathStatus::Pending);
        if !is_finished {
            return work;
        }
        self.taut.begin(&rules, from.face, from.at, path);
        if !(by_gates && self.gate_search.follow(&rules, [from, end], &mut self.taut, path)) {
            let label;
            (label, end) = self
                .wave
                .arrival
                .map_or_else(|| nearest_reached(&rules, &self.wave, job), |way| (way.1, end));
            self.taut.follow(&rules, &self.wave, label, path);
        }
        self.taut.end(&rules, end.face, end.at, path);
        path.close(end.point());
        path.status = surface.status_at(end, job.to);
        let width = surface.layout.width;
        if by_gates
            && job.horizon < LONG_TRIP * width
            && path.length() < LONG_TRIP * width
            && self.taut.bends_round_obstacle(&rules, SMALL_OBSTACLE * width)
        {
            let again = Job { method: Method::Faces, horizon: f64::INFINITY, ..job };
            let more = self.run(surface, again, budget - nodes, path);
            return Work { nodes: nodes + more.nodes, ..more };
        }
        work
    }
}

impl Job {
    fn rules<'a>(
        &self,
        surface: &'a Surface,
        access: &'a Access,
        barriers: &'a [[DVec3; 2]],
    ) -> Rules<'a> {
        let barriers = Barriers { surface, all: barriers };
        let plain = Rules::new(surface, access);
        Rules { barriers, goal: Some(self.goal), shortcut: self.shortcut, ..plain }
    }
}

impl Surface {
    /// The place nearest to a goal, unless the goal is far outside the level.
    fn nearest_goal(&self, to: DVec3) -> Option<Spot> {
        self.nearest(to, f64::INFINITY).filter(|_| self.ground.grown(self.far()).contains(flat(to)))
    }

    /// A goal that the body could stand on may be just off the surface, whose round corners are polygons.
    fn status_at(&self, end: Spot, to: DVec3) -> PathStatus {
        let slack = 1.2 * BULGE * self.size.radius + 2.0 * self.layout.least_radius();
        let is_there = end.at.distance(flat(to)) <= slack
            && self.off_floor(end, to) <= 0.25 * self.size.height;
        if is_there { PathStatus::Complete } else { PathStatus::Partial }
    }
}

/// Whether nothing could be better than walking straight there.
fn is_straight(rules: &Rules, from: Spot, goal: Spot) -> bool {
    let ray = rules.surface.ray(from, goal.at, rules.access);
    let tolerance = rules.surface.tolerance();
    ray.wall.is_none()
        && ray.extra_cost <= tolerance
        && (ray.end.face == goal.face
            || (ray.end.height - goal.height).abs() <= 0.25 * rules.surface.size.height)
        && from.at.distance(goal.at) <= rules.shortcut
        && !rules.barriers.cross(from.at, goal.at)
}

/// When barriers have cut the goal off: the label and the place that come nearest to it.
fn nearest_reached(rules: &Rules, wave: &Wave, job: Job) -> (u32, Spot) {
    let (mut best, mut least) = ((0, job.from), f64::INFINITY);
    for (label, number) in wave.labels.iter().zip(0..) {
        let (face, inside) = (rules.surface.face(label.face), wave.inside(label.funnel));
        let towards = rules.barriers.clip(face, inside, [inside, face.closest(flat(job.to))]);
        let end = rules.surface.spot(label.face, towards.map_or(inside, |[_, end]| end));
        let distance = end.at.distance(flat(job.to)) + rules.surface.off_floor(end, job.to);
        if distance < least {
            (best, least) = ((number, end), distance);
        }
    }
    (wave.best_at(rules, best.1.face, best.1.at).map_or(best.0, |way| way.1), best.1)
}
