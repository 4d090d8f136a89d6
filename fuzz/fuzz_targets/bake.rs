//! Any triangles bake to ground that faces up and does not fold over itself, or are refused.
#![no_main]

use std::collections::BTreeSet;

use foeman_nav::{BakeSettings, Chunk, DVec3, Level, Mesh, bake};

/// Units to each step of a byte: not a power of two, so that corners fall inside cells too.
const GRAIN: f64 = 0.05;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let corner =
        |bytes: &[u8; 3]| DVec3::from(bytes.map(f64::from)) * GRAIN * DVec3::new(1.0, 0.5, 1.0);
    let vertices: Vec<DVec3> = bytes.as_chunks().0.iter().take(90).map(corner).collect();
    let triangles = (0..vertices.len() as u32 / 3).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
    let settings = BakeSettings::default().with_cell(0.125).with_gap(0.3);
    let Ok(baked) = bake(&Mesh { vertices, triangles }, &settings) else { return };

    let (ground, mut sides) = (&baked.walkable.ground, BTreeSet::new());
    for &[a, b, c] in &ground.triangles {
        let [p, q, r] = [a, b, c].map(|corner| ground.vertices[corner as usize]);
        assert!((q - p).cross(r - p).y > 0.0, "{p} {q} {r} does not face up");
        assert!([(a, b), (b, c), (c, a)].into_iter().all(|side| sides.insert(side)));
    }
    let level = Level::new(Chunk::Walkable(baked.walkable));
    foeman_fuzz::levels::cross(level.expect("baked ground should make a level"));
});
