//! The short route by which a body steps aside.

use serde::{Deserialize, Serialize};

use super::claim::Precedence;
use crate::id::BodyId;
use crate::memory::Blank;
use crate::route::Route;

/// Seconds for which a search puts a body behind those that have waited for one.
const REMEMBERED_SECONDS: f64 = 2.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Escape {
    /// Empty unless the body is getting out of the way.
    pub(crate) route: Route,
    pub(crate) precedence: Precedence,
    pub(crate) to: Option<BodyId>,
    /// The furthest that it has come along the route, and when.
    pub(crate) best: (f64, f64),
    /// When it may next search, and whether the last search found nothing.
    pub(crate) next_search: f64,
    pub(crate) trapped: bool,
    /// It answers a request, through free room, and so displaces nobody in its turn.
    pub(crate) is_sidestep: bool,
    /// It found no place but on costly ground.
    pub(crate) is_costly: bool,
}

impl Blank for Escape {
    fn blank() -> &'static Self {
        static BLANK: Escape = Escape {
            route: Route::EMPTY,
            precedence: Precedence::PLAIN,
            to: None,
            best: (0.0, 0.0),
            next_search: 0.0,
            trapped: false,
            is_sidestep: false,
            is_costly: false,
        };
        &BLANK
    }

    fn clear(&mut self) {
        self.route.clear();
        *self = Self { route: std::mem::take(&mut self.route), ..*Self::blank() };
    }
}

impl Escape {
    #[inline]
    pub(crate) fn is_active(&self) -> bool {
        !self.route.is_empty()
    }

    /// Whether nothing in it matters any more.
    pub(crate) fn is_spent(&self, now: f64) -> bool {
        !self.is_active() && !self.trapped && now > self.next_search + REMEMBERED_SECONDS
    }
}
