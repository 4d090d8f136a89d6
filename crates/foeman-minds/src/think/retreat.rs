//! Prevents loops of approaching a target and retreating again, as a wounded fighter or a guard on
//! a leash would. An agent remembers which behavior last took it away from a target. Before it sets
//! out towards that target again, it predicts what it would choose on arriving.

use foeman_cast::{Behavior, Personality, RuledOut, Setback, Stack, flat, level, towards};
use foeman_nav::plane::closest_share;
use foeman_scene::{Event, Known, Scene};
use glam::DVec3;

use crate::behaviors::logic;
use crate::me::Me;
use crate::mind::{Choice, Focus, Mind, Retreat};
use crate::situation::Situation;

/// An agent is leaving a target when it moves away at this share of its top speed.
const LEAVING: f64 = 0.25;
/// In radii. `CAME_BACK`: how far towards the target counts as returning. `GOES_NOWHERE`: a shorter
/// approach is ignored. `STAYED`: a target that has moved less has stayed in place.
const CAME_BACK: f64 = 3.0;
const GOES_NOWHERE: f64 = 2.0;
const STAYED: f64 = 8.0;
/// Seconds that a retreat discourages returning, times its repeats up to `LONGEST`.
const HEEDED_FOR: f64 = 30.0;
const LONGEST: u32 = 4;
/// A loop that prediction has not stopped after two rounds is broken by a wait of this many
/// seconds, which doubles with each further round up to `LONGEST` times.
const FIRST_WAIT: f64 = 4.0;

impl Retreat {
    fn is_binding(&self, now: f64) -> bool {
        now < self.time + HEEDED_FOR * f64::from(self.times.min(LONGEST))
    }

    fn is_remembered(&self, now: f64) -> bool {
        self.is_binding(now - HEEDED_FOR)
    }

    /// Whether the agent has come back by its own choice and been turned away again. A command
    /// that brought it back shows nothing about its own behaviors.
    fn has_looped(&self, personality: &Personality) -> bool {
        self.times > 1 && self.looped_by != Some(Choice::obeying(personality))
    }

    fn threat_at(&self, mind: &Mind, now: f64) -> DVec3 {
        mind.memory.get(self.from).map_or(self.from_at, |known| known.position(now))
    }
}

impl Mind {
    /// At each think: notes whether the running behavior leads away from a target, or back to it.
    pub(crate) fn review_retreat(&mut self, me: &Me<'_>, now: f64, events: &mut Vec<Event>) {
        self.troubles
            .retreat
            .take_if(|it| !it.is_remembered(now) && self.memory.get(it.from).is_none());
        let Some(choice) = self.action.map(|action| action.choice) else { return };
        let (here, behavior) = (me.body.at, &me.personality.behaviors[choice.behavior]);
        let beaten = self.left.and_then(|left| left.choice.focus.target);
        let is_own = choice.behavior < me.personality.own_behaviors().len();
        let target = choice.focus.target.or(beaten).filter(|_| is_own && !behavior.approaches);
        // A second way of retreating starts where the agent was brought back to, and is not to blame.
        let may_be_to_blame = |it: &Retreat| it.came_back_by.is_none() || target.is_none();
        if let Some(retreat) = self.troubles.retreat.filter(may_be_to_blame) {
            let back = towards(retreat.got_to, retreat.threat_at(self, now), me.body.facing);
            if choice != retreat.by
                && flat(here - retreat.got_to).dot(back) > CAME_BACK * me.body.radius
            {
                self.troubles.retreat = Some(Retreat { came_back_by: Some(choice), ..retreat });
            }
        }
        let Some(known) = target.and_then(|target| self.memory.get(target)) else { return };
        let (from, from_at, is_seen) = (known.agent, known.position(now), known.visible);
        let leaving = flat(me.body.velocity).dot(towards(from_at, here, me.body.facing));
        if leaving <= LEAVING * behavior.steps[0].pace * me.personality.body.limits.forward {
            return;
        }
        let mut retreat = Retreat {
            by: choice,
            from,
            from_at,
            time: now,
            got_to: here,
            times: 1,
            loops: 0,
            came_back_by: None,
            looped_by: None,
        };
        match self.troubles.retreat.filter(|it| it.from == from && it.is_remembered(now)) {
            Some(last @ Retreat { came_back_by: None, .. }) => {
                retreat = Retreat { from_at, got_to: here, ..last };
            }
            Some(last @ Retreat { came_back_by: Some(returning), .. }) => {
                (retreat.times, retreat.looped_by) =
                    (last.times.saturating_add(1), Some(returning));
                if is_seen || last.from_at.distance(from_at) < STAYED * me.body.radius {
                    retreat.loops = last.loops.saturating_add(1);
                    self.note_setback(me, returning, Setback::Looping, now, events);
                }
            }
            None => {}
        }
        self.troubles.retreat = Some(retreat);
    }
}

