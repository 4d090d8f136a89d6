//! Brings stragglers back to a place near the players, while no player can see either end.

use foeman_base::{AgentId, Rng};
use foeman_cast::{Personality, RecycleRules, flat, level, locate, sunflower, turned};
use foeman_scene::{Act, AgentView, Reason, Scene, TargetState, is_clear_of, is_due};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::context::Context;
use crate::inputs::DirectorInputs;
use crate::objectives::Objectives;
use crate::spawning::{HiddenPoints, concealment};

/// Seconds between rounds.
const EVERY: f64 = 0.5;
/// A straggler is brought to within this share of `beyond`, so that it is not one again at once.
const WELL_WITHIN: f64 = 0.8;
/// The most stragglers that one round tries to move, and the places tried round each point.
const MOST_TRIED: usize = 32;
const MOST_PLACES: usize = 12;
/// Points that are tried just beyond the players' `view`.
const BEARINGS: u32 = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Recycling {
    next_round: f64,
    /// How many it may move, which grows at the `rate`.
    allowance: f64,
}

/// One round's search for places.
struct Round<'a> {
    inputs: DirectorInputs<'a>,
    rules: &'a RecycleRules,
    /// For each personality: the points that it could go to, the best first.
    points: Vec<(usize, Vec<DVec3>)>,
    taken: Vec<(&'a Personality, DVec3)>,
}

impl Recycling {
    /// Visits each agent that is to be moved, with where to.
    pub(crate) fn update(
        &mut self,
        (inputs, objectives): (DirectorInputs<'_>, &Objectives),
        random: &mut Rng,
        out: &mut Context<'_>,
        mut relocate: impl FnMut(AgentId, DVec3),
    ) -> Option<()> {
        let (rules, scene) = (inputs.plan.recycle.as_ref()?, inputs.scene);
        (inputs.blackboard.is_awake && is_due(self.next_round, scene.now)).then_some(())?;
        self.next_round = scene.now + EVERY;
        self.allowance = (self.allowance + rules.rate * EVERY).min(rules.rate.max(1.0));

        let hunts = |id: AgentId| {
            let row = out.duties.row(id);
            let assignment = row.duty().assignment.as_ref();
            row.is_spawned
                && assignment.is_some_and(|it| objectives.is_hunt(inputs.plan, it.objective))
        };
        let members = inputs
            .blackboard
            .members
            .iter()
            .filter(|&&id| hunts(id))
            .filter_map(|&id| scene.me(id));
        let mut stragglers: Vec<_> =
            members.filter_map(|me| Some((straggles_by(inputs, rules, &me)?, me))).collect();
        stragglers.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut round = Round { inputs, rules, points: Vec::new(), taken: Vec::new() };
        let unseen = stragglers
            .iter()
            .filter(|(_, me)| is_unseen(inputs, rules, me.personality, me.body.footing()));
        for (distance, me) in unseen.take(MOST_TRIED) {
            if let Some(at) =
                (self.allowance >= 1.0).then(|| round.place(me, random, out)).flatten()
            {
                self.allowance -= 1.0;
                out.rule(Act::Recycled { agent: me.id }, Reason::FarBehind { distance: *distance });
                relocate(me.id, at);
            }
        }
        Some(())
    }
}

/// How far it is from the nearest player, if that makes it a straggler that is free to be moved.
fn straggles_by(
    inputs: DirectorInputs<'_>,
    rules: &RecycleRules,
    me: &AgentView<'_>,
) -> Option<f64> {
    let distance = inputs.blackboard.nearest_player(me.body.at)?.state.at.distance(me.body.at);
    let is_free = me.agent.order.is_none()
        && me.agent.link.is_none()
        && !me.loadout().is_swinging()
        && me.would_yield();
    (distance > rules.beyond
        && is_free
        && me.personality.body.limits.forward > 0.0
        && rules.who.admits(me.personality))
    .then_some(distance)
}

fn is_unseen(
    inputs: DirectorInputs<'_>,
    rules: &RecycleRules,
    kind: &Personality,
    at: DVec3,
) -> bool {
    let nearest =
        inputs.blackboard.nearest_player(at).map(|it| it.state.at.distance(at) - kind.body.radius);
    rules.view.zip(nearest).is_some_and(|(view, nearest)| nearest > view)
        || concealment(inputs.scene, kind, at) == 1.0
}

impl<'a> Round<'a> {
    fn place(
        &mut self,
        me: &AgentView<'a>,
        random: &mut Rng,
        out: &mut Context<'_>,
    ) -> Option<DVec3> {
        let (index, kind, scene) = (me.agent.personality?, me.personality, self.inputs.scene);
        if self.points.iter().all(|it| it.0 != index) {
            self.points.push((index, self.find_points(kind, random, out)));
        }
        let points = &self.points.iter().find(|it| it.0 == index)?.1;
        let grounds = points.iter().filter_map(|&point| scene.ground_at(kind, point));
        let mut places = grounds.flat_map(|ground| {
            (0..MOST_PLACES).map(move |nth| {
                ground.walk(ground.here() + level(sunflower(nth) * 2.6 * kind.body.radius)).0.here()
            })
        });
        let at = places.find(|&at| self.is_free(scene, kind, at) && self.serves(kind, at))?;
        self.taken.push((kind, at));
        Some(at)
    }

