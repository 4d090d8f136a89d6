//! Behaviors that cannot win, scores that nobody can follow, and minds that need a target.

use foeman_text::quote;

use super::bounds::extent;
use super::{File, Lint};
use crate::behavior::{Behavior, Needs};
use crate::formula::{Extent, Formula, as_factor};
use crate::inputs::Input;
use crate::personality::Personality;
use crate::task::{Availability, Traits};

/// Beyond these, the effect of changing one number can no longer be foreseen.
const MOST_FACTORS: usize = 7;
const MOST_OPERATIONS: usize = 16;

pub(super) fn lints(file: File<'_>) -> Vec<Lint> {
    let behaviors = file.personality.own_behaviors();
    let each = behaviors.iter().flat_map(|it| [never_wins(file, it), intricate(file, it)]);
    each.chain([needs_a_target(file)]).flatten().collect()
}

fn never_wins(file: File<'_>, behavior: &Behavior) -> Option<Lint> {
    let (personality, name) = (file.personality, quote(&behavior.name));
    let is_it = |start: usize| personality.behaviors[start].name == behavior.name;
    if personality.reactions.iter().any(|it| it.start.is_some_and(is_it)) {
        return None;
    }
    let (message, help) = if product(personality, behavior, &[]).high == 0.0 {
        let help = "look for a factor that is never above 0";
        (format!("{name} can never win: its score is always 0"), help)
    } else {
        // In a turn, the game may not offer the rival.
        let mut rivals = personality.own_behaviors().iter().filter(|_| !takes_turns(personality));
        let rival = quote(&rivals.find(|rival| always_beats(personality, rival, behavior))?.name);
        let help =
            "raise this score, or give the other a factor that is sometimes low, or a `cooldown`";
        (format!("{name} can never win: {rival} always outscores it, even with noise"), help)
    };
    Some(file.lint("never_wins", &["behaviors", &behavior.name, "score"], message, help))
}

fn always_beats(personality: &Personality, rival: &Behavior, behavior: &Behavior) -> bool {
    if !is_open_whenever(personality, rival, behavior) || rival.name == behavior.name {
        return false;
    }
    let shared = shared_factors(rival, behavior);
    let (least, most) =
        (product(personality, rival, &shared).low, product(personality, behavior, &shared).high);
    let noise = personality.think.noise;
    let outscores = rival.rank == behavior.rank && least * (1.0 - noise) > most * (1.0 + noise);
    least > 0.0 && (rival.rank > behavior.rank || outscores)
}

/// Whether nothing but its score can keep the rival from being chosen when the behavior could be.
fn is_open_whenever(personality: &Personality, rival: &Behavior, behavior: &Behavior) -> bool {
    let weapon = |of: &Behavior| of.weapon.map(|index| &personality.weapons[index]);
    let reach = |of: &Behavior| weapon(of).map_or(0.0, |weapon| weapon.range);
    let is = |test: fn(&Traits) -> bool| {
        rival.sequence.is_none() && !rival.is_guarded && rival.any_step(test)
    };
    let fails_alike = rival.kind == behavior.kind
        && is(|it| it.holds_range)
        && weapon(rival).is_none_or(|weapon| weapon.ammo.is_none())
        && reach(rival) >= reach(behavior);
    let needs = Needs { target: rival.needs.target && behavior.needs.target, ..Needs::default() };
    (is(|it| it.availability == Availability::Always) || fails_alike)
        && rival.needs == needs
        && rival.cooldown == 0.0
        && (0..personality.phases.len())
            .all(|it| rival.is_in_phase(it) || !behavior.is_in_phase(it))
}

/// Factors that have the same value in both scores, and so decide nothing between them.
fn shared_factors<'a>(one: &'a Behavior, other: &Behavior) -> Vec<&'a str> {
    let times =
        |of: &Behavior, text: &str| of.score.factors.iter().filter(|it| it.text() == text).count();
    let is_shared = |text: &&str| {
        times(one, text) == times(other, text)
            && !text.contains("history.")
            && (one.weapon == other.weapon || !text.contains("weapon."))
    };
    let are_plain = !one.score.compensate && !other.score.compensate;
    let texts = one.score.factors.iter().map(|factor| factor.text().as_str());
    texts.filter(|_| are_plain).filter(is_shared).collect()
}

/// Bounds on the product of a behavior's weight and its factors, leaving out those in `but`.
fn product(personality: &Personality, behavior: &Behavior, but: &[&str]) -> Extent {
    let factors = behavior.score.factors.iter().filter(|it| !but.contains(&it.text().as_str()));
    let extents = factors.map(|factor| extent(factor, personality, behavior.weapon));
    let counted = |value| behavior.score.compensated(as_factor(value));
    extents.fold(Extent::around([behavior.weight]), |all, it| Extent {
        low: all.low * counted(it.low),
        high: all.high * counted(it.high),
    })
}

fn intricate(file: File<'_>, behavior: &Behavior) -> Option<Lint> {
    let path = ["behaviors", &behavior.name, "score"];
    let written = file.get(&path)?.one_or_many().len();
    let operations = behavior.score.factors.iter().take(written).map(Formula::operations).max()?;
    let what = match (written > MOST_FACTORS, operations > MOST_OPERATIONS) {
        (true, _) => format!("{written} factors"),
        (_, true) => format!("a formula of {operations} operations"),
        _ => return None,
    };
    let message = format!("the score of {} has {what}, too many to tune", quote(&behavior.name));
    let help = "keep what changes the choice; a `rank` or a curve may replace the rest";
    Some(file.lint("intricate_score", &path, message, help))
}

fn needs_a_target(file: File<'_>) -> Option<Lint> {
    let behaviors = file.personality.own_behaviors();
    let is_dressed = file.get(&["fallback"]).is_some();
    let is_lost = !behaviors.is_empty()
        && behaviors.iter().all(|it| it.needs.target)
        && !is_dressed
        && !takes_turns(file.personality);
    let message =
        format!("{} has nothing to do until it has a target", quote(&file.personality.name));
    let help = "add a low-scoring `idle`, `wander`, `patrol` or `guard`";
    is_lost.then(|| file.lint("needs_a_target", &["behaviors"], message, help))
}

fn takes_turns(personality: &Personality) -> bool {
    let factors = personality.behaviors.iter().flat_map(|it| &it.score.factors);
    factors.flat_map(Formula::inputs).any(|it| matches!(it.1, Input::OfMove(_)))
}
