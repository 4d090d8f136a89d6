//! Writes a run as one self-contained web page that replays it.
//!
//! A [`Replay`] takes plain data, so it can show any game's run, not only the sandbox's.

mod actor;
mod changes;
mod decision;
mod event;
mod finding;
mod group;
mod insight;
mod level;
mod page;
mod scenery;
mod scoring;
#[cfg(test)]
mod tests;
mod track;
mod words;

use std::collections::BTreeMap;
use std::io;

pub use actor::{Actor, ActorId, Pose};
pub use event::{Event, EventKind};
pub use finding::Finding;
pub use scenery::{Map, Prop, PropKind};

pub(crate) use decision::{Choice, Decision, Factor};
pub(crate) use group::{Group, GroupKind};
pub(crate) use insight::Insight;
pub(crate) use page::live_page;
pub(crate) use scoring::Scoring;

use changes::{Changes, Keyed};
use event::EventLog;
use group::Reading;
use track::Track;
use words::Words;

/// How many poses, changes of state and points of changing scenery a page holds. It is a minute
/// of 1,000 agents at 30 ticks a second, which a browser opens in about a second.
const CAPACITY: usize = 2_000_000;
/// How many numbers of decisions, senses and routes it holds besides.
const DETAIL_CAPACITY: usize = 4_000_000;

/// Room for what is sampled, which is made by sampling less often.
#[derive(Debug)]
struct Budget {
    /// Ticks from one kept sample to the next; a power of two.
    stride: u64,
    capacity: usize,
    /// How much of the capacity is in use.
    cost: usize,
}

impl Budget {
    fn new(capacity: usize) -> Self {
        Self { stride: 1, capacity, cost: 0 }
    }

    /// Widens the stride until all fits; `thin` applies a stride and returns the cost that is left.
    fn make_room(&mut self, last_tick: u64, mut thin: impl FnMut(u64) -> usize) {
        // Once only the first sample is left, a wider stride saves nothing.
        while self.cost > self.capacity && self.stride <= last_tick / 2 {
            self.stride *= 2;
            self.cost = thin(self.stride);
        }
    }
}

/// Collects a run, tick by tick, for the replay page.
///
/// Its size is bounded: whenever it fills up it keeps only every second frame, of the past and of
/// the future, and the page says so. Ticks are given in rising order.
///
/// ```
/// use foeman_playtest::replay::{Actor, Pose, Replay};
/// use glam::DVec3;
///
/// let mut replay = Replay::new("A short walk", 30.0);
/// let mut orc = Actor::default();
/// (orc.name, orc.radius) = ("orc".into(), 0.4);
/// let orc = replay.add_actor(orc);
/// for tick in 0..60 {
///     let mut pose = Pose::default();
///     (pose.at, pose.behavior) = (DVec3::new(tick as f64 * 0.1, 0.0, 0.0), "patrol");
///     replay.frame(tick, [(orc, pose)]);
/// }
/// let mut page = Vec::new();
/// replay.write(&mut page)?;
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Replay {
    title: String,
    tick_rate: f64,
    facts: Vec<(String, String)>,
    /// The tick of the first frame.
    first_tick: Option<u64>,
    /// That of the latest map.
    is_side_view: bool,
    last_tick: u64,
    /// For the picture.
    frames: Budget,
    /// For the debugger, so that it never costs the picture its smoothness.
    detail: Budget,
    words: Words,
    maps: Changes<Map>,
    props: Keyed<Prop>,
    groups: Keyed<Group>,
    /// The keys of those that there are now.
    group_keys: Vec<String>,
    intensities: Keyed<Reading>,
    /// By personality.
    scorings: Keyed<Scoring>,
    tracks: Vec<Track>,
    events: EventLog,
    findings: Vec<Finding>,
}

impl Replay {
    /// Starts an empty replay of a run with `tick_rate` ticks in a second.
    pub fn new(title: &str, tick_rate: f64) -> Self {
        Self {
            title: title.to_owned(),
            tick_rate,
            facts: Vec::new(),
            first_tick: None,
            is_side_view: false,
            last_tick: 0,
            frames: Budget::new(CAPACITY),
            detail: Budget::new(DETAIL_CAPACITY),
            words: Words::default(),
            maps: Changes::default(),
            props: Keyed::default(),
            groups: Keyed::default(),
            group_keys: Vec::new(),
            intensities: Keyed::default(),
            scorings: Keyed::default(),
            tracks: Vec::new(),
            events: EventLog::default(),
            findings: Vec::new(),
        }
    }

