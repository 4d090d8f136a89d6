//! Running a recording's inputs again, with its own cast or an edited one.

use std::iter::Peekable;

use foeman_base::{ActionId, AgentId, SpawnTicket};
use foeman_cast::{Cast, means_the_same};
use foeman_scene::{Act, Event, Ruling, is_due};
use foeman_text::{Error, Result, quote};

use super::moment::{Input, Moment, Moments};
use super::recording::Recording;
use crate::call::Handles;
use crate::record::{Clock, Detail, RecordOptions, poses};
use crate::world::World;

/// Seconds that a link takes when the game is not there to play it.
const LINK_SECONDS: f64 = 1.0;

/// A real [`World`] that is given the calls of a [`Recording`], a moment at a time.
///
/// Once it has gone another way, the game's answers no longer fit what the world asks. From then on
/// lines of sight are tested against the level, spawns are allowed, and links and the game's
/// behaviors end by the clock.
#[derive(Debug)]
pub struct Rerun<'a> {
    recording: &'a Recording,
    moments: Peekable<Moments<'a>>,
    world: World,
    edited: Option<Cast>,
    handles: Handles,
    events: Vec<Event>,
    parted_at: Option<f64>,
    /// The clock of the last moment that was played.
    pub(super) clock: Clock,
    /// What the world has asked of the game, each with the time at which it would be done.
    actions: Vec<(ActionId, f64)>,
    links: Vec<(AgentId, f64)>,
    spawns: Vec<SpawnTicket>,
}

impl Recording {
    /// Sets up to run it again. An `edited` cast stands in for every cast that it holds.
    pub fn rerun(&self, edited: Option<&Cast>) -> Result<Rerun<'_>> {
        let own = self.cast(*self.seconds().start());
        let is_same = |cast: &Cast| own.as_ref().is_ok_and(|it| means_the_same(it, cast));
        let edited = edited.filter(|cast| !is_same(cast)).cloned();
        let mut kinds = self.members().filter_map(|member| member.personality.as_ref());
        if let Some(lost) =
            edited.as_ref().and_then(|it| kinds.find(|kind| it.personality(kind).is_none()))
        {
            let message =
                format!("the edited cast has no {}, which the recording uses", quote(lost));
            return Err(self.blame(Error::new(message)));
        }
        let level = self.level()?;
        let cast = own.or_else(|error| edited.clone().ok_or(error))?;
        let mut rerun = Rerun {
            recording: self,
            moments: self.moments().without_thoughts().peekable(),
            world: World::new(level, cast, Default::default()),
            edited,
            handles: Handles::default(),
            events: Vec::new(),
            parted_at: None,
            clock: self.parts[0].clock,
            actions: Vec::new(),
            links: Vec::new(),
            spawns: Vec::new(),
        };
        rerun.jump(0)?;
        Ok(rerun)
    }
}

