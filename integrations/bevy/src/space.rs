//! Bevy's axes and foeman's.

use bevy_ecs::prelude::Resource;
use bevy_math::{DVec2, DVec3, Rect, Vec2, Vec3, Vec3Swizzles};

/// Which of Bevy's planes is the ground. The plugin inserts it as a resource.
///
/// Components and messages use Bevy's axes. Calls on [`Foeman`](crate::Foeman), a
/// [`foeman::Event`] and data files use foeman's, in which the ground is X and Z and Y is up.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Space {
    /// Seen from above. Bevy's (x, y) is foeman's (x, 0, -y), so a tile map is the right way up.
    /// An entity faces along its +X, and its Z is left to the game.
    TwoD,
    /// Seen from the side, as a platform game is. Bevy's (x, y) is foeman's (x, y, 0). An entity faces
    /// along its +X, and is turned about Y to face left. Its Z is left to the game.
    Side,
    /// The axes are the same in both, and an entity faces along its -Z.
    #[default]
    ThreeD,
}

impl Space {
    /// A point or a velocity in foeman's axes.
    pub fn to_foeman(self, vector: Vec3) -> DVec3 {
        match self {
            // A plain minus would make -0 of 0, which has other bits.
            Self::TwoD => Vec3::new(vector.x, 0.0, 0.0 - vector.y).as_dvec3(),
            Self::Side => vector.with_z(0.0).as_dvec3(),
            Self::ThreeD => vector.as_dvec3(),
        }
    }

    /// A point or a velocity in Bevy's axes. Seen from above, its height is dropped.
    pub fn to_bevy(self, vector: DVec3) -> Vec3 {
        match self {
            Self::TwoD => DVec3::new(vector.x, 0.0 - vector.z, 0.0).as_vec3(),
            Self::Side => vector.with_z(0.0).as_vec3(),
            Self::ThreeD => vector.as_vec3(),
        }
    }

    /// A rectangle on the ground as an outline for a [`foeman::Plan`]. In 3D its Y stands for Z.
    /// From the side it is a shape for a [`foeman::nav::SideView`].
    pub fn outline(self, rectangle: Rect) -> Vec<DVec2> {
        let Rect { min, max } = rectangle;
        let on_ground = |corner: Vec2| match self {
            Self::TwoD => self.to_foeman(corner.extend(0.0)).xz(),
            Self::Side | Self::ThreeD => corner.as_dvec2(),
        };
        [min, min.with_x(max.x), max, max.with_x(min.x)].map(on_ground).into()
    }

    /// A direction along foeman's ground, in Bevy's axes.
    pub(crate) fn heading(self, facing: DVec2) -> Vec3 {
        self.to_bevy(DVec3::new(facing.x, 0.0, facing.y))
    }
}
