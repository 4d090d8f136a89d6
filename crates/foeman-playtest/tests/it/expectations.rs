use foeman_playtest::{Mistake, Playtest, Scenario};

use crate::measures::TURRET;
use crate::run::scenario;

const BOSS: (&str, &str) = (
    "boss",
    "stats.health = 100\nbehaviors.wait.type = 'idle'
    phases = [{ name = 'calm' }, { name = 'cross', when = 'self.health < 70' }, { name = 'last stand', when = 'self.health < 30' }]",
);

/// The hero kills the boss in 4 s, a porter walks out of the yard, and two turrets shoot at a hostage.
const YARD: &str = "seconds = 8
    zones.yard = [[-10, -10], [10, -10], [10, 10], [-10, 10]]
    agents = [
        { name = 'the-boss', personality = 'boss', at = [3, 0] },
        { name = 'porter', personality = 'walker', at = [0, 6], goal = [0, 30], team = 'players' },
        { name = 'gun', personality = 'turret', at = [40, 0], count = 2 },
    ]
    players = [{ name = 'hero', weapon = { damage = 20, range = 5 } }, { name = 'hostage', at = [45, 0] }]";

fn yard(expect: &str) -> Result<Scenario, foeman::Error> {
    let text = format!("{YARD}\nexpect = [{expect}]");
    Scenario::from_texts("yard.toml", &text, &[BOSS, TURRET, ("walker", "")])
}

#[test]
fn each_input_counts_what_it_names() {
    let truths = [
        "phase.the_boss == 3 and count.phase_changed.boss.last_stand == 1",
        "count.died == 1 and count.died.enemies == 1 and count.died.players == 0",
        "abs(first.died.boss - 4) < 0.1 and first.died.hero == 8",
        "count.fired.hero == 5 and count.hit.hero.weapon.on.boss == 5 and count.hit.on.hero == 0",
        "count.attack.gun.gun.on.hostage >= 12 and count.attack.gun0 + count.attack.gun1 == count.attack",
        "damage.players == 100 and kills.hero == 1 and kills.turret.gun == 0",
        "damage.turret.gun == run.player_damage and run.player_damage > 100",
        "time_in.gun.shoot > 14 and time_in.gun.shoot <= 16 and time_in.boss.puzzled < 1",
        "outside.boss.yard == 0 and inside.porter.yard > 1 and inside.porter.yard < 2.5",
        "abs(inside.porter.yard + outside.porter.yard - 8) < 0.001",
        "alive.any == 5 and alive.enemies == 2 and alive.boss == 0",
        "count.order_ended.porter.arrived == 1 and count.order_ended.any.blocked == 0",
        "count.behaviour_started.turret.shoot >= 2 and count.awareness.turret.sure >= 2",
    ];
    let entries =
        truths.map(|it| format!("{{ that = '{it}' }}, {{ that = 'not ({it})', share = [0, 0] }}"));
    let scenario = yard(&entries.join(", ")).unwrap();
    let report = Playtest::new(3).play(&scenario, || true).unwrap();
    assert!(report.is_clean(), "{report}");
}

#[test]
fn an_unmet_expectation_is_one_finding_at_the_moment_that_broke_it() {
    let scenario = yard("{ name = 'all stay', that = 'outside.porter.yard == 0' }").unwrap();
    let report = Playtest::new(3).play(&scenario, || true).unwrap();
    let [(run, finding)] = report.findings().collect::<Vec<_>>()[..] else { panic!("{report}") };
    assert_eq!((finding.kind, run.trial.seed), (Mistake::Expectation, 1));
    assert!((1.0..2.5).contains(&finding.from) && (finding.at.z - 10.0).abs() < 0.2, "{finding}");
    assert!(finding.sentence().starts_with("\"all stay\" holds in 0 of 3 runs"), "{finding}");
    assert!(report.to_json()["findings"][0]["agent"].is_null());
    let mut xml = Vec::new();
    report.write_junit(&mut xml).unwrap();
    assert!(String::from_utf8(xml).unwrap().contains(r#"tests="4" failures="1""#));
}

#[test]
fn a_share_includes_both_of_its_ends() {
    let is_met = |share: &str| {
        let text = format!(
            "seconds = 0.5\nagents = [{{ at = [3, 0] }}]\nplayers = [{{ weapon = {{ damage = 100, accuracy = 0.5 }} }}]
            expect = [{{ that = 'run.won', share = {share} }}]"
        );
        let scenario = scenario(&text, &[]);
        let report = Playtest::new(10).play(&scenario, || true).unwrap();
        (report.is_clean(), report.measure(foeman_playtest::Measure::Won).mean)
    };
    let won = is_met("0").1;
    let (less, more) = (won - 0.01, won + 0.01);
    let shares =
        [format!("[{won}, {won}]"), format!("{less}"), format!("{more}"), format!("[0, {less}]")];
    assert_eq!(shares.map(|share| is_met(&share).0), [true, true, false, false]);
}

#[test]
fn a_misspelt_word_is_refused_with_its_line_and_the_nearest() {
    for (that, help) in [
        ("run.secnods", "`seconds`"),
        ("won", "`run.won`"),
        ("cuont.died", "`count`"),
        ("count.deid", "`died`"),
        ("count.wave_claered", "`wave_cleared`"),
        ("count.died.the_bos", "`the_boss`"),
        ("count.hit.on.hostgae", "`hostage`"),
        ("count.phase_changed.boss.cros", "`cross`"),
        ("count.died.boss.twice", "leave that word out"),
        ("time_in.boss.shoot", "`wait`"),
        ("damage.turret.gnu", "`gun`"),
        ("outside.any.yrad", "`yard`"),
        ("outside.any", "outside.WHO.ZONE"),
        ("phase.turret", "`phases`"),
    ] {
        let error = yard(&format!("{{ that = '{that} > 1' }}")).err().unwrap();
        assert!(error.help().unwrap().contains(help) && error.line() == Some(9), "{error}");
    }
    for bad in ["{}", "{ that = '1', share = 60 }", "{ that = '1', share = [0.7, 0.4] }"] {
        assert_eq!(yard(bad).err().unwrap().line(), Some(9), "{bad}");
    }
}
