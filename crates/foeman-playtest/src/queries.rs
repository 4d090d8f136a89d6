//! Files of path queries.

use foeman_text::{Point, Result, Source};

use crate::{
    limits::MAX_QUERIES,
    sheet::{Row, Sheet},
};

/// One row of a queries file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathQuery {
    /// Where the path starts.
    pub from: Point,
    /// Where it should end.
    pub to: Point,
}

/// Reads CSV with the columns `from_x`, `from_z`, `to_x` and `to_z`, and perhaps `from_y` and
/// `to_y`.
pub fn read_queries(source: &Source) -> Result<Vec<PathQuery>> {
    let sheet = Sheet::open(source, &["from_x", "from_z", "to_x", "to_z"]).map_err(|error| {
        error.with_note("the ground is X/Z: in a 2D level, z counts rows from the top")
    })?;
    let from = Columns::find(&sheet, ["from_x", "from_y", "from_z"])?;
    let to = Columns::find(&sheet, ["to_x", "to_y", "to_z"])?;
    let mut queries = Vec::new();
    sheet.rows(|row| {
        if queries.len() == MAX_QUERIES {
            return Err(row.span("").error(format!("the limit is {MAX_QUERIES} queries a file")));
        }
        queries.push(PathQuery { from: from.point(row)?, to: to.point(row)? });
        Ok(())
    })?;
    Ok(queries)
}

/// The columns of one point's x, y and z.
struct Columns {
    names: [&'static str; 3],
    indices: [Option<usize>; 3],
}

impl Columns {
    fn find(sheet: &Sheet, names: [&'static str; 3]) -> Result<Self> {
        let [x, y, z] = names.map(|name| sheet.column(name));
        Ok(Self { names, indices: [x?, y?, z?] })
    }

    fn point(&self, row: &Row) -> Result<Point> {
        let read = |axis: usize| {
            row.coordinate(self.indices[axis].unwrap_or(usize::MAX), self.names[axis])
        };
        let has_height = self.indices[1].is_some_and(|column| !row.text(column).is_empty());
        Ok(Point { x: read(0)?, y: has_height.then(|| read(1)).transpose()?, z: read(2)? })
    }
}
