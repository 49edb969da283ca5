//! A plan → a reader, a validator, a checker or a statement in another language.
//!
//! Rust works out what to say. The text of statements and sentences is in the `.jinja` files beside
//! it, and that of expressions is in a table for each language, which `printer` applies.

mod graph_properties;
mod identifiers;
mod printer;
mod program;
mod statement;
mod validator;

pub use program::{CPP, PYTHON, RUST, program};
pub use statement::{Markup, interaction_section, output_section, statement};
pub use validator::{checker, validator};
