//! `run`: answers an input with the spec's solver.

use std::time::Duration;

use super::options::{SpecArg, seconds};
use super::streams::{self, FileArg, Stdout};
use crate::builtin::GameOptions;
use crate::diagnostic::{Result, Status};

/// Solve liar puzzles, or answer an input of a built-in problem
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kokodakh run logik < game.in\n  kokodakh run mine/specs/logik.toml game.in\n  kokodakh run knights puzzle.txt --explain"
)]
pub struct RunCommand {
    #[command(flatten)]
    spec: SpecArg,
    #[command(flatten)]
    file: FileArg,
    #[command(flatten)]
    game: GameArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For the liar game")]
struct GameArgs {
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Prove each answer step by step
    #[arg(long)]
    explain: bool,
    /// Print the truth table, for up to 10 players
    #[arg(long, conflicts_with = "json")]
    table: bool,
    /// List every solution, up to 100
    #[arg(long)]
    all: bool,
    /// Give up on a game as undecided after this long [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Pass over English sentences that cannot be read, and list them
    #[arg(long)]
    skip_unknown: bool,
    /// Print each English sentence, and how it was read
    #[arg(long, conflicts_with = "json")]
    readings: bool,
    /// Print each English puzzle in notation, in place of its answer
    #[arg(long, conflicts_with_all = ["json", "explain", "table", "all", "readings"])]
    notation: bool,
    /// Read the whole input as one English puzzle, whatever its blank lines
    #[arg(long)]
    one: bool,
}

impl GameArgs {
    fn options(&self) -> GameOptions {
        let Self { json, explain, table, all, time_limit, skip_unknown, readings, notation, one } =
            *self;
        GameOptions {
            json,
            explain,
            table,
            all,
            skip_unknown,
            readings,
            notation,
            one,
            time_limit,
            words: false,
        }
    }
}

impl RunCommand {
    pub fn execute(self) -> Result<Status> {
        let interpreter = self.spec.load()?;
        let options = self.game.options();
        // A wrong call is refused before anyone is asked to type an input.
        interpreter.solver(options)?;
        let input = self.file.open(&interpreter.problem.spec)?;
        interpreter.run(input, options, &mut Stdout, |note| streams::say(note.render()))
    }
}
