//! New English puzzles with exactly one solution.

mod difficulty;
mod options;
mod phrase;
mod phrasebook;
mod puzzle_builder;
mod puzzle_generator;
mod puzzle_id;
mod puzzle_script;
mod role_nouns;
mod solved_puzzle;
mod topic;

pub use difficulty::Difficulty;
pub use options::PuzzleOptions;
pub use puzzle_generator::{GeneratedPuzzle, MAX_PEOPLE, PuzzleGenerator};
pub use puzzle_id::PuzzleId;
pub use role_nouns::RoleNouns;
pub use solved_puzzle::SolvedPuzzle;