impl Situation<'_> {
    /// Whether the option would only take the agent back to where it would retreat again.
    pub(crate) fn would_turn_back(&self, behavior: &Behavior) -> bool {
        let Self { scene, me, mind, choice, .. } = *self;
        let Some(retreat) =
            mind.troubles.retreat.as_ref().filter(|it| it.by.behavior != choice.behavior)
        else {
            return false;
        };
        let goal = behavior.steps.iter().find_map(|step| logic(&step.task).destination(self, step));
        let living =
            scene.living(retreat.from).filter(|_| scene.can_target(me.agent, retreat.from));
        let (Some(goal), Some((agent, body))) = (goal, living) else { return false };
        let (here, threat) = (me.body.at, retreat.threat_at(mind, scene.now));
        let nearest = here.lerp(goal, closest_share(flat(here), flat(goal), flat(threat)));
        if flat(nearest - here).length() < GOES_NOWHERE * me.body.radius {
            return false;
        }
        let wait = FIRST_WAIT * f64::from(1 << retreat.loops.saturating_sub(2).min(LONGEST));
        if retreat.loops >= 2
            && retreat.looped_by == Some(choice)
            && scene.now < retreat.time + wait
        {
            return true;
        }
        let remembered = mind.memory.get(retreat.from).copied();
        let known = remembered.unwrap_or(Known::seen(retreat.from, agent, &body, scene.now));
        let seen = Known {
            at: threat,
            velocity: DVec3::ZERO,
            visible: true,
            lost: false,
            known_at: scene.now,
            ..known
        };
        let foresight = Prediction { scene, mind, target: &seen, retreat };
        let is_binding = retreat.is_binding(scene.now);
        let has_cause = is_binding && retreat.has_looped(me.personality)
            || (is_binding || remembered.is_some()) && foresight.is_only_far_enough(me);
        // Keep the predicted position outside the target's body.
        let gap = (known.radius + me.body.radius).max(flat(nearest - threat).length());
        let there =
            (threat + level(towards(threat, nearest, -me.body.facing) * gap)).with_y(nearest.y);
        has_cause && foresight.is_turned_back_at(&me.as_if_at(there, threat), choice)
    }
}

/// A think at another place, with the target that the agent retreated from in sight.
struct Prediction<'a> {
    scene: &'a Scene,
    mind: &'a Mind,
    target: &'a Known,
    retreat: &'a Retreat,
}

impl Prediction<'_> {
    /// The rank and total of an option that scores, and whether its type could start.
    fn weigh(&self, me: &Me<'_>, choice: Choice) -> Option<((i32, f64), Result<(), RuledOut>)> {
        let behavior = &me.personality.behaviors[choice.behavior];
        let mut situation = Situation::new(self.scene, me, self.mind, choice);
        if choice.focus.target == Some(self.target.agent) {
            situation = situation.assuming(self.target);
        }
        situation.skips_place_search = true;
        let product = behavior.score.above(0.0, &situation, &mut Stack::default());
        let total = product * behavior.weight * self.mind.noise(me.personality, choice.behavior);
        (total > 0.0 && behavior.is_in_phase(self.mind.phase))
            .then(|| ((behavior.rank, total), situation.check_start(behavior)))
    }

    /// Whether the retreating behavior still scores, and ended only for being far enough away.
    fn is_only_far_enough(&self, me: &Me<'_>) -> bool {
        self.weigh(me, self.retreat.by).is_some_and(|(_, start)| start == Err(RuledOut::Needless))
    }

    fn is_turned_back_at(&self, me: &Me<'_>, option: Choice) -> bool {
        let (behaviors, by) = (me.personality.own_behaviors(), self.retreat.by);
        // A cooldown may leave a chance to attack, until a second try has shown that it does not.
        let is_sure =
            behaviors[by.behavior].cooldown == 0.0 || self.retreat.has_looped(me.personality);
        let turning = self.weigh(me, by).filter(|_| is_sure);
        let Some((to_beat, Ok(()))) = turning else { return false };
        let rivals = behaviors.iter().enumerate().filter_map(|(index, behavior)| {
            let target = behavior.needs.target.then_some(self.target.agent);
            let plain = Choice { behavior: index, focus: Focus { target, ..Focus::default() } };
            let is_plain = !behavior.needs.ally && !behavior.needs.object && index != by.behavior;
            (index == option.behavior).then_some(option).or(is_plain.then_some(plain))
        });
        !rivals
            .filter_map(|rival| self.weigh(me, rival))
            .any(|(merit, start)| start.is_ok() && merit > to_beat)
    }
}
