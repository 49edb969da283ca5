use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result, Source, quoted};

/// The largest spec, grammar or table of meanings, in bytes.
const MAX_FILE_SIZE: u64 = 4 << 20;

macro_rules! embed {
    ($($path:literal),* $(,)?) => { [$(($path, include_str!(concat!("../../", $path)))),*] };
}

const EMBEDDED: &[(&str, &str)] = &embed![
    "grammar/knights.pest",
    "grammar/knights.toml",
    "grammar/logik.pest",
    "grammar/logik.toml",
    "specs/base1.toml",
    "specs/dexter.toml",
    "specs/february29.toml",
    "specs/jack.toml",
    "specs/kaleidoskop.toml",
    "specs/knights.toml",
    "specs/knuth.toml",
    "specs/log.toml",
    "specs/logik.toml",
    "specs/mocneni.toml",
    "specs/nejvyssi.toml",
    "specs/one-two-three.toml",
    "specs/osmismerka.toml",
    "specs/patnactka.toml",
    "specs/quorf.toml",
    "specs/scarecrow.toml",
];

/// The names of the built-in specs.
pub fn built_in_specs() -> impl Iterator<Item = &'static str> {
    EMBEDDED.iter().filter_map(|(path, _)| path.strip_prefix("specs/")?.strip_suffix(".toml"))
}

/// Where a spec, a grammar or a table of meanings is kept.
#[derive(Clone)]
pub struct Location {
    pub path: PathBuf,
    pub embedded: bool,
}

impl Location {
    pub fn of_spec(name: &str) -> Result<Self> {
        if name.contains(std::path::is_separator) || name.ends_with(".toml") {
            return Ok(Self { path: name.into(), embedded: false });
        }
        if built_in_specs().any(|known| known == name) {
            return Ok(Self { path: format!("specs/{name}.toml").into(), embedded: true });
        }
        Err(Diagnostic::usage(format!("there is no built-in spec {}", quoted(name)))
            .suggest(name, built_in_specs())
            .help("`kokodakh list` names them all; a path has a `/` or ends in `.toml`"))
    }

    /// The file at `relative` from this one's folder.
    pub fn neighbour(&self, relative: &str) -> Self {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let path = match (relative.strip_prefix("../"), folder.file_name(), folder.parent()) {
            (Some(rest), Some(_), Some(above)) if self.embedded || !folder.is_symlink() => {
                above.join(rest)
            }
            _ => folder.join(relative),
        };
        Self { path, ..*self }
    }

    /// A grammar's meanings lie beside it, under the same name.
    pub fn meanings(&self) -> Self {
        Self { path: self.path.with_extension("toml"), ..*self }
    }

    pub fn read(&self) -> Result<Source> {
        let name = self.path.display().to_string();
        let embedded =
            EMBEDDED.iter().find(|(path, _)| self.embedded && self.path == Path::new(path));
        if let Some(&(_, text)) = embedded {
            return Ok(Source { name, text: text.into() });
        }
        let mut bytes = vec![];
        File::open(&self.path)
            .and_then(|file| file.take(MAX_FILE_SIZE + 1).read_to_end(&mut bytes))
            .map_err(|error| Diagnostic::unread(&name, &error))?;
        if bytes.len() as u64 > MAX_FILE_SIZE {
            let message = format!("{name} is larger than the limit of {} MiB", MAX_FILE_SIZE >> 20);
            return Err(Diagnostic::limit(message));
        }
        // A byte order mark overrides the guess.
        let guess = if str::from_utf8(&bytes).is_ok() {
            encoding_rs::UTF_8
        } else {
            encoding_rs::WINDOWS_1250
        };
        Ok(Source { name, text: guess.decode(&bytes).0.replace("\r\n", "\n") })
    }
}
