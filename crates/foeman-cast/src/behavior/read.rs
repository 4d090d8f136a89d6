//! Reads `[behaviors.NAME]`, and makes the behaviors that every personality has.

use foeman_base::Name;
use foeman_text::{Located, Result, Table, describe, keys_of};
use serde::Deserialize;

use super::flow::{Node, NodeKind};
use super::steps::{self, BehaviorReader, Outer, Tree};
use super::{Behavior, FactorsAbout, Needs, ObjectFilter, Sequence, Step};
use crate::assets::Assets;
use crate::behavior_types::{Idle, Task};
use crate::clip::Animations;
use crate::formula::Formula;
use crate::inputs::Input;
use crate::score::Score;
use crate::score_bound::ScoreBound;
use crate::task::{Anchor, ChoiceKeys, StepKeys, Traits};

/// The behaviors that every personality has after its own, in order.
pub(crate) const BUILT_IN: [(&str, Task); 3] =
    [("(command)", Task::Obey), ("(wary)", Task::Wary), ("(puzzled)", Task::Puzzled)];

/// A behavior as it is written. Which keys it may have depends on its `type`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct BehaviorTable(Table);

describe!(BehaviorTable, |all| {
    let own = all.subschema_for::<ChoiceKeys>();
    steps::schema(all, own)
});

impl BehaviorReader<'_> {
    pub(crate) fn behavior(
        &mut self,
        name: &Located<Name>,
        BehaviorTable(table): &BehaviorTable,
    ) -> Result<Behavior> {
        if name.is_empty() || BUILT_IN.iter().any(|(taken, _)| name.value == *taken) {
            return Err(name.error("a behavior cannot have this name").with_help("rename it"));
        }
        let table = &self.with_routine(table)?;
        let (keys, mut choice): (StepKeys, ChoiceKeys) = (table.read_part()?, table.read_part()?);
        let mut tree = Tree::default();
        self.node(table, keys_of::<ChoiceKeys>(), &Outer::default(), &mut tree)?;
        let Tree { nodes, steps, written } = tree;
        let (is_sequence, weapon) = (!matches!(nodes[0].kind, NodeKind::Step(_)), nodes[0].weapon);
        let (ally_tag, object) = (self.ally_tag(&steps)?, object_filter(&steps, table)?);

        let added = steps.iter().filter_map(|step| step.traits.factor.as_deref());
        let mut score = std::mem::take(&mut choice.score);
        score.factors.extend(added.map(Formula::from));
        self.link(&mut score, weapon, object.as_ref().map(|_| "object"))?;
        score.compensate = choice.compensate.unwrap_or(self.compensate);

        let any = |test: fn(&Traits) -> bool| steps.iter().any(|step| test(&step.traits));
        let places = steps.iter().filter_map(|step| Some(&step.traits.places.as_ref()?.score));
        let formulas = places.chain([&score]).flat_map(|it| &it.factors);
        let formulas: Vec<_> = formulas.chain(nodes.iter().flat_map(Node::formulas)).collect();
        let reads = |subject| formulas.iter().any(|it| self.reads(it, subject));
        let mut inputs = score.factors.iter().flat_map(Formula::inputs);
        let has_cause =
            any(|it| it.about == Anchor::Noise) || inputs.any(|it| is_sign_of_trouble(it.1));
        let needs = Needs {
            target: reads("target")
                || nodes.iter().any(|it| !it.effects.attitudes.is_empty())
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
            sequence: is_sequence.then_some(Sequence {
                seconds: keys.seconds,
                assets: keys.assets,
                written,
            }),
            has_flow: is_sequence
                || nodes[0].is_guarded()
                || nodes[0].repeat > 1
                || !nodes[0].effects.is_empty(),
            is_guarded: nodes.iter().any(Node::is_guarded),
            nodes,
            steps,
        })
    }

    /// The one behavior of a personality that has none, and yet needs a mind to react or to drift.
    pub(crate) fn standing_by(&self) -> Behavior {
        let task = ("(idle)", Task::Idle(Idle::default()));
        Behavior {
            weight: 1.0,
            rank: 0,
            ..self.built_in(task, &Animations::default(), &Assets::default())
        }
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
            node: 0,
            seconds: None,
            must_end: false,
            is_certain: true,
            is_crouched: false,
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
            nodes: vec![Node::default()],
            steps: vec![step],
            ..Behavior::default()
        }
    }

    fn reads(&self, formula: &Formula<Input>, subject: &str) -> bool {
        formula
            .inputs()
            .iter()
            .any(|(name, input)| self.resolver.symbols.subject_of(name, *input) == subject)
    }

    /// A bit mask of the factors that read `subject`.
    fn reading(&self, score: &Score, subject: &str) -> u64 {
        score
            .factors
            .iter()
            .rev()
            .fold(0, |bits, factor| bits << 1 | u64::from(self.reads(factor, subject)))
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
    use Input::*;
    matches!(input, NoiseAge | NoiseDistance | NoiseWeight | NoiseIsEvidence | OwnSuspicion)
        || matches!(input, DangerDistance | DangerNear | OwnSinceHurt)
}
