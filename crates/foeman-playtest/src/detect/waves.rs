//! A wave that cannot end: the players cannot kill one of it, never get a shot at it, or it has
//! nowhere to come in. A wave that the end of the run merely cuts short is no mistake.

use std::collections::BTreeMap;

use foeman::{Act, AgentId, DVec3, Event, Name, Ruling};

use super::{Finding, Findings, Mistake};
use crate::{
    Figure, GameEvent, Happening, Sandbox, Scenario, scenario::players::Weapon, words::figure,
};

/// Seconds between judgements.
const CHECK_INTERVAL: f64 = 1.0;
/// Seconds that a member must have lived, in which the game could have weakened it.
const SHORTEST_LIFE: f64 = 10.0;
/// It cannot be killed if that takes more seconds of unbroken fire than this, and more runs than this.
const LONGEST_KILL: f64 = 1800.0;
const LONGEST_KILL_RUNS: f64 = 10.0;
/// Radii by which a member must beat its nearest approach to the players to be on its way.
const GAIN: f64 = 4.0;

pub(super) struct Waves {
    /// Those of the players' weapons that can do damage, by the player's name.
    weapons: BTreeMap<Name, Weapon>,
    longest_kill: f64,
    /// Seconds in which nothing brings the end of a wave nearer.
    patience: f64,
    running: Vec<Wave>,
    /// When a player last fired or anybody died.
    last_action: f64,
    next_check: f64,
}

struct Wave {
    director: Option<Name>,
    name: Name,
    members: Vec<Member>,
    /// When a member last came in, or got nearer to the players than ever.
    last_gain: f64,
    /// The personality for which no spawn point will do, and since when.
    shut_out: Option<(Name, f64)>,
    /// What was wrong at the last judgement.
    finding: Option<Finding>,
}

struct Member {
    id: AgentId,
    /// When it joined, and its health then.
    since: f64,
    health: f64,
    nearest: f64,
}

impl Waves {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let armed = scenario.players.iter().filter_map(|it| Some((it.name.clone(), it.weapon?)));
        Self {
            weapons: armed.filter(|(_, it)| it.damage * it.accuracy > 0.0).collect(),
            longest_kill: LONGEST_KILL.max(LONGEST_KILL_RUNS * scenario.seconds),
            patience: scenario.thresholds.endless_wave_seconds,
            running: Vec::new(),
            last_action: 0.0,
            next_check: 0.0,
        }
    }

    pub(super) fn watch(&mut self, sandbox: &Sandbox, time: f64) {
        for happening in sandbox.happenings() {
            match happening {
                Happening::World(Event::Ruled(ruling)) => self.note(ruling, sandbox, time),
                Happening::World(Event::Died { .. }) | Happening::Game(GameEvent::Fired { .. }) => {
                    self.last_action = time;
                }
                _ => {}
            }
        }
        if time < self.next_check || self.running.is_empty() {
            return;
        }
        self.next_check = time + CHECK_INTERVAL;
        let is_armed =
            |it: &&Figure| it.personality.is_none() && self.weapons.contains_key(&it.name);
        let players: Vec<_> = sandbox.figures().filter(is_armed).collect();
        let mut running = std::mem::take(&mut self.running);
        for wave in &mut running {
            wave.follow(sandbox, &players, time);
            wave.finding = wave
                .shut_out(sandbox, time, self.patience)
                .or_else(|| self.unkillable(wave, sandbox, time))
                .or_else(|| self.stalemate(wave, sandbox, time));
        }
        self.running = running;
    }

    fn note(&mut self, ruling: &Ruling, sandbox: &Sandbox, time: f64) {
        let is = |it: &Wave, name: &Name| it.director == ruling.director && it.name == *name;
        match &ruling.act {
            Act::WaveStarted { wave, .. } => {
                self.running.retain(|it| !is(it, wave));
                self.running.push(Wave::new(ruling.director.clone(), wave.clone(), time));
            }
            Act::WaveCleared { wave, .. } => self.running.retain(|it| !is(it, wave)),
            Act::WrittenOff { agent, .. } => {
                self.running.iter_mut().for_each(|wave| wave.members.retain(|it| it.id != *agent));
            }
            Act::Entered { agent, wave, .. } | Act::Rejoined { agent, wave, .. } => {
                for wave in self.running.iter_mut().filter(|it| is(it, wave)) {
                    let health = sandbox.world().stat(*agent, "health").unwrap_or(0.0);
                    let member = Member { id: *agent, since: time, health, nearest: f64::INFINITY };
                    wave.members.push(member);
                    (wave.last_gain, wave.shut_out) = (time, None);
                }
            }
            Act::NoSpawnPoint { wave, personality, .. } => {
                for wave in self.running.iter_mut().filter(|it| is(it, wave)) {
                    wave.shut_out.get_or_insert((personality.clone(), time));
                }
            }
            Act::SpawnAbandoned { wave, .. } => {
                self.running.iter_mut().filter(|it| is(it, wave)).for_each(|it| it.shut_out = None);
            }
            _ => {}
        }
    }

    fn unkillable(&self, wave: &Wave, sandbox: &Sandbox, time: f64) -> Option<Finding> {
        let strongest = self.weapons.values().map(|it| it.damage).reduce(f64::max)?;
        let mut veterans = wave.members.iter().filter(|it| time - it.since >= SHORTEST_LIFE);
        veterans.find_map(|member| {
            let agent = sandbox.figure(member.id)?;
            let [health, armor] = ["health", "armor"]
                .map(|stat| sandbox.world().stat(member.id, stat).unwrap_or(0.0));
            let rate = |it: &Weapon| {
                (it.damage - armor).max(0.0) * it.accuracy / it.cooldown.max(f64::MIN_POSITIVE)
            };
            // Others may be wearing it down: a cue, a blast, or agents on the players' side.
            let observed = (member.health - health) / (time - member.since);
            let rate = observed.max(self.weapons.values().map(rate).sum());
            let (cause, cure) = if health <= 0.0 {
                ("it has no health to lose".to_owned(), "give its personality some `health`")
            } else if health <= rate * self.longest_kill {
                return None;
            } else if armor >= strongest {
                let [armor, damage] = [armor, strongest].map(figure);
                (
                    format!("its armor of {armor} stops all of the players' {damage} damage"),
                    "lower its `armor` below the damage of a weapon that the player has here",
                )
            } else {
                let (health, minutes) = (figure(health), figure(health / rate / 60.0));
                let cure = "lower its `health` or its `armor`";
                (format!("its {health} health takes {minutes} minutes of unbroken fire"), cure)
            };
            Some(wave.held_up_by(agent, [member.since, time], &cause, cure))
        })
    }

    fn stalemate(&self, wave: &Wave, sandbox: &Sandbox, time: f64) -> Option<Finding> {
        let since = wave.last_gain.max(self.last_action);
        let agent =
            sandbox.figure(wave.members.first().filter(|_| time - since >= self.patience)?.id)?;
        let cause =
            format!("for {:.0} s it comes no nearer, and no player gets a shot", time - since);
        let cure = "bring it within the players' range and sight: shorten the range that it keeps, limit its ammo or its fleeing, or give it a way to them";
        Some(wave.held_up_by(agent, [since, time], &cause, cure))
    }

    /// Enters the waves that cannot end as things stand, in place of their members' lack of progress.
    pub(super) fn report(&self, findings: &mut Findings) {
        for finding in self.running.iter().filter_map(|wave| wave.finding.clone()) {
            findings.list.retain(|it| it.kind != Mistake::NoProgress || it.agent != finding.agent);
            findings.insert(finding);
        }
    }
}

