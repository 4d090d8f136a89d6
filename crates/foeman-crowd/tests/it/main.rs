//! The crowd, played through its public interface and judged by what can be seen.

#![expect(unreachable_pub, reason = "a test binary has nobody to reach it")]

mod blocked;
mod calls;
mod changing_world;
mod chokes;
mod costly_ground;
mod far_bodies;
mod flyers;
mod footing;
mod hitches;
mod judge;
mod large;
mod locomotion;
mod moved_by_game;
mod new_sizes;
mod open_ground;
mod piles;
mod properties;
mod queues;
mod root_motion;
mod searches;
mod site;
mod stage;
mod steering;
mod whiskers;
