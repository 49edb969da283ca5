use super::SpecArg;
use super::streams::{self, FileArg, Stdout};
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::reader::Options;

/// Print the answer to an input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kokodakh run logik < game.in\n  kokodakh run specs/logik.toml game.in"
)]
pub struct Run {
    #[command(flatten)]
    spec: SpecArg,
    #[command(flatten)]
    file: FileArg,
}

impl Run {
    pub fn execute(self) -> Result<Status> {
        let session = self.spec.load()?;
        if session.binding.is_none() {
            return Err(Diagnostic::usage(format!(
                "{} names no solver, so it has no answers",
                session.spec.source.name
            ))
            .help("`read`, `show`, `validate` and `gen` need none"));
        }
        let input = self.file.open(&session.spec)?;
        let options = Options { interactive: input.interactive, ..Options::default() };
        let mut status = Status::Fine;
        let report = session.run(&input.name, input.source, options, &mut Stdout, &mut |note| {
            status = status.max(streams::report([&note]));
            Ok(())
        });
        Ok(status.max(streams::report(&report.diagnostics)))
    }
}
