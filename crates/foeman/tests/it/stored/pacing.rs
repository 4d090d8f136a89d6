//! Frames of any length, pause and slow motion.

use foeman::*;

use crate::kit::*;

fn walker() -> (World, AgentId, Pacer) {
    let (mut play, foe) = Play::solo(&[[9.0, -1.0, 10.0, 3.0]], "");
    play.world.order(foe, Trip::to(at(45.0, 0.0))).unwrap();
    (play.world, foe, Pacer::new(30.0).unwrap())
}

fn frame(pacer: &mut Pacer, world: &mut World, seconds: f64) -> usize {
    pacer.advance(world, seconds, |_| Ok(())).unwrap()
}

#[test]
fn any_frame_times_and_any_speed_give_the_same_bits() {
    let (mut fixed, ..) = walker();
    (0..120).for_each(|_| fixed.step(TICK).unwrap());
    for (frames, speed) in [
        (&[1.0 / 144.0][..], 1.0),
        (&[0.001, 0.1, 0.0, 0.024], 1.0),
        (&[0.02], 0.25),
        (&[0.05], 4.0),
    ] {
        let (mut world, _, mut pacer) = walker();
        pacer.set_speed(speed).unwrap();
        let rounds = (4.0 / speed / frames.iter().sum::<f64>()).round() as usize;
        let steps: usize =
            frames.repeat(rounds).into_iter().map(|it| frame(&mut pacer, &mut world, it)).sum();
        assert!(steps == 120 && world.save() == fixed.save(), "{frames:?}: {steps}");
    }
}

#[test]
fn poses_between_steps_move_evenly_also_in_slow_motion() {
    let (mut world, foe, mut pacer) = walker();
    (0..300).for_each(|_| _ = frame(&mut pacer, &mut world, 0.02));
    pacer.set_speed(0.1).unwrap();
    let speed = world.pose(foe).unwrap().velocity.length();
    for _ in 0..100 {
        let from = pacer.pose(&world, foe).unwrap().at;
        frame(&mut pacer, &mut world, 0.01);
        let moved = pacer.poses(&world).next().unwrap().at.distance(from);
        assert!((moved / (0.001 * speed) - 1.0).abs() < 0.01, "{moved}");
    }
}

#[test]
fn a_pause_holds_everything_still_but_for_single_steps() {
    let (mut world, foe, mut pacer) = walker();
    frame(&mut pacer, &mut world, 0.21);
    pacer.set_speed(0.0).unwrap();
    let (shown, time) = (pacer.pose(&world, foe).unwrap().at, world.time());
    assert_eq!(
        (frame(&mut pacer, &mut world, 60.0), pacer.pose(&world, foe).unwrap().at),
        (0, shown)
    );
    pacer.step_once(&mut world).unwrap();
    assert_eq!(world.time(), time + TICK);
}

#[test]
fn a_teleport_is_not_smeared_a_hitch_is_bounded_and_bad_times_are_refused() {
    let (mut world, foe, mut pacer) = walker();
    assert_eq!(frame(&mut pacer, &mut world, 30.0), 7);
    world.teleport(foe, at(-20.0, 0.0)).unwrap();
    assert_eq!(pacer.pose(&world, foe).unwrap().at, at(-20.0, 0.0));
    assert!(
        [-1.0, f64::NAN].iter().all(|&bad| pacer.advance(&mut world, bad, |_| Ok(())).is_err())
    );
    assert!(pacer.set_speed(-1.0).is_err() && Pacer::new(0.0).is_err());
}
