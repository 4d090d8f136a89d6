//! Pulls a corridor of faces tight into a path.
//!
//! Some corners of faces stand in open ground, where tiles or plates meet. Where the string catches
//! on one, the corridor is moved to its other side and pulled again.

use glam::DVec2;

use super::bends::{self, Bend};
use super::funnel::Side;
use super::wave::{Rules, Wave};
use crate::geometry::raised;
use crate::surface::NONE;
use crate::{Corner, LinkId, Path};

/// Each round frees every corner that the string is caught on; a few rounds are usual.
const MOST_ROUNDS: usize = 24;

/// Leaving a face by one of its edges.
#[derive(Clone, Copy, Debug)]
struct Step {
    face: u32,
    edge: u32,
    /// The right and the left end of the part of the edge that may be used.
    ends: [DVec2; 2],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Taut {
    /// The face and place where the present leg starts. The ground costs the same all along a leg.
    start: (u32, DVec2),
    steps: Vec<Step>,
    old_steps: Vec<Step>,
    funnel: Vec<Bend>,
    bends: Vec<Bend>,
    chain: Vec<u32>,
}

impl Taut {
    pub(super) fn make_room(&mut self, steps: usize) {
        self.steps.reserve(steps);
        self.old_steps.reserve(steps);
        self.funnel.reserve(2 * steps + 1);
        self.bends.reserve(steps / 2);
        self.chain.reserve(steps);
    }

    pub(super) fn begin(&mut self, rules: &Rules, face: u32, at: DVec2, path: &mut Path) {
        self.start = (face, at);
        self.steps.clear();
        add_corner(rules, path, face, at);
    }

    /// Returns the face on the other side.
    #[inline(always)]
    pub(super) fn cross(&mut self, rules: &Rules, face: u32, edge: u32) -> u32 {
        self.step(rules, Step { face, edge, ends: rules.surface.face(face).ends(edge as usize) })
    }

    #[inline(always)]
    fn step(&mut self, rules: &Rules, step: Step) -> u32 {
        let crossed = &rules.surface.face(step.face).edges[step.edge as usize];
        let is_way_back = |last: &Step| (last.face, last.edge) == (crossed.to, crossed.twin);
        if self.steps.last().is_some_and(is_way_back) {
            self.steps.pop();
        } else {
            self.steps.push(step);
        }
        crossed.to
    }

    fn take_all(&mut self, rules: &Rules, steps: &[Step]) {
        for &step in steps {
            self.step(rules, step);
        }
    }

    /// Ends the leg in the face that it has come to.
    pub(super) fn end(&mut self, rules: &Rules, face: u32, at: DVec2, path: &mut Path) {
        let inner = |(face, at): (u32, DVec2)| {
            rules.surface.face(face).well_inside(at, rules.surface.layout.crack())
        };
        let ends = [inner(self.start), inner((face, at))];
        for round in 0.. {
            let (portals, crack) =
                (self.steps.iter().map(|it| it.ends), rules.surface.layout.crack());
            bends::find(ends, portals, crack, &mut self.funnel, &mut self.bends);
            if round == MOST_ROUNDS || !self.free(rules) {
                break;
            }
        }
        for bend in &self.bends {
            add_corner(rules, path, self.steps[bend.portal as usize].face, bend.at);
        }
        add_corner(rules, path, face, at);
    }

    /// Ends the leg at the start of a hop, and begins the next at its end.
    pub(super) fn hop(&mut self, rules: &Rules, hop: u32, path: &mut Path) {
        let hop = &rules.surface.hops[hop as usize];
        self.end(rules, hop.from.face, hop.from.at, path);
        mark_link(path, hop.link);
        self.begin(rules, hop.to.face, hop.to.at, path);
    }

    /// Adds the way that a wave found to a label. A backward wave's way is taken from the label to its source.
    pub(super) fn follow(&mut self, rules: &Rules, wave: &Wave, label: u32, path: &mut Path) {
        let mut chain = std::mem::take(&mut self.chain);
        chain.clear();
        let parent = |&label: &u32| {
            Some(wave.labels[label as usize].parent).filter(|&parent| parent != NONE)
        };
        chain.extend(std::iter::successors(Some(label), parent));
        chain.pop();
        if !rules.backward {
            chain.reverse();
        }
        for label in chain.iter().map(|&label| &wave.labels[label as usize]) {
            if label.hop != NONE {
                self.hop(rules, label.hop, path);
                continue;
            }
            let entry = &rules.surface.face(label.face).edges[label.entry as usize];
            let [right, left] =
                [label.funnel.right, label.funnel.left].map(|knot| wave.knots[knot]);
            let [before, after] =
                if rules.backward { [label.face, entry.to] } else { [entry.to, label.face] };
            if left.parent == NONE {
                self.end(rules, before, left.at, path);
                self.begin(rules, after, left.at, path);
            } else if rules.backward {
                self.cross(rules, before, label.entry);
            } else {
                let back = Step { face: before, edge: entry.twin, ends: [right.at, left.at] };
                self.step(rules, back);
            }
        }
        self.chain = chain;
    }

