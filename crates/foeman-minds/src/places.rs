//! Cover, firing spots and escape routes: generated from the level, filtered, and scored.

use std::f64::consts::TAU;

use foeman_cast::{
    Anchor, PlaceGoal, PlaceSearch, RuledOut, Stack, Step, flat, heading, level, towards, turned,
};
use foeman_scene::Ground;
use glam::DVec3;

use crate::mind::Place;
use crate::place_candidate::{PlaceCandidate, SearchOrigin, WORTHWHILE};
use crate::situation::Situation;

/// Places are sampled along this many spokes, which turn from one search to the next.
const SPOKES: usize = 16;
/// The shares of the search's radius at which each spoke is sampled.
const RINGS: [f64; 3] = [0.3, 0.65, 1.0];
/// Where a spoke meets a wall, its far side is sampled this many radii further from the threat.
const BEHIND: [f64; 2] = [5.0, 10.0];
/// Radii from cover at which a firing spot is sought, and degrees from straight at the threat.
const STEPS_OUT: [f64; 3] = [2.5, 4.5, 7.0];
const WAYS_OUT: [f64; 4] = [90.0, -90.0, 125.0, -125.0];
/// A firing spot is inside this share of the weapon's range, so that a step does not spoil it.
const WELL_IN_RANGE: f64 = 0.95;

/// One search, from where the agent stands.
struct PlaceSearcher<'a> {
    search: &'a PlaceSearch,
    /// The range of the weapon that a firing spot is for; endless for a spot to look from.
    range: f64,
    situation: &'a Situation<'a>,
    origin: SearchOrigin<'a>,
}

impl Situation<'_> {
    /// Whether there is a place for a step that looks for one.
    pub(crate) fn check_places(&self, step: &Step) -> Result<(), RuledOut> {
        self.locate(step.traits.about)?;
        if self.skips_place_search {
            Ok(())
        } else {
            self.best_place(step, None).map(drop).ok_or(RuledOut::NoPlace)
        }
    }

    /// The best place for a step. `held`, the current one, gets the personality's momentum bonus.
    pub(crate) fn best_place(&self, step: &Step, held: Option<Place>) -> Option<Place> {
        let (situation, search) = (self, step.traits.places.as_ref()?);
        let Situation { scene, me, .. } = *situation;
        let (ground, threat) = (scene.ground(me)?, situation.locate(search.threat).ok()?);
        let threat_eyes = match situation.target().filter(|_| search.threat == Anchor::Target) {
            Some(target) => target.at_time(scene.now).eyes(),
            None => threat + DVec3::Y * me.body.radius,
        };
        let origin = SearchOrigin {
            scene,
            me,
            ground,
            here: ground.here(),
            threat,
            threat_eyes,
            radius: search.radius,
        };
        let weapon = step.weapon.filter(|_| search.goal == PlaceGoal::Firing);
        let range = weapon.map_or(f64::INFINITY, |weapon| me.personality.weapons[weapon].range);
        let survey = PlaceSearcher { search, range, situation, origin };
        let mut stack = Stack::default();
        let mut score = |at: DVec3, floor: f64| {
            let (prospect, mut situation) =
                (PlaceCandidate { at, origin: &survey.origin }, *situation);
            situation.place = Some(&prospect);
            search.score.above(floor, &situation, &mut stack)
        };
        // An escape is scored from where the agent now is, so it would seem worse the nearer the
        // agent got. Keep it for as long as it leads away from the threat.
        let kept = held.and_then(|place| survey.still_serves(place));
        if kept.is_some() && search.goal == PlaceGoal::Escape {
            return kept;
        }
        let bonus = 1.0 + me.personality.think.momentum;
        let mut best =
            kept.map(|place| (place, score(place.at, 0.0) * bonus)).filter(|best| best.1 > 0.0);
        survey.generate(&mut |spot| {
            // A place on costly ground is worth that much less.
            let floor = best.map_or(0.0, |(_, score)| score * spot.cost());
            let score = score(spot.here(), floor) / spot.cost();
            if score > 0.0
                && let Some(place) = survey.qualify(spot)
            {
                best = Some((place, score));
            }
        });
        best.map(|(place, _)| place)
    }
}

