use libm::sin;

use super::{Scene, walk};

const GOAL: [f64; 2] = [38.0, 0.0];
const MIND: &str = "behaviors.loaf.type = 'idle'";

/// Each of the names in turn, for so many seconds.
fn cycle(names: &[&'static str], seconds: f64, time: f64) -> &'static str {
    names[(time / seconds) as usize % names.len()]
}

#[test]
fn going_back_and_forth_between_behaviors_is_a_flip_flop() {
    for (names, seconds) in
        [(&["run", "hide"][..], 0.07), (&["run", ""], 0.5), (&["a", "b", "c"], 0.3)]
    {
        Scene::sent(GOAL, &|t| (walk(t, 38.0), 0.0, 0.0, cycle(names, seconds, t)))
            .shows("flip_flop");
    }
}

#[test]
fn a_flip_flop_that_keeps_it_standing_is_reported_as_the_cause() {
    Scene::sent(GOAL, &|t| (0.0, 0.0, 0.0, cycle(&["run", "hide"], 0.1, t))).shows("flip_flop");
}

#[test]
fn so_is_twitching() {
    Scene::sent(GOAL, &|t| (walk(t, 38.0), 0.0, 25.0 * sin(25.0 * t), "walk")).shows("flip_flop");
    Scene::default().and(None, &|t| (0.15 * sin(25.0 * t), 0.0, 0.0, "guard")).shows("flip_flop");
}

#[test]
fn slow_changes_a_quick_sequence_and_weaving_are_not() {
    Scene::sent(GOAL, &|t| (walk(t, 38.0), 0.0, 0.0, cycle(&["run", "jog"], 1.5, t))).is_clean();
    let steps = ["wake", "rise", "draw", "shout", "aim", "fire", "run"];
    Scene::sent(GOAL, &|t| (walk(t, 38.0), 0.0, 0.0, cycle(&steps, 0.2, t.min(1.3)))).is_clean();
    Scene::sent(GOAL, &|t| (walk(t, 38.0), 0.0, 25.0 * sin(3.0 * t), "walk")).is_clean();
}

/// From seconds to the facing in degrees and the behavior.
type Habit = fn(f64) -> (f64, &'static str);

/// Four idlers in a row, each with its clock ahead by `apart` seconds more than the last.
fn idlers(apart: f64, habit: Habit, judge: impl Fn(&Scene)) {
    let scripts = [0.0, 1.0, 2.0, 3.0].map(|number| {
        move |time: f64| {
            let (degrees, behavior) = habit(time + number * apart);
            (2.0 * number, 0.0, degrees, behavior)
        }
    });
    judge(&scripts.iter().fold(Scene::default(), |scene, script| scene.and(None, script)));
}

#[test]
fn idlers_that_fidget_at_the_same_moments_are_in_lockstep_and_staggered_ones_are_not() {
    let habits: [Habit; 2] =
        [|t| (40.0 * sin(t), "idle"), |t| (0.0, cycle(&["yawn", "scratch"], 2.5, t))];
    for habit in habits {
        idlers(0.0, habit, |scene| assert_eq!(scene.shows("lockstep").others, ["a1", "a2", "a3"]));
        idlers(0.3, habit, |scene| scene.is_clean());
    }
}

#[test]
fn a_mind_that_stands_blank_is_doing_nothing_unless_it_has_nobody_to_see() {
    let (player, looking) =
        (|_| (10.0, 0.0, 0.0, ""), |t: f64| (0.0, 0.0, 20.0 * sin(t), "(puzzled)"));
    let scene = || Scene { player: Some(&player), mind: MIND, ..Scene::default() };
    scene().and(None, &looking).shows("doing_nothing");
    scene().and(None, &looking).with_walls(&[[4.0, -3.0, 5.0, 3.0]]).is_clean();
    scene().and(None, &|_| (0.0, 0.0, 0.0, "loaf")).is_clean();
    Scene { mind: MIND, ..Scene::default() }
        .and(None, &|_| (0.0, 0.0, 0.0, ""))
        .shows("doing_nothing");
}
