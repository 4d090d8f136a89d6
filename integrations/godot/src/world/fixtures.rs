//! What comes and goes in a level: doors, obstacles, areas, links, rooms and the game's objects.

use foeman::nav::{
    Area, AreaId, Chunk, ChunkId, Door, DoorId, DoorState, Footprint, Link, LinkId, Obstacle,
    ObstacleId, Platform,
};
use foeman::{DVec2, Object, ObjectId, World};
use godot::prelude::*;

use super::FoemanCore;
use crate::level::FoemanGround;
use crate::{Outcome, choose, read};

#[derive(Clone, Copy)]
enum Kind {
    Door,
    Obstacle,
    Area,
    Link,
    Room,
    Object,
}

fn kind(word: &str) -> Outcome<Kind> {
    use Kind::{Area, Door, Link, Object, Obstacle, Room};
    let kinds = [
        ("door", Door),
        ("obstacle", Obstacle),
        ("area", Area),
        ("link", Link),
        ("room", Room),
        ("object", Object),
    ];
    choose("kind of fixture", word, &kinds)
}

fn declared<T>(number: Option<T>, name: &str, list: &str) -> Outcome<T> {
    let name = foeman_text::quote(name);
    number.ok_or_else(|| format!("{name} is not among the `{list}` of _declarations.toml").into())
}

fn door_state(world: &World, is_open: bool, keys: &Variant) -> Outcome<DoorState> {
    let bit = |key: &Variant| {
        let key = read::name(key)?;
        declared(world.cast().vocabulary().key_bit(&key), &key, "door_keys")
    };
    Ok(match read::list(keys, bit)?.into_iter().fold(0, |all, bit| all | bit) {
        _ if is_open => DoorState::Open,
        0 => DoorState::Shut,
        keys => DoorState::Locked { keys },
    })
}

#[godot_api(secondary)]
impl FoemanCore {
    #[func]
    fn add_door(
        &self,
        from: Variant,
        to: Variant,
        height: f64,
        is_open: bool,
        keys: Variant,
    ) -> i64 {
        self.add(|world| {
            let ends = [self.point(&from)?, self.point(&to)?];
            let state = door_state(world, is_open, &keys)?;
            Ok(world.level_mut().add_door(&Door::new(ends, height, state))?.to_bits())
        })
    }

    #[func]
    fn set_door(&self, id: i64, is_open: bool, keys: Variant) -> bool {
        self.tell(|world| {
            let state = door_state(world, is_open, &keys)?;
            Ok(world.level_mut().set_door(DoorId::from_bits(id as u32), state)?)
        })
    }

    #[func]
    fn is_door_open(&self, id: i64) -> bool {
        let door = DoorId::from_bits(id as u32);
        let state = self.look(|world| Ok(world.level().door(door).map(|it| it.state)));
        matches!(state, Some(Some(DoorState::Open)))
    }

    /// `footprint` is a radius, or an outline about `at` with +X along `facing`.
    #[func]
    fn add_obstacle(&self, footprint: Variant, at: Variant, facing: Variant, height: f64) -> i64 {
        self.add(|world| {
            let footprint = match read::number(&footprint) {
                Ok(radius) => Footprint::Disc(radius),
                Err(_) => Footprint::Polygon(read::list(&footprint, read::flat)?),
            };
            let (at, facing) = (self.point(&at)?, self.flat(&facing)?);
            let obstacle = Obstacle::new(footprint, at, height).with_facing(facing);
            Ok(world.level_mut().add_obstacle(&obstacle)?.to_bits())
        })
    }

    #[func]
    fn move_obstacle(&self, id: i64, at: Variant, facing: Variant) -> bool {
        self.tell(|world| {
            let (at, facing) = (self.point(&at)?, self.flat(&facing)?);
            Ok(world.level_mut().move_obstacle(ObstacleId::from_bits(id as u32), at, facing)?)
        })
    }

