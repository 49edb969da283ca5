//! Checkers and interactors: the jury's programs, called as testlib or Kattis calls them.

use std::ffi::OsString;
use std::time::Duration;
use std::{fs, io};

use tempfile::TempDir;

use super::crash::{guarded, has_crashed};
use super::program::{MAX_TRUSTED_OUTPUT, Program};
use super::program_run::{Ending, ProgramRun, SHOWN_WIDTH, head_and_tail};
use crate::diagnostic::{Diagnostic, Result, visible};
use crate::spec::Protocol;

/// The feedback files in which a program of Kattis's protocol gives points.
const SCORE_FILES: [&str; 2] = ["score.txt", "score_multiplier.txt"];

#[derive(Clone)]
pub struct JuryProgram {
    pub program: Program,
    pub protocol: Protocol,
    /// "checker" or "interactor".
    pub role: &'static str,
    /// Whether a score in the feedback folder is an error, since a package could not judge alike.
    pub refuses_points: bool,
}

pub struct Ruling {
    pub is_accepted: bool,
    /// Why it rejects, or else the score that it gives, a line each.
    pub message: Vec<String>,
}

/// The files of one test, in a temporary folder, which is also Kattis's feedback folder.
pub struct TestFiles(TempDir);

impl TestFiles {
    pub fn new(input: &[u8], answer: &[u8]) -> Result<Self> {
        let files = Self(tempfile::tempdir().map_err(unwritten)?);
        files.write("input", input)?;
        files.write("answer", answer)?;
        Ok(files)
    }

    /// What a testlib interactor has left for the checker.
    pub fn output(&self) -> Vec<u8> {
        self.read("output")
    }

    fn path(&self, name: &str) -> OsString {
        self.0.path().join(name).into()
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        fs::write(self.path(name), bytes).map_err(unwritten)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_default()
    }
}

fn unwritten(error: io::Error) -> Diagnostic {
    let folder = std::env::temp_dir();
    Diagnostic::usage(format!("cannot write a temporary file in {}: {error}", folder.display()))
        .help("TMPDIR names the folder")
}

impl JuryProgram {
    /// Fails if the protocol cannot have a checker beside an interactor.
    pub fn check_pairing(protocol: Protocol) -> Result<()> {
        if protocol == Protocol::Kattis {
            let message = "in Kattis's protocol the interactor gives the verdict, with no checker";
            return Err(Diagnostic::usage(message));
        }
        Ok(())
    }

    /// The program with its arguments, which are the same for a checker and an interactor.
    pub fn call(&self, files: &TestFiles) -> Program {
        let arguments = match self.protocol {
            Protocol::Testlib => ["input", "output", "answer"],
            Protocol::Kattis => ["input", "answer", ""],
        };
        let mut call = match self.protocol {
            Protocol::Testlib => guarded(&self.program),
            Protocol::Kattis => self.program.clone(),
        };
        call.words.extend(arguments.map(|name| files.path(name)));
        call
    }

    /// Runs it as a checker.
    pub fn check(&self, files: &TestFiles, output: &[u8], time_limit: Duration) -> Result<Ruling> {
        let input: &[u8] = match self.protocol {
            Protocol::Testlib => {
                files.write("output", output)?;
                &[]
            }
            Protocol::Kattis => output,
        };
        self.ruling(&self.call(files).run(input, time_limit, MAX_TRUSTED_OUTPUT)?, files)
    }

    /// It is an error unless the run ended with a verdict of the protocol.
    pub fn ruling(&self, run: &ProgramRun, files: &TestFiles) -> Result<Ruling> {
        let said =
            [files.read("judgemessage.txt"), files.read("teammessage.txt"), run.errors.clone()];
        let said = String::from_utf8_lossy(&said.join(&b'\n')).into_owned();
        let mut message = head_and_tail(self.role, &said);
        let has_crashed = has_crashed(&self.program, run, &files.output());
        let status = if let Ending::Exited(status) = run.ending { Some(status) } else { None };
        let is_accepted = match self.protocol {
            Protocol::Testlib if status == Some(0) && !has_crashed => true,
            Protocol::Testlib if matches!(status, Some(1 | 2 | 4 | 8)) && !has_crashed => false,
            Protocol::Kattis if status == Some(42) => true,
            Protocol::Kattis if status == Some(43) => false,
            Protocol::Testlib | Protocol::Kattis => {
                let crashed = if has_crashed { "crashed, and " } else { "" };
                let fault = format!("the {} `{}` {crashed}{}", self.role, self.program, run.ending);
                let error = message.into_iter().fold(Diagnostic::usage(fault), Diagnostic::help);
                let is_deliberate = status.is_some() && !has_crashed;
                return Err(if is_deliberate { error.help(self.advice(status)) } else { error });
            }
        };
        if self.refuses_points {
            self.check_no_points(files)?;
        }
        if is_accepted {
            let score = visible(String::from_utf8_lossy(&files.read("score.txt")).trim());
            let note =
                format!("{}: score {score:.SHOWN_WIDTH$}, which may be less than full", self.role);
            message = if score.is_empty() { vec![] } else { vec![note] };
        }
        Ok(Ruling { is_accepted, message })
    }

    fn check_no_points(&self, files: &TestFiles) -> Result<()> {
        let Some(file) = SCORE_FILES.iter().find(|file| files.0.path().join(file).exists()) else {
            return Ok(());
        };
        let message = format!("the {} `{}` gives points in {file}", self.role, self.program);
        Err(Diagnostic::usage(message)
            .help("in a package a test is right or wrong; give `points` to subtasks instead"))
    }

    fn advice(&self, status: Option<i32>) -> &'static str {
        match self.protocol {
            Protocol::Testlib if status == Some(3) => {
                "in testlib's protocol that blames the test or its answer, not the program"
            }
            Protocol::Testlib if status == Some(7) => {
                "in testlib's protocol that gives points, but only right and wrong can be judged"
            }
            Protocol::Testlib => {
                "it was called as testlib does; if it is for Kattis (42 and 43), add --protocol kattis"
            }
            Protocol::Kattis => {
                "it was called as Kattis does; if it is for testlib (0, 1 and 2), add --protocol testlib"
            }
        }
    }
}
