use foeman_text::{Bounds, Source, Table, Value, nearest, suggest};

pub(crate) fn table(name: &str, text: &str) -> Table {
    Table::parse(&Source::new(name, text)).unwrap()
}

fn value(text: &str) -> Value {
    table("a", &format!("key = {text}")).remove("key").unwrap()
}

#[test]
fn numbers_are_read_however_toml_spells_them() {
    for text in ["1000", "1_000", "+1000.0", "1e3", "1_0.0e0_2", "0x3e8"] {
        assert_eq!(value(text).number(Bounds::POSITIVE), Ok(1000.0), "{text}");
        assert_eq!(value(text).whole(0, 1000), Ok(1000), "{text}");
    }
}

#[test]
fn numbers_out_of_bounds_are_refused_with_key_and_bounds() {
    for text in ["0", "-0.4", "nan", "inf", "1e999", "true"] {
        let error = value(text).number(Bounds::POSITIVE).unwrap_err();
        assert_eq!(error.message(), format!("`key` must be a number above 0, not `{text}`"));
    }
    for text in ["1.5", "11", "1e30", "nan"] {
        assert!(value(text).whole(0, 10).is_err(), "{text}");
    }
    assert_eq!(value("'2'").number(Bounds::ANY).unwrap_err().help(), Some("take the quotes away"));
}

#[test]
fn a_point_has_two_or_three_finite_numbers() {
    assert_eq!(value("[1, 2.5]").point().unwrap().xyz(), [1.0, 0.0, 2.5]);
    assert_eq!(value("[1, 2, 3]").point().unwrap().y, Some(2.0));
    for text in ["1", "[1]", "[1, 2, 3, 4]", "[1, nan]", "[1, 1e300]"] {
        assert!(value(text).point().is_err(), "{text}");
    }
}

#[test]
fn an_interval_is_one_number_or_two_in_order() {
    assert_eq!(value("2").interval(Bounds::ANY), Ok([2.0, 2.0]));
    assert_eq!(value("[2, 1]").interval(Bounds::ANY).unwrap_err().help(), Some("write `[1, 2]`"));
}

#[test]
fn a_place_inside_a_string_is_found_under_any_quotes() {
    for text in ["\"a + bad\"", "'a + bad'", "'''\na + bad'''", "\"\"\"a + bad\"\"\""] {
        assert_eq!(value(text).span_within(4..7).text(), "bad");
    }
    assert_eq!(value(r#""a\t+ bad""#).span_within(4..7).text(), r#""a\t+ bad""#);
}

#[test]
fn merged_values_point_into_the_file_that_gave_them() {
    let mut merged = table("orc", "tags = [1, 2]\n[behaviors.z]\nrange = 1\nscore = 1");
    let mut child = table("boss", "tags = [3]\n[behaviours.z]\nscore = 2\n[behaviours.a]");
    child.respell("behaviours", "behaviors");
    merged.merge(child);

    assert_eq!(merged.get("tags").unwrap().to_json().to_string(), "[3]");
    let behaviors = merged.get("behaviors").unwrap().table().unwrap();
    assert_eq!(behaviors.entries().iter().map(|e| e.name()).collect::<Vec<_>>(), ["z", "a"]);
    let place = |key| behaviors.get("z").unwrap().table().unwrap().get(key).unwrap().span();
    assert_eq!([place("range").to_string(), place("score").to_string()], ["orc:3:9", "boss:3:9"]);
}

#[test]
fn slips_of_other_programs_get_their_cure() {
    for (text, cure) in [
        ("a = “b”", "straight quotes"),
        ("a = 0,5", "with a point"),
        (r#"a = "maps\keep.tmx""#, "in paths"),
        ("a: 1", "key = value"),
    ] {
        let error = Table::parse(&Source::new("a", text)).unwrap_err();
        assert!(error.help().is_some_and(|help| help.contains(cure)), "{error}");
    }
}

#[test]
fn only_a_near_name_is_suggested() {
    let known = ["forward", "backward", "field_of_view", "at"];
    assert_eq!(nearest("forwrad", known), Some("forward"));
    assert_eq!(nearest("FieldOfView", known), Some("field_of_view"));
    assert_eq!(nearest("forward_speed", known), Some("forward"));
    assert_eq!(nearest("x", known), None);
    assert_eq!(suggest("speed", ["a", "b"]), "expected one of `a`, `b`");
}
