//! Which spot a searcher takes: a likely one that is near, and that nobody else is about to see.

use foeman_cast::{flat, towards};
use foeman_nav::Flood;
use foeman_scene::{AgentView, Ground, Scene};
use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::map::{Cell, STALE};
use super::{SharedSearch, Spot};

/// One in this many searchers watches an exit, if there is one.
const ONE_IN: usize = 3;
/// A walk of 1.4 times this many spacings is liked best: less gains little, and more leaves ground behind.
const STRIDE: f64 = 2.0;
/// Spacings within which a walk is measured. A longer one is guessed from the straight line.
const MEASURED: f64 = 7.0;
/// The worth of a cell that has been looked at, once that is stale; of one that the target cannot
/// have got to yet; and of one that an ally is about to see.
const SEARCHED: f64 = 0.02;
const TOO_SOON: f64 = 0.3;
const TAKEN: f64 = 0.1;
/// A cell is worth most with this many open ones within two spacings.
const FULL_PATCH: f64 = 8.0;
/// The most cells that are weighed in full.
const WEIGHED: usize = 96;

impl SharedSearch {
    /// The spot, and the cell that it is for.
    pub(super) fn pick(
        &self,
        place: usize,
        me: &AgentView<'_>,
        (scene, ground): (&Scene, Ground<'_>),
        flood: &mut Flood,
    ) -> Option<(Spot, Option<usize>)> {
        let (map, sight) = (&self.map, me.personality.senses.sight.max(self.map.spacing));
        let near = MEASURED * map.spacing;
        let walks = ground.ways_to(flood, near, map.cells.iter().map(|it| it.at));
        let allies: SmallVec<[_; 8]> = self.in_touch(me, scene).collect();
        let cells = || {
            map.cells.iter().zip(&walks).enumerate().map(|(index, (cell, walk))| {
                (index, cell, walk.unwrap_or_else(|| near + cell.at.distance(me.body.at)))
            })
        };

        let is_watched = |cell: &Cell| {
            let mut spots = allies.iter().filter_map(|it| it.1.spot);
            spots.any(|it| it.watch.is_some() && it.at.distance(cell.at) < sight / 2.0)
        };
        let is_sentry = allies.iter().filter(|it| it.0 < place).count() % ONE_IN == ONE_IN - 1;
        let exits = cells().filter(|it| is_sentry && it.1.is_exit && !is_watched(it.1));
        if let Some((_, exit, _)) = exits.min_by(|a, b| a.2.total_cmp(&b.2)) {
            return Some((
                Spot { at: exit.at, watch: Some(self.inwards(exit, me.body.facing)) },
                None,
            ));
        }

        let claimed: SmallVec<[DVec3; 16]> =
            allies.iter().flat_map(|it| [it.2, it.1.spot.map_or(it.2, |spot| spot.at)]).collect();
        let rough = |(index, cell, walk): (usize, &Cell, f64)| {
            let (stride, apart) = (
                walk / (STRIDE * map.spacing),
                claimed.iter().map(|it| it.distance(cell.at)).fold(sight, f64::min),
            );
            let squared = stride * stride;
            let handiness = squared / ((1.0 + squared) * (1.0 + squared).sqrt());
            (self.likelihood(cell, place, scene.now) * handiness * (0.1 + apart / sight), index)
        };
        let mut ranked: Vec<_> = cells().map(rough).collect();
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut best: Option<(f64, usize)> = None;
        for (rough, index) in ranked.into_iter().take(WEIGHED) {
            if best.is_some_and(|best| best.0 >= rough) {
                break;
            }
            let at = map.cells[index].at;
            let is_seen_from = |other: &DVec3| {
                other.distance(at) < sight && scene.is_clear(me.eyes_at(*other), me.eyes_at(at))
            };
            let worth = rough
                * self.patch(at, place)
                * if claimed.iter().any(is_seen_from) { TAKEN } else { 1.0 };
            best = best.filter(|best| best.0 >= worth).or(Some((worth, index)));
        }
        let (_, index) = best?;
        Some((
            Spot { at: map.cells[index].at, watch: None },
            Some(index).filter(|&it| !map.is_searched(it, place)),
        ))
    }

    /// More the way that the target was heading, and less far from where it was.
    fn likelihood(&self, cell: &Cell, place: usize, now: f64) -> f64 {
        let lead = &self.map.lead;
        let ahead = flat(cell.at - lead.at).normalize_or_zero().dot(lead.heading).max(0.0);
        let open = match cell.is_searched(place) {
            true => SEARCHED * ((now - cell.looked_at) / STALE).clamp(0.01, 1.0),
            false if cell.way > self.map.reach(now) => TOO_SOON,
            false => 1.0,
        };
        open * (1.0 + ahead) / (1.0 + cell.way / lead.radius)
    }

    /// From above 0 to 1: how much unsearched ground is round a point.
    fn patch(&self, at: DVec3, place: usize) -> f64 {
        let span = 2.0 * self.map.spacing;
        let open = self.map.cells[self.map.strip(at, span)]
            .iter()
            .filter(|it| !it.is_searched(place) && it.at.distance_squared(at) < span * span);
        (open.count().max(1) as f64 / FULL_PATCH).min(1.0)
    }

    /// The way from an exit back into the search.
    fn inwards(&self, exit: &Cell, otherwise: DVec2) -> DVec2 {
        let inner = self.map.cells.iter().filter(|it| it.way < exit.way - 2.0 * self.map.spacing);
        let nearest =
            inner.min_by(|a, b| a.at.distance(exit.at).total_cmp(&b.at.distance(exit.at)));
        towards(exit.at, nearest.map_or(self.map.lead.at, |it| it.at), otherwise)
    }
}
