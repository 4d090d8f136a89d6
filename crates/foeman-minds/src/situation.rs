//! The inputs of formulas, for one option of a living agent. Each is worked out only if it is read.

use foeman_base::{AgentId, Name, ObjectId};
use foeman_cast::{
    Anchor, Behavior, Formula, Input, NEVER, RuledOut, Setback, Source, Stack, WIDEST_SPREAD,
    Weapon, as_factor, degrees_between, director_inputs, flat, towards,
};
use foeman_scene::{Agent, BodyState, Failure, Known, Object, Question, Scene, Stimulus};
use glam::DVec3;

use crate::aim::Aiming;
use crate::me::Me;
use crate::mind::{Choice, Mind, SetbackEntry};
use crate::outbox::Precision;
use crate::place_candidate::PlaceCandidate;

#[derive(Clone, Copy)]
pub(crate) struct Situation<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) me: &'a Me<'a>,
    pub(crate) mind: &'a Mind,
    pub(crate) choice: Choice,
    /// The target as last perceived, or as given to [`Self::assuming`].
    target: Option<&'a Known>,
    /// The target's index in memory.
    known: Option<usize>,
    pub(crate) place: Option<&'a PlaceCandidate<'a>>,
    /// The weapon that `weapon.*` reads, where that is not the behavior's.
    weapon: Option<u16>,
    stimulus: Option<&'a Stimulus>,
    /// The option has lost anyway, and is not worth a search for a place.
    pub(crate) skips_place_search: bool,
}

impl<'a> Situation<'a> {
    #[inline]
    pub(crate) fn new(scene: &'a Scene, me: &'a Me<'a>, mind: &'a Mind, choice: Choice) -> Self {
        let known = choice.focus.target.and_then(|target| mind.memory.index_of(target));
        let target = known.map(|index| &mind.memory.targets[index]);
        Self {
            scene,
            me,
            mind,
            choice,
            target,
            known,
            place: None,
            weapon: None,
            stimulus: None,
            skips_place_search: false,
        }
    }

    /// This situation with a hypothetical target, which need not be in memory.
    pub(crate) fn assuming(self, target: &'a Known) -> Self {
        Self { target: Some(target), ..self }
    }

    pub(crate) fn with_weapon(self, weapon: Option<usize>) -> Self {
        Self { weapon: weapon.map(|index| index as u16), ..self }
    }

    pub(crate) fn reacting_to(self, stimulus: &'a Stimulus) -> Self {
        Self { stimulus: Some(stimulus), ..self }
    }

    /// The values of a weapon's formulas for a blow at this situation's target.
    #[inline]
    pub(crate) fn precision(&self, index: usize) -> Precision {
        let weapon = &self.me.personality.weapons[index];
        let value = |formula: &Formula<Input>| {
            formula.constant().unwrap_or_else(|| {
                formula.evaluate(&self.with_weapon(Some(index)), &mut Stack::default())
            })
        };
        let degrees = WIDEST_SPREAD * as_factor(value(&weapon.spread) / WIDEST_SPREAD);
        let spread = if degrees > 0.0 { libm::tan(degrees.to_radians()) } else { 0.0 };
        Precision { accuracy: as_factor(value(&weapon.accuracy)), spread }
    }

