use std::collections::BTreeMap;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{BakeSettings, bake};
use crate::Mesh;

/// Raw triangles, as a level editor would export them.
#[derive(Clone, Default)]
struct Scene(Mesh);

impl Scene {
    fn quad(mut self, corners: [[f64; 3]; 4]) -> Self {
        let first = self.0.vertices.len() as u32;
        self.0.vertices.extend(corners.map(DVec3::from));
        self.0
            .triangles
            .extend([[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|corner| first + corner)));
        self
    }

    /// Faces up, and rises along x.
    fn ramp(self, [x0, x1]: [f64; 2], [y0, y1]: [f64; 2], [z0, z1]: [f64; 2]) -> Self {
        self.quad([[x0, y0, z0], [x0, y0, z1], [x1, y1, z1], [x1, y1, z0]])
    }

    fn floor(self, x: [f64; 2], y: f64, z: [f64; 2]) -> Self {
        self.ramp(x, [y, y], z)
    }

    fn block(self, [x0, x1]: [f64; 2], [y0, y1]: [f64; 2], [z0, z1]: [f64; 2]) -> Self {
        let around = [[x0, z0], [x0, z1], [x1, z1], [x1, z0], [x0, z0]];
        let side = |scene: Self, pair: &[[f64; 2]]| {
            let [[ax, az], [bx, bz]] = [pair[0], pair[1]];
            scene.quad([[ax, y0, az], [bx, y0, bz], [bx, y1, bz], [ax, y1, az]])
        };
        around.windows(2).fold(self, side).floor([x0, x1], y1, [z0, z1]).floor(
            [x1, x0],
            y0,
            [z0, z1],
        )
    }

    fn baked(&self) -> Ground {
        self.baked_with(&BakeSettings::default(), DVec2::X, DVec3::ZERO)
    }

    /// Bakes it turned and moved, and puts the result back.
    fn baked_with(&self, settings: &BakeSettings, turn: DVec2, shift: DVec3) -> Ground {
        let turned = |point: DVec3, turn: DVec2| point.with_xz(turn.rotate(point.xz()));
        let mut placed = self.0.clone();
        placed.vertices.iter_mut().for_each(|vertex| *vertex = turned(*vertex, turn) + shift);
        let mut mesh = bake(&placed, settings).unwrap().walkable.ground;
        mesh.vertices
            .iter_mut()
            .for_each(|vertex| *vertex = turned(*vertex - shift, turn * DVec2::new(1.0, -1.0)));
        Ground::new(mesh)
    }

    /// Along the axes at the origin, and turned by about 37° ten million units out.
    fn baked_both_ways(&self) -> [Ground; 2] {
        [
            self.baked(),
            self.baked_with(
                &BakeSettings::default(),
                DVec2::new(0.8, 0.6),
                DVec3::splat(1e7 + 0.01),
            ),
        ]
    }
}

struct Ground {
    mesh: Mesh,
    /// Of each vertex.
    islands: Vec<usize>,
}

impl Ground {
    /// Checks what is promised of every result.
    fn new(mesh: Mesh) -> Self {
        let mut sides = BTreeMap::new();
        for &[a, b, c] in &mesh.triangles {
            let [p, q, r] = [a, b, c].map(|corner| mesh.vertices[corner as usize]);
            assert!((q - p).cross(r - p).y > 0.0, "{p} {q} {r} does not face up");
            for side in [(a, b), (b, c), (c, a)] {
                assert!(
                    sides.insert(side, ()).is_none(),
                    "two triangles lie on one side of {side:?}"
                );
            }
        }
        let mut islands: Vec<usize> = (0..mesh.vertices.len()).collect();
        while let Some(&(a, b)) =
            sides.keys().find(|&&(a, b)| islands[a as usize] != islands[b as usize])
        {
            let (old, new) = (islands[a as usize], islands[b as usize]);
            islands.iter_mut().filter(|island| **island == old).for_each(|island| *island = new);
        }
        Self { mesh, islands }
    }