    #[func]
    fn add_area(&self, outline: Variant, ground: String, lowest: f64, highest: f64) -> i64 {
        self.add(|world| {
            let kind = declared(world.cast().vocabulary().area_number(&ground), &ground, "areas")?;
            let outline = read::list(&outline, read::flat)?;
            let area = Area::new(outline, kind).with_heights([lowest, highest]);
            Ok(world.level_mut().add_area(&area)?.to_bits())
        })
    }

    /// With no name it is of the first kind.
    #[func]
    fn add_link(&self, from: Variant, to: Variant, two_way: bool, name: String, cost: f64) -> i64 {
        self.add(|world| {
            let number = world.cast().vocabulary().link_number(&name);
            let kind = if name.is_empty() { 0 } else { declared(number, &name, "link_kinds")? };
            let link = Link::new(self.point(&from)?, self.point(&to)?)
                .with_two_way(two_way)
                .with_kind(kind)
                .with_cost(cost);
            Ok(world.level_mut().add_link(&link)?.to_bits())
        })
    }

    #[func]
    fn add_room(&self, ground: Gd<FoemanGround>) -> i64 {
        self.add(|world| Ok(world.level_mut().add_chunk(ground.bind().chunk.clone())?.to_bits()))
    }

    /// `route` is for the middle of its top. It is removed as a room is.
    #[func]
    fn add_platform(&self, size: Vector2, route: Variant, speed: f64, pause: f64) -> i64 {
        self.add(|world| {
            let size = DVec2::new(size.x.into(), size.y.into());
            let platform = Platform::new(size, read::list(&route, |it| self.point(it))?, speed);
            Ok(world.level_mut().add_chunk(Chunk::Platform(platform.with_pause(pause)))?.to_bits())
        })
    }

    #[func]
    fn platform_at(&self, id: i64) -> Variant {
        let at = self.look(|world| Ok(world.platform_at(ChunkId::from_bits(id as u32))));
        at.flatten().map_or_else(Variant::nil, |at| self.writer.point(at))
    }

    #[func]
    fn add_object(&self, name: String, at: Variant, users: i64, danger: f64) -> i64 {
        self.add(|world| {
            let users = usize::try_from(users).map_err(|_| "`users` is negative")?;
            let object = Object::new(name, self.point(&at)?).with_users(users).with_danger(danger);
            Ok(world.add_object(&object)?.to_bits())
        })
    }

    /// The handles of every fixture of one kind.
    #[func]
    fn fixtures(&self, of: String) -> PackedInt64Array {
        let all = self.look(|world| {
            let level = world.level();
            Ok(match kind(&of)? {
                Kind::Door => level.doors().map(|it| i64::from(it.0.to_bits())).collect(),
                Kind::Obstacle => level.obstacles().map(|it| i64::from(it.0.to_bits())).collect(),
                Kind::Area => level.areas().map(|it| i64::from(it.0.to_bits())).collect(),
                Kind::Link => level.links().map(|it| i64::from(it.0.to_bits())).collect(),
                Kind::Room => level.chunks().map(|it| i64::from(it.0.to_bits())).collect(),
                Kind::Object => world.objects().map(|it| it.0.to_bits().cast_signed()).collect(),
            })
        });
        all.unwrap_or_default()
    }

    #[func]
    fn remove_fixture(&self, of: String, id: i64) -> bool {
        self.tell(|world| {
            let bits = id as u32;
            match kind(&of)? {
                Kind::Door => world.level_mut().remove_door(DoorId::from_bits(bits))?,
                Kind::Obstacle => world.level_mut().remove_obstacle(ObstacleId::from_bits(bits))?,
                Kind::Area => world.level_mut().remove_area(AreaId::from_bits(bits))?,
                Kind::Link => world.level_mut().remove_link(LinkId::from_bits(bits))?,
                Kind::Room => world.level_mut().remove_chunk(ChunkId::from_bits(bits))?,
                Kind::Object => world.remove_object(ObjectId::from_bits(id.cast_unsigned()))?,
            }
            Ok(())
        })
    }

    /// Makes long trips quick to find again after the level has changed.
    #[func]
    fn optimize(&self) -> bool {
        self.tell(|world| {
            world.level_mut().optimize();
            Ok(())
        })
    }
}
