//! Reads `[behaviors.NAME]`, and makes the behaviors that every personality has.

use std::mem::discriminant;
use std::sync::Arc;

use foeman_base::{Interval, Name};
use foeman_text::{
    List, Located, Named, Result, Table, Tagged, describe, keys_of, quote, settings, suggest,
};
use serde::Deserialize;

use super::{Behavior, FactorsAbout, Needs, ObjectFilter, Sequence, Step};
use crate::assets::Assets;
use crate::behavior_types::{SEQUENCE, Task, built_in_types};
use crate::clip::{Animations, Clip};
use crate::formula::Formula;
use crate::inputs::Input;
use crate::limits;
use crate::resolver::Resolver;
use crate::score::Score;
use crate::score_bound::ScoreBound;
use crate::task::{Anchor, ChoiceKeys, GameTask, Parameters, StepKeys, Traits};
use crate::vocabulary::BehaviorType;

/// A step of a type that never ends by itself lasts this long, unless it is given `seconds`.
const ENDLESS_STEP: Interval = Interval::new(2.0, 2.0);

/// The behaviors that every personality has after its own, in order.
pub(crate) const BUILT_IN: [(&str, Task); 3] =
    [("(command)", Task::Obey), ("(wary)", Task::Wary), ("(puzzled)", Task::Puzzled)];

settings! {
    /// Does its steps in turn, and ends if one fails. It commits. A step takes a `type` with that
    /// type's keys, and `seconds`, `pace`, `altitude`, `weapon`, `noise`, `animations` and `assets`.
    /// Unless it has `seconds`, a step that goes somewhere ends on arriving, one that attacks after one
    /// attack, a patrol after one round, and any other after 2 s.
    struct SequenceKeys {
        /// What it does, in order.
        steps: Located<List<StepTable, { limits::FACTORS }>>,
    }
}

/// A behavior as it is written. Which keys it may have depends on its `type`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct BehaviorTable(Table);

#[derive(Clone, Debug, Deserialize)]
struct StepTable(Table);

describe!(BehaviorTable, |all| {
    let mut variants = Task::schemas(all);
    variants.push((SEQUENCE, all.subschema_for::<SequenceKeys>()));
    let common = vec![all.subschema_for::<StepKeys>(), all.subschema_for::<ChoiceKeys>()];
    Tagged { tag: "type", common, variants }.schema()
});

describe!(StepTable, |all| {
    let common = vec![all.subschema_for::<StepKeys>()];
    Tagged { tag: "type", common, variants: Task::schemas(all) }.schema()
});

/// The parts of a personality that its behaviors refer to.
pub(crate) struct BehaviorReader<'a> {
    pub(crate) resolver: Resolver<'a>,
    pub(crate) weapons: Vec<Name>,
    pub(crate) phases: Vec<Name>,
    pub(crate) clips: &'a Named<Clip>,
    pub(crate) compensate: bool,
}

