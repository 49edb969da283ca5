//! The reference's answers steer `stress` and `pack`.

use crate::command::*;
use crate::packing::{RIGHT, pack, problem, run};

/// Nearly every random input has the answer -1.
const BAND: &str = "title = ''
format.input = ['n m']
fields.n = { type = 'int', min = 1, max = 1e5 }
fields.m = { type = 'int', min = 1, max = 1e9 }
judge = { time_limit = 60, compare = 'tokens' }
";

fn band(condition: &str) -> String {
    format!("read n m; echo $((n - 1 <= m && {condition} ? 3 * n + m : -1))")
}

/// Each secret test's first number, with its answer.
fn answered(folder: &Folder) -> Vec<(u64, String)> {
    let script =
        "for f in out/data/secret/*.in; do read n rest < $f; echo $n $(cat ${f%in}ans); done";
    let text = run(folder, script).success();
    let pair = |line: &str| line.split_once(' ').map(|(n, it)| (n.parse().unwrap(), it.into()));
    text.lines().map(|line| pair(line).unwrap()).collect()
}

#[test]
fn stress_walks_to_a_border_that_is_far_out() {
    let folder = Folder::new();
    folder.write("p.toml", BAND).write("right.sh", band("m <= (16 * n + 5) / 7"));
    folder.write("wrong.sh", band("m <= (16 * n + 5) / 7 - (n > 20000)"));
    let call = "stress p.toml --seconds 600 --shrink-seconds 0.001 --against right.sh -- wrong.sh";
    folder.kokodakh(call).run().says(1, "fails");
}

#[test]
fn no_constant_passes_two_thirds_and_the_rare_answer_comes_large() {
    for seed in 1..=3 {
        let folder = Folder::new();
        folder.write("p/spec.toml", BAND).write("p/solutions/accepted/a.sh", band("m <= 2 * n"));
        let outcome = pack(&folder, &format!("--seconds 600 --seed {seed}"));
        assert!(outcome.status == 0 && outcome.stdout.contains("Answers in secret: "));
        let tests = answered(&folder);
        let rare: Vec<_> = tests.iter().filter(|it| it.1 != "-1").map(|it| it.0).collect();
        assert!(3 * rare.len() > tests.len(), "{tests:?}");
        assert!(rare.iter().any(|&n| n < 10) && rare.iter().any(|&n| n > 50_000), "{tests:?}");
    }
}

#[test]
fn no_echo_passes_two_thirds_and_a_rare_list_is_grown() {
    let folder = Folder::new();
    folder.write("p/spec.toml", BAND).edit("p/spec.toml", "'n m'", "'n', 'm[n]'");
    folder.edit("p/spec.toml", "1e5", "3000");
    // The answer is n, unless the list has just two values and starts with the smaller.
    let awk = "NR == 2 { for (i = 1; i <= NF; i++) k += !seen[$i]++; print (k == 2 && $1 < $NF ? 7 * NF + 5 : NF) }";
    folder.write("p/solutions/accepted/a.sh", format!("awk '{awk}'"));
    assert_eq!(pack(&folder, "--seconds 600").status, 0);
    let tests = answered(&folder);
    let rare: Vec<_> = tests.iter().filter(|it| it.1 != it.0.to_string()).map(|it| it.0).collect();
    assert!(3 * rare.len() > tests.len() && rare.iter().any(|&n| n >= 300), "{tests:?}");
}

#[test]
fn a_run_carries_many_small_cases() {
    let folder = Folder::new();
    let spec = "title = ''\nformat = { input = ['t', 'case[t]'], case = ['n', 'a[n]'] }
        fields.t = { type = 'int', min = 1, max = 1e4 }
        fields.n = { type = 'int', min = 1, max = 1e5, sum = { max = 1e5 } }
        fields.a = { type = 'int', min = 1, max = 1e9 }";
    folder
        .write("p.toml", spec)
        .write("bug.awk", "NF > 14 { long = 1 } END { exit NR > 80 && NR < 300 && !long }");
    let call = "stress p.toml --seconds 600 --shrink-seconds 0.001 -- awk -f bug.awk";
    let outcome = folder.kokodakh(call).run();
    let tried = outcome.says(1, "fails").stderr.split("Input ").nth(1).unwrap().split(' ').next();
    assert!(tried.unwrap().parse::<u32>().unwrap() < 40, "{}", outcome.stderr);
}

