//! Rulings as sentences.

use foeman_base::AgentId;
use foeman_cast::Factor;

use super::{Act, Change, Issuer, Reason, Ruling, Verb};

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
            Self::Tactic(name) => write!(f, "the tactic {name}"),
            Self::Herd => f.write_str("the breaking up of its herd"),
            Self::Squad(squad) => squad.fmt(f),
            Self::Objective(name) => write!(f, "the objective {name}"),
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
            |it: &Option<AgentId>| it.map(|it| format!(" ({})", name(it))).unwrap_or_default();
        match self {
            Self::ZoneWoke => "the zone wakes".into(),
            Self::ZoneSlept => "the zone sleeps".into(),
            Self::HandedOver { .. } => format!("{who} comes under this director"),
            Self::PaceChanged { pace } => format!("the pace goes to {pace}"),
            Self::WaveStarted { wave, spawns, .. } => {
                let spawns: Vec<_> = spawns.iter().map(|(kind, n)| format!("{n} {kind}")).collect();
                format!("{wave} starts with {}", spawns.join(", "))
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
            Self::Entered { wave, .. } => format!("{who} of {wave} comes in at this point"),
            Self::SpawnAbandoned { wave, personality } => {
                format!("one {personality} is left out of {wave}")
            }
            Self::Removed { .. } => format!("{who} is cleared away"),
            Self::DropChosen { table, item, .. } => format!("{who} drops {item} from {table}"),
            Self::ObjectiveOpened { objective, subject } => {
                format!("the objective {objective}{} opens", about(subject))
            }
            Self::ObjectiveClosed { objective, subject } => {
                format!("the objective {objective}{} closes", about(subject))
            }
            Self::ObjectiveGiven { objective: Some(objective), subject, .. } => {
                format!("{who} is given the objective {objective}{}", about(subject))
            }
            Self::ObjectiveGiven { .. } => format!("{who} is left with no objective"),
            Self::HerdDispersed { target, members, pursuers } => {
                let (sent, left) = (members.len() - pursuers.len(), pursuers.len());
                format!("{sent} are sent round {} and {left} keep up the pursuit", name(*target))
            }
            Self::TacticStarted { tactic, target, members } => {
                format!("{} start the tactic {tactic} on {}", members.len(), name(*target))
            }
            Self::TacticPhase { tactic, phase } => format!("{tactic} goes on to {phase}"),
            Self::TacticEnded { tactic } => format!("{tactic} ends"),
            Self::Commanded { by, to, target, .. } => {
                format!("{who} is told by {by} to {}{}", to.words(), about(target))
            }
            Self::Dismissed { by, .. } => format!("{who} is let go by {by}"),
            Self::TokenGranted { target, kind, .. } => {
                format!("{who} gets a token ({kind}) for {}", name(*target))
            }
            Self::TokenReturned { kind, .. } => format!("{who} gives up its token ({kind})"),
            Self::TokenAwaited { target, kind, .. } => {
                format!("{who} waits for a token ({kind}) for {}", name(*target))
            }
            Self::LaneOpened { target, .. } => {
                format!("the others make way for {who} to attack {}", name(*target))
            }
            Self::SquadFormed { squad, members } => {
                let members: Vec<_> = members.iter().map(|member| name(*member)).collect();
                format!("{} form {squad}", members.join(", "))
            }
            Self::SquadJoined { squad, .. } => format!("{who} joins {squad}"),
            Self::SquadLeft { squad, .. } => format!("{who} is dropped from {squad}"),
            Self::LeaderChanged { squad, .. } => format!("{who} takes over {squad}"),
            Self::FormationChanged { formation, .. } => {
                format!("those whom {who} leads form a {formation}")
            }
            Self::SquadEngaged { squad, target } => {
                format!("{squad} breaks ranks to fight {}", name(*target))
            }
            Self::SquadHalted { squad } => format!("{squad} halts"),
            Self::SquadDisbanded { squad } => format!("{squad} disbands"),
        }
    }
}

