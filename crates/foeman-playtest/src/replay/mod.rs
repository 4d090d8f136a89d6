//! Writes a run as one self-contained web page that replays it.
//!
//! A [`Replay`] takes plain data, so it can show any game's run, not only the sandbox's.

mod actor;
mod changes;
mod event;
mod level;
mod page;
mod scenery;
#[cfg(test)]
mod tests;
mod track;
mod words;

use std::collections::BTreeMap;
use std::io;

pub use actor::{Actor, ActorId, Pose};
pub use event::{Event, EventKind};
pub use scenery::{Map, Prop, PropKind};

use changes::Changes;
use event::EventLog;
use track::Track;
use words::Words;

/// How many poses, changes of state and points of changing scenery a page holds. It is a minute
/// of 1,000 agents at 30 ticks a second, which a browser opens in about a second.
const CAPACITY: usize = 2_000_000;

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
/// let orc = replay.add_actor(Actor { name: "orc".into(), radius: 0.4, ..Actor::default() });
/// for tick in 0..60 {
///     let at = DVec3::new(tick as f64 * 0.1, 0.0, 0.0);
///     replay.frame(tick, [(orc, Pose { at, behavior: "patrol", ..Pose::default() })]);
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
    last_tick: u64,
    /// Ticks from one kept frame to the next; a power of two.
    stride: u64,
    capacity: usize,
    /// How much of the capacity is in use.
    load: usize,
    words: Words,
    maps: Changes<Map>,
    props: BTreeMap<String, Changes<Option<Prop>>>,
    tracks: Vec<Track>,
    events: EventLog,
}

impl Replay {
    /// Starts an empty replay of a run with `tick_rate` ticks in a second.
    pub fn new(title: &str, tick_rate: f64) -> Self {
        Self {
            title: title.to_owned(),
            tick_rate,
            facts: Vec::new(),
            last_tick: 0,
            stride: 1,
            capacity: CAPACITY,
            load: 0,
            words: Words::default(),
            maps: Changes::default(),
            props: BTreeMap::new(),
            tracks: Vec::new(),
            events: EventLog::default(),
        }
    }

    /// Adds a line to the page's summary.
    pub fn add_fact(&mut self, label: &str, value: &str) {
        self.facts.push((label.to_owned(), value.to_owned()));
    }

    /// Sets the level as it is from this tick on.
    pub fn set_map(&mut self, tick: u64, map: Map) {
        self.load += self.maps.set(tick, self.stride, map.tidied());
        self.reach(tick);
    }

    /// Adds, changes or (with `None`) removes the prop with this key, from this tick on.
    /// Repeating the present value costs no space.
    pub fn set_prop(&mut self, tick: u64, key: &str, prop: Option<Prop>) {
        let changes = self.props.entry(key.to_owned()).or_default();
        self.load += changes.set(tick, self.stride, prop.filter(Prop::is_drawable));
        self.reach(tick);
    }

    /// Introduces a body. It appears with the first frame that has its pose.
    pub fn add_actor(&mut self, actor: Actor) -> ActorId {
        self.tracks.push(Track::new(actor));
        ActorId(self.tracks.len() - 1)
    }

    /// Records where everybody is at this tick. An actor that is left out, or whose position is not
    /// finite, is not drawn.
    pub fn frame<'a>(&mut self, tick: u64, poses: impl IntoIterator<Item = (ActorId, Pose<'a>)>) {
        for (id, pose) in poses {
            if let Some(track) = self.tracks.get_mut(id.0).filter(|_| pose.at.is_finite()) {
                self.load += track.record(tick, self.stride, &pose, &mut self.words);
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

    /// Extends the run to this tick, and makes room if need be.
    fn reach(&mut self, tick: u64) {
        self.last_tick = self.last_tick.max(tick);
        // Once only the first frame is left, a wider stride saves nothing.
        while self.load > self.capacity && self.stride <= self.last_tick / 2 {
            self.stride *= 2;
            let stride = self.stride;
            self.load = self.maps.thin(stride)
                + self.props.values_mut().map(|prop| prop.thin(stride)).sum::<usize>()
                + self.tracks.iter_mut().map(|track| track.thin(stride)).sum::<usize>();
        }
    }
}
