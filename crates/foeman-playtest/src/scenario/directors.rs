//! A scenario's `director`: a table, a file, or several of either.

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

pub(super) fn read(
    scenario: &Fields,
    stage: &mut Stage,
    cast: &Cast,
) -> Result<Vec<(Director, Span)>> {
    let Some(all) = scenario.get("director").map(|value| value.one_or_many()) else {
        return Ok(Vec::new());
    };
    if let Some(extra) = all.get(foeman::limits::DIRECTORS) {
        return Err(extra.error(format!("the limit is {} directors", foeman::limits::DIRECTORS)));
    }
    let (markers, mut directors) = (markers(stage), Vec::<(Director, Span)>::new());
    for (value, number) in all.iter().zip(1..) {
        let director = if value.is_text() {
            let file = value.span().source().resolve(value.text()?);
            stage.inputs.push(file.clone());
            Director::load(file, cast, &markers)
                .map_err(|error| error.with_note(format!("it is named at {}", value.span())))?
        } else {
            let name =
                if all.len() == 1 { "director".into() } else { format!("director {number}") };
            Director::from_table(&name, value.table()?, cast, &markers)?
        };
        if directors.iter().any(|(earlier, _)| earlier.name() == director.name()) {
            let error = value.error(format!("two directors are called {}", quote(director.name())));
            return Err(error.with_help("give each a `name` of its own"));
        }
        directors.push((director, value.span().clone()));
    }
    Ok(directors)
}

fn markers(stage: &Stage) -> Markers {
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
