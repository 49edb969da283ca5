//! The languages whose source files can stand for a program.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

/// What a program of a package is built for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// As a judge builds a submission.
    Solution,
    /// As the package's own scripts build a checker, an interactor or a validator.
    Jury,
    /// To see that it compiles in the oldest edition of Rust that a judge uses.
    OldestEdition,
}

/// How to build and run a source file. In the arguments, `{source}` is the file, `{folder}` is its
/// folder, `{out}` is the folder of the build and `{class}` is the Java class that has `main`.
/// `{guard}` is the source of the class that tells a Java checker's crash from its verdict.
pub(super) struct SourceLanguage {
    extensions: &'static [&'static str],
    pub compiler: &'static str,
    /// The environment variable that names another compiler.
    pub compiler_variable: Option<&'static str>,
    /// The environment variable whose flags come after ours, and so win.
    pub flags_variable: Option<&'static str>,
    pub flags: &'static [&'static str],
    /// The flags that `--sanitize` adds. There are none if the language has no such checks.
    pub sanitizer_flags: &'static [&'static str],
    /// The first that the compiler has is used.
    pub standards: &'static [&'static str],
    /// Arguments that do nothing, to try a standard with.
    pub probe: &'static [&'static str],
    /// Arguments that print the files which a build reads, as rules for `make`.
    pub list_files: &'static [&'static str],
    pub build: &'static [&'static str],
    pub run: &'static [&'static str],
    /// Whether the compiler wants the file to be named for its public class.
    pub is_named_for_class: bool,
}

const C: SourceLanguage = SourceLanguage {
    extensions: &["c"],
    compiler: "cc",
    compiler_variable: Some("CC"),
    flags_variable: Some("CFLAGS"),
    // Not `-I`, with which a program called `queue` beside the source would hide that header.
    flags: &["-O2", "-DONLINE_JUDGE", "-idirafter", "{folder}"],
    // Not `_GLIBCXX_DEBUG`, with which a binary search takes linear time.
    sanitizer_flags: &[
        "-O1",
        "-g",
        "-fsanitize=address,undefined",
        "-fno-sanitize-recover=all",
        "-fno-omit-frame-pointer",
        "-D_GLIBCXX_ASSERTIONS",
        "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
    ],
    standards: &["-std=gnu17", "-std=gnu11"],
    probe: &["-E", "-xc", "/dev/null"],
    list_files: &["-M", "{source}"],
    build: &["{source}", "-o", "{out}/main", "-lm"],
    run: &["{out}/main"],
    is_named_for_class: false,
};

const CPP: SourceLanguage = SourceLanguage {
    extensions: &["cpp", "cc"],
    compiler: "c++",
    compiler_variable: Some("CXX"),
    flags_variable: Some("CXXFLAGS"),
    standards: &["-std=gnu++23", "-std=gnu++20", "-std=gnu++17"],
    probe: &["-E", "-xc++", "/dev/null"],
    ..C
};

const RUST: SourceLanguage = SourceLanguage {
    extensions: &["rs"],
    compiler: "rustc",
    compiler_variable: None,
    flags_variable: None,
    flags: &["-O", "--edition=2021", "--crate-name=main", "-Awarnings"],
    sanitizer_flags: &["-Coverflow-checks=on"],
    standards: &[],
    probe: &[],
    list_files: &["--emit=dep-info=-", "{source}"],
    build: &["{source}", "-o", "{out}/main"],
    run: &["{out}/main"],
    is_named_for_class: false,
};

const PYTHON_SYNTAX_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

const PYTHON: SourceLanguage = SourceLanguage {
    extensions: &["py"],
    compiler: "python3",
    compiler_variable: None,
    flags_variable: None,
    flags: &[],
    sanitizer_flags: &[],
    standards: &[],
    probe: &[],
    list_files: &[],
    build: &["-c", PYTHON_SYNTAX_CHECK, "{source}"],
    // Python would take a module's saved bytecode for fresh after an edit within the same second.
    run: &["python3", "-B", "{source}"],
    is_named_for_class: false,
};

const JAVA: SourceLanguage = SourceLanguage {
    extensions: &["java"],
    compiler: "javac",
    compiler_variable: None,
    flags_variable: None,
    flags: &["-encoding", "UTF-8"],
    sanitizer_flags: &[],
    standards: &[],
    probe: &[],
    list_files: &[],
    build: &["-cp", "{out}", "-d", "{out}", "{source}", "{guard}"],
    run: &[
        "java",
        "-Xss512m",
        "-XX:+UseSerialGC",
        "-Dfile.encoding=UTF-8",
        "-DONLINE_JUDGE=true",
        "-cp",
        "{out}",
        "{class}",
    ],
    is_named_for_class: true,
};

static LANGUAGES: [SourceLanguage; 5] = [C, CPP, RUST, PYTHON, JAVA];

// A shipped program is one file, so there are no others to list.
const SHIPPED_C: SourceLanguage = SourceLanguage {
    flags_variable: None,
    flags: &["-O2", "-std=gnu11"],
    standards: &[],
    list_files: &[],
    ..C
};
const SHIPPED_CPP: SourceLanguage = SourceLanguage {
    extensions: CPP.extensions,
    compiler: CPP.compiler,
    compiler_variable: CPP.compiler_variable,
    flags: &["-O2", "-std=gnu++20"],
    ..SHIPPED_C
};
const SHIPPED_RUST: SourceLanguage = SourceLanguage { list_files: &[], ..RUST };
const RUST_2018: SourceLanguage = SourceLanguage {
    flags: &["--edition=2018", "--crate-name=main", "-Awarnings", "--emit=metadata"],
    ..SHIPPED_RUST
};
const PYPY: SourceLanguage =
    SourceLanguage { compiler: "pypy3", run: &["pypy3", "-B", "{source}"], ..PYTHON };
const SUBMITTED_JAVA: SourceLanguage = SourceLanguage {
    run: &[
        "java",
        "-Xss64m",
        "-XX:+UseSerialGC",
        "-Dfile.encoding=UTF-8",
        "-cp",
        "{out}",
        "{class}",
    ],
    ..JAVA
};

/// Whether PyPy is installed, with which judges run solutions in Python.
pub fn has_pypy() -> bool {
    static FOUND: LazyLock<bool> = LazyLock::new(|| {
        Command::new(PYPY.compiler).arg("--version").output().is_ok_and(|it| it.status.success())
    });
    *FOUND
}

impl SourceLanguage {
    /// How a program of a package is built and run.
    pub fn shipped(path: &Path, purpose: Purpose) -> Option<&'static Self> {
        Some(match (path.extension()?.to_str()?, purpose) {
            ("c", _) => &SHIPPED_C,
            ("cpp" | "cc", _) => &SHIPPED_CPP,
            ("rs", Purpose::OldestEdition) => &RUST_2018,
            ("rs", _) => &SHIPPED_RUST,
            ("py", Purpose::Solution) if has_pypy() => &PYPY,
            ("java", Purpose::Solution) => &SUBMITTED_JAVA,
            _ => Self::of(path)?,
        })
    }

    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
    }
}
