//! A standalone validator in Python, which agrees with `validate`, and a checker, which agrees with `test`.

mod assembly;
mod batches;
mod checker;
mod checker_keys;
mod checks;
mod expression;
mod hoisting;
mod python;
mod reading;
mod regex;
mod runtime;
mod variables;

pub use assembly::{checker, validator};
