//! The validator in Python agrees with `validate`, on valid inputs and on damaged ones.

use crate::command::*;
use crate::language::{CONDITIONS, CONSTRUCTS, LAYOUTS, SUBTASKS, is_valid, list_spec, spec};
use crate::mutations::{mutate, rounds};

/// Python starts slowly, so one process runs the validator on every input.
const DRIVER: &str = "
import io, sys
code = compile(open('validate.py').read(), 'validate.py', 'exec')
for at in range(int(sys.argv.pop())):
    sys.stdin = open(f'{at}.in')
    try:
        exec(code, {'__name__': '__main__'})
    except SystemExit as end:
        print(end.code)
";

fn emit(folder: &Folder) {
    folder.write("validate.py", folder.kokodakh("emit s.toml validator").run().success());
}

/// Whether the emitted validator accepts each of the first `count` inputs that `is_valid` wrote.
pub fn verdicts(folder: &Folder, count: usize) -> Vec<bool> {
    emit(folder);
    folder.write("driver.py", DRIVER);
    let found = shell(&format!("python3 driver.py {count}")).within(folder.path()).run();
    assert_eq!(found.stdout.lines().count(), count, "{}", found.stderr);
    found.stdout.lines().map(|status| status == "42").collect()
}

/// A slip of one character, which is more often nearly right than a changed token is.
pub fn slip(random: &mut Random, text: &str) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    let at = random.random_range(0..characters.len());
    let other = *b"0123456789 \n\r\t-.ab".choose(random).unwrap() as char;
    match random.random_range(0..4) {
        0 => characters.insert(at, other),
        1 => drop(characters.remove(at)),
        _ => characters[at] = other,
    }
    characters.into_iter().collect()
}

/// Returns how many of the inputs are valid, and how many are not.
pub fn compare(folder: &Folder, random: &mut Random, mut inputs: Vec<String>) -> [usize; 2] {
    emit(folder);
    let made = (1..=3).map(|seed| folder.kokodakh(&format!("gen s.toml --seed {seed}")).run());
    inputs.extend(made.map(|made| made.stdout).filter(|text| !text.is_empty()));
    for input in inputs.clone() {
        for _ in 0..rounds() / 5 {
            inputs.extend([mutate(random, &input), slip(random, &input), slip(random, &input)]);
        }
    }
    let expected = is_valid(folder, &inputs);
    folder.write("driver.py", DRIVER);
    let found = shell(&format!("python3 driver.py {}", inputs.len())).within(folder.path()).run();
    assert_eq!(found.stdout.lines().count(), inputs.len(), "{}", found.stderr);
    for ((input, &is_valid), status) in inputs.iter().zip(&expected).zip(found.stdout.lines()) {
        let wanted = if is_valid { "42" } else { "43" };
        assert_eq!(status, wanted, "{input:?} in\n{}", folder.read("s.toml"));
    }
    [true, false].map(|kind| expected.iter().filter(|&&it| it == kind).count())
}

#[test]
fn on_each_construct() {
    let mut random = random(1);
    for &(format, fields, valid, _, invalid) in CONSTRUCTS {
        let inputs = invalid.iter().map(|(input, _)| *input).chain([valid]).map(String::from);
        let counts = compare(&spec(format, fields), &mut random, inputs.collect());
        assert!(counts.iter().all(|&count| count > 0));
    }
}

#[test]
fn on_conditions_over_lists() {
    let mut random = random(2);
    for ((condition, _), (format, _)) in CONDITIONS.iter().zip(LAYOUTS.iter().cycle()) {
        compare(&list_spec(format, condition), &mut random, vec![]);
    }
}

#[test]
fn on_every_format_without_a_grammar() {
    let mut random = random(3);
    for path in entries("specs").into_iter().chain(entries("specs/examples")) {
        if path.is_dir() || read(&path).contains("grammar") {
            continue;
        }
        let text = read(&path);
        // A solver's own checks are not part of the spec.
        let lines = text.lines().filter(|line| !line.starts_with("solver"));
        let folder = Folder::new();
        folder.write("s.toml", lines.collect::<Vec<_>>().join("\n"));
        compare(&folder, &mut random, samples_in(&path).into_iter().map(|it| it.0).collect());
    }
}

/// Runs the validator with batches of a few rows and then with none, and prints both answers.
const BATCH_DRIVER: &str = "
import contextlib, io, sys
text = open('validate.py').read()
assert text.count('2**16') == text.count('FEWEST = 32') == 1
text = text.replace('2**16', '120')
codes = [compile(text.replace('FEWEST = 32', f'FEWEST = {n}'), 'validate.py', 'exec') for n in (2, 2**99)]
for at in range(int(sys.argv.pop())):
    for code in codes:
        sys.stdin = open(f'{at}.in')
        names = {'__name__': '__main__'}
        try:
            with contextlib.redirect_stderr(io.StringIO()) as fault:
                exec(code, names)
        except SystemExit as end:
            print(names['source'].batch_start is not None, end.code, fault.getvalue().strip())
";

