//! The public API, which `lib.rs` exports and the command line is built on.

mod description;
mod diff;
mod generate_options;
mod input_stream;
mod interpreter;
mod printed;
mod puzzle_request;
mod snapshot;
mod starter_language;

pub use diff::unified_diff;
pub use generate_options::{GenerateOptions, InputSize};
pub use input_stream::InputStream;
pub use interpreter::Interpreter;
pub use printed::Printed;
pub use puzzle_request::PuzzleRequest;
pub use snapshot::Snapshot;
pub use starter_language::StarterLanguage;
