//! Rulings as sentences.

use foeman_base::AgentId;
use foeman_cast::{ANY_KIND, Factor, Pace};

use super::{Act, Issuer, Reason, Ruling, Verb};

type Names<'a> = &'a dyn Fn(AgentId) -> String;

impl Ruling {
    /// A sentence without a full stop. `name` says what to call each agent and player.
    pub fn describe(&self, name: impl Fn(AgentId) -> String) -> String {
        format!("{}, because {}", self.act.describe(&name), self.reason.describe(&name))
    }
}

impl Verb {
    /// What follows "told to".
    pub fn words(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Guard => "stand guard",
            Self::Lead => "lead the way",
            Self::Follow => "keep formation",
            Self::Loop => "loop round",
            Self::Dart => "dart",
            Self::Gather => "gather",
            Self::Mill => "mill about",
            Self::Hold => "keep still",
            Self::Flank => "flank",
            Self::Surround => "surround",
            Self::Retreat => "retreat",
            Self::Perform => "play its own part",
        }
    }
}

impl std::fmt::Display for Issuer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Tactic(name) => write!(f, "the `{name}` tactic"),
            Self::Herd => f.write_str("the director"),
            Self::Squad(squad) => squad.fmt(f),
            Self::Objective(name) => write!(f, "the `{name}` objective"),
        }
    }
}

impl Act {
    /// The agent that it is about, if it is about one.
    pub fn agent(&self) -> Option<AgentId> {
        match *self {
            Self::HandedOver { agent }
            | Self::Entered { agent, .. }
            | Self::WrittenOff { agent, .. }
            | Self::Rejoined { agent, .. }
            | Self::Recycled { agent }
            | Self::Removed { agent }
            | Self::DropChosen { agent, .. }
            | Self::ObjectiveGiven { agent, .. }
            | Self::Commanded { agent, .. }
            | Self::Dismissed { agent, .. }
            | Self::TokenGranted { agent, .. }
            | Self::TokenReturned { agent, .. }
            | Self::TokenAwaited { agent, .. }
            | Self::LaneOpened { agent, .. }
            | Self::SquadJoined { agent, .. }
            | Self::SquadLeft { agent, .. }
            | Self::LeaderChanged { agent, .. }
            | Self::FormationChanged { agent, .. } => Some(agent),
            _ => None,
        }
    }

