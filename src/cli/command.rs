//! The list of commands, their help, and the entry point.

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, FromArgMatches, Parser};

use super::completions::CompletionsCommand;
use super::copy::CopyCommand;
use super::draft::DraftCommand;
use super::emit::EmitCommand;
use super::generate::GenerateCommand;
use super::list::ListCommand;
use super::new::NewCommand;
use super::pack::PackCommand;
use super::read::ReadCommand;
use super::run::RunCommand;
use super::show::ShowCommand;
use super::shrink::ShrinkCommand;
use super::streams;
use super::stress::StressCommand;
use super::test::TestCommand;
use super::validate::ValidateCommand;
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::serve_as_launcher;

/// What users come for, and the commands for each.
const PATHS: [(&str, &[&str]); 5] = [
    ("Teach with liar puzzles", &["run", "gen"]),
    ("Find my bug", &["draft", "emit", "test", "stress", "shrink"]),
    ("Set a problem", &["new", "validate", "read", "pack"]),
    ("Add a statement type", &["copy"]),
    ("For any of these", &["list", "show", "completions"]),
];

const EXAMPLES: &str = "\
Examples:
  kokodakh run knights puzzle.txt --explain
  kokodakh stress --statement task.md --against brute.py -- sol.cpp
  kokodakh draft --statement task.md > p.toml
  kokodakh new gap && kokodakh pack gap --out gap.zip
  kokodakh copy logik mine

Exit status:
  0 fine; 1 the input or the program under test is at fault;
  2 a wrong call, or a broken spec or grammar; 3 a limit of kokodakh was reached;
  4 unconfirmed: the program failed, but the spec has unchecked sentences";

/// Solves, checks and generates contest problems from a TOML spec, and plays the liar game
#[derive(Parser)]
#[command(name = "kokodakh", version, after_help = EXAMPLES)]
enum Command {
    Run(RunCommand),
    Read(ReadCommand),
    List(ListCommand),
    Show(ShowCommand),
    Copy(CopyCommand),
    Validate(ValidateCommand),
    Gen(GenerateCommand),
    Test(TestCommand),
    Stress(StressCommand),
    Shrink(ShrinkCommand),
    Draft(DraftCommand),
    New(NewCommand),
    Pack(PackCommand),
    Emit(EmitCommand),
    Completions(CompletionsCommand),
}

impl Command {
    /// Clap has no headings for commands, so the list is written here.
    fn with_paths() -> clap::Command {
        let command = Self::command();
        let mut list = String::new();
        for (path, names) in PATHS {
            list += &format!("{path}:\n");
            for own in names.iter().filter_map(|name| command.find_subcommand(name)) {
                list +=
                    &format!("  {:13}{}\n", own.get_name(), own.get_about().unwrap_or_default());
            }
            list.push('\n');
        }
        command.help_template(format!(
            "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{list}Options:\n{{options}}{{after-help}}"
        ))
    }

    /// Gives the exit status.
    fn execute(self) -> Result<u8> {
        if matches!(self, Self::Run(_) | Self::Read(_) | Self::Gen(_)) {
            streams::end_with_reader();
        }
        let status = match self {
            Self::Run(command) => command.execute(),
            Self::Read(command) => command.execute(),
            Self::List(command) => command.execute(),
            Self::Show(command) => command.execute(),
            Self::Copy(command) => command.execute(),
            Self::Gen(command) => command.execute(),
            Self::Test(command) => command.execute(),
            Self::Stress(command) => command.execute(),
            Self::Shrink(command) => command.execute(),
            Self::Draft(command) => command.execute(),
            Self::New(command) => command.execute(),
            Self::Pack(command) => command.execute(),
            Self::Emit(command) => command.execute(),
            Self::Completions(command) => command.execute(Self::command()),
            Self::Validate(command) => return command.execute(),
        };
        status.map(|status| status as u8)
    }
}

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    if let Some(status) = serve_as_launcher() {
        return status;
    }
    let outcome =
        match Command::with_paths().try_get_matches().and_then(|it| Command::from_arg_matches(&it))
        {
            Ok(command) => command.execute(),
            Err(error) if is_about(&error, "--check") => {
                Err(Diagnostic::usage("there is no flag --check")
                    .help("--validator names a program that accepts or rejects an input")
                    .help("--checker names a program that judges an output"))
            }
            Err(error) if error.use_stderr() => error.exit(),
            Err(help) => streams::print_styled(&help.render().ansi().to_string()).map(|()| 0),
        };
    ExitCode::from(outcome.unwrap_or_else(|error| streams::report([&error]) as u8))
}

fn is_about(error: &clap::Error, argument: &str) -> bool {
    error.get(ContextKind::InvalidArg) == Some(&ContextValue::String(argument.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_on_a_path() {
        for command in Command::command().get_subcommands() {
            assert!(
                PATHS.iter().any(|(_, names)| names.contains(&command.get_name())),
                "{command}"
            );
        }
    }
}
