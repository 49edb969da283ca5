//! What was read or generated: columns, the one traversal, evaluation, and the writers.

mod column;
mod digits;
mod exact;
#[cfg(test)]
pub mod examples;
mod fold;
mod fold_index;
mod fold_memory;
mod fold_stretch;
mod hoisting;
mod int_set;
mod json;
mod lookup;
mod naming;
mod partial_fold;
mod primes;
mod print;
mod scope;
mod simple_term;
mod stretch;
mod traversal;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod values;

pub use column::{Anchor, Block, Column};
pub use digits::eight_digits;
pub use exact::Exact;
pub use fold_index::KeyValue;
pub use int_set::{IntSet, extremes};
pub use json::case_to_json;
pub use naming::{context, label, value_name};
pub use primes::is_prime;
pub use print::{print, print_in_pieces};
pub use scope::{MAX_STEPS, Scope, Track, Undefined};
pub use simple_term::SimpleTerm;
pub use stretch::Stretch;
pub use traversal::Traversal;
#[cfg(feature = "cli")]
pub use traversal::{Cursor, Visitor};
pub use values::Values;
