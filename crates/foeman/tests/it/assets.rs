//! Assets and animations.

use std::collections::BTreeSet;

use foeman::*;

use crate::kit::*;

#[test]
fn assets_pass_through_untouched_with_one_chosen_from_each_set() {
    let text = "assets = { model = 'Orc <1>.glb', tint = { r = 1, g = 0.5 } }\n\
                weapons.axe = { cooldown = 0, assets.sound = ['a.ogg', 'b.ogg', 'c.ogg'] }\n\
                behaviors.hack = { type = 'use_weapon', assets.effect = 'rage' }";
    let (mut play, _, _) = Play::duel(&[], text, 1.2);
    play.run(15.0);
    let json =
        |index: usize| serde_json::to_value(&play.events[index].1).unwrap()["assets"].clone();
    assert_eq!(
        json(0),
        serde_json::json!({ "model": "Orc <1>.glb", "tint": { "r": 1, "g": 0.5 } })
    );
    let effects = play.pick(|e| {
        if let Event::BehaviorStarted { assets, .. } = e { assets.get("effect") } else { None }
    });
    let sounds: BTreeSet<_> =
        play.attacks().iter().map(|attack| attack.assets.get("sound").unwrap()).collect();
    assert_eq!((effects, Vec::from_iter(sounds)), (vec!["rage"], vec!["a.ogg", "b.ogg", "c.ogg"]));
}

#[test]
fn a_crowd_hit_by_one_blast_is_out_of_step_before_during_and_after() {
    let text = "hurt.animations = ['reel', 'duck']\nbehaviors.loaf.animations = 'breathe'\n\
                clips = { breathe.seconds = 2, reel.seconds = 1, duck.seconds = 1 }";
    let mut play = Play::of(&[], &[("foe", text)]);
    let foes: Vec<_> = (0..40).map(|x| play.spawn("foe", f64::from(x), 0.0)).collect();
    let played = |play: &mut Play| {
        let clips = play.pick(|event| match event {
            Event::Animation { clip, rate, phase, .. } => Some((clip.clone(), *rate, *phase)),
            _ => None,
        });
        assert!(
            clips.len() == 40 && clips.iter().all(|clip| (0.95..=1.05).contains(&clip.1)),
            "{clips:?}"
        );
        let rates: BTreeSet<_> = clips.iter().map(|clip| (clip.1 * 1e4) as u32).collect();
        let tenths: BTreeSet<_> = clips.iter().map(|clip| (clip.2 * 10.0) as u32).collect();
        assert!(rates.len() >= 35);
        play.events.clear();
        (clips.into_iter().map(|clip| clip.0).collect::<BTreeSet<_>>().len(), tenths.len() >= 8)
    };
    play.run(1.0);
    assert_eq!(played(&mut play), (1, true));
    for stagger in [0.0, 1.0] {
        foes.iter()
            .for_each(|&foe| play.world.hurt(foe, &Hurt::default().with_stagger(stagger)).unwrap());
        play.listen();
        assert_eq!(played(&mut play), (2, false));
        play.run(2.0);
        assert_eq!(played(&mut play), (1, true));
    }
}

#[test]
fn when_one_clip_of_a_set_runs_out_another_is_chosen() {
    let text = "behaviors.loaf.animations = ['yawn', 'scratch']\nclips = { yawn.seconds = 1, scratch.seconds = 1 }";
    let (mut play, _) = Play::solo(&[], text);
    play.run(20.0);
    let played = |name: &str| {
        play.count(|event| matches!(event, Event::Animation { clip, .. } if clip == name))
    };
    assert!(
        played("yawn") >= 4
            && played("scratch") >= 4
            && (19..=22).contains(&(played("yawn") + played("scratch")))
    );
}

#[test]
fn the_game_can_choose_again_from_a_set_by_a_seed_of_its_own() {
    let cast = cast(&[("foe", "assets.step = ['a.ogg', 'b.ogg', 'c.ogg']")]);
    let assets = cast.personality("foe").unwrap().assets();
    let step = |seed| assets.shuffled(seed).get("step").unwrap().to_owned();
    assert_eq!((0..30).map(step).collect::<BTreeSet<_>>().len(), 3);
    assert!((0..30).all(|seed| step(seed) == step(seed)));
}

#[test]
fn between_blows_an_attacker_plays_its_standing_clip_and_runs_again_when_it_sets_off() {
    let fighter = "weapons.axe = { cooldown = 2, animations = 'chop' }\nclips.chop.seconds = 0.6\n\
        behaviors.hack = { type = 'use_weapon', animations = 'run' }\n\
        behaviors.rest = { score = 0.1, animations = 'idle' }\n";
    for (keys, stands) in [
        ("", "idle"),
        ("standing.animations = 'ready'", "ready"),
        ("standing.animations = []", "run"),
    ] {
        let (mut play, _, hero) = Play::duel(&[], &format!("{fighter}{keys}"), 8.0);
        let playing = |play: &Play| {
            let clips = play.pick(|it| {
                if let Event::Animation { clip, .. } = it { Some(clip.clone()) } else { None }
            });
            clips.last().unwrap().to_string()
        };
        play.run(1.5);
        assert_eq!(playing(&play), "run");
        play.until(5.0, |play| !play.attacks().is_empty());
        play.run(1.0);
        assert_eq!(playing(&play), stands);
        play.world.report(hero, at(20.0, 0.0)).unwrap();
        play.run(1.0);
        assert_eq!(playing(&play), "run");
    }
}
