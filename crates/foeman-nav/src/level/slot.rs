//! Where a level keeps the surface of one size, which may not have been built yet.
//!
//! No result depends on how far the building has got: whoever needs the surface finishes it first.
//! So a save needs nothing of it, and copies of a level share the work.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::preparation::Preparation;
use crate::build::{Layout, Scale};
use crate::scene::Scene;
use crate::{BodySize, Surface};

#[derive(Clone, Debug)]
pub(super) enum Slot {
    Built(Arc<Surface>),
    Deferred(Arc<Deferred>),
}

/// It is for the level as it is now. A change to the level makes a new one.
#[derive(Debug)]
pub(super) struct Deferred {
    size: BodySize,
    has_landmarks: bool,
    built: OnceLock<Arc<Surface>>,
    preparation: Mutex<Option<Preparation>>,
}

/// What a slot's surface is built from.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub(super) scene: &'a Arc<Scene>,
    pub(super) scale: Scale,
    /// The slot's, in its level.
    pub(super) number: u32,
}

impl Slot {
    pub(super) fn built(surface: Surface, number: u32) -> Self {
        Self::Built(sealed(surface, number))
    }

    pub(super) fn deferred(
        size: BodySize,
        has_landmarks: bool,
        preparation: Option<Preparation>,
    ) -> Self {
        let (built, preparation) = (OnceLock::new(), Mutex::new(preparation));
        Self::Deferred(Arc::new(Deferred { size, has_landmarks, built, preparation }))
    }

    pub(super) fn size(&self) -> BodySize {
        match self {
            Self::Built(surface) => surface.size,
            Self::Deferred(deferred) => deferred.size,
        }
    }

    pub(super) fn has_landmarks(&self) -> bool {
        match self {
            Self::Built(surface) => surface.has_landmarks,
            Self::Deferred(deferred) => deferred.has_landmarks,
        }
    }

    /// The surface, if that takes no work.
    #[inline]
    pub(super) fn ready(&self) -> Option<&Arc<Surface>> {
        match self {
            Self::Built(surface) => Some(surface),
            Self::Deferred(deferred) => deferred.built.get(),
        }
    }

    /// The surface, whatever work that takes.
    pub(super) fn finish(&self, source: Source) -> &Arc<Surface> {
        match self {
            Self::Built(surface) => surface,
            Self::Deferred(deferred) => deferred.built.get_or_init(|| {
                let (layout, begun) = (deferred.layout(source), deferred.lock().take());
                let preparation = begun.unwrap_or_else(|| deferred.begin(source));
                let surface = preparation.finish(source.scene, layout, deferred.has_landmarks);
                sealed(surface, source.number)
            }),
        }
    }

    /// Does `budget` nodes' worth of the building, or more if it would not be over in so many steps.
    pub(super) fn advance(&self, source: Source, budget: u64, steps: u32) {
        if let Self::Deferred(deferred) = self
            && deferred.built.get().is_none()
            && deferred.advance(source, budget, steps)
        {
            self.finish(source);
        }
    }

    /// The surface, to follow a change to the level. One that is not built yet will follow by itself,
    /// and only notes whether it is to have landmarks.
    pub(super) fn edit(&mut self, has_landmarks: bool) -> Option<&mut Surface> {
        if let Self::Deferred(deferred) = self {
            *self = match deferred.built.get() {
                Some(surface) => Self::Built(surface.clone()),
                None => {
                    let is_shared = Arc::strong_count(deferred) > 1;
                    let mut begun = deferred.lock();
                    let begun = if is_shared { begun.clone() } else { begun.take() };
                    Self::deferred(deferred.size, has_landmarks, begun)
                }
            };
        }
        if let Self::Built(surface) = self { Some(Arc::make_mut(surface)) } else { None }
    }
}

impl Deferred {
    fn lock(&self) -> MutexGuard<'_, Option<Preparation>> {
        self.preparation.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn layout(&self, source: Source) -> Layout {
        Layout::new(source.scale, self.size.radius)
    }

    fn begin(&self, source: Source) -> Preparation {
        Preparation::new(source.scene, self.size, self.layout(source), self.has_landmarks)
    }

    /// Says whether the preparation is ready, for the level as it is now.
    fn advance(&self, source: Source, budget: u64, steps: u32) -> bool {
        let mut begun = self.lock();
        let preparation = begun.get_or_insert_with(|| self.begin(source));
        preparation.advance(budget.max(preparation.work_left() / u64::from(steps.max(1))));
        preparation.follow(source.scene, self.layout(source), self.has_landmarks);
        preparation.is_ready()
    }
}

fn sealed(mut surface: Surface, number: u32) -> Arc<Surface> {
    // Far from every other surface's stamps, so that their spots are not taken for this one's.
    surface.shift_stamps(number.reverse_bits());
    surface.zones();
    Arc::new(surface)
}