    #[inline]
    pub(crate) fn target(&self) -> Option<&'a Known> {
        self.target
    }

    #[inline]
    pub(crate) fn target_distance(&self) -> f64 {
        self.distance(self.target().map(|target| target.position(self.scene.now)))
    }

    /// Whether the behavior's weapon reaches a target in sight.
    pub(crate) fn is_target_in_reach(&self) -> bool {
        self.target.is_some_and(|it| it.visible)
            && self.target_distance() <= self.of_weapon(|weapon, _| weapon.range)
    }

    /// Whether there is a target, on ground that no path joins.
    pub(crate) fn is_target_cut_off(&self) -> bool {
        let ground = || self.scene.ground(self.me);
        self.target.is_some_and(|it| !ground().is_some_and(|ground| ground.may_join(it.at)))
    }

    pub(crate) fn can_walk_straight_to_target(&self) -> bool {
        self.target.zip(self.scene.ground(self.me)).is_some_and(|(target, ground)| {
            let end = ground.walk(target.at).0.here();
            end.distance(target.at) <= target.radius + self.me.body.radius
        })
    }

    /// Where a behavior that keeps this far from its target would take the agent.
    pub(crate) fn short_of_target(&self, distance: f64) -> Option<DVec3> {
        let target = self.target?.position(self.scene.now);
        Some(target + (self.me.body.at - target).clamp_length_max(distance))
    }

    /// The setback for which an option should yield to another way to attack.
    pub(crate) fn discouraging_setback(&self) -> Option<Setback> {
        let Situation { scene, mind, choice, .. } = *self;
        let counts = |entry: &&SetbackEntry| match entry.setback {
            // After one such setback, the behavior first retries from nearer.
            Setback::Missing | Setback::Unfinished => entry.choice == choice && entry.times > 1,

            Setback::Blocked if entry.choice == choice => true,
            // After one unreachable target, do not try every other cut-off one in turn.
            Setback::Blocked => {
                mind.troubles.failures.of(choice.behavior).failure == Some(Failure::Unreachable)
                    && !self.is_target_in_reach()
                    && self.is_target_cut_off()
            }
            Setback::OutOfReach => entry.choice == choice && !self.is_target_in_reach(),
            _ => false,
        };
        let own =
            mind.troubles.setbacks.0.iter().filter(|it| it.choice.behavior == choice.behavior);
        own.filter(|it| scene.now < it.discourages_until()).find(counts).map(|it| it.setback)
    }

    pub(crate) fn check_trail(&self) -> Result<(), RuledOut> {
        if self.target().is_some_and(|target| target.lost) {
            Err(RuledOut::TargetLost)
        } else {
            Ok(())
        }
    }

    pub(crate) fn danger(&self) -> Option<(ObjectId, &'a Object)> {
        self.dangers().next()
    }

    /// The one whose blast is nearest comes first.
    pub(crate) fn dangers(&self) -> impl Iterator<Item = (ObjectId, &'a Object)> {
        self.mind.memory.dangers.iter().filter_map(|&id| Some((id, self.scene.objects.get(id)?)))
    }

    pub(crate) fn locate(&self, anchor: Anchor) -> Result<DVec3, RuledOut> {
        match anchor {
            Anchor::Target => {
                self.target().map(|it| it.position(self.scene.now)).ok_or(RuledOut::NoTarget)
            }
            Anchor::Noise => {
                self.mind.memory.disturbances.first().map(|it| it.at).ok_or(RuledOut::NoNoise)
            }
            Anchor::Danger => self.danger().map(|(_, danger)| danger.at).ok_or(RuledOut::NoDanger),
            Anchor::Here => Ok(self.me.body.at),
        }
    }

    #[inline]
    fn stat(&self, stat: u16) -> f64 {
        self.scene.agents.stats.get(self.me.id, stat.into())
    }

    fn since(&self, moment: f64) -> f64 {
        (self.scene.now - moment).min(NEVER)
    }

    #[inline]
    fn distance(&self, to: Option<DVec3>) -> f64 {
        to.map_or(NEVER, |point| point.distance(self.me.body.at))
    }

    fn word(&self, index: u16) -> &Name {
        &self.me.personality.words[usize::from(index)]
    }

    fn count_allies(&self, counts: impl Fn(AgentId) -> bool) -> f64 {
        let (mut count, radius) = (0.0, self.me.personality.senses.allies);
        self.scene.allies(self.me, self.me.body.at, radius, |ally, _, _, _| {
            count += f64::from(counts(ally))
        });
        count
    }

    pub(crate) fn nearest_ally(&self, to: DVec3) -> f64 {
        let (mut least, radius) = (NEVER, self.me.personality.senses.allies);
        self.scene.allies(self.me, to, radius, |_, _, _, distance| least = least.min(distance));
        least
    }

    fn ask_game(&self, index: usize) -> f64 {
        let (name, (default, _)) = &self.scene.cast.symbols().inputs[index];
        let focus = self.choice.focus;
        let question = Question {
            agent: self.me.id,
            at: self.me.body.at,
            target: focus.target,
            ally: focus.ally,
            object: focus.object,
            place: self.place.map(|place| place.at),
            time: self.scene.now,
        };
        let bound = self.scene.game.inputs[index].as_ref().map(|ask| ask(&question));
        self.scene.answer_log.input(name, &question, bound).unwrap_or(*default)
    }

    fn of_target(&self, read: impl FnOnce(&Known) -> f64) -> f64 {
        self.target().map_or(0.0, read)
    }

    /// 0 unless the target is in sight.
    fn of_seen_target(&self, read: impl FnOnce(&Known) -> f64) -> f64 {
        self.target().filter(|it| it.visible).map_or(0.0, read)
    }

    fn running_for(&self, is_it: impl FnOnce(Choice) -> bool) -> f64 {
        self.mind
            .action
            .filter(|it| is_it(it.choice))
            .map_or(0.0, |it| self.scene.now - it.started_at)
    }

    fn of_ally(&self, read: impl FnOnce(&Agent, &BodyState) -> f64) -> f64 {
        let ally = self.choice.focus.ally.and_then(|ally| self.scene.living(ally));
        ally.map_or(0.0, |(agent, body)| read(agent, &body))
    }

    fn of_weapon(&self, read: impl FnOnce(&Weapon, usize) -> f64) -> f64 {
        let personality = self.me.personality;
        let weapon =
            self.weapon.map(usize::from).or(personality.behaviors[self.choice.behavior].weapon);
        weapon.map_or(0.0, |index| read(&personality.weapons[index], index))
    }

    fn of_place(&self, read: impl FnOnce(&PlaceCandidate<'_>) -> f64) -> f64 {
        self.place.map_or(0.0, read)
    }

    fn is_attacking(&self, ally: AgentId, target: &Known) -> bool {
        self.scene.target_of(ally) == Some(target.agent) && self.scene.is_armed(ally)
    }

    /// Whether an ally runs a behavior of this name or type, or one with a step of this type.
    fn is_doing(&self, ally: AgentId, word: &Name) -> bool {
        let is_it = |it: &Behavior| {
            it.name == *word || it.kind == *word || it.steps.iter().any(|step| step.kind == *word)
        };
        self.scene.me(ally).and_then(|ally| ally.behavior()).is_some_and(is_it)
    }
}

