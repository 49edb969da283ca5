//! A plan → a reader, a validator, a checker or a statement in another language.
//!
//! Rust works out what to say. The text of statements and sentences is in the `.jinja` files beside
//! it, and that of expressions is in a table for each language, which `printer` applies.

#[cfg(feature = "cli")]
mod graph_properties;
mod identifiers;
mod printer;
mod program;
#[cfg(feature = "cli")]
mod statement;
#[cfg(feature = "cli")]
mod validator;

pub use program::{CPP, PYTHON, RUST, program};
#[cfg(feature = "cli")]
pub use statement::{Markup, interaction_section, output_section, statement};
#[cfg(feature = "cli")]
pub use validator::{checker, validator};