impl<'a> PlaceSearcher<'a> {
    fn generate(&self, visit: &mut impl FnMut(Ground<'a>)) {
        let (Situation { scene, mind, .. }, radius) = (*self.situation, self.search.radius);
        if let Some(kind) = &self.search.markers {
            let near = scene
                .objects
                .of_kind(kind)
                .filter(|(_, it)| it.at.distance(self.origin.here) <= radius);
            return near
                .filter_map(|(_, marker)| self.origin.ground.moved_to(marker.at))
                .for_each(visit);
        }
        // Keyed by the time, so that thinking and acting in one tick sample the same places.
        let turn = mind.noise_seed.keyed(scene.now.to_bits()).share();
        let mut sample =
            |spot: Option<Ground<'a>>| spot.and_then(|spot| self.settle(spot)).map(&mut *visit);
        sample(Some(self.origin.ground));
        for spoke in 0..SPOKES {
            let direction = level(heading(TAU * (spoke as f64 + turn) / SPOKES as f64));
            for ring in RINGS {
                sample(self.origin.ground.moved_to(self.origin.here + direction * (ring * radius)));
            }
            if let (wall, false) = self.origin.ground.walk(self.origin.here + direction * radius) {
                sample(Some(wall));
                let away = level(flat(wall.here() - self.origin.threat).normalize_or_zero());
                for radii in BEHIND {
                    sample(
                        self.origin.ground.moved_to(wall.here() + away * self.origin.radii(radii)),
                    );
                }
            }
        }
    }

    /// Moves a sample up close behind whatever stands between it and the threat.
    fn settle(&self, spot: Ground<'a>) -> Option<Ground<'a>> {
        let is_near = |spot: &Ground<'_>| {
            flat(spot.here() - self.origin.here).length() <= self.search.radius * 1.001
        };
        if self.search.goal == PlaceGoal::Escape {
            return Some(spot).filter(is_near);
        }
        let (wall, is_open) = spot.walk(self.origin.threat);
        let back = level(flat(wall.here() - self.origin.threat).normalize_or_zero())
            * self.origin.radii(0.5);
        // With no wall on the walk to the threat, another floor may still hide the sample.
        let behind = (!is_open).then(|| wall.walk(wall.here() + back).0);
        behind.filter(is_near).or(Some(spot).filter(is_near))
    }

    /// The point and the two sides of a body on it, as the threat would see them.
    fn outline(&self, at: DVec3, radii: f64) -> [DVec3; 3] {
        let side = level(flat(at - self.origin.threat).normalize_or_zero().perp())
            * self.origin.radii(radii);
        [at, at + side, at - side]
    }

    fn gain(&self, at: DVec3) -> f64 {
        at.distance(self.origin.threat) - self.origin.here.distance(self.origin.threat)
    }

    fn qualify(&self, spot: Ground<'a>) -> Option<Place> {
        let (Situation { scene, me, mind, .. }, at) = (*self.situation, spot.here());
        let is_fit = match self.search.goal {
            PlaceGoal::Escape => self.gain(at) >= self.origin.radii(WORTHWHILE),
            _ => self.outline(at, 0.8).into_iter().all(|point| !self.origin.is_seen(point)),
        };
        let has_failed = mind
            .troubles
            .bad_place
            .is_some_and(|bad| bad.distance(at) < self.origin.radii(WORTHWHILE));
        let mut other_dangers =
            self.situation.dangers().skip(usize::from(self.search.threat == Anchor::Danger));
        if !is_fit
            || has_failed
            || other_dangers.any(|(_, danger)| danger.endangers(at))
            || !scene.conduct.claims.is_place_free(at, me.body.radius, me.id)
        {
            return None;
        }
        let (claims, firing_spot) = (&scene.conduct.claims, self.firing_spot(spot)?);
        let is_in_a_line =
            |at| claims.is_in_line_of_fire(at, me.body.radius, (me.id, me.agent.team));
        let shoots_past_a_place = self.search.goal == PlaceGoal::Firing
            && claims.has_place_on([firing_spot, self.origin.threat], me.id);
        (!is_in_a_line(at) && !is_in_a_line(firing_spot) && !shoots_past_a_place)
            .then_some(Place { at, firing_spot })
    }

    /// Rechecks a held place, more leniently than a new one so that a small move does not spoil it.
    fn still_serves(&self, place: Place) -> Option<Place> {
        match self.search.goal {
            PlaceGoal::Escape => {
                (self.gain(place.at) > 0.0 && self.origin.away(place.at) > 0.25).then_some(place)
            }
            _ if self.origin.is_seen(place.at) => None,
            PlaceGoal::Firing | PlaceGoal::Lookout if !self.commands(place.firing_spot, 0.0) => {
                Some(Place {
                    firing_spot: self.firing_spot(self.origin.ground.moved_to(place.at)?)?,
                    ..place
                })
            }
            _ => Some(place),
        }
    }

    fn commands(&self, at: DVec3, margin: f64) -> bool {
        at.distance(self.origin.threat) <= WELL_IN_RANGE * self.range
            && self.outline(at, margin).into_iter().all(|point| self.origin.is_seen_standing(point))
    }

    fn firing_spot(&self, cover: Ground<'a>) -> Option<DVec3> {
        let at = cover.here();
        let can_crouch = self.situation.me.personality.crouch.is_some();
        if matches!(self.search.goal, PlaceGoal::Cover | PlaceGoal::Escape)
            || can_crouch && self.commands(at, 0.8)
        {
            return Some(at);
        }
        let ahead = towards(at, self.origin.threat, self.situation.me.body.facing);
        let steps =
            STEPS_OUT.into_iter().flat_map(|radii| WAYS_OUT.map(|degrees| (radii, degrees)));
        let mut spots = steps.map(|(radii, degrees)| {
            cover.walk(at + level(turned(ahead, degrees)) * self.origin.radii(radii)).0.here()
        });
        spots
            .find(|&spot| self.commands(spot, 0.8))
            .or((self.search.goal == PlaceGoal::Lookout).then_some(at))
    }
}
