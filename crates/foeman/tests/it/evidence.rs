//! The dead, and other things that an agent comes upon.

use foeman::*;

use crate::kit::*;

const GUARD: &str = "senses = { sight = 20, field_of_view = 120 }\n\
    behaviors.post = { type = 'guard', sweep = 0 }\nbehaviors.peer = { type = 'investigate', rank = 1 }";

fn finds(play: &Play) -> Vec<&str> {
    play.pick(
        |event| if let Event::Found { kind, .. } = event { Some(kind.as_str()) } else { None },
    )
}

/// A guard, and a dead ally 10 m ahead of it.
fn murder() -> (Play, AgentId, AgentId) {
    let (mut play, foe) = Play::solo(&[], GUARD);
    let victim = play.spawn("foe", 10.0, 0.0);
    play.world.kill(victim).unwrap();
    (play, foe, victim)
}

#[test]
fn a_body_is_found_once_looked_into_and_left() {
    let (mut play, foe, _) = murder();
    play.until(8.0, |play| play.at(foe).distance(at(10.0, 0.0)) < 2.0);
    play.run(40.0);
    assert_eq!(finds(&play), ["body"]);
    assert!(play.starts(foe).ends_with(&["peer", "post"]) && play.endings("peer").len() == 1);
    assert!(play.at(foe).length() < 1.5);
}

#[test]
fn a_body_is_not_found_if_it_is_dragged_off_removed_in_the_dark_or_of_another_team() {
    type Trick = fn(&mut World, AgentId, AgentId) -> Result<(), WorldError>;
    let tricks: [Trick; 4] = [
        |world, _, victim| world.move_corpse(victim, at(-10.0, 0.0)),
        |world, _, victim| world.remove(victim),
        |world, _, _| world.set_ambient_light(0.1),
        |world, foe, _| world.set_team(foe, "others"),
    ];
    for (number, trick) in tricks.into_iter().enumerate() {
        let (mut play, foe, victim) = murder();
        trick(&mut play.world, foe, victim).unwrap();
        play.run(5.0);
        assert!(finds(&play).is_empty(), "{number}");
    }
}

#[test]
fn the_games_own_evidence_is_found_and_a_lamp_each_time_that_it_goes_out() {
    let text = "behaviors.stand = {}\non = [{ event = 'found', name = 'footprint', say = 'mud' }]";
    let (mut play, _) = Play::solo(&[], text);
    let print = play.world.add_object(&Object::new("footprint", at(5.0, 0.0))).unwrap();
    let lamp = play.world.add_lamp(at(0.0, 8.0), 3.0).unwrap();
    play.run(2.0);
    play.world.set_evidence(print, 0.5).unwrap();
    for is_lit in [true, false, false, true, false] {
        play.world.set_lamp(lamp, is_lit).unwrap();
        play.run(2.0);
    }
    assert_eq!(finds(&play), ["footprint", "lamp", "lamp"]);
    assert_eq!(play.count(|event| matches!(event, Event::Said { .. })), 1);
}

#[test]
fn a_finder_tells_the_others_who_come_to_look() {
    let crier = format!(
        "{GUARD}\nbehaviors.cry = {{ type = 'raise_alarm', score = 'noise.is_evidence', rank = 2 }}"
    );
    let mut play = Play::of(&[], &[("foe", &crier)]);
    let [_, victim, other] = [0.0, 10.0, -25.0].map(|x| play.spawn("foe", x, 0.0));
    play.world.kill(victim).unwrap();
    play.until(25.0, |play| play.at(other).distance(at(10.0, 0.0)) < 4.0);
    play.run(60.0);
    assert_eq!((finds(&play).len(), play.doing(other)), (2, "post"));
    assert_eq!(play.count(|event| matches!(event, Event::NoiseAlarm { .. })), 1);
}

#[test]
fn an_ally_who_is_shot_nearby_alarms_a_guard_without_giving_the_shooter_away() {
    for (walls, comes) in [(&[][..], true), (&[[-4.0, -30.0, -3.0, 30.0]], false)] {
        let (mut play, foe) = Play::solo(walls, GUARD);
        let (victim, sniper) = (play.spawn("foe", -8.0, 0.0), play.player(-8.0, 45.0));
        play.run(1.0);
        play.world.hurt(victim, &Hurt::new(5.0).by(sniper)).unwrap();
        play.run(1.0);
        assert_eq!((play.doing(foe) == "peer", play.knows(foe, sniper)), (comes, None));
    }
}

#[test]
fn another_release_loads_the_light_the_meters_and_what_has_been_found() {
    let (mut play, foe) = Play::solo(&[], "senses.notice = 20\nbehaviors.stand = {}");
    let (victim, hero) = (play.spawn("foe", 0.0, 4.0), play.player(10.0, 0.0));
    let world = &mut play.world;
    let lamps = [10.0, -5.0].map(|x| world.add_lamp(at(x, 0.0), 3.0).unwrap());
    world.set_ambient_light(0.25).unwrap();
    world.report_light(hero, 0.75).unwrap();
    world.set_lamp(lamps[1], false).unwrap();
    world.kill(victim).unwrap();
    play.run(4.0);
    assert_eq!(finds(&play).len(), 2);

    let save = crate::stored::from_elsewhere(&play.world.save());
    let (mut loaded, how) = World::from_save(&save, play.world.cast().clone()).unwrap();
    let facts = |world: &World| {
        let thought = world.why(foe).unwrap().thought.unwrap();
        let disturbances =
            Vec::from_iter(thought.disturbances.iter().map(|it| (it.cause, it.at, it.weight)));
        (world.lamps().to_vec(), world.ambient_light(), thought.sightings, disturbances)
    };
    assert!(!how.is_exact && play.world.awareness_of(hero) > 0.3);
    assert_eq!(facts(&loaded), facts(&play.world));
    (0..90).for_each(|_| loaded.step(TICK).unwrap());
    assert!(!loaded.take_events().any(|event| matches!(event, Event::Found { .. })));
}
