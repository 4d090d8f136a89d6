//! A spatial index of targetable bodies, so that a look need not go through a whole army.

use foeman_base::{AgentId, unbounded};
use foeman_cast::{flat, is_in_cone};
use foeman_crowd::Crowd;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::agents::Agents;
use crate::body_state::BodyState;
use crate::nearest::Nearest;
use crate::teams::Teams;

/// The most bodies in a leaf of a tree.
const LEAF: usize = 16;
/// A team of more than `LARGE_TEAM` that no more than `FEW_LOOKERS` are hostile to gets no tree:
/// their looks through the crowd's grid cost less than building one each tick.
const LARGE_TEAM: usize = 128;
const FEW_LOOKERS: usize = 32;

/// The space in which an agent notices bodies, walls aside.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub from: DVec3,
    pub facing: DVec2,
    pub sight: f64,
    pub cone_cosine: f64,
    /// Bodies whose edge is within this distance of `from` are noticed in any direction.
    pub touch: f64,
}

impl View {
    #[inline]
    pub fn holds(&self, at: DVec3, radius: f64) -> bool {
        let (offset, touch) = (at - self.from, self.touch + radius);
        let squared = offset.length_squared();
        squared <= touch * touch
            || squared <= self.sight * self.sight
                && is_in_cone(self.facing, offset, self.cone_cosine)
    }

    /// False only if no body that lies wholly inside the circle can be in view.
    fn may_reach(&self, circle: Circle, distance: f64) -> bool {
        let ahead = self.facing.dot(circle.centre - flat(self.from)) + circle.radius;
        let (near, far) = (distance - circle.radius, distance + circle.radius);
        near <= self.touch
            || near <= self.sight
                && ahead >= self.cone_cosine * if ahead > 0.0 { near } else { far }
    }
}

/// The order in which a look visits bodies: by ground distance, and then by handle.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct DistanceOrder {
    #[serde(serialize_with = "unbounded")]
    distance_squared: f64,
    pub agent: AgentId,
}

impl DistanceOrder {
    pub fn is_within(self, distance: f64) -> bool {
        self.distance_squared < distance * distance
    }
}

#[derive(Clone, Copy, Debug)]
struct Target {
    agent: AgentId,
    at: DVec3,
    radius: f64,
}

#[derive(Clone, Copy, Debug, Default)]
struct Circle {
    centre: DVec2,
    radius: f64,
}

/// A team's players, or its agents. Each is searched apart, so none crowds out another.
#[derive(Clone, Debug, Default)]
pub struct TargetGroup {
    team: u8,
    /// Whether the group has a tree. If not, its members are found through the crowd's grid.
    is_listed: bool,
    /// A k-d tree: each node's targets are split at their middle between its two children.
    targets: Vec<Target>,
    /// Each node's bounding circle. Node `n` has the children `2n + 1` and `2n + 2`.
    circles: Vec<Circle>,
}

/// Rebuilt before the looks of each tick, and never saved.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    /// For each team in turn, its players and its agents.
    groups: Vec<TargetGroup>,
}

impl Targets {
    /// Indexes the members of the `wanted` teams, a bit mask.
    pub fn rebuild(&mut self, wanted: u64, teams: &Teams, agents: &Agents, crowd: &Crowd) {
        self.groups.resize_with(2 * teams.count(), TargetGroup::default);
        let target = |agent: AgentId| {
            let body = BodyState::of(agents.get(agent).filter(|it| it.is_targetable)?, crowd)?;
            Some(Target { agent, at: body.at, radius: body.radius })
        };
        for (pair, team) in self.groups.chunks_exact_mut(2).zip(0..) {
            let [players, others] = pair else { continue };
            let members = teams.members(wanted & 1 << team).next().unwrap_or_default();
            let lookers = teams.lookers_for(team);
            let is_listed = members.len() <= LARGE_TEAM || !(1..=FEW_LOOKERS).contains(&lookers);
            (players.team, players.is_listed) = (team, true);
            (others.team, others.is_listed) = (team, is_listed);
            players.targets.clear();
            others.targets.clear();
            if lookers > 0 && !members.is_empty() {
                let own = agents.game_controlled().filter(|(_, it)| it.team == team);
                players.targets.extend(own.filter_map(|(id, _)| target(id)));
                let listed = members.iter().copied().take_while(|_| is_listed);
                let own = listed.filter(|&id| agents.slots[id].personality.is_some());
                others.targets.extend(own.filter_map(target));
            }
            players.build_tree();
            others.build_tree();
        }
    }

    /// The groups of a set of teams that may have anyone in them.
    #[inline]
    pub fn groups(&self, teams: u64) -> impl Iterator<Item = &TargetGroup> {
        let groups = self.groups.iter().filter(move |it| teams >> it.team & 1 == 1);
        groups.filter(|group| !group.is_listed || !group.targets.is_empty())
    }
}

