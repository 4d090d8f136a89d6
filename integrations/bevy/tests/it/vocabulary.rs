//! Inputs and behaviors that the game writes as systems.

use bevy_app::FixedUpdate;
use bevy_ecs::prelude::*;
use bevy_foeman::foeman::{Event, Trip, Wish};
use bevy_foeman::{
    Agent, Foeman, FoemanEvent, FoemanSystems, GameBehavior, MoveTo, Reloaded, Space,
};
use bevy_math::Vec3;

use crate::stage::Stage;

const DECLARATIONS: &str = "
inputs.light = { about = 'target', default = 0 }
inputs.hunger = { default = 1 }
behavior_types.pounce = { needs_target = true, parameters = { gap = 1 } }
";
const CAT: &str = "
senses = { sight = 60, field_of_view = 360 }
behaviors.hunt = { type = 'pounce', gap = 2, commit = false, score = ['game.light', 'game.hunger'] }
behaviors.rest = { type = 'idle', score = 0.1 }
";

/// A cat, and two players of whom the further is lit.
fn hunt() -> (Stage, Entity, Entity) {
    let texts = [("cast/_declarations.toml", DECLARATIONS), ("cast/cat.toml", CAT)];
    let mut stage = Stage::new(Space::ThreeD, &texts);
    let cat = stage.spawn(Agent::new("cat"), Vec3::ZERO);
    let [_, lit] = [Vec3::X * -3.0, Vec3::X * 9.0].map(|at| stage.add_hero(at));
    // Before it has joined.
    stage.foeman().set_input("light", lit, 1.0).unwrap();
    stage.play(1.0);
    (stage, cat, lit)
}

#[test]
fn an_input_is_about_the_target_or_the_thinker_as_it_was_declared() {
    let (mut stage, cat, lit) = hunt();
    assert_eq!(stage.get::<GameBehavior>(cat).unwrap().target, Some(lit));
    stage.foeman().set_input("hunger", cat, 0.0).unwrap();
    stage.play(2.0);
    assert_eq!(stage.get::<GameBehavior>(cat), None);

    let error = stage.foeman().set_input("ligth", lit, 1.0).unwrap_err();
    assert!(error.to_string().contains("`light`"), "{error}");
}

#[test]
fn inputs_outlast_an_edit() {
    let (mut stage, cat, lit) = hunt();
    stage.write("cast/_declarations.toml", format!("inputs.early = {{}}\n{DECLARATIONS}"));
    stage.next::<Reloaded>();
    stage.play(2.0);
    assert_eq!(stage.get::<GameBehavior>(cat).unwrap().target, Some(lit));
}

#[test]
fn a_system_carries_out_a_behavior() {
    fn spring(
        mut foeman: ResMut<Foeman>,
        begun: Query<&GameBehavior, Added<GameBehavior>>,
    ) -> Result {
        for behavior in begun {
            let prey = foeman.pose(foeman.id(behavior.target.unwrap())?)?.at;
            let short = prey.with_x(prey.x - behavior.parameters.number("gap").unwrap());
            foeman.wish(behavior.action, Wish::Go(Trip::to(short)))?;
        }
        Ok(())
    }
    fn land(mut foeman: ResMut<Foeman>, mut events: MessageReader<FoemanEvent>) -> Result {
        for message in events.read() {
            if let Event::GameTripEnded { action, .. } = message.event {
                foeman.finish_behavior(action, true)?;
                foeman.set_input("hunger", message.agent.unwrap(), 0.0)?;
            }
        }
        Ok(())
    }
    let (mut stage, cat, _) = hunt();
    stage.app.add_systems(FixedUpdate, (spring, land).after(FoemanSystems));
    stage.play(5.0);
    assert!((stage.at(cat).x - 7.0).abs() < 0.5, "{}", stage.at(cat));
    assert_eq!(stage.get::<GameBehavior>(cat), None);
}

#[test]
fn a_behavior_goes_when_the_mind_drops_it_and_comes_back_with_a_load() {
    let (mut stage, cat, _) = hunt();
    let (save, running) = (stage.foeman().save(), stage.get::<GameBehavior>(cat).cloned().unwrap());
    stage.entity(cat).insert(MoveTo(Vec3::Z * 15.0));
    stage.tick();
    assert_eq!(stage.get::<GameBehavior>(cat), None);
    stage.foeman().load(&save).unwrap();
    stage.tick();
    assert_eq!(stage.get(cat), Some(&running));
}
