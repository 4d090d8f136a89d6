//! foeman, by a whole `World::step`: the agents also look about, and have bodies that stand.

use std::error::Error;
use std::fmt::Write;

use foeman::{
    AgentId, Cast, CastOptions, DVec2, DVec3, Event, Level, Plan, Settings, Spawn, World,
};

use crate::work::{AGENTS, CHOICES, Decider, STATS, Stats, TICK};

pub(crate) struct Foeman {
    world: World,
    agents: Vec<AgentId>,
    starts: usize,
}

impl Foeman {
    pub(crate) fn new() -> Result<Self, Box<dyn Error>> {
        // big-brain has none of these guards against dithering, and both are to choose alike.
        let mut text = "think = { every = 0, noise = 0, momentum = 0, no_return = 0 }\n".to_owned();
        for stat in STATS {
            writeln!(text, "stats.{stat} = 0")?;
        }
        for (name, factors) in CHOICES {
            writeln!(text, "behaviors.{name} = {{ score = {factors:?}, interrupt_after = 0 }}")?;
        }
        let cast = Cast::from_texts([("villager", text.as_str())], &CastOptions::default())?;

        let (mut plan, mut settings, row) = (Plan::default(), Settings::default(), AGENTS.isqrt());
        let side = 3.0 * (row + 2) as f64;
        plan.floors
            .push([[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]].map(DVec2::from).into());
        settings.thinks_per_step = AGENTS;
        let mut world = World::new(Level::from_plan(&plan)?, cast, settings);
        let place = |nth| 3.0 * DVec3::new((nth % row + 1) as f64, 0.0, (nth / row + 1) as f64);
        let agents = (0..AGENTS).map(|nth| world.spawn(&Spawn::new("villager", place(nth))));
        Ok(Self { agents: agents.collect::<Result<_, _>>()?, world, starts: 0 })
    }
}

impl Decider for Foeman {
    fn set_stats(&mut self, agent: usize, stats: Stats) {
        for (name, value) in STATS.into_iter().zip(stats) {
            self.world.set_stat(self.agents[agent], name, value.into()).expect("it is declared");
        }
    }

    fn tick(&mut self) {
        let thinks = self.world.counters().thinks;
        self.world.step(TICK).expect("the tick is valid");
        assert_eq!(self.world.counters().thinks - thinks, AGENTS as u64, "all must think");
        let events = self.world.take_events();
        self.starts += events.filter(|it| matches!(it, Event::BehaviorStarted { .. })).count();
    }

    fn doing(&self, agent: usize) -> Option<usize> {
        let behavior = self.world.pose(self.agents[agent]).ok()?.behavior?;
        CHOICES.iter().position(|(name, _)| behavior == name)
    }

    fn starts(&self) -> usize {
        self.starts
    }
}
