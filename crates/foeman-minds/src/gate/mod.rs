//! The gate between wanting and doing. It admits or refuses each intent in a fixed order, and tells the
//! mind the reason for a refusal. In a tick, only it writes the [`Conduct`] tables, stats and stances.

mod blows;
mod judge;
mod moves;

use foeman_base::AgentId;
use foeman_cast::{HEALTH, limits};
use foeman_scene::{Claimant, Conduct, Event, Inbox, Message, Refusal, Scene, SwingAim, is_due};

use self::blows::{DueBlow, Verdicts, hold_back};
use self::judge::{Victim, judge_blow};
use crate::outbox::{Intent, Outbox, Precision};

pub(crate) use self::judge::judge_wind_ups;
pub use self::moves::steer;

/// Admits or refuses the minds' intents. Holds no state between steps.
#[derive(Clone, Debug, Default)]
pub struct Gate {
    due: Vec<DueBlow>,
    victims: Vec<Victim>,
}

impl Gate {
    /// Processes everything in an outbox except its moves, which [`steer`] passes on.
    pub fn admit(
        &mut self,
        out: &mut Outbox,
        scene: &mut Scene,
        events: &mut Vec<Event>,
        inbox: &mut Inbox,
    ) {
        let Scene { conduct, agents, cast, objects, now, .. } = scene;
        let mut verdicts = Verdicts { conduct, agents, cast, now: *now, events, inbox };
        for agent in out.break_offs.drain(..) {
            verdicts.break_off(agent);
        }
        verdicts.events.append(&mut out.events);
        verdicts.inbox.broadcasts.append(&mut out.broadcasts);
        for (agent, intent) in out.intents.drain(..) {
            let Conduct { activities, loadouts, claims, .. } = verdicts.conduct;
            match intent {
                Intent::Show(activity) => {
                    activities.get_mut(agent).into_iter().for_each(|it| *it = activity)
                }
                Intent::Strike { sees_target, precision } => {
                    self.book(agent, sees_target, precision)
                }
                Intent::Commit(point) => {
                    let swing = loadouts.get_mut(agent).and_then(|it| it.swing.as_mut());
                    swing.into_iter().for_each(|swing| swing.aim = SwingAim::Committed(point));
                }
                Intent::HoldFire => {
                    loadouts.get_mut(agent).into_iter().for_each(|it| hold_back(it, *now))
                }
                Intent::Claim(claim, by) => {
                    let is_granted = claims.grant(agent, claim, by, objects);
                    verdicts.inbox.post(agent, Message::ClaimAnswered { is_granted });
                }
                Intent::Release => claims.release(agent),
                Intent::Crouch(is_crouched) => _ = verdicts.take_stance(agent, is_crouched),
                Intent::SetStat(stat, value) => _ = verdicts.set_stat(agent, stat, value),
                Intent::Drift(stat, amount) => _ = verdicts.drift(agent, stat, amount),
            }
        }
        for (by, said) in out.lines.drain(..) {
            verdicts.speak(by, said);
        }
        for attack in out.attacks.drain(..) {
            if verdicts.wind_up(attack).is_some_and(|lands_at| is_due(lands_at, *now)) {
                self.book(attack.agent, true, attack.precision);
            }
        }
    }

    fn book(&mut self, agent: AgentId, sees_target: bool, precision: Precision) {
        self.due.push(DueBlow {
            agent,
            sees_target,
            precision,
            verdict: Err(Refusal::NotTargetable),
        });
    }

    /// Lands the due blows, judged where bodies now stand. Starting a link cancels an attack.
    pub fn land_blows(&mut self, scene: &mut Scene, events: &mut Vec<Event>, inbox: &mut Inbox) {
        for blow in &mut self.due {
            let Some(me) = scene.me(blow.agent) else { continue };
            let Some(swing) = me.loadout().swing else { continue };
            let verdict = judge_blow(
                scene,
                &me,
                swing,
                (blow.sees_target, blow.precision),
                &mut self.victims,
            );
            blow.verdict = verdict.map(|it| (it, me.body.at));
        }
        let Scene { conduct, agents, cast, crowd, now, .. } = scene;
        let mut verdicts = Verdicts { conduct, agents, cast, now: *now, events, inbox };
        for event in crowd.events() {
            if let foeman_crowd::CrowdEvent::LinkStarted { body, .. } = event {
                verdicts.agents.owner(*body).and_then(|agent| verdicts.break_off(agent));
            }
        }
        for blow in self.due.drain(..) {
            // A fast burst may land several blows in one tick.
            while verdicts.strike(&blow, &self.victims).is_some() {}
        }
        self.victims.clear();
    }
}

impl Verdicts<'_> {
    fn take_stance(&mut self, id: AgentId, is_crouched: bool) -> Option<()> {
        let agent = self.agents.slots.get_mut(id)?;
        let kind = self.cast.at(agent.personality?);
        agent.take_stance(id, kind, is_crouched).map(|event| self.events.push(event))
    }

    fn set_stat(&mut self, agent: AgentId, stat: usize, value: f64) -> Option<()> {
        self.agents.get(agent)?;
        let least = if stat == HEALTH { 0.0 } else { -limits::MAGNITUDE * limits::MAGNITUDE };
        let (was, value) = (
            self.agents.stats.get(agent, stat),
            value.clamp(least, limits::MAGNITUDE * limits::MAGNITUDE),
        );
        if stat == HEALTH && was > 0.0 && value == 0.0 {
            self.events.push(Event::OutOfHealth { agent });
        }
        self.agents.set_stat(agent, stat, value)
    }

    fn drift(&mut self, agent: AgentId, stat: usize, amount: f64) -> Option<()> {
        let most = if stat == HEALTH { self.agents.get(agent)?.full_health } else { f64::INFINITY };
        self.set_stat(agent, stat, (self.agents.stats.get(agent, stat) + amount).min(most))
    }

    fn speak(&mut self, by: Claimant, said: Event) -> Option<()> {
        let Event::Said { agent, line, .. } = &said else { return None };
        let voice = &self.cast.at(self.agents.get(*agent)?.personality?).voice;
        self.conduct.speech.admit(line, by, voice, self.now).then(|| self.events.push(said))
    }
}
