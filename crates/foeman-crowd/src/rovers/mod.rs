//! Rovers: the bodies that are on no surface. Free flyers move through a volume, and the walkers of a
//! side view along its ledges.
//!
//! They take the same orders as any agent, and share only its handles and events. They are moved one
//! after another, each against the others as they then are, so no two flyers come to overlap.

mod cells;
mod flyer;
mod rover;
mod runner;
mod state;

use foeman_nav::{LedgeSearch, Level, Path, VolumeSearch};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use self::cells::Cells;
use self::rover::Mode;
pub(crate) use self::rover::Rover;
use self::state::State;
use crate::agent::Task;
use crate::bodies::Bodies;
use crate::checks::MOST;
use crate::def::Space;
use crate::grid::Grid;
use crate::id::BodyId;
use crate::memory::Scratch;
use crate::outbox::Outbox;
use crate::plane::flat;
use crate::presence::Presence;
use crate::report::Counters;

/// What finding a route's ends and trying the straight line cost, counted in nodes.
const COST_OF_A_REQUEST: u64 = 32;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Rovers {
    all: Vec<Rover>,
    /// Each as the others see it, in the same order.
    balls: Vec<Ball>,
    /// No rover has come, gone or been put elsewhere since neighbours were last found.
    is_settled: bool,
    /// The level's, when the rovers last found their places in it.
    revision: u64,
    /// The nodes of search that this step may still spend; negative after a long search.
    credit: i64,
    /// The rover whose turn it is to search.
    turn: usize,
    /// Where they were when neighbours were last found, and the furthest that any has gone since.
    cells: Cells,
    strayed: f64,
    #[serde(skip)]
    buffers: Scratch<Buffers>,
}

#[derive(Default)]
struct Buffers {
    volume: VolumeSearch,
    ledges: LedgeSearch,
    path: Path,
    order: Vec<(u64, u64, u32)>,
}

/// A rover as the others see it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Ball {
    at: DVec3,
    /// A flyer's course, or how a runner moved, as of the last decision.
    velocity: DVec3,
    radius: f64,
    /// The higher one keeps its course.
    rank: i64,
    id: BodyId,
    is_flyer: bool,
}

/// What a rover may read during a tick.
pub(crate) struct Tick<'a> {
    pub(crate) level: &'a Level,
    /// The walkers and players, and their index.
    pub(crate) presences: &'a [Presence],
    pub(crate) grid: &'a Grid,
    pub(crate) now: f64,
    pub(crate) level_time: f64,
    pub(crate) seconds: f64,
    /// Set in the ticks in which rovers decide anew.
    pub(crate) decides: bool,
}

/// The space of each rover in turn. Neighbours are mostly of one kind.
struct Spaces<'a>(&'a Level, Option<(*const crate::def::BodyDef, Space<'a>)>);

impl<'a> Spaces<'a> {
    #[inline]
    fn of(&mut self, state: &State) -> Option<Space<'a>> {
        let def = &*state.def;
        if self.1.is_none_or(|it| !std::ptr::eq(it.0, def)) {
            self.1 = def.space(self.0).ok().map(|space| (std::ptr::from_ref(def), space));
        }
        self.1.map(|it| it.1)
    }
}

impl Rovers {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    #[inline]
    pub(crate) fn all(&self) -> &[Rover] {
        &self.all
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, index: usize) -> &mut Rover {
        &mut self.all[index]
    }

    pub(crate) fn queued(&self) -> usize {
        self.all.iter().filter(|rover| rover.state.needs_route).count()
    }

    pub(crate) fn unsettle(&mut self) {
        self.is_settled = false;
    }

    pub(crate) fn push(&mut self, rover: Rover) {
        self.all.push(rover);
        self.unsettle();
    }

    /// The last takes over its place. Gives what it was doing.
    pub(crate) fn remove(
        &mut self,
        index: usize,
        bodies: &mut Bodies,
        outbox: &mut Outbox,
    ) -> Task {
        let mut rover = self.all.swap_remove(index);
        self.all.get(index).into_iter().for_each(|moved| bodies.set_rover(moved.state.id, index));
        self.unsettle();
        rover.state.end_link(outbox);
        rover.state.task
    }

    /// As [`Crowd::near_with`](crate::Crowd::near_with).
    pub(crate) fn near(&self, at: DVec2, radius: f64, visit: &mut impl FnMut(BodyId, DVec2, f64)) {
        let mut test = |index: usize| {
            let State { id, at: place, ref def, .. } = self.all[index].state;
            if flat(place).distance_squared(at) <= radius * radius {
                visit(id, flat(place), def.radius);
            }
        };
        match self.is_settled {
            true => self.cells.in_column(at, radius + self.strayed, &mut test),
            false => (0..self.all.len()).for_each(test),
        }
    }

