//! One contract for every kind of sampler, over seeded random specs, and the steering of `gen`.

use std::collections::HashSet;

use crate::command::*;

const ROW: &str = "format.input = ['n', 'a[n]']";
const PAIRS: &str = "format.input = ['n', 'r[n]']\nformat.r = ['a b']";

/// A format and the keys of `a` and `b`. `LOW`, `HIGH` and `K` stand for random numbers.
const KINDS: &[(&str, &str, &str)] = &[
    (ROW, "min = LOW, max = HIGH", ""),
    (ROW, "min = LOW, max = HIGH, distinct = true", ""),
    (ROW, "min = 1, max = 'n', distinct = true", ""),
    (ROW, "min = 1, permutation = true, limit = 'a != index + 1'", ""),
    (ROW, "min = LOW, max = HIGH, sorted = 'decreasing', must = 'a % K == 0'", ""),
    (ROW, "min = 1, max = 30, sorted = 'non-decreasing'", ""),
    (ROW, "min = 1, max = HIGH, sorted = 'increasing', sum = { max = 'n * n * K' }", ""),
    (ROW, "min = 1, max = HIGH, sorted = 'non-increasing', sum = { max = 'n * 50' }", ""),
    (ROW, "min = 1, max = HIGH, distinct = true, sum = { max = 'n * n' }", ""),
    (ROW, "min = LOW, max = HIGH, sum = { min = HIGH, max = HIGH }", ""),
    (ROW, "min = -K, max = 99, sum = { of = 'a == 0', min = K, max = K }", ""),
    (ROW, "min = LOW, max = HIGH, limit = 'abs(a - previous(a)) < K + 1'", ""),
    (ROW, "min = LOW, max = HIGH, limit = 'a >= previous(a) + K'", ""),
    (ROW, "min = LOW, max = HIGH, limit = 'a != previous(a) && a % K != 0'", ""),
    (ROW, "min = 0, max = 1e9, limit = 'index < 2 || a + a[index-2] >= 2 * a[index-1]'", ""),
    (ROW, "type = 'word', alphabet = 'ab', max_length = 12, distinct = true", ""),
    (ROW, "type = 'word', pattern = '[A-C]x*[0-9]+', max_length = 9, sorted = 'increasing'", ""),
    (ROW, "type = 'word', max_length = 9, distinct = true, sum = { max = 'n * 4' }", ""),
    (PAIRS, "min = 1, max = HIGH", "min = 'a + K', max = HIGH"),
    (PAIRS, "min = 1, max = HIGH", "min = 1, max = HIGH, limit = 'a * b <= HIGH'"),
    (PAIRS, "min = 1, max = HIGH, limit = 'a > previous(b)'", "min = 'a', max = HIGH"),
    (PAIRS, "min = 2, max = HIGH", "min = 2, max = 'a - 1', limit = 'a % b == 0'"),
    (PAIRS, "min = 1, max = 9000", "min = 1, max = 9000, limit = 'a * b % 9001 == K'"),
    (PAIRS, "min = 1, max = 20", "min = 'a + 1', max = 20 }\nlists.r = { distinct = 'a b'"),
    (PAIRS, "min = 1, max = 40", "min = 1, max = 40 }\nlists.r = { graph = 'simple', ends = 'a b'"),
];

fn spec((format, a, b): (&str, &str, &str), most: u64, random: &mut Random) -> String {
    let mut text =
        format!("title = ''\n{format}\nfields.n = {{ type = 'int', min = 1, max = {most} }}\n");
    for (name, keys) in [("a", a), ("b", b)].into_iter().filter(|(_, keys)| !keys.is_empty()) {
        let kind = if keys.starts_with("type") { "" } else { "type = 'int', " };
        text += &format!("fields.{name} = {{ {kind}{keys} }}\n");
    }
    text.replace("LOW", &random.random_range(-999..9).to_string())
        .replace("HIGH", &random.random_range(5000..5_000_000).to_string())
        .replace('K', &random.random_range(2..8).to_string())
}

#[test]
fn every_sampler_is_valid_repeatable_and_varied_at_the_limit() {
    let folder = Folder::new();
    let mut random = random(1);
    for (seed, &kind) in KINDS.iter().cycle().take(3 * KINDS.len()).enumerate() {
        let most = random.random_range(100..=190);
        let text = spec(kind, most, &mut random);
        folder.write("p.toml", &text);
        let generate =
            |size| folder.kokodakh(&format!("gen p.toml --seed {seed} --size {size}")).run();
        let largest = generate("max");
        assert!(largest.status == 0 && largest.stderr.is_empty(), "{text}{}", largest.stderr);
        assert_eq!(largest.stdout, generate("max").stdout, "{text}");
        let tokens: Vec<_> = largest.stdout.split_whitespace().collect();
        assert_eq!(tokens[0], most.to_string(), "{text}");
        assert!(tokens.iter().collect::<HashSet<_>>().len() > 6, "{text}{}", largest.stdout);
        for input in [largest.stdout, generate("small").success()] {
            folder.kokodakh("validate p.toml").input(input).run().says(0, "");
        }
    }
}

