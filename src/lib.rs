//! A spec-driven interpreter for contest problems, with a language for the liar game.
//!
//! An [`Interpreter`] is a loaded spec. It reads, validates, solves, explains and generates inputs.
//!
//! ```
//! use kokodakh::Interpreter;
//!
//! let knights = Interpreter::built_in("knights")?;
//! let puzzle = "Ann says, \"Bob and I are both knaves.\"";
//! assert_eq!(knights.solve(puzzle)?.text, "Puzzle 1:\nAnn is a knave.\nBob is a knight.\n");
//! assert!(knights.explain(puzzle)?.text.contains("Suppose Ann is a knight."));
//! # Ok::<(), kokodakh::Diagnostic>(())
//! ```
//!
//! The feature `cli`, which is on by default, adds the command line and work on all cores.
//! Without it, the crate opens no file and starts no process or thread.

#![deny(missing_docs, unnameable_types)]

mod analysis;
mod api;
mod builtin;
#[cfg(feature = "cli")]
mod cli;
mod constraint;
mod deadline;
mod diagnostic;
mod draft;
mod emit;
mod expr;
#[cfg(feature = "cli")]
mod files;
mod generate;
#[cfg(feature = "cli")]
mod judge;
mod liars;
mod migrate;
mod number_words;
#[cfg(feature = "cli")]
mod package;
mod parallel;
mod plan;
mod problem;
mod random;
mod reader;
#[cfg(feature = "cli")]
mod shrink;
mod spec;
mod syntax;
mod template;
mod template_file;
mod text;
mod values;

pub use api::{
    GenerateOptions, InputSize, InputStream, Interpreter, Printed, PuzzleRequest, Snapshot,
    StarterLanguage, unified_diff,
};
pub use builtin::{GameOptions, PuzzleForm, Worksheet};
#[cfg(feature = "cli")]
pub use cli::main;
pub use diagnostic::{Details, Diagnostic, Result, Site, Source, Status};
pub use generate::TreeShape;
pub use liars::Difficulty;
pub use reader::Report;
pub use spec::FileStore;

/// The examples in the manual's page on the library run as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ManualExamples;
