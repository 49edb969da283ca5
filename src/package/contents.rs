//! Finds the files of a problem folder, and builds none. A file's place there says what it is for.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use super::bundle::Bundle;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{file_name, has_extension, inputs_under, read_text, unread};
use crate::judge::{Program, is_source};

pub const SPEC_FILE: &str = "spec.toml";
const HEADERS: [&str; 3] = ["h", "hpp", "hh"];

/// The path of a problem folder.
#[derive(Clone, Copy)]
pub struct Contents<'a>(pub &'a Path);

impl Contents<'_> {
    /// The file `role.*`, if there is one.
    pub fn program(self, role: &str) -> Result<Option<PathBuf>> {
        let mut files = entries(self.0)?;
        files.retain(|file| {
            file.file_stem().is_some_and(|stem| stem == role)
                && file.extension().is_some()
                && !has_extension(file, &HEADERS)
        });
        match &files[..] {
            [] => Ok(None),
            [file] if is_program(file) => Ok(Some(file.clone())),
            [file] => Err(Diagnostic::usage(format!(
                "{} is no source file or shell script",
                file.display()
            ))),
            [first, second, ..] => Err(Diagnostic::usage(format!(
                "there are two {role}s: {} and {}",
                first.display(),
                second.display()
            ))),
        }
    }

    /// The solutions in `solutions/KIND`, in the order of their names, without their helper files.
    pub fn solutions(self, kind: &str) -> Result<Vec<PathBuf>> {
        let mut paths = entries(&self.0.join("solutions").join(kind))?;
        let helpers = self.solution_helpers()?;
        paths.retain(|path| !is_helper(path, &helpers));
        if let Some(stray) = paths.iter().find(|path| !is_program(path)) {
            return Err(Diagnostic::usage(format!("{} is not a source file", stray.display()))
                .help("a solution is a file of C, C++, Rust, Python or Java, which may have helper files"));
        }
        Ok(paths)
    }

    /// What `solutions` itself holds, without helper files and their folders.
    pub fn beside_solutions(self) -> Result<Vec<PathBuf>> {
        let mut paths = entries(&self.0.join("solutions"))?;
        let helpers = self.solution_helpers()?;
        paths.retain(|path| !is_helper(path, &helpers));
        Ok(paths)
    }

    /// The files in `generators`, without their helper files.
    pub fn generators(self) -> Result<Vec<PathBuf>> {
        let mut paths = entries(&self.0.join("generators"))?;
        let helpers = helpers_of(&paths);
        paths.retain(|path| path.is_file() && !is_helper(path, &helpers));
        Ok(paths)
    }

    fn solution_helpers(self) -> Result<Vec<PathBuf>> {
        let mut helpers = vec![];
        for folder in entries(&self.0.join("solutions"))?.iter().filter(|it| it.is_dir()) {
            helpers.extend(helpers_of(&entries(folder)?));
        }
        Ok(helpers)
    }

    /// The `.in` files under `tests`, but not those in `tests/invalid`.
    pub fn inputs(self) -> Result<Vec<PathBuf>> {
        let tests = self.0.join("tests");
        let mut inputs = if tests.exists() { inputs_under(&tests)? } else { vec![] };
        inputs.retain(|input| !file_name(input).starts_with('.'));
        inputs.retain(|input| !input.starts_with(tests.join("invalid")));
        Ok(inputs)
    }
}

/// A program of a problem's folder, joined with its helper files.
pub fn bundle_of(path: &Path) -> Result<Bundle> {
    let full = path.canonicalize().map_err(|error| unread(path, &error))?;
    Bundle::of(path, full.ancestors().find(|folder| folder.join(SPEC_FILE).is_file()))
}

/// The files that the programs among `paths` include or import. What is wrong with a program is
/// reported when it is built.
fn helpers_of(paths: &[PathBuf]) -> Vec<PathBuf> {
    let bundles = paths.iter().filter(|path| is_program(path)).flat_map(|path| bundle_of(path));
    bundles.flat_map(|bundle| bundle.helpers).collect()
}

/// Whether it is a header, or is one of `helpers`, or is a folder that has some and no other
/// program. A program that another one builds on
/// is no mere helper if it has a `main`.
fn is_helper(path: &Path, helpers: &[PathBuf]) -> bool {
    if path.is_dir() {
        let is_unused = |entry: &PathBuf| is_program(entry) && !is_helper(entry, helpers);
        if entries(path).is_ok_and(|entries| entries.iter().any(is_unused)) {
            return false;
        }
    }
    let is_used =
        path.canonicalize().is_ok_and(|it| helpers.iter().any(|file| file.starts_with(&it)));
    let has_main = || {
        let main = Regex::new(r"\b(int|signed|int32_t|fn)\s+main\s*\(|__name__\s*==\s*.__main__");
        read_text(path).is_ok_and(|text| main.expect("the pattern is valid").is_match(&text))
    };
    has_extension(path, &HEADERS) || is_used && !has_main()
}

fn is_program(path: &Path) -> bool {
    is_source(path) || has_extension(path, &["sh"])
}

/// The command for a source file or a shell script, still to be built.
pub fn command_for(path: &Path) -> Program {
    // A bare name would be looked for on the PATH.
    let called = if path.is_relative() && !path.starts_with(".") {
        Path::new(".").join(path)
    } else {
        path.into()
    };
    let shell = has_extension(path, &["sh"]).then(|| "sh".into());
    Program::new(shell.into_iter().chain([called.into()]).collect())
}

/// A folder's entries in order, without what editors and interpreters leave behind.
/// A missing folder has none.
pub fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if !folder.exists() {
        return Ok(vec![]);
    }
    let listed = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| unread(folder, &error))?;
    paths.retain(|path| {
        let name = file_name(path);
        !name.starts_with('.') && !name.ends_with('~') && name != "__pycache__"
    });
    paths.sort();
    Ok(paths)
}
