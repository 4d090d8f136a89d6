//! Waves, spawn points, the handshake, cleaning up, drops and pacing.

use foeman::*;

use crate::kit::{Play, TICK, at};
use crate::room::{GRUNT, compile, ruled};

const POINT: &str = "spawn_points = [[20, 0]]\n";

fn entered(play: &Play) -> Vec<(f64, AgentId, &Reason)> {
    ruled!(play, Act::Entered { agent, .. } => *agent)
}

fn homes(play: &mut Play, seconds: f64) -> Vec<DVec3> {
    let mut places = Vec::new();
    for _ in 0..(seconds / TICK) as usize {
        for event in play.step() {
            places.extend(if let Event::Spawned { agent, .. } = event {
                Some(play.at(agent))
            } else {
                None
            });
        }
    }
    places
}

#[test]
fn waves_start_by_clearance_by_time_by_signal_and_by_formula() {
    let waves = "waves = [
        { spawn.grunt = 2 },
        { spawn.grunt = 1 },
        { name = 'late', spawn.flyer = 1, time = 12 },
        { name = 'ambush', spawn.flyer = 1, on = 'lever' },
        { name = 'mercy', spawn.flyer = 1, when = 'player.health < 30' },
    ]";
    let (mut play, hero) = Play::room(&[], &format!("{POINT}{waves}"));
    play.run(5.0);
    play.kill_all();
    play.run(10.0);
    assert!(play.world.signal("levre").unwrap_err().to_string().contains("did you mean `lever`?"));
    play.world.signal("lever").unwrap();
    play.run(2.0);
    play.world.set_stat(hero, "health", 20.0).unwrap();
    play.run(1.0);
    let started = ruled!(play, Act::WaveStarted { wave, .. } => wave.as_str());
    let found: Vec<_> = started.iter().map(|it| (it.1, it.0.round())).collect();
    assert_eq!(
        found,
        [("wave 1", 0.0), ("wave 2", 7.0), ("late", 12.0), ("ambush", 15.0), ("mercy", 17.0)]
    );
    assert!(matches!(started[1].2, Reason::Cleared { left: 0, .. }));
    assert!(matches!(started[3].2, Reason::Signal { signal, .. } if signal == "lever"));
    assert!(!play.view().is_finished());
    play.kill_all();
    play.run(0.2);
    assert!(play.view().is_finished() && ruled!(play, Act::WavesFinished).len() == 1);
}

#[test]
fn an_alarm_calls_in_a_wave() {
    let mut play =
        Play::of(&[], &[("grunt", GRUNT), ("sentry", "[behaviors.shout]\ntype = 'raise_alarm'")]);
    play.direct("waves = [{ spawn.grunt = 2, on = 'alarm' }]");
    play.spawn("sentry", 5.0, 0.0);
    play.run(3.0);
    assert!(entered(&play).is_empty());
    play.player(0.0, 0.0);
    play.until(6.0, |play| entered(play).len() == 2);
}

#[test]
fn a_budget_is_spent_by_cost_and_the_cap_holds_the_rest_back() {
    let brute = format!("cost = 4\n{}", GRUNT.replace("light", "heavy"));
    let mut play = Play::of(&[], &[("grunt", GRUNT), ("brute", &brute)]);
    play.direct(&format!("{POINT}spawning.most_alive = 3\nwaves = [{{ budget = '12 + 8 * waves', rounds = 2, every = 0 }}]"));
    let mut beat = 0;
    play.run_with(40.0, |play| {
        assert!(play.world.poses().count() <= 3);
        beat += 1;
        if beat % 30 == 0 {
            play.kill_all();
        }
    });
    let cost = |(kind, count): &(Name, u32)| count * if kind == "brute" { 4 } else { 1 };
    let rounds = ruled!(play, Act::WaveStarted { spawns, .. } => spawns);
    assert_eq!(rounds.iter().map(|it| it.1.iter().map(cost).sum()).collect::<Vec<u32>>(), [12, 20]);
    assert_eq!(
        entered(&play).len() as u32,
        rounds.iter().flat_map(|it| it.1).map(|it| it.1).sum::<u32>()
    );
    assert!(matches!(ruled!(play, Act::WaveHeld { .. })[0].2, Reason::AtCap { alive: 3, .. }));
}

/// A block of wall, a sealed room round (-20, 0), and a slot 0.5 wide round (0, 22).
const HAZARDS: [[f64; 4]; 7] = [
    [18.0, 18.0, 24.0, 24.0],
    [-24.0, -4.0, -23.0, 4.0],
    [-17.0, -4.0, -16.0, 4.0],
    [-24.0, -4.0, -16.0, -3.0],
    [-24.0, 3.0, -16.0, 4.0],
    [-3.0, 18.0, -0.25, 26.0],
    [0.25, 18.0, 3.0, 26.0],
];

