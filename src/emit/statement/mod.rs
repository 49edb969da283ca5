//! The sections of a statement that follow from a spec.

mod constraint_list;
mod constraints;
mod formulas;
mod input;
mod latex;
mod markup;
mod output;
mod rich_text;
mod sections;
mod sentences;
mod shifted;

pub use markup::Markup;
pub use output::{interaction_section, output_section};
pub use sections::statement;
