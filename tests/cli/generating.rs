//! `gen` and `validate`, each against the other.

use std::collections::BTreeSet;

use crate::command::*;
use crate::ordinary_files::harmless_variants;
use crate::snapshots::snapshots;

fn generate(spec: &str, flags: &str) -> String {
    let outcome = kokodakh(&format!("gen {spec} {flags}")).run();
    // The contests' numbers of cases have no practical limit, which the largest size cannot reach.
    let may_fall_short = flags.contains("--size max") && !outcome.stderr.is_empty();
    outcome.says(0, if may_fall_short { "short of its maximum" } else { "" });
    outcome.stdout
}

/// The inputs of the first seeds, and their answers.
fn many(spec: &str, size: &str, seeds: u64) -> (String, String) {
    let both = |input: String| {
        (input.clone(), kokodakh(&format!("run {spec}")).input(input).run().success())
    };
    (1..=seeds).map(|seed| both(generate(spec, &format!("--size {size} --seed {seed}")))).unzip()
}

fn own(format: &str, fields: &str) -> Folder {
    let folder = Folder::new();
    folder.write("s.toml", format!("title = 't'\n[format]\n{format}\n[fields]\n{fields}\n"));
    folder
}

#[test]
fn what_is_generated_is_valid_and_prints_back_the_same() {
    for (_, spec) in all_formats() {
        for flags in (1..=6)
            .flat_map(|seed| ["small", "medium"].map(|size| format!("--size {size} --seed {seed}")))
            .chain(["--size max".into()])
        {
            let input = generate(&spec, &flags);
            kokodakh(&format!("validate {spec} --fix")).input(&input).run().is(0, &input, "");
        }
    }
}

#[test]
fn a_seed_gives_the_same_bytes() {
    let formats = all_formats().into_iter().chain([("knights".into(), "knights".into())]);
    snapshots(formats.map(|(name, spec)| {
        (format!("gen__{name}"), kokodakh(&format!("gen {spec} --seed 5")).run().transcript())
    }));
}

#[test]
fn what_run_forgives_validate_rejects_and_fix_mends() {
    for (_, spec) in all_formats() {
        let clean = generate(&spec, "--seed 2");
        kokodakh(&format!("validate {spec} --kattis")).input(&clean).run().is(42, "", "");
        for variant in harmless_variants(&clean) {
            kokodakh(&format!("validate {spec} --kattis"))
                .input(&variant)
                .run()
                .is(43, "", "error");
            kokodakh(&format!("validate {spec} --fix")).input(&variant).run().is(0, &clean, "");
        }
    }
}

#[test]
fn only_two_official_samples_break_their_limits() {
    let is_invalid = |spec: &String| {
        kokodakh(&format!("validate {spec}")).input(&samples(spec)[0].0).run().status != 0
    };
    assert_eq!(
        specs().into_iter().filter(is_invalid).collect::<Vec<_>>(),
        ["mocneni", "patnactka"]
    );
}

#[test]
fn max_reaches_the_limits() {
    for spec in contest_specs() {
        let folder = Folder::new();
        folder
            .write("max.in", generate(&spec, "--size max"))
            .write("small.in", generate(&spec, ""));
        let report = folder.kokodakh(&format!("validate {spec} max.in small.in")).run().success();
        // These maxima are 2^31 - 1, or belong to values that the problem itself chooses.
        let is_excused = |line: &&str| {
            ["Z =", "a =", "b =", "day =", "T = R", "length of line", "length of block"]
                .iter()
                .any(|name| line.contains(name))
        };
        assert_eq!(
            report.lines().filter(|line| line.ends_with("(max)")).find(|line| !is_excused(line)),
            None,
            "{spec}"
        );
    }
}

#[test]
fn inputs_are_worth_solving() {
    let forms = [
        " + ",
        "je poctivec",
        "je lhar",
        "\".",
        "opravdu tak",
        "neni to pravda",
        "a zaroven",
        "nebo",
    ]
    .map(String::from);
    let counts = ["Poctivcu", "Lharu"]
        .into_iter()
        .flat_map(|group| ["mene", "vice", "alespon"].map(|words| format!("{group} je {words}")));
    let (games, verdicts) = many("logik", "small", 200);
    assert_eq!(forms.into_iter().chain(counts).find(|form| !games.contains(form)), None);
    assert_eq!(
        [" je lhar.", "Neda se", " prohral.", "Prohral nektery", "Pravidla"]
            .iter()
            .find(|&verdict| !verdicts.contains(verdict)),
        None
    );

    let moves = many("patnactka", "medium", 5).1;
    assert!(
        moves.matches("presunut").count() > 2 * moves.matches("Neplatny").count()
            && moves.contains("Neplatny")
    );
    let decks = many("quorf", "medium", 10).1;
    assert!(decks.matches("Hrac").count() > 3 && decks.matches("Spatne").count() > 3);
    let dates = many("february29", "medium", 10).0;
    let leap_ends: BTreeSet<_> = dates
        .lines()
        .filter(|line| line.contains(','))
        .enumerate()
        .filter(|(_, date)| date.starts_with("February 29"))
        .map(|(at, _)| at % 2)
        .collect();
    assert_eq!(leap_ends.len(), 2);
    let search = generate("osmismerka", "--set Z=1 --set R=30 --set S=30 --set K=40");
    assert!(kokodakh("run osmismerka").input(search).run().success().len() < 850);
}

