//! A level as a replay page in which nothing moves.

use std::io;

use foeman::DVec3;
use foeman_levels::{Marker, Shape};

use super::{PLACES_LISTED, Survey, name_of};
use crate::{
    replay::{Map, Prop, PropKind, Replay},
    words::figure,
};

/// More labels than this hide the level.
const MOST_MARKERS: usize = 2000;
const MOST_ISLANDS: usize = 20;

impl Survey<'_> {
    /// Writes a page that draws the level with its markers, fixtures, islands and narrow passages.
    pub fn write_page(&self, title: &str, mut out: impl io::Write) -> io::Result<()> {
        let level = &self.stage.level;
        let mut page = Replay::new(title, 1.0);
        page.set_map(0, Map::of(level));
        for (label, words) in self.lines() {
            page.add_fact(label, &words.replace('\n', "; "));
        }
        self.stage.notes().iter().for_each(|note| page.add_fact("Note", note));

        let markers = self.stage.file().into_iter().flat_map(|file| &file.markers);
        let fixtures = self.stage.fixtures.iter().filter_map(|fixture| fixture.prop(level));
        let islands = (1..).zip(&self.ground.islands).skip(1).take(MOST_ISLANDS);
        let islands = islands
            .map(|(number, it)| spot(PropKind::Marker, format!("island {number}"), it.at, 0.0));
        let passages = self.ground.passages.iter().take(PLACES_LISTED);
        let passages =
            passages.map(|it| spot(PropKind::Passage, figure(it.width), it.at, it.width / 2.0));
        let props = markers
            .take(MOST_MARKERS)
            .map(marker)
            .chain(fixtures)
            .chain(islands)
            .chain(passages)
            .chain(self.cells())
            .chain(self.links().into_iter().map(|it| Prop { label: String::new(), ..it }));
        let props =
            props.chain(level.platforms().map(|(_, it)| Prop::platform(it, it.end(0), level)));
        for (number, prop) in props.enumerate() {
            page.set_prop(0, &number.to_string(), Some(prop));
        }
        page.write(&mut out)
    }
}

fn spot(kind: PropKind, label: String, at: DVec3, radius: f64) -> Prop {
    Prop { kind, label, points: vec![at], radius }
}

fn marker(marker: &Marker) -> Prop {
    let kind =
        if matches!(marker.shape, Shape::Line(_)) { PropKind::Route } else { PropKind::Marker };
    Prop { kind, label: name_of(marker).to_owned(), points: marker.points().to_vec(), radius: 0.0 }
}
