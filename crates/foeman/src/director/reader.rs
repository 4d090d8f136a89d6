//! What the parts of a director file share while it is read: names, formulas and places.

use std::sync::Arc;

use foeman_text::{Bounds, Key, Kind, Point, Result, Value, quote, suggest};

use super::input::{INPUTS, Input};
use super::markers::{Markers, exact};
use super::select::abilities;
use crate::cast::lexicon::position;
use crate::cast::reader::read_curve;
use crate::cast::section::Section;
use crate::formula::{Callee, Complaint, Curve, Formula, Scope};
use crate::scoring::Score;
use crate::{Cast, Name, limits};

pub(super) const FORMULA: Kind = Kind::Either(&[Kind::Text, Kind::Number(Bounds::ANY)]);
pub(super) const FORMULAS: Kind = Kind::Either(&[FORMULA, Kind::List(&FORMULA)]);
pub(super) const COUNT: Kind = Kind::Interval(Bounds::between(0.0, limits::WAVE as f64));
/// The signal that an agent's alarm sends.
pub(crate) const ALARM: &str = "alarm";

/// The subjects of inputs that only some formulas can read.
const SUBJECTS: [&str; 4] = ["self", "point", "objective", "group"];

pub(super) struct Reader<'a> {
    pub(super) cast: &'a Cast,
    markers: &'a Markers,
    /// Those of the markers that the file names.
    pub(super) used: Markers,
    pub(super) words: Vec<Name>,
    pub(super) signals: Vec<Name>,
    curves: Vec<(Name, Arc<Curve>)>,
    /// Which of [`SUBJECTS`] the formula being compiled can read.
    offers: &'static [&'static str],
}

impl<'a> Reader<'a> {
    pub(super) fn new(file: &Section<'_>, cast: &'a Cast, markers: &'a Markers) -> Result<Self> {
        let curves = file.named("curves")?.iter().map(|entry| read_curve(entry, cast.lexicon()));
        Ok(Self {
            cast,
            markers,
            used: Markers::default(),
            // The game's functions come first, so that their numbers are those of their words.
            words: cast.lexicon().functions.iter().map(|(name, _)| name.clone()).collect(),
            signals: vec![ALARM.into()],
            curves: curves.collect::<Result<_>>()?,
            offers: &[],
        })
    }

    pub(super) fn tag(&self, value: &Value) -> Result<Name> {
        let (tag, known) = (value.text()?, &self.cast.lexicon().tags);
        known.get(tag).cloned().ok_or_else(|| {
            value.error(format!("nobody has the tag {}", quote(tag))).with_help(suggest(tag, known))
        })
    }

    /// The name or type under `behavior`.
    pub(super) fn behavior(&self, keys: &Section<'_>) -> Result<Name> {
        let (name, known) = (keys.name("behavior")?, &self.cast.lexicon().doings);
        let unknown =
            || keys.error("behavior", format!("nobody has the behavior {}", quote(&name)));
        known.get(&name).cloned().ok_or_else(|| unknown().with_help(suggest(&name, known)))
    }

    pub(super) fn signal(&mut self, name: &str) -> Name {
        if !self.signals.iter().any(|known| known == name) {
            self.signals.push(name.into());
        }
        name.into()
    }

    /// Compiles a formula in quotes, or a bare number.
    pub(super) fn formula(
        &mut self,
        value: &Value,
        offers: &'static [&str],
    ) -> Result<Formula<Input>> {
        let text = match value.is_number() {
            true => value.number(Bounds::ANY)?.to_string(),
            false => value.text()?.to_owned(),
        };
        self.offers = offers;
        Formula::compile(&text, self).map_err(|error| {
            value
                .span_within(error.span)
                .error(error.complaint.message)
                .with_help(error.complaint.help)
        })
    }

