//! 1,000 agents on a 100 m floor with a pillar every 10 m.

use foeman::nav::Pillar;
use foeman::*;

pub(crate) const AGENTS: usize = 1000;
pub(crate) const TICK: f64 = 1.0 / 30.0;

const SOLDIER: &str = r#"
body.radius = 0.333
movement.forward = 3.5
senses = { sight = 30, field_of_view = 200 }
weapons.sword = { damage = 4, range = 1.5 }
weapons.bow = { damage = 2, range = 18, cooldown = 2.5 }

[behaviors]
slash = { type = "use_weapon", weapon = "sword", score = ["1 - target.distance / 8", "target.visible"] }
shoot = { type = "use_weapon", weapon = "bow", score = ["target.distance / 25", "weapon.ready", "0.8"] }
circle = { type = "circle_strafe", range = 9, score = ["0.3", "target.certainty"] }
flee = { type = "flee", score = ["1 - self.health_share", "self.since_hurt < 3"] }
roam = { type = "wander", radius = 12, score = ["0.1"] }
loaf = { type = "idle", seconds = [1, 3], score = ["0.1", "history.since_used / 8"] }
"#;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scene {
    /// Each has senses and six behaviors, and four players walk among them.
    Battle,
    /// Each only crosses the floor on an order, which is the cheapest tick that there is.
    March,
}

pub(crate) struct Game {
    pub(crate) world: World,
    players: Vec<AgentId>,
}

fn at(x: f64, z: f64) -> DVec3 {
    DVec3::new(x, 0.0, z)
}

/// Up and down an aisle between the pillars.
fn player_at(index: usize, time: f64) -> DVec3 {
    at(20.0 + 20.0 * index as f64, 10.0 + ((3.0 * time + 40.0 * index as f64) % 160.0 - 80.0).abs())
}

impl Game {
    pub(crate) fn new(scene: Scene) -> Result<Self, Box<dyn std::error::Error>> {
        let lines = || (0..10).map(|line| 5.0 + 10.0 * f64::from(line));
        let pillar = |x, z| Pillar { at: DVec2::new(x, z), radius: 1.0, height: 4.0 };
        let plan = Plan {
            floors: vec![
                [[0.0, 0.0], [100.0, 0.0], [100.0, 100.0], [0.0, 100.0]].map(DVec2::from).into(),
            ],
            pillars: lines().flat_map(|x| lines().map(move |z| pillar(x, z))).collect(),
            ..Plan::default()
        };
        let text = SOLDIER.split("[behaviors]").next().filter(|_| scene == Scene::March);
        let cast =
            Cast::from_texts([("soldier", text.unwrap_or(SOLDIER))], &CastOptions::default())?;
        let mut world = World::new(Level::from_plan(&plan)?, cast, Settings::default());
        let place =
            |index: usize| at(1.25 + 2.5 * (index % 40) as f64, 2.0 + 4.0 * (index / 40) as f64);
        for index in 0..AGENTS {
            let id = world.spawn(&Spawn::new("soldier", place(index)))?;
            if scene == Scene::March {
                let far = |index: &usize| place(*index % AGENTS).distance(place(id.index())) > 55.0;
                let goal = (1..).map(|n| (index + n) * 617).find(far).unwrap_or_default();
                world.order(id, Trip::to(place(goal % AGENTS)))?;
            }
        }
        let count = if scene == Scene::Battle { 4 } else { 0 };
        let players = (0..count).map(|index| world.add_player(&Player::new(player_at(index, 0.0))));
        let players = players.collect::<Result<_, _>>()?;
        Ok(Self { world, players })
    }

    /// Reports the players, steps, and has every eighth blow hurt its striker.
    pub(crate) fn tick(&mut self) -> Result<(), WorldError> {
        for (index, &player) in self.players.iter().enumerate() {
            self.world.report(player, player_at(index, self.world.time()))?;
        }
        self.world.step(TICK)?;
        while let Some(event) = self.world.next_event() {
            if let Event::Attack(blow) = event
                && blow.agent.index().is_multiple_of(8)
            {
                let hurt = Hurt { amount: 20.0, by: Some(blow.target), stagger: 0.3 };
                self.world.hurt(blow.agent, &hurt)?;
            }
        }
        Ok(())
    }
}
