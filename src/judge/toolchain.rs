//! A source file → a program that can be run.

use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::SystemTime;
use std::{env, fs};

use super::build_cache::cached;
use super::crash::{JAVA_GUARD, JAVA_GUARD_CLASS};
use super::java_names::JavaNames;
use super::program::Program;
use super::source_language::{Purpose, SourceLanguage};
use crate::diagnostic::{Diagnostic, Result, Status, counted, visible};

const EXECUTABLE: u32 = 0o111;
/// These lead the compiler to headers that a judge does not have.
const INCLUDE_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
const SHOWN_COMPILER_LINES: usize = 30;
/// How many characters of each line of a compiler's message are shown.
const SHOWN_COMPILER_WIDTH: usize = 300;
/// Runs a sanitized program so that every fault has a stack trace. A leak is no fault in a contest.
const SANITIZER_SETTINGS: [&str; 3] =
    ["env", "ASAN_OPTIONS=detect_leaks=0:handle_abort=1", "UBSAN_OPTIONS=print_stacktrace=1"];

/// Builds the program if its first word is a source file. A compile error has the status `blame`.
pub fn prepare(program: &Program, blame: Status) -> Result<Program> {
    Ok(prepare_with_key(program, blame)?.0)
}

/// Like `prepare`, with a hash of all that the build depends on, if there is a build.
pub fn prepare_with_key(program: &Program, blame: Status) -> Result<(Program, Option<u64>)> {
    let path = Path::new(&program.words[0]);
    if is_plain_script(path) {
        let words = [&["sh".into()], &program.words[..]].concat();
        return Ok((Program { words, name: Some(program.to_string()) }, None));
    }
    let Some(source) = SourceFile::read(path)? else {
        return Ok((program.clone(), None));
    };
    let (mut words, key) = Toolchain::find(&source, &[])?.command(blame)?;
    words.extend_from_slice(&program.words[1..]);
    Ok((Program { words, name: Some(program.to_string()) }, Some(key)))
}

/// Builds a file of a package, alone in a folder, as on a judge. Gives the words that run it, and
/// a hash of all that it depends on.
pub fn prepare_shipped(name: &str, text: &str, purpose: Purpose) -> Result<(Vec<OsString>, u64)> {
    let key = hash_of(("shipped", name, text));
    let path = cached(key, |folder| write(&folder.join(name), text.as_bytes()))?.join(name);
    let Some(language) = SourceLanguage::shipped(&path, purpose) else {
        return Ok((vec!["sh".into(), path.into()], key));
    };
    let java_names = language.is_named_for_class.then(|| JavaNames::find(text));
    let source = SourceFile { path, text: text.into(), language, java_names, is_shipped: true };
    Toolchain::find(&source, &[])?.command(Status::Usage)
}

/// Builds the program with checks at run time. `None` unless it is source in a language with such.
pub fn prepare_sanitized(program: &Program) -> Result<Option<Program>> {
    let source = SourceFile::read(Path::new(&program.words[0]))?;
    let Some(source) = source.filter(|it| !it.language.sanitizer_flags.is_empty()) else {
        return Ok(None);
    };
    let mut words = SANITIZER_SETTINGS.map(OsString::from).to_vec();
    words.extend(
        Toolchain::find(&source, source.language.sanitizer_flags)?.command(Status::Input)?.0,
    );
    words.extend_from_slice(&program.words[1..]);
    Ok(Some(Program { words, name: Some(program.to_string()) }))
}

/// Whether it is a shell script that the system cannot run as it is.
fn is_plain_script(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "sh")
        && fs::metadata(path).is_ok_and(|it| it.permissions().mode() & 0o111 == 0)
}

/// Whether its name is that of a source file in one of the languages.
pub fn is_source(path: &Path) -> bool {
    SourceLanguage::of(path).is_some()
}

struct SourceFile {
    path: PathBuf,
    text: Vec<u8>,
    language: &'static SourceLanguage,
    java_names: Option<JavaNames>,
    is_shipped: bool,
}

