//! Who has spoken lately, so that a squad does not say everything at once.

use foeman_base::Name;
use foeman_cast::Voice;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::claims::Claimant;
use crate::clock::is_due;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Speech(Vec<Spoken>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Spoken {
    line: Name,
    at: DVec3,
    team: u8,
    /// Until when nothing may be said nearby, and until when this line may not.
    silences_until: f64,
    stale_until: f64,
}

impl Speech {
    /// Whether a line may be spoken now, in which case it is taken to be.
    pub fn admit(&mut self, line: &Name, by: Claimant, voice: &Voice, now: f64) -> bool {
        self.0.retain(|it| !is_due(it.silences_until.max(it.stale_until), now));
        let forbids = |it: &Spoken| {
            it.team == by.team
                && it.at.distance(by.at) <= by.neighbourhood
                && (!is_due(it.silences_until, now) || it.line == *line)
        };
        let may_speak = !self.0.iter().any(forbids);
        if may_speak {
            let (silences_until, stale_until) = (now + voice.pause, now + voice.repeat_after);
            self.0.push(Spoken {
                line: line.clone(),
                at: by.at,
                team: by.team,
                silences_until,
                stale_until,
            });
        }
        may_speak
    }
}
