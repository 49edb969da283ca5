//! A problem folder → its tests → a contest package.

mod balancer;
mod bundle;
mod contents;
mod destination;
mod findings;
mod folder;
mod junk;
mod kattis;
mod memo;
mod need;
mod notes;
mod own_tests;
mod package_format;
mod packer;
mod results;
mod runner;
mod selection;
mod setter_program;
mod solution;
mod spread;
mod starter;
mod statement;
mod test;
mod test_set;
mod timing;
mod wrapper;

pub use contents::{Contents, SPEC_FILE, command_for};
pub use destination::Destination;
pub use folder::Folder;
pub use memo::Memo;
pub use notes::solver_note;
pub use package_format::PackageFormat;
pub use packer::{Packed, Packer};
pub use solution::SolutionKind;
pub use starter::start_folder;