fn numbers(folder: &Folder, flags: &str) -> Vec<i64> {
    let text = folder.kokodakh(&format!("gen p.toml {flags}")).run().success();
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn with_spec(format: &str, n: &str, rest: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "p.toml",
        format!("title = ''\n{format}\nfields.n = {{ type = 'int', {n} }}\n{rest}"),
    );
    folder
}

#[test]
fn a_shortfall_is_named_with_its_cause() {
    let folder = with_spec(
        ROW,
        "min = 1, max = 500",
        "fields.a = { type = 'int', min = 1, max = 70, distinct = true }",
    );
    let outcome = folder.kokodakh("gen p.toml --size max").run();
    outcome.says(0, "n is 70, short of its maximum 500: the other constraints allow no more");

    let folder =
        with_spec(ROW, "min = 1, max = 1e12", "fields.a = { type = 'int', min = 0, max = 1 }");
    folder.kokodakh("gen p.toml --size max").run().says(0, "limit of 20000000 items");
    folder.kokodakh("gen p.toml --set n=1_000_000_000").run().is(3, "", "limit of 20000000");
}

#[test]
fn a_grid_falls_short_by_our_limit_only_if_its_own_is_higher() {
    let grid = |must: &str| {
        let rest = format!(
            "fields.m = {{ type = 'int', min = 1, max = 1e5, must = '{must}' }}
            fields.g = {{ type = 'char', alphabet = '.#' }}"
        );
        let folder = with_spec("format.input = ['n m', 'g[n][m]']", "min = 1, max = 1e5", &rest);
        folder.kokodakh("gen p.toml --size max").run()
    };
    assert_eq!(grid("n * m <= 1e5").stderr, "");
    grid("n * m <= 1e9").says(0, "limit of 20000000 items");
}

#[test]
fn a_rejection_never_shrinks_the_size() {
    let folder =
        with_spec(ROW, "min = 1, max = 50", "fields.a = { type = 'int', min = 0, max = 999 }");
    folder.write("rare.awk", "NR == 2 { exit $NF % 16 != 3 }");
    for seed in 1..6 {
        assert_eq!(
            numbers(&folder, &format!("--size max --seed {seed} --validator 'awk -f rare.awk'"))[0],
            50
        );
    }
}

