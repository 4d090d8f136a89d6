//! Attacks on their way: shots in flight, grenades and blasts.

use foeman::{
    AgentId, Attack, AttackOnPlace, DVec2, DVec3, Event, Name, Object, ObjectId, Shot, WorldError,
};

use super::{
    Figure, GameEvent,
    game::{Blow, Game},
};
use crate::scenario::cues::Harm;

/// A plain shot flies on for this many times its planned flight, in case its target gave ground.
const OVERFLIGHT: f64 = 1.5;
/// Of its radius: how far a blast is drawn back from the wall or floor that it struck, so that it
/// lies on the near side.
const STAND_OFF: f64 = 0.01;

#[derive(Default)]
pub(crate) struct Missiles {
    shots: Vec<Flying>,
    grenades: Vec<Grenade>,
}

/// An attack on a body or on a place.
pub(super) struct Launch {
    blow: Blow,
    target: Option<AgentId>,
    area: f64,
    from: DVec3,
    aim: DVec3,
    shot: Option<Shot>,
}

impl Launch {
    pub(super) fn of(event: &Event) -> Option<Self> {
        let (Event::Attack(Attack {
            agent,
            ref weapon,
            damage,
            stagger,
            accuracy,
            area,
            from,
            aim,
            shot,
            ..
        })
        | Event::AttackOnPlace(AttackOnPlace {
            agent,
            ref weapon,
            damage,
            stagger,
            accuracy,
            area,
            from,
            aim,
            shot,
            ..
        })) = *event
        else {
            return None;
        };
        let harm = Harm { damage, stagger };
        let blow = Blow { by: Some(agent), weapon: weapon.clone(), harm, accuracy };
        Some(Self { blow, target: event.target(), area, from, aim, shot })
    }

    /// The same attack by another, on another.
    pub(super) fn between(self, by: AgentId, target: Option<AgentId>) -> Self {
        Self { blow: Blow { by: Some(by), ..self.blow }, target, ..self }
    }
}

struct Flying {
    blow: Blow,
    target: Option<AgentId>,
    area: f64,
    at: DVec3,
    velocity: DVec3,
    gravity: f64,
    seconds_left: f64,
}

struct Grenade {
    object: ObjectId,
    harm: Harm,
    at: DVec3,
    radius: f64,
    goes_off: u64,
    smothered_by: Option<AgentId>,
}

impl Missiles {
    /// Where each shot and grenade is.
    pub(crate) fn places(&self) -> impl Iterator<Item = DVec3> {
        let grenades = self.grenades.iter().map(|grenade| grenade.at);
        self.shots.iter().map(|shot| shot.at).chain(grenades)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.shots.is_empty() && self.grenades.is_empty()
    }

    pub(super) fn launch(&mut self, launch: Launch, game: &mut Game) -> Result<(), WorldError> {
        let Launch { blow, target, area, from, aim, shot } = launch;
        let tick = game.clock.tick_seconds();
        let Shot { velocity, gravity, seconds } = match (shot, target) {
            (Some(shot), _) => shot,
            (None, _) if area > 0.0 => return blast((aim, area), &blow, target, game),
            (None, Some(target)) => return game.strike(target, &blow),
            // Fire at a place meets whoever is on the line.
            (None, None) => Shot { velocity: (aim - from) / tick, gravity: 0.0, seconds: tick },
        };
        let seconds_left = seconds * if area > 0.0 { 1.0 } else { OVERFLIGHT };
        self.shots.push(Flying { blow, target, area, at: from, velocity, gravity, seconds_left });
        Ok(())
    }

    pub(super) fn drop_grenade(
        &mut self,
        (at, radius, fuse): (DVec3, f64, f64),
        harm: Harm,
        game: &mut Game,
    ) -> Result<(), WorldError> {
        let object = Object::new("grenade", at).with_danger(radius);
        let (object, goes_off) = (game.world.add_object(&object)?, game.clock.tick_after(fuse));
        self.grenades.push(Grenade { object, harm, at, radius, goes_off, smothered_by: None });
        Ok(())
    }

    pub(super) fn note(&mut self, event: &Event) {
        if let Event::Smothered { agent, object, .. } = *event {
            for grenade in self.grenades.iter_mut().filter(|grenade| grenade.object == object) {
                grenade.smothered_by.get_or_insert(agent);
            }
        }
    }