impl Reason {
    /// What follows "because". `name` says what to call each agent and player.
    pub fn describe(&self, name: impl Fn(AgentId) -> String) -> String {
        match self {
            Self::Scored { score, factors } if factors.is_empty() => {
                format!("it scored {score:.2}")
            }
            Self::Scored { score, factors } => {
                let shown = |it: &Factor| match it.formula.parse::<f64>() {
                    Ok(_) => format!("{:.2}", it.value),
                    Err(_) => format!("{} = {:.2}", it.formula, it.value),
                };
                let factors: Vec<_> = factors.iter().map(shown).collect();
                format!("it scored {score:.2} ({})", factors.join("; "))
            }
            Self::Game => "the game said so".into(),
            Self::Time { seconds } => format!("{seconds:.1} s had passed"),
            Self::Signal { signal } => format!("the signal {signal} was sent"),
            Self::Condition { formula } => format!("`{formula}` held"),
            Self::Cleared { left: 0 } | Self::Losses { left: 0 } => "none were left".into(),
            Self::Cleared { left: 1 } | Self::Losses { left: 1 } => "only one was left".into(),
            Self::Cleared { left } | Self::Losses { left } => format!("only {left} were left"),
            Self::Gone => "the one concerned is gone".into(),
            Self::InZone { agent } => format!("{} is in the zone", name(*agent)),
            Self::ZoneEmpty => "no player is in it".into(),
            Self::Intensity { intensity } => format!("the intensity was {intensity:.2}"),
            Self::AtCap { alive } => format!("{alive} are alive, which is the cap"),
            Self::Paced { pace } => format!("no threats come while the pace is {pace}"),
            Self::InWall => "that is in a wall or off the floor".into(),
            Self::TooNarrow { radius } => format!("a body of radius {radius} does not fit there"),
            Self::Unreachable => "no way leads from there".into(),
            Self::Occupied => "others stand there".into(),
            Self::TooNear { distance } => format!("a player is only {distance:.1} away"),
            Self::Refused => "the game did not allow it".into(),
            Self::AllRejected { points } => format!("all {points} points were rejected"),
            Self::Failed { error } => error.to_string(),
            Self::Weight { weight } => format!("its weight is {weight:.2}"),
            Self::Suited { suitability, share, after } => {
                let changed = match after {
                    Change::Agents => "the agents changed",
                    Change::Objectives => "the objectives changed",
                    Change::Weights => "the weights changed",
                    Change::Suitability => "suitability changed",
                };
                let share = 100.0 * share;
                format!(
                    "it suited that by {suitability:.2}, and {share:.0}% were to go there when {changed}"
                )
            }
            Self::Unsuited => "it suits none that has room".into(),
            Self::Trailing { count, distance } => {
                format!("{count} trailed in a bunch, {distance:.1} away")
            }
            Self::Outer { offset } => format!("it was {offset:.1} out on the edge of the herd"),
            Self::Central { .. } => "it flew in the middle of the herd".into(),
            Self::Part { role, phase } => format!("it is one of the {role} in the phase {phase}"),
            Self::Passed { leader } => format!("{} leads it", name(*leader)),
            Self::Lapsed => "that no longer needs it".into(),
            Self::Arrived => "they had got there".into(),
            Self::NextInLine { rivals: 0, .. } => "nobody else waited for it".into(),
            Self::NextInLine { waited, distance, rivals } => {
                let of = rivals + 1;
                format!("it was first of {of} in line, after {waited:.1} s and {distance:.1} away")
            }
            Self::AllTaken { holders } => format!("all {holders} are held"),
            Self::Struck => "its blow has fallen".into(),
            Self::Missed => "its attack came to nothing".into(),
            Self::Withdrew => "it has turned to something else".into(),
            Self::Near { distance } => format!("the distance was only {distance:.1}"),
            Self::Merit { score } => format!("it scores best as a leader, with {score:.2}"),
            Self::Straggled { gap } => format!("it was {gap:.1} from its place and not gaining"),
            Self::Narrow { room, width } => {
                format!("the way leaves {room:.1} and they need {width:.1}")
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