    /// Adds a line to the page's summary.
    pub fn add_fact(&mut self, label: &str, value: &str) {
        self.facts.push((label.to_owned(), value.to_owned()));
    }

    /// Sets the level as it is from this tick on.
    pub fn set_map(&mut self, tick: u64, map: Map) {
        self.is_side_view = map.is_side_view;
        self.frames.cost += self.maps.set(tick, self.frames.stride, map.tidied());
        self.reach(tick);
    }

    /// Adds, changes or (with `None`) removes the prop with this key, from this tick on.
    /// Repeating the present value costs no space.
    pub fn set_prop(&mut self, tick: u64, key: &str, prop: Option<Prop>) {
        let mut prop = prop.filter(Prop::is_drawable);
        self.lay_down(prop.iter_mut().flat_map(|it| &mut it.points));
        self.frames.cost += self.props.set(tick, self.frames.stride, key, prop);
        self.reach(tick);
    }

    /// Introduces a body. It appears with the first frame that has its pose.
    pub fn add_actor(&mut self, actor: Actor) -> ActorId {
        let id = ActorId(self.tracks.len());
        self.tracks.push(Track::new(id, actor));
        id
    }

    /// Records where everybody is at this tick. An actor that is left out, or whose position is not
    /// finite, is not drawn.
    pub fn frame<'a>(&mut self, tick: u64, poses: impl IntoIterator<Item = (ActorId, Pose<'a>)>) {
        self.first_tick.get_or_insert(tick);
        for (id, mut pose) in poses {
            // From the side, a body is drawn about its middle. A flyer's position is that already.
            if let Some(Track { actor, .. }) = self.tracks.get(id.0).filter(|_| self.is_side_view) {
                pose.at.y += if actor.height > actor.radius { actor.height / 2.0 } else { 0.0 };
                pose.altitude = 0.0;
                self.lay_down(pose.goal.iter_mut().chain([&mut pose.at]));
            }
            if let Some(track) = self.tracks.get_mut(id.0).filter(|_| pose.at.is_finite()) {
                self.frames.cost += track.record(tick, self.frames.stride, &pose, &mut self.words);
            }
        }
        self.reach(tick);
    }

    /// Records something that happened at this tick. A very long run keeps its first 100,000 notes
    /// and attacks, and as many deaths and troubles; the page says how many more there were.
    pub fn event(&mut self, tick: u64, event: Event<'_>) {
        self.events.push(tick, &event, &mut self.words);
        self.reach(tick);
    }

    /// Marks a mistake on the timeline and in the picture.
    pub fn add_finding(&mut self, mut finding: Finding) {
        self.lay_down([&mut finding.at]);
        self.findings.push(finding);
    }

    /// Writes the page. Without frames, it is a still drawing of the level.
    ///
    /// # Errors
    /// When `out` fails, or the tick rate is not a positive number.
    pub fn write(&self, out: &mut impl io::Write) -> io::Result<()> {
        if !(self.tick_rate.is_finite() && self.tick_rate > 0.0) {
            let problem = format!("a replay's tick rate must be above 0, not {}", self.tick_rate);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, problem));
        }
        page::write(self, out)
    }

    /// A replay that is handed to a live page piece by piece, and so leaves nothing out.
    pub(crate) fn without_limits(self) -> Self {
        Self { frames: Budget::new(usize::MAX), detail: Budget::new(usize::MAX), ..self }
    }

    /// All that is new since the last call, for a live page. The replay then forgets it.
    pub(crate) fn take_updates(&mut self) -> serde_json::Result<Vec<u8>> {
        let news = page::pack(self)?;
        (self.frames.cost, self.detail.cost) = (0, 0);
        self.words.mark_sent();
        self.maps.mark_sent();
        self.props.mark_sent();
        self.groups.mark_sent();
        self.intensities.mark_sent();
        self.scorings.mark_sent();
        self.tracks.iter_mut().for_each(Track::mark_sent);
        self.events.mark_sent();
        self.findings.clear();
        Ok(news)
    }

    pub(crate) fn name_of(&self, actor: ActorId) -> &str {
        self.tracks.get(actor.0).map_or("", |track| &track.actor.name)
    }

    /// Sets all the groups that there are from this tick on.
    pub(crate) fn set_groups(&mut self, tick: u64, mut groups: Vec<Group>) {
        for place in
            groups.iter_mut().filter_map(|it| it.place.as_mut()).filter(|_| self.is_side_view)
        {
            *place = Map::drawn((*place).into()).to_array();
        }
        // Numbered within its kind, a group mostly keeps its key while others come and go.
        let mut counts = BTreeMap::new();
        let key = |group: &Group| {
            let number = counts.entry(group.kind).and_modify(|count| *count += 1).or_insert(0);
            format!("{:?} {number}", group.kind)
        };
        let keys: Vec<String> = groups.iter().map(key).collect();
        let gone = self.group_keys.iter().filter(|key| !keys.contains(key)).map(|key| (key, None));
        for (key, group) in keys.iter().zip(groups.into_iter().map(Some)).chain(gone) {
            self.frames.cost += self.groups.set(tick, self.frames.stride, key, group);
        }
        self.group_keys = keys;
        self.reach(tick);
    }

    /// Sets the curve of this name, which runs from 0 to 1, and the stage of the pacing.
    pub(crate) fn set_intensity(&mut self, tick: u64, name: &str, intensity: f64, stage: &str) {
        let percent = (intensity.clamp(0.0, 1.0) * 100.0).round() as u8;
        let reading = Some(Reading(percent, self.words.number(stage)));
        self.frames.cost += self.intensities.set(tick, self.frames.stride, name, reading);
        self.reach(tick);
    }

    pub(crate) fn decide(&mut self, tick: u64, actor: ActorId, decision: &Decision<'_>) {
        if let Some(track) = self.tracks.get_mut(actor.0) {
            self.detail.cost +=
                track.decisions.push(tick, self.detail.stride, decision, &mut self.words);
        }
    }

    /// Gives an actor another radius and height, with which its past is drawn too.
    pub(crate) fn resize(&mut self, actor: ActorId, size: [f64; 2]) {
        if let Some(Track { actor, .. }) = self.tracks.get_mut(actor.0) {
            [actor.radius, actor.height] = size;
        }
    }

    pub(crate) fn set_scoring(&mut self, tick: u64, personality: &str, scoring: Scoring) {
        self.scorings.set(tick, 1, personality, Some(scoring));
    }

    /// Sets the running step of a sequence, by its number and its type.
    pub(crate) fn set_step(&mut self, tick: u64, actor: ActorId, step: Option<(usize, &str)>) {
        if let Some(track) = self.tracks.get_mut(actor.0) {
            let step = step.map(|(number, kind)| [number, self.words.number(kind)]);
            self.detail.cost += track.insights.set_step(tick, self.detail.stride, step);
        }
    }

    /// Whether insights of this tick would be kept, and so are worth gathering.
    pub(crate) fn wants_insights(&self, tick: u64) -> bool {
        tick.is_multiple_of(self.detail.stride)
    }

    pub(crate) fn set_insight(&mut self, tick: u64, actor: ActorId, mut insight: Insight) {
        self.lay_down(insight.points());
        let insight = &insight;
        if let Some(track) = self.tracks.get_mut(actor.0) {
            self.detail.cost +=
                track.set_insight(tick, self.detail.stride, insight, &mut self.words);
        }
    }

    /// In a side view, turns points into those that the page draws.
    fn lay_down<'a>(&self, points: impl IntoIterator<Item = &'a mut glam::DVec3>) {
        points.into_iter().filter(|_| self.is_side_view).for_each(|at| *at = Map::drawn(*at));
    }

    /// Extends the run to this tick, and makes room if need be.
    fn reach(&mut self, tick: u64) {
        self.last_tick = self.last_tick.max(tick);
        self.frames.make_room(self.last_tick, |stride| {
            self.maps.thin(stride)
                + self.props.thin(stride)
                + self.groups.thin(stride)
                + self.intensities.thin(stride)
                + self.tracks.iter_mut().map(|track| track.thin(stride)).sum::<usize>()
        });
        self.detail.make_room(self.last_tick, |stride| {
            self.tracks.iter_mut().map(|track| track.thin_detail(stride)).sum()
        });
    }
}
