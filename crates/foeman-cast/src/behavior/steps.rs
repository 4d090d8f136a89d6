//! Reads what a behavior does: one step, or a tree of them with its routines put in.

use std::mem::discriminant;
use std::sync::Arc;

use foeman_base::{Interval, Name};
use foeman_text::{
    List, Located, Named, Result, Table, Tagged, describe, keys_of, quote, settings, suggest,
};
use schemars::{Schema, SchemaGenerator};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::Step;
use super::flow::{BranchKeys, FlowKeys, Node, NodeKind, OptionKeys, Pick};
use crate::behavior_types::{CHOOSE, SEQUENCE, Task, built_in_types};
use crate::clip::Clip;
use crate::effects::EffectKeys;
use crate::limits;
use crate::resolver::Resolver;
use crate::score::Score;
use crate::task::{GameTask, Parameters, StepKeys};
use crate::vocabulary::BehaviorType;

/// A step of a type that never ends by itself lasts this long, unless it is given `seconds` or `until`.
const ENDLESS_STEP: Interval = Interval::new(2.0, 2.0);

settings! {
    /// Does its steps in turn, and ends if one fails. It commits. A step takes a `type` with that
    /// type's keys, and a behavior's other keys but those by which it is chosen. Besides, it is skipped
    /// unless a formula under `when` is above 0 as it is reached, and with `optional = true` its failure
    /// is let pass. Unless it has `seconds` or `until`, a step that goes somewhere ends on arriving, one
    /// that attacks after one attack, a patrol after one round, and any other after 2 s.
    struct SequenceKeys {
        /// What it does, in order. A step may be a `sequence` or a `choose`.
        steps: Located<List<StepTable, { limits::FACTORS }>>,
    }

    /// Runs one of its options, picked as it is reached from those that score and could start. If
    /// that fails it picks again among the rest, and it fails when all have. With none to pick it is
    /// skipped. It commits.
    struct ChooseKeys {
        /// Steps, each of which may have a `score`.
        options: Located<List<StepTable, { limits::FACTORS }>>,
        /// The best, and the first written of equals; or one at random, with odds as their scores.
        pick: Pick,
    }
}

#[derive(Clone, Debug, Deserialize)]
struct StepTable(Table);

/// One of the `[routines]`, which is checked where it is used.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Routine(Table);

// A step can hold steps, and a schema that is written out in full has to stop somewhere.
describe!(StepTable, |_| json!({ "type": "object" }));
describe!(Routine, |_| json!({ "type": "object" }));

/// The schema of a behavior, which has the `own` keys besides those of any step.
pub(super) fn schema(all: &mut SchemaGenerator, own: Schema) -> Json {
    let mut variants = Task::schemas(all);
    variants.push((SEQUENCE, all.subschema_for::<SequenceKeys>()));
    variants.push((CHOOSE, all.subschema_for::<ChooseKeys>()));
    let (flow, effects) = (all.subschema_for::<FlowKeys>(), all.subschema_for::<EffectKeys>());
    let common = vec![all.subschema_for::<StepKeys>(), own, flow, effects];
    Tagged { tag: "type", common, variants }.schema()
}

/// The parts of a personality that its behaviors refer to.
pub(crate) struct BehaviorReader<'a> {
    pub(crate) resolver: Resolver<'a>,
    pub(crate) weapons: Vec<Name>,
    pub(crate) phases: Vec<Name>,
    pub(crate) clips: &'a Named<Clip>,
    pub(crate) routines: &'a Named<Routine>,
    pub(crate) compensate: bool,
}

/// A behavior's nodes and steps, as far as they have been read.
#[derive(Default)]
pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    pub(super) steps: Vec<Step>,
    /// Each step as it is written.
    pub(super) written: Vec<Json>,
}

/// What a node has from those that it lies within.
#[derive(Clone, Default)]
pub(super) struct Outer {
    parent: Option<usize>,
    depth: usize,
    /// Defaults for the keys of steps. Its `noise` is made by the first step alone.
    keys: StepKeys,
    is_crouched: bool,
    /// It may be skipped, or fail without harm.
    is_uncertain: bool,
}

