//! Inputs whose values are related come to `stress` within a few hundred inputs, on every seed.

use crate::command::*;

const SEEDS: u64 = 3;
/// How many inputs a search may take.
const PATIENCE: usize = 2000;

const LIST: &str = "format.input = ['n', 'a[n]']\nfields.n = { type = 'int', min = 1, max = 3000 }
fields.a = { type = 'int', min = 1, max = 1e9 }";

/// Counts the points within a radius of a centre. Its arguments name the layout and the comparison.
const DISCS: &str = r#"
#include <math.h>
#include <stdio.h>
#include <string.h>

static long long next(void) {
    long long value = 0;
    return scanf("%lld", &value) == 1 ? value : 0;
}

static int is_within(const char *way, long long dx, long long dy, long long r) {
    if (!strcmp(way, "double")) return sqrt((double)dx * dx + (double)dy * dy) <= r;
    if (!strcmp(way, "strict")) return r < 1000000 ? dx * dx + dy * dy <= r * r : dx * dx + dy * dy < r * r;
    return dx * dx + dy * dy <= r * r;
}

int main(int count, char **words) {
    long long x = next(), y = next(), inside = 0;
    if (!strcmp(words[1], "pair")) {
        long long dx = next() - x, dy = next() - y;
        inside = is_within(words[2], dx, dy, next());
    } else {
        for (long long r = next(), n = next(); n > 0; n--) {
            long long dx = next() - x, dy = next() - y;
            inside += is_within(words[2], dx, dy, r);
        }
    }
    printf("%lld\n", inside);
}
"#;

fn with_spec(spec: &str) -> Folder {
    let folder = Folder::new();
    folder.write("p.toml", format!("title = ''\n{spec}"));
    folder
}

fn ints(names: &str, min: &str, max: &str) -> String {
    let field = |name| format!("\nfields.{name} = {{ type = 'int', min = {min}, max = {max} }}");
    names.split(' ').map(field).collect()
}

/// Asserts that each seed's search finds a failure of the `programs` in time.
fn assert_caught(folder: &Folder, programs: &str) {
    let inputs_taken = |seed| {
        let flags = format!("--seed {seed} --seconds 120 --time-limit 60 --shrink-seconds 0.001");
        let outcome = folder.kokodakh(&format!("stress p.toml {flags} {programs}")).run();
        outcome.says(1, "fails");
        let (_, rest) = outcome.stderr.split_once("Input ").unwrap();
        rest.split(' ').next().unwrap().parse().unwrap()
    };
    let taken: Vec<usize> = (1..=SEEDS).map(inputs_taken).collect();
    println!("{programs} took {taken:?} inputs");
    assert!(taken.iter().all(|&inputs| inputs <= PATIENCE), "{programs} took {taken:?} inputs");
}

/// Asserts that an input comes on which the awk `script` sets `found`.
fn assert_comes(spec: &str, script: &str) {
    let folder = with_spec(spec);
    folder.write("bug.awk", format!("{script}\nEND {{ exit found }}"));
    assert_caught(&folder, "-- awk -f bug.awk");
}

#[test]
fn each_field_picks_its_own_scale() {
    let script = "{ for (i = 1; i <= 6; i++) { tiny += $i <= 2; middle += $i > 100 && $i < 1e8 }
        found = tiny == 4 && middle == 2 }";
    assert_comes(
        &format!("format.input = ['a b c d e f']{}", ints("a b c d e f", "0", "1e9")),
        script,
    );
    assert_comes(&format!("format.input = ['a[6]']{}", ints("a", "0", "1e9")), script);
}

#[test]
fn a_block_of_large_values_repeats() {
    let script = "NF == 6 && $1 == $4 && $2 == $5 && $3 == $6 {
        found = $1 != $2 && $2 != $3 && $1 != $3 && $1 > 1e6 && $2 > 1e6 && $3 > 1e6 }";
    assert_comes(LIST, script);
}

#[test]
fn each_value_of_a_long_list_comes_twice() {
    let script = "NF > 1000 { for (i = 1; i <= NF; i++) times[$i]++
        found = $1 != $2 && $1 != $NF && $1 != $(NF / 2 + 1)
        for (value in times) if (times[value] != 2) found = 0 }";
    assert_comes(LIST, script);
}

