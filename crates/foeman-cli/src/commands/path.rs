//! `foeman path`

use std::{io::Write, path::PathBuf};

use clap::Args;
use foeman::crowd::{BodyDef, CrowdError, Space};
use foeman::nav::{self, PathStatus};
use foeman_playtest::{PathQuery, Stage, limits::MAX_QUERIES_BYTES, read_queries};
use foeman_text::{Error, Point, Result};
use serde::Serialize;

use crate::{
    arguments::{LevelArguments, point, tell_notes, text_or_pipe},
    output::{Output, finish},
    progress::Progress,
};

#[derive(Args)]
pub(crate) struct FindPaths {
    /// CSV with the header from_x,from_z,to_x,to_z, and perhaps from_y,to_y; `-` is standard input
    #[arg(long, value_name = "FILE", required_unless_present_any = ["from", "to"])]
    queries: Option<PathBuf>,
    /// The start of a single query
    #[arg(long, value_name = "X,Z", value_parser = point, allow_hyphen_values = true)]
    #[arg(requires = "to", conflicts_with = "queries")]
    from: Option<Point>,
    /// The goal of a single query
    #[arg(long, value_name = "X,Z", value_parser = point, allow_hyphen_values = true)]
    #[arg(requires = "from", conflicts_with = "queries")]
    to: Option<Point>,
    #[command(flatten)]
    level: LevelArguments,
}

#[derive(Serialize)]
struct Answer {
    status: &'static str,
    length: f64,
    points: Vec<[f64; 3]>,
}

impl FindPaths {
    pub(crate) fn execute(self) -> Result<()> {
        let queries = match &self.queries {
            Some(file) => read_queries(&text_or_pipe(file, MAX_QUERIES_BYTES)?)?,
            None => self
                .from
                .zip(self.to)
                .map(|(from, to)| PathQuery { from, to })
                .into_iter()
                .collect(),
        };
        let mut stage = self.level.load()?;
        tell_notes(&stage);
        let body = self.level.body(&stage);
        let refused =
            |cause: CrowdError| Error::new(cause.to_string()).in_file(self.level.file.display());
        if let Space::Surface(size) = body.space(stage.level()).map_err(refused)? {
            stage.level_mut().prepare(size).map_err(|cause| refused(cause.into()))?;
        }

        let mut stdout = Output::stdout();
        let mut progress = Progress::new(queries.len() as u64, "queries");
        for (done, query) in (1..).zip(queries) {
            let answer = answer(&stage, &body, query).map_err(refused)?;
            stdout.write(|out| {
                serde_json::to_writer(&mut *out, &answer)?;
                writeln!(out)
            })?;
            if stdout.is_closed() {
                break;
            }
            progress.reach(done);
        }
        finish([stdout])
    }
}

fn answer(stage: &Stage, body: &BodyDef, query: PathQuery) -> Result<Answer, CrowdError> {
    let mut path = nav::Path::default();
    body.find_path(stage.level(), stage.locate(query.from), stage.locate(query.to), &mut path)?;
    let status = match path.status {
        PathStatus::Complete => "complete",
        PathStatus::Partial => "partial",
        _ => "off_mesh",
    };
    let points = path.corners.iter().map(|corner| corner.at.to_array()).collect();
    Ok(Answer { status, length: path.length(), points })
}
