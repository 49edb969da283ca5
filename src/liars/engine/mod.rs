//! Ways to ask a circuit the same questions: a truth table, or a SAT solver.

mod bit_parallel;
mod cone_engine;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod engine;
mod number_search;
mod sat;
mod table;
mod tabulate;
mod window;

pub use crate::deadline::{Deadline, OutOfTime, Timed};
pub use cone_engine::ConeEngine;
pub use engine::Engine;
pub use number_search::NumberSearch;
pub use sat::Sat;
pub use table::{TABLE_PLAYERS, Table};
pub use tabulate::tabulate;
pub use window::{AssignmentSet, Window};
