//! All that a setter keeps in a problem's folder, with its programs built.

use std::path::{Path, PathBuf};

use super::contents::{Contents, HEADERS, entries};
use super::setter_program::SetterProgram;
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::files::{file_name, has_extension, read_text};
use crate::judge::Verdict;

pub struct Folder {
    pub path: PathBuf,
    /// The accepted solutions come first, in the order of their names.
    pub solutions: Vec<Solution>,
    pub checker: Option<SetterProgram>,
    pub interactor: Option<SetterProgram>,
    pub validator: Option<SetterProgram>,
    pub completer: Option<SetterProgram>,
    pub generators: Vec<SetterProgram>,
    pub inputs: Vec<PathBuf>,
    /// The C and C++ headers at the top of the folder, such as `testlib.h`.
    pub headers: Vec<PathBuf>,
    pub statement: Option<String>,
}

pub struct Solution {
    pub file: SetterProgram,
    pub kind: SolutionKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SolutionKind {
    Accepted,
    PartiallyAccepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
}

impl SolutionKind {
    const ALL: [Self; 5] = [
        Self::Accepted,
        Self::PartiallyAccepted,
        Self::WrongAnswer,
        Self::TimeLimitExceeded,
        Self::RunTimeError,
    ];

    pub fn folder(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::PartiallyAccepted => "partially_accepted",
            Self::WrongAnswer => "wrong_answer",
            Self::TimeLimitExceeded => "time_limit_exceeded",
            Self::RunTimeError => "run_time_error",
        }
    }

    pub fn of(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Accepted,
            Verdict::WrongAnswer | Verdict::OutputLimit => Self::WrongAnswer,
            Verdict::TimedOut => Self::TimeLimitExceeded,
            Verdict::Crashed | Verdict::MemoryLimit => Self::RunTimeError,
        }
    }
}

impl Solution {
    /// Such as "accepted/fast.cpp".
    pub fn name(&self) -> String {
        format!("{}/{}", self.kind.folder(), file_name(&self.file.path))
    }
}

impl Folder {
    /// Finds the files of a problem, and compiles all its programs.
    pub fn open(path: &Path) -> Result<Self> {
        let files = entries(path)?;
        let statement = files.iter().find(|file| file_name(file) == "statement.md");
        let mut generators = entries(&path.join("generators"))?;
        generators.retain(|file| file.is_file() && !has_extension(file, &HEADERS));
        let contents = Contents(path);
        let program = |role| {
            contents.program(role)?.map(|file| SetterProgram::new(&file, Status::Usage)).transpose()
        };
        Ok(Self {
            path: path.into(),
            solutions: solutions(contents)?,
            checker: program("checker")?,
            interactor: program("interactor")?,
            validator: program("validator")?,
            completer: program("complete")?,
            generators: SetterProgram::all(&generators, Status::Usage)?,
            inputs: contents.inputs()?,
            headers: files.iter().filter(|file| has_extension(file, &HEADERS)).cloned().collect(),
            statement: statement.map(|file| read_text(file)).transpose()?,
        })
    }
}

fn solutions(contents: Contents) -> Result<Vec<Solution>> {
    let folder = &contents.0.join("solutions");
    let known = SolutionKind::ALL.map(SolutionKind::folder);
    if let Some(stray) = entries(folder)?.iter().find(|entry| !known.contains(&&*file_name(entry)))
    {
        return Err(Diagnostic::usage(format!("{} is not a folder of solutions", stray.display()))
            .suggest(&file_name(stray), known)
            .help(format!("each solution goes in one of these: {}", known.join(", "))));
    }
    let mut kinds = vec![];
    let mut paths = vec![];
    for kind in SolutionKind::ALL {
        for path in contents.solutions(kind.folder())? {
            kinds.push(kind);
            paths.push(path);
        }
    }
    if kinds.first() != Some(&SolutionKind::Accepted) {
        let message =
            format!("{} has no solution to give the answers", folder.join("accepted").display());
        return Err(Diagnostic::usage(message));
    }
    let files = SetterProgram::all(&paths, Status::Input)?;
    Ok(files.into_iter().zip(kinds).map(|(file, kind)| Solution { file, kind }).collect())
}
