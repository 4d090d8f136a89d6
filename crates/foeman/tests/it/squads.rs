//! Squads: formations, leaders, stragglers, and commands that a mind may set aside.

use foeman::nav::Obstacle;
use foeman::*;

use crate::kit::{Play, at};
use crate::room::{GRUNT, KINDS, ruled};

const GOAL: DVec3 = DVec3::new(20.0, 0.0, 0.0);

/// Five who set out for [`GOAL`] from 40 away.
fn march(walls: &[[f64; 4]], formation: Formation) -> (Play, SquadId, Vec<AgentId>) {
    let mut play = Play::of(walls, KINDS);
    let members = play.block("coward", 5, -20.0, 0.0);
    let squad =
        play.world.form_squad(&Squad::of(members.clone()).with_formation(formation)).unwrap();
    play.world.command_squad(squad, SquadCommand::March(GOAL)).unwrap();
    (play, squad, members)
}

#[track_caller]
fn arrive(play: &mut Play, members: &[AgentId]) {
    play.until(45.0, |play| !ruled!(play, Act::SquadHalted { .. }).is_empty());
    play.run(3.0);
    let halts = ruled!(play, Act::SquadHalted { .. });
    assert_eq!((halts.len(), halts[0].2), (1, &Reason::Arrived));
    assert!(members.iter().all(|&id| play.at(id).distance(GOAL) < 7.5));
}

/// How deep and how wide they stand.
fn extent(play: &Play, members: &[AgentId]) -> [f64; 2] {
    let places = members.iter().map(|&id| play.at(id));
    let size = places.clone().reduce(DVec3::max).unwrap() - places.reduce(DVec3::min).unwrap();
    [size.x, size.z]
}

#[test]
fn each_formation_narrows_for_a_door_and_forms_again() {
    use Formation::{Column, Line, Ring, Wedge};
    let door = [[2.0, -50.0, 2.4, -0.7], [2.0, 0.7, 2.4, 50.0]];
    for (formation, shape) in
        [(Line, [0.0, 6.4]), (Wedge, [2.6, 5.1]), (Column, [6.4, 0.0]), (Ring, [2.3, 2.3])]
    {
        let (mut play, _, members) = march(&door, formation);
        let check = |play: &Play| {
            let found = extent(play, &members);
            assert!(
                (0..2).all(|axis| (found[axis] - shape[axis]).abs() < 1.2),
                "{formation}: {found:?}"
            );
        };
        play.until(15.0, |play| play.at(members[0]).x > -4.0);
        check(&play);
        arrive(&mut play, &members);
        check(&play);
        let changes: Vec<_> = ruled!(play, Act::FormationChanged { formation, .. } => *formation)
            .iter()
            .map(|it| it.1)
            .collect();
        assert_eq!(changes, if formation == Column { vec![] } else { vec![Column, formation] });
        assert!(ruled!(play, Act::SquadLeft { .. }).is_empty());
    }
}

#[test]
fn when_the_leader_dies_the_next_takes_over_and_the_rest_arrive() {
    let (mut play, squad, members) = march(&[], Formation::Wedge);
    play.run(5.0);
    play.world.kill(members[0]).unwrap();
    arrive(&mut play, &members[1..]);
    assert_eq!(ruled!(play, Act::LeaderChanged { agent, .. } => *agent)[0].1, members[1]);
    assert_eq!(play.world.duty(members[4]).squad, Some((squad, members[1])));
}

#[test]
fn one_who_is_walled_in_is_dropped_and_the_rest_arrive() {
    for trapped in [0, 3] {
        let (mut play, squad, mut members) = march(&[], Formation::Line);
        play.run(5.0);
        let (victim, (x, z)) = (members.remove(trapped), (-10.0, 9.0));
        play.world.teleport(victim, at(x, z)).unwrap();
        for (dx, dz, wide, deep) in [
            (0.0, -2.0, 4.5, 0.5),
            (0.0, 2.0, 4.5, 0.5),
            (-2.0, 0.0, 0.5, 4.5),
            (2.0, 0.0, 0.5, 4.5),
        ] {
            let wall = Obstacle::block(at(x + dx, z + dz), DVec3::new(wide, 3.0, deep));
            play.world.level_mut().add_obstacle(&wall).unwrap();
        }
        arrive(&mut play, &members);
        assert_eq!(play.world.squad(squad).unwrap().members, members);
        let left = ruled!(play, Act::SquadLeft { agent, .. } => *agent);
        assert!(
            matches!(
                (trapped, left[0].2),
                (0, Reason::Unreachable) | (3, Reason::Straggled { .. })
            ),
            "{left:?}"
        );
    }
}

