//! Everything that a formula can read: the one list, for personalities and for director files.

use std::mem::discriminant;

/// The time since what has never happened, and the distance to what is not there.
pub const NEVER: f64 = 1e9;

/// The kind of file that a formula is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FileKind {
    Personality,
    Director,
}

/// The values that an input can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueRange {
    Flag,
    Share,
    Count,
    /// From 0 to 180.
    Angle,
    /// Zero or more.
    Amount,
    Signed,
    /// Any number, though seldom a negative one.
    Stat,
}

/// The sets of designer-defined names that may be the last part of an input.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Members {
    Facts,
    GameInputs,
    Stats,
    /// Stats of a target, which the personality then keeps in its memory.
    RememberedStats,
    Tags,
    OwnBehaviors,
    /// The names and types of the behaviors of the whole cast.
    AnyBehaviors,
    Abilities,
    Activities,
    Attitudes,
    /// Any name at all.
    MoveInputs,
    Signals,
}

/// One entry of the list of inputs.
pub struct InputInfo {
    /// A last part in capitals stands for one of its `members`.
    pub(crate) name: &'static str,
    pub(crate) members: Option<Members>,
    /// Makes the input from the number of a member.
    pub(crate) make: fn(u16) -> Input,
    /// None if both kinds of file can read it.
    pub(crate) only_in: Option<FileKind>,
    pub range: ValueRange,
    /// The value assumed when scoring without a world, unless the personality gives one.
    pub(crate) assumed: f64,
    pub(crate) about: &'static str,
}

impl Input {
    pub fn info(self) -> &'static InputInfo {
        let is_it = |it: &&InputInfo| discriminant(&(it.make)(0)) == discriminant(&self);
        INPUTS.iter().find(is_it).expect("the list has every input")
    }
}

pub(crate) fn inputs_of(file: FileKind) -> impl Iterator<Item = &'static InputInfo> {
    INPUTS.iter().filter(move |it| it.only_in.is_none_or(|only| only == file))
}

/// An entry is `Variant(Members) "name" Range = assumed, "meaning";`. Each group also becomes a
/// pattern macro, so a reader can skip the other's inputs and still match its own exhaustively.
macro_rules! inputs {
    ($($group:ident: $only_in:tt {
        $($input:ident $(($members:ident))? $name:literal $range:ident $(= $assumed:expr)?, $about:literal;)*
    })*) => {
        /// A numbered input. The numbers index the cast's symbols or the file's own words.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Input {
            $($($input $((inputs!(@index $members)))?,)*)*
        }

        static INPUTS: &[InputInfo] = &[$($(InputInfo {
            name: $name,
            members: inputs!(@or None $(, Some(Members::$members))?),
            make: inputs!(@make $input $($members)?),
            only_in: $only_in,
            range: ValueRange::$range,
            assumed: inputs!(@or 0.0 $(, $assumed)?),
            about: $about,
        },)*)*];

        $(
            #[macro_export]
            macro_rules! $group {
                () => { $($crate::Input::$input { .. })|* };
            }
        )*
    };
    (@index $members:ident) => { u16 };
    (@make $input:ident) => { |_| Input::$input };
    (@make $input:ident $members:ident) => { Input::$input };
    (@or $otherwise:expr) => { $otherwise };
    (@or $otherwise:expr, $given:expr) => { $given };
}

const OF_MINDS: Option<FileKind> = Some(FileKind::Personality);
const OF_DIRECTORS: Option<FileKind> = Some(FileKind::Director);

