//! A program and its helper files → one source file, which every judge builds alike.
//!
//! With several files the judges disagree on which is the main one, and none takes subfolders.

mod includes;
mod java;
mod python;

use std::path::{Path, PathBuf};

use super::test::slug;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::read_text;

/// Keeps headers that include each other many times from filling the memory, in bytes.
const LARGEST_BUNDLE: usize = 16 << 20;

pub struct Bundle {
    /// The file's name without its extension. In Java it is the main class, and must stay so.
    pub stem: String,
    pub extension: String,
    pub text: String,
    /// The canonical paths of the files that were taken in.
    pub helpers: Vec<PathBuf>,
}

impl Bundle {
    pub fn of(path: &Path) -> Result<Self> {
        let mut stem = slug(&path.file_stem().unwrap_or_default().to_string_lossy());
        let extension = path.extension().unwrap_or_default().to_string_lossy().into_owned();
        let mut bundler = Bundler { main: canonical(path), helpers: vec![], open: vec![] };
        let text = match &*extension {
            "c" | "cc" | "cpp" => includes::c_program(&mut bundler, path)?,
            "rs" => includes::rust_module(&mut bundler, path, folder_of(path))?,
            "sh" => includes::shell_script(&mut bundler, path)?,
            "py" => python::program(&mut bundler, path)?,
            "java" => {
                let (class, text) = java::program(path)?;
                stem = class;
                text
            }
            _ => source(path)?,
        };
        Ok(Self { stem, extension, text, helpers: bundler.helpers })
    }

    /// Makes a Rust `main` panic where it would return an error, whose status 1 is a verdict.
    pub fn panic_on_error(&mut self) {
        if self.extension == "rs" {
            self.text = includes::with_panicking_main(&self.text);
        }
    }

    pub fn name(&self) -> String {
        format!("{}.{}", self.stem, self.extension)
    }
}

/// What is known while the files of one program are read.
struct Bundler {
    main: PathBuf,
    helpers: Vec<PathBuf>,
    /// The helpers that are being read, each on behalf of the one before.
    open: Vec<PathBuf>,
}

impl Bundler {
    /// The text that `expand` makes of a helper, which it is told by a number of its own.
    /// A file that comes round to itself adds nothing.
    fn take_in(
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
fn source(path: &Path) -> Result<String> {
    let text = read_text(path)?.replace("\r\n", "\n");
    Ok(if text.ends_with('\n') { text } else { text + "\n" })
}

fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or(path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}