#[test]
fn a_graph_with_room_for_more_edges_comes_as_a_bare_path() {
    let folder = Folder::new();
    let spec = "title = ''\nformat = { input = ['n m', 'edge[m]'], edge = ['u v'] }
        fields.n = { type = 'int', min = 2, max = 3000 }
        fields.m = { type = 'int', min = 0, max = 6000 }
        fields.u = { type = 'int', min = 1, max = 'n' }
        fields.v = { type = 'int', min = 1, max = 'n' }
        lists.edge = { graph = 'simple', ends = 'u v' }";
    let awk =
        "NR > 1 { if (++d[$1] > 2 || ++d[$2] > 2) forks = 1 } END { exit NR == 3000 && !forks }";
    let call = "stress p.toml --seconds 600 --shrink-seconds 0.001 -- awk -f bug.awk";
    folder.write("p.toml", spec).write("bug.awk", awk).kokodakh(call).run().says(1, "fails");
}

#[test]
fn a_deadline_that_falls_while_inputs_are_completed_is_no_error() {
    let folder = problem();
    folder.write("p/complete.sh", "sleep 0.02; cat").write("p/solutions/wrong_answer/w.sh", RIGHT);
    pack(&folder, "--seconds 0.1").says(1, "w.sh survives");
    assert_eq!(
        folder.kokodakh("stress p --seconds 0.1 -- p/solutions/accepted/a.sh").run().status,
        0
    );
}

#[test]
fn a_pass_on_few_inputs_says_so() {
    let folder = Folder::new();
    let call = "stress p.toml --seconds 0.3 --against 'sleep 0.05' -- true";
    folder.write("p.toml", BAND).kokodakh(call).run().says(0, "could be tried");
}

#[test]
fn a_wrong_solution_that_is_slow_too_is_filed_as_wrong() {
    let folder = problem();
    folder.edit("p/spec.toml", "time_limit = 60", "time_limit = 0.3").edit(
        "p/spec.toml",
        "200",
        "1e6",
    );
    let script = "read n; echo $n >> log; [ $n -lt 1000 ] || exec sleep 60; echo $((2 * n + (n == 3 || n == 7)))";
    folder.write("p/solutions/wrong_answer/w.sh", script);
    assert!(
        !pack(&folder, "--seconds 600")
            .says(0, "Running the other solutions.")
            .stderr
            .contains("filed")
    );
    assert!(folder.path().join("out/submissions/wrong_answer/w.sh").exists());
}

#[test]
fn a_solution_that_has_timed_out_is_spared_the_other_tests() {
    let folder = problem();
    folder.edit("p/spec.toml", "time_limit = 60", "time_limit = 0.2").edit(
        "p/spec.toml",
        "200",
        "1e6",
    );
    let slow = format!("echo >> log; {RIGHT}; [ $n = 2 ] || exec sleep 60");
    folder.write("p/solutions/time_limit_exceeded/s.sh", slow);
    let mut call = folder.kokodakh("pack p --out out");
    call.command.env("RAYON_NUM_THREADS", "2");
    call.run().says(0, "a shell script");
    assert!(folder.read("log").len() <= 3, "the sample, and a test for each thread");
}

#[test]
fn tests_that_a_validator_drops_are_not_dropped_in_silence() {
    let folder = Folder::new();
    folder
        .write("p/spec.toml", BAND)
        .write("p/solutions/accepted/a.sh", "read n m; echo $((n + m))");
    folder.write("p/validator.sh", "read n m; [ $m = $((n * 9973 + 11)) ]");
    folder.write("p/tests/max.in", "100000 997300011\n");
    pack(&folder, "").says(1, "no test of secret could be generated").says(1, "complete.*");
    folder.write("p/complete.sh", "read n m; echo $n $((n * 9973 + 11))");
    assert_eq!(pack(&folder, "").status, 0);
    assert!(answered(&folder).len() > 5);
}
