//! What agents know and think.

use std::collections::BTreeSet;

use foeman_base::{AgentId, Name};
use foeman_cast::Scores;
use foeman_minds::Thought;
use foeman_scene::{Event, Known, SightLine, Telegraph};
use glam::DVec3;

use crate::error::{Accepted, WorldError};
use crate::sim::index_in;
use crate::why::{Doing, Movement, Why};
use crate::world::World;

impl World {
    /// The targets that an agent has in mind.
    pub fn known(&self, id: AgentId) -> Accepted<impl Iterator<Item = Known>> {
        self.sim.body_of(id)?;
        Ok(self.sim.minds.known(id).iter().map(|known| known.at_time(self.time())))
    }

    /// With [`Settings::game_sight`](crate::Settings::game_sight): the lines that agents want
    /// tested since the last step began. Copy them, cast them in a batch, and answer each with
    /// [`World::answer_sight`], then or some steps later.
    pub fn sight_lines(&self) -> &[SightLine] {
        &self.sim.sight_lines
    }

    /// How an agent would score its options now, with every factor. It changes nothing.
    pub fn scores(&self, id: AgentId) -> Accepted<Scores> {
        self.sim.body_of(id)?;
        Ok(self.sim.explain(id).ok_or(WorldError::NoMind)?.scores)
    }

    /// The phase that an agent is in; none if its personality has no phases.
    pub fn phase(&self, id: AgentId) -> Accepted<Option<&Name>> {
        let phases = &self.sim.require_mind(id)?.personality.phases;
        Ok(self.sim.minds.phase(id).and_then(|index| phases.get(index)).map(|phase| &phase.name))
    }

    /// Whether an agent's mind has it face a point, such as its target, and not the way that it
    /// goes.
    pub fn is_watching(&self, id: AgentId) -> bool {
        self.watched_point(id).is_some()
    }

    /// That point.
    pub fn watched_point(&self, id: AgentId) -> Option<DVec3> {
        self.sim.minds.watched_point(id)
    }

    /// The ground that an agent's attack threatens now; none unless one is under way.
    pub fn telegraph(&self, id: AgentId) -> Option<Telegraph> {
        self.sim.scene.me(id)?.telegraph(self.time())
    }

    /// One of an agent's `[attitudes]` to another body.
    pub fn attitude(&self, id: AgentId, target: AgentId, name: &str) -> Accepted<f64> {
        let me = self.sim.require_mind(id)?;
        let attitude = index_in("attitude", &me.personality.attitudes, name)?;
        Ok(self.sim.minds.attitude(&me, (target, attitude), self.time()))
    }

    /// The blows that an agent's weapon has left; none if it never runs out.
    pub fn ammo(&self, id: AgentId, weapon: &str) -> Accepted<Option<u32>> {
        let weapon = self.sim.weapon_index(id, weapon)?;
        Ok(self.sim.require_mind(id)?.loadout().ammo(weapon))
    }

    /// The [`Event::GameBehavior`] that an agent waits to have answered, if there is one. After a
    /// [load](World::load) or a rollback, this is how a game takes up its own behaviors again.
    pub fn game_behavior(&self, agent: AgentId) -> Option<Event> {
        let (minds, me) = (&self.sim.minds, self.sim.scene.me(agent)?);
        let (action, running) = (minds.awaited_action(agent)?, me.running()?);
        let step = me.behavior()?.steps.get(running.step)?;
        let request = step.request()?;
        let target =
            running.target.filter(|&it| minds.known(agent).iter().any(|known| known.agent == it));
        let (kind, parameters, seconds) =
            (step.kind.clone(), request.parameters.clone(), request.seconds);
        Some(Event::GameBehavior { agent, action, kind, target, parameters, seconds })
    }

    /// The [kept](World::keep_thoughts) thinks of an agent, oldest first.
    pub fn thoughts(&self, id: AgentId) -> impl DoubleEndedIterator<Item = &Thought> {
        self.thought_log.of(id)
    }

    /// The last [kept](World::keep_thoughts) think of each agent that has thought since the last
    /// step began.
    pub fn latest_thoughts(&self) -> impl Iterator<Item = &Thought> {
        self.thought_log.latest()
    }

    /// Why an agent does what it does. It tells of the last [kept](World::keep_thoughts) think, or
    /// if there is none, of how the agent would think now.
    ///
    /// ```
    /// # fn debug(world: &foeman::World, orc: foeman::AgentId) -> Result<(), Box<dyn std::error::Error>> {
    /// let why = world.why(orc)?;
    /// println!("{why}");
    /// println!("{}", why.not("flee")?);
    /// # Ok(()) }
    /// ```
    pub fn why(&self, id: AgentId) -> Result<Why, WorldError> {
        let (agent, pose) = (self.sim.agent(id)?, self.pose(id).ok());
        let mut earlier: Vec<Thought> = self.thoughts(id).cloned().collect();
        let thought =
            earlier.pop().or_else(|| Some(self.sim.with_directives(self.sim.explain(id)?)));
        let players =
            self.sim.scene.agents.players().map(|it| it.0).filter(|&it| self.is_hostile(id, it));
        let suspected = thought.iter().flat_map(|it| &it.sightings).map(|it| it.target);
        let known = self.sim.minds.known(id).iter().map(|it| it.agent);
        let sighted: BTreeSet<AgentId> = players.chain(suspected).chain(known).collect();
        Ok(Why {
            agent: id,
            time: self.sim.scene.now,
            personality: self.personality_of(id)?.map(|it| it.name.clone()),
            doing: Doing {
                behavior: pose.and_then(|pose| pose.behavior).cloned(),
                target: pose.and_then(|pose| pose.target),
                order: agent.order.map(|order| order.trip.goal()),
            },
            thought,
            earlier,
            movement: Movement::chain(id, |id| self.movement(id)),
            names: self.sim.names(),
            sightings: sighted
                .into_iter()
                .filter_map(|target| self.sim.minds.sighting(id, target, &self.sim.scene))
                .collect(),
            cast: Some(self.sim.scene.cast.clone()),
        })
    }
}
