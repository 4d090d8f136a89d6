//! `take_cover`.

use foeman_text::{Key, Result, Variant};

use super::shared::{FROM, PLACE_RADIUS, PLACES, place_score};
use super::{Draft, FINISHED, RUNNING, Task, Turn};
use crate::RuledOut;
use crate::mind::{Actor, Situation};
use crate::places::{PlaceSearch, Purpose};

pub(super) const PLACE_SCORE: Key =
    place_score("`0.1 + 0.9 * place.nearness`, `0.6 + 0.4 * place.away`");

pub(super) const VARIANT: Variant = Variant {
    name: "take_cover",
    about: "Reserves a place that the threat cannot see, runs there and stays. At each think it \
            moves if the place is exposed, or another beats it by more than the momentum.",
    keys: &[FROM, PLACE_RADIUS, PLACES, PLACE_SCORE],
};

#[derive(Debug)]
pub(super) struct TakeCover {
    places: PlaceSearch,
    ends_there: bool,
}

pub(super) fn read(draft: &mut Draft<'_, '_>) -> Result<TakeCover> {
    let threat = draft.anchor("from")?;
    let places = draft.places(Purpose::Cover, threat, PLACE_SCORE)?;
    Ok(TakeCover { places, ends_there: draft.must_end })
}

impl Task for TakeCover {
    fn check(&self, situation: &Situation<'_>) -> Result<(), RuledOut> {
        self.places.check(situation)
    }

    fn act(&self, actor: &mut Actor<'_>) -> Turn {
        let Ok(threat) = actor.situation().locate(self.places.threat) else { return FINISHED };
        let Some(place) = actor.hold_place(&self.places)? else { return RUNNING };
        if actor.reach_place(place.at)? {
            if self.ends_there {
                return FINISHED;
            }
            actor.face(threat);
        }
        RUNNING
    }
}
