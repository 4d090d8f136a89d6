//! Where the allies of a lane's owner stand.

use foeman_cast::{flat, level, turned};
use foeman_scene::{AgentView, Scene, Station, Way};
use glam::{DVec2, DVec3};

use super::strip::{SEARCH, STAND, Strip};

/// Allies up to this many radii outside the strip still get a station, or they would drift in.
const VERGE: f64 = 1.5;
/// How far ahead a sidestepping ally aims, in its radii.
const STEP: f64 = 2.0;
/// How far back, in its radii, an ally aims until the owner is in range.
const BACK_OFF: f64 = 0.5;
/// A target moving faster than this share of an ally's top speed strings the crowd out. Only allies
/// that block the lane need a station then.
const CHASE: f64 = 0.4;
/// Two allies are pressed together when their centres are within this many radii.
const PRESSED: f64 = 2.6;
/// Rows of allies along the strip's edge that one in the strip looks behind for a free place.
const ROWS_BEHIND: u32 = 4;
/// The places from which to strike on the far side, in degrees from straight opposite the owner.
const FAR_SIDE: [f64; 3] = [0.0, 45.0, -45.0];

/// An ally of the lane's owner that may have to stand aside.
pub(crate) struct Bystander<'a> {
    scene: &'a Scene,
    strip: &'a Strip,
    me: &'a AgentView<'a>,
    /// The ally's position in strip coordinates: see [`Strip::locate`].
    here: DVec2,
    radius: f64,
    /// The closest that the ally should come to the target.
    least: f64,
}

impl<'a> Bystander<'a> {
    /// `waits_at` is the ally's distance from the target while it waits for a token.
    pub(crate) fn new(
        scene: &'a Scene,
        strip: &'a Strip,
        (me, weapon): (&'a AgentView<'a>, usize),
        waits_at: Option<f64>,
    ) -> Self {
        let (here, radius) = (strip.locate(me.body.at), me.body.radius);
        let stand = (STAND * me.personality.weapons[weapon].range).min(here.length());
        let blast = if strip.has_blast() { strip.blast_for(me) + STEP * radius } else { 0.0 };
        let least = waits_at.unwrap_or(stand).max(1.1 * (strip.target.radius + radius)).max(blast);
        Self { scene, strip, me, here, radius, least }
    }

    /// Where to stand; None if anywhere. Until `is_clear`, allies that box others in move too.
    pub(crate) fn station(&self, is_clear: bool) -> Option<Station> {
        let Self { scene, strip, me, here, radius, .. } = *self;
        let is_near_side = (-radius..strip.length + strip.radius).contains(&here.x);
        let is_near = here.length() < SEARCH * scene.cast.units_per_meter()
            || here.y.abs() < strip.edge(here.length(), radius) + VERGE * radius;
        let is_by_blast = strip.has_blast() && here.length() < self.least + VERGE * radius;
        let is_chase = strip.target.velocity.length() > CHASE * me.personality.body.limits.forward;
        // A flyer passes over the crowd to a gap, so it hems nobody in.
        let is_free = is_chase || me.personality.body.flight.is_some();
        if (is_free || !is_near && !is_by_blast) && !strip.is_blocked_by(me) {
            return None;
        }
        let at = match self.beyond() {
            Some(beyond) if is_near_side => beyond,
            Some(_) if !is_clear && self.is_pressed(-strip.direction) => {
                self.step(-strip.direction)
            }
            _ if is_near_side || is_by_blast => self.beside(is_clear),
            _ => return None,
        };
        let station = Station::at(scene, me, at).looking_at(strip.target.at);
        Some(Station { way: Way::Near(radius / 2.0), velocity: strip.target.velocity, ..station })
    }