    fn describe(&self, name: Names<'_>) -> String {
        let who = self.agent().map(name).unwrap_or_default();
        let about =
            |it: &Option<AgentId>| it.map(|it| format!(" on {}", name(it))).unwrap_or_default();
        match self {
            Self::ZoneWoke => "the zone wakes".into(),
            Self::ZoneSlept => "the zone sleeps".into(),
            Self::HandedOver { .. } => format!("{who} comes under this director"),
            Self::PaceChanged { pace } => match pace {
                Pace::BuildUp => "the fight builds up again".into(),
                Pace::Peak => "the fight is at its peak".into(),
                Pace::Fade => "the fight is left to fade".into(),
                Pace::Relax => "the players get a rest".into(),
            },
            Self::WaveStarted { wave, spawns, .. } => {
                let spawns: Vec<_> =
                    spawns.iter().map(|(kind, n)| format!("{n} × {kind}")).collect();
                format!("{wave} brings {}", listed(&spawns))
            }
            Self::WaveCleared { wave, .. } => format!("{wave} is cleared"),
            Self::WaveHeld { wave } => format!("{wave} is held back"),
            Self::WrittenOff { wave, .. } => format!("{wave} stops waiting for {who}"),
            Self::Rejoined { wave, .. } => format!("{who} counts towards {wave} again"),
            Self::Recycled { .. } => format!("{who} is brought back to the players"),
            Self::WavesFinished => "the waves are over".into(),
            Self::SpawnPointRejected { at, personality } => {
                format!("no {personality} spawns at [{:.1}, {:.1}]", at.x, at.z)
            }
            Self::NoSpawnPoint { wave, personality } => {
                format!("{wave} has nowhere to spawn {personality}")
            }
            Self::SpawnProposed { personality, at, .. } => {
                format!("the game is asked to let {personality} in at [{:.1}, {:.1}]", at.x, at.z)
            }
            Self::Entered { wave, .. } => format!("{who} enters with {wave}"),
            Self::SpawnAbandoned { wave, personality } => {
                format!("one {personality} is left out of {wave}")
            }
            Self::Removed { .. } => format!("{who} is cleared away"),
            Self::DropChosen { table, item, .. } => format!("{who} drops {item} from {table}"),
            Self::ObjectiveOpened { objective, subject } => {
                format!("the `{objective}` objective{} opens", about(subject))
            }
            Self::ObjectiveClosed { objective, subject } => {
                format!("the `{objective}` objective{} closes", about(subject))
            }
            Self::ObjectiveGiven { objective: Some(objective), subject, .. } => {
                format!("{who} is given the `{objective}` objective{}", about(subject))
            }
            Self::ObjectiveGiven { .. } => format!("{who} is left with no objective"),
            Self::HerdDispersed { target, members, pursuers } => {
                let (sent, left) = (members.len() - pursuers.len(), pursuers.len());
                let (sent, target) = (counted(sent, "agent is", "agents are"), name(*target));
                format!(
                    "{sent} sent round {target} while {} up the chase",
                    counted(left, "keeps", "keep")
                )
            }
            Self::TacticStarted { tactic, target, members } => {
                let who = counted(members.len(), "agent starts", "agents start");
                format!("{who} the `{tactic}` tactic against {}", name(*target))
            }
            Self::TacticPhase { tactic, phase } => {
                format!("the `{tactic}` tactic moves to its `{phase}` phase")
            }
            Self::TacticEnded { tactic } => format!("the `{tactic}` tactic ends"),
            Self::Commanded { by, to, target, .. } => {
                let link = match to {
                    Verb::Attack | Verb::Flank | Verb::Surround | Verb::Loop => "",
                    Verb::Dart => " at",
                    Verb::Retreat => " from",
                    _ => " against",
                };
                let whom = target.map(|it| format!("{link} {}", name(it))).unwrap_or_default();
                format!("{by} tells {who} to {}{whom}", to.words())
            }
            Self::Dismissed { by, .. } => format!("{by} releases {who}"),
            Self::TokenGranted { target, kind, .. } => {
                format!("{who} gets {} on {}", token(kind), name(*target))
            }
            Self::TokenReturned { kind, .. } => format!("{who} gives back {}", token(kind)),
            Self::TokenAwaited { target, kind, .. } => {
                format!("{who} waits for {} on {}", token(kind), name(*target))
            }
            Self::LaneOpened { target, .. } => {
                format!("the others make way for {who} to attack {}", name(*target))
            }
            Self::SquadFormed { squad, members } => {
                let members: Vec<_> = members.iter().map(|member| name(*member)).collect();
                format!("{} form {squad}", listed(&members))
            }
            Self::SquadJoined { squad, .. } => format!("{who} joins {squad}"),
            Self::SquadLeft { squad, .. } => format!("{who} is dropped from {squad}"),
            Self::LeaderChanged { squad, .. } => format!("{who} takes over {squad}"),
            Self::FormationChanged { formation, .. } => {
                format!("{who}'s followers form a {formation}")
            }
            Self::SquadEngaged { squad, target } => {
                format!("{squad} breaks ranks to fight {}", name(*target))
            }
            Self::SquadHalted { squad } => format!("{squad} halts"),
            Self::SquadDisbanded { squad } => format!("{squad} disbands"),
        }
    }
}

