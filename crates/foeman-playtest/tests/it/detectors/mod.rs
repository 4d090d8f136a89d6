//! Each detector is shown its mistake, and things that only look like it.

mod choosing;
mod fights;
mod in_the_sandbox;
mod logs;
mod manual;
mod stalls;
mod steering;
mod thresholds;

use std::fmt::Write;

use foeman::DVec2;
use foeman_playtest::{Finding, Scenario, audit};
use foeman_text::Source;

/// From seconds to x, z, the facing in degrees and the behavior.
type Script<'a> = &'a dyn Fn(f64) -> (f64, f64, f64, &'static str);

const SECONDS: u32 = 30;

/// A level in metres, and agents named a0, a1, ... with their goals and what they are seen to do.
#[derive(Default)]
struct Scene<'a> {
    /// Opposite corners.
    walls: Vec<[f64; 4]>,
    agents: Vec<(Option<[f64; 2]>, Script<'a>)>,
    player: Option<Script<'a>>,
    mind: &'a str,
    /// Further keys of the scenario.
    keys: &'a str,
}

/// Where and how a scene is shown: it must make no difference.
#[derive(Clone, Copy, Debug)]
struct Staging {
    shift: f64,
    degrees: f64,
    metre: f64,
    tick_rate: u32,
}

const STAGINGS: [Staging; 3] = [
    Staging { shift: 0.0, degrees: 0.0, metre: 1.0, tick_rate: 30 },
    Staging { shift: 100_000.0, degrees: 37.0, metre: 1.0, tick_rate: 60 },
    Staging { shift: -500.0, degrees: 200.0, metre: 64.0, tick_rate: 15 },
];

/// From 0 to `until`, at 2 m/s.
fn walk(time: f64, until: f64) -> f64 {
    (2.0 * time).clamp(0.0, until)
}

fn direction(degrees: f64) -> DVec2 {
    DVec2::new(libm::cos(degrees.to_radians()), libm::sin(degrees.to_radians()))
}

impl Staging {
    fn place(self, x: f64, z: f64) -> [f64; 2] {
        (direction(self.degrees).rotate(DVec2::new(x, z)) * self.metre + self.shift).to_array()
    }

    fn outline(self, [x0, z0, x1, z1]: [f64; 4]) -> [[f64; 2]; 4] {
        [(x0, z0), (x1, z0), (x1, z1), (x0, z1)].map(|(x, z)| self.place(x, z))
    }
}

impl<'a> Scene<'a> {
    fn sent(goal: [f64; 2], script: Script<'a>) -> Self {
        Self::default().and(Some(goal), script)
    }

    fn and(mut self, goal: Option<[f64; 2]>, script: Script<'a>) -> Self {
        self.agents.push((goal, script));
        self
    }

    fn with_walls(self, walls: &[[f64; 4]]) -> Self {
        Self { walls: walls.to_vec(), ..self }
    }

    /// One body wide, along z = 0 from x = 2 to 8, and the only way across.
    fn with_corridor(self) -> Self {
        self.with_walls(&[[2.0, 0.6, 8.0, 41.0], [2.0, -41.0, 8.0, -0.6]])
    }

    fn findings_in(&self, staging: Staging) -> Vec<Finding> {
        let Staging { metre, tick_rate, .. } = staging;
        let walls: Vec<_> = self.walls.iter().map(|&wall| staging.outline(wall)).collect();
        let floor = staging.outline([-40.0, -40.0, 40.0, 40.0]);
        let mut text =
            format!("tick_rate = {tick_rate}\nunits_per_meter = {metre}\n{}\n", self.keys);
        writeln!(text, "level = {{ floors = [{floor:?}], walls = {walls:?} }}").unwrap();
        text.extend(self.player.map(|_| "players = [{}]\n"));
        for (goal, _) in &self.agents {
            let goal = goal.map(|[x, z]| format!("goal = {:?}", staging.place(x, z)));
            writeln!(text, "[[agents]]\n{}", goal.unwrap_or_default()).unwrap();
        }
        let scenario = Scenario::from_texts("scene.toml", &text, &[("orc", self.mind)]).unwrap();

        let mut log = "tick,agent,x,z,facing_x,facing_z,behavior\n".to_owned();
        let agents =
            self.agents.iter().zip(0..).map(|(agent, number)| (format!("a{number}"), agent.1));
        for (name, script) in agents.chain(self.player.map(|script| ("p0".to_owned(), script))) {
            for tick in 0..=SECONDS * tick_rate {
                let (x, z, degrees, behavior) = script(f64::from(tick) / f64::from(tick_rate));
                let ([x, z], facing) = (staging.place(x, z), direction(degrees + staging.degrees));
                writeln!(log, "{tick},{name},{x},{z},{},{},{behavior}", facing.x, facing.y)
                    .unwrap();
            }
        }
        audit(&scenario, &Source::new("poses.csv", log), |_, _| ()).unwrap().findings.list
    }

    /// In every staging there is one finding, of this kind. Gives that of the plain one.
    #[track_caller]
    fn shows(&self, kind: &str) -> Finding {
        for staging in STAGINGS {
            let findings = self.findings_in(staging);
            let kinds: Vec<_> = findings.iter().map(|finding| finding.kind.name()).collect();
            assert_eq!(kinds, [kind], "{staging:?}: {findings:#?}");
        }
        self.findings_in(STAGINGS[0]).remove(0)
    }

    #[track_caller]
    fn is_clean(&self) {
        for staging in STAGINGS {
            assert_eq!(self.findings_in(staging), [], "{staging:?}");
        }
    }
}
