//! Rules on all pairs of records are met record by record, at any size.

use std::collections::HashSet;

use crate::command::*;
use crate::language::spec;

const BY_ITEM: &str = "all(j in 0..index - 1, (x - x[j])^2 + (y - y[j])^2 > (r + r[j])^2)";
const CLASH: &str = "(x[i] - x[j])^2 + (y[i] - y[j])^2 <= (r[i] + r[j])^2";

/// `order` is that of the fields, and the `rule` is on the last.
fn discs(order: &str, most: usize, [side, radius]: [&str; 2], rule: &str) -> Folder {
    let mut fields = format!("n = {{ type = 'int', min = 1, max = {most} }}\n");
    for name in order.split(' ') {
        let max = if name == "r" { radius } else { side };
        let limit = if order.ends_with(name) { format!(", limit = '{rule}'") } else { "".into() };
        fields += &format!("{name} = {{ type = 'int', min = 1, max = {max}{limit} }}\n");
    }
    spec(&format!("input = ['n', 'disc[n]']\ndisc = ['{order}']"), &fields)
}

fn rules() -> [String; 3] {
    [
        BY_ITEM.into(),
        format!("all(i in 0..n - 1, all(j in 0..n - 1, i == j || !({CLASH})))"),
        format!("all(i in 0..n - 1, all(j in i + 1..n - 1, !({CLASH})))"),
    ]
}

fn generate(folder: &Folder, flags: &str) -> Vec<Vec<i64>> {
    let made = folder.kokodakh(&format!("gen s.toml {flags}")).run();
    assert_eq!((made.status, &*made.stderr), (0, ""), "{}", folder.read("s.toml"));
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    made.stdout.lines().skip(1).map(numbers).collect()
}

#[test]
fn discs_reach_their_number_and_vary() {
    for rule in rules() {
        for (order, [x, y, r]) in [("x y r", [0, 1, 2]), ("r x y", [1, 2, 0])] {
            for limits in [["1e9", "1e9"], ["10000", "1e9"]] {
                let discs = generate(&discs(order, 300, limits, &rule), "--size max");
                assert_eq!(discs.len(), 300);
                assert!(discs.iter().map(|it| it[r]).collect::<HashSet<_>>().len() > 10, "{rule}");
                for (at, a) in discs.iter().enumerate() {
                    let is_apart = |b: &Vec<i64>| {
                        (a[x] - b[x]).pow(2) + (a[y] - b[y]).pow(2) > (a[r] + b[r]).pow(2)
                    };
                    assert!(discs[..at].iter().all(is_apart));
                }
            }
        }
    }
}

#[test]
fn small_inputs_have_every_number_of_discs() {
    for rule in rules() {
        let folder = discs("x y r", 4, ["1e9", "1e9"], &rule);
        let counts = (1..=30).map(|seed| generate(&folder, &format!("--seed {seed}")).len());
        assert_eq!(counts.collect::<HashSet<_>>(), HashSet::from([1, 2, 3, 4]));
    }
}

#[test]
fn intervals_reach_their_number() {
    let fields = "n = { type = 'int', min = 1, max = 400 }\nl = { type = 'int', min = 1, max = 1e6 }\n\
        r = { type = 'int', min = 'l', max = 1e6, limit = 'all(j in 0..index - 1, r < l[j] || l > r[j])' }";
    let folder = spec("input = ['n', 'span[n]']\nspan = ['l r']", fields);
    let mut intervals = generate(&folder, "--size max");
    intervals.sort_unstable();
    assert_eq!(intervals.len(), 400);
    assert!(intervals.is_sorted_by(|a, b| a[1] < b[0]));
}
