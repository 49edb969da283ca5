//! The liar game: a front end (Logik, notation or English) → a game → its circuit → an engine →
//! a verdict → a proof.

mod circuit;
mod conduct;
mod engine;
pub mod english;
mod formula;
mod game;
mod language;
mod lowering;
mod names;
mod notation;
mod proof;
mod puzzles;
mod question;
mod tally;
mod term;
mod verdict;
mod words;
mod world;

pub use engine::{Deadline, OutOfTime, TABLE_PLAYERS};
pub use formula::PlayerRole;
pub use game::{Game, Standing};
pub use language::{FormSummary, NodeKind, Parsed, StatementLanguage};
pub use lowering::{Lowering, Operand};
pub use names::Names;
pub use notation::{NotationLanguage, Puzzle, SourceLine, invent_puzzle};
pub use proof::{Explainer, Proof, ProofStep, Wording};
pub use puzzles::{
    Difficulty, GeneratedPuzzle, MAX_PEOPLE, PuzzleGenerator, PuzzleId, PuzzleOptions, RoleNouns,
    SolvedPuzzle,
};
pub use question::{Answer, MAX_VALUES, Question, Unanswered, answers};
pub use term::Sort;
pub use verdict::GameVerdict;
pub use words::Words;
pub use world::{Cell, Encoding, World};
