//! The reference encounter, through assets, components and messages.

use std::fmt::Write;

use bevy_app::{App, FixedUpdate, Startup};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_foeman::foeman::{Event, Hurt, Settings};
use bevy_foeman::{
    Attacked, Director, FixedRotation, Foeman, FoemanEvent, FoemanPlugin, FoemanSetup,
    FoemanSystems, MoveTo, Player,
};
use bevy_math::{Vec3, vec3};
use bevy_transform::components::Transform;

use crate::stage::{add_clock, wait_for_world};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../encounter");

#[derive(Resource, Default)]
struct Play {
    tick: u32,
    first: Option<Entity>,
    lines: String,
}

fn set_up(mut commands: Commands) {
    let setup = FoemanSetup::from_level_file("cast", "arena.map");
    commands.insert_resource(setup.with_settings(Settings::default().with_seed(7)));
    commands.spawn(Director::new("director.toml"));
    let hero = Player::default().with_stat("health", 1000.0);
    commands.spawn((hero, FixedRotation, Transform::from_translation(place_of_hero(0))));
}

fn place_of_hero(tick: u32) -> Vec3 {
    match (tick % 448) as f32 / 8.0 {
        d @ ..16.0 => vec3(5.0 + d, 0.0, 6.0),
        d @ ..28.0 => vec3(21.0, 0.0, d - 10.0),
        d @ ..44.0 => vec3(49.0 - d, 0.0, 18.0),
        d => vec3(5.0, 0.0, 62.0 - d),
    }
}

fn walk(play: Res<Play>, mut hero: Single<&mut Transform, With<Player>>) {
    hero.translation = place_of_hero(play.tick);
}

/// The handle is found from the entity, so a wrong entity gives a wrong line.
fn write_down(mut events: MessageReader<FoemanEvent>, mut play: ResMut<Play>, foeman: Res<Foeman>) {
    for FoemanEvent { agent, event, .. } in events.read() {
        assert_eq!(agent.is_some(), event.agent().is_some(), "{event:?}");
        // Only an entity that was despawned in this tick has no handle.
        let id = agent.and_then(|it| foeman.id(it).ok());
        let id = if event.kind() == "removed" { event.agent() } else { id };
        let (tick, who) = (play.tick, id.map_or("-".into(), |id| id.index().to_string()));
        writeln!(play.lines, "{tick} {} {who}", event.kind()).unwrap();
        if let Event::Spawned { .. } = event {
            play.first = play.first.or(*agent);
        }
    }
}

fn trade_blows(mut attacks: MessageReader<Attacked>, mut foeman: ResMut<Foeman>) -> Result {
    for attack in attacks.read() {
        let (agent, target) = (foeman.id(attack.agent)?, foeman.id(attack.target)?);
        foeman.hurt(target, &Hurt::new(attack.blow.damage).by(agent))?;
        foeman.hurt(agent, &Hurt::new(20.0).by(target).with_stagger(0.25))?;
        if foeman.stat(agent, "health")? == 0.0 {
            foeman.kill(agent)?;
        }
    }
    Ok(())
}

fn cue(mut commands: Commands, mut play: ResMut<Play>, mut foeman: ResMut<Foeman>) -> Result {
    match play.tick {
        32 => _ = commands.entity(play.first.unwrap()).insert(MoveTo(vec3(13.0, 0.0, 12.0))),
        320 => foeman.signal("lever")?,
        _ => {}
    }
    play.tick += 1;
    Ok(())
}

#[test]
fn the_reference_encounter_gives_the_pinned_events() {
    let mut app = App::new();
    add_clock(&mut app);
    let assets = AssetPlugin { file_path: FOLDER.into(), ..Default::default() };
    let after = (write_down, trade_blows, cue).chain().after(FoemanSystems);
    app.add_plugins((assets, FoemanPlugin::default()))
        .init_resource::<Play>()
        .add_systems(Startup, set_up)
        .add_systems(FixedUpdate, (walk.before(FoemanSystems), after));
    wait_for_world(&mut app);
    (0..960).for_each(|_| app.update());

    let play = app.world().resource::<Play>();
    let pinned = std::fs::read_to_string(format!("{FOLDER}/events.txt")).unwrap();
    assert_eq!(play.tick, 960);
    for (index, (line, pinned)) in play.lines.lines().zip(pinned.lines()).enumerate() {
        assert_eq!(line, pinned, "line {}", index + 1);
    }
    assert_eq!(play.lines.lines().count(), pinned.lines().count());
}
