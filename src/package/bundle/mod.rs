//! A program and its helper files → one source file, which every judge builds alike.
//!
//! With several files the judges disagree on which is the main one, and none takes subfolders.

mod bundler;
mod includes;
mod java;
mod python;

use std::path::{Path, PathBuf};

use self::bundler::{Bundler, folder_of, source};
use super::test::slug;
use crate::diagnostic::Result;

pub struct Bundle {
    /// The file's name without its extension. In Java it is the main class, and must stay so.
    pub stem: String,
    pub extension: String,
    pub text: String,
    /// The canonical paths of the files that were taken in.
    pub helpers: Vec<PathBuf>,
}

impl Bundle {
    /// `problem` is the canonical path of the problem's folder, in which modules are looked for.
    pub fn of(path: &Path, problem: Option<&Path>) -> Result<Self> {
        let mut stem = slug(&path.file_stem().unwrap_or_default().to_string_lossy());
        let extension = path.extension().unwrap_or_default().to_string_lossy().into_owned();
        let mut bundler = Bundler::new(path);
        let text = match &*extension {
            "c" | "cc" | "cpp" => includes::c_program(&mut bundler, path)?,
            "rs" => includes::rust_module(&mut bundler, path, folder_of(path))?,
            "sh" => includes::shell_script(&mut bundler, path)?,
            "py" => python::program(&mut bundler, path, problem)?,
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
