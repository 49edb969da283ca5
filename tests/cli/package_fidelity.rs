//! A package gives each solution the verdict and the score that its folder gave, and packing it
//! again repeats no work.

use std::collections::BTreeSet;

use crate::command::*;
use crate::packing::{RIGHT, SPEC, pack, problem, run};

const SUBTASKS: &str = "[subtasks.small]
points = 30
fields.n = { max = 10 }
[subtasks.all]
points = 70
";

fn scored() -> Folder {
    let folder = problem();
    folder.write("p/spec.toml", format!("{SPEC}{SUBTASKS}"));
    folder
}

fn numbers(folder: &Folder, group: &str) -> BTreeSet<u32> {
    let text = run(folder, &format!("cat out/data/{group}/*.in")).success();
    text.lines().map(|line| line.parse().unwrap()).collect()
}

fn has(folder: &Folder, path: &str) -> bool {
    folder.path().join("out").join(path).exists()
}

#[test]
fn a_subtask_has_every_test_that_is_valid_for_it() {
    let folder = scored();
    folder.write("p/solutions/wrong_answer/w.sh", "read n; echo $((2 * n + (n == 2)))");
    let outcome = pack(&folder, "");
    outcome.says(0, "a shell script");
    let (small, all) = (numbers(&folder, "secret/01-small"), numbers(&folder, "secret/02-all"));
    assert_eq!(small, all.iter().copied().filter(|&n| n <= 10).collect());
    assert!(small.contains(&2), "the sample counts");
    assert!(has(&folder, "submissions/wrong_answer/w.sh"));
    assert!(outcome.stdout.lines().any(|row| row.starts_with("wrong") && row.ends_with(" 0")));

    // Judges warn of equal inputs unless they are links, and DOMjudge follows no link in an archive.
    let originals = run(&folder, "find out/data -type f -name '*.in' | xargs cat").success();
    assert_eq!(originals.lines().count(), all.len());
    for out in ["out", "p.zip", "p.zip"] {
        assert_eq!(folder.kokodakh(&format!("pack p --out {out}")).run().status, 0);
    }
    run(&folder, "python3 -m zipfile -e p.zip unzipped && diff -r out/data unzipped/data")
        .success();
}

#[test]
fn a_passes_comment_is_held_to() {
    let up_to = |most: u32| format!("read n; echo $((n <= {most} ? 2 * n : 0))");
    for (comment, most, status, message) in [
        ("# passes: small", 10, 0, "a shell script"),
        ("# passes: none", 9, 0, "filed as wrong_answer"),
        ("# passes: small", 9, 1, "w.sh says that it passes `small`: wrong answer"),
        ("# passes:", 10, 1, "w.sh passes `small`, which its `passes:` does not name"),
        ("# passes: small, all", 10, 1, "w.sh says that it passes `all`"),
        ("# passes: smal", 10, 1, "did you mean `small`?"),
    ] {
        let folder = scored();
        folder.write("p/solutions/partially_accepted/w.sh", format!("{comment}\n{}", up_to(most)));
        pack(&folder, "--seconds 0.4").says(status, message);
    }
}

#[test]
fn a_rejected_solution_is_filed_by_its_verdict() {
    let folder = scored();
    folder.write("p/solutions/rejected/crash.sh", "exit 1");
    folder.write("p/solutions/rejected/part.sh", "read n; echo $((2 * n % 100))");
    assert!(!pack(&folder, "").says(0, "a shell script").stderr.contains("filed"));
    assert!(has(&folder, "submissions/run_time_error/crash.sh"));
    assert!(has(&folder, "submissions/partially_accepted/part.sh"));
}

#[test]
fn a_setters_answer_is_shipped_and_must_be_met() {
    let folder = problem();
    folder.write("p/tests/a/x.in", "7\n").write("p/tests/a/x.ans", "\u{feff} 14\r\n\r\n");
    assert_eq!(pack(&folder, "").status, 0);
    assert_eq!(run(&folder, "cat out/data/secret/*own-x.ans").success(), " 14\n\n");
    pack(folder.write("p/tests/a/x.ans", "15"), "").says(1, "x.ans is wrong, by accepted/a.sh");
}

#[test]
fn lines_are_compared_there_as_here() {
    let folder = problem();
    folder.edit("p/spec.toml", "'tokens'", "'lines'").edit("p/spec.toml", "'4'", "\"4\\nab\"");
    folder.write("p/solutions/accepted/a.sh", format!("{RIGHT}; echo ab"));
    folder.write("p/solutions/wrong_answer/w.sh", "read n; echo $((2 * n)) ab");
    assert_eq!(pack(&folder, "").status, 0);
    assert!(folder.read("out/problem.yaml").contains("custom\nvalidator_flags: case_sensitive"));
    let check = "python3 out/output_validators/lines/compare_lines.py - out/data/sample/1.ans .";
    for output in ["4\nab", "4 \r\nab\t\n\n", "4 ab", " 4\nab", "4\n\nab", "4\nAB", "4\nab\nc", ""]
    {
        folder.write("output", output);
        let is_right = folder.kokodakh("test p -- cat output").run().status == 0;
        let status = run(&folder, &format!("{check} case_sensitive < output")).status;
        assert_eq!(status, if is_right { 42 } else { 43 }, "{output:?}");
    }
}

