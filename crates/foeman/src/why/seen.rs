//! Why an agent saw a target, or did not.

use std::fmt::{self, Display, Formatter};

use foeman_base::AgentId;
use foeman_cast::Short;
use foeman_minds::{Sighting, Unseen};
use foeman_scene::Awareness;
use foeman_text::{Error, Result, quote, suggest};
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::answer::Why;
use super::names::Names;

/// Why one agent saw one target at one moment, or did not. It displays as plain sentences.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WhySeen {
    /// Who looked.
    pub agent: AgentId,
    /// When.
    pub time: f64,
    /// Each factor.
    #[serde(flatten)]
    pub sighting: Sighting,
    #[serde(skip)]
    pub(crate) names: Names,
}

impl WhySeen {
    /// The answer, with names in place of handles.
    pub fn to_json(&self) -> Json {
        let mut answer = json!(self);
        self.names.put_in(&mut answer);
        answer
    }
}

impl Why {
    /// Why the agent saw the body of this name, or did not. An answer from a world or from a
    /// [rerun](crate::Recording::why_by_rerun) has this for every hostile player and each target in mind.
    pub fn seen(&self, target: &str) -> Result<WhySeen> {
        let name = |it: &Sighting| self.names.of(it.target);
        let sighting = *self.sightings.iter().find(|it| name(it) == target).ok_or_else(|| {
            let message = format!(
                "{} is not looking out for {}",
                quote(self.names.of(self.agent)),
                quote(target)
            );
            Error::new(message).with_help(suggest(target, self.sightings.iter().map(name)))
        })?;
        Ok(WhySeen { agent: self.agent, time: self.time, sighting, names: self.names.clone() })
    }
}

impl Display for WhySeen {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let who = format!("At {:.2} s {}", self.time, self.names.of(self.agent));
        write_sighting(f, &who, &self.sighting, &self.names)
    }
}

pub(super) fn write_sighting(
    f: &mut Formatter<'_>,
    who: &str,
    sighting: &Sighting,
    names: &Names,
) -> fmt::Result {
    let Sighting { distance, angle, light, factors, .. } = *sighting;
    let (name, meter) = (names.of(sighting.target), 100.0 * sighting.awareness);
    match sighting.state {
        Awareness::Sure => write!(f, "{who} was sure of {name}")?,
        Awareness::Suspicious => write!(f, "{who} was suspicious of {name} ({meter:.0}%)")?,
        _ => write!(f, "{who} was unaware of {name} ({meter:.0}%)")?,
    }
    let (distance, light) = (Short(distance), 100.0 * light);
    writeln!(
        f,
        ", who was {distance} away, {angle:.0}° from straight ahead, in {light:.0}% light."
    )?;
    let verdict = match (sighting.unseen, sighting.seconds) {
        (Some(Unseen::TooFar), _) => "That is beyond its `sight`.",
        (Some(Unseen::OutOfView), _) => "That is outside its `field_of_view`.",
        (Some(Unseen::Hidden), _) => "Something was in the way.",
        (Some(_), _) => "It cannot see in the dark.",
        _ if sighting.is_touching => "That is within its `touch`, where it is sure at once.",
        (_, Some(seconds)) if seconds > 0.0 => {
            let all = factors.all().map(|(name, value)| format!("{name} {value:.2}")).join(" × ");
            return writeln!(
                f,
                "  Like that it is sure in {seconds:.1} s: its `notice` divided by {all}."
            );
        }
        _ => "Nothing was in the way, and with no `notice` it is sure at once.",
    };
    writeln!(f, "  {verdict}")
}
