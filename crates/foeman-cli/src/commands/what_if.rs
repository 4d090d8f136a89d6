//! `foeman what-if`

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use clap::Args;
use foeman::{Cast, Comparison, Detail, RecordOptions, Recording};
use foeman_playtest::{Sandbox, Scenario};
use foeman_text::{Error, Result};

use crate::{
    arguments::{open_recording, tell_notes},
    output::{Outputs, finish, tell},
    progress::Progress,
};

#[derive(Args)]
pub(crate) struct WhatIf {
    /// The recording
    recording: PathBuf,
    /// A folder of edited personalities, to be given the recorded inputs [default: the recorded ones]
    #[arg(long, value_name = "FOLDER")]
    cast: Option<PathBuf>,
    /// The edited scenario that was recorded: it is played afresh, so that wounds and deaths follow
    #[arg(long, value_name = "FILE", conflicts_with = "cast")]
    scenario: Option<PathBuf>,
    /// Write the new run as a recording too
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print the comparison as JSON
    #[arg(long)]
    json: bool,
}

impl WhatIf {
    pub(crate) fn execute(self) -> Result<()> {
        let before = open_recording(&self.recording)?;
        let inputs: Vec<PathBuf> = self.scenario.iter().chain([&self.recording]).cloned().collect();
        let mut outputs = Outputs::new(&inputs);
        let mut file = outputs.open_if(&self.record)?;
        let detail = before.detail().max(Detail::Testers);
        let cast =
            self.cast.map(|folder| Cast::load(folder, &before.cast_options())).transpose()?;
        let after = match &self.scenario {
            Some(scenario) => play(scenario, &before, detail)?,
            None => rerun(&before, cast.as_ref(), detail)?,
        };
        let comparison = Comparison::new(&before, &after)?;
        if let Some(time) = comparison.parted_at {
            warn_if_unfaithful(&before, time)?;
        }
        file.iter_mut().try_for_each(|file| file.write(|out| out.write_all(after.bytes())))?;
        finish(file)?;
        match self.json {
            true => outputs.conclude(comparison.to_json()),
            false => outputs.conclude(comparison.to_string().trim_end()),
        }
    }
}

fn rerun(recording: &Recording, cast: Option<&Cast>, detail: Detail) -> Result<Recording> {
    let (first, last) = recording.ticks().into_inner();
    let mut progress = Progress::new(last - first, "ticks");
    recording.rerun(cast)?.record(detail, |tick| {
        progress.reach(tick - first);
        true
    })
}

/// With the recording's seed, and for as long as it lasts.
fn play(scenario: &Path, recording: &Recording, detail: Detail) -> Result<Recording> {
    let (mut scenario, (first, last)) = (Scenario::load(scenario)?, recording.ticks().into_inner());
    if first > 0 || *recording.seconds().start() > 0.0 {
        let error = Error::new("a scenario can be compared only with a recording from its start");
        return Err(error.with_help("use `--cast`"));
    }
    tell_notes(scenario.stage());
    scenario.seed = recording.rerun(Some(scenario.cast()))?.world().settings().seed;
    scenario.seconds = last as f64 / scenario.tick_rate();
    let (mut sandbox, mut progress) = (Sandbox::new(&scenario), Progress::new(last, "ticks"));
    sandbox.record(&RecordOptions::default().with_detail(detail))?;
    while sandbox.advance()? {
        progress.reach(sandbox.tick());
    }
    Recording::from_bytes(sandbox.stop_recording()?)
}

/// A difference that comes without any edit is not the edit's doing.
fn warn_if_unfaithful(recording: &Recording, until: f64) -> Result<()> {
    let Ok(mut unedited) = recording.rerun(None) else { return Ok(()) };
    while unedited.advance()?.is_some_and(|moment| moment.time < until) {}
    if let Some(time) = unedited.parted_at() {
        let release = recording.release();
        tell(format_args!(
            "warning: even unedited, the run differs from {time:.2} s on; it was recorded by foeman {release}"
        ));
    }
    Ok(())
}