#[test]
fn an_exact_comparison_wants_the_final_newline_that_is_shipped() {
    let folder = problem();
    folder.edit("p/spec.toml", "'tokens'", "'exact'");
    folder.write("p/solutions/accepted/a.sh", "read n; printf $((2 * n))");
    pack(&folder, "").says(1, "accepted/a.sh is not accepted");
}

#[test]
fn the_output_limit_holds_every_output() {
    let folder = problem();
    let padded = format!("{RIGHT}; [ $n != 200 ] || head -c 9000000 /dev/zero | tr '\\0' ' '");
    assert_eq!(pack(folder.write("p/solutions/accepted/b.sh", padded), "").status, 0);
    assert!(folder.read("out/problem.yaml").contains("  output: 18\n"));
}

#[test]
fn points_that_a_judge_would_change_are_refused() {
    for (small, all, flags, status, message) in [
        ("0.1", "0.2", "", 0, "a shell script"),
        ("0.1", "0.7", "", 2, "adds the `points` up to 0.7999999999999999"),
        ("0.1234567", "1", "", 2, "six decimal places"),
        ("0.5", "0.5", "--format 2025-09", 2, "only whole `points`"),
    ] {
        let folder = scored();
        folder.edit("p/spec.toml", "= 30", &format!("= {small}"));
        folder.edit("p/spec.toml", "= 70", &format!("= {all}"));
        pack(&folder, flags).says(status, message);
        assert!(status != 0 || folder.read("out/data/testdata.yaml").contains("range: 0 0.3\n"));
    }
}

#[test]
fn a_hollow_package_draws_warnings() {
    let folder = problem();
    folder.write("p/solutions/accepted/a.sh", "echo 4").write("p/generators/g.sh", "echo 9");
    pack(&folder, "")
        .says(0, "every test of secret has the same answer, `4`")
        .says(0, "g.sh ignores its seed");
}

#[test]
fn a_bound_that_cannot_be_reached_is_not_reported() {
    let folder = Folder::new();
    let outcome = folder.kokodakh(&format!("pack {ROOT}/tests/problems/leaves --out out")).run();
    assert!(outcome.status == 0 && !outcome.stdout.contains("reaches"), "{}", outcome.stdout);
}

#[test]
fn the_newer_format_has_its_own_keys() {
    let folder = scored();
    folder.write("p/tests/invalid/zero.in", "0\n");
    folder.write("p/solutions/partially_accepted/w.sh", "read n; echo $((2 * n % 100))");
    assert_eq!(pack(&folder, "--format 2025-09").status, 0);
    let script =
        "cd out; sed -i 1d problem.yaml; find . -name '*.yaml' | LC_ALL=C sort | xargs tail -n +1";
    crate::snapshots::snapshot("package__2025_09", &run(&folder, script).success());
    assert_eq!(folder.read("out/data/invalid_input/001-zero.in"), "0\n");
    assert!(!has(&folder, ".timelimit"));
}

#[test]
fn a_second_pack_runs_only_what_changed() {
    let folder = scored();
    let logged = |name: &str, script: &str| format!("echo {name} >> log; {script}");
    let rare = "read n; echo $((2 * n + (n % 50 == 37)))";
    folder.write("p/solutions/accepted/a.sh", logged("a", RIGHT));
    folder.write("p/solutions/accepted/b.sh", logged("b", RIGHT));
    folder.write("p/solutions/rejected/w.sh", logged("w", rare));
    folder.write("p/generators/g.sh", logged("g", "echo $1"));
    folder.write("p/validator.sh", logged("v", "true"));
    folder.write("p/checker.sh", r#"cmp -s "$2" "$3""#);
    let started = || -> BTreeSet<String> {
        assert_eq!(pack(folder.write("log", ""), "--seconds 600").status, 0);
        folder.read("log").lines().map(String::from).collect()
    };
    assert_eq!(started().len(), 5);
    assert_eq!(started().len(), 0);
    folder.edit("p/solutions/accepted/b.sh", "read", " read");
    assert_eq!(started(), ["b".into()].into());
    folder.write("p/solutions/accepted/b.sh", "echo 4");
    pack(&folder, "").says(1, "accepted/b.sh is not accepted");
}

#[test]
fn the_run_that_sets_the_limit_is_timed_anew() {
    let folder = problem();
    folder.edit("p/spec.toml", "time_limit = 60\n", "");
    folder.write("p/solutions/accepted/a.sh", format!("echo >> log; {RIGHT}"));
    assert_eq!(pack(&folder, "").status, 0);
    assert_eq!(pack(folder.write("log", ""), "").status, 0);
    assert!((1..5).contains(&folder.read("log").len()));
}
