//! Folds in loops and `distinct` over expressions, in `validate` and in the emitted validator.

use std::collections::HashSet;

use crate::command::*;
use crate::emitted_validators::verdicts;
use crate::language::{is_valid, spec};

/// The lists of an input, but for the one with the expected values.
struct FoldLists {
    u: Vec<i64>,
    v: Vec<i64>,
    p: Vec<i64>,
}

impl FoldLists {
    fn count(&self, holds: impl Fn(usize) -> bool) -> i64 {
        (0..self.u.len()).filter(|&e| holds(e)).count() as i64
    }

    fn any(&self, holds: impl Fn(usize) -> bool) -> i64 {
        self.count(holds).min(1)
    }

    fn joins(&self, e: usize, a: i64, b: i64) -> bool {
        [(a, b), (b, a)].contains(&(self.u[e], self.v[e]))
    }

    /// The words `s` and `t` spell the values of `u` and `p`.
    fn input(&self, expected: &[i64]) -> String {
        let record = |i: usize| {
            let (u, v, p) = (self.u[i], self.v[i], self.p[i]);
            format!("{u} {v} {p} w{u} w{p} {}\n", expected[i])
        };
        format!("{}\n{}", self.u.len(), String::from_iter((0..self.u.len()).map(record)))
    }
}