#[test]
fn points_in_a_wall_a_sealed_room_or_a_narrow_pocket_are_rejected_with_reasons() {
    let director = |more: &str| {
        format!(
            "spawn_points = [[21, 21], [-20, 0], [0, 22]{more}]\nwaves = [{{ spawn.grunt = 6 }}]"
        )
    };
    let rejections = |play: &Play| {
        let reasons: Vec<_> =
            ruled!(play, Act::SpawnPointRejected { .. }).iter().map(|it| it.2).collect();
        assert!(matches!(
            reasons[..],
            [Reason::InWall, Reason::Unreachable, Reason::TooNarrow { radius: 0.4, .. }]
        ));
    };

    let (mut play, _) = Play::room(&HAZARDS, &director(", [0, -20]"));
    let places = homes(&mut play, 3.0);
    assert!(
        places.len() == 6 && places.iter().all(|it| it.distance(at(0.0, -20.0)) < 4.1),
        "{places:?}"
    );
    rejections(&play);

    let (mut play, _) = Play::room(&HAZARDS, &director(""));
    assert!(homes(&mut play, 5.0).is_empty());
    rejections(&play);
    let said = ruled!(play, Act::NoSpawnPoint { .. });
    assert!(matches!(said[..], [(_, _, Reason::AllRejected { points: 3, .. })]));
}

#[test]
fn a_point_out_of_sight_is_preferred_and_what_spawns_there_finds_the_player() {
    let director =
        "spawn_points = [[-20, 0], [20, 0], [0, 20]]\nwaves = [{ spawn.grunt = 8, every = 0 }]";
    let (mut play, _) = Play::room(&[[12.0, -8.0, 13.0, 8.0]], director);
    let places = homes(&mut play, 0.5);
    assert!(places.len() == 8 && places.iter().all(|it| it.x > 15.0), "{places:?}");
    assert!(
        places
            .iter()
            .enumerate()
            .all(|(nth, a)| places[..nth].iter().all(|b| a.distance(*b) > 0.8))
    );
    play.until(15.0, |play| !play.attacks().is_empty());
}

#[test]
fn with_no_points_given_it_finds_hidden_ground_that_leads_to_the_player() {
    let (mut play, _) = Play::room(&HAZARDS, "waves = [{ spawn.grunt = 10 }]");
    let places = homes(&mut play, 3.0);
    assert!(places.len() == 10 && places.iter().all(|it| it.length() > 10.0), "{places:?}");
    play.until(25.0, |play| play.view().members().iter().all(|&id| play.at(id).length() < 5.0));
}

#[test]
fn the_game_can_refuse_a_spawn_or_leave_it_unanswered() {
    let director = "spawn_points = [[20, 0], [-20, 0], [0, 20]]\nspawning.ask = true\nwaves = [{ spawn.grunt = 1 }]";
    let (mut play, _) = Play::room(&[], director);
    let asked = |play: &Play| {
        ruled!(play, Act::SpawnProposed { ticket, at, .. } => (*ticket, *at))
            .iter()
            .map(|it| it.1)
            .collect::<Vec<_>>()
    };
    play.until(1.0, |play| asked(play).len() == 1);
    play.world.answer_spawn(asked(&play)[0].0, false).unwrap();
    assert!(play.until(4.0, |play| asked(play).len() == 3) >= 2.0);
    let [first, second, third] = asked(&play)[..] else { unreachable!() };
    assert!(
        first.1 != second.1
            && second.1 != third.1
            && third.1 != first.1
            && entered(&play).is_empty()
    );
    assert!(matches!(play.world.answer_spawn(second.0, true), Err(WorldError::NoSuchProposal)));
    play.world.answer_spawn(third.0, true).unwrap();
    assert!(homes(&mut play, 1.5 * TICK)[0].distance(third.1) < 0.1);
}

#[test]
fn the_dead_that_it_spawned_are_removed_and_the_games_own_are_left() {
    let (mut play, _) = Play::room(
        &[],
        &format!("{POINT}spawning.remove_after = 3\nwaves = [{{ spawn.grunt = 1 }}]"),
    );
    let own = play.spawn("grunt", 9.0, 9.0);
    play.run(1.0);
    play.kill_all();
    let spawned = entered(&play)[0].1;
    let waited = play.until(4.0, |play| play.world.agents().all(|id| id != spawned));
    assert!((3.0..3.2).contains(&waited) && play.world.agents().any(|id| id == own));
    assert_eq!(ruled!(play, Act::Removed { agent, .. } => *agent)[0].1, spawned);
}

