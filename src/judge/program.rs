//! Runs a command on an input, within limits on time and output.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::time::Duration;

use super::capture::{Capture, wait_for_any};
use super::process::Process;
use super::program_run::{Ending, ProgramRun};
use super::sampler::Sampler;
use super::shim::without_shim;
use super::start_error::start_error;
use super::stopwatch::TICK;
use super::time_account::TimeAccount;
use crate::diagnostic::{Diagnostic, Result, visible};

/// How much a reference or a check may print, in bytes.
pub(super) const MAX_TRUSTED_OUTPUT: usize = 1 << 30;

/// A program and its arguments. No shell ever sees them.
#[derive(Clone)]
pub struct Program {
    pub words: Vec<OsString>,
    /// What the user called it, if it was built from a source file.
    pub name: Option<String>,
}

impl Program {
    pub fn new(words: Vec<OsString>) -> Self {
        Self { words, name: None }
    }

    /// Splits a command into words, with quotes as in a shell.
    pub fn parse(command: &str) -> Result<Self, String> {
        let words = shlex::split(command)
            .filter(|words| !words.is_empty())
            .ok_or("expected a program and its arguments, with quotes closed")?;
        Ok(Self::new(words.into_iter().map(OsString::from).collect()))
    }

    pub fn run(
        &self,
        input: &[u8],
        time_limit: Duration,
        output_limit: usize,
    ) -> Result<ProgramRun> {
        let input = input_file(input).map_err(|cause| {
            let folder = visible(&tempfile::env::temp_dir().to_string_lossy());
            Diagnostic::usage(format!("cannot write a temporary file in `{folder}`: {cause}"))
                .help("set TMPDIR to a folder that can be written to")
        })?;
        let direct = Self::new(without_shim(&self.words));
        direct
            .try_run(input, Sampler::start(time_limit), time_limit, output_limit)
            .map_err(|cause| self.cannot_run(&cause))
    }

    pub(super) fn cannot_run(&self, cause: &io::Error) -> Diagnostic {
        start_error(&visible(&self.to_string()), &self.words[0], cause)
    }

    fn try_run(
        &self,
        input: File,
        mut sampler: Sampler,
        time_limit: Duration,
        output_limit: usize,
    ) -> io::Result<ProgramRun> {
        let mut process = Process::start(&self.words, input.into())?;
        let mut account = TimeAccount::default();
        let mut output = Capture::new(process.stdout.take())?;
        let mut errors = Capture::new(process.stderr.take())?;

        let broken_limit = loop {
            let timeout = sampler.timeout(TICK);
            let sample = timeout.is_none().then(|| sampler.activity(&process));
            let mut timeout = timeout.unwrap_or_default();
            if process.end_event().is_none() && output.is_closed() {
                // Pipes close just before a program ends, so at first look again very soon.
                timeout = timeout.min(sampler.now() / 50);
            }
            let events = [output.event(), errors.event(), process.end_event()];
            let [has_output, has_errors, _] = wait_for_any(events, timeout)?;
            if has_output {
                output.receive()?;
            }
            if has_errors {
                errors.receive()?;
                errors.keep_only_ends();
            }
            if let Some(activity) = sample {
                // A program with unread output may have been waiting for this process.
                let is_active = activity.is_busy || has_output || has_errors;
                account.record(activity.cpu_time, !is_active || sampler.is_blind(), sampler.lap());
            }
            if process.has_ended() {
                break None;
            } else if output.received.len() > output_limit {
                break Some(Ending::OutputLimit);
            } else if account.charged() > time_limit {
                break Some(Ending::TimedOut);
            }
        };
        let usage = process.finish()?;
        output.close()?;
        errors.close()?;
        errors.keep_only_ends();

        account.close(usage.cpu_time);
        let time = account.charged();
        let ending = if time > time_limit { Ending::TimedOut } else { usage.ending() };
        Ok(ProgramRun {
            ending: broken_limit.unwrap_or(ending),
            output: output.received,
            errors: errors.received,
            time,
            cpu_time: account.cpu_time(),
            memory: usage.memory,
        })
    }
}

/// A file, unlike a pipe, cannot block on a program that never reads it.
fn input_file(input: &[u8]) -> io::Result<File> {
    let file = tempfile::tempfile()?;
    file.write_all_at(input, 0)?;
    Ok(file)
}

impl fmt::Display for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = &self.name {
            return formatter.write_str(name);
        }
        let words: Vec<_> = self.words.iter().map(|word| word.to_string_lossy()).collect();
        formatter.write_str(&shlex::try_join(words.iter().map(|word| &**word)).unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_holds_without_proc() {
        let limit = Duration::from_millis(100);
        for (command, ending) in [
            ("sleep 0.15", Ending::Exited(0)),
            ("sleep 600", Ending::TimedOut),
            ("sh -c 'while :; do :; done'", Ending::TimedOut),
        ] {
            let (program, input) = (Program::parse(command).unwrap(), input_file(&[]).unwrap());
            let run = program.try_run(input, Sampler::blind(limit), limit, 0).unwrap();
            assert_eq!((run.ending, run.time > limit), (ending, ending == Ending::TimedOut));
        }
    }
}