    /// The height and the island of each floor over a place, from the lowest up.
    fn over(&self, x: f64, z: f64) -> Vec<(f64, usize)> {
        let floor = |triangle: &[u32; 3]| {
            let corners = triangle.map(|corner| self.mesh.vertices[corner as usize]);
            let [a, b, c] = corners.map(|corner| corner.xz() - DVec2::new(x, z));
            let weights = DVec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
            let height = weights.dot(corners.map(|corner| corner.y).into()) / weights.element_sum();
            (weights.min_element() >= -1e-9).then_some((height, self.islands[triangle[0] as usize]))
        };
        let mut floors: Vec<_> = self.mesh.triangles.iter().filter_map(floor).collect();
        floors.sort_by(|a, b| a.0.total_cmp(&b.0));
        floors.dedup_by(|a, b| (a.0 - b.0).abs() < 1e-3);
        floors
    }

    fn island_at(&self, [x, y, z]: [f64; 3]) -> Option<usize> {
        self.over(x, z)
            .into_iter()
            .find(|(height, _)| (height - y).abs() <= 0.12)
            .map(|(_, island)| island)
    }

    #[track_caller]
    fn joins(&self, from: [f64; 3], to: [f64; 3]) -> bool {
        let island =
            |at| self.island_at(at).unwrap_or_else(|| panic!("there is no ground at {at:?}"));
        island(from) == island(to)
    }
}

const WIDE: [f64; 2] = [0.0, 4.0];

fn yard() -> Scene {
    Scene::default().floor([0.0, 10.0], 0.0, WIDE)
}

#[test]
fn a_floor_at_round_coordinates_comes_back_exactly_however_large() {
    for size in [1.0, 10.0, 500.0] {
        let Ground { mesh, .. } = Scene::default().floor([-size, size], 3.1, [0.0, size]).baked();
        assert_eq!(mesh.triangles.len(), 2);
        let is_corner = |vertex: &DVec3| {
            vertex.x.abs() == size && vertex.y == 3.1 && [0.0, size].contains(&vertex.z)
        };
        assert!(mesh.vertices.iter().all(is_corner), "{mesh:?}");
    }
}

#[test]
fn a_door_keeps_its_width() {
    let wall = |scene: Scene, z| scene.block([5.0, 5.25], [0.0, 3.0], z);
    let scene = wall(wall(yard(), [0.0, 1.5]), [2.5, 4.0]);
    for (ground, loss) in scene.baked_both_ways().into_iter().zip([0.0, 0.09]) {
        let is_open = |z: f64| {
            ground
                .island_at([5.1, 0.0, z])
                .is_some_and(|island| Some(island) == ground.island_at([1.0, 0.0, 1.0]))
        };
        assert!(is_open(1.501 + loss) && is_open(2.499 - loss) && !is_open(1.48) && !is_open(2.52));
        assert!(ground.joins([1.0, 0.0, 1.0], [9.0, 0.0, 1.0]));
        assert!(ground.mesh.triangles.len() < 80, "{} triangles", ground.mesh.triangles.len());
    }
}

#[test]
fn a_wall_of_no_thickness_divides_and_a_thin_pole_leaves_a_hole() {
    let sheet = |x: f64, [near, far]: [f64; 2]| {
        yard().quad([[x, 0.0, near], [x, 0.0, far], [x, 2.0, far], [x, 2.0, near]])
    };
    for ground in sheet(5.0, [-1.0, 5.0]).baked_both_ways() {
        assert!(!ground.joins([4.9, 0.0, 2.0], [5.1, 0.0, 2.0]));
    }
    assert!(sheet(5.015, [2.01, 2.02]).baked().over(5.015, 2.015).is_empty());
}

#[test]
fn a_step_joins_up_to_its_limit_and_each_side_stays_level() {
    for (rise, joins) in [(0.2, true), (0.5, true), (0.55, false)] {
        for ground in yard().block([5.0, 10.0], [0.0, rise], WIDE).baked_both_ways() {
            assert_eq!(ground.joins([1.0, 0.0, 2.0], [9.0, rise, 2.0]), joins, "{rise}");
            for (x, height) in [(1.0, 0.0), (4.6, 0.0), (5.4, rise), (9.0, rise)] {
                let found = ground.over(x, 2.0);
                assert!(
                    found.len() == 1 && (found[0].0 - height).abs() < 0.03,
                    "{rise}: {found:?} at {x}"
                );
            }
        }
    }
}

