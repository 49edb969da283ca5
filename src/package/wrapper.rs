//! The setter's own checker, interactor and validator, as a package calls them.

use minijinja::{Value, args, context};

use super::destination::Files;
use super::folder::Folder;
use super::package_format::PackageFormat;
use super::setter_program::SetterProgram;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::{file_name, has_extension, read};
use crate::spec::Protocol;
use crate::template_file::TemplateFile;

static SCRIPTS: TemplateFile = TemplateFile::new(include_str!("wrappers.jinja"));

/// A warning for each program that a judge may be unable to run.
pub fn toolchain_notes(folder: &Folder) -> Vec<Diagnostic> {
    let mut notes = vec![];
    let jury = [&folder.checker, &folder.interactor, &folder.validator];
    for file in jury.into_iter().flatten().filter(|file| has_extension(&file.path, &["rs", "java"]))
    {
        let message = format!("{} needs a compiler that a judge may lack", file.path.display());
        notes.push(Diagnostic::warning(message).help("C, C++ and Python work everywhere"));
    }
    for solution in folder.solutions.iter().filter(|it| has_extension(&it.file.path, &["sh"])) {
        notes.push(Diagnostic::warning(format!(
            "a judge may not take {}, a shell script",
            solution.name()
        )));
    }
    notes
}

pub fn add_input_validator(
    files: &mut Files,
    folder: &Folder,
    _format: PackageFormat,
) -> Result<()> {
    let Some(validator) = &folder.validator else { return Ok(()) };
    let run = SCRIPTS.call_verbatim("input_validator", args!(describe(validator)));
    add_wrapped(files, "input_validators/own", folder, &[validator], run)
}

pub fn add_output_validator(
    files: &mut Files,
    folder: &Folder,
    protocol: Protocol,
    format: PackageFormat,
) -> Result<()> {
    let programs: Vec<_> = folder.interactor.iter().chain(&folder.checker).collect();
    let Some(first) = programs.first() else { return Ok(()) };
    let place = match format {
        PackageFormat::Legacy => format!("output_validators/{}", role(first)),
        PackageFormat::Of2025 => "output_validator".into(),
    };
    let run = match protocol {
        Protocol::Kattis if has_extension(&first.path, &["c", "cc", "cpp", "py"]) => {
            return add_sources(files, &place, folder, &programs);
        }
        Protocol::Kattis => SCRIPTS.call_verbatim("kattis", args!(describe(first))),
        Protocol::Testlib => {
            let described: Value = programs.iter().copied().map(describe).collect();
            SCRIPTS.call_verbatim("testlib", args!(described, folder.interactor.is_some()))
        }
    };
    add_wrapped(files, &place, folder, &programs, run)
}

fn add_wrapped(
    files: &mut Files,
    place: &str,
    folder: &Folder,
    programs: &[&SetterProgram],
    run: String,
) -> Result<()> {
    let described: Value = programs.iter().copied().map(describe).collect();
    files.add(&format!("{place}/build"), SCRIPTS.call_verbatim("build", args!(described)));
    files.add(&format!("{place}/run"), run);
    add_sources(files, place, folder, programs)
}

fn add_sources(
    files: &mut Files,
    place: &str,
    folder: &Folder,
    programs: &[&SetterProgram],
) -> Result<()> {
    let has_c = programs.iter().any(|program| has_extension(&program.path, &["c", "cc", "cpp"]));
    let headers = folder.headers.iter().filter(|_| has_c);
    for path in programs.iter().map(|program| &program.path).chain(headers) {
        files.add(&format!("{place}/{}", file_name(path)), read(path)?);
    }
    Ok(())
}

/// "checker", "interactor" or "validator", which is also the stem of the program's file.
fn role(program: &SetterProgram) -> String {
    program.path.file_stem().unwrap_or_default().to_string_lossy().into()
}

fn describe(program: &SetterProgram) -> Value {
    let extension = program.path.extension().unwrap_or_default().to_string_lossy();
    context!(role => role(program), extension)
}
