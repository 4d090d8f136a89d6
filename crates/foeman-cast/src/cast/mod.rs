//! Personality files, read and compiled.

mod folder;
mod inherit;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use foeman_base::Name;
use foeman_text::{Bounds, Error, Result, Source, Table, with_units};

use self::folder::Files;
use crate::limits;
use crate::personality::Personality;
use crate::symbols::SymbolTable;
use crate::trigger::{Trigger, TriggerSet};
use crate::vocabulary::Vocabulary;

pub use self::folder::CastWatcher;

/// The stem of the file that declares the game's own names.
const DECLARATIONS: &str = "_declarations";
/// From a game measured in kilometres to one measured in micrometres.
const UNITS_PER_METER: Bounds = Bounds::between(1e-3, 1e6);

/// How to read a cast.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CastOptions {
    /// The game's units in a metre: 64, say, in a game measured in pixels. It scales defaults,
    /// never a value that a file gives.
    pub units_per_meter: f64,
    /// The game's own names, in addition to those in the cast's `_declarations.toml`.
    pub vocabulary: Vocabulary,
}

impl Default for CastOptions {
    fn default() -> Self {
        Self { units_per_meter: 1.0, vocabulary: Vocabulary::default() }
    }
}

impl CastOptions {
    foeman_base::setters! {
        with_units_per_meter(units_per_meter: f64);
        with_vocabulary(vocabulary: Vocabulary);
    }
}

/// A set of personalities, checked and compiled. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Cast(Arc<Compiled>);

#[derive(Debug)]
struct Compiled {
    /// In order of name.
    personalities: Vec<Personality>,
    symbols: SymbolTable,
    sources: Vec<(Name, Source)>,
    meter: f64,
    keenest_hearing: f64,
    furthest_allies: f64,
    heeds_disturbances: bool,
    triggers: TriggerSet,
    sends_signals: bool,
}

impl Cast {
    /// Reads every `.toml` file in a folder. A file's stem is its personality's name.
    pub fn load(folder: impl AsRef<Path>, options: &CastOptions) -> Result<Self> {
        Self::build(folder::read(folder.as_ref())?, None, options)
    }

    /// Reads one personality with its ancestors, and gives its name too. The other files of its
    /// folder only lend the names that they declare, and may be broken.
    pub fn load_one(file: impl AsRef<Path>, options: &CastOptions) -> Result<(Self, Name)> {
        let (file, name) = (file.as_ref(), folder::stem(file.as_ref()));
        let source = Source::read(file, limits::FILE_SIZE)?;
        let mut files = folder::read(file.parent().unwrap_or(Path::new("")))?;
        files.insert(name.clone(), Ok(source));
        Ok((Self::build(files, Some(&name), options)?, name))
    }

    /// Reads personalities that are in memory, as names with their TOML. The name
    /// `_declarations` is the declarations file.
    pub fn from_texts<N: AsRef<str>, T: AsRef<str>>(
        texts: impl IntoIterator<Item = (N, T)>,
        options: &CastOptions,
    ) -> Result<Self> {
        let mut files = Files::new();
        for (name, text) in texts {
            let name = name.as_ref().strip_suffix(".toml").unwrap_or(name.as_ref());
            let (file, bytes) = (format!("{name}.toml"), text.as_ref().as_bytes());
            let source = Source::from_bytes(file, bytes, limits::FILE_SIZE);
            folder::add(&mut files, name.into(), source)?;
        }
        Self::build(files, None, options)
    }

    /// Reads files that the game has loaded, as paths with their bytes in any encoding that
    /// [`Cast::load`] reads. A file's stem is its personality's name, and errors give its path.
    pub fn from_files<P: AsRef<Path>, B: AsRef<[u8]>>(
        loaded: impl IntoIterator<Item = (P, B)>,
        options: &CastOptions,
    ) -> Result<Self> {
        let mut files = Files::new();
        for (path, bytes) in loaded {
            let path = path.as_ref();
            let source = Source::from_bytes(path, bytes.as_ref(), limits::FILE_SIZE);
            folder::add(&mut files, folder::stem(path), source)
                .map_err(|error| error.in_file(path.display()))?;
        }
        Self::build(files, None, options)
    }

