//! Shows a sandbox's run to the detectors, with all that foeman tells of its agents.

use foeman::{AgentId, Event, OrderOutcome, Status, World, crowd::Body};

use super::{
    Detectors, Findings, Legs, Sighting, Subject,
    blank::is_blank,
    ledger::Entry,
    refusals::Refusals,
    searches::{Searches, Tally},
    stall::DEADLOCK,
};
use crate::{Figure, Happening, Sandbox, Scenario};

/// Watches a [`Sandbox`] for the common mistakes of game AI.
pub struct Inspector {
    detectors: Detectors,
    /// By the index of the agent's handle.
    files: Vec<Option<File>>,
}

/// What is kept on one agent or player.
struct File {
    id: AgentId,
    who: usize,
    refusals: Refusals,
    searches: Searches,
}

impl Inspector {
    /// An inspector of a run of `scenario`.
    pub fn new(scenario: &Scenario) -> Self {
        Self { detectors: Detectors::new(scenario.tick_rate()), files: Vec::new() }
    }

    /// Takes in the tick just played.
    pub fn watch(&mut self, sandbox: &Sandbox) {
        let (world, time) = (sandbox.world(), sandbox.tick() as f64 / self.detectors.tick_rate);
        sandbox.figures().for_each(|figure| self.enrol(figure, sandbox));
        for happening in sandbox.happenings() {
            if let Happening::World(event) = happening {
                self.note(event, sandbox, time);
            }
        }
        let mut sightings = Vec::with_capacity(self.files.len());
        for figure in sandbox.figures() {
            let Ok(body) = world.body(figure.id) else { continue };
            let Some(sighting) = self.sight(figure, &body, sandbox) else { continue };
            let aim = sighting.goal.or(sighting.bound_for);
            let tally =
                Tally { time, aim, revision: world.level().revision(), searches: body.searches };
            if let Some(file) = &mut self.files[figure.id.index()] {
                file.searches.watch(&sighting, figure.radius, tally, &mut self.detectors.ledger);
            }
            sightings.push(sighting);
        }
        self.detectors.watch(sandbox.tick(), world.level(), &sightings);
    }

    /// What was found in the ticks that were watched.
    pub fn finish(self) -> Findings {
        self.detectors.finish()
    }

    fn file(&self, id: AgentId) -> Option<&File> {
        self.files.get(id.index())?.as_ref().filter(|file| file.id == id)
    }

    fn who(&self, id: AgentId) -> Option<usize> {
        self.file(id).map(|file| file.who)
    }

    fn enrol(&mut self, figure: &Figure, sandbox: &Sandbox) {
        if self.file(figure.id).is_some() {
            return;
        }
        let personality =
            figure.personality.as_ref().and_then(|name| sandbox.world().cast().personality(name));
        let subject = match personality {
            Some(personality) => Subject::agent(figure.name.clone(), personality),
            None => Subject::player(figure.name.clone(), figure.radius, figure.height),
        };
        let (id, (refusals, searches)) = (figure.id, Default::default());
        self.files.resize_with(self.files.len().max(id.index() + 1), || None);
        let who = match &self.files[id.index()] {
            Some(gone) => self.detectors.replace(gone.who, subject),
            None => self.detectors.add(subject),
        };
        self.files[id.index()] = Some(File { id, who, refusals, searches });
    }

    fn sight<'a>(
        &self,
        figure: &'a Figure,
        body: &Body,
        sandbox: &Sandbox,
    ) -> Option<Sighting<'a>> {
        let file = self.file(figure.id)?;
        let legs = match body.status {
            Status::Planning | Status::Moving => Legs::Going,
            Status::Yielding { .. } | Status::Returning => Legs::MakingWay,
            Status::Waiting { on } => {
                let other = sandbox.world().agent_of(on).and_then(|id| self.who(id));
                other.map_or(Legs::Going, Legs::WaitingFor)
            }
            Status::OnLink => Legs::Carried,
            Status::OffMesh => Legs::OffTheFloor,
            _ => Legs::Resting,
        };
        Some(Sighting {
            who: file.who,
            at: figure.at,
            facing: Some(figure.facing),
            behavior: figure.behavior.as_ref(),
            goal: figure.goal,
            bound_for: sandbox
                .world()
                .route_ahead(figure.id)
                .ok()
                .filter(|_| legs != Legs::Resting)
                .and_then(Iterator::last),
            target: figure.target.and_then(|id| self.who(id)),
            knows_a_target: is_blank(figure.behavior.as_ref())
                && is_wanted(figure.id, sandbox.world()),
            legs,
        })
    }

    fn note(&mut self, event: &Event, sandbox: &Sandbox, time: f64) -> Option<()> {
        let (agent, blocker) = match *event {
            Event::OrderEnded { agent, outcome: OrderOutcome::Blocked, blocker, .. } => {
                (agent, self.who(blocker?))
            }
            Event::Attack(ref attack) => (attack.agent, None),
            Event::AttackRefused { agent, .. } | Event::Animation { agent, .. } => (agent, None),
            _ => return None,
        };
        let file = self.files.get_mut(agent.index())?.as_mut().filter(|file| file.id == agent)?;
        let (Detectors { subjects, ledger, lockstep, .. }, at) =
            (&mut self.detectors, sandbox.figure(agent)?.at);
        match *event {
            Event::Attack(_) => file.refusals = Refusals::default(),
            Event::AttackRefused { ref weapon, reason, .. } => {
                file.refusals.add((file.who, at), weapon, reason, time, ledger);
            }
            Event::Animation { ref clip, rate, phase, .. } => {
                lockstep.play(file.who, clip, rate, phase)
            }
            _ => {
                let blocker = blocker.filter(|&other| !subjects[other].is_player)?;
                let evidence = "gives up its order, blocked by another agent".to_owned();
                ledger.add(Entry {
                    others: vec![blocker],
                    ..DEADLOCK.seen(file.who, [time; 2], at, evidence)
                });
            }
        }
        Some(())
    }
}

/// Whether it knows where a target is, and is not waiting for its turn to attack.
fn is_wanted(id: AgentId, world: &World) -> bool {
    let knows = world.known(id).is_ok_and(|mut targets| targets.any(|target| !target.lost));
    knows && world.duty(id).waits_for.is_none()
}
