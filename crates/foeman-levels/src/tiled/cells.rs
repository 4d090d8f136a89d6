//! The cells of a tile layer, in every encoding.

use std::io::Read;

use foeman_text::{Error, Result, quote};
use glam::I64Vec2;

use super::element::Element;
use crate::flat::Block;
use crate::limits::grid_cells;
use crate::syntax::{Scalar, base64};

/// The cells of a whole layer, or one chunk of them.
pub(super) struct Patch<'a, 'b> {
    pub(super) block: Block,
    /// The element that holds the cells.
    pub(super) holder: &'b Element<'a>,
    /// The element that says how they are written.
    format: &'b Element<'a>,
}

pub(super) fn each_patch<'a>(
    layer: &Element<'a>,
    mut visit: impl FnMut(Patch<'a, '_>) -> Result<()>,
) -> Result<()> {
    let format = &data(layer)?.ok_or_else(|| layer.error("this layer has no `data`"))?;
    let mut is_chunked = false;
    format.each(&["chunk"], "chunks", |chunk| {
        is_chunked = true;
        visit(Patch { block: block(&chunk)?, holder: &chunk, format })
    })?;
    if is_chunked { Ok(()) } else { visit(Patch { block: block(layer)?, holder: format, format }) }
}

/// Whether a layer has no cells at all, as an unpainted layer of an infinite map has none.
pub(super) fn is_blank(layer: &Element) -> Result<bool> {
    Ok(match data(layer)? {
        Some(Element::Xml(_, data)) => {
            data.first_element_child().is_none()
                && data.text().unwrap_or_default().trim().is_empty()
        }
        Some(Element::Json(layer)) => {
            layer.get("data").is_none() && layer.list("chunks")?.next().is_none()
        }
        None => true,
    })
}

/// XML keeps the cells in an element of their own.
fn data<'a>(layer: &Element<'a>) -> Result<Option<Element<'a>>> {
    match layer {
        Element::Xml(..) => layer.child("data"),
        Element::Json(_) => Ok(Some(layer.clone())),
    }
}

fn block(element: &Element) -> Result<Block> {
    let place =
        |key| element.get(key).map_or(Ok(0), |at| at.whole(i32::MIN.into()..=i32::MAX.into()));
    let (columns, rows) = (element.need("width")?.unsigned()?, element.need("height")?.unsigned()?);
    grid_cells(columns.into(), rows.into()).map_err(|error| element.locate(error))?;
    let size = I64Vec2::new(columns.into(), rows.into());
    Ok(Block { first: I64Vec2::new(place("x")?, place("y")?), size })
}

impl Patch<'_, '_> {
    pub(super) fn len(&self) -> usize {
        self.block.size.element_product() as usize
    }

    /// Each tile that is not empty, by its cell, with its flips.
    pub(super) fn tiles(&self) -> Result<impl Iterator<Item = (I64Vec2, u32)> + use<>> {
        let (ids, block) = (self.ids()?, self.block);
        if ids.len() != self.len() {
            let found = if ids.len() > self.len() { "more".into() } else { ids.len().to_string() };
            let I64Vec2 { x, y } = block.size;
            let message = format!("{x} by {y} cells need {} tiles, but there are {found}", x * y);
            return Err(self.holder.error(message));
        }
        let filled = ids.into_iter().enumerate().filter(|&(_, id)| id != 0);
        Ok(filled.map(move |(index, id)| (block.cell(index), id)))
    }

    /// Stops at one more than there should be.
    fn ids(&self) -> Result<Vec<u32>> {
        let most = self.len() + 1;
        match (self.holder, &*self.format.text("encoding")) {
            (Element::Json(object), "" | "csv") => {
                object.need("data")?.items()?.take(most).map(|id| id.scalar().unsigned()).collect()
            }
            (Element::Json(object), "base64") => self.unpack(&object.need("data")?.scalar().text),
            (Element::Xml(_, node), "base64") => self.unpack(node.text().unwrap_or_default()),
            (Element::Xml(source, node), "csv") => {
                let fields = node.text().unwrap_or_default().split([',', '\n']).map(str::trim);
                let fields = fields.filter(|field| !field.is_empty()).take(most);
                fields.map(|field| Scalar::plain(source, field).unsigned()).collect()
            }
            (Element::Xml(..), "") => {
                let mut ids = Vec::new();
                self.holder.each(&["tile"], "", |tile| {
                    ids.push(tile.get("gid").map_or(Ok(0), |id| id.unsigned())?);
                    Ok(())
                })?;
                Ok(ids)
            }
            (_, other) => Err(self.unknown("encoding", other, "`csv` or `base64`")),
        }
    }

    fn unpack(&self, text: &str) -> Result<Vec<u32>> {
        let packed =
            base64(text).ok_or_else(|| self.holder.error("the tiles are not valid base64"))?;
        let compression = self.format.text("compression");
        let damaged = |cause: &dyn std::fmt::Display| {
            self.holder.error(format!("the {compression} data of the tiles is damaged: {cause}"))
        };
        let stream: Box<dyn Read> = match &*compression {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
            "zstd" => Box::new(
                ruzstd::decoding::StreamingDecoder::new(&packed[..])
                    .map_err(|cause| damaged(&cause))?,
            ),
            other => return Err(self.unknown("compression", other, "`zlib`, `gzip` or `zstd`")),
        };
        let mut bytes = Vec::new();
        let most = (self.len() + 1) * size_of::<u32>();
        stream.take(most as u64).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        match bytes.as_chunks() {
            (ids, []) => Ok(ids.iter().copied().map(u32::from_le_bytes).collect()),
            _ => Err(self.holder.error("the data ends in the middle of a tile")),
        }
    }

    fn unknown(&self, what: &str, found: &str, known: &str) -> Error {
        self.format
            .error(format!("unknown {what} {}", quote(found)))
            .with_help(format!("expected {known}"))
    }
}
