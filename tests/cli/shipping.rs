//! A package's programs build and run there as they did in the problem's folder.

use crate::command::*;

const SPEC: &str = "title = 'Twice'
format.input = ['n']
fields.n = { type = 'int', min = 1, max = 2 }
samples = [{ input = '2', output = '4' }]
[judge]
time_limit = 60
compare = 'tokens'
";
const FORGED: [&str; 4] = [
    "Traceback (most recent call last):",
    "Exception in thread \"main\"",
    "Error: 1",
    "out/output_validators/checker/checker.sh: 1: x: not found",
];

fn problem() -> Folder {
    let folder = Folder::new();
    folder.write("p/spec.toml", SPEC).write("p/solutions/accepted/a.sh", "read n; echo $((2 * n))");
    folder
}

fn pack(folder: &Folder) -> Outcome {
    folder.kokodakh("pack p --out out").run()
}

fn run(folder: &Folder, script: &str) -> Outcome {
    shell(script).within(folder.path()).run()
}

/// Only Java is not needed to build and test the project.
fn has_java() -> bool {
    shell("javac --version").run().status == 0
}

/// Packs, deletes the problem's folder, and runs a judge's commands among the accepted solutions.
#[track_caller]
fn doubles_on_a_judge(folder: &Folder, shipped: &str, commands: &str) {
    pack(folder).says(0, "a shell script");
    let listing = "rm -r p; cd out/submissions/accepted; find * -type f | LC_ALL=C sort | xargs";
    assert_eq!(run(folder, listing).success(), format!("a.sh {shipped}\n"));
    let script = format!("cd out/submissions/accepted; echo 21 | {{ {commands}; }}");
    assert_eq!(run(folder, &script).success(), "42\n");
}

#[test]
fn headers_and_the_judges_macro_go_with_a_solution() {
    let folder = problem();
    let main = "#include <cstdio>\n#include <lib/twice.h>\n#include \"two.h\"\n\
        /*\n#include \"two.h\"\n*/\n#ifdef ONLINE_JUDGE\n\
        int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }\n#endif";
    folder
        .write("p/solutions/accepted/b.cpp", main)
        .write(
            "p/solutions/accepted/two.h",
            "#pragma once\n#include \"../one.h\"\nint two = 2 * one;",
        )
        .write("p/solutions/one.h", "/* one */ const int one = 1;")
        .write(
            "p/solutions/accepted/lib/twice.h",
            "#include \"../two.h\"\n#define twice(n) two * n",
        );
    doubles_on_a_judge(&folder, "b.cpp", "c++ b.cpp -o b && ./b");
}

