//! The values of a director file's inputs.

use foeman_base::{AgentId, Name};
use foeman_cast::{
    DirectorPlan, Formula, Input, NEVER, Pace, Personality, Score, Source, Stack, mind_inputs,
    position,
};
use foeman_scene::{Agent, AgentView, Reason, Scene};

use crate::blackboard::{Blackboard, Tracked};

/// `self.nearness` is a half at this many metres.
const HALF_NEAR: f64 = 10.0;
/// `point.remoteness` is 1 from this many metres on.
const REMOTE: f64 = 12.0;

/// Input values for the spawn point, objective or group that is being scored.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Subjects {
    pub(crate) distance: f64,
    pub(crate) health_share: f64,
    pub(crate) count: usize,
    pub(crate) hidden: f64,
    pub(crate) room: f64,
    pub(crate) since_used: f64,
    pub(crate) bunching: f64,
}

/// The inputs of a director's formulas. Each is computed only when read.
#[derive(Clone, Copy)]
pub(crate) struct DirectorInputs<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) plan: &'a DirectorPlan,
    pub(crate) blackboard: &'a Blackboard,
    pub(crate) player: Option<&'a Tracked>,
    pub(crate) kind: Option<&'a Personality>,
    agent: Option<AgentId>,
    own_distance: f64,
    pub(crate) it: Subjects,
}

impl<'a> DirectorInputs<'a> {
    pub(crate) fn new(
        scene: &'a Scene,
        plan: &'a DirectorPlan,
        blackboard: &'a Blackboard,
    ) -> Self {
        let (player, it) = (blackboard.most_strained(), Subjects::default());
        Self { scene, plan, blackboard, player, kind: None, agent: None, own_distance: 0.0, it }
    }

    pub(crate) fn of_agent(self, me: &AgentView<'a>, own_distance: f64) -> Self {
        Self { kind: Some(me.personality), agent: Some(me.id), own_distance, ..self }
    }

    pub(crate) fn of_kind(self, kind: &'a Personality) -> Self {
        Self { kind: Some(kind), ..self }
    }

    pub(crate) fn against(self, player: Option<&'a Tracked>) -> Self {
        Self { player: player.or(self.player), ..self }
    }

    pub(crate) fn with(self, it: Subjects) -> Self {
        Self { it, ..self }
    }

    /// A formula's value, as 0 if that is negative or not a number.
    pub(crate) fn amount(&self, formula: &Formula<Input>) -> f64 {
        let value = formula.evaluate(self, &mut Stack::default());
        if value > 0.0 { value.min(NEVER) } else { 0.0 }
    }

    pub(crate) fn score(&self, score: &Score) -> f64 {
        score.above(0.0, self, &mut Stack::default())
    }

    pub(crate) fn explain(&self, score: &Score, weight: f64) -> Reason {
        let (product, factors) = score.explain(self);
        Reason::Scored { score: product * weight, factors }
    }

    fn word(&self, index: u16) -> &Name {
        &self.plan.words[usize::from(index)]
    }

    fn stat(&self, agent: AgentId, word: u16) -> f64 {
        let Scene { cast, agents, .. } = self.scene;
        cast.symbols().stat(self.word(word)).map_or(0.0, |stat| agents.stats.get(agent, stat))
    }

    fn of_player(&self, read: impl FnOnce(&Tracked, &Agent) -> f64) -> f64 {
        let both = self.player.and_then(|it| Some((it, self.scene.agents.get(it.state.id)?)));
        both.map_or(0.0, |(tracked, agent)| read(tracked, agent))
    }

    fn is(&self, test: impl FnOnce(&Personality) -> bool) -> f64 {
        self.kind.is_some_and(test).into()
    }
}

impl Source<Input> for DirectorInputs<'_> {
    fn read(&self, input: Input) -> f64 {
        let Self { scene, blackboard, it, .. } = *self;
        let meter = scene.cast.units_per_meter();
        match input {
            Input::Time => blackboard.clock,
            Input::Fact(word) => position(&scene.cast.symbols().facts, self.word(word))
                .map_or(0.0, |it| scene.fact(it)),
            Input::SinceSignal(word) => {
                (scene.now - blackboard.sent_at(self.word(word))).min(NEVER)
            }
            Input::Alive => blackboard.alive() as f64,
            Input::AliveTagged(word) => {
                let count = |ids: &[AgentId]| {
                    let agents = ids.iter().filter_map(|&id| scene.agents.get(id));
                    agents.filter(|agent| agent.tags.contains(self.word(word))).count()
                };
                count(&blackboard.members).saturating_sub(count(&blackboard.written_off)) as f64
            }
            Input::Waves => blackboard.waves_started.into(),
            Input::Intensity => blackboard.most_strained().map_or(0.0, |player| player.intensity),
            Input::PaceBuildUp => (blackboard.pace == Pace::BuildUp).into(),
            Input::PacePeak => (blackboard.pace == Pace::Peak).into(),
            Input::PaceFade => (blackboard.pace == Pace::Fade).into(),
            Input::PaceRelax => (blackboard.pace == Pace::Relax).into(),

            Input::PlayerStat(word) => self.of_player(|player, _| self.stat(player.state.id, word)),
            Input::PlayerHealthShare => self.of_player(|_, agent| agent.health_share),
            Input::PlayerIntensity => self.of_player(|player, _| player.intensity),
            Input::PlayerSpeed => self.of_player(|player, _| player.state.velocity.length()),
            Input::PlayerStillFor => self.of_player(|player, _| scene.now - player.camp.1),
            Input::PlayerPursuers => self.of_player(|player, _| player.pursuers as f64),
            Input::PlayerHerd => self.of_player(|player, _| player.herd as f64),

            Input::OwnStat(word) => match self.agent {
                Some(agent) => self.stat(agent, word),
                None => self.kind.map_or(0.0, |kind| kind.stat(self.word(word))),
            },
            Input::OwnTag(word) => self.is(|kind| kind.tags.contains(self.word(word))),
            Input::OwnAbility(word) => self.is(|kind| kind.can(self.word(word))),
            Input::OwnHealthShare => {
                self.agent.map_or(1.0, |it| scene.agents.slots[it].health_share)
            }
            Input::OwnTopSpeed => self.kind.map_or(0.0, |kind| kind.body.limits.forward),
            Input::OwnDistance => self.own_distance,
            Input::OwnNearness => 1.0 / (1.0 + self.own_distance / (HALF_NEAR * meter)),

            Input::PointHidden => it.hidden,
            Input::PointRoom => it.room,
            Input::PointDistance | Input::GroupDistance => it.distance,
            Input::PointRemoteness => (it.distance / (REMOTE * meter)).min(1.0),
            Input::PointSinceUsed => it.since_used,
            Input::Intruders | Input::GroupSize => it.count as f64,
            Input::SubjectHealthShare | Input::GroupHealthShare => it.health_share,
            Input::GroupBunching => it.bunching,
            mind_inputs!() => unreachable!("a director file cannot name {input:?}"),
        }
    }

    fn call(&self, function: u16, arguments: &[f64]) -> f64 {
        let functions = &self.scene.cast.symbols().functions;
        let index = position(functions, self.word(function))
            .filter(|&it| functions[it].1.arguments == arguments.len());
        index.map_or(0.0, |index| self.scene.call(index, arguments))
    }
}
