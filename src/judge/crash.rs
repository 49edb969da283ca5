//! Tells a crash from a verdict, where a runtime dies with a status that a checker might choose.

use std::sync::LazyLock;

use regex::Regex;

use super::program::Program;

/// How the lines start that runtimes print when a program dies. A checker that only quotes such a
/// line from an output has words of its own before it.
const LAST_WORDS: [&str; 11] = [
    // Python
    r"Traceback \(most recent call last\)",
    r#"  File ".*", line \d+"#,
    r"\S+: can't open file ",
    // Java, where an exception in a second thread even leaves the status 0. It starts no new line.
    r#".*Exception in thread ""#,
    r"Error: (Could not find or load main class|Main method not found|LinkageError)",
    r"Error: Could not create the Java Virtual Machine",
    // Rust
    r"thread '.*' .*panicked at ",
    // The sanitizers of C and C++
    r"==\d+==ERROR: \w+Sanitizer",
    r".*:\d+:\d+: runtime error: ",
    // Node.js and Ruby
    r"Node\.js v\d+",
    r"\S+\.rb:\d+:in ",
];

/// What Rust prints when `main` returns an error. In other languages these may be a checker's words.
const RUST_MAIN_ERROR: &str = "Error: ";

/// A script goes on after these commands complain, as `[` does of an output that is no number, and
/// `echo` of a program that has left.
const FORGIVING_COMMANDS: [&str; 5] = ["[", "test", "echo", "printf", "read"];

static RUNTIME_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!("^(?:{})", LAST_WORDS.join("|"))).expect("the pattern is valid")
});
/// A shell's complaint: the script's name, a line number, and the first word of the message.
static SHELL_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.+?): (?:-c: )?(?:line )?\d+: ([^:]*)").expect("the pattern is valid")
});

/// Whether the standard error of a program shows that it crashed.
pub(super) fn has_crashed(program: &Program, errors: &str) -> bool {
    let is_shell_error = |line| {
        SHELL_ERROR.captures(line).is_some_and(|found| {
            program.words.iter().any(|word| *word == found[1])
                && !FORGIVING_COMMANDS.contains(&&found[2])
        })
    };
    let is_rust = program.name.as_ref().is_some_and(|name| name.split(' ').any(is_rust_file));
    errors.lines().any(|line| {
        RUNTIME_ERROR.is_match(line)
            || is_shell_error(line)
            || is_rust && line.starts_with(RUST_MAIN_ERROR)
    })
}

fn is_rust_file(word: &str) -> bool {
    word.trim_end_matches(['\'', '"']).ends_with(".rs")
}
