//! `foeman why`

use std::path::PathBuf;

use clap::Args;
use foeman::Detail;
use foeman_text::Result;

use crate::{
    arguments::{open_recording, seconds},
    output::{print, tell},
};

#[derive(Args)]
pub(crate) struct Why {
    /// The recording
    recording: PathBuf,
    /// The agent's name
    #[arg(long, value_name = "NAME")]
    agent: String,
    /// The time; the answer is about the last think before it [default: the end]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    at: Option<f64>,
    /// Say why this behavior was not chosen, and what would have made it win
    #[arg(long, value_name = "BEHAVIOR")]
    not: Option<String>,
    /// Say why it saw this player or agent at that time, or did not, with each factor
    #[arg(long, value_name = "NAME", conflicts_with = "not")]
    sees: Option<String>,
    /// Run the recording again up to that time, for thinks that its level of detail left out
    #[arg(long)]
    rerun: bool,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

impl Why {
    pub(crate) fn execute(self) -> Result<()> {
        let recording = open_recording(&self.recording)?;
        let time = self.at.unwrap_or(*recording.seconds().end());
        if let Some(target) = &self.sees {
            let seen = recording.why_by_rerun(&self.agent, time)?.seen(target)?;
            return if self.json {
                print(seen.to_json())
            } else {
                print(seen.to_string().trim_end())
            };
        }
        let why = match self.rerun {
            true => recording.why_by_rerun(&self.agent, time)?,
            false => recording.why(&self.agent, time)?,
        };
        if recording.detail() == Detail::Testers && !self.rerun {
            tell(
                "note: this recording holds only thinks that started a behavior; --rerun finds the rest",
            );
        }
        let not = self.not.map(|behavior| why.not(&behavior)).transpose()?;
        if self.json {
            let mut answer = why.to_json();
            if let Some(not) = not {
                answer["not"] = not.to_json();
            }
            return print(answer);
        }
        print(not.map_or_else(|| why.to_string(), |not| not.to_string()).trim_end())
    }
}
