use foeman_base::Name;
use foeman_text::{
    Error, Interval, Length, List, Located, Named, Section, Switch, Tagged, Times, Whole, describe,
    keys_of, meters, reference_of, required, schema_of, settings, with_units,
};
use serde_json::json;

use crate::values::table;

type Armor = Whole<0, 9>;

#[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Gait {
    Walk,
    Hop,
}

settings! {
    struct Body {
        /// Half the width.
        radius: f64 as "Length" = meters(0.4),
        /// Taken off hits.
        #[serde(alias = "armour")]
        #[schemars(extend("aliases" = ["armour"]))]
        armor: u8 as "Armor",
    }

    /// Rests for a while.
    struct Rest {
        /// How long.
        seconds: Interval as "Times" = Interval::new(1.0, 2.0),
        /// Where it lies down.
        bed: Option<Located<Name>>,
    }

    struct File {
        /// How it moves.
        gait: Gait = Gait::Walk,
        /// Its size.
        body: Body,
        /// Other bodies.
        spares: List<Body, 2>,
        /// What it is chosen by.
        tags: List<Name>,
        /// Its numbers.
        stats: Named<f64, 2>,
        /// Whether it sleeps.
        sleep: Switch<Rest>,
        /// Its break. Default: as its leader.
        rest: Option<Section<Rest>>,
    }
}

fn read(text: &str) -> File {
    table("a", text).read().unwrap()
}

fn refusal(text: &str) -> Error {
    table("a", text).read::<File>().unwrap_err()
}

#[test]
fn keys_are_read_under_any_spelling_and_the_rest_keep_their_defaults() {
    let file = read("gait = 'hop'\nbody.armour = 3.0\ntags = 'big'\nstats = { z = 1, a = 2 }");
    assert_eq!((file.gait, file.body.armor, file.body.radius), (Gait::Hop, 3, 0.4));
    assert_eq!(*file.tags, ["big"]);
    assert_eq!(file.stats.names(), ["z", "a"]);
    assert!(file.spares.is_empty() && file.sleep.is_none());
}

#[test]
fn a_switch_is_a_flag_or_a_table() {
    let seconds = |text| read(text).sleep.0.map(|rest| rest.seconds);
    assert_eq!(seconds("sleep = false"), None);
    assert_eq!(seconds("sleep = true"), Some(Interval::new(1.0, 2.0)));
    assert_eq!(seconds("sleep.seconds = 5"), Some(Interval::new(5.0, 5.0)));
}

#[test]
fn units_scale_a_default_and_never_a_given_value() {
    let file = with_units(10.0, || read("spares = [{}, { radius = 2 }]"));
    assert_eq!([file.body.radius, file.spares[0].radius, file.spares[1].radius], [4.0, 4.0, 2.0]);
    assert_eq!(read("").body.radius, 0.4);
}

#[test]
fn each_fault_is_refused_at_its_line_with_its_cure() {
    for (text, words) in [
        ("\ngiat = 1", "did you mean `gait`?"),
        ("\ngait = 'hpo'", "did you mean `hop`?"),
        ("\nradius = 1", "it belongs under `body`"),
        ("[[spares]]\nraduis = 1", "did you mean `radius`?"),
        ("[[spares]]\nradius = 0", "`radius` must be a number above 0"),
        ("[body]\nradius = '2'", "take the quotes away"),
        ("[body]\narmor = 10", "a whole number from 0 to 9"),
        ("body.armor = 1\nbody.armour = 2", "`armor` is given twice"),
        ("[sleep]\nseconds = [2, 1]", "write `[1, 2]`"),
        ("\nsleep = 1", "`true`, `false` or a table"),
        ("\n[spares]", "write `[[spares]]`"),
        ("\nspares = [{}, {}, {}]", "the limit is 2"),
        ("\nstats = { a = 1, b = 2, c = 3 }", "the limit is 2"),
        ("[stats]\na = nan", "a finite number"),
    ] {
        let error = refusal(text);
        assert_eq!((error.file(), error.line()), (Some("a"), Some(2)), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_fault_that_is_found_after_reading_still_has_its_line() {
    let rest = read("\n[rest]\nseconds = 1").rest.unwrap();
    assert_eq!(["seconds", "bed"].map(|key| rest.error(key, "").line()), [Some(3), Some(2)]);
    assert!(rest.has("seconds") && !rest.has("bed"));
    let missing = required!(rest.bed).unwrap_err();
    assert_eq!(missing.message(), "`bed` is missing");
    assert_eq!(missing.help(), Some("Where it lies down."));

    let rest = read("[rest]\nbed = 'bnuk'").rest.unwrap();
    let unknown = required!(rest.bed).unwrap().choice("bed", &["bunk"]).unwrap_err();
    assert_eq!((unknown.line(), unknown.help()), (Some(2), Some("did you mean `bunk`?")));
}

#[test]
fn one_table_holds_two_structs_side_by_side() {
    let both = table("a", "armour = 2\nseconds = 3");
    assert_eq!(both.read_part::<Body>().unwrap().armor, 2);
    assert_eq!(both.read_part::<Rest>().unwrap().seconds.high, 3.0);
    assert!(both.check_keys(&[keys_of::<Body>(), keys_of::<Rest>()].concat()).is_ok());
    assert_eq!(both.check_keys(keys_of::<Body>()).unwrap_err().line(), Some(2));
}

#[test]
fn the_schema_follows_the_structs() {
    let schema = schema_of::<File>("File");
    let body = &schema["properties"]["body"];
    assert_eq!(body["additionalProperties"], false);
    assert_eq!(body["properties"]["radius"]["exclusiveMinimum"], json!(0.0));
    assert_eq!(body["properties"]["radius"]["default"], json!(0.4));
    assert_eq!(body["properties"]["armour"]["maximum"], 9);
    assert!(!schema.to_string().contains("null"), "TOML has no null: {schema}");
}

#[test]
fn a_variant_admits_the_common_keys_in_every_spelling() {
    settings! {
        struct Tag {
            r#type: Name,
        }
    }
    struct Step;
    describe!(Step, |all| {
        let common = vec![all.subschema_for::<Tag>(), all.subschema_for::<Body>()];
        let variants = vec![("rest", all.subschema_for::<Rest>())];
        Tagged { tag: "type", common, variants }.schema()
    });
    assert_eq!(table("a", "type = 'rest'").read::<Tag>().unwrap().r#type, "rest");
    let schema = schema_of::<Step>("Step");
    assert!(schema.get("allOf").is_none() && schema["properties"].get("seconds").is_some());
    let rest = &schema["then"]["allOf"][0]["then"];
    assert_eq!(rest["additionalProperties"], false);
    for key in ["seconds", "armor", "armour"] {
        assert!(rest["properties"].get(key).is_some(), "{key}");
    }
}

#[test]
fn the_reference_follows_the_structs() {
    let page = reference_of(&schema_of::<File>("File"));
    for line in [
        "| `gait` | one of `walk`, `hop` | `walk` | How it moves. |",
        "| `tags` | strings |  | What it is chosen by. |",
        "| `rest` | a table | as its leader | Its break. |",
        "| `radius` | a number above 0, up to 1000000000 | 0.4 m | Half the width. |",
        "| `armor` or `armour` | a whole number from 0 to 9 | 0 | Taken off hits. |",
        "### `[[spares]]`",
    ] {
        assert!(page.lines().any(|it| it == line), "{line}\n{page}");
    }
}
