//! What agents think, sense and plan, in the terms of the replay page.

use foeman::{AgentId, Cause, Event, Issuer, Movement, Scored, Scores, Shape, Thought, World};

use super::Actors;
use crate::replay::{Choice, Decision, Factor, Insight, Replay};

pub(super) fn film_thought(replay: &mut Replay, tick: u64, thought: &Thought, actors: &Actors) {
    if let Some(&actor) = actors.get(&thought.agent) {
        replay.decide(tick, actor, &decision(&thought.scores, actors));
    }
}

pub(super) fn film_insights(replay: &mut Replay, tick: u64, world: &World, actors: &Actors) {
    if !replay.wants_insights(tick) {
        return;
    }
    for id in world.agents() {
        if let (Ok(shapes), Some(&actor)) = (world.shapes(id), actors.get(&id)) {
            let is_gradual =
                matches!(world.personality_of(id), Ok(Some(kind)) if kind.senses.notice > 0.0);
            let alertness = is_gradual.then(|| world.alertness(id));
            let name = |id| actors.get(&id).map_or("", |&it| replay.name_of(it)).to_owned();
            let command = command(world, id, name);
            replay.set_insight(
                tick,
                actor,
                Insight { alertness, command, ..insight(shapes, actors) },
            );
        }
    }
}

pub(super) fn film_step(replay: &mut Replay, tick: u64, event: &Event, actors: &Actors) {
    let (agent, step) = match event {
        Event::StepStarted { agent, step, kind, .. } => (agent, Some((*step, kind.as_str()))),
        Event::BehaviorEnded { agent, .. } => (agent, None),
        _ => return,
    };
    if let Some(&actor) = actors.get(agent) {
        replay.set_step(tick, actor, step);
    }
}

/// What an agent is told to do and by whom, and the reason.
fn command(world: &World, id: AgentId, name: impl Fn(AgentId) -> String) -> Option<[String; 2]> {
    let command = world.duty(id).command?;
    let by = match command.by {
        Issuer::Squad(_) => "its squad".to_owned(),
        other => other.to_string(),
    };
    Some([format!("{}, from {by}", command.verb.words()), command.reason.describe(name)])
}

/// The behavior by which an agent obeys has one name for every command, so it is called by the command.
pub(super) fn behavior<'a>(name: Option<&'a str>, id: AgentId, world: Option<&World>) -> &'a str {
    let command =
        world.filter(|_| name == Some("(command)")).and_then(|world| world.duty(id).command);
    command.map_or(name.unwrap_or_default(), |command| command.verb.words())
}

/// What holds a body up or is unusual about it, and whose name completes that.
pub(super) fn status(
    movement: Movement,
    id: AgentId,
    world: Option<&World>,
) -> (&'static str, Option<AgentId>) {
    let words = match (movement, movement.other()) {
        (Movement::Waiting { .. }, Some(_)) => "waiting for",
        (Movement::Waiting { .. }, None) => "waiting",
        (Movement::Yielding { .. }, Some(_)) => "making way for",
        (Movement::Yielding { .. }, None) => "making way",
        (Movement::Blocked { .. }, Some(_)) => "blocked by",
        (Movement::Blocked { .. }, None) => "blocked",
        (Movement::Returning, _) => "going back to its place",
        (Movement::Unreachable, _) => "cannot get there",
        (Movement::OnLink, _) => "on a link",
        (Movement::InAir, _) => "in the air",
        (Movement::AwaitingPlatform, _) => "waiting for a platform",
        (Movement::OffMesh, _) => "off the floor",
        _ if world.is_some_and(|it| it.is_crouched(id)) => "crouched",
        _ if world.is_some_and(|it| it.is_far(id)) => "far from every player",
        _ => "",
    };
    (words, movement.other())
}

fn decision<'a>(scores: &'a Scores, actors: &Actors) -> Decision<'a> {
    Decision {
        options: scores.options.iter().map(|option| choice(option, actors)).collect(),
        winner: scores.winner.as_deref().unwrap_or_default(),
        held: scores.held.map(|held| held.to_string()).unwrap_or_default(),
    }
}

fn choice<'a>(option: &'a Scored, actors: &Actors) -> Choice<'a> {
    let factor = |factor: &'a foeman::Factor| Factor {
        formula: &factor.formula,
        value: factor.value,
        inputs: factor.inputs.iter().map(|reading| (&*reading.input, reading.value)).collect(),
    };
    Choice {
        behavior: &option.behavior,
        target: option.target.or(option.ally).and_then(|id| actors.get(&id).copied()),
        score: option.score,
        rank: option.rank,
        weight: option.weight,
        noise: option.noise,
        momentum: option.momentum,
        ruled_out: option.ruled_out.map(|why| why.to_string()).unwrap_or_default(),
        factors: option.factors.iter().map(factor).collect(),
    }
}

fn insight(shapes: Vec<Shape>, actors: &Actors) -> Insight {
    let mut insight = Insight::default();
    for shape in shapes {
        match shape {
            Shape::Sight { range, field_of_view, .. } => {
                (insight.sight, insight.field_of_view) = (range, field_of_view);
            }
            Shape::Target { agent, at, visible, .. } => {
                let supposed_at = (!visible).then_some(at);
                insight.known.extend(actors.get(&agent).map(|&who| (who, supposed_at)));
            }
            // The first point is the body, which would make the route new at every tick.
            Shape::Route { points, .. } => insight.route.extend(points.into_iter().skip(1)),
            Shape::Claim { points, half_width, .. } => {
                insight.claims.push(points);
                insight.claim_reach = half_width;
            }
            Shape::Whisker { to, touches, .. } => insight.whiskers.push((to, touches)),
            Shape::Place { at, .. } => insight.places.push((at, "reserved")),
            Shape::Noise { at, cause, .. } => insight.places.push((at, word_for(cause))),
            Shape::Unsearched { points, spacing, .. } => {
                insight.unsearched = Some((points, spacing))
            }
            _ => {}
        }
    }
    insight
}

fn word_for(cause: Cause) -> &'static str {
    match cause {
        Cause::Glimpse => "glimpse",
        Cause::Evidence => "evidence",
        Cause::Wound => "ally hurt",
        Cause::Alarm => "alarm",
        _ => "noise",
    }
}