#[test]
fn stairs_are_climbed_but_a_moulded_wall_is_not() {
    for (tread, rise, joins) in [(0.28, 0.18, true), (0.08, 0.4, false)] {
        let stair = |scene: Scene, n: i32| {
            scene.block([4.0 + tread * f64::from(n), 10.0], [0.0, rise * f64::from(n + 1)], WIDE)
        };
        for ground in (0..8).fold(yard(), stair).baked_both_ways() {
            assert_eq!(ground.joins([1.0, 0.0, 2.0], [9.0, 8.0 * rise, 2.0]), joins, "{tread}");
        }
    }
}

#[test]
fn a_slope_is_walked_up_to_its_limit() {
    for (rise, joins) in [(2.0, true), (2.2, false)] {
        let scene = Scene::default()
            .floor(WIDE, 0.0, WIDE)
            .ramp([4.0, 6.0], [0.0, rise], WIDE)
            .floor([6.0, 9.0], rise, WIDE);
        for ground in scene.baked_both_ways() {
            assert_eq!(ground.joins([1.0, 0.0, 2.0], [8.0, rise, 2.0]), joins);
            assert_eq!(ground.island_at([5.0, rise / 2.0, 2.0]).is_some(), joins);
        }
    }
}

#[test]
fn the_side_of_a_ramp_is_stepped_onto_only_where_it_is_low() {
    let scene = yard().ramp([1.0, 9.0], [0.0, 1.6], [0.0, 2.0]);
    for Ground { mesh, .. } in scene.baked_both_ways() {
        let corners = mesh.triangles.iter().map(|it| it.map(|i| mesh.vertices[i as usize]));
        let is_on_floor = |at: &DVec3| at.y < 0.05 && at.x > 3.8 && at.z > 2.05;
        let is_on_ramp = |at: &DVec3| at.y > 0.6;
        let mut climbing =
            corners.filter(|it| it.iter().any(is_on_floor) && it.iter().any(is_on_ramp));
        assert_eq!(climbing.next(), None);
    }
    assert!(scene.baked().joins([5.0, 0.0, 3.0], [8.0, 1.4, 1.0]));
}

#[test]
fn a_long_step_leaves_the_floors_on_both_sides_level() {
    let hall = Scene::default().floor([0.0, 60.0], 0.0, [0.0, 40.0]);
    let dais = |scene: Scene, n: i32| {
        let z = 2.0 + 13.0 * f64::from(n);
        scene.block([3.3 + z, 55.0], [0.0, 0.4], [z, z + 7.7])
    };
    for ground in (0..3).fold(hall, dais).baked_both_ways() {
        for x in (0..100).map(|n| 6.0 + 0.48 * f64::from(n)) {
            for (z, height) in [(1.6, 0.0), (2.4, 0.4), (9.3, 0.4), (10.1, 0.0)] {
                let found = ground.over(x, z);
                assert!((found[0].0 - height).abs() < 0.05, "{found:?} at {x}, {z}");
            }
        }
    }
}

#[test]
fn kilometres_of_straight_wall_need_no_larger_cell_and_keep_a_narrow_door() {
    let wall = |scene: Scene, n: i32| {
        let x = [10.0, 10.3].map(|x| x + 9.9 * f64::from(n));
        scene.block(x, [0.0, 3.0], [0.0, 500.0]).block(x, [0.0, 3.0], [500.25, 1000.0])
    };
    let scene = (0..100).fold(Scene::default().floor([0.0, 1000.0], 0.0, [0.0, 1000.0]), wall);
    assert_eq!(
        bake(&scene.0, &BakeSettings::default()).unwrap().cell,
        BakeSettings::default().cell
    );
    assert!(scene.baked().joins([1.0, 0.0, 1.0], [999.0, 0.0, 1.0]));
}

#[test]
fn too_much_slanting_edge_doubles_the_cell_and_far_too_much_is_refused() {
    let diamond = |r: f64| {
        Scene::default().quad([[-r, 0.0, 0.0], [0.0, 0.0, r], [r, 0.0, 0.0], [0.0, 0.0, -r]]).0
    };
    let settings = BakeSettings { cell: 0.25, ..BakeSettings::default() };
    assert_eq!(bake(&diamond(40_000.0), &settings).unwrap().cell, 0.5);
    assert!(bake(&diamond(1e6), &settings).unwrap_err().to_string().contains("too intricate"));
}

