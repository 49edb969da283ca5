//! Finding tests, and loading each with its right answer.

use std::path::{Path, PathBuf};

use super::judge::Judge;
use super::judgement::Judgement;
use crate::diagnostic::{Diagnostic, Result, visible};
use crate::files::{ANSWER_EXTENSIONS, inputs_under, read, read_checked};
use crate::problem::Problem;
use crate::text;

pub enum TestCase<'a> {
    Sample {
        number: usize,
        input: &'a str,
        answer: Option<&'a str>,
    },
    /// An input, which is read only when its turn comes.
    File(PathBuf),
}

pub enum TestOutcome {
    Judged(Box<Judgement>),
    /// The input or its right answer could not be had.
    NotJudged(Diagnostic),
}

struct TestSource {
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
}

impl TestOutcome {
    pub fn is_accepted(&self) -> bool {
        match self {
            Self::Judged(judgement) => judgement.is_accepted(),
            Self::NotJudged(_) => false,
        }
    }
}

impl<'a> TestCase<'a> {
    /// The spec's samples, then the inputs in each folder. There is at least one.
    pub fn find(problem: Option<&'a Problem>, folders: &[PathBuf]) -> Result<Vec<Self>> {
        let mut tests = problem.map(Self::samples).unwrap_or_default();
        tests.extend(input_files(folders)?.into_iter().map(Self::File));
        if tests.is_empty() {
            let message = "there are no tests: the spec has no samples, and no folder was given";
            return Err(Diagnostic::usage(message));
        }
        Ok(tests)
    }

    pub fn samples(problem: &'a Problem) -> Vec<Self> {
        let mut tests = vec![];
        for (number, sample) in (1..).zip(&problem.spec.file.samples) {
            tests.push(Self::Sample {
                number,
                input: &sample.input,
                answer: sample.output.as_deref(),
            });
        }
        tests
    }

    pub fn name(&self) -> String {
        match self {
            Self::Sample { number, .. } => format!("sample {number}"),
            Self::File(path) => path.display().to_string(),
        }
    }

    pub fn input(&self) -> Result<Vec<u8>> {
        match self {
            &Self::Sample { input, .. } => Ok(input.into()),
            Self::File(path) => read(path),
        }
    }

    /// It is an error if the program cannot be run at all, or the checker or interactor fails.
    pub fn run(&self, judge: &Judge) -> Result<TestOutcome> {
        let TestSource { input, answer } = match self.load(judge) {
            Ok(contents) => contents,
            Err(error) => return Ok(TestOutcome::NotJudged(error)),
        };
        let on_this_test = |error: Diagnostic| error.help(format!("the test is {}", self.name()));
        let mut judgement = judge.judge(&input, answer).map_err(on_this_test)?;
        if !judgement.is_accepted()
            && let Some(fault) = input_fault(judge.problem, &self.name(), &input)
        {
            let fault = visible(&fault);
            judgement
                .details
                .push(format!("the input is invalid, which may be the cause: {fault}"));
        }
        Ok(TestOutcome::Judged(Box::new(judgement)))
    }

    fn load(&self, judge: &Judge) -> Result<TestSource> {
        let input = self.input()?;
        let given = match self {
            Self::Sample { answer, .. } => answer.map(Vec::from),
            Self::File(path) => {
                answer_file(path).map(|answer| read_checked(&answer)).transpose()?
            }
        };
        let answer = if given.is_some() { given } else { judge.reference(&self.name(), &input)? };
        if answer.is_none() && !judge.needs_no_answer() {
            let place = if let Self::File(_) = self {
                "put an `.ans` file beside it"
            } else {
                "add its `output`"
            };
            return Err(Diagnostic::usage("there is no right answer to compare with")
                .help(format!("{place}, or give --against or --checker")));
        }
        Ok(TestSource { input, answer })
    }
}

/// What is wrong with an input. With no spec, only its encoding and its line ends can be.
pub(super) fn input_fault(problem: Option<&Problem>, name: &str, input: &[u8]) -> Option<String> {
    if let Some(problem) = problem {
        return problem.validate(name, input).into_values().err().map(|error| error.summary());
    }
    if !text::decode(name, input).is_ok_and(|text| text.as_bytes() == input) {
        return Some("it has a byte order mark (BOM), or is not UTF-8".into());
    }
    input.contains(&b'\r').then(|| "its lines end in CRLF or CR, not in LF".into())
}

/// The inputs in each folder, of which each has at least one.
pub fn input_files(folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = vec![];
    for folder in folders {
        let found = inputs_under(folder)?;
        if found.is_empty() {
            return Err(Diagnostic::usage(format!("{} has no `.in` files", folder.display())));
        }
        files.extend(found);
    }
    Ok(files)
}

pub fn answer_file(input: &Path) -> Option<PathBuf> {
    let candidates = ANSWER_EXTENSIONS.map(|extension| input.with_extension(extension));
    candidates.into_iter().find(|path| path.exists())
}
