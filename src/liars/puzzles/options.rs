//! What the user may choose about generated puzzles.

use super::difficulty::Difficulty;

#[derive(Clone, Copy, serde::Serialize)]
pub struct PuzzleOptions {
    pub people: usize,
    /// How many of the people are spies, who may say anything.
    pub spies: usize,
    /// 1 for plain claims, 2 for claims joined once, and so on.
    pub depth: usize,
    pub difficulty: Option<Difficulty>,
    pub everyone_speaks: bool,
    pub twins: bool,
}
