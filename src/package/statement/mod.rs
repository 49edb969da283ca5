//! A problem's statement, in LaTeX, HTML and PDF.

mod legend;
mod shown_sample;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod statement;

pub use shown_sample::ShownSample;
pub use statement::Statement;
