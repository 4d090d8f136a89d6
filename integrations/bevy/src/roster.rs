//! Which entity is which agent.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bevy_ecs::entity::{Entity, EntityHashMap, EntityHashSet};
use bevy_math::Vec3;
use foeman::{AgentId, Name, OrderId, World};

/// It lives in the resource and not in components, so it is never of another world, and it is
/// right as soon as a load returns.
#[derive(Debug, Default)]
pub(crate) struct Roster {
    members: EntityHashMap<Member>,
    entities: BTreeMap<AgentId, Entity>,
    /// Those who have left, and whose last events are still to be sent.
    pub(crate) departed: BTreeMap<AgentId, Entity>,
    /// Those whose refusal has been reported.
    pub(crate) refused: EntityHashSet,
    /// Those that sleep because their entities are disabled.
    pub(crate) disabled: BTreeSet<Entity>,
    /// Those that a load has left without an agent.
    pub(crate) left_out: Vec<Entity>,
    /// Those whose components are to be set from the world.
    pub(crate) unsettled: Vec<Entity>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub(crate) id: AgentId,
    pub(crate) is_player: bool,
    /// The order that its `MoveTo` stands for, with the goal.
    pub(crate) order: Option<(OrderId, Vec3)>,
}

/// What a member is known by in a save.
pub(crate) struct Identity {
    entity: Entity,
    member: Member,
    marks: Option<Marks>,
}

/// A name, and a personality unless it is a player.
pub(crate) type Marks = (Name, Option<Name>);

pub(crate) fn marks(world: &World, id: AgentId) -> Option<Marks> {
    Some((world.name(id).ok()?, world.personality_of(id).ok()?.map(|it| it.name().clone())))
}

impl Member {
    pub(crate) fn new(id: AgentId, is_player: bool) -> Self {
        Self { id, is_player, order: None }
    }
}

impl Roster {
    pub(crate) fn member(&self, entity: Entity) -> Option<Member> {
        self.members.get(&entity).copied()
    }

    pub(crate) fn entity(&self, id: AgentId) -> Option<Entity> {
        self.entities.get(&id).or_else(|| self.departed.get(&id)).copied()
    }

    /// In order of handle, so that the calls made for each do not depend on Bevy's tables.
    pub(crate) fn all(&self) -> Vec<(Entity, Member)> {
        self.entities.values().map(|entity| (*entity, self.members[entity])).collect()
    }

    /// Binds an entity, or replaces what is known of one that is bound.
    pub(crate) fn bind(&mut self, entity: Entity, member: Member) {
        self.members.insert(entity, member);
        self.entities.insert(member.id, entity);
    }

    pub(crate) fn unbind(&mut self, entity: Entity) -> Option<AgentId> {
        self.refused.remove(&entity);
        self.disabled.remove(&entity);
        let id = self.members.remove(&entity)?.id;
        self.entities.remove(&id);
        self.departed.insert(id, entity);
        Some(id)
    }

    pub(crate) fn identities(&self, world: &World) -> Vec<Identity> {
        let identify = |(entity, member): (_, Member)| Identity {
            entity,
            member,
            marks: marks(world, member.id),
        };
        self.all().into_iter().map(identify).collect()
    }

    /// Finds each member in a world that has just been loaded: by handle and name, else by name,
    /// else as any player.
    pub(crate) fn rebind(&mut self, mut seekers: Vec<Identity>, world: &World) {
        let Self { left_out, disabled, .. } = std::mem::take(self);
        *self = Self { left_out, disabled, ..Self::default() };
        seekers.retain(|it| {
            let is_same = it.marks.is_some() && marks(world, it.member.id) == it.marks;
            !self.seat(it, is_same.then_some(it.member.id))
        });

        let mut named = BTreeMap::<_, VecDeque<_>>::new();
        for id in self.unbound(world) {
            named.entry(marks(world, id)).or_default().push_back(id);
        }
        seekers.retain(|it| !self.seat(it, named.get_mut(&it.marks).and_then(VecDeque::pop_front)));

        let is_player = |id: &AgentId| matches!(world.personality_of(*id), Ok(None));
        let mut players = self.unbound(world).into_iter().filter(is_player);
        seekers.retain(|it| !it.member.is_player || !self.seat(it, players.next()));
        self.left_out.extend(seekers.iter().map(|it| it.entity));
    }

    /// The agents and players that have no entity.
    pub(crate) fn unbound(&self, world: &World) -> Vec<AgentId> {
        world.agents().filter(|id| !self.entities.contains_key(id)).collect()
    }

    fn seat(&mut self, seeker: &Identity, id: Option<AgentId>) -> bool {
        if let Some(id) = id {
            self.bind(seeker.entity, Member { id, ..seeker.member });
            self.unsettled.push(seeker.entity);
        }
        id.is_some()
    }
}
