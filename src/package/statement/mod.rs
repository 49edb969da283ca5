//! A problem's statement: Markdown and the spec → one tree → LaTeX, HTML and PDF.

mod equation;
mod html;
mod html_tag;
mod latex;
mod manuscript;
mod markdown;
mod node;
mod outline;
mod pdf;
mod picture;
mod shown_sample;
#[expect(clippy::module_inception, reason = "a file is named for its type")]
mod statement;
mod symbols;

pub use shown_sample::ShownSample;
pub use statement::Statement;
