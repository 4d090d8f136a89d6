//! Turns the names in a file's formulas into numbered inputs.

use std::sync::Arc;

use foeman_base::Name;
use foeman_text::{Located, Named, Result, quote, suggest};

use crate::formula::{Callee, Complaint, Curve, FUNCTIONS, Formula, Scope};
use crate::inputs::{FileKind, Input, InputInfo, Members, inputs_of};
use crate::limits;
use crate::symbols::{SymbolTable, position};
use crate::trigger::Trigger;

/// `[curves]`: response curves as `[x, y]` points.
pub(crate) type Curves = Named<Located<Vec<Located<Vec<f64>>>>>;

/// Among the subjects of a weapon's `accuracy` and `spread`, which cannot read what depends on them.
pub(crate) const AIM: &str = "aim";

/// Resolves the names of one personality or director file, within those of its cast.
pub(crate) struct Resolver<'a> {
    pub(crate) symbols: &'a SymbolTable,
    file: FileKind,
    pub(crate) behaviors: Vec<Name>,
    pub(crate) abilities: Vec<Name>,
    pub(crate) signals: Vec<Name>,
    pub(crate) attitudes: Vec<Name>,
    /// What the reaction that is being linked is to.
    pub(crate) trigger: Option<Trigger>,
    curves: Vec<(Name, Arc<Curve>)>,
    /// The names that inputs refer to by index. A director keeps all of its names here, so that it
    /// survives any edit to the cast.
    pub(crate) words: Vec<Name>,
    /// The stats of targets that the file's formulas read.
    pub(crate) watched: Vec<usize>,
    /// The subjects, such as `target`, that the formula being linked may read.
    subjects: Vec<&'static str>,
}

fn intern<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// `self.STAT` gives `self.`.
fn prefix(input: &InputInfo) -> &'static str {
    input.name.trim_end_matches(|c: char| c.is_ascii_uppercase())
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(symbols: &'a SymbolTable, file: FileKind) -> Self {
        // A director finds the game's functions by name, under the numbers that they have now.
        let functions = symbols.functions.iter().filter(|_| file == FileKind::Director);
        let words = functions.map(|(name, _)| name.clone()).collect();
        let (behaviors, abilities, signals, attitudes, trigger, curves, watched, subjects) =
            Default::default();
        Self {
            symbols,
            file,
            behaviors,
            abilities,
            signals,
            attitudes,
            trigger,
            curves,
            words,
            watched,
            subjects,
        }
    }

    pub(crate) fn add_curves(&mut self, curves: &Curves) -> Result<()> {
        for (name, written) in curves.iter() {
            if self.function(name).is_some() || FUNCTIONS.iter().any(|it| name.value == it.name) {
                let error = name.error(format!("`{}` is already a function", name.value));
                return Err(error.with_help("give the curve another name"));
            }
            let point = |point: &Located<Vec<f64>>| {
                point[..].try_into().map_err(|_| point.error("a point of a curve is `[x, y]`"))
            };
            let points = written.iter().map(point).collect::<Result<Vec<_>>>()?;
            let curve = Some(points).filter(|it| it.len() <= limits::POINTS).and_then(Curve::new);
            let curve = curve.ok_or_else(|| {
                let message =
                    format!("a curve takes 2 to {} points, in rising order of x", limits::POINTS);
                written.error(message).with_help("for example `[[0, 1], [10, 0.5], [20, 0]]`")
            })?;
            self.curves.push((name.value.clone(), Arc::new(curve)));
        }
        Ok(())
    }

    /// Compiles formulas that can read these `subjects`.
    pub(crate) fn link<'f>(
        &mut self,
        formulas: impl IntoIterator<Item = &'f mut Formula<Input>>,
        subjects: &[&'static str],
    ) -> Result<()> {
        self.subjects = subjects.to_vec();
        formulas.into_iter().try_for_each(|formula| formula.link(self))
    }

    pub(crate) fn listen_for(&mut self, signal: &str) {
        intern(&mut self.signals, signal.into());
    }

    fn members(&self, members: Members) -> Vec<&Name> {
        let symbols = self.symbols;
        match members {
            Members::Facts => symbols.facts.iter().map(|(name, _)| name).collect(),
            Members::GameInputs => symbols.inputs.iter().map(|(name, _)| name).collect(),
            Members::Stats | Members::RememberedStats => symbols.stats.iter().collect(),
            Members::Tags => symbols.tags.iter().collect(),
            Members::OwnBehaviors => self.behaviors.iter().collect(),
            Members::AnyBehaviors => symbols.behaviors.iter().collect(),
            Members::Abilities => self.abilities.iter().collect(),
            Members::Signals => self.signals.iter().collect(),
            Members::Activities => symbols.activities.iter().collect(),
            Members::Attitudes => self.attitudes.iter().collect(),
            Members::MoveInputs => Vec::new(),
        }
    }

    fn number(&mut self, members: Members, name: &str) -> Option<u16> {
        match members {
            Members::Signals => self.listen_for(name),
            Members::MoveInputs => return intern(&mut self.words, name.into()).try_into().ok(),
            _ => {}
        }
        let index = self.members(members).iter().position(|known| *known == name)?;
        let is_word = self.file == FileKind::Director
            || matches!(members, Members::Tags | Members::AnyBehaviors | Members::Activities);
        let number = match members {
            _ if is_word => intern(&mut self.words, name.into()),
            Members::RememberedStats => intern(&mut self.watched, index),
            _ => index,
        };
        number.try_into().ok()
    }

    pub(crate) fn resolve(&mut self, name: &str) -> Result<Input, Complaint> {
        let found = inputs_of(self.file).find_map(|input| match input.members {
            Some(members) => {
                self.number(members, name.strip_prefix(prefix(input))?).map(input.make)
            }
            None => (input.name == name).then(|| (input.make)(0)),
        });
        let unknown = || Complaint::new(format!("unknown input {}", quote(name)), self.help(name));
        found.ok_or_else(unknown)
    }

    /// Every input that can be written, in full.
    pub(crate) fn all(&self) -> Vec<String> {
        let spell = |input: &InputInfo| match input.members {
            Some(all) => {
                self.members(all).iter().map(|it| format!("{}{it}", prefix(input))).collect()
            }
            None => vec![input.name.to_owned()],
        };
        inputs_of(self.file).flat_map(spell).collect()
    }
    fn help(&self, name: &str) -> String {
        let all = self.all();
        let (subject, rest) = name.split_once('.').unwrap_or(("", name));
        let prefix = format!("{subject}.");
        // Within one subject only the rest is compared: the shared start makes any two look alike.
        let siblings: Vec<&str> =
            all.iter().filter_map(|known| known.strip_prefix(&prefix)).collect();
        if let Some(meant) = foeman_text::nearest(rest, &siblings) {
            return format!("did you mean `{prefix}{meant}`?");
        }
        match subject {
            "self" | "target" | "ally" | "player" => {
                let built_in = suggest("", siblings);
                format!("declare it under `[stats]`, or use a built-in input: {built_in}")
            }
            "fact" | "game" => "declare it in `_declarations.toml`".to_owned(),
            _ if siblings.is_empty() => suggest(name, &all),
            _ => format!("after `{prefix}` {}", suggest("", siblings)),
        }
    }
}

