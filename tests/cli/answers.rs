//! Outputs that are judged by a spec's `[answer]`.

use crate::command::*;

const COVER: &str = r#"title = "Cover"
[format]
input = ["n m", "edge[m]"]
edge = ["u v"]
[fields]
n = { type = "int", min = 2, max = 5 }
m = { type = "int", min = 1, max = 6 }
u = { type = "int", min = 1, max = "n" }
v = { type = "int", min = 1, max = "n" }
k = { type = "int" }
pick = { type = "int", min = 1, max = "n", distinct = true }
[answer]
format = ["k", "pick[k]"]
must = "all(e in 0..m - 1, any(p in pick, p == u[e] || p == v[e]))"
minimize = "k"
"#;
const EDGES: &str = "4 3\n1 2\n2 3\n4 1\n";

/// The status and all that `test` prints for one output.
fn judged(spec: &str, input: &str, answer: &str, output: impl AsRef<[u8]>) -> (i32, String) {
    let folder = Folder::new();
    folder.write("p.toml", spec).write("t/1.in", input).write("t/1.ans", answer);
    let outcome = folder.write("output", output).kokodakh("test p.toml t -- cat output").run();
    (outcome.status, outcome.stdout + &outcome.stderr)
}

#[track_caller]
fn assert_all(spec: &str, input: &str, answer: &str, outputs: &[(&str, i32, &str)]) {
    for &(output, status, message) in outputs {
        let (found, text) = judged(spec, input, answer, output);
        assert!(found == status && text.contains(message), "{output:.80}: {found}\n{text:.900}");
    }
}

/// A spec whose input is one number `n`.
fn of_n(rest: &str) -> String {
    format!("title = ''\nformat.input = ['n']\nfields.n = {{ type = 'int' }}\n{rest}")
}

#[test]
fn a_cover_is_judged_as_brute_force_judges_it() {
    let mut random = random(1);
    for _ in 0..60 {
        let edges: Vec<[u32; 2]> = (0..random.random_range(1..=5))
            .map(|_| [(); 2].map(|()| random.random_range(1..=4)))
            .collect();
        let nodes =
            |set: u32| (1..=4).filter(|node| set >> (node - 1) & 1 == 1).collect::<Vec<_>>();
        let covers =
            |pick: &[u32]| edges.iter().all(|ends| ends.iter().any(|it| pick.contains(it)));
        let best = (0..16).map(nodes).filter(|pick| covers(pick)).min_by_key(Vec::len).unwrap();
        let mut pick = nodes(random.random_range(0..16));
        pick.shuffle(&mut random);
        let input = format!("4 {}\n{}", edges.len(), edges.iter().map(line).collect::<String>());
        let print = |pick: &[u32]| format!("{}\n{}", pick.len(), line(pick));
        let (status, text) = judged(COVER, &input, &print(&best), print(&pick));
        assert_eq!(status, i32::from(!covers(&pick) || pick.len() > best.len()), "{input}{text}");
    }
}

#[test]
fn blanks_are_forgiven_and_nothing_else() {
    assert_all(
        COVER,
        EDGES,
        "2\n1 2\n",
        &[
            ("2 2 1", 0, "accepted"),
            ("\u{feff}\r\n 2 \t\r\n\n4\n\n2  \n\n", 0, "accepted"),
            ("2\n1 02\n", 1, "`02` must be written `2`"),
            ("2\n1 +2\n", 1, "`+2` must be written `2`"),
            ("2\n1 2.0\n", 1, "expected an integer for pick[1], found `2.0`"),
            ("2\n1\u{a0}2\n", 1, "a no-break space"),
            ("2\n1 1\n", 1, "`1` comes twice"),
            ("2\n1 5\n", 1, "on line 2 of the output, at column 3 (pick[1])"),
            ("2\n1 2\nok", 1, "data after the last case"),
            ("2\n1 2 3", 1, "data after the last case"),
        ],
    );
}

