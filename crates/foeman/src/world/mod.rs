//! The [`World`]: a simulation, and its ties to the game.

mod calls;
mod level;
mod recording;
mod saving;

use std::collections::VecDeque;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use foeman_base::AgentId;
use foeman_cast::{Cast, StoredCast, limits};
use foeman_crowd::LONGEST_STEP;
use foeman_minds::TraceLevel;
use foeman_nav::Level;
use foeman_scene::{Event, NotCloned, Question};

use crate::call::Call;
use crate::error::{self, Accepted};
use crate::record::Recorder;
use crate::sim::{Settings, Simulation, index_in};
use crate::why::ThoughtLog;

pub use self::level::LevelMut;
pub use self::saving::Checkpoint;

/// A step shorter than this is a pause.
const SHORTEST_STEP: f64 = 1e-9;

/// Agents and players in a level.
///
/// A refused call changes nothing. The same calls give the same bits on any processor and any
/// number of threads, and a clone goes on exactly as its original does, though it does not record.
#[derive(Clone)]
pub struct World {
    pub(crate) sim: ReadOnly,
    pub(crate) thought_log: NotCloned<ThoughtLog>,
    recorder: NotCloned<Option<Box<Recorder>>>,
    unread: VecDeque<Event>,
}

/// The rest of the crate can read the simulation but not change it, so a new way to change a world
/// can only be added to the list of calls, where it is recorded.
#[derive(Clone)]
pub(crate) struct ReadOnly(Simulation);

impl Deref for ReadOnly {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.0
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (time, agents) = (self.sim.scene.now, self.sim.scene.agents.slots.count());
        let mut fields = formatter.debug_struct("World");
        fields.field("time", &time).field("agents", &agents).finish_non_exhaustive()
    }
}

impl World {
    /// A world with nobody in it, at time 0.
    pub fn new(level: Level, cast: Cast, settings: Settings) -> Self {
        Self::around(Simulation::new(level, cast, settings))
    }

    fn around(sim: Simulation) -> Self {
        let (thought_log, recorder, unread) = Default::default();
        let mut world = Self { sim: ReadOnly(sim), thought_log, recorder, unread };
        world.flush_members_and_thoughts();
        world
    }

    /// Moves the world on by this many seconds, of which no more than one counts. With 0, nothing
    /// happens. With the `threads` feature it runs on rayon's current pool.
    pub fn step(&mut self, seconds: f64) -> Accepted<()> {
        error::not_negative("seconds", seconds)?;
        self.publish();
        if seconds < SHORTEST_STEP {
            return Ok(());
        }
        let (seconds, sim) = (seconds.min(LONGEST_STEP), &mut self.sim.0);
        sim.blueprints.finish_setup(&sim.scene.level);
        self.thought_log.begin_step();
        self.recorder.iter_mut().for_each(|recorder| recorder.begin_step(sim, seconds));
        let outcome = sim.tick(seconds);
        self.flush_members_and_thoughts();
        self.recorder.iter_mut().for_each(|recorder| recorder.end_step(&self.sim, seconds));
        self.publish();
        outcome
    }

    /// Takes the oldest event that has not been read. The world may be called between two, and
    /// the events of such calls join the queue.
    pub fn next_event(&mut self) -> Option<Event> {
        self.publish();
        self.unread.pop_front()
    }

    /// Takes every event that has not been read, in order.
    pub fn take_events(&mut self) -> impl ExactSizeIterator<Item = Event> {
        self.publish();
        self.unread.drain(..)
    }

    /// Applies an edited cast to the living without resetting them. They keep their places, orders,
    /// memories, wounds, spent ammo and cooldowns, and go on with a behavior that still has its
    /// name and type, at the same step wherever that has moved. A stat that play has changed is
    /// kept, and health keeps its share.
    ///
    /// A cast that lacks a living agent's personality is refused, and the old one stays.
    pub fn set_cast(&mut self, cast: Cast) -> Accepted<()> {
        self.edit_cast(cast, true)
    }