impl SourceFile {
    /// `None` if it is no source file, or the system can run it as it is.
    fn read(path: &Path) -> Result<Option<Self>> {
        let Some(language) = SourceLanguage::of(path).filter(|_| path.is_file()) else {
            return Ok(None);
        };
        let unread = |error| Diagnostic::unread(&path.to_string_lossy(), &error);
        let text = fs::read(path).map_err(unread)?;
        let mode = fs::metadata(path).map_err(unread)?.permissions().mode();
        // `#![` starts an attribute in Rust.
        let is_script = text.starts_with(b"#!") && !text.starts_with(b"#![");
        let is_binary = text.contains(&0);
        if mode & EXECUTABLE != 0 && (is_script || is_binary) {
            return Ok(None);
        }
        let looks_like_flag = path.to_string_lossy().starts_with(['-', '@']);
        let path = if looks_like_flag { Path::new(".").join(path) } else { path.to_owned() };
        let java_names =
            language.is_named_for_class.then(|| JavaNames::find(&String::from_utf8_lossy(&text)));
        Ok(Some(Self { path, text, language, java_names, is_shipped: false }))
    }

    fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Fills in the placeholders of the table of languages.
    fn expand(&self, arguments: &[&str], source: &Path, out: &Path) -> Vec<OsString> {
        let folder = self.path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        let expand = |&argument: &&str| match (argument, &self.java_names) {
            ("{source}", _) => source.into(),
            ("{folder}", _) => folder.into(),
            ("{out}", _) => out.into(),
            ("{out}/main", _) => out.join("main").into(),
            ("{guard}", _) => guard_file(out).into(),
            ("{class}", Some(names)) => names.main_class.as_str().into(),
            _ => argument.into(),
        };
        arguments.iter().map(expand).collect()
    }
}

/// The compiler and the flags for one source file.
struct Toolchain<'a> {
    source: &'a SourceFile,
    /// It may have several words, as in `ccache g++`.
    compiler: Vec<OsString>,
    version: Vec<u8>,
    flags: Vec<OsString>,
}

impl<'a> Toolchain<'a> {
    fn find(source: &'a SourceFile, more_flags: &[&str]) -> Result<Self> {
        let language = source.language;
        let mut compiler = words_of(language.compiler_variable)?;
        if compiler.is_empty() {
            compiler.push(language.compiler.into());
        }
        let mut toolchain = Self { source, compiler, version: vec![], flags: vec![] };
        toolchain.version = toolchain.call(&["--version"])?.stdout;
        for &standard in language.standards {
            if toolchain.call(&[&[standard], language.probe].concat())?.status.success() {
                toolchain.flags.push(standard.into());
                break;
            }
        }
        toolchain.flags.extend(source.expand(language.flags, &source.path, Path::new("")));
        toolchain.flags.extend(more_flags.iter().map(OsString::from));
        toolchain.flags.extend(words_of(language.flags_variable)?);
        Ok(toolchain)
    }

    fn call(&self, arguments: &[impl AsRef<OsStr>]) -> Result<Output> {
        let mut command = Command::new(&self.compiler[0]);
        command.args(&self.compiler[1..]).args(&self.flags).args(arguments);
        for variable in INCLUDE_VARIABLES.iter().filter(|_| self.source.is_shipped) {
            command.env_remove(variable);
        }
        command.output().map_err(|cause| {
            let compiler = self.compiler[0].display();
            let name = self.source.name();
            let message = format!("cannot run `{compiler}`, which {name} needs: {cause}");
            Diagnostic::usage(message).help(match self.source.language.compiler_variable {
                Some(variable) => format!("install it, or name another compiler in {variable}"),
                None => "install it, or give a command that runs the program".into(),
            })
        })
    }

    /// The words that run the program, which is built unless the cache has it, and its key there.
    fn command(&self, blame: Status) -> Result<(Vec<OsString>, u64)> {
        let source = self.source;
        let key = self.key()?;
        // A build whose files are not known gets a key that no later call has.
        let single_use = || hash_of((SystemTime::now(), std::process::id(), &source.path));
        let used_key = key.unwrap_or_else(single_use);
        let out = cached(used_key, |out| {
            self.build(out, blame)?;
            // If a file changed during the build, the program must not be cached under the old key.
            if self.key()? != key {
                let message = format!("{} changed while it was built", source.name());
                return Err(Diagnostic::usage(message));
            }
            Ok(())
        })?;
        Ok((source.expand(source.language.run, &source.path, &out), used_key))
    }