#[test]
fn a_hostile_output_is_a_wrong_answer() {
    let digits = "7".repeat(1_000_000);
    assert_all(
        COVER,
        EDGES,
        "2\n1 2\n",
        &[
            ("", 1, "the output is empty"),
            ("2\n1", 1, "the output ended"),
            ("1000000000000000000\n1 2", 1, "the output ended"),
            ("-1\n", 1, "cannot be negative"),
            (&digits, 1, "does not fit 64 bits"),
            ("2\n1 2\n\0", 1, "wrong answer"),
        ],
    );
    assert_eq!(judged(COVER, EDGES, "2\n1 2\n", b"\xff\xfe2\x00").0, 1);
    let grid = of_n(
        "fields.h.type = 'int'\nfields.w.type = 'int'\nfields.g.type = 'int'
        answer = { format = ['h w', 'g[h][w]'], must = 'g[n][0] == 1' }",
    );
    assert_all(
        &grid,
        "1\n",
        "2 1 0 1",
        &[
            ("1000000000000000000 0", 1, "with nothing in them"),
            ("4000000000 4000000000 1", 1, "the output ended"),
            ("1 1 1", 1, "an index is out of range"),
        ],
    );
}

#[test]
fn a_faulty_reference_gives_no_verdict() {
    assert_all(COVER, EDGES, "1\n1\n", &[("junk", 2, "the reference's answer breaks the spec")]);
    assert_all(COVER, EDGES, "2\n1 2\n3\n", &[("junk", 2, "data after the last case")]);
    assert_all(
        COVER,
        EDGES,
        "3\n1 2 3\n",
        &[
            ("2 1 2", 2, "beats the reference: k is 2, and the reference has 3"),
            ("2 1 1", 1, "comes twice"),
        ],
    );
    assert_all(COVER, "4 3\n1 2\n", "1\n1\n", &[("1 1", 2, "only a valid input has an answer")]);
}

