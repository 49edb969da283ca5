//! All that a setter keeps in a problem's folder, with its programs built.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::contents::{Contents, SPEC_FILE, entries};
use super::memo::Digest;
use super::setter_program::SetterProgram;
use super::solution::{Solution, SolutionKind};
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::files::{ANSWER_EXTENSIONS, file_name, has_extension, inputs_under, read};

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
    /// Inputs that the spec or the validator must reject.
    pub invalid_inputs: Vec<PathBuf>,
}

impl Folder {
    /// Finds the files of a problem, and compiles all its programs.
    pub fn open(path: &Path) -> Result<Self> {
        let invalid = path.join("tests/invalid");
        check_answers_have_inputs(&path.join("tests"))?;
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
            generators: SetterProgram::all(&contents.generators()?, Status::Usage)?,
            inputs: contents.inputs()?,
            invalid_inputs: if invalid.is_dir() { inputs_under(&invalid)? } else { vec![] },
        })
    }

    /// Stands for all in the folder that its tests may follow from.
    pub fn test_sources(&self) -> Result<Digest> {
        let programs = self.generators.iter().chain(&self.validator).chain(&self.completer);
        let programs: Vec<_> = programs.map(|file| file.digest).collect();
        let mut paths = vec![self.path.join(SPEC_FILE)];
        paths
            .extend(["tests", "generators"].iter().flat_map(|it| files_under(&self.path.join(it))));
        // A program may read a table beside the spec.
        if !programs.is_empty() {
            let beside = entries(&self.path)?.into_iter().filter(|file| file.is_file());
            paths.extend(beside.filter(|file| !has_extension(file, &["md", "zip", "in"])));
        }
        let contents = paths.iter().map(|path| Ok((path, Digest::of(read(path)?))));
        let contents = contents.collect::<Result<Vec<_>>>()?;
        Ok(Digest::of((programs, contents, self.interactor.is_some())))
    }
}

fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.file_name() != "__pycache__").flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path())
}

fn check_answers_have_inputs(tests: &Path) -> Result<()> {
    let mut answers = files_under(tests).filter(|file| has_extension(file, &ANSWER_EXTENSIONS));
    let is_orphan = |answer: &PathBuf| {
        !answer.with_extension("in").exists() && !file_name(answer).starts_with('.')
    };
    let Some(orphan) = answers.find(is_orphan) else { return Ok(()) };
    let error = Diagnostic::input(format!("{} has no input beside it", orphan.display()));
    Err(error.help(format!("add {}, or remove it", file_name(&orphan.with_extension("in")))))
}

fn solutions(contents: Contents) -> Result<Vec<Solution>> {
    let folder = &contents.0.join("solutions");
    let known = SolutionKind::ALL.map(SolutionKind::folder);
    if let Some(stray) =
        contents.beside_solutions()?.iter().find(|entry| !known.contains(&&*file_name(entry)))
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
