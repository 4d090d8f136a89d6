//! Aiming: picks a point on the target that an attack can reach without harming allies.

use foeman_base::{AgentId, Rng};
use foeman_cast::{Weapon, flat, level, towards, turned};
use foeman_scene::{AgentView, BodyState, EYES, Known, Refusal, Scene, Shot};
use glam::{DVec2, DVec3};

/// A shot is led by no more than this many times its direct flight, or a target that nearly
/// outruns it would draw the aim to the horizon.
const LONGEST_LEAD: f64 = 3.0;
/// The points that are tried, as shares of the target's height and of the weapon's lead.
const HEIGHTS: [f64; 3] = [0.5, 0.72, EYES];
const LEADS: [f64; 3] = [1.0, 0.5, 0.0];
/// A shot below the eyes clears cover by this share of the target's height.
const CLEARANCE: f64 = 0.03;
/// The straight pieces in which an arc is tested against the level.
const CHORDS: u32 = 8;
/// To spare allies, a shell may be lobbed wide: by these shares of its blast radius, at these
/// degrees to the line of fire, landing this share of the target's height above the ground.
const WIDE_BY: [f64; 3] = [0.4, 0.7, 0.92];
const WIDE_AT: [f64; 8] = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];
const LANDING_HEIGHT: f64 = 0.05;
/// Blasts are aimed to miss allies by this many of their radii, so that they need not evade.
const SPARED_BY: f64 = 2.0;
/// Seconds that an ally running towards a blast takes to stop.
const STOPPING: f64 = 0.3;

/// The arcs that are tried over cover, as multiples of a shell's own time of flight.
const ARCS: [f64; 4] = [1.0, 1.3, 1.7, 2.2];
/// A wall is a hidden target's cover within this many of its radii.
const AT_COVER: f64 = 8.0;

/// Why an attack that is in range and in sight cannot be made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hindrance {
    /// This ally stands in the line of fire, or would be caught in the blast.
    Ally(AgentId),
    OwnBlast,
    Obstructed,
}

impl Hindrance {
    pub(crate) fn refusal(self) -> Refusal {
        match self {
            Self::Ally(_) => Refusal::AllyInLine,
            Self::OwnBlast => Refusal::OwnBlast,
            Self::Obstructed => Refusal::Obstructed,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    pub(crate) from: DVec3,
    pub(crate) at: DVec3,
    pub(crate) shot: Option<Shot>,
}

/// One attack while its aim is chosen.
pub(crate) struct Aiming<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) me: &'a AgentView<'a>,
    pub(crate) weapon: &'a Weapon,
    pub(crate) target: &'a Known,
    /// The tangent of the greatest error of aim, by which allies must be clear of the line.
    pub(crate) spread: f64,
}

