//! A scripted player: it walks its route and fires its weapon.

use foeman::{AgentId, DVec2, DVec3, Name, Noise, WorldError};
use foeman_text::Result;

use super::{
    GameEvent, Pad,
    bot::{BotController, SkilledPlay},
    game::{Blow, CREEP, Game},
    missiles::Missiles,
    pad,
    pilot::Pilot,
};
use crate::scenario::{Bot, Scenario, cues::Harm, players::PlayerRole, quantity::PLAYER_WEAPON};
use crate::stage::Walk;

/// Seconds between footsteps.
const STRIDE: f64 = 0.5;
/// Crouched, its footsteps carry this share of their distance.
const QUIET: f64 = 1.0 / 3.0;
/// It has got to its goal within this many of its radii.
const GOAL_RADII: f64 = 2.5;

pub(super) struct PlayerController<'a> {
    pub(super) role: &'a PlayerRole,
    pub(super) id: AgentId,
    walk: Walk,
    bot: BotController,
    skilled: Option<SkilledPlay<'a>>,
    pub(super) pilot: Option<Box<Pilot>>,
    /// The user's controls, which replace the script.
    pub(super) pad: Option<Pad>,
    at: DVec3,
    next_footstep: u64,
    next_shot: u64,
    has_won: bool,
}

impl<'a> PlayerController<'a> {
    pub(super) fn enter(number: usize, scenario: &'a Scenario, game: &mut Game) -> Result<Self> {
        let role = &scenario.players[number];
        let refused = |cause: WorldError| role.written.error(cause.to_string());
        let id = game.world.add_player(&role.body(scenario.cast())).map_err(refused)?;
        game.roster.register(number, &role.name, id, &mut game.world).map_err(refused)?;
        if role.is_crouched {
            game.set_crouched(id, true).map_err(refused)?;
        }
        let at = role.player.at;
        let metre = game.world.cast().units_per_meter();
        let pilot =
            role.personality().map(|kind| Pilot::new(kind, (id, role), scenario).map(Box::new));
        Ok(Self {
            role,
            id,
            walk: Walk::on_foot(at, &role.route, role.loops, game.world.level(), metre),
            bot: BotController::default(),
            skilled: SkilledPlay::new(id, role, scenario.seed),
            pilot: pilot.transpose().map_err(refused)?,
            pad: None,
            at,
            next_footstep: 0,
            next_shot: 0,
            has_won: false,
        })
    }

    pub(super) fn walk(&mut self, game: &mut Game) -> Result<(), WorldError> {
        if !game.is_alive(self.id) {
            return Ok(());
        }
        if self.pad.is_some() {
            if let Some((_, figure)) = self.pilot.take().zip(game.roster.find_mut(self.id)) {
                figure.piloted_behavior = None;
            }
            self.skilled.take().map_or(Ok(()), |mut play| play.stop(game))?;
        }
        self.skilled.iter_mut().try_for_each(|play| play.look(game))?;
        let mut watched = None;
        // A bot needs a surface to walk on, and without one keeps to its route.
        let level = game.world.level();
        let bot = self.role.bot.filter(|_| !level.is_side_view() && !level.is_voxel_map());
        let at = match (self.pad, bot, &mut self.pilot) {
            (None, _, Some(pilot)) => {
                let at = pilot.walk(game)?;
                watched = pilot.facing();
                at
            }
            (None, Some(bot), _) => {
                let reload =
                    self.next_shot.saturating_sub(game.clock.tick) as f64 / game.clock.rate;
                let skilled = self.skilled.as_mut().map(|play| (play, reload));
                let at;
                (at, watched) = self.bot.play((bot, self.role), self.id, skilled, game)?;
                at
            }
            (Some(pad), ..) => {
                game.set_crouched(self.id, pad.crouch)?;
                if pad.interact {
                    pad::interact(self.id, game)?;
                    self.pad = Some(Pad { interact: false, ..pad });
                }
                let speed = self.role.speed * if pad.crouch { CREEP } else { 1.0 };
                pad.walked(self.at, self.id, speed * game.clock.tick_seconds(), game)?
            }
            (None, None, None) => {
                self.walk.at(self.role.speed * (game.clock.time() - self.role.wait).max(0.0))
            }
        };
        let step = at - std::mem::replace(&mut self.at, at);
        game.world.report(self.id, at)?;
        if self.face(step, game)? && game.clock.tick >= self.next_footstep {
            self.next_footstep = game.clock.tick_after(STRIDE);
            let share = if game.world.is_crouched(self.id) { QUIET } else { 1.0 };
            self.make_noise(share * self.role.footsteps, game)?;
        }
        self.check_goal(game)?;
        if let Some(play) = &mut self.skilled {
            watched = play.act(game)?.or(watched);
        }
        if let Some(pad) = self.pad {
            self.face(pad.facing(at), game)?;
        } else if let Some(enemy) = watched {
            self.face(enemy - at, game)?;
        }
        Ok(())
    }

