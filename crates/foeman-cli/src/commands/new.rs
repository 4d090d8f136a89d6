//! `foeman new`

use std::path::PathBuf;

use clap::Args;
use foeman::Vocabulary;
use foeman_text::{Error, Result};

use super::schema;
use crate::output::print;

const FILES: [(&str, &str); 3] = [
    ("encounter.toml", include_str!("../../starter/encounter.toml")),
    ("cast/orc.toml", include_str!("../../starter/cast/orc.toml")),
    ("cast/archer.toml", include_str!("../../starter/cast/archer.toml")),
];

const NEXT_STEPS: &str = "\
  foeman run encounter.toml --html replay.html            play it, and watch the replay
  foeman score cast/archer.toml --set target.distance=2   see what an archer would choose
  foeman check .                                          check the files after an edit
  foeman playtest encounter.toml                          look for mistakes over many seeds";

#[derive(Args)]
pub(crate) struct New {
    /// The project's folder. It may exist, but no file in it is replaced
    folder: PathBuf,
}

impl New {
    pub(crate) fn execute(self) -> Result<()> {
        let words = Vocabulary::default();
        let schemas = schema::files(&words).map(|(name, text)| (format!("schemas/{name}"), text));
        let files = FILES.map(|(name, text)| (name.to_owned(), text.to_owned()));
        let files: Vec<_> = files.into_iter().chain(schemas).collect();

        let mut paths = files.iter().map(|(name, _)| self.folder.join(name));
        if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
            let error = Error::new("this file exists already, so nothing was written");
            return Err(error.in_file(taken.display()).with_help("choose a new folder"));
        }
        schema::write_files(&self.folder, files.into_iter())?;
        let folder = self.folder.display();
        print(format_args!(
            "Made a scenario and two personalities. In {folder}, try:\n\n  {NEXT_STEPS}"
        ))
    }
}
