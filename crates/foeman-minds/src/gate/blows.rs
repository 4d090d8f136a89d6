//! Carries out the verdicts on attacks: wind-ups, blows and refusals.

use foeman_base::{AgentId, Rng};
use foeman_cast::{Cast, Weapon};
use foeman_scene::{
    Agents, AttackOnPlace, Blast, Broadcast, Conduct, Event, Inbox, Loadout, Message, Noise,
    Refusal, Swing, SwingAim, Telegraph, is_due,
};
use glam::DVec3;

use super::judge::{Blow, Victim, is_dodge};
use crate::aim::Aim;
use crate::outbox::{AttackIntent, Precision};

/// Seconds after a refusal before the agent may attack again, which gives it time to react.
const ASKS_AGAIN: f64 = 0.4;
/// Seconds that a shell is still avoided after it should have landed, since the game simulates it.
const LATE: f64 = 0.15;

/// A blow that is due in this step.
#[derive(Clone, Debug)]
pub(super) struct DueBlow {
    pub(super) agent: AgentId,
    pub(super) sees_target: bool,
    pub(super) precision: Precision,
    /// The blow and the attacker's position, once it has been judged.
    pub(super) verdict: Result<(Blow, DVec3), Refusal>,
}

/// What the gate reads and writes while it carries out its verdicts.
pub(super) struct Verdicts<'a> {
    pub(super) conduct: &'a mut Conduct,
    pub(super) agents: &'a mut Agents,
    pub(super) cast: &'a Cast,
    pub(super) now: f64,
    pub(super) events: &'a mut Vec<Event>,
    pub(super) inbox: &'a mut Inbox,
}

pub(super) fn hold_back(loadout: &mut Loadout, now: f64) {
    loadout.free_at = loadout.free_at.max(now + ASKS_AGAIN);
}

impl<'a> Verdicts<'a> {
    fn weapon(&self, agent: AgentId, index: usize) -> Option<(&'a Weapon, Rng)> {
        let agent = self.agents.get(agent)?;
        Some((&self.cast.at(agent.personality?).weapons[index], agent.random))
    }

    fn refuse(&mut self, agent: AgentId, target: AgentId, weapon: &Weapon, reason: Refusal) {
        self.conduct
            .loadouts
            .get_mut(agent)
            .into_iter()
            .for_each(|loadout| hold_back(loadout, self.now));
        self.events.push(Event::AttackRefused {
            agent,
            target,
            weapon: weapon.name.clone(),
            reason,
        });
        self.inbox.post(agent, Message::AttackRefused(reason));
    }

    pub(super) fn break_off(&mut self, agent: AgentId) -> Option<()> {
        let Swing { weapon: index, target, blows, .. } =
            self.conduct.loadouts.get_mut(agent)?.swing.take()?;
        let ((weapon, _), loadout) =
            (self.weapon(agent, index)?, self.conduct.loadouts.get_mut(agent)?);
        if blows > 0 {
            loadout.recover(index, weapon, loadout.used_at(index));
        } else {
            let (weapon, reason) = (weapon.name.clone(), Refusal::Interrupted);
            self.events.push(Event::AttackRefused { agent, target, weapon, reason });
        }
        Some(())
    }

    /// Starts a wind-up, and returns the time of its blow. None if it is refused.
    pub(super) fn wind_up(
        &mut self,
        AttackIntent { agent, weapon: index, target, place, verdict, .. }: AttackIntent,
    ) -> Option<f64> {
        let ((weapon, random), loadout) =
            (self.weapon(agent, index)?, self.conduct.loadouts.get_mut(agent)?);
        let verdict = match (loadout.is_empty(index), loadout.is_ready(index, self.now)) {
            (true, _) => Err(Refusal::NoAmmo),
            (_, false) => Err(Refusal::NotReady),
            _ => verdict,
        };
        let (at, facing) = match verdict {
            Ok(pose) => pose,
            Err(reason) => {
                self.refuse(agent, target, weapon, reason);
                return None;
            }
        };
        let (seconds, lands_at) = (weapon.windup, self.now + weapon.windup);
        let aim = place.map_or(SwingAim::Tracking, SwingAim::Place);
        loadout.swing = Some(Swing { weapon: index, target, lands_at, blows: 0, aim });
        let (shape, assets) =
            (Telegraph::of(weapon, at, facing), weapon.assets.choose(random, self.now.to_bits()));
        self.events.push(Event::WindUp {
            agent,
            target,
            weapon: weapon.name.clone(),
            seconds,
            shape,
            assets,
        });
        self.inbox.post(agent, Message::WoundUp { weapon: index });
        if weapon.is_shaped() {
            let blast = Blast::of_swing(agent, shape, lands_at + weapon.burst_seconds());
            self.inbox.broadcasts.push(Broadcast::Blast { thrower: agent, blast });
        }
        Some(lands_at)
    }

