//! The checker in Python agrees with `test`, on right outputs and references and on damaged ones.

use crate::command::*;
use crate::emitted_validators::slip;
use crate::mutations::{mutate, rounds};
use crate::snapshots::snapshot;

/// Python starts slowly, so one process runs the checker on every trial.
const DRIVER: &str = "
import sys
code = compile(open('check.py').read(), 'check.py', 'exec')
for at in range(int(sys.argv.pop())):
    sys.stdin = open(f'{at}.out')
    sys.argv = ['check.py', f't/{at:05}.in', f't/{at:05}.ans', '.']
    try:
        exec(code, {'__name__': '__main__'})
    except SystemExit as end:
        print(end.code)
";

/// Its input starts with the number of the trial, so that one program can print every output.
const HEAD: &str = "title = ''\nfields.trial.type = 'int'\nfields.n.type = 'int'\n";
const ONE_NUMBER: &str = "format.input = ['trial', 'n']\n";
const GRAPH: &str = "format.input = ['trial', 'n m', 'edge[m]']\nformat.edge = ['u v']
    fields.m.type = 'int'\nfields.u.type = 'int'\nfields.v.type = 'int'\n";
const CASES: &str = "format.input = ['trial', 'case[until eof]']\nformat.case = ['n']\n";

/// A format, the rest of the spec, an input, and answers that are valid though perhaps not the best.
type Problem = (&'static str, &'static str, &'static str, &'static [&'static str]);

const SUBSET: Problem = (
    GRAPH,
    "fields.k.type = 'int'
    fields.pick = { type = 'int', min = 1, max = 'n', distinct = true }
    answer.format = ['k', 'pick[k]']
    answer.must = 'all(e in 0..m - 1, any(p in pick, p == u[e] || p == v[e]))'
    answer.minimize = 'k'",
    "4 3\n1 2\n2 3\n4 1\n",
    &["2\n1 2\n", "2\n4 2\n", "3\n1 2 3\n"],
);
const GRID: Problem = (
    ONE_NUMBER,
    "fields.h.type = 'int'\nfields.w.type = 'int'\nfields.g = { type = 'int', max = 5 }
    answer = { format = ['h w', 'g[h][w]'], must = 'g[n][0] >= 1', maximize = 'g[0][0]' }",
    "1\n",
    &["2 2\n1 2\n3 4\n", "3 1\n1\n1\n0\n", "2 1\n0\n2\n"],
);
const DECIMALS: Problem = (
    CASES,
    "fields.x = { type = 'decimal', places = 3, min = -2 }
    fields.y = { type = 'decimal', places = 2, or = ['far'] }
    answer = { format = ['x y'], none = 'no way', same = 'y', maximize = 'x * n' }
    output = { before = 'Case #{case}: ', between = \"--\\n\" }
    judge.tolerance = 1e-2",
    "2\n3\n",
    &[
        "Case #1: 1.5 2\n--\nCase #2: -0.25 .5\n",
        "Case #1: 15.049e-1 +2.014\n--\nCase #2: -.2534 5E-1\n",
        "Case #1: 1.5 2.\n--\nCase #2: no way\n",
    ],
);
const BIG: Problem = (
    ONE_NUMBER,
    "fields.b = { type = 'bigint', min = 0, max = '10^30', must = 'b % n == 0' }
    fields.big.type = 'uint'
    answer.format = ['b', 'big']",
    "2\n",
    &["100000000000000000000002\n18446744073709551615\n", "0\n1\n"],
);

const PROBLEMS: &[Problem] = &[
    SUBSET,
    GRID,
    DECIMALS,
    BIG,
    (
        ONE_NUMBER,
        "fields.p = { type = 'int', min = 1, permutation = true }
        answer = { format = ['p[n]'], maximize = 'count(i in 0..n - 1, p[i] == i + 1)' }",
        "4\n",
        &["2 1 3 4\n", "1 2 4 3\n", "4 1 2 3\n"],
    ),
    (
        GRAPH,
        "fields.k = { type = 'int', min = 2, max = 'n' }
        fields.node = { type = 'int', distinct = true }
        answer = { format = [\"'YES'\", 'k', 'node[k]'], none = 'NO', must = [
            'node[0] == 1 && node[k - 1] == n',
            'all(i in 1..k - 1, any(e in 0..m - 1, u[e] == node[i - 1] && v[e] == node[i]))'] }",
        "3 3\n1 2\n2 3\n1 3\n",
        &["YES\n2\n1 3\n", "YES\n3\n1 2 3\n", "NO\n"],
    ),
    (
        ONE_NUMBER,
        "format.link = ['a b']
        fields.a = { type = 'int', min = 1, max = 'n' }
        fields.b = { type = 'int', min = 1, max = 'n' }
        lists.link = { graph = 'tree', ends = 'a b' }
        answer = { format = ['link[n - 1]'], none = '-1', same = 'any(x in a, x == 1)' }",
        "4\n",
        &["1 2\n2 3\n3 4\n", "1 2\n1 3\n1 4\n", "2 1\n3 1\n4 1\n", "-1\n"],
    ),
    (
        ONE_NUMBER,
        "fields.cell = { type = 'char', alphabet = 'ab.' }
        fields.s = { type = 'word', alphabet = 'a-c', max_length = 'n + 1' }
        fields.c = { type = 'char', alphabet = 'ab' }
        fields.side = { of = ['left', 'right', 'go up'] }
        answer = { format = ['cell[2][n]', 's c', '', 'side'], same = ['s', 'c', 'side'] }",
        "2\n",
        &["a.\nbb\nabc a\n\ngo up\n", "..\nab\nabc a\n\ngo up\n", "..\n..\nb b\n\nleft\n"],
    ),
    (
        CASES,
        "fields.name = { type = 'text', alphabet = 'a-z ', max_length = 9 }
        fields.price = { type = 'int', digits = 2 }
        fields.note.type = 'text'
        answer = { format = ['name,price', 'note'], same = 'name' }",
        "1\n2\n",
        &["a tea,07\nso it is\nb,10\n1\n", "a tea,11\nx\nb,00\n1, 2\n"],
    ),
    (
        CASES,
        "fields.a = { type = 'int', max = 'n' }\nfields.b = { type = 'int', sorted = 'increasing' }
        answer = { format = ['a[0..]', 'b[1..3]'], same = 'length(a)' }",
        "2\n3\n",
        &["1 2\n1 2 3\n\n5\n", "2 2\n7\n\n1 2\n", "\n1\n1\n2\n"],
    ),
    (
        ONE_NUMBER,
        "format.move = ['add x | ask l, r | undo']
        fields.x = { type = 'int', min = 1, or = ['all'] }
        fields.l.type = 'int'\nfields.r = { type = 'int', min = 'l' }
        fields.d = { type = 'int', sum = { max = 9 } }
        answer.format = ['move[1..4 until end]', 'd[until 0]']",
        "2\n",
        &["add 5\nask 1, 2\nundo\nend\n1 2 0\n", "add all\nend\n0\n"],
    ),
    (
        CASES,
        "format.step = ['way far']\nfields.k.type = 'int'\nfields.way = { of = ['up', 'down'] }
        fields.far.type = 'int'\nfields.item.type = 'word'
        answer = { format = ['k step[k]', 'item[until blank]'], minimize = 'sum(f in far, f)' }
        output = { before = '#{case}' }",
        "1\n2\n",
        &["#1 2 up 1 down 2\na\nb\n\n#2 0\nc\n", "#11 up 3\na\n\n#2 1 up 0\nc\n"],
    ),
];

fn with_checker(spec: &str) -> Folder {
    let folder = Folder::new();
    folder.write("s.toml", spec);
    folder.write("check.py", folder.kokodakh("emit s.toml checker").run().success());
    folder
}

fn spec_of(&(format, rest, ..): &Problem) -> String {
    format!("{HEAD}{format}{rest}\n")
}

/// Changes that are often forgiven: of one blank, or of the case of one letter.
fn restyle(random: &mut Random, text: &str) -> String {
    let at = random.random_range(0..text.len());
    let other = match &text[at..=at] {
        " " | "\n" => {
            ["\n", " ", "  ", " \r\n", "\n\n", "\t", "\u{a0}"].choose(random).unwrap().to_string()
        }
        letter if letter == letter.to_uppercase() => letter.to_lowercase(),
        letter => letter.to_uppercase(),
    };
    [&text[..at], &other, &text[at + 1..]].concat()
}

fn damage(random: &mut Random, text: &str) -> String {
    match random.random_range(0..8) {
        0 => text.into(),
        1 => text[..random.random_range(0..text.len())].into(),
        2 => mutate(random, text),
        3 | 4 => slip(random, text),
        _ => restyle(random, text),
    }
}

/// The status that the checker must have for each trial. `test` stops at a fault of the jury.
fn expected_statuses(folder: &Folder, count: usize) -> Vec<&'static str> {
    folder.write("print.sh", "read trial; exec cat $trial.out");
    let mut statuses = vec![];
    let mut removed = 0;
    while statuses.len() < count {
        for at in removed..statuses.len() {
            for extension in ["in", "ans"] {
                std::fs::remove_file(folder.path().join(format!("t/{at:05}.{extension}"))).unwrap();
            }
        }
        removed = statuses.len();
        let outcome = folder.kokodakh("test s.toml t --json -- sh print.sh").run();
        for line in json_lines(&outcome.stdout) {
            statuses.push(match line["verdict"].as_str().unwrap() {
                "accepted" => "42",
                "wrong answer" => "43",
                _ => "2",
            });
        }
        if statuses.len() < count {
            outcome.says(2, "reference");
            statuses.push("2");
        }
    }
    statuses
}

/// Returns the status of each trial, which is a reference and an output.
fn compare(spec: &str, input: &str, trials: &[[String; 2]]) -> Vec<&'static str> {
    let folder = with_checker(spec);
    for (at, [reference, output]) in trials.iter().enumerate() {
        folder.write(&format!("t/{at:05}.in"), format!("{at}\n{input}"));
        folder.write(&format!("t/{at:05}.ans"), reference).write(&format!("{at}.out"), output);
    }
    folder.write("driver.py", DRIVER);
    let found = shell(&format!("python3 driver.py {}", trials.len())).within(folder.path()).run();
    assert_eq!(found.stdout.lines().count(), trials.len(), "{}\n{spec}", found.stderr);
    let expected = expected_statuses(&folder, trials.len());
    for ((trial, wanted), status) in trials.iter().zip(&expected).zip(found.stdout.lines()) {
        assert_eq!(status, *wanted, "{trial:?} in\n{spec}");
    }
    expected
}

fn compare_damaged(random: &mut Random, spec: &str, input: &str, answers: &[&str]) {
    let mut trials = vec![];
    for round in 0..rounds() * 2 {
        let reference = match round % 10 {
            0 => damage(random, answers[0]),
            1 => answers.choose(random).unwrap().to_string(),
            _ => answers[0].into(),
        };
        let output = answers.choose(random).unwrap();
        trials.push([reference, damage(random, output)]);
    }
    trials.extend(answers.iter().map(|&answer| [answer; 2].map(String::from)));
    let statuses = compare(spec, input, &trials);
    assert!(statuses.contains(&"43"), "{spec}");
    assert!(statuses.ends_with(&vec!["42"; answers.len()]), "{statuses:?} in\n{spec}");
}

#[test]
fn on_each_kind_of_answer() {
    let mut random = random(1);
    for problem in PROBLEMS {
        compare_damaged(&mut random, &spec_of(problem), problem.2, problem.3);
    }
}

#[test]
fn on_words_in_either_case() {
    let mut random = random(2);
    let has_letters = |problem: &&Problem| problem.3[0].contains(char::is_alphabetic);
    for problem in PROBLEMS.iter().filter(has_letters) {
        let shouted = problem.3[0].to_uppercase();
        let spec = spec_of(problem) + "judge.ignore_case = true";
        compare_damaged(&mut random, &spec, problem.2, &[problem.3[0], &shouted]);
    }
}

#[test]
fn on_lists_that_are_read_in_batches() {
    let spec = format!(
        "{HEAD}{ONE_NUMBER}format.point = ['x y']
        fields.a = {{ type = 'int', min = 1, distinct = true }}\nfields.g.type = 'int'
        fields.x = {{ type = 'int', max = 'n' }}\nfields.y = {{ type = 'decimal', places = 1 }}
        fields.rest.type = 'int'
        answer.format = ['a[n]', 'rest[1..]', 'g[n][2]', 'point[n]']
        answer.same = ['sum(it in y, it)', 'length(rest)']"
    );
    let points = String::from_iter((1..=40).map(|x| format!("{x} {x}.25\n")));
    let [row, grid] = [line(1..=40), "1 -2\n".repeat(40)];
    let tidy = format!("{row}{row}{grid}{points}");
    let turned = format!("{}{row}{}{points}", row.replace(' ', "\n"), grid.replace('\n', " "));
    compare_damaged(&mut random(3), &spec, "40\n", &[&tidy, &turned]);
}

/// The status and the message for one output, with the problem's first answer as the reference.
fn checked(problem: &Problem, output: impl AsRef<[u8]>) -> (i32, String) {
    let folder = with_checker(&spec_of(problem));
    folder.write("in", format!("0\n{}", problem.2)).write("ans", problem.3[0]).write("out", output);
    let outcome = shell("python3 check.py in ans . < out").within(folder.path()).run();
    assert_eq!(outcome.stderr, "");
    (outcome.status, folder.read("judgemessage.txt"))
}

#[test]
fn a_hostile_output_is_a_wrong_answer_with_its_line() {
    let digits = "7".repeat(1_000_000);
    for (problem, output, message) in [
        (&SUBSET, "", "line 1: the output ends early"),
        (&SUBSET, "2\n1 2\n\0", "line 3: the character '\\x00' is not allowed"),
        (&SUBSET, "1000000000000000000\n1 2", "line 2: the output ends early"),
        (&SUBSET, &digits, "line 1: expected a value for k, found '777"),
        (&SUBSET, "2\n1 2\n\nok", "line 4: there is more after the last answer"),
        (&SUBSET, "2\n\n1 5\n", "line 3: this does not hold: "),
        (&GRID, "1000000000000000000 0", "the output has no room"),
        (&GRID, "1 1 1", "an index is out of range"),
        (&DECIMALS, &format!("Case #1: {digits}"), "has too many bits"),
        (&DECIMALS, &format!("Case #1: 1e{digits}"), "the exponent"),
        (&DECIMALS, "Case #1: 1.25 2\n", "x * n is 2.5, and the reference has 3"),
        (&BIG, &digits, "this does not hold: "),
    ] {
        let (status, found) = checked(problem, output);
        assert!(status == 43 && found.contains(message), "{output:.80}: {status} {found:.200}");
    }
    assert_eq!(checked(&SUBSET, b"\xff\xfe2\0"), (43, "line 1: the text is not UTF-8\n".into()));
}

#[test]
fn a_spec_with_no_answer_has_no_checker() {
    kokodakh("emit mocneni checker").run().says(2, "has no [answer]");
}

#[test]
fn the_output_section_says_what_the_answer_does() {
    let mut sections = String::new();
    for problem in PROBLEMS {
        let folder = Folder::new();
        let statement = folder.write("s.toml", spec_of(problem)).kokodakh("emit s.toml statement");
        let statement = statement.run().success();
        sections += &statement[statement.find("## Output").unwrap()..];
        sections += "\n";
    }
    snapshot("statement__answers", &sections);
}