// A stat comes before the built-in inputs of its subject, and so hides one of the same name.
// Designers can therefore use any name, and a new input never changes what a file means.
inputs! {
    shared_inputs: None {
        Time "time" Amount, "Seconds since the world began. In a director's file, seconds for which it has been awake.";
        Fact(Facts) "fact.NAME" Signed, "A number that the game set for the whole world.";
        OwnStat(Stats) "self.STAT" Stat, "One of its own stats. In a director's file, that of the agent or personality being scored.";
        OwnHealthShare "self.health_share" Share = 1.0, "Its health as a share of what it began with.";
    }
    mind_inputs: OF_MINDS {
        Game(GameInputs) "game.NAME" Signed, "A number that the game works out when asked.";
        OwnSpeed "self.speed" Amount, "How fast it is moving.";
        OwnSinceHurt "self.since_hurt" Amount = NEVER, "Seconds since it was hurt.";
        OwnSinceBlocked "self.since_blocked" Amount = NEVER, "Seconds since it was stuck or blocked.";
        OwnSinceAlarm "self.since_alarm" Amount = NEVER, "Seconds since it raised or heard an alarm.";
        OwnTargets "self.targets" Count = 1.0, "How many targets it knows.";
        OwnHomeDistance "self.home_distance" Amount, "How far it is from where it was spawned.";
        OwnPhase "self.phase" Count = 1.0, "The number of its phase, from 1.";
        OwnRunning "self.running" Amount, "Seconds for which its present behavior has been running.";
        OwnSummons "self.summons" Count, "How many of its summons are alive.";
        OwnCrouched "self.crouched" Flag, "1 while it is crouched.";
        OwnSuspicion "self.suspicion" Share, "Its highest [awareness](stealth.md#awareness) of a target that it is not sure of.";
        OwnWariness "self.wariness" Share, "From 1 when it has just been alarmed to 0 after `senses.wary_for`.";
        TargetStat(RememberedStats) "target.STAT" Stat, "A stat of the target, as last seen.";
        TargetTag(Tags) "target.is.TAG" Flag, "1 if it has the tag. Players have `player`.";
        TargetDistance "target.distance" Amount, "Centre to centre, to where it is believed to be.";
        TargetHealthShare "target.health_share" Share = 1.0, "Its share of health, as last seen.";
        TargetVisible "target.visible" Flag = 1.0, "1 while it is in sight.";
        TargetInSightFor "target.in_sight_for" Amount, "Seconds of unbroken sight of it; 0 out of sight.";
        TargetDoing(Activities) "target.doing.ACTIVITY" Flag, "1 while it is in sight and the game has said that it does this, such as `blocking`. An agent is also `attacking`, `reloading` or `staggered`, and does its behavior by name and type.";
        TargetDoingFor "target.doing_for" Amount, "Seconds since the game said what it is doing; 0 out of sight.";
        TargetCrouched "target.crouched" Flag, "1 while it is in sight and crouched.";
        TargetAttitude(Attitudes) "target.attitude.NAME" Signed, "One of the agent's `[attitudes]` to it.";
        TargetSinceSeen "target.since_seen" Amount, "Seconds since it was seen, heard or felt.";
        TargetCertainty "target.certainty" Share = 1.0, "Fades from 1 in sight to 0 when it is forgotten.";
        TargetLost "target.lost" Flag, "1 once the agent has looked where it was, in vain.";
        TargetAngle "target.angle" Angle, "Degrees from straight ahead to it, 0 to 180.";
        TargetFacing "target.facing" Share = 1.0, "From 1 when it faces the agent to 0 with its back turned.";
        TargetSpeed "target.speed" Amount, "How fast it was last seen to move.";
        TargetAbove "target.above" Signed, "How much higher it is; negative when lower.";
        TargetSinceHurtMe "target.since_hurt_me" Amount = NEVER, "Seconds since it hurt the agent.";
        TargetAttackers "target.attackers" Count, "Nearby allies using a weapon on it.";
        TargetReachable "target.reachable" Flag = 1.0, "0 if it is on ground that no path joins.";
        TargetClearShot "target.clear_shot" Flag = 1.0, "0 if an ally is in the line or blast of the behavior's `weapon`.";
        WeaponDamage "weapon.damage" Amount, "Of the behavior's `weapon`, as written.";
        WeaponRange "weapon.range" Amount, "Likewise.";
        WeaponAccuracy "weapon.accuracy" Share, "Likewise; of a formula, its value now.";
        WeaponWindup "weapon.windup" Amount, "As written.";
        WeaponCooldown "weapon.cooldown" Amount, "Likewise.";
        WeaponArea "weapon.area" Amount, "Likewise.";
        WeaponAmmo "weapon.ammo" Count, "Blows left in all.";
        WeaponLoaded "weapon.loaded" Count, "Blows left before a reload; 0 during one.";
        WeaponReady "weapon.ready" Flag = 1.0, "1 unless it is cooling down, reloading or empty.";
        WeaponSinceUsed "weapon.since_used" Amount = NEVER, "Seconds since its last blow.";
        AlliesCount "allies.count" Count, "Its team within `senses.allies`, without itself.";
        AlliesNearest "allies.nearest" Amount = NEVER, "The distance to the nearest of them.";
        AlliesDoing(AnyBehaviors) "allies.doing.BEHAVIOR" Count, "How many run a behavior of this name or type.";
        AllyStat(Stats) "ally.STAT" Stat, "A stat of the ally.";
        AllyTag(Tags) "ally.is.TAG" Flag, "1 if it has the tag.";
        AllyDistance "ally.distance" Amount, "Centre to centre.";
        AllyHealthShare "ally.health_share" Share = 1.0, "Its share of health.";
        AllySinceHurt "ally.since_hurt" Amount = NEVER, "Seconds since it was hurt.";
        AllyInDanger "ally.in_danger" Flag, "1 if it is in the blast of a danger that the agent sees.";
        NoiseAge "noise.age" Amount = NEVER, "Seconds since the most pressing noise, glimpse or evidence that it has not looked into.";
        NoiseDistance "noise.distance" Amount = NEVER, "How far off that was.";
        NoiseWeight "noise.weight" Share, "How [alarming](stealth.md#disturbances) that is.";
        NoiseIsEvidence "noise.is_evidence" Flag, "1 if that is evidence, or an ally who was hurt.";
        DangerDistance "danger.distance" Amount = NEVER, "To the dangerous object in sight whose blast is nearest.";
        DangerNear "danger.near" Flag, "1 if it is in that object's blast.";
        ObjectDistance "object.distance" Amount, "To the behavior's `object`.";
        ObjectUsers "object.users" Count, "How many others have reserved it.";
        SinceUsed "history.since_used" Amount = NEVER, "Seconds since this behavior last ended.";
        SinceFailed "history.since_failed" Amount = NEVER, "Seconds since it last failed.";
        Failures "history.failures" Count, "How often it has failed since it last succeeded.";
        Running "history.running" Amount, "Seconds for which it has been running; 0 if it is not.";
        SinceUsedOf(OwnBehaviors) "history.since_used.BEHAVIOR" Amount = NEVER, "Of another of its behaviors.";
        SinceFailedOf(OwnBehaviors) "history.since_failed.BEHAVIOR" Amount = NEVER, "Likewise.";
        FailuresOf(OwnBehaviors) "history.failures.BEHAVIOR" Count, "Likewise.";
        RunningOf(OwnBehaviors) "history.running.BEHAVIOR" Amount, "Likewise.";
        EventDamage "event.damage" Amount, "In a reaction: the health that the wound took.";
        EventSeconds "event.seconds" Amount, "In a reaction: how long the wind-up, the reload or the like will take.";
        EventValue "event.value" Signed, "In a reaction: the number that came with a signal.";
        EventFailed "event.failed" Flag, "In a reaction: 1 if the behavior or the step failed.";
        EventDistance "event.distance" Amount = NEVER, "In a reaction: to the event's other party.";
        OfMove(MoveInputs) "move.NAME" Signed, "In a [turn](turns.md): a number that the game gave with the move. In a world it is 0.";
        CommandGiven "command.given" Flag, "1 while it has a command from a director or a squad.";
        CommandAsks "command.asks" Flag, "1 if that asks for this behavior, by name or by type.";
        CommandDistance "command.distance" Amount, "To where that would have it go.";
        CommandHasToken "command.has_token" Flag = 1.0, "0 while it waits for an attack token.";
        SquadSize "squad.size" Count, "How many are in its squad, with itself; 0 if it has none.";
        SquadIsLeader "squad.is_leader" Flag, "1 if it leads one.";
        PlaceDistance "place.distance" Amount, "From the agent to the place, in a straight line.";
        PlaceNearness "place.nearness" Share = 1.0, "From 1 where the agent is to 0 at the search's `radius`.";
        PlaceTargetDistance "place.target_distance" Amount, "From the place to the threat.";
        PlaceAway "place.away" Share = 1.0, "From 1 straight away from the threat to 0 straight at it.";
        PlaceHidden "place.hidden" Flag = 1.0, "1 if the threat could not see the agent there.";
        PlaceThreats "place.threats" Count, "How many other targets that it knows of could see it there.";
PlaceDirect "place.direct" Flag = 1.0, "1 if the agent can walk there in a straight line.";
        PlaceAllyDistance "place.ally_distance" Amount = NEVER, "From the place to the nearest ally.";
        PlaceHomeDistance "place.home_distance" Amount, "From the place to where it was spawned.";
    }
    director_inputs: OF_DIRECTORS {
        SinceSignal(Signals) "since.SIGNAL" Amount, "Seconds since a signal, or `alarm`, was last sent.";
        Alive "alive" Count, "How many agents the director has, less those that are written off.";
        AliveTagged(Tags) "alive.TAG" Count, "How many of them have a tag.";
        Waves "waves" Count, "How many waves have started, with repeats.";
        Intensity "intensity" Share, "The highest of the players', from 0 to 1.";
        PaceBuildUp "pace.build_up" Flag, "1 in that stage of the pacing.";
        PacePeak "pace.peak" Flag, "Likewise.";
        PaceFade "pace.fade" Flag, "Likewise.";
        PaceRelax "pace.relax" Flag, "Likewise.";
        PlayerStat(Stats) "player.STAT" Stat, "A stat of the player concerned, or else of the one under most strain.";
        PlayerHealthShare "player.health_share" Share, "Its health as a share of what it began with.";
        PlayerIntensity "player.intensity" Share, "Its own intensity.";
        PlayerSpeed "player.speed" Amount, "How fast it is moving.";
        PlayerStillFor "player.still_for" Amount, "Seconds for which it has kept within 3 m of one place.";
        PlayerPursuers "player.pursuers" Count, "How many of the director's agents have it for their target.";
        PlayerHerd "player.herd" Count, "The size of the largest herd behind it.";
        OwnTag(Tags) "self.is.TAG" Flag, "1 if it has the tag.";
        OwnAbility(Abilities) "self.can.ABILITY" Flag, "1 if it has the ability.";
        OwnTopSpeed "self.top_speed" Amount, "Its `movement.forward`.";
        OwnDistance "self.distance" Amount, "From it to the objective or the player.";
        OwnNearness "self.nearness" Share, "1 there, a half at 10 m, and never 0.";
        PointHidden "point.hidden" Share, "1 if no player could see any of the body there, 0.03 if only its eyes are hidden, else 0.";
        PointRoom "point.room" Share, "From 0 to 1: how open the ground round it is.";
        PointDistance "point.distance" Amount, "From it to the nearest player.";
        PointRemoteness "point.remoteness" Share, "That distance as a share of 12 m, up to 1.";
        PointSinceUsed "point.since_used" Amount, "Seconds since something spawned there.";
        Intruders "objective.intruders" Count, "How many players are within the objective's `radius`.";
        SubjectHealthShare "objective.health_share" Share, "That of the body which it is about.";
        GroupSize "group.size" Count, "How many would play the tactic.";
        GroupHealthShare "group.health_share" Share, "Their mean share of health.";
        GroupDistance "group.distance" Amount, "Their mean distance from the player.";
        GroupBunching "group.bunching" Share, "From 1 if all are on one side of the player to 0 if they are all round.";
    }
}
