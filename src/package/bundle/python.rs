//! Puts the setter's modules that a Python program imports into its file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use minijinja::context;
use regex::Regex;
use walkdir::WalkDir;

use super::bundler::{Bundler, canonical, folder_of, source};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::file_name;
use crate::template_file::TemplateFile;

static IMPORTER: TemplateFile = TemplateFile::new(include_str!("importer.py.jinja"));

/// Python takes these from itself, even where a solution has such a name.
const BUILT_IN: [&str; 5] = ["array", "itertools", "math", "sys", "time"];

/// Comments and long strings come first, so that nothing in them counts.
static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    let inert = r#"#.*|(?s:""".*?"""|'''.*?''')"#;
    let names = r"(?<names>\([^)]*\)|(?:\\\n|[^\n;#])+)";
    let import = format!(r"(?:from[ \t]+(?<from>[\w.]+)[ \t]+)?import\b[ \t]*{names}");
    Regex::new(&format!(r"(?m){inert}|(?:^|[;:])[ \t]*{import}")).expect("the pattern is valid")
});
/// What must stay at the top of a file: comments, and all up to the last import from `__future__`.
static HEAD: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)\A(?:(?s:.*)^from __future__ import (?:\([^)]*\))?.*\n|(?:#.*\n)*)")
        .expect("the pattern is valid")
});

struct Modules<'a> {
    bundler: &'a mut Bundler,
    /// The folders in which to look. The first is the program's own.
    roots: Vec<PathBuf>,
    /// By its full name, whether each module is a package, and its text.
    found: BTreeMap<String, (bool, String)>,
}

pub(super) fn program(
    bundler: &mut Bundler,
    path: &Path,
    problem: Option<&Path>,
) -> Result<String> {
    let mut text = source(path)?;
    // A judge would go by this line, and `test` does not.
    if text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2")) {
        text.replace_range(..2, "# ");
    }
    let mut roots = vec![folder_of(&bundler.main).to_owned()];
    if text.contains("sys.path") {
        // Any other folder might hide a standard module, as `generators/random.py` would.
        let is_meant = |folder: &PathBuf| {
            bundler.main.starts_with(folder) || text.contains(&file_name(folder))
        };
        roots.extend(problem.into_iter().flat_map(folders_under).filter(is_meant));
    }
    let mut modules = Modules { bundler, roots, found: BTreeMap::new() };
    modules.follow(&text, "")?;
    if !modules.found.is_empty() {
        let entry = |(name, (is_package, text)): (&String, &(bool, String))| {
            let lines: Vec<_> = text
                .split_inclusive('\n')
                .map(|it| it.as_bytes().escape_ascii().to_string())
                .collect();
            context!(name, is_package, lines)
        };
        let modules: Vec<_> = modules.found.iter().map(entry).collect();
        let head = HEAD.find(&text).map_or(0, |head| head.end());
        text.insert_str(head, &IMPORTER.render(context!(modules)));
    }
    Ok(text)
}

/// Where a program that changes `sys.path` may find a module.
fn folders_under(problem: &Path) -> Vec<PathBuf> {
    let is_searched = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.');
        entry.file_type().is_dir() && !is_hidden && !entry.path().join("pyvenv.cfg").exists()
    };
    let entries = WalkDir::new(problem).sort_by_file_name().into_iter().filter_entry(is_searched);
    entries.flatten().map(|entry| entry.into_path()).collect()
}

impl Modules<'_> {
    /// Adds all that `text` imports. Its relative imports start from `package`.
    fn follow(&mut self, text: &str, package: &str) -> Result<()> {
        for import in IMPORT.captures_iter(text) {
            let Some(names) = import.name("names") else { continue };
            let from = import.name("from").map_or("", |from| from.as_str());
            let dots = from.len() - from.trim_start_matches('.').len();
            let mut base: Vec<_> = package.split('.').filter(|_| dots > 0).collect();
            base.truncate((base.len() + 1).saturating_sub(dots));
            base.extend(from.split('.'));
            let names = names.as_str().lines().flat_map(|line| line.split('#').next());
            for name in names.flat_map(|line| line.split(',')) {
                let name = name.trim_matches(['(', ')', '\\', ' ', '\t']).split(' ').next();
                let parts = base.iter().copied().chain(name.unwrap_or_default().split('.'));
                let parts: Vec<_> = parts.filter(|part| !part.is_empty()).collect();
                self.import(&parts)?;
            }
        }
        Ok(())
    }

    /// Adds a module and the packages around it, if they are the setter's.
    fn import(&mut self, parts: &[&str]) -> Result<()> {
        let is_name = |part: &&&str| part.chars().all(|it| it.is_alphanumeric() || it == '_');
        let parts: Vec<_> = parts.iter().take_while(is_name).copied().collect();
        let Some(mut place) = self.root_of(&parts)? else { return Ok(()) };
        for length in 1..=parts.len() {
            place.push(parts[length - 1]);
            let name = parts[..length].join(".");
            let file = file_of(&place);
            if self.found.contains_key(&name) || file.is_none() && !place.is_dir() {
                continue;
            }
            let is_package = file.as_ref().is_none_or(|file| file.starts_with(&place));
            let text = match file {
                Some(file) => self.bundler.take_in(&file, |_, _| source(&file))?,
                None => String::new(),
            };
            self.found.insert(name, (is_package, text.clone()));
            self.follow(&text, &parts[..length - usize::from(!is_package)].join("."))?;
        }
        Ok(())
    }

    fn root_of(&self, parts: &[&str]) -> Result<Option<PathBuf>> {
        if parts.first().is_none_or(|first| BUILT_IN.contains(first)) {
            return Ok(None);
        }
        let has_module = |root: &&PathBuf| {
            let file = |length| file_of(&root.join(parts[..length].join("/")));
            (1..=parts.len()).filter_map(file).any(|file| canonical(&file) != self.bundler.main)
        };
        match self.roots.iter().filter(has_module).collect::<Vec<_>>()[..] {
            [first, second, ..] if *first != self.roots[0] => Err(Diagnostic::usage(format!(
                "{} imports `{}`, which is both in {} and in {}",
                self.bundler.main.display(),
                parts[0],
                first.display(),
                second.display()
            ))
            .help("rename one of them")),
            ref roots => Ok(roots.first().copied().cloned()),
        }
    }
}

/// The file of the module or package whose path, without an extension, is `place`.
fn file_of(place: &Path) -> Option<PathBuf> {
    [place.join("__init__.py"), place.with_extension("py")].into_iter().find(|file| file.is_file())
}