#[test]
fn a_march_that_none_can_make_ends_once() {
    let (mut play, squad, members) = march(&[[0.0, -60.0, 1.0, 60.0]], Formation::Wedge);
    play.run(25.0);
    let halts = ruled!(play, Act::SquadHalted { .. });
    assert_eq!((halts.len(), halts[0].2), (1, &Reason::Unreachable));
    assert_eq!(play.world.squad(squad).unwrap().members, members);
}

#[test]
fn a_coward_flees_in_spite_of_a_command_but_not_of_a_move_order() {
    let (mut play, _, members) = march(&[], Formation::Wedge);
    play.player(-5.0, 8.0);
    play.run(3.0);
    assert!(members.iter().all(|&id| play.doing(id) == "(command)"));
    let scores = play.world.scores(members[2]).unwrap();
    assert_eq!(scores.options[0].ruled_out, Some(RuledOut::Commanded));

    members[2..4].iter().for_each(|&id| play.world.set_stat(id, "health", 10.0).unwrap());
    play.world.order(members[3], Trip::to(GOAL)).unwrap();
    play.run(2.0);
    assert_eq!([2, 3, 4].map(|nth| play.doing(members[nth])), ["flee", "", "(command)"]);
    assert!(play.world.duty(members[2]).command.is_some());
}

#[test]
fn a_personality_says_how_far_it_obeys() {
    let berserker = format!("commands.score = 0.5\n{GRUNT}");
    let mut play = Play::of(&[], &[("berserker", &berserker)]);
    let agent = play.spawn("berserker", -20.0, 0.0);
    let squad = play.world.form_squad(&Squad::of([agent])).unwrap();
    play.world.command_squad(squad, SquadCommand::March(GOAL)).unwrap();
    play.run(2.0);
    assert_eq!(play.doing(agent), "(command)");
    play.player(-20.0, 20.0);
    play.until(2.0, |play| play.doing(agent) == "slash");
}

#[test]
fn a_director_forms_squads_that_march_on_the_player_and_break_ranks_to_fight() {
    let captain = format!("stats.rank = 1\n{GRUNT}");
    let mut play = Play::of(&[], &[KINDS[0], KINDS[1], ("captain", &captain)]);
    play.direct("objectives.hunt = {}\n[squads.file]\nwho.can = 'walk'\nsize = [3, 4]\nleader = '0.5 + self.rank'");
    play.player(0.0, 0.0);
    let (grunts, flyer) = (play.block("grunt", 3, -35.0, 0.0), play.spawn("flyer", -35.0, -2.0));
    let captain = play.spawn("captain", -38.0, 0.0);
    play.run(4.0);
    let squad = play.world.squads().next().unwrap();
    assert!(
        squad.members.len() == 4 && squad.members[0] == captain && !squad.members.contains(&flyer)
    );
    let duty = play.world.duty(grunts[0]);
    assert_eq!(duty.objective.unwrap().0, "hunt");
    let command = duty.command.unwrap();
    assert_eq!(command.verb, Verb::Follow);
    assert!(matches!(command.reason, Reason::Passed { leader, .. } if *leader == captain));
    play.until(20.0, |play| {
        grunts.iter().all(|&id| play.attacks().iter().any(|blow| blow.agent == id))
    });
    assert_eq!(ruled!(play, Act::SquadEngaged { .. }).len(), 1);

    grunts.iter().for_each(|&id| play.world.kill(id).unwrap());
    play.run(1.0);
    assert!(matches!(
        ruled!(play, Act::SquadDisbanded { .. })[0].2,
        Reason::Losses { left: 1, .. }
    ));
}

#[test]
fn a_refused_call_changes_no_squad() {
    let (mut play, squad, members) = march(&[], Formation::Wedge);
    let hero = play.player(9.0, 9.0);
    assert!(matches!(
        play.world.form_squad(&Squad::of([members[0], hero])),
        Err(WorldError::NoMind)
    ));
    assert!(play.world.form_squad(&Squad::of([])).is_err());
    assert!(play.world.form_squad(&Squad::of([members[0]]).with_spacing(0.0)).is_err());
    assert!(play.world.command_squad(squad, SquadCommand::March(DVec3::NAN)).is_err());
    assert_eq!(play.world.squad(squad).unwrap().members, members);
    play.run(1.0);
    play.world.disband_squad(squad).unwrap();
    play.run(1.0);
    assert!(matches!(
        play.world.set_formation(squad, Formation::Line),
        Err(WorldError::NoSuchSquad)
    ));
    assert!(members.iter().all(|&id| play.doing(id) != "(command)"));
}
