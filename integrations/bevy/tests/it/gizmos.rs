//! What debug drawing hands to the renderer.

use std::any::TypeId;

use bevy_asset::Assets;
use bevy_foeman::foeman::DVec3;
use bevy_foeman::foeman::nav::Obstacle;
use bevy_foeman::{Agent, FoemanGizmos, FoemanGizmosPlugin, FoemanSetup, MoveTo, Space};
use bevy_gizmos::config::GizmoConfigStore;
use bevy_gizmos::{GizmoAsset, GizmoHandles, GizmoPlugin};
use bevy_math::{Vec3, vec3};

use crate::stage::{ORC, Stage, floor};

fn is_drawn(stage: &mut Stage, point: Vec3) -> bool {
    stage.tick();
    let world = stage.app.world();
    let handle = world.resource::<GizmoHandles>().handles()[&TypeId::of::<FoemanGizmos>()].as_ref();
    let drawing = handle.and_then(|it| world.resource::<Assets<GizmoAsset>>().get(it));
    drawing
        .is_some_and(|it| it.buffer().list_positions.iter().any(|end| end.distance(point) < 0.01))
}

#[test]
fn the_level_and_a_route_are_drawn_in_bevys_axes_until_they_are_turned_off() {
    let mut stage = Stage::with_plugins(
        Space::TwoD,
        &[("cast/orc.toml", ORC)],
        (GizmoPlugin, FoemanGizmosPlugin),
    );
    stage.open(FoemanSetup::new("cast", floor(Space::TwoD)));
    let (corner, goal, rim) = (vec3(20.0, 20.0, 0.0), vec3(3.0, 17.0, 0.0), vec3(-9.0, -5.0, 0.0));
    stage.spawn((Agent::new("orc"), MoveTo(goal)), Vec3::ZERO);
    stage.play(0.5);
    assert_eq!([corner, goal, rim].map(|it| is_drawn(&mut stage, it)), [true, true, false]);
    let barrel = Obstacle::disc(DVec3::new(-10.0, 0.0, 5.0), 1.0, 1.0);
    stage.foeman().level_mut().add_obstacle(&barrel).unwrap();
    assert!(is_drawn(&mut stage, rim));

    let mut store = stage.app.world_mut().resource_mut::<GizmoConfigStore>();
    store.config_mut::<FoemanGizmos>().1.level = false;
    assert_eq!([corner, goal].map(|it| is_drawn(&mut stage, it)), [false, true]);
    let mut store = stage.app.world_mut().resource_mut::<GizmoConfigStore>();
    store.config_mut::<FoemanGizmos>().0.enabled = false;
    assert!(!is_drawn(&mut stage, goal));
}
