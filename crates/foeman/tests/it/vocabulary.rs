//! The names that a game adds.

use foeman::*;

use crate::kit::*;

const DECLARATIONS: &str = "stats = ['mana']\nfacts.night = 0\ninputs.light = { about = 'target', default = 0.5 }\n\
    functions.fear = { arguments = ['health'], stand_in = '1 - health / 100' }\n\
    behavior_types.cast = { needs_target = true, parameters = { spell = 'spark', power = 1 } }";

fn duel(foe: &str) -> (Play, AgentId, AgentId) {
    let mut play = Play::of(&[], &[("_declarations", DECLARATIONS), ("foe", foe)]);
    let (foe, hero) = (play.spawn("foe", 0.0, 0.0), play.player(9.0, 0.0));
    play.run(1.0);
    (play, foe, hero)
}

fn asked(play: &Play) -> Vec<(ActionId, &Parameters)> {
    play.pick(|event| match event {
        Event::GameBehavior { action, parameters, .. } => Some((*action, parameters)),
        _ => None,
    })
}

#[test]
fn facts_inputs_and_functions_have_stand_ins_until_the_game_supplies_them() {
    let (mut play, foe, hero) =
        duel("behaviors.a.score = ['fact.night', 'game.light', 'fear(75)', 'target.mana']");
    let values = |play: &Play| {
        play.world.scores(foe).unwrap().options[0]
            .factors
            .iter()
            .map(|it| it.value)
            .collect::<Vec<_>>()
    };
    assert_eq!(values(&play), [0.0, 0.5, 0.25, 0.0]);
    play.world.set_fact("night", 1.0).unwrap();
    play.world
        .bind_input("light", move |asked| if asked.target == Some(hero) { 0.75 } else { 0.0 })
        .unwrap();
    play.world.bind_function("fear", |arguments| arguments[0] / 600.0).unwrap();
    play.world.set_stat(hero, "mana", 0.5).unwrap();
    play.run(1.1);
    assert_eq!((values(&play), play.doing(foe)), (vec![1.0, 0.75, 0.125, 0.5], "a"));
}

#[test]
fn a_name_that_was_not_declared_is_refused_with_the_nearest() {
    let (mut play, foe, _) = duel("");
    assert!(play.world.set_fact("nigth", 1.0).unwrap_err().to_string().contains("`night`"));
    assert!(play.world.stat(foe, "manna").unwrap_err().to_string().contains("`mana`"));
    assert!(
        play.world
            .spawn(&Spawn::new("foo", DVec3::ZERO))
            .unwrap_err()
            .to_string()
            .contains("`foe`")
    );
}

#[test]
fn the_games_behavior_runs_until_the_game_finishes_it() {
    let (mut play, _, _) = duel("behaviors.burn = { type = 'cast', spell = 'fire' }");
    play.run(5.0);
    let [(first, parameters)] = asked(&play)[..] else { panic!("{:?}", play.events) };
    assert_eq!((parameters.text("spell"), parameters.number("power")), (Some("fire"), Some(1.0)));
    play.world.finish_behavior(first, true).unwrap();
    play.run(0.2);
    assert!(matches!(play.world.finish_behavior(first, true), Err(WorldError::NoSuchAction)));
    play.world.finish_behavior(asked(&play)[1].0, false).unwrap();
    play.run(1.0);
    assert_eq!(play.endings("burn"), [Ending::Finished, Ending::Failed(Failure::Game)]);
    assert_eq!(asked(&play).len(), 2, "after a failure it waits");
}

#[test]
fn the_game_is_told_to_break_off_its_behavior() {
    let (mut play, _, hero) = duel("behaviors.burn.type = 'cast'");
    let first = asked(&play)[0].0;
    play.world.remove(hero).unwrap();
    play.run(0.1);
    assert_eq!(
        play.count(
            |event| matches!(event, Event::GameBehaviorCancelled { action, .. } if *action == first)
        ),
        1
    );
    assert!(play.world.finish_behavior(first, true).is_err());
}

