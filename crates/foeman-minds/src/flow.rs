//! Finds the next step of a behavior, through its sequences, choices and conditions.

use foeman_base::Rng;
use foeman_cast::{Behavior, Formula, Input, Node, NodeKind, Pick, Stack, limits};
use foeman_scene::{Ending, Failure, is_due};
use smallvec::SmallVec;

use crate::behaviors::logic;
use crate::mind::{Frame, Frames};
use crate::situation::Situation;

/// A move through a behavior's tree.
#[derive(Clone, Copy)]
pub(crate) enum Cursor {
    /// A node is reached, and may be skipped.
    Enter(usize),
    /// It begins a round.
    Begin(usize),
    /// A round is over, and another may follow.
    Done(usize, Ending),
    /// It is over for good.
    Leave(usize, Ending),
}

/// One walk from a step that is over to the next, in which no time passes.
pub(crate) struct Flow<'a> {
    situation: Situation<'a>,
    behavior: &'a Behavior,
    pub(crate) frames: Frames,
    pub(crate) random: Rng,
    /// The nodes that have begun a round and have effects, in order.
    pub(crate) begun: SmallVec<[usize; 4]>,
    /// A bit for each depth whose round began in this walk. If it also ends in it, then none of its
    /// steps ran, and to repeat it would never end.
    fresh: u32,
}

impl<'a> Situation<'a> {
    fn holds(&self, node: &Node, condition: &Option<Formula<Input>>) -> Option<bool> {
        Some(
            condition.as_ref()?.evaluate(&self.with_weapon(node.weapon), &mut Stack::default())
                > 0.0,
        )
    }

    /// How a node's `require` or `until` ends it now, if either does.
    pub(crate) fn verdict_on(&self, node: &Node) -> Option<Ending> {
        match self.holds(node, &node.require) {
            Some(false) => Some(Ending::Failed(Failure::Unmet)),
            _ => self.holds(node, &node.until)?.then_some(Ending::Finished),
        }
    }
}

impl<'a> Flow<'a> {
    pub(crate) fn new(situation: Situation<'a>, behavior: &'a Behavior) -> Self {
        let mind = situation.mind;
        let frames = mind.extras.as_ref().map_or_else(Frames::default, |it| it.frames);
        Self { situation, behavior, frames, random: mind.random, begun: SmallVec::new(), fresh: 0 }
    }

    /// The outermost node round a step that must end now, with how it ends.
    pub(crate) fn interruption(&self, step: usize) -> Option<(usize, Ending)> {
        let nodes = &self.behavior.nodes;
        let around =
            std::iter::successors(Some(self.behavior.steps[step].node), |&it| nodes[it].parent);
        let verdict = |node: &Node| {
            let is_late = self.frames[node.depth]
                .deadline
                .is_some_and(|it| is_due(it, self.situation.scene.now));
            self.situation.verdict_on(node).or(is_late.then_some(Ending::Finished))
        };
        around.filter_map(|index| Some((index, verdict(&nodes[index])?))).last()
    }

    /// The step that is next, or else how the behavior ends.
    pub(crate) fn walk(&mut self, mut cursor: Cursor) -> Result<usize, Ending> {
        let nodes = &self.behavior.nodes;
        loop {
            cursor = match cursor {
                Cursor::Enter(index) => self.enter(index),
                Cursor::Begin(index) => {
                    let node = &nodes[index];
                    (self.frames[node.depth].tried, self.fresh) = (0, self.fresh | 1 << node.depth);
                    self.begun.extend((!node.effects.is_empty()).then_some(index));
                    match &node.kind {
                        NodeKind::Step(step) => return Ok(*step),
                        NodeKind::Sequence(steps) => Cursor::Enter(steps[0]),
                        NodeKind::Choice(..) => self.pick(index, Ending::Finished),
                    }
                }
                Cursor::Done(index, ending) => self.end_round(index, ending),
                Cursor::Leave(index, ending) => {
                    let node = &nodes[index];
                    let is_let_pass = node.is_optional && matches!(ending, Ending::Failed(_));
                    let ending = if is_let_pass { Ending::Finished } else { ending };
                    self.go_on(node.parent.ok_or(ending)?, index, ending)
                }
            };
        }
    }

