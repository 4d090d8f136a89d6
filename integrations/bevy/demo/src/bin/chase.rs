use bevy::prelude::*;
use bevy_foeman::foeman::{Hurt, Level, Plan, nav::Wall};
use bevy_foeman::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, FoemanPlugin::new(Space::TwoD), FoemanGizmosPlugin))
        .add_systems(Startup, start)
        .add_systems(FixedUpdate, (walk.before(FoemanSystems), take_blows.after(FoemanSystems)))
        .run()
}

fn start(mut commands: Commands, space: Res<Space>) -> Result {
    let floor = space.outline(Rect::new(-500.0, -300.0, 500.0, 300.0));
    let wall = Wall::new(space.outline(Rect::new(-20.0, 60.0, 20.0, 220.0)));
    let level = Level::from_plan(&Plan::new([floor]).with_walls([wall]))?;
    commands.insert_resource(FoemanSetup::new("cast", level).with_units_per_meter(32.0));

    commands.spawn(Camera2d);
    commands.spawn((Agent::new("orc"), Transform::from_xyz(-200.0, 0.0, 0.0)));
    let hero = Player::default().with_stat("health", 100.0);
    commands.spawn((hero, Transform::from_xyz(200.0, 0.0, 0.0)));
    Ok(())
}

fn walk(
    mut hero: Single<&mut Transform, With<Player>>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    let held = |key| f32::from(keys.pressed(key));
    let x = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    let y = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
    hero.translation += Vec3::new(x, y, 0.0) * 180.0 * time.delta_secs();
}

fn take_blows(mut attacks: MessageReader<Attacked>, mut foeman: If<ResMut<Foeman>>) -> Result {
    for Attacked { blow, .. } in attacks.read() {
        foeman.hurt(blow.target, &Hurt::new(blow.damage).by(blow.agent))?;
        println!("Health: {}", foeman.stat(blow.target, "health")?);
    }
    Ok(())
}
