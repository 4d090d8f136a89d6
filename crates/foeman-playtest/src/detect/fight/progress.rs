//! An armed agent that knows of a target, and for long neither attacks it nor gets nearer.

use foeman::{AgentId, Event, Known, Name, Purpose, Refusal, Setback};

use super::{
    Fighter,
    dithering::{Dithering, SLOW_FLIP_FLOP},
    exemptions::{Options, can_be_dodged, is_occupied, lacks_room},
};
use crate::detect::{Issues, Mistake, issues::Symptom};
use crate::scenario::Thresholds;

/// Seconds between judgements.
const CHECK_INTERVAL: f64 = 1.0;
/// The share of the usual patience that is left once its mind has given up a loop, after which
/// nothing more is to be expected.
const AFTER_A_LOOP: f64 = 0.4;
/// Seconds of good reason after which the count starts again.
const EXCUSED_FOR: f64 = 10.0;
/// Radii by which it must beat its nearest approach to be getting somewhere.
const GAIN: f64 = 4.0;

#[derive(Default)]
pub(super) struct Progress {
    next_check: f64,
    stagnation: Option<Stagnation>,
    /// Of the behavior that last attacked: the seconds that it needs between attacks.
    attack_interval: f64,
    /// The last setback that its mind noticed, until an attack or a wound shows that to be over.
    setback: Option<(Name, Setback)>,
    /// The behavior with which it last withdrew.
    withdrawal: Option<Name>,
    /// An ally has been in its line of fire since its last attack.
    holds_fire: bool,
}

/// A stretch without a result.
struct Stagnation {
    since: f64,
    /// Seconds at fault in all, and excused since the last of those.
    at_fault: f64,
    excused: f64,
    /// The least distance to the target in a straight line, and along its route.
    nearest: [f64; 2],
}

/// What is wrong at one check.
struct Fault {
    symptom: Symptom,
    patience: f64,
    evidence: String,
}

impl Progress {
    pub(super) fn note(&mut self, event: &Event, me: Fighter, hits_are_known: bool) {
        match event {
            Event::Swing { missed, weapon, .. }
                if !missed || can_be_dodged(me.personality, weapon) =>
            {
                self.attack_interval = me.role().map_or(0.0, |role| role.attack_interval);
                self.holds_fire = false;
                if *missed && !self.is_missing() {
                    self.note_harm();
                }
            }
            // Keeping a target's head down is what such a shot is for.
            Event::AttackOnPlace(_) => self.note_harm(),
            Event::Attack(blow) => {
                let only_staggers = blow.damage == 0.0 && blow.stagger > 0.0;
                if !self.is_missing() || only_staggers || !hits_are_known {
                    self.note_harm();
                }
            }
            Event::GotNowhere { behavior, setback, .. } if !self.is_missing() => {
                self.setback = Some((behavior.clone(), *setback));
            }
            Event::HeldFire { .. } | Event::AttackRefused { reason: Refusal::AllyInLine, .. } => {
                self.holds_fire = true;
            }
            Event::BehaviorStarted { behavior, .. } => {
                let role = me.personality.role_of(behavior);
                if role.is_some_and(|role| role.purpose == Purpose::Withdraw) {
                    self.withdrawal = Some(behavior.clone());
                }
            }
            _ => {}
        }
    }

    pub(super) fn note_harm(&mut self) {
        (self.stagnation, self.setback) = (None, None);
    }

    fn is_missing(&self) -> bool {
        matches!(self.setback, Some((_, Setback::Missing)))
    }

