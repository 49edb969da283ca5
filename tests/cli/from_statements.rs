//! `stress --statement` and `test --statement`, and what `unchecked` does to a verdict.

use crate::command::*;

const TASK: &str = "# Half

Print half of N, rounded down.

## Constraints

- $1 \\le N \\le 50$

## Input

> $N$

## Output

Print the answer.

```input1
8
```

```output1
4
```
";

const RIGHT: &str = "awk '{ print int($1 / 2) }'";
const ROUNDS_UP: &str = "awk '{ print int(($1 + 1) / 2) }'";
const PROMISE: &str = "N is the size of a nice set.";

fn task(old: &str, new: &str) -> Folder {
    let folder = Folder::new();
    folder.write("task.md", TASK).edit("task.md", old, new);
    folder
}

fn with_promise() -> Folder {
    task("50$\n", &format!("50$\n- {PROMISE}\n"))
}

fn stress(folder: &Folder, flags: &str, program: &str) -> Outcome {
    let reference = shlex::try_quote(RIGHT).unwrap();
    let call = format!("stress --statement task.md --against {reference} {flags} -- {program}");
    folder.kokodakh(&call).run()
}

#[test]
fn a_statement_gives_the_smallest_failing_input_and_a_way_to_keep_the_spec() {
    let folder = task("", "");
    stress(&folder, "", ROUNDS_UP).says(1, "kokodakh draft --statement task.md > task.toml");
    assert_eq!(folder.read("failing.in"), "1\n");
    assert!(!folder.path().join("task.toml").exists());
    assert!(stress(&folder, "", RIGHT).says(0, "To see").stdout.contains("No failure on 50"));
}

#[test]
fn a_statement_that_gives_no_draft_accuses_no_program() {
    assert_eq!(stress(&task(TASK, "Print half of it."), "", RIGHT).status, 2);
}

#[test]
fn the_offer_names_no_file_that_exists() {
    stress(task("", "").write("task.toml", "mine"), "", ROUNDS_UP).says(1, "> task-2.toml");
}

#[test]
fn samples_come_first_for_the_reference_and_the_program() {
    stress(&task("", ""), "", "echo 7").says(1, "The program fails on sample 1");
    stress(&task("4\n", "5\n"), "", RIGHT).says(2, "does not give the output of sample 1");
}

#[test]
fn a_difference_under_an_unchecked_sentence_is_unconfirmed() {
    let outcome = stress(&with_promise(), "", ROUNDS_UP);
    assert!(outcome.says(4, "fails").stdout.contains(PROMISE));
    let second = format!("--against {}", shlex::try_quote(RIGHT).unwrap());
    let outcome = stress(&with_promise(), &second, ROUNDS_UP);
    assert!(outcome.says(4, "fails").stdout.contains("All 2 references agree"));
    stress(&with_promise(), "", RIGHT).says(0, PROMISE);
}

#[test]
fn a_sample_or_a_validator_confirms_a_difference() {
    stress(&with_promise(), "", "echo 7").says(1, "sample 1");
    stress(&with_promise(), "--validator true", ROUNDS_UP).says(1, "fails");
}

#[test]
fn a_guessed_bound_or_several_answers_leave_it_unconfirmed() {
    let outcome = stress(&task(" \\le 50", ""), "", ROUNDS_UP);
    assert!(outcome.says(4, "fails").stdout.contains("guessed: max"));
    let several = task("Print the answer.", "If N is odd, print any of them.");
    assert!(stress(&several, "", ROUNDS_UP).says(4, "fails").stdout.contains("any of them"));
    several.kokodakh("test --statement task.md -- echo 7").run().says(4, "any of them");
}

#[test]
fn test_runs_the_samples_however_the_statement_shows_them() {
    let body = TASK.split_once("```input1").unwrap().0;
    for samples in [
        "```input1\n8\n```\n\n```output1\n4\n```\n",
        "Sample Input 1\n8\n\nSample Output 1\n4\n",
        "### Sample Input 1\n```\n8\n```\n### Sample Output 1\n```\n4\n```\nHalf of 8 is 4.\n",
        "Example\ninput\n8\noutput\n4\n",
    ] {
        let folder = Folder::new();
        folder.write("task.md", format!("{body}{samples}"));
        let test = |program| folder.kokodakh(&format!("test --statement task.md -- {program}"));
        assert!(test(RIGHT).run().says(0, "To see").stdout.contains("sample 1"), "{samples}");
        test("echo 7").run().says(1, "To see");
    }
}

#[test]
fn validate_names_the_unchecked_and_pack_needs_a_validator_for_it() {
    let folder = Folder::new();
    folder.kokodakh("new sum").run().success();
    folder.edit("sum/spec.toml", "title =", &format!("unchecked = [{PROMISE:?}]\ntitle ="));
    let input = folder.kokodakh("gen sum --seed 1").run().stdout;
    folder.kokodakh("validate sum/spec.toml").input(input).run().says(0, PROMISE);
    folder.kokodakh("pack sum --out out").run().says(2, PROMISE).says(2, "needs a validator");
}

#[test]
fn a_time_out_under_a_guessed_limit_gives_way_to_a_wrong_answer() {
    let task = "Input\nN\nA_1 ... A_N\n\nConstraints\n- 1 ≤ N ≤ 9000\n- 1 ≤ A_i ≤ 9\n
        Sample Input 1\n2\n4 5\n\nSample Output 1\n2\n";
    // It is slow on any large input, and from then on gives this answer to the small ones.
    let stress = |later: &str| {
        let folder = Folder::new();
        let program = format!(
            "read n; if [ $n -gt 999 ]; then touch slow; while :; do :; done; fi
            if [ -e slow ]; then echo {later}; else echo $n; fi"
        );
        folder.write("task.txt", task).write("mine.sh", program);
        let flags = "--seconds 6 --shrink-seconds 0.1 --jobs 1 --against 'head -n 1'";
        folder.kokodakh(&format!("stress --statement task.txt {flags} -- sh mine.sh")).run()
    };
    let wrong = stress("0");
    assert!(wrong.status == 1 && wrong.stdout.contains("wrong answer"), "{}", wrong.stdout);
    let slow = stress("$n");
    assert!(slow.status == 4 && slow.stdout.contains("no time limit"), "{}", slow.stdout);
}

#[test]
fn the_numbers_and_words_of_the_story_are_tried() {
    let task = "Say whether N is below 2^{31} or W is `three`, modulo nothing.
        Is N below 2^{31}, and is W neither `seven` nor `Eight`?\n\nInput\nN W\n\nConstraints
        - 0 ≤ N ≤ 10^{15}
        - W is a string of length between 1 and 20 consisting of lowercase English letters.\n
        Sample Input 1\n5 abc\n\nSample Output 1\n0\n";
    let folder = Folder::new();
    let spec =
        folder.write("task.txt", task).kokodakh("draft --statement task.txt").run().success();
    assert!(
        spec.contains("hints = [2147483648] }") && spec.contains("hints = [\"seven\"] }"),
        "{spec}"
    );
    for (fault, input) in [("$1 == 2147483648", "2147483648 a\n"), ("$2 == \"seven\"", "0 seven\n")]
    {
        let call = format!(
            "stress --statement task.txt --against 'echo 0' -- awk '{{ print ({fault}) }}'"
        );
        assert_eq!(folder.kokodakh(&call).run().status, 1);
        assert_eq!(folder.read("failing.in"), input);
    }
}
