//! The keys of `herds`.

use foeman_text::{Bounds, Key, Kind, Result};

use crate::cast::section::{NOT_NEGATIVE, POSITIVE, Section};
use crate::director::reader::switch;
use crate::random::Between;

pub(in crate::director) const KEY: Key = Key::new(
    "herds",
    Kind::Either(&[Kind::Flag, Kind::Table(KEYS)]),
    "Breaks up bunches that trail a player.",
)
.default("`false`");

const KEYS: &[Key] = &[
    Key::new(
        "disperse",
        Kind::Flag,
        "With `false`, herds are only found, for `player.herd` and for tools.",
    )
    .default("`true`"),
    Key::new("least_size", Kind::Whole(2, 1_000_000), "The fewest that make a herd.").default("5"),
    Key::new("least_distance", NOT_NEGATIVE, "How far its middle must be from the player.")
        .default("1.5 m"),
    Key::new("least_speed", NOT_NEGATIVE, "How fast the player must be moving away from it.")
        .default("0"),
    Key::new("radius", POSITIVE, "The circle shrinks to this.").default("6 m"),
    Key::new("within", POSITIVE, "Pursuers further than this from the player are left out.")
        .default("25 m"),
    Key::new("after", NOT_NEGATIVE, "How long there must have been a herd before it is broken up.")
        .default("1 s"),
    Key::new("cooldown", NOT_NEGATIVE, "How long those left in pursuit are in no new herd.")
        .default("5 s"),
    Key::new("pursuers", Kind::Interval(Bounds::SHARE), "The share that is left in pursuit.")
        .default("[0.3, 0.4]"),
    Key::new(
        "width",
        Kind::Interval(Bounds::POSITIVE.up_to(1e9)),
        "How wide of the player the loops go.",
    )
    .default("[2.5, 5] m"),
    Key::new("beyond", POSITIVE, "How far past the player a flyer comes down.").default("4 m"),
    Key::new("rise", NOT_NEGATIVE, "How far above its cruising height it passes.").default("2 m"),
    Key::new("seconds", POSITIVE, "When one that has not got round gives up.").default("20 s"),
];

#[derive(Debug)]
pub(in crate::director) struct Rules {
    pub(super) is_on: bool,
    pub(super) disperses: bool,
    pub(super) least_size: usize,
    pub(super) least_distance: f64,
    pub(super) least_speed: f64,
    pub(super) radius: f64,
    pub(super) within: f64,
    pub(super) after: f64,
    pub(super) cooldown: f64,
    pub(super) pursuers: Between,
    pub(super) width: Between,
    pub(super) beyond: f64,
    pub(super) rise: f64,
    pub(super) seconds: f64,
}

impl Rules {
    pub(in crate::director) fn read(file: &Section<'_>) -> Result<Self> {
        let given = switch(file, "herds", KEYS)?;
        let keys = given.unwrap_or(file.defaults(KEYS));
        Ok(Self {
            is_on: given.is_some(),
            disperses: keys.flag("disperse")?,
            least_size: keys.whole("least_size")?,
            least_distance: keys.number("least_distance")?,
            least_speed: keys.number("least_speed")?,
            radius: keys.number("radius")?,
            within: keys.number("within")?,
            after: keys.number("after")?,
            cooldown: keys.number("cooldown")?,
            pursuers: keys.between("pursuers")?,
            width: keys.between("width")?,
            beyond: keys.number("beyond")?,
            rise: keys.number("rise")?,
            seconds: keys.number("seconds")?,
        })
    }

    /// How many of a bunch count as the herd, and how many of those keep up the pursuit. No share
    /// of seven lies between 30 and 40%, so there the outermost is left out of it.
    pub(super) fn split(&self, size: usize) -> (usize, usize) {
        let Between { low, high } = self.pursuers;
        let left = |size: usize| (size as f64 * low.midpoint(high)).round() as usize;
        let fits = |&size: &usize| (low..=high).contains(&(left(size) as f64 / size as f64));
        let size = [size, size - 1]
            .into_iter()
            .filter(|size| *size >= self.least_size)
            .find(fits)
            .unwrap_or(size);
        (size, left(size))
    }
}