/// A fold, and its value for the record at a position.
type FoldModel = (&'static str, fn(&FoldLists, usize) -> i64);

const FOLDS: &[FoldModel] = &[
    ("if(any(x in p, x == u || x == v), 1, 0)", |l, i| {
        l.any(|j| l.p[j] == l.u[i] || l.p[j] == l.v[i])
    }),
    ("count(x in p, x == u || x == v)", |l, i| l.count(|j| l.p[j] == l.u[i] || l.p[j] == l.v[i])),
    ("count(e in 0..n - 1, u[e] == u || v[e] == v || p[e] == 1)", |l, i| {
        l.count(|e| l.u[e] == l.u[i] || l.v[e] == l.v[i] || l.p[e] == 1)
    }),
    ("if(any(e in 0..n - 1, u[e] == p && v[e] == u || u[e] == u && v[e] == p), 1, 0)", |l, i| {
        l.any(|e| l.joins(e, l.p[i], l.u[i]))
    }),
    ("if(any(e in 0..n - 1, p[e] <= v && u[e] + v[e] == p + 1), 1, 0)", |l, i| {
        l.any(|e| l.p[e] <= l.v[i] && l.u[e] + l.v[e] == l.p[i] + 1)
    }),
    ("if(all(e in 0..n - 1, u[e] != p || v[e] != v), 0, 1)", |l, i| {
        l.any(|e| l.u[e] == l.p[i] && l.v[e] == l.v[i])
    }),
    ("sum(e in 0..n - 1, if(u[e] == p && v[e] == v, p[e], 0))", |l, i| {
        (0..l.u.len()).filter(|&e| l.u[e] == l.p[i] && l.v[e] == l.v[i]).map(|e| l.p[e]).sum()
    }),
    ("min(e in 0..n - 1, if(u[e] == p, v[e], 3))", |l, i| {
        (0..l.u.len()).map(|e| if l.u[e] == l.p[i] { l.v[e] } else { 3 }).min().unwrap()
    }),
    ("count(e in 0..n - 1, s[e] == t)", |l, i| l.count(|e| l.u[e] == l.p[i])),
    ("count(e in 0..n, e < n && u[e] == p)", |l, i| l.count(|e| l.u[e] == l.p[i])),
    ("count(e in index + 1..n - 1, u[e] == p)", |l, i| l.count(|e| e > i && l.u[e] == l.p[i])),
    ("count(j in 0..index - 1, u[j] == u)", |l, i| l.count(|j| j < i && l.u[j] == l.u[i])),
    ("sum(j in 0..index - 1, u[j] * v[j])", |l, i| (0..i).map(|j| l.u[j] * l.v[j]).sum()),
    ("max(j in 0..index, u[j] + j % 5)", |l, i| {
        (0..=i).map(|j| l.u[j] + j as i64 % 5).max().unwrap()
    }),
    ("sum(k in 0..index, min(j in 0..k, u[j]))", |l, i| {
        (0..=i).map(|k| l.u[..=k].iter().min().unwrap()).sum()
    }),
    ("count(x in u, any(y in p, y == x + 1)) + 0 * index", |l, _| {
        l.count(|j| l.p.contains(&(l.u[j] + 1)))
    }),
];

fn list_spec(rule: &str) -> Folder {
    let fields = "n.type = 'int'\nu.type = 'int'\nv.type = 'int'\np.type = 'int'\n\
        s.type = 'word'\nt.type = 'word'";
    let format = "input = ['n', 'item[n]']\nitem = ['u v p s t r']";
    spec(format, &format!("{fields}\nr = {{ type = 'int', {rule} }}"))
}

#[track_caller]
fn assert_verdicts(folder: &Folder, inputs: &[String], expected: &[bool]) {
    assert_eq!(is_valid(folder, inputs), expected, "{}", folder.read("s.toml"));
    assert_eq!(verdicts(folder, inputs.len()), expected, "{}", folder.read("s.toml"));
}

#[test]
fn a_fold_in_a_loop_has_the_value_of_a_naive_model() {
    let mut random = random(1);
    for (fold, model) in FOLDS {
        let mut inputs = vec![];
        for (length, most) in [(1, 2), (5, 2), (40, 1), (40, 3), (60, 8), (60, 50)] {
            let mut list = || Vec::from_iter((0..length).map(|_| random.random_range(1..=most)));
            let lists = FoldLists { u: list(), v: list(), p: list() };
            let mut values = Vec::from_iter((0..length).map(|at| model(&lists, at)));
            inputs.push(lists.input(&values));
            values[random.random_range(0..length)] += 1;
            inputs.push(lists.input(&values));
        }
        let expected = [true, false].repeat(inputs.len() / 2);
        assert_verdicts(&list_spec(&format!("must = 'r == {fold}'")), &inputs, &expected);
        if fold.contains("0..index") {
            let bounds = format!("min = '{fold}', max = '{fold}'");
            assert_verdicts(&list_spec(&bounds), &inputs, &expected);
        }
    }
}

/// Run anew for each record, each of these folds would take more than the limit of steps.
#[test]
fn a_long_list_with_many_equal_keys_stays_within_the_limit_of_steps() {
    let length = 30_000;
    let star = FoldLists {
        u: vec![1; length],
        v: Vec::from_iter(2..length as i64 + 2),
        p: vec![1; length],
    };
    // A range whose start moves is run anew over all its matches.
    let folds = FOLDS.iter().filter(|(fold, _)| !fold.contains("index + 1.."));
    let rules = Vec::from_iter(folds.map(|(fold, _)| format!("'{fold} >= r'")));
    let bound = "max = 'sum(j in 0..index, u[j])'";
    let folder = list_spec(&format!("{bound}, must = [{}]", rules.join(", ")));
    folder.kokodakh("validate s.toml").input(star.input(&vec![0; length])).run().success();
}

#[test]
fn an_index_hides_no_subscript_that_is_out_of_range() {
    let lists = FoldLists { u: Vec::from_iter(1..=40), v: vec![1; 40], p: vec![1; 40] };
    let inputs = [lists.input(&[0; 40])];
    for (condition, holds) in [
        ("any(e in 0..n, u[e] == u)", true),
        ("any(e in 0..n, u[e] == u + 1) || r == 0", false),
        ("count(e in 0..n - 1, u[e] == u && v[e + index / 39] > 0) >= 0", false),
        ("count(e in 0..n - 1, u[e] == u - 1 && v[e + index / 39] > 0) >= 0", true),
        ("count(e in 0..n - 1, v[e + index / 39] > 0 && u[e] == u - 1) >= 0", false),
        ("count(e in 0..n - 1, u[e] == p[index + 1]) >= 0", false),
        ("count(e in 0..38 - index, u[e] == p[index + 1]) >= 0", true),
        ("min(e in 0..38 - index, if(u[e] == u, 0, 1)) >= 0", false),
    ] {
        assert_verdicts(&list_spec(&format!("must = '{condition}'")), &inputs, &[holds]);
    }
}

fn edge_spec(distinct: &str) -> Folder {
    let fields = "m = { type = 'int', min = 1, max = 40 }\n\
        u = { type = 'int', min = 1, max = 30 }\nv = { type = 'int', min = 1, max = 30 }\n\
        s = { type = 'word', alphabet = 'ab', max_length = 2 }";
    let format = "input = ['m', 'edge[m]']\nedge = ['u v s']";
    spec(format, &format!("{fields}\n[lists]\nedge.distinct = '{distinct}'"))
}

#[test]
fn distinct_over_expressions_agrees_with_a_set() {
    type KeyModel = fn(i64, i64, &str) -> String;
    let models: [(&str, KeyModel); 4] = [
        ("u + v", |u, v, _| format!("{}", u + v)),
        ("min(u, v), max(u, v)", |u, v, _| format!("{} {}", u.min(v), u.max(v))),
        ("s, u / 2", |u, _, s| format!("{s} {}", u / 2)),
        ("s[0], v - length(s)", |_, v, s| format!("{} {}", &s[..1], v - s.len() as i64)),
    ];
    let mut random = random(2);
    for (distinct, model) in models {
        let folder = edge_spec(distinct);
        let mut inputs = vec![];
        let mut expected = vec![];
        for length in (1..=12).cycle().take(60) {
            let mut keys = HashSet::new();
            let mut input = format!("{length}\n");
            for _ in 0..length {
                let [u, v] = [(); 2].map(|()| random.random_range(1..=8));
                let s = ["a", "b", "ab"].choose(&mut random).unwrap();
                keys.insert(model(u, v, s));
                input += &format!("{u} {v} {s}\n");
            }
            inputs.push(input);
            expected.push(keys.len() == length);
        }
        assert!(expected.contains(&true) && expected.contains(&false));
        let made = folder.kokodakh("gen s.toml --size max").run().success();
        assert!(made.starts_with("40\n"), "{distinct}: {made}");
        inputs.push(made.to_string());
        expected.push(true);
        assert_verdicts(&folder, &inputs, &expected);
    }
}

#[test]
fn distinct_over_expressions_is_named_in_messages_and_descriptions() {
    let input = "3\n1 4 a\n2 2 a\n4 1 b\n";
    let validate = |distinct| edge_spec(distinct).kokodakh("validate s.toml").input(input).run();
    validate("u + v").says(1, "u + v is `5` in both edge 1 and edge 3, but must be distinct");
    validate("min(u, v), max(u, v)").says(1, "is `1, 4` in both edge 1 and edge 3");
    validate("6 / (u - v)").says(1, "`6 / (u - v)` has no value here");
    validate("m + 1").says(2, "this names no single value of each `edge`");
    validate("u - previous(u)").says(2, "takes neither a fold nor `previous`");
    validate("u + v, w").says(2, "`w` is not a field");
    let folder = edge_spec("u + v");
    assert!(folder.kokodakh("show s.toml").run().success().contains("no two agree in u + v"));
    let statement = folder.kokodakh("emit s.toml statement").run().success();
    assert!(statement.contains("All $u_{i} + v_{i}$ are distinct."), "{statement}");
}

#[test]
fn a_keyword_may_come_again_in_distinct_over_expressions() {
    let fields = "u = { type = 'int', or = ['-'] }\n[lists]\nitem.distinct = 'u / 2'";
    let folder = spec("input = ['item[4]']\nitem = ['u']", fields);
    let inputs = ["-\n1\n-\n2\n", "-\n3\n-\n2\n"].map(String::from);
    assert_verdicts(&folder, &inputs, &[true, false]);
}
