//! The gate between wanting and doing. It admits or refuses each intent in a fixed order, tells the
//! mind the reason for a refusal, and is the only writer of the [`Conduct`] tables.
//!
//! A wind-up and its blow pass the same test, on the true state and not on the agent's beliefs.

use foeman_base::{AgentId, Rng};
use foeman_cast::{Cast, Weapon, is_in_cone};
use foeman_crowd::Crowd;
use foeman_scene::{
    AgentView, Agents, Attack, Blast, Broadcast, Conduct, Event, Inbox, Known, Loadout, Message,
    Noise, Refusal, Scene, Swing, is_due,
};
use glam::DVec3;

use crate::aim::{Aim, Aiming, Hindrance};
use crate::outbox::{AttackIntent, Intent, Motion, MoveIntent, Outbox};

/// Seconds after a refusal before the agent may attack again, which gives it time to react.
const ASKS_AGAIN: f64 = 0.4;
/// Seconds that a shell is still avoided after it should have landed, since the game simulates it.
const LATE: f64 = 0.15;

/// A blow that is due in this step.
#[derive(Clone, Copy, Debug)]
struct DueBlow {
    agent: AgentId,
    sees_target: bool,
    /// The aim and the attacker's position, once the blow has been judged.
    verdict: Result<(Aim, DVec3), Refusal>,
}

/// Admits or refuses the minds' intents. Holds no state between steps.
#[derive(Clone, Debug, Default)]
pub struct Gate {
    due: Vec<DueBlow>,
}

/// What the gate reads and writes while it carries out its verdicts.
struct Verdicts<'a> {
    conduct: &'a mut Conduct,
    agents: &'a Agents,
    cast: &'a Cast,
    now: f64,
    events: &'a mut Vec<Event>,
    inbox: &'a mut Inbox,
}

fn judge(
    scene: &Scene,
    me: &AgentView<'_>,
    sees_target: bool,
    weapon: &Weapon,
    target: AgentId,
) -> Result<Aim, Refusal> {
    let living = scene.living(target).filter(|_| scene.can_target(me.agent, target));
    let (agent, body) = living.ok_or(Refusal::NotTargetable)?;
    if body.at.distance(me.body.at) > weapon.range {
        return Err(Refusal::OutOfRange);
    }
    let is_in_sight = match scene.game_sight {
        true => sees_target,
        false => scene.is_clear(me.body.eyes(), body.eyes()),
    };
    if !is_in_sight {
        return Err(Refusal::OutOfSight);
    }
    if !is_in_cone(me.body.facing, body.at - me.body.at, weapon.cone_cosine) {
        return Err(Refusal::NotFacing);
    }
    let target = &Known::seen(target, agent, &body, scene.now);
    Aiming { scene, me, weapon, target }.aim().map_err(Hindrance::refusal)
}

/// Judges the wind-ups in an outbox. Only reads the scene, so each thread runs it for its minds.
pub(crate) fn judge_wind_ups(scene: &Scene, out: &mut Outbox) {
    for AttackIntent { agent, weapon, target, refusal } in &mut out.attacks {
        let Some(me) = scene.me(*agent) else { continue };
        *refusal = judge(scene, &me, true, &me.personality.weapons[*weapon], *target).err();
    }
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
            let Conduct { activities, loadouts, claims } = verdicts.conduct;
            match intent {
                Intent::Show(activity) => {
                    activities.get_mut(agent).into_iter().for_each(|it| *it = activity)
                }
                Intent::Strike { sees_target } => self.book(agent, sees_target),
                Intent::HoldFire => {
                    loadouts.get_mut(agent).into_iter().for_each(|it| hold_back(it, *now))
                }
                Intent::Claim(claim, by) => {
                    let is_granted = claims.grant(agent, claim, by, objects);
                    verdicts.inbox.post(agent, Message::ClaimAnswered { is_granted });
                }
                Intent::Release => claims.release(agent),
            }
        }
        for attack in out.attacks.drain(..) {
            if verdicts.wind_up(attack).is_some_and(|lands_at| is_due(lands_at, *now)) {
                self.book(attack.agent, true);
            }
        }
    }

    fn book(&mut self, agent: AgentId, sees_target: bool) {
        self.due.push(DueBlow { agent, sees_target, verdict: Err(Refusal::NotTargetable) });
    }

    /// Lands the due blows, judged where bodies now stand. Starting a link cancels an attack.
    pub fn land_blows(&mut self, scene: &mut Scene, events: &mut Vec<Event>, inbox: &mut Inbox) {
        for blow in &mut self.due {
            let Some(me) = scene.me(blow.agent) else { continue };
            let Some(swing) = me.loadout().swing else { continue };
            let weapon = &me.personality.weapons[swing.weapon];
            blow.verdict = judge(scene, &me, blow.sees_target, weapon, swing.target)
                .map(|aim| (aim, me.body.at));
        }
        let Scene { conduct, agents, cast, crowd, now, .. } = scene;
        let mut verdicts = Verdicts { conduct, agents, cast, now: *now, events, inbox };
        for event in crowd.events() {
            if let foeman_crowd::CrowdEvent::LinkStarted { body, .. } = event {
                agents.owner(*body).and_then(|agent| verdicts.break_off(agent));
            }
        }
        for blow in self.due.drain(..) {
            // A fast burst may land several blows in one tick.
            while verdicts.strike(&blow).is_some() {}
        }
    }
}

