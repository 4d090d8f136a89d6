//! `foeman schema`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use foeman::{Cast, CastOptions, Director, Personality, Vocabulary};
use foeman_playtest::Scenario;
use foeman_text::Result;

use crate::output::{Outputs, finish, print};

#[derive(Args)]
pub(crate) struct Schema {
    /// The kind of file
    #[arg(default_value = "personality", conflicts_with = "out", ignore_case = true)]
    kind: FileKind,
    /// Write the schema of every kind into this folder, as KIND.json
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// A cast whose declarations add the game's own behavior types
    #[arg(long, value_name = "FOLDER")]
    cast: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum FileKind {
    Personality,
    Scenario,
    Director,
    Declarations,
}

impl Schema {
    pub(crate) fn execute(self) -> Result<()> {
        let cast =
            self.cast.map(|folder| Cast::load(folder, &CastOptions::default())).transpose()?;
        let words = cast.map(|cast| cast.vocabulary().clone()).unwrap_or_default();
        let Some(folder) = self.out else { return print(self.kind.schema(&words).trim_end()) };
        write_files(&folder, files(&words))
    }
}

impl FileKind {
    fn schema(self, words: &Vocabulary) -> String {
        let schema = match self {
            Self::Personality => Personality::schema(words),
            Self::Director => Director::schema(),
            Self::Scenario => Scenario::schema(),
            Self::Declarations => Vocabulary::schema(),
        };
        format!("{schema:#}\n")
    }
}

/// The name and text of each schema.
pub(super) fn files(words: &Vocabulary) -> impl Iterator<Item = (String, String)> {
    FileKind::value_variants().iter().filter_map(|kind| {
        Some((format!("{}.json", kind.to_possible_value()?.get_name()), kind.schema(words)))
    })
}

/// Writes all of the files, or none.
pub(super) fn write_files(
    folder: &Path,
    files: impl Iterator<Item = (String, String)>,
) -> Result<()> {
    let (mut outputs, mut written) = (Outputs::new(&[]), Vec::new());
    for (name, text) in files {
        let mut output = outputs.open(&folder.join(name))?;
        output.write(|out| std::io::Write::write_all(out, text.as_bytes()))?;
        written.push(output);
    }
    finish(written)
}
