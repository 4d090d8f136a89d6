//! `foeman check`

use std::path::{Path, PathBuf};

use clap::{Args, builder::PossibleValuesParser};
use foeman::{Cast, CastOptions, Director, Lint, Markers, Vocabulary};
use foeman_levels::{BakeSettings, Options, is_level_file};
use foeman_playtest::{Sandbox, Scenario, Stage, limits::MAX_SCENARIO_BYTES, warning_to_json};
use foeman_text::{Error, Result, Source, Table};
use serde_json::{Value, json};

use crate::{
    Verdict,
    arguments::{is_toml, positive, tell_notes},
    output::{print, tell},
};

#[derive(Args)]
pub(crate) struct Check {
    /// Scenarios, personalities, director files, level files, or folders of scenarios or of personalities
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Pass over a kind of lint; repeat it for several
    #[arg(long, value_name = "LINT", value_delimiter = ',', value_parser = lint_kinds())]
    allow: Vec<String>,
    /// Print the lints and errors as JSON, for editors and CI
    #[arg(long)]
    json: bool,
    /// The game's units in a metre, for files that are checked without their scenario
    #[arg(long, value_parser = positive, value_name = "UNITS", default_value = "1")]
    units_per_meter: f64,
}

impl Check {
    /// Goes on after a fault, so that one call reports a fault of each file.
    pub(crate) fn execute(self) -> Result<Verdict> {
        let (mut faults, mut lints, mut lines) =
            (Vec::<Error>::new(), Vec::<Lint>::new(), Vec::new());
        for path in self.paths.iter().flat_map(|path| scenarios_in(path)) {
            match check(&path, self.units_per_meter) {
                Ok((what, mut found)) => {
                    found.retain(|lint| self.allow.iter().all(|allowed| allowed != lint.kind));
                    lines.extend(
                        found.is_empty().then(|| format!("ok: {}, {what}", path.display())),
                    );
                    found.retain(|lint| !lints.contains(lint));
                    lines.extend(found.iter().map(|lint| format!("{lint}\n")));
                    lints.extend(found);
                }
                Err(fault) if faults.contains(&fault) => {}
                Err(fault) => faults.push(fault),
            }
        }
        if self.json {
            let findings: Value =
                lints.iter().map(|lint| warning_to_json(lint.kind, &lint.warning)).collect();
            let errors: Value =
                faults.iter().map(|fault| warning_to_json("error", fault)).collect();
            print(json!({ "findings": findings, "errors": errors }))?;
        } else if !lines.is_empty() {
            print(lines.join("\n").trim_end())?;
        }
        let last = faults.pop();
        faults.iter().for_each(|fault| tell(format_args!("error: {fault}\n")));
        last.map_or(Ok(Verdict::of(lints.is_empty())), Err)
    }
}

fn lint_kinds() -> PossibleValuesParser {
    PossibleValuesParser::new(Lint::KINDS.iter().chain(Scenario::LINT_KINDS))
}

/// The scenarios of a project's folder; for a cast's folder or a file, the path itself.
pub(super) fn scenarios_in(path: &Path) -> Vec<PathBuf> {
    let files = std::fs::read_dir(path).into_iter().flatten().flatten().map(|file| file.path());
    let mut files: Vec<_> = files.filter(|file| is_toml(file)).collect();
    files.sort();
    // A file that cannot be read might be a scenario, so it is kept for its fault to be shown.
    let verdicts: Vec<_> = files.iter().map(|file| is_scenario(file).ok()).collect();
    if !verdicts.contains(&Some(true)) {
        return vec![path.to_owned()];
    }
    let kept = files.into_iter().zip(verdicts).filter(|(_, verdict)| *verdict != Some(false));
    kept.map(|(file, _)| file).collect()
}

fn is_scenario(file: &Path) -> Result<bool> {
    Ok(Scenario::is_one(&Table::parse(&Source::read(file, MAX_SCENARIO_BYTES)?)?))
}

/// Says what was checked, and gives its lints.
fn check(path: &Path, units_per_meter: f64) -> Result<(String, Vec<Lint>)> {
    let options = CastOptions::default().with_units_per_meter(units_per_meter);
    if path.is_dir() {
        let cast = Cast::load(path, &options)?;
        Ok((format!("a cast of {}", cast.personalities().len()), cast.lints(None)))
    } else if is_level_file(path) {
        let bake = BakeSettings::default().scaled(units_per_meter);
        let options = Options::default().with_bake(bake);
        tell_notes(&Stage::from_level_file(path, &options, units_per_meter)?);
        Ok(("a level".to_owned(), Vec::new()))
    } else if path.file_stem().is_some_and(|stem| stem == "_declarations") {
        Vocabulary::load(path).map(|_| ("a game's declarations".to_owned(), Vec::new()))
    } else if path.file_stem().is_some_and(|stem| stem == "_routines") {
        // A routine means something only in the personalities that use it.
        let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
        check(folder.unwrap_or(Path::new(".")), units_per_meter)
    } else if is_scenario(path)? {
        let scenario = Scenario::load(path)?;
        tell_notes(scenario.stage());
        Sandbox::new(&scenario).advance()?;
        let size = scenario.cast().personalities().len();
        Ok((format!("a scenario with a cast of {size}"), scenario.lints()))
    } else if Director::is_one(&Table::parse(&Source::read(path, MAX_SCENARIO_BYTES)?)?) {
        check_director(path, &options)
    } else {
        Cast::load_one(path, &options)
            .map(|(cast, _)| ("a personality".to_owned(), cast.lints(None)))
    }
}

/// A director file names things in a cast and a level, so it is checked by a scenario beside it that
/// uses it, or else against the folder `cast` beside it.
fn check_director(path: &Path, options: &CastOptions) -> Result<(String, Vec<Lint>)> {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let uses_it = |file: &PathBuf| {
        let table = Source::read(file, MAX_SCENARIO_BYTES).and_then(|source| Table::parse(&source));
        let table = table.ok().filter(Scenario::is_one);
        let given = table.iter().flat_map(|it| [it.get("director"), it.get("directors")]).flatten();
        given
            .flat_map(|value| value.one_or_many())
            .any(|value| value.text().is_ok_and(|text| text == name))
    };
    let what = "a director file".to_owned();
    if let Some(scenario) = scenarios_in(folder).into_iter().find(uses_it) {
        return Ok((what, Scenario::load(scenario)?.lints()));
    }
    let cast = match folder.join("cast") {
        cast if cast.is_dir() => Cast::load(cast, options)?,
        _ => Cast::from_texts::<&str, &str>([], options)?,
    };
    let note =
        "with no scenario beside it that uses it, it is checked against the folder `cast` there";
    Director::load(path, &cast, &Markers::default()).map_err(|error| error.with_note(note))?;
    Ok((what, Vec::new()))
}