#[test]
fn a_low_beam_blocks_and_a_high_one_does_not() {
    for (clearance, joins) in [(1.8, true), (1.7, false)] {
        for ground in yard().block([4.0, 6.0], [clearance, 2.0], [-1.0, 5.0]).baked_both_ways() {
            assert_eq!(ground.joins([1.0, 0.0, 2.0], [9.0, 0.0, 2.0]), joins);
        }
    }
}

#[test]
fn a_step_up_needs_head_room_on_both_sides() {
    let scene = yard().block([5.0, 10.0], [0.0, 0.4], WIDE).block([0.0, 5.0], [1.9, 2.0], WIDE);
    assert!(!scene.baked().joins([1.0, 0.0, 2.0], [9.0, 0.4, 2.0]));
}

#[test]
fn stacked_floors_join_only_by_their_ramp() {
    let storeys = yard().floor([0.0, 10.0], 3.0, WIDE);
    let side = [4.0, 6.0];
    let ramped = storeys
        .clone()
        .floor([0.0, 2.0], 0.0, side)
        .ramp([2.0, 8.0], [0.0, 3.0], side)
        .floor([8.0, 10.0], 3.0, side);
    for (scene, joins) in [(storeys, false), (ramped, true)] {
        for ground in scene.baked_both_ways() {
            assert_eq!(ground.over(5.0, 2.0).len(), 2);
            assert_eq!(ground.joins([5.0, 0.0, 2.0], [5.0, 3.0, 2.0]), joins);
        }
    }
}

#[test]
fn cracks_and_bevels_are_walked_over_but_a_ditch_is_not() {
    let across = |gap: f64, rise| {
        Scene::default().floor(WIDE, 0.0, WIDE).floor([4.0 + gap, 9.0], rise, WIDE)
    };
    let bevel = across(0.12, 0.3).ramp([4.0, 4.12], [0.0, 0.3], WIDE);
    for (scene, rise, joins) in
        [(across(0.15, 0.0), 0.0, true), (bevel, 0.3, true), (across(0.35, 0.0), 0.0, false)]
    {
        for ground in scene.baked_both_ways() {
            assert_eq!(ground.joins([1.0, 0.0, 2.0], [8.0, rise, 2.0]), joins);
        }
    }
}

#[test]
fn a_floor_drawn_twice_does_not_hide_a_hole_of_the_same_size() {
    let half = |scene: Scene| scene.floor([0.0, 8.0], 0.0, [0.0, 4.0]);
    let ground = half(half(Scene::default())).floor([0.0, 8.0], 0.0, [8.0, 12.0]).baked();
    assert!(ground.over(4.0, 6.0).is_empty() && !ground.joins([4.0, 0.0, 2.0], [4.0, 0.0, 10.0]));
}

#[test]
fn hills_are_followed_with_fewer_triangles() {
    let height = |x: f64, z: f64| libm::sin(x / 3.0) * libm::cos(z / 4.0);
    let patch = |scene: Scene, n: i32| {
        let (x, z) = (f64::from(n % 60) / 2.0, f64::from(n / 60) / 2.0);
        scene.quad(
            [[x, z], [x, z + 0.5], [x + 0.5, z + 0.5], [x + 0.5, z]]
                .map(|[x, z]| [x, height(x, z), z]),
        )
    };
    let ground = (0..3600).fold(Scene::default(), patch).baked();
    assert!(ground.mesh.triangles.len() < 1000, "{} triangles", ground.mesh.triangles.len());
    for n in 0..900 {
        let (x, z) = (f64::from(n % 30) + 0.37, f64::from(n / 30) + 0.61);
        assert!(
            ground.island_at([x, height(x, z), z]).is_some(),
            "{:?} at {x}, {z}",
            ground.over(x, z)
        );
    }
}

