//! The keys of a personality file, and compiling them.

use foeman_base::Name;
use foeman_text::{
    List, Located, Named, Positive, Result, Section, Table, Value, keys_of, settings,
};

use super::Personality;
use super::body::{AccessKeys, BodyKeys, FlightKeys, GaitKeys, JumpKeys, MovementKeys};
use super::reaction::{Reaction, ReactionTable};
use super::tables::{
    Attitude, CommandKeys, FallbackKeys, Flinch, LootKeys, Phase, PhaseKeys, Senses, StandingKeys,
    Start, Think, Voice,
};
use super::weapon::{Weapon, WeaponKeys};
use crate::assets::Assets;
use crate::behavior::{BUILT_IN, Behavior, BehaviorReader, BehaviorTable, Routine};
use crate::behavior_types::Task;
use crate::clip::Clip;
use crate::effects::{Assignments, link_changes};
use crate::geometry::cone_cosine;
use crate::inputs::FileKind;
use crate::limits;
use crate::resolver::{Curves, Resolver};
use crate::symbols::SymbolTable;

/// The health of a personality that states none.
const DEFAULT_HEALTH: f64 = 100.0;

settings! {
    pub(crate) struct PersonalityFile {
        /// The personality that this one starts from. Tables merge key by key; any other value replaces
        /// the parent's.
        #[allow(dead_code, reason = "inheritance has been applied before this is read")]
        extends: Option<Name>,
        /// Inherited keys to take away first, such as `behaviors.shoot`.
        #[allow(dead_code, reason = "inheritance has been applied before this is read")]
        remove: List<Name>,
        /// It is only there to be extended, and may be incomplete.
        #[allow(dead_code, reason = "a template is not read further")]
        template: bool,
        /// What it is, for others to read as `target.is.TAG` and `ally.is.TAG`.
        tags: List<Name>,
        /// Its side. Agents of one team are allies.
        team: Name = "enemies".into(),
        /// The teams that it takes for targets. Default: every other team.
        hostile_to: Option<List<Name>>,
        /// Any names, read as `self.NAME` and `target.NAME`. An agent that lacks one reads 0.
        /// Default: `health = 100`.
        stats: Named<f64>,
        /// Stats that drift, each with a formula for what is added in a second. Health stays between 0 and
        /// its full.
        per_second: Assignments,
        /// Numbers that it holds about each target, such as a grudge, read as `target.attitude.NAME`. They
        /// start at 0, and outlast its memory of where the target is.
        attitudes: Named<Attitude, { limits::FACTORS }>,
        /// Its size and right of way.
        body: BodyKeys,
        /// Its limits, and how it finds its way.
        movement: MovementKeys,
        /// Makes it fly. Default: it walks.
        flight: Option<FlightKeys>,
        /// Has a walker [find its own ways](movers.md) up, down and across. Default: it takes only the
        /// links that the game places.
        jump: Option<JumpKeys>,
        /// Makes its clips drive its movement (root motion).
        gait: Option<GaitKeys>,
        /// The doors, links and ground that it can use.
        access: AccessKeys,
        /// What it notices and remembers.
        senses: Senses,
        /// How often and how steadily it decides.
        think: Think,
        /// Starts it in another place for each seed.
        start: Start,
        /// How it takes a blow.
        hurt: Flinch,
        /// Its weapons.
        weapons: Named<Section<WeaponKeys>>,
        /// What it may choose to do. Default: none: it only follows orders.
        #[schemars(extend("aliases" = ["behaviours"]))]
        behaviors: Named<BehaviorTable>,
        /// Steps or whole behaviors under a name, for `routine`. Those of the cast's `_routines.toml` are
        /// added.
        routines: Named<Routine>,
        /// Its reactions to events, which run in the order written.
        on: List<ReactionTable, { limits::ENTRIES }>,
        /// How it shares out spoken lines with its allies.
        voice: Voice,
        /// How it takes commands from a director or a squad.
        commands: CommandKeys,
        /// What it takes of a wave's `budget`.
        cost: f64 as "Positive" = 1.0,
        /// Dresses the built-in `(puzzled)` and `(wary)`.
        fallback: FallbackKeys,
        /// What it plays between blows.
        standing: StandingKeys,
        /// Stages of a fight, in order. It moves to the last whose `when` holds, and never back.
        phases: List<Located<PhaseKeys>, { limits::ENTRIES }>,
        /// Response curves as `[x, y]` points, which formulas call by name.
        curves: Curves,
        /// Its animation clips.
        clips: Named<Clip>,
        assets: Assets,
        /// What it may leave when it dies.
        drops: List<Located<LootKeys>, { limits::ENTRIES }>,
    }
}

