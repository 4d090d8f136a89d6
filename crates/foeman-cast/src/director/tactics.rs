//! `[tactics.NAME]`: roles, and the move that each makes in each phase.

use foeman_base::{Interval, Name};
use foeman_text::{
    Amount, Bounds, Distance, Length, List, Located, Named, Result, Seconds, Share, Source, Table,
    Tagged, Times, Whole, describe, keys_of, kinds, meters, quote, read_with, settings, suggest,
};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::goals::Formation;
use super::markers::Places;
use super::reader::{Count, PlanReader, Selector};
use crate::formula::Formula;
use crate::inputs::Input;
use crate::limits;
use crate::score::Score;
use crate::tagged::tagged;
use crate::task::{Pacing, choices};

/// The built-in tactics, written as a game's own would be.
pub(crate) const RECIPES: &str = include_str!("recipes.toml");

kinds! {
    /// Degrees to the right, or to the left if negative.
    Bearing: number, Bounds::between(-180.0, 180.0), "°";
}

choices! {
    PhaseEnd: Time, Arrived;
}

settings! {
    pub struct TacticChoice {
        /// How many may run together.
        at_once: usize as "Whole::<0, 64>" = 1,
        /// The paced time from the start or end of one to the next.
        rest: Interval as "Times" = Interval::new(3.0, 6.0),
        /// How far luck scales each score, up or down.
        noise: f64 as "Share" = 0.2,
    }

    pub struct Tactic {
        #[serde(skip)]
        name: Name,
        /// The built-in tactic that it starts from. Tables merge key by key. Default: the one of its own
        /// name, if any.
        extends: Option<Name>,
        /// Factors, for each player. The best tactic above 0 starts.
        score: Score = Score::of(&["1"]),
        /// Multiplies the score.
        weight: f64 as "Amount" = 1.0,
        /// From its end until it can be chosen again.
        cooldown: f64 as "Seconds" = 15.0,
        /// How near the player an agent must be to take part.
        within: f64 as "Length" = meters(25.0),
        /// The parts to be filled.
        roles: Named<TacticRole, { limits::FACTORS }>,
        /// What they do, in order.
        phases: List<TacticPhase, { limits::FACTORS }>,
    }

    pub struct TacticRole {
        /// Who can play it. Default: anyone.
        who: Selector,
        /// The fewest that it needs, and the most that it takes.
        count: Located<Count> = Count { low: 1, high: 4 }.into(),
        /// Factors of how well an agent suits it.
        score: Score = Score::of(&["self.nearness"]),
    }

    pub struct TacticPhase {
        /// What events call it. Default: `phase 1`, `phase 2` and so on.
        name: Name,
        /// The longest that it lasts.
        seconds: Interval as "Times" = Interval::new(5.0, 5.0),
        /// With `arrived`, it ends when three quarters are in place.
        until: PhaseEnd,
        /// A formula that ends it when above 0.
        when: Option<Formula<Input>>,
        /// The move of each role, by name alone or as a table. A role that has none attacks.
        moves: Named<RoleMove>,
        /// One move for each role.
        #[serde(skip)]
        by_role: Vec<RoleMove>,
    }

    pub struct MoveKeys {
        /// One of the moves below.
        r#move: Option<Located<Name>>,
        /// The share of top speed to use.
        pace: f64 as "Pacing" = 1.0,
        /// The height at which flyers do it. Default: by move.
        altitude: Option<f64> as "Distance",
        /// Whether they attack what comes in reach on the way.
        fires: bool = true,
        /// With `false`, they need no attack tokens.
        tokens: bool = true,
    }

    /// They fight the player in their own ways.
    pub struct Fight {}

    /// They keep still, facing the player.
    pub struct Hold {}

    /// They come together, on their own side of the player or at a given place.
    pub struct Gather {
        /// How far from the player.
        distance: f64 as "Length" = meters(8.0),
        /// Where, instead.
        at: Places,
    }

    /// They come together further from the player, out of its sight if they can.
    pub struct Regroup {
        /// How far they go.
        distance: f64 as "Length" = meters(10.0),
    }

    /// They circle the point where they last gathered, or else their own middle.
    pub struct Mill {
        /// The widest of their circles.
        radius: f64 as "Length" = meters(2.5),
    }

    /// They rush straight past the player. Flyers go over it and come down.
    pub struct Dart {
        /// How far past. With 0 they dive at the player itself.
        beyond: f64 as "Distance" = meters(4.0),
        /// How far above its cruising height a flyer passes.
        rise: f64 as "Distance" = meters(2.0),
    }

    /// They go round the player to one side.
    pub struct Flank {
        /// How far round from where the tactic came from; 180 is behind.
        angle: f64 as "Bearing" = 90.0,
        /// How far from the player.
        distance: f64 as "Length" = meters(5.0),
    }

    /// They spread evenly round the player.
    pub struct Surround {
        /// How far from it.
        distance: f64 as "Length" = meters(4.0),
    }

    /// They march on the player in formation.
    pub struct Advance {
        /// Its shape, where there is room.
        formation: Formation,
        /// From one member to the next. Default: four radii of the widest.
        spacing: Option<f64> as "Length",
        /// How near they come.
        distance: f64 as "Length" = meters(5.0),
    }

    /// They are asked for a behavior of their own, which may be of the game's own type. Its score can
    /// read `command.asks`.
    pub struct Perform {
        /// Its name or type.
        #[serde(alias = "behaviour")]
        #[schemars(extend("aliases" = ["behaviour"]))]
        behavior: Option<Located<Name>>,
    }
}

