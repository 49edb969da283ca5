//! The liar game: text → pest → AST → circuit over "player p is honest" → engine → verdict.

mod argument;
mod circuit;
mod comparisons;
mod engine;
mod english;
mod game;
mod language;
mod lowering;
mod names;
mod proof;
mod verdict;
mod words;

pub use argument::Telling;
pub use engine::{Deadline, OutOfTime, TABLE_PLAYERS};
pub use english::{Difficulty, MAX_PEOPLE, Made, Maker, Puzzle, Recipe};
pub use game::{Game, Remark, Standing};
pub use language::{Duty, Language, Node, Parsed, Unit};
pub use lowering::{Lowering, Operand};
pub use names::Names;
pub use proof::Proof;
pub use verdict::Verdict;
pub use words::Words;
