//! What a package cannot hold of a folder, said before any time is spent.

use super::folder::Folder;
use super::wrapper::toolchain_notes;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::spec::{CompareMode, Spec};

const LICENSES: [&str; 7] =
    ["unknown", "public domain", "cc0", "cc by", "cc by-sa", "educational", "permission"];

/// A warning for a spec with a solver, whose own checks an emitted validator lacks.
pub fn solver_note(spec: &Spec) -> Option<Diagnostic> {
    let solver = spec.file.solver.as_ref()?;
    let message = format!(
        "the validator in Python lacks the checks of the solver {}",
        quoted(solver.get_ref())
    );
    Some(Diagnostic::warning(message))
}

/// A warning for each thing that the package will lack, or an error if no package can be made.
pub fn notes(spec: &Spec, folder: &Folder) -> Result<Vec<Diagnostic>> {
    check_keys(spec)?;
    let mut notes = Vec::from_iter(solver_note(spec));
    let keys = spec.judge_keys();
    let has_jury = folder.checker.is_some() || folder.interactor.is_some();
    if !has_jury
        && keys.tolerance.is_none()
        && keys.compare.unwrap_or_default() == CompareMode::Lines
    {
        let message =
            "the package compares tokens, so unlike `test` it forgives any spaces and line breaks";
        notes.push(
            Diagnostic::warning(message)
                .help("to judge alike, write `compare = \"tokens\"` under [judge]"),
        );
    }
    notes.extend(toolchain_notes(folder));
    if spec.file.samples.is_empty() {
        notes.push(Diagnostic::warning("the spec has no sample for the statement to show"));
    }
    if folder.statement.as_ref().is_some_and(|text| text.contains("![")) {
        notes.push(Diagnostic::warning("the pictures of statement.md are left out of the package"));
    }
    Ok(notes)
}

fn check_keys(spec: &Spec) -> Result<()> {
    spec.judge_keys().check_tolerance()?;
    let keys = &spec.file.package;
    if let Some(license) = &keys.license {
        let name = license.get_ref().as_str();
        if !LICENSES.contains(&name) {
            let error = spec.source.error(
                license.span(),
                format!("a package cannot have the license {}", quoted(name)),
            );
            return Err(error
                .suggest(name, LICENSES)
                .help(format!("it is one of: {}", LICENSES.join(", "))));
        }
        let has_owner =
            keys.rights_owner.is_some() || keys.author.is_some() || spec.file.source.is_some();
        if !has_owner && !LICENSES[..2].contains(&name) {
            return Err(spec
                .source
                .error(license.span(), "this license needs an `author` or a `rights_owner`"));
        }
        if name == "public domain" && keys.rights_owner.is_some() {
            return Err(spec
                .source
                .error(license.span(), "what is in the public domain has no `rights_owner`"));
        }
    }
    let subtasks = spec.file.subtasks();
    match subtasks.iter().find(|(_, keys)| keys.points().is_none()) {
        Some((name, _)) if subtasks.iter().any(|(_, keys)| keys.points().is_some()) => Err(spec
            .source
            .error(name.span(), "this subtask needs `points`, since others have them")),
        Some(_) | None => Ok(()),
    }
}