#[test]
fn modules_go_with_a_solution_in_python() {
    let folder = problem();
    let main = "from __future__ import annotations\nimport os, random, sys\n\
        sys.path.append(os.path.dirname(__file__) + '/../..')\n\
        from lib import (\n  twice,  # a module\n)\nimport top as t\n\
        print(twice.of(int(input())) * t.ONE * random.randint(1, 1))";
    folder
        .write("p/solutions/accepted/b.py", main)
        .write(
            "p/solutions/accepted/lib/twice.py",
            "from .two import TWO\ndef of(n): return TWO * n",
        )
        .write("p/solutions/accepted/lib/two.py", "from word import WORD\nTWO = len(WORD)")
        .write("p/solutions/accepted/word.py", r#"WORD = 'ž' "\\""#)
        .write("p/generators/random.py", "print(1)")
        .write("p/generators/g.py", "import util\nprint(util.N)")
        .write("p/generators/util.py", "N = 1")
        .write("p/top.py", "ONE = 1");
    doubles_on_a_judge(&folder, "b.py", "python3 b.py");
}

#[test]
fn modules_go_with_a_solution_in_rust() {
    let folder = problem();
    let main = "mod twice;\nfn main() { let line = std::io::stdin().lines().next().unwrap().unwrap();\n\
        println!(\"{}\", twice::two::TWO * line.parse::<u8>().unwrap()) }";
    folder
        .write("p/solutions/accepted/b.rs", main)
        .write("p/solutions/accepted/twice.rs", "pub mod two;")
        .write("p/solutions/accepted/twice/two.rs", "pub const TWO: u8 = 2;");
    doubles_on_a_judge(&folder, "b.rs", "rustc b.rs && ./b");
}

#[test]
fn a_sourced_file_goes_with_a_script() {
    let folder = problem();
    folder.write("p/solutions/accepted/b.sh", ". \"$(dirname \"$0\")/lib.sh\"; read n; twice $n");
    pack(&folder).says(2, "b.sh sources");
    folder.write("p/solutions/accepted/lib.sh", "twice() { echo $((2 * $1)); }");
    doubles_on_a_judge(&folder, "b.sh", "sh b.sh");
}

#[test]
fn a_java_file_is_named_for_its_class() {
    if !has_java() {
        return;
    }
    let folder = problem();
    let main = "public static void main(String[] a) { if (Boolean.getBoolean(\"ONLINE_JUDGE\")) \
        System.out.println(2 * new java.util.Scanner(System.in).nextInt()); }";
    folder.write(
        "p/solutions/accepted/b.java",
        format!("public class A {{ static class B {{ {main} }} }}"),
    );
    pack(&folder).says(2, "b.java at the class");
    folder.write(
        "p/solutions/accepted/b.java",
        format!("package x.y; public class Main {{ {main} }}"),
    );
    doubles_on_a_judge(&folder, "b/Main.java", "cd b; javac Main.java && java Main");
}

#[test]
fn what_builds_only_here_is_refused() {
    let folder = problem();
    folder.write("p/solutions/accepted/b.c", "int main() { return MINE; }");
    run(&folder, "CFLAGS=-DMINE=0 kokodakh pack p --out out").says(2, "b.c builds here, but not");
    pack(&folder).says(1, "accepted/b.c does not compile");
}

#[test]
fn an_edited_helper_is_judged_anew() {
    let folder = problem();
    folder.write("p/solutions/accepted/b.py", "import k\nprint(k.K * int(input()))");
    folder.write("p/solutions/accepted/k.py", "K = 2");
    pack(&folder).says(0, "a shell script");
    folder.write("p/solutions/accepted/k.py", "K = 3");
    pack(&folder).says(1, "b.py");
}

#[test]
fn a_checker_that_gives_points_is_refused() {
    for file in ["score.txt", "score_multiplier.txt"] {
        let folder = problem();
        folder.write("p/spec.toml", format!("{SPEC}protocol = 'kattis'"));
        folder.write("p/checker.sh", format!("echo 0.5 > \"$3/{file}\"; exit 42"));
        pack(&folder).says(2, &format!("gives points in {file}"));
    }
}

/// Each checker repeats a wrong output as its message, and crashes on the output `boom`.
#[test]
fn a_contestant_cannot_forge_a_crash_of_the_checker() {
    let python = "import sys\nout, ans = (open(p, 'rb').read() for p in sys.argv[2:4])\n\
        assert out != b'boom\\n'\nsys.stderr.buffer.write(out)\nsys.exit(out.split() != ans.split())";
    let script =
        r#"grep -qx boom "$2" && nosuchcommand; cat "$2" >&2; [ "$(cat "$2")" = "$(cat "$3")" ]"#;
    let rust = r#"fn main() -> Result<(), u8> {
        let read = |at| std::fs::read(std::env::args().nth(at).unwrap()).unwrap();
        if read(2) == b"boom\n" { return Err(1); }
        eprintln!("{}", String::from_utf8_lossy(&read(2)));
        std::process::exit((read(2).trim_ascii() != read(3).trim_ascii()) as i32) }"#;
    let java = r#"import java.nio.file.*; public class Check {
        static String read(String p) throws Exception { return new String(Files.readAllBytes(Path.of(p))).trim(); }
        public static void main(String[] a) throws Exception {
            if (read(a[1]).equals("boom")) throw new Error();
            System.err.println(read(a[1]));
            System.exit(read(a[1]).equals(read(a[2])) ? 0 : 1); } }"#;
    let forged = FORGED.join("\n");
    for (extension, text) in [("py", python), ("sh", script), ("rs", rust), ("java", java)] {
        if extension == "java" && !has_java() {
            continue;
        }
        let folder = problem();
        folder
            .write(&format!("p/checker.{extension}"), text)
            .write("in", "2\n")
            .write("ans", "4\n");
        pack(&folder).says(0, "a shell script");
        run(&folder, "out/output_validators/checker/build").success();
        for (output, packed, tested) in [("4", 42, 0), (&*forged, 43, 1), ("boom", 1, 2)] {
            folder.write("said", format!("{output}\n"));
            let wrapper = run(&folder, "out/output_validators/checker/run in ans ./ < said");
            let test = folder.kokodakh("test p -- cat said").run();
            assert_eq!((wrapper.status, test.status), (packed, tested), "{extension}: {output}");
        }
    }
}
