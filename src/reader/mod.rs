//! Bytes → values, for any plan.

#[cfg(feature = "cli")]
mod answer_reader;
mod bulk;
mod cells;
mod compiler;
mod field_text;
mod findings;
#[cfg(feature = "cli")]
mod fix;
mod input;
mod locate;
mod normalise;
mod number;
#[cfg(feature = "cli")]
mod original;
mod plain;
mod program;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod reader;
mod scan;
mod shapes;
mod skim;
mod slot;
mod spacing;
mod texts;
mod tokens;
mod walk;

#[cfg(feature = "cli")]
pub use answer_reader::{AnswerReader, Measurement};
pub use field_text::FieldText;
pub use findings::Report;
#[cfg(feature = "cli")]
pub use fix::fix;
pub use reader::{Options, Reader};
pub use walk::read;
