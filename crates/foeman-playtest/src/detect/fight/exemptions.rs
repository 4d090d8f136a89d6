//! The good reasons for an armed agent not to attack a target that it knows of.

use foeman::{DVec3, Known, Name, Personality, Purpose, Role, RuledOut, Scored, Status};

use super::Fighter;
use crate::detect::STANDING;

/// A gap of this many radii to another agent leaves it no room.
const CROWDED: f64 = 3.0;

/// Whether it is on its way to a target that it cannot see, or is busy with something else.
pub(super) fn is_occupied(me: Fighter, target: &Known) -> bool {
    let Ok(body) = me.world.body(me.id) else { return true };
    let is_on_its_way = !target.visible && body.velocity.length() > STANDING * me.radius();
    let is_busy = me.role().is_some_and(|role| match role.purpose {
        Purpose::Fight | Purpose::Pursue => is_on_its_way,
        Purpose::Search => !target.visible,
        Purpose::Task => true,
        _ => false,
    });
    is_busy
        || me.is_directed()
        || matches!(
            body.status,
            Status::Planning | Status::OnLink | Status::InAir | Status::AwaitingPlatform
        )
}

/// Whether it is trying to fight, and other agents stand round it or, if it flies, beneath it.
pub(super) fn lacks_room(me: Fighter) -> bool {
    let Ok(body) = me.world.body(me.id) else { return false };
    let mut is_crowded =
        matches!(body.status, Status::Waiting { .. } | Status::Blocked { by: Some(_) });
    let visit = |other| is_crowded |= other != me.id && !me.world.is_hostile(me.id, other);
    let ground = me.at - DVec3::Y * body.altitude;
    me.world.near(ground, (2.0 + CROWDED) * me.radius(), visit).is_ok()
        && is_crowded
        && me.role().is_none_or(|role| role.purpose == Purpose::Fight)
}

/// Whether a swing of it that meets nobody is a fair miss. That of any other is a refused attack.
pub(in crate::detect) fn can_be_dodged(personality: &Personality, weapon: &Name) -> bool {
    personality.weapons.iter().any(|it| it.name == *weapon && it.is_telegraphed())
}

/// An agent's options at one think.
pub(super) struct Options<'a> {
    pub(super) me: Fighter<'a>,
    pub(super) all: &'a [Scored],
}