#[test]
fn a_users_form_is_generated() {
    let folder = crate::grammars::extended(
        "same | ",
        r#"same = { player ~ " jako " ~ player }"#,
        "[same]\ntakes = 'h: player, f: player'\ntrue_if = 'honest(h) == honest(f)'",
    );
    assert!(folder.kokodakh("gen specs/logik.toml --set M=40").run().success().contains(" jako "));
}

/// Luck would meet none of these.
#[test]
fn constraints_are_met_by_construction() {
    let int = |rest: &str| format!("{{ type = 'int', {rest} }}");
    let (any, node) = (
        int("min = -9223372036854775808, max = 9223372036854775807"),
        int("min = 0, max = 'n - 1'"),
    );
    let graph = |kind: &str, n: &str, m: &str, v: &str| {
        format!(
            "n = {}\nm = {}\nu = {node}\nv = {v}\n[lists]\ne = {{ graph = '{kind}', ends = 'u v' }}",
            int(n),
            int(m)
        )
    };
    let edges = "input = ['n m', 'e[m]']\ne = ['u v']";
    for (format, fields) in [
        (
            "input = ['a b c']",
            format!("a = {any}\nb = {any}\nc = {}", int("must = 'a + b + c == 12345678901234567'")),
        ),
        (
            "input = ['x']",
            format!("x = {}", int("min = 0, must = 'x % 1000000007 == 5 && x > 10^15'")),
        ),
        (
            "input = ['n k']",
            format!("n = {}\nk = {}", int("min = 1, max = 1e9"), int("min = 999999999, max = 'n'")),
        ),
        (
            "input = ['n m', 'a[n][m]']",
            format!(
                "n = {0}\nm = {1}\na = {any}",
                int("min = 1, max = 1e5"),
                int("min = 1, max = 1e5, limit = 'n * m <= 1000'")
            ),
        ),
        (
            "input = ['n', 'a[n]']",
            format!(
                "n = {}\na = {}",
                int("min = 900, max = 5000"),
                int("min = 1, max = 1000, distinct = true")
            ),
        ),
        (
            "input = ['n', 'a[n]']",
            format!(
                "n = {}\na = {}",
                int("min = 90, max = 100"),
                int("min = 1, max = 100, must = 'a > previous(a)'")
            ),
        ),
        (
            "input = ['n s', 'a[n]']",
            format!(
                "n = {}\ns = {}\na = {}",
                int("min = 1, max = 99"),
                int("min = 5000, max = 1e6"),
                int("min = 1, max = 1e6, sum = { min = 's', max = 's' }")
            ),
        ),
        (
            "input = ['T', 'case[T]']\ncase = ['n m', 'g[n][m]']",
            format!(
                "T = {}\nn = {}\nm = {}\ng = {{ type = 'char', alphabet = '.#' }}",
                int("min = 1, max = 1e4"),
                int("min = 2, max = 1000"),
                int("min = 2, max = 1000, sum = { of = 'n * m', max = 2000 }")
            ),
        ),
        (
            "input = ['T', 'case[T]']\ncase = ['s[2]']",
            format!(
                "T = {}\ns = {{ type = 'word', pattern = '(ab|c)+x[0-9]{{3}}', max_length = 50, sum = {{ max = 300, per = 'input' }} }}",
                int("min = 1, max = 20")
            ),
        ),
        (
            "input = ['p[36]']\np = ['x y']",
            format!(
                "x = {0}\ny = {0}\n[lists]\np = {{ distinct = 'x y' }}",
                int("min = 1, max = 6")
            ),
        ),
        (
            "input = ['w[200]']",
            "w = { type = 'word', alphabet = 'ab', max_length = 9, sorted = 'increasing' }".into(),
        ),
        (
            "input = ['p[1.. until 0 0]']\np = ['x y']",
            format!("x = {0}\ny = {0}", int("min = 0, max = 1")),
        ),
        (
            "input = ['x[30]']",
            "x = { type = 'decimal', places = 3, min = -0.01, max = 0.019, sorted = 'decreasing' }"
                .into(),
        ),
        ("input = ['n', 'd[n][n]']", format!("n = {}\nd = {}", int("min = 5, max = 30"), int("min = 0, max = 1e9, must = 'd == d[index % n][index / n]'"))),
        ("input = ['s[5000]']\ns = ['l r']", format!("l = {}\nr = {}", int("min = 1, max = 1e6, must = 'l > previous(r)'"), int("min = 'l', max = 1e6"))),
        ("input = ['w[3000]']", "w = { type = 'word', alphabet = 'a-z', distinct = true, sum = { max = 30000 } }".into()),
        ("input = ['g[9][9]']", "g = { type = 'char', alphabet = '.#S', sum = { of = 'g == \"S\"', min = 1, max = 1 } }".into()),
        (edges, graph("simple connected", "min = 1, max = 40", "min = 700, max = 1e5", &node)),
        (edges, graph("acyclic", "min = 1, max = 1e9", "min = 5, max = 500", &node)),
        (edges, graph("directed simple", "min = 2, max = 9", "min = 60, max = 100", &node)),
        (
            edges,
            graph("tree", "min = 1, max = 300", "min = 0", &int("min = 'u + 1', max = 'n - 1'")),
        ),
    ] {
        let folder = own(format, &fields);
        for flags in (1..=4).flat_map(|seed| {
            ["small", "medium", "max"].map(|size| format!("--size {size} --seed {seed}"))
        }) {
            let outcome = folder.kokodakh(&format!("gen s.toml {flags}")).run();
            assert_eq!(outcome.status, 0, "{fields}\n{flags}\n{}", outcome.stderr);
            folder.kokodakh("validate s.toml").input(outcome.stdout).run().success();
        }
    }
}

