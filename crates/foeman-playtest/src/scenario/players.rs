//! A scenario's `[[players]]`.

use foeman::{DVec2, DVec3, Name, Player};
use foeman_text::{Result, Section, Share, Span, Speed, meters, settings};

use super::{Bot, Names};
use crate::format::{Amount, Array, Distance, Facing, Label, Length, Numbers, Seconds};
use crate::stage::{Place, PlaceRef, RouteRef, Stage};

settings! {
    pub(super) struct PlayerKeys {
        /// Its name in outputs and cues. Default: `p0`, `p1` and so on.
        name: Option<Label>,
        /// Where it starts. Default: the start of its route, else `[0, 0]`.
        at: Option<PlaceRef>,
        /// Where it looks until it walks or fires. Default: +X.
        facing: Option<Facing>,
        /// Half its width. Default: 0.4 m.
        radius: Option<f64> as "Length",
        /// Its height. Default: 1.8 m.
        height: Option<f64> as "Length",
        /// Points walked in a loop, in straight lines. With one, it stops there.
        route: Option<RouteRef>,
        /// With `false` it walks its route once, and stays at the end.
        r#loop: bool = true,
        /// How it moves when enemies are about. In a calm it finds its way along its route.
        /// Default: it keeps to its script.
        bot: Option<Bot>,
        /// Where it wins by getting to. The `sneak` bot makes for it.
        goal: Option<PlaceRef>,
        /// It is crouched from the start, at 0.55 of its height.
        crouched: bool,
/// Its walking speed.
        speed: f64 as "Speed" = meters(3.0),
        /// How long it stands before it sets off.
        wait: f64 as "Seconds",
        /// How far its walking is heard; a third of that while it is crouched.
        footsteps: f64 as "Distance",
        /// Its team. Default: `players`.
        team: Option<Label>,
        /// Tags by which behaviors choose it.
        tags: Array<Label>,
        /// What formulas read as `target.NAME`. With no `health` it cannot die.
        stats: Numbers,
        /// Fired at the nearest hostile agent in sight.
        weapon: Option<Weapon>,
    }

    #[derive(Copy)]
    pub(crate) struct Weapon {
        /// Health taken by a hit, less the target's `armor`.
        damage: f64 as "Amount" = 10.0,
        /// From centre to centre.
        range: f64 as "Length" = meters(10.0),
        /// Between shots.
        cooldown: f64 as "Seconds" = 1.0,
        /// The chance that a shot hits.
        accuracy: f64 as "Share" = 1.0,
        /// How long a hit stuns.
        stagger: f64 as "Seconds",
        /// How far a shot is heard.
        noise: f64 as "Distance",
    }
}

/// One scripted player of a scenario.
#[derive(Clone)]
pub(crate) struct PlayerRole {
    pub(crate) name: Name,
    pub(crate) player: Player,
    pub(crate) route: Vec<DVec3>,
    pub(crate) loops: bool,
    pub(crate) bot: Option<Bot>,
    pub(crate) goal: Option<DVec3>,
    pub(crate) is_crouched: bool,
    pub(crate) speed: f64,
    pub(crate) wait: f64,
    pub(crate) footsteps: f64,
    pub(crate) weapon: Option<Weapon>,
    pub(crate) written: Span,
}

pub(super) fn read(
    entries: &[Section<PlayerKeys>],
    stage: &Stage,
    names: &mut Names,
) -> Result<Vec<PlayerRole>> {
    let mut roles = Vec::new();
    for entry in entries {
        let route = stage.route(entry.route.as_ref())?;
        let on_route = Place { at: route.first().copied().unwrap_or_default(), facing: None };
        let place = entry.at.as_ref().map_or(Ok(on_route), |at| stage.place(at))?;
        roles.push(PlayerRole {
            name: names.give(entry, entry.name.as_ref(), 1, ("p", roles.len()))?.remove(0),
            player: player(entry, place),
            route,
            loops: entry.r#loop,
            bot: entry.bot,
            goal: entry
                .goal
                .as_ref()
                .map(|goal| stage.place(goal))
                .transpose()?
                .map(|goal| goal.at),
            is_crouched: entry.crouched,
            speed: entry.speed,
            wait: entry.wait,
            footsteps: entry.footsteps,
            weapon: entry.weapon,
            written: entry.span().clone(),
        });
    }
    Ok(roles)
}

fn player(keys: &PlayerKeys, place: Place) -> Player {
    let mut player = Player::new(place.at);
    player.facing = keys.facing.map(|facing| facing.0).or(place.facing).unwrap_or(DVec2::X);
    (player.radius, player.height) = (keys.radius, keys.height);
    player.team = keys.team.as_ref().map_or(player.team, Label::name);
    player.tags.extend(keys.tags.iter().map(Label::name));
    player.stats.extend(keys.stats.iter().map(|(stat, value)| (stat.as_str().into(), *value)));
    player
}
