//! The files of a cast, compiled again whenever one of them changes.

use std::path::{Path, PathBuf};

use bevy_asset::{AssetEvent, AssetPath, AssetServer, Handle, LoadedFolder};
use foeman::{Cast, CastOptions, Error, limits};
use futures_lite::StreamExt;

use super::{Contents, Files, Job, WatchedFile, reader_of, unreadable};

type Snapshot = Result<Vec<(PathBuf, Contents)>, Error>;

pub(crate) struct CastFiles {
    folder: AssetPath<'static>,
    options: CastOptions,
    /// It only tells of files that come and go. What it holds is not used, since Bevy leaves out
    /// `ORC.TOML`, takes in subfolders, and may give `.toml` files to another loader.
    bell: Option<Handle<LoadedFolder>>,
    listing: Option<Job<Vec<PathBuf>>>,
    members: Result<Vec<WatchedFile>, Error>,
    /// What was last compiled, well or badly.
    seen: Option<Snapshot>,
}

impl CastFiles {
    /// Of these files in the folder, or else of all.
    pub(crate) fn new(
        folder: AssetPath<'static>,
        names: Option<Vec<String>>,
        options: CastOptions,
        files: &Files,
    ) -> Self {
        let watcher = files.server(&folder).ok().filter(|server| server.watching_for_changes());
        let bell = watcher.filter(|_| names.is_none()).map(|server| server.load_folder(&folder));
        let listing = Some(match names {
            Some(names) => Job::done(Ok(names.iter().map(|it| folder.path().join(it)).collect())),
            None => start_listing(&folder, files),
        });
        Self { folder, options, bell, listing, members: Ok(Vec::new()), seen: None }
    }

    pub(crate) fn folder(&self) -> &AssetPath<'static> {
        &self.folder
    }

    /// The new cast, or what is wrong with it, once for each change.
    pub(crate) fn poll(&mut self, files: &mut Files) -> Option<Result<Cast, Error>> {
        self.follow_folder(files)?;
        let now = match &self.members {
            Ok(members) => {
                let read = |it: &WatchedFile| Some((it.path.path().into(), files.contents(it)?));
                Ok(members.iter().map(read).collect::<Option<_>>()?)
            }
            Err(error) => Err(error.clone()),
        };
        let before = self.seen.replace(now);
        self.seen.clone().filter(|now| before.as_ref() != Some(now)).map(|now| self.compile(now))
    }

    /// None while the folder is being listed.
    fn follow_folder(&mut self, files: &mut Files) -> Option<()> {
        if let (Some(bell), Some(events)) = (&self.bell, &mut files.folder_events) {
            let is_ours = |it: &&AssetEvent<_>| it.is_added(bell) || it.is_modified(bell);
            if events.read().filter(is_ours).count() > 0 {
                self.listing = Some(start_listing(&self.folder, files));
            }
        }
        if let Some(listing) = &mut self.listing {
            let source = self.folder.source().clone_owned();
            let watch = |path| files.watch(AssetPath::from_path_buf(path).with_source(&source));
            self.members = listing.take()?.map(|paths| paths.into_iter().map(watch).collect());
            self.listing = None;
        }
        Some(())
    }

    fn compile(&self, snapshot: Snapshot) -> Result<Cast, Error> {
        let read = snapshot?.into_iter().map(|(path, contents)| Ok((path, contents?)));
        let read = read.collect::<Result<Vec<_>, Error>>()?;
        let cast = Cast::from_files(read.iter().map(|(path, it)| (path, &**it)), &self.options)?;
        cast.lints(None).iter().for_each(|lint| tracing::warn!("{lint}"));
        Ok(cast)
    }
}

fn start_listing(folder: &AssetPath<'static>, files: &Files) -> Job<Vec<PathBuf>> {
    Job::start(files, folder, |server| list(server, folder.clone()))
}

async fn list(server: AssetServer, folder: AssetPath<'static>) -> Result<Vec<PathBuf>, Error> {
    let reader = reader_of(&server, &folder)?;
    let mut entries = reader.read_directory(folder.path()).await.map_err(|cause| {
        unreadable(&folder, cause).with_help("a cast is a folder of `.toml` files")
    })?;
    let mut paths = Vec::new();
    // One more than the limit is enough for the cast to be refused.
    while paths.len() <= limits::PERSONALITIES
        && let Some(path) = entries.next().await
    {
        if is_personality(&path) && !reader.is_directory(&path).await.unwrap_or(false) {
            paths.push(path);
        }
    }
    if paths.is_empty() {
        return Err(Error::new("the cast's folder has no `.toml` files").in_file(&folder));
    }
    paths.sort();
    Ok(paths)
}

/// Editors and other systems leave hidden files such as `._orc.toml` and `.#orc.toml`.
fn is_personality(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
        && path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
}