    pub(super) fn watch(
        &mut self,
        me: Fighter,
        dithering: &Dithering,
        is_under_attack: impl Fn(AgentId) -> bool,
        issues: &mut Issues,
    ) {
        // One with no weapon has nothing to achieve, but can still be caught in a loop.
        if me.time < self.next_check || !me.is_armed() && self.withdrawal.is_none() {
            return;
        }
        self.next_check = me.time + CHECK_INTERVAL;
        let target =
            me.targets().min_by(|a, b| a.at.distance(me.at).total_cmp(&b.at.distance(me.at)));
        let distances = target.map_or([f64::INFINITY; 2], |target| distances(me, &target));
        self.stagnation.take_if(|it| it.is_ended_by(distances, GAIN * me.radius()));
        let Some(stagnation) = &self.stagnation else {
            self.stagnation = target.map(|_| Stagnation::new(me.time, distances));
            return;
        };
        let waits_for_room = |target: &Known| {
            !self.is_missing()
                && is_under_attack(target.agent)
                && (self.holds_fire || lacks_room(me))
        };
        let fault =
            target.filter(|target| !is_occupied(me, target) && !waits_for_room(target)).and_then(
                |_| self.fault(me, dithering, me.time - stagnation.since, &issues.thresholds),
            );
        let Some(stagnation) = &mut self.stagnation else { return };
        let Some(Fault { symptom, patience, evidence }) = fault else {
            stagnation.excused += CHECK_INTERVAL;
            return;
        };
        (stagnation.at_fault, stagnation.excused) = (stagnation.at_fault + CHECK_INTERVAL, 0.0);
        if stagnation.at_fault >= patience + self.attack_interval {
            issues.revise(symptom.seen(me.who, [stagnation.since, me.time], me.at, evidence));
        }
    }

    fn fault(
        &self,
        me: Fighter,
        dithering: &Dithering,
        seconds: f64,
        thresholds: &Thresholds,
    ) -> Option<Fault> {
        let patience = thresholds.no_progress_seconds;
        let scores = me.world.scores(me.id).ok()?;
        let options = Options { me, all: &scores.options };
        if options.is_leashed() || options.has_cause_to_withdraw(self.withdrawal.as_ref()) {
            return None;
        }
        if options.is_kept_back() {
            let cause = self.withdrawal.as_ref().map_or("another behavior", Name::as_str);
            let evidence = format!(
                "is turned back by {cause} each time that it closes in, and has kept away for {seconds:.0} s"
            );
            let patience = AFTER_A_LOOP * patience;
            return Some(Fault { symptom: SLOW_FLIP_FLOP, patience, evidence });
        }
        if let Some(evidence) = dithering.suspicion(me.time, thresholds.flip_flop_rounds) {
            return Some(Fault { symptom: SLOW_FLIP_FLOP, patience, evidence });
        }
        let is_on_guard = options.is_on_guard();
        if !me.is_armed()
            || is_on_guard
            || options.prefers_to_withdraw()
            || options.is_told_to_wait()
            || options.is_cooling_down()
        {
            return None;
        }
        let (cause, cure) = self.cause(me, &options);
        let evidence =
            format!("knows of a target and achieves nothing for {seconds:.0} s: {cause}");
        let symptom = Symptom { kind: Mistake::NoProgress, cure };
        Some(Fault { symptom, patience, evidence })
    }

    /// What stands in its way, and what would help.
    fn cause(&self, me: Fighter, options: &Options) -> (String, &'static str) {
        let noticed = self.setback.as_ref().map(|(behavior, setback)| {
            let cure = match setback {
                Setback::Missing => "give it a faster shot, more `damage` or a second way to attack",
                Setback::OutOfReach => "make it faster, or give it a weapon that reaches further",
                _ => "give it a way to the target, such as a link, or a weapon that reaches from where it can stand",
            };
            (format!("in {behavior}, {setback}"), cure)
        });
        noticed.or_else(|| options.attack_blocker()).unwrap_or_else(|| {
            let behavior = me.behavior().map_or("no behavior", Name::as_str);
            let cure = "ask `foeman why` about this moment: an attack has to win, and its range has to be reached";
            (format!("it runs {behavior}, and never attacks"), cure)
        })
    }
}

impl Stagnation {
    fn new(since: f64, nearest: [f64; 2]) -> Self {
        Self { since, at_fault: 0.0, excused: 0.0, nearest }
    }

    fn is_ended_by(&mut self, distances: [f64; 2], gain: f64) -> bool {
        if self.nearest[1].is_infinite() {
            self.nearest[1] = distances[1];
        }
        let has_gained = distances.iter().zip(self.nearest).any(|(now, least)| *now < least - gain);
        has_gained || self.excused >= EXCUSED_FOR
    }
}

/// To the target in a straight line, and along its route if that leads there.
fn distances(me: Fighter, target: &Known) -> [f64; 2] {
    let straight = target.at.distance(me.at);
    let route = me.world.route_ahead(me.id).into_iter().flatten();
    let (length, end) = route.fold((0.0, me.at), |(sum, last), at| (sum + last.distance(at), at));
    let rest = end.distance(target.at);
    [straight, if rest < straight / 2.0 { length + rest } else { f64::INFINITY }]
}
