//! The first body of a new size, on a level that takes many steps to prepare.

use foeman_crowd::{BodyDef, BodyId, Crowd, Flight, Status, Steering, Trip};
use foeman_nav::{DVec2, DVec3, Level, Obstacle, Pillar, Plan};

fn at(x: f64, z: f64) -> DVec3 {
    DVec3::new(x, 0.0, z)
}

fn giant() -> BodyDef {
    let mut def = BodyDef::default();
    def.radius = 0.6;
    def
}

#[derive(Clone)]
struct Game {
    level: Level,
    crowd: Crowd,
}

impl Game {
    /// A floor 200 wide with so many pillars, after so many steps. The strip below z = 10 is clear.
    fn new(pillars: u32, steps: usize) -> Self {
        let floor = [(0.0, 0.0), (200.0, 0.0), (200.0, 200.0), (0.0, 200.0)].map(DVec2::from);
        let place = |n: u32| DVec2::new(f64::from(n % 24), f64::from(n / 24)) * 8.0 + 12.0;
        let plan =
            Plan::new([floor]).with_pillars((0..pillars).map(|n| Pillar::new(place(n), 0.5)));
        let mut game = Self { level: Level::from_plan(&plan).unwrap(), crowd: Crowd::default() };
        (0..steps).for_each(|_| game.step());
        game
    }

    fn in_play() -> Self {
        Self::new(500, 40)
    }

    fn send(&mut self, def: &BodyDef, from: DVec3) -> BodyId {
        let body = self.crowd.add(&mut self.level, def, from, DVec2::X).unwrap();
        self.crowd.go(body, Trip::to(at(184.0, 184.0))).unwrap();
        body
    }

    fn step(&mut self) {
        self.crowd.step(&self.level, 1.0 / 30.0).unwrap();
    }

    /// The steps until a body has a route to its goal.
    fn wait_for_route(&mut self, body: BodyId) -> usize {
        let mut steps = 0;
        while self.crowd.body(body).unwrap().status == Status::Planning && steps < 1000 {
            self.step();
            steps += 1;
        }
        assert_eq!(self.crowd.route(body).last(), Some(at(184.0, 184.0)));
        steps
    }
}

#[test]
fn its_surface_is_built_over_many_steps_and_is_ready_when_its_route_is_planned() {
    let mut game = Game::in_play();
    let body = game.send(&giant(), at(5.0, 5.0));
    let surface = game.crowd.spot(body).unwrap().0.whole();
    let mut steps = 0;
    while !game.level.is_built(surface) {
        assert_eq!(game.crowd.body(body).unwrap().status, Status::Planning);
        game.step();
        steps += 1;
    }
    let rest = game.wait_for_route(body);
    assert!(steps > 20 && (2..2 * steps).contains(&rest), "{steps} and {rest}");
}

#[test]
fn nobody_waits_in_a_fresh_crowd_or_on_a_small_level_or_for_a_size_that_was_prepared() {
    let mut prepared = Game::in_play();
    prepared.level.prepare(giant().size()).unwrap();
    for mut game in [Game::new(500, 0), Game::new(500, 20), Game::new(8, 40), prepared] {
        let body = game.send(&giant(), at(5.0, 5.0));
        assert_eq!(game.wait_for_route(body), 1);
    }
}

