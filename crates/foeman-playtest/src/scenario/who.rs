//! Whom an expectation or an allowance is about.

use std::collections::BTreeSet;

use foeman::{Name, Personality};
use foeman_cast::Complaint;
use foeman_text::{quote, suggest};

use super::Scenario;

const CROWDS: [&str; 3] = ["any", "players", "enemies"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Who {
    Any,
    Players,
    Enemies,
    /// The agents or players of a name or a group, and all of the personality of that name.
    Named {
        names: BTreeSet<Name>,
        personality: Option<Name>,
    },
}

impl Who {
    pub(super) fn read(word: &str, scenario: &Scenario) -> Result<Self, Complaint> {
        let players = scenario.players.iter().map(|role| &role.name);
        let roles = players.chain(scenario.agents.iter().map(|role| &role.name));
        let groups = scenario.names.all().filter(|(name, _)| is_spelt(name, word));
        let names = groups.flat_map(|(_, group)| roles.clone().skip(group.start).take(group.len()));
        let names: BTreeSet<_> = names.cloned().collect();
        let kinds = || scenario.cast.personalities().map(Personality::name);
        let personality = kinds().find(|name| is_spelt(name, word)).cloned();
        match word {
            _ if !names.is_empty() || personality.is_some() => {
                Ok(Self::Named { names, personality })
            }
            "any" => Ok(Self::Any),
            "players" => Ok(Self::Players),
            "enemies" => Ok(Self::Enemies),
            _ => {
                let known = CROWDS.into_iter().chain(kinds().map(Name::as_str));
                let known = known.chain(scenario.names.all().map(|(name, _)| name));
                let message = format!("no agent, player or personality is called {}", quote(word));
                Err(Complaint::new(message, suggest(word, known.map(as_word))))
            }
        }
    }

    /// A player has no personality.
    pub(crate) fn includes(&self, name: &Name, kind: Option<&Name>, is_enemy: bool) -> bool {
        match self {
            Self::Any => true,
            Self::Players => kind.is_none(),
            Self::Enemies => is_enemy,
            Self::Named { names, personality } => {
                names.contains(name) || kind.is_some() && kind == personality.as_ref()
            }
        }
    }

    /// The personalities that any of them can have.
    pub(super) fn personalities<'a>(&self, scenario: &'a Scenario) -> Vec<&'a Personality> {
        let agents = scenario.agents.iter().map(|it| (&it.name, Some(&it.spawn.personality)));
        let players = scenario.players.iter().map(|it| (&it.name, it.personality()));
        let all = scenario.cast.personalities();
        let Self::Named { names, personality } = self else { return all.collect() };
        let own = agents.chain(players).filter(|(name, _)| names.contains(*name));
        let own: BTreeSet<_> = own.filter_map(|(_, kind)| kind).chain(personality).collect();
        all.filter(|kind| own.contains(kind.name())).collect()
    }
}

/// A name as a formula can hold it: with `_` for each space, hyphen or other sign.
pub(super) fn as_word(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "_")
}

pub(super) fn is_spelt(name: &str, word: &str) -> bool {
    name == word || name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).eq(word.chars())
}
