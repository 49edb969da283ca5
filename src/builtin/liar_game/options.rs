//! What a caller may ask of the liar game's solvers.

use std::time::Duration;

use crate::liars::Deadline;

/// The choices of `run` for the liar game. Each is the flag of the same name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameOptions {
    /// Prints a line of JSON for each game.
    pub json: bool,
    /// With `json` and `explain`, adds `words`: the verdict, the remarks, the proof and a small
    /// truth table, for a program to lay out. It has no flag.
    pub words: bool,
    /// Proves each answer step by step.
    pub explain: bool,
    /// Prints the truth table, for up to 10 players.
    pub table: bool,
    /// Lists every solution, up to 100.
    pub all: bool,
    /// Passes over English sentences that cannot be read, and lists them.
    pub skip_unknown: bool,
    /// Prints each English sentence, and how it was read.
    pub readings: bool,
    /// Prints each English puzzle in notation, in place of its answer.
    pub notation: bool,
    /// Reads the whole input as one English puzzle, whatever its blank lines.
    pub one: bool,
    /// After this long a game is given up as undecided. The default is 10 seconds.
    pub time_limit: Option<Duration>,
}

impl GameOptions {
    pub(crate) fn time_for_a_game(&self) -> Duration {
        self.time_limit.unwrap_or(Deadline::USUAL)
    }

    /// Whether a proof is to be put into words.
    pub(crate) fn argues(&self) -> bool {
        self.explain && (self.words || !self.json)
    }
}
