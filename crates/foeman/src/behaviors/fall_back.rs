//! `fall_back`.

use foeman_text::{Key, Result, Variant};

use super::shared::{RANGE_VARIABILITY, Varied};
use super::{Draft, FINISHED, RUNNING, Task, Turn, failed};
use crate::cast::section::POSITIVE;
use crate::mind::{Actor, Situation, Stage, Travel};
use crate::{Failure, RuledOut};

pub(super) const VARIANT: Variant = Variant {
    name: "fall_back",
    about: "Backs away from a target, facing it, until it is at its range. It fails when cornered, \
            and is ruled out when already about that far.",
    keys: &[Key::new("range", POSITIVE, "How far away it gets.").default("8 m"), RANGE_VARIABILITY],
};

/// It starts only inside this share of its shortest range, so that it never starts and is done.
const WORTH_STARTING: f64 = 0.9;

#[derive(Debug)]
pub(super) struct FallBack {
    range: Varied,
}

pub(super) fn read(draft: &mut Draft<'_, '_>) -> Result<FallBack> {
    draft.need_target();
    Ok(FallBack { range: draft.range()? })
}

impl Task for FallBack {
    fn check(&self, situation: &Situation<'_>) -> Result<(), RuledOut> {
        let is_near = situation.target_distance() < WORTH_STARTING * self.range.at(-1.0);
        if is_near { Ok(()) } else { Err(RuledOut::Needless) }
    }

    fn act(&self, actor: &mut Actor<'_>) -> Turn {
        let target = actor.target()?;
        let short_by = self.range.at(actor.mind.progress.variation) - actor.distance_to(&target);
        if short_by <= 0.0 {
            return FINISHED;
        }
        let travel = match actor.stage() {
            Stage::Begin => Travel::Arrived,
            _ => actor.travel(actor.mind.progress.point, 0.0),
        };
        match travel {
            Travel::Going => {}
            Travel::Arrived => {
                match actor.room_behind(target.at, short_by + 2.0 * actor.me.body.radius)? {
                    Some(point) => actor.set_out(point),
                    None => return failed(Failure::NoPlace),
                }
            }
            ended => return failed(ended.failure()),
        }
        actor.face(target.at);
        RUNNING
    }
}
