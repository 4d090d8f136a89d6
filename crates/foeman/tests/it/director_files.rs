//! Reading director files, and what holds for any that is read.

use foeman::nav::Wall;
use foeman::*;
use proptest::prelude::*;

use crate::kit::{Play, at, cast, rectangle};
use crate::room::{KINDS, compile, ruled};

/// Something of everything.
const WHOLE: &str = "
attack_tokens.melee = 2
herds = true
pacing = { relax = 3, damage = 9 }
spawn_points = [[22, 3], [-20, -20]]
spawning = { most_alive = 20, remove_after = 1 }
waves = [{ spawn = { grunt = 8, flyer = 6 } }, { budget = 14, left = 6, rounds = 3 }]
drops.kit.chance = 0.5
objectives = { hunt.weight = 4, hold.at = [15, 15] }
squads.file.who.can = 'walk'
choosing = { rest = 1, at_once = 2 }
tactics = { swarm = {}, dart = {}, flank = {}, surround = {}, advance = {}, retreat = {} }
";

#[test]
fn a_fault_is_pointed_at_with_a_way_out() {
    let cases = [
        ("attack_token = 1", "attack_token", "did you mean `attack_tokens`?"),
        ("attack_tokens.mele = 1", "mele", "did you mean `melee`?"),
        ("attack_tokens = -1", "-1", "a whole number from 0"),
        ("herds = 'yes'", "'yes'", "`true`, `false` or a table"),
        ("pacing.peak_at = 0.2", "0.2", "lower `calm_at`"),
        ("waves = [{ spawn.grunts = 2 }]", "grunts", "did you mean `grunt`?"),
        ("waves = [{ budget = 5, who.tags = 'ligth' }]", "'ligth'", "did you mean `light`?"),
        ("waves = [{ budget = 5, who.can = 'flu' }]", "'flu'", "did you mean `fly`?"),
        ("waves = [{ odds = 0.5 }]", "0.5", "without a `budget`"),
        ("waves = [{ when = 'self.health' }]", "self.health", "has no meaning here"),
        ("waves = [{ when = 'player.helth' }]", "player.helth", "did you mean `player.health`?"),
        ("spawn_points = [3, 4]", "[3, 4]", "write `[[x, z], ...]`"),
        ("spawn_points = 'gate'", "'gate'", "the level has no markers"),
        ("zone = [[0, 0], [1, 1]]", "[[0, 0], [1, 1]]", "needs 3 corners"),
        ("objectives.gate.at = [1, 1]", "[1, 1]", "check its `type`"),
        ("squads.a.size = 1", "1", "2 to 64 members"),
        ("tactics.swram = {}", "swram", "did you mean `swarm`?"),
        ("tactics.dart.roles.darters.count = 1.5", "1.5", "whole numbers"),
        ("tactics.dart.phases = [{ moves.darter = 'hold' }]", "darter", "did you mean `darters`?"),
        ("tactics.dart.phases = [{ moves.darters = 'mil' }]", "'mil'", "did you mean `mill`?"),
        ("tactics.dart.phases = []", "[]", "`phases` is empty"),
    ];
    for (text, fault, words) in cases {
        let error = compile(&format!("\n{text}"), &cast(KINDS)).unwrap_err();
        assert_eq!(
            (error.file(), error.line(), error.text()),
            (Some("room.toml"), Some(2), Some(fault))
        );
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn markers_stand_for_points_and_outlines_and_are_kept_with_the_text() {
    let mut markers = Markers::default();
    let hall = [at(-9.0, -9.0), at(30.0, -9.0), at(30.0, 9.0), at(-9.0, 9.0)];
    markers.add("hall", at(0.0, 0.0), &hall).add("vent", at(20.0, 5.0), &[]).add(
        "other",
        DVec3::ONE,
        &[],
    );
    let mut play = Play::of(&[], KINDS);
    let text = "zone = 'hall'\nspawn_points = 'vent'\nwaves = [{ spawn.grunt = 1 }]";
    let first = Director::from_text("hall.toml", text, play.world.cast(), &markers).unwrap();
    let again = Director::from_text(first.name(), first.text(), play.world.cast(), first.markers())
        .unwrap();
    assert_eq!((again.name().as_str(), again.markers().iter().count()), ("hall", 2));
    play.world.add_director(&again).unwrap();
    play.player(0.0, 0.0);
    play.step();
    assert!(play.at(play.view().members()[0]).distance(at(20.0, 5.0)) < 0.1);
}

#[test]
fn the_reference_in_the_docs_is_the_generated_one() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/director-reference.md");
    let page = format!(
        "# Director reference\n\nEvery key and input of a director file. [The director](director.md) explains how they fit together.\n\
         A default in metres is scaled by `units_per_meter`. This page is generated:\n\
         `UPDATE_REFERENCE=1 cargo test -p foeman reference` writes it.\n\n{}",
        Director::reference()
    );
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    let found = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(found == page, "run with UPDATE_REFERENCE=1");
}

#[test]
fn the_examples_in_the_manual_are_read_without_fault() {
    let tags =
        "tags = ['heavy', 'officer', 'generator']\nstats = ['ammo']\n[behavior_types.ritual]";
    let cast = cast(&[KINDS[0], KINDS[1], ("_declarations", tags)]);
    let page = include_str!("../../../../docs/director.md").replace("\r\n", "\n");
    let blocks = page.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
    let files: Vec<_> = blocks.filter(|block| !block.starts_with("# cast/")).collect();
    assert!(files.len() >= 6);
    files.iter().for_each(|text| drop(compile(text, &cast).unwrap()));
}

#[test]
fn defaults_and_built_in_tactics_play_the_same_in_pixels() {
    let story = |scale: f64| {
        let flyer = "flight = {}\nsenses.field_of_view = 360\nweapons.a = {}\nbehaviors.a.type = 'use_weapon'";
        let cast = Cast::from_texts(
            [("flyer", flyer)],
            &CastOptions::default().with_units_per_meter(scale),
        )
        .unwrap();
        let floors = vec![rectangle([-30.0, -30.0, 30.0, 30.0].map(|it| it * scale))];
        let level = Level::from_plan(&Plan::new(floors)).unwrap();
        let mut play = Play::new(World::new(level, cast, Settings::default()));
        play.direct("tactics.swarm = {}");
        let hero = play.player(0.0, 0.0);
        let flyers: Vec<_> = (0..5)
            .map(|nth| play.spawn("flyer", -15.0 * scale, 1.5 * scale * f64::from(nth)))
            .collect();
        play.until(12.0, |play| ruled!(play, Act::TacticPhase { .. }).len() == 2);
        flyers.iter().map(|&id| play.gap(id, hero)).sum::<f64>() / (5.0 * scale)
    };
    let (metres, pixels) = (story(1.0), story(64.0));
    assert!(metres > 7.0 && (metres - pixels).abs() < 0.01, "{metres} and {pixels}");
}

#[test]
fn a_cast_that_loses_a_waves_personality_leaves_it_out_and_says_so() {
    let (mut play, _) =
        Play::room(&[], "waves = [{ spawn.flyer = 1, time = 1 }, { spawn.grunt = 1 }]");
    play.world.set_cast(cast(&KINDS[..1])).unwrap();
    play.until(5.0, |play| ruled!(play, Act::Entered { .. }).len() == 1);
    assert!(matches!(ruled!(play, Act::SpawnAbandoned { .. })[0].2, Reason::Failed { .. }));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6,
        rng_seed: proptest::test_runner::RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Agents are killed, removed, ordered and hurt at random while a whole director runs.
    #[test]
    fn whatever_happens_all_that_starts_ends_once_and_a_clone_agrees(
        seed in 0..1000u64,
        walls in prop::collection::vec((-25.0..25.0, 4.0..25.0, 1.0..9.0), 0..5),
        mishaps in prop::collection::vec((0..5usize, 0..64usize), 60),
    ) {
        let walls = walls.iter().map(|&(x, z, size)| Wall::new(rectangle([x, z, x + size, z + 1.0])));
        let floors = vec![rectangle([-30.0, -30.0, 30.0, 30.0])];
        let level = Level::from_plan(&Plan::new(floors).with_walls(walls)).unwrap();
        let mut play = Play::new(World::new(level, cast(KINDS), Settings::default().with_seed(seed)));
        let (director, hero) = (play.direct(WHOLE), play.player(0.0, 0.0));
        for (nth, (mishap, victim)) in mishaps.into_iter().enumerate() {
            let members = play.view().members();
            if let Some(&id) = members.get(victim % members.len().max(1)) {
                match mishap {
                    0 => drop(play.world.kill(id)),
                    1 => drop(play.world.remove(id)),
                    2 => drop(play.world.order(id, Trip::to(at(5.0, -5.0)))),
                    3 => drop(play.world.hurt(id, &Hurt::new(70.0).by(hero).with_stagger(0.5))),
                    _ => play.world.hurt(hero, &Hurt::new(3.0)).unwrap(),
                }
            }
            play.run_with(0.5, |play| play.walk(hero, if nth % 20 < 10 { 3.0 } else { -3.0 }, 0.0));
            prop_assert!(play.view().tokens().all(|it| it.holders.len() <= 2) && play.view().members().len() <= 20);
        }
        let mut twin = play.world.clone();
        for _ in 0..90 {
            twin.step(play.tick).unwrap();
            prop_assert_eq!(play.step(), twin.take_events().collect::<Vec<_>>());
        }
        play.world.remove_director(director).unwrap();
        play.close();
        let pairs = [
            (ruled!(play, Act::TokenGranted { .. }), ruled!(play, Act::TokenReturned { .. })),
            (ruled!(play, Act::TacticStarted { .. }), ruled!(play, Act::TacticEnded { .. })),
            (ruled!(play, Act::SquadFormed { .. }), ruled!(play, Act::SquadDisbanded { .. })),
            (ruled!(play, Act::ObjectiveOpened { .. }), ruled!(play, Act::ObjectiveClosed { .. })),
        ];
        prop_assert!(pairs.iter().all(|(starts, ends)| !starts.is_empty() && starts.len() == ends.len()));
    }
}
