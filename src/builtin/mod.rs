//! The problems that come with the product: their files and their solvers.

mod embedded_files;
mod liar_game;
mod registry;
mod solvers;

pub use embedded_files::{case_inputs, spec_names};
pub use liar_game::{
    DEFAULT_PUZZLE_DEPTH, GameOptions, PuzzleForm, PuzzleSeries, Worksheet, error_record,
    is_liar_game, puzzle_error_record, puzzle_language, statement_language, stored_ids,
};
pub use registry::{load, load_built_in, solver_of};