    /// The formulas under a key, or else those that its default states in backticks.
    fn formulas(
        &mut self,
        keys: &Section<'_>,
        key: &Key,
        offers: &'static [&str],
    ) -> Result<Vec<Formula<Input>>> {
        if let Some(value) = keys.get(key.name) {
            let written = keys.at_most(key.name, value.one_or_many(), limits::FACTORS)?;
            return written.iter().map(|value| self.formula(value, offers)).collect();
        }
        self.offers = offers;
        let texts = key.default.split('`').skip(1).step_by(2);
        let compile =
            |text| Formula::compile(text, self).map_err(|e| crate::Error::new(e.complaint.message));
        texts.map(compile).collect()
    }

    pub(super) fn score(
        &mut self,
        keys: &Section<'_>,
        key: &Key,
        offers: &'static [&str],
    ) -> Result<Score<Input>> {
        Ok(Score { factors: self.formulas(keys, key, offers)?, compensate: false })
    }

    /// The one formula under a key, or its default.
    pub(super) fn amount(
        &mut self,
        keys: &Section<'_>,
        key: &Key,
        offers: &'static [&str],
    ) -> Result<Formula<Input>> {
        let one = <[_; 1]>::try_from(self.formulas(keys, key, offers)?);
        one.map(|[only]| only)
            .map_err(|_| keys.error(key.name, format!("`{}` takes one formula", key.name)))
    }

    /// A point, or every marker of a name.
    pub(super) fn place(&mut self, value: &Value) -> Result<Vec<Point>> {
        match value.is_text() {
            true => Ok(self.marked(value)?.iter().map(|(at, _)| exact(*at)).collect()),
            false => Ok(vec![value.point()?]),
        }
    }

    pub(super) fn places(&mut self, keys: &Section<'_>, name: &str) -> Result<Vec<Point>> {
        let Some(value) = keys.get(name) else { return Ok(Vec::new()) };
        if value.one_or_many().first().is_some_and(Value::is_number) {
            return Err(value.expected("an array of points").with_help("write `[[x, z], ...]`"));
        }
        let mut all = Vec::new();
        for value in value.one_or_many() {
            all.extend(self.place(value)?);
            keys.at_most(name, &all, limits::POINTS)?;
        }
        Ok(all)
    }

    /// An outline, or that of every marker of a name.
    pub(super) fn outlines(&mut self, keys: &Section<'_>, name: &str) -> Result<Vec<Vec<Point>>> {
        let Some(value) = keys.get(name) else { return Ok(Vec::new()) };
        let outlines: Vec<Vec<Point>> = match value.is_text() {
            true => self
                .marked(value)?
                .iter()
                .map(|(_, it)| it.iter().copied().map(exact).collect())
                .collect(),
            false => vec![self.places(keys, name)?],
        };
        match outlines.iter().map(Vec::len).find(|&corners| corners < 3) {
            Some(corners) => {
                Err(value.error(format!("an outline needs 3 corners, and this has {corners}")))
            }
            None => Ok(outlines),
        }
    }

