//! A problem in words: its task, format, limits, statement types and samples.

use crate::builtin::{case_inputs, spec_names, statement_language};
use crate::constraint::{describe, describe_subtask};
use crate::diagnostic::{Result, visible};
use crate::liars::FormSummary;
use crate::plan::GoalAim;
use crate::problem::Problem;
use crate::spec::Spec;

pub fn description(problem: &Problem) -> Result<String> {
    let spec = &problem.spec;
    let file = &spec.file;
    let mut lines = vec![file.title.clone()];
    lines.extend(file.source.clone());
    let mut section = |heading: &str, body: &str| {
        if !body.is_empty() {
            lines.extend([String::new(), heading.into()]);
            lines.extend(body.lines().map(|line| format!("  {line}").trim_end().into()));
        }
    };
    section("Task", file.task.as_deref().unwrap_or("").trim());
    section("Format", &table(&format_rows(spec)));
    section("Limits and rules", &table(&constraint_rows(spec)));
    section("Answer", &table(&answer_rows(spec)));
    section("Subtasks", &table(&subtask_rows(spec)?));
    section("Statement types", &table(&form_rows(problem)));
    for sample in &file.samples {
        section("Sample input", &sample.input);
        if let Some(output) = &sample.output {
            section("Sample output", output);
        }
    }
    Ok(lines.iter().map(|line| visible(line) + "\n").collect())
}

/// A name, and the lines to show beside it.
type NamedLines = (String, Vec<String>);

/// Each record with its lines, in reading order.
fn format_rows(spec: &Spec) -> Vec<NamedLines> {
    let shown = |line: &str| if line.trim().is_empty() { "(a blank line)" } else { line }.into();
    let mut rows = vec![];
    let plan = spec.answer.as_ref().map_or(&spec.plan, |answer| &answer.plan);
    for record in &plan.records {
        if let Some(lines) = spec.file.format.get_ref().get(record.name.as_str()) {
            let lines = lines.iter().map(|line| shown(line.get_ref()));
            rows.push((record.name.clone(), lines.collect()));
        }
    }
    rows
}

fn constraint_rows(spec: &Spec) -> Vec<NamedLines> {
    let mut rows = describe(&spec.plan);
    if let Some(bits) = spec.file.output.bits {
        rows.push(("answer".into(), format!("every number fits a signed {bits}-bit integer")));
    }
    rows.into_iter().map(|(name, line)| (name, vec![line])).collect()
}

/// The lines of `[answer]`, and then all that is said of them.
fn answer_rows(spec: &Spec) -> Vec<NamedLines> {
    let (Some(answer), Some(keys)) = (&spec.answer, &spec.file.answer) else { return vec![] };
    let format = keys.format.get_ref().iter().map(|line| line.get_ref().clone());
    let mut rows = vec![("format".into(), format.collect())];
    rows.extend(answer.none.iter().map(|none| ("none".into(), vec![none.clone()])));
    let first = answer.plan.records[answer.record].fields.start;
    let facts = describe(&answer.plan).into_iter().skip(first.index());
    rows.extend(facts.map(|(name, line)| (name, vec![line])));
    for goal in &answer.goals {
        let key = match goal.aim {
            GoalAim::Same => "same",
            GoalAim::Minimize => "minimize",
            GoalAim::Maximize => "maximize",
        };
        rows.push((key.into(), vec![goal.formula.text.clone()]));
    }
    rows
}

/// Each subtask with what it adds or, if the spec has the limits of one, just that one.
fn subtask_rows(spec: &Spec) -> Result<Vec<NamedLines>> {
    let mut rows = vec![];
    for (name, keys) in spec.file.subtasks() {
        let name = name.get_ref();
        if spec.plan.subtask.as_ref().is_some_and(|chosen| chosen.name != *name) {
            continue;
        }
        let mut limits = describe_subtask(&spec.in_subtask(name)?.plan);
        if limits.is_empty() {
            limits.push("no further limits".into());
        }
        let points = keys.points().map(|points| format!("{points} points"));
        rows.push((name.clone(), points.into_iter().chain(limits).collect()));
    }
    Ok(rows)
}

/// What is said in the built-in cases, as `X` is in the line `Ann: X.`
fn statements_in_cases() -> Vec<&'static str> {
    let lines = spec_names().flat_map(case_inputs).flat_map(|(_, text)| text.lines());
    lines.filter_map(|line| line.split_once(": ")?.1.strip_suffix('.')).collect()
}

fn form_rows(problem: &Problem) -> Vec<NamedLines> {
    let said = statements_in_cases();
    let languages = problem.languages().into_iter().filter_map(statement_language);
    let mut rows = vec![];
    for form in languages.flat_map(|language| FormSummary::all(language, &said)) {
        let mut lines = vec![form.wording];
        let details = [
            ("example", Some(form.example.unwrap_or_else(|| "none was found".into()))),
            ("takes", form.takes),
            ("true if", Some(form.true_if)),
            ("false if", form.false_if),
        ];
        for (label, text) in details {
            lines.extend(text.map(|text| format!("  {label:8}  {text}")));
        }
        rows.push((form.name, lines));
    }
    rows
}

/// Names in one column and their lines in another. What is read in several places shows once.
fn table(rows: &[NamedLines]) -> String {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let mut table = String::new();
    for (index, row @ (name, lines)) in rows.iter().enumerate() {
        if rows[..index].contains(row) {
            continue;
        }
        for (number, line) in lines.iter().enumerate() {
            let name = if number == 0 { name } else { "" };
            table += &format!("{name:width$}  {line}\n");
        }
    }
    table
}
