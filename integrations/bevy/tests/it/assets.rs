//! Casts, directors and levels as assets, edited well and badly.

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_foeman::foeman::limits::FILE_SIZE;
use bevy_foeman::{
    Agent, Attacked, BadFile, Director, Foeman, FoemanPlugin, FoemanSetup, GameMoved, Refused,
    Reloaded, Space,
};
use bevy_math::{Vec3, vec3};

use crate::stage::{ORC, Stage, WAVES, add_clock, floor, wait};

const BRUTE: &str = "extends = 'orc'\nstats.health = 90";

fn next_damage(stage: &mut Stage) -> f64 {
    stage.gather::<Attacked>(3.0)[0].blow.damage
}

fn personalities(stage: &mut Stage) -> Vec<String> {
    stage.foeman().cast().personalities().map(|it| it.name().to_string()).collect()
}

/// A brute, which inherits its axe, is fighting the hero.
fn brawl() -> (Stage, Entity) {
    let mut stage =
        Stage::new(Space::ThreeD, &[("cast/orc.toml", ORC), ("cast/brute.toml", BRUTE)]);
    let brute = stage.spawn(Agent::new("brute"), Vec3::X);
    stage.add_hero(Vec3::ZERO);
    assert_eq!(next_damage(&mut stage), 5.0);
    (stage, brute)
}

#[test]
fn an_edit_to_a_parent_reaches_the_living_child_without_resetting_it() {
    let (mut stage, brute) = brawl();
    let id = stage.id(brute);
    stage.foeman().set_stat(id, "health", 33.0).unwrap();
    stage.write("cast/orc.toml", ORC.replace("damage = 5", "damage = 7"));
    assert_eq!(stage.next::<Reloaded>().path, "cast".into());
    assert_eq!(next_damage(&mut stage), 7.0);
    assert_eq!(stage.id(brute), id);
    assert_eq!(stage.foeman().stat(id, "health").unwrap(), 33.0);
}

#[test]
fn a_bad_edit_is_reported_once_with_its_place_and_the_old_cast_plays_on() {
    let (mut stage, _) = brawl();
    stage.write("cast/orc.toml", ORC.replace("damage = 5", "dammage = 9"));
    let error = stage.complaint();
    assert_eq!((error.file(), error.line()), (Some("cast/orc.toml"), Some(3)));
    assert!(error.to_string().contains("did you mean `damage`"), "{error}");
    assert!(stage.gather::<BadFile>(1.0).is_empty());
    assert_eq!(next_damage(&mut stage), 5.0);

    stage.write("cast/orc.toml", ORC.replace("damage = 5", "damage = 9"));
    stage.next::<Reloaded>();
    assert_eq!(next_damage(&mut stage), 9.0);
}

#[test]
fn files_that_are_not_text_or_are_too_large_are_refused() {
    let (mut stage, _) = brawl();
    stage.write("cast/orc.toml", b"a = '\xff'");
    assert!(stage.complaint().to_string().contains("UTF-8"));
    stage.write("cast/orc.toml", vec![b'#'; 4 * FILE_SIZE as usize]);
    assert!(stage.complaint().to_string().contains("limit"));
    assert_eq!(next_damage(&mut stage), 5.0);
}

#[test]
fn a_cast_is_the_toml_files_of_its_own_folder_in_any_case_and_encoding() {
    let texts = [
        ("cast/orc.toml", "\u{feff}stats.health = 1\r\n"),
        ("cast/imp.TOML", ""),
        ("cast/.#orc.toml", "junk"),
        ("cast/notes.txt", "junk"),
        ("cast/old/rat.toml", "junk"),
    ];
    let mut stage = Stage::new(Space::ThreeD, &texts);
    assert_eq!(personalities(&mut stage), ["imp", "orc"]);

    stage.open(FoemanSetup::new("cast", floor(Space::ThreeD)).with_cast_files(["orc.toml"]));
    assert_eq!(personalities(&mut stage), ["orc"]);
}