    /// Takes in where the game has put its own bodies, and what has changed in the level.
    pub(crate) fn open_step(
        &mut self,
        level: &Level,
        (time, seconds): (f64, f64),
        budget: u64,
        outbox: &mut Outbox,
    ) {
        let read = std::mem::replace(&mut self.revision, level.revision());
        if self.is_empty() {
            return;
        }
        let budget = budget.min(MOST) as i64;
        self.credit = (self.credit + budget).min(budget);
        let (changes, mut spaces) =
            (Vec::from_iter(level.changes_since(read)), Spaces(level, None));
        for Rover { state, mode } in &mut self.all {
            let is_reported = state.begin_step(seconds);
            if let Mode::Runner(runner) = mode {
                runner.begin_step();
            }
            if !(is_reported || state.is_misplaced || !changes.is_empty()) {
                continue;
            }
            self.is_settled &=
                !is_reported || state.velocity.length() <= 2.0 * state.def.limits.top();
            match (spaces.of(state), &mut *mode) {
                (Some(Space::Volume(volume)), Mode::Flyer(flyer)) => {
                    flyer.find_place(state, &volume, &changes)
                }
                (Some(Space::Ledges(ledges)), Mode::Runner(runner)) => {
                    runner.find_place(state, (level, ledges), time, !changes.is_empty(), outbox);
                }
                _ => {}
            }
            state.is_misplaced = false;
        }
    }

    pub(crate) fn tick(&mut self, tick: &Tick, outbox: &mut Outbox, counters: &mut Counters) {
        let buffers = self.buffers.open().0;
        if tick.decides || !self.is_settled {
            self.balls.clear();
            self.balls.extend(self.all.iter().map(Rover::ball));
            let reach = self.all.iter().map(|it| flyer::reach(&it.state.def)).fold(0.0, f64::max);
            self.cells.rebuild(self.balls.iter().map(|ball| ball.at), 2.0 * reach);
            flyer::find_neighbours(&mut self.all, &self.balls, &self.cells);
            flyer::take_turns(&mut self.all, tick.now, &mut buffers.order);
            runner::line_up(&mut self.all, &mut buffers.order);
            (self.is_settled, self.strayed) = (true, 0.0);
        }
        let (count, mut spaces) = (self.all.len(), Spaces(tick.level, None));
        for index in (0..count).map({
            let first = self.turn;
            move |nth| (first + nth) % count
        }) {
            let Rover { state, mode } = &mut self.all[index];
            if !state.needs_route {
                continue;
            }
            if self.credit <= 0 {
                self.turn = index;
                break;
            }
            let nodes = match (spaces.of(state), mode) {
                (Some(Space::Volume(volume)), Mode::Flyer(flyer)) => {
                    flyer.plan(state, &volume, buffers, tick.now)
                }
                (Some(Space::Ledges(ledges)), Mode::Runner(runner)) => {
                    runner.plan(state, ledges, &mut buffers.ledges)
                }
                _ => None,
            };
            if let Some(nodes) = nodes {
                self.credit -= (nodes + COST_OF_A_REQUEST) as i64;
                (counters.routes, counters.nodes) = (counters.routes + 1, counters.nodes + nodes);
                *if nodes == 0 { &mut counters.by_line } else { &mut counters.by_faces } += 1;
                state.searches += u64::from(nodes > 0);
            }
        }
        let mut furthest = 0.0_f64;
        for (index, Rover { state, mode }) in self.all.iter_mut().enumerate() {
            let before = state.at;
            match (spaces.of(state), mode) {
                (Some(Space::Volume(volume)), Mode::Flyer(flyer)) => {
                    flyer.tick(state, &volume, &self.balls, tick, outbox)
                }
                (Some(Space::Ledges(ledges)), Mode::Runner(runner)) => {
                    runner.tick(state, ledges, &self.balls, tick, outbox)
                }
                _ => {}
            }
            let ball = &mut self.balls[index];
            ball.at = state.at;
            furthest = furthest.max(flat(state.at - before).length_squared());
        }
        self.strayed += furthest.sqrt();
    }

    pub(crate) fn close_step(&mut self, seconds: f64) {
        self.all.iter_mut().for_each(|rover| rover.state.end_step(seconds));
    }

    pub(crate) fn is_sound(&self, level: &Level, bodies: &Bodies) -> bool {
        let is_sound = |(index, rover): (usize, &Rover)| {
            bodies.rover(rover.state.id) == Some(index) && rover.is_sound(level)
        };
        self.all.iter().enumerate().all(is_sound)
            && (!self.is_settled
                || self.balls.len() == self.all.len() && self.cells.is_sound(self.all.len()))
            && self.credit.unsigned_abs() <= 2 * MOST
            && (self.turn as u64) < MOST
            && self.strayed.is_finite()
    }
}
