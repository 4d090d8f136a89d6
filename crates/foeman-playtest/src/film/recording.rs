//! A recording from any game, as a replay page.
//!
//! The recording is run again, since only a real world can tell of routes, senses, doors and the
//! director. Where that does not go as recorded, as under another release, what it stores is shown.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use foeman::nav::Bounds;
use foeman::{AgentId, Entry, Level, Moment, Name, RecordedPose, Recording, Rerun, World};
use foeman_text::{Error, Result};

use super::{Actors, Night, Threats, captions, minds};
use crate::Inspector;
use crate::replay::{Actor, ActorId, Event, Map, Pose, Prop, Replay};

/// The page's ticks in a second, whatever the game's steps were.
const TICK_RATES: RangeInclusive<f64> = 1.0..=240.0;
/// Across a longer gap between poses, such as one step of a turn-based game, nobody is drawn.
const LONGEST_GAP_SECONDS: f64 = 60.0;

impl Replay {
    /// The part of a recording that lies within `seconds`. `progress` is told each recorded tick.
    ///
    /// # Errors
    /// When the recording is damaged, or holds nothing of that time.
    pub fn of_recording(
        title: &str,
        recording: &Recording,
        seconds: RangeInclusive<f64>,
        mut progress: impl FnMut(u64),
    ) -> Result<Self> {
        let (first, last) = recording.seconds().into_inner();
        if seconds.is_empty() || *seconds.start() > last || *seconds.end() < first {
            let help = format!("it runs from {first:.2} s to {last:.2} s");
            return Err(Error::new("the recording holds nothing of that time").with_help(help));
        }
        let mut playback = Playback::new(title, recording)?;
        let mut rerun = recording.rerun(None).ok();
        rerun.iter_mut().for_each(|rerun| rerun.keep_thoughts(1));
        let mut parted_at = rerun.is_none().then_some(first);
        for moment in recording.moments() {
            let moment = moment?;
            if playback.tick_at(moment.time) > playback.tick_at(*seconds.end()) {
                break;
            }
            if rerun.take_if(|it| it.advance().is_err() || it.parted_at().is_some()).is_some() {
                parted_at = Some(moment.time);
            }
            if playback.tick_at(moment.time) >= playback.tick_at(*seconds.start()) {
                playback.show(&moment, rerun.as_ref());
            }
            progress(moment.tick);
        }

        playback.mark_findings();
        let mut replay = playback.replay;
        replay.add_fact("Recorded", &format!("by foeman {}", recording.release()));
        recording.warning().iter().for_each(|warning| replay.add_fact("Warning", warning));
        if let Some(time) = parted_at {
            let words = format!(
                "from {time:.2} s on it does not run again as recorded, so only the poses, thinks and \
                 events that it stores are shown, and no findings"
            );
            replay.add_fact("Note", &words);
        }
        Ok(replay)
    }
}

struct Playback<'a> {
    recording: &'a Recording,
    replay: Replay,
    tick_rate: f64,
    inspector: Inspector,
    threats: Threats,
    night: Night,
    altitudes: super::Altitudes,
    /// Whom each handle names now. After a load it may name somebody else.
    actors: Actors,
    members: BTreeMap<(AgentId, Name), ActorId>,
    named: BTreeMap<Name, ActorId>,
    /// The last frame's tick and poses.
    before: Option<(u64, BTreeMap<AgentId, RecordedPose>)>,
    /// The level's extent when its ground was last drawn.
    /// The page has been told how the cast scores.
    knows_cast: bool,
    bounds: Bounds,
    /// Its revision when its fixtures were last drawn, and their number.
    fixtures: (Option<u64>, usize),
}

impl<'a> Playback<'a> {
    fn new(title: &str, recording: &'a Recording) -> Result<Self> {
        let (ticks, seconds) = (recording.ticks(), recording.seconds());
        let mean = (ticks.end() - ticks.start()) as f64 / (seconds.end() - seconds.start());
        // A fixed rate comes out whole, less the error of adding up its steps.
        let tick_rate =
            ((mean * 100.0).round() / 100.0).max(*TICK_RATES.start()).min(*TICK_RATES.end());
        let (mut replay, level) = (Replay::new(title, tick_rate), recording.level()?);
        replay.set_map(0, Map::of(&level));
        let mut playback = Self {
            recording,
            replay,
            tick_rate,
            inspector: Inspector::at_rate(tick_rate),
            threats: Threats::default(),
            night: Night::default(),
            altitudes: super::Altitudes::default(),
            actors: Actors::new(),
            members: BTreeMap::new(),
            named: BTreeMap::new(),
            before: None,
            knows_cast: false,
            bounds: level.bounds(),
            fixtures: (None, 0),
        };
        playback.show_level(0, &level);
        Ok(playback)
    }

    fn tick_at(&self, time: f64) -> u64 {
        (time * self.tick_rate).round() as u64
    }

