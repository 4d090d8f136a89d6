//! The ground of a tile map.

use glam::DVec2;

use crate::geometry::Bounds;
use crate::geometry::ring::Ring;
use crate::limits::{MAX_COORDINATE, MAX_CORNERS, MAX_GRID_CELLS};
use crate::{Grid, LevelError, check};

impl Grid {
    pub(crate) fn check(&self) -> Result<(), LevelError> {
        let cells = self.columns.saturating_mul(self.rows);
        check::count("grid cells", cells, MAX_GRID_CELLS)?;
        if self.open.len() != cells {
            let (columns, rows, given) = (self.columns, self.rows, self.open.len());
            let problem = format!("is {columns} by {rows}, but has {given} cells");
            return Err(check::shape("the grid", problem));
        }
        for side in self.cell.to_array() {
            let is_usable = (1e-6..=MAX_COORDINATE).contains(&side);
            check::number("a cell's size", side, is_usable, "from 1e-6 to 1e9")?;
        }
        check::places("the grid", &[self.origin, self.corner(self.columns, self.rows)])?;
        if self.open.contains(&true) { Ok(()) } else { Err(LevelError::NoFloor) }
    }

    fn corner(&self, column: usize, row: usize) -> DVec2 {
        self.origin + DVec2::new(column as f64, row as f64) * self.cell
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds { min: self.origin, max: self.corner(self.columns, self.rows) }
    }

    fn is_open(&self, column: usize, row: usize) -> bool {
        column < self.columns && row < self.rows && self.open[row * self.columns + column]
    }

    pub(crate) fn is_open_at(&self, point: DVec2) -> bool {
        let cell = (point - self.origin) / self.cell;
        cell.min_element() >= 0.0 && self.is_open(cell.x as usize, cell.y as usize)
    }

    /// Rectangles that together cover the open cells inside a window.
    pub(crate) fn floor_within(&self, window: Bounds, rings: &mut Vec<Ring>) {
        let [low, high] =
            [window.min, window.max].map(|at| ((at - self.origin) / self.cell).floor());
        let columns = low.x as usize..((high.x + 1.0) as usize).min(self.columns);
        let rows = low.y as usize..((high.y + 1.0) as usize).min(self.rows);
        // Runs of open cells, each with the row since which it has been the same. Both are in order.
        let (mut above, mut here) = (Vec::<([usize; 2], usize)>::new(), Vec::new());
        for row in rows.start..=rows.end {
            if row < rows.end {
                let is_open = |column| self.open[row * self.columns + column];
                runs(columns.clone(), is_open, |first, after| here.push(([first, after], row)));
            }
            for (run @ [first, after], since) in above.drain(..) {
                match here.binary_search_by_key(&run, |it| it.0) {
                    Ok(same) => here[same].1 = since,
                    Err(_) => {
                        let min = self.corner(first, since).max(window.min);
                        let max = self.corner(after, row).min(window.max);
                        rings.push(Bounds { min, max }.ring());
                    }
                }
            }
            std::mem::swap(&mut above, &mut here);
        }
    }

    /// The straight stretches between open and closed cells, each with the open cells on its left.
    pub(crate) fn rim(&self) -> Result<Vec<[DVec2; 2]>, LevelError> {
        let (mut rim, mut count) = (Vec::new(), 0);
        // Past the limit they are only counted, for a chequered map would fill a gigabyte.
        let mut add = |stretch| {
            count += 1;
            rim.extend((count <= MAX_CORNERS).then_some(stretch));
        };
        for row in 0..=self.rows {
            let pair =
                |column| (self.is_open(column, row.wrapping_sub(1)), self.is_open(column, row));
            let at = |column| self.corner(column, row);
            runs(0..self.columns, |i| pair(i) == (false, true), |a, b| add([at(a), at(b)]));
            runs(0..self.columns, |i| pair(i) == (true, false), |a, b| add([at(b), at(a)]));
        }
        for column in 0..=self.columns {
            let pair = |row| (self.is_open(column.wrapping_sub(1), row), self.is_open(column, row));
            let at = |row| self.corner(column, row);
            runs(0..self.rows, |i| pair(i) == (true, false), |a, b| add([at(a), at(b)]));
            runs(0..self.rows, |i| pair(i) == (false, true), |a, b| add([at(b), at(a)]));
        }
        check::count("corners", count, MAX_CORNERS).map(|()| rim)
    }
}

/// Reports the first index and the index after the last of each unbroken run that passes the test.
fn runs(
    range: std::ops::Range<usize>,
    test: impl Fn(usize) -> bool,
    mut report: impl FnMut(usize, usize),
) {
    let mut first = None;
    for i in range.start..=range.end {
        if i < range.end && test(i) {
            first.get_or_insert(i);
        } else if let Some(first) = first.take() {
            report(first, i);
        }
    }
}
