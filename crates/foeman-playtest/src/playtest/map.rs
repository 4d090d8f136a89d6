//! The level from above as SVG, with a disc wherever findings or catches gather.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use foeman::{DVec2, DVec3, Level};
use glam::Vec3Swizzles;

use super::{Report, Stealth};
use crate::{Finding, detect::verdict, replay::Map, words::place};

/// The longer side of the drawing, in its own units.
const SIZE: f64 = 1000.0;
/// Findings within a square of this side share a disc.
const GATHER: f64 = 40.0;
/// The radii of a disc with one finding, and of that with the most.
const DISC: [f64; 2] = [11.0, 26.0];

/// From the level's coordinates to the drawing's.
struct Drawing {
    corner: DVec2,
    scale: f64,
    is_side_view: bool,
}

impl Drawing {
    /// Opens the picture, and draws the level.
    fn begin(level: &Level, label: &str, out: &mut impl Write) -> io::Result<Self> {
        let map = Map::of(level);
        let framed = foeman::nav::Bounds::around(map.frame.iter().map(|at| at.xz()));
        let bounds = if map.is_side_view { framed } else { level.bounds() };
        let drawing = Self {
            corner: bounds.min,
            scale: SIZE / bounds.size().max_element(),
            is_side_view: false,
        };
        let path = |ring: &Vec<DVec3>| {
            let corners = ring
                .iter()
                .map(|&at| drawing.point(at))
                .map(|DVec2 { x, y }| format!("{x:.1} {y:.1}"));
            format!("M{}Z", corners.collect::<Vec<_>>().join(" "))
        };
        let ([width, height], edge) =
            ((bounds.size() * drawing.scale + 2.0 * DISC[1]).to_array(), -DISC[1]);
        writeln!(
            out,
            r#"<svg class="map" viewBox="{edge} {edge} {width:.0} {height:.0}" role="img" aria-label="{label}">"#
        )?;
        for rings in &map.floors {
            let floor: String = rings.iter().map(path).collect();
            writeln!(out, r#"<path class="floor" d="{floor}"/>"#)?;
        }
        let walls: String = map.low_walls.iter().map(path).collect();
        writeln!(out, r#"<path class="wall" d="{walls}"/>"#)?;
        Ok(Self { is_side_view: map.is_side_view, ..drawing })
    }

    fn point(&self, at: DVec3) -> DVec2 {
        let at = if self.is_side_view { Map::drawn(at) } else { at };
        (at.xz() - self.corner) * self.scale
    }

    /// A disc wherever things gather. `link` opens the element round one, given its things and its middle.
    fn discs<T>(
        &self,
        things: impl Iterator<Item = (DVec3, T)>,
        link: impl Fn(&[T], DVec3) -> String,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let mut spots = BTreeMap::<[i64; 2], (DVec3, Vec<T>)>::new();
        for (at, thing) in things {
            let spot =
                spots.entry((self.point(at) / GATHER).round().as_i64vec2().to_array()).or_default();
            spot.0 += at;
            spot.1.push(thing);
        }
        let most = spots.values().map(|spot| spot.1.len()).max().unwrap_or(1);
        for (sum, things) in spots.values() {
            let (count, middle) = (things.len(), sum / things.len() as f64);
            let radius = DISC[0] + (DISC[1] - DISC[0]) * ((count - 1) as f64 / most as f64).sqrt();
            let DVec2 { x, y } = self.point(middle);
            write!(
                out,
                r#"{}<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}"/>"#,
                link(things, middle)
            )?;
            writeln!(out, r#"<text x="{x:.1}" y="{y:.1}">{count}</text></a>"#)?;
        }
        Ok(())
    }
}

impl Report<'_> {
    /// Each disc links to the element `#fN` of its first finding.
    pub(super) fn write_map(&self, out: &mut impl Write) -> io::Result<()> {
        let drawing = Drawing::begin(self.scenario.stage().level(), "Trouble spots", out)?;
        let findings = self.findings().enumerate().filter(|(_, it)| it.1.has_place());
        let findings = findings.map(|(number, (_, it))| (it.at, (number, it)));
        let link = |spot: &[(usize, &Finding)], middle| {
            let (first, title) = (spot[0].0, verdict(spot.iter().map(|it| it.1), 0));
            format!(r##"<a href="#f{first}"><title>{title} at {}</title>"##, place(middle))
        };
        drawing.discs(findings, link, out)?;
        writeln!(out, "</svg>")
    }

    pub(super) fn write_stealth_map(
        &self,
        stealth: &Stealth,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let drawing =
            Drawing::begin(self.scenario.stage().level(), "Catches and unwatched ground", out)?;
        let side = 0.8 * stealth.spacing * drawing.scale;
        let square = |&at: &DVec3| {
            let DVec2 { x, y } = drawing.point(at) - side / 2.0;
            format!("M{x:.1} {y:.1}h{side:.1}v{side:.1}h-{side:.1}Z")
        };
        writeln!(
            out,
            r#"<path class="unwatched" d="{}"/>"#,
            stealth.unwatched.iter().map(square).collect::<String>()
        )?;
        let link = |_: &[()], middle| format!("<a><title>Caught at {}</title>", place(middle));
        drawing.discs(stealth.caught.iter().map(|&at| (at, ())), link, out)?;
        writeln!(out, "</svg>")
    }
}
