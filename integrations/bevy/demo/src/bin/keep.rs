// A keep with waves, saves, why, and an input and a behavior of the game's own.

use bevy::prelude::*;
use bevy_foeman::foeman::Hurt;
use bevy_foeman::foeman_levels::Options;
use bevy_foeman::*;

const KEYS: &str = "Arrows move, Space strikes, W asks why, F5 saves and F9 loads.";
/// Pixels in a metre, and in a cell of the map.
const METER: f32 = 32.0;
const MIDDLE: Vec3 = Vec3::new(18.0 * METER, -10.0 * METER, 0.0);
const TORCH: Vec3 = Vec3::new(20.0 * METER, -10.0 * METER, 0.0);
const TORCHLIGHT: f32 = 3.5 * METER;
const REACH: f32 = 2.2 * METER;
const FULL_HEALTH: f64 = 200.0;
/// The most that an enemy is healed to.
const ENEMY_HEALTH: f64 = 60.0;

fn main() -> AppExit {
    println!("{KEYS}");
    let before = (walk, light).chain().before(FoemanSystems);
    let after = (take_blows, heal).chain().after(FoemanSystems);
    App::new()
        .add_plugins((DefaultPlugins, FoemanPlugin::new(Space::TwoD), FoemanGizmosPlugin))
        .add_systems(Startup, start)
        .add_systems(FixedUpdate, (before, after).run_if(resource_exists::<Foeman>))
        .add_systems(Update, (strike, ask_why, quick_save, draw).run_if(resource_exists::<Foeman>))
        .run()
}

fn start(mut commands: Commands) {
    commands.insert_resource(
        FoemanSetup::from_level_file("keep/cast", "keep/keep.map")
            .with_level_options(Options::default().with_scale(METER.into()))
            .with_units_per_meter(METER.into()),
    );
    commands.spawn(
        Director::new("keep/waves.toml")
            .with_place("gates", Vec3::new(90.0, -120.0, 0.0))
            .with_place("gates", Vec3::new(90.0, -520.0, 0.0)),
    );
    let hero = Player::default().with_stat("health", FULL_HEALTH);
    commands.spawn((hero, Name::new("hero"), FixedRotation, Transform::from_translation(TORCH)));
    commands.spawn((Camera2d, Transform::from_translation(MIDDLE)));
}

/// The level's own rays stand in for a physics engine.
fn walk(
    mut hero: Single<&mut Transform, With<Player>>,
    keys: Res<ButtonInput<KeyCode>>,
    (foeman, space, time): (Res<Foeman>, Res<Space>, Res<Time>),
) {
    let held = |key| f32::from(keys.pressed(key));
    let x = held(KeyCode::ArrowRight) - held(KeyCode::ArrowLeft);
    let y = held(KeyCode::ArrowUp) - held(KeyCode::ArrowDown);
    let waist = |at| space.to_foeman(at).with_y(METER.into());
    for way in [Vec3::X * x, Vec3::Y * y] {
        let (from, ahead) = (hero.translation, hero.translation + way * 0.5 * METER);
        if way != Vec3::ZERO && foeman.level().ray(waist(from), waist(ahead)).is_none() {
            hero.translation += way * 5.5 * METER * time.delta_secs();
        }
    }
}

fn light(mut foeman: ResMut<Foeman>, players: Query<(Entity, &Transform), With<Player>>) -> Result {
    for (player, place) in players {
        let is_lit = place.translation.distance(TORCH) < TORCHLIGHT;
        foeman.set_input("light", player, is_lit.into())?;
    }
    Ok(())
}

fn heal(mut foeman: ResMut<Foeman>, busy: Query<(Entity, &GameBehavior)>) -> Result {
    for (healer, behavior) in busy.iter().filter(|(_, behavior)| behavior.kind == "heal") {
        let number = |key| behavior.parameters.number(key).unwrap_or_default();
        let (healer, mut near) = (foeman.id(healer)?, Vec::new());
        foeman.near(foeman.pose(healer)?.at, number("radius"), |id| near.push(id))?;
        near.retain(|&id| !foeman.is_hostile(healer, id));
        for ally in near {
            let health = foeman.stat(ally, "health")? + number("amount");
            foeman.set_stat(ally, "health", health.min(ENEMY_HEALTH))?;
        }
        foeman.finish_behavior(behavior.action, true)?;
    }
    Ok(())
}

/// A hero who falls gets up again.
fn take_blows(mut attacks: MessageReader<Attacked>, mut foeman: ResMut<Foeman>) -> Result {
    for Attacked { blow, .. } in attacks.read() {
        foeman.hurt(blow.target, &Hurt::new(blow.damage).by(blow.agent))?;
        if foeman.stat(blow.target, "health")? == 0.0 {
            println!("You have fallen.");
            foeman.set_stat(blow.target, "health", FULL_HEALTH)?;
        }
    }
    Ok(())
}

fn strike(
    mut foeman: ResMut<Foeman>,
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<Entity, With<Player>>,
) -> Result {
    if keys.just_pressed(KeyCode::Space) {
        let (hero, mut near) = (foeman.id(*hero)?, Vec::new());
        let at = foeman.pose(hero)?.at;
        foeman.near(at, REACH.into(), |id| near.push(id))?;
        for enemy in near.into_iter().filter(|&id| id != hero) {
            let away = (foeman.pose(enemy)?.at - at).xz().normalize_or_zero();
            foeman.knock_back(enemy, away * f64::from(10.0 * METER))?;
            foeman.hurt(enemy, &Hurt::new(25.0).by(hero).with_stagger(0.4))?;
            if foeman.stat(enemy, "health")? == 0.0 {
                foeman.kill(enemy)?;
            }
        }
    }
    Ok(())
}

fn ask_why(
    foeman: Res<Foeman>,
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<&Transform, With<Player>>,
    agents: Query<(Entity, &Transform, Has<Dead>), With<Agent>>,
) {
    let living = agents.iter().filter(|(.., is_dead)| !is_dead);
    let nearest = living.min_by_key(|(_, it, _)| it.translation.distance(hero.translation) as u32);
    if let Some((agent, ..)) = nearest.filter(|_| keys.just_pressed(KeyCode::KeyW)) {
        match foeman.id(agent).and_then(|id| foeman.why(id)) {
            Ok(why) => println!("{why}"),
            Err(error) => println!("{error}"),
        }
    }
}

fn quick_save(
    mut foeman: ResMut<Foeman>,
    keys: Res<ButtonInput<KeyCode>>,
    mut save: Local<Vec<u8>>,
) -> Result {
    if keys.just_pressed(KeyCode::F5) {
        *save = foeman.save();
    } else if keys.just_pressed(KeyCode::F9) && !save.is_empty() {
        foeman.load(&save)?;
    }
    Ok(())
}

/// The torchlight, and a bar of health over each body.
fn draw(mut gizmos: Gizmos, foeman: Res<Foeman>, space: Res<Space>) -> Result {
    gizmos.circle_2d(TORCH.xy(), TORCHLIGHT, Color::srgb(0.9, 0.7, 0.2));
    for pose in foeman.poses() {
        let over = space.to_bevy(pose.at) + Vec3::Y * 0.7 * METER;
        let half = Vec3::X * foeman.stat(pose.agent, "health")? as f32 / 5.0;
        gizmos.line(over - half, over + half, Color::srgb(0.3, 0.9, 0.3));
    }
    Ok(())
}
