//! A [`Level`] and what stands in it, as scenery.

use foeman::nav::plane::raised;
use foeman::nav::{Area, Bounds, Door, DoorState, Footprint, Level, Link, Obstacle, Platform};
use glam::{DVec2, DVec3};

use super::{Map, Prop, PropKind};

impl Map {
    /// The level's ground and walls as they are now.
    pub fn of(level: &Level) -> Self {
        if level.is_side_view() {
            return Self::from_the_side(level);
        }
        let blocks = level.voxel_boxes().concat();
        let base = blocks.iter().map(|at| at.y).reduce(f64::min).unwrap_or(0.0);
        let outline = level.outline();
        let floors =
            outline.floors.into_iter().map(|floor| [vec![floor.outline], floor.holes].concat());
        let feet = |corners: &[DVec2]| corners.iter().map(|&at| raised(at, 0.0)).collect();
        Self {
            floors: floors.collect(),
            low_walls: outline.low_walls.iter().map(|wall| feet(&wall.outline)).collect(),
            frame: [level.bounds().min, level.bounds().max]
                .into_iter()
                .filter(|_| level.is_voxel_map())
                .map(|at| raised(at, base))
                .collect(),
            blocks,
            ..Self::default()
        }
    }

    fn from_the_side(level: &Level) -> Self {
        let drawn =
            |ring: &Vec<DVec2>| Vec::from_iter(ring.iter().map(|at| Self::drawn(at.extend(0.0))));
        let mut map = Self { is_side_view: true, ..Self::default() };
        for side in level.side_views() {
            map.floors.extend(side.solids.iter().map(|ring| vec![drawn(ring)]));
            map.low_walls.extend(side.one_way.iter().map(drawn));
            map.ladders.extend(side.ladders.iter().map(|it| drawn(&it.ring())));
            map.hazards.extend(side.hazards.iter().map(drawn));
            map.frame.extend(drawn(&side.bounds.ring()));
        }
        map
    }
}

impl Prop {
    /// A platform with the middle of its top at a point.
    pub fn platform(platform: &Platform, at: DVec3, level: &Level) -> Self {
        let half = platform.size / 2.0;
        let corners = Bounds { min: -half, max: half }.ring().into_iter();
        let place = |corner: DVec2| match level.is_side_view() {
            true => DVec3::new(corner.x, if corner.y < 0.0 { -0.2 * half.x } else { 0.0 }, 0.0),
            false => raised(corner, 0.0),
        };
        Self::through(PropKind::Platform, corners.map(|corner| at + place(corner)).collect(), "")
    }

    /// An upright rectangle of a side view, over the width of some points.
    pub(crate) fn upright(self, [base, top]: [f64; 2]) -> Self {
        let across =
            Bounds::around(self.points.iter().map(|at| DVec2::new(at.x, 0.0))).grown(self.radius);
        let corners = Bounds { min: across.min.with_y(base), max: across.max.with_y(top) }.ring();
        Self { points: corners.into_iter().map(|at| at.extend(0.0)).collect(), radius: 0.0, ..self }
    }

    /// A door in its present state.
    pub fn door(door: &Door, label: &str) -> Self {
        let kind = match door.state {
            DoorState::Open => PropKind::OpenDoor,
            DoorState::Locked { .. } => PropKind::LockedDoor,
            _ => PropKind::ShutDoor,
        };
        Self::through(kind, door.ends.into(), label)
    }

    /// An obstacle where it stands now.
    pub fn obstacle(obstacle: &Obstacle, label: &str) -> Self {
        let origin = Self::through(PropKind::Obstacle, vec![obstacle.at], label);
        let turn = obstacle.facing.normalize_or(DVec2::X);
        let placed = |corner: &DVec2| obstacle.at + raised(turn.rotate(*corner), 0.0);
        match &obstacle.footprint {
            &Footprint::Disc(radius) => Self { radius, ..origin },
            Footprint::Polygon(corners) => {
                Self { points: corners.iter().map(placed).collect(), ..origin }
            }
            _ => origin,
        }
    }

    /// An area, on the lowest floor of the level that it covers.
    pub fn area(area: &Area, level: &Level, label: &str) -> Self {
        let [low, high] = area.heights;
        let grounded = |&at: &DVec2| raised(at, level.ground(at).unwrap_or(0.0).max(low).min(high));
        Self::through(PropKind::Area, area.outline.iter().map(grounded).collect(), label)
    }

    /// A link, with an arrow for each way that it can be taken.
    pub fn link(link: &Link, label: &str) -> Self {
        let kind = if link.two_way { PropKind::TwoWayLink } else { PropKind::Link };
        Self::through(kind, vec![link.from, link.to], label)
    }

    fn through(kind: PropKind, points: Vec<DVec3>, label: &str) -> Self {
        Self { kind, label: label.to_owned(), points, radius: 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use foeman::nav::{Pillar, Plan, Wall};
    use glam::{dvec2, dvec3};

    use super::*;

    #[test]
    fn a_pillar_is_a_hole_in_the_floor_and_a_fence_lies_on_it() {
        let plan =
            Plan::new([vec![dvec2(0.0, 0.0), dvec2(9.0, 0.0), dvec2(9.0, 9.0), dvec2(0.0, 9.0)]])
                .with_walls([Wall::new(vec![dvec2(1.0, 1.0), dvec2(1.0, 4.0)])])
                .with_pillars([Pillar::new(dvec2(5.0, 5.0), 1.0)]);
        let map = Map::of(&Level::from_plan(&plan).unwrap()).tidied();
        assert_eq!(map.floors.iter().map(Vec::len).collect::<Vec<_>>(), [2]);
        assert_eq!(map.low_walls, [[dvec3(1.0, 0.0, 1.0), dvec3(1.0, 0.0, 4.0)]]);
    }

    #[test]
    fn an_obstacle_turns_about_its_own_origin() {
        let footprint = Footprint::Polygon(vec![dvec2(2.0, 0.0), dvec2(0.0, 1.0)]);
        let fence =
            Obstacle::new(footprint, dvec3(10.0, 3.0, 10.0), 1.0).with_facing(dvec2(0.0, 5.0));
        assert_eq!(
            Prop::obstacle(&fence, "").points,
            [dvec3(10.0, 3.0, 12.0), dvec3(9.0, 3.0, 10.0)]
        );
    }
}
