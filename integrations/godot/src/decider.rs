//! Turns: deciding on demand, with no world.

use foeman::{Decider, Decision, Move};
use godot::prelude::*;
use serde_json::json;

use crate::cast::FoemanCast;
use crate::{logged, read, write};

/// One side of a turn-based game: a personality with its stats and its history.
#[derive(GodotClass)]
#[class(no_init)]
pub(crate) struct FoemanDecider {
    decider: Decider,
    offered: Vec<Move>,
    last: Option<Decision>,
}

impl FoemanDecider {
    fn of(decider: Decider) -> Gd<Self> {
        Gd::from_object(Self { decider, offered: Vec::new(), last: None })
    }
}

#[godot_api]
impl FoemanDecider {
    /// One that has taken no turn. The seed decides its noise.
    #[func]
    fn create(cast: Gd<FoemanCast>, personality: String, seed: i64) -> Option<Gd<Self>> {
        logged(|| {
            Ok(Self::of(Decider::new(&cast.bind().cast, &personality, seed.cast_unsigned())?))
        })
    }

    /// Goes on from the text of `save`, with a cast that may have been edited since.
    #[func]
    fn from_save(cast: Gd<FoemanCast>, save: String) -> Option<Gd<Self>> {
        logged(|| Ok(Self::of(Decider::load(&cast.bind().cast, &save)?)))
    }

    /// Adds a move to the coming turn. `inputs` maps names such as `move.damage` to numbers.
    #[func]
    fn offer(&mut self, behavior: String, label: String, inputs: Variant) -> bool {
        let inputs = logged(|| read::table(&inputs, read::number));
        let offer = Move::new(behavior).with_label(label);
        let offer =
            inputs.map(|all| all.into_iter().fold(offer, |it, (name, value)| it.with(name, value)));
        offer.map(|offer| self.offered.push(offer)).is_some()
    }

    /// Takes a turn, and gives the index of the move chosen among those offered, or -1 if none scores
    /// or the turn is refused. The offers are used up.
    #[func]
    fn decide(&mut self) -> i64 {
        self.last = logged(|| Ok(self.decider.decide(&std::mem::take(&mut self.offered))?));
        self.last.as_ref().and_then(|it| it.chosen).map_or(-1, |index| index as i64)
    }

    /// The last turn with every factor, in sentences.
    #[func]
    fn why(&self) -> String {
        self.last.as_ref().map(Decision::to_string).unwrap_or_default()
    }

    /// The same as data.
    #[func]
    fn why_data(&self) -> Variant {
        write::plain(&json!(self.last))
    }

    #[func]
    fn get_stat(&self, name: String) -> f64 {
        logged(|| Ok(self.decider.stat(&name)?)).unwrap_or_default()
    }

    #[func]
    fn set_stat(&mut self, name: String, value: f64) -> bool {
        logged(|| Ok(self.decider.set_stat(&name, value)?)).is_some()
    }

    /// All that it keeps between turns.
    #[func]
    fn save(&self) -> String {
        self.decider.save()
    }
}