    fn check_goal(&mut self, game: &mut Game) -> Result<(), WorldError> {
        if let Some(goal) = self.role.goal.filter(|_| !self.has_won)
            && goal.distance(self.at) <= GOAL_RADII * game.world.body(self.id)?.radius
        {
            self.has_won = true;
            game.tell(GameEvent::ReachedGoal {
                agent: self.id,
                unseen: !game.caught.contains(&self.id),
            });
        }
        Ok(())
    }

    /// Takes in the tick just played.
    pub(super) fn learn(&mut self, game: &Game) -> Result<(), WorldError> {
        self.skilled.iter_mut().for_each(|play| play.learn(game));
        self.pilot.iter_mut().try_for_each(|pilot| pilot.learn(game))
    }

    pub(super) fn fire(
        &mut self,
        game: &mut Game,
        missiles: &mut Missiles,
    ) -> Result<(), WorldError> {
        if let Some(pilot) = &mut self.pilot {
            return pilot.fire(game, missiles);
        }
        // Tick 0 shows everyone as placed, so the first shot waits for tick 1.
        let is_ready = game.clock.tick >= self.next_shot.max(1) && game.is_alive(self.id);
        let is_hiding = self.role.bot == Some(Bot::Sneak)
            && self.pad.is_none()
            && !game.caught.contains(&self.id);
        let Some(weapon) = self.role.weapon.filter(|_| is_ready && !is_hiding) else {
            return Ok(());
        };
        let Some(aim) = self.skilled.as_ref().map_or(Some(1.0), SkilledPlay::aim) else {
            return Ok(());
        };
        let targets = self.skilled.as_ref().map(|play| &play.targets);
        let chosen = targets
            .and_then(|it| self.nearest_in_sight(weapon.range, |id| it.chosen == Some(id), game));
        let is_known = |id| targets.is_none_or(|it| it.knows(id, game.clock.time()));
        let Some((target, at)) =
            chosen.or_else(|| self.nearest_in_sight(weapon.range, is_known, game))
        else {
            return Ok(());
        };
        self.next_shot = game.clock.tick_after(weapon.cooldown);
        self.face(at - self.at, game)?;
        self.make_noise(weapon.noise, game)?;
        game.tell(GameEvent::Fired { agent: self.id, target });
        let harm = Harm { damage: weapon.damage, stagger: weapon.stagger };
        let (by, accuracy) = (Some(self.id), weapon.accuracy * aim);
        game.strike(target, &Blow { by, weapon: Name::from(PLAYER_WEAPON), harm, accuracy })
    }

    /// Of two equally near, the one that the scenario names first.
    fn nearest_in_sight(
        &self,
        range: f64,
        is_option: impl Fn(AgentId) -> bool,
        game: &Game,
    ) -> Option<(AgentId, DVec3)> {
        let mut nearest = None;
        let mut within = range.next_up();
        for figure in game.roster.present().filter(|figure| figure.personality.is_some()) {
            let distance = figure.at.distance(self.at);
            if distance < within
                && is_option(figure.id)
                && self.pad.is_none_or(|pad| pad.shoots(self.at, figure))
                && game.is_alive(figure.id)
                && game.world.is_hostile(self.id, figure.id)
                && game.world.can_see(self.id, figure.id)
            {
                (nearest, within) = (Some((figure.id, figure.at)), distance);
            }
        }
        nearest
    }

    /// Whether `direction` leads anywhere along the ground.
    fn face(&self, direction: DVec3, game: &mut Game) -> Result<bool, WorldError> {
        let facing = DVec2::new(direction.x, direction.z).try_normalize();
        let Some(facing) = facing else { return Ok(false) };
        game.world.report_facing(self.id, facing).map(|()| true)
    }

    fn make_noise(&self, radius: f64, game: &mut Game) -> Result<(), WorldError> {
        if radius > 0.0 {
            game.world.noise(&Noise::new(self.at, radius).by(self.id))?;
        }
        Ok(())
    }
}
