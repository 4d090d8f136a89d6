//! Changing and saving personalities through the server of `foeman play`.

use std::fs;

use serde_json::{Value, json};

use crate::live::{SCENARIO, Server};

const ORC: &str = "# A plain orc.\r\n[stats]\r\nhealth   = 60 # tough\r\n\r\n\
    [behaviors.doze]\r\nscore = [\"0.5 * self.health_share\"] # sleepy\r\n\
    [behaviors.glare]\r\nscore = 0.2\r\n";

struct Editor {
    server: Server,
    game: Value,
}

impl Editor {
    fn open(files: &[(&str, &str)]) -> Self {
        let server = Server::start();
        server.save(
            "game.toml",
            &format!("agents = [{{ personality = 'orc', at = [2, 2] }}]{SCENARIO}"),
        );
        files.iter().for_each(|(name, text)| server.save(name, text));
        Self { game: server.join(), server }
    }

    fn body(&self, personality: &str, path: &str, value: Value) -> String {
        let edit = json!({ "personality": personality, "keys": Vec::from_iter(path.split('.')), "value": value });
        json!({ "game": self.game, "edits": [edit] }).to_string()
    }

    fn edit(&self, path: &str, value: Value) -> (u16, String) {
        self.server.post("/edit", &self.body("orc", path, value))
    }

    fn ask(&self, path: &str) -> (u16, String) {
        self.server.post(path, &json!({ "game": self.game }).to_string())
    }

    fn cast(&self) -> Value {
        serde_json::from_str(&self.ask("/outline").1).unwrap()
    }

    fn orc(&self) -> Value {
        named(&self.cast()["personalities"], "name", "orc")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.server.folder.path().join(name)).unwrap()
    }
}

fn named(list: &Value, key: &str, name: &str) -> Value {
    let found = list.as_array().unwrap().iter().find(|it| it[key] == name);
    found.unwrap_or_else(|| panic!("no {name} in {list}")).clone()
}

fn field(outline: &Value, part: &str, label: &str) -> Value {
    named(&named(&outline["parts"], "title", part)["fields"], "label", label)
}

#[test]
fn edits_are_in_play_at_once_and_saving_changes_no_other_byte() {
    let editor = Editor::open(&[("cast/orc.toml", ORC)]);
    assert_eq!(editor.edit("stats.health", json!(70)).0, 200);
    assert_eq!(editor.edit("stats.health", json!(75.5)).0, 200);
    assert_eq!(editor.edit("behaviors.doze.score.0", json!("0.1 * self.health_share")).0, 200);
    assert!(editor.server.step(&editor.game, 60).1.contains("0.1 * self.health_share"));
    assert_eq!(editor.read("cast/orc.toml"), ORC);

    assert_eq!(editor.ask("/save").0, 200);
    assert_eq!(editor.read("cast/orc.toml"), ORC.replace("60", "75.5").replace("0.5", "0.1"));
    assert_eq!(editor.cast()["unsaved"], json!([]));
}

#[test]
fn without_the_key_a_page_can_look_but_not_change_or_save() {
    let editor = Editor::open(&[("cast/orc.toml", ORC)]);
    editor.edit("stats.health", json!(70));
    let (server, body) = (&editor.server, editor.body("orc", "stats.health", json!(1)));
    let other = Server::start().key;
    for key in ["", &other, &server.key[..31], &format!("{}0", server.key)] {
        for path in ["/edit", "/save", "/discard"] {
            assert_eq!(server.post_with(key, path, &body).0, 403, "{path} with {key}");
        }
    }
    let (status, outline) = server.post_with("", "/outline", &body);
    assert!(status == 200 && !outline.contains(&server.key));
    assert_eq!(field(&editor.orc(), "stats", "health")["value"], 70);
    assert_eq!(editor.read("cast/orc.toml"), ORC);
}

