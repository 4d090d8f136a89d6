//! The way of a bot that keeps out of light and view. It knows where the guards are and where they are
//! walking, as a player who has watched them does.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use foeman::nav::{Access, Flood, Spot, Surface, plane::raised};
use foeman::{AgentId, DVec3, Pose, World};
use glam::Vec3Swizzles;

use super::game::{CROUCH, Game};
use crate::stage::Walk;

/// Metres between the points that it plans over, unless that would make more than `MOST_POINTS`.
const SPACING: f64 = 1.0;
const MOST_POINTS: usize = 4000;
/// Seconds between plans.
const EVERY: f64 = 0.5;
/// It minds each guard where it is now, and where it will be after so many seconds.
const FORESIGHT: [f64; 3] = [1.5, 3.0, 5.0];
/// It minds a guard that could turn round and see it this much, beside one that is looking.
const MAY_TURN: f64 = 0.15;
/// The extra cost of a metre in full light, and of a metre in which a guard's meter gains 1 a second.
const LIGHT: f64 = 3.0;
const RISK: f64 = 60.0;
/// Metres that it keeps from a guard, and beyond its footsteps.
const BERTH: f64 = 2.5;
/// It waits while the next so many points add up to more than this risk.
const LOOKS_AHEAD: usize = 10;
const TOO_RISKY: f64 = 0.5;
/// After so many seconds of waiting, it goes on for so many whatever the risk.
const PATIENCE: (f64, f64) = (20.0, 6.0);

/// What it plans from.
pub(super) struct Thief<'a> {
    pub(super) id: AgentId,
    pub(super) here: Spot,
    /// How far its walking is heard.
    pub(super) footsteps: f64,
    pub(super) surface: &'a Surface,
    pub(super) game: &'a Game,
}

#[derive(Default)]
pub(super) struct Sneak {
    graph: Graph,
    /// The points ahead; the next is last.
    way: Vec<DVec3>,
    next_plan: f64,
    waiting_since: Option<f64>,
    pub(super) is_crouched: bool,
}

/// Points on the ground that can be reached, each with those that it has a straight walk to.
#[derive(Default)]
struct Graph {
    revision: Option<u64>,
    points: Vec<DVec3>,
    neighbours: Vec<Vec<usize>>,
    spacing: f64,
}

struct Guard {
    id: AgentId,
    /// Where it stands and a point that it faces: now, and at each moment of `FORESIGHT` if it walks.
    poses: Vec<[DVec3; 2]>,
}

impl Guard {
    fn of(pose: Pose<'_>, world: &World) -> Self {
        let route: Vec<_> = world.route_ahead(pose.agent).into_iter().flatten().collect();
        let (walk, speed) = (Walk::new(pose.at, &route, false), pose.velocity.length());
        let later = FORESIGHT.iter().filter(|_| speed > 0.0).map(|seconds| {
            let (before, at) = (walk.at(speed * (seconds - EVERY)), walk.at(speed * seconds));
            [at, 2.0 * at - before]
        });
        Self {
            id: pose.agent,
            poses: [[pose.at, pose.at + raised(pose.facing, 0.0)]]
                .into_iter()
                .chain(later)
                .collect(),
        }
    }
}

impl Sneak {
    /// The point to walk to now; none while it waits.
    pub(super) fn next_point(&mut self, thief: &Thief<'_>, goal: DVec3) -> Option<DVec3> {
        let (now, here) = (thief.game.clock.time(), thief.here.point());
        if now >= self.next_plan {
            self.next_plan = now + EVERY;
            self.plan(thief, goal);
        }
        while self.way.pop_if(|next| next.distance(here) < self.graph.spacing / 2.0).is_some() {}
        let waits = self.waiting_since.is_some_and(|since| now - since < PATIENCE.0);
        (!waits).then(|| self.way.last().copied().unwrap_or(goal))
    }

    fn plan(&mut self, thief: &Thief<'_>, goal: DVec3) {
        let (world, here, now) = (&thief.game.world, thief.here.point(), thief.game.clock.time());
        if self.graph.revision != Some(world.level().revision()) {
            self.graph = Graph::around(thief);
        }
        let enemies = world
            .poses()
            .filter(|it| it.behavior.is_some() && world.is_hostile(it.agent, thief.id));
        let guards: Vec<_> = enemies.map(|it| Guard::of(it, world)).collect();
        let risk = |at| thief.risk(at, &guards);
        let if_turned =
            |at| guards.iter().map(|it| thief.gain(it.id, [it.poses[0][0], at], at)).sum::<f64>();
        let light = |at: DVec3| {
            world.light_at(at + DVec3::Y * thief.meter()).unwrap_or(0.0) - world.ambient_light()
        };
        self.way = self.graph.cheapest_way(thief, goal, |at| {
            1.0 + LIGHT * light(at) + RISK * (risk(at) + MAY_TURN * if_turned(at))
        });

        let is_caught = world.awareness_of(thief.id) >= 1.0;
        let ahead: f64 = self.way.iter().rev().take(LOOKS_AHEAD).map(|&at| risk(at)).sum();
        let is_near = |it: &Guard| {
            it.poses[0][0].distance(here) < thief.footsteps + BERTH * thief.meter() / 2.0
        };
        let should_wait = !is_caught && ahead > TOO_RISKY && risk(here) == 0.0;
        // Creeping through a guard's view fills its meter as much as walking does, and takes longer.
        self.is_crouched = should_wait || !is_caught && guards.iter().any(is_near);
        self.waiting_since = match self.waiting_since {
            Some(since) if (PATIENCE.0..PATIENCE.0 + PATIENCE.1).contains(&(now - since)) => {
                Some(since)
            }
            Some(since) if should_wait && now - since < PATIENCE.0 => Some(since),
            _ => should_wait.then_some(now),
        };
    }
}

