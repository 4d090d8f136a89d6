//! The bestiary of `examples/`, measured in play: its enemies are different opponents.

use std::collections::BTreeMap;

use foeman::*;

use crate::kit::*;

const SECONDS: f64 = 40.0;

#[derive(Debug, Default)]
struct Style {
    /// Along the ground, on average.
    distance: f64,
    speed: f64,
    sideways: f64,
    altitude: f64,
    attacks: f64,
    /// The share of the time in each behavior.
    shares: BTreeMap<String, f64>,
}

fn bestiary(seed: u64) -> Play {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/bestiary");
    let cast = Cast::load(folder, &CastOptions::default()).unwrap();
    let level = field(&[[-2.0, 4.0, 0.0, 6.0], [-16.0, -9.0, -14.0, -6.0]]);
    Play::new(World::new(level, cast, Settings::default().with_seed(seed)))
}

/// One of a kind against a player who paces to and fro, 12 away. An officer with no mind stands by.
fn measure(kind: &str, seed: u64) -> Style {
    let mut play = bestiary(seed);
    let (foe, hero) = (play.spawn(kind, 0.0, 0.0), play.player(12.0, 0.0));
    let officer = Player::new(at(1.0, -3.0)).with_team("enemies").with_tags(["officer"]);
    play.world.add_player(&officer).unwrap();
    let (mut style, share) = (Style::default(), TICK / SECONDS);
    play.run_with(SECONDS, |play| {
        play.walk(hero, 0.0, if (play.world.time() + 2.0) % 8.0 < 4.0 { 0.5 } else { -0.5 });
        let body = play.world.body(foe).unwrap();
        let velocity = DVec2::new(body.velocity.x, body.velocity.z);
        style.distance += share * body.at.with_y(0.0).distance(play.at(hero));
        style.speed += share * velocity.length();
        style.sideways += share * body.facing.perp_dot(velocity).abs();
        style.altitude += share * body.altitude;
        *style.shares.entry(play.doing(foe).to_owned()).or_default() += share;
    });
    Style { attacks: play.attacks().len() as f64, ..style }
}

impl Style {
    fn share(&self, behavior: &str) -> f64 {
        self.shares.get(behavior).copied().unwrap_or_default()
    }

    /// Whether a player who knows no names would tell them apart: some figure is half as large again.
    fn differs_from(&self, other: &Self) -> bool {
        let figures = |it: &Self| {
            [it.distance, it.speed + 0.5, it.sideways + 0.5, it.altitude + 0.5, it.attacks + 2.0]
        };
        figures(self).into_iter().zip(figures(other)).any(|(a, b)| a.max(b) > 1.5 * a.min(b))
    }
}

#[test]
fn each_kind_fights_in_its_own_way() {
    for seed in 1..=3 {
        let kinds: Vec<Name> =
            bestiary(seed).world.cast().personalities().map(|kind| kind.name().clone()).collect();
        let styles: BTreeMap<&str, Style> =
            kinds.iter().map(|kind| (&**kind, measure(kind, seed))).collect();
        let check = |kind: &str, holds: fn(&Style) -> bool| {
            assert!(holds(&styles[kind]), "{kind}, seed {seed}: {styles:.2?}")
        };
        check("orc", |it| it.distance < 2.5 && it.share("slash") > 0.9);
        check("orc_commander", |it| {
            it.share("rally") > 0.0 && it.share("shoot") > 0.3 && it.share("slash") > 0.3
        });
        check("archer", |it| it.distance > 12.0 && it.share("snipe") > 0.7 && it.attacks >= 5.0);
        check("dragon", |it| it.distance > 10.0 && it.share("bombard") > 0.9);
        check("jabberwock", |it| it.speed > 3.0 && it.share("snatch") > 0.8 && it.attacks >= 5.0);
        check("crab", |it| {
            it.sideways > 3.0 && (4.0..7.0).contains(&it.distance) && it.share("circle") > 0.8
        });
        check("coward", |it| it.distance > 14.0 && it.attacks == 0.0 && it.share("run") > 0.0);
        check("sentry", |it| it.speed < 0.1 && it.share("hold") > 0.9 && it.attacks > 30.0);
        check("bodyguard", |it| it.distance > 8.0 && it.share("shield") > 0.95);
        check("light_bot", |it| {
            it.altitude > 1.5
                && it.share("dart") > 0.2
                && it.share("mill") > 0.2
                && it.attacks >= 3.0
        });
        assert_eq!(styles.len(), 10);
        for (kind, style) in &styles {
            for (other, its) in styles.range::<&str, _>(..kind) {
                assert!(style.differs_from(its), "{kind} {style:.2?} is like {other} {its:.2?}");
            }
        }
    }
}

#[test]
fn a_wounded_dragon_closes_in_with_other_weapons() {
    let mut play = bestiary(1);
    let (dragon, hero) = (play.spawn("dragon", 0.0, -5.0), play.player(18.0, -5.0));
    play.run(5.0);
    play.world.hurt(dragon, &Hurt::new(400.0).by(hero).with_stagger(2.0)).unwrap();
    play.run(12.0);
    let mut weapons: Vec<_> = play.attacks().iter().map(|attack| &*attack.weapon).collect();
    weapons.dedup();
    assert_eq!(weapons[..3], ["fireball", "breath", "bite"]);
}

#[test]
fn cowards_attack_in_a_pack() {
    let mut play = bestiary(1);
    for z in [-3.0, -1.5, 0.0, 1.5] {
        play.spawn("coward", 0.0, z);
    }
    play.player(10.0, 0.0);
    play.until(8.0, |play| play.attacks().len() >= 4);
}
