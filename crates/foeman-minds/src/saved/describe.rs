//! Converts a mind to its saved form. Each pattern here names every field, so a new one does not
//! compile until it is either saved or listed as starting afresh.

use foeman_base::{AgentId, ObjectId};
use foeman_cast::{Personality, Task};
use foeman_scene::{AgentView, Known, Loadout, WeaponState};

use super::{SavedAction, SavedMind, SavedPatrol, SavedTarget, SavedWeapon, saved_moment};
use crate::mind::{
    Action, Choice, Extras, FailureRecord, Focus, Frame, Frames, GameReply, HeldAttitudes, Memory,
    Mind, Progress, Stage,
};

impl SavedMind {
    pub(crate) fn of(mind: &Mind, me: &AgentView<'_>, now: f64) -> Self {
        #[rustfmt::skip]
        let Mind {
            phase, action, memory, progress, ended_at, troubles, alarmed_at, actions_asked, patrol_leg, extras,
                wary_since,
            agent: _, next_think: _, next_act: _, next_look: _, random: _, noise_seed: _, locomotion: _, want: _,
            left: _, restless_until: _, blocked_at: _,
            clip_ends_at: _, is_gesturing: _, is_standing: _, is_at_station: _,
        } = mind;
        let Memory {
            targets,
            suspicions,
            disturbances,
            stats: _,
            dangers: _,
            looked_as_far_as: _,
            misses: _,
            pursuit: _,
        } = &**memory;
        let (Loadout { weapons: states, swing, free_at: _ }, kind) = (me.loadout(), me.personality);
        let history = kind.behaviors.iter().enumerate().filter_map(|(index, behavior)| {
            let FailureRecord { failed_at, failures, failed_on: _, failure: _, was_cut_off: _ } =
                *troubles.failures.of(index);
            let [ended, failed] = [ended_at[index], failed_at].map(saved_moment);
            ended.or(failed).map(|_| (behavior.name.to_string(), (ended, failed, failures.into())))
        });
        let weapons = kind
            .weapons
            .iter()
            .zip(states)
            .map(|(weapon, state)| (weapon.name.to_string(), SavedWeapon::of(state)));
        let Extras { fired_at, attitudes, frames, found, drifted_at: _ } =
            extras.as_deref().cloned().unwrap_or_default();
        let reactions = fired_at.iter().zip(&kind.reactions).enumerate();
        let reactions = reactions.filter_map(|(index, (&time, it))| {
            Some((index, it.trigger.word().into(), saved_moment(time)?))
        });
        let attitudes = attitudes.into_iter().map(|HeldAttitudes { target, time, values }| {
            (
                target.to_bits(),
                time,
                kind.attitudes.iter().map(|it| it.0.to_string()).zip(values).collect(),
            )
        });
        let wind_up = swing.filter(|swing| swing.blows == 0);
        Self {
            phase: kind.phases.get(*phase).map(|phase| phase.name.to_string()),
            action: action.map(|it| SavedAction::of(it, (progress, &frames), kind)),
            wind_up: wind_up
                .map(|it| (kind.weapons[it.weapon].name.to_string(), it.target.to_bits())),
            targets: targets.iter().map(SavedTarget::of).collect(),
            noise: disturbances.first().map(|it| (it.at, it.time)),
            disturbances: disturbances
                .all()
                .iter()
                .map(|it| (it.cause, it.at, it.time, it.weight))
                .collect(),
            suspicions: suspicions
                .iter()
                .map(|it| (it.target.to_bits(), it.level(now), it.at, it.is_suspicious))
                .collect(),
            found,
            wary_since: saved_moment(*wary_since),
            alarmed_at: saved_moment(*alarmed_at),
            history: history.collect(),
            weapons: weapons.collect(),
            actions_asked: *actions_asked,
            patrol_leg: *patrol_leg,
            reactions: reactions.collect(),
            attitudes: attitudes.collect(),
        }
    }
}

impl SavedWeapon {
    fn of(state: &WeaponState) -> Self {
        let WeaponState {
            spent,
            spent_since_reload,
            used_at,
            ready_at,
            reloaded_at,
            ammo: _,
            magazine: _,
        } = *state;
        let [used_at, ready_at, reloaded_at] = [used_at, ready_at, reloaded_at].map(saved_moment);
        Self { spent, spent_since_reload, used_at, ready_at, reloaded_at }
    }
}

impl SavedTarget {
    fn of(known: &Known) -> Self {
        #[rustfmt::skip]
        let Known {
            agent, at, known_at, visible, lost, hurt_me_at, seen_since,
            velocity: _, heading: _, facing: _, speed: _, radius: _, height: _, health_share: _,
        } = *known;
        Self {
            id: agent.to_bits(),
            at,
            known_at,
            visible,
            lost,
            hurt_me_at: saved_moment(hurt_me_at),
            seen_since: saved_moment(seen_since).filter(|_| visible),
        }
    }
}

impl SavedAction {
    fn of(action: Action, (progress, frames): (&Progress, &Frames), kind: &Personality) -> Self {
        #[rustfmt::skip]
        let Action {
            choice: Choice { behavior, focus: Focus { target, ally, object } },
            started_at, product, deadline: ends_at, step, is_step_running, ending, has_begun, is_reaction,
            has_attacked: _, has_skipped: _,
        } = action;
        #[rustfmt::skip]
        let Progress {
            stage, game_reply, deadline, point, count, until,
            hold: _, is_place_stale: _, has_place: _, is_swooping: _, has_asked: _, is_claim_refused: _,
            is_closing: _, is_sentry: _, refusal: _, misses: _, blanks: _, refusals: _, is_missing: _, attacks: _,
            variation: _, side: _, sleeps_until: _, since: _, anchor: _, gaze: _, next_glance: _,
            watches_until: _, stalled_since: _, puzzled_since: _, foe: _,
        } = *progress;
        let behavior = &kind.behaviors[behavior];
        let is_patrolling =
            matches!(behavior.steps[step].task, Task::Patrol(_)) && stage != Stage::Begin;
        let depth = behavior.nodes[behavior.steps[step].node].depth;
        let frames = frames.iter().take(if behavior.has_flow && has_begun { depth + 1 } else { 0 });
        let pauses_until = (stage == Stage::Waiting).then_some(until);
        Self {
            behavior: behavior.name.to_string(),
            target: target.map(AgentId::to_bits),
            ally: ally.map(AgentId::to_bits),
            object: object.map(ObjectId::to_bits),
            started_at,
            score: product,
            step,
            is_step_open: is_step_running && behavior.sequence.is_some(),
            asked: if let GameReply::Asked(serial) = game_reply { Some(serial) } else { None },
            is_over: ending.is_some(),
            is_new: !has_begun,
            is_reaction,
            groups: frames
                .map(|&Frame { rounds, tried, deadline }| (rounds, tried, deadline))
                .collect(),
            ends_at: saved_moment(ends_at),
            step_ends_at: saved_moment(deadline).filter(|_| is_step_running),
            patrol: is_patrolling.then_some(SavedPatrol { point, legs_begun: count, pauses_until }),
        }
    }
}
