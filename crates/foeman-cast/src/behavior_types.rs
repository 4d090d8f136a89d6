//! The built-in behavior types: each one's settings and traits. `foeman-minds` runs them.

use foeman_base::{Interval, Name};
use foeman_text::{
    Bounds, Degrees, Distance, Length, List, Located, Named, Point, Result, Seconds, Share, Table,
    Times, Whole, kinds, meters, settings,
};

use crate::score::Score;
use crate::tagged::tagged;
use crate::task::{
    Anchor, Availability, CompanionPlace, GameTask, PLAYER_TAG, PlaceGoal, PlaceSearch, Purpose,
    SearchCentre, StrafeSide, Threat, Traits,
};

/// Calls a macro with every type, as `Keys "type"`.
#[macro_export]
macro_rules! with_behavior_types {
    ($then:ident) => {
        $then! {
            Idle "idle",
            Wander "wander",
            Flock "flock",
            Patrol "patrol",
            Guard "guard",
            UseObject "use_object",
            Investigate "investigate",
            Search "search",
            Chase "chase",
            UseWeapon "use_weapon",
            CircleStrafe "circle_strafe",
            SideStep "side_step",
            FallBack "fall_back",
            Flee "flee",
            TakeCover "take_cover",
            FireFromCover "fire_from_cover",
            Suppress "suppress",
            Outflank "flank",
            Summon "summon",
            RaiseAlarm "raise_alarm",
            Follow "follow",
            Accompany "accompany",
            Protect "protect"
        }
    };
}

macro_rules! declare_task {
    ($($types:tt)*) => {
        tagged! {
            /// A behavior type with its keys.
            Task: $($types)*; Game(GameTask), Obey, Wary, Puzzled
        }
    };
}

with_behavior_types!(declare_task);

/// The `type` of a behavior that does its `steps` in turn.
pub(crate) const SEQUENCE: &str = "sequence";
/// The `type` of one that does one of its `options`.
pub(crate) const CHOOSE: &str = "choose";

pub(crate) fn built_in_types() -> impl Iterator<Item = &'static str> {
    Task::WORDS.iter().copied().chain([SEQUENCE, CHOOSE])
}

kinds! {
    /// An angle to either side.
    Turn: number, Bounds::between(10.0, 180.0), "°";
}

const COVER: &[&str] =
    &["0.1 + 0.9 * place.nearness", "0.6 + 0.4 * place.away", "1 / (1 + 20 * place.threats)"];
const ESCAPE: &[&str] = &[
    "place.away",
    "1 - 0.7 * place.nearness",
    "0.6 + 0.4 * place.direct",
    "0.8 + 0.2 * place.hidden",
];