impl Wave {
    fn new(director: Option<Name>, name: Name, time: f64) -> Self {
        Self { director, name, members: Vec::new(), last_gain: time, shut_out: None, finding: None }
    }

    /// Time does not count against a wave while its director sleeps, or no armed player lives.
    fn follow(&mut self, sandbox: &Sandbox, players: &[&Figure], time: f64) {
        let world = sandbox.world();
        self.members.retain(|member| world.is_alive(member.id));
        let mut directors = world.directors();
        let is_awake = directors
            .any(|it| Some(it.director().name()) == self.director.as_ref() && it.is_awake());
        if !is_awake || players.is_empty() {
            self.last_gain = time;
        }
        self.shut_out.take_if(|_| !is_awake);
        for member in &mut self.members {
            let Some(agent) = sandbox.figure(member.id) else { continue };
            let distances = players.iter().map(|player| player.at.distance(agent.at));
            let distance = distances.fold(f64::INFINITY, f64::min);
            if distance < member.nearest - GAIN * agent.radius {
                (member.nearest, self.last_gain) = (distance, time);
            }
        }
    }

    fn shut_out(&self, sandbox: &Sandbox, time: f64, patience: f64) -> Option<Finding> {
        let (personality, since) = self.shut_out.as_ref().filter(|it| time - it.1 >= patience)?;
        let player = sandbox.figures().find(|it| it.personality.is_none());
        Some(Finding {
            kind: Mistake::EndlessWave,
            agent: personality.clone(),
            personality: Some(personality.clone()),
            others: Vec::new(),
            from: *since,
            to: time,
            at: player.map_or(DVec3::ZERO, |player| player.at),
            evidence: format!("keeps {} from ending: no spawn point will do for it", self.title()),
            cure: "add a spawn point with room for its body and a way to the players; the replay's log says why each was rejected",
        })
    }

    fn held_up_by(
        &self,
        agent: &Figure,
        [from, to]: [f64; 2],
        cause: &str,
        cure: &'static str,
    ) -> Finding {
        let kind = agent.personality.as_deref().unwrap_or_default();
        Finding {
            kind: Mistake::EndlessWave,
            agent: agent.name.clone(),
            personality: agent.personality.clone(),
            others: Vec::new(),
            from,
            to,
            at: agent.at,
            evidence: format!("({kind}) keeps {} from ending: {cause}", self.title()),
            cure,
        }
    }

    fn title(&self) -> String {
        format!("the wave `{}`", self.name)
    }
}
