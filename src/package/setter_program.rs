//! One of the setter's programs, built.

use std::path::{Path, PathBuf};

use super::contents::command_for;
use super::destination::Files;
use super::memo::Digest;
use super::test::slug;
use crate::diagnostic::{Result, Status};
use crate::files::{file_name, has_extension, read};
use crate::judge::{Program, prepare};
use crate::parallel;

pub struct SetterProgram {
    pub path: PathBuf,
    pub program: Program,
    /// It covers all that the program's behaviour and time depend on.
    pub digest: Digest,
}

impl SetterProgram {
    /// Compiles the program, if its language needs that.
    pub fn new(path: &Path, blame: Status) -> Result<Self> {
        let program = prepare(&command_for(path), blame)?;
        let digest = Digest::of((&program.words, read(path)?));
        Ok(Self { path: path.into(), program, digest })
    }

    pub fn all(paths: &[PathBuf], blame: Status) -> Result<Vec<Self>> {
        parallel::map(0..paths.len(), true, |at| Self::new(&paths[at], blame)).into_iter().collect()
    }

    /// Whether it is Python that runs under CPython here, and under PyPy on a judge.
    pub fn is_timed_unlike_judge(&self) -> bool {
        has_extension(&self.path, &["py"])
    }

    /// Adds it to `folder` of a package, and gives the path of its file or folder there.
    pub fn ship_as_solution(&self, files: &mut Files, folder: &str) -> Result<String> {
        let name = file_name(&self.path);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let suffixes = [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
        let mut paths =
            suffixes.map(|suffix| format!("{folder}/{}{suffix}.{extension}", slug(stem)));
        let path = paths.find(|path| !files.has(path)).expect("there are names without end");
        files.add(&path, read(&self.path)?);
        Ok(path)
    }
}
