//! Runs LuaLaTeX on a statement.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::picture::Picture;
use crate::diagnostic::{Diagnostic, Result, quoted, visible};
use crate::files::{read, replace};
use crate::judge::Program;
use crate::package::memo::Memo;

const TIME_LIMIT: Duration = Duration::from_secs(60);
const OUTPUT_LIMIT: usize = 16 << 20;
const SHOWN_LINES: usize = 6;

/// The path of the program.
pub struct Tex(PathBuf);

pub enum Typeset {
    Pdf(Vec<u8>),
    /// No font has these characters.
    Lacking(BTreeSet<char>),
    /// TeX's own message.
    Rejected(Vec<String>),
}

impl Tex {
    /// The program that `LATEX` names, or else `lualatex` if it is there. An empty `LATEX` names none.
    pub fn find() -> Result<Option<Self>> {
        let on_path = |name: &OsString| {
            let folders = env::var_os("PATH").unwrap_or_default();
            let paths = env::split_paths(&folders).map(|folder| folder.join(name));
            paths.into_iter().find(|path| path.is_file()).map(Self)
        };
        match env::var_os("LATEX") {
            None => Ok(on_path(&"lualatex".into())),
            Some(name) if name.is_empty() => Ok(None),
            Some(name) => on_path(&name).map(Some).ok_or_else(|| {
                let name = quoted(&name.to_string_lossy());
                Diagnostic::usage(format!("LATEX names {name}, which is not on the PATH"))
            }),
        }
    }

    /// Runs TeX, unless the PDF is remembered.
    pub fn typeset(&self, document: &str, pictures: &[&Picture], memo: &Memo) -> Result<Typeset> {
        let key = ("pdf", &self.0, document, pictures);
        if let Some(pdf) = memo.get(key) {
            return Ok(Typeset::Pdf(pdf));
        }
        let typeset = self.run(document, pictures)?;
        if let Typeset::Pdf(pdf) = &typeset {
            memo.put(key, pdf)?;
        }
        Ok(typeset)
    }

    pub fn run(&self, document: &str, pictures: &[&Picture]) -> Result<Typeset> {
        let temporary =
            tempfile::tempdir().map_err(|error| Diagnostic::unsaved(&env::temp_dir(), &error))?;
        let folder = temporary.path();
        replace(&folder.join("problem.tex"), document.as_bytes())?;
        for picture in pictures {
            replace(&folder.join(picture.file_name()), &picture.bytes)?;
        }
        let words = [
            "env".into(),
            format!("TEXINPUTS={}:", folder.display()).into(),
            "max_print_line=1000".into(),
            self.0.clone().into(),
            "-no-shell-escape".into(),
            "-halt-on-error".into(),
            "-interaction=nonstopmode".into(),
            format!("-output-directory={}", folder.display()).into(),
            "problem.tex".into(),
        ];
        let run = Program::new(words.into()).run(&[], TIME_LIMIT, OUTPUT_LIMIT)?;
        let log = String::from_utf8_lossy(&run.output);
        if run.time >= TIME_LIMIT {
            return Ok(Typeset::Rejected(vec![format!("it took over {} s", TIME_LIMIT.as_secs())]));
        }
        if !run.succeeded() {
            let message = log.lines().skip_while(|line| !line.starts_with('!'));
            let lines = message.filter(|line| !line.trim().is_empty()).take(SHOWN_LINES);
            return Ok(Typeset::Rejected(lines.map(visible).chain(run.shown_errors()).collect()));
        }
        let lacking: BTreeSet<_> = log
            .split("Missing character: There is no ")
            .skip(1)
            .filter_map(|rest| rest.chars().next())
            .collect();
        if lacking.is_empty() {
            Ok(Typeset::Pdf(read(&folder.join("problem.pdf"))?))
        } else {
            Ok(Typeset::Lacking(lacking))
        }
    }
}