    fn enter(&mut self, index: usize) -> Cursor {
        let node = &self.behavior.nodes[index];
        if self.situation.holds(node, &node.when) == Some(false) {
            return Cursor::Leave(index, Ending::Finished);
        }
        let deadline = node.seconds.map(|it| self.situation.scene.now + it.draw(&mut self.random));
        self.frames[node.depth] = Frame { deadline, ..Frame::default() };
        self.situation.verdict_on(node).map_or(Cursor::Begin(index), |it| Cursor::Leave(index, it))
    }

    fn end_round(&mut self, index: usize, ending: Ending) -> Cursor {
        let node = &self.behavior.nodes[index];
        let rounds = self.frames[node.depth].rounds.saturating_add(1);
        if ending != Ending::Finished || rounds >= node.repeat || self.fresh >> node.depth & 1 == 1
        {
            return Cursor::Leave(index, ending);
        }
        self.frames[node.depth].rounds = rounds;
        self.situation.verdict_on(node).map_or(Cursor::Begin(index), |it| Cursor::Leave(index, it))
    }

    /// What a group does once one of its children is over.
    fn go_on(&mut self, group: usize, child: usize, ending: Ending) -> Cursor {
        match (&self.behavior.nodes[group].kind, ending) {
            (NodeKind::Sequence(steps), Ending::Finished) => {
                let next = steps.iter().find(|&&it| it > child);
                next.map_or(Cursor::Done(group, ending), |&next| Cursor::Enter(next))
            }
            (NodeKind::Choice(..), Ending::Failed(_)) => self.pick(group, ending),
            _ => Cursor::Done(group, ending),
        }
    }

    /// Enters an option that has not been tried. With none, the round ends as `otherwise`.
    fn pick(&mut self, choice: usize, otherwise: Ending) -> Cursor {
        let node = &self.behavior.nodes[choice];
        let NodeKind::Choice(pick, options) = &node.kind else {
            return Cursor::Done(choice, otherwise);
        };
        let mut scores = [0.0; limits::FACTORS];
        for (nth, &option) in options.iter().enumerate() {
            scores[nth] = if self.frames[node.depth].tried >> nth & 1 == 0 {
                self.score(option)
            } else {
                0.0
            };
        }
        let scoring = (0..options.len()).filter(|&nth| scores[nth] > 0.0);
        let picked = match pick {
            Pick::Best => {
                scoring.reduce(|best, next| if scores[next] > scores[best] { next } else { best })
            }
            Pick::Random => self.random.weighted(scores.into_iter()),
        };
        let Some(nth) = picked else { return Cursor::Done(choice, otherwise) };
        self.frames[node.depth].tried |= 1 << nth;
        Cursor::Enter(options[nth])
    }

    /// 0 for an option that would be skipped, or whose first step could not start.
    fn score(&self, option: usize) -> f64 {
        let (node, situation) = (&self.behavior.nodes[option], &self.situation);
        let score =
            node.score.above(0.0, &situation.with_weapon(node.weapon), &mut Stack::default());
        let is_open = score > 0.0
            && situation.holds(node, &node.when) != Some(false)
            && situation.verdict_on(node).is_none();
        if is_open && self.could_start(node) { score } else { 0.0 }
    }

    fn could_start(&self, node: &Node) -> bool {
        match &node.kind {
            NodeKind::Step(step) => {
                let step = &self.behavior.steps[*step];
                let is_empty =
                    step.traits.wields && self.situation.me.loadout().is_empty(step.wielded());
                !is_empty && logic(&step.task).check(&self.situation, step).is_ok()
            }
            NodeKind::Sequence(steps) => {
                let first = &self.behavior.nodes[steps[0]];
                first.when.is_some() || first.is_optional || self.could_start(first)
            }
            NodeKind::Choice(..) => true,
        }
    }
}