impl Options<'_> {
    /// Whether the mind declines to approach because it would only be turned back.
    pub(super) fn is_kept_back(&self) -> bool {
        let mut approaches = self.with_purpose(&[Purpose::Fight, Purpose::Pursue]);
        approaches
            .any(|it| it.ruled_out == Some(RuledOut::WouldTurnBack) && raw_score(it).is_some())
    }

    /// Whether the designer ties its attack, or its guarding, to the distance from its post.
    pub(super) fn is_leashed(&self) -> bool {
        let tied = self.with_purpose(&[Purpose::Fight, Purpose::Pursue, Purpose::Guard]);
        tied.flat_map(inputs).any(|input| input == "self.home_distance")
    }

    /// Whether it is guarding, or only ever fights from where it guards, as a sentry does.
    pub(super) fn is_on_guard(&self) -> bool {
        let guards = |role: Option<Role>| role.is_some_and(|role| role.purpose == Purpose::Guard);
        let from_post = self.attacks().map(|it| guards(self.me.personality.role_of(&it.behavior)));
        guards(self.me.role()) || from_post.reduce(|a, b| a && b) == Some(true)
    }

    /// Whether an attack waits only for its behavior's `cooldown`.
    pub(super) fn is_cooling_down(&self) -> bool {
        self.attacks().any(|it| {
            matches!(it.ruled_out, Some(RuledOut::Cooldown(_))) && raw_score(it).is_some()
        })
    }

    /// Whether it withdrew for a reason that still holds, such as a wound, and not merely because
    /// the target was near.
    pub(super) fn has_cause_to_withdraw(&self, withdrawal: Option<&Name>) -> bool {
        let full = self.me.personality.stats().find(|(stat, _)| *stat == "health");
        let health = self.me.world.stat(self.me.id, "health").unwrap_or(0.0);
        let is_wounded = full.is_some_and(|(_, full)| health < full);
        let mut options = self.all.iter().filter(|option| Some(&option.behavior) == withdrawal);
        options.any(|option| {
            inputs(option).any(|input| match input {
                "self.health" | "self.health_share" => is_wounded,
                "target.distance" | "target.visible" => false,
                _ => raw_score(option).is_some(),
            })
        })
    }

    /// Whether its scores put withdrawing before fighting, even if it is now far enough.
    pub(super) fn prefers_to_withdraw(&self) -> bool {
        let fights = self.with_purpose(&[Purpose::Fight]).filter_map(raw_score);
        let best = fights.reduce(|a, b| if b > a { b } else { a });
        self.with_purpose(&[Purpose::Withdraw]).any(|option| raw_score(option) > best)
    }

    /// Whether a score holds an attack back for the sake of its allies, or at the game's word.
    pub(super) fn is_told_to_wait(&self) -> bool {
        let closed = self.attacks().flat_map(|it| &it.factors).filter(|it| it.value == 0.0);
        closed.flat_map(|factor| &factor.inputs).any(|reading| {
            let families = ["allies.", "command.", "fact.", "game.", "target.attackers"];
            families.iter().any(|family| reading.input.starts_with(family))
        })
    }

    /// What keeps it from attacking, as far as its scores tell, and what would help.
    pub(super) fn attack_blocker(&self) -> Option<(String, &'static str)> {
        if self.attacks().any(|option| option.score > 0.0) {
            return None;
        }
        let ruled_out = self.attacks().find_map(|it| {
            it.ruled_out.filter(|_| raw_score(it).is_some()).map(|why| (&it.behavior, why))
        });
        let closed = self.attacks().find_map(|it| {
            Some((&it.behavior, &it.factors.iter().find(|factor| factor.value == 0.0)?.formula))
        });
        Some(match (ruled_out, closed) {
            (Some((behavior, why)), _) => (
                format!("{behavior} is ruled out, as {why}"),
                "give it another way to attack, such as a second weapon, or a way to the target",
            ),
            (_, Some((behavior, formula))) => (
                format!("the factor `{formula}` of {behavior} is 0"),
                "loosen that factor, or add a behavior that brings about what it asks for, such as `chase`",
            ),
            _ => (
                "no behavior uses its weapons".to_owned(),
                "add a `use_weapon` behavior, or name a `weapon` in one that it has",
            ),
        })
    }

    fn attacks(&self) -> impl Iterator<Item = &Scored> {
        let role = |option: &Scored| self.me.personality.role_of(&option.behavior);
        self.all.iter().filter(move |option| role(option).is_some_and(|role| role.is_armed))
    }

    fn with_purpose(&self, purposes: &'static [Purpose]) -> impl Iterator<Item = &Scored> {
        self.all.iter().filter(move |option| {
            let role = self.me.personality.role_of(&option.behavior);
            role.is_some_and(|role| purposes.contains(&role.purpose))
        })
    }
}

/// The inputs that its formulas read.
pub(in crate::detect) fn inputs(option: &Scored) -> impl Iterator<Item = &str> {
    option.factors.iter().flat_map(|factor| &factor.inputs).map(|reading| reading.input.as_str())
}

/// The rank and score that an option's formulas give it, whether or not it is ruled out.
fn raw_score(option: &Scored) -> Option<(i32, f64)> {
    let score = option.weight * option.factors.iter().map(|factor| factor.value).product::<f64>();
    let is_absent = matches!(option.ruled_out, Some(RuledOut::NoTarget | RuledOut::Phase));
    (score > 0.0 && !is_absent).then_some((option.rank, score))
}