impl BehaviorReader<'_> {
    pub(crate) fn behavior(
        &mut self,
        name: &Located<Name>,
        BehaviorTable(table): &BehaviorTable,
    ) -> Result<Behavior> {
        if name.is_empty() || BUILT_IN.iter().any(|(taken, _)| name.value == *taken) {
            return Err(name.error("a behavior cannot have this name").with_help("rename it"));
        }
        let (keys, mut choice): (StepKeys, ChoiceKeys) = (table.read_part()?, table.read_part()?);
        let common = [keys_of::<StepKeys>(), keys_of::<ChoiceKeys>()].concat();
        let is_sequence = keys.r#type.value == SEQUENCE;
        let steps = match is_sequence {
            true => self.sequence(table, &keys, &common)?,
            false => vec![self.step(table, None, &common)?],
        };
        let weapon =
            self.weapon(&keys.weapon)?.or_else(|| steps.iter().find_map(|step| step.weapon));
        let (ally_tag, object) = (self.ally_tag(&steps)?, object_filter(&steps, table)?);

        let added = steps.iter().filter_map(|step| step.traits.factor.as_deref());
        let mut score = std::mem::take(&mut choice.score);
        score.factors.extend(added.map(Formula::from));
        self.link(&mut score, weapon, object.as_ref().map(|_| "object"))?;
        score.compensate = choice.compensate.unwrap_or(self.compensate);

        let any = |test: fn(&Traits) -> bool| steps.iter().any(|step| test(&step.traits));
        let places = steps.iter().filter_map(|step| Some(&step.traits.places.as_ref()?.score));
        let reads =
            |subject| places.clone().chain([&score]).any(|it| self.reading(it, subject) != 0);
        let mut inputs = score.factors.iter().flat_map(Formula::inputs);
        let has_cause =
            any(|it| it.about == Anchor::Noise) || inputs.any(|it| is_sign_of_trouble(it.1));
        let needs = Needs {
            target: reads("target")
                || any(|it| it.about == Anchor::Target)
                || any(|it| it.needs_cause) && !has_cause,
            ally: reads("ally") || any(|it| it.ally.is_some()),
            object: object.is_some(),
        };
        let [target, ally, objects] =
            ["target", "ally", "object"].map(|it| self.reading(&score, it));
        let factors_about = FactorsAbout {
            target: target & !ally & !objects,
            ally: ally & !objects,
            object: objects,
        };
        let phases = choice.phases.iter().map(|name| name.choice("phase", &self.phases));
        Ok(Behavior {
            name: name.value.clone(),
            kind: keys.r#type.value,
            bound: ScoreBound::of(&score),
            factors_about,
            score,
            weight: choice.weight,
            rank: choice.rank,
            interrupt_after: choice.interrupt_after,
            commits: choice.commit.unwrap_or(is_sequence || any(|it| it.commits)),
            yields: choice.yields.unwrap_or(!any(|it| !it.yields)),
            approaches: any(|it| it.approaches),
            cooldown: choice.cooldown,
            retry_after: choice.retry_after,
            phases: phases.collect::<Result<_>>()?,
            needs,
            ally_tag,
            object,
            weapon,
            sequence: is_sequence
                .then_some(Sequence { seconds: keys.seconds, assets: keys.assets }),
            steps,
        })
    }

    /// Compiles one of [`BUILT_IN`]. These never win by a score of their own.
    pub(crate) fn built_in(
        &self,
        (name, task): (&str, Task),
        animations: &Animations,
        assets: &Assets,
    ) -> Behavior {
        let step = Step {
            kind: name.into(),
            traits: task.traits(),
            task,
            seconds: None,
            must_end: false,
            pace: 1.0,
            altitude: None,
            weapon: None,
            noise: 0.0,
            animations: animations.resolve(self.clips),
            assets: assets.clone(),
        };
        Behavior {
            name: step.kind.clone(),
            kind: step.kind.clone(),
            rank: i32::MIN,
            interrupt_after: ChoiceKeys::default().interrupt_after,
            yields: true,
            steps: vec![step],
            ..Behavior::default()
        }
    }

    fn sequence(&mut self, table: &Table, keys: &StepKeys, common: &[&str]) -> Result<Vec<Step>> {
        table.check_keys(&[common, keys_of::<SequenceKeys>()].concat())?;
        let written = table.read_part::<SequenceKeys>()?.steps;
        let steps =
            written.iter().map(|step| self.step(&step.0, Some(keys), keys_of::<StepKeys>()));
        let mut steps = steps.collect::<Result<Vec<_>>>()?;
        let first = steps.first_mut().ok_or_else(|| {
            let span = written.span.as_ref().unwrap_or(table.span());
            let error = span.error("a sequence needs at least one step");
            error.with_help("for example `steps = [{ type = \"chase\" }, { type = \"idle\" }]`")
        })?;
        first.noise = first.noise.max(keys.noise);
        Ok(steps)
    }

    /// The keys of the `sequence` that a step belongs to are its defaults.
    fn step(
        &mut self,
        table: &Table,
        sequence: Option<&StepKeys>,
        common: &[&str],
    ) -> Result<Step> {
        let keys: StepKeys = table.read_part()?;
        let outer = sequence.unwrap_or(&keys);
        let task = self.task(table, &keys.r#type, common)?;
        let mut traits = task.traits();
        let mut weapon = self.weapon(&keys.weapon)?.or(self.weapon(&outer.weapon)?);
        if traits.wields && weapon.is_none() {
            let help = match self.weapons.len() {
                0 => "add a `[weapons.NAME]` table".into(),
                _ => suggest("", &self.weapons),
            };
            let error = keys.r#type.error("this type needs a `weapon`").with_help(help);
            weapon = Some((self.weapons.len() == 1).then_some(0).ok_or(error)?);
        }
        if let Some(search) = &mut traits.places {
            self.link(&mut search.score, weapon, Some("place"))?;
        }
        let must_end = sequence.is_some() && keys.seconds.is_none();
        let animations = keys.animations.as_ref().or(outer.animations.as_ref());
        Ok(Step {
            task,
            seconds: keys.seconds.or((must_end && traits.is_endless).then_some(ENDLESS_STEP)),
            must_end,
            pace: keys.pace.or(outer.pace).unwrap_or(traits.pace),
            altitude: keys.altitude.or(outer.altitude),
            weapon,
            noise: keys.noise,
            animations: animations.map(|it| it.resolve(self.clips)).unwrap_or_default(),
            traits,
            kind: keys.r#type.value,
            assets: keys.assets,
        })
    }

    fn task(&self, table: &Table, kind: &Located<Name>, common: &[&str]) -> Result<Task> {
        if let Some(index) = Task::WORDS.iter().position(|word| kind.value == *word) {
            return Task::read(index, table, common);
        }
        if kind.value == SEQUENCE {
            let error = kind.error("a step cannot be a sequence");
            return Err(error.with_help("list its steps in its place"));
        }
        let declared = &self.resolver.symbols.vocabulary.behavior_types;
        let Some(BehaviorType { needs_target, seconds, parameters, .. }) =
            declared.get(&kind.value)
        else {
            let known: Vec<Name> =
                built_in_types().map(Name::from).chain(declared.keys().cloned()).collect();
            let error = kind.error(format!("unknown behavior type {}", quote(kind)));
            return Err(error.with_help(suggest(kind, known)));
        };
        let own = Vec::from_iter(parameters.keys().map(String::as_str));
        table.check_keys(&[common, &own].concat())?;
        let mut parameters = parameters.clone();
        for (key, held) in &mut parameters {
            let Some(value) = table.get(key) else { continue };
            if discriminant(&value.to_json()) != discriminant(held) {
                let wanted = format!("of the same kind as its default, `{held}`");
                return Err(value.expected(wanted));
            }
            *held = value.to_json();
        }
        let parameters = Parameters(Arc::new(parameters));
        Ok(Task::Game(GameTask { parameters, seconds: *seconds, needs_target: *needs_target }))
    }

    fn weapon(&self, name: &Option<Located<Name>>) -> Result<Option<usize>> {
        name.as_ref().map(|name| name.choice("weapon", &self.weapons)).transpose()
    }

    fn link(
        &mut self,
        score: &mut Score,
        weapon: Option<usize>,
        more: Option<&'static str>,
    ) -> Result<()> {
        let subjects =
            ["target", "ally", "history"].into_iter().chain(weapon.map(|_| "weapon")).chain(more);
        score.compensate = self.compensate;
        self.resolver.link(&mut score.factors, &Vec::from_iter(subjects))
    }

    /// A bit mask of the factors that read `subject`.
    fn reading(&self, score: &Score, subject: &str) -> u64 {
        let is_about = |(name, input): &(Name, Input)| {
            self.resolver.symbols.subject_of(name, *input) == subject
        };
        let factors = score.factors.iter().rev();
        factors.fold(0, |bits, factor| bits << 1 | u64::from(factor.inputs().iter().any(is_about)))
    }

    fn ally_tag(&self, steps: &[Step]) -> Result<Option<Name>> {
        let mut only = None;
        for tag in steps.iter().filter_map(|step| step.traits.ally.as_ref()?.as_ref()) {
            self.resolver.symbols.check_tag(tag)?;
            if *only.get_or_insert(&tag.value) != &tag.value {
                return Err(tag.error("all steps of a sequence are about one ally"));
            }
        }
        Ok(only.cloned())
    }
}

fn object_filter(steps: &[Step], table: &Table) -> Result<Option<ObjectFilter>> {
    let mut only: Option<ObjectFilter> = None;
    for (kind, radius) in steps.iter().filter_map(|step| step.traits.object.as_ref()) {
        let missing = || table.error("`object` is missing").with_help("name the kind of object");
        let kind = kind.as_ref().ok_or_else(missing)?;
        let filter = ObjectFilter { kind: kind.value.clone(), radius: *radius };
        if only.replace(filter).is_some_and(|earlier| earlier.kind != kind.value) {
            return Err(kind.error("all steps of a sequence are about one object"));
        }
    }
    Ok(only)
}

/// Whether an input tells of something that is worth an alarm before any target is known.
fn is_sign_of_trouble(input: Input) -> bool {
    use Input::{DangerDistance, DangerNear, NoiseAge, NoiseDistance, OwnSinceHurt};
    matches!(input, NoiseAge | NoiseDistance | DangerDistance | DangerNear | OwnSinceHurt)
}
