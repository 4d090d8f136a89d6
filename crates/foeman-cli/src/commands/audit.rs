//! `foeman audit`

use std::path::PathBuf;

use clap::Args;
use foeman_playtest::{Scenario, audit, limits::MAX_POSES_BYTES};
use foeman_text::Result;

use crate::{
    Verdict,
    arguments::{tell_notes, text_or_pipe},
    output::{Outputs, finish, tell, written_to},
    progress::Progress,
};

#[derive(Args)]
pub(crate) struct AuditLog {
    /// The scenario that gives the level, the bodies, their goals and the tick rate
    scenario: PathBuf,
    /// CSV with the columns tick,agent,x,z and perhaps y,facing_x,facing_z,behavior; `-` is standard input
    #[arg(long, value_name = "FILE")]
    poses: PathBuf,
    /// Print JSON in place of the text
    #[arg(long)]
    json: bool,
    /// Write a page that replays the log, with the findings on its timeline
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

impl AuditLog {
    pub(crate) fn execute(self) -> Result<Verdict> {
        let scenario = Scenario::load(&self.scenario)?;
        tell_notes(scenario.stage());
        let poses = text_or_pipe(&self.poses, MAX_POSES_BYTES)?;
        let mut progress = None;
        let audit = audit(&scenario, &poses, move |done, all| {
            progress.get_or_insert_with(|| Progress::new(all, "poses")).reach(done);
        })?;
        audit.notes.iter().for_each(|note| tell(format_args!("note: {note}")));

        let mut outputs = Outputs::new(&[scenario.stage().inputs(), &[self.poses]].concat());
        if let Some(mut page) = outputs.open_if(&self.html)? {
            page.write(|out| audit.write_page(&scenario, out))?;
            finish([page])?;
        }
        match self.json {
            true => outputs.conclude(audit.to_json())?,
            false => outputs
                .conclude(format_args!("{audit}{}", written_to("Replay", self.html.as_deref())))?,
        }
        Ok(Verdict::of(audit.findings.list.is_empty()))
    }
}
