//! What must hold on any level, tried on seeded clutter: near and far, turned, and in pixels.

use foeman_nav::*;

use crate::kit::*;

const WIDTH: f64 = 40.0;

struct Trial {
    plan: Plan,
    stage: Stage,
    radius: f64,
    placing: Placing,
    dice: Dice,
}

impl Trial {
    fn anywhere(&mut self) -> DVec2 {
        self.placing.place(self.dice.place(WIDTH))
    }
}

fn trials(count: u64) -> impl Iterator<Item = Trial> {
    (0..count).map(|seed| {
        println!("seed {seed}");
        let (mut dice, placing) = (Dice(seed), PLACINGS[seed as usize % 4]);
        let plan = placing.plan(&clutter(&mut dice, WIDTH, 45));
        let radius = dice.pick(&[0.25, 0.3, 0.5, 0.5, 0.8]) * placing.scale;
        Trial { stage: Stage::new(&plan, radius), plan, radius, placing, dice }
    })
}

#[test]
fn the_surface_is_the_ground_less_the_radius() {
    for mut trial in trials(24) {
        for point in trial.stage.awkward_points() {
            assert!(
                clearance(&trial.plan, flat(point)) >= 0.99 * trial.radius,
                "{point} is in a wall"
            );
        }
        for _ in 0..500 {
            let point = trial.anywhere();
            let room = clearance(&trial.plan, point) / trial.radius;
            let on_surface = trial.stage.surface().nearest(lift(point), 0.0).is_some();
            assert!(
                if on_surface { room >= 0.99 } else { room < 1.09 },
                "{point} has {room} radii of room"
            );
        }
    }
}

#[test]
fn a_ray_from_any_corner_or_edge_stops_at_a_wall_and_nowhere_else() {
    for mut trial in trials(24) {
        let points = trial.stage.awkward_points();
        let (surface, radius) = (trial.stage.surface(), trial.radius);
        for _ in 0..1500 {
            let from = trial.stage.spot(trial.dice.pick(&points));
            let onward =
                from.at() + trial.dice.direction() * trial.dice.pick(&[1e-3, 0.3, 20.0]) * radius;
            let corner = flat(trial.dice.pick(&points));
            let to = trial.dice.pick(&[onward, corner]);
            let ray = surface.ray(from, to, &trial.stage.access);
            for share in [0.1, 0.3, 0.5, 0.7, 0.9, 1.0] {
                assert!(
                    clearance(&trial.plan, from.at().lerp(ray.end.at(), share)) >= 0.99 * radius
                );
            }
            match ray.wall {
                None => assert!(ray.end.at().distance(to) <= 2.0 * surface.tolerance()),
                Some(normal) => {
                    assert!(normal.is_normalized() && normal.dot(to - from.at()) < 0.0);
                    // A little further on, some point of the line is off the surface.
                    let ahead = (to - from.at()).normalize() * radius;
                    let off = |step: f64| {
                        let point = ray.end.at() + ahead * step;
                        trial.stage.spot(lift(point)).at().distance(point) > 0.0
                    };
                    assert!(
                        [1e-4, 1e-3, 1e-2, 0.1].into_iter().any(off),
                        "{from:?} to {to} stops at {ray:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_ray_along_any_edge_is_clear() {
    for trial in trials(24) {
        let surface = trial.stage.surface();
        for corners in surface.polygons() {
            for (&a, &b) in corners.iter().zip(&corners[1..]) {
                for (from, to) in
                    [(a, b), (b, a), (a.lerp(b, 0.5), a), (a.lerp(b, 0.5), a.lerp(b, 0.5001))]
                {
                    assert_eq!(
                        surface.ray(trial.stage.spot(from), flat(to), &trial.stage.access).wall,
                        None
                    );
                }
            }
        }
    }
}

#[test]
fn a_slide_stays_on_the_surface_and_never_goes_further_than_asked() {
    for mut trial in trials(24) {
        let start = lift(trial.anywhere());
        let (surface, mut spot) = (trial.stage.surface(), trial.stage.spot(start));
        for _ in 0..60 {
            let step =
                trial.dice.direction() * trial.dice.pick(&[0.01, 0.3, 0.3, 1.0]) * trial.radius;
            for _ in 0..60 {
                let next = surface.slide(spot, spot.at() + step, &trial.stage.access);
                assert!(next.at().distance(spot.at()) <= step.length() + surface.tolerance());
                assert!(clearance(&trial.plan, next.at()) >= 0.99 * trial.radius);
                assert!(surface.connected(spot, next));
                spot = next;
            }
        }
    }
}

#[test]
fn a_body_that_slides_towards_each_corner_of_its_path_in_turn_arrives() {
    for mut trial in trials(16) {
        for _ in 0..20 {
            let (from, to) = (lift(trial.anywhere()), lift(trial.anywhere()));
            let (path, mut spot) = (trial.stage.path(from, to), trial.stage.spot(from));
            let stride = 0.3 * trial.radius;
            for corner in path.corners.iter().map(|corner| flat(corner.at)) {
                for _ in 0..(spot.at().distance(corner) / stride) as usize + 2 {
                    let to = spot.at() + (corner - spot.at()).clamp_length_max(stride);
                    spot = trial.stage.surface().slide(spot, to, &trial.stage.access);
                }
                assert!(spot.at().distance(corner) < 1e-3 * trial.radius, "stuck at {}", spot.at());
            }
        }
    }
}

#[test]
fn every_corner_edge_and_ray_hit_serves_as_a_start_and_as_a_goal() {
    for mut trial in trials(24) {
        let mut points = trial.stage.awkward_points();
        for _ in 0..200 {
            let (from, to) = (lift(trial.anywhere()), trial.anywhere());
            points.push(
                trial
                    .stage
                    .surface()
                    .ray(trial.stage.spot(from), to, &trial.stage.access)
                    .end
                    .point(),
            );
        }
        for i in 0..points.len() {
            let (from, to) = (points[i], points[(i + 617) % points.len()]);
            let [start, goal] =
                [from, to].map(|end| trial.stage.surface().nearest(end, 0.0).unwrap());
            let path = trial.stage.path(from, to);
            if trial.stage.surface().connected(start, goal) {
                assert_eq!(path.status, PathStatus::Complete);
                assert!(
                    path.corners.last().unwrap().at.distance(to)
                        <= trial.stage.surface().tolerance()
                );
            }
        }
    }
}
