//! Opening a recording.

use std::collections::BTreeMap;
use std::path::Path;

use foeman_base::{AgentId, Damage, Decoded, from_bytes, require};
use foeman_cast::{Cast, CastOptions, StoredCast, limits};
use foeman_nav::Level;
use foeman_scene::is_due;
use foeman_text::{Error, Result, quote, suggest};

use super::cursor::Cursor;
use crate::migration::upgrade_frame;
use crate::record::{Clock, Detail, Keyframe, Member, RECORDING, frame, kind};
use crate::save::Parts;
use crate::store::Frame;
use crate::why::Names;

/// What [`World::record`](crate::World::record) made. It needs no other file.
///
/// Its times start at the world's time when it began, and go on rising through a load or a
/// rollback.
pub struct Recording {
    /// The file's name, for errors.
    file: Option<String>,
    bytes: Vec<u8>,
    version: u32,
    /// The first is a keyframe.
    pub(super) parts: Vec<Part>,
    /// From each load or rollback on, a handle may name another agent.
    segments: Vec<Segment>,
    casts: Vec<(f64, StoredCast)>,
    release: String,
    detail: Detail,
    end: Clock,
    damage: Option<Damage>,
}

pub(super) struct Part {
    pub(super) frame: Frame,
    /// The clock at the start of the part.
    pub(super) clock: Clock,
    /// The part is a keyframe at which the world began, was loaded or was rolled back.
    pub(super) is_jump: bool,
}

struct Segment {
    since: f64,
    members: BTreeMap<AgentId, Member>,
    names: Names,
}

impl std::fmt::Debug for Recording {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = formatter.debug_struct("Recording");
        fields.field("detail", &self.detail).field("seconds", &self.seconds());
        fields.finish_non_exhaustive()
    }
}

impl Recording {
    /// The bytes with which every recording starts.
    #[doc(hidden)]
    pub const SIGNATURE: &[u8] = RECORDING.signature;

