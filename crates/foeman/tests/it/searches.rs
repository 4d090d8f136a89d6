//! Searches that allies share.

use foeman::*;

use crate::kit::*;

fn hunter(allies: f64, radius: f64, spots: u32) -> String {
    format!(
        "senses = {{ sight = 9, memory = 300, allies = {allies} }}\nbehaviors.post = {{ type = 'guard', score = 0.1 }}\n\
         behaviors.comb = {{ type = 'search', radius = {radius}, spots = {spots} }}"
    )
}

/// Guards are told of a player at the origin, who is then put out of their world.
fn lose(
    walls: &[[f64; 4]],
    text: &str,
    guards: u8,
    hideout: DVec3,
    seed: u64,
) -> (Play, Vec<AgentId>) {
    let mut play = Play::untuned(field(walls), &[("foe", text)], seed);
    let foes: Vec<_> =
        (0..guards).map(|nth| play.spawn("foe", 2.0, f64::from(nth) - 1.0)).collect();
    let hero = play.player(0.0, 0.0);
    foes.iter().for_each(|&foe| play.world.reveal(foe, hero).unwrap());
    play.world.teleport(hero, hideout).unwrap();
    (play, foes)
}

fn unsearched(play: &Play, foe: AgentId) -> Option<Vec<DVec3>> {
    let points =
        |shape| if let Shape::Unsearched { points, .. } = shape { Some(points) } else { None };
    play.world.shapes(foe).unwrap().into_iter().find_map(points)
}

const FAR: DVec3 = DVec3::new(-48.0, 0.0, 48.0);

#[test]
fn the_ground_to_search_grows_at_the_targets_speed_and_only_where_it_could_walk() {
    let blind = hunter(15.0, 20.0, 9).replace("sight = 9", "sight = 0");
    let (mut play, foes) = lose(&[[-4.0, -40.0, -3.0, 40.0]], &blind, 1, FAR, 1);
    let mut furthest = |seconds| {
        play.run(seconds);
        let points = unsearched(&play, foes[0]).unwrap();
        assert!(points.iter().all(|at| at.x > -3.0));
        points.iter().map(|at| at.length()).fold(0.0, f64::max)
    };
    let [soon, later] = [1.5, 8.0].map(&mut furthest);
    assert!((4.0..10.0).contains(&soon) && (18.0..=20.0).contains(&later), "{soon} {later}");
}

#[test]
fn three_in_touch_clear_the_ground_sooner_than_three_who_are_not() {
    let [together, apart] = [100.0, 0.0].map(|allies| {
        let took = |seed| {
            let (mut play, foes) = lose(&[], &hunter(allies, 25.0, 1000), 3, FAR, seed);
            play.run(8.0);
            8.0 + play.until(400.0, |play| unsearched(play, foes[0]).unwrap().len() < 40)
        };
        (0..3).map(took).sum::<f64>()
    });
    assert!(together < 0.55 * apart, "{together} {apart}");
}

#[test]
fn where_the_player_hides_changes_nothing_and_all_go_back_in_the_end() {
    for seed in 0..4 {
        let [one, other] = [FAR, -FAR].map(|hideout| {
            let (mut play, foes) =
                lose(&[[4.0, 2.0, 5.0, 9.0]], &hunter(15.0, 12.0, 4), 3, hideout, seed);
            let mut track = Vec::new();
            play.run_with(60.0, |play| track.extend(foes.iter().map(|&foe| play.at(foe))));
            for foe in foes {
                assert!(
                    play.starts(foe).ends_with(&["comb", "post"]) && play.at(foe).length() < 5.0
                );
            }
            track
        });
        assert!(one == other, "seed {seed}");
    }
}

#[test]
fn one_of_three_watches_the_way_out() {
    // A room, with a corridor that leaves it along +X.
    let walls = [
        [-9.0, -9.0, -8.0, 9.0],
        [-9.0, -9.0, 9.0, -8.0],
        [-9.0, 8.0, 9.0, 9.0],
        [8.0, 1.0, 40.0, 9.0],
        [8.0, -9.0, 40.0, -1.0],
    ];
    for seed in 0..4 {
        let (mut play, foes) = lose(&walls, &hunter(50.0, 14.0, 6), 3, FAR, seed);
        let is_watching = |play: &Play, foe: AgentId| {
            let body = play.world.body(foe).unwrap();
            body.at.x > 11.0 && body.facing.x < -0.9 && body.velocity.length() < 0.1
        };
        play.until(12.0, |play| foes.iter().any(|&foe| is_watching(play, foe)));
        play.run(4.0);
        assert_eq!(foes.iter().filter(|&&foe| is_watching(&play, foe)).count(), 1, "seed {seed}");
    }
}