#[test]
fn while_it_waits_it_is_solid_and_keeps_out_of_walls_and_new_obstacles() {
    let mut game = Game::new(500, 0);
    let walker = game.crowd.add(&mut game.level, &BodyDef::default(), at(2.0, 5.0), DVec2::X);
    let walker = walker.unwrap();
    (0..40).for_each(|_| game.step());
    let [in_the_way, in_a_pillar, under_a_crate] =
        [at(5.0, 5.0), at(12.8, 12.0), at(90.0, 5.0)].map(|from| game.send(&giant(), from));
    game.crowd.go(walker, Trip::to(at(9.0, 5.0))).unwrap();
    game.step();
    game.level.add_obstacle(&Obstacle::disc(at(90.3, 5.0), 0.5, 2.0)).unwrap();
    let place = |game: &Game, body| game.crowd.body(body).unwrap().at;
    for _ in 0..45 {
        game.step();
        assert!(place(&game, walker).distance(place(&game, in_the_way)) > 0.95);
    }
    assert!(game.crowd.spot(in_a_pillar).unwrap().0.is_stand_in());
    assert!(place(&game, in_a_pillar).distance(at(12.0, 12.0)) > 1.09);
    assert!(place(&game, under_a_crate).distance(at(90.3, 5.0)) > 1.09);
    for body in [in_the_way, in_a_pillar, under_a_crate] {
        game.wait_for_route(body);
    }
}

#[test]
fn while_it_waits_it_is_steered_and_teleported_as_on_a_finished_surface() {
    let places = |is_prepared: bool| {
        let mut game = Game::in_play();
        if is_prepared {
            game.level.prepare(giant().size()).unwrap();
        }
        let body = game.crowd.add(&mut game.level, &giant(), at(8.0, 5.0), DVec2::X).unwrap();
        game.crowd.steer(body, Steering::Velocity(3.0 * DVec2::X)).unwrap();
        let step = |step: usize| {
            if step == 60 {
                game.crowd.teleport(&game.level, body, at(100.0, 190.0)).unwrap();
            }
            game.step();
            game.crowd.body(body).unwrap().at
        };
        (0..120).map(step).collect::<Vec<_>>()
    };
    let (waiting, prepared) = (places(false), places(true));
    assert!(waiting[59].x > 12.0 && waiting[119].x > 104.0, "{waiting:?}");
    assert!(waiting.iter().zip(&prepared).all(|(a, b)| a.distance(*b) < 1e-3));
}

#[test]
fn flyers_and_several_new_sizes_at_once_all_get_their_routes() {
    let (mut game, mut flyer) = (Game::in_play(), giant());
    (flyer.radius, flyer.flight) = (0.3, Some(Flight::default()));
    let gone = game.send(&giant(), at(50.0, 5.0));
    let [first, second] =
        [(&flyer, 5.0), (&giant(), 9.0)].map(|(def, x)| game.send(def, at(x, 5.0)));
    game.step();
    game.crowd.remove(gone).unwrap();
    let waits = [second, first].map(|body| game.wait_for_route(body));
    assert!(waits.iter().all(|&steps| steps > 20), "{waits:?}");
}

#[test]
fn nothing_depends_on_how_far_the_building_has_got_whatever_changes_meanwhile() {
    for seed in 0..4 {
        let mut game = Game::in_play();
        let body = game.send(&giant(), at(5.0, 5.0));
        let (mut hurried, mut direct) = (game.clone(), Game::in_play().level);
        hurried.level = Level::from_bytes(&game.level.to_bytes()).unwrap();
        direct.prepare(giant().size()).unwrap();
        for step in 0..130 {
            let place = at(f64::from(step * 37 % 190), f64::from(step * 53 % 190));
            for level in [&mut game.level, &mut hurried.level, &mut direct] {
                if step % 23 == 5 * seed {
                    level.add_obstacle(&Obstacle::disc(place, 1.0, 2.0)).unwrap();
                } else if step == 30 + 10 * seed {
                    level.optimize();
                }
            }
            // A copy that is dropped, as a game that rolls back takes in every step.
            let _checkpoint = (seed % 2 == 0).then(|| game.clone());
            game.step();
            hurried.step();
            assert_eq!(game.crowd.body(body).ok(), hurried.crowd.body(body).ok(), "{seed} {step}");
        }
        assert_eq!(game.crowd.body(body).unwrap().status, Status::Moving);
        assert!(game.level.to_prepared_bytes() == direct.to_prepared_bytes(), "{seed}");
    }
}
