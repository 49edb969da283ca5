//! Gets the right answer to an input from the references, which must agree.

use std::time::Duration;

use super::interaction::interact;
use super::judge::{Judge, rule_on};
use super::jury::TestFiles;
use super::program::{MAX_TRUSTED_OUTPUT, Program};
use super::program_run::{Ending, ProgramRun};
use super::verdict::Verdict;
use crate::diagnostic::{Diagnostic, Result, Status};

impl Judge<'_> {
    /// As `reference`, or `None` if the reference is still running when `patience` ends.
    pub fn reference_within(
        &self,
        name: &str,
        input: &[u8],
        patience: Duration,
    ) -> Option<Result<Option<Vec<u8>>>> {
        if self.against.is_none() || self.interactor.is_some() {
            return Some(self.reference(name, input));
        }
        let mut answers = vec![];
        for against in self.references() {
            match against.run(input, patience.min(self.jury_time()), MAX_TRUSTED_OUTPUT) {
                Ok(run) if run.ending == Ending::TimedOut => return None,
                outcome => match outcome.and_then(|run| answer_of(against, run)) {
                    Ok(answer) => answers.extend(answer),
                    Err(error) => return Some(Err(error)),
                },
            }
        }
        Some(self.agreed(input, answers))
    }

    /// The right answer to `input`, if there is a reference. See also [`is_dispute`].
    pub fn reference(&self, name: &str, input: &[u8]) -> Result<Option<Vec<u8>>> {
        if self.against.is_none() {
            return self.solver().map(|problem| problem.answer(name, input)).transpose();
        }
        let mut answers = vec![];
        for against in self.references() {
            answers.extend(self.answer_by(against, input)?);
        }
        self.agreed(input, answers)
    }

    fn references(&self) -> impl Iterator<Item = &Program> {
        self.against.iter().chain(&self.further_references)
    }

    /// The first of the references' answers, if all the others agree with it.
    fn agreed(&self, input: &[u8], answers: Vec<Vec<u8>>) -> Result<Option<Vec<u8>>> {
        let mut answers = self.references().zip(answers);
        let Some((first, answer)) = answers.next() else { return Ok(None) };
        for (other, other_answer) in answers {
            if self.differ(input, &answer, &other_answer)? {
                let message = format!("the references `{first}` and `{other}` disagree");
                return Err(Diagnostic::warning(message));
            }
        }
        Ok(Some(answer))
    }

    /// Each answer is judged by the other, since a checker may fail, and not reject, where the
    /// output is better than the answer.
    fn differ(&self, input: &[u8], one: &[u8], other: &[u8]) -> Result<bool> {
        // An interactor alone has judged each reference already.
        if one == other || self.interactor.is_some() && !self.has_checker() {
            return Ok(false);
        }
        match (self.objection(input, one, other), self.objection(input, other, one)) {
            (Ok(Some(_)), _) | (_, Ok(Some(_))) => Ok(true),
            (Err(error), _) | (_, Err(error)) => Err(error),
            (Ok(None), Ok(None)) => Ok(false),
        }
    }

    fn answer_by(&self, against: &Program, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some(interactor) = &self.interactor else {
            return answer_of(against, against.run(input, self.jury_time(), MAX_TRUSTED_OUTPUT)?);
        };
        let files = TestFiles::new(input, &[])?;
        let interaction = interact(against, &interactor.call(&files), self.jury_time())?;
        let (verdict, details) = rule_on(&interaction, interactor, &files)?;
        if verdict != Verdict::Accepted {
            let error = Diagnostic::usage(format!(
                "the reference `{against}` is not accepted by the interactor: {verdict}"
            ));
            let error = details.into_iter().fold(error, Diagnostic::help);
            return Err(interaction.program.complaint(error));
        }
        Ok(Some(files.output()))
    }
}

/// Whether an input has no answer only because the references disagree. Nobody is known to be at
/// fault then, so that is the one failure of the jury that comes as a warning.
pub fn is_dispute(error: &Diagnostic) -> bool {
    error.status == Status::Fine
}

fn answer_of(reference: &Program, run: ProgramRun) -> Result<Option<Vec<u8>>> {
    if !run.succeeded() {
        let message = format!("the reference `{reference}` {}", run.ending);
        return Err(run.complaint(Diagnostic::usage(message)));
    }
    Ok(Some(run.output))
}
