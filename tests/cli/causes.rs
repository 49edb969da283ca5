//! Who is blamed for a failure, and what is shown of its cause.

use std::process::Command;

use crate::command::*;

const SPEC: &str = r#"
title = "Half"
format.input = ["n"]
fields.n = { type = "int", min = 1, max = 9 }
"#;
const HALF: &str = "read n; [ $((n % 2)) = 0 ] && echo $((n / 2)) || echo none";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("p.toml", SPEC).write("half.sh", HALF);
    folder.write("t/1.in", "3\n").write("t/1.ans", "none\n");
    folder
}

#[track_caller]
fn shows(folder: &Folder, call: &str, status: i32, texts: &[&str]) {
    let outcome = folder.kokodakh(call).run();
    let all = format!("{}{}", outcome.stdout, outcome.stderr);
    let has_all = texts.iter().all(|text| all.contains(text));
    assert!(outcome.status == status && has_all, "{call}: {}\n{all}", outcome.status);
}

/// Only Java is not needed to build and test the project.
fn has_java() -> bool {
    Command::new("javac").arg("--version").output().is_ok()
}

fn java(body: &str) -> String {
    format!(
        "class A {{ static Object kept; \
         public static void main(String[] a) {{ {body} }} }}"
    )
}

#[test]
fn a_crashed_checker_or_interactor_gives_no_verdict() {
    let folder = folder();
    let deep = java("throw new Error(\"boom\" + \"\\nmore\".repeat(20000));");
    let threaded = java("new Thread(() -> { throw new Error(\"boom\"); }).start();");
    let sources = [
        ("a.sh", "if then", "yntax error"),
        ("b.sh", "nosuchcommand || exit 1", "not found"),
        ("c.sh", "echo $((1 / 0))", "division by"),
        ("a.py", "raise ValueError('boom' + '\\nmore' * 20000)", "Traceback"),
        ("a.rs", "fn main() { panic!(\"boom\") }", "boom"),
        ("b.rs", "fn main() -> Result<(), u8> { Err(77) }", "77"),
        ("a.cpp", "int main() { throw 1; }", "SIGABRT"),
        ("a.java", &deep, "boom"),
        ("b.java", &threaded, "boom"),
    ];
    for (name, text, cause) in sources {
        if name.ends_with(".java") && !has_java() {
            continue;
        }
        folder.write(name, text);
        for role in ["checker", "interactor"] {
            shows(&folder, &format!("test t --{role} {name} -- echo none"), 2, &[role, cause]);
        }
    }
}

#[test]
fn a_rejection_is_not_taken_for_a_crash() {
    let folder = folder();
    for script in [
        r#"[ "$(cat "$2")" -eq 1 ] || exit 1"#,
        "echo 'output: line 1: wrong' >&2; exit 1",
        "echo 'found Traceback (most recent call last)' >&2; exit 1",
    ] {
        folder.write("c.sh", script);
        shows(&folder, "test t --checker c.sh -- echo x", 1, &["wrong answer"]);
    }
}

#[test]
fn a_checker_must_accept_the_reference_before_it_rejects() {
    let folder = folder();
    folder.write("down.sh", "read n; echo $((n / 2))").write("u/1.in", "3\n");
    let checker = r#"read n < "$1"; read found < "$2"; read answer < "$3"
        if [ $found = none ]; then [ $answer = none ]; else [ $((2 * found)) = $n ]; fi"#;
    folder.write("c.sh", checker);
    for command in ["test u", "stress p.toml", "shrink p.toml u/1.in"] {
        let call = |programs| format!("{command} --checker c.sh --against {programs}");
        shows(&folder, &call("down.sh -- half.sh"), 2, &["rejects the reference's own output"]);
        shows(&folder, &call("half.sh -- down.sh"), 1, &["wrong answer"]);
    }
    let both = "test u --checker c.sh --against down.sh --against half.sh -- half.sh";
    assert!(folder.kokodakh(both).run().transcript().contains("disagree"));
    folder.write("u/1.ans", "1\n");
    shows(&folder, "test u --checker c.sh -- half.sh", 1, &["does not accept the answer either"]);
}

#[test]
fn the_jvm_is_sized_from_the_memory_limit() {
    if !has_java() {
        return;
    }
    let folder = folder();
    let answering = |body: &str| java(&format!("{body} System.out.println(\"none\");"));
    folder.write("churn.java", answering("for (int i = 0; i < 500000; i++) kept = new int[250];"));
    folder.write("large.java", answering("kept = new byte[160 << 20];"));
    let call = |rest| format!("test t --time-limit 30 --memory-limit {rest}");
    shows(&folder, &call("64 -- churn.java"), 0, &["1 of 1"]);
    shows(&folder, &call("256 -- large.java"), 0, &["1 of 1"]);
    shows(&folder, &call("128 -- large.java"), 1, &["memory limit", "OutOfMemoryError"]);
}

#[test]
fn both_ends_of_standard_error_are_shown_for_every_failure() {
    let folder = folder();
    for (ending, verdict) in [("echo 1", "wrong answer"), ("exit 1", "crashed")] {
        folder.write("s.sh", format!("seq 100000 >&2; {ending}"));
        let ends = [verdict, "stderr: 1\n", "stderr: ...\n", "stderr: 100000\n"];
        shows(&folder, "test t -- s.sh", 1, &ends);
        shows(&folder, "stress p.toml --against half.sh -- s.sh", 1, &ends);
    }
}

#[test]
fn sanitizers_name_the_line_at_fault() {
    let folder = folder();
    let cpp = |line: &str| {
        format!(
            "#include <cstdio>\n#include <vector>\nint main() {{ int n; scanf(\"%d\", &n);\n{line}\n}}"
        )
    };
    folder.write("s.cpp", cpp("std::vector<int> v(1); printf(\"%d\", v[n]);"));
    folder.write("my dir/sum.cpp", cpp("printf(\"%d\", n + 2147483647);"));
    folder.write("heap.cpp", cpp("int *p = new int[n]; printf(\"%d\", p[n]);"));
    folder.write("leak.cpp", cpp("printf(\"none\", new int[n]);"));
    folder.write("s.rs", "fn main() { print!(\"{}\", std::env::args().count() - 2) }");
    for (name, finding) in [
        ("s.cpp", " s.cpp:4: index out of range"),
        ("my dir/sum.cpp", " my dir/sum.cpp:4: signed integer overflow"),
        ("heap.cpp", " heap.cpp:4: index out of range"),
        ("s.rs", " s.rs:1: attempt to subtract with overflow"),
    ] {
        shows(&folder, &format!("test t --sanitize -- '{name}'"), 1, &["crashed", finding]);
    }
    shows(&folder, "test t --sanitize --memory-limit 1 -- leak.cpp", 0, &["1 of 1"]);
    shows(&folder, "test t --sanitize -- half.sh", 2, &["C, C++ or Rust"]);
    for command in ["stress p.toml", "shrink p.toml t/1.in"] {
        let texts = ["wrong answer", "with --sanitize: s.cpp:4: index out of range"];
        shows(&folder, &format!("{command} --against half.sh -- s.cpp"), 1, &texts);
    }
}