#[test]
fn what_cannot_be_met_is_an_error() {
    let impossible =
        own("input = ['a[5]']", "a = { type = 'int', min = 1, max = 4, distinct = true }");
    impossible.kokodakh("gen s.toml").run().is(2, "", "cannot meet the constraints");
    own("input = ['x']", "x = { type = 'int', must = 'x * x == 2' }")
        .kokodakh("gen s.toml")
        .run()
        .is(2, "", "no value of `x` fits");
    kokodakh("gen jack --set R=1001").run().is(2, "", "cannot meet the constraints");
    kokodakh("gen jack --set twon=1").run().is(2, "", "did you mean `town`?");
}

#[test]
fn set_fixes_fields_and_what_depends_on_them() {
    let input = generate("kaleidoskop", "--set M=7 --set X=4");
    let cases = json_lines(&kokodakh("read kaleidoskop").input(input).run().success());
    assert!(!cases.is_empty());
    for case in cases {
        assert!(
            case["matrix"]
                .as_array()
                .unwrap()
                .iter()
                .map(|matrix| &matrix["M"])
                .eq([7; 4].map(serde_json::Value::from).iter())
        );
    }
    assert_eq!(generate("patnactka", "--set Z=1 --set R=2 --set move=50").lines().count(), 55);
}

#[test]
fn trees_and_sums_take_many_shapes() {
    let (spec, mut shapes, mut case_counts) =
        ("specs/examples/diameter.toml", BTreeSet::new(), BTreeSet::new());
    for seed in 1..=30 {
        let tree = generate(spec, &format!("--set T=1 --set n=50 --seed {seed}"));
        let nodes: Vec<_> = tree.split_whitespace().skip(2).collect();
        shapes.insert(
            nodes
                .iter()
                .map(|node| nodes.iter().filter(|other| *other == node).count())
                .max()
                .unwrap(),
        );
    }
    assert!(shapes.contains(&2) && shapes.contains(&49) && shapes.len() > 4, "{shapes:?}");
    let folder = own(
        "input = ['T', 'case[T]']\ncase = ['n', 'a[n]']",
        "T = { type = 'int', min = 1, max = 100 }\nn = { type = 'int', min = 1, max = 500, sum = { max = 500 } }\na = { type = 'int' }",
    );
    for seed in 1..=12 {
        case_counts.insert(
            folder
                .kokodakh(&format!("gen s.toml --size max --seed {seed}"))
                .run()
                .success()
                .lines()
                .next()
                .unwrap()
                .to_owned(),
        );
    }
    assert!(case_counts.contains("1") && case_counts.contains("100"));
}

#[test]
fn completions_know_commands_and_specs() {
    for shell in ["bash", "zsh"] {
        let script = kokodakh(&format!("completions {shell}")).run().success();
        assert!(
            ["stress", "--against", "kaleidoskop"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}
