//! The slowest ticks of a crowd on a Moving AI map, when the level changes under it.

use std::time::Instant;

use foeman_crowd::{BodyDef, BodyId, Crowd, CrowdSettings, Status, Trip, on_this_thread};
use foeman_nav::{DVec2, DVec3, Grid, Level, Obstacle, Preparation};

const AGENTS: usize = 500;
const TICK: f64 = 1.0 / 30.0;
/// By this tick every agent has its route, and the crowd is in full flow.
const SETTLED: usize = 150;
const TICKS: usize = 600;
/// Every round does the same work in each tick, so the quickest counts: the rest is the machine's noise.
const ROUNDS: usize = 5;
/// Nodes in each tick for a surface that is prepared ahead.
const PREPARING: u64 = 1000;

struct Game {
    level: Level,
    crowd: Crowd,
    bodies: Vec<BodyId>,
    preparation: Option<Preparation>,
}

/// What the game does before each tick.
type Act<'a> = &'a dyn Fn(usize, &mut Game);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: hitches MAP")?;
    let grid = read_map(&std::fs::read_to_string(path)?).ok_or("it is not a Moving AI map")?;
    let cells = (0..grid.open.len()).filter(|&cell| grid.open[cell]);
    let middle = |cell: usize| [cell % grid.columns, cell / grid.columns].map(|at| at as f64 + 0.5);
    let places: Vec<DVec3> = cells.map(middle).map(|[x, z]| DVec3::new(x, 0.0, z)).collect();
    let level = Level::from_grid(&grid)?;
    // Strides that are prime scatter the agents and their goals over the map.
    let start = |agent: usize| places[agent * 7919 % places.len()];
    let scattered = |agent: usize| places[(agent + 1) * 104_729 % places.len()];

    println!(
        "| Goals | Change | Median tick | Slowest tick | Routes planned | Ticks that a new body waits |\n\
         |---|---|--:|--:|--:|--:|"
    );
    let goals: [(&str, &dyn Fn(usize) -> DVec3); 2] =
        [("One each", &scattered), ("One for all", &|_| scattered(0))];
    for (name, goal) in goals {
        let start_game =
            || Game::settled(level.clone(), (0..AGENTS).map(|it| [start(it), goal(it)]));
        let crate_ = Obstacle::block(start_game().busiest_corner(), DVec3::new(2.0, 2.0, 2.0));
        let giant = person(0.45);
        let changes: [(&str, Act); 3] = [
            ("A crate in the busiest doorway", &|tick, game| {
                if tick == 0 {
                    game.level.add_obstacle(&crate_).expect("the crate is valid");
                }
            }),
            ("A body of a new size, prepared ahead by the game", &|tick, game| {
                if tick == 0 {
                    game.preparation = game.level.begin_preparing(giant.size()).ok();
                } else if let Some(ready) = game.preparation.take_if(|it| it.advance(PREPARING)) {
                    game.level.finish_preparing(ready).expect("the size is valid");
                    game.send(&giant, [start(AGENTS), goal(AGENTS)]);
                }
                assert!(tick + 1 < TICKS || game.preparation.is_none(), "the map is too large");
            }),
            ("A body of a new size, with no call ahead", &|tick, game| {
                if tick == 0 {
                    game.send(&giant, [start(AGENTS), goal(AGENTS)]);
                }
            }),
        ];
        for (change, act) in changes {
            let (times, routes, waited) = measure(&start_game, act);
            let [median, slowest] = [times[TICKS / 2], times[TICKS - 1]];
            println!(
                "| {name} | {change} | {median:.2} ms | {slowest:.2} ms | {routes} | {waited} |"
            );
        }
    }
    Ok(())
}

/// The milliseconds of each tick, from the quickest up; the routes that were planned in them; and
/// the ticks after which a new body had no route yet.
fn measure(start_game: &dyn Fn() -> Game, act: Act) -> (Vec<f64>, u64, usize) {
    let (mut least, mut routes, mut waited) = (vec![f64::INFINITY; TICKS], 0, 0);
    for _ in 0..ROUNDS {
        let mut game = start_game();
        let before = game.crowd.counters().routes;
        for (tick, least) in least.iter_mut().enumerate() {
            let start = Instant::now();
            act(tick, &mut game);
            game.tick();
            *least = least.min(start.elapsed().as_secs_f64() * 1e3);
            let newcomer = game.bodies.get(AGENTS).and_then(|&body| game.crowd.body(body).ok());
            waited += usize::from(newcomer.is_some_and(|it| it.status == Status::Planning));
        }
        routes = game.crowd.counters().routes - before;
    }
    least.sort_by(f64::total_cmp);
    (least, routes, waited / ROUNDS)
}

fn person(radius: f64) -> BodyDef {
    let mut def = BodyDef::default();
    def.radius = radius;
    def
}

impl Game {
    fn settled(level: Level, trips: impl Iterator<Item = [DVec3; 2]>) -> Self {
        let mut game = Self {
            level,
            crowd: Crowd::new(CrowdSettings::default()),
            bodies: Vec::new(),
            preparation: None,
        };
        trips.for_each(|trip| game.send(&person(0.4), trip));
        (0..SETTLED).for_each(|_| game.tick());
        game
    }

    fn send(&mut self, def: &BodyDef, [from, to]: [DVec3; 2]) {
        let body = self.crowd.add(&mut self.level, def, from, DVec2::X).expect("the body is valid");
        self.crowd.go(body, Trip::to(to)).expect("the trip is valid");
        self.bodies.push(body);
    }

    fn tick(&mut self) {
        on_this_thread(|| self.crowd.step(&self.level, TICK)).expect("the tick is valid");
    }

    /// The middle of the cell in which most routes turn.
    fn busiest_corner(&self) -> DVec3 {
        let turns = |&body: &BodyId| {
            let mut cells: Vec<_> =
                self.crowd.route(body).map(|at| at.as_ivec3().to_array()).collect();
            cells.pop();
            cells.dedup();
            cells
        };
        let mut cells: Vec<[i32; 3]> = self.bodies.iter().flat_map(turns).collect();
        cells.sort_unstable();
        let most = cells.chunk_by(|a, b| a == b).max_by_key(|run| run.len());
        most.map_or(DVec3::ZERO, |run| {
            DVec3::from(run[0].map(f64::from)) + DVec3::new(0.5, 0.0, 0.5)
        })
    }
}

fn read_map(text: &str) -> Option<Grid> {
    let rows: Vec<&str> = text.lines().skip_while(|line| line.trim() != "map").skip(1).collect();
    let open: Vec<bool> = rows.concat().chars().map(|cell| ".GS".contains(cell)).collect();
    let columns = rows.first()?.len();
    open.contains(&true).then(|| Grid::new(columns, rows.len(), DVec2::ONE, DVec2::ZERO, open))
}
