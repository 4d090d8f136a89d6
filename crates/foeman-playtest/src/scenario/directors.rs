//! A scenario's `director`: a table, a file, or several of either.

use std::path::PathBuf;

use foeman::{Cast, Director, Markers};
use foeman_text::{Fields, Key, Kind, Result, Span, quote};

use crate::Stage;

/// The keys of a table have a reference of their own.
pub(super) const KEY: Key = Key::new(
    "director",
    Kind::Any,
    "The name of a [director](director.md) file, or a table of its keys, or an array of either.",
)
.aliases(&["directors"]);

/// One of a scenario's directors.
#[derive(Clone, Debug)]
pub(crate) struct DirectorRole {
    pub(crate) director: Director,
    /// Its table or the name of its file, in the scenario.
    pub(crate) written: Span,
    pub(crate) file: Option<PathBuf>,
}

pub(super) fn read(scenario: &Fields, stage: &mut Stage, cast: &Cast) -> Result<Vec<DirectorRole>> {
    let Some(all) = scenario.get("director").map(|value| value.one_or_many()) else {
        return Ok(Vec::new());
    };
    if let Some(extra) = all.get(foeman::limits::DIRECTORS) {
        return Err(extra.error(format!("the limit is {} directors", foeman::limits::DIRECTORS)));
    }
    let (markers, mut directors) = (markers(stage), Vec::<DirectorRole>::new());
    for (value, number) in all.iter().zip(1..) {
        let file = value.text().ok().map(|name| value.span().source().resolve(name));
        let director = if let Some(file) = &file {
            stage.inputs.push(file.clone());
            Director::load(file, cast, &markers)
                .map_err(|error| error.with_note(format!("it is named at {}", value.span())))?
        } else {
            let name =
                if all.len() == 1 { "director".into() } else { format!("director {number}") };
            Director::from_table(&name, value.table()?, cast, &markers)?
        };
        if directors.iter().any(|earlier| earlier.director.name() == director.name()) {
            let error = value.error(format!("two directors are called {}", quote(director.name())));
            return Err(error.with_help("give each a `name` of its own"));
        }
        directors.push(DirectorRole { director, written: value.span().clone(), file });
    }
    Ok(directors)
}

pub(crate) fn markers(stage: &Stage) -> Markers {
    let mut markers = Markers::default();
    let Some(file) = stage.file() else { return markers };
    for (word, marker) in file.places() {
        markers.add(word, marker.at, marker.points());
    }
    markers
}

/// Lets editors complete the keys of a `[director]` table too.
pub(super) fn complete_schema(schema: &mut serde_json::Value) {
    let one = Kind::Either(&[Kind::Text, Kind::Table(Director::KEYS)]).json_schema();
    for spelling in ["director", "directors"] {
        schema["properties"][spelling]["anyOf"] =
            serde_json::json!([one, { "type": "array", "items": one }]);
    }
}
