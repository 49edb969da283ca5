//! `new` and `pack`. CI also gives the packages of `tests/problems` to the format's own checker.

use std::collections::BTreeSet;

use crate::command::*;
use crate::snapshots::snapshot;

pub const SPEC: &str = "title = 'Twice'
[format]
input = ['n']
[fields]
n = { type = 'int', min = 1, max = 200 }
[judge]
time_limit = 60
compare = 'tokens'
[[samples]]
input = '2'
output = '4'
";
pub const RIGHT: &str = "read n; echo $((2 * n))";

pub fn problem() -> Folder {
    let folder = Folder::new();
    folder.write("p/spec.toml", SPEC).write("p/solutions/accepted/a.sh", RIGHT);
    folder
}

pub fn pack(folder: &Folder, flags: &str) -> Outcome {
    folder.kokodakh(&format!("pack p --out out {flags}")).run()
}

pub fn run(folder: &Folder, script: &str) -> Outcome {
    shell(script).within(folder.path()).run()
}

/// Every file's name and text.
fn contents(folder: &Folder) -> String {
    run(folder, "find out -type f | LC_ALL=C sort | xargs tail -n +1").success()
}

fn packed(name: &str) -> Folder {
    let folder = Folder::new();
    let call = format!("pack {ROOT}/tests/problems/{name} --out out");
    let outcome = folder.kokodakh(&call).run();
    // Whether there is a PyPy depends on the machine, and every path has two leaves.
    let mut warnings = outcome.stderr.lines().filter(|line| line.starts_with("warning"));
    assert!(
        outcome.status == 0
            && warnings.all(|it| it.contains("PyPy") || it.contains("test of path")),
        "{}",
        outcome.stderr
    );
    folder
}

#[test]
fn tests_in_subfolders_are_packed() {
    let folder = problem();
    folder.write("p/tests/a/1.in", "137\n").write("p/tests/b/1.in", "139\n");
    pack(&folder, "").says(0, "a shell script");
    assert_eq!(run(&folder, "cat out/data/secret/*own-1.in").success(), "137\n139\n");
}

#[test]
fn tests_are_distinct_answered_and_the_same_each_time() {
    let folder = problem();
    folder.write("p/tests/mine.in", "77\n").write("p/generators/g.sh", "echo $(($1 + 100))");
    assert_eq!(pack(&folder, "").status, 0);
    let files = entries(folder.path().join("out/data/secret"));
    let inputs: Vec<_> = files.iter().filter(|path| path.extension().unwrap() == "in").collect();
    let number = |text: String| text.trim().parse::<u32>().unwrap();
    let numbers: BTreeSet<_> = inputs.iter().map(|path| number(read(path))).collect();
    assert_eq!(numbers.len(), inputs.len());
    assert!(numbers.is_superset(&[1, 77, 101, 200].into()) && !numbers.contains(&2));
    for path in inputs {
        assert_eq!(number(read(path.with_extension("ans"))), 2 * number(read(path)));
    }
    let first = contents(&folder);
    assert_eq!(pack(&folder, "").status, 0);
    assert_eq!(contents(&folder), first);
    assert_eq!(pack(&folder, "--seed 2").status, 0);
    assert_ne!(contents(&folder), first);
}

#[test]
fn a_wrong_solution_that_survives_is_hunted_down() {
    let folder = problem();
    folder.write("p/solutions/wrong_answer/w.sh", "read n; echo $((2 * n + (n % 50 == 37)))");
    let outcome = pack(&folder, "--seconds 600");
    assert!(outcome.status == 0 && outcome.stdout.contains("was added to catch it"));
    let killer = run(&folder, "cat out/data/secret/*-against-w.in").success();
    assert_eq!(killer.trim().parse::<u32>().unwrap() % 50, 37);
}

