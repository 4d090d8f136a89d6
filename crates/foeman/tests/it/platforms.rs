//! Ferries and lifts.

use foeman::nav::{Chunk, ChunkId, Platform};
use foeman::*;

use crate::kit::*;

const FIGHTER: &str =
    "senses.field_of_view = 360\nweapons.axe = {}\nbehaviors.hack.type = 'use_weapon'";

/// Two floors 10 apart, the second at this height, and a deck between them.
fn ferry(top: f64) -> (Play, ChunkId) {
    let mut level =
        blocks(&[[0.0, -1.0, 0.0, 10.0, 0.0, 10.0], [20.0, -1.0, 0.0, 30.0, top, 10.0]]);
    let route = vec![at(11.5, 5.0), DVec3::new(18.5, top, 5.0)];
    let id =
        level.add_chunk(Chunk::Platform(Platform::new(DVec2::splat(3.0), route, 2.0))).unwrap();
    (Play::untuned(level, &[("walker", ""), ("fighter", FIGHTER)], 1), id)
}

#[test]
fn walkers_wait_share_the_deck_and_are_never_over_the_pit_without_it() {
    for top in [0.0, 4.0] {
        let (mut play, deck) = ferry(top);
        let party = [3.0, 5.0, 7.0].map(|z| {
            let it = play.put("walker", [2.0, 0.0, z]);
            play.world.order(it, Trip::to(DVec3::new(26.0, top, z))).unwrap();
            it
        });
        let mut most_aboard = 0;
        play.run_with(45.0, |play| {
            let deck = play.world.platform_at(deck).unwrap();
            let aboard =
                party.map(|it| play.at(it)).into_iter().filter(|at| (10.1..19.9).contains(&at.x));
            let offsets = Vec::from_iter(aboard.map(|at| (at - deck).abs()));
            assert!(offsets.iter().all(|it| it.max_element() <= 1.5 && it.y < 0.01), "{offsets:?}");
            most_aboard = most_aboard.max(offsets.len());
        });
        assert_eq!(play.outcomes(), [OrderOutcome::Arrived; 3]);
        assert!(most_aboard >= 2);
    }
}

#[test]
fn a_ride_survives_saves() {
    let (mut play, _) = ferry(4.0);
    let it = play.put("walker", [8.0, 0.0, 5.0]);
    play.world.order(it, Trip::to(DVec3::new(24.0, 4.0, 5.0))).unwrap();
    play.run_beside_saves(10.0);
    assert_eq!(play.outcomes(), [OrderOutcome::Arrived]);
}

#[test]
fn a_fighter_boards_to_strike_a_player_who_rides() {
    let (mut play, deck) = ferry(0.0);
    let foe = play.put("fighter", [6.0, 0.0, 5.0]);
    let hero = play.player(12.5, 5.0);
    let mut blows_under_way = 0;
    for _ in 0..900 {
        let deck = play.world.platform_at(deck).unwrap();
        play.world.report(hero, deck + DVec3::X).unwrap();
        let has_struck = play.step().iter().any(|it| matches!(it, Event::Attack(_)));
        blows_under_way += usize::from(has_struck && (12.0..18.0).contains(&play.at(foe).x));
    }
    assert!(blows_under_way >= 3, "{blows_under_way}");
}
