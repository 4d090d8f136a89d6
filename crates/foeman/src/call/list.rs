//! Every call with which a game changes a world. [`Call`](super::Call), the methods of `World`, their
//! recording and replay, and the bindings are all made from this list. What a call does is in the method
//! of the same name on `Simulation`.
//!
//! An argument is stored as it is, unless `as` gives an owned type for it. One that cannot be cloned is
//! first converted by the expression after `=`. Recordings hold a call by its name and its arguments in
//! order, so one that needs other arguments gets another name.

// Those who expand the list import these with it.
pub(crate) use foeman_base::{
    ActionId, AgentId, DirectorId, Name, ObjectId, OrderId, SpawnTicket, SquadId,
};
pub(crate) use foeman_cast::{Director, Formation, Scores, StoredDirector};
pub(crate) use foeman_crowd::{Trip, WhiskerHit, WhiskerId};
pub(crate) use foeman_director::SquadCommand;
pub(crate) use foeman_scene::{Noise, Object, SightLine, Wish};
pub(crate) use glam::{DVec2, DVec3};

pub(crate) use crate::sim::{Hurt, Player, Spawn, Squad};

/// Hands the list to another macro.
macro_rules! with_calls {
    ($callback:ident) => {
        $callback! {
            // Agents and players
            /// Adds an agent. The first of each size has the level prepared for it, which takes time on a
            /// large level: [`World::prepare`] does that ahead.
            Spawn: fn spawn(spawn: &Spawn as Spawn) -> Accepted<AgentId>;
            /// Adds a player. [Report](World::report) where it is before each step.
            AddPlayer: fn add_player(player: &Player as Player) -> Accepted<AgentId>;
            /// Prepares the level for a personality's size, as a loading screen should.
            Prepare: fn prepare(personality: &str as Name) -> Accepted<()>;
            /// Takes an agent or player out of the world, living or dead, and its handle with it. All that
            /// it was doing ends, and all that it held is freed.
            Remove: fn remove(id: AgentId) -> Accepted<()>;
            /// Says what recordings and [`World::why`] call an agent or player.
            SetName: fn set_name(id: AgentId, name: impl Into<Name> as Name = name.into()) -> Accepted<()>;

            // Bodies
            /// Says where a player, a body that the game moves, or a body on a link really is.
            Report: fn report(id: AgentId, at: DVec3) -> Accepted<()>;
            /// Says which way a player looks. Until this is called, it looks the way that it moves.
            ReportFacing: fn report_facing(id: AgentId, facing: DVec2) -> Accepted<()>;
            /// Says that a player is crouched to this height, so that low walls hide it. With 0 it stands.
            ReportCrouch: fn report_crouch(id: AgentId, height: f64) -> Accepted<()>;
            /// Says what a player or an agent is doing from now on, such as `blocking`, for
            /// `target.doing.NAME` and reactions to `target_did`. With an empty name it is doing nothing.
            ReportActivity: fn report_activity(id: AgentId, activity: &str as Name) -> Accepted<()>;
            /// Puts any body somewhere else, standing. It plans its way anew from there.
            Teleport: fn teleport(id: AgentId, at: DVec3) -> Accepted<()>;
            /// Throws an agent at this velocity, which fades so that it goes a fifth as far. Walls and
            /// other bodies stop it.
            KnockBack: fn knock_back(id: AgentId, velocity: DVec2) -> Accepted<()>;
            /// Hands the moving of an agent to the game's physics, or takes it back, as
            /// [`Spawn::game_moves_it`](crate::Spawn::game_moves_it) does from the start. Its trip goes on.
            SetGameMovesIt: fn set_game_moves_it(id: AgentId, game_moves_it: bool) -> Accepted<()>;
            /// Answers [`Event::LinkStarted`]: the agent has reached the far end.
            FinishLink: fn finish_link(id: AgentId) -> Accepted<()>;
            /// Says what one of the [`whiskers`](Self::whiskers) touched.
            AnswerWhisker: fn answer_whisker(ray: WhiskerId, hit: Option<WhiskerHit>) -> Accepted<()>;
            /// Keeps the [`whiskers`](Self::whiskers) and [`sight_lines`](Self::sight_lines) open through the
            /// next step, which adds its own. It is for making several steps with no chance to cast rays.
            KeepRays: fn keep_rays();
            /// Updates the agents that are more than `distance` from every player only every `interval`
            /// seconds, up to 1. With 0, the default, all are alike. Bodies still move in every step.
            SetLevelOfDetail: fn set_level_of_detail(distance: f64, interval: f64) -> Accepted<()>;

            // Orders
            /// Sends an agent somewhere. The order outranks its behaviors until it ends, which it does
            /// exactly once, with [`Event::OrderEnded`]. An earlier order ends as cancelled.
            Order: fn order(id: AgentId, trip: Trip) -> Accepted<OrderId>;
            /// Ends an agent's order as cancelled, if it has one.
            CancelOrder: fn cancel_order(id: AgentId) -> Accepted<()>;
            /// Moves the place that `guard` and `wander` keep to, and the way that a guard watches.
            SetHome: fn set_home(id: AgentId, at: DVec3, facing: DVec2) -> Accepted<()>;
            /// Gives an agent another patrol, which it takes up after the leg that it is on.
            SetRoute: fn set_route(id: AgentId, route: &[DVec3] as Vec<DVec3>) -> Accepted<()>;

            // Stats, wounds and death
            /// Makes an agent or player fair game or not, as in a cutscene. One that is not is forgotten
            /// by its enemies and no blow falls on it, but it still acts and is still in the way.
            SetTargetable: fn set_targetable(id: AgentId, is_targetable: bool) -> Accepted<()>;
            /// Sets a stat. Health above what it began with becomes its full health.
            SetStat: fn set_stat(id: AgentId, name: &str as Name, value: f64) -> Accepted<()>;
            /// Lowers `health`, to no less than 0, and has the victim flinch and think again. It never
            /// kills: that is [`World::kill`].
            Hurt: fn hurt(id: AgentId, hurt: &Hurt as Hurt) -> Accepted<()>;
            /// Says that an agent's attack on a target did no harm, for its reactions to `missed`: the roll
            /// for `accuracy` failed, the shot flew wide, or the blow was parried.
            Miss: fn miss(id: AgentId, target: AgentId) -> Accepted<()>;
            /// Kills an agent or player. All that it was doing ends, its body is out of the way, and its
            /// drops are rolled. Its handle and stats stay until it is [removed](World::remove).
            Kill: fn kill(id: AgentId) -> Accepted<()>;
            /// Puts an agent or player out of play, living or dead, as for a pool. All that it was doing ends,
            /// and nobody senses it or is in its way. It keeps its handle, stats, ammo and memory.
            Sleep: fn sleep(id: AgentId) -> Accepted<()>;
            /// Brings a sleeper back into play at a point, as it was. One that was dead lies there.
            Wake: fn wake(id: AgentId, at: DVec3, facing: DVec2) -> Accepted<()>;
            /// Gives one that is dead or asleep a new life at a point, which becomes its home. An agent has
            /// its personality's stats and a new mind, and a player its full health.
            Revive: fn revive(id: AgentId, at: DVec3, facing: DVec2) -> Accepted<()>;
            /// Gives a weapon this many blows back, up to the `ammo` that it began with.
            GiveAmmo: fn give_ammo(id: AgentId, weapon: &str as Name, blows: u32) -> Accepted<()>;

            // Teams and knowledge
            /// Moves a living agent or player to another side.
            SetTeam: fn set_team(id: AgentId, team: &str as Name) -> Accepted<()>;
            /// Sets two teams at war or at peace with each other, whatever their members' `hostile_to`
            /// says. A team may be at war with itself.
            SetHostile: fn set_hostile(
                team: &str as Name, other: &str as Name, is_hostile: bool
            ) -> Accepted<()>;
            /// Makes a noise. Each agent in earshot hears it at once, and gives an [`Event::Heard`].
            Noise: fn noise(noise: &Noise as Noise) -> Accepted<()>;
            /// Tells an agent where a target is now, as a scripted ambush would. It takes no notice of one
            /// that is not fair game.
            Reveal: fn reveal(id: AgentId, target: AgentId) -> Accepted<()>;
            /// Says whether a line of sight was open. An answer for an agent that has gone is let pass.
            AnswerSight: fn answer_sight(line: &SightLine as SightLine, is_clear: bool);
            /// Has one agent look about and think at once, as a turn-based game does, and gives the
            /// account. The running behavior's `interrupt_after` does not hold it. What it chooses is
            /// carried out in the steps that follow.
            DecideNow: fn decide_now(id: AgentId) -> Accepted<Scores>;

            // Objects
            /// Adds a bell, a bed, a marked cover spot or a live grenade.
            AddObject: fn add_object(object: &Object as Object) -> Accepted<ObjectId>;
            /// Moves an object, as a grenade rolls.
            MoveObject: fn move_object(id: ObjectId, at: DVec3) -> Accepted<()>;
            /// Takes an object away. Behaviors that were about it end in the next step.
            RemoveObject: fn remove_object(id: ObjectId) -> Accepted<()>;

            // Light and evidence

            /// Sets the light everywhere, from 0 to 1. It is 1 at first.
            SetAmbientLight: fn set_ambient_light(light: f64) -> Accepted<()>;
            /// Adds an object of the kind `lamp`. It gives full light within half of `radius`, fading to none
            /// at it, and walls cast shadows.
            AddLamp: fn add_lamp(at: DVec3, radius: f64) -> Accepted<ObjectId>;
            /// Lights a lamp or puts it out. One that has been put out is evidence until it is lit again.
            SetLamp: fn set_lamp(id: ObjectId, is_lit: bool) -> Accepted<()>;
            /// Says how much light is on a body from now on, from 0 to 1, in place of the lamps. With -1
            /// they count again.
            ReportLight: fn report_light(id: AgentId, light: f64) -> Accepted<()>;
            /// Makes an object evidence, such as a footprint or a door left open, which each agent finds once.
            /// `weight` says how alarming it is, up to 1 as for a body. With 0 it is evidence no more.
            SetEvidence: fn set_evidence(id: ObjectId, weight: f64) -> Accepted<()>;
            /// Moves where a dead agent lies to be found. [`World::remove`] takes it away altogether.
            MoveCorpse: fn move_corpse(id: AgentId, at: DVec3) -> Accepted<()>;

// The game's own names
            /// Sets a declared fact. Each agent takes it in at its next think.
            SetFact: fn set_fact(name: &str as Name, value: f64) -> Accepted<()>;
            /// Answers [`Event::GameBehavior`]: it is over, well or badly.
            FinishBehavior: fn finish_behavior(action: ActionId, succeeded: bool) -> Accepted<()>;
            /// Moves or turns the agent of one of the game's own behaviors. Unlike an order, a wish does
            /// not outrank the mind: it lapses when the behavior ends, for whatever reason.
            Wish: fn wish(action: ActionId, wish: Wish) -> Accepted<()>;

            // Directors
            /// Sets a director to work from the next step on. The level is prepared for all that it might
            /// spawn, which takes time on a large level.
            AddDirector: fn add_director(
                director: &Director as StoredDirector
            ) -> Accepted<DirectorId>;
            /// Puts an edited file in a director's place. Its clock, pacing and cooldowns go on, and so do
            /// the waves, tactics, squads and objectives that the file still has. With another `name`,
            /// `zone` or `who`, it takes its agents on afresh.
            SetDirector: fn set_director(
                id: DirectorId, director: &Director as StoredDirector
            ) -> Accepted<()>;
            /// Takes a director away. Its agents stay, living or dead, and do as they like.
            RemoveDirector: fn remove_director(id: DirectorId) -> Accepted<()>;
            /// Tells the directors and all agents of something in the game, for a wave's `on`, a formula's
            /// `since.SIGNAL` or a reaction. One that no file listens for is refused, as it is likely a typo.
            Signal: fn signal(name: &str as Name) -> Accepted<()>;
            /// Sends a signal to one agent's reactions, with a number that they read as `event.value`.
            SignalAgent: fn signal_agent(id: AgentId, name: &str as Name, value: f64) -> Accepted<()>;
            /// Answers [`Act::SpawnProposed`](crate::Act::SpawnProposed). A spawn that is allowed comes in
            /// the next step. After a refusal the director tries another point.
            AnswerSpawn: fn answer_spawn(ticket: SpawnTicket, is_allowed: bool) -> Accepted<()>;

            // Squads
            /// Forms a squad, which needs no director. Its members leave any squad that they were in, and
            /// no director gives them objectives.
            FormSquad: fn form_squad(squad: &Squad as Squad) -> Accepted<SquadId>;
            /// Gives a squad's leader a command to pass on. Unlike a move order it is only an input to each
            /// mind, so a coward can still flee. A squad that a director formed is the game's from then on.
            CommandSquad: fn command_squad(id: SquadId, command: SquadCommand) -> Accepted<()>;
            /// Changes the shape in which a squad marches.
            SetFormation: fn set_formation(id: SquadId, formation: Formation) -> Accepted<()>;
            /// Ends a squad. Its members go on alone.
            DisbandSquad: fn disband_squad(id: SquadId) -> Accepted<()>;
        }
    };
}

pub(crate) use with_calls;
