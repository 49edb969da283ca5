//! The versions of the problem package format.

#[derive(Clone, Copy, Default, Hash, PartialEq, clap::ValueEnum)]
pub enum PackageFormat {
    /// For Kattis, problemtools and DOMjudge
    #[default]
    Legacy,
    /// For BAPCtools
    #[value(name = "2025-09")]
    Of2025,
}
