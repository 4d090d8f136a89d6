//! The names of agents and players, by which cues and outputs refer to them.

use std::{collections::BTreeMap, ops::Range};

use foeman::Name;
use foeman_text::{Located, Result, Section, quote, suggest};

use crate::format::Label;

/// Roles are numbered in the order in which they are read: the players, then the agents.
#[derive(Default)]
pub(super) struct Names {
    roles: BTreeMap<String, Range<usize>>,
    count: usize,
}

impl Names {
    /// Names the `count` members of one entry. Unnamed, they take `prefix` and numbers from
    /// `first`; a named group's members take its name and numbers from 0.
    pub(super) fn give<T>(
        &mut self,
        entry: &Section<T>,
        name: Option<&Label>,
        count: usize,
        (prefix, first): (&str, usize),
    ) -> Result<Vec<Name>> {
        let names: Vec<String> = match name.map(|name| name.0.as_str()) {
            None => (first..first + count).map(|number| format!("{prefix}{number}")).collect(),
            Some(name) if count == 1 => vec![name.to_owned()],
            Some(group) => {
                self.claim(entry, group, self.count..self.count + count)?;
                (0..count).map(|number| format!("{group}{number}")).collect()
            }
        };
        for name in &names {
            self.claim(entry, name, self.count..self.count + 1)?;
            self.count += 1;
        }
        Ok(names.iter().map(|name| Name::from(name.as_str())).collect())
    }

    fn claim<T>(&mut self, entry: &Section<T>, name: &str, roles: Range<usize>) -> Result<()> {
        match self.roles.insert(name.to_owned(), roles) {
            None => Ok(()),
            Some(_) => Err(entry
                .error("name", format!("the name {} is used twice", quote(name)))
                .with_help("give each agent and player a `name` of its own")),
        }
    }

    /// Each name of an agent, a player or a group, with its roles.
    pub(super) fn all(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        self.roles.iter().map(|(name, roles)| (name.as_str(), roles.clone()))
    }

    /// The roles of an agent, a player or a group.
    pub(super) fn find(&self, name: &Located<String>) -> Result<Range<usize>> {
        self.roles.get(name.as_str()).cloned().ok_or_else(|| {
            let error = name.error(format!("no agent or player is called {}", quote(name)));
            error.with_help(suggest(name, self.roles.keys()))
        })
    }
}