#[test]
fn the_schema_knows_the_games_behavior_types() {
    let schema = Personality::schema(cast(&[("_declarations", DECLARATIONS)]).vocabulary());
    let rules = schema["properties"]["behaviors"]["additionalProperties"]["then"]["allOf"]
        .as_array()
        .unwrap();
    let rule = |kind: &str| {
        rules.iter().find(|rule| rule["if"]["properties"]["type"]["const"] == kind).unwrap()
    };
    assert_eq!(rule("cast")["then"]["properties"]["power"]["type"], "number");
    assert_eq!(rule("wander")["then"]["properties"]["radius"]["type"], "number");
}

#[test]
fn the_games_behavior_moves_its_agent_for_as_long_as_it_runs() {
    let (mut play, foe, hero) =
        duel("behaviors.burn.type = 'cast'\nbehaviors.rest = { rank = 1, score = 'fact.night' }");
    let action = asked(&play)[0].0;
    assert!(play.world.wish(action, Wish::Go(Trip::to(DVec3::NAN))).is_err());
    play.run_with(1.0, |play| play.world.wish(action, Wish::Go(Trip::to(at(-6.0, 0.0)))).unwrap());
    play.run(4.0);
    let ends = play
        .pick(|e| if let Event::GameTripEnded { outcome, .. } = e { Some(*outcome) } else { None });
    assert_eq!(ends, [OrderOutcome::Arrived]);
    assert!(play.at(foe).x < -5.8 && play.faces(foe, hero) > 0.99);

    play.world.wish(action, Wish::Face(DVec2::Y)).unwrap();
    play.world.wish(action, Wish::Steer(crowd::Steering::Velocity(DVec2::X))).unwrap();
    play.run(2.0);
    assert!(play.at(foe).x > -5.0 && play.world.body(foe).unwrap().facing.y > 0.99);
    play.world.set_fact("night", 1.0).unwrap();
    play.run(2.0);
    assert_eq!(play.world.body(foe).unwrap().velocity, DVec3::ZERO);
    assert!(matches!(play.world.wish(action, Wish::Stop), Err(WorldError::NoSuchAction)));
}

#[test]
fn the_games_behavior_can_be_taken_up_again_after_a_load() {
    let (mut play, foe, _) = duel("behaviors.burn = { type = 'cast', spell = 'fire' }");
    let request = play.pick(|e| matches!(e, Event::GameBehavior { .. }).then(|| e.clone())).pop();
    let save = play.world.save();
    play.world.finish_behavior(asked(&play)[0].0, true).unwrap();
    assert_eq!(play.world.game_behavior(foe), None);
    play.world.load(&save).unwrap();
    assert!(request.is_some());
    assert_eq!(play.world.game_behavior(foe), request);
}

#[test]
fn a_behavior_type_declared_in_code_is_asked_for_with_its_defaults_and_target() {
    let mut vocabulary = Vocabulary::default();
    let spell = BehaviorType::default().with_needs_target(true).with_seconds(3.0);
    vocabulary.behavior_type("spell", spell.with_parameter("word", "spark"));
    vocabulary.input("light", About::Target, 0.5);
    assert_eq!(vocabulary.input_of("light"), Some((About::Target, 0.5)));
    let options = CastOptions::default().with_vocabulary(vocabulary);
    let cast = Cast::from_texts([("witch", "behaviors.hex.type = 'spell'")], &options).unwrap();
    let mut play = Play::new(World::new(field(&[]), cast, Settings::default()));
    let (witch, hero) = (play.spawn("witch", 0.0, 0.0), play.player(3.0, 0.0));
    play.run(2.0);

    let request = play.world.game_behavior(witch).unwrap();
    assert_eq!(request.target(), Some(hero));
    assert!(matches!(request, Event::GameBehavior { parameters, seconds: 3.0, .. }
        if parameters.text("word") == Some("spark")));
}