#[test]
fn a_new_file_lets_in_the_entity_that_waited_for_it_and_cannot_go_while_that_lives() {
    let mut stage = Stage::usual();
    let brute = stage.spawn(Agent::new("brute"), Vec3::X);
    assert_eq!(stage.next::<Refused>().entity, brute);
    stage.write("cast/brute.toml", BRUTE);
    wait(&mut stage.app, |world| world.resource::<Foeman>().id(brute).is_ok());

    stage.delete("cast/brute.toml");
    assert!(stage.complaint().message().contains("no `brute`"));
    assert_eq!(personalities(&mut stage), ["brute", "orc"]);
}

#[test]
fn a_game_that_starts_with_a_bad_cast_begins_when_that_is_put_right() {
    let mut stage = Stage::bare(Space::ThreeD, &[("cast/orc.toml", "extends = 'ogre'")]);
    let orc = stage.spawn(Agent::new("orc"), Vec3::X);
    stage.app.insert_resource(FoemanSetup::new("cast", floor(Space::ThreeD)));
    assert_eq!(stage.complaint().line(), Some(1));
    assert!(!stage.app.world().contains_resource::<Foeman>());
    stage.write("cast/orc.toml", ORC);
    wait(&mut stage.app, |world| world.contains_resource::<Foeman>());
    assert!(stage.foeman().id(orc).is_ok());
}

#[test]
fn what_is_missing_or_outside_the_assets_is_named() {
    let texts =
        [("cast/orc.toml", ORC), ("empty/notes.txt", ""), ("bad.map", "type octile\nheight x")];
    let level = || floor(Space::ThreeD);
    for (setup, file) in [
        (FoemanSetup::new("casts", level()), "casts"),
        (FoemanSetup::new("empty", level()), "empty"),
        (FoemanSetup::new("cast", level()).with_cast_files(["imp.toml"]), "cast/imp.toml"),
        (FoemanSetup::from_level_file("cast", "keep.map"), "keep.map"),
        (FoemanSetup::from_level_file("cast", "bad.map"), "bad.map"),
        (FoemanSetup::from_level_file("cast", "../keep.map"), "../keep.map"),
    ] {
        let mut stage = Stage::bare(Space::ThreeD, &texts);
        stage.app.insert_resource(setup);
        let error = stage.complaint();
        assert_eq!(error.file(), Some(file), "{error}");
        assert_eq!(error.message().contains("not inside"), file.starts_with(".."), "{error}");
        assert!(stage.gather::<BadFile>(0.2).is_empty());
        assert!(!stage.app.world().contains_resource::<Foeman>());
    }
    for file in ["wave.toml", "../waves.toml"] {
        let mut stage = Stage::usual();
        stage.spawn(Director::new(file), Vec3::ZERO);
        assert_eq!(stage.complaint().file(), Some(file));
    }
}

#[test]
fn an_app_without_assets_is_told_what_it_lacks() {
    let mut app = App::new();
    add_clock(&mut app);
    app.add_plugins(FoemanPlugin::default())
        .insert_resource(FoemanSetup::new("cast", floor(Space::ThreeD)))
        .update();
    let complaint = app.world_mut().resource_mut::<Messages<BadFile>>().drain().next().unwrap();
    assert!(complaint.error.to_string().contains("AssetPlugin"));
}

#[test]
fn a_tiled_map_brings_its_tileset_and_lends_its_markers_to_a_director() {
    let map = r#"<map orientation="orthogonal" width="4" height="3" tilewidth="4" tileheight="4">
        <tileset firstgid="1" source="../tiles/stone.tsx"/>
        <layer name="Walls" width="4" height="3"><data encoding="csv">0,1,0,0,0,0,0,0,0,0,0,0</data></layer>
        <objectgroup name="Things"><object id="1" name="gate" x="14" y="10"><point/></object></objectgroup>
        </map>"#;
    let tiles = r#"<tileset name="stone" tilewidth="4" tileheight="4" tilecount="1" columns="1"/>"#;
    let waves = "spawn_points = 'gate'\n[[waves]]\nspawn.post = 1";
    let texts = [
        ("maps/a.tmx", map),
        ("tiles/stone.tsx", tiles),
        ("waves.toml", waves),
        ("cast/post.toml", ""),
    ];
    let mut stage = Stage::bare(Space::TwoD, &texts);
    stage.spawn(Director::new("waves.toml"), Vec3::ZERO);
    stage.add_hero(vec3(2.0, -10.0, 0.0));
    stage.open(FoemanSetup::from_level_file("cast", "maps/a.tmx"));
    assert_eq!(stage.foeman().level_file().unwrap().files.len(), 2);
    stage.play(1.0);
    let [post] = stage.agents()[..] else { panic!("not one agent") };
    assert!(stage.at(post).distance(vec3(14.0, -10.0, 0.0)) < 1.0, "{}", stage.at(post));
}