    /// Whether the last leg bends round an obstacle that is wholly within `reach` of the bend.
    pub(super) fn bends_round_obstacle(&self, rules: &Rules, reach: f64) -> bool {
        // A rounded corner is several bends.
        let is_one_corner = |a: &Bend, b: &Bend| {
            a.side == b.side && a.at.distance(b.at) <= rules.surface.size.radius
        };
        self.bends.chunk_by(is_one_corner).any(|corner| {
            let Step { face, edge, .. } = self.steps[corner[0].portal as usize];
            wall_closes_within(rules, (face, edge as usize), corner[0], reach)
        })
    }

    /// Moves the corridor across each bend that has only open ground round it; says whether there was one.
    fn free(&mut self, rules: &Rules) -> bool {
        let mut old = std::mem::take(&mut self.old_steps);
        std::mem::swap(&mut old, &mut self.steps);
        self.steps.clear();
        let mut copied = 0;
        for i in 0..self.bends.len() {
            let (bend, first) = (self.bends[i], self.bends[i].portal as usize);
            if first < copied || other_way_round(rules, old[first], bend.side, |_| {}).is_none() {
                continue;
            }
            let end = usize::from(bend.side == Side::Left);
            let shares_it =
                |step: &&Step| step.ends[end].distance(bend.at) <= rules.surface.layout.crack();
            let last = first + old[first + 1..].iter().take_while(shares_it).count();
            // All the way round, and then on as before: the steps that undo each other cancel.
            self.take_all(rules, &old[copied..first]);
            other_way_round(rules, old[first], bend.side, |step| self.take_all(rules, &[step]));
            self.take_all(rules, &old[first..=last]);
            copied = last + 1;
        }
        if copied == 0 {
            std::mem::swap(&mut old, &mut self.steps);
        } else {
            self.take_all(rules, &old[copied..]);
        }
        self.old_steps = old;
        copied > 0
    }
}

/// Makes a full circle round one end of a step's edge, the other way, if the ground is open and alike.
fn other_way_round(
    rules: &Rules,
    step: Step,
    side: Side,
    mut take: impl FnMut(Step),
) -> Option<()> {
    let (mut number, mut came_by) = (step.face, step.edge as usize);
    loop {
        let face = rules.surface.face(number);
        let edge = if side == Side::Left { face.after(came_by) } else { face.before(came_by) };
        let next = rules.surface.across(face, edge, rules.access)?;
        if rules.rate(rules.surface.face(next)) != rules.rate(face) || rules.barriers.divide(face) {
            return None;
        }
        take(Step { face: number, edge: edge as u32, ends: face.ends(edge) });
        (number, came_by) = (next, face.edges[edge].twin as usize);
        if (number, came_by) == (step.face, step.edge as usize) {
            return Some(());
        }
    }
}

/// Follows the wall at one end of an edge, and says whether it comes round without going beyond `reach`.
fn wall_closes_within(rules: &Rules, portal: (u32, usize), bend: Bend, reach: f64) -> bool {
    let ((mut number, mut edge), mut first) = (portal, None);
    loop {
        let face = rules.surface.face(number);
        edge = if bend.side == Side::Left { face.after(edge) } else { face.before(edge) };
        if first == Some((number, edge)) {
            return true;
        }
        first.get_or_insert((number, edge));
        let side = &face.edges[edge];
        if side.to != NONE {
            (number, edge) = (side.to, side.twin as usize);
        } else if side.start.distance_squared(bend.at) > reach * reach {
            return false;
        }
    }
}

fn add_corner(rules: &Rules, path: &mut Path, face: u32, at: DVec2) {
    let corner = Corner { at: raised(at, rules.surface.face(face).height(at)), link: None };
    let is_first = path.corners.len() == 1;
    match path.corners.last_mut() {
        Some(last)
            if last.link.is_none() && last.at.distance(corner.at) <= rules.surface.tolerance() =>
        {
            if !is_first {
                *last = corner;
            }
        }
        _ => path.corners.push(corner),
    }
}

fn mark_link(path: &mut Path, link: LinkId) {
    if let Some(last) = path.corners.last_mut() {
        last.link = Some(link);
    }
}
