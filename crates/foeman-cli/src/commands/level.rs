//! `foeman level`

use std::path::PathBuf;

use clap::Args;
use foeman_playtest::Survey;
use foeman_text::Result;

use crate::{
    arguments::{LevelArguments, tell_notes},
    output::{Outputs, finish, written_to},
};

#[derive(Args)]
pub(crate) struct ShowLevel {
    /// Where to write the drawing [default: foeman-level.html, unless --json is given]
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print JSON, with every layer, marker and island
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    level: LevelArguments,
}

impl ShowLevel {
    pub(crate) fn execute(self) -> Result<()> {
        let mut stage = self.level.load()?;
        tell_notes(&stage);
        let (file, body) = (&self.level.file, self.level.body(&stage));
        let mut outputs = Outputs::new(stage.inputs());
        let survey =
            Survey::of(&mut stage, &body).map_err(|error| error.in_file(file.display()))?;

        let page = self.html.or_else(|| (!self.json).then(|| "foeman-level.html".into()));
        if let Some(page) = &page {
            let title = file.file_name().unwrap_or_default().to_string_lossy();
            let mut output = outputs.open(page)?;
            output.write(|out| survey.write_page(&title, out))?;
            finish([output])?;
        }
        match self.json {
            true => outputs.conclude(survey.to_json()),
            false => {
                outputs.conclude(format_args!("{survey}{}", written_to("Drawing", page.as_deref())))
            }
        }
    }
}