settings! {
    /// Stays where it is until something else wins. If its score reads a target, it faces that.
    pub struct Idle {
        /// Whether it turns now and then.
        look_about: bool,
    }

    /// Strolls between random points around where it was spawned, at half pace.
    pub struct Wander {
        /// How far it strays.
        radius: f64 as "Length" = meters(8.0),
        /// How long it stands at each point.
        pause: Interval as "Times" = Interval::new(1.0, 3.0),
        /// Strays from wherever it is, and so may end up anywhere.
        roam: bool,
    }

    /// Keeps together, apart and in line with others of its team that flock. The flock is drawn to
    /// the target or ally that its score reads, or else to where the agent was spawned.
    pub struct Flock {}

    /// Walks a route at half pace, from its nearest point on, skipping points that it cannot reach.
    /// Drawn away, it goes on from where it then is. It is ruled out without a route.
    pub struct Patrol {
        /// The route, for an agent spawned without one.
        route: List<Point>,
        /// How long it looks about at each point.
        pause: Interval as "Times" = Interval::new(0.5, 2.0),
        /// It turns round at the ends instead of looping.
        back_and_forth: bool,
    }

    /// Goes back to where it was spawned and keeps watch there, sweeping its gaze about the way
    /// that it first faced. It turns to any target in sight.
    pub struct Guard {
        /// How near its post is near enough.
        radius: f64 as "Length" = meters(1.0),
        /// The whole angle swept.
        sweep: f64 as "Degrees" = 90.0,
        /// How long it looks each way.
        pause: Interval as "Times" = Interval::new(1.5, 3.0),
    }

    /// Reserves one of the game's objects, goes to it and uses it. It commits.
    pub struct UseObject {
        /// The kind of object.
        object: Option<Located<Name>>,
        /// How far it will go for the object.
        object_radius: f64 as "Length" = meters(30.0),
        /// How near it must come.
        range: f64 as "Length" = meters(1.0),
        /// How long it uses it.
        duration: Interval as "Times" = Interval::new(2.0, 4.0),
    }

    /// Walks to the most pressing [disturbance](stealth.md#disturbances) (a noise, a glimpse or
    /// evidence) at 0.7 of its pace, and looks about. A more pressing one draws it on. It commits, and
    /// is ruled out without one. When the whole behavior is over, that one is put out of mind.
pub struct Investigate {
        /// How near it goes.
        range: f64 as "Length" = meters(1.5),
        /// How long it looks about.
        look: Interval as "Times" = Interval::new(2.0, 4.0),
    }

    /// [Combs the ground](stealth.md#searches) where a target could have got to, together with allies
    /// who seek the same: first the way that it was heading, then what nobody has looked at. It finishes
    /// when it sees the target, or gives up and forgets it. It commits, goes at 0.7 of its pace, and is
    /// ruled out while the target is in sight.
pub struct Search {
        /// Where it searches.
        around: SearchCentre,
        /// How far from there it searches, by path.
        radius: f64 as "Length" = meters(8.0),
        /// How many spots it tries.
        spots: u32 as "Whole::<1, 1000>" = 3,
        /// How long it looks about at each.
        look: Interval as "Times" = Interval::new(1.0, 2.0),
    }

    /// Runs after a target and keeps up with it. Out of sight, it goes to where the target was last
    /// known, and there the target is lost.
    pub struct Chase {
        /// How near it keeps.
        range: f64 as "Length" = meters(2.0),
        /// How far `range` varies, each time that it starts.
        range_variability: f64 as "Share" = 0.2,
    }

    /// Goes to its range and attacks from there. It steps aside when an ally is in the line of
    /// fire, comes nearer when its shots do no harm, and keeps out of its own blast. It is ruled
    /// out without ammo, when the target is lost, or when the two bodies would touch before the
    /// weapon was in range.
    pub struct UseWeapon {
        /// Where it stands; always between touching and the weapon's reach. Default: 0.9 of the weapon's.
        range: Option<f64> as "Length",
        /// How far `range` varies, each time that it starts.
        range_variability: f64 as "Share" = 0.2,
        /// Whether a ranged attacker backs off when too near.
        keep_away: bool = true,
        /// It finishes after this many. Default: no limit.
        attacks: Option<u32> as "Whole::<1, 1_000_000>",
    }

    /// Moves sideways round a target, facing it, and turns back where something is in the way.
    /// Blocked both ways, it tightens its circle.
    pub struct CircleStrafe {
        /// The radius of the circle.
        range: f64 as "Length" = meters(5.0),
        /// How far `range` varies, each time that it starts.
        range_variability: f64 as "Share" = 0.2,
        /// The side it sets off to.
        direction: StrafeSide,
        /// How often it turns back unprompted. Default: never.
        reverse_every: Option<Interval> as "Times",
    }

    /// Dodges once to a side where there is room, facing the target. It commits.
    pub struct SideStep {
        /// How far it steps.
        range: f64 as "Length" = meters(2.0),
        /// How far `range` varies, each time that it starts.
        range_variability: f64 as "Share" = 0.2,
    }

    /// Backs away from a target, facing it, until it is at its range. It fails when cornered, and
    /// is ruled out when already about that far.
    pub struct FallBack {
        /// How far away it gets.
        range: f64 as "Length" = meters(8.0),
        /// How far `range` varies, each time that it starts.
        range_variability: f64 as "Share" = 0.2,
    }

    /// Turns and runs, from one escape place to the next, until it is at its range from the threat.
    /// It looks back as it runs, so a target stays in sight. It fails when cornered, and is ruled
    /// out when already about that far.
    pub struct Flee {
        /// The threat.
        from: Threat,
        /// How far away is safe.
        range: f64 as "Length" = meters(20.0),
        /// How far `range` varies, each time that it starts.
        range_variability: f64 as "Share" = 0.2,
        /// How far around itself it looks for a place.
        radius: f64 as "Length" = meters(12.0),
        /// A kind of object that marks the places to choose from. Default: they are found from the level.
        places: Option<Name>,
        /// Factors for each place, which may read `place.*`.
        place_score: Score = Score::of(ESCAPE),
    }

    /// Reserves a place that the threat cannot see, runs there and stays. At each think it moves if
    /// the place is exposed, or another beats it by more than the momentum. A body that has a `crouch`
    /// also takes cover behind low walls.
    pub struct TakeCover {
        /// The threat.
        from: Threat,
        /// The time between its looks at a target, over the cover or round it. Default: it never looks.
        peek: Option<Interval> as "Times",
        /// How far around itself it looks for a place.
        radius: f64 as "Length" = meters(12.0),
        /// A kind of object that marks the places to choose from. Default: they are found from the level.
        places: Option<Name>,
        /// Factors for each place, which may read `place.*`.
        place_score: Score = Score::of(COVER),
    }

    /// Reserves cover with a firing spot a few steps away and within the weapon's range. It hides,
    /// steps out, attacks and steps back, and stays hidden while it reloads. If a target on the
    /// move keeps it changing cover, it shoots from where it is. A body that has a `crouch` also hides
    /// behind low walls, and stands to fire over them.
    pub struct FireFromCover {
        /// How long it hides between attacks.
        hide: Interval as "Times" = Interval::new(1.0, 2.5),
        /// How many attacks it makes each time.
        volley: u32 as "Whole::<1, 1000>" = 1,
        /// How far around itself it looks for a place.
        radius: f64 as "Length" = meters(12.0),
        /// A kind of object that marks the places to choose from. Default: they are found from the level.
        places: Option<Name>,
        /// Factors for each place, which may read `place.*`.
        place_score: Score = Score::of(COVER),
    }

    /// Attacks the place where an unseen target was last known, and the target itself whenever that
    /// shows. It goes nearer until its shots reach the target's cover. A weapon with an arc is lobbed over
    /// walls, higher if need be. It is ruled out without ammo, or when the target is lost.
    pub struct Suppress {
        /// It finishes after this many. Default: no limit.
        attacks: Option<u32> as "Whole::<1, 1_000_000>",
    }

    /// Goes wide round a target to a place with a line of sight, off to one side of the allies who are
    /// attacking it, or else of the way that it faces. It commits, and is ruled out when it is about
    /// that far round already.
    pub struct Outflank {
        /// How far from the target it keeps.
        range: f64 as "Length" = meters(8.0),
        /// How far round it goes; 180 is behind.
        angle: f64 as "Turn" = 90.0,
    }

    /// Brings others in on free ground near it, on its own team. They are removed 5 s after they die.
    /// It commits, and is ruled out while it has its `most`.
    pub struct Summon {
        /// Personalities by name, with how many of each.
        spawn: Named<Whole<1, 64>>,
        /// How far from it they appear.
        radius: f64 as "Length" = meters(4.0),
        /// How many of its summons may be alive at once, from all of its behaviors. Default: no limit.
        most: Option<usize> as "Whole::<1, 4096>",
        /// How long it takes, in which it can be stopped.
        delay: Interval as "Times" = Interval::new(0.5, 0.5),
    }

/// Tells the allies within its radius where a target is, by shouting or by running to an object
    /// such as a bell. If its score reads a noise, a danger or `self.since_hurt`, or an earlier
    /// step follows a noise, it needs no target, and tells them of that place. It commits. A
    /// built-in factor scores it down while a neighbour is doing the same, and for a time after any
    /// alarm.
    pub struct RaiseAlarm {
        /// How far the alarm carries.
        radius: f64 as "Length" = meters(30.0),
        /// It carries as a noise does: round corners, and less far through walls. Otherwise walls do
        /// not matter.
        muffled: bool,
        /// How long it takes, in which it can be stopped.
        delay: Interval as "Times" = Interval::new(1.0, 1.0),
        /// The kind of object to raise it with. Default: it shouts.
        object: Option<Located<Name>>,
        /// How far it will go for the object.
        object_radius: f64 as "Length" = meters(30.0),
        /// How near the object it must come.
        range: f64 as "Length" = meters(1.0),
        /// The built-in factor while it is scored down.
        echo: f64 as "Share",
        /// How long after an alarm it is scored down.
        quiet: f64 as "Seconds" = 20.0,
    }

    /// Keeps near an ally, which may be a player of its own team.
    pub struct Follow {
        /// Only an ally with this tag will do. Default: any ally.
        tag: Option<Located<Name>>,
        /// How near it keeps.
        range: f64 as "Length" = meters(3.0),
        /// How far `range` varies, each time that it starts.
        range_variability: f64 as "Share" = 0.2,
    }

    /// Walks with an ally, by default a player of its team at any distance. It keeps out of that one's
    /// way, out of the line in which it looks, and out of doorways, and stands still when it can.
    pub struct Accompany {
        /// Only an ally with this tag will do.
        tag: Located<Name> = Name::from(PLAYER_TAG).into(),
        /// Where it walks, when there is room.
        place: CompanionPlace,
        /// How far off it keeps.
        range: f64 as "Length" = meters(2.5),
        /// Left this far behind, or cut off, it is moved to a place near the ally while that looks at
        /// neither. With 0 it never is.
        warp_beyond: f64 as "Distance" = meters(25.0),
    }

/// Keeps near an ally, and stands between it and the nearest known target, or just aside while
    /// the ally uses a weapon. When a danger such as a grenade lies within its blast of the ally,
    /// one protector dives on it.
    pub struct Protect {
        /// Only an ally with this tag will do. Default: any ally.
        tag: Option<Located<Name>>,
        /// How far from the ally it stands.
        range: f64 as "Length" = meters(2.0),
        /// How far `range` varies, each time that it starts.
        range_variability: f64 as "Share" = 0.2,
        /// Whether it throws itself on dangers.
        dive: bool = true,
    }
}

