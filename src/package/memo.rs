//! What earlier packs of a folder worked out, kept by the content that it followed from.

use std::collections::HashSet;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::diagnostic::{Diagnostic, Result};
use crate::files::replace;
use crate::judge::cache_folder;

/// A hash that is long enough to stand for its content.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Digest(u128);

impl Digest {
    pub fn of(content: impl Hash) -> Self {
        let mut hasher = Xxh3::new();
        content.hash(&mut hasher);
        Self(hasher.digest128())
    }
}

/// A key starts with a word for the kind of value, and must hold all that the value depends on.
pub struct Memo {
    folder: PathBuf,
    /// Another build of kokodakh may make other tests, and another machine has other times.
    origin: Digest,
    used: Mutex<HashSet<PathBuf>>,
}

impl Memo {
    pub fn for_folder(problem: &Path) -> Result<Self> {
        let name = Digest::of(problem.canonicalize().ok());
        let folder = cache_folder()?.join(format!("pack-{:032x}", name.0));
        fs::create_dir_all(&folder).map_err(|error| Diagnostic::unsaved(&folder, &error))?;
        let binary = env::current_exe().and_then(fs::metadata).ok();
        let build = binary.map(|binary| (binary.len(), binary.modified().ok()));
        let origin = Digest::of((build, rustix::system::uname().nodename()));
        Ok(Self { folder, origin, used: Mutex::default() })
    }

    /// The value that is kept under `key`, or else the one that `work` gives. No error is kept.
    pub fn remember<T: Serialize + DeserializeOwned>(
        &self,
        key: impl Hash,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(value) = self.get(&key) {
            return Ok(value);
        }
        let value = work()?;
        self.put(&key, &value)?;
        Ok(value)
    }

    /// A damaged file fails its check, and counts as missing.
    pub fn get<T: DeserializeOwned>(&self, key: impl Hash) -> Option<T> {
        let file = fs::read(self.path(key)).ok()?;
        let (check, bytes): (Digest, &[u8]) = postcard::take_from_bytes(&file).ok()?;
        postcard::from_bytes(bytes).ok().filter(|_| check == Digest::of(bytes))
    }

    pub fn put(&self, key: impl Hash, value: &impl Serialize) -> Result<()> {
        let bytes = serialized(value);
        replace(&self.path(key), &[serialized(&Digest::of(&bytes[..])), bytes].concat())
    }

    /// Deletes what this pack had no use for, so that the cache stays as large as one package.
    pub fn forget_unused(self) {
        let used = self.used.into_inner().expect("no thread has panicked");
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        for file in files.map(|entry| entry.path()).filter(|file| !used.contains(file)) {
            // A file that stays only takes up room.
            let _ = fs::remove_file(file);
        }
    }

    fn path(&self, key: impl Hash) -> PathBuf {
        let path = self.folder.join(format!("{:032x}", Digest::of((self.origin, key)).0));
        self.used.lock().expect("no thread has panicked").insert(path.clone());
        path
    }
}

fn serialized(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("every length is known beforehand")
}
