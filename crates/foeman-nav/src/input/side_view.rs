use glam::DVec2;

use crate::Bounds;

/// A level seen from the side. A point holds x and y, with Y up, and everything lies at z = 0.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SideView {
    /// The map. Nobody passes its sides, and there is no floor below it.
    pub bounds: Bounds,
    /// Polygons that block from every side. They may overlap.
    pub solids: Vec<Vec<DVec2>>,
    /// Polygons whose tops bear a body from above, and that block nothing else.
    pub one_way: Vec<Vec<DVec2>>,
    /// Where a body can hold on. A ladder's top bears it as a one-way platform does.
    pub ladders: Vec<Bounds>,
    /// Polygons that no body is led to touch, such as spikes.
    pub hazards: Vec<Vec<DVec2>>,
}

impl SideView {
    /// An empty map.
    pub fn new(bounds: Bounds) -> Self {
        let (solids, one_way, ladders, hazards) = Default::default();
        Self { bounds, solids, one_way, ladders, hazards }
    }

    foeman_base::setters! {
        with_solids(solids: impl IntoIterator<Item = Vec<DVec2>>) => solids.into_iter().collect();
        with_one_way(one_way: impl IntoIterator<Item = Vec<DVec2>>) => one_way.into_iter().collect();
        with_ladders(ladders: impl IntoIterator<Item = Bounds>) => ladders.into_iter().collect();
        with_hazards(hazards: impl IntoIterator<Item = Vec<DVec2>>) => hazards.into_iter().collect();
    }
}