    pub(crate) fn edit_cast(&mut self, cast: Cast, thinks_soon: bool) -> Accepted<()> {
        let stored = self.begin_input().then(|| StoredCast::of(&cast));
        self.sim.0.swap_cast(cast, thinks_soon)?;
        self.recorder.iter_mut().zip(stored).for_each(|(recorder, cast)| recorder.cast(&cast));
        self.flush_members_and_thoughts();
        Ok(())
    }

    /// Supplies a declared `game.NAME`. It is called during steps, on any thread and any number of
    /// times, so it must give the same answer to the same question throughout a step.
    pub fn bind_input(
        &mut self,
        name: &str,
        input: impl Fn(&Question) -> f64 + Send + Sync + 'static,
    ) -> Accepted<()> {
        let index = index_in("input", &self.sim.scene.cast.symbols().inputs, name)?;
        self.sim.0.scene.game.inputs[index] = Some(Arc::new(input));
        Ok(())
    }

    /// Supplies a declared function, which is given as many arguments as were declared. It must be
    /// as pure as an [input](World::bind_input).
    pub fn bind_function(
        &mut self,
        name: &str,
        function: impl Fn(&[f64]) -> f64 + Send + Sync + 'static,
    ) -> Accepted<()> {
        let index = index_in("function", &self.sim.scene.cast.symbols().functions, name)?;
        self.sim.0.scene.game.functions[index] = Some(Arc::new(function));
        Ok(())
    }

    /// Keeps the account of each agent's last `count` thinks from now on; 0, as at first, keeps
    /// none. It slows thinking, and changes nothing that is decided.
    pub fn keep_thoughts(&mut self, count: usize) {
        self.thought_log.depth = count;
        if count == 0 {
            self.thought_log.clear();
        }
        self.set_trace_level();
    }

    fn set_trace_level(&mut self) {
        let kept = if self.thought_log.depth > 0 { TraceLevel::All } else { TraceLevel::None };
        *self.sim.0.minds.trace =
            self.recorder.as_ref().map_or(kept, |it| kept.max(it.trace_level()));
    }

    /// Returns whether a recording is on. If so, first writes whatever preceded this input.
    #[inline]
    fn begin_input(&mut self) -> bool {
        self.recorder.as_mut().map(|recorder| recorder.catch_up(&mut self.sim.0)).is_some()
    }

    #[inline]
    fn end_call(&mut self, call: Option<Call>, newcomer: Option<AgentId>) {
        if let (Some(recorder), Some(call)) = (self.recorder.as_mut(), call) {
            recorder.call(&call, newcomer);
        }
        if !(self.sim.added_or_renamed.is_empty() && self.sim.thoughts.is_empty()) {
            self.flush_members_and_thoughts();
        }
    }

    /// Passes new agents and thoughts on to the recorder and the thought log.
    fn flush_members_and_thoughts(&mut self) {
        let sim = &mut self.sim.0;
        if let Some(recorder) = self.recorder.as_mut() {
            sim.added_or_renamed.iter().for_each(|&id| recorder.member(sim, id));
        }
        sim.added_or_renamed.clear();
        let mut thoughts = std::mem::take(&mut sim.thoughts);
        for thought in thoughts.drain(..).map(|thought| sim.with_directives(thought)) {
            self.recorder.iter_mut().for_each(|recorder| recorder.thought(&thought));
            self.thought_log.keep(thought);
        }
        sim.thoughts = thoughts;
    }

    /// Every event passes through here once, on its way to the game.
    fn publish(&mut self) {
        let sim = &mut self.sim.0;
        self.recorder.iter_mut().for_each(|recorder| recorder.events(&sim.events));
        self.unread.extend(sim.events.drain(..));
        let excess = self.unread.len().saturating_sub(limits::UNREAD_EVENTS);
        self.unread.drain(..excess);
        sim.counters.events_dropped += excess as u64;
    }
}