    fn marked(&mut self, value: &Value) -> Result<&'a [(glam::DVec3, Vec<glam::DVec3>)]> {
        let (name, all) = (value.text()?, &self.markers.0);
        let Some(found) = all.get(name) else {
            let help = match all.is_empty() {
                true => "the level has no markers; write a point, `[x, z]`".to_owned(),
                false => suggest(name, all.keys()),
            };
            return Err(value
                .error(format!("the level has no marker {}", quote(name)))
                .with_help(help));
        };
        self.used.0.entry(name.into()).or_insert_with(|| found.clone());
        Ok(found)
    }

    /// The designer's names that may end an input of this family.
    fn members(&self, family: Input) -> Vec<Name> {
        let lexicon = self.cast.lexicon();
        match family {
            Input::Fact(_) => lexicon.facts.iter().map(|(name, _)| name.clone()).collect(),
            Input::AliveTagged(_) | Input::OwnTag(_) => lexicon.tags.iter().cloned().collect(),
            Input::OwnAbility(_) => abilities(self.cast),
            Input::SinceSignal(_) => self.signals.clone(),
            _ => lexicon.stats.clone(),
        }
    }

    fn member(&mut self, family: Input, name: &str) -> Option<Input> {
        if matches!(family, Input::SinceSignal(_)) {
            self.signal(name);
        }
        let word = self.members(family).into_iter().find(|known| known == name)?;
        if !self.words.contains(&word) {
            self.words.push(word);
        }
        let index = u16::try_from(self.words.iter().position(|known| known == name)?).ok()?;
        Some(match family {
            Input::Fact(_) => Input::Fact(index),
            Input::SinceSignal(_) => Input::SinceSignal(index),
            Input::AliveTagged(_) => Input::AliveTagged(index),
            Input::PlayerStat(_) => Input::PlayerStat(index),
            Input::OwnTag(_) => Input::OwnTag(index),
            Input::OwnAbility(_) => Input::OwnAbility(index),
            _ => Input::OwnStat(index),
        })
    }

    fn unknown(&self, name: &str) -> Complaint {
        let spell = |&(entry, input, _): &(&str, Input, &str)| match family(entry) {
            Some(prefix) => self.members(input).iter().map(|it| format!("{prefix}{it}")).collect(),
            None => vec![entry.to_owned()],
        };
        let help = suggest(name, INPUTS.iter().flat_map(spell));
        Complaint::new(format!("unknown input {}", quote(name)), help)
    }
}

/// `self.STAT` gives `self.`; a name that is one input gives nothing.
fn family(entry: &str) -> Option<&str> {
    Some(entry.trim_end_matches(|c: char| c.is_ascii_uppercase())).filter(|it| *it != entry)
}

impl Scope for Reader<'_> {
    type Input = Input;

    fn input(&mut self, name: &str) -> Result<Input, Complaint> {
        let found = INPUTS.iter().find_map(|&(entry, input, _)| match family(entry) {
            Some(prefix) => self.member(input, name.strip_prefix(prefix)?),
            None => (entry == name).then_some(input),
        });
        let input = found.ok_or_else(|| self.unknown(name))?;
        let subject = name.split('.').next().unwrap_or(name);
        if SUBJECTS.contains(&subject) && !self.offers.contains(&subject) {
            let help = format!("this formula is not about any `{subject}`");
            return Err(Complaint::new(format!("{} has no meaning here", quote(name)), help));
        }
        Ok(input)
    }

    fn function(&self, name: &str) -> Option<Callee> {
        if let Some(index) = position(&self.curves, name) {
            return Some(Callee::Curve(self.curves[index].1.clone()));
        }
        let functions = &self.cast.lexicon().functions;
        let index = position(functions, name)?;
        Some(Callee::Game { index: index as u16, arguments: functions[index].1.arguments })
    }

    fn function_names(&self) -> Vec<&str> {
        let functions = self.cast.lexicon().functions.iter().map(|(name, _)| name.as_str());
        self.curves.iter().map(|(name, _)| name.as_str()).chain(functions).collect()
    }
}

/// The whole numbers under a [`COUNT`] key.
pub(super) fn count(keys: &Section<'_>, name: &str, otherwise: [usize; 2]) -> Result<[usize; 2]> {
    let Some(given) = keys.maybe_between(name)? else { return Ok(otherwise) };
    if given.low.fract() != 0.0 || given.high.fract() != 0.0 {
        return Err(keys.error(name, format!("`{name}` takes whole numbers")));
    }
    Ok([given.low as usize, given.high as usize])
}

/// A table that `true` stands for, with all of its defaults, and `false` or nothing for none.
pub(super) fn switch<'a>(
    file: &Section<'a>,
    name: &str,
    keys: &'static [Key],
) -> Result<Option<Section<'a>>> {
    match file.get(name) {
        Some(value) if value.is_table() => file.inner(value, keys).map(Some),
        Some(value) if value.is_flag() => Ok(value.flag()?.then(|| file.defaults(keys))),
        Some(value) => Err(value.expected("`true`, `false` or a table")),
        None => Ok(None),
    }
}