impl Aiming<'_> {
    /// The best aim that reaches the target and spares the attacker and, with `hold_fire`, allies.
    pub(crate) fn aim(&self) -> Result<Aim, Hindrance> {
        if self.weapon.is_shaped() {
            return Ok(self.at_body(HEIGHTS[0], LEADS[0]));
        }
        let direct = self.direct().ok_or(Hindrance::Obstructed)?;
        let Some(hindrance) = self.harm_to_own_side(&direct) else { return Ok(direct) };
        self.others(&direct).find(|aim| self.harm_to_own_side(aim).is_none()).ok_or(hindrance)
    }

    /// The aim at a point that was chosen earlier, unless it has come to harm its own side.
    pub(crate) fn aim_at(&self, point: DVec3) -> Result<Aim, Hindrance> {
        let aim = self.at_point(point);
        self.harm_to_own_side(&aim).map_or(Ok(aim), Err)
    }

    /// The aim at a target that is taken to be behind cover. A shell must get there, by a higher arc if
    /// need be. Any other shot need only strike the cover.
    pub(crate) fn aim_at_cover(&self) -> Result<Aim, Hindrance> {
        let (scene, middle) = (self.scene, self.at_body(HEIGHTS[0], 0.0));
        let aim = if middle.shot.is_some_and(|shot| shot.gravity > 0.0) {
            ARCS.into_iter().map(|times| middle.slowed(times)).find(|aim| aim.is_open(scene))
        } else {
            let (near, aims) = (AT_COVER * self.target.radius, [self.at_body(EYES, 0.0), middle]);
            let gets_there = |aim: &Aim| {
                scene
                    .level
                    .ray(aim.from, aim.at)
                    .is_none_or(|hit| hit.at.distance(aim.at) <= near.min(hit.distance))
            };
            aims.into_iter().find(gets_there)
        };
        let aim = aim.ok_or(Hindrance::Obstructed)?;
        self.harm_to_own_side(&aim).map_or(Ok(aim), Err)
    }

    /// An aim with its error, and whether that has taken it off the target's body. A shell's error is
    /// along the ground.
    pub(crate) fn scatter(&self, aim: Aim, mut random: Rng) -> (Aim, bool) {
        if self.spread == 0.0 {
            return (aim, false);
        }
        let (line, target) = (aim.at - aim.from, self.target);
        let error = random.in_disc(self.spread * line.length());
        let ahead = towards(aim.from, aim.at, self.me.body.facing);
        let side = level(ahead.perp());
        let across = if self.weapon.area > 0.0 {
            level(ahead)
        } else {
            side.cross(line).normalize_or_zero()
        };
        let at = aim.at + side * error.x + across * error.y;
        let is_wide =
            error.x.abs() > target.radius || !(0.0..=target.height).contains(&(at.y - target.at.y));
        (aim.moved_to(at), is_wide)
    }

    /// Whether an ally would be in the way, whether or not the weapon holds its fire for one.
    pub(crate) fn is_ally_in_the_way(&self) -> bool {
        if self.weapon.is_shaped() {
            return false;
        }
        let direct = self.direct().unwrap_or_else(|| self.at_body(HEIGHTS[0], LEADS[0]));
        let mut aims = [direct].into_iter().chain(self.others(&direct));
        aims.all(|aim| self.endangered_ally(&aim).is_some())
    }

    fn at_point(&self, at: DVec3) -> Aim {
        let from = self.me.body.eyes();
        let shot = self.weapon.projectile.map(|projectile| {
            let (seconds, gravity) = (from.distance(at) / projectile.speed, projectile.gravity);
            let lift = DVec3::Y * (0.5 * gravity * seconds);
            let velocity = (at - from).normalize_or_zero() * projectile.speed + lift;
            Shot { velocity, gravity, seconds }
        });
        Aim { from, at, shot }
    }

    fn at_body(&self, height: f64, lead: f64) -> Aim {
        let point = self.target.at + DVec3::Y * (height * self.target.height);
        let Some(projectile) = self.weapon.projectile else { return self.at_point(point) };
        let motion = self.target.velocity * (lead * projectile.lead);
        let seconds = meeting_time(point - self.me.body.eyes(), motion, projectile.speed);
        self.at_point(point + motion * seconds)
    }

    fn is_hand_to_hand(&self) -> bool {
        flat(self.target.at - self.me.body.at).length()
            < 2.0 * self.me.body.radius + self.target.radius
    }

    /// Aims at the target's middle, or else at the lowest, most fully led point that is open.
    fn direct(&self) -> Option<Aim> {
        let Self { scene, me, weapon, target, .. } = *self;
        let middle = self.at_body(HEIGHTS[0], LEADS[0]);
        if self.is_hand_to_hand() {
            return Some(middle);
        }
        let is_led = weapon.projectile.is_some() && target.velocity != DVec3::ZERO;
        let leads = LEADS.into_iter().take(if is_led { LEADS.len() } else { 1 });
        let mut points = leads.flat_map(|lead| HEIGHTS.map(|height| (height, lead)));
        let open = points.find_map(|(height, lead)| {
            let (aim, drop) = (self.at_body(height, lead), CLEARANCE * target.height);
            let lower = self.at_point(aim.at - DVec3::Y * drop);
            (aim.is_open(scene) && (height == EYES || lower.is_open(scene))).then_some(aim)
        });
        // Sight is judged separately, perhaps by the game, so a hidden target is not refused here.
        open.or_else(|| (!scene.is_clear(me.body.eyes(), target.eyes())).then_some(middle))
    }

    /// The aims to try when the direct one would harm the attacker or an ally.
    fn others(&self, direct: &Aim) -> impl Iterator<Item = Aim> {
        let is_shot = self.weapon.area == 0.0 && self.weapon.projectile.is_some();
        let high =
            is_shot.then(|| self.at_body(EYES, LEADS[0])).filter(|it| it.is_open(self.scene));
        high.into_iter().chain(self.wide(direct))
    }

    /// For a lobbed shell: the open aims at the ground whose blast would still catch the target.
    fn wide(&self, direct: &Aim) -> impl Iterator<Item = Aim> {
        let Self { scene, me, weapon, target, .. } = *self;
        let is_lobbed = weapon.area > 0.0 && weapon.projectile.is_some_and(|it| it.gravity > 0.0);
        let (middle, line) = (direct.at, towards(me.body.at, direct.at, me.body.facing));
        let feet = middle.with_y(target.at.y);
        let distances = WIDE_BY.into_iter().take_while(move |_| is_lobbed);
        let offsets = distances.flat_map(move |share| {
            WIDE_AT.into_iter().map(move |degrees| turned(line, degrees) * (share * weapon.area))
        });
        let landing = DVec3::Y * (LANDING_HEIGHT * target.height);
        let aims = offsets.map(move |offset| self.at_point(feet + level(offset) + landing));
        aims.filter(move |aim| {
            // A shell that strikes the target on its way goes off there.
            ![feet, target.at].iter().any(|&at| aim.meets(at, 2.0 * target.radius, target.height))
                && aim.at.distance(middle) < weapon.area
                && scene.is_clear(aim.at, middle)
                && aim.is_open(scene)
        })
    }

    fn harm_to_own_side(&self, aim: &Aim) -> Option<Hindrance> {
        let Self { me, weapon, .. } = *self;
        if weapon.safe_distance(me.body.radius).is_some() && self.blast_catches(aim, &me.body) {
            return Some(Hindrance::OwnBlast);
        }
        weapon.hold_fire.then(|| self.endangered_ally(aim)).flatten().map(Hindrance::Ally)
    }

    fn blast_catches(&self, aim: &Aim, body: &BodyState) -> bool {
        let is_caught = |feet: DVec3| {
            let nearest = feet.with_y(aim.at.y.clamp(feet.y, feet.y + body.height));
            nearest.distance(aim.at)
                < self.weapon.area
                    + self.spread * aim.from.distance(aim.at)
                    + SPARED_BY * body.radius
                && self.scene.is_clear(aim.at, feet + DVec3::Y * (body.height / 2.0))
        };
        self.weapon.area > 0.0
            && (is_caught(body.at)
                || aim.shot.is_some() && is_caught(body.at + body.velocity * STOPPING))
    }

    /// Whether an ally on its way to strike the same target would have to wait for the shell. One
    /// shell after another would keep it waiting for good.
    fn would_hold_up(&self, aim: &Aim, ally: AgentId, body: &BodyState) -> bool {
        let Self { scene, weapon, target, .. } = *self;
        let ally = scene
            .me(ally)
            .filter(|_| weapon.area > 0.0 && scene.target_of(ally) == Some(target.agent));
        let Some((ally, shot)) = ally.zip(aim.shot) else { return false };
        let Some(behavior) = ally.behavior() else { return false };
        let (kind, distance) = (ally.personality, body.at.distance(target.at));
        let reach =
            behavior.weapon.filter(|_| behavior.approaches).map(|it| kind.weapons[it].range);
        reach.is_some_and(|reach| reach < weapon.area.min(distance))
            && distance - weapon.area < shot.seconds * kind.body.limits.forward / 2.0
    }

    fn endangered_ally(&self, aim: &Aim) -> Option<AgentId> {
        let Self { scene, me, weapon, target, spread } = *self;
        if self.is_hand_to_hand() && weapon.area == 0.0 {
            return None;
        }
        let mut endangered = None;
        // Allies who could run into the blast are assumed to be as fast as the attacker.
        let run = aim.shot.map_or(0.0, |shot| shot.seconds * me.personality.body.limits.forward);
        let beside = if weapon.area > 0.0 { 2.0 * weapon.area + run } else { 0.0 };
        let beside = beside + spread * aim.from.distance(aim.at);
        let radius = aim.from.distance(aim.at) / 2.0 + beside + me.body.height + target.height;
        let (start, way) = (flat(aim.from), flat(aim.at - aim.from).normalize_or_zero());
        // One radius of slack, since the crowd's copy of a game-moved body may lag behind it.
        let is_near = |at: DVec2, size: f64| way.perp_dot(at - start).abs() < 2.0 * size + beside;
        scene.around_if(aim.from.midpoint(aim.at), radius, is_near, |id, agent, ally, _| {
            if id != me.id
                && id != target.agent
                && agent.team == me.agent.team
                && endangered.is_none_or(|other| id < other)
                && (aim.meets(
                    ally.at,
                    ally.radius + spread * ally.at.distance(me.body.at),
                    ally.height,
                ) || self.blast_catches(aim, ally)
                    || self.would_hold_up(aim, id, ally))
            {
                endangered = Some(id);
            }
        });
        endangered
    }
}