    /// A hash of all that the built program depends on, or `None` if the compiler does not tell.
    fn key(&self) -> Result<Option<u64>> {
        let SourceFile { path, language, .. } = self.source;
        let mut hasher = DefaultHasher::new();
        (&self.compiler, &self.version, &self.flags, language.build, JAVA_GUARD).hash(&mut hasher);
        // A failed `assert` prints the file's name, and a stack trace its whole path.
        (path, fs::canonicalize(path).ok()).hash(&mut hasher);
        (&self.source.text, fs::read(path).ok()).hash(&mut hasher);
        // The compiler lists no object file, library or `@file` that stands among the flags.
        for flag in &self.flags {
            let flag = flag.to_string_lossy();
            let file = Path::new(flag.trim_start_matches('@'));
            file.is_file().then(|| fs::read(file).ok()).hash(&mut hasher);
        }
        if !language.list_files.is_empty() {
            let rules = self.call(&self.source.expand(language.list_files, path, Path::new("")))?;
            // Rust's rules also hold the values of the variables that `env!` read.
            rules.stdout.hash(&mut hasher);
            let files = files_read(&String::from_utf8_lossy(&rules.stdout));
            if !rules.status.success() || files.is_empty() {
                return Ok(None);
            }
            for file in files {
                let Ok(contents) = fs::read(file) else { return Ok(None) };
                contents.hash(&mut hasher);
            }
        }
        Ok(Some(hasher.finish()))
    }

    fn build(&self, out: &Path, blame: Status) -> Result<()> {
        let source = self.source;
        let mut path = source.path.clone();
        if let Some(names) = &source.java_names {
            path = out.join(&names.file);
            write(&path, &source.text)?;
            write(&guard_file(out), JAVA_GUARD.as_bytes())?;
        }
        let output = self.call(&source.expand(source.language.build, &path, out))?;
        if output.status.success() {
            return Ok(());
        }
        let said = String::from_utf8_lossy(&[output.stderr, output.stdout].concat())
            .replace(&*path.to_string_lossy(), &source.name());
        let error = Diagnostic::new(blame, format!("{} does not compile", source.name()));
        Err(error.quoting(first_lines(&said)))
    }
}

fn guard_file(out: &Path) -> PathBuf {
    out.join(JAVA_GUARD_CLASS).with_extension("java")
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::write(path, bytes).map_err(|error| Diagnostic::unsaved(path, &error))
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The words of an environment variable, with quotes as in a shell.
fn words_of(variable: Option<&str>) -> Result<Vec<OsString>> {
    let Some(variable) = variable else {
        return Ok(vec![]);
    };
    let words = shlex::split(&env::var(variable).unwrap_or_default())
        .ok_or_else(|| Diagnostic::usage(format!("a quote in {variable} is not closed")))?;
    Ok(words.into_iter().map(OsString::from).collect())
}

/// The files in a compiler's rules for `make`: the prerequisites of each rule, or its target if it
/// has none, which is how `rustc` lists them.
fn files_read(rules: &str) -> Vec<String> {
    const ESCAPED_SPACE: &str = "\0";
    let rules = rules.replace("\\\n", " ").replace("\\ ", ESCAPED_SPACE);
    rules
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|rule| rule.strip_suffix(':').or_else(|| Some(rule.split_once(": ")?.1)))
        .flat_map(str::split_ascii_whitespace)
        .map(|file| file.replace(ESCAPED_SPACE, " ").replace("\\#", "#").replace("$$", "$"))
        .collect()
}

/// A compiler's first error is the one to read.
fn first_lines(text: &str) -> Vec<String> {
    let mut lines = text.lines();
    let mut shown = vec![];
    for line in lines.by_ref().take(SHOWN_COMPILER_LINES) {
        shown.push(format!("{:.SHOWN_COMPILER_WIDTH$}", visible(&line.replace('\t', " "))));
    }
    let left_out = lines.count();
    if left_out > 0 {
        shown.push(format!("(and {})", counted(left_out, "more line")));
    }
    shown
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_for_make_is_unescaped() {
        let rules = "a.o: my\\ a.c \\\n /usr/b\\#.h c$$.h\n\nother: d.h\ne.rs:\n# env-dep:A=b: c\n";
        assert_eq!(files_read(rules), ["my a.c", "/usr/b#.h", "c$.h", "d.h", "e.rs"]);
    }
}