    fn show(&mut self, moment: &Moment, rerun: Option<&Rerun<'_>>) {
        let (tick, world) = (self.tick_at(moment.time), rerun.map(Rerun::world));
        if moment.entries.iter().any(|entry| entry.kind == "loaded") {
            (self.before, self.fixtures.0) = (None, None);
            self.actors.clear();
            self.mark_findings();
        }
        // A game may step more often than the page ticks, and the detectors want each tick once.
        let is_new_tick = self.before.as_ref().is_none_or(|(last, _)| *last < tick);
        let living =
            |world: &World| world.agents().filter_map(|id| RecordedPose::of(world, id)).collect();
        let poses: Vec<RecordedPose> = world.map_or_else(|| moment.poses.clone(), living);
        poses.iter().for_each(|pose| self.introduce(pose.agent, moment.time));
        if !poses.is_empty() {
            self.show_poses(tick, poses, world);
        }
        for entry in &moment.entries {
            self.show_entry(tick, entry, rerun.is_some());
        }

        let (replay, actors) = (&mut self.replay, &self.actors);
        let Some(rerun) = rerun else {
            moment.thoughts.iter().for_each(|it| minds::film_thought(replay, tick, it, actors));
            return;
        };
        let world = rerun.world();
        let name = |id| self.recording.member(id, moment.time).map(|it| it.name.to_string());
        for event in rerun.events() {
            let caption = captions::of_recorded(event, &|id| name(id).unwrap_or_default());
            caption.into_iter().for_each(|caption| caption.film(replay, tick, actors));
        }
        self.threats.film(replay, tick, world);
        self.night.film(replay, tick, world, rerun.events().iter());
        super::film_world(replay, tick, world, rerun.events().iter(), actors);
        let is_edit = |entry: &Entry| entry.kind == "loaded" || entry.kind == "cast_changed";
        if !std::mem::replace(&mut self.knows_cast, true) || moment.entries.iter().any(is_edit) {
            super::scoring::film(replay, tick, world.cast());
        }
        self.show_level(tick, world.level());
        if is_new_tick {
            self.inspector.watch_rerun(rerun, self.recording, moment.time);
        }
    }

    /// Closes the inspection, since nothing that it has seen goes on across a load.
    fn mark_findings(&mut self) {
        let inspector = std::mem::replace(&mut self.inspector, Inspector::at_rate(self.tick_rate));
        for finding in inspector.finish().list {
            let actor = self.named.get(&finding.agent).copied();
            self.replay.add_finding(finding.drawn(actor, self.tick_rate));
        }
    }

    fn introduce(&mut self, agent: AgentId, time: f64) {
        let Some(member) = self.recording.member(agent, time) else { return };
        self.actors.entry(agent).or_insert_with(|| {
            let actor = *self.members.entry((agent, member.name.clone())).or_insert_with(|| {
                let size = [member.radius, member.height];
                self.replay.add_actor(Actor::new(&member.name, member.personality.as_deref(), size))
            });
            self.named.insert(member.name.clone(), actor);
            actor
        });
    }

    /// The page wants a pose at every tick, so those between two that are known are blended.
    fn show_poses(&mut self, tick: u64, poses: Vec<RecordedPose>, world: Option<&World>) {
        let (last, before) = self.before.take().unwrap_or((tick, BTreeMap::new()));
        let is_bridged = (tick.saturating_sub(last) as f64) <= LONGEST_GAP_SECONDS * self.tick_rate;
        let first = if is_bridged { tick.min(last + 1) } else { tick };
        let actor = |id: Option<AgentId>| self.actors.get(&id?).copied();
        for between in first..=tick {
            let share = 1.0 - (tick - between) as f64 / tick.saturating_sub(last).max(1) as f64;
            let drawn = poses.iter().filter_map(|to| {
                let from = if between == tick { to } else { before.get(&to.agent)? };
                let (status, about) = minds::status(from.movement, to.agent, world);

                let pose = Pose {
                    at: from.at.lerp(to.at, share),
                    facing: from.facing.lerp(to.facing, share),
                    altitude: world.map_or(0.0, |it| self.altitudes.of(it, to.agent)),
                    behavior: minds::behavior(from.doing.behavior.as_deref(), to.agent, world),
                    status,
                    status_of: actor(about),
                    target: actor(from.doing.target),
                    goal: from.doing.order,
                    health: Some(from.health_share),
                };
                Some((actor(Some(to.agent))?, pose))
            });
            self.replay.frame(between, drawn);
        }
        self.before = Some((tick, poses.into_iter().map(|pose| (pose.agent, pose)).collect()));
    }

    fn show_entry(&mut self, tick: u64, entry: &Entry, has_events: bool) {
        if let Some((kind, who, text)) = captions::of_entry(entry, has_events) {
            let [actor, other] = who.map(|key| self.named.get(entry.text(key)?).copied());
            let amount = entry.fields.get("amount").and_then(serde_json::Value::as_f64);
            self.replay.event(tick, Event { kind, actor, other, text: &text, amount });
        }
    }

    fn show_level(&mut self, tick: u64, level: &Level) {
        let (revision, count) = self.fixtures;
        if revision == Some(level.revision()) {
            return;
        }
        if std::mem::replace(&mut self.bounds, level.bounds()) != level.bounds() {
            self.replay.set_map(tick, Map::of(level));
        }
        let doors = level.doors().map(|(_, door)| Prop::door(door, ""));
        let links = level.links().map(|(_, link)| Prop::link(link, ""));
        let areas = level.areas().map(|(_, area)| Prop::area(area, level, ""));
        let obstacles = level.obstacles().map(|(_, obstacle)| Prop::obstacle(obstacle, ""));
        let mut props: Vec<_> =
            doors.chain(links).chain(areas).chain(obstacles).map(Some).collect();
        self.fixtures = (Some(level.revision()), props.len());
        props.resize(props.len().max(count), None);
        for (number, prop) in props.into_iter().enumerate() {
            self.replay.set_prop(tick, &number.to_string(), prop);
        }
    }
}
