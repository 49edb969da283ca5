use super::streams;
use crate::diagnostic::{Result, Status};
use crate::spec::{Spec, built_in_specs};

/// Name the built-in problems
#[derive(clap::Args)]
pub struct List;

impl List {
    pub fn execute(self) -> Result<Status> {
        let width = built_in_specs().map(str::len).max().unwrap_or(0);
        for name in built_in_specs() {
            let file = Spec::load(name)?.file;
            let source = file.source.map(|source| format!(" ({source})")).unwrap_or_default();
            streams::print(format!("{name:width$}  {}{source}\n", file.title))?;
        }
        Ok(Status::Fine)
    }
}
