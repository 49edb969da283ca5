//! The conditions of meanings and of puzzles: an expression → a term about a game.
//!
//! Both resolve to the terms that specs use, and the one evaluator runs them. What a spec reads
//! from its fields, a game's term reads from its symbols.

mod game_term;
mod quotation;
mod resolver;
mod sort;

pub use game_term::{GameSymbol, GameTerm};
pub use quotation::{Quotation, bracketed_part};
pub use resolver::{GameResolver, Vocabulary};
pub use sort::{Sort, SortedTerm};
