//! The game's things that agents use, hide at, or fear.

use std::collections::BTreeMap;

use foeman_pack::Pack;
use glam::DVec3;

use crate::slots::Slots;
use crate::{AgentId, Name, ObjectId};

/// A bell, a bed, a marked cover spot or a live grenade. It has no body and blocks nothing.
#[derive(Clone, Debug, PartialEq, Pack)]
#[pack(growing)]
#[non_exhaustive]
pub struct Object {
    /// What the `object` and `places` keys of behaviors call it.
    pub kind: Name,
    /// Where it is, on or near the ground.
    pub at: DVec3,
    /// How many agents may reserve it at once.
    pub users: usize,
    /// The radius of the blast that it threatens; 0 if it is harmless.
    pub danger: f64,
}

impl Default for Object {
    fn default() -> Self {
        Self::new("", DVec3::ZERO)
    }
}

impl Object {
    /// A harmless object for one user at a time.
    pub fn new(kind: impl Into<Name>, at: DVec3) -> Self {
        Self { kind: kind.into(), at, users: 1, danger: 0.0 }
    }

    /// Sets [`users`](field@Self::users).
    #[must_use]
    pub fn with_users(self, users: usize) -> Self {
        Self { users, ..self }
    }

    /// Sets [`danger`](field@Self::danger).
    #[must_use]
    pub fn with_danger(self, danger: f64) -> Self {
        Self { danger, ..self }
    }

    pub(crate) fn endangers(&self, point: DVec3) -> bool {
        self.at.distance(point) < self.danger
    }
}

#[derive(Clone, Debug, Default, Pack)]
pub(crate) struct Objects {
    slots: Slots<ObjectId, (Object, Vec<AgentId>)>,
    by_kind: BTreeMap<Name, Vec<ObjectId>>,
    dangers: Vec<ObjectId>,
}

impl Objects {
    pub(crate) fn add(&mut self, object: &Object) -> ObjectId {
        let id = self.slots.insert((object.clone(), Vec::new()));
        self.list(id);
        id
    }

    pub(crate) fn from_slots(slots: Slots<ObjectId, (Object, Vec<AgentId>)>) -> Self {
        let (ids, mut objects): (Vec<_>, _) =
            (slots.keys().collect(), Self { slots, ..Self::default() });
        ids.into_iter().for_each(|id| objects.list(id));
        objects
    }

    pub(crate) fn vacant(&self) -> &[ObjectId] {
        self.slots.vacant()
    }

    /// Whether its lists name only objects that are there, under their own kinds.
    pub(crate) fn is_sound(&self) -> bool {
        let is_of = |kind: &Name, id: &ObjectId| self.get(*id).is_some_and(|it| it.kind == *kind);
        self.by_kind.iter().all(|(kind, ids)| ids.iter().all(|id| is_of(kind, id)))
            && self
                .dangers
                .iter()
                .all(|id| self.get(*id).is_some_and(|it| self.by_kind.contains_key(&it.kind)))
    }

    fn list(&mut self, id: ObjectId) {
        let (object, _) = &self.slots[id];
        self.by_kind.entry(object.kind.clone()).or_default().push(id);
        if object.danger > 0.0 {
            self.dangers.push(id);
        }
    }

    pub(crate) fn remove(&mut self, id: ObjectId) -> Option<Object> {
        let (object, _) = self.slots.remove(id)?;
        self.by_kind.get_mut(&object.kind)?.retain(|known| *known != id);
        self.dangers.retain(|known| *known != id);
        Some(object)
    }

    pub(crate) fn get(&self, id: ObjectId) -> Option<&Object> {
        self.slots.get(id).map(|(object, _)| object)
    }

    pub(crate) fn place(&mut self, id: ObjectId, at: DVec3) -> Option<()> {
        self.slots.get_mut(id).map(|(object, _)| object.at = at)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.slots.iter().map(|(id, (object, _))| (id, object))
    }

    pub(crate) fn of_kind(&self, kind: &str) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.by_kind.get(kind).into_iter().flatten().map(|&id| (id, &self.slots[id].0))
    }

    pub(crate) fn dangers(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.dangers.iter().map(|&id| (id, &self.slots[id].0))
    }

    pub(crate) fn holders(&self, id: ObjectId) -> &[AgentId] {
        self.slots.get(id).map_or(&[], |(_, holders)| holders)
    }

    /// Whether this agent holds it or could.
    pub(crate) fn is_free(&self, id: ObjectId, agent: AgentId) -> bool {
        let has_room = |(object, holders): &(Object, Vec<_>)| {
            holders.len() < object.users || holders.contains(&agent)
        };
        self.slots.get(id).is_some_and(has_room)
    }

    pub(crate) fn hold(&mut self, id: ObjectId, agent: AgentId) {
        if let Some((_, holders)) = self.slots.get_mut(id) {
            holders.push(agent);
        }
    }

    pub(crate) fn release(&mut self, id: ObjectId, agent: AgentId) {
        if let Some((_, holders)) = self.slots.get_mut(id) {
            holders.retain(|holder| *holder != agent);
        }
    }
}
