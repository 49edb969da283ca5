//! The liar game: text → pest → AST → circuit over "player p is honest" → engine → verdict.

mod circuit;
mod engine;
mod game;
mod language;
mod lowering;
mod names;
mod verdict;

pub use engine::{Deadline, OutOfTime, TABLE_PLAYERS};
pub use game::{Game, Remark};
pub use language::{Duty, Language, Node, Parsed};
pub use lowering::{Lowering, Operand};
pub use names::Names;
pub use verdict::Verdict;
