//! A world that is stored while it builds the surface for a new size of body.

use foeman::nav::Obstacle;
use foeman::*;

use super::recordings::{assert_reruns_to, at_level, finish};
use crate::kit::*;

const GIANT: &str = "body.radius = 0.7\nbehaviors.hunt = { type = 'chase', range = 3 }";

/// Long enough for the surface to be built, and for the giant to get to the player.
const TICKS: usize = 500;

fn in_play() -> World {
    let corner = |n: u32| [n % 24, n / 24].map(|it| 4.0 * f64::from(it) - 47.0);
    let walls: Vec<_> = (0..576).map(corner).map(|[x, z]| [x, z, x + 0.3, z + 0.3]).collect();
    let mut play = Play::of(&walls, &[("giant", GIANT)]);
    play.player(-1.0, -1.0);
    play.run(1.5);
    play.world
}

fn spawn_giant(world: &mut World) -> AgentId {
    world.spawn(&Spawn::new("giant", at(-33.0, -9.0))).unwrap()
}

/// Where the giant is after each tick. A crate lands beside it early on.
fn play(world: &mut World, giant: AgentId, ticks: std::ops::Range<usize>) -> Vec<DVec3> {
    let step = |tick: usize| {
        if tick == 10 {
            world.level_mut().add_obstacle(&Obstacle::disc(at(-33.8, -9.0), 0.5, 2.0)).unwrap();
        }
        world.step(TICK).unwrap();
        world.body(giant).unwrap().at
    };
    ticks.map(step).collect()
}

#[test]
fn a_giant_that_waits_for_its_surface_keeps_its_far_target_and_then_goes_for_it() {
    let mut play = Play::new(in_play());
    let giant = spawn_giant(&mut play.world);
    play.run(1.0);
    assert_eq!((play.doing(giant), play.at(giant)), ("hunt", at(-33.0, -9.0)));
    play.until(20.0, |play| play.at(giant).distance(at(-1.0, -1.0)) < 4.0);
    assert_eq!(play.setbacks(), []);
}

#[test]
fn saves_checkpoints_and_recordings_from_the_middle_of_the_building_go_on_as_the_original() {
    let mut plain = in_play();
    plain.record(&at_level(Detail::Full)).unwrap();
    let giant = spawn_giant(&mut plain);
    let expected = play(&mut plain, giant, 0..TICKS);
    assert!(expected[TICKS - 1].distance(expected[0]) > 20.0);
    assert_reruns_to(&finish(&mut plain), &plain);

    for tick in [0, 5, 11, 30, 38] {
        let mut world = in_play();
        spawn_giant(&mut world);
        play(&mut world, giant, 0..tick);
        let (save, checkpoint) = (world.save(), world.checkpoint());
        let (mut copy, loaded) = World::from_save(&save, world.cast().clone()).unwrap();
        assert!(loaded.is_exact, "tick {tick}");
        assert!(play(&mut copy, giant, tick..TICKS) == expected[tick..], "tick {tick}");

        world.record(&at_level(Detail::Events)).unwrap();
        assert!(play(&mut world, giant, tick..TICKS) == expected[tick..], "tick {tick}");
        assert_reruns_to(&finish(&mut world), &world);
        assert!(copy.save() == world.save(), "tick {tick}");

        world.restore(&checkpoint);
        assert!(play(&mut world, giant, tick..TICKS) == expected[tick..], "tick {tick}");
        assert!(world.load(&save).unwrap().is_exact);
        assert!(play(&mut world, giant, tick..TICKS) == expected[tick..], "tick {tick}");
    }
}
