//! `protect`.

use foeman_crowd::Steering;
use foeman_text::{Key, Kind, Result, Variant};
use glam::DVec3;

use super::shared::{RANGE_VARIABILITY, TAG, Varied};
use super::{Draft, FINISHED, RUNNING, Task, Turn};
use crate::cast::section::POSITIVE;
use crate::geometry::{flat, level, towards};
use crate::mind::{Actor, Known, Stage};
use crate::rules::Claim;
use crate::{Event, ObjectId};

pub(super) const VARIANT: Variant = Variant {
    name: "protect",
    about: "Keeps near an ally, and stands between it and the nearest known target, or just \
            aside while the ally uses a weapon. When a danger such as a grenade lies within its \
            blast of the ally, one protector dives on it.",
    keys: &[
        TAG,
        Key::new("range", POSITIVE, "How far from the ally it stands.").default("2 m"),
        RANGE_VARIABILITY,
        Key::new("dive", Kind::Flag, "Whether it throws itself on dangers.").default("`true`"),
    ],
};

/// Radii by which it stands aside from the line of fire of its ward.
const OUT_OF_LINE: f64 = 3.0;

#[derive(Debug)]
pub(super) struct Protect {
    range: Varied,
    dives: bool,
}

pub(super) fn read(draft: &mut Draft<'_, '_>) -> Result<Protect> {
    draft.need_ally()?;
    draft.is_endless = true;
    Ok(Protect { range: draft.range()?, dives: draft.keys.flag("dive")? })
}

/// Runs to the danger and lies on it until the game takes it away.
fn dive(actor: &mut Actor<'_>, object: ObjectId, at: DVec3) -> Turn {
    actor.mind.progress.hold = true;
    if actor.stage() == Stage::Waiting {
        return RUNNING;
    }
    actor.steer(Steering::Pursue { at, velocity: DVec3::ZERO, within: actor.me.body.radius / 2.0 });
    if flat(at - actor.me.body.at).length() <= actor.me.body.radius {
        actor.mind.progress.stage = Stage::Waiting;
        actor.out.events.push(Event::Smothered { agent: actor.me.id, object });
    } else {
        actor.fail_if_stalled()?;
    }
    RUNNING
}

/// Whether the ward's behavior has a weapon, which a protector must leave room for.
fn is_shooting(actor: &Actor<'_>, ward: &Known) -> bool {
    actor.view.agents.get(ward.agent).is_some_and(|ward| actor.view.is_armed(ward))
}

impl Protect {
    fn shield(&self, actor: &mut Actor<'_>, ward: &Known) -> Turn {
        let range = self.range.at(actor.mind.progress.variation).max(actor.nearest_to(ward));
        let Some(threat) = actor.threat() else {
            return actor.close_in(ward, range).map_continue(drop);
        };
        let (radius, line) =
            (actor.me.body.radius, towards(ward.at, threat.at, actor.me.body.facing));
        let out = range.min(flat(threat.at - ward.at).length() / 2.0).max(actor.nearest_to(ward));
        let is_on_the_right = line.perp_dot(flat(actor.me.body.at - ward.at)) > 0.0;
        let aside = if is_shooting(actor, ward) { OUT_OF_LINE * radius } else { 0.0 };
        let offset = line * out + line.perp() * if is_on_the_right { aside } else { -aside };
        let post = actor.ground()?.walk_from(ward.at, ward.at + level(offset)).unwrap_or(ward.at);
        actor.steer(Steering::Pursue { at: post, velocity: ward.velocity, within: radius });
        let off = flat(post - actor.me.body.at).length();
        if actor.may_look_aside(off, flat(ward.velocity).length(), actor.mind.legs.is_watching()) {
            actor.face(threat.at);
        }
        if off < range { RUNNING } else { actor.fail_if_stalled() }
    }
}

impl Task for Protect {
    fn act(&self, actor: &mut Actor<'_>) -> Turn {
        if let Some(Claim::Object(held)) = actor.me.agent.claim {
            return match actor.view.objects.get(held) {
                Some(danger) => dive(actor, held, danger.at),
                None => FINISHED,
            };
        }
        let ward = actor.ally()?;
        if let Some((id, danger)) = actor.situation().danger()
            && self.dives
            && danger.endangers(ward.at)
            && actor.view.objects.is_free(id, actor.me.id)
        {
            actor.ask_for(Claim::Object(id));
        }
        self.shield(actor, &ward)
    }
}
