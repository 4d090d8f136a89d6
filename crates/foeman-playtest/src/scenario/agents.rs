//! A scenario's `[[agents]]`.

use foeman::crowd::{CrowdError, Space};
use foeman::{Cast, DVec2, DVec3, Name, Personality, Spawn};
use foeman_text::{Located, Result, Section, Span, Whole, settings, suggest};

use super::{Names, block::Block};
use crate::format::{Facing, Label, Length, Seconds};
use crate::limits::MAX_AGENTS;
use crate::stage::{Place, PlaceRef, RouteRef, Stage};

/// Radii between neighbours in a group: room for another of them to pass between.
const SPACING: f64 = 4.0;

type Count = Whole<1, { MAX_AGENTS as i64 }>;

settings! {
    pub(super) struct AgentKeys {
        /// Its name in outputs and cues. A group's members add 0, 1, ...
        /// Default: `a0`, `a1` and so on.
        name: Option<Label>,
        /// The name of a file in the cast, without `.toml`. Default: the cast's only one.
        personality: Option<Located<foeman_base::Name>>,
        /// Where it starts. A name places one at each marker of that name. Default: `[0, 0]`.
        at: Option<PlaceRef>,
        /// The direction in which it looks at the start.
        /// Default: as its marker, else to its goal, else +X.
        facing: Option<Facing>,
        /// A move order, which outranks its behaviors until it ends.
        goal: Option<PlaceRef>,
        /// The round that its `patrol` behavior walks.
        route: Option<RouteRef>,
        /// Its team. Default: its personality's.
        team: Option<Label>,
        /// How many. They stand in a block about `at`, and are sent to one about `goal`.
        count: usize as "Count" = 1,
        /// From centre to centre in a block. Default: 4 radii.
        spacing: Option<f64> as "Length",
        /// When it appears.
        from: f64 as "Seconds",
    }
}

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
    entries: &[Section<AgentKeys>],
    stage: &mut Stage,
    cast: &Cast,
    names: &mut Names,
) -> Result<Vec<AgentRole>> {
    let personalities: Vec<&Personality> = cast.personalities().collect();
    let known: Vec<&str> =
        personalities.iter().map(|personality| personality.name().as_str()).collect();
    let mut roles = Vec::new();
    for entry in entries {
        let personality = personalities[personality(entry, &known)?];
        let members = members(entry, stage, personality, MAX_AGENTS - roles.len())?;
        let route = stage.route(entry.route.as_ref())?;
        let facing = entry.facing.map(|facing| facing.0);
        let named = names.give(entry, entry.name.as_ref(), members.len(), ("a", roles.len()))?;
        for (name, (Place { at, facing: of_marker }, goal)) in named.into_iter().zip(members) {
            let to_goal = goal.and_then(|to| DVec2::new(to.x - at.x, to.z - at.z).try_normalize());
            let mut spawn = Spawn::new(personality.name(), at)
                .with_facing(facing.or(of_marker).or(to_goal).unwrap_or(DVec2::X))
                .with_route(route.clone());
            spawn.team = entry.team.as_ref().map(Label::name);
            let written = entry.span().clone();
            roles.push(AgentRole { name, spawn, goal, from: entry.from, written });
        }
    }
    Ok(roles)
}

fn personality(entry: &Section<AgentKeys>, known: &[&str]) -> Result<usize> {
    match &entry.personality {
        Some(name) => name.choice("personality", known),
        None if known.len() == 1 => Ok(0),
        None => Err(entry
            .error("personality", "`personality` is missing, and the cast has several")
            .with_help(suggest("", known))),
    }
}

/// Where each member of one entry starts, and where it is sent.
fn members(
    entry: &Section<AgentKeys>,
    stage: &mut Stage,
    personality: &Personality,
    agents_left: usize,
) -> Result<Vec<(Place, Option<DVec3>)>> {
    let origin = || Ok(vec![Place { at: DVec3::ZERO, facing: None }]);
    let centres = entry.at.as_ref().map_or_else(origin, |at| stage.places(at))?;
    let goal = entry.goal.as_ref().map(|goal| stage.place(goal)).transpose()?;
    if entry.count.saturating_mul(centres.len()) > agents_left {
        return Err(entry.error("count", format!("the limit is {MAX_AGENTS} agents")));
    }
    // The surface is built here so that every run of the scenario shares it.
    let refused = |cause: CrowdError| entry.error("personality", cause.to_string());
    if let Space::Surface(size) = personality.body().space(&stage.level).map_err(refused)? {
        stage.level.prepare(size).map_err(|cause| refused(cause.into()))?;
    }
    let space = personality.body().space(&stage.level).map_err(refused)?;
    let spacing = entry.spacing.unwrap_or(SPACING * personality.body().radius);
    let block = Block { level: &stage.level, space, spacing };
    let spread =
        |key, centre, count| block.about(centre, count).map_err(|why| entry.error(key, why));

    let mut starts = Vec::new();
    for centre in centres {
        let places = spread("at", centre.at, entry.count)?;
        starts.extend(places.into_iter().map(|at| Place { at, ..centre }));
    }
    let goals = goal.map(|goal| spread("goal", goal.at, starts.len())).transpose()?;
    let mut goals = goals.into_iter().flatten();
    Ok(starts.into_iter().map(|start| (start, goals.next())).collect())
}