tagged! {
    /// A kind of move, with its own keys.
    Maneuver: Fight "attack", Hold "hold", Gather "gather", Regroup "retreat", Mill "mill", Dart "dart",
        Flank "flank", Surround "surround", Advance "advance", Perform "perform"
}

#[derive(Clone, Debug)]
pub struct RoleMove {
    pub keys: MoveKeys,
    pub maneuver: Maneuver,
}

/// A name alone stands for a table with only that `move`.
impl<'de> Deserialize<'de> for RoleMove {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        read_with(input, |value| {
            let blank = Table::parse(&Source::new("", ""))?;
            let table = if value.is_text() { &blank } else { value.table()? };
            let missing =
                || value.error("`move` is missing").with_help(suggest("", Maneuver::WORDS));
            let name =
                table.get("move").or(value.is_text().then_some(value)).ok_or_else(missing)?;
            let index = name.choice("move", Maneuver::WORDS)?;
            let maneuver = Maneuver::read(index, table, keys_of::<MoveKeys>())?;
            match maneuver {
                Maneuver::Perform(Perform { behavior: None }) => {
                    Err(value.error("`behavior` is missing"))
                }
                _ => Ok(Self { keys: table.read_part()?, maneuver }),
            }
        })
    }
}

describe!(RoleMove, |all| {
    let common = vec![all.subschema_for::<MoveKeys>()];
    let table = Tagged { tag: "move", common, variants: Maneuver::schemas(all) }.schema();
    json!({ "anyOf": [{ "type": "string" }, table] })
});

/// A tactic as it is written, before it is merged over a built-in one.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct TacticTable(Table);

describe!(TacticTable, |all| json!(all.subschema_for::<Tactic>()));

impl Tactic {
    pub(super) fn read(
        TacticTable(own): TacticTable,
        name: Located<Name>,
        reader: &mut PlanReader<'_>,
    ) -> Result<Self> {
        let table = with_recipe(own, &name)?;
        let mut tactic = Self { name: name.value, ..table.read()? };
        for (key, count) in [("roles", tactic.roles.len()), ("phases", tactic.phases.len())] {
            if let Some(value) = table.get(key).filter(|_| count == 0) {
                return Err(value.error(format!("`{key}` is empty")));
            }
        }
        for (_, role) in &mut tactic.roles.0 {
            if role.count.high > limits::SQUAD {
                return Err(role.count.error(format!("a role takes at most {}", limits::SQUAD)));
            }
            reader.check(&role.who)?;
            reader.resolver.link(&mut role.score.factors, &["self"])?;
        }
        for (index, phase) in tactic.phases.0.iter_mut().enumerate() {
            phase.link(index + 1, &tactic.roles.names(), reader)?;
        }
        reader.resolver.link(&mut tactic.score.factors, &["group"])?;
        Ok(tactic)
    }
}

fn with_recipe(own: Table, name: &Located<Name>) -> Result<Table> {
    let recipes = Table::parse(&Source::new("(built-in tactics)", RECIPES))?;
    let names: Vec<_> = recipes.entries().iter().map(foeman_text::Entry::name).collect();
    let parent = own.get("extends").map(|it| it.choice("built-in tactic", &names)).transpose()?;
    if let Some(recipe) = recipes.get(parent.map_or(name, |index| names[index])) {
        let mut table = recipe.table()?.clone();
        table.merge(own);
        return Ok(table);
    }
    own.check_keys(keys_of::<Tactic>())?;
    let Some(key) = ["roles", "phases"].into_iter().find(|key| own.get(key).is_none()) else {
        return Ok(own);
    };
    let error = name.error(format!("{} is not built in, and has no `{key}`", quote(name)));
    Err(error.with_help(suggest(name, names)))
}

impl TacticPhase {
    fn link(&mut self, number: usize, roles: &[Name], reader: &mut PlanReader<'_>) -> Result<()> {
        if self.name.is_empty() {
            self.name = format!("phase {number}").into();
        }
        self.by_role =
            vec![
                RoleMove { keys: MoveKeys::default(), maneuver: Maneuver::Fight(Fight {}) };
                roles.len()
            ];
        for (role, mut given) in std::mem::take(&mut self.moves.0) {
            match &mut given.maneuver {
                Maneuver::Gather(gather) => reader.find_one(&mut gather.at)?,
                Maneuver::Perform(Perform { behavior: Some(name) }) => {
                    reader.check_behavior(name)?
                }
                _ => {}
            }
            self.by_role[role.choice("role", roles)?] = given;
        }
        reader.resolver.link(&mut self.when, &["group"])
    }
}
