//! Move orders, and the places that an agent keeps to without one.

use foeman::Trip;

use super::FoemanWorld;
use crate::abi::*;
use crate::ids::{FoemanAgentId, FoemanOrderId};
use crate::vectors::{FoemanVec2, FoemanVec3, converted};

/// One of a batch of move orders.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FoemanOrder {
    /// Who is to go.
    pub agent: FoemanAgentId,
    /// Where to.
    pub goal: FoemanVec3,
    /// How near is near enough.
    pub within: f64,
}

impl Growable for FoemanOrder {}

pub(super) fn trip(goal: FoemanVec3, within: f64) -> Trip {
    let trip = Trip::to(goal.into());
    given(within).map_or(trip, |within| trip.within(within))
}

/// Sends an agent to a point, or to `within` a distance of it. The order outranks its behaviors
/// until its one `order_ended` event. An earlier order ends as cancelled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_order(
    world: FoemanWorld,
    agent: FoemanAgentId,
    goal: FoemanVec3,
    within: f64,
    order: *mut FoemanOrderId,
) -> FoemanStatus {
    answer(order, || {
        world.change(|world| Ok(world.order(agent.into(), trip(goal, within))?.into()))
    })
}

/// Gives many orders. All are tried, and the first failure is given.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_order_all(
    world: FoemanWorld,
    orders: *const FoemanOrder,
    item_size: usize,
    count: usize,
) -> FoemanStatus {
    call(|| {
        world.change(|world| {
            for_each((orders, item_size, count), "orders", |it| {
                Ok(world.order(it.agent.into(), trip(it.goal, it.within)).map(drop)?)
            })
        })
    })
}

/// Ends an agent's order as cancelled, if it has one.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_cancel_order(
    world: FoemanWorld,
    agent: FoemanAgentId,
) -> FoemanStatus {
    call(|| world.change(|world| Ok(world.cancel_order(agent.into())?)))
}

/// The order that an agent is following, if any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_order_of(
    world: FoemanWorld,
    agent: FoemanAgentId,
    order: *mut FoemanOrderId,
) -> FoemanStatus {
    answer(order, || world.read(|world| Ok(world.order_of(agent.into())?.into())))
}

/// Moves the place that `guard` and `wander` keep to, and the way that a guard watches.
#[unsafe(no_mangle)]
pub extern "C" fn foeman_world_set_home(
    world: FoemanWorld,
    agent: FoemanAgentId,
    at: FoemanVec3,
    facing: FoemanVec2,
) -> FoemanStatus {
    call(|| world.change(|world| Ok(world.set_home(agent.into(), at.into(), facing.into())?)))
}

/// Gives an agent another patrol, which it takes up after the leg that it is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn foeman_world_set_route(
    world: FoemanWorld,
    agent: FoemanAgentId,
    route: *const FoemanVec3,
    count: usize,
) -> FoemanStatus {
    call(|| {
        world.change(|world| Ok(world.set_route(agent.into(), &converted(route, count, "route")?)?))
    })
}
