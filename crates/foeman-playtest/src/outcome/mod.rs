//! How a run turns out: its measures, and whatever else expectations and goals ask about.

mod probe;

use std::collections::{BTreeMap, BTreeSet};

use foeman::{AgentId, Event, Name};

use crate::sandbox::Wound;
use crate::scenario::quantity::Quantity;
use crate::{GameEvent, Happening, Measure, Sandbox, Scenario};
use probe::Probe;
pub(crate) use probe::Reading;

/// Seconds without an attack that are a lull.
const LULL: f64 = 5.0;

/// The measures of one run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    measures: [f64; Measure::ALL.len()],
    /// The health that agents took from their enemies and their kills, by personality and weapon.
    pub(crate) harm: BTreeMap<(Name, Name), [f64; 2]>,
    /// One for each quantity that was asked about.
    pub(crate) readings: Vec<Reading>,
}

impl Outcome {
    /// One of its measures.
    pub fn measure(&self, measure: Measure) -> f64 {
        self.measures[measure as usize]
    }

    fn at(&mut self, measure: Measure) -> &mut f64 {
        &mut self.measures[measure as usize]
    }
}

/// Watches a sandbox for its [`Outcome`].
pub(crate) struct Meter<'a> {
    outcome: Outcome,
    probes: Vec<Probe<'a>>,
    sides: Sides,
    length: f64,
    tick_seconds: f64,
    /// When the last player died.
    lost_at: Option<f64>,
    /// The last time at which an enemy lived, and the seconds unseen by then.
    last_enemy: [f64; 2],
    last_attack: Option<f64>,
    /// Each player, with an enemy that is winding up at it.
    attackers: BTreeSet<(AgentId, AgentId)>,
    is_won: bool,
}

/// Who is on which side.
#[derive(Default)]
struct Sides {
    /// Living or dead, without props.
    players: Vec<AgentId>,
}

impl Sides {
    fn is_player(&self, id: AgentId) -> bool {
        self.players.contains(&id)
    }

    /// An agent that is hostile to a player; or any agent, if there are no players.
    fn is_enemy(&self, id: AgentId, sandbox: &Sandbox) -> bool {
        let is_hostile = |&player: &AgentId| sandbox.world().is_hostile(id, player);
        sandbox.figure(id).is_some_and(|it| it.personality.is_some())
            && (self.players.is_empty() || self.players.iter().any(is_hostile))
    }
}

impl<'a> Meter<'a> {
    pub(crate) fn new(scenario: &Scenario, quantities: &'a [Quantity]) -> Self {
        let mut outcome = Outcome::default();
        *outcome.at(Measure::LowestHealth) = 1.0;
        *outcome.at(Measure::FirstContact) = scenario.seconds;
        Self {
            outcome,
            probes: quantities.iter().map(Probe::new).collect(),
            sides: Sides::default(),
            length: scenario.seconds,
            tick_seconds: 1.0 / scenario.tick_rate(),
            lost_at: None,
            last_enemy: [0.0; 2],
            last_attack: None,
            attackers: BTreeSet::new(),
            is_won: false,
        }
    }

    /// Takes in the tick just played.
    pub(crate) fn watch(&mut self, sandbox: &Sandbox) {
        let (world, time) = (sandbox.world(), sandbox.tick() as f64 * self.tick_seconds);
        // Tick 0 shows everyone as placed, and takes no time.
        let seconds = if sandbox.tick() == 0 { 0.0 } else { self.tick_seconds };
        if sandbox.tick() == 0 {
            self.sides.players =
                sandbox.players().filter(|it| !it.1.is_prop()).map(|it| it.0).collect();
        }
        sandbox.happenings().iter().for_each(|it| self.note(it, sandbox, time));
        sandbox.wounds().iter().for_each(|it| self.note_wound(it, sandbox));
        self.count_attackers(sandbox);
        self.probes.iter_mut().for_each(|it| it.watch(sandbox, &self.sides, [time, seconds]));

        let Self { sides, outcome, .. } = self;
        if sides.players.is_empty() || self.lost_at.is_some() {
            return;
        }
        let enemies =
            || sandbox.figures().map(|it| it.id).filter(|&id| sides.is_enemy(id, sandbox));
        let sees_a_player = |id| {
            world.known(id).into_iter().flatten().any(|it| it.visible && sides.is_player(it.agent))
        };
        if !enemies().any(sees_a_player) {
            *outcome.at(Measure::TimeUnseen) += seconds;
        }
        if enemies().next().is_some() {
            self.last_enemy = [time, outcome.measure(Measure::TimeUnseen)];
        }
        for figure in sides.players.iter().filter_map(|&id| sandbox.figure(id)) {
            let health = world.stat(figure.id, "health").ok().filter(|_| world.is_alive(figure.id));
            if figure.full_health > 0.0 {
                let lowest = outcome.at(Measure::LowestHealth);
                *lowest = lowest.min(health.unwrap_or(0.0).max(0.0) / figure.full_health);
            }
        }
        self.lost_at = (!sides.players.iter().any(|&id| world.is_alive(id))).then_some(time);
        self.is_won = self.lost_at.is_none()
            && !enemies().any(|id| world.is_alive(id))
            && world
                .directors()
                .all(|it| it.is_finished() || it.director().plan().waves.is_empty());
    }

