use foeman_text::{Bounds, Key, Kind, json_schema, reference};
use serde_json::json;

use crate::values::table;

const BODY: &[Key] = &[
    Key::new("radius", Kind::Number(Bounds::POSITIVE), "Half the width.").default("0.4"),
    Key::new("armor", Kind::Whole(0, 9), "Taken off hits.").aliases(&["armour"]),
];
const FILE: &[Key] = &[
    Key::new("gait", Kind::Choice(&["walk", "hop"]), "How it moves."),
    Key::new("body", Kind::Table(BODY), "Its size."),
    Key::new("spares", Kind::List(&Kind::Table(BODY)), "Other bodies."),
];

#[test]
fn keys_are_read_by_their_declarations() {
    let file = table("a", "gait = 'hop'\nbody = { armour = 3.0 }\n[[spares]]\nradius = 0");
    let fields = file.fields(FILE).unwrap();
    assert_eq!(fields.choice("gait"), Ok(Some("hop")));
    let body = fields.section("body").unwrap().unwrap();
    assert_eq!((body.whole("armor"), body.number("radius")), (Ok(Some(3u8)), Ok(None)));
    assert_eq!(fields.sections("spares").unwrap()[0].number("radius").unwrap_err().line(), Some(4));
    assert!(body.text("radius").is_err(), "a reader that strays from the declaration fails");
}

#[test]
fn a_stray_key_is_refused_with_what_to_do() {
    let help = |text| table("a", text).fields(FILE).unwrap_err().help().unwrap().to_owned();
    assert_eq!(help("giat = 1"), "did you mean `gait`?");
    assert_eq!(help("radius = 1"), "it belongs under `body`");
    assert!(table("a", "armor = 1\narmour = 2").fields(BODY).is_err());
    let single = table("a", "[spares]");
    let error = single.fields(FILE).unwrap().sections("spares").unwrap_err();
    assert_eq!(error.help(), Some("write `[[spares]]`"));
}

#[test]
fn the_schema_and_the_reference_follow_the_declarations() {
    let body = &json_schema("File", FILE)["properties"]["body"];
    assert_eq!(body["additionalProperties"], false);
    assert_eq!(body["properties"]["radius"]["exclusiveMinimum"], json!(0.0));
    assert_eq!(body["properties"]["armour"]["maximum"], 9);

    let page = reference(FILE);
    assert!(page.contains("| `radius` | a number above 0 | 0.4 | Half the width. |\n"), "{page}");
    assert!(page.contains("\n### `[[spares]]`\n"), "{page}");
}
