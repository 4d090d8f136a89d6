//! The part of a save with which a world goes on bit for bit: its raw working state. It holds a
//! key, the [shape](Audit::shape) of the state, and the state.
//!
//! Only the build that wrote the state reads it, so it is in postcard, which names no field and
//! compiles to a fraction of the code that MessagePack's reader takes.

use std::borrow::Cow;

use foeman_base::{AgentId, Audit, Decoded, Rng, digest, mix, require};
use foeman_cast::fingerprint;
use foeman_crowd::Crowd;
use foeman_director::Directors;
use foeman_minds::Minds;
use foeman_nav::Level;
use foeman_scene::{Agents, Conduct, Duties, Evidence, Lighting, Objects, Scene, SightLine, Teams};
use serde::{Deserialize, Serialize};

use super::check;
use crate::sim::{Counters, Simulation};

/// Tells apart builds of one version that play differently. Raise it when the fixture test says.
const PLAY: u64 = 7;

/// Declares [`State`] from the fields of the scene and of the simulation that it holds.
macro_rules! state {
    (scene { $($shared:ident: $table:ty),* } $($own:ident: $kind:ty),*) => {
        /// Borrowed when it is written, and owned when it is read.
        #[derive(Serialize, Deserialize)]
        struct State<'a> {
            $($shared: Cow<'a, $table>,)*
            $($own: Cow<'a, $kind>,)*
        }

        impl<'a> State<'a> {
            /// Every field is named, so that one which is added must be given a place.
            fn of(sim: &'a Simulation) -> Self {
                let Simulation {
                    scene: Scene {
                        $($shared,)*
                        // Other parts have these exactly.
                        level: _, game: _, game_sight: _, now: _, cast: _,
                        targets: _, answer_log: _,
                    },
                    $($own,)*
                    settings: _, orders_given: _, blueprints: _, absent: _, // And these.
                    events: _, thoughts: _, added_or_renamed: _, buffers: _,
                } = sim;
                Self { $($shared: Cow::Borrowed($shared),)* $($own: Cow::Borrowed($own),)* }
            }

            fn move_into(self, sim: &mut Simulation) {
                $(sim.scene.$shared = self.$shared.into_owned();)*
                $(sim.$own = self.$own.into_owned();)*
            }
        }
    };
}

state! {
    scene { crowd: Crowd, agents: Agents, teams: Teams, objects: Objects, conduct: Conduct,
            lighting: Lighting, evidence: Evidence }
    minds: Minds, directors: Directors, duties: Duties, random: Rng, held_up: [AgentId],
    sight_lines: [SightLine], counters: Counters
}

/// Equal only for the same release and the same cast.
fn key(cast: u64) -> [u8; 8] {
    mix(mix(digest(env!("CARGO_PKG_VERSION").as_bytes()), PLAY), cast).to_le_bytes()
}

/// None if the state would fail its load checks, which is a bug. The document is then used.
pub(super) fn write(sim: &Simulation) -> Option<Vec<u8>> {
    let (state, level) = (State::of(sim), &sim.scene.level);
    let (audit, bytes) = level.storing_spots(|| (Audit::of(&state), postcard::to_allocvec(&state)));
    let bytes = bytes.expect("every list in the state knows its length");
    let checked = require(!audit.has_wild_numbers, "number").and_then(|()| check::tables(sim));
    debug_assert_eq!(checked, Ok(()), "it could not be loaded");
    checked.ok().map(|()| {
        [&key(fingerprint(&sim.scene.cast))[..], &audit.shape.to_le_bytes(), &bytes].concat()
    })
}

/// None if it is for another release, other structs or another cast.
pub(super) fn read(
    bytes: &[u8],
    made_with: u64,
    rebuilt: &Simulation,
    level: Level,
) -> Decoded<Option<Simulation>> {
    let decode = || {
        let (shape, bytes) = bytes.strip_prefix(&key(made_with))?.split_first_chunk()?;
        let (state, []) = postcard::take_from_bytes::<State<'_>>(bytes).ok()? else { return None };
        let audit = Audit::of(&state);
        (audit.shape.to_le_bytes() == *shape).then_some((state, audit))
    };
    let Some((state, audit)) = level.storing_spots(decode) else { return Ok(None) };
    require(!audit.has_wild_numbers, "number")?;
    let mut sim = Simulation::new(level, rebuilt.scene.cast.clone(), rebuilt.settings.clone());
    (sim.scene.game, sim.scene.now) = (rebuilt.scene.game.clone(), rebuilt.scene.now);
    (sim.orders_given, sim.absent) = (rebuilt.orders_given, rebuilt.absent.clone());
    state.move_into(&mut sim);
    require(sim.directors.attach_files(&rebuilt.directors), "director")?;
    check::tables(&sim)?;
    sim.minds.reindex(&sim.scene);
    Ok(Some(sim))
}
