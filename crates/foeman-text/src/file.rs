//! Reading no more than a stated number of bytes.

use std::{fmt::Display, fs, io, io::Read, path::Path};

use crate::{Error, Result, nearest, quote};

/// A folder with more entries is not searched to its end for a similar name.
const MOST_NEIGHBOURS: usize = 2000;

/// The bytes of a regular file of at most `limit` bytes.
///
/// Pipes and devices are refused, because opening one can wait for ever.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let about = fs::metadata(path).map_err(|cause| unreadable(path, &cause))?;
    if !about.is_file() {
        let what = if about.is_dir() { "a folder" } else { "a pipe or device" };
        return Err(Error::new(format!("expected a file, found {what}")).in_file(path.display()));
    }
    if about.len() > limit {
        return Err(too_large(path.display(), limit));
    }
    let file = fs::File::open(path).map_err(|cause| unreadable(path, &cause))?;
    read_expecting(path.display(), file, about.len(), limit)
}

/// All the bytes of a stream, if there are at most `limit`.
pub fn read_stream(name: impl Display, stream: impl Read, limit: u64) -> Result<Vec<u8>> {
    read_expecting(name, stream, 0, limit)
}

/// A list that grows as it is read would take up to twice the `expected` bytes.
fn read_expecting(
    name: impl Display,
    stream: impl Read,
    expected: u64,
    limit: u64,
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let room = bytes.try_reserve_exact(expected as usize).map_err(io::Error::from);
    match room.and_then(|()| stream.take(limit.saturating_add(1)).read_to_end(&mut bytes)) {
        Err(cause) => Err(Error::new(format!("cannot read the file: {cause}")).in_file(name)),
        Ok(length) if length as u64 > limit => Err(too_large(name, limit)),
        Ok(_) => Ok(bytes),
    }
}

pub(crate) fn too_large(name: impl Display, limit: u64) -> Error {
    let limit = match limit.trailing_zeros() {
        30.. => format!("{} GiB", limit >> 30),
        20.. => format!("{} MiB", limit >> 20),
        10.. => format!("{} KiB", limit >> 10),
        _ => format!("{limit} bytes"),
    };
    Error::new(format!("the file is larger than the limit of {limit}")).in_file(name)
}

fn unreadable(path: &Path, cause: &io::Error) -> Error {
    if cause.kind() != io::ErrorKind::NotFound {
        return Error::new(format!("cannot read the file: {cause}")).in_file(path.display());
    }
    let help = similar_file(path).map(|name| format!("did you mean {}?", quote(&name)));
    Error::new("there is no such file").in_file(path.display()).with_help(help.unwrap_or_default())
}

fn similar_file(path: &Path) -> Option<String> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let entries = fs::read_dir(folder.unwrap_or(Path::new("."))).ok()?.take(MOST_NEIGHBOURS);
    let mut names: Vec<_> =
        entries.filter_map(|e| e.ok()?.file_name().into_string().ok()).collect();
    names.sort();
    let wanted = path.file_name()?.to_str()?;
    nearest(wanted, names).filter(|name| name != wanted)
}