#[test]
fn a_fault_is_said_and_nothing_is_written() {
    for (file, text, message) in [
        ("solutions/accepted/b.sh", "echo 4", "accepted/b.sh is not accepted"),
        ("solutions/wrong_answer/w.sh", RIGHT, "wrong_answer/w.sh survives"),
        ("spec.toml", &SPEC.replace("'4'", "'5'"), "the output of sample 1 is wrong"),
        ("tests/big.in", "201\n", "big.in is not valid"),
        ("tests/lost.ans", "2\n", "lost.ans has no input beside it"),
        ("tests/invalid/fine.in", "7\n", "fine.in should be invalid"),
        ("solutions/rejected/r.sh", RIGHT, "rejected/r.sh survives"),
        ("generators/g.sh", "echo >> calls; grep -c '' calls", "g.sh prints two different inputs"),
        ("checker.sh", "exit 0", "checker.sh accepts an output of random letters"),
        (
            "checker.sh",
            r#"[ ! -s "$2" ] || cmp -s "$2" "$3""#,
            "checker.sh accepts an empty output",
        ),
        ("checker.sh", r#"[ -s "$2" ] || exit 3; cmp -s "$2" "$3""#, "checker.sh dies on an empty"),
        (
            "checker.sh",
            r#"grep -qx NaN "$2" && exit 3; cmp -s "$2" "$3""#,
            "dies on the output `NaN`",
        ),
    ] {
        let folder = problem();
        pack(folder.write(&format!("p/{file}"), text), "--seconds 0.2").says(1, message);
        assert!(!folder.path().join("out").exists());
    }
}

#[test]
fn a_maximum_test_that_falls_short_is_a_fault() {
    let folder = problem();
    let list = "['n', 'a[n]']\n[fields]\na = { type = 'int', min = 1, max = 9, distinct = true }";
    folder.edit("p/spec.toml", "['n']\n[fields]", list).edit("p/spec.toml", "'2'", "\"2\\n1 2\"");
    pack(&folder, "").says(1, "the maximum test of secret falls short");
}

#[test]
fn only_a_package_as_it_was_written_is_replaced() {
    let folder = problem();
    assert_eq!(pack(&folder, "").status, 0);
    let whole = contents(&folder);
    assert_eq!(pack(folder.write("p/solutions/accepted/b.sh", "echo 4"), "").status, 1);
    assert_eq!(contents(&folder), whole);
    folder.write("p/solutions/accepted/b.sh", RIGHT).write("out/notes.txt", "mine");
    pack(&folder, "").says(2, "nothing was written");
    folder.write("mine.zip", "mine");
    folder.kokodakh("pack p --out mine.zip").run().says(2, "nothing was written");
    assert_eq!([folder.read("out/notes.txt"), folder.read("mine.zip")], ["mine"; 2]);
    folder.kokodakh("new p").run().says(2, "exists already");
}

#[test]
fn an_archive_holds_what_the_folder_does() {
    let folder = problem();
    for out in ["out", "p.zip", "p.zip"] {
        assert_eq!(folder.kokodakh(&format!("pack p --out {out}")).run().status, 0);
    }
    run(&folder, "python3 -m zipfile -e p.zip unzipped && diff -r out unzipped").success();
}

#[test]
fn a_time_limit_is_proposed() {
    let folder = problem();
    let outcome = pack(folder.edit("p/spec.toml", "time_limit = 60\n", ""), "");
    let limit = folder.read("out/.timelimit");
    assert!(outcome.stdout.contains(&format!("the proposed time limit is {} s", limit.trim())));
}

#[test]
fn a_testlib_checker_is_wrapped() {
    let folder = packed("halves");
    run(&folder, "out/output_validators/checker/build").success();
    let check = "out/output_validators/checker/run out/data/sample/1.in out/data/sample/1.ans ./";
    for (output, status) in [("4 1", 42), ("5 0", 43), ("junk", 43)] {
        assert_eq!(run(&folder, &format!("echo {output} | {check}")).status, status);
    }
    assert_eq!(run(&folder, "grep 13 out/data/secret/*.in").status, 1);
    snapshot("package__statement", &folder.read("out/problem_statement/problem.en.tex"));
}

#[test]
fn a_declared_answer_is_shipped_as_a_checker() {
    let folder = packed("pairs");
    assert!(folder.read("out/problem.yaml").contains("validation: custom"));
    assert!(folder.read("out/problem_statement/problem.en.tex").contains("as small as possible"));
    let check =
        "python3 out/output_validators/spec/check.py out/data/sample/1.in out/data/sample/1.ans .";
    for (output, status) in [("YES 3 2", 42), ("YES 1 4", 43), ("NO", 43), ("junk", 43)] {
        assert_eq!(run(&folder, &format!("echo {output} | {check}")).status, status, "{output}");
    }
    run(
        &folder,
        &format!(
            "cp -r {ROOT}/tests/problems/pairs p && cp {ROOT}/tests/problems/guess/interactor.py p"
        ),
    )
    .success();
    pack(&folder, "").says(2, "both an interactor and an [answer]");
}

#[test]
fn a_title_stays_text() {
    let folder = packed("mean");
    let metadata = folder.read("out/problem.yaml");
    assert!(metadata.contains(r#"name: "Mean: 100% {of} #1 & \"more\" ž""#));
    assert!(metadata.contains("float_tolerance 1e-6"));
    let name = r#"\problemname{Mean: 100\% \{of\} \#1 \& "more" ž}"#;
    assert!(folder.read("out/problem_statement/problem.en.tex").contains(name));
}

#[test]
fn an_interactive_sample_is_a_dialogue() {
    let dialogue = packed("guess").read("out/data/sample/1.interaction");
    assert_eq!(dialogue, ">500\n<less\n>250\n<yes\n");
}

#[test]
fn each_test_meets_its_subtask() {
    let folder = packed("leaves");
    let spec = format!("{ROOT}/tests/problems/leaves/spec.toml");
    run(&folder, &format!("kokodakh validate {spec} --subtask path out/data/secret/01-path/*.in"))
        .success();
    assert!(folder.read("out/data/secret/02-any-tree/testdata.yaml").contains("accept_score: 70"));
    assert_eq!(folder.read("out/submissions/partially_accepted/two.py"), "print(2)\n");
}

#[test]
fn subtasks_that_all_fall_short_of_the_spec_draw_a_warning() {
    let folder = problem();
    let small = format!("{SPEC}[subtasks.small]\nfields.n = {{ max = 10 }}\n");
    folder.write("p/spec.toml", &small);
    pack(&folder, "").says(0, "no subtask reaches these bounds of the spec: n = 200 (max)");
    folder.write("p/spec.toml", small + "[subtasks.all]\n");
    assert!(!pack(&folder, "").says(0, "a shell script").stderr.contains("no subtask"));
}
