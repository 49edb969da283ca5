//! Source files as programs, and the user's validator.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::command::{Call, Folder};

const VALID: &str = "<stdin>: valid\n";
const INVALID: &str = "<stdin>: invalid\n";

fn validate(folder: &Folder, validator: &str) -> Call {
    let call = folder.kokodakh(&format!("validate dexter --validator=\"{validator}\""));
    with(call, "XDG_CACHE_HOME", folder.path().join("cache")).input("1\n1 1\n")
}

fn with(mut call: Call, variable: &str, value: impl AsRef<std::ffi::OsStr>) -> Call {
    call.command.env(variable, value);
    call
}

fn make_executable(folder: &Folder, name: &str) {
    fs::set_permissions(folder.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn each_language_runs_with_its_arguments() {
    let sources = [
        ("a b.c", "int main(int n, char **_) { return 40 + n; }"),
        ("-a.cpp", "int main(int n, char **) { return 40 + n; }"),
        ("a.b.rs", "#![no_implicit_prelude]\nfn main() { ::std::process::exit(42) }"),
        ("a.py", "import sys\nsys.exit(40 + len(sys.argv))"),
        (
            "a-b.java",
            "public class X { public static void main(String[] a) { System.exit(41 + a.length); } }",
        ),
    ];
    for (name, text) in sources {
        let folder = Folder::new();
        folder.write(name, text);
        make_executable(&folder, name);
        let outcome = validate(&folder, &format!("'{name}' word")).run();
        // Only Java is not needed to build and test the project.
        if outcome.stderr.contains("cannot run `javac`") {
            outcome.says(2, "a-b.java");
        } else {
            outcome.is(0, VALID, "");
        }
    }
}

#[test]
fn a_script_keeps_its_own_interpreter() {
    let folder = Folder::new();
    folder.write("a.py", "#!/bin/sh\nexit 42\n");
    make_executable(&folder, "a.py");
    validate(&folder, "./a.py").run().is(0, VALID, "");
}

#[test]
fn a_build_is_kept_until_a_header_or_a_flag_changes() {
    let folder = Folder::new();
    folder.write("my dir/v.c", "#include <a.h>\nint main() { return STATUS; }");
    folder.write("my dir/a.h", "#include \"b.h\"\n");
    folder.write("my dir/b.h", "#ifndef STATUS\n#define STATUS 0\n#endif\n");
    folder.write("cc.sh", "case \"$*\" in *' -o '*) echo built >> log;; esac; exec cc \"$@\"");
    let call = || with(validate(&folder, "'my dir/v.c'"), "CC", "sh cc.sh");
    call().run().is(0, VALID, "");
    call().run().is(0, VALID, "");
    assert_eq!(folder.read("log"), "built\n");
    with(call(), "CFLAGS", "-DSTATUS=1").run().is(1, INVALID, "my dir/v.c");
    folder.edit("my dir/b.h", "STATUS 0", "STATUS 1");
    call().run().is(1, INVALID, "rejects");
}

#[test]
fn calls_share_a_cache_or_do_without() {
    let folder = Folder::new();
    folder.write("v.c", "int main() {}").write("file", "");
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| validate(&folder, "v.c").run().is(0, VALID, ""));
        }
    });
    assert_eq!(fs::read_dir(folder.path().join("cache/kokodakh")).unwrap().count(), 1);
    let call = with(validate(&folder, "v.c"), "XDG_CACHE_HOME", folder.path().join("file"));
    with(call, "TMPDIR", folder.path()).run().is(0, VALID, "");
}

#[test]
fn a_failed_build_says_why() {
    let folder = Folder::new();
    folder.write("v.c", "int main() { return nosuch; }").write("v.py", "def (");
    validate(&folder, "v.c").run().says(2, "v.c does not compile").says(2, "\n  v.c:1:");
    validate(&folder, "v.py").run().is(2, "", "SyntaxError");
    with(validate(&folder, "v.c"), "CC", "nosuch-cc").run().is(2, "", "`nosuch-cc`, which v.c");
}

