//! Lists of numbers, out of a file's buffers.

use std::{borrow::Cow, collections::BTreeMap};

use foeman_text::{Result, quote};

use super::Table;
use crate::files::Files;
use crate::limits::{Allowance, MAX_BYTES, MAX_VERTICES};
use crate::syntax::{self, Json, Object, Scalar};

/// Values read in all: the vertices and indices of the largest level, and as many again.
const MOST_VALUES: usize = 4 * MAX_VERTICES;

pub(super) struct Accessors<'a, 'f, 'g> {
    accessors: Table<'a>,
    views: Table<'a>,
    buffers: Table<'a>,
    binary: Option<&'a [u8]>,
    /// Buffers are read when first needed, so one that holds only pictures may be missing.
    loaded: BTreeMap<usize, Cow<'a, [u8]>>,
    files: &'f mut Files<'g>,
    values: Allowance,
    /// An accessor or a view is taken apart again each time that it is used.
    text_read: Allowance,
}

type Decode = fn(&[u8]) -> f64;

/// How one number is stored.
#[derive(Clone, Copy)]
struct Component {
    bytes: usize,
    decode: Decode,
    /// The stored value that stands for 1, if the accessor is normalized.
    one: Option<f64>,
}

impl Component {
    fn of(owner: &Object) -> Result<Self> {
        let code = owner.need("componentType")?;
        let (bytes, one, decode): (usize, f64, Decode) = match code.scalar().unsigned()? {
            5120 => (1, i8::MAX.into(), |b| (b[0] as i8).into()),
            5121 => (1, u8::MAX.into(), |b| b[0].into()),
            5122 => (2, i16::MAX.into(), |b| i16::from_le_bytes([b[0], b[1]]).into()),
            5123 => (2, u16::MAX.into(), |b| u16::from_le_bytes([b[0], b[1]]).into()),
            5125 => (4, u32::MAX.into(), |b| u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            5126 => (4, 1.0, |b| f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into()),
            other => return Err(code.error(format!("unknown component type {other}"))),
        };
        let is_normalized = owner.get("normalized").is_some_and(|flag| flag.scalar().is_true());
        Ok(Self { bytes, decode, one: (is_normalized && one > 1.0).then_some(one) })
    }

    fn read(self, bytes: &[u8]) -> f64 {
        let stored = (self.decode)(bytes);
        self.one.map_or(stored, |one| (stored / one).max(-1.0))
    }
}

impl<'a, 'f, 'g> Accessors<'a, 'f, 'g> {
    pub(super) fn new(
        root: &Object<'a>,
        binary: Option<&'a [u8]>,
        files: &'f mut Files<'g>,
    ) -> Result<Self> {
        Ok(Self {
            accessors: Table::read(root, "accessors")?,
            views: Table::read(root, "bufferViews")?,
            buffers: Table::read(root, "buffers")?,
            binary,
            loaded: BTreeMap::new(),
            files,
            values: Allowance::new("vertices and indices", MOST_VALUES),
            text_read: Allowance::new("bytes of accessors in use", MAX_BYTES as usize),
        })
    }

    /// Counts values that are made up, not read.
    pub(super) fn count_values(&mut self, count: usize) -> Result<()> {
        self.values.spend(count)
    }

    /// The values of the accessor that `pointer` names, each of `N` numbers.
    pub(super) fn read<const N: usize>(&mut self, pointer: Json) -> Result<Vec<[f64; N]>> {
        let accessor = self.accessors.follow(pointer)?;
        self.text_read.spend(accessor.json.scalar().written.len())?;
        let (kind, count) = (accessor.need("type")?.scalar(), accessor.need("count")?.scalar());
        let expected = if N == 1 { "SCALAR".into() } else { format!("VEC{N}") };
        if kind.text != expected {
            return Err(
                kind.error(format!("expected `{expected}` values, found {}", quote(&kind.text)))
            );
        }
        let length = count.unsigned()? as usize;
        self.values.spend(length).map_err(|error| error.at(&count.span()))?;

        let component = Component::of(&accessor)?;
        let mut values = match accessor.get("bufferView") {
            Some(_) => self.stored(&accessor, component, length)?,
            None => vec![[0.0; N]; length],
        };
        if let Some(sparse) = accessor.child("sparse")? {
            let changed = sparse.need("count")?.scalar().whole(0..=length as i64)? as usize;
            let indices = sparse.need("indices")?.object()?;
            let places = self.stored::<1>(&indices, Component::of(&indices)?, changed)?;
            let changes = self.stored(&sparse.need("values")?.object()?, component, changed)?;
            for ([place], change) in places.into_iter().zip(changes) {
                let beyond = || {
                    indices
                        .json
                        .error(format!("the sparse index {place} is past the {length} values"))
                };
                *values.get_mut(place as usize).ok_or_else(beyond)? = change;
            }
        }
        Ok(values)
    }

