//! The languages in which code that reads an input can be written.

/// The language of [`Interpreter::starter_code`](super::Interpreter::starter_code).
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum StarterLanguage {
    /// C++.
    Cpp,
    /// Python 3.
    Python,
    /// Rust.
    Rust,
}