    fn is_free(&self, scene: &Scene, kind: &Personality, at: DVec3) -> bool {
        let is_clear = |(other, place): &(&Personality, DVec3)| {
            is_clear_of(kind, *place - at, other.body.radius, other.body.height)
        };
        self.taken.iter().all(is_clear) && scene.has_room_for(kind, at)
    }

    fn serves(&self, kind: &Personality, at: DVec3) -> bool {
        let Self { inputs, rules, .. } = *self;
        let distance = inputs
            .blackboard
            .nearest_player(at)
            .map_or(f64::INFINITY, |it| it.state.at.distance(at));
        (rules.nearest..=WELL_WITHIN * rules.beyond).contains(&distance)
            && inputs.plan.covers(&inputs.scene.level, at)
            && is_unseen(inputs, rules, kind, at)
    }

    /// Spawn points, hidden ground and the edge of the view, with those ahead of a player first.
    fn find_points(
        &self,
        kind: &Personality,
        random: &mut Rng,
        out: &mut Context<'_>,
    ) -> Vec<DVec3> {
        let Self { inputs, rules, .. } = *self;
        let (scene, players) = (inputs.scene, || inputs.blackboard.present().map(|it| it.state));
        let given = inputs.plan.waves.iter().flat_map(|wave| &wave.spawn_points.points);
        let mut points: Vec<DVec3> = given.map(|&point| locate(&scene.level, point)).collect();
        points.extend(
            HiddenPoints::find(inputs, kind, random, out).into_iter().flat_map(|it| it.points),
        );
        let turn = random.share();
        for (view, player) in rules.view.into_iter().cycle().zip(players()) {
            let way = |nth: u32| {
                level(turned(DVec2::X, 360.0 * (f64::from(nth) + turn) / f64::from(BEARINGS)))
            };
            let distance = (view + 8.0 * kind.body.radius).max(rules.nearest);
            points.extend((0..BEARINGS).map(|nth| player.at + way(nth) * distance));
        }
        points.retain(|&point| {
            let ground = scene.ground_at(kind, point).filter(|it| self.serves(kind, it.here()));
            ground.is_some_and(|ground| players().any(|it| ground.leads_to(out.search, it.at)))
        });
        let lead = |at: &DVec3, player: TargetState| {
            flat(*at - player.at).normalize_or_zero().dot(flat(player.velocity))
        };
        let ahead =
            |at: &DVec3| inputs.blackboard.nearest_player(*at).map_or(0.0, |it| lead(at, it.state));
        points.sort_by(|a, b| ahead(b).total_cmp(&ahead(a)));
        points
    }
}