#[test]
fn each_case_has_its_own_answer_within_the_frame() {
    let spec = "title = ''
        format = { input = ['step', 'case[until eof]'], case = ['n'] }
        fields.step.type = 'int'
        fields.n.type = 'int'
        fields.d = { type = 'int', min = 2, max = 'n - 1', must = 'n % d == 0 && d % step == 0' }
        answer = { format = ['d'], none = 'no way' }
        output = { before = 'Case #{case}: ', after = \"\\n\" }";
    let (input, answer) = ("2\n12\n7\n8\n", "Case #1: 2\nCase #2: no way\nCase #3: 2\n");
    assert_all(
        spec,
        input,
        answer,
        &[
            ("Case #1: 6 Case #2: no\nway Case #3: 4", 0, "accepted"),
            ("Case #1: 6 Case #2: no way Case #3: 6", 1, "column 37 (case 3, d)"),
            ("Case #1: 6 Case #2: no way Case #2: 4", 1, "expected `#3:`"),
            ("Case #1:6 Case #2: no way Case #3: 4", 1, "wrong answer"),
            ("Case #1: no way\n", 1, "the reference has a solution"),
            ("Case #1: 6 Case #2: NO WAY Case #3: 4", 1, "wrong answer"),
        ],
    );
    let lazy = answer.replace("#3: 2", "#3: no way");
    assert_all(spec, input, &lazy, &[(answer, 2, "prints `no way`, but the output is valid")]);
    let late_fault = answer.replace("#3: 2", "#3: 3");
    assert_all(spec, input, &late_fault, &[("junk", 2, "breaks the spec")]);
}

#[test]
fn words_grids_and_graphs_of_its_own() {
    let spec = of_n(
        "format.link = ['a b']
        fields.a = { type = 'int', min = 1, max = 'n' }
        fields.b = { type = 'int', min = 1, max = 'n' }
        fields.side = { of = ['left', 'right'] }
        fields.cell = { type = 'char', alphabet = 'xo' }
        lists.link = { graph = 'tree', ends = 'a b' }
        answer = { format = [\"'YES' side\", 'cell[1][n]', 'link[n - 1]'], same = 'side' }",
    );
    let answer = "YES left\nxox\n1 2\n2 3\n";
    assert_all(
        &spec,
        "3\n",
        answer,
        &[
            ("YES left oox 3 1 3 2", 0, "accepted"),
            ("YES right oox 3 1 3 2", 1, "side is `right`, and the reference has `left`"),
            ("YES left oox 3 1 1 3", 1, "cycle"),
            ("YES lef oox 3 1 3 2", 1, "must be written `left`"),
            ("YESleft oox 3 1 3 2", 1, "a space is missing"),
            ("YES left o o x 3 1 3 2", 1, "wrong answer"),
            ("yes LEFT OOX 3 1 3 2", 1, "wrong answer"),
        ],
    );
    assert_all(
        &(spec + "\njudge.ignore_case = true"),
        "3\n",
        answer,
        &[("yes LEFT OOX 3 1 3 2", 0, "accepted"), ("yes LEF OOX 3 1 3 2", 1, "must be written")],
    );
}

#[test]
fn decimals_are_held_to_the_tolerance() {
    let spec = of_n(
        "fields.x = { type = 'decimal', places = 9 }
        answer = { format = ['x'], maximize = 'x * n' }
        judge.tolerance = 1e-6",
    );
    assert_all(
        &spec,
        "2\n",
        "50",
        &[
            ("49.99996", 0, "accepted"),
            ("5.000004000000000000000001e1", 0, "accepted"),
            ("49.9999", 1, "x * n is 99.9998, and the reference has 100"),
            ("50.0001", 2, "beats the reference"),
            ("nan", 1, "wrong answer"),
            ("1e300", 1, "does not fit"),
        ],
    );
}

#[test]
fn a_comparison_beyond_128_bits_is_exact() {
    let spec =
        of_n("fields.x.type = 'int'\nanswer = { format = ['x'], must = 'x^100 % 101 == n' }");
    assert_all(&spec, "1\n", "1", &[("100", 0, "accepted"), ("202", 1, "is broken")]);
}

#[test]
fn stress_finds_and_shrinks_with_no_checker() {
    let folder = Folder::new();
    let spec = of_n("fields.a.type = 'int'\nfields.b.type = 'int'")
        .replace("type = 'int' }", "type = 'int', min = 0, max = 99 }");
    folder.write("p.toml", spec + "\nanswer = { format = ['a b'], must = 'a + b == n' }");
    folder
        .write("halves.sh", "read n; echo $((n / 2)) $((n / 2))")
        .write("all.sh", "read n; echo 0 $n");
    let outcome = folder.kokodakh("stress p.toml -- halves.sh").run();
    assert!(
        outcome.status == 1 && outcome.stdout.contains("n = 1, a = 0, b = 0"),
        "{}",
        outcome.stdout
    );
    assert_eq!(folder.kokodakh("stress p.toml --seconds 0.3 -- all.sh").run().status, 0);
    assert_eq!(
        folder.kokodakh("stress p.toml --exact --against halves.sh -- all.sh").run().status,
        1
    );
}

#[test]
fn an_answer_that_cannot_be_judged_is_refused() {
    for (old, new, message) in [
        ("minimize = \"k\"", "minimize = \"n\"", "names no field of the answer"),
        ("minimize = \"k\"", "minimize = \"k\"\nmaximize = \"k\"", "not both"),
        ("minimize = \"k\"", "minimize = \"k > 1\"", "expected a number"),
        ("minimize = \"k\"", "none = \" \"", "needs something to print"),
        ("\"pick[k]\"]", "\"pick[k]\", \"m\"]", "`m` is a field of both"),
        ("[\"k\", \"pick[k]\"]", "[\"k\"]", "`pick` is never read"),
        ("max = 5 }", "max = 5, limit = 'k > 0' }", "`k` is not a field"),
        ("distinct = true }", "sum = { max = 9, per = 'input' } }", "each answer is judged alone"),
        ("[answer]", "[lists]\nedgy.distinct = 'u v'\n[answer]", "`edgy` is not a repeated record"),
    ] {
        let folder = Folder::new();
        folder.write("p.toml", COVER).edit("p.toml", old, new);
        folder.kokodakh("show p.toml").run().says(2, message);
    }
}
