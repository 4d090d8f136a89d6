use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::limits::{AREA_KINDS, LINK_KINDS, MAX_AREA_COST};
use crate::{LevelError, check};

/// Where one kind of agent may go, and what the ground costs it.
///
/// The default holds no keys, takes every link and finds all ground alike.
#[derive(Clone, Debug, PartialEq)]
pub struct Access {
    /// The keys that it holds, one to a bit.
    pub keys: u64,
    /// The kinds of link that it can take, one to a bit.
    pub link_kinds: u32,
    costs: [f32; AREA_KINDS],
    has_costs: bool,
    /// No door stops it. Only sound has such access, which is never stored.
    pub(crate) passes_doors: bool,
    /// It takes the links that a surface finds. Only sound does not.
    pub(crate) takes_found_links: bool,
}

impl Default for Access {
    fn default() -> Self {
        Self::ORDINARY
    }
}

impl Access {
    pub(crate) const ORDINARY: Self = Self {
        keys: 0,
        link_kinds: u32::MAX,
        costs: [1.0; AREA_KINDS],
        has_costs: false,
        passes_doors: false,
        takes_found_links: true,
    };

    /// The same, holding these keys as well.
    pub fn with_keys(self, keys: u64) -> Self {
        Self { keys: self.keys | keys, ..self }
    }

    /// The same, taking only these kinds of link.
    pub fn with_link_kinds(self, link_kinds: u32) -> Self {
        Self { link_kinds, ..self }
    }

    /// The same, with a unit of length on this kind of ground counting as `cost` units.
    ///
    /// Ground that no [`Area`](crate::Area) covers is of kind 0. An infinite cost keeps the agent
    /// out as a wall does, though one that is already inside can leave.
    pub fn with_cost(mut self, kind: u8, cost: f64) -> Result<Self, LevelError> {
        check_area_kind(kind)?;
        let fine = (1.0..=MAX_AREA_COST).contains(&cost) || cost == f64::INFINITY;
        check::number("an area's cost", cost, fine, "from 1 to 1000, or infinite")?;
        self.costs[usize::from(kind)] = cost as f32;
        self.has_costs = self.costs.iter().any(|&cost| cost != 1.0);
        Ok(self)
    }

    /// What a unit of length costs on this kind of ground.
    #[inline]
    pub fn cost(&self, kind: u8) -> f64 {
        self.costs.get(usize::from(kind)).map_or(1.0, |&cost| cost.into())
    }

    /// Whether any ground costs more than its length.
    #[inline]
    pub fn has_costs(&self) -> bool {
        self.has_costs
    }

    /// The cost for one that is on the ground already, which is finite even where it may not enter.
    #[inline]
    pub(crate) fn rate(&self, kind: u8) -> f64 {
        if self.has_costs { self.cost(kind).min(MAX_AREA_COST) } else { 1.0 }
    }

    /// The same, but kept out of all ground that costs `least` or more.
    pub(crate) fn forbidding_from(&self, least: f64) -> Self {
        let forbid = |cost: f32| if f64::from(cost) >= least { f32::INFINITY } else { cost };
        Self { costs: self.costs.map(forbid), ..*self }
    }

    pub(crate) fn forbids(&self, kind: u8) -> bool {
        self.has_costs && self.cost(kind) == f64::INFINITY
    }

    pub(crate) fn takes_link(&self, kind: u8) -> bool {
        if usize::from(kind) < LINK_KINDS {
            self.link_kinds >> kind & 1 == 1
        } else {
            self.takes_found_links
        }
    }
}

impl Serialize for Access {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        (self.keys, self.link_kinds, self.has_costs.then_some(self.costs)).serialize(out)
    }
}

impl<'de> Deserialize<'de> for Access {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let (keys, link_kinds, costs): (_, _, Option<[f32; AREA_KINDS]>) =
            Deserialize::deserialize(input)?;
        let plain = Self { keys, link_kinds, ..Self::ORDINARY };
        let mut costs = costs.into_iter().flatten().zip(0..);
        costs
            .try_fold(plain, |access, (cost, kind)| access.with_cost(kind, cost.into()))
            .map_err(de::Error::custom)
    }
}

pub(crate) fn check_area_kind(kind: u8) -> Result<(), LevelError> {
    check::number("an area's kind", kind.into(), usize::from(kind) < AREA_KINDS, "from 0 to 15")
}