impl Situation<'_> {
    #[inline(never)]
    fn work_out(&self, input: Input) -> f64 {
        let Self { scene, me, mind, choice, .. } = *self;
        let (now, here, loadout) = (scene.now, || me.body.at, me.loadout());
        match input {
            Input::Time => now,
            Input::Fact(index) => scene.fact(index.into()),
            Input::Game(index) => self.ask_game(index.into()),

            Input::OwnStat(stat) => self.stat(stat),
            Input::OwnHealthShare => me.agent.health_share,
            Input::OwnSpeed => me.body.velocity.length(),
            Input::OwnSinceHurt => self.since(me.agent.hurt_at),
            Input::OwnSinceBlocked => self.since(mind.blocked_at),
            Input::OwnSinceAlarm => self.since(mind.alarmed_at),
            Input::OwnTargets => mind.memory.targets.len() as f64,
            Input::OwnHomeDistance => flat(me.agent.home.at - here()).length(),
            Input::OwnPhase => (mind.phase + 1) as f64,
            Input::OwnRunning => self.running_for(|_| true),
            Input::OwnSummons => scene.agents.summons_of(me.id) as f64,
            Input::OwnCrouched => me.agent.is_crouched().into(),
            Input::OwnSuspicion => mind.highest_suspicion(now),
            Input::OwnWariness => mind.wariness(&me.personality.senses, now),
            Input::TargetInSightFor => self.of_seen_target(|it| self.since(it.seen_since)),
            Input::TargetDoing(word) => {
                self.of_seen_target(|it| scene.is_doing(it.agent, self.word(word)).into())
            }
            Input::TargetDoingFor => self.of_seen_target(|it| {
                scene.agents.activity_of(it.agent).map_or(0.0, |it| self.since(it.since))
            }),
            Input::TargetCrouched => self.of_seen_target(|it| {
                scene.agents.get(it.agent).is_some_and(|it| it.is_crouched()).into()
            }),
            Input::TargetAttitude(attitude) => self.of_target(|it| {
                mind.extras.as_ref().map_or(0.0, |own| {
                    own.attitude(me.personality, (it.agent, attitude.into()), now)
                })
            }),

            Input::TargetStat(stat) => self.of_target(|it| match self.known {
                Some(known) => mind.memory.stat(known, stat.into()),
                None => {
                    let stat = me.personality.watched[usize::from(stat)];
                    scene
                        .agents
                        .get(it.agent)
                        .map_or(0.0, |_| scene.agents.stats.get(it.agent, stat))
                }
            }),
            Input::TargetTag(tag) => self.of_target(|it| {
                scene.agents.get(it.agent).is_some_and(|it| it.tags.contains(self.word(tag))).into()
            }),
            Input::TargetDistance => self.target_distance(),
            Input::TargetHealthShare => self.of_target(|it| it.health_share),
            Input::TargetVisible => self.of_target(|it| it.visible.into()),
            Input::TargetSinceSeen => {
                self.of_target(|it| if it.visible { 0.0 } else { self.since(it.known_at) })
            }
            Input::TargetCertainty => self.of_target(|it| match it.visible {
                true => 1.0,
                false => as_factor(1.0 - self.since(it.known_at) / me.personality.senses.memory),
            }),
            Input::TargetLost => self.of_target(|it| it.lost.into()),
            Input::TargetAngle => self
                .of_target(|it| degrees_between(me.body.facing, flat(it.position(now) - here()))),
            Input::TargetFacing => {
                self.of_target(|it| (1.0 + it.facing.dot(towards(it.at, here(), it.facing))) / 2.0)
            }
            Input::TargetSpeed => self.of_target(|it| it.speed),
            Input::TargetAbove => self.of_target(|it| it.at.y - here().y),
            Input::TargetSinceHurtMe => self.of_target(|it| self.since(it.hurt_me_at)),
            Input::TargetAttackers => {
                self.of_target(|it| self.count_allies(|ally| self.is_attacking(ally, it)))
            }
            Input::TargetReachable => self.of_target(|_| (!self.is_target_cut_off()).into()),

            Input::TargetClearShot => self.of_target(|it| {
                self.of_weapon(|weapon, index| {
                    let (target, spread) = (&it.at_time(now), self.precision(index).spread);
                    (!Aiming { scene, me, weapon, target, spread }.is_ally_in_the_way()).into()
                })
            }),
            Input::WeaponDamage => self.of_weapon(|weapon, _| weapon.damage),
            Input::WeaponRange => self.of_weapon(|weapon, _| weapon.strike_range()),
            Input::WeaponAccuracy => self.of_weapon(|_, index| self.precision(index).accuracy),
            Input::WeaponWindup => self.of_weapon(|weapon, _| weapon.windup),
            Input::WeaponCooldown => self.of_weapon(|weapon, _| weapon.cooldown),
            Input::WeaponArea => self.of_weapon(|weapon, _| weapon.area),
            Input::WeaponAmmo => {
                self.of_weapon(|_, index| loadout.ammo(index).map_or(NEVER, f64::from))
            }
            Input::WeaponLoaded => {
                self.of_weapon(|_, index| loadout.loaded(index, now).map_or(NEVER, f64::from))
            }
            Input::WeaponReady => self.of_weapon(|_, index| loadout.is_cool(index, now).into()),
            Input::WeaponSinceUsed => self.of_weapon(|_, index| self.since(loadout.used_at(index))),

            Input::AlliesCount => self.count_allies(|_| true),
            Input::AlliesNearest => self.nearest_ally(here()),
            Input::AlliesDoing(word) => {
                self.count_allies(|ally| self.is_doing(ally, self.word(word)))
            }
            Input::AllyStat(stat) => self.of_ally(|_, _| {
                choice.focus.ally.map_or(0.0, |ally| scene.agents.stats.get(ally, stat.into()))
            }),
            Input::AllyTag(tag) => {
                self.of_ally(|ally, _| ally.tags.contains(self.word(tag)).into())
            }
            Input::AllyDistance => self.of_ally(|_, body| body.at.distance(here())),
            Input::AllyHealthShare => self.of_ally(|ally, _| ally.health_share),
            Input::AllySinceHurt => self.of_ally(|ally, _| self.since(ally.hurt_at)),
            Input::AllyInDanger => {
                self.of_ally(|_, body| self.dangers().any(|(_, it)| it.endangers(body.at)).into())
            }

            Input::NoiseAge => {
                mind.memory.disturbances.first().map_or(NEVER, |it| self.since(it.time))
            }
            Input::NoiseWeight => mind.memory.disturbances.first().map_or(0.0, |it| it.weight),
            Input::NoiseIsEvidence => {
                mind.memory.disturbances.first().is_some_and(|it| it.is_evidence()).into()
            }
            Input::NoiseDistance => self.distance(self.locate(Anchor::Noise).ok()),
            Input::DangerDistance => self.distance(self.locate(Anchor::Danger).ok()),
            Input::DangerNear => self.danger().is_some_and(|(_, it)| it.endangers(here())).into(),
            Input::ObjectDistance => self
                .distance(choice.focus.object.and_then(|id| scene.objects.get(id)).map(|it| it.at)),
            Input::ObjectUsers => choice.focus.object.map_or(0.0, |id| {
                scene.conduct.claims.users_of(id).iter().filter(|holder| **holder != me.id).count()
                    as f64
            }),

            Input::SinceUsed => self.since(mind.ended_at[choice.behavior]),
            Input::SinceFailed => self.since(mind.troubles.failures.of(choice.behavior).failed_at),
            Input::Failures => mind.troubles.failures.of(choice.behavior).failures.into(),
            Input::SinceUsedOf(other) => self.since(mind.ended_at[usize::from(other)]),
            Input::SinceFailedOf(other) => {
                self.since(mind.troubles.failures.of(usize::from(other)).failed_at)
            }
            Input::FailuresOf(other) => {
                mind.troubles.failures.of(usize::from(other)).failures.into()
            }
            Input::Running => self.running_for(|it| it == choice),
            Input::RunningOf(other) => self.running_for(|it| it.behavior == usize::from(other)),
            Input::EventDamage | Input::EventSeconds | Input::EventValue | Input::EventFailed => {
                self.stimulus.map_or(0.0, |it| it.amount)
            }
            Input::EventDistance => {
                let other = self.stimulus.and_then(|it| scene.living(it.other?));
                self.distance(other.map(|(_, body)| body.at))
            }
            Input::OfMove(_) => 0.0,
            Input::CommandGiven => me.command().is_some().into(),
            Input::CommandAsks => {
                me.is_asked_for(&me.personality.behaviors[choice.behavior]).into()
            }
            Input::CommandDistance => me
                .command()
                .and_then(|it| it.station)
                .map_or(0.0, |it| it.position(now).distance(here())),
            Input::CommandHasToken => {
                me.duty.token_request.as_ref().is_none_or(|request| request.token.is_some()).into()
            }
            Input::SquadSize => me.duty.squad_size as f64,
            Input::SquadIsLeader => me.duty.is_leader.into(),

            Input::PlaceDistance => self.of_place(|place| place.distance()),
            Input::PlaceNearness => self.of_place(|place| place.nearness()),
            Input::PlaceTargetDistance => self.of_place(|place| place.threat_distance()),
            Input::PlaceAway => self.of_place(|place| place.away()),
            Input::PlaceHidden => self.of_place(|place| place.is_hidden().into()),
            Input::PlaceThreats => self.of_place(|place| {
                let others = mind
                    .memory
                    .targets
                    .iter()
                    .filter(|it| !it.lost && Some(it.agent) != choice.focus.target);
                others
                    .filter(|it| {
                        scene.is_clear(it.at_time(now).eyes(), me.lowest_eyes_at(place.at))
                    })
                    .count() as f64
            }),
            Input::PlaceDirect => self.of_place(|place| place.is_direct().into()),
            Input::PlaceAllyDistance => self.of_place(|place| self.nearest_ally(place.at)),
            Input::PlaceHomeDistance => {
                self.of_place(|place| flat(place.at - me.agent.home.at).length())
            }
            director_inputs!() => unreachable!("a personality cannot name {input:?}"),
        }
    }
}

impl Source<Input> for Situation<'_> {
    /// Fast path for the agent's own stats, which most formulas read.
    #[inline(always)]
    fn read(&self, input: Input) -> f64 {
        match input {
            Input::OwnStat(stat) => self.stat(stat),
            _ => self.work_out(input),
        }
    }

    fn call(&self, function: u16, arguments: &[f64]) -> f64 {
        self.scene.call(function.into(), arguments)
    }
}