    pub(super) fn fly(&mut self, game: &mut Game) -> Result<(), WorldError> {
        let mut outcome = Ok(());
        self.shots.retain_mut(|shot| {
            shot.fly(game).map_err(|cause| outcome = Err(cause)).unwrap_or(false)
        });
        let tick = game.clock.tick;
        for grenade in self.grenades.extract_if(.., |grenade| grenade.goes_off <= tick) {
            grenade.go_off(game)?;
        }
        outcome
    }
}

impl Flying {
    /// Whether it is still in the air after this tick.
    fn fly(&mut self, game: &mut Game) -> Result<bool, WorldError> {
        let seconds = game.clock.tick_seconds().min(self.seconds_left);
        let (from, fall) = (self.at, DVec3::NEG_Y * (self.gravity * seconds));
        let free = from + (self.velocity + 0.5 * fall) * seconds;
        let wall = game.world.level().ray(from, free).map(|hit| hit.at);
        self.at = wall.unwrap_or(free);
        self.velocity += fall;
        self.seconds_left -= seconds;

        let others = game.roster.present().filter(|figure| Some(figure.id) != self.blow.by);
        let struck = others
            .filter_map(|figure| Some((pierces(from, self.at, figure)?, figure.id)))
            .filter(|&(_, id)| game.is_alive(id))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        match struck {
            None if wall.is_none() && self.seconds_left > 0.0 => return Ok(true),
            _ if self.area > 0.0 => {
                let at = struck.map_or(self.at, |(share, _)| from.lerp(self.at, share));
                let back = (from - free).normalize_or_zero() * (STAND_OFF * self.area);
                blast((at + back, self.area), &self.blow, self.target, game)?;
            }
            Some((_, id)) => game.strike(id, &self.blow)?,
            None => self.target.map_or(Ok(()), |target| game.miss(target, &self.blow))?,
        }
        Ok(false)
    }
}

impl Grenade {
    fn go_off(&self, game: &mut Game) -> Result<(), WorldError> {
        game.world.remove_object(self.object)?;
        let blow = Blow { by: None, weapon: Name::from("grenade"), harm: self.harm, accuracy: 1.0 };
        let Some(diver) = self.smothered_by else {
            let at = self.at + DVec3::Y * (STAND_OFF * self.radius);
            return blast((at, self.radius), &blow, None, game);
        };
        game.tell(GameEvent::Blast { agent: None, at: self.at, radius: 0.0 });
        game.strike(diver, &blow)
    }
}

/// Strikes friend and foe alike within `radius`, but not its maker, nor those behind a wall.
fn blast(
    (at, radius): (DVec3, f64),
    blow: &Blow,
    target: Option<AgentId>,
    game: &mut Game,
) -> Result<(), WorldError> {
    game.tell(GameEvent::Blast { agent: blow.by, at, radius });
    let is_caught = |figure: &&Figure| {
        let nearest = figure.at.with_y(at.y.clamp(figure.at.y, figure.at.y + figure.height_now()));
        nearest.distance(at) <= radius + figure.radius
            && Some(figure.id) != blow.by
            && game.is_alive(figure.id)
            && game.world.level().ray(at, figure.middle()).is_none()
    };
    let caught: Vec<_> = game.roster.present().filter(is_caught).map(|figure| figure.id).collect();
    if let Some(target) = target.filter(|_| caught.is_empty()) {
        game.miss(target, blow)?;
    }
    caught.into_iter().try_for_each(|id| game.strike(id, blow))
}

/// The share of the way from `from` to `to` at which a line first lies within a body.
fn pierces(from: DVec3, to: DVec3, figure: &Figure) -> Option<f64> {
    let (start, way) = (from - figure.at, to - from);
    let (offset, along) = (DVec2::new(start.x, start.z), DVec2::new(way.x, way.z));
    let (a, half_b) = (along.length_squared(), offset.dot(along));
    let c = offset.length_squared() - figure.radius * figure.radius;
    let beside = match half_b * half_b - a * c {
        _ if a == 0.0 => (c <= 0.0).then_some([0.0, 1.0])?,
        square if square >= 0.0 => [-1.0, 1.0].map(|sign| (sign * square.sqrt() - half_b) / a),
        _ => return None,
    };
    let level = match way.y == 0.0 {
        true => (0.0..=figure.height_now()).contains(&start.y).then_some([0.0, 1.0])?,
        false => [0.0, figure.height_now()].map(|height| (height - start.y) / way.y),
    };
    let enters = beside[0].max(level[0].min(level[1])).max(0.0);
    (enters <= beside[1].min(level[0].max(level[1])).min(1.0)).then_some(enters)
}
