//! What is written is read back to the bit, and what is damaged is refused.

use std::collections::BTreeMap;
use std::sync::Arc;

use foeman_pack::{Damage, Pack, Reader, Texts, from_bytes, to_bytes};
use proptest::prelude::*;

#[derive(Debug, PartialEq, Pack)]
enum Order {
    Wait,
    Go(i32, Option<u64>),
    Say { words: Vec<Arc<str>>, to: BTreeMap<String, bool> },
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn numbers_keep_their_bits(bits: u64, single: f32, whole: i64) {
        for number in [f64::from_bits(bits), single.into(), 0.0, -0.0, 1.0, f64::NEG_INFINITY] {
            let read: (f64, i64, u64) = from_bytes(&to_bytes(&(number, whole, bits))).unwrap();
            prop_assert_eq!((read.0.to_bits(), read.1, read.2), (number.to_bits(), whole, bits));
        }
    }

    #[test]
    fn a_value_is_read_back_whole_or_not_at_all(step: i32, words: Vec<String>) {
        let to = words.iter().map(|word| (word.clone(), true)).take(3).collect();
        let words = words.iter().take(5).map(|word| word.as_str().into()).collect();
        let orders = vec![Order::Go(step, None), Order::Wait, Order::Say { words, to }];
        let bytes = to_bytes(&orders);
        prop_assert_eq!(from_bytes(&bytes), Ok(orders));
        for length in 0..bytes.len() {
            prop_assert!(from_bytes::<Vec<Order>>(&bytes[..length]).is_err());
        }
    }
}

#[test]
fn the_encoding_is_pinned() {
    let say = Order::Say { words: vec!["ho".into(), "ho".into()], to: BTreeMap::new() };
    let bytes = to_bytes(&(say, -2i32, 300u32, [1.0, 0.5]));
    assert_eq!(bytes, [1, 2, b'h', b'o', 167, 61, 2, 0, 0, 0, 3, 172, 2, 1, 4, 0, 0, 0, 63]);
}

#[test]
fn variants_can_be_added_and_moved() {
    #[derive(Debug, PartialEq, Pack)]
    enum Later {
        Flee,
        Go(i32, Option<u64>),
    }
    assert_eq!(from_bytes(&to_bytes(&Order::Go(1, None))), Ok(Later::Go(1, None)));
    assert_eq!(from_bytes::<Order>(&to_bytes(&Later::Flee)), Err(Damage::Unknown("Order")));
}

#[test]
fn a_growing_struct_reads_what_it_stored_when_it_was_smaller() {
    #[derive(Debug, PartialEq, Pack)]
    #[pack(growing)]
    struct Before(u8);
    #[derive(Debug, PartialEq, Pack)]
    #[pack(growing)]
    struct After(u8, Option<u8>);
    assert_eq!(from_bytes(&to_bytes(&(Before(4), 9u8))), Ok((After(4, None), 9u8)));
    assert_eq!(from_bytes::<Before>(&to_bytes(&After(4, None))), Err(Damage::Unknown("field")));
}

#[test]
fn the_layout_tells_names_orders_and_types_apart_at_any_depth() {
    macro_rules! layout {
        ($($field:ident: $kind:ty),*) => {{
            #[derive(Pack)]
            struct Inner { $($field: $kind),* }
            #[derive(Pack)]
            struct Outer(Vec<Option<Inner>>);
            Outer::LAYOUT
        }};
    }
    let first = layout!(a: u8, b: f64);
    assert_eq!(first, layout!(a: u8, b: f64));
    for other in [layout!(a: u8, c: f64), layout!(b: f64, a: u8), layout!(a: u8, b: f32)] {
        assert_ne!(first, other);
    }
}

#[test]
fn an_outline_keeps_its_lines_only_through_changes_that_old_bytes_survive() {
    macro_rules! outline {
        ($($inner:tt)*) => {{
            #[derive(Pack)]
            $($inner)*
            let mut lines = Vec::new();
            <BTreeMap<u8, Option<Box<It>>>>::outline("", &mut lines);
            lines
        }};
    }
    let keeps = |old: &[String], new: Vec<String>| old.iter().all(|line| new.contains(line));
    let growing = outline! { #[pack(growing)] struct It { a: u8, b: u8 } };
    assert!(keeps(&growing, outline! { #[pack(growing)] struct It { a: u8, b: u8, c: f64 } }));
    assert!(!keeps(&growing, outline! { #[pack(growing)] struct It { b: u8, a: u8 } }));
    assert!(!keeps(&growing, outline! { #[pack(growing)] struct It { a: u8, b: f64 } }));
    assert!(!keeps(&growing, outline! { struct It { a: u8, b: u8 } }));
    let choice = outline! { enum It { Wait, Go(u8) } };
    assert!(keeps(&choice, outline! { enum It { Flee, Go(u8), Wait } }));
    assert!(!keeps(&choice, outline! { enum It { Rest, Go(u8) } }));
    assert!(!keeps(&choice, outline! { enum It { Wait, Go(u8, u8) } }));
}

#[test]
fn a_short_file_cannot_ask_for_much_memory() {
    let bytes = to_bytes(&vec![None::<u8>; 100_000]);
    assert_eq!(from_bytes::<Vec<Option<[u64; 512]>>>(&bytes), Err(Damage::Impossible("length")));
}

#[test]
fn a_wary_reader_refuses_what_no_simulation_holds() {
    for (number, is_tame) in [(f64::NAN, false), (1e200, false), (f64::INFINITY, true)] {
        let (bytes, texts) = (to_bytes(&number), Texts::default());
        let mut input = Reader::new(&bytes[1..], &texts);
        input.is_wary = true;
        assert_eq!(input.read::<f64>().is_ok(), is_tame, "{number}");
    }
}
