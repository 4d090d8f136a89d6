//! Light and awareness.

use bevy_foeman::{Agent, FoemanEvent, Space};
use bevy_math::Vec3;
use foeman::{DVec3, Event};

use crate::stage::Stage;

#[test]
fn a_lamp_gives_a_player_away_by_degrees() {
    let sentry = "senses = { notice = 1, field_of_view = 360 }\nbehaviors.stand = {}";
    let mut stage = Stage::new(Space::ThreeD, &[("cast/sentry.toml", sentry)]);
    stage.spawn(Agent::new("sentry"), Vec3::ZERO);
    let hero = stage.add_hero(Vec3::X * 8.0);
    stage.play(0.1);
    stage.foeman().set_ambient_light(0.0).unwrap();
    stage.play(10.0);
    let hero = stage.id(hero);
    assert_eq!(stage.foeman().awareness_of(hero), 0.0);
    stage.foeman().add_lamp(DVec3::X * 8.0, 6.0).unwrap();
    let events = stage.gather::<FoemanEvent>(4.0);
    assert_eq!(events.iter().filter(|it| matches!(it.event, Event::Awareness { .. })).count(), 2);
}
