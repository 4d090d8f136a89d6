//! The portable save format of directors and the game's own squads, readable by later releases. A
//! field may be added, with a default, but none may be renamed or change its meaning.

use std::collections::BTreeSet;

use foeman_base::{AgentId, DirectorId, Rng};
use foeman_cast::{Director, Formation, MarchRules, StoredDirector, limits};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::active::{ActiveDirector, DirectorProgress};
use crate::context::Context;
use crate::directors::Directors;
use crate::squads::{Squad, SquadCommand, Squads};

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedDirectors {
    directors: Vec<SavedDirector>,
    /// Only the game's own: a director forms its squads again.
    squads: Vec<SavedSquad>,
    /// The last handles that were given out.
    directors_added: u32,
    squads_formed: u32,
    spawns_proposed: u64,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedDirector {
    id: u32,
    file: StoredDirector,
    progress: DirectorProgress,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedSquad {
    id: u32,
    name: String,
    /// The leader first.
    members: Vec<u64>,
    formation: Formation,
    spacing: Option<f64>,
    engage: f64,
    marches_to: Option<DVec3>,
    attacks: Option<u64>,
}

impl SavedDirectors {
    /// Each director's handle and file.
    pub fn files(&self) -> impl Iterator<Item = (DirectorId, &StoredDirector)> {
        self.directors.iter().map(|it| (DirectorId::from_bits(it.id), &it.file))
    }

    /// Whether its handles and numbers are ones that a world could have had.
    pub fn is_sound(&self) -> bool {
        let rises_to = |ids: Vec<u32>, last: u32| {
            last < u32::MAX / 2
                && [0].into_iter().chain(ids).chain([last + 1]).is_sorted_by(|a, b| a < b)
        };
        let is_sound = |it: &SavedSquad| {
            let furthest = it.marches_to.map_or(0.0, |at| at.abs().max_element());
            let lengths = [it.engage, it.spacing.unwrap_or(1.0), furthest];
            it.members.len() <= limits::SQUAD
                && it.spacing != Some(0.0)
                && lengths.iter().all(|it| (0.0..=1e12).contains(it))
        };
        rises_to(self.directors.iter().map(|it| it.id).collect(), self.directors_added)
            && rises_to(self.squads.iter().map(|it| it.id).collect(), self.squads_formed)
            && self.squads.iter().all(is_sound)
            && self.directors.len() <= limits::DIRECTORS
            && self.spawns_proposed <= u64::MAX / 2
    }
}

impl SavedSquad {
    fn of(squad: &Squad) -> Self {
        #[rustfmt::skip]
        let Squad {
            id, name, members: _, march_rules: MarchRules { formation, spacing, engage }, task,
            director: _, march: _, is_engaged: _, halted_for: _, leaderless_since: _,
        } = squad;
        Self {
            id: id.to_bits(),
            name: name.to_string(),
            members: squad.members().map(AgentId::to_bits).collect(),
            formation: *formation,
            spacing: *spacing,
            engage: *engage,
            marches_to: if let SquadCommand::March(at) = task { Some(*at) } else { None },
            attacks: if let SquadCommand::Attack(it) = task { Some(it.to_bits()) } else { None },
        }
    }
}

impl Directors {
    /// The patterns name every field, so a new one does not compile until it is either saved or
    /// listed as starting afresh.
    pub fn save(&self) -> SavedDirectors {
        #[rustfmt::skip]
        let Self {
            active, squads: squads @ Squads { all: _, formed }, directors_added, tickets,
            lanes: _, last_beat: _, is_urgent: _, commanded: _, requests: _,
        } = self;
        let director = |active: &ActiveDirector| SavedDirector {
            id: active.id.to_bits(),
            file: StoredDirector::of(&active.director),
            progress: active.progress(),
        };
        SavedDirectors {
            directors: active.iter().map(director).collect(),
            squads: squads.of_the_game().map(SavedSquad::of).collect(),
            directors_added: *directors_added,
            squads_formed: *formed,
            spawns_proposed: *tickets,
        }
    }

    /// `saved` must be sound. `files` holds the compiled directors; any not in it is dropped.
    pub fn restore(
        saved: &SavedDirectors,
        files: &[(DirectorId, Director)],
        random: &mut Rng,
        out: &mut Context<'_>,
    ) -> Self {
        let (mut all, told, scene) =
            (Self { is_urgent: true, ..Self::default() }, out.events.len(), out.scene);
        for SavedDirector { id, progress, .. } in &saved.directors {
            let file = files.iter().find(|file| file.0.to_bits() == *id);
            if let Some((id, file)) = file {
                all.active.push(ActiveDirector::new(*id, file, progress, scene, random.split()));
            }
        }
        for squad in &saved.squads {
            let mut members: Vec<_> =
                squad.members.iter().copied().map(AgentId::from_bits).collect();
            let mut seen = BTreeSet::new();
            members.retain(|&id| scene.has_mind(id) && seen.insert(id));
            if members.is_empty() {
                continue;
            }
            all.squads.formed = squad.id - 1;
            let SavedSquad { formation, spacing, engage, .. } = *squad;
            let rules = MarchRules { formation, spacing, engage };
            let id = all.form_squad((&squad.name).into(), &members, rules, out);
            let target =
                squad.attacks.map(AgentId::from_bits).filter(|&it| scene.living(it).is_some());
            let command =
                squad.marches_to.map(SquadCommand::March).or(target.map(SquadCommand::Attack));
            all.command_squad(id, command.unwrap_or_default(), out.duties);
        }
        // The game was told of these squads when they were first formed.
        out.events.truncate(told);
        (all.directors_added, all.tickets, all.squads.formed) =
            (saved.directors_added, saved.spawns_proposed, saved.squads_formed);
        all
    }

    /// Gives deserialized directors their files, from those of `rebuilt`. False if one is missing.
    pub fn attach_files(&mut self, rebuilt: &Self) -> bool {
        let attach = |active: &mut ActiveDirector| {
            rebuilt.active(active.id).map(|it| active.director = it.director.clone()).is_some()
        };
        self.active.iter_mut().all(attach)
    }

    /// Whether every index and count is in range.
    pub fn is_sound(&self) -> bool {
        self.active.iter().all(ActiveDirector::is_sound)
            && self.squads.all.iter().all(Squad::is_sound)
            && self.directors_added.max(self.squads.formed) < u32::MAX / 2
            && self.tickets < u64::MAX / 2
            && self.last_beat.is_finite()
    }
}
