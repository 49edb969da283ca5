//! Reads the files of one program, and keeps count of its helpers.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::files::read_text;

/// Keeps headers that include each other many times from filling the memory, in bytes.
const LARGEST_BUNDLE: usize = 16 << 20;

/// What is known while the files of one program are read.
pub struct Bundler {
    pub main: PathBuf,
    pub helpers: Vec<PathBuf>,
    /// The helpers that are being read, each on behalf of the one before.
    open: Vec<PathBuf>,
}

impl Bundler {
    pub fn new(main: &Path) -> Self {
        Self { main: canonical(main), helpers: vec![], open: vec![] }
    }

    /// The text that `expand` makes of a helper, which it is told by a number of its own.
    /// A file that comes round to itself adds nothing.
    pub fn take_in(
        &mut self,
        path: &Path,
        expand: impl FnOnce(&mut Self, usize) -> Result<String>,
    ) -> Result<String> {
        let path = canonical(path);
        if path == self.main || self.open.contains(&path) {
            return Ok(String::new());
        }
        let number = self.helpers.iter().position(|it| *it == path).unwrap_or_else(|| {
            self.helpers.push(path.clone());
            self.helpers.len() - 1
        });
        self.open.push(path);
        let text = expand(self, number)?;
        self.open.pop();
        if text.len() > LARGEST_BUNDLE {
            let (main, limit) = (self.main.display(), LARGEST_BUNDLE >> 20);
            return Err(Diagnostic::usage(format!("{main} has over {limit} MiB of helper files")));
        }
        Ok(text)
    }
}

/// A file's text as a package wants it: with Unix line ends, and one after the last line.
pub fn source(path: &Path) -> Result<String> {
    let text = read_text(path)?.replace("\r\n", "\n");
    Ok(if text.ends_with('\n') { text } else { text + "\n" })
}

pub fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}
