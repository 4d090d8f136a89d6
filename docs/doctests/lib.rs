//! The pages whose examples are whole programs.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../world.md")]
struct World;

#[cfg(doctest)]
#[doc = include_str!("../navigation.md")]
struct Navigation;

#[cfg(doctest)]
#[doc = include_str!("../promises.md")]
struct Promises;

#[cfg(doctest)]
#[doc = include_str!("../turns.md")]
struct Turns;

#[cfg(doctest)]
#[doc = include_str!("../movers.md")]
struct Movers;
