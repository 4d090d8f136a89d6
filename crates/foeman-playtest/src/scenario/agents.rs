//! A scenario's `[[agents]]`.

use foeman::{Cast, DVec2, DVec3, Name, Personality, Spawn};
use foeman_text::{Fields, Key, Kind, Result, Span};

use super::{Names, POSITIVE, SECONDS, block::Block, facing, names, size_of_body};
use crate::{
    Stage,
    limits::MAX_AGENTS,
    stage::{PLACE, Place, ROUTE},
};

/// Radii between neighbours in a group: room for another of them to pass between.
const SPACING: f64 = 4.0;

pub(super) const KEYS: &[Key] = &[
    Key::new("name", Kind::Text, "Its name in outputs and cues. A group's members add 0, 1, ...")
        .default("`a0`, `a1`, ..."),
    Key::new("personality", Kind::Text, "The name of a file in the cast, without `.toml`.")
        .default("the cast's only one"),
    Key::new("at", PLACE, "Where it starts. A name places one at each marker of that name.")
        .default("`[0, 0]`"),
    Key::new("facing", Kind::Point, "The direction in which it looks at the start.")
        .default("as its marker, else to its goal, else +X"),
    Key::new("goal", PLACE, "A move order, which outranks its behaviors until it ends."),
    Key::new("route", ROUTE, "The round that its `patrol` behavior walks."),
    Key::new("team", Kind::Text, "Its team.").default("its personality's"),
    Key::new(
        "count",
        Kind::Whole(1, MAX_AGENTS as i64),
        "How many. They stand in a block about `at`, and are sent to one about `goal`.",
    )
    .default("1"),
    Key::new("spacing", POSITIVE, "From centre to centre in a block.").default("4 radii"),
    Key::new("from", SECONDS, "When it appears.").default("0"),
];

/// One agent of a scenario.
#[derive(Clone)]
pub(crate) struct AgentRole {
    pub(crate) name: Name,
    pub(crate) spawn: Spawn,
    pub(crate) goal: Option<DVec3>,
    pub(crate) from: f64,
    pub(crate) written: Span,
}

pub(super) fn read(
    scenario: &Fields,
    stage: &mut Stage,
    cast: &Cast,
    names: &mut Names,
) -> Result<Vec<AgentRole>> {
    let personalities: Vec<&Personality> = cast.personalities().collect();
    let known: Vec<&str> =
        personalities.iter().map(|personality| personality.name().as_str()).collect();
    let mut roles = Vec::new();
    for entry in &scenario.sections("agents")? {
        let personality = personalities[personality(entry, &known)?];
        let members = members(entry, stage, personality, MAX_AGENTS - roles.len())?;
        let route = entry.get("route").map(|route| stage.route(route)).transpose()?;
        let team = entry.get("team").map(names::checked).transpose()?.map(Name::from);
        let (facing, from) = (facing(entry)?, entry.number("from")?.unwrap_or(0.0));
        let named = names.give(entry, members.len(), ("a", roles.len()))?;
        for (name, (Place { at, facing: of_marker }, goal)) in named.into_iter().zip(members) {
            let to_goal = goal.and_then(|to| DVec2::new(to.x - at.x, to.z - at.z).try_normalize());
            let mut spawn = Spawn::new(personality.name(), at)
                .with_facing(facing.or(of_marker).or(to_goal).unwrap_or(DVec2::X))
                .with_route(route.clone().unwrap_or_default());
            spawn.team = team.clone();
            roles.push(AgentRole {
                name,
                spawn,
                goal,
                from,
                written: entry.table().span().clone(),
            });
        }
    }
    Ok(roles)
}

fn personality(entry: &Fields, known: &[&str]) -> Result<usize> {
    match entry.get("personality") {
        Some(name) => name.choice("personality", known),
        None if known.len() == 1 => Ok(0),
        None => Err(entry
            .error("personality", "`personality` is missing, and the cast has several")
            .with_help(foeman_text::suggest("", known))),
    }
}

/// Where each member of one entry starts, and where it is sent.
fn members(
    entry: &Fields,
    stage: &mut Stage,
    personality: &Personality,
    room: usize,
) -> Result<Vec<(Place, Option<DVec3>)>> {
    let origin = || Ok(vec![Place { at: DVec3::ZERO, facing: None }]);
    let centres = entry.get("at").map_or_else(origin, |at| stage.places(at))?;
    let goal = entry.get("goal").map(|goal| stage.place(goal)).transpose()?;
    let each = entry.whole("count")?.unwrap_or(1usize);
    if each.saturating_mul(centres.len()) > room {
        return Err(entry.error("count", format!("the limit is {MAX_AGENTS} agents")));
    }
    // Built here, a surface serves every run of the scenario.
    let surface = stage.level.prepare(size_of_body(personality.body()));
    let surface = surface.map_err(|cause| entry.error("personality", cause.to_string()))?;
    let spacing = entry.number("spacing")?.unwrap_or(SPACING * personality.body().radius);
    let block = Block { surface: stage.level.surface(surface), spacing };
    let spread =
        |key, centre, count| block.about(centre, count).map_err(|why| entry.error(key, why));

    let mut starts = Vec::new();
    for centre in centres {
        starts.extend(spread("at", centre.at, each)?.into_iter().map(|at| Place { at, ..centre }));
    }
    let goals = goal.map(|goal| spread("goal", goal.at, starts.len())).transpose()?;
    let mut goals = goals.into_iter().flatten();
    Ok(starts.into_iter().map(|start| (start, goals.next())).collect())
}
