//! Whether a losing behavior is a useful reserve, as a sword is behind a bow, or can never win.

use crate::behavior::Behavior;
use crate::cast::Cast;
use crate::personality::Personality;
use crate::scores::Scored;
use crate::task::{Availability, Purpose};

/// How many distances are tried, evenly spread up to the limit of sight.
const DISTANCES: u32 = 24;

impl Cast {
    /// Whether `loser` could get its turn although `rival` beats it in this think: the rival can
    /// run out or be ruled out, or another value of one input would put the loser ahead.
    #[doc(hidden)]
    pub fn is_in_reserve(&self, personality: &Personality, loser: &Scored, rival: &Scored) -> bool {
        let [Some(losing), Some(winning)] =
            [loser, rival].map(|option| personality.own_behavior(&option.behavior))
        else {
            return true;
        };
        if can_drop_out(personality, winning, losing) {
            return true;
        }
        // Each behavior reads its own weapon, so those values cannot be shared between the two.
        let readings = loser.factors.iter().chain(&rival.factors).flat_map(|it| &it.inputs);
        let readings = readings.map(|reading| (reading.input.as_str(), reading.value));
        let seen: Vec<_> = readings
            .filter(|&(input, value)| value.is_finite() && !is_weapon_setting(input))
            .collect();
        let changes = seen.iter().flat_map(|&(input, value)| {
            other_values(personality, input, value).into_iter().map(move |other| (input, other))
        });
        let can_be_cornered =
            personality.role_of(&rival.behavior).is_some_and(|it| it.purpose == Purpose::Withdraw);
        changes.map(Some).chain([None]).any(|change| {
            let inputs: Vec<_> = seen.iter().copied().chain(change).collect();
            let options = self.score(&personality.name, &inputs).unwrap_or_default().options;
            let [Some(loser), Some(rival)] = [loser, rival]
                .map(|it| options.iter().find(|option| option.behavior == it.behavior))
            else {
                return false;
            };
            let lucky = loser.score * (1.0 + personality.think.noise);
            match loser.score > 0.0 {
                true => rival.score == 0.0 || (loser.rank, lucky) > (rival.rank, rival.score),
                // A behavior that scores only at times, below a withdrawal, is a last stand.
                false => can_be_cornered,
            }
        })
    }
}

fn is_weapon_setting(input: &str) -> bool {
    let key = input.strip_prefix("weapon.");
    key.is_some_and(|key| !["ready", "loaded", "since_used"].contains(&key))
}

fn can_drop_out(personality: &Personality, rival: &Behavior, loser: &Behavior) -> bool {
    let has_ammo = |weapon: usize| personality.weapons[weapon].ammo.is_some();
    let mut phases = 0..personality.phases.len();
    rival.cooldown > 0.0
        || rival.is_guarded
        || rival.needs.ally
        || rival.needs_ammo() && rival.weapon.is_some_and(has_ammo)
        || rival.steps[0].traits.availability == Availability::Seldom
        || phases.any(|phase| loser.is_in_phase(phase) && !rival.is_in_phase(phase))
}

/// Values that an input might well have in another fight.
fn other_values(personality: &Personality, input: &str, value: f64) -> Vec<f64> {
    let (nearest, furthest) = (2.0 * personality.body.radius, personality.senses.sight);
    let distance = |step| nearest + (furthest - nearest) * f64::from(step) / f64::from(DISTANCES);
    match input {
        "target.distance" => (0..=DISTANCES).map(distance).collect(),
        _ if input.ends_with("_share") => vec![0.05, 0.25, 0.5, 0.75, 1.0],
        _ => vec![0.0, 1.0, 10.0, value / 4.0, value / 2.0, 2.0 * value],
    }
}