fn hold_back(loadout: &mut Loadout, now: f64) {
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

    fn break_off(&mut self, agent: AgentId) -> Option<()> {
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
    fn wind_up(
        &mut self,
        AttackIntent { agent, weapon: index, target, refusal }: AttackIntent,
    ) -> Option<f64> {
        let ((weapon, random), loadout) =
            (self.weapon(agent, index)?, self.conduct.loadouts.get_mut(agent)?);
        let refusal = match (loadout.is_empty(index), loadout.is_ready(index, self.now)) {
            (true, _) => Some(Refusal::NoAmmo),
            (_, false) => Some(Refusal::NotReady),
            _ => refusal,
        };
        if let Some(reason) = refusal {
            self.refuse(agent, target, weapon, reason);
            return None;
        }
        let (seconds, lands_at) = (weapon.windup, self.now + weapon.windup);
        loadout.swing = Some(Swing { weapon: index, target, lands_at, blows: 0 });
        let assets = weapon.assets.choose(random, self.now.to_bits());
        self.events.push(Event::WindUp {
            agent,
            target,
            weapon: weapon.name.clone(),
            seconds,
            assets,
        });
        self.inbox.post(agent, Message::WoundUp { weapon: index });
        Some(lands_at)
    }

    /// Lands or refuses one blow. None if the agent has no blow due.
    fn strike(&mut self, &DueBlow { agent, verdict, .. }: &DueBlow) -> Option<()> {
        let (swing, now) = (self.conduct.loadouts.get(agent)?.swing?, self.now);
        let (weapon, _) =
            self.weapon(agent, swing.weapon).filter(|_| is_due(swing.lands_at, now))?;
        let is_over = match verdict {
            Ok((aim, at)) => self.deal(agent, swing, aim, at)?,
            Err(reason) => {
                self.refuse(agent, swing.target, weapon, reason);
                true
            }
        };
        if is_over {
            self.conduct.loadouts.get_mut(agent)?.recover(swing.weapon, weapon, now);
            self.inbox.post(
                agent,
                Message::AttackEnded { has_struck: verdict.is_ok() || swing.blows > 0 },
            );
        }
        Some(())
    }

    /// Deals one blow from `at`, and says whether it is the last of its burst.
    fn deal(&mut self, agent: AgentId, swing: Swing, aim: Aim, at: DVec3) -> Option<bool> {
        let ((weapon, random), Swing { target, blows, .. }, now) =
            (self.weapon(agent, swing.weapon)?, swing, self.now);
        self.events.push(Event::Attack(Attack {
            agent,
            target,
            weapon: weapon.name.clone(),
            damage: weapon.damage,
            accuracy: weapon.accuracy,
            area: weapon.area,
            stagger: weapon.stagger,
            from: aim.from,
            aim: aim.at,
            shot: aim.shot,
            assets: weapon.assets.choose(random, now.to_bits() ^ u64::from(blows)),
        }));
        let arrives_at = now + aim.shot.map_or(0.0, |shot| shot.seconds);
        if blows == 0 {
            self.inbox.post(
                agent,
                Message::Struck { weapon: swing.weapon, target, aim: aim.at, arrives_at },
            );
        }
        if aim.shot.is_some() && weapon.area > 0.0 {
            let blast = Blast { at: aim.at, radius: weapon.area, over_at: arrives_at + LATE };
            self.inbox.broadcasts.push(Broadcast::Blast { thrower: agent, blast });
        }
        if weapon.noise > 0.0 {
            self.inbox.broadcasts.push(Broadcast::Noise(Noise::new(at, weapon.noise).by(agent)));
        }
        let loadout = self.conduct.loadouts.get_mut(agent)?;
        let reloads = loadout.spend(swing.weapon, weapon, now);
        if reloads {
            self.events.push(Event::Reloading {
                agent,
                weapon: weapon.name.clone(),
                seconds: weapon.reload,
            });
        }
        loadout.swing = Some(Swing {
            blows: blows + 1,
            lands_at: swing.lands_at + weapon.burst_interval,
            ..swing
        });
        Some(reloads || blows + 1 >= weapon.burst || loadout.is_empty(swing.weapon))
    }
}

/// Passes the moves in an outbox on to the crowd.
///
/// The crowd refuses only numbers beyond its range, which a mind reaches only at the edge of that
/// range. The body then goes on as it was, and a trip that was refused counts as ended.
pub fn steer(out: &mut Outbox, agents: &Agents, crowd: &mut Crowd, inbox: &mut Inbox) {
    /// How many moves ahead bodies are prefetched.
    const FETCH_AHEAD: usize = 6;
    for (nth, &(id, intent)) in out.moves.iter().enumerate() {
        if let Some(soon) = out.moves.get(nth + FETCH_AHEAD).and_then(|it| agents.get(it.0)?.body) {
            crowd.fetch(soon, true);
        }
        let Some((agent, body)) = agents.get(id).and_then(|it| Some((it, it.body?))) else {
            continue;
        };
        let _refusal = match intent {
            // An order is steering the body; the mind is only dropping its earlier motion.
            MoveIntent::Move(_) if agent.order.is_some() => Ok(()),
            MoveIntent::Move(Motion::Stop) => crowd.stop(body),
            MoveIntent::Move(Motion::Steer(steering)) => crowd.steer(body, steering),
            MoveIntent::Move(Motion::Go(trip)) => {
                inbox.post(id, Message::TripStarted(crowd.go(body, trip).ok()));
                Ok(())
            }
            MoveIntent::Face(facing) => crowd.face(body, facing),
            MoveIntent::Pace(pace) => crowd.set_pace(body, pace),
            MoveIntent::Altitude(altitude) => crowd.set_altitude(body, altitude),
        };
    }
    out.moves.clear();
}