impl Aim {
    /// The same by an arc that takes this many times as long, and so is higher.
    fn slowed(self, times: f64) -> Self {
        self.with_flight(self.at, |seconds| seconds * times)
    }

    fn moved_to(self, at: DVec3) -> Self {
        let stretch = at.distance(self.from) / self.at.distance(self.from);
        self.with_flight(at, |seconds| seconds * stretch)
    }

    fn with_flight(self, at: DVec3, retime: impl Fn(f64) -> f64) -> Self {
        let shot = self.shot.map(|shot @ Shot { gravity, seconds, .. }| match retime(seconds) {
            seconds if seconds > 0.0 => Shot {
                velocity: (at - self.from) / seconds + DVec3::Y * (0.5 * gravity * seconds),
                gravity,
                seconds,
            },
            _ => shot,
        });
        Self { at, shot, ..self }
    }

    fn point_at(&self, share: f64) -> DVec3 {
        match self.shot {
            Some(shot) => self.from + shot.offset(share * shot.seconds),
            None => self.from.lerp(self.at, share),
        }
    }

    /// Whether the level leaves the whole trajectory open.
    fn is_open(&self, scene: &Scene) -> bool {
        let chords = if self.shot.is_some_and(|shot| shot.gravity > 0.0) { CHORDS } else { 1 };
        let point = |nth: u32| self.point_at(f64::from(nth) / f64::from(chords));
        (0..chords).all(|nth| scene.is_clear(point(nth), point(nth + 1)))
    }

    /// Whether the trajectory passes through an upright cylinder.
    fn meets(&self, feet: DVec3, radius: f64, height: f64) -> bool {
        let line = flat(self.at - self.from);
        let share = flat(feet - self.from).dot(line) / line.length_squared();
        let passes = |share: f64| self.point_at(share) - feet;
        // An arc is lowest at the near or the far side of the body.
        let sides = [-radius, radius].map(|by| (share + by / line.length()).clamp(0.0, 1.0));
        let [near, far] = sides.map(|share| passes(share).y);
        (0.0..1.0).contains(&share)
            && flat(passes(share)).length() < radius
            && near.min(far) < height
            && near.max(far) >= 0.0
    }
}

/// When something of this speed can meet a target at `offset` that keeps to its `velocity`.
fn meeting_time(offset: DVec3, velocity: DVec3, speed: f64) -> f64 {
    let (closing, spare) = (offset.dot(velocity), speed * speed - velocity.length_squared());
    let root = (closing * closing + spare * offset.length_squared()).sqrt();
    let (time, direct) = (offset.length_squared() / (root - closing), offset.length() / speed);
    if time >= 0.0 { time.min(LONGEST_LEAD * direct) } else { direct }
}
