//! The events that a reaction can be to.

use crate::inputs::Input;

/// What the `name` of a reaction is, for one kind of event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Naming {
    Nothing,
    Behavior,
    Weapon,
    Phase,
    Activity,
    /// A signal, a spoken line or a kind of evidence, which may be any word.
    Word,
}

/// An entry is `Variant "word" Naming, input, "meaning";`. The input is the one number that the
/// event carries. A word that is also a kind of the world's events stands for the agent's own.
macro_rules! triggers {
    ($($variant:ident $word:literal $naming:ident $(($input:ident))?, $about:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Trigger {
            $($variant,)*
        }

        impl Trigger {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];
            pub(crate) const WORDS: &[&str] = &[$($word),*];

            pub fn of_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub(crate) fn naming(self) -> Naming {
                [$(Naming::$naming),*][self as usize]
            }

            pub(crate) fn input(self) -> Option<Input> {
                [$(None$(.or(Some(Input::$input)))?),*][self as usize]
            }

            pub(crate) fn about(self) -> &'static str {
                [$($about),*][self as usize]
            }
        }
    };
}

triggers! {
    Hurt "hurt" Nothing(EventDamage), "The game has wounded it.";
    Hit "hit" Nothing(EventDamage), "The game has reported a wound that it dealt.";
    Missed "missed" Nothing, "Its blow met nobody, or the game has reported a miss.";
    Died "died" Nothing, "It is being killed. It can still speak and signal.";
    Targeted "targeted" Nothing(EventSeconds), "An enemy that it sees has begun to wind up at it.";
    Suppressed "suppressed" Nothing, "An enemy has attacked the place where it is.";
    TargetDid "target_did" Activity, "The game has said what a target in sight is now doing.";
    TargetDied "target_died" Nothing, "A target that it had in mind was killed.";
    AllyHurt "ally_hurt" Nothing(EventDamage), "An ally within `senses.allies` was wounded.";
    AllyDied "ally_died" Nothing, "An ally within `senses.allies` was killed.";
    AllySaid "ally_said" Word, "An ally within `senses.allies` has spoken a line.";
    Heard "heard" Nothing, "It has heard a noise.";
    Alarmed "alarmed" Nothing, "It has heard an ally's alarm.";
    Signal "signal" Word(EventValue), "The game, or an ally within `senses.allies`, has sent a signal.";
    Spawned "spawned" Nothing, "It has joined the world.";
    Noticed "noticed" Nothing, "It has a new target in mind.";
    Forgot "forgot" Nothing, "It no longer has.";
    Suspicious "suspicious" Nothing, "It has glimpsed something, and is not sure what.";
    Calmed "calmed" Nothing, "Its suspicion has passed.";
    Found "found" Word, "It has found evidence, whose kind is the name.";
    BehaviorStarted "behavior_started" Behavior, "It has started a behavior.";
    BehaviorEnded "behavior_ended" Behavior(EventFailed), "A behavior is over.";
    StepStarted "step_started" Behavior, "A sequence has begun a step.";
    StepEnded "step_ended" Behavior(EventFailed), "A step is over.";
    GotNowhere "got_nowhere" Behavior, "A behavior has had a setback.";
    WindUp "wind_up" Weapon(EventSeconds), "It has begun an attack.";
    Committed "committed" Weapon(EventSeconds), "It has stopped tracking its target.";
    Swing "swing" Weapon, "It has struck a blow, whether or not that met anybody.";
    Attack "attack" Weapon, "Its blow has met a body, or its shot has been fired.";
    AttackRefused "attack_refused" Weapon, "Its attack was refused or broken off.";
    HeldFire "held_fire" Weapon, "An ally is in its line of fire.";
    Reloading "reloading" Weapon(EventSeconds), "A magazine is empty.";
    Staggered "staggered" Nothing(EventSeconds), "A blow has interrupted it.";
    PhaseChanged "phase_changed" Phase, "It has entered a later phase.";
    Alarm "alarm" Nothing, "It has told its allies of a target.";
    NoiseAlarm "noise_alarm" Nothing, "It has told them of a noise.";
    Evading "evading" Nothing, "It has begun to keep out of harm.";
    Summoned "summoned" Nothing, "One of its summons has appeared.";
    Said "said" Word, "It has spoken a line.";
    ObjectUsed "object_used" Nothing(EventSeconds), "It starts to use an object.";
    Smothered "smothered" Nothing, "It has thrown itself on a danger.";
    Stuck "stuck" Nothing, "Its body has stopped gaining on its route.";
    OrderEnded "order_ended" Nothing, "A move order is over.";
    LinkStarted "link_started" Nothing, "It has begun a jump or a climb.";
    LinkEnded "link_ended" Nothing, "It is off a link.";
    Relocated "relocated" Nothing, "It has been moved to catch up.";
    Commanded "commanded" Nothing, "It has a new command from a director or a squad.";
    Dismissed "dismissed" Nothing, "It has none any more.";
    TokenGranted "token_granted" Nothing, "It is its turn to attack.";
    TokenReturned "token_returned" Nothing, "Its turn is over.";
    SquadJoined "squad_joined" Nothing, "It has joined a squad.";
    SquadLeft "squad_left" Nothing, "It is no longer of a squad.";
    LeaderChanged "leader_changed" Nothing, "It has taken over its squad.";
}

impl Trigger {
    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}

/// The triggers that anybody listens for.
#[derive(Clone, Copy, Debug, Default)]
pub struct TriggerSet(u64);

const _: () = assert!(Trigger::ALL.len() <= u64::BITS as usize);

impl TriggerSet {
    #[inline]
    pub fn has(self, trigger: Trigger) -> bool {
        self.0 >> trigger as u32 & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<Trigger> for TriggerSet {
    fn from_iter<T: IntoIterator<Item = Trigger>>(all: T) -> Self {
        Self(all.into_iter().fold(0, |bits, it| bits | 1 << it as u32))
    }
}
