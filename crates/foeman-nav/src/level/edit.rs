//! Changing a level while it runs. Only the tiles that a change touches are built again.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::save::Edit;
use super::validate::{check_door, check_link, checked_area};
use super::{Change, Level};
use crate::build::Layout;
use crate::geometry::flat;
use crate::limits::MAX_FIXTURES;
use crate::scene::solid::Solid;
use crate::scene::{Placed, Spread};
use crate::{
    Area, AreaId, Bounds, Chunk, ChunkId, Door, DoorId, DoorState, LevelError, Link, LinkId,
    Obstacle, ObstacleId, check,
};

fn stale(what: &'static str) -> LevelError {
    LevelError::Stale { what }
}

impl Level {
    /// Adds a room or a streamed piece of the world.
    pub fn add_chunk(&mut self, chunk: Chunk) -> Result<ChunkId, LevelError> {
        let placed = Placed::new(chunk)?;
        if placed.view().is_some_and(|view| view != self.scene.view) {
            let problem = "cannot be added: walkable meshes, side views and voxels do not mix with each other, or with plans and grids";
            return Err(check::shape("the chunk", problem));
        }
        for slot in &self.surfaces {
            self.check_tiles(&Layout::new(self.scale, slot.size().radius), Some(placed.bounds))?;
        }
        let id = self.take_id("chunks", self.scene.chunks.len())?;
        self.journal.note(Edit::AddChunk, &placed.source);
        let change = Change::new(placed.reach(), !placed.solids.is_empty(), true);
        Arc::make_mut(&mut self.scene).chunks.put([(id, Arc::new(placed))]);
        self.forget_shapes();
        self.apply(&[change]);
        Ok(ChunkId(id))
    }

    /// Takes a chunk away, with its walls. Doors, obstacles, areas and links stay.
    pub fn remove_chunk(&mut self, id: ChunkId) -> Result<(), LevelError> {
        let placed = Arc::make_mut(&mut self.scene).chunks.remove(id.0).ok_or(stale("chunk"))?;
        self.journal.note(Edit::RemoveChunk, &id.0);
        self.forget_shapes();
        self.apply(&[Change::new(placed.reach(), true, !placed.solids.is_empty())]);
        Ok(())
    }

