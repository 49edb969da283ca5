//! What a package cannot hold of a folder, said before any time is spent.

use super::folder::Folder;
use super::package_format::PackageFormat;
use super::results::points_text;
use super::wrapper::toolchain_notes;
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::draft::DoubtTopic;
use crate::spec::Spec;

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

/// A warning that names the unchecked sentences, or an error if no file of the folder makes up for some.
fn unchecked_notes(spec: &Spec, folder: &Folder) -> Result<Vec<Diagnostic>> {
    let has_jury = folder.checker.is_some() || folder.interactor.is_some() || spec.answer.is_some();
    let remedies = [
        (DoubtTopic::Input, folder.validator.is_some(), "a validator"),
        (DoubtTopic::Answers, has_jury, "an [answer] or a checker"),
        (
            DoubtTopic::Accuracy,
            has_jury || spec.judge_keys().tolerance.is_some(),
            "a tolerance or a checker",
        ),
        (DoubtTopic::Interaction, folder.interactor.is_some(), "an interactor"),
    ];
    let mut notes = vec![];
    for (topic, is_there, remedy) in remedies {
        let sentences = topic.among(&spec.file.unchecked);
        if sentences.is_empty() {
            continue;
        }
        if !is_there {
            let error = Diagnostic::usage(format!(
                "these sentences are unchecked, so the package needs {remedy}"
            ));
            return Err(error
                .quoting(sentences)
                .help("or say them in the spec, and take them out of `unchecked`"));
        }
        notes.push(
            Diagnostic::warning(format!("these unchecked sentences are left to {remedy}"))
                .quoting(sentences),
        );
    }
    Ok(notes)
}

/// A warning for each thing that the package will lack, or an error if no package can be made.
pub fn notes(spec: &Spec, folder: &Folder, format: PackageFormat) -> Result<Vec<Diagnostic>> {
    check_keys(spec)?;
    check_points(spec, format)?;
    let mut notes = Vec::from_iter(solver_note(spec));
    notes.extend(unchecked_notes(spec, folder)?);
    let keys = spec.judge_keys();
    let has_jury = folder.checker.is_some() || folder.interactor.is_some() || spec.answer.is_some();
    if !has_jury && keys.tolerance.is_none() && keys.compare.is_none() {
        let message =
            "the package compares tokens, so unlike `test` it forgives any spaces and line breaks";
        notes.push(
            Diagnostic::warning(message)
                .help("to judge alike, write `compare = \"tokens\"` or `\"lines\"` under [judge]"),
        );
    }
    if let Some(checker) = folder.checker.as_ref().filter(|_| spec.answer.is_some()) {
        let message =
            format!("{} judges in the place of the spec's [answer]", checker.path.display());
        notes.push(Diagnostic::warning(message));
    }
    notes.extend(toolchain_notes(folder));
    if spec.file.samples.is_empty() {
        notes.push(Diagnostic::warning("the spec has no sample for the statement to show"));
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
    Ok(())
}

fn check_points(spec: &Spec, format: PackageFormat) -> Result<()> {
    let subtasks = spec.file.subtasks();
    if subtasks.iter().all(|(_, keys)| keys.points().is_none()) {
        return Ok(());
    }
    let as_judged = |points: f64| points_text(points).parse().unwrap_or(points);
    let mut total = 0.0;
    for (at, (name, keys)) in subtasks.iter().enumerate() {
        let refuse = |message: &str| Err(spec.source.error(name.span(), message));
        let Some(points) = keys.points() else {
            return refuse("this subtask needs `points`, since others have them");
        };
        total += points;
        if format == PackageFormat::Of2025 && points.fract() != 0.0 {
            return refuse("the format 2025-09 takes only whole `points`");
        } else if as_judged(points) != points {
            return refuse("a judge keeps only six decimal places of these `points`");
        } else if at + 1 == subtasks.len() && total < as_judged(total) {
            let error =
                spec.source.error(name.span(), format!("a judge adds the `points` up to {total}"));
            return Err(error.help("use whole points, halves or quarters"));
        }
    }
    Ok(())
}
