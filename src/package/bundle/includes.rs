//! Puts helper files in place of the lines that name them, in C, C++, Rust and the shell.

use std::path::Path;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::bundler::{Bundler, folder_of, source};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::files::{file_name, read_text};

/// Comments and strings of C and Rust. They are matched so that nothing in them counts.
const INERT: &str = r#"//[^\n]*|(?s:/\*.*?\*/|R"\(.*?\)")|'\\?"'|"(?:\\(?s:.)|[^"\\\n])*""#;
/// Judges do not define this macro, and `test` does.
const ONLINE_JUDGE: &str = "#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n";

static C_DIRECTIVE: LazyLock<Regex> = LazyLock::new(|| {
    let include = r#"include[ \t]*(?:"(?<quoted>[^"\n]+)"|<(?<angled>[^>\n]+\.\w+)>)"#;
    pattern(&format!(r"{INERT}|(?m:^)[ \t]*#[ \t]*(?:{include}|(?<once>pragma[ \t]+once))"))
});
static RUST_ITEM: LazyLock<Regex> = LazyLock::new(|| {
    let path = r#"#\[path\s*=\s*"(?<path>[^"]+)"\]\s*"#;
    let module = r"(?<head>(?:\bpub(?:\([^)]*\))?\s+)?\bmod\s+(?<module>\w+))\s*;";
    let code = r#"\binclude!\("(?<code>[^"]+)"\);"#;
    let text = r#"\binclude_str!\("(?<text>[^"]+)"\)"#;
    pattern(&format!("{INERT}|(?:{path})?{module}|{code}|{text}"))
});
/// The command `.`, whose file may follow `$(dirname "$0")/`, `${0%/*}/` or a variable.
static SOURCING: LazyLock<Regex> = LazyLock::new(|| {
    let folder = r#"(?:\$\(dirname [^)]*\)|\$\{0%/\*\}|\$\{?\w+\}?)"?/"#;
    let file = r#""?(?<file>[^\s";&|]+)"?"#;
    pattern(&format!(r#"(?m)^[ \t]*#.*|(?<before>^|;|&&)[ \t]*\.[ \t]+"?(?:{folder})?{file}"#))
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// Replaces each match for which `replacement` has a text.
fn replace(
    text: &str,
    pattern: &Regex,
    mut replacement: impl FnMut(&Captures) -> Result<Option<String>>,
) -> Result<String> {
    let mut replaced = String::new();
    let mut done = 0;
    for found in pattern.captures_iter(text) {
        if let Some(new) = replacement(&found)? {
            replaced += &text[done..found.get_match().start()];
            replaced += &new;
            done = found.get_match().end();
        }
    }
    Ok(replaced + &text[done..])
}

pub(super) fn c_program(bundler: &mut Bundler, path: &Path) -> Result<String> {
    let text = c_file(bundler, path, folder_of(path), "KOKODAKH_MAIN")?;
    Ok(if text.contains("ONLINE_JUDGE") { format!("{ONLINE_JUDGE}{text}") } else { text })
}

/// `home` is the main file's folder. The macro `guard` takes the place of `#pragma once`.
fn c_file(bundler: &mut Bundler, path: &Path, home: &Path, guard: &str) -> Result<String> {
    let mut is_guarded = false;
    let text = replace(&source(path)?, &C_DIRECTIVE, |found| {
        if found.name("once").is_some() {
            is_guarded = true;
            return Ok(Some(String::new()));
        }
        let Some(name) = found.name("quoted").or(found.name("angled")) else { return Ok(None) };
        let name = name.as_str();
        let beside = found.name("quoted").map(|_| folder_of(path).join(name));
        // The compiler looks in the main file's folder only after the system's.
        let at_home = (!Path::new("/usr/include").join(name).exists()).then(|| home.join(name));
        let Some(header) = beside.into_iter().chain(at_home).find(|it| it.is_file()) else {
            return Ok(None);
        };
        let expand = |bundler: &mut Bundler, number| {
            c_file(bundler, &header, home, &format!("KOKODAKH_HEADER_{number}"))
        };
        bundler.take_in(&header, expand).map(Some)
    })?;
    Ok(if is_guarded { format!("#ifndef {guard}\n#define {guard}\n{text}#endif\n") } else { text })
}

/// `children` is the folder in which the files of its own modules are.
pub(super) fn rust_module(bundler: &mut Bundler, path: &Path, children: &Path) -> Result<String> {
    replace(&source(path)?, &RUST_ITEM, |found| {
        let beside = |group| found.name(group).map(|name| folder_of(path).join(name.as_str()));
        if let Some(file) = beside("text").filter(|file| file.is_file()) {
            return bundler.take_in(&file, |_, _| Ok(format!("{:?}", read_text(&file)?))).map(Some);
        }
        if let Some(file) = beside("code").filter(|file| file.is_file()) {
            let expand = |bundler: &mut Bundler, _| rust_module(bundler, &file, folder_of(&file));
            return bundler.take_in(&file, expand).map(Some);
        }
        let Some(name) = found.name("module") else { return Ok(None) };
        let own = children.join(name.as_str());
        let places = match beside("path") {
            Some(file) => vec![(file.clone(), folder_of(&file).to_owned())],
            None => vec![(own.with_extension("rs"), own.clone()), (own.join("mod.rs"), own)],
        };
        let Some((file, children)) = places.into_iter().find(|(file, _)| file.is_file()) else {
            return Ok(None);
        };
        let body = bundler.take_in(&file, |bundler, _| rust_module(bundler, &file, &children))?;
        Ok(Some(format!("{} {{\n{body}}}", &found["head"])))
    })
}

pub(super) fn with_panicking_main(text: &str) -> String {
    let main = pattern(r"(?m)^(?:pub )?fn main(\(\s*\)\s*->[^{]*Result)");
    let caller = "fn main() -> impl std::process::Termination { fallible_main().unwrap() }";
    main.replace(text, format!("{caller} fn fallible_main$1")).into()
}

pub(super) fn shell_script(bundler: &mut Bundler, path: &Path) -> Result<String> {
    replace(&source(path)?, &SOURCING, |found| {
        let Some(name) = found.name("file") else { return Ok(None) };
        let file = folder_of(&bundler.main).join(name.as_str());
        if !file.is_file() {
            let (script, name) = (path.display(), quoted(name.as_str()));
            let help = format!("name it from the folder of {}", file_name(&bundler.main));
            return Err(Diagnostic::usage(format!("{script} sources {name}, which is not found"))
                .help(help + r#", as in `. "$(dirname "$0")/lib.sh"`"#));
        }
        let body = bundler.take_in(&file, |bundler, _| shell_script(bundler, &file))?;
        Ok(Some(format!("{} {{ :\n{body}}}", &found["before"])))
    })
}