impl Personality {
    /// None for a template.
    pub(crate) fn read(name: &Name, table: &Table, symbols: &SymbolTable) -> Result<Option<Self>> {
        if table.get("template").map_or(Ok(false), Value::flag)? {
            return table.check_keys(keys_of::<PersonalityFile>()).map(|()| None);
        }
        let mut file: PersonalityFile = table.read()?;
        let mut resolver = Resolver::new(symbols, FileKind::Personality);
        resolver.behaviors = file.behaviors.names();
        resolver.attitudes = file.attitudes.names();
        resolver.add_curves(&file.curves)?;
        let (weapons, clips, routines) = (file.weapons.names(), &file.clips, &file.routines);
        let compensate = file.think.compensate;
        let mut reader =
            BehaviorReader { resolver, weapons, phases: Vec::new(), clips, routines, compensate };
        let phases =
            file.phases.iter().map(|keys| Phase::read(keys, &mut reader)).collect::<Result<_>>()?;
        let behaviors = file.behaviors.iter().map(|(name, table)| reader.behavior(name, table));
        let mut behaviors = behaviors.collect::<Result<Vec<_>>>()?;
        let reactions = file.on.iter().map(|table| Reaction::read(table, &mut reader));
        let reactions = reactions.collect::<Result<Vec<_>>>()?;
        let known = ("stat", &symbols.stats[..]);
        let per_second = link_changes(file.per_second, known, &mut reader.resolver, &["target"])?;
        if behaviors.is_empty() && !(reactions.is_empty() && per_second.is_empty()) {
            behaviors.push(reader.standing_by());
        }
        let resting = behaviors.iter().filter(|it| it.sequence.is_none()).flat_map(|it| &it.steps);
        let resting = resting.filter(|it| matches!(it.task, Task::Idle(_) | Task::Guard(_)));
        let usual = resting.map(|it| &it.animations).find(|clips| !clips.is_empty()).cloned();
        let standing_clips = file.standing.animations.as_ref().map(|it| it.resolve(clips));
        let ([obey, wary, puzzled], CommandKeys { mut score, animations, assets }) =
            (BUILT_IN, file.commands);
        reader.resolver.link(&mut score.factors, &[])?;
        score.compensate = compensate;
        let obeying = reader.built_in(obey, &animations, &assets);
        behaviors.push(Behavior { score, weight: 1.0, rank: 0, ..obeying });
        let FallbackKeys { animations, assets } = &file.fallback;
        behaviors.extend([wary, puzzled].map(|it| reader.built_in(it, animations, assets)));

        let (mut body, gait_clips) =
            (file.body.compile(&file.movement), file.gait.map(|it| it.compile()));
        body.gait = gait_clips.as_ref().map(|it| it.0);
        body.flight = file.flight.map(|it| it.compile(&symbols.vocabulary)).transpose()?;
        body.jump = file.jump.and_then(|it| it.compile(body.limits.forward));
        body.access = file.access.compile(&symbols.vocabulary)?;
        file.senses.view_cosine = cone_cosine(file.senses.field_of_view);
        file.hurt.clips = file.hurt.animations.resolve(clips);
        let drops =
            file.drops.iter().map(|it| Ok((it.require(&it.item, "item")?.clone(), it.chance)));
        let weapons = file.weapons.0.into_iter();
        let weapons =
            weapons.map(|(name, keys)| Weapon::read(name.value, keys, clips, &mut reader.resolver));
        let weapons = weapons.collect::<Result<_>>()?;
        if file.body.crouch.is_some_and(|crouch| crouch >= body.height) {
            let written = table.get("body").and_then(|it| it.table().ok()?.get("crouch"));
            let span = written.map_or(table.span(), Value::span);
            return Err(
                span.error(format!("`crouch` must be less than the `height` of {}", body.height))
            );
        }
        Ok(Some(Self {
            name: name.clone(),
            tags: file.tags.0.into(),
            team: file.team,
            hostile_to: file.hostile_to.map(|teams| teams.0),
            stats: stats(file.stats)?,
            body,
            gait_clips: gait_clips.map(|it| it.1),
            senses: file.senses,
            think: file.think,
            start: file.start,
            flinch: file.hurt,
            standing_clips: standing_clips.or(usual).unwrap_or_default(),
            crouch: file.body.crouch,
            weapons,
            triggers: reactions.iter().map(|it| it.trigger).collect(),
            reactions,
            per_second,
            attitudes: file.attitudes.0.into_iter().map(|(name, it)| (name.value, it)).collect(),
            voice: file.voice,
            behaviors,
            phases,
            cost: file.cost,
            drops: drops.collect::<Result<_>>()?,
            assets: file.assets,
            words: reader.resolver.words,
            watched: reader.resolver.watched,
        }))
    }
}

fn stats(written: Named<f64>) -> Result<Vec<(Name, f64)>> {
    // A stat may shadow any other built-in input, but nearly every formula needs this one.
    if let Some((name, _)) = written.iter().find(|(name, _)| name.value == "distance") {
        let error = name.error("`distance` is an input that foeman works out");
        return Err(error.with_help("give the stat another name, such as `base_distance`"));
    }
    let mut stats: Vec<_> =
        written.0.into_iter().map(|(name, value)| (name.value, value)).collect();
    if stats.iter().all(|(name, _)| name != "health") {
        stats.insert(0, ("health".into(), DEFAULT_HEALTH));
    }
    Ok(stats)
}
