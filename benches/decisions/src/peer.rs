//! big-brain, as its manual has it: a component and a system for each scorer and each action.

use bevy::prelude::*;
use big_brain::prelude::*;

use crate::work::{AGENTS, Decider, Stats, factor, score};

/// How a score of two factors is written.
#[derive(Clone, Copy)]
pub(crate) enum Scorers {
    /// A scorer for each factor under a `ProductOfScorers`. As in foeman, factors can then be
    /// recombined for each kind of agent, and each has a value to show.
    Composed,
    /// One scorer for each choice, with the whole product compiled into it.
    Fused,
}

#[derive(Component, Default)]
struct Needs(Stats);

#[derive(Component, Default)]
struct Doing(Option<usize>);

#[derive(Resource, Default)]
struct Starts(usize);

#[derive(Clone, Component, Debug, ScorerBuilder)]
struct Factor<const N: usize>;

#[derive(Clone, Component, Debug, ScorerBuilder)]
struct Product<const N: usize>;

#[derive(Clone, Component, Debug, ActionBuilder)]
struct Perform<const N: usize>;

fn score_factor<const N: usize>(
    needs: Query<&Needs>,
    mut scorers: Query<(&Actor, &mut Score), With<Factor<N>>>,
) {
    for (Actor(actor), mut value) in &mut scorers {
        if let Ok(Needs(stats)) = needs.get(*actor) {
            value.set(factor(N, stats));
        }
    }
}

fn score_product<const N: usize>(
    needs: Query<&Needs>,
    mut scorers: Query<(&Actor, &mut Score), With<Product<N>>>,
) {
    for (Actor(actor), mut value) in &mut scorers {
        if let Ok(Needs(stats)) = needs.get(*actor) {
            value.set(score(N, stats));
        }
    }
}

fn perform<const N: usize>(
    mut actors: Query<&mut Doing>,
    mut actions: Query<(&Actor, &mut ActionState), With<Perform<N>>>,
    mut starts: ResMut<Starts>,
) {
    for (Actor(actor), mut state) in &mut actions {
        let (next, doing) = match *state {
            ActionState::Requested => (ActionState::Executing, Some(N)),
            ActionState::Cancelled => (ActionState::Failure, None),
            _ => continue,
        };
        *state = next;
        starts.0 += usize::from(doing.is_some());
        if let Ok(mut actor) = actors.get_mut(*actor) {
            actor.0 = doing;
        }
    }
}

impl Scorers {
    /// Adds choice `N`, whose factors are `A` and `B`.
    fn add<const N: usize, const A: usize, const B: usize>(
        self,
        app: &mut App,
        thinker: ThinkerBuilder,
    ) -> ThinkerBuilder {
        app.add_systems(PreUpdate, perform::<N>.in_set(BigBrainSet::Actions));
        match self {
            Self::Composed => {
                let factors = (score_factor::<A>, score_factor::<B>);
                app.add_systems(PreUpdate, factors.before(BigBrainSet::Scorers));
                let product = ProductOfScorers::build(0.0).push(Factor::<A>).push(Factor::<B>);
                thinker.when(product, Perform::<N>)
            }
            Self::Fused => {
                app.add_systems(PreUpdate, score_product::<N>.in_set(BigBrainSet::Scorers));
                thinker.when(Product::<N>, Perform::<N>)
            }
        }
    }
}

pub(crate) struct BigBrain {
    app: App,
    agents: Vec<Entity>,
}

impl BigBrain {
    pub(crate) fn new(scorers: Scorers) -> Self {
        let mut app = App::new();
        app.add_plugins(BigBrainPlugin::new(PreUpdate)).init_resource::<Starts>();
        let choices = [
            Scorers::add::<0, 0, 1>,
            Scorers::add::<1, 2, 3>,
            Scorers::add::<2, 4, 5>,
            Scorers::add::<3, 6, 7>,
            Scorers::add::<4, 8, 9>,
            Scorers::add::<5, 10, 11>,
        ];
        let empty = Thinker::build().picker(Highest);
        let thinker = choices.iter().fold(empty, |thinker, add| add(scorers, &mut app, thinker));
        let bundles = (0..AGENTS).map(|_| (Needs::default(), Doing::default(), thinker.clone()));
        Self { agents: app.world_mut().spawn_batch(bundles).collect(), app }
    }
}

impl Decider for BigBrain {
    fn set_stats(&mut self, agent: usize, stats: Stats) {
        self.app.world_mut().get_mut::<Needs>(self.agents[agent]).expect("it has needs").0 = stats;
    }

    fn tick(&mut self) {
        self.app.update();
    }

    fn doing(&self, agent: usize) -> Option<usize> {
        self.app.world().get::<Doing>(self.agents[agent])?.0
    }

    fn starts(&self) -> usize {
        self.app.world().resource::<Starts>().0
    }
}
