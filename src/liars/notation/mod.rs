//! Puzzles in notation: lines → declarations → terms → a game.

mod caption;
mod compiler;
mod declarations;
mod inventor;
mod language;
mod line;
mod names;
mod puzzle;
mod simplify;

pub use caption::Caption;
pub use inventor::invent_puzzle;
pub use language::NotationLanguage;
pub use line::SourceLine;
pub use puzzle::Puzzle;
