//! What an agent senses and plans, for the debugger.

use glam::DVec3;
use serde::Serialize;

use super::ActorId;
use super::changes::{Changes, Cost};
use super::words::Words;

/// What is drawn round the selected agent.
#[derive(Clone, Debug, Default)]
pub(crate) struct Insight {
    /// How far it sees.
    pub(crate) sight: f64,
    /// In degrees.
    pub(crate) field_of_view: f64,
    /// Its targets; for those out of sight, with where it believes them to be.
    pub(crate) known: Vec<(ActorId, Option<DVec3>)>,
    /// The corners ahead of it.
    pub(crate) route: Vec<DVec3>,
    /// The middle line of each strip of ground that it holds.
    pub(crate) claims: Vec<Vec<DVec3>>,
    /// How far a strip reaches to each side.
    pub(crate) claim_reach: f64,
    /// The end of each ray, and whether it touched something there.
    pub(crate) whiskers: Vec<(DVec3, bool)>,
    /// Places that it has in mind, each with a word for what it is.
    pub(crate) places: Vec<(DVec3, &'static str)>,
    /// Its highest awareness, from 0 to 1, if it notices by degrees.
    pub(crate) alertness: Option<f64>,
    /// Where it thinks that its target could still be, and the spacing of those places.
    pub(crate) unsearched: Option<(Vec<DVec3>, f64)>,
    /// What a director or a squad tells it to do, and why.
    pub(crate) command: Option<[String; 2]>,
}

/// The last part of the insights, which is set when a step starts and not with the others.
const STEP: usize = 9;

/// One part of an insight as whole numbers, which `viewer/src/data/insights.ts` reads.
type Row = Vec<i64>;

impl Cost for Row {
    fn cost(&self) -> usize {
        1 + self.len()
    }
}

/// The parts change at different times, so each has its own history.
#[derive(Debug, Default, Serialize)]
#[serde(transparent)]
pub(super) struct Insights([Changes<Row>; STEP + 1]);

impl Insights {
    /// Returns the cost that this adds. `count` turns a length into quanta.
    pub(super) fn set(
        &mut self,
        tick: u64,
        stride: u64,
        insight: &Insight,
        words: &mut Words,
        count: impl Fn(f64) -> i64,
    ) -> usize {
        let point = |at: &DVec3| at.to_array().map(&count);
        let flagged = |flag: i64, at: &DVec3| [flag].into_iter().chain(point(at));
        let known = insight.known.iter().flat_map(|(who, at)| {
            [who.0 as i64].into_iter().chain(flagged(at.is_some().into(), &at.unwrap_or_default()))
        });
        let claims = insight.claims.iter().flat_map(|line| {
            line.iter().enumerate().flat_map(|(corner, at)| flagged((corner > 0).into(), at))
        });
        let field_of_view = insight.field_of_view.round() as i64;
        let rows: [Row; STEP] = [
            vec![count(insight.sight), field_of_view, count(insight.claim_reach)],
            known.collect(),
            insight.route.iter().flat_map(point).collect(),
            claims.collect(),
            insight.whiskers.iter().flat_map(|(end, hit)| flagged((*hit).into(), end)).collect(),
            insight
                .places
                .iter()
                .flat_map(|(at, word)| flagged(words.number(word) as i64, at))
                .collect(),
            insight.alertness.map(|level| (100.0 * level) as i64).into_iter().collect(),
            insight
                .unsearched
                .iter()
                .flat_map(|(points, spacing)| {
                    [count(*spacing)].into_iter().chain(points.iter().flat_map(point))
                })
                .collect(),
            insight.command.iter().flatten().map(|text| words.number(text) as i64).collect(),
        ];
        self.0.iter_mut().zip(rows).map(|(changes, row)| changes.set(tick, stride, row)).sum()
    }

    /// Sets the number of the running step and the word for its type. Returns the cost that this adds.
    pub(super) fn set_step(&mut self, tick: u64, stride: u64, step: Option<[usize; 2]>) -> usize {
        self.0[STEP].set(tick, stride, step.into_iter().flatten().map(|it| it as i64).collect())
    }

    pub(super) fn thin(&mut self, stride: u64) -> usize {
        self.0.iter_mut().map(|changes| changes.thin(stride)).sum()
    }

    pub(super) fn mark_sent(&mut self) {
        self.0.iter_mut().for_each(Changes::mark_sent);
    }
}

impl Insight {
    pub(super) fn points(&mut self) -> impl Iterator<Item = &mut DVec3> {
        let believed = self.known.iter_mut().filter_map(|it| it.1.as_mut());
        let marked = self
            .whiskers
            .iter_mut()
            .map(|it| &mut it.0)
            .chain(self.places.iter_mut().map(|it| &mut it.0));
        let lines = self.claims.iter_mut().chain(self.unsearched.iter_mut().map(|it| &mut it.0));
        believed.chain(marked).chain(lines.flatten()).chain(&mut self.route)
    }
}