    /// The chunks, oldest first.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkId, &Chunk)> {
        self.scene.chunks.iter().map(|(id, placed)| (ChunkId(id), &placed.source))
    }

    /// Adds a solid. Paths and sight treat it exactly as if it had been built in.
    pub fn add_obstacle(&mut self, obstacle: &Obstacle) -> Result<ObstacleId, LevelError> {
        let solid = Solid::obstacle(obstacle)?;
        let id = self.take_id("obstacles", self.scene.obstacles.len())?;
        self.journal.note(Edit::AddObstacle, obstacle);
        let change = obstacle_change(ObstacleId(id), &solid, true);
        Arc::make_mut(&mut self.scene).obstacles.put([(id, (obstacle.clone(), solid))]);
        self.apply(&[change]);
        self.fit_tiles();
        Ok(ObstacleId(id))
    }

    /// Gives an obstacle a new place and facing.
    pub fn move_obstacle(
        &mut self,
        id: ObstacleId,
        at: DVec3,
        facing: DVec2,
    ) -> Result<(), LevelError> {
        self.move_obstacles(&[(id, at, facing)])
    }

    /// Gives several obstacles new places and facings, building each tile again only once.
    pub fn move_obstacles(
        &mut self,
        moves: &[(ObstacleId, DVec3, DVec2)],
    ) -> Result<(), LevelError> {
        let (mut moved, mut changes) = (Vec::new(), Vec::new());
        for &(id, at, facing) in moves {
            let (old, was) =
                self.scene.obstacles.get(id.0).ok_or(LevelError::Stale { what: "obstacle" })?;
            let obstacle = Obstacle { at, facing, ..old.clone() };
            let solid = Solid::obstacle(&obstacle)?;
            if obstacle != *old {
                changes
                    .extend([obstacle_change(id, was, false), obstacle_change(id, &solid, true)]);
            }
            moved.push((id.0, (obstacle, solid)));
        }
        if !changes.is_empty() {
            self.journal.note(Edit::MoveObstacles, &moves.to_vec());
            Arc::make_mut(&mut self.scene).obstacles.put(moved);
            self.apply(&changes);
        }
        Ok(())
    }

    /// Takes an obstacle away.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<(), LevelError> {
        let (_, solid) =
            Arc::make_mut(&mut self.scene).obstacles.remove(id.0).ok_or(stale("obstacle"))?;
        self.journal.note(Edit::RemoveObstacle, &id);
        self.apply(&[obstacle_change(id, &solid, false)]);
        Ok(())
    }

    /// An obstacle as it now stands.
    pub fn obstacle(&self, id: ObstacleId) -> Option<&Obstacle> {
        self.scene.obstacles.get(id.0).map(|item| &item.0)
    }

    /// The obstacles, oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &Obstacle)> {
        self.scene.obstacles.iter().map(|(id, item)| (ObstacleId(id), &item.0))
    }

    /// Hangs a door.
    pub fn add_door(&mut self, door: &Door) -> Result<DoorId, LevelError> {
        check_door(door)?;
        let id = self.take_id("doors", self.scene.doors.len())?;
        self.journal.note(Edit::AddDoor, door);
        Arc::make_mut(&mut self.scene).doors.put([(id, *door)]);
        let closes = door.state != DoorState::Open;
        let change = Change::new(door.spread(), closes, false);
        self.apply(&[Change { door: Some(DoorId(id)), ..change }]);
        self.fit_tiles();
        Ok(DoorId(id))
    }

    /// Opens, shuts or locks a door. Nothing is built again, and every spot stays valid.
    ///
    /// A body that is touching the door when it shuts can move away on its own side, but not cross.
    /// [`Surface::clear_of_doors`](crate::Surface::clear_of_doors) says where to.
    pub fn set_door(&mut self, id: DoorId, state: DoorState) -> Result<(), LevelError> {
        let door = Arc::make_mut(&mut self.scene).doors.get_mut(id.0).ok_or(stale("door"))?;
        self.journal.note(Edit::SetDoor, &(id, state));
        let was = std::mem::replace(&mut door.state, state);
        if was != state {
            let closes = was != DoorState::Shut && state != DoorState::Open;
            let opens = was != DoorState::Open && state != DoorState::Shut;
            let change = Change::new(door.spread(), closes, opens);
            self.log_change(Change { rebuilt: false, door: Some(id), ..change });
            for surface in self.surfaces.iter_mut().filter_map(|it| it.edit(it.has_landmarks())) {
                surface.set_door(id.0, state);
            }
        }
        Ok(())
    }

    /// Takes a door away, leaving the doorway open.
    pub fn remove_door(&mut self, id: DoorId) -> Result<(), LevelError> {
        let door = Arc::make_mut(&mut self.scene).doors.remove(id.0).ok_or(stale("door"))?;
        self.journal.note(Edit::RemoveDoor, &id);
        let change = Change::new(door.spread(), false, door.state != DoorState::Open);
        self.apply(&[Change { door: Some(id), ..change }]);
        Ok(())
    }

    /// A door as it now is.
    pub fn door(&self, id: DoorId) -> Option<&Door> {
        self.scene.doors.get(id.0)
    }

    /// The doors, oldest first.
    pub fn doors(&self) -> impl Iterator<Item = (DoorId, &Door)> {
        self.scene.doors.iter().map(|(id, door)| (DoorId(id), door))
    }

    /// Marks some ground as being of a kind.
    pub fn add_area(&mut self, area: &Area) -> Result<AreaId, LevelError> {
        let item = checked_area(area.clone())?;
        let id = self.take_id("areas", self.scene.areas.len())?;
        self.journal.note(Edit::AddArea, area);
        let change = Change::new(item.spread(), true, true);
        Arc::make_mut(&mut self.scene).areas.put([(id, item)]);
        self.apply(&[change]);
        self.fit_tiles();
        Ok(AreaId(id))
    }

    /// Gives the ground back the kind that it had.
    pub fn remove_area(&mut self, id: AreaId) -> Result<(), LevelError> {
        let item = Arc::make_mut(&mut self.scene).areas.remove(id.0).ok_or(stale("area"))?;
        self.journal.note(Edit::RemoveArea, &id.0);
        self.apply(&[Change::new(item.spread(), true, true)]);
        Ok(())
    }

    /// The areas, oldest first.
    pub fn areas(&self) -> impl Iterator<Item = (AreaId, &Area)> {
        self.scene.areas.iter().map(|(id, item)| (AreaId(id), &item.0))
    }

    /// Adds a jump, ladder or teleport.
    pub fn add_link(&mut self, link: &Link) -> Result<LinkId, LevelError> {
        check_link(link)?;
        let id = LinkId(self.take_id("links", self.scene.links.len())?);
        self.journal.note(Edit::AddLink, link);
        Arc::make_mut(&mut self.scene).links.insert(id.0, *link);
        self.log_change(link_change(id, link, true));
        for surface in self.surfaces.iter_mut().filter_map(|slot| slot.edit(false)) {
            surface.add_link(&self.scene, id, link);
        }
        self.fit_tiles();
        Ok(id)
    }

    /// Takes a link away.
    pub fn remove_link(&mut self, id: LinkId) -> Result<(), LevelError> {
        let link = Arc::make_mut(&mut self.scene).links.remove(&id.0).ok_or(stale("link"))?;
        self.journal.note(Edit::RemoveLink, &id);
        self.apply(&[link_change(id, &link, false)]);
        Ok(())
    }

    /// A link as it was added. A path's corners give its ends for one size of body.
    pub fn link(&self, id: LinkId) -> Option<&Link> {
        self.scene.links.get(&id.0)
    }

    /// The links, oldest first.
    pub fn links(&self) -> impl Iterator<Item = (LinkId, &Link)> {
        self.scene.links.iter().map(|(&id, link)| (LinkId(id), link))
    }

    fn take_id(&mut self, what: &'static str, present: usize) -> Result<u32, LevelError> {
        check::count(what, present + 1, MAX_FIXTURES)?;
        check::count("handles given out", self.next_id as usize, LinkId::FOUND as usize - 1)?;
        self.next_id += 1;
        Ok(self.next_id - 1)
    }

    fn apply(&mut self, changes: &[Change]) {
        Arc::make_mut(&mut self.scene).shapes.loose.take();
        changes.iter().for_each(|&change| self.log_change(change));
        let windows: Vec<Bounds> =
            changes.iter().filter(|change| change.rebuilt).map(|change| change.bounds).collect();
        for surface in self.surfaces.iter_mut().filter_map(|slot| slot.edit(false)) {
            surface.rebuild(&self.scene, &windows);
        }
    }
}

fn obstacle_change(id: ObstacleId, solid: &Solid, came: bool) -> Change {
    Change { obstacle: Some(id), ..Change::new(solid.bounds, came, !came) }
}

fn link_change(id: LinkId, link: &Link, added: bool) -> Change {
    let bounds = Bounds::around([link.from, link.to].map(flat));
    Change { rebuilt: false, link: Some(id), ..Change::new(bounds, !added, added) }
}
