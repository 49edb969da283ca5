//! The setter's own checker, interactor and validator, as a package calls them.

use std::env;

use minijinja::{Value, args, context};

use super::destination::Files;
use super::folder::Folder;
use super::package_format::PackageFormat;
use super::setter_program::SetterProgram;
use crate::diagnostic::{Diagnostic, Result};
use crate::files::has_extension;
use crate::judge::{FORGIVING_COMMANDS, JAVA_GUARD, PYTHON_GUARD, Purpose, prepare_shipped};
use crate::spec::Protocol;
use crate::template_file::TemplateFile;

static SCRIPTS: TemplateFile = TemplateFile::new(include_str!("wrappers.jinja"));

/// A warning for each program that a judge may be unable to run, and for flags that it will lack.
pub fn toolchain_notes(folder: &Folder) -> Vec<Diagnostic> {
    let mut notes = vec![];
    let jury = [&folder.checker, &folder.interactor, &folder.validator].into_iter().flatten();
    for file in jury.clone().filter(|file| has_extension(&file.path, &["rs", "java"])) {
        let message = format!("{} needs a compiler that a judge may lack", file.path.display());
        notes.push(Diagnostic::warning(message).help("C, C++ and Python work everywhere"));
    }
    for solution in &folder.solutions {
        let (name, bundle) = (solution.name(), solution.file.bundle());
        if bundle.extension == "sh" {
            notes.push(Diagnostic::warning(format!("a judge may not take {name}, a shell script")));
        } else if bundle.extension == "rs"
            && prepare_shipped(&bundle.name(), &bundle.text, Purpose::OldestEdition).is_err()
        {
            let message = format!("{name} does not compile as Rust 2018, which BAPCtools uses");
            notes.push(Diagnostic::warning(message));
        }
    }
    let shipped = jury.chain(folder.solutions.iter().map(|solution| &solution.file));
    for (variable, extensions) in [("CFLAGS", &["c"][..]), ("CXXFLAGS", &["cc", "cpp"])] {
        let is_set = env::var(variable).is_ok_and(|flags| !flags.trim().is_empty());
        if is_set && shipped.clone().any(|file| has_extension(&file.path, extensions)) {
            notes.push(Diagnostic::warning(format!(
                "the package's programs were built without {variable}, which a judge will not have"
            )));
        }
    }
    notes
}

/// Both formats keep input validators in the same place.
pub fn add_input_validator(files: &mut Files, folder: &Folder, _: PackageFormat) -> Result<()> {
    if let Some(validator) = &folder.validator {
        add_wrapped(files, "input_validators/own", &[validator], "input_validator");
    }
    Ok(())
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
    let script = match protocol {
        Protocol::Kattis => "kattis",
        Protocol::Testlib => "testlib",
    };
    add_wrapped(files, &place, &programs, script);
    Ok(())
}

/// Scripts fix the compiler's flags and the interpreter, which each judge would choose otherwise.
fn add_wrapped(files: &mut Files, place: &str, programs: &[&SetterProgram], script: &str) {
    let mut described = vec![];
    for program in programs {
        let (role, bundle) = (role(program), program.bundle());
        // BAPCtools passes over `build` in a folder with two sources in one language.
        let disguise = if described.is_empty() { "" } else { ".txt" };
        let file = format!("{role}.{}{disguise}", bundle.extension);
        files.add(&format!("{place}/{file}"), &*bundle.text);
        described.push(context!(role, file, extension => &bundle.extension, class => &bundle.stem));
    }
    let programs = Value::from(described);
    let forgiving = FORGIVING_COMMANDS.map(regex::escape).join("|");
    let guards = context!(python => PYTHON_GUARD, java => JAVA_GUARD, forgiving);
    for (name, script) in [("build", "build"), ("run", script)] {
        let text = SCRIPTS.call_verbatim(script, args!(programs.clone(), guards.clone()));
        files.add(&format!("{place}/{name}"), text);
    }
}

/// "checker", "interactor" or "validator", which is also the stem of the program's file.
fn role(program: &SetterProgram) -> String {
    program.path.file_stem().unwrap_or_default().to_string_lossy().into()
}
