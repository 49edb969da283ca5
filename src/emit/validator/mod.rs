//! A standalone validator in Python, which agrees with `validate`.

mod assembly;
mod batches;
mod checks;
mod expression;
mod hoisting;
mod python;
mod reading;
mod regex;
mod runtime;
mod variables;

pub use assembly::validator;
