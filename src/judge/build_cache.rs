//! Where built programs are kept.

use std::fs::{self, DirBuilder};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::{env, io};

use crate::diagnostic::{Diagnostic, Result};

const OWNER_ONLY: u32 = 0o700;
const WRITABLE_BY_OTHERS: u32 = 0o022;

/// The folder of the build with this key. If there is none yet, `build` fills it.
pub(super) fn cached(key: u64, build: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = cache_folder()?;
    let folder = cache.join(format!("{key:016x}"));
    if folder.is_dir() {
        return Ok(folder);
    }
    // A build appears whole or not at all, so concurrent calls never see half of one.
    let unsaved = |error| Diagnostic::unsaved(&cache, &error);
    let unfinished = tempfile::tempdir_in(&cache).map_err(unsaved)?;
    build(unfinished.path())?;
    match fs::rename(unfinished.path(), &folder) {
        Err(error) if !folder.is_dir() => Err(unsaved(error)),
        Ok(()) | Err(_) => Ok(folder),
    }
}

/// The folder for all that kokodakh keeps between calls.
pub fn cache_folder() -> Result<PathBuf> {
    let named = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    if let Some(caches) = named.or_else(|| Some(env::home_dir()?.join(".cache"))) {
        let folder = caches.join("kokodakh");
        if fs::create_dir_all(&folder).is_ok() && tempfile::tempfile_in(&folder).is_ok() {
            return Ok(folder);
        }
    }
    let user = rustix::process::geteuid().as_raw();
    let folder = env::temp_dir().join(format!("kokodakh-{user}"));
    create_private(&folder, user).map_err(|error| Diagnostic::unsaved(&folder, &error))?;
    Ok(folder)
}

/// The temporary folder is shared, and what is found in ours gets run.
fn create_private(folder: &Path, user: u32) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(OWNER_ONLY).create(folder)?;
    let found = fs::symlink_metadata(folder)?;
    if found.is_dir() && found.uid() == user && found.mode() & WRITABLE_BY_OTHERS == 0 {
        Ok(())
    } else {
        Err(io::Error::other("other users can change it"))
    }
}
