//! Tells a crash from a verdict, where a runtime dies with a status that a checker might choose.
//!
//! Python and Java source runs under a guard, which gives a crash a status of its own. Of other
//! programs only the last words tell.

use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;

use super::program::Program;
use super::program_run::{Ending, ProgramRun};

pub const PYTHON_GUARD: &str = include_str!("crash_guard.py");
pub const JAVA_GUARD: &str = include_str!("CrashGuard.java");
pub(super) const JAVA_GUARD_CLASS: &str = "CrashGuard";
/// The status with which the guards end a program that has crashed.
const CRASHED: i32 = 70;

/// What runtimes print when a program dies, each with the kinds of source file that can die so.
/// A script or a command may run anything, so there all of them count.
const LAST_WORDS: [(&str, &[&str]); 11] = [
    // Python
    (r"^Traceback \(most recent call last\)", &[]),
    (r#"^  File ".*", line \d+"#, &[]),
    (r"^\S+: can't open file ", &[]),
    // Java, where an exception in a second thread even leaves the status 0. It starts no new line.
    (r#"Exception in thread ""#, &[]),
    (r"^Error: (Could not find or load main class|Main method not found|LinkageError)", &[]),
    (r"^Error: Could not create the Java Virtual Machine", &["java"]),
    // Rust
    (r"^thread '.*' .*panicked at ", &["rs"]),
    // The sanitizers of C and C++
    (r"^==\d+==ERROR: \w+Sanitizer", &["c", "cc", "cpp"]),
    (r":\d+:\d+: runtime error: ", &["c", "cc", "cpp"]),
    // Node.js and Ruby
    (r"^Node\.js v\d+", &[]),
    (r"^\S+\.rb:\d+:in ", &[]),
];

/// What Rust prints when `main` returns an error. In other languages these may be a checker's words.
const RUST_MAIN_ERROR: &str = "Error: ";

/// A script goes on after these commands complain, as `[` does of an output that is no number, and
/// `echo` of a program that has left.
pub const FORGIVING_COMMANDS: [&str; 5] = ["[", "test", "echo", "printf", "read"];

static RUNTIME_ERRORS: LazyLock<[Regex; LAST_WORDS.len()]> =
    LazyLock::new(|| LAST_WORDS.map(|(words, _)| Regex::new(words).expect("the pattern is valid")));
/// A shell's complaint: the script's name, a line number, and the first word of the message.
static SHELL_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(.+?): (?:-c: )?(?:line )?\d+: ([^:]*)").expect("the pattern is valid")
});

/// The program under its guard, if it was built from Python or Java source.
pub(super) fn guarded(program: &Program) -> Program {
    let mut guarded = program.clone();
    let after = |flag| program.words.iter().position(|word| word == flag).map(|at| at + 1);
    match (source_extension(program).as_deref(), after("-B"), after("-cp")) {
        (Some("py"), Some(at), _) => {
            guarded.words.splice(at..at, ["-c", PYTHON_GUARD].map(Into::into));
        }
        (Some("java"), _, Some(at)) => guarded.words.insert(at + 1, JAVA_GUARD_CLASS.into()),
        _ => {}
    }
    guarded
}

/// Whether the program crashed. Words that it only quotes from the `output` it judges do not count.
pub(super) fn has_crashed(program: &Program, run: &ProgramRun, output: &[u8]) -> bool {
    let extension = source_extension(program);
    let extension = extension.as_deref();
    if matches!(extension, Some("py" | "java")) && run.ending == Ending::Exited(CRASHED) {
        return true;
    }
    let is_own = |words: &str| memmem::find(output, words.as_bytes()).is_none();
    let is_runtime_error = |line| {
        LAST_WORDS.iter().zip(&*RUNTIME_ERRORS).any(|((_, sources), pattern)| {
            extension.is_none_or(|extension| sources.contains(&extension))
                && pattern.find(line).is_some_and(|words| is_own(words.as_str()))
        })
    };
    let is_shell_error = |line| {
        SHELL_ERROR.captures(line).is_some_and(|found| {
            program.words.iter().any(|word| *word == found[1])
                && !FORGIVING_COMMANDS.contains(&&found[2])
                && is_own(line)
        })
    };
    let errors = String::from_utf8_lossy(&run.errors);
    errors.lines().any(|line| {
        is_runtime_error(line)
            || is_shell_error(line)
            || extension == Some("rs") && line.starts_with(RUST_MAIN_ERROR) && is_own(line)
    })
}

/// The extension of the source file that the program was built from. A shell script is not built.
fn source_extension(program: &Program) -> Option<String> {
    let file = shlex::split(program.name.as_ref()?)?.into_iter().next()?;
    let (_, extension) = file.rsplit_once('.')?;
    (extension != "sh").then(|| extension.into())
}
