//! `pack`: makes a contest package of a problem folder.

use std::path::PathBuf;
use std::time::Duration;

use super::options::{SpecArg, seconds};
use super::{progress, streams};
use crate::diagnostic::{Diagnostic, Result, Status, visible};
use crate::package::{Destination, Folder, Memo, PackageFormat, Packed, Packer, SPEC_FILE};

/// Choose the tests of a problem folder, run its solutions, and write a contest package
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kokodakh pack gap --out packages/gap\n  kokodakh pack gap --out gap.zip"
)]
pub struct PackCommand {
    /// The folder with `spec.toml` and `solutions/`
    dir: PathBuf,
    /// The folder to write, or an archive if it ends in `.zip`
    #[arg(long, value_name = "PACKAGE")]
    out: PathBuf,
    /// The version of the package format
    #[arg(long, value_enum, default_value_t)]
    format: PackageFormat,
    /// Another seed gives other tests
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long to look for an input that catches a wrong solution, or for other answers
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    seconds: Duration,
}

impl PackCommand {
    pub fn execute(self) -> Result<Status> {
        let spec = self.dir.join(SPEC_FILE);
        if !spec.exists() {
            let error = Diagnostic::usage(format!("there is no {}", spec.display()));
            return Err(error.help("`kokodakh new DIR` starts a problem folder"));
        }
        let problem = SpecArg { spec: spec.to_string_lossy().into() }.load()?.problem;
        let destination = Destination::new(&self.out)?;
        let spinner = progress::spinner();
        let stage = |stage: String| progress::enter(&spinner, &visible(&stage));
        stage("building the programs".into());
        let memo = Memo::for_folder(&self.dir)?;
        let packer = Packer {
            problem: &problem,
            folder: &Folder::open(&self.dir)?,
            format: self.format,
            memo: &memo,
            seed: self.seed,
            search_time: self.seconds,
            stage: &stage,
            progress: &|step| spinner.set_message(visible(&step)),
        };
        let Packed { report, findings, files } = packer.pack()?;
        spinner.finish_and_clear();
        streams::print(report)?;
        let status = streams::report(findings.iter().chain(&destination.note()));
        let Some(files) = files else {
            streams::say("No package was written.");
            return Ok(status);
        };
        destination.write(files)?;
        memo.forget_unused();
        streams::print(format!("Wrote {}\n", visible(&self.out.to_string_lossy())))?;
        Ok(Status::Fine)
    }
}
