//! Long runs and grids are drawn and checked many values at a time, with the same results.

use crate::command::*;

const QUERIES: &str = r#"
title = "Queries"
format.input = ["n q", "query[q]"]
format.query = ["1 i x | 2 l r | 3"]
fields.n = { type = "int", min = 50, max = 50 }
fields.q = { type = "int", min = 3000, max = 3000 }
fields.i = { type = "int", min = 1, max = "n" }
fields.x = { type = "int", min = -1e18, max = 1e18 }
fields.l = { type = "int", min = 1, max = "n - 1" }
fields.r = { type = "int", min = "l + 1", max = "n" }
"#;

fn is_valid_query(line: &str) -> bool {
    let canonical = |word: &str| word.parse::<i64>().ok().filter(|it| it.to_string() == word);
    match line.split(' ').map(canonical).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[1, i, x]) => (1..=50).contains(&i) && x.unsigned_abs() <= 10_u64.pow(18),
        Some(&[2, l, r]) => 1 <= l && l < r && r <= 50,
        other => other == Some(&[3]),
    }
}

#[test]
fn each_query_is_drawn_validly_and_each_fault_is_found_on_its_line() {
    let folder = Folder::new();
    let input = folder.write("p.toml", QUERIES).kokodakh("gen p.toml --size large").run().success();
    let lines: Vec<_> = input.lines().collect();
    assert!(lines.len() == 3001 && lines[1..].iter().all(|line| is_valid_query(line)));
    assert!(["3", "2 49 50"].iter().all(|line| lines.contains(line)));
    let random = &mut random(1);
    let tokens = [
        "1",
        "2",
        "2",
        "3",
        "4",
        "0",
        "50",
        "51",
        "02",
        "-0",
        "-7",
        "1000000000000000001",
        "99999999999999999999",
    ];
    let mut faults = 0;
    for _ in 0..80 {
        let length = *[0, 1, 2, 3, 3, 3, 3, 4].choose(random).unwrap();
        let line = Vec::from_iter((0..length).map(|_| *tokens.choose(random).unwrap())).join(" ");
        let at = random.random_range(1..lines.len());
        let changed = [&lines[..at], &[&line], &lines[at + 1..]].concat().join("\n") + "\n";
        let outcome = folder.kokodakh("validate p.toml").input(changed).run();
        if is_valid_query(&line) {
            outcome.success();
        } else {
            outcome.says(1, &format!("<stdin>:{}:", at + 1));
            faults += 1;
        }
    }
    assert!(faults > 40);
}

#[test]
fn many_cases_share_their_sum_and_keep_their_own_bounds() {
    let spec = r#"
        title = "Cases"
        format.input = ["t", "case[t]"]
        format.case = ["n k", "a[n - 1]"]
        fields.t = { type = "int", min = 2000, max = 2000 }
        fields.n = { type = "int", min = 2, max = 10_000, sum = { max = 10_000 } }
        fields.k = { type = "int", min = 1, max = "n" }
        fields.a = { type = "int", min = "n - 1", max = "n + 1" }
    "#;
    let folder = Folder::new();
    folder.write("p.toml", spec);
    for seed in 0..6 {
        let input =
            folder.kokodakh(&format!("gen p.toml --size max --seed {seed}")).run().success();
        let numbers = |line: &str| Vec::from_iter(line.split(' ').map(|it| it.parse().unwrap()));
        let lines: Vec<Vec<usize>> = input.lines().skip(1).map(numbers).collect();
        let mut sizes = vec![];
        for case in lines.chunks(2) {
            let (n, k, row) = (case[0][0], case[0][1], &case[1]);
            assert!((1..=n).contains(&k) && row.len() == n - 1, "{case:?}");
            assert!(row.iter().all(|it| (n - 1..=n + 1).contains(it)), "{case:?}");
            sizes.push(n);
        }
        assert_eq!((sizes.len(), sizes.iter().sum()), (2000, 10_000));
        assert!((2..=8).all(|n| sizes.iter().filter(|&&it| it == n).count() > 200));
    }
}

#[test]
fn a_large_maze_has_just_the_letters_that_its_sums_allow() {
    let spec = r#"
        title = "Maze"
        format.input = ["g[70][70]"]
        [fields.g]
        type = "char"
        alphabet = ".#SG"
        sum = [{ of = "g == 'S'", min = 1, max = 1 }, { of = "g == 'G'", min = 2, max = 9 }]
    "#;
    let maze =
        Folder::new().write("p.toml", spec).kokodakh("gen p.toml --size max").run().success();
    let [starts, goals, walls] = ['S', 'G', '#'].map(|letter| maze.matches(letter).count());
    assert!(starts == 1 && goals == 9 && walls > 500, "{maze}");
}

#[test]
fn a_long_list_of_words_takes_every_length_until_that_has_none_left() {
    let spec = r#"
        title = "Names"
        format.input = ["n", "item[n]"]
        format.item = ["name price"]
        fields.n = { type = "int", min = 1000, max = 1000 }
        fields.name = { type = "word", pattern = "a[bc]*", max_length = 12, distinct = true }
        fields.price = { type = "int", min = 1, max = 9 }
    "#;
    let input = Folder::new().write("p.toml", spec).kokodakh("gen p.toml --size large").run();
    let input = input.success();
    let names = input.lines().skip(1).map(|line| line.split_once(' ').unwrap().0);
    let names = std::collections::HashSet::<_>::from_iter(names);
    assert_eq!(names.len(), 1000);
    assert!(names.iter().all(|name| name[1..].bytes().all(|it| b"bc".contains(&it))));
    let of_length = |length| names.iter().filter(|name| name.len() == length).count();
    assert_eq!([1, 2, 3, 4, 13].map(of_length), [1, 2, 4, 8, 0]);
    assert!(of_length(12) > 50);
}