    /// The values that lie in the view of `owner`, from its offset on.
    fn stored<const N: usize>(
        &mut self,
        owner: &Object,
        component: Component,
        count: usize,
    ) -> Result<Vec<[f64; N]>> {
        let view = self.views.follow(owner.need("bufferView")?)?;
        self.text_read.spend(view.json.scalar().written.len())?;
        let size = N * component.bytes;
        let stride = (view.unsigned_or("byteStride", 0)? as usize).max(size);
        let (start, length) =
            (view.unsigned_or("byteOffset", 0)?, view.need("byteLength")?.scalar().unsigned()?);
        let buffer = self.buffer(view.need("buffer")?)?;
        let bytes = buffer
            .get(start as usize..)
            .and_then(|rest| rest.get(..length as usize))
            .ok_or_else(|| {
                let end = u64::from(start) + u64::from(length);
                view.json.error(format!(
                    "this view ends at byte {end}, but its buffer has {}",
                    buffer.len()
                ))
            })?;
        let bytes = bytes.get(owner.unsigned_or("byteOffset", 0)? as usize..).unwrap_or_default();
        let value = |bytes: &[u8]| {
            std::array::from_fn(|place| component.read(&bytes[place * component.bytes..]))
        };
        let values: Vec<_> = bytes
            .chunks(stride)
            .take(count)
            .filter_map(|bytes| bytes.get(..size))
            .map(value)
            .collect();
        if values.len() < count {
            return Err(owner.json.error(format!(
                "{count} values are asked for, but the view holds {}",
                values.len()
            )));
        }
        Ok(values)
    }

    fn buffer(&mut self, pointer: Json) -> Result<&[u8]> {
        let index = self.buffers.index(pointer)?;
        if !self.loaded.contains_key(&index) {
            let buffer = self.buffers.follow(pointer)?;
            let bytes = match (buffer.get("uri"), self.binary) {
                (Some(uri), _) => Cow::Owned(self.fetch(&uri.scalar())?),
                (None, Some(binary)) if index == 0 => Cow::Borrowed(binary),
                (None, _) => {
                    return Err(buffer.json.error("this buffer has no `uri` and no binary chunk"));
                }
            };
            let (declared, found) = (buffer.unsigned_or("byteLength", 0)?, bytes.len());
            if found < declared as usize {
                return Err(buffer.json.error(format!(
                    "this buffer is cut short: it has {found} of {declared} bytes"
                )));
            }
            self.loaded.insert(index, bytes);
        }
        Ok(&self.loaded[&index])
    }

    fn fetch(&mut self, uri: &Scalar) -> Result<Vec<u8>> {
        if let Some(data) = uri.text.strip_prefix("data:") {
            let bytes = data.split_once(";base64,").and_then(|(_, text)| syntax::base64(text));
            return bytes.ok_or_else(|| uri.error("this buffer is not valid base64"));
        }
        if uri.text.contains("://") {
            return Err(uri
                .error("buffers are read only from files")
                .with_help("give a relative path"));
        }
        self.files
            .bytes(&uri.source.resolve(&unescape(&uri.text)))
            .map_err(|error| uri.led_to(error))
    }
}

/// Undoes the `%20` escapes of a URI. A `%` that starts no escape stands for itself.
fn unescape(uri: &str) -> String {
    let mut pieces = uri.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let escape = piece
            .split_at_checked(2)
            .and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = escape.unwrap_or((b'%', piece));
        bytes.push(byte);
        bytes.extend(rest.as_bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
