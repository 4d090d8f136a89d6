//! `[tactics.NAME]`: roles, and the moves that each makes in each phase.

use foeman_text::{Entry, Key, Kind, Result, Source, Table, quote, suggest};

use super::moves::{COMMON, Figure, MOVES, Move};
use crate::cast::section::{NOT_NEGATIVE, POSITIVE, SHARE, Section, TIMES};
use crate::director::input::Input;
use crate::director::reader::{COUNT, FORMULAS, Reader, count};
use crate::director::select::{Selector, who};
use crate::random::Between;
use crate::scoring::Score;
use crate::{Name, limits};

/// The built-in tactics, written as a game's own would be.
pub(in crate::director) const RECIPES: &str = include_str!("recipes.toml");

pub(in crate::director) const KEY: Key = Key::new(
    "tactics",
    Kind::Named(&Kind::Table(TACTIC)),
    "Set pieces. An empty table with a built-in name is that tactic.",
);

pub(in crate::director) const CHOOSING: Key =
    Key::new("choosing", Kind::Table(CHOICE), "How tactics are chosen.");

const CHOICE: &[Key] = &[
    Key::new("at_once", Kind::Whole(0, 64), "How many may run together.").default("1"),
    Key::new("rest", TIMES, "The paced time from the start or end of one to the next.")
        .default("[3, 6] s"),
    Key::new("noise", SHARE, "How far luck scales each score, up or down.").default("0.2"),
];

const SCORE: Key =
    Key::new("score", FORMULAS, "Factors, for each player. The best tactic above 0 starts.")
        .default("`1`");

const TACTIC: &[Key] = &[
    Key::new(
        "extends",
        Kind::Text,
        "The built-in tactic that it starts from. Tables merge key by key.",
    )
    .default("the one of its own name, if any"),
    SCORE,
    Key::new("weight", NOT_NEGATIVE, "Multiplies the score.").default("1"),
    Key::new("cooldown", NOT_NEGATIVE, "From its end until it can be chosen again.")
        .default("15 s"),
    Key::new("within", POSITIVE, "How near the player an agent must be to take part.")
        .default("25 m"),
    Key::new("roles", Kind::Named(&Kind::Table(ROLE)), "The parts to be filled."),
    Key::new("phases", Kind::List(&Kind::Table(PHASE)), "What they do, in order."),
];

const SUITS: Key = Key::new("score", FORMULAS, "Factors of how well an agent suits it.")
    .default("`self.nearness`");

const ROLE: &[Key] = &[
    who("Who can play it."),
    Key::new("count", COUNT, "The fewest that it needs, and the most that it takes.")
        .default("[1, 4]"),
    SUITS,
];

const PHASE: &[Key] = &[
    Key::new("name", Kind::Text, "What events call it.").default("`phase 1`, `phase 2`, ..."),
    Key::new("seconds", TIMES, "The longest that it lasts.").default("5 s"),
    Key::new(
        "until",
        Kind::Choice(&["time", "arrived"]),
        "With `arrived`, it ends when three quarters are in place.",
    )
    .default("`time`"),
    Key::new("when", Kind::Text, "A formula that ends it when above 0."),
    Key::new(
        "moves",
        Kind::Named(&Kind::Either(&[
            Kind::Text,
            Kind::Tagged { tag: "move", common: COMMON, variants: MOVES },
        ])),
        "The move of each role, by name alone or as a table. A role that has none attacks.",
    ),
];

#[derive(Debug)]
pub(super) struct Phase {
    pub(super) name: Name,
    pub(super) seconds: Between,
    pub(super) ends_on_arrival: bool,
    pub(super) when: Option<crate::formula::Formula<Input>>,
    /// One for each role.
    pub(super) moves: Vec<Move>,
}

#[derive(Debug)]
pub(super) struct Role {
    pub(super) name: Name,
    pub(super) who: Selector,
    pub(super) count: [usize; 2],
    pub(super) score: Score<Input>,
}

#[derive(Debug)]
pub(super) struct Tactic {
    pub(super) name: Name,
    pub(super) score: Score<Input>,
    pub(super) weight: f64,
    pub(super) cooldown: f64,
    pub(super) within: f64,
    pub(super) roles: Vec<Role>,
    pub(super) phases: Vec<Phase>,
}

#[derive(Debug)]
pub(in crate::director) struct Rules {
    pub(super) all: Vec<Tactic>,
    pub(super) at_once: usize,
    pub(super) rest: Between,
    pub(super) noise: f64,
}

