//! One of the setter's programs, built. What goes into a package is built from the text that is
//! shipped, and as a judge builds it.

use std::path::{Path, PathBuf};

use super::bundle::Bundle;
use super::contents::{SPEC_FILE, bundle_of, command_for};
use super::destination::Files;
use super::memo::Digest;
use super::test::slug;
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::files::{file_name, has_extension, read};
use crate::judge::{Program, Purpose, has_pypy, prepare, prepare_shipped, prepare_with_key};
use crate::parallel;

/// How long a submission may be on Kattis, in bytes.
const CODE_LIMIT: usize = 128 << 10;

pub struct SetterProgram {
    pub path: PathBuf,
    pub program: Program,
    /// It covers all that the program's behaviour and time depend on.
    pub digest: Digest,
    /// There is none of a generator or a completer, which stay at home.
    bundle: Option<Bundle>,
}

impl SetterProgram {
    /// Compiles the program, if its language needs that.
    pub fn new(path: &Path, blame: Status) -> Result<Self> {
        let command = command_for(path);
        let Some(purpose) = purpose_of(path) else {
            let (program, key) = prepare_with_key(&command, blame)?;
            let with_helpers = bundle_of(path).ok().map(|bundle| bundle.text);
            let digest = Digest::of((&program.words, key, read(path)?, with_helpers));
            return Ok(Self { path: path.into(), program, digest, bundle: None });
        };
        let mut bundle = bundle_of(path)?;
        if purpose == Purpose::Jury {
            bundle.panic_on_error();
        } else if bundle.text.len() > CODE_LIMIT {
            let (path, limit) = (path.display(), CODE_LIMIT >> 10);
            let message = format!("{path} with its helper files is over a judge's {limit} KiB");
            return Err(Diagnostic::usage(message));
        }
        let (words, key) = match prepare_shipped(&bundle.name(), &bundle.text, purpose) {
            Ok(built) => built,
            Err(error) => {
                // An error of the file itself is best shown with its own name and lines.
                prepare(&command, blame)?;
                let prefix = format!("{} builds here, but not as on a judge: ", path.display());
                return Err(error
                    .prefixed(&prefix)
                    .help("a judge has C11, C++20 and PyPy, and none of your CFLAGS or CXXFLAGS"));
            }
        };
        let digest = Digest::of((&words, key));
        let program = Program { words, name: Some(command.to_string()) };
        Ok(Self { path: path.into(), program, digest, bundle: Some(bundle) })
    }

    pub fn all(paths: &[PathBuf], blame: Status) -> Result<Vec<Self>> {
        parallel::map(0..paths.len(), true, |at| Self::new(&paths[at], blame)).into_iter().collect()
    }

    /// Whether it is Python that runs under CPython here, and under PyPy on a judge.
    pub fn is_timed_unlike_judge(&self) -> bool {
        has_extension(&self.path, &["py"]) && !has_pypy()
    }

    /// Adds it to `folder` of a package, and gives the path of its file or folder there.
    pub fn ship_as_solution(&self, files: &mut Files, folder: &str) -> Result<String> {
        let bundle = self.bundle();
        let stem = slug(&self.path.file_stem().unwrap_or_default().to_string_lossy());
        let suffixes = [String::new()].into_iter().chain((2..).map(|number| format!("-{number}")));
        // A Java file must have the name of its class, so a folder bears the solution's.
        let places = suffixes.map(|suffix| stem.clone() + &suffix).map(|stem| {
            if bundle.extension == "java" && stem != bundle.stem {
                let place = format!("{folder}/{stem}");
                (format!("{place}/{}", bundle.name()), place)
            } else {
                let place = format!("{folder}/{stem}.{}", bundle.extension);
                (place.clone(), place)
            }
        });
        let mut free = places.filter(|(_, place)| !files.has(place));
        let (file, place) = free.next().expect("there are names without end");
        files.add(&file, &*bundle.text);
        Ok(place)
    }

    pub(super) fn bundle(&self) -> &Bundle {
        self.bundle.as_ref().expect("generators and completers are not shipped")
    }
}

/// What the file is in a package, by its place in the problem's folder.
fn purpose_of(path: &Path) -> Option<Purpose> {
    let folder = path.parent()?;
    if folder.join(SPEC_FILE).is_file() {
        (path.file_stem()? != "complete").then_some(Purpose::Jury)
    } else {
        (file_name(folder.parent()?) == "solutions" && file_name(folder) != "generators")
            .then_some(Purpose::Solution)
    }
}