/// Formats of many numbers, with the keys of `a` and of `b`.
const LONG_LISTS: [(&str, &str, &str); 14] = [
    (
        "['n', 'r[20..30 until eof]']\nr = ['a b']",
        "type = 'int', min = 0, max = 'n'",
        "type = 'int', min = -9, max = 9",
    ),
    ("['n', 'a[n]', 'r[n]']\nr = ['b']", "type = 'uint'", "type = 'uint', digits = 3, max = 999"),
    ("['n', 'a[n]', 'b']", "type = 'int', min = -9, max = 9, sum = { max = 20 }", "type = 'int'"),
    ("['n a[n] b[n]']", "type = 'int'", "type = 'int', min = 0, max = 'index + 5'"),
    (
        "['n', 'a[20..30]', 'b[n][3]']",
        "type = 'int', min = 0, max = 99, sorted = 'increasing'",
        "type = 'int', min = -5, max = 'n'",
    ),
    ("['n', 'a[2][n]', 'b']", "type = 'int', digits = 2, min = 0, max = 59", "type = 'int'"),
    (
        "['n', 'a[n]', 'b[n]']",
        "type = 'decimal', places = '0..3', min = -2, max = 2",
        "type = 'decimal', places = 9, min = -1e9, max = 1e9",
    ),
    (
        "['n', 'r[n]']\nr = ['a b']",
        "type = 'int', min = 1, max = 'n', distinct = true",
        "type = 'int', min = -9, max = 9, sum = { max = 20 }",
    ),
    (
        "['n', 'r[n]']\nr = ['a b']",
        "type = 'int', min = 1, max = 'n'",
        "type = 'int', min = 'a', max = 'n + index'",
    ),
    (
        "['n', 'r[n]']\nr = ['a b']",
        "type = 'int', min = 0, max = 999, limit = 'a > previous(a)'",
        "type = 'decimal', places = 2, min = -1, max = 1",
    ),
    (
        "['n', 'r[n]', 'b']\nr = ['a']",
        "type = 'int', min = 0, max = 9, sum = { of = 'a == 0', max = 3 }",
        "type = 'int'",
    ),
    (
        "['n', 'r[n]']\nr = ['a b']",
        "type = 'int'",
        "type = 'int', min = 0, max = 9, sorted = 'non-increasing'",
    ),
    (
        "['n r[n]']\nr = ['a b']",
        "type = 'int', min = 0, max = 9",
        "type = 'int', min = 0, max = 9, limit = 'a != b'",
    ),
    (
        "['n', 'r[20..30]']\nr = ['a b']",
        "type = 'int', min = 0, max = 9",
        "type = 'int', min = 0, max = 'n'",
    ),
];

#[test]
fn batches_change_no_verdict_and_no_message() {
    let mut random = random(5);
    for (format, a, b) in LONG_LISTS {
        let fields =
            format!("n = {{ type = 'int', min = 20, max = 30 }}\na = {{ {a} }}\nb = {{ {b} }}");
        let folder = spec(&format!("input = {format}"), &fields);
        let valid = folder.kokodakh("gen s.toml --seed 4").run().success();
        let tokens: Vec<_> = valid.split_inclusive([' ', '\n']).collect();
        let mut inputs = vec![valid.to_string()];
        for odd in ["-0", "-0.0", "01", "+1", "1e1", "1,1", "1_0", "", "٣", "9223372036854775808"]
        {
            let at = random.random_range(1..tokens.len());
            let blank = &tokens[at][tokens[at].len() - 1..];
            inputs.push([&tokens[..at], &[odd, blank], &tokens[at + 1..]].concat().concat());
        }
        let total: usize = compare(&folder, &mut random, inputs).iter().sum();
        folder.write("driver.py", BATCH_DRIVER);
        let found = shell(&format!("python3 driver.py {total}")).within(folder.path()).run();
        let answers: Vec<_> = found.stdout.lines().filter_map(|it| it.split_once(' ')).collect();
        assert_eq!(answers.len(), 2 * total, "{}", found.stderr);
        assert_eq!(answers[..2], [("True", "42 "), ("False", "42 ")], "{format}");
        for (at, pair) in answers.chunks(2).enumerate() {
            assert_eq!(pair[0].1, pair[1].1, "{:?} in {format}", folder.read(&format!("{at}.in")));
        }
    }
}

#[test]
fn it_takes_a_subtask() {
    let folder = spec("input = ['n s', 'a[n]']", SUBTASKS);
    emit(&folder);
    for (argument, status) in [("", 42), ("rising", 42), ("--subtask small", 43), ("tiny", 2)] {
        let call = shell(&format!("python3 validate.py {argument}")).within(folder.path());
        assert_eq!(call.input("3 a\n1 2 3\n").run().status, status, "{argument}");
    }
}

#[test]
fn names_and_words_stay_text() {
    let fields = "class = { type = 'int', min = 0, max = 3 }\n\
        len = { of = ['\"', '\\n', '{x}'] }\n\
        source = { type = 'word', alphabet = '\"\\]^', max_length = 3 }";
    let folder = spec("input = ['class', 'len[class]', 'source']", fields);
    folder.edit("s.toml", "'t'", "\"a\\nraise SystemExit\"");
    assert!(compare(&folder, &mut random(4), vec![])[0] >= 3);
}

#[test]
fn a_grammar_is_refused_by_name() {
    kokodakh("emit logik validator").run().is(2, "", "cannot hold the grammar");
}
