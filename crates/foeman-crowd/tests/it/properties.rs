//! What holds in any rooms, with any crowd.

use foeman_crowd::Outcome;

use crate::site::{Dice, PLACINGS, Site, polar};
use crate::stage::{Stage, walker, with};

/// Rooms joined by doors that every body fits, and bodies of mixed size, speed and priority.
fn random_stage(seed: u64) -> Stage {
    let mut dice = Dice::new(seed);
    let (count, room) = (2 + dice.below(3), dice.range(3.5, 8.0));
    let (wall, loops) = (dice.range(0.2, 3.0), dice.range(0.0, 1.0));
    let site = Site::rooms(&mut dice, count, room, wall, (1.05, 2.6), loops);
    let bodies = 2 + dice.below(((count * count) as f64 * room * room / 7.0).min(50.0) as usize);
    let [starts, goals] = [(); 2].map(|()| site.scatter(&mut dice, bodies, 0.5));
    let mut stage =
        Stage::placed(site, PLACINGS[dice.below(4)], [10.0, 30.0, 30.0, 60.0][dice.below(4)]);
    for (start, goal) in starts.into_iter().zip(goals) {
        let def = walker(dice.range(0.25, 0.5), dice.range(2.0, 5.0));
        let def = with(def, |def| def.priority = dice.below(3) as i32);
        let actor = stage.add(&def, start, polar(1.0, dice.range(0.0, 360.0)));
        if dice.below(6) > 0 {
            stage.go(actor, goal);
        }
    }
    stage
}

#[test]
fn every_trip_ends_once_at_its_goal_and_no_body_enters_a_wall_or_another() {
    for seed in 0..200 {
        let mut stage = random_stage(seed);
        stage.run_to_rest(200.0);
        for (i, actor) in stage.actors.iter().enumerate() {
            let expected = vec![Outcome::Arrived; usize::from(actor.goal.is_some())];
            assert_eq!(stage.outcomes(i), expected, "seed {seed}, actor {i}");
        }
        assert_eq!(stage.lawful().restless, 0.0, "seed {seed}");
    }
}

#[test]
fn trips_that_are_cut_short_by_new_ones_still_end_once_each() {
    for seed in 100..110 {
        let (mut stage, mut dice) = (random_stage(seed), Dice::new(seed));
        let mut given: Vec<_> =
            stage.actors.iter().map(|actor| usize::from(actor.goal.is_some())).collect();
        for _ in 0..60 {
            let (actor, goal) = (dice.below(given.len()), stage.site.scatter(&mut dice, 1, 0.5)[0]);
            stage.go(actor, goal);
            given[actor] += 1;
            stage.run(dice.range(0.0, 0.6));
        }
        stage.run_to_rest(200.0);
        assert_eq!(
            stage.actors.iter().map(|actor| actor.endings.len()).collect::<Vec<_>>(),
            given,
            "seed {seed}"
        );
        assert_eq!(stage.lawful().restless, 0.0, "seed {seed}");
    }
}

#[test]
fn a_copy_of_a_crowd_plays_on_exactly_as_the_original() {
    let [mut original, mut copy] = [(); 2].map(|()| random_stage(7));
    original.run(12.0);
    copy.play(12.0, |stage| stage.crowd = stage.crowd.clone());
    assert!(original.actors.iter().zip(&copy.actors).all(|(a, b)| a.track == b.track));
}

#[cfg(feature = "threads")]
#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let play = |threads| {
        let mut dice = Dice::new(9);
        let site = Site::rooms(&mut dice, 5, 9.0, 1.0, (1.0, 3.0), 0.7);
        let [starts, goals] = [(); 2].map(|()| site.scatter(&mut dice, 700, 0.3));
        let mut stage = Stage::new(site);
        for (start, goal) in starts.into_iter().zip(goals) {
            stage.send(&walker(0.3, 3.5), start, goal);
        }
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| stage.run(5.0));
        (stage.actors.into_iter().map(|actor| actor.track).collect::<Vec<_>>(), stage.events)
    };
    assert!(play(1) == play(4));
}