#[test]
fn a_failed_assert_is_a_rejection() {
    let folder = Folder::new();
    folder.write("v.c", "#include <assert.h>\nint main() { assert(1 == 2); }");
    let outcome = validate(&folder, "v.c").run();
    outcome.says(1, "`v.c` rejects the input").is(1, INVALID, "SIGABRT");
}

#[test]
fn check_is_told_apart_from_validator_and_checker() {
    for command in ["gen dexter --check true", "stress dexter --check=true -- cat"] {
        Folder::new().kokodakh(command).run().says(2, "--validator").says(2, "--checker");
    }
}

#[test]
fn a_validator_that_starts_by_rejecting_is_quoted_once_and_tried_on() {
    let folder = Folder::new();
    folder.write("v.sh", "echo >> log; echo oops >&2; [ $(wc -l < log) -gt 30 ]");
    let outcome = folder.kokodakh("gen dexter --validator 'sh v.sh'").run();
    assert_eq!(outcome.says(0, "may be broken").stderr.matches("oops").count(), 1);
}

#[test]
fn a_rust_build_follows_its_modules_and_included_files() {
    let folder = Folder::new();
    folder
        .write("v.rs", "mod part;\nfn main() { std::process::exit(part::A - include!(\"b c\")) }");
    folder.write("part.rs", "pub const A: i32 = 1;").write("b c", "1");
    validate(&folder, "v.rs").run().is(0, VALID, "");
    folder.edit("part.rs", "= 1", "= 2");
    validate(&folder, "v.rs").run().is(1, INVALID, "rejects");
    folder.write("b c", "2");
    validate(&folder, "v.rs").run().is(0, VALID, "");
}

#[test]
fn a_build_follows_the_files_that_its_flags_bring_in() {
    for flags in ["-include a.h", "-include a.h -MMD", "-include a.h more.cpp", "@flags"] {
        let folder = Folder::new();
        folder.write("v.cpp", "#include \"b.h\"\nint main() { return A - B; }");
        folder.write("a.h", "#define A 1\n").write("b.h", "#define B 1\n");
        folder.write("more.cpp", "").write("flags", "-include a.h");
        let call = || with(validate(&folder, "v.cpp"), "CXXFLAGS", flags);
        call().run().is(0, VALID, "");
        folder.edit("a.h", "1", "2");
        call().run().is(1, INVALID, "rejects");
        folder.edit("b.h", "1", "2");
        call().run().is(0, VALID, "");
    }
}

#[test]
fn python_leaves_no_bytecode_to_go_stale() {
    let folder = Folder::new();
    folder.write("v.py", "import part").write("part.py", "");
    validate(&folder, "v.py").run().is(0, VALID, "");
    assert!(!folder.path().join("__pycache__").exists());
}

#[test]
fn a_script_in_front_of_python_is_passed_over_only_if_it_changes_nothing() {
    let path = std::env::var("PATH").unwrap();
    for (setting, answer, calls) in [("", "None", 1), ("export MODE=quick", "quick", 4)] {
        let folder = Folder::new();
        let script =
            format!("#!/bin/sh\necho >> calls\n{setting}\nPATH='{path}' exec python3 \"$@\"\n");
        folder.write("bin/python3", script).write("os.py", "raise SystemExit(1)");
        folder.write("own/mine.py", "import os\nprint(os.environ.get('MODE'))");
        folder.write("p.toml", "title = 'p'\nformat.input = ['n']\nfields.n.type = 'int'");
        make_executable(&folder, "bin/python3");
        for name in ["a", "b", "c"] {
            folder.write(&format!("tests/{name}.in"), "1\n");
            folder.write(&format!("tests/{name}.ans"), format!("{answer}\n"));
        }
        let call = folder.kokodakh("test p.toml tests -- python3 own/mine.py");
        with(call, "PATH", format!("{}/bin:{path}", folder.path().display())).run().success();
        assert_eq!(folder.read("calls").len(), calls);
    }
}