impl Rules {
    pub(in crate::director) fn read(file: &Section<'_>, reader: &mut Reader<'_>) -> Result<Self> {
        let (choice, recipes) =
            (file.section("choosing")?, Table::parse(&Source::new("(built-in tactics)", RECIPES))?);
        let mut all = Vec::new();
        for entry in file.named("tactics")? {
            let table = with_recipe(entry, &recipes)?;
            let keys = Section::open(&table, TACTIC, file.meter())?;
            all.push(Tactic::read(entry.name(), &keys, recipes.span().source(), reader)?);
        }
        Ok(Self {
            all,
            at_once: choice.whole("at_once")?,
            rest: choice.between("rest")?,
            noise: choice.number("noise")?,
        })
    }
}

fn with_recipe(entry: &Entry, recipes: &Table) -> Result<Table> {
    let (own, names) =
        (entry.value().table()?, recipes.entries().iter().map(Entry::name).collect::<Vec<_>>());
    let recipe = match own.get("extends") {
        Some(name) => recipes.get(names[name.choice("built-in tactic", &names)?]),
        None => recipes.get(entry.name()),
    };
    let Some(recipe) = recipe else {
        return match ["roles", "phases"].into_iter().find(|key| own.get(key).is_none()) {
            Some(key) => {
                own.fields(TACTIC)?;
                let error = entry
                    .span()
                    .error(format!("{} is not built in, and has no `{key}`", quote(entry.name())));
                Err(error.with_help(suggest(entry.name(), names)))
            }
            None => Ok(own.clone()),
        };
    };
    let mut table = recipe.table()?.clone();
    table.merge(own.clone());
    Ok(table)
}

impl Tactic {
    fn read(
        name: &str,
        keys: &Section<'_>,
        recipes: &Source,
        reader: &mut Reader<'_>,
    ) -> Result<Self> {
        let mut roles = Vec::new();
        for entry in keys.at_most("roles", keys.named("roles")?, limits::FACTORS)? {
            let role = keys.inner(entry.value(), ROLE)?;
            let count = count(&role, "count", [1, 4])?;
            if count[1] > limits::SQUAD {
                return Err(role.error("count", format!("a role takes at most {}", limits::SQUAD)));
            }
            let (who, score) =
                (Selector::read(&role, reader)?, reader.score(&role, &SUITS, &["self"])?);
            roles.push(Role { name: entry.name().into(), who, count, score });
        }
        let mut phases = Vec::new();
        for value in keys.at_most("phases", keys.list("phases")?, limits::FACTORS)? {
            phases.push(Phase::read(
                &keys.inner(value, PHASE)?,
                phases.len() + 1,
                &roles,
                recipes,
                reader,
            )?);
        }
        if let Some((key, _)) =
            [("roles", roles.len()), ("phases", phases.len())].iter().find(|it| it.1 == 0)
        {
            return Err(keys.error(key, format!("`{key}` is empty")));
        }
        Ok(Self {
            name: name.into(),
            score: reader.score(keys, &SCORE, &["group"])?,
            weight: keys.number("weight")?,
            cooldown: keys.number("cooldown")?,
            within: keys.number("within")?,
            roles,
            phases,
        })
    }
}

impl Phase {
    fn read(
        keys: &Section<'_>,
        number: usize,
        roles: &[Role],
        recipes: &Source,
        reader: &mut Reader<'_>,
    ) -> Result<Self> {
        let attack = Move {
            figure: Figure::Attack,
            pace: 1.0,
            altitude: None,
            fires: true,
            needs_tokens: true,
        };
        let mut moves = vec![attack; roles.len()];
        for entry in keys.named("moves")? {
            let Some(role) = roles.iter().position(|role| role.name == entry.name()) else {
                let help = suggest(entry.name(), roles.iter().map(|role| &role.name));
                return Err(entry
                    .span()
                    .error(format!("unknown role {}", quote(entry.name())))
                    .with_help(help));
            };
            moves[role] = Move::read(entry.value(), keys, recipes, reader)?;
        }
        Ok(Self {
            name: keys.maybe_name("name")?.unwrap_or_else(|| format!("phase {number}").into()),
            seconds: keys.between("seconds")?,
            ends_on_arrival: keys.choice("until")? == "arrived",
            when: keys.get("when").map(|value| reader.formula(value, &["group"])).transpose()?,
            moves,
        })
    }
}
