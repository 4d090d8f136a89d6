//! Directors and squads.

use foeman::view::{DirectorView, SquadView};
use foeman::{Director, DirectorId, Formation, Squad, SquadCommand, SquadId, World};
use godot::prelude::*;
use serde_json::{Value as Json, json};

use super::FoemanCore;
use crate::cast::text_of;
use crate::read::{self, agent, field};
use crate::{Outcome, choose};

fn formation(word: &str) -> Outcome<Formation> {
    use Formation::{Column, Line, Ring, Wedge};
    choose(
        "formation",
        word,
        &[("line", Line), ("wedge", Wedge), ("column", Column), ("ring", Ring)],
    )
}

fn director_id(handle: i64) -> DirectorId {
    DirectorId::from_bits(handle as _)
}

fn squad_id(handle: i64) -> SquadId {
    SquadId::from_bits(handle as _)
}

#[godot_api(secondary)]
impl FoemanCore {
    /// `markers` maps each name to a list of outlines; one of a single corner is a point.
    #[func]
    fn add_director(&self, file: String, content: Variant, markers: Variant) -> i64 {
        self.add(|world| {
            let director = self.compile_director(world, &file, &content, &markers)?;
            Ok(world.add_director(&director)?.to_bits())
        })
    }

    #[func]
    fn set_director(&self, id: i64, file: String, content: Variant, markers: Variant) -> bool {
        self.tell(|world| {
            let director = self.compile_director(world, &file, &content, &markers)?;
            Ok(world.set_director(director_id(id), &director)?)
        })
    }

    /// The `id` and `name` of each.
    #[func]
    fn directors(&self) -> Variant {
        let entry = |it: DirectorView| json!({ "id": it.id(), "name": it.director().name() });
        self.describe(|world| Ok(world.directors().map(entry).collect()))
    }

    #[func]
    fn director(&self, id: i64) -> Variant {
        self.describe(|world| Ok(director(world.director(director_id(id))?)))
    }

    /// `options` may have `name`, `formation`, `spacing` and `engage`.
    #[func]
    fn form_squad(&self, members: PackedInt64Array, options: VarDictionary) -> i64 {
        self.add(|world| {
            let shape = field(&options, "formation", |it| formation(&read::name(it)?))?;
            let mut squad = Squad::of(members.as_slice().iter().copied().map(agent));
            squad.name = field(&options, "name", read::name)?.unwrap_or_default();
            squad.formation = shape.unwrap_or_default();
            squad.spacing = field(&options, "spacing", read::number)?;
            squad.engage = field(&options, "engage", read::number)?;
            Ok(world.form_squad(&squad)?.to_bits())
        })
    }

    /// `aim` is a point to march to, a handle to attack, or null to set it free.
    #[func]
    fn command_squad(&self, id: i64, aim: Variant) -> bool {
        self.tell(|world| {
            let command = match aim.get_type() {
                VariantType::NIL => SquadCommand::Free,
                VariantType::INT => SquadCommand::Attack(agent(aim.to())),
                _ => SquadCommand::March(self.point(&aim)?),
            };
            Ok(world.command_squad(squad_id(id), command)?)
        })
    }

    #[func]
    fn set_formation(&self, id: i64, shape: String) -> bool {
        self.tell(|world| Ok(world.set_formation(squad_id(id), formation(&shape)?)?))
    }

    #[func]
    fn squads(&self) -> Variant {
        let entry = |it: SquadView| json!({ "id": it.id, "name": it.name, "members": it.members, "formation": it.formation });
        self.describe(|world| Ok(world.squads().map(entry).collect()))
    }

    /// What directors and squads ask of an agent.
    #[func]
    fn duty(&self, id: i64) -> Variant {
        self.describe(|world| {
            let duty = world.duty(agent(id));
            Ok(json!({
                "director": duty.director,
                "objective": duty.objective.map(|(name, ..)| name),
                "squad": duty.squad.map(|(squad, _)| squad),
                "command": duty.command.map(|it| it.verb),
                "token": duty.token.map(|(_, kind)| kind),
                "waits_for": duty.waits_for.map(|(_, kind)| kind),
            }))
        })
    }
}

impl FoemanCore {
    fn compile_director(
        &self,
        world: &World,
        file: &str,
        content: &Variant,
        places: &Variant,
    ) -> Outcome<Director> {
        let mut markers = self.markers.clone();
        let outlines = |all: &Variant| read::list(all, |it| read::list(it, |it| self.point(it)));
        for (name, outlines) in read::table(places, outlines)? {
            for corners in outlines.iter().filter(|corners| !corners.is_empty()) {
                let middle = corners.iter().sum::<foeman::DVec3>() / corners.len() as f64;
                markers.add(&name, middle, if corners.len() > 1 { corners } else { &[] });
            }
        }
        Ok(Director::from_text(file, &text_of(file, content)?, world.cast(), &markers)?)
    }
}

fn director(view: DirectorView) -> Json {
    let intensities =
        view.intensities().map(|(player, it)| json!({ "player": player, "intensity": it }));
    let tokens = view.tokens().map(|it| {
        json!({
            "target": it.target, "kind": it.kind, "size": it.size, "holders": it.holders,
            "waiters": it.waiters,
        })
    });
    let herds = view
        .herds()
        .map(|it| json!({ "target": it.target, "members": it.members, "pursuers": it.pursuers }));
    let objectives = view.objectives().map(|it| {
        json!({
            "name": it.name, "subject": it.subject, "at": it.at.to_array(), "radius": it.radius,
            "weight": it.weight, "members": it.members,
        })
    });
    let tactics = view.tactics().map(|it| {
        let members =
            it.members.iter().map(|(agent, role)| json!({ "agent": agent, "role": role }));
        let members: Json = members.collect();
        json!({ "name": it.name, "phase": it.phase, "target": it.target, "members": members })
    });
    json!({
        "name": view.director().name(),
        "is_awake": view.is_awake(),
        "is_finished": view.is_finished(),
        "is_in_wave": view.is_in_wave(),
        "members": view.members(),
        "pace": view.pace(),
        "intensities": intensities.collect::<Json>(),
        "tokens": tokens.collect::<Json>(),
        "herds": herds.collect::<Json>(),
        "objectives": objectives.collect::<Json>(),
        "tactics": tactics.collect::<Json>(),
    })
}