    fn note(&mut self, happening: &Happening, sandbox: &Sandbox, time: f64) {
        let sides = &self.sides;
        match *happening {
            Happening::World(Event::Died { agent }) if sides.is_player(agent) => {
                *self.outcome.at(Measure::PlayerDeaths) += 1.0;
            }
            Happening::World(Event::Died { agent }) if sides.is_enemy(agent, sandbox) => {
                *self.outcome.at(Measure::EnemyDeaths) += 1.0;
            }
            Happening::Game(GameEvent::ReachedGoal { .. }) => {
                *self.outcome.at(Measure::ReachedGoal) = 1.0
            }
            Happening::World(Event::WindUp { agent, target, .. }) if sides.is_player(target) => {
                self.attackers.insert((target, agent));
            }
            Happening::World(Event::Swing { target: player, .. })
            | Happening::Game(
                GameEvent::Hit { agent: Some(_), target: player, .. }
                | GameEvent::Fired { agent: player, .. },
            ) if sides.is_player(player) && self.lost_at.is_none() => {
                if self.last_attack.is_none() {
                    *self.outcome.at(Measure::FirstContact) = time;
                }
                self.end_lull(time);
            }
            _ => {}
        }
    }

    fn end_lull(&mut self, time: f64) {
        let seconds = self.last_attack.replace(time).map_or(0.0, |last| time - last);
        *self.outcome.at(Measure::Lulls) += f64::from(u8::from(seconds >= LULL));
        let longest = self.outcome.at(Measure::LongestLull);
        *longest = longest.max(seconds);
    }

    /// Those whose blow fell in this tick still count in it.
    fn count_attackers(&mut self, sandbox: &Sandbox) {
        let most = self.outcome.at(Measure::MostAttackers);
        for &player in &self.sides.players {
            *most = most.max(self.attackers.iter().filter(|it| it.0 == player).count() as f64);
        }
        self.attackers.retain(|&(_, agent)| sandbox.world().telegraph(agent).is_some());
    }

    fn note_wound(&mut self, wound: &Wound, sandbox: &Sandbox) {
        let (by, target) =
            (wound.by.and_then(|id| sandbox.figure(id)), sandbox.figure(wound.target));
        if let Some((_, role)) =
            sandbox.players().find(|it| it.0 == wound.target && !it.1.is_prop())
        {
            *self.outcome.at(Measure::PlayerDamage) += wound.lost;
            let is_unseen = by.zip(target).is_some_and(|(by, me)| {
                let level = sandbox.world().level();
                !role.has_in_view(me.facing, by.at - me.at)
                    || level.ray(me.eyes(), by.eyes()).is_some()
            });
            *self.outcome.at(Measure::UnseenDamage) += if is_unseen { wound.lost } else { 0.0 };
        } else if self.sides.is_enemy(wound.target, sandbox) {
            *self.outcome.at(Measure::EnemyDamage) += wound.lost;
        }
        let kind = by.filter(|by| sandbox.world().is_hostile(by.id, wound.target));
        if let Some(kind) = kind.and_then(|by| by.personality.clone()) {
            let [damage, kills] =
                self.outcome.harm.entry((kind, wound.weapon.clone())).or_default();
            *damage += wound.lost;
            *kills += f64::from(u8::from(wound.is_fatal));
        }
    }

    /// Whether playing on can change none of the quantities that it was asked about.
    pub(crate) fn is_settled(&self, sandbox: &Sandbox) -> bool {
        use Measure::{EnemyDamage, EnemyDeaths, ReachedGoal};
        let is_over = |probe: &Probe| match probe.quantity {
            Quantity::Run(EnemyDamage | EnemyDeaths) => {
                self.is_won && sandbox.has_nothing_pending()
            }
            Quantity::Run(ReachedGoal) => {
                self.lost_at.is_some() || self.outcome.measure(ReachedGoal) > 0.0
            }
            Quantity::Run(_) => {
                self.lost_at.is_some() || self.is_won && sandbox.has_nothing_pending()
            }
            _ => false,
        };
        self.probes.iter().all(is_over)
    }

    pub(crate) fn finish(mut self, sandbox: &Sandbox) -> Outcome {
        let [last_enemy, unseen] = self.last_enemy;
        let end = if self.is_won { last_enemy } else { self.lost_at.unwrap_or(self.length) };
        self.end_lull(end);
        let Self { mut outcome, probes, sides, .. } = self;
        *outcome.at(Measure::Seconds) = end;
        let is_open = !self.is_won && self.lost_at.is_none() && !sides.players.is_empty();
        *outcome.at(Measure::OutOfTime) = f64::from(u8::from(is_open));
        if self.is_won {
            (*outcome.at(Measure::Won), *outcome.at(Measure::TimeUnseen)) = (1.0, unseen);
        }
        let read = |probe: Probe| probe.finish(&outcome, sandbox, &sides, self.length);
        Outcome { readings: probes.into_iter().map(read).collect(), ..outcome }
    }
}