#[test]
fn a_directors_agents_get_entities_and_lose_them_when_it_clears_the_dead_away() {
    let waves = WAVES.replace("[[-15, 10]]", "'gate'\nspawning.game_moves_them = true");
    let mut stage = Stage::new(Space::TwoD, &[("cast/orc.toml", ORC), ("waves.toml", &waves)]);
    let gate = vec3(-15.0, 10.0, 0.0);
    stage.add_hero(Vec3::ZERO);
    let director = stage.direct(Director::new("waves.toml").with_place("gate", gate));
    stage.play(2.0);
    let [slain, other] = stage.agents()[..] else { panic!("not two agents") };
    assert_eq!(stage.get::<Agent>(slain), Some(&Agent::new("orc")));
    assert!(stage.get::<GameMoved>(slain).is_some() && stage.at(slain).distance(gate) < 3.0);

    let id = stage.id(slain);
    stage.foeman().kill(id).unwrap();
    stage.play(0.5);
    assert!(stage.exists(slain));
    stage.play(1.0);
    assert_eq!(stage.agents(), [other]);

    stage.entity(director).insert(Disabled);
    assert_eq!(stage.foeman().directors().count(), 0);
    stage.entity(director).remove::<Disabled>();
    stage.tick();
    assert_eq!(stage.foeman().directors().count(), 1);

    stage.entity(director).despawn();
    let agents = stage.agents();
    assert!(agents.contains(&other));
    stage.tick();
    assert_eq!((stage.foeman().directors().count(), stage.agents()), (0, agents));
}

#[test]
fn an_edited_director_goes_on_from_where_it_was_and_a_bad_edit_changes_nothing() {
    let mut stage = Stage::usual();
    stage.add_hero(Vec3::ZERO);
    let director = stage.direct(Director::new("waves.toml"));
    let id = stage.foeman().director_id(director).unwrap();
    stage.play(2.0);

    stage.write("waves.toml", WAVES.replace("spawn.orc = 1", "spawn.ork = 3"));
    let error = stage.complaint();
    assert_eq!((error.file(), error.line()), (Some("waves.toml"), Some(9)));
    assert_eq!(stage.foeman().director(id).unwrap().director().text(), WAVES);
    stage.write("waves.toml", WAVES);
    stage.next::<Reloaded>();

    stage.write("waves.toml", WAVES.replace("spawn.orc = 1", "spawn.orc = 3"));
    assert_eq!(stage.next::<Reloaded>().path, "waves.toml".into());
    stage.foeman().signal("horn").unwrap();
    stage.play(3.0);
    assert_eq!((stage.foeman().director_id(director).unwrap(), stage.agents().len()), (id, 5));
}

#[test]
fn a_director_that_waits_for_a_personality_starts_when_the_cast_has_it() {
    let waves = WAVES.replace("spawn.orc", "spawn.brute");
    let mut stage = Stage::new(Space::ThreeD, &[("cast/orc.toml", ORC), ("waves.toml", &waves)]);
    let director = stage.spawn(Director::new("waves.toml"), Vec3::ZERO);
    assert!(stage.complaint().message().contains("brute"));
    stage.write("cast/brute.toml", BRUTE);
    wait(&mut stage.app, |world| world.resource::<Foeman>().director_id(director).is_ok());
    assert_eq!(stage.foeman().directors().count(), 1);
}
