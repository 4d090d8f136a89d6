use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::{DVec2, DVec3};
use serde_json::{Value, json};

use super::event::MAX_EVENTS;
use super::page::{SLOT, TEMPLATE};
use super::*;

fn page(replay: &Replay) -> String {
    let mut bytes = Vec::new();
    replay.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// What the page's script finds in the page.
fn unpacked(replay: &Replay) -> Value {
    let (head, tail) = TEMPLATE.split_once(SLOT).unwrap();
    let page = page(replay);
    let packed = STANDARD.decode(&page[head.len()..page.len() - tail.len()]).unwrap();
    serde_json::from_slice(&miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap()).unwrap()
}

fn channel(track: &Value, name: &str) -> Vec<f64> {
    let unit = if name == "facing" { 1.0 } else { track["quantum"].as_f64().unwrap() };
    let (mut value, mut slope) = (0, 0);
    (0..track["frames"].as_u64().unwrap() as usize)
        .map(|frame| {
            slope += track[name][frame].as_i64().unwrap_or(0);
            value += slope;
            value as f64 * unit
        })
        .collect()
}

fn orc(replay: &mut Replay, radius: f64) -> ActorId {
    replay.add_actor(Actor { name: "orc".into(), radius, ..Actor::default() })
}

fn at(x: f64) -> Pose<'static> {
    Pose { at: DVec3::X * x, facing: DVec2::X, ..Pose::default() }
}

#[test]
fn positions_keep_their_detail_far_from_the_origin_and_in_any_unit() {
    for (start, radius) in [(0.0, 0.4), (-1e7, 0.4), (1e7, 25.6), (1e7, 0.004)] {
        let x = |tick: u64| start + radius * 0.013 * (tick * tick) as f64;
        let mut replay = Replay::new("", 30.0);
        let id = orc(&mut replay, radius);
        (0..100).for_each(|tick| replay.frame(tick, [(id, at(x(tick)))]));
        let shown = channel(&unpacked(&replay)["tracks"][0], "x");
        assert_eq!(shown.len(), 100);
        assert!((0..100).all(|tick| (shown[tick] - x(tick as u64)).abs() <= radius / 256.0));
    }
}

#[test]
fn a_facing_that_crosses_due_west_goes_the_short_way() {
    let mut replay = Replay::new("", 30.0);
    let id = orc(&mut replay, 0.4);
    for (tick, z) in [(0, 1.0), (1, -1.0)] {
        replay.frame(tick, [(id, Pose { facing: DVec2::new(-1.0, z), ..at(0.0) })]);
    }
    assert_eq!(channel(&unpacked(&replay)["tracks"][0], "facing"), [135.0, 225.0]);
}

#[test]
fn a_long_run_keeps_evenly_spaced_frames_within_its_capacity() {
    for born in [0, 1, 7, 333, 4_097] {
        let mut replay = Replay { frames: Budget::new(500), ..Replay::new("", 30.0) };
        let (early, late) = (orc(&mut replay, 0.5), orc(&mut replay, 0.5));
        for tick in 0..5_000 {
            let pose = Pose { behavior: ["a", "b", "c"][tick as usize % 3], ..at(tick as f64) };
            replay.frame(
                tick,
                [(early, pose)].into_iter().chain((tick >= born).then_some((late, pose))),
            );
            let crate_ = Prop { points: vec![pose.at], ..Prop::default() };
            replay.set_prop(tick, "crate", Some(crate_));
            assert!(replay.frames.cost <= 500);
        }
        let run = unpacked(&replay);
        let (stride, track) = (run["stride"].as_u64().unwrap(), &run["tracks"][1]);
        let (first, shown) = (track["firstFrame"].as_u64().unwrap(), channel(track, "x"));
        let frames = born / stride..=4_999 / stride;
        assert_eq!(first, *frames.start());
        assert_eq!(shown, frames.map(|f| (f * stride).max(born) as f64).collect::<Vec<_>>());
        for changes in [&track["states"], &run["props"][0][1]] {
            assert!(changes.as_array().unwrap().len() as u64 <= 5_000 / stride + 2);
        }
    }
}

#[test]
fn a_body_at_rest_takes_no_more_room_in_a_longer_run() {
    let size = |ticks| {
        let mut replay = Replay::new("", 30.0);
        let id = orc(&mut replay, 0.4);
        (0..ticks).for_each(|tick| replay.frame(tick, [(id, at(3.0))]));
        page(&replay).len()
    };
    assert!(size(10_000) <= size(10) + 16);
}

#[test]
fn an_actor_is_away_while_it_has_no_finite_pose() {
    let mut replay = Replay::new("", 30.0);
    let id = orc(&mut replay, f64::NAN);
    for (tick, x) in [1.0, f64::NAN, f64::INFINITY, 4.0].into_iter().enumerate() {
        replay.frame(tick as u64, [(id, at(x))]);
    }
    let track = &unpacked(&replay)["tracks"][0];
    let here = json!([0, 0, null, null, null, null]);
    assert_eq!(track["states"], json!([[0, here], [1, null], [3, here]]));
    assert_eq!(channel(track, "x"), [1.0, 4.0, 4.0, 4.0]);
}

#[test]
fn names_reach_the_page_as_data_and_never_as_markup() {
    let name = "</script><!-- @RUN@ \u{2028} Ørk";
    let mut replay = Replay::new(name, 30.0);
    replay.add_actor(Actor { name: name.into(), ..Actor::default() });
    assert_eq!(page(&replay).matches('<').count(), TEMPLATE.matches('<').count());
    assert_eq!(unpacked(&replay)["tracks"][0]["actor"]["name"], name);
}

