//! The voxel maps of the Moving AI benchmarks: their size, then a line for each solid cube.

use foeman_nav::Voxels;
use foeman_nav::limits::{MAX_VOXEL_SIDE, MAX_VOXELS};
use foeman_text::{Result, Source};

use crate::{Format, Geometry, LevelFile};

pub(crate) fn read(source: &Source) -> Result<LevelFile> {
    let mut lines = source.text().lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next().unwrap_or(source.text());
    let error = |line: &str, message: String| source.span_of(line).error(message);
    let header =
        first.split_once(char::is_whitespace).filter(|it| it.0.eq_ignore_ascii_case("voxel"));
    let size =
        header.and_then(|it| three(it.1)).filter(|size| !size.contains(&0)).ok_or_else(|| {
            error(first, "this is not a voxel map".into())
                .with_help("its first line is `voxel X Y Z`, its size")
        })?;
    if size.iter().any(|&side| side as usize > MAX_VOXEL_SIDE) {
        return Err(error(first, format!("the limit is {MAX_VOXEL_SIDE} voxels along a side")));
    }
    let mut solid = Vec::new();
    for line in lines {
        let cube = three(line)
            .ok_or_else(|| error(line, "expected a voxel: three whole numbers from 0 up".into()))?;
        if (0..3).any(|axis| cube[axis] >= size[axis]) {
            let [x, y, z] = size;
            return Err(error(
                line,
                format!("this voxel is outside the map, which is {x} by {y} by {z}"),
            ));
        }
        if solid.len() == MAX_VOXELS {
            return Err(error(
                line,
                format!("the map has more voxels than the limit of {MAX_VOXELS}"),
            ));
        }
        solid.push(cube);
    }
    let geometry = Geometry::Voxels(Voxels::new(size, solid));
    Ok(LevelFile { tile_size: Some(1.0), ..LevelFile::new(Format::Voxels, geometry) })
}

fn three(text: &str) -> Option<[u32; 3]> {
    let words = text.split(|it: char| it.is_whitespace() || it == ',' || it == ';');
    let mut numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    let three = [numbers.next()??, numbers.next()??, numbers.next()??];
    numbers.next().is_none().then_some(three)
}