    /// Lands or refuses one blow. None if the agent has no blow due.
    pub(super) fn strike(&mut self, due: &DueBlow, victims: &[Victim]) -> Option<()> {
        let (agent, now) = (due.agent, self.now);
        let swing = self.conduct.loadouts.get(agent)?.swing?;
        let (weapon, _) =
            self.weapon(agent, swing.weapon).filter(|_| is_due(swing.lands_at, now))?;
        let is_over = match due.verdict {
            Ok((ref blow, at)) => {
                self.deal(due, swing, blow, victims)?;
                self.spend(agent, swing, at)?
            }
            Err(reason) => {
                // A blade swings through the air, where a trigger is not pulled.
                if is_dodge(reason) && !weapon.is_ranged {
                    let (target, weapon) = (swing.target, weapon.name.clone());
                    self.events.push(Event::Swing { agent, target, weapon, missed: true });
                }
                self.refuse(agent, swing.target, weapon, reason);
                true
            }
        };
        if is_over {
            self.conduct.loadouts.get_mut(agent)?.recover(swing.weapon, weapon, now);
            self.inbox.post(
                agent,
                Message::AttackEnded { has_struck: due.verdict.is_ok() || swing.blows > 0 },
            );
        }
        Some(())
    }

    /// Tells the game, the attacker and its side of one blow.
    fn deal(&mut self, due: &DueBlow, swing: Swing, blow: &Blow, victims: &[Victim]) -> Option<()> {
        let (agent, Swing { target, blows, .. }, now) = (due.agent, swing, self.now);
        let ((weapon, random), accuracy) =
            (self.weapon(agent, swing.weapon)?, due.precision.accuracy);
        let missed = matches!(blow, Blow::Shape(met) if met.is_empty());
        self.events.push(Event::Swing { agent, target, weapon: weapon.name.clone(), missed });
        let attack = |aim: Aim, accuracy: f64| {
            AttackOnPlace::new(
                agent,
                weapon,
                (aim.from, aim.at, aim.shot),
                accuracy,
                weapon.assets.choose(random, now.to_bits() ^ u64::from(blows)),
            )
        };
        let aim = match *blow {
            Blow::Target { aim, is_wide } => {
                let is_lost = is_wide && aim.shot.is_none() && weapon.area == 0.0;
                self.events.push(Event::Attack(
                    attack(aim, if is_lost { 0.0 } else { accuracy }).on(target),
                ));
                Some(aim)
            }
            Blow::Place(aim) => {
                self.events.push(Event::AttackOnPlace(attack(aim, accuracy)));
                Some(aim)
            }
            Blow::Shape(ref met) => {
                let met = &victims[met.clone()];
                self.events.extend(
                    met.iter()
                        .map(|&(victim, aim)| Event::Attack(attack(aim, accuracy).on(victim))),
                );
                met.iter().find(|it| it.0 == target).or(met.first()).map(|it| it.1)
            }
        };
        let shot = aim.and_then(|aim| Some((aim.at, aim.shot?)));
        let arrives_at = now + shot.map_or(0.0, |(_, shot)| shot.seconds);
        if blows == 0 {
            // Shots that are meant to scatter show nothing about whether the attack can work.
            let is_telling = !matches!(blow, Blow::Place(_)) && due.precision.spread == 0.0;
            let aim = aim.filter(|_| is_telling).map(|aim| aim.at);
            self.inbox.post(
                agent,
                Message::Struck { weapon: swing.weapon, target, aim, arrives_at, accuracy },
            );
        }
        if let Some((at, _)) = shot.filter(|_| weapon.area > 0.0) {
            let blast = Blast { at, radius: weapon.area, over_at: arrives_at + LATE, swing: None };
            self.inbox.broadcasts.push(Broadcast::Blast { thrower: agent, blast });
        }
        Some(())
    }

    /// Spends a blow that was dealt from `at`, and says whether it is the last of its burst.
    fn spend(&mut self, agent: AgentId, swing: Swing, at: DVec3) -> Option<bool> {
        let (weapon, _) = self.weapon(agent, swing.weapon)?;
        if weapon.noise > 0.0 {
            self.inbox.broadcasts.push(Broadcast::Noise(Noise::new(at, weapon.noise).by(agent)));
        }
        let loadout = self.conduct.loadouts.get_mut(agent)?;
        let reloads = loadout.spend(swing.weapon, weapon, self.now);
        if reloads {
            self.events.push(Event::Reloading {
                agent,
                weapon: weapon.name.clone(),
                seconds: weapon.reload,
            });
        }
        let (blows, lands_at) = (swing.blows + 1, swing.lands_at + weapon.burst_interval);
        loadout.swing = Some(Swing { blows, lands_at, ..swing });
        Some(reloads || blows >= weapon.burst || loadout.is_empty(swing.weapon))
    }
}
