//! How plain a body is to an eye: each factor of the speed at which it is noticed.

use foeman_cast::{Senses, degrees_between, flat, level};
use foeman_scene::{AgentView, Awareness, EYES, Known, Scene, View};
use glam::DVec3;

use crate::sighting::{NoticeFactors, Sighting, Unseen};

/// The points of a body that are looked for: a share of its height, and of its radius to one side.
/// The eyes come first.
const PARTS: [(f64, f64); 4] = [(EYES, 0.0), (0.7, 0.8), (0.7, -0.8), (0.3, 0.0)];
/// Bounds the factor of nearness, which at no distance is 6.
const NEARNESS: f64 = 0.1;
/// The share of the speed that is lost at the edge of the view.
const EDGE_LOSS: f64 = 0.6;
/// The gain for each metre a second at which the target moves, and the most that motion gives.
const MOTION_GAIN: f64 = 0.25;
const MOST_MOTION: f64 = 2.25;
const CROUCHED: f64 = 0.6;

/// An agent's eyes.
pub(crate) struct Looker<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) me: &'a AgentView<'a>,
}

impl Looker<'_> {
    pub(crate) const PARTS: u8 = PARTS.len() as u8;

    fn senses(&self) -> &Senses {
        &self.me.personality.senses
    }

    #[inline]
    pub(crate) fn view(&self) -> View {
        let (senses, body) = (self.senses(), &self.me.body);
        View {
            from: body.at,
            facing: body.facing,
            sight: senses.sight,
            cone_cosine: senses.view_cosine,
            touch: senses.touch + body.radius,
        }
    }

    pub(crate) fn touches(&self, at: DVec3, radius: f64) -> bool {
        at.distance(self.me.body.at) <= self.view().touch + radius
    }

    /// How bright some light is to these eyes.
    pub(crate) fn brightness(&self, light: f64) -> f64 {
        light + (1.0 - light) * self.senses().in_the_dark
    }

    /// How far off a thing that lies still is made out in some light.
    pub(crate) fn range_in(&self, light: f64) -> f64 {
        self.senses().sight * self.brightness(light).sqrt()
    }

    #[inline]
    pub(crate) fn is_too_dark(&self, target: &Known) -> bool {
        self.scene.lighting.may_be_black()
            && self.senses().in_the_dark == 0.0
            && !self.touches(target.at, target.radius)
            && self.scene.light_on(target.agent, target.eyes()) == 0.0
    }

    pub(crate) fn part(&self, target: &Known, part: u8) -> DVec3 {
        let (up, aside) = PARTS[usize::from(part)];
        let side = level(flat(target.at - self.me.body.at).normalize_or_zero().perp());
        target.at + DVec3::Y * (up * target.height) + side * (aside * target.radius)
    }

    /// A bit for each part of a body that the level does not hide.
    pub(crate) fn open_parts(&self, target: &Known) -> u8 {
        let is_open =
            |part: &u8| self.scene.is_clear(self.me.body.eyes(), self.part(target, *part));
        (0..Self::PARTS).filter(is_open).map(|part| 1 << part).sum()
    }

    fn angle(&self, target: &Known) -> f64 {
        degrees_between(self.me.body.facing, flat(target.at - self.me.body.at))
    }

    pub(crate) fn factors(
        &self,
        target: &Known,
        is_crouched: bool,
        parts: u8,
        wariness: f64,
    ) -> NoticeFactors {
        let (senses, scene) = (self.senses(), self.scene);
        let remoteness = (target.at.distance(self.me.body.at) / senses.sight).min(1.0);
        let off_centre = (2.0 * self.angle(target) / senses.field_of_view).min(1.0);
        NoticeFactors {
            distance: (NEARNESS + 0.5) / (NEARNESS + remoteness),
            angle: 1.0 - EDGE_LOSS * off_centre * off_centre,
            motion: (1.0 + MOTION_GAIN * target.speed / scene.cast.units_per_meter())
                .min(MOST_MOTION),
            light: self.brightness(scene.light_on(target.agent, target.eyes())),
            stance: if is_crouched { CROUCHED } else { 1.0 },
            cover: f64::from(parts.count_ones()) / f64::from(Self::PARTS),
            wariness,
        }
    }

    /// All that decides whether a body is seen. The caller fills in how aware the agent is.
    pub(crate) fn sighting(
        &self,
        target: &Known,
        is_crouched: bool,
        parts: u8,
        wariness: f64,
    ) -> Sighting {
        let (senses, factors) = (self.senses(), self.factors(target, is_crouched, parts, wariness));
        let (distance, is_touching) =
            (target.at.distance(self.me.body.at), self.touches(target.at, target.radius));
        let is_at_once = senses.notice == 0.0 || is_touching;
        let reasons = [
            (distance > senses.sight && !is_touching, Unseen::TooFar),
            (!self.view().holds(target.at, target.radius), Unseen::OutOfView),
            (if is_at_once { parts & 1 == 0 } else { parts == 0 }, Unseen::Hidden),
            (factors.light == 0.0 && !is_touching, Unseen::Dark),
        ];
        let unseen = reasons.into_iter().find(|it| it.0).map(|it| it.1);
        let seconds = || if is_at_once { 0.0 } else { senses.notice / factors.product() };
        Sighting {
            target: target.agent,
            state: Awareness::Unaware,
            awareness: 0.0,
            distance,
            angle: self.angle(target),
            light: self.scene.light_on(target.agent, target.eyes()),
            is_touching,
            unseen,
            factors,
            seconds: unseen.is_none().then(seconds),
        }
    }
}
