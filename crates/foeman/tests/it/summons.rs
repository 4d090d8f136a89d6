//! Agents that others call, and stragglers that a director brings up.

use foeman::*;

use crate::kit::*;
use crate::room::{GRUNT, ruled};

fn summons(play: &Play) -> Vec<AgentId> {
    play.pick(|it| if let Event::Summoned { summon, .. } = it { Some(*summon) } else { None })
}

#[test]
fn summons_appear_on_free_ground_of_its_side_of_a_wall_and_never_above_its_most() {
    let witch =
        "team = 'coven'\nbehaviors.call = { type = 'summon', spawn.imp = 3, radius = 4, most = 5 }";
    let files = [("witch", witch), ("imp", "stats.health = 1")];
    for seed in 0..6 {
        let mut play = Play::untuned(field(&[[1.0, -51.0, 1.2, 51.0]]), &files, seed);
        play.spawn("witch", 0.0, 0.0);
        play.run(5.0);
        let first = summons(&play);
        assert_eq!(first.len(), 5);
        for (nth, &imp) in first.iter().enumerate() {
            assert!(
                play.at(imp).x < 1.0
                    && play.at(imp).length() < 4.1
                    && play.world.team(imp).unwrap() == "coven"
            );
            assert!(first[..nth].iter().all(|&other| play.gap(imp, other) > 0.79));
        }
        // The count is kept by meaning, so it holds across an edit too.
        let edited = [files[0], ("imp", "stats.health = 2")];
        let edited = Cast::from_texts(edited, &CastOptions::default()).unwrap();
        play.world = World::from_save(&play.world.save(), edited).unwrap().0;
        play.world.kill(first[0]).unwrap();
        play.run(7.0);
        assert_eq!((summons(&play).len(), play.world.agents().count()), (6, 6));
        play.close();
    }
}

/// The furthest that any of a horde is from a player who has run two sides of the field.
fn trail(director: &str) -> (f64, Play) {
    let mut play = Play::of(&[], &[("grunt", &format!("movement.forward = 1\n{GRUNT}"))]);
    play.direct(&format!(
        "spawn_points = [[-45, -30]]\nwaves = [{{ spawn.grunt = 10 }}]\n{director}"
    ));
    let hero = play.player(-45.0, -45.0);
    play.run(8.0);
    for (x, z) in [(6.0, 0.0), (0.0, 6.0)] {
        for _ in 0..420 {
            play.walk(hero, x, z);
            let before = Vec::from_iter(play.world.poses().map(|it| (it.agent, it.at)));
            for event in play.step() {
                let Event::Relocated { agent, at } = event else { continue };
                let from = before.iter().find(|it| it.0 == agent).unwrap().1;
                assert!([from, at].iter().all(|it| it.distance(play.at(hero)) > 15.0));
            }
        }
    }
    (play.view().members().iter().map(|&it| play.gap(it, hero)).fold(0.0, f64::max), play)
}

#[test]
fn a_horde_is_brought_up_from_behind_but_never_in_view() {
    assert!(trail("").0 > 80.0);
    let (furthest, play) = trail("recycle = { beyond = 25, view = 15 }");
    assert!(furthest < 32.0 && play.view().members().len() == 10, "{furthest}");
    assert!(ruled!(play, Act::Recycled { .. }).len() > 10);
    assert!(ruled!(trail("recycle.beyond = 25").1, Act::Recycled { .. }).is_empty());
}