impl TargetGroup {
    /// The first `N` that are in view, come `after` a place in the order, and are `wanted`.
    #[inline]
    pub fn nearest_in_view<const N: usize>(
        &self,
        (agents, crowd): (&Agents, &Crowd),
        view: &View,
        after: Option<DistanceOrder>,
        wanted: impl Fn(AgentId) -> bool,
    ) -> Nearest<DistanceOrder, N> {
        let mut query = Query { view, after, wanted, found: Nearest::new() };
        if self.is_listed {
            query.descend(&self.circles, 0, &self.targets);
            return query.found;
        }
        crowd.near(view.from, view.sight.max(2.0 * view.touch), |body| {
            if let Some(agent) = agents.owner(body)
                && let Some(it) = agents.get(agent)
                && let Some(body) = BodyState::of(it, crowd)
                && (it.is_targetable && it.team == self.team && it.personality.is_some())
            {
                query.offer(&Target { agent, at: body.at, radius: body.radius });
            }
        });
        query.found
    }

    fn build_tree(&mut self) {
        self.circles.clear();
        if self.targets.len() > LEAF {
            let nodes = 2 * self.targets.len().div_ceil(LEAF).next_power_of_two();
            self.circles.resize(nodes, Circle::default());
            split(&mut self.circles, 0, &mut self.targets);
        }
    }
}

fn split(circles: &mut [Circle], node: usize, targets: &mut [Target]) {
    let (mut low, mut high) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for target in &*targets {
        (low, high) =
            (low.min(flat(target.at) - target.radius), high.max(flat(target.at) + target.radius));
    }
    let size = high - low;
    circles[node] = Circle { centre: low.midpoint(high), radius: size.length() / 2.0 };
    if targets.len() > LEAF {
        let (axis, middle) = (if size.x > size.y { 0 } else { 2 }, targets.len() / 2);
        targets.select_nth_unstable_by(middle, |a, b| a.at[axis].total_cmp(&b.at[axis]));
        let (first, second) = targets.split_at_mut(middle);
        split(circles, 2 * node + 1, first);
        split(circles, 2 * node + 2, second);
    }
}

/// A nearest-in-view search. Its result does not depend on the shape of the tree.
struct Query<'a, F, const N: usize> {
    view: &'a View,
    after: Option<DistanceOrder>,
    wanted: F,
    found: Nearest<DistanceOrder, N>,
}

impl<F: Fn(AgentId) -> bool, const N: usize> Query<'_, F, N> {
    #[inline]
    fn offer(&mut self, &Target { agent, at, radius }: &Target) {
        let place =
            DistanceOrder { distance_squared: flat(at - self.view.from).length_squared(), agent };
        if self.after.is_none_or(|after| place > after)
            && self.found.cutoff().is_none_or(|last| place < last)
            && self.view.holds(at, radius)
            && (self.wanted)(agent)
        {
            self.found.offer(place);
        }
    }

    fn descend(&mut self, circles: &[Circle], node: usize, targets: &[Target]) {
        if targets.len() <= LEAF {
            return targets.iter().for_each(|target| self.offer(target));
        }
        let (first, second) = targets.split_at(targets.len() / 2);
        let mut children = [(2 * node + 1, first), (2 * node + 2, second)].map(|(child, part)| {
            (circles[child].centre.distance(flat(self.view.from)), child, part)
        });
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        for (distance, child, part) in children {
            let circle = circles[child];
            let (near, far) = ((distance - circle.radius).max(0.0), distance + circle.radius);
            if self.after.is_none_or(|after| far * far >= after.distance_squared)
                && self.found.cutoff().is_none_or(|last| near * near <= last.distance_squared)
                && self.view.may_reach(circle, distance)
            {
                self.descend(circles, child, part);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use foeman_base::Rng;
    use foeman_cast::{cone_cosine, heading, level};

    #[test]
    fn a_tree_finds_exactly_what_a_full_scan_finds() {
        let mut random = Rng::new(3);
        for count in [1, 17, 33, 100, 700] {
            let target = |nth: u64| Target {
                agent: AgentId::from_bits(1 << 32 | (nth + 1)),
                at: level(random.in_disc(40.0).round()) + 1e6,
                radius: 0.2 + 2.0 * random.share(),
            };
            let all: Vec<Target> = (0..count).map(target).collect();
            let mut group = TargetGroup { targets: all.clone(), ..TargetGroup::default() };
            group.build_tree();
            for _ in 0..100 {
                let view = &View {
                    from: level(random.in_disc(60.0).round()) + 1e6,
                    facing: heading(7.0 * random.share()),
                    sight: 100.0 * random.share(),
                    cone_cosine: cone_cosine(400.0 * random.share()),
                    touch: 3.0 * random.share(),
                };
                let mut after = None;
                for _ in 0..3 {
                    let [mut by_tree, mut by_scan] = [(); 2].map(|()| Query::<_, 12> {
                        view,
                        after,
                        wanted: |id: AgentId| !id.index().is_multiple_of(5),
                        found: Nearest::new(),
                    });
                    by_tree.descend(&group.circles, 0, &group.targets);
                    all.iter().for_each(|target| by_scan.offer(target));
                    assert_eq!(*by_tree.found, *by_scan.found, "{view:?}");
                    after = by_tree.found.cutoff();
                }
            }
        }
    }
}