#[test]
fn a_level_in_pixels_bakes_as_it_does_in_metres() {
    let scene =
        yard().block([3.3, 5.1], [0.0, 0.3], [1.1, 2.7]).block([7.0, 7.7], [0.0, 2.5], [0.4, 1.9]);
    let mut pixels = scene.0.clone();
    pixels.vertices.iter_mut().for_each(|vertex| *vertex *= 64.0);
    let mut baked = bake(&pixels, &BakeSettings::default().scaled(64.0)).unwrap().walkable.ground;
    baked.vertices.iter_mut().for_each(|vertex| *vertex /= 64.0);
    assert_eq!(baked, scene.baked().mesh);
}

#[test]
fn random_blocks_are_never_entered_and_open_ground_is_never_lost() {
    let mut state = 1_u64;
    let mut random = |low: f64, high: f64| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (state >> 11) as f64 / (1_u64 << 53) as f64
    };
    for _ in 0..25 {
        let mut span = |most: f64| [random(0.0, most), random(0.3, 2.0)];
        let blocks: Vec<_> = (0..7)
            .map(|_| [span(9.0), span(3.0)].map(|[from, size]| [from, from + size]))
            .collect();
        let scene =
            blocks.iter().fold(yard(), |scene, &[x, z]| scene.block(x, [0.0, random(0.6, 1.7)], z));
        let turn = DVec2::new(random(-1.0, 1.0), random(-1.0, 1.0)).normalize();
        let ground = scene.baked_with(&BakeSettings::default(), turn, DVec3::ZERO);
        for _ in 0..1000 {
            let (x, z) = (random(0.1, 9.9), random(0.1, 3.9));
            let outside =
                |[xs, zs]: &[[f64; 2]; 2]| (xs[0] - x).max(x - xs[1]).max(zs[0] - z).max(z - zs[1]);
            let clearance = blocks.iter().map(outside).fold(f64::INFINITY, f64::min);
            let is_ground = ground.island_at([x, 0.0, z]).is_some();
            assert!(
                if is_ground { clearance > -0.02 } else { clearance < 0.25 },
                "{clearance} at {x}, {z}"
            );
        }
    }
}

#[test]
fn heaps_of_loose_floors_give_a_sound_mesh_even_with_a_step_as_high_as_the_head() {
    let mut random = foeman_base::Rng::new(1);
    for round in 0..150 {
        let mut span = || [4.0 * random.share(), 0.05 + 2.0 * random.share()];
        let slab = |scene: Scene, _| {
            let [x, y, z] = [(); 3].map(|()| span()).map(|[from, size]| [from, from + size]);
            scene.ramp(x, if y[1] < 3.0 { [y[0]; 2] } else { y }, z)
        };
        let (cell, step) = (0.1, [0.5, 0.9, 1.79][round % 3]);
        let settings = BakeSettings { cell, step, ..BakeSettings::default() };
        let ground = (0..30).fold(yard(), slab).baked_with(&settings, DVec2::X, DVec3::ZERO);
        assert!(ground.island_at([9.0, 0.0, 2.0]).is_some(), "round {round}");
    }
}

#[test]
fn what_cannot_be_baked_is_refused_with_its_cause() {
    let said = |mesh: &Mesh, settings: BakeSettings| bake(mesh, &settings).unwrap_err().to_string();
    let (usual, upside_down) =
        (BakeSettings::default(), Scene::default().floor([4.0, 0.0], 0.0, WIDE).0);
    assert!(said(&upside_down, usual).contains("face down"));
    assert_eq!(
        bake(&upside_down, &BakeSettings { two_sided: true, ..usual })
            .unwrap()
            .walkable
            .ground
            .triangles
            .len(),
        2
    );
    assert!(said(&Mesh::default(), usual).contains("no triangles"));
    assert!(said(&Mesh { triangles: vec![[0, 1, 9]], ..yard().0 }, usual).contains("vertex 9"));
    assert!(said(&yard().floor(WIDE, f64::NAN, WIDE).0, usual).contains("NaN"));
    assert!(said(&yard().floor([0.0, 1e9], 5.0, WIDE).0, usual).contains("cells across"));
    assert!(said(&Scene::default().floor([0.0, 0.1], 0.0, [0.0, 0.1]).0, usual).contains("scale"));
    assert!(said(&yard().0, BakeSettings { step: 2.0, ..usual }).contains("`step`"));
    assert!(said(&yard().0, BakeSettings { cell: f64::NAN, ..usual }).contains("`cell`"));
}
