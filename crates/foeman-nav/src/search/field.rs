use glam::DVec3;

use super::reach::Reach;
use super::taut::Taut;
use super::wave::{Rules, Wave};
use super::{Method, Path, PathStatus, Search, Work};
use crate::{Access, Spot, Surface};

/// The ways to one goal from everywhere: one search that many agents share.
///
/// It spreads outwards from the goal as far as it is told to, and a path is then read from it for
/// about the cost of copying one. It goes stale when the level changes, and is then aimed again.
#[derive(Clone, Debug, Default)]
pub struct Field {
    wave: Wave,
    access: Access,
    aim: Option<Aim>,
}

#[derive(Clone, Copy, Debug)]
struct Aim {
    to: DVec3,
    goal: Spot,
    edition: u64,
}

impl Field {
    /// Starts afresh, for agents with this access. Returns false if the goal is far from any floor.
    pub fn aim(&mut self, surface: &Surface, to: DVec3, access: &Access) -> bool {
        self.access.clone_from(access);
        self.aim = surface.nearest_goal(to).map(|goal| Aim { to, goal, edition: surface.edition });
        if let Some(Aim { goal, .. }) = self.aim {
            self.wave.begin(&rules(surface, access), goal.face, goal.at);
        }
        self.aim.is_some()
    }

    /// The goal that it was aimed at, unless the surface has changed since or is another one.
    pub fn goal(&self, surface: &Surface) -> Option<DVec3> {
        self.current(surface).map(|aim| aim.to)
    }

    /// Expands at most `budget` nodes. It uses fewer only when it has spread everywhere, or is stale.
    pub fn grow(&mut self, surface: &Surface, budget: u32) -> Work {
        let rules = rules(surface, &self.access);
        let nodes = if self.current(surface).is_some() {
            self.wave.spread(&rules, budget, f64::INFINITY)
        } else {
            0
        };
        Work { nodes, method: Method::Field, unreachable: false }
    }

    /// Grows until it covers all ways of up to this cost, or has spent `budget` nodes.
    pub(crate) fn grow_to(&mut self, surface: &Surface, budget: u32, cost: f64) {
        if self.current(surface).is_some() {
            self.wave.spread(&rules(surface, &self.access), budget, cost);
        }
    }

    /// Whether growing it would add nothing. A spot with no cost then has no way to the goal.
    pub fn is_finished(&self) -> bool {
        self.aim.is_none() || self.wave.is_finished()
    }

    /// The cost of the way from a spot to the goal, once the field has spread that far.
    pub fn cost(&self, surface: &Surface, from: Spot) -> Option<f64> {
        self.way(surface, surface.refresh(from)?).map(|way| way.0)
    }

    fn current(&self, surface: &Surface) -> Option<Aim> {
        self.aim.filter(|aim| aim.edition == surface.edition)
    }

    fn way(&self, surface: &Surface, from: Spot) -> Option<(f64, u32)> {
        self.current(surface)?;
        self.wave
            .best_at(&rules(surface, &self.access), from.face, from.at)
            .filter(|way| way.0 <= self.wave.frontier())
    }

    fn read(
        &self,
        surface: &Surface,
        from: Spot,
        scratch: (&mut Taut, &mut Reach),
        path: &mut Path,
    ) -> Option<Work> {
        let (Aim { to, goal, .. }, from) = (self.current(surface)?, surface.refresh(from)?);
        // A field enters costly ground at a few points, which may all be far from the spot.
        let is_costly = surface.cost(from, &self.access) > self.access.cost(0);
        if is_costly || self.access.forbids(surface.face(goal.face).mark.area) {
            return None;
        }
        let (taut, reach) = scratch;
        let work = Work { nodes: 0, method: Method::Field, unreachable: false };
        let Some((_, label)) = self.way(surface, from) else {
            let (own_zone, goal_zone) = (surface.zone(from.face), surface.zone(goal.face));
            let will_come = reach.flood(surface, &self.access, own_zone, Some(goal_zone));
            return (will_come && !self.is_finished()).then(|| {
                path.reset(PathStatus::Pending);
                work
            });
        };
        let rules = rules(surface, &self.access);
        path.reset(surface.status_at(goal, to));
        taut.begin(&rules, from.face, from.at, path);
        taut.follow(&rules, &self.wave, label, path);
        taut.end(&rules, goal.face, goal.at, path);
        path.close(goal.point());
        Some(work)
    }
}

fn rules<'a>(surface: &'a Surface, access: &'a Access) -> Rules<'a> {
    Rules { backward: true, ..Rules::new(surface, access) }
}

impl Search {
    /// Reads the path from a spot to a field's goal. It is [`PathStatus::Pending`] until the field has
    /// grown that far.
    ///
    /// `None` means that the field cannot serve: it is stale, its goal is out of reach from here, or
    /// the spot is on costly ground. Use [`find`](Self::find) instead.
    pub fn read(
        &mut self,
        surface: &Surface,
        field: &Field,
        from: Spot,
        path: &mut Path,
    ) -> Option<Work> {
        field.read(surface, from, (&mut self.taut, &mut self.reach), path)
    }
}
