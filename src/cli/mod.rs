//! A file a command. Only this module prints or exits.

mod copy;
mod list;
mod read;
mod run;
mod show;
mod streams;

use std::process::ExitCode;

use clap::Parser;

use crate::diagnostic::{Result, Status};
use crate::problems::Session;
use crate::spec::Spec;

const EXAMPLES: &str = "\
Examples:
  kokodakh list                         Name the built-in problems
  kokodakh show logik                   Describe one
  kokodakh run logik < game.in          Answer an input
  kokodakh copy logik mine              Get its spec and grammar to edit
  kokodakh run mine/specs/logik.toml game.in

Exit status:
  0 fine; 1 the input or the program under test is at fault;
  2 a wrong call, or a broken spec or grammar; 3 a limit of kokodakh was reached";

/// Solves, checks and generates contest problems from a TOML spec, and plays the liar game
#[derive(Parser)]
#[command(name = "kokodakh", version, after_help = EXAMPLES)]
enum Command {
    Run(run::Run),
    Read(read::Read),
    List(list::List),
    Show(show::Show),
    Copy(copy::Copy),
}

#[derive(clap::Args)]
struct SpecArg {
    /// The name of a built-in spec, or a path (with a `/`, or ending in `.toml`)
    spec: String,
}

impl SpecArg {
    fn load(&self) -> Result<Session> {
        Session::new(Spec::load(&self.spec)?)
    }
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    let outcome = match Command::try_parse() {
        Err(error) if error.use_stderr() => error.exit(),
        Err(help) => {
            streams::print_styled(&help.render().ansi().to_string()).map(|()| Status::Fine)
        }
        Ok(Command::Run(command)) => command.execute(),
        Ok(Command::Read(command)) => command.execute(),
        Ok(Command::List(command)) => command.execute(),
        Ok(Command::Show(command)) => command.execute(),
        Ok(Command::Copy(command)) => command.execute(),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| streams::report([&error])) as u8)
}
