//! Bodies that their clips move.

use foeman_crowd::{CrowdEvent, Gait, GaitClip};
use foeman_nav::DVec2;

use crate::site::{PLACINGS, Site, v};
use crate::stage::{Stage, walker, with};

#[test]
fn one_stop_clip_starts_on_its_own_foot_and_ends_on_the_goal() {
    let (gait, mut feet) = (Gait::default(), Vec::new());
    for case in 0..=80 {
        let (distance, rate) = (8.0 + 0.05 * case as f64, [30.0, 60.0, 240.0][case % 3]);
        let mut stage = Stage::placed(Site::field(), PLACINGS[case % 4], rate);
        stage.send(
            &with(walker(0.4, 2.8), |def| def.gait = Some(gait)),
            DVec2::ZERO,
            v(distance, 0.0),
        );
        let mut strides = Vec::new();
        stage.play(6.0, |stage| strides.extend(stage.crowd.body(stage.id(0)).unwrap().stride));
        stage.all_arrive_by(5.5);
        assert!(stage.at(0).distance(v(distance, 0.0)) < 0.01);
        assert!(strides.iter().all(|stride| (0.9..=1.1).contains(&stride.scale)));

        let clip = |(event, _): &(CrowdEvent, f64)| match event {
            CrowdEvent::Clip { stride, .. } => Some(*stride),
            _ => None,
        };
        let clips: Vec<_> = stage.events.iter().filter_map(clip).collect();
        let [walk, stop] = clips[..] else { panic!("{distance} m: {clips:?}") };
        assert_eq!(walk.clip, GaitClip::Walk);
        let footfall =
            if stop.clip == GaitClip::StopLeft { gait.walk.left } else { gait.walk.right };
        let last = strides.iter().rfind(|stride| stride.clip == GaitClip::Walk).unwrap();
        let to_footfall = (footfall - last.phase + 1.0).fract();
        assert!(
            to_footfall <= 1.01 * last.rate / gait.walk.seconds / rate,
            "{distance} m: {last:?}, {stop:?}"
        );

        // A game that plays the clips as it is told moves the root as far as the body went.
        let walks = strides.iter().filter(|stride| stride.clip == GaitClip::Walk);
        let walked: f64 =
            walks.map(|s| s.rate / rate / gait.walk.seconds * s.scale * gait.walk.distance).sum();
        let played = walked + to_footfall * gait.walk.distance * last.scale + 0.9 * stop.scale;
        assert!((played - distance).abs() < 0.01, "{played} m of clips for {distance} m");
        feet.push(stop.clip);
    }
    assert!(feet.contains(&GaitClip::StopLeft) && feet.contains(&GaitClip::StopRight));
}

#[test]
fn a_gait_gets_through_a_busy_door() {
    let mut stage = Stage::new(Site::halls(6.0, 1.2));
    let knight = with(walker(0.4, 2.8), |def| def.gait = Some(Gait::default()));
    for z in [-1.5, 0.0, 1.5] {
        stage.send(&knight, v(-8.0, z), v(14.0, z));
        stage.send(&knight, v(14.0, z), v(-8.0, z));
    }
    stage.all_arrive_by(18.0);
    assert!((0..6).all(|i| stage.crowd.body(stage.id(i)).unwrap().stride.is_none()));
}
