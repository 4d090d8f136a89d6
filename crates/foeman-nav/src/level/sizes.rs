//! Preparing a level for a size of body: at once, away from the level, or over the next steps.

use std::sync::Arc;

use glam::DVec2;

use super::Level;
use super::preparation::{self, Preparation};
use super::save::Edit;
use super::slot::{Slot, Source};
use crate::build::{self, Layout};
use crate::limits::MAX_SURFACES;
use crate::{BodySize, LevelError, Surface, SurfaceId, check};

/// A surface that would take no more steps than this is built at once.
const FEW_STEPS: u64 = 3;
/// A surface that would take more steps than this is built faster than its budget allows.
const MOST_STEPS: u64 = 240;

impl Level {
    /// Builds the surface for a size of body, unless that was done before.
    pub fn prepare(&mut self, size: BodySize) -> Result<SurfaceId, LevelError> {
        self.prepare_as(size, true)
    }

    /// Starts on the work of [`prepare`](Self::prepare), and leaves the level free to be used and changed.
    pub fn begin_preparing(&self, size: BodySize) -> Result<Preparation, LevelError> {
        let layout = self.layout_for(size)?;
        Ok(match self.surface_id(size) {
            Some(_) => Preparation::needless(size, layout),
            None => Preparation::new(&self.scene, size, layout, true),
        })
    }

    /// Takes in a surface, first doing whatever work is left and whatever the level's changes since
    /// then call for. The result is that of [`prepare`](Self::prepare) at this moment, to the bit.
    pub fn finish_preparing(&mut self, preparation: Preparation) -> Result<SurfaceId, LevelError> {
        match self.surface_id(preparation.size()) {
            Some(known) => Ok(known),
            None => {
                let layout = self.layout_for(preparation.size())?;
                Ok(self.add_surface(preparation.finish(&self.scene, layout, true)))
            }
        }
    }

    /// As [`prepare`](Self::prepare), but leaves a large surface to [`build_on`](Self::build_on), or
    /// to whoever needs it first. Also gives the steps of `budget` nodes that it takes, which may be 0.
    /// It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    pub fn prepare_later(
        &mut self,
        size: BodySize,
        budget: u64,
    ) -> Result<(SurfaceId, u32), LevelError> {
        if let Some(known) = self.surface_id(size) {
            return Ok((known, 0));
        }
        let cost = preparation::estimate(&self.scene, &self.layout_for(size)?);
        match cost.div_ceil(budget.max(1)) {
            ..=FEW_STEPS => Ok((self.prepare(size)?, 0)),
            steps => {
                Ok((self.add_slot(Slot::deferred(size, true, None)), steps.min(MOST_STEPS) as u32))
            }
        }
    }

    /// Does one step's share of a surface that is wanted after so many steps. No result depends on it.
    /// It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    pub fn build_on(&self, id: SurfaceId, budget: u64, steps: u32) {
        if let Some(slot) = self.surfaces.get(id.0 as usize) {
            slot.advance(self.source(id), budget, steps);
        }
    }

    /// Whether a surface can be had with no work.
    /// It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    pub fn is_built(&self, id: SurfaceId) -> bool {
        self.surfaces.get(id.0 as usize).is_some_and(|slot| slot.ready().is_some())
    }

    /// Names the ground of a surface that is within at least six radii of a place, which is quick to
    /// build. Far outside the level it is the whole surface.
    /// It is for foeman's own crates, and is not promised.
    #[doc(hidden)]
    pub fn stand_in(&self, id: SurfaceId, at: DVec2) -> SurfaceId {
        let radius = self.surfaces[id.whole().0 as usize].size().radius;
        id.at_cell(Layout::new(self.scale, radius).stand_in_cell(radius, at)).unwrap_or(id.whole())
    }

    /// A surface that is not simply at hand: it was left until later, or is a stand-in.
    #[cold]
    pub(super) fn build_surface(&self, id: SurfaceId) -> Option<&Surface> {
        let slot = self.surfaces.get(id.whole().0 as usize)?;
        if !id.is_stand_in() {
            return Some(slot.finish(self.source(id)));
        }
        Some(self.stand_ins.get_or_build(id, || {
            let (size, scene) = (slot.size(), &*self.scene);
            let layout = Layout::new(self.scale, size.radius).stand_in(size.radius, id.cell());
            // Unlike those of other surfaces, and of this stand-in before a change.
            let stamps = foeman_base::mix(self.revision(), id.0.into()) as u32;
            let mut surface = Surface::empty(scene, size, layout, stamps);
            surface.put_tiles(scene, [((0, 0), build::tile(scene, size, &layout, (0, 0)))]);
            Arc::new(surface)
        }))
    }

    fn source(&self, id: SurfaceId) -> Source<'_> {
        Source { scene: &self.scene, scale: self.scale, number: id.0 }
    }

    pub(super) fn prepare_as(
        &mut self,
        size: BodySize,
        has_landmarks: bool,
    ) -> Result<SurfaceId, LevelError> {
        if let Some(known) = self.surface_id(size) {
            self.build_surface(known);
            return Ok(known);
        }
        let layout = self.layout_for(size)?;
        let preparation = Preparation::new(&self.scene, size, layout, has_landmarks);
        Ok(self.add_surface(preparation.finish(&self.scene, layout, has_landmarks)))
    }

    pub(crate) fn sizes(&self) -> impl Iterator<Item = BodySize> {
        self.surfaces.iter().map(Slot::size)
    }

    pub(super) fn surface_id(&self, size: BodySize) -> Option<SurfaceId> {
        let number = self.surfaces.iter().position(|slot| slot.size() == size)?;
        Some(SurfaceId(number as u32))
    }

    /// Refuses a size that the level cannot be prepared for.
    pub(super) fn layout_for(&self, size: BodySize) -> Result<Layout, LevelError> {
        check::length("a body's radius", size.radius)?;
        check::length("a body's height", size.height)?;
        check::length("a body's altitude", size.altitude)?;
        size.jump.iter().try_for_each(crate::Jump::check)?;
        let added = usize::from(self.surface_id(size).is_none());
        check::count("body sizes", self.surfaces.len() + added, MAX_SURFACES)?;
        let layout = Layout::new(self.scale, size.radius);
        self.check_tiles(&layout, None).map(|()| layout)
    }

    pub(super) fn add_surface(&mut self, surface: Surface) -> SurfaceId {
        self.add_slot(Slot::built(surface, self.surfaces.len() as u32))
    }

    fn add_slot(&mut self, slot: Slot) -> SurfaceId {
        // A copy of the level may give this number to another size.
        self.stand_ins = Arc::new(self.stand_ins.filtered(|_| true));
        self.journal.note(Edit::Prepare, &slot.size());
        self.surfaces.push(slot);
        SurfaceId(self.surfaces.len() as u32 - 1)
    }
}