#[test]
fn nothing_outside_the_casts_folder_is_written() {
    let editor = Editor::open(&[("cast/orc.toml", ORC), ("other.toml", ORC)]);
    let absolute = editor.server.folder.path().join("other");
    for name in ["../other", "other", "../game", absolute.to_str().unwrap()] {
        let body = editor.body(name, "stats.health", json!(1));
        assert_eq!(editor.server.post("/edit", &body).0, 422, "{name}");
    }
    assert_eq!(editor.ask("/save").0, 200);
    assert_eq!(editor.read("other.toml"), ORC);
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_casts_folder_is_not_followed() {
    let mut editor = Editor::open(&[("cast/orc.toml", ORC), ("other.toml", ORC)]);
    std::os::unix::fs::symlink("../other.toml", editor.server.folder.path().join("cast/imp.toml"))
        .unwrap();
    editor.game = editor.server.join();
    editor.edit("stats.health", json!(1));
    assert_eq!(editor.server.post("/edit", &editor.body("imp", "stats.health", json!(1))).0, 200);
    let (status, why) = editor.ask("/save");
    assert!(status == 422 && why.contains("outside the cast's folder"), "{why}");
    assert_eq!([editor.read("other.toml"), editor.read("cast/orc.toml")], [ORC, ORC]);
}

#[test]
fn a_scenario_with_no_cast_has_nothing_to_write_to() {
    let server = Server::start();
    let editor = Editor { game: server.join(), server };
    assert_eq!(editor.server.post("/edit", &editor.body("walker", "cost", json!(2))).0, 422);
    assert_eq!(editor.ask("/save").0, 422);
}

#[test]
fn a_bad_value_is_refused_with_its_cause_and_the_others_stay() {
    let editor = Editor::open(&[("cast/orc.toml", ORC)]);
    editor.edit("stats.health", json!(70));
    let bad = [
        ("body.radius", json!(-1), "must be a number above 0"),
        ("behaviors.doze.score.0", json!("self.helth"), "self.health"),
        ("behaviors.doze.score.0", json!("1\"]\n[x"), "formula"),
        ("stats", json!({ "a": 1 }), "not a key and a value"),
    ];
    for (path, value, words) in bad {
        let (status, why) = editor.edit(path, value);
        assert!(status == 422 && why.contains(words), "{why}");
    }
    editor.ask("/save");
    assert_eq!(editor.read("cast/orc.toml"), ORC.replace("60", "70"));
}

#[test]
fn unsaved_values_outlast_a_restart_until_they_are_discarded() {
    let mut editor = Editor::open(&[("cast/orc.toml", ORC)]);
    editor.edit("stats.health", json!(70));
    editor.game = editor.server.join();
    assert_eq!(field(&editor.orc(), "stats", "health")["value"], 70);
    editor.ask("/discard");
    assert_eq!(field(&editor.orc(), "stats", "health")["value"], 60);
}

#[test]
fn a_file_that_is_edited_meanwhile_keeps_its_own_changes() {
    let editor = Editor::open(&[("cast/orc.toml", ORC)]);
    editor.edit("stats.health", json!(70));
    editor.edit("behaviors.doze.score.0", json!("0.4"));
    editor.edit("behaviors.glare.weight", json!(2));
    // The factor moves to another index, and the behavior goes.
    let edited = ORC.replace("[\"0.5", "[\"1\", \"0.5").replace("glare", "stare");
    editor.server.save("cast/orc.toml", &edited);
    assert_eq!(editor.ask("/save").0, 200);
    assert_eq!(editor.read("cast/orc.toml"), edited.replace("60", "70"));
}

#[test]
fn an_inherited_value_is_saved_in_the_child_alone() {
    let editor = Editor::open(&[("cast/base.toml", ORC), ("cast/orc.toml", "extends = 'base'\n")]);
    assert_eq!(field(&editor.orc(), "stats", "health")["file"], "base.toml");
    editor.edit("stats.health", json!(70));
    editor.ask("/save");
    assert_eq!(editor.read("cast/base.toml"), ORC);
    assert_eq!(editor.read("cast/orc.toml"), "extends = 'base'\n\n[stats]\nhealth = 70\n");
}

#[test]
fn defaults_are_shown_in_the_games_units() {
    let mut editor = Editor::open(&[("cast/orc.toml", ORC)]);
    editor.server.save("game.toml", "units_per_meter = 10");
    editor.game = editor.server.join();
    let radius = field(&editor.orc(), "body", "radius");
    assert_eq!((radius["value"].as_f64(), &radius["file"]), (Some(4.0), &Value::Null));
}

#[test]
fn each_number_that_the_editor_offers_for_the_boss_can_be_set() {
    let read = |name: &str| {
        fs::read_to_string(format!(
            "{}/../../examples/boss/cast/{name}.toml",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap()
    };
    let (warden, routines) = (read("warden"), read("_routines"));
    let editor = Editor::open(&[
        ("cast/orc.toml", &warden),
        ("cast/_routines.toml", &routines),
        ("cast/imp.toml", ""),
    ]);
    let orc = editor.orc();
    let duel = named(&orc["behaviors"], "title", "duel");
    assert_eq!(duel["children"][0]["children"][1]["children"][1]["step"], 2);
    assert_eq!(duel["children"][1]["step"], 3);
    assert_eq!(orc["reactions"][1]["starts"], "stumble");

    let list = |it: &Value| it.as_array().unwrap().clone();
    let mut nodes = [list(&orc["parts"]), list(&orc["reactions"]), vec![duel]].concat();
    let mut count = 0;
    while let Some(node) = nodes.pop() {
        nodes.extend(list(&node["children"]));
        for field in list(&node["fields"]).iter().filter(|it| !it["value"].is_string()) {
            let keys = Vec::from_iter(
                list(&field["keys"]).iter().map(|it| it.as_str().unwrap().to_owned()),
            );
            let (status, why) = editor.edit(&keys.join("."), field["value"].clone());
            assert_eq!(status, 200, "{keys:?}: {why}");
            editor.ask("/discard");
            count += 1;
        }
    }
    assert!(count > 50, "{count}");
}
