//! Small scenes, and measurements that do not use the surface to check the surface.

use foeman_nav::*;

/// A seeded stream of numbers (SplitMix64).
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    pub(crate) fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub(crate) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.share()
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[(self.share() * items.len() as f64) as usize]
    }

    pub(crate) fn direction(&mut self) -> DVec2 {
        heading(self.between(0.0, 360.0))
    }

    pub(crate) fn place(&mut self, width: f64) -> DVec2 {
        DVec2::new(self.share(), self.share()) * width
    }
}

pub(crate) fn heading(degrees: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(degrees.to_radians());
    DVec2::new(cosine, sine)
}

pub(crate) fn at(x: f64, z: f64) -> DVec3 {
    DVec3::new(x, 0.0, z)
}

pub(crate) fn lift(place: DVec2) -> DVec3 {
    at(place.x, place.y)
}

pub(crate) fn flat(point: DVec3) -> DVec2 {
    DVec2::new(point.x, point.z)
}

pub(crate) fn rectangle(x0: f64, z0: f64, x1: f64, z1: f64) -> Vec<DVec2> {
    [(x0, z0), (x1, z0), (x1, z1), (x0, z1)].map(DVec2::from).to_vec()
}

pub(crate) fn room(width: f64) -> Plan {
    Plan::new([rectangle(0.0, 0.0, width, width)])
}

/// A room 20 across, halved by a wall at x = 10 with doorways 2 wide at z = 5 and z = 15.
pub(crate) fn two_doorways() -> Plan {
    let piece = |(from, to)| Wall::new(rectangle(9.5, from, 10.5, to));
    room(20.0).with_walls([(-1.0, 4.0), (6.0, 14.0), (16.0, 21.0)].map(piece))
}

/// Adds a rectangle of ground, with the heights of its sides of least and of greatest x.
pub(crate) fn add_slab(ground: &mut Mesh, [x0, z0, x1, z1]: [f64; 4], [y0, y1]: [f64; 2]) {
    let first = ground.vertices.len() as u32;
    ground
        .vertices
        .extend([(x0, y0, z0), (x1, y1, z0), (x1, y1, z1), (x0, y0, z1)].map(DVec3::from));
    ground.triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
}

/// Floors 10 across at heights 0 and 4, and with `stairs` two ramps and a landing between them.
pub(crate) fn two_floors(stairs: bool) -> Level {
    let mut ground = Mesh::default();
    add_slab(&mut ground, [0.0, 0.0, 10.0, 10.0], [0.0; 2]);
    add_slab(&mut ground, [0.0, 0.0, 10.0, 10.0], [4.0; 2]);
    if stairs {
        add_slab(&mut ground, [10.0, 0.0, 16.0, 3.0], [0.0, 2.0]);
        add_slab(&mut ground, [16.0, 0.0, 19.0, 10.0], [2.0; 2]);
        add_slab(&mut ground, [10.0, 7.0, 16.0, 10.0], [4.0, 2.0]);
    }
    Level::new(Chunk::Walkable(Walkable::new(ground))).unwrap()
}

/// Where a scene is put: scaled, turned, then shifted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placing {
    pub(crate) scale: f64,
    pub(crate) degrees: f64,
    pub(crate) shift: f64,
}

pub(crate) const PLACINGS: [Placing; 4] = [
    Placing { scale: 1.0, degrees: 0.0, shift: 0.0 },
    Placing { scale: 1.0, degrees: 37.0, shift: 1e5 },
    Placing { scale: 1.0, degrees: 111.0, shift: 1e7 },
    Placing { scale: 64.0, degrees: 0.0, shift: 0.0 },
];

impl Placing {
    pub(crate) fn place(self, at: DVec2) -> DVec2 {
        heading(self.degrees).rotate(at * self.scale) + self.shift
    }

    pub(crate) fn plan(self, plan: &Plan) -> Plan {
        let outline = |corners: &Vec<DVec2>| corners.iter().map(|&at| self.place(at)).collect();
        Plan::new(plan.floors.iter().map(outline))
            .with_walls(plan.walls.iter().map(|wall| Wall::new(outline(&wall.outline))))
            .with_pillars(
                plan.pillars
                    .iter()
                    .map(|disc| Pillar::new(self.place(disc.at), disc.radius * self.scale)),
            )
    }
}

/// A square room with boxes at round numbers, slanted triangles, fences and pillars, all overlapping freely.
pub(crate) fn clutter(dice: &mut Dice, width: f64, count: usize) -> Plan {
    let mut plan = room(width);
    for _ in 0..count {
        let (corner, size) = (dice.place(width).round(), (dice.place(5.0) + 1.0).round());
        let near = |dice: &mut Dice| corner + dice.direction() * dice.between(1.0, 4.0);
        match dice.pick(&[0, 0, 1, 2, 3]) {
            0 => plan.walls.push(Wall::new(rectangle(
                corner.x,
                corner.y,
                corner.x + size.x,
                corner.y + size.y,
            ))),
            1 => plan.walls.push(Wall::new(vec![near(dice), near(dice), near(dice)])),
            2 => plan.walls.push(Wall::new(vec![near(dice), near(dice)])),
            _ => plan.pillars.push(Pillar::new(near(dice), dice.between(0.1, 2.0))),
        }
    }
    plan
}