    fn build(mut files: Files, only: Option<&Name>, options: &CastOptions) -> Result<Self> {
        let meter = options.units_per_meter;
        if !UNITS_PER_METER.contains(meter) {
            return Err(Error::new(format!("`units_per_meter` must be {UNITS_PER_METER}")));
        }
        let mut vocabulary = options.vocabulary.clone();
        let declarations = files.remove(DECLARATIONS).transpose()?;
        declarations.iter().try_for_each(|source| vocabulary.read(source))?;

        let parse = |source: &Result<Source>| inherit::parse(&source.clone()?);
        let parsed: inherit::Parsed =
            files.iter().map(|(name, source)| (name.clone(), parse(source))).collect();
        if only.is_none() {
            // A file that does not parse declares nothing; say so before its names are missed.
            parsed.values().try_for_each(|table| table.as_ref().map(drop).map_err(Clone::clone))?;
        }
        let kinds = || parsed.iter().filter(|(name, _)| *name != inherit::ROUTINES);
        let tables = kinds().filter_map(|(name, table)| Some((name, table.as_ref().ok()?)));
        let symbols = SymbolTable::gather(vocabulary, tables)?;

        let (mut personalities, mut used) = (Vec::<Personality>::new(), BTreeSet::new());
        for name in kinds().map(|it| it.0).filter(|name| only.is_none_or(|only| only == *name)) {
            let line = inherit::lineage(name, &parsed)?;
            let table = inherit::merge(&line)?;
            let read = with_units(meter, || Personality::read(name, &table, &symbols));
            let own_file = line[0].1.span().source().name();
            personalities.extend(read.map_err(|error| match error.file() {
                Some(file) if file != own_file => {
                    error.with_note(format!("as inherited by {own_file}"))
                }
                _ => error.in_file(own_file),
            })?);
            used.extend(line.into_iter().map(|(name, _)| name));
        }
        let sources = files.into_iter().filter(|(name, _)| used.contains(name));
        let sources = sources.filter_map(|(name, source)| Some((name, source.ok()?)));
        let sources =
            declarations.map(|source| (DECLARATIONS.into(), source)).into_iter().chain(sources);
        let sources = sources.collect();
        let keenest_hearing = personalities.iter().map(|it| it.senses.hearing).fold(0.0, f64::max);
        let furthest_allies = personalities.iter().map(|it| it.senses.allies).fold(0.0, f64::max);
        let triggers =
            personalities.iter().flat_map(|it| &it.reactions).map(|it| it.trigger).collect();
        let sends_signals =
            personalities.iter().flat_map(Personality::effects).any(|it| it.signal.is_some());
        Ok(Self(Arc::new(Compiled {
            heeds_disturbances: personalities.iter().any(Personality::heeds_disturbances),
            personalities,
            symbols,
            sources,
            meter,
            keenest_hearing,
            furthest_allies,
            triggers,
            sends_signals,
        })))
    }

    /// The personality of this name.
    pub fn personality(&self, name: &str) -> Option<&Personality> {
        self.index_of(name).map(|index| self.at(index))
    }

    /// Every personality but templates, in order of name.
    pub fn personalities(&self) -> impl ExactSizeIterator<Item = &Personality> {
        self.0.personalities.iter()
    }

    /// The names and text of its files, from which [`Cast::from_texts`] makes it again.
    pub fn sources(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.sources.iter().map(|(name, source)| (name.as_str(), source.text()))
    }

    /// The game's own names, from the options and from the declarations file.
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.0.symbols.vocabulary
    }

    /// The game's units in a metre.
    pub fn units_per_meter(&self) -> f64 {
        self.0.meter
    }
}

#[doc(hidden)]
impl Cast {
    /// Each personality with its text, merged with its ancestors'.
    pub fn as_written(&self) -> impl Iterator<Item = (&Personality, Table)> {
        let parse = |(name, source): &(Name, Source)| (name.clone(), inherit::parse(source));
        let parsed: inherit::Parsed = self.0.sources.iter().map(parse).collect();
        self.personalities().filter_map(move |personality| {
            let line = inherit::lineage(&personality.name, &parsed).ok()?;
            Some((personality, inherit::merge(&line).ok()?))
        })
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.0.personalities.binary_search_by(|known| known.name.as_str().cmp(name)).ok()
    }

    #[inline]
    pub fn at(&self, index: usize) -> &Personality {
        &self.0.personalities[index]
    }

    pub fn all(&self) -> &[Personality] {
        &self.0.personalities
    }

    pub fn keenest_hearing(&self) -> f64 {
        self.0.keenest_hearing
    }

    /// The greatest `senses.allies`.
    pub fn furthest_allies(&self) -> f64 {
        self.0.furthest_allies
    }

    /// Whether any of its personalities does.
    #[inline]
    pub fn heeds_disturbances(&self) -> bool {
        self.0.heeds_disturbances
    }

    /// What any of its personalities reacts to.
    #[inline]
    pub fn triggers(&self) -> TriggerSet {
        self.0.triggers
    }

    /// Whether any event can cause more: by a reaction, or as a signal.
    #[inline]
    pub fn has_reactions(&self) -> bool {
        !self.0.triggers.is_empty() || self.0.sends_signals
    }

    /// The signals that its personalities react to.
    pub fn signals(&self) -> impl Iterator<Item = &Name> {
        let reactions = self.personalities().flat_map(|it| &it.reactions);
        reactions.filter(|it| it.trigger == Trigger::Signal).filter_map(|it| it.name.as_ref())
    }

    pub fn symbols(&self) -> &SymbolTable {
        &self.0.symbols
    }
}
