use foeman_playtest::{Measure, Playtest, Scenario, Tuner};

use crate::measures::TURRET;
use crate::run::scenario;

const DUEL: &str = "seconds = 20\nagents = [{ at = [5, 0], personality = 'gunner' }]
    players = [{ stats.health = 90, weapon = { accuracy = 0.5, cooldown = 0.5 } }]";

fn duel(keys: &str) -> Scenario {
    scenario(
        DUEL,
        &[TURRET, ("gunner", &format!("extends = 'turret'\nweapons.gun.accuracy = 0.6\n{keys}"))],
    )
}

#[test]
fn the_values_give_the_goal_in_a_playtest_of_the_seeds_that_it_names() {
    let tuner = Tuner::new(60)
        .vary("gunner.weapons.gun.damage", 2.0, 40.0)
        .vary("gunner.body.radius", 0.3, 0.6)
        .goal("won", 0.4);
    let tuning = tuner.tune(&duel(""), |_, _| true).unwrap();
    let ([damage, radius], goal) = ([0, 1].map(|nth| tuning.values[nth].value), &tuning.goals[0]);
    assert!(
        tuning.is_reached() && goal.effects[0].high < -0.5 && goal.effects[1].includes(0.0),
        "{tuning}"
    );
    assert_eq!((tuning.values[0].was, tuning.values[1].was), (Some(10.0), None));

    let mut tuned = duel(&format!("weapons.gun.damage = {damage}\nbody.radius = {radius}"));
    tuned.seed = tuning.seeds.start;
    assert_eq!(
        Playtest::new(60).play(&tuned, || true).unwrap().measure(Measure::Won),
        goal.measured
    );
}

#[test]
fn a_whole_number_stays_whole_and_threads_make_no_difference() {
    let scenario = scenario("seconds = 20\nagents = [{ at = [5, 0] }]\nplayers = [{}]", &[TURRET]);
    let tuner =
        Tuner::new(10).vary("turret.weapons.gun.ammo", 1.0, 15.0).goal("count.attack.turret", 11.0);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| tuner.tune(&scenario, |done, planned| done <= planned)).unwrap().to_json()
    });
    assert_eq!((&one, &one["values"]["turret.weapons.gun.ammo"]), (&three, &11.0.into()));
}

#[test]
fn a_value_that_is_right_already_stays() {
    let scenario = scenario("seconds = 5.9\nagents = [{ at = [5, 0] }]\nplayers = [{}]", &[TURRET]);
    let taken =
        Playtest::new(100).play(&scenario, || true).unwrap().measure(Measure::PlayerDamage).mean;
    let tuner =
        Tuner::new(20).vary("turret.weapons.gun.damage", 1.0, 99.0).goal("player_damage", taken);
    assert_eq!(tuner.tune(&scenario, |_, _| true).unwrap().values[0].value, 10.0);
}

#[test]
fn what_cannot_be_varied_is_refused_before_any_run() {
    let scenario = duel("think.every = [0.2, 0.4]\nweapons.gun.spread = 'target.distance'");
    for (name, high, words) in [
        ("guner.stats.health", 9.0, "did you mean `gunner`?"),
        ("gunner", 9.0, "a key is missing"),
        ("gunner.", 9.0, "unknown key"),
        ("gunner.stats.helth", 9.0, "did you mean `health`?"),
        ("gunner.weapons.gnu.damage", 9.0, "did you mean `gun`?"),
        ("gunner.weapons.gun.damgae", 9.0, "did you mean `damage`?"),
        ("gunner.weapons.gun.accuracy", 9.0, "from 0 to 1"),
        ("gunner.weapons.gun.spread", 9.0, "only a number"),
        ("gunner.think.every", 9.0, "gunner.think.every.0"),
        ("gunner.stats.health", 1.0, "from a lower number"),
    ] {
        let error = Tuner::new(10)
            .vary(name, 1.0, high)
            .goal("won", 0.5)
            .tune(&scenario, |_, _| panic!())
            .unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    let tuner = || Tuner::new(10).vary("gunner.stats.health", 1.0, 9.0);
    for (tuner, words) in [
        (tuner().goal("won", 60.0), "60%"),
        (tuner().goal("won", 0.5).goal("run.won", 0.6), "twice"),
        (tuner(), "1 to 16 goals"),
    ] {
        assert!(tuner.tune(&scenario, |_, _| panic!()).unwrap_err().to_string().contains(words));
    }
}