#[test]
fn a_drop_table_answers_to_the_players_need() {
    let medkits = |health: f64, cooldown: f64| {
        let items = "items = { medkit = '1 - player.health_share', coin = 'player.health_share' }";
        let (mut play, hero) = Play::room(
            &[],
            &format!("[drops.help]\nwho.can = 'walk'\ncooldown = {cooldown}\n{items}"),
        );
        play.world.set_stat(hero, "health", health).unwrap();
        play.block("grunt", 100, -10.0, 0.0);
        play.block("flyer", 10, -10.0, 20.0);
        play.step();
        play.kill_all();
        play.step();
        let items = play
            .pick(|event| if let Event::Dropped { item, .. } = event { Some(item) } else { None });
        assert_eq!(items.len(), ruled!(play, Act::DropChosen { .. }).len());
        (items.iter().filter(|item| **item == "medkit").count(), items.len())
    };
    assert_eq!(medkits(100.0, 0.0), (0, 100));
    assert!((65..95).contains(&medkits(20.0, 0.0).0));
    assert_eq!(medkits(0.0, 9.0), (1, 1));
}

#[test]
fn pacing_builds_up_peaks_fades_and_relaxes_and_spawns_follow_it() {
    let pacing = "pacing = { sustain = 4, relax = 10, decay = 10, rates.relax = 0.25 }";
    let wave = "waves = [{ spawn.grunt = 1000, every = 1 }]";
    let (mut play, hero) = Play::room(&[], &format!("spawn_points = [[45, 45]]\n{pacing}\n{wave}"));
    play.run_with(10.0, Play::kill_all);
    assert_eq!(play.view().intensities().collect::<Vec<_>>(), [(hero, 0.0)]);
    play.world.hurt(hero, &Hurt::new(40.0)).unwrap();
    play.run_with(25.0, Play::kill_all);

    let stages = ruled!(play, Act::PaceChanged { pace, .. } => *pace);
    let found: Vec<_> = stages.iter().map(|it| (it.1, it.0.round())).collect();
    assert_eq!(
        found,
        [(Pace::Peak, 10.0), (Pace::Fade, 14.0), (Pace::Relax, 18.0), (Pace::BuildUp, 28.0)]
    );
    let during =
        |from: f64, to: f64| entered(&play).iter().filter(|it| (from..to).contains(&it.0)).count();
    let counts = [during(0.0, 9.9), during(10.2, 14.0), during(14.3, 18.0), during(18.3, 28.0)];
    assert!(matches!(counts, [10, 5..=7, 0, 2..=3]), "{counts:?}");
}

#[test]
fn danger_raises_only_the_intensity_of_the_player_who_is_in_it() {
    let (mut play, hero) = Play::room(&[], "");
    let other = play.player(45.0, 45.0);
    play.block("grunt", 4, -4.0, 0.0);
    play.run(10.0);
    let felt: Vec<_> = play.view().intensities().collect();
    assert!(
        felt[0].0 == hero && (0.4..0.7).contains(&felt[0].1) && felt[1] == (other, 0.0),
        "{felt:?}"
    );
}

#[test]
fn each_zone_has_its_own_director_which_wakes_when_a_player_comes() {
    let zone = |name: &str, x: f64| {
        let (west, east) = (x - 20.0, x + 20.0);
        format!(
            "name = '{name}'\nzone = [[{west}, -20], [{east}, -20], [{east}, 20], [{west}, 20]]\nspawn_points = [[{x}, 15]]\nwaves = [{{ spawn.grunt = 2 }}]"
        )
    };
    let (mut play, hero) = Play::room(&[], &zone("hall", -10.0));
    let vault = play.direct(&zone("vault", 30.0));
    play.run(5.0);
    assert_eq!((entered(&play).len(), play.world.director(vault).unwrap().is_awake()), (2, false));
    play.run_with(10.0, |play| play.walk(hero, 3.0, 0.0));
    play.run(5.0);
    assert_eq!((play.view().is_awake(), play.view().members().len()), (false, 0));
    assert_eq!(play.world.director(vault).unwrap().members().len(), 4);
    assert_eq!(ruled!(play, Act::HandedOver { .. }).len(), 2);
}

#[test]
fn an_edited_director_goes_on_from_where_it_was() {
    let file = |second: u32| {
        format!(
            "{POINT}attack_tokens = 1\nwaves = [{{ spawn.grunt = 3 }}, {{ spawn.grunt = {second} }}]"
        )
    };
    let (mut play, _) = Play::room(&[], &file(1));
    play.run(10.0);
    let id = play.view().id();
    play.world.set_director(id, &compile(&file(5), play.world.cast()).unwrap()).unwrap();
    let before = play.attacks().len();
    play.run(5.0);
    assert!(entered(&play).len() == 3 && play.attacks().len() > before);
    play.kill_all();
    play.run(5.0);
    assert_eq!(entered(&play).len(), 8);
    play.world.remove_director(id).unwrap();
    play.step();
    assert_eq!(
        ruled!(play, Act::TokenGranted { .. }).len(),
        ruled!(play, Act::TokenReturned { .. }).len()
    );
    assert!(matches!(play.world.remove_director(id), Err(WorldError::NoSuchDirector)));
}
