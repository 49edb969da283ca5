//! TOML → a checked plan.

mod answer_keys;
mod bound;
mod condition;
mod counts;
mod distinct_by;
mod field_keys;
mod file;
mod file_store;
mod format_checks;
mod functions;
mod hints;
mod inline;
mod judge_keys;
mod kinds;
mod layout;
mod list_keys;
mod location;
mod names;
mod narrowing;
mod node_names;
mod operators;
mod resolver;
mod several;
mod slips;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod spec;
mod subtask_keys;
mod sum;
mod term_type;
mod termination;
mod touching;

pub use file_store::FileStore;
#[cfg(feature = "cli")]
pub use judge_keys::{CompareMode, JudgeKeys, Protocol};
pub use location::{Beside, Location};
pub use spec::Spec;
