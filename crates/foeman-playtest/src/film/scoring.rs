//! A cast's ways of scoring, in the terms of the replay page.

use foeman::Cast;
use foeman_cast::{Formula, NEVER, ValueRange};
use foeman_text::Value;

use crate::replay::{Replay, Scoring};

pub(super) fn film(replay: &mut Replay, tick: u64, cast: &Cast) {
    for (personality, written) in cast.as_written() {
        let mut scoring = Scoring {
            curves: written.get("curves").map(Value::to_json).unwrap_or_default(),
            compensates: personality.think.compensate,
            ..Scoring::default()
        };
        for behavior in &personality.behaviors {
            let factors = &behavior.score.factors;
            scoring.behaviors.insert(behavior.name.to_string(), (factors.len(), behavior.weapon));
            let inputs = factors.iter().flat_map(Formula::inputs);
            scoring
                .ranges
                .extend(inputs.map(|(name, it)| (name.to_string(), bounds(it.info().range))));
        }
        replay.set_scoring(tick, personality.name(), scoring);
    }
}

fn bounds(range: ValueRange) -> (f64, f64, bool) {
    match range {
        ValueRange::Flag => (0.0, 1.0, true),
        ValueRange::Share => (0.0, 1.0, false),
        ValueRange::Count => (0.0, NEVER, true),
        ValueRange::Angle => (0.0, 180.0, false),
        ValueRange::Signed => (-NEVER, NEVER, false),
        ValueRange::Amount | ValueRange::Stat => (0.0, NEVER, false),
    }
}
