//! A level in a few lines of text.

use foeman::crowd::Space;
use foeman::nav::plane::{flat, raised};
use foeman::{DVec2, DVec3};

use super::Survey;

const COLUMNS: f64 = 78.0;
const ROWS: f64 = 24.0;
/// A character is about twice as high as it is wide.
const CHARACTER: DVec2 = DVec2::new(1.0, 2.0);

impl Survey<'_> {
    /// A side view, or the middle of a volume from above: `#` where the body does not fit, and `_` on
    /// a floor or a ladder.
    fn sketch_off_the_ground(&self) -> Option<String> {
        let (level, space) = (&self.stage.level, self.space()?);
        let is_side_view = level.is_side_view();
        let [low, high] = self.extent()?;
        let size = if is_side_view { (high - low).truncate() } else { flat(high - low) };
        let unit = (size / (DVec2::new(COLUMNS, ROWS) * CHARACTER)).max_element();
        let counts = (size / (unit * CHARACTER)).round().max(DVec2::ONE);
        let character = |column: u32, row: u32| {
            let offset = size * (DVec2::new(column.into(), row.into()) + 0.5) / counts;
            let at = match is_side_view {
                true => DVec3::new(low.x + offset.x, high.y - offset.y, 0.0),
                false => raised(flat(low) + offset, low.y.midpoint(high.y)),
            };
            match space {
                Space::Ledges(ledges) if ledges.nearest(at - DVec3::Y * unit, unit).is_some() => {
                    '_'
                }
                Space::Ledges(ledges) if ledges.fits(at) => ' ',
                Space::Volume(volume) if volume.is_free(at) => '.',
                _ => '#',
            }
        };
        let line = |row| (0..counts.x as u32).map(|column| character(column, row)).collect();
        Some((0..counts.y as u32).map(line).collect::<Vec<String>>().join("\n"))
    }

    /// The lowest floor from above: `.` on the largest island, `o` on others, `#` elsewhere.
    pub(super) fn sketch(&self) -> String {
        let (level, body) = (&self.stage.level, self.body());
        if let Some(sketch) = self.sketch_off_the_ground() {
            return sketch;
        }
        let (surface, bounds) = (level.surface(self.surface), level.bounds());
        let unit = (bounds.size() / (DVec2::new(COLUMNS, ROWS) * CHARACTER)).max_element();
        let counts = (bounds.size() / (unit * CHARACTER)).round().max(DVec2::ONE);
        let island = |at: DVec3| surface.island(surface.nearest(at, body.radius)?);
        let largest = self.ground.islands.first().and_then(|largest| island(largest.at));
        let character = |column: u32, row: u32| {
            let cell = DVec2::new(column.into(), row.into()) + 0.5;
            let at = bounds.min + bounds.size() * cell / counts;
            match level.ground(at).and_then(|height| island(raised(at, height))) {
                None => '#',
                here if here == largest => '.',
                Some(_) => 'o',
            }
        };
        let line = |row| (0..counts.x as u32).map(|column| character(column, row)).collect();
        (0..counts.y as u32).map(line).collect::<Vec<String>>().join("\n")
    }
}