    /// A place outside the strip, and nearer to the target if there is room and the owner is in range.
    fn beside(&self, is_clear: bool) -> DVec3 {
        let Self { strip, here, radius, least, .. } = *self;
        // Allies that pressed in while the owner is on its way would close the lane again.
        let inwards = if strip.is_in_range { STEP } else { -BACK_OFF } * radius;
        let (nearer, same) = (least.max(here.length() - inwards), least.max(here.length()));
        let side = here.y.signum();
        let (inwards, outwards) = (self.place(nearer, side), strip.direction.perp() * side);
        if strip.holds(here, radius) || strip.is_blocked_by(self.me) {
            let places = [inwards, self.place(same, side), self.place(same, -side)];
            // Where those are taken, it goes behind whoever stands there.
            let behind = (1..=ROWS_BEHIND).flat_map(|row| {
                [side, -side].map(|side| self.place(same + f64::from(row) * PRESSED * radius, side))
            });
            let mut outside = places
                .into_iter()
                .chain(behind)
                .filter(|at| !strip.holds(strip.locate(*at), radius));
            let free = outside.clone().find(|&at| self.is_free(at));
            free.or(outside.next()).unwrap_or(inwards)
        } else if !is_clear && self.is_pressed(outwards) {
            self.step(outwards)
        } else if self.is_free(inwards) && !strip.holds(strip.locate(inwards), radius) {
            inwards
        } else if here.length() > least + radius && self.has_room_on_far_side() {
            self.step(strip.target.bearing_of(self.me).perp() * side)
        } else {
            self.me.body.footing()
        }
    }

    /// The point `distance` from the target, on the ally's own bearing or else at the strip's edge.
    /// It is traced from the strip's centre line, so it stops at a wall.
    fn place(&self, distance: f64, side: f64) -> DVec3 {
        let Self { scene, strip, me, .. } = *self;
        let own = self.here.normalize_or_zero() * distance;
        let out = strip.edge(distance, self.radius).max(own.y * side).min(distance);
        let along = (distance * distance - out * out).sqrt();
        let place = if own.x < 0.0 { own } else { DVec2::new(along, out * side) };
        let middle = scene.beside(me, strip.end, strip.direction * place.x);
        scene.beside(me, middle, strip.direction.perp() * place.y)
    }

    /// In a corridor with no room beside the owner, the way out is past the target.
    fn beyond(&self) -> Option<DVec3> {
        let Self { scene, strip, me, radius, .. } = *self;
        let has_room = |middle: DVec3, width: f64| {
            let end = |side: f64| scene.beside(me, middle, strip.direction.perp() * 2.0 * side);
            [width, -width].into_iter().any(|side| flat(end(side) - middle).length() >= width)
        };
        let (along, touching) = (strip.stand.min(strip.length), strip.target.radius + radius);
        let middle = scene.beside(me, strip.end, strip.direction * along);
        if has_room(middle, strip.clearance(along, radius)) || !has_room(strip.target.at, touching)
        {
            return None;
        }
        let at = scene.beside(me, strip.target.at, -strip.direction * (self.least + touching));
        (flat(at - strip.target.at).length() > touching).then_some(at)
    }

    fn step(&self, way: DVec2) -> DVec3 {
        self.scene.beside(self.me, self.me.body.footing(), way * STEP * self.radius)
    }

    /// Whether a neighbour is pressed against this ally, and would gain room if it moved this way.
    fn is_pressed(&self, way: DVec2) -> bool {
        let (at, mut is_pressed) = (self.me.body.at, false);
        self.scene.allies(self.me, at, PRESSED * self.radius, |_, _, other, distance| {
            is_pressed |= flat(at - other.at).dot(way) > distance / 4.0;
        });
        is_pressed
    }

    fn is_free(&self, at: DVec3) -> bool {
        let (at, mut is_free) = (at + DVec3::Y * self.me.body.altitude, true);
        self.scene.allies(self.me, at, 2.0 * self.radius, |_, _, _, _| is_free = false);
        is_free
    }

    fn has_room_on_far_side(&self) -> bool {
        let target = &self.strip.target;
        FAR_SIDE.into_iter().any(|degrees| {
            let offset = turned(-self.strip.direction, degrees) * self.least;
            let at = self.scene.beside(self.me, target.at, offset);
            flat(target.at + level(offset) - at).length() < self.radius && self.is_free(at)
        })
    }
}
