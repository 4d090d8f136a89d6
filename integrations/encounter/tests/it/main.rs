//! The encounter in Rust, against its pinned results.

const EVENTS: &str = include_str!("../../events.txt");
const HASH: &str = include_str!("../../hash.txt");
const CURE: &str = "if play was meant to change, run `cargo run -p foeman-encounter -- --pin`";

#[test]
fn one_thread_and_four_give_the_pinned_events_and_hash() {
    for threads in [1, 4] {
        let played = foeman_encounter::play_on(threads).unwrap();
        for (found, pinned) in played.events.lines().zip(EVENTS.lines()) {
            assert_eq!(found, pinned, "on {threads} threads; {CURE}");
        }
        assert_eq!(played.events.lines().count(), EVENTS.lines().count(), "{CURE}");
        assert_eq!(format!("{:016x}", played.hash), HASH.trim(), "on {threads} threads; {CURE}");
        assert!(played.most_alive > 256, "too few for the crowd to use a second thread");
    }
}

/// Pinning must not hide that the fight has stopped taking place.
#[test]
fn the_pinned_encounter_is_a_whole_fight() {
    let kinds = "wave_started token_granted noticed wind_up attack staggered died order_ended";
    for kind in kinds.split(' ') {
        assert!(EVENTS.contains(&format!(" {kind} ")), "there is no {kind}");
    }
}