impl Thief<'_> {
    fn meter(&self) -> f64 {
        self.game.world.cast().units_per_meter()
    }

    /// What the meter of a guard in a pose would gain in a second, if the thief crouched at a point.
    fn gain(&self, guard: AgentId, [from, faces]: [DVec3; 2], at: DVec3) -> f64 {
        /// Seconds that stand for being noticed at once.
        const AT_ONCE: f64 = 0.3;
        let crouch = self.game.roster.find(self.id).map(|it| CROUCH * it.height);
        let noticed_in = self.game.world.time_to_notice((guard, from, faces), self.id, at, crouch);
        let is_too_near = from.distance(at) < BERTH * self.meter();
        noticed_in.map_or(0.0, |it| 1.0 / it.max(AT_ONCE)).max(is_too_near.into())
    }

    /// The gains of all guards, each in its worst pose.
    fn risk(&self, at: DVec3, guards: &[Guard]) -> f64 {
        let worst = |guard: &Guard| {
            guard.poses.iter().map(|&pose| self.gain(guard.id, pose, at)).fold(0.0, f64::max)
        };
        guards.iter().map(worst).sum()
    }

    fn has_straight_walk(&self, from: Spot, to: DVec3) -> bool {
        let ray = self.surface.ray(from, to.xz(), &Access::default());
        ray.wall.is_none() && (ray.end.point().y - to.y).abs() < self.meter()
    }
}

impl Graph {
    fn around(thief: &Thief<'_>) -> Self {
        let (mut flood, access) = (Flood::default(), Access::default().with_link_kinds(0));
        let flooded = flood.spread(thief.surface, thief.here, f64::INFINITY, &access);
        let (samples, spacing) = flooded.samples(SPACING * thief.meter(), MOST_POINTS);
        let points: Vec<DVec3> = samples.into_iter().map(|it| it.0).collect();
        let square = |at: DVec3| (at.xz() / spacing).round().as_i64vec2().to_array();
        let mut squares = BTreeMap::<_, Vec<usize>>::new();
        points
            .iter()
            .enumerate()
            .for_each(|(index, &at)| squares.entry(square(at)).or_default().push(index));
        let neighbours_of = |&at: &DVec3| {
            let ([x, z], from) = (square(at), thief.surface.nearest(at, spacing));
            let near = (x - 1..=x + 1)
                .flat_map(|x| squares.range([x, z - 1]..=[x, z + 1]))
                .flat_map(|it| it.1);
            near.copied()
                .filter(|&other| {
                    from.is_some_and(|from| thief.has_straight_walk(from, points[other]))
                })
                .collect()
        };
        let neighbours = points.iter().map(neighbours_of).collect();
        Self { revision: Some(thief.game.world.level().revision()), neighbours, points, spacing }
    }

    /// A* with a cost for each unit of length. The goal's end comes first. Empty if there is no way.
    fn cheapest_way(
        &self,
        thief: &Thief<'_>,
        goal: DVec3,
        cost: impl Fn(DVec3) -> f64,
    ) -> Vec<DVec3> {
        let (here, count) = (thief.here.point(), self.points.len());
        let nearer = |a: &usize, b: &usize| {
            self.points[*a].distance(goal).total_cmp(&self.points[*b].distance(goal))
        };
        let Some(end) = (0..count).min_by(nearer) else { return Vec::new() };
        let (mut rates, mut best) = (vec![None; count], vec![(f64::INFINITY, None); count]);
        let mut open = BinaryHeap::new();
        let is_start = |&index: &usize| {
            self.points[index].distance(here) < 1.5 * self.spacing
                && thief.has_straight_walk(thief.here, self.points[index])
        };
        let mut steps: Vec<_> =
            (0..count).filter(is_start).map(|index| (index, None, here, 0.0)).collect();
        loop {
            for (index, parent, from, spent) in steps.drain(..) {
                let at = self.points[index];
                let total =
                    spent + at.distance(from) * *rates[index].get_or_insert_with(|| cost(at));
                if total < best[index].0 {
                    best[index] = (total, parent);
                    open.push(Reverse(((total + at.distance(goal)).to_bits(), index)));
                }
            }
            let Some(Reverse((_, index))) = open.pop() else { return Vec::new() };
            if index == end {
                return std::iter::successors(Some(end), |&it| best[it].1)
                    .map(|it| self.points[it])
                    .collect();
            }
            steps.extend(
                self.neighbours[index]
                    .iter()
                    .map(|&next| (next, Some(index), self.points[index], best[index].0)),
            );
        }
    }
}
