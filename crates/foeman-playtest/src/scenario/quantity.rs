//! The numbers of a run that expectations and goals can name, such as `count.attack.orc.axe`.

use foeman::{DVec3, Event, Name, Personality};
use foeman_cast::Complaint;
use foeman_text::{quote, suggest};

use super::who::{Who, as_word, is_spelt};
use super::{Scenario, directors::markers};
use crate::Measure;

/// Each first word, with what may follow it.
const FORMS: [(&str, &str); 10] = [
    ("run", "MEASURE"),
    ("count", "EVENT[.WHO[.WHAT]][.on.WHO]"),
    ("first", "EVENT[.WHO[.WHAT]][.on.WHO]"),
    ("damage", "WHO[.WEAPON]"),
    ("kills", "WHO[.WEAPON]"),
    ("time_in", "WHO.BEHAVIOR"),
    ("inside", "WHO.ZONE"),
    ("outside", "WHO.ZONE"),
    ("alive", "WHO"),
    ("phase", "WHO"),
];

/// The events that the sandbox adds to the world's.
const GAME_EVENTS: [&str; 8] =
    ["fired", "hit", "missed", "blast", "reached_goal", "blocked", "dodged", "healed"];

/// What events call the weapon of a player that has no personality.
pub(crate) const PLAYER_WEAPON: &str = "weapon";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Quantity {
    Run(Measure),
    Count(EventFilter),
    /// When the event first happened; else the scenario's length.
    First(EventFilter),
    /// Health taken from their enemies, with one weapon or any.
    Damage(Who, Option<Name>),
    Kills(Who, Option<Name>),
    /// Seconds in a behavior, added over all of them.
    TimeIn(Who, Name),
    /// Seconds inside or outside these outlines, added over all of them.
    Zone {
        who: Who,
        outlines: Vec<Vec<DVec3>>,
        is_inside: bool,
    },
    /// How many live at the end.
    Alive(Who),
    /// The furthest phase that any of them reached, counted from 1.
    Phase(Who),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct EventFilter {
    pub(crate) kind: &'static str,
    pub(crate) agent: Who,
    /// The behavior, weapon, phase or the like that it names.
    pub(crate) detail: Option<Name>,
    pub(crate) target: Who,
}

impl Quantity {
    pub(crate) fn read(name: &str, scenario: &Scenario) -> Result<Self, Complaint> {
        let who = |word| Who::read(word, scenario);
        let weapon = |by: &Who, word: Option<&&str>| {
            word.map(|word| choose("weapon", word, weapons(by, scenario))).transpose()
        };
        Ok(match name.split('.').collect::<Vec<_>>()[..] {
            ["run", word] => Self::Run(measure(word)?),
            ["count", kind, ref rest @ ..] => Self::Count(EventFilter::read(kind, rest, scenario)?),
            ["first", kind, ref rest @ ..] => Self::First(EventFilter::read(kind, rest, scenario)?),
            [form @ ("damage" | "kills"), by, ref rest @ ..] if rest.len() <= 1 => {
                let by = who(by)?;
                let weapon = weapon(&by, rest.first())?;
                if form == "damage" { Self::Damage(by, weapon) } else { Self::Kills(by, weapon) }
            }
            ["time_in", by, word] => {
                let by = who(by)?;
                let behavior = choose("behavior", word, behaviors(&by, scenario))?;
                Self::TimeIn(by, behavior)
            }
            [form @ ("inside" | "outside"), by, word] => {
                let (who, outlines) = (who(by)?, zone(word, scenario)?);
                Self::Zone { who, outlines, is_inside: form == "inside" }
            }
            ["alive", by] => Self::Alive(who(by)?),
            ["phase", word] => {
                let by = who(word)?;
                if by.personalities(scenario).iter().all(|kind| kind.phases.is_empty()) {
                    let help = "give its personality `phases`";
                    return Err(Complaint::new(format!("{} has no phases", quote(word)), help));
                }
                Self::Phase(by)
            }
            _ => return Err(unknown(name)),
        })
    }

    /// As [`read`](Self::read), but a measure needs no `run.` before it.
    pub(crate) fn read_goal(name: &str, scenario: &Scenario) -> Result<Self, Complaint> {
        if name.contains('.') { Self::read(name, scenario) } else { measure(name).map(Self::Run) }
    }
}

impl EventFilter {
    fn read(kind: &str, words: &[&str], scenario: &Scenario) -> Result<Self, Complaint> {
        let kind = kind.replace("behaviour", "behavior");
        let kinds = || Event::kinds().chain(GAME_EVENTS);
        let Some(kind) = kinds().find(|known| *known == kind) else {
            let message = format!("unknown event {}", quote(&kind));
            return Err(Complaint::new(message, suggest(&kind, kinds())));
        };
        let (words, target) = match words {
            [before @ .., "on", target] => (before, Who::read(target, scenario)?),
            _ => (words, Who::Any),
        };
        let agent = words.first().map_or(Ok(Who::Any), |word| Who::read(word, scenario))?;
        let detail = match (words, details(kind, &agent, scenario)) {
            ([] | [_], _) => None,
            ([_, word], Some((what, known))) => Some(choose(what, word, known)?),
            ([_, word], None) => {
                let message = format!("`{kind}` events cannot be told apart by {}", quote(word));
                return Err(Complaint::new(message, "leave that word out"));
            }
            _ => return Err(unknown("count")),
        };
        Ok(Self { kind, agent, detail, target })
    }
}

/// What tells events of a kind apart, and every name that it can have for these agents.
fn details(kind: &str, who: &Who, scenario: &Scenario) -> Option<(&'static str, Vec<Name>)> {
    let own = who.personalities(scenario).into_iter();
    let fixed = |words: &[&str]| words.iter().copied().map(Name::from).collect();
    Some(match kind {
        "behavior_started" | "behavior_ended" | "step_started" | "step_ended" | "got_nowhere" => {
            ("behavior", behaviors(who, scenario))
        }
        "wind_up" | "committed" | "swing" | "attack" | "attack_refused" | "held_fire"
        | "reloading" | "hit" | "missed" => ("weapon", weapons(who, scenario)),
        "phase_changed" => {
            ("phase", own.flat_map(|it| &it.phases).map(|it| it.name.clone()).collect())
        }
        "said" => {
            ("line", own.flat_map(Personality::effects).filter_map(|it| it.line.clone()).collect())
        }
        "signalled" => {
            let effects = own.flat_map(Personality::effects);
            ("signal", effects.filter_map(|it| it.signal.clone()).collect())
        }
        "wave_started" | "wave_cleared" | "entered" => {
            let waves = scenario.directors.iter().flat_map(|it| &it.director.plan().waves);
            ("wave", waves.map(|it| it.name.clone()).collect())
        }
        "order_ended" => {
            ("outcome", fixed(&["arrived", "partial", "blocked", "off_mesh", "cancelled"]))
        }
        "awareness" => ("state", fixed(&["unaware", "suspicious", "sure"])),
        _ => return None,
    })
}

fn behaviors(who: &Who, scenario: &Scenario) -> Vec<Name> {
    let own = who.personalities(scenario).into_iter();
    own.flat_map(|it| &it.behaviors).map(|it| it.name.clone()).collect()
}

fn weapons(who: &Who, scenario: &Scenario) -> Vec<Name> {
    let own = who.personalities(scenario).into_iter().flat_map(Personality::weapons);
    let has_player = scenario.players.iter().any(|it| who.includes(&it.name, None, false));
    own.chain(has_player.then_some(PLAYER_WEAPON)).map(Name::from).collect()
}

fn zone(word: &str, scenario: &Scenario) -> Result<Vec<Vec<DVec3>>, Complaint> {
    let markers = markers(&scenario.stage);
    let drawn =
        markers.iter().filter(|it| it.2.len() >= 3).map(|(name, _, outline)| (name, outline));
    let written = scenario.zones.iter().map(|(name, outline)| (name.as_str(), &outline[..]));
    let is_written = written.clone().any(|(name, _)| is_spelt(name, word));
    let all: Vec<_> = written.chain(drawn.filter(|_| !is_written)).collect();
    let name =
        choose("zone", word, all.iter().map(|it| it.0.into()).collect()).map_err(|unknown| {
            let help =
                if all.is_empty() { "outline it under `[zones]`".into() } else { unknown.help };
            Complaint { help, ..unknown }
        })?;
    Ok(all.iter().filter(|it| name == it.0).map(|it| it.1.to_vec()).collect())
}

/// A built-in behavior such as `(puzzled)` goes by its name without the brackets.
fn choose(what: &str, word: &str, mut known: Vec<Name>) -> Result<Name, Complaint> {
    known.sort_by_key(|name| (name.starts_with('('), name.clone()));
    known.dedup();
    let bare = |name: &Name| as_word(name.trim_matches(['(', ')']));
    known.iter().find(|name| *name == word || bare(name) == word).cloned().ok_or_else(|| {
        let message = format!("unknown {what} {}", quote(word));
        Complaint::new(message, suggest(word, known.iter().map(bare)))
    })
}

fn measure(word: &str) -> Result<Measure, Complaint> {
    Measure::ALL.iter().copied().find(|it| it.name() == word).ok_or_else(|| {
        let help = suggest(word, Measure::ALL.iter().map(|it| it.name()));
        Complaint::new(format!("unknown measure {}", quote(word)), help)
    })
}

fn unknown(name: &str) -> Complaint {
    let first = name.split('.').next().unwrap_or_default();
    let help = match FORMS.iter().find(|(form, _)| *form == first) {
        Some((form, rest)) => format!("write `{form}.{rest}`"),
        None if measure(name).is_ok() => format!("did you mean `run.{name}`?"),
        None => suggest(first, FORMS.map(|(form, _)| form)),
    };
    Complaint::new(format!("unknown input {}", quote(name)), help)
}
