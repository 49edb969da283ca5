//! A problem's statement: Markdown and the spec → one tree → LaTeX, HTML and PDF.

mod equation;
mod html;
mod html_tag;
mod latex;
mod manuscript;
mod markdown;
mod node;
mod outline;
mod package_statement;
mod pdf;
mod picture;
mod shown_sample;
mod symbols;

pub use package_statement::PackageStatement;
pub use shown_sample::ShownSample;
