//! Drop tables, weighted by what the players need.

use foeman_base::Rng;
use foeman_cast::Score;
use foeman_scene::{Act, AgentView, Event, is_due};
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::inputs::DirectorInputs;

/// The world time at which each table on cooldown may drop again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Drops(Vec<(String, f64)>);

impl Drops {
    pub(crate) fn roll(
        &mut self,
        inputs: DirectorInputs<'_>,
        dead: &AgentView<'_>,
        random: &mut Rng,
        out: &mut Context<'_>,
    ) {
        let (at, now) = (dead.body.footing(), inputs.scene.now);
        let player = inputs.blackboard.nearest_player(at);
        let inputs = inputs
            .of_agent(dead, player.map_or(0.0, |it| it.state.at.distance(at)))
            .against(player);
        self.0.retain(|(_, ready_at)| !is_due(*ready_at, now));
        for table in inputs.plan.drops.iter().filter(|table| table.who.admits(dead.personality)) {
            if self.0.iter().any(|(name, _)| table.name == name.as_str())
                || !random.chance(inputs.score(&table.chance))
            {
                continue;
            }
            let odds = table.items.iter().map(|(_, score)| inputs.score(score));
            let Some((item, score)) = random
                .weighted(odds)
                .map(|index| (&table.items[index].0.value, &table.items[index].1))
            else {
                continue;
            };
            if table.cooldown > 0.0 {
                self.0.push((table.name.to_string(), now + table.cooldown));
            }
            let factors = table.chance.factors.iter().chain(&score.factors).cloned().collect();
            out.events.push(Event::Dropped { agent: dead.id, item: item.clone(), at });
            let act =
                Act::DropChosen { agent: dead.id, table: table.name.clone(), item: item.clone() };
            out.rule(act, inputs.explain(&Score { factors, compensate: false }, 1.0));
        }
    }
}