#[test]
fn whole_records_and_letters_repeat() {
    let records = format!(
        "format.input = ['n', 'item[n]']\nformat.item = ['size name']{}{}
fields.name = {{ type = 'word', min_length = 5, max_length = 9 }}",
        ints("n", "1", "100"),
        ints("size", "1", "1e9"),
    );
    let twice = "NR > 1 { times[$0]++ }
        END { found = NR > 6; for (line in times) if (times[line] != 2) found = 0 }";
    assert_comes(&records, twice);
    let square = "{ half = substr($0, 1, length($0) / 2)
        for (i = 1; i <= length(half); i++) letters += !seen[substr(half, i, 1)]++
        found = letters > 3 && $0 == half half }";
    assert_comes(
        "format.input = ['s']\nfields.s = { type = 'word', min_length = 1, max_length = 1000 }",
        square,
    );
}

fn graph(kind: &str) -> String {
    format!(
        "format.input = ['n m', 'edge[m]']\nformat.edge = ['u v']{}{}{}
lists.edge = {{ graph = '{kind}', ends = 'u v' }}",
        ints("n", "2", "1000"),
        ints("m", "1", "2000"),
        ints("u v", "1", "'n'"),
    )
}

#[test]
fn dense_clusters_are_joined_by_a_bridge() {
    // In a graph this dense, an edge that is in no triangle joins two clusters.
    let script = "NR == 1 { n = $1 }
        NR > 1 { u[NR] = $1; v[NR] = $2; joined[$1, $2] = joined[$2, $1] = 1; degree[$1]++; degree[$2]++ }
        END { for (e = 2; n >= 8 && n < 200 && e <= NR; e++) {
                shared = 0
                for (w = 1; w <= n && !shared; w++) shared = (u[e], w) in joined && (v[e], w) in joined
                bridges += !shared }
            found = bridges == 1 || bridges == 2
            for (w = 1; w <= n; w++) if (degree[w] < 3 || degree[w] < n / 5 || degree[w] > n / 2) found = 0 }";
    assert_comes(&graph("simple connected"), script);
}

#[test]
fn few_nodes_have_many_equal_edges() {
    let script =
        "NR == 1 { n = $1 } NR > 1 && $1 != $2 && ++times[$0] > 100 && n == 3 { found = 1 }";
    assert_comes(&graph("connected"), script);
}

#[test]
fn a_number_is_derived_from_earlier_ones() {
    let spec =
        format!("format.input = ['a b c']{}{}", ints("a b", "1", "1e6"), ints("c", "1", "1e12"));
    for relation in ["$3 == $1 + $2", "$3 == $1 * $2"] {
        assert_comes(
            &spec,
            &format!("{{ found = $1 > 999 && $2 > 999 && $1 != $2 && {relation} }}"),
        );
    }
}

#[test]
fn a_condition_of_the_spec_is_only_just_met() {
    let spec = format!(
        "format.input = ['a b']{}
fields.b = {{ type = 'int', min = 1, max = 1e6, limit = 'a * a + b * b <= 10^12' }}",
        ints("a", "1", "5e5"),
    );
    assert_comes(&spec, "{ found = $1 > 1e5 && $1 < 4e5 && $1 ^ 2 + ($2 + 1) ^ 2 > 1e12 }");
}

#[test]
fn a_rounded_or_strict_comparison_of_distances_is_caught() {
    let pair = format!("format.input = ['x y p q r']{}", ints("x y p q", "-1e9", "1e9"));
    let disc = format!(
        "format.input = ['x y r', 'n', 'point[n]']\nformat.point = ['p q']{}{}",
        ints("x y p q", "-1e9", "1e9"),
        ints("n", "1", "1000"),
    );
    let folder = Folder::new();
    folder.write("discs.c", DISCS);
    shell("cc discs.c -o discs -lm").within(folder.path()).run().success();
    for (layout, spec) in [("pair", pair), ("disc", disc)] {
        folder.write("p.toml", format!("title = ''\n{spec}{}", ints("r", "1", "1e9")));
        for way in ["double", "strict"] {
            let programs = format!("--against './discs {layout} exact' -- ./discs {layout} {way}");
            assert_caught(&folder, &programs);
        }
    }
}