impl Rerun<'_> {
    /// The world after the last moment that was played.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Its events in that moment.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// As [`World::keep_thoughts`].
    pub fn keep_thoughts(&mut self, count: usize) {
        self.world.keep_thoughts(count);
    }

    /// The time of the first moment whose events or poses were not as recorded.
    pub fn parted_at(&self) -> Option<f64> {
        self.parted_at
    }

    /// The time of the next moment; none at the end.
    pub(crate) fn next_time(&mut self) -> Option<f64> {
        // An error is due at once.
        Some(self.moments.peek()?.as_ref().map_or(f64::NEG_INFINITY, |moment| moment.time))
    }

    /// Plays the next moment, and gives it as it was recorded, without its thoughts.
    pub fn advance(&mut self) -> Result<Option<Moment>> {
        let Some(moment) = self.moments.next().transpose()? else { return Ok(None) };
        let mut digest = None;
        self.clock = Clock { tick: moment.tick, time: moment.time };
        self.events.clear();
        for (input, answers) in &moment.inputs {
            self.world.answer_from(answers);
            self.give(input)?;
            if matches!(input, Input::Step(_)) {
                digest = moment.digest.map(|_| poses::digest(&self.world.sim));
            }
            self.take_events();
        }
        let written = self.events.iter().flat_map(|it| serde_json::to_vec(it).unwrap_or_default());
        if self.parted_at.is_none() && !moment.matches(&written.collect::<Vec<_>>(), digest) {
            self.parted_at = Some(moment.time);
        }
        Ok(Some(moment))
    }

    /// Plays to the end, and gives a recording of that. `progress` is told each tick, and stops the
    /// run by giving `false`.
    pub fn record(
        mut self,
        detail: Detail,
        mut progress: impl FnMut(u64) -> bool,
    ) -> Result<Recording> {
        self.world
            .record_from(&RecordOptions { detail, ..RecordOptions::default() }, self.clock)?;
        while self.advance()?.is_some_and(|moment| progress(moment.tick)) {}
        Recording::from_bytes(self.world.stop_recording()?)
    }

    fn give(&mut self, input: &Input) -> Result<()> {
        let has_parted = self.parted_at.is_some();
        match input {
            Input::Step(seconds) => {
                if has_parted {
                    self.stand_in();
                }
                self.world.step(*seconds).ok();
            }
            Input::Call(call, _) if has_parted && call.is_answer() => {}
            Input::Call(call, recorded) => {
                if let Some((recorded, given)) =
                    recorded.zip(self.world.replay(call, &self.handles)?)
                {
                    self.handles.pair(recorded, given);
                }
            }
            Input::LevelEdits(edits) => {
                self.world.level_mut().redo(edits).map_err(|it| self.recording.damaged(it))?;
            }
            Input::Cast(_) if self.edited.is_some() => {}
            Input::Cast(cast) => drop(self.world.set_cast(cast.compile()?)),
            Input::Jump(part) => self.jump(*part)?,
        }
        Ok(())
    }

    /// Loads with the recorded cast and only then edits, so that the load is exact.
    fn jump(&mut self, part: usize) -> Result<()> {
        let (world, edited) = (&mut self.world, &self.edited);
        self.recording.with_keyframe(part, |keyframe, save| {
            let own = keyframe.cast.compile().or_else(|error| edited.clone().ok_or(error))?;
            world.load_with(save, &own)?;
            let Some(cast) = edited.clone() else { return Ok(()) };
            world.edit_cast(cast, false).map_err(|cause| Error::new(cause.to_string()))
        })?;
        (self.handles, self.actions, self.links, self.spawns) = Default::default();
        Ok(())
    }

    fn take_events(&mut self) {
        let now = self.world.time();
        for event in self.world.take_events() {
            match event {
                Event::GameBehavior { action, seconds, .. } => {
                    self.actions.retain(|it| it.0.to_parts().0 != action.to_parts().0);
                    self.actions.push((action, now + seconds));
                }
                Event::LinkStarted { agent, kind: None, .. } => {
                    self.links.push((agent, now + LINK_SECONDS))
                }
                Event::LinkEnded { agent, .. } => self.links.retain(|it| it.0 != agent),
                Event::Ruled(Ruling { act: Act::SpawnProposed { ticket, .. }, .. }) => {
                    self.spawns.push(ticket)
                }
                _ => {}
            }
            self.events.push(event);
        }
    }

    /// Answers the world's requests in the game's place. Repeated answers are harmlessly refused.
    fn stand_in(&mut self) {
        let (now, world) = (self.world.time(), &mut self.world);
        for (action, _) in self.actions.extract_if(.., |it| is_due(it.1, now)) {
            world.finish_behavior(action, true).ok();
        }
        for (agent, _) in self.links.extract_if(.., |it| is_due(it.1, now)) {
            world.finish_link(agent).ok();
        }
        for ticket in self.spawns.drain(..) {
            world.answer_spawn(ticket, true).ok();
        }
        for line in world.sight_lines().to_vec() {
            world.answer_sight(&line, world.sim.scene.is_clear(line.from, line.to));
        }
    }
}