pub(crate) fn distance_to_segment(a: DVec2, b: DVec2, point: DVec2) -> f64 {
    let share = ((point - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0);
    (point - a).distance((b - a) * share)
}

/// The distance from a point to the nearest wall of a plan with one floor; zero inside a wall.
pub(crate) fn clearance(plan: &Plan, point: DVec2) -> f64 {
    let measure = |outline: &[DVec2]| {
        let sides = || (0..outline.len()).map(|i| (outline[i], outline[(i + 1) % outline.len()]));
        let crossed = sides().filter(|(a, b)| {
            (a.y > point.y) != (b.y > point.y)
                && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)
        });
        (
            crossed.count() % 2 == 1,
            sides().map(|(a, b)| distance_to_segment(a, b, point)).fold(f64::MAX, f64::min),
        )
    };
    let (on_floor, to_rim) = measure(&plan.floors[0]);
    let walls = plan
        .walls
        .iter()
        .map(|wall| measure(&wall.outline))
        .map(|(inside, gap)| if inside { 0.0 } else { gap });
    let pillars =
        plan.pillars.iter().map(|pillar| (pillar.at.distance(point) - pillar.radius).max(0.0));
    walls.chain(pillars).fold(if on_floor { to_rim } else { 0.0 }, f64::min)
}

/// A level with one size of body prepared.
pub(crate) struct Stage {
    pub(crate) level: Level,
    pub(crate) id: SurfaceId,
    pub(crate) access: Access,
}

impl Stage {
    pub(crate) fn on(mut level: Level, radius: f64) -> Self {
        let id = level.prepare(BodySize::new(radius, 1.8)).unwrap();
        Self { level, id, access: Access::default() }
    }

    pub(crate) fn new(plan: &Plan, radius: f64) -> Self {
        Self::on(Level::from_plan(plan).unwrap(), radius)
    }

    /// Hangs a door across x = 10, as in a doorway of [`two_doorways`].
    pub(crate) fn hang_door(&mut self, z: f64, state: DoorState) -> DoorId {
        let ends = [at(10.0, z - 1.0), at(10.0, z + 1.0)];
        self.level.add_door(&Door::new(ends, 2.0, state)).unwrap()
    }

    pub(crate) fn surface(&self) -> &Surface {
        self.level.surface(self.id)
    }

    pub(crate) fn spot(&self, point: DVec3) -> Spot {
        self.surface().nearest(point, f64::INFINITY).unwrap()
    }

    pub(crate) fn search(&self, from: DVec3, to: DVec3) -> (Path, Work) {
        let mut path = Path::default();
        let work = Search::default().find(
            self.surface(),
            &Query::new(self.spot(from), to, &self.access),
            &mut path,
        );
        (path, work)
    }

    pub(crate) fn full_field(&self, goal: DVec3) -> Field {
        let mut field = Field::default();
        assert!(field.aim(self.surface(), goal, &self.access));
        field.grow(self.surface(), u32::MAX);
        field
    }

    /// A path whose every leg has been swept and found clear.
    pub(crate) fn path(&self, from: DVec3, to: DVec3) -> Path {
        let (path, _) = self.search(from, to);
        self.walk(&path);
        path
    }

    /// Sweeps each leg, which must be clear, and returns what the ground cost.
    pub(crate) fn walk(&self, path: &Path) -> f64 {
        let (mut spot, mut cost) = (self.spot(path.corners[0].at), 0.0);
        for leg in path.corners.windows(2) {
            if let Some(link) = leg[0].link {
                (spot, cost) = (self.spot(leg[1].at), cost + self.level.link(link).unwrap().cost);
                continue;
            }
            let ray = self.surface().ray(spot, flat(leg[1].at), &self.access);
            assert_eq!(ray.wall, None, "{leg:?} is stopped at {}", ray.end.at());
            assert!((ray.end.point().y - leg[1].at.y).abs() < 0.5, "{leg:?} ends on another floor");
            (spot, cost) =
                (ray.end, cost + flat(leg[0].at).distance(flat(leg[1].at)) + ray.extra_cost);
        }
        cost
    }

    /// Every corner of every face, and the middle of every edge.
    pub(crate) fn awkward_points(&self) -> Vec<DVec3> {
        let points = |corners: Vec<DVec3>| {
            let count = corners.len();
            (0..count)
                .flat_map(move |i| [corners[i], (corners[i] + corners[(i + 1) % count]) / 2.0])
        };
        self.surface().polygons().flat_map(points).collect()
    }
}
