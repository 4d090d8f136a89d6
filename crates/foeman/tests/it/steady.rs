//! A world that has warmed up asks for no more memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use foeman::*;

use crate::kit::*;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[allow(unsafe_code, reason = "it passes each call on to the system's allocator")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn sensing_thinking_and_fighting_allocate_nothing() {
    let text = "weapons.gun = { range = 30, burst = 2, noise = 9, animations = 'fire', assets.sound = ['a', 'b'] }\n\
        behaviors.shoot = { weapon = 'gun', seconds = 2, cooldown = 2, score = ['target.health', 'allies.count'] }\n\
        behaviors.drill = { type = 'sequence', score = 0.5, steps = [{ look_about = true }, { type = 'raise_alarm', echo = 1 }] }\n\
        behaviors.hide.type = 'take_cover'";
    let mut world = World::new(field(&[]), cast(&[("foe", text)]), Settings::default());
    let hero = world.add_player(&Player::new(at(9.0, 0.0)).with_stat("health", 1.0)).unwrap();
    for z in -10..10 {
        world.spawn(&Spawn::new("foe", at(0.0, 2.0 * f64::from(z)))).unwrap();
    }
    let mut play = |ticks| {
        let (before, mut attacks) = (ALLOCATIONS.get(), 0);
        for _ in 0..ticks {
            world.report(hero, at(9.0, 0.0)).unwrap();
            world.step(TICK).unwrap();
            attacks +=
                world.take_events().filter(|event| matches!(event, Event::Attack(_))).count();
            assert_eq!(world.poses().count(), 21);
        }
        (ALLOCATIONS.get() - before, attacks > 50)
    };
    assert!(play(3000).0 > 0);
    assert_eq!(play(600), (0, true));
}

#[test]
fn a_director_with_tokens_guards_and_a_squad_allocates_nothing() {
    let file = "attack_tokens = 2\nherds = true\npacing = true\nsquads.pair = { who.can = 'fly', size = 3 }\n\
        objectives = { hunt.who.can = 'walk', hold.at = [-20, 0] }\ntactics.retreat = {}";
    let (mut play, hero) = Play::room(&[], file);
    play.block("grunt", 12, -10.0, 0.0);
    play.block("flyer", 3, -10.0, 9.0);
    let mut world = play.world;
    let mut play = |ticks| {
        let (before, mut rulings) = (ALLOCATIONS.get(), 0);
        for _ in 0..ticks {
            world.report(hero, DVec3::ZERO).unwrap();
            world.step(TICK).unwrap();
            rulings += world.take_events().filter(|it| matches!(it, Event::Ruled(_))).count();
        }
        (ALLOCATIONS.get() - before, rulings > 30)
    };
    // Handing work to a pool from outside it allocates now and then, so this plays inside one.
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        assert!(play(3000).0 > 0);
        assert_eq!(play(600), (0, true));
    });
}