#[test]
fn a_flood_of_attacks_is_counted_and_leaves_room_for_deaths() {
    let mut replay = Replay::new("", 30.0);
    for _ in 0..MAX_EVENTS + 5 {
        replay.event(1, Event { kind: EventKind::Hit, ..Event::default() });
    }
    replay.event(2, Event { kind: EventKind::Death, ..Event::default() });
    let events = &unpacked(&replay)["events"];
    assert_eq!(events["omitted"], 5);
    assert_eq!(events["entries"][MAX_EVENTS], json!([2, "death", null, null, 0, null]));
}

#[test]
fn a_far_map_keeps_its_corners_and_loses_what_is_not_finite() {
    let corner = |x: f64, z: f64| DVec3::new(1e7 + x, 0.0, z);
    let good = vec![corner(0.0, 0.0), corner(20.123_456_789, 0.0), corner(0.0, 20.0)];
    let bad = vec![corner(0.0, 0.0), corner(f64::NAN, 0.0), corner(0.0, 1.0)];
    let mut replay = Replay::new("", 30.0);
    replay.set_map(0, Map { floors: vec![vec![good], vec![bad]], ..Map::default() });
    let ring = json!([1e7, 0.0, 0.0, 10_000_020.123_46, 0.0, 0.0, 1e7, 0.0, 20.0]);
    assert_eq!(unpacked(&replay)["maps"][0][1]["floors"], json!([[ring]]));
}

#[test]
fn a_tick_rate_that_is_not_positive_is_refused_before_anything_is_written() {
    for rate in [0.0, -1.0, f64::NAN] {
        let mut bytes = Vec::new();
        assert!(Replay::new("", rate).write(&mut bytes).is_err());
        assert!(bytes.is_empty());
    }
}

fn think(winner: &str) -> Decision<'_> {
    let factor = Factor { formula: "1 / x", value: 0.123_456, inputs: vec![("x", f64::INFINITY)] };
    let option =
        Choice { behavior: winner, score: 0.5, factors: vec![factor], ..Choice::default() };
    Decision { options: vec![option], winner, ..Decision::default() }
}

#[test]
fn a_flood_of_thinks_keeps_the_changes_of_mind_and_costs_the_picture_nothing() {
    let mut replay = Replay { detail: Budget::new(2_000), ..Replay::new("", 30.0) };
    let id = orc(&mut replay, 0.4);
    for tick in 0..3_000 {
        replay.decide(tick, id, &think(["doze", "glare"][(tick as usize / 333) % 2]));
        replay.frame(tick, [(id, at(0.0))]);
        assert!(replay.detail.cost <= 2_000);
    }
    let run = unpacked(&replay);
    assert_eq!(run["stride"], 1);
    let mut thinks = run["tracks"][0]["decisions"].as_array().unwrap().clone();
    thinks.dedup_by_key(|think| think[1][0].clone());
    let turns: Vec<u64> = thinks.iter().map(|think| think[0].as_u64().unwrap()).collect();
    assert_eq!(turns, (0..3_000).step_by(333).collect::<Vec<_>>());
}

#[test]
fn a_think_keeps_four_digits_and_an_infinite_input_stays_a_number() {
    let mut replay = Replay::new("", 30.0);
    let id = orc(&mut replay, 0.4);
    replay.decide(0, id, &think("doze"));
    let run = unpacked(&replay);
    let row = run["tracks"][0]["decisions"][0][1].as_array().unwrap();
    assert!(row.contains(&json!(0.1235)));
    assert!(row.last().unwrap().as_f64().unwrap() > 1e38);
}

#[test]
fn the_pieces_of_a_live_run_add_up_to_the_whole_and_repeat_nothing() {
    let play = |replay: &mut Replay, tick: u64| {
        let id = if tick == 0 { orc(replay, 0.4) } else { ActorId(0) };
        let turn = tick as f64;
        let pose = Pose {
            facing: DVec2::new(libm::cos(turn), libm::sin(turn)),
            behavior: ["a", "b", "c"][tick as usize / 7],
            ..at(turn * turn)
        };
        replay.frame(tick, [(id, pose)]);
        let door = Prop { points: vec![DVec3::ONE], ..Prop::default() };
        replay.set_prop(tick, "door", (tick % 8 < 4).then_some(door));
    };
    let (mut whole, mut live) = (Replay::new("", 30.0), Replay::new("", 30.0).without_limits());
    let mut pieces: Vec<Value> = Vec::new();
    for tick in 0..21 {
        play(&mut whole, tick);
        play(&mut live, tick);
        if tick % 3 == 2 {
            pieces.push(serde_json::from_slice(&live.take_updates().unwrap()).unwrap());
        }
    }
    let whole = unpacked(&whole);
    for name in ["x", "facing"] {
        let joined = pieces.iter().flat_map(|piece| channel(&piece["tracks"][0], name));
        assert_eq!(joined.collect::<Vec<_>>(), channel(&whole["tracks"][0], name));
    }
    for list in ["/words", "/tracks/0/states", "/props/0/1"] {
        let parts = pieces.iter().filter_map(|piece| piece.pointer(list)?.as_array().cloned());
        assert_eq!(&parts.flatten().collect::<Value>(), whole.pointer(list).unwrap(), "{list}");
    }
}
