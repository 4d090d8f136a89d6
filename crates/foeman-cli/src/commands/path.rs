//! `foeman path`

use std::{io::Write, path::PathBuf};

use clap::Args;
use foeman::nav::{self, Access, BodySize, PathStatus, Query, Search, Surface};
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
        let surface = stage.level_mut().prepare(body);
        let surface =
            surface.map_err(|e| Error::new(e.to_string()).in_file(self.level.file.display()))?;
        let surface = stage.level().surface(surface);
        let mut finder = Finder { stage: &stage, surface, body, search: Search::default() };

        let mut stdout = Output::stdout();
        let mut progress = Progress::new(queries.len() as u64, "queries");
        for (done, query) in (1..).zip(queries) {
            stdout.write(|out| {
                serde_json::to_writer(&mut *out, &finder.answer(query))?;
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

struct Finder<'a> {
    stage: &'a Stage,
    surface: &'a Surface,
    body: BodySize,
    search: Search,
}

impl Finder<'_> {
    fn answer(&mut self, query: PathQuery) -> Answer {
        let (from, to) = (self.stage.locate(query.from), self.stage.locate(query.to));
        let Some(start) = self.surface.nearest(from, self.body.height.max(4.0 * self.body.radius))
        else {
            return Answer { status: "off_mesh", length: 0.0, points: Vec::new() };
        };
        let mut path = nav::Path::default();
        self.search.find(self.surface, &Query::new(start, to, &Access::default()), &mut path);
        let status = match path.status {
            PathStatus::Complete => "complete",
            PathStatus::Partial => "partial",
            _ => "off_mesh",
        };
        let points = path.corners.iter().map(|corner| corner.at.to_array()).collect();
        Answer { status, length: path.length(), points }
    }
}
