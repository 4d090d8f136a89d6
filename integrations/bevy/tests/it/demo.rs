//! The demo's own sources, compiled against Bevy's sub-crates and played without a window.

use std::cell::RefCell;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_foeman::{Agent, Attacked, BadFile, Foeman, FoemanEvent, Player, Refused};
use bevy_input::ButtonInput;
use bevy_input::keyboard::KeyCode;
use bevy_transform::components::Transform;

use crate::stage::wait_for_world;

thread_local! {
    /// Where `App::run` leaves the app, to be played by a test.
    static BUILT: RefCell<Option<App>> = const { RefCell::new(None) };
}

/// Stands in for the `bevy` crate.
mod bevy {
    pub(super) mod prelude {
        pub(crate) use bevy_app::prelude::*;
        pub(crate) use bevy_camera::Camera2d;
        pub(crate) use bevy_color::Color;
        pub(crate) use bevy_ecs::prelude::*;
        pub(crate) use bevy_gizmos::prelude::Gizmos;
        pub(crate) use bevy_input::prelude::{ButtonInput, KeyCode};
        pub(crate) use bevy_math::prelude::*;
        pub(crate) use bevy_time::Time;
        pub(crate) use bevy_transform::prelude::Transform;

        pub(crate) struct DefaultPlugins;

        impl Plugin for DefaultPlugins {
            fn build(&self, app: &mut App) {
                let file_path = concat!(env!("CARGO_MANIFEST_DIR"), "/demo/assets").into();
                let assets = bevy_asset::AssetPlugin { file_path, ..Default::default() };
                crate::stage::add_clock(app);
                app.add_plugins((assets, bevy_gizmos::GizmoPlugin))
                    .init_resource::<ButtonInput<KeyCode>>()
                    .set_runner(|app| {
                        super::super::BUILT.set(Some(app));
                        AppExit::Success
                    });
            }
        }
    }
}

mod chase {
    use super::bevy;
    include!("../../demo/src/bin/chase.rs");
    pub(super) const MAIN: fn() -> AppExit = main;
}

mod keep {
    use super::bevy;
    include!("../../demo/src/bin/keep.rs");
    pub(super) const MAIN: fn() -> AppExit = main;
}

fn start(main: fn() -> bevy_app::AppExit) -> App {
    main();
    let mut app = BUILT.take().unwrap();
    wait_for_world(&mut app);
    app
}

/// Plays with a key held, or pressed for a tick, and gives the messages of one kind.
fn play<M: Message>(app: &mut App, key: Option<KeyCode>, ticks: u32) -> Vec<M> {
    let mut messages = Vec::new();
    key.into_iter()
        .for_each(|key| app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(key));
    for _ in 0..ticks {
        app.update();
        let world = app.world_mut();
        assert!(world.resource::<Messages<BadFile>>().is_empty());
        assert!(world.resource::<Messages<Refused>>().is_empty());
        messages.extend(world.resource_mut::<Messages<M>>().drain());
    }
    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().reset_all();
    messages
}

fn hero(app: &mut App) -> (bevy_math::Vec3, f64) {
    let world = app.world_mut();
    let mut heroes = world.query_filtered::<(Entity, &Transform), With<Player>>();
    let ((hero, place), foeman) = (heroes.single(world).unwrap(), world.resource::<Foeman>());
    (place.translation, foeman.stat(foeman.id(hero).unwrap(), "health").unwrap())
}

#[test]
fn the_guides_orc_chases_the_hero_whom_the_keys_move() {
    let mut app = start(chase::MAIN);
    play::<FoemanEvent>(&mut app, Some(KeyCode::ArrowDown), 32);
    play::<FoemanEvent>(&mut app, None, 8 * 32);
    let (at, health) = hero(&mut app);
    assert!(at.y < -170.0 && health < 100.0, "{health} at {at}");
}

#[test]
fn the_keep_is_fought_over_saved_and_loaded() {
    let mut app = start(keep::MAIN);
    let attacks = play::<Attacked>(&mut app, None, 14 * 32);
    for weapon in ["axe", "bow"] {
        assert!(attacks.iter().any(|it| it.blow.weapon == weapon), "no {weapon}");
    }
    play::<FoemanEvent>(&mut app, Some(KeyCode::F5), 1);
    let (saved, _) = hero(&mut app);
    let mut events = Vec::new();
    for _ in 0..12 {
        events.extend(play::<FoemanEvent>(&mut app, Some(KeyCode::Space), 1));
        events.extend(play::<FoemanEvent>(&mut app, None, 16));
    }
    for kind in ["died", "game_behavior"] {
        assert!(events.iter().any(|it| it.event.kind() == kind), "no {kind}");
    }
    play::<FoemanEvent>(&mut app, Some(KeyCode::KeyW), 1);
    play::<FoemanEvent>(&mut app, Some(KeyCode::ArrowRight), 3 * 32);
    assert!((900.0..928.0).contains(&hero(&mut app).0.x), "a wall stops the hero");

    play::<FoemanEvent>(&mut app, Some(KeyCode::F9), 1);
    play::<FoemanEvent>(&mut app, None, 1);
    assert_eq!(hero(&mut app).0, saved);
    let world = app.world_mut();
    assert_eq!(world.query::<&Agent>().iter(world).count(), 6);
}

#[test]
fn all_code_in_the_guide_is_the_demos() {
    let read = |path| {
        let text = std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR")));
        text.unwrap().split_whitespace().collect::<String>()
    };
    let demo = [
        "demo/Cargo.toml",
        "demo/assets/cast/orc.toml",
        "demo/assets/keep/cast/_declarations.toml",
        "demo/src/bin/chase.rs",
        "demo/src/bin/keep.rs",
    ];
    let demo = demo.map(read).concat().replace("\"..\"", "\"../foeman/integrations/bevy\"");
    let guide = read("../../docs/bevy.md");
    let blocks = guide.split("```").skip(1).step_by(2);
    let code: Vec<_> =
        blocks.filter_map(|it| it.strip_prefix("rust").or(it.strip_prefix("toml"))).collect();
    assert!(code.len() >= 6);
    for block in code {
        assert!(demo.contains(block), "the demo has no {block}");
    }
}
