//! Searches that allies share. Each has a map of where its target could be, made only from what its
//! members believe, and cleared by what they see.

mod map;
mod pick;

use std::collections::VecDeque;

use foeman_base::AgentId;
use foeman_cast::{Task, level};
use foeman_nav::Flood;
use foeman_scene::{AgentView, Scene, is_due};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use self::map::Map;

pub(crate) use self::map::Lead;

/// Seconds between updates of a map.
const EVERY: f64 = 0.4;
/// The most members whose looks count in one update. They take turns.
const LOOKERS: usize = 6;
/// Each member has a bit in each cell.
const MOST_MEMBERS: usize = 64;
/// Seconds for which a search that nobody is at is kept, for one who was only distracted.
const KEPT_FOR: f64 = 15.0;
/// Two leads within so many metres and seconds are of one sighting.
const SAME_LEAD: (f64, f64) = (3.0, 3.0);
/// Spots given out in a tick, and the share of a longer queue.
const SPOTS_PER_TICK: usize = 2;
const QUEUE_SHARE: usize = 8;

/// Where one searcher is to go.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub(crate) at: DVec3,
    /// For an exit, the way to watch from there.
    pub(crate) watch: Option<DVec2>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Member {
    agent: AgentId,
    is_active: bool,
    spot: Option<Spot>,
    /// The cell that its spot is for, until that has been looked at.
    cell: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct SharedSearch {
    team: u8,
    map: Map,
    /// None ever leaves, since its place is its bit.
    members: Vec<Member>,
    next_update: f64,
    next_looker: usize,
    active_at: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Searches {
    all: Vec<SharedSearch>,
    /// Those who wait for a spot.
    asking: VecDeque<AgentId>,
}

impl Searches {
    #[inline]
    pub(crate) fn is_idle(&self) -> bool {
        self.all.is_empty() && self.asking.is_empty()
    }

    pub(crate) fn ask(&mut self, agent: AgentId) {
        self.asking.push_back(agent);
    }

    /// Clears the maps that are due, and gives those who are to have a spot in this tick.
    pub(crate) fn update(&mut self, scene: &Scene) -> Vec<AgentId> {
        self.all.retain(|it| scene.now - it.active_at < KEPT_FOR);
        for search in self.all.iter_mut().filter(|it| is_due(it.next_update, scene.now)) {
            search.update(scene, &mut self.asking);
        }
        let count = SPOTS_PER_TICK.max(self.asking.len() / QUEUE_SHARE).min(self.asking.len());
        self.asking.drain(..count).collect()
    }

    /// Has an agent join the freshest search that it can know of, or begin one, and gives it a spot.
    pub(crate) fn spot_for(
        &mut self,
        me: &AgentView<'_>,
        lead: Lead,
        scene: &Scene,
        flood: &mut Flood,
    ) -> Option<Spot> {
        let ground = scene.ground(me)?;
        let open = self.all.iter().enumerate().filter(|(_, it)| it.admits(me, &lead, scene));
        let freshness = |it: &SharedSearch| {
            (it.map.lead.time, it.map.lead.radius, it.place_of(me.id).is_some())
        };
        let best = open
            .reduce(|best, next| if freshness(next.1) > freshness(best.1) { next } else { best });
        let (index, is_new) = best.map_or((self.all.len(), true), |(index, _)| (index, false));
        if is_new {
            let map = Map::new(lead, ground.moved_to(lead.at).unwrap_or(ground), scene, flood);
            let (team, now) = (me.agent.team, scene.now);
            self.all.push(SharedSearch {
                team,
                map,
                members: Vec::new(),
                next_update: now,
                next_looker: 0,
                active_at: now,
            });
        }
        let place = self.join(index, me.id);
        let search = &mut self.all[index];
        let (spot, cell) = if is_new && lead.target.is_some() {
            let ahead = level(lead.heading) * (lead.radius.min(me.personality.senses.sight) / 2.0);
            (
                Spot {
                    at: ground.walk_from(lead.at, lead.at + ahead).unwrap_or(lead.at),
                    watch: None,
                },
                None,
            )
        } else {
            search.map.look(me, place, scene);
            search.share(place, me, scene);
            search.pick(place, me, (scene, ground), flood)?
        };
        search.members[place] = Member { agent: me.id, is_active: true, spot: Some(spot), cell };
        search.active_at = scene.now;
        Some(spot)
    }

    /// Gives the agent's place in a search. It brings along what it has seen in the one that it leaves.
    fn join(&mut self, index: usize, agent: AgentId) -> usize {
        let place = self.all[index].place_of(agent).unwrap_or_else(|| {
            self.all[index].members.push(Member { agent, is_active: true, spot: None, cell: None });
            self.all[index].members.len() - 1
        });
        for other in (0..self.all.len()).filter(|&other| other != index) {
            let Ok([new, old]) = self.all.get_disjoint_mut([index, other]) else { continue };
            if let Some(was) = old.place_of(agent).filter(|&was| old.members[was].is_active) {
                old.members[was].is_active = false;
                new.map.take_looks(place, &old.map, was);
            }
        }
        place
    }

    /// The places where a searcher thinks that its target could still be, and their spacing.
    pub(crate) fn unsearched(&self, agent: AgentId, now: f64) -> Option<(Vec<DVec3>, f64)> {
        self.all.iter().find_map(|search| {
            let place = search.place_of(agent).filter(|&it| search.members[it].is_active)?;
            Some((search.map.unsearched(place, now).collect(), search.map.spacing))
        })
    }

    /// Whether searches from a save can be run.
    pub(crate) fn is_sound(&self) -> bool {
        self.all.iter().all(|it| it.members.len() <= MOST_MEMBERS && it.next_looker <= MOST_MEMBERS)
    }
}

impl SharedSearch {
    fn place_of(&self, agent: AgentId) -> Option<usize> {
        self.members.iter().position(|it| it.agent == agent)
    }

    /// The other members who are at it within the agent's `senses.allies`, with their places.
    fn in_touch<'a>(
        &'a self,
        me: &'a AgentView<'_>,
        scene: &'a Scene,
    ) -> impl Iterator<Item = (usize, &'a Member, DVec3)> {
        let others =
            self.members.iter().enumerate().filter(|(_, it)| it.is_active && it.agent != me.id);
        let placed =
            others.filter_map(|(place, it)| Some((place, it, scene.living(it.agent)?.1.at)));
        placed.filter(|it| it.2.distance(me.body.at) <= me.personality.senses.allies)
    }

    /// An agent can join a search from the sighting that it had itself, or from a later one if a
    /// member is near enough to tell it.
    fn admits(&self, me: &AgentView<'_>, lead: &Lead, scene: &Scene) -> bool {
        let (own, is_member) = (&self.map.lead, self.place_of(me.id).is_some());
        let is_same = own.at.distance(lead.at) <= SAME_LEAD.0 * scene.cast.units_per_meter()
            && (own.time - lead.time).abs() <= SAME_LEAD.1;
        let is_told = || {
            lead.target.is_some()
                && own.time >= lead.time
                && (is_member || self.in_touch(me, scene).next().is_some())
        };
        (self.team, own.target) == (me.agent.team, lead.target)
            && own.radius >= lead.radius
            && (is_member || self.members.len() < MOST_MEMBERS)
            && (is_same || is_told())
    }

    fn share(&mut self, place: usize, me: &AgentView<'_>, scene: &Scene) {
        let tellers = self.in_touch(me, scene).map(|it| 1 << it.0).sum();
        self.map.tell(place, tellers);
    }

    /// One whose spot an ally has seen from afar is put in the queue for another.
    fn update(&mut self, scene: &Scene, asking: &mut VecDeque<AgentId>) {
        self.next_update = scene.now + EVERY;
        let mut active = Vec::new();
        for (place, member) in self.members.iter_mut().enumerate().filter(|it| it.1.is_active) {
            let me = scene.me(member.agent).filter(is_searching);
            member.is_active = me.is_some();
            active.extend(me.map(|me| (place, me)));
        }
        if active.is_empty() {
            return;
        }
        (self.active_at, self.next_looker) =
            (scene.now, (self.next_looker + LOOKERS) % active.len());
        for (place, me) in
            active.iter().cycle().skip(self.next_looker).take(LOOKERS.min(active.len()))
        {
            self.map.look(me, *place, scene);
            self.members[*place].cell.take_if(|cell| self.map.is_searched(*cell, *place));
            self.share(*place, me, scene);
            let member = &mut self.members[*place];
            let is_far =
                |spot: Spot| spot.at.distance(me.body.at) > me.personality.senses.sight / 2.0;
            if member.cell.take_if(|cell| self.map.is_searched(*cell, *place)).is_some()
                && member.spot.is_some_and(is_far)
            {
                asking.push_back(me.id);
            }
        }
    }
}

fn is_searching(me: &AgentView<'_>) -> bool {
    me.running()
        .zip(me.behavior())
        .is_some_and(|(it, own)| matches!(own.steps[it.step].task, Task::Search(_)))
}