    /// Reads a file. Of one that is cut short or damaged, it gives all before that, with a
    /// [warning](Recording::warning).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = foeman_text::read_bytes(path, limits::RECORDING_SIZE)?;
        let recording = Self::from_bytes(bytes).map_err(|error| error.in_file(path.display()))?;
        Ok(Self { file: Some(path.display().to_string()), ..recording })
    }

    /// The same, from memory.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let frames = RECORDING.open(&bytes)?;
        let mut recording = Self {
            file: None,
            version: frames.version,
            bytes: Vec::new(),
            parts: Vec::new(),
            segments: Vec::new(),
            casts: Vec::new(),
            release: String::new(),
            detail: Detail::Events,
            end: Clock::default(),
            damage: Some(Damage::CutShort),
        };
        for frame in frames {
            if frame.as_ref().is_ok_and(|frame| frame.kind == frame::END) {
                recording.damage = None;
                break;
            }
            if let Err(damage) = frame.and_then(|frame| recording.index(frame, &bytes)) {
                recording.damage = Some(damage);
                break;
            }
        }
        if recording.parts.is_empty() {
            return Err(RECORDING.damaged(recording.damage.unwrap_or(Damage::CutShort)));
        }
        Ok(Self { bytes, ..recording })
    }

    fn index(&mut self, frame: Frame, file: &[u8]) -> Decoded<()> {
        let (mut clock, mut is_jump) = (self.end, self.parts.is_empty());
        if frame.kind == frame::KEYFRAME {
            let (keyframe, _) = Keyframe::read(&self.contents(&frame, file)?)?;
            require(is_jump || keyframe.clock == clock, "time")?;
            (clock, is_jump) = (keyframe.clock, is_jump || keyframe.is_jump);
            (self.release, self.detail, self.end) = (keyframe.release, keyframe.detail, clock);
            if is_jump {
                let (members, names) = Default::default();
                self.segments.push(Segment { since: clock.time, members, names });
                self.casts.push((clock.time, keyframe.cast));
            }
        } else if frame.kind == frame::RECORDS {
            self.end = self.index_records(Cursor::new(self.contents(&frame, file)?, clock))?;
        } else {
            return Ok(());
        }
        self.parts.push(Part { frame, clock, is_jump });
        Ok(())
    }

    /// A frame's contents, upgraded to the current version.
    fn contents(&self, frame: &Frame, file: &[u8]) -> Decoded<Vec<u8>> {
        let contents = frame.contents(file)?;
        if self.version == 1 { upgrade_frame(frame.kind, &contents) } else { Ok(contents) }
    }

    fn index_records(&mut self, mut cursor: Cursor) -> Decoded<Clock> {
        let segment = self.segments.last_mut().ok_or(Damage::Impossible("start"))?;
        while let Some(record) = cursor.take()? {
            if record.kind == kind::MEMBER {
                let member: Member = from_bytes(record.contents)?;
                segment.names.0.insert(member.agent, member.name.clone());
                let (since, name) = (record.clock.time, member.name.clone());
                segment.members.entry(member.agent).or_insert(Member { since, ..member }).name =
                    name;
            } else if record.kind == kind::CAST {
                self.casts.push((record.clock.time, from_bytes(record.contents)?));
            }
        }
        Ok(cursor.clock)
    }

    /// What is amiss, if the file was cut short or damaged.
    pub fn warning(&self) -> Option<String> {
        let what = match self.damage? {
            Damage::CutShort => "is cut short".to_owned(),
            damage => format!("is damaged ({damage})"),
        };
        Some(format!("the recording {what}; it can be read up to {:.2} s", self.end.time))
    }

    /// The file as it was read.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The release of foeman that made it.
    pub fn release(&self) -> &str {
        &self.release
    }

    /// How much it holds.
    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// The times of its first and last moments.
    pub fn seconds(&self) -> std::ops::RangeInclusive<f64> {
        self.parts[0].clock.time..=self.end.time
    }

    /// The numbers of its first and last moments, which count steps from when recording began.
    pub fn ticks(&self) -> std::ops::RangeInclusive<u64> {
        self.parts[0].clock.tick..=self.end.tick
    }

    /// Every agent and player, and again after each load or rollback.
    pub fn members(&self) -> impl Iterator<Item = &Member> {
        self.segments.iter().flat_map(|segment| segment.members.values())
    }

    /// Whom a handle names at a time.
    pub fn member(&self, agent: AgentId, time: f64) -> Option<&Member> {
        self.segment_at(time).members.get(&agent)
    }

    /// Who has a name at a time: of several the last to have come, or else the first to come.
    pub fn find(&self, name: &str, time: f64) -> Result<&Member> {
        let named = || self.members().filter(|member| member.name == name);
        let by_time = |a: &&Member, b: &&Member| a.since.total_cmp(&b.since);
        let present = named().filter(|member| is_due(member.since, time)).max_by(by_time);
        present.or_else(|| named().min_by(by_time)).ok_or_else(|| {
            let help = suggest(name, self.members().map(|member| &member.name));
            self.blame(Error::new(format!("nobody is called {}", quote(name))).with_help(help))
        })
    }

    /// The personalities at a time.
    pub fn cast(&self, time: f64) -> Result<Cast> {
        let (_, cast) = self.casts.iter().rfind(|it| is_due(it.0, time)).unwrap_or(&self.casts[0]);
        cast.compile().map_err(|error| error.with_note("in the cast that the recording holds"))
    }

    /// The units and the game's own names, with which to load an edited cast.
    pub fn cast_options(&self) -> CastOptions {
        self.casts[0].1.options()
    }

    /// The level at its start. [Running it again](Recording::rerun) gives later ones.
    pub fn level(&self) -> Result<Level> {
        self.with_keyframe(0, |_, save| Parts::of(save)?.level(None))
    }

    fn segment_at(&self, time: f64) -> &Segment {
        let later = self.segments.partition_point(|segment| is_due(segment.since, time));
        &self.segments[later.saturating_sub(1)]
    }

    pub(super) fn names(&self, time: f64) -> &Names {
        &self.segment_at(time).names
    }

    /// None for a keyframe.
    pub(super) fn cursor(&self, part: &Part) -> Decoded<Option<Cursor>> {
        let open = || Ok(Cursor::new(self.contents(&part.frame, &self.bytes)?, part.clock));
        (part.frame.kind == frame::RECORDS).then(open).transpose()
    }

    pub(super) fn with_keyframe<T>(
        &self,
        part: usize,
        work: impl FnOnce(&Keyframe, &[u8]) -> Result<T>,
    ) -> Result<T> {
        let contents =
            self.contents(&self.parts[part].frame, &self.bytes).map_err(|it| self.damaged(it))?;
        let (keyframe, save) = Keyframe::read(&contents).map_err(|it| self.damaged(it))?;
        work(&keyframe, save).map_err(|error| self.blame(error))
    }

    pub(super) fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        self.blame(RECORDING.damaged(cause))
    }

    pub(super) fn blame(&self, error: Error) -> Error {
        match &self.file {
            Some(file) => error.in_file(file),
            None => error,
        }
    }
}

/// A call that cannot be read is passed over in silence, so those of the fixtures are counted here.
#[test]
fn each_version_of_the_fixtures_still_gives_every_kind_of_call() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    let mut kinds = BTreeMap::<u32, std::collections::HashSet<_>>::new();
    for folder in fixtures.read_dir().unwrap().map(|it| it.unwrap().path()).filter(|it| it.is_dir())
    {
        let recording = Recording::open(folder.join("fight.rec")).unwrap();
        for mut cursor in recording.parts.iter().filter_map(|it| recording.cursor(it).unwrap()) {
            while let Some(record) = cursor.take().unwrap() {
                if record.kind == kind::CALL {
                    let (call, _): (crate::call::Call, Option<AgentId>) =
                        from_bytes(record.contents).unwrap();
                    kinds
                        .entry(recording.version)
                        .or_default()
                        .insert(std::mem::discriminant(&call));
                }
            }
        }
    }
    assert!(kinds.keys().copied().eq(1..=RECORDING.version));
    // Two of the 42 kinds of version 1 held working state, and are left out by its migration.
    assert!(kinds[&1].len() == 40 && kinds[&2].len() >= 43, "{kinds:?}");
}
