use std::fs;
use std::path::PathBuf;

use super::streams;
use crate::diagnostic::{Diagnostic, Result, Status};
use crate::spec::Spec;

/// Write editable copies of a built-in spec, its grammar and its meanings
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  kokodakh copy logik mine\n  kokodakh run mine/specs/logik.toml game.in"
)]
pub struct Copy {
    /// The name of a built-in spec
    spec: String,
    /// The folder that gets `specs/` and `grammar/`
    #[arg(default_value = ".")]
    dir: PathBuf,
}

impl Copy {
    pub fn execute(self) -> Result<Status> {
        let spec = Spec::load(&self.spec)?;
        if !spec.location.embedded {
            return Err(Diagnostic::usage("`copy` takes the name of a built-in spec, not a path"));
        }
        let grammars = spec.file.fields.values().filter_map(|field| field.grammar.as_ref());
        let grammars = grammars.map(|path| spec.location.neighbour(path.get_ref()));
        let files: Vec<_> = [spec.location.clone()]
            .into_iter()
            .chain(grammars.flat_map(|grammar| [grammar.clone(), grammar.meanings()]))
            .collect();
        if let Some(taken) = files
            .iter()
            .map(|file| self.dir.join(&file.path))
            .find(|path| path.symlink_metadata().is_ok())
        {
            return Err(Diagnostic::usage(format!("{} exists already", taken.display()))
                .help("name another folder; nothing was written"));
        }
        for file in files {
            let (path, text) = (self.dir.join(&file.path), file.read()?.text);
            let written = path
                .parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| fs::write(&path, text));
            written.map_err(|error| {
                Diagnostic::usage(format!("cannot write {}: {error}", path.display()))
            })?;
            streams::print(format!("{}\n", path.display()))?;
        }
        Ok(Status::Fine)
    }
}
