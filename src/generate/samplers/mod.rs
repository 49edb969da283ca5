//! Ways to choose values that fit the constraints.

pub mod budget;
pub mod chain;
mod column_recipe;
pub mod columns;
pub mod counted;
pub mod draws;
pub mod free;
pub mod hints;
pub mod lists;
pub mod mending;
pub mod motifs;
pub mod nodes;
pub mod numbers;
pub mod pairs;
pub mod paths;
pub mod permutation;
pub mod planning;
pub mod proposer;
pub mod room;
pub mod sizing;
pub mod strings;
pub mod value;

#[cfg(feature = "cli")]
pub use hints::{hinted_number, hinted_string, near_miss};