impl BehaviorReader<'_> {
    /// A table with the keys of its routine, and of that one's, under its own.
    pub(super) fn with_routine(&self, table: &Table) -> Result<Table> {
        let mut whole = table.clone();
        for _ in 0..=limits::NESTING {
            let Some(name) = self.without_parameters(&whole)?.read_part::<FlowKeys>()?.routine
            else {
                return Ok(whole);
            };
            let mut routine =
                self.routines[name.choice("routine", &self.routines.names())?].1.0.clone();
            whole.remove("routine");
            routine.merge(whole);
            whole = routine;
        }
        Err(too_deep(table))
    }

    /// A parameter of one of the game's types hides any key of foeman's that has its name.
    fn without_parameters(&self, table: &Table) -> Result<Table> {
        let (declared, mut rest) =
            (self.declared(&table.read_part::<StepKeys>()?.r#type), table.clone());
        declared.iter().flat_map(|it| it.parameters.keys()).for_each(|key| drop(rest.remove(key)));
        Ok(rest)
    }

    fn declared(&self, kind: &Name) -> Option<&BehaviorType> {
        self.resolver.symbols.vocabulary.behavior_types.get(kind)
    }

    /// Adds a table, [with its routine](Self::with_routine), to the tree. It may also have the `own` keys.
    pub(super) fn node(
        &mut self,
        table: &Table,
        own: &[&str],
        outer: &Outer,
        tree: &mut Tree,
    ) -> Result<usize> {
        if outer.depth > limits::NESTING {
            return Err(too_deep(table));
        }
        if tree.nodes.len() >= limits::ENTRIES {
            return Err(
                table.error(format!("a behavior holds at most {} steps in all", limits::ENTRIES))
            );
        }
        let (plain, keys) = (self.without_parameters(table)?, table.read_part::<StepKeys>()?);
        let (flow, branch) = (plain.read_part::<FlowKeys>()?, plain.read_part::<BranchKeys>()?);
        let common =
            [keys_of::<StepKeys>(), keys_of::<FlowKeys>(), keys_of::<EffectKeys>(), own].concat();
        let index = tree.nodes.len();
        tree.nodes.push(Node::default());
        let mut inner = Outer {
            parent: Some(index),
            depth: outer.depth + 1,
            keys: within(keys, &outer.keys),
            is_crouched: outer.is_crouched || flow.crouched,
            is_uncertain: outer.is_uncertain || branch.when.is_some() || branch.optional,
        };
        let first_step = tree.steps.len();
        let kind = match inner.keys.r#type.as_str() {
            _ if self.declared(&inner.keys.r#type).is_some() => None,
            SEQUENCE => {
                table.check_keys(&[&common, keys_of::<SequenceKeys>()].concat())?;
                let steps = table.read_part::<SequenceKeys>()?.steps;
                Some(NodeKind::Sequence(self.children((table, &steps), &[], &inner, tree)?))
            }
            CHOOSE => {
                table.check_keys(&[&common, keys_of::<ChooseKeys>()].concat())?;
                let ChooseKeys { options, pick } = table.read_part()?;
                inner.is_uncertain = true;
                let options =
                    self.children((table, &options), keys_of::<OptionKeys>(), &inner, tree)?;
                Some(NodeKind::Choice(pick, options))
            }
            _ => None,
        };
        if kind.is_none() {
            let must_end =
                outer.parent.is_some() && inner.keys.seconds.is_none() && flow.until.is_none();
            tree.steps.push(self.step(table, &common, &inner, must_end)?);
            tree.written
                .push(table.entries().iter().map(|it| (it.name(), it.value().to_json())).collect());
        }
        let (first, steps) = (&inner.keys, &mut tree.steps[first_step..]);
        steps[0].noise = steps[0].noise.max(first.noise);
        let weapon =
            self.weapon(&first.weapon)?.or_else(|| steps.iter().find_map(|step| step.weapon));

        let subjects = subjects(weapon, None);
        let mut node = Node {
            seconds: first.seconds.filter(|_| kind.is_some() && outer.parent.is_some()),
            kind: kind.unwrap_or(NodeKind::Step(first_step)),
            parent: outer.parent,
            depth: outer.depth,
            when: branch.when,
            until: flow.until,
            require: flow.require,
            is_optional: branch.optional,
            repeat: flow.repeat,
            score: outer.parent.map_or(Ok(OptionKeys::default()), |_| plain.read_part())?.score,
            weapon,
            effects: plain.read_part::<EffectKeys>()?.link(&mut self.resolver, &subjects)?,
            span: Some(table.span().clone()),
        };
        let conditions = [&mut node.when, &mut node.until, &mut node.require].into_iter().flatten();
        self.resolver.link(conditions.chain(&mut node.score.factors), &subjects)?;
        tree.nodes[index] = node;
        Ok(index)
    }

    fn children(
        &mut self,
        (group, written): (&Table, &Located<List<StepTable, { limits::FACTORS }>>),
        own: &[&str],
        inner: &Outer,
        tree: &mut Tree,
    ) -> Result<Vec<usize>> {
        if written.is_empty() {
            let (span, kind) =
                (written.span.as_ref().unwrap_or(group.span()), &inner.keys.r#type.value);
            let key = if *kind == CHOOSE { "options" } else { "steps" };
            let error = span.error(format!("a {kind} needs at least one step"));
            return Err(error.with_help(format!(
                "for example `{key} = [{{ type = \"chase\" }}, {{ type = \"idle\" }}]`"
            )));
        }
        let own = [own, keys_of::<BranchKeys>()].concat();
        written
            .iter()
            .map(|step| self.node(&self.with_routine(&step.0)?, &own, inner, tree))
            .collect()
    }

    fn step(&mut self, table: &Table, common: &[&str], at: &Outer, must_end: bool) -> Result<Step> {
        let keys = &at.keys;
        let task = self.task(table, &keys.r#type, common)?;
        let (mut traits, mut weapon) = (task.traits(), self.weapon(&keys.weapon)?);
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
        if let Task::Summon(summon) = &task {
            summon.check(table, &self.resolver.symbols.personalities)?;
        }
        Ok(Step {
            task,
            node: at.parent.unwrap_or_default(),
            seconds: keys.seconds.or((must_end && traits.is_endless).then_some(ENDLESS_STEP)),
            must_end,
            is_certain: !at.is_uncertain,
            is_crouched: at.is_crouched,
            pace: keys.pace.unwrap_or(traits.pace),
            altitude: keys.altitude,
            weapon,
            noise: keys.noise,
            animations: keys
                .animations
                .as_ref()
                .map(|it| it.resolve(self.clips))
                .unwrap_or_default(),
            traits,
            kind: keys.r#type.value.clone(),
            assets: keys.assets.clone(),
        })
    }

    /// One of the game's types hides a built-in one of its name, so a new built-in changes no cast.
    fn task(&self, table: &Table, kind: &Located<Name>, common: &[&str]) -> Result<Task> {
        let Some(BehaviorType { needs_target, seconds, parameters, .. }) = self.declared(kind)
        else {
            if let Some(index) = Task::WORDS.iter().position(|word| kind.value == *word) {
                return Task::read(index, table, common);
            }
            let declared = self.resolver.symbols.vocabulary.behavior_types.keys().cloned();
            let known: Vec<Name> = built_in_types().map(Name::from).chain(declared).collect();
            let error = kind.error(format!("unknown behavior type {}", quote(kind)));
            return Err(error.with_help(suggest(kind, known)));
        };
        let own = Vec::from_iter(parameters.keys().map(String::as_str));
        table.check_keys(&[common, &own].concat())?;
        let mut parameters = parameters.clone();
        for (key, held) in &mut parameters {
            let Some(value) = table.get(key) else { continue };
            if discriminant(&value.to_json()) != discriminant(held) {
                return Err(value.expected(format!("of the same kind as its default, `{held}`")));
            }
            *held = value.to_json();
        }
        let parameters = Parameters(Arc::new(parameters));
        Ok(Task::Game(GameTask { parameters, seconds: *seconds, needs_target: *needs_target }))
    }

    fn weapon(&self, name: &Option<Located<Name>>) -> Result<Option<usize>> {
        name.as_ref().map(|name| name.choice("weapon", &self.weapons)).transpose()
    }

    pub(super) fn link(
        &mut self,
        score: &mut Score,
        weapon: Option<usize>,
        more: Option<&'static str>,
    ) -> Result<()> {
        score.compensate = self.compensate;
        self.resolver.link(&mut score.factors, &subjects(weapon, more))
    }
}

fn subjects(weapon: Option<usize>, more: Option<&'static str>) -> Vec<&'static str> {
    ["target", "ally", "history", "move"]
        .into_iter()
        .chain(weapon.map(|_| "weapon"))
        .chain(more)
        .collect()
}

/// The keys of a group are the defaults of its steps.
fn within(own: StepKeys, outer: &StepKeys) -> StepKeys {
    StepKeys {
        pace: own.pace.or(outer.pace),
        altitude: own.altitude.or(outer.altitude),
        weapon: own.weapon.or_else(|| outer.weapon.clone()),
        animations: own.animations.or_else(|| outer.animations.clone()),
        ..own
    }
}

fn too_deep(table: &Table) -> foeman_text::Error {
    let error =
        table.error(format!("steps and routines nest more than {} deep here", limits::NESTING));
    error.with_help("a routine cannot hold itself; use `repeat` to go round again")
}
