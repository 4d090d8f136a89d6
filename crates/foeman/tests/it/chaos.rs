//! A game that does anything to anyone at any time.

use foeman::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::kit::*;

/// Every type takes its turn, as the least recently used wins.
const KINDS: [&str; 20] = [
    "'idle'",
    "'wander'",
    "'flock'",
    "'patrol', route = [[0, 0], [9, 9]]",
    "'guard'",
    "'use_object', object = 'bell'",
    "'investigate'",
    "'search'",
    "'chase'",
    "'use_weapon', weapon = 'gun'",
    "'use_weapon', weapon = 'axe'",
    "'circle_strafe', weapon = 'gun'",
    "'side_step'",
    "'fall_back'",
    "'flee'",
    "'take_cover'",
    "'fire_from_cover', weapon = 'gun'",
    "'raise_alarm'",
    "'protect'",
    "'sequence', steps = [{ type = 'follow' }, { type = 'use_weapon', weapon = 'axe' }, { type = 'flee' }]",
];

/// Each edition leaves out other behaviors.
fn edition(number: usize) -> Cast {
    let kinds =
        KINDS.iter().enumerate().filter(|(n, _)| number == 0 || !(n + number).is_multiple_of(3));
    let behaviors = kinds.map(|(n, kind)| format!("b{n} = {{ type = {kind}, seconds = [0.5, 3], commit = true, score = 'history.since_used / 40' }}\n"));
    let foe = format!(
        "think.noise = 0.5\nweapons.axe = {{}}\nweapons.gun = {{ range = 14, burst = 2, magazine = {}, noise = 9 }}\n[behaviors]\n{}",
        3 + number % 3,
        behaviors.collect::<String>()
    );
    cast(&[
        ("foe", &foe),
        ("rival", "extends = 'foe'\nteam = 'rivals'"),
        ("bat", "extends = 'foe'\nflight = {}"),
    ])
}

fn melee(seed: u64, count: usize) -> (Play, Vec<AgentId>) {
    let level = field(&[[2.0, 2.0, 4.0, 4.0], [-6.0, -1.0, -5.0, 8.0]]);
    let mut play = Play::new(World::new(level, edition(0), Settings::default().with_seed(seed)));
    play.world.add_object(&Object::new("bell", at(-3.0, 0.0))).unwrap();
    let place = |n: usize| (2.0 * (n % 20) as f64 - 9.0, -3.0 - 2.0 * (n / 20) as f64);
    let mut ids: Vec<_> = (0..count)
        .map(|n| play.spawn(["foe", "rival", "foe", "bat"][n % 4], place(n).0, place(n).1))
        .collect();
    ids.push(play.player(8.0, 8.0));
    (play, ids)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn whatever_the_game_does_all_that_starts_ends_once_and_every_blow_is_lawful(
        seed: u64,
        deeds in prop::collection::vec((0..12u8, 0..99usize, -15.0..15.0, -15.0..15.0, 0..25usize), 80),
    ) {
        let (mut play, mut ids) = melee(seed, 8);
        let mut orders = Vec::new();
        for (deed, who, x, z, ticks) in deeds {
            let (id, other, place, world) = (ids[who % ids.len()], ids[ticks % ids.len()], at(x, z), &mut play.world);
            // A refusal, as for the dead, is as good an answer as any.
            _ = match deed {
                0 => world.order(id, Trip::to(place)).map(|order| orders.push(order)),
                1 => world.cancel_order(id),
                2 => world.hurt(id, &Hurt::new(5.0).by(other).with_stagger(x.max(0.0) / 9.0)),
                3 if x > 0.0 => world.kill(id),
                3 => world.remove(id),
                4 => world.spawn(&Spawn::new("rival", place)).map(|id| ids.push(id)),
                5 => world.teleport(id, place),
                6 => world.noise(&Noise::new(place, 20.0).by(id)),
                7 => world.set_cast(edition(who)),
                8 => world.set_targetable(id, x > -5.0),
                9 => world.decide_now(id).map(drop),
                10 => world.add_object(&Object::new("grenade", place).with_danger(4.0)).map(drop),
                _ => world.set_team(id, if x > 0.0 { "rivals" } else { "enemies" }),
            };
            for _ in 0..ticks {
                for event in play.step() {
                    if let Event::Attack(Attack { agent, target, weapon, .. }) = event {
                        let range = if weapon == "gun" { 14.0 } else { 1.5 };
                        prop_assert!(play.gap(agent, target) <= range);
                        prop_assert!(play.world.can_see(agent, target) && play.world.is_targetable(target));
                        prop_assert!(play.world.is_hostile(agent, target));
                    }
                }
            }
        }
        play.close();
        let mut ended = play.pick(|event| if let Event::OrderEnded { order, .. } = event { Some(*order) } else { None });
        ended.sort();
        prop_assert_eq!(ended, orders);
        prop_assert!(play.world.objects().all(|(id, _)| play.world.users_of(id).unwrap().is_empty()));
    }
}

fn poses(world: &World) -> Vec<(DVec3, DVec2)> {
    world.poses().map(|pose| (pose.at, pose.facing)).collect()
}

#[test]
fn any_number_of_threads_gives_the_same_bits_and_another_seed_does_not() {
    let play = |seed, threads| {
        let (mut play, _) = melee(seed, 300);
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| play.run(2.0));
        (poses(&play.world), play.events)
    };
    let one = play(1, 1);
    assert!(one == play(1, 4) && one.0 != play(2, 1).0);
}

#[test]
fn asking_for_scores_changes_nothing_and_a_clone_goes_on_alike() {
    let (mut play, ids) = melee(5, 12);
    play.run(3.0);
    let mut clone = play.world.clone();
    for _ in 0..300 {
        ids.iter().for_each(|&id| _ = play.world.scores(id));
        clone.step(TICK).unwrap();
        assert_eq!(play.step(), clone.take_events().collect::<Vec<_>>());
    }
    assert_eq!(poses(&play.world), poses(&clone));
}
