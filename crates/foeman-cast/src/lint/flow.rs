//! Reactions that can never fire, and steps that never run.

use foeman_text::quote;

use super::bounds::extent;
use super::{File, Lint};
use crate::behavior::Node;
use crate::personality::{Personality, Reaction, Weapon};
use crate::trigger::Trigger;

pub(super) fn lints(file: File<'_>) -> Vec<Lint> {
    let personality = file.personality;
    let written = file.get(&["on"]).map_or(&[][..], |it| it.one_or_many());
    let reactions = personality.reactions.iter().zip(written).filter_map(|(reaction, written)| {
        let (cause, help) = why_never_fires(personality, reaction)?;
        let message =
            format!("this reaction to {} can never fire: {cause}", quote(reaction.trigger.word()));
        Some(Lint::new("never_fires", written.error(message).with_help(help)))
    });
    let nodes =
        personality.behaviors.iter().flat_map(|it| it.nodes.iter().map(move |node| (it, node)));
    let steps = nodes.filter_map(|(behavior, node)| {
        let cause = why_never_runs(personality, node)?;
        let message = format!("this part of {} never runs: {cause}", quote(&behavior.name));
        let warning = node
            .span
            .as_ref()?
            .error(message)
            .with_help("mend that formula, or take the part away");
        Some(Lint::new("always_skipped", warning))
    });
    reactions.chain(steps).collect()
}

fn why_never_runs(personality: &Personality, node: &Node) -> Option<&'static str> {
    let bounds = |formula| extent(formula, personality, node.weapon);
    let faults = [
        (node.when.iter().any(|it| bounds(it).high <= 0.0), "its `when` is never above 0"),
        (node.require.iter().any(|it| bounds(it).high <= 0.0), "its `require` is never above 0"),
        (node.until.iter().any(|it| bounds(it).low > 0.0), "its `until` is always above 0"),
        (node.score.factors.iter().any(|it| bounds(it).high <= 0.0), "its score is always 0"),
    ];
    faults.into_iter().find(|it| it.0).map(|it| it.1)
}

/// The cause, and what to change.
fn why_never_fires(
    personality: &Personality,
    reaction: &Reaction,
) -> Option<(&'static str, &'static str)> {
    let is_in_phase = |start: usize| {
        reaction.phases.is_empty()
            || reaction.phases.iter().any(|&it| personality.behaviors[start].is_in_phase(it))
    };
    Some(if reaction.chance == 0.0 {
        ("its `chance` is 0", "raise it")
    } else if reaction.when.iter().any(|it| extent(it, personality, None).high <= 0.0) {
        ("its `when` is never above 0", "mend that formula")
    } else if !reaction.start.is_none_or(is_in_phase) {
        ("what it starts belongs to none of its `phases`", "give the two a phase in common")
    } else {
        (
            why_never_happens(personality, reaction)?,
            "react to another event, or add what brings this one about",
        )
    })
}

fn why_never_happens(personality: &Personality, reaction: &Reaction) -> Option<&'static str> {
    use Trigger::*;
    let is_named = |name: &str| reaction.name.as_deref().is_none_or(|it| it == name);
    let steps = || personality.behaviors.iter().flat_map(|it| &it.steps);
    let uses = |test: fn(&Weapon) -> bool| {
        let mut weapons = steps().filter_map(|it| Some(&personality.weapons[it.weapon?]));
        weapons.any(|it| is_named(&it.name) && test(it))
    };
    let mut lines = personality.effects().filter_map(|it| it.line.as_ref());
    let mut sequences = personality.behaviors.iter().filter(|it| it.sequence.is_some());
    let (can_happen, cause) = match reaction.trigger {
        WindUp | Swing | Attack | AttackRefused | HeldFire => {
            (uses(|_| true), "no behavior uses such a weapon")
        }
        Committed => {
            (uses(|it| it.commitment.is_some()), "it uses no such weapon with a `track_until`")
        }
        Reloading => (uses(|it| it.magazine.is_some()), "it uses no such weapon with a `magazine`"),
        StepStarted | StepEnded => {
            (sequences.any(|it| is_named(&it.name)), "no such behavior has steps")
        }
        PhaseChanged => (
            personality.phases.iter().skip(1).any(|it| is_named(&it.name)),
            "it never enters such a phase",
        ),
        Staggered => (personality.flinch.stagger > 0.0, "its `hurt.stagger` is 0"),
        Heard | Alarmed => (personality.senses.hearing > 0.0, "its `senses.hearing` is 0"),
        AllyHurt | AllyDied | AllySaid => {
            (personality.senses.allies > 0.0, "its `senses.allies` is 0")
        }
        Summoned => (personality.summons().next().is_some(), "it summons nobody"),
        Said => (lines.any(|it| is_named(it)), "it never says such a line"),
        _ => return None,
    };
    (!can_happen).then_some(cause)
}
