//! Terms about a game → its circuit.
//!
//! `evaluation.rs` is the evaluator's domain. Its values are those of `symbolic.rs`, and the other
//! files give [`GameBuilder`] the operations on them.

mod arithmetic;
mod binary;
mod claims;
mod counters;
mod counts;
mod evaluation;
mod fold_total;
mod game_builder;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod lowering;
mod operand;
mod quoting;
mod statement;
mod stencil;
mod symbolic;
mod whole;

pub use evaluation::Situation;
pub use game_builder::GameBuilder;
pub use lowering::Lowering;
pub use operand::{Operand, TruthValue};
pub use symbolic::{Claim, Symbolic};
