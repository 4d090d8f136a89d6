//! `foeman run`

use std::path::PathBuf;

use clap::{Args, value_parser};
use foeman_playtest::{
    Film, PoseLog, Sandbox, Scenario, Summary, limits::MAX_SECONDS, write_events,
};
use foeman_text::{Bounds, Error, Result};
use serde_json::json;

use crate::{
    arguments::{number, tell_notes},
    interrupt::Interrupt,
    output::{Output, Outputs, finish, written_to},
    progress::Progress,
};

#[derive(Args)]
pub(crate) struct Run {
    /// The scenario file
    scenario: PathBuf,
    #[command(flatten)]
    play: Play,
}

/// How a scenario is played, and what is written.
#[derive(Args)]
pub(crate) struct Play {
    /// Write the replay page
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
    /// Write everyone's pose at each tick, as CSV; `-` is standard output
    #[arg(long, value_name = "FILE")]
    poses: Option<PathBuf>,
    /// Write the events, as JSON Lines; `-` is standard output
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    /// Use this seed in place of the scenario's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play for this long in place of the scenario's `seconds`
    #[arg(long, value_parser = |text: &str| number(text, Bounds::between(0.0, MAX_SECONDS)))]
    seconds: Option<f64>,
    /// Threads to use; the result is the same with any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Run {
    pub(crate) fn execute(self) -> Result<()> {
        self.play.execute(Scenario::load(&self.scenario)?)
    }
}

impl Play {
    pub(crate) fn execute(&self, mut scenario: Scenario) -> Result<()> {
        tell_notes(scenario.stage());
        scenario.seed = self.seed.unwrap_or(scenario.seed);
        scenario.seconds = self.seconds.unwrap_or(scenario.seconds);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        let pool =
            pool.build().map_err(|cause| Error::new(format!("cannot start threads: {cause}")))?;

        let interrupt = Interrupt::catch();
        let mut outputs = Outputs::new(scenario.stage().inputs());
        let mut open =
            |path: &Option<PathBuf>| path.as_deref().map(|p| outputs.open(p)).transpose();
        let mut files = [open(&self.poses)?, open(&self.events)?, open(&self.html)?];
        let summary = pool.install(|| play(&scenario, &mut files, &interrupt))?;
        let Some(summary) = summary else { return Ok(()) };
        finish(files.into_iter().flatten())?;

        match self.json {
            true => outputs.conclude(json!(summary)),
            false => outputs
                .conclude(format_args!("{summary}{}", written_to("Replay", self.html.as_deref()))),
        }
    }
}

/// Gives no summary if the run was interrupted, or every output's reader went away.
fn play(
    scenario: &Scenario,
    files: &mut [Option<Output>; 3],
    interrupt: &Interrupt,
) -> Result<Option<Summary>> {
    let mut sandbox = Sandbox::new(scenario);
    let mut summary = Summary::new(scenario);
    let mut pose_log = PoseLog::default();
    let mut film = files[2].is_some().then(|| Film::new(scenario));
    let mut progress = Progress::new(scenario.last_tick(), "ticks");
    let has_files = files.iter().any(Option::is_some);

    while sandbox.advance()? {
        let [poses, events, _] = files;
        poses.iter_mut().try_for_each(|file| file.write(|out| pose_log.write(&sandbox, out)))?;
        events.iter_mut().try_for_each(|file| file.write(|out| write_events(&sandbox, out)))?;
        film.iter_mut().for_each(|film| film.watch(&sandbox));
        summary.watch(&sandbox);
        progress.reach(sandbox.tick());
        if interrupt.is_asked() || has_files && files.iter().flatten().all(Output::is_closed) {
            return Ok(None);
        }
    }
    if let Some((film, page)) = film.zip(files[2].as_mut()) {
        page.write(|out| film.write(&summary, out))?;
    }
    Ok(Some(summary))
}