/// "a, b and c".
fn listed(items: &[String]) -> String {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn token(kind: &str) -> String {
    if kind == ANY_KIND { "an attack token".into() } else { format!("a `{kind}` token") }
}

impl Reason {
    /// What follows "because". `name` says what to call each agent and player.
    pub fn describe(&self, name: impl Fn(AgentId) -> String) -> String {
        match self {
            Self::Scored { score, factors } => {
                let varying = factors.iter().filter(|it| it.formula.parse::<f64>().is_err());
                let shown = |it: &Factor| format!("`{}` at {:.2}", it.formula, it.value);
                match &varying.map(shown).collect::<Vec<_>>()[..] {
                    [] => format!("it scored {score:.2}"),
                    factors => format!("it scored {score:.2}, with {}", listed(factors)),
                }
            }
            Self::Game => "the game said so".into(),
            Self::Time { seconds } if *seconds < 0.05 => "it was due at once".into(),
            Self::Time { seconds } => format!("{seconds:.1} s had passed"),
            Self::Signal { signal } => format!("the signal `{signal}` was sent"),
            Self::Condition { formula } => format!("`{formula}` held"),
            Self::Cleared { left: 0 } | Self::Losses { left: 0 } => "none were left".into(),
            Self::Cleared { left: 1 } | Self::Losses { left: 1 } => "only one was left".into(),
            Self::Cleared { left } | Self::Losses { left } => format!("only {left} were left"),
            Self::Gone => "the one in question is gone".into(),
            Self::InZone { agent } => format!("{} is in the zone", name(*agent)),
            Self::ZoneEmpty => "no player is in it".into(),
            Self::Intensity { intensity } => format!("the intensity was {:.0}%", 100.0 * intensity),
            Self::AtCap { alive } => format!("the limit of {alive} alive is reached"),
            Self::Paced { pace } => format!("the pacing is in its {pace} stage"),
            Self::InWall => "that is in a wall or off the floor".into(),
            Self::TooNarrow { radius } => format!("a body of radius {radius} does not fit there"),
            Self::Unreachable => "no way leads from there".into(),
            Self::Occupied => "others stand there".into(),
            Self::TooNear { distance } => format!("a player is only {distance:.1} away"),
            Self::Refused => "the game did not allow it".into(),
            Self::AllRejected { points } => format!("all {points} points were rejected"),
            Self::Failed { error } => error.to_string(),
            Self::Weight { weight } => format!("its weight is {weight:.2}"),
            Self::Suited { suitability, share, .. } => {
                let share = 100.0 * share;
                format!(
                    "the objective needs {share:.0}% of the agents, and this one scores {suitability:.2} for it"
                )
            }
            Self::Unsuited => "it suits none that has room".into(),
            Self::Trailing { count, distance } => {
                format!("{count} were trailing {distance:.1} behind in a bunch")
            }
            Self::Outer { .. } => "it was on the edge of a herd".into(),
            Self::Central { .. } => "it flew in the middle of a herd".into(),
            Self::Part { role, phase } => {
                format!("it has the `{role}` role in the `{phase}` phase")
            }
            Self::Passed { leader } => format!("it follows {}", name(*leader)),
            Self::Lapsed => "it is no longer needed".into(),
            Self::Arrived => "all were in place".into(),
            Self::NextInLine { rivals: 0, .. } => "nobody else was waiting".into(),
            Self::NextInLine { waited, rivals, .. } => {
                format!("it was first of {} in line, having waited {waited:.1} s", rivals + 1)
            }
            Self::AllTaken { holders } => {
                format!("{} the turn", counted(*holders, "other has", "others have"))
            }
            Self::Struck => "its blow has fallen".into(),
            Self::Missed => "its attack came to nothing".into(),
            Self::Withdrew => "it has turned to something else".into(),
            Self::Near { distance } => format!("they were only {distance:.1} apart"),
            Self::Merit { score } => format!("it scores best as a leader, with {score:.2}"),
            Self::Straggled { gap } => format!("it was {gap:.1} from its place and not gaining"),
            Self::Narrow { room, width } => {
                format!("the way is {room:.1} wide and they need {width:.1}")
            }
            Self::Wide => "there is room again".into(),
            Self::ShutIn { seconds } => {
                format!("no way joined it to a player, and it had not fought for {seconds:.0} s")
            }
            Self::Lost { seconds } => format!("it had kept out of the fight for {seconds:.0} s"),
            Self::FarBehind { distance } => {
                format!("it was {distance:.0} from the nearest, and unseen")
            }
            Self::Engaged => "it is back in the fight".into(),
            Self::CrowdedOut => "they stood in its way".into(),
        }
    }
}
