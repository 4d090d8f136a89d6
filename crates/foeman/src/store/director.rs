//! A director as the file that it was read from.

use foeman_pack::{Damage, Pack, Reader, Unpacked, Writer, digest, layout, to_bytes};
use foeman_text::Result;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Cast, Director, Markers};

type Point = [f64; 3];

#[derive(Clone, Debug, Serialize, Deserialize, Pack)]
#[pack(growing)]
pub(crate) struct StoredDirector {
    name: String,
    text: String,
    /// Each name, place and outline.
    markers: Vec<(String, Point, Vec<Point>)>,
}

impl StoredDirector {
    pub(crate) fn of(director: &Director) -> Self {
        let markers = director.markers().iter().map(|(name, at, outline)| {
            (name.into(), at.into(), outline.iter().map(DVec3::to_array).collect())
        });
        let (name, text) = (director.name().to_string(), director.text().into());
        Self { name, text, markers: markers.collect() }
    }

    pub(crate) fn compile(&self, cast: &Cast) -> Result<Director> {
        let mut markers = Markers::default();
        for (name, at, outline) in &self.markers {
            let outline: Vec<DVec3> = outline.iter().copied().map(DVec3::from).collect();
            markers.add(name, (*at).into(), &outline);
        }
        Director::from_text(&format!("{}.toml", self.name), &self.text, cast, &markers)
    }
}

fn fingerprint(director: &Director) -> u64 {
    digest(&to_bytes(&StoredDirector::of(director)))
}

/// Working state only names its director, which is found again in a context of `Vec<Director>`.
impl Pack for Director {
    const LAYOUT: u64 = layout("Director", &[]);

    fn pack(&self, out: &mut Writer) {
        fingerprint(self).pack(out);
    }

    fn unpack(input: &mut Reader<'_>) -> Unpacked<Self> {
        let wanted: u64 = input.read()?;
        let mut known = input.find::<Vec<Self>>().into_iter().flatten();
        known.find(|it| fingerprint(it) == wanted).cloned().ok_or(Damage::Impossible("director"))
    }
}
