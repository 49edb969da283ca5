//! Judges an output by the spec's `[answer]`, in the place of a checker.

use std::cmp::Ordering;

use super::jury::Ruling;
use crate::diagnostic::{Diagnostic, Result, Site, Status, quoted, visible};
use crate::plan::{AnswerPlan, Goal, GoalAim, GoalKind};
use crate::reader::{AnswerReader, Measurement, Options, Reader, read};
use crate::spec::{JudgeKeys, Spec};

#[derive(Clone, Copy)]
pub struct DeclaredChecker<'a> {
    spec: &'a Spec,
    pub answer: &'a AnswerPlan,
}

/// What an output says of one case.
enum CaseAnswer {
    NoSolution(Site),
    Solution(Vec<Measurement>),
}

impl<'a> DeclaredChecker<'a> {
    pub fn of(spec: &'a Spec) -> Option<Self> {
        Some(Self { spec, answer: spec.answer.as_deref()? })
    }

    /// It is an error if the reference is at fault. With none, only the output's validity is judged.
    pub fn check(
        self,
        keys: &JudgeKeys,
        input: &[u8],
        output: &[u8],
        reference: Option<&[u8]>,
    ) -> Result<Ruling> {
        let ignore_case = keys.ignore_case == Some(true);
        let open = |name, text| AnswerReader::new(self.answer, name, text, ignore_case);
        let reference = reference.map(|text| open("the reference's answer", text));
        let mut reference = reference.transpose().map_err(broken_reference)?;
        // After its first fault it holds that, and only the reference is read on.
        let mut output = open("the output", output);
        let mut judge_case = |input: &mut Reader| {
            let right = reference.as_mut().map(|reference| self.claim(reference, input, false));
            let right = right.transpose().map_err(broken_reference)?;
            let Ok(reader) = &mut output else { return Ok(()) };
            let claim = self.claim(reader, input, matches!(right, Some(CaseAnswer::NoSolution(_))));
            let outcome = claim.and_then(|claim| match &right {
                Some(right) => self.compare(&claim, right, keys.tolerance),
                None => Ok(()),
            });
            match outcome {
                Err(fault) if fault.status == Status::Input => output = Err(fault),
                other => return other,
            }
            Ok(())
        };
        let report = read(&self.answer.plan, "<input>", input, Options::default(), &mut judge_case);
        report.into_values().map_err(|error| match error.status {
            Status::Input => error.blaming(Status::Usage).help("only a valid input has an answer"),
            Status::Fine | Status::Usage | Status::Limit | Status::Unconfirmed => error,
        })?;
        reference.map(AnswerReader::finish).transpose().map_err(broken_reference)?;
        Ok(match output.and_then(AnswerReader::finish) {
            Ok(()) => Ruling { is_accepted: true, message: vec![] },
            Err(fault) => Ruling { is_accepted: false, message: lines_of(&fault) },
        })
    }

    fn claim(
        self,
        text: &mut AnswerReader,
        input: &mut Reader,
        is_none: bool,
    ) -> Result<CaseAnswer> {
        let frame = &self.spec.file.output;
        let case = input.cases_done + 1;
        let numbered = |text: &str| text.replace("{case}", &case.to_string());
        if case > 1 {
            text.expect(&numbered(&frame.between))?;
        }
        text.expect(&numbered(&frame.before))?;
        let claim = match text.take_none(is_none)? {
            Some(site) => CaseAnswer::NoSolution(site),
            None => CaseAnswer::Solution(text.read(input)?),
        };
        text.expect(&numbered(&frame.after))?;
        Ok(claim)
    }

    /// The error blames the input if the output is worse, and the jury if it is better.
    fn compare(self, claim: &CaseAnswer, right: &CaseAnswer, tolerance: Option<f64>) -> Result<()> {
        let none = || quoted(self.answer.none.as_deref().unwrap_or_default());
        let (found, right) = match (claim, right) {
            (CaseAnswer::Solution(found), CaseAnswer::Solution(right)) => (found, right),
            (CaseAnswer::NoSolution(_), CaseAnswer::NoSolution(_)) => return Ok(()),
            (CaseAnswer::NoSolution(site), CaseAnswer::Solution(_)) => {
                let message = format!("the output is {}, and the reference has a solution", none());
                return Err(Diagnostic::input(message).at(site.clone()));
            }
            (CaseAnswer::Solution(_), CaseAnswer::NoSolution(site)) => {
                let message = format!("the reference prints {}, but the output is valid", none());
                return Err(beaten_reference(message).at(site.clone()));
            }
        };
        for ((goal, found), right) in self.answer.goals.iter().zip(found).zip(right) {
            let order = order(goal, found, right, tolerance);
            if order.is_eq() {
                continue;
            }
            let shown = |it: &Measurement| match goal.kind {
                GoalKind::Number { .. } | GoalKind::Truth => it.text.clone(),
                GoalKind::Symbol(_) | GoalKind::String => quoted(&it.text),
            };
            let name = &goal.formula.text;
            let message =
                format!("{name} is {}, and the reference has {}", shown(found), shown(right));
            let error = match (goal.aim, order) {
                (GoalAim::Minimize, Ordering::Less) | (GoalAim::Maximize, Ordering::Greater) => {
                    beaten_reference(format!("a valid output beats the reference: {message}"))
                }
                _ => Diagnostic::input(message),
            };
            return Err(error.at(found.site.clone()));
        }
        Ok(())
    }
}

/// Decimals count as equal within the tolerance, absolute or relative. All else is exact.
fn order(
    goal: &Goal,
    found: &Measurement,
    right: &Measurement,
    tolerance: Option<f64>,
) -> Ordering {
    match (goal.kind, tolerance) {
        (GoalKind::String, _) => found.text.cmp(&right.text),
        (GoalKind::Number { places: places @ 1.. }, Some(tolerance)) => {
            let unit = 10_f64.powi(places as i32);
            let allowed = tolerance * unit.max(right.value.unsigned_abs() as f64);
            let is_close = found.value.abs_diff(right.value) as f64 <= allowed;
            if is_close { Ordering::Equal } else { found.value.cmp(&right.value) }
        }
        (GoalKind::Number { .. } | GoalKind::Truth | GoalKind::Symbol(_), _) => {
            found.value.cmp(&right.value)
        }
    }
}

fn broken_reference(error: Diagnostic) -> Diagnostic {
    if error.status != Status::Input {
        return error;
    }
    let error = error.blaming(Status::Usage).prefixed("the reference's answer breaks the spec: ");
    error.help("mend the reference, or [answer] if that output is right")
}

fn beaten_reference(message: String) -> Diagnostic {
    Diagnostic::usage(message)
        .help("mend the reference, or add the rule that the output breaks to [answer]")
}

fn lines_of(fault: &Diagnostic) -> Vec<String> {
    let mut lines = vec![visible(&fault.message)];
    for Site { line, column, label, .. } in &fault.sites {
        let label = if label.is_empty() { String::new() } else { format!(" ({})", visible(label)) };
        lines.push(format!("on line {line} of the output, at column {column}{label}"));
    }
    lines
}