impl Summon {
    pub(crate) fn check(&self, table: &Table, known: &[Name]) -> Result<()> {
        if self.spawn.is_empty() {
            return Err(table
                .error("`spawn` is missing")
                .with_help("for example `spawn = { imp = 3 }`"));
        }
        self.spawn.iter().try_for_each(|(name, _)| name.choice("personality", known).map(drop))
    }
}

impl Task {
    pub(crate) fn traits(&self) -> Traits {
        match self {
            Self::Idle(_) => Traits {
                yields: true,
                is_endless: true,
                availability: Availability::Always,
                ..Traits::new(Purpose::Idle)
            },
            Self::Wander(_) => Traits {
                yields: true,
                is_endless: true,
                pace: 0.5,
                availability: Availability::Always,
                ..Traits::new(Purpose::Roam)
            },
            Self::Flock(_) => Traits {
                yields: true,
                is_endless: true,
                availability: Availability::Always,
                ..Traits::new(Purpose::Roam)
            },
            Self::Patrol(it) => Traits {
                yields: true,
                pace: 0.5,
                route: it.route.iter().map(|point| point.xyz().into()).collect(),
                availability: Availability::Seldom,
                ..Traits::new(Purpose::Roam)
            },
            Self::Guard(_) => Traits {
                yields: true,
                availability: Availability::Always,
                ..Traits::new(Purpose::Guard)
            },
            Self::UseObject(it) => Traits {
                commits: true,
                object: Some((it.object.clone(), it.object_radius)),
                availability: Availability::Seldom,
                ..Traits::new(Purpose::Task)
            },
            Self::Investigate(_) => Traits {
                commits: true,
                yields: true,
                pace: 0.7,
                about: Anchor::Noise,
                availability: Availability::Seldom,
                ..Traits::new(Purpose::Search)
            },
            Self::Search(it) => Traits {
                commits: true,
                yields: true,
                approaches: true,
                pace: 0.7,
                about: it.around.into(),
                availability: Availability::Seldom,
                ..Traits::new(Purpose::Search)
            },
            Self::Chase(_) => Traits {
                yields: true,
                charges: true,
                holds_range: true,
                ..Traits::approaching(Purpose::Pursue)
            },
            Self::UseWeapon(_) => Traits {
                yields: true,
                wields: true,
                charges: true,
                holds_range: true,
                ..Traits::approaching(Purpose::Fight)
            },
            Self::CircleStrafe(_) => Traits {
                yields: true,
                is_endless: true,
                holds_range: true,
                ..Traits::approaching(Purpose::Pursue)
            },
            Self::SideStep(_) => Traits {
                commits: true,
                availability: Availability::Seldom,
                ..Traits::approaching(Purpose::React)
            },
            Self::FallBack(_) => Traits { about: Anchor::Target, ..Traits::new(Purpose::Withdraw) },
            Self::Flee(Flee { from, radius, places, place_score, .. }) => Traits {
                runs_away: true,
                about: (*from).into(),
                places: PlaceSearch::new(PlaceGoal::Escape, *from, *radius, places, place_score),
                ..Traits::new(Purpose::Withdraw)
            },
            Self::TakeCover(TakeCover { from, peek, radius, places, place_score }) => Traits {
                about: (*from).into(),
                places: PlaceSearch::new(
                    peek.map_or(PlaceGoal::Cover, |_| PlaceGoal::Lookout),
                    *from,
                    *radius,
                    places,
                    place_score,
                ),
                ..Traits::new(Purpose::Withdraw)
            },
            Self::FireFromCover(FireFromCover { radius, places, place_score: score, .. }) => {
                Traits {
                    yields: true,
                    wields: true,
                    places: PlaceSearch::new(
                        PlaceGoal::Firing,
                        Anchor::Target,
                        *radius,
                        places,
                        score,
                    ),
                    availability: Availability::Seldom,
                    ..Traits::approaching(Purpose::Fight)
                }
            }
            Self::Suppress(_) => {
                Traits { yields: true, wields: true, ..Traits::approaching(Purpose::Fight) }
            }
            Self::Outflank(_) => Traits {
                commits: true,
                yields: true,
                availability: Availability::Seldom,
                ..Traits::approaching(Purpose::Task)
            },
            Self::Summon(_) => Traits {
                commits: true,
                availability: Availability::Seldom,
                ..Traits::new(Purpose::Task)
            },
            Self::RaiseAlarm(it) => Traits {
                commits: true,
                needs_cause: true,
                object: it.object.clone().map(|kind| (Some(kind), it.object_radius)),
                factor: Some(format!(
                    "if(allies.doing.raise_alarm or self.since_alarm < {}, {}, 1)",
                    it.quiet, it.echo
                )),
                availability: Availability::Seldom,
                ..Traits::new(Purpose::React)
            },
            Self::Follow(it) => Traits {
                yields: true,
                ally: Some(it.tag.clone()),
                availability: Availability::Seldom,
                ..Traits::new(Purpose::Guard)
            },
            Self::Accompany(it) => Traits {
                yields: true,
                is_endless: true,
                ally: Some(Some(it.tag.clone())),
                knows_its_players: true,
                availability: Availability::Seldom,
                ..Traits::new(Purpose::Guard)
            },
            Self::Protect(it) => Traits {
                is_endless: true,
                ally: Some(it.tag.clone()),
                availability: Availability::Seldom,
                ..Traits::new(Purpose::Guard)
            },

            Self::Game(it) => Traits {
                commits: true,
                about: if it.needs_target { Anchor::Target } else { Anchor::Here },
                ..Traits::new(Purpose::Task)
            },
            Self::Obey | Self::Wary | Self::Puzzled => Traits::new(Purpose::React),
        }
    }
}
