//! The names of agents and players, by which cues and outputs refer to them.

use std::{collections::BTreeMap, ops::Range};

use foeman::Name;
use foeman_text::{Fields, Result, Value, quote, suggest};

use crate::limits::MAX_NAME_BYTES;

/// Roles are numbered in the order in which they are read: the players, then the agents.
#[derive(Default)]
pub(super) struct Names {
    roles: BTreeMap<String, Range<usize>>,
    count: usize,
}

impl Names {
    /// Names the `count` members of one entry. Unnamed, they take `prefix` and numbers from
    /// `first`; a named group's members take its name and numbers from 0.
    pub(super) fn give(
        &mut self,
        entry: &Fields,
        count: usize,
        (prefix, first): (&str, usize),
    ) -> Result<Vec<Name>> {
        let names: Vec<String> = match entry.get("name").map(checked).transpose()? {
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

    fn claim(&mut self, entry: &Fields, name: &str, roles: Range<usize>) -> Result<()> {
        match self.roles.insert(name.to_owned(), roles) {
            None => Ok(()),
            Some(_) => Err(entry
                .error("name", format!("the name {} is used twice", quote(name)))
                .with_help("give each agent and player a `name` of its own")),
        }
    }

    /// The roles of an agent, a player or a group.
    pub(super) fn find(&self, value: &Value) -> Result<Range<usize>> {
        let name = value.text()?;
        self.roles.get(name).cloned().ok_or_else(|| {
            let error = value.error(format!("no agent or player is called {}", quote(name)));
            error.with_help(suggest(name, self.roles.keys()))
        })
    }
}

/// A name that fits on one line of every output.
pub(crate) fn checked(value: &Value) -> Result<&str> {
    let name = value.text()?;
    if name.trim().is_empty() || name.len() > MAX_NAME_BYTES || name.contains(char::is_control) {
        return Err(value.error(format!("a name is one line of 1 to {MAX_NAME_BYTES} bytes")));
    }
    Ok(name)
}
