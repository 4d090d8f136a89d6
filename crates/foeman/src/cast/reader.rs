//! What is known so far while one personality is read, so that its parts can name each other.

use std::sync::Arc;

use foeman_text::{Bounds, Entry, Result, Value};

use super::clip::{self, Clip};
use super::lexicon::{Lexicon, position};
use super::section::Section;
use crate::formula::{Curve, FUNCTIONS, Formula};
use crate::scoring::{Input, Names, Needs, Offers, Scoped, Score};
use crate::{Name, limits};

pub(crate) struct Reader<'a> {
    pub(crate) names: Names<'a>,
    pub(crate) weapons: Vec<Name>,
    pub(crate) phases: Vec<Name>,
    pub(crate) compensate: bool,
    /// What the formulas compiled since this was last taken are about.
    pub(crate) needs: Needs,
    clips: Vec<Clip>,
    unlisted_clip: Clip,
}

impl<'a> Reader<'a> {
    pub(super) fn new(file: &Section<'_>, lexicon: &'a Lexicon) -> Result<Self> {
        let clip = |entry: &Entry| {
            Clip::read(entry.name().into(), &file.inner(entry.value(), clip::KEYS)?)
        };
        let curves = file.named("curves")?.iter().map(|entry| read_curve(entry, lexicon));
        let behaviors = file.named("behaviors")?.iter().map(|entry| entry.name().into());
        Ok(Self {
            names: Names::new(lexicon, behaviors.collect(), curves.collect::<Result<_>>()?),
            weapons: file.named("weapons")?.iter().map(|entry| entry.name().into()).collect(),
            phases: Vec::new(),
            compensate: file.section("think")?.flag("compensate")?,
            needs: Needs::default(),
            clips: file.named("clips")?.iter().map(clip).collect::<Result<_>>()?,
            unlisted_clip: Clip::read(Name::default(), &file.defaults(clip::KEYS))?,
        })
    }

    pub(crate) fn animations(&self, keys: &Section<'_>) -> Result<Vec<Clip>> {
        let find = |name: Name| match self.clips.iter().find(|clip| clip.name == name) {
            Some(clip) => clip.clone(),
            None => Clip { name, ..self.unlisted_clip.clone() },
        };
        Ok(keys.names("animations")?.into_iter().map(find).collect())
    }

    /// Compiles a formula in quotes, or a bare number.
    pub(crate) fn formula(&mut self, value: &Value, offers: Offers) -> Result<Formula<Input>> {
        let number;
        let text = if value.is_number() {
            number = value.number(Bounds::ANY)?.to_string();
            &number
        } else {
            value.text()?
        };
        let mut scope = Scoped { names: &mut self.names, needs: &mut self.needs, offers };
        Formula::compile(text, &mut scope).map_err(|error| {
            value
                .span_within(error.span)
                .error(error.complaint.message)
                .with_help(error.complaint.help)
        })
    }

    /// Compiles a formula that foeman itself supplies.
    pub(crate) fn built_in(&mut self, text: &str, offers: Offers) -> Result<Formula<Input>> {
        let mut scope = Scoped { names: &mut self.names, needs: &mut self.needs, offers };
        Formula::compile(text, &mut scope).map_err(|e| crate::Error::new(e.complaint.message))
    }

    /// Compiles the factors under `name`, or `otherwise` if there is no such key.
    pub(crate) fn score(
        &mut self,
        keys: &Section<'_>,
        name: &str,
        offers: Offers,
        otherwise: &[&str],
    ) -> Result<Score> {
        let factors: Result<_> = match keys.get(name) {
            Some(value) => {
                let written = keys.at_most(name, value.one_or_many(), limits::FACTORS)?;
                written.iter().map(|factor| self.formula(factor, offers)).collect()
            }
            None => otherwise.iter().map(|text| self.built_in(text, offers)).collect(),
        };
        Ok(Score { factors: factors?, compensate: self.compensate })
    }
}

pub(crate) fn read_curve(entry: &Entry, lexicon: &Lexicon) -> Result<(Name, Arc<Curve>)> {
    let (name, value) = (entry.name(), entry.value());
    if FUNCTIONS.iter().any(|f| f.name == name) || position(&lexicon.functions, name).is_some() {
        let error = entry.span().error(format!("`{name}` is already a function"));
        return Err(error.with_help("give the curve another name"));
    }
    let point = |point: &Value| match point.one_or_many() {
        [x, y] => Ok([x.number(Bounds::ANY)?, y.number(Bounds::ANY)?]),
        _ => Err(point.expected("points, each `[x, y]`")),
    };
    let points = value.list()?.iter().map(point).collect::<Result<Vec<_>>>()?;
    let curve = Some(points).filter(|points| points.len() <= limits::POINTS).and_then(Curve::new);
    let curve = curve.ok_or_else(|| {
        let message = format!("a curve takes 2 to {} points, in rising order of x", limits::POINTS);
        value.error(message).with_help("for example `[[0, 1], [10, 0.5], [20, 0]]`")
    })?;
    Ok((name.into(), Arc::new(curve)))
}