#[test]
fn a_marker_can_fall_anywhere() {
    let marker = "fields.a = { type = 'int', min = -99, max = 99, sum = { of = 'a == 0', min = 1, max = 1 } }";
    let folder = with_spec(ROW, "min = 4, max = 4", marker);
    let place = |seed| numbers(&folder, &format!("--seed {seed}")).iter().position(|&a| a == 0);
    assert_eq!((1..40).map(place).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn sizes_and_ranges_are_kept() {
    let bounded = "fields.k = { type = 'int', min = 1, max = 'n' }";
    let folder = with_spec("format.input = ['n k']", "min = 1, max = 1e9", bounded);
    for seed in 1..10 {
        let n = |flags: &str| numbers(&folder, &format!("--seed {seed} {flags}"))[0];
        assert!(n("") <= 6 && n("--size large") >= 500_000_000);
        assert!((50..=90).contains(&n("--set n=50..90")));
    }
    folder.kokodakh("gen p.toml --set n=9..5").run().is(2, "", "rising range");
    folder.kokodakh("gen p.toml --shape path").run().is(2, "", "needs a graph");
}

#[test]
fn shapes_apply_to_parents_and_to_edges() {
    let parents = "fields.p = { type = 'int', min = 1, max = 'index + 1' }";
    let folder = with_spec("format.input = ['n', 'p[n - 1]']", "min = 7, max = 7", parents);
    assert_eq!(numbers(&folder, "--shape path"), [7, 1, 2, 3, 4, 5, 6]);
    assert_eq!(numbers(&folder, "--shape star"), [7, 1, 1, 1, 1, 1, 1]);
    assert_eq!(numbers(&folder, "--shape binary"), [7, 1, 1, 2, 2, 3, 3]);

    let tree = "fields.u = { type = 'int', min = 1, max = 'n' }\nfields.v = { type = 'int', min = 1, max = 'n' }\nlists.e = { graph = 'tree', ends = 'u v' }";
    let folder = with_spec(
        "format.input = ['n', 'e[n - 1]']\nformat.e = ['u v']",
        "min = 1, max = 99",
        tree,
    );
    for (shape, greatest_degree) in [("path", 2), ("star", 29)] {
        let ends = numbers(&folder, &format!("--shape {shape} --set n=30")).split_off(1);
        let degree = |node| ends.iter().filter(|&&end| end == node).count();
        assert_eq!((0..=30).map(degree).max(), Some(greatest_degree));
    }
}

/// A tree of up to 2000 nodes, whose subtask `s` has these `keys`.
fn tree_with_subtask(keys: &str) -> Folder {
    let rest = format!(
        "fields.u = {{ type = 'int', min = 1, max = 'n' }}
        fields.v = {{ type = 'int', min = 1, max = 'n' }}
        lists.e = {{ graph = 'tree', ends = 'u v' }}
        [subtasks.s]
        points = 1
        {keys}"
    );
    with_spec("format.input = ['n', 'e[n - 1]']\nformat.e = ['u v']", "min = 2, max = 2000", &rest)
}

#[test]
fn a_subtask_that_asks_for_a_regular_tree_gets_the_largest() {
    let degrees = "all(i in 1..n, count(x in u, x == i) + count(x in v, x == i) <= 2)";
    for (keys, greatest_degree) in [
        ("fields.v.limit = 'v == u + 1'", 2),
        ("fields.v.limit = 'u == v + 1'", 2),
        ("fields.v.limit = 'abs(u - v) == 1'", 2),
        ("fields.v.limit = ['u == index + 1', 'v == index + 2']", 2),
        ("fields.u.distinct = true\nfields.v.distinct = true", 2),
        (&format!("fields.v.limit = '{degrees}'"), 2),
        ("fields.v.limit = 'u == v / 2'", 3),
    ] {
        let flags = "--subtask s --size max";
        let ends = numbers(&tree_with_subtask(keys), flags).split_off(1);
        assert_eq!(ends.len(), 2 * 1999, "{keys}");
        let degree = |node| ends.iter().filter(|&&end| end == node).count();
        assert_eq!((1..=2000).map(degree).max(), Some(greatest_degree), "{keys}");
    }
    let folder = tree_with_subtask("fields.v.limit = 'v == u + 1'");
    assert_eq!(numbers(&folder, "--subtask s --set n=50")[0], 50);
}

#[test]
fn parents_with_one_child_each_make_the_longest_path() {
    for key in ["distinct = true", "limit = 'all(i in 1..n, count(x in p, x == i) <= 1)'"] {
        let parents = format!("fields.p = {{ type = 'int', min = 1, max = 'index + 1', {key} }}");
        let folder = with_spec("format.input = ['n', 'p[n - 1]']", "min = 2, max = 2000", &parents);
        assert_eq!(numbers(&folder, "--size max")[1..], Vec::from_iter(1..2000), "{key}");
    }
}

/// The 500 pairs of `bigint`s at the largest size.
fn big_pairs(a: &str, b: &str) -> Vec<[i128; 2]> {
    let fields =
        format!("fields.a = {{ type = 'bigint', {a} }}\nfields.b = {{ type = 'bigint', {b} }}");
    let outcome =
        with_spec(PAIRS, "min = 1, max = 500", &fields).kokodakh("gen p.toml --size max").run();
    let values: Vec<i128> =
        outcome.stdout.split_whitespace().map(|token| token.parse().unwrap()).collect();
    assert_eq!(values.first(), Some(&500), "{a}; {b}: {}", outcome.stderr);
    values[1..].chunks(2).map(|pair| [pair[0], pair[1]]).collect()
}

#[test]
fn bigints_spread_over_their_range() {
    let wide = "min = 1, max = '10^30'";
    let narrow = "min = '10^25', max = '10^25 + 10^9'";
    for (a, b) in [
        ("min = '10^20', max = '2 * 10^20'", "min = '-3 * 10^20', max = '-2 * 10^20'"),
        (narrow, narrow),
        (wide, "min = 'a', max = '10^30'"),
        (wide, "max = '10^30', limit = 'a < b'"),
        (wide, "limit = '0 <= b - a <= 1000'"),
        (wide, "min = 0, limit = 'a + b == 10^30'"),
    ] {
        let pairs = big_pairs(a, b);
        for side in 0..2 {
            let different: HashSet<_> = pairs.iter().map(|pair| pair[side]).collect();
            assert!(different.len() > 400, "{a}; {b}: {} values", different.len());
        }
    }
}
