//! The values that have been changed on the page, and are in play but not yet in their files.

use std::path::{Path, PathBuf};

use foeman::Cast;
use foeman_text::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::rewrite::{Change, changed_cast, file_of, rewrite, spelt_as_in};

/// One value from the page.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct Edit {
    personality: String,
    keys: Vec<String>,
    /// Null takes an earlier edit back.
    value: Json,
}

/// How many of an edit's keys the files have, and the value or the array that these lead to.
type Footing = (usize, Option<Json>);

/// It outlasts a restart, so that changed values can be tried from the start of the fight.
#[derive(Debug, Default)]
pub(super) struct Draft(Vec<(Edit, Footing)>);

impl Edit {
    fn footing(&self, saved: &Cast) -> Option<Footing> {
        let (_, table) = saved.as_written().find(|(it, _)| *it.name() == *self.personality)?;
        let (_, trail) = spelt_as_in(&table, Some(&self.keys).filter(|keys| !keys.is_empty())?);
        Some((trail.len(), trail.iter().find(|it| !it.is_table()).map(|it| it.to_json())))
    }

    fn change(&self) -> Change {
        let Self { personality, keys, value } = self.clone();
        Change { personality, keys, value: toml(&value) }
    }
}

/// JSON's numbers, flags and strings are TOML too. Arrays are spaced as people write them.
fn toml(value: &Json) -> String {
    match value {
        Json::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(toml)).join(", ")),
        other => other.to_string(),
    }
}

impl Draft {
    pub(super) fn edits(&self) -> impl Iterator<Item = &Edit> {
        self.0.iter().map(|(edit, _)| edit)
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// The cast of the files, with the draft's values in it.
    pub(super) fn cast(&self, saved: &Cast) -> Result<Cast> {
        if self.0.is_empty() { Ok(saved.clone()) } else { changed_cast(saved, &self.changes()) }
    }

    /// The draft with these edits in place of any earlier ones of the same values.
    pub(super) fn with(&self, edits: Vec<Edit>, saved: &Cast) -> Result<Self> {
        let mut all = self.0.clone();
        for edit in edits {
            let unknown = || Error::new(format!("the cast has no such value: {}", edit.change()));
            let footing = edit.footing(saved).ok_or_else(unknown)?;
            all.retain(|(it, _)| {
                it.personality != edit.personality || !it.keys.starts_with(&edit.keys)
            });
            if !edit.value.is_null() {
                all.push((edit, footing));
            }
        }
        Ok(Self(all))
    }

    /// Drops the edits of values that have changed or moved in the files, and counts them.
    pub(super) fn yield_to(&mut self, saved: &Cast) -> usize {
        let before = self.0.len();
        self.0.retain(|(edit, footing)| edit.footing(saved).as_ref() == Some(footing));
        before - self.0.len()
    }

    /// Writes the values into the files of `folder`, and gives those that differ now.
    pub(super) fn save(&mut self, folder: &Path, saved: &Cast) -> Result<Vec<PathBuf>> {
        let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
        for file in self.edits().filter_map(|edit| file_of(folder, &edit.personality)) {
            if !real(&file).zip(real(folder)).is_some_and(|(file, folder)| file.starts_with(folder))
            {
                let error = Error::new("this is a link to a file outside the cast's folder");
                let help = "the page writes only within that folder; edit the file itself";
                return Err(error.in_file(file.display()).with_help(help));
            }
        }
        let written = rewrite(folder, saved, &self.changes())?;
        self.clear();
        Ok(written)
    }

    fn changes(&self) -> Vec<Change> {
        self.edits().map(Edit::change).collect()
    }
}
