//! A problem folder → its tests → a contest package.

mod contents;
mod destination;
mod folder;
mod kattis;
mod memo;
mod notes;
mod package_format;
mod packer;
mod results;
mod selection;
mod setter_program;
mod starter;
mod statement;
mod test;
mod wrapper;

pub use contents::{Contents, SPEC_FILE, command_for};
pub use destination::Destination;
pub use folder::{Folder, SolutionKind};
pub use memo::Memo;
pub use notes::solver_note;
pub use package_format::PackageFormat;
pub use packer::{Packed, Packer};
pub use starter::start_folder;