impl Scope for Resolver<'_> {
    type Input = Input;

    fn input(&mut self, name: &str) -> Result<Input, Complaint> {
        let input = self.resolve(name)?;
        let subject = match input {
            Input::TargetClearShot if self.subjects.contains(&"target") => "weapon",
            _ => self.symbols.subject_of(name, input),
        };
        let is_carried = |it: &Trigger| input == Input::EventDistance || it.input() == Some(input);
        let lacks_it = self.trigger.filter(|it| subject == "event" && !is_carried(it));
        let help = match (self.file, subject) {
            _ if lacks_it.is_some() => {
                format!("the event `{}` does not carry it", lacks_it.map_or("", Trigger::word))
            }
            (_, "weapon")
                if matches!(input, Input::WeaponAccuracy | Input::TargetClearShot)
                    && self.subjects.contains(&AIM) =>
            {
                "it depends on this very formula".into()
            }
            _ if self.subjects.contains(&subject) => return Ok(input),
            (_, "event") => "only a reaction can read it".into(),
            (_, "target" | "ally" | "history" | "move") => {
                "only the scores of a behavior can read it".into()
            }
            (_, "weapon") => "give the behavior a `weapon`".into(),
            (_, "object") => "it needs a behavior that has an `object`".into(),
            (_, "place") => "it belongs in a `place_score`".into(),
            (FileKind::Director, "self" | "point" | "objective" | "group") => {
                format!("this formula is not about any `{subject}`")
            }
            _ => return Ok(input),
        };
        Err(Complaint::new(format!("{} has no meaning here", quote(name)), help))
    }

    fn function(&self, name: &str) -> Option<Callee> {
        if let Some(index) = position(&self.curves, name) {
            return Some(Callee::Curve(self.curves[index].1.clone()));
        }
        let index = position(&self.symbols.functions, name)?;
        let arguments = self.symbols.functions[index].1.arguments;
        Some(Callee::Game { index: index as u16, arguments })
    }

    fn function_names(&self) -> Vec<&str> {
        let curves = self.curves.iter().map(|(name, _)| name.as_str());
        curves.chain(self.symbols.functions.iter().map(|(name, _)| name.as_str())).collect()
    }
}
