//! `draft`: formats from samples and from blocks, and whole drafts.

use crate::command::*;
use crate::mutations::{mutate, rounds};
use crate::snapshots::snapshot;

pub fn draft(statement: &str, samples: &[&str]) -> Outcome {
    let folder = Folder::new();
    let mut call = String::from("draft");
    if !statement.is_empty() {
        folder.write("task.txt", statement);
        call += " --statement task.txt";
    }
    for (number, sample) in samples.iter().enumerate() {
        folder.write(&format!("{number}.in"), sample);
        call += &format!(" {number}.in");
    }
    let outcome = folder.kokodakh(&call).run();
    if outcome.status == 0 {
        folder.write("p.toml", &outcome.stdout);
        for number in 0..samples.len() {
            folder.kokodakh(&format!("read p.toml {number}.in")).run().says(0, "");
        }
    }
    outcome
}

/// The records, with `;` between lines and `/` between records.
pub fn format_of(spec: &str) -> String {
    let spec: toml::Table = toml::from_str(spec).unwrap();
    let lines = |name: &str| {
        spec["format"][name]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_str().unwrap())
            .collect::<Vec<_>>()
            .join("; ")
    };
    let others = spec["format"].as_table().unwrap().keys().filter(|name| *name != "input");
    ["input"]
        .into_iter()
        .chain(others.map(String::as_str))
        .map(lines)
        .collect::<Vec<_>>()
        .join(" / ")
}

#[test]
fn samples_alone_give_the_simplest_format() {
    for (samples, expected) in [
        (&["3\n5 6 70\n", "1\n9\n"][..], "n; a[n]"),
        (&["2\n5 6 7 8\n", "1\n9 9\n"], "n; a[2 * n]"),
        (&["3\n10 20\n30 40\n", "2\n50 60\n"], "n; item[n - 1] / a b"),
        (&["2 3\n#..\n.#.\n", "1 2\n..\n"], "n m; s[n][m]"),
        (&["3\n1\n7\n2\n8 9\n3\n7 8 9\n"], "t; case[t] / n; a[n]"),
        (&["4\n1 50 55\n2 60\n1 80 85\n2 90\n"], "n; query[n] / 1 a b | 2 c"),
        (&["50 60\n70 80\n0 0\n", "90 90\n0 0\n"], "item[until 0 0] / a b"),
        (&["\u{feff}2 \r\n50  60\r\n\r\n", "1\n70"], "n; a[n]"),
    ] {
        assert_eq!(format_of(&draft("", samples).success()), expected);
    }
}

#[test]
fn a_block_gives_names_and_structure_even_with_no_sample() {
    for (block, expected) in [
        ("N M\nA_1 A_2 … A_N\nu_1 v_1\n:\nu_M v_M\n", "N M; A[N]; item[M] / u v"),
        (
            "$H$ $W$\n$c_{1,1}c_{1,2}\\ldots c_{1,W}$\n$\\vdots$\n$c_{H,1}c_{H,2}\\ldots c_{H,W}$",
            "H W; c[H][W]",
        ),
        ("N\np_2 p_3 ... p_N\nx_0 ... x_{2^N-1}\n", "N; p[N - 1]; x[2^N]"),
        ("N\nK_1 a_{1,1} ... a_{1,K_1}\n...\nK_N a_{N,1} ... a_{N,K_N}\n", "N; item[N] / K a[K]"),
        ("T\nN\na_1 ... a_N\nN\na_1 ... a_N\n:\n", "T; block[T] / N; a[N]"),
        ("N\nA_{1,1}\nA_{2,1} A_{2,2}\n:\nA_{N,1} ... A_{N,N}\n", "N; item[N] / A[index + 1]"),
        ("x_1 y_1 x_2 y_2\nh:m\n", "x1 y1 x2 y2; h:m"),
    ] {
        assert_eq!(format_of(&draft(block, &[]).success()), expected);
    }
}

const LISTED: &str = r"Constraints
- $2 \le N \le 2 \times 10^5$
- $0 \leq A_i, B_i < 2^{30}$
- $1 \le u_i < v_i \le N$
- $P$ is a permutation of $1, \ldots, N$.
- The given graph is a tree.
- $S$ is a string of length $N$ consisting of lowercase English letters.
- It is guaranteed that an answer exists.

Input
Input is given in the following format:
N
S
P_1 \ldots P_N
u_1 v_1 A_1 B_1
:
u_{N-1} v_{N-1} A_{N-1} B_{N-1}

Output
Print x, where 0 ≤ N ≤ 1.
";

const PROSE: &str = "Input
The first line contains one integer t (1≤t≤100\\,000), the number of test cases.
The first line of each case contains two integers n and k (1≤k≤n≤2⋅105).
The second line contains n distinct integers a1,a2,…,an (−10^9≤ai≤10^9). The third has an integer z.
The sum of n over all test cases does not exceed 200,000.
";

#[test]
fn limits_come_from_a_list_and_from_prose() {
    snapshot("draft__listed", &draft(LISTED, &["3\nabc\n2 3 1\n1 2 0 5\n2 3 7 7\n"]).transcript());
    snapshot("draft__prose", &draft(PROSE, &["2\n3 1\n5 -6 7\n40\n2 2\n8 9\n50\n"]).transcript());
}

#[test]
fn prose_decides_where_one_sample_fits_many_formats() {
    for (prose, sample, expected) in [
        (
            "Input: The first line contains T. Each test case consists of two lines. The first line \
            contains N and Y. The next contains N integers A_1, ..., A_N.\nOutput: A line with x.",
            "1\n2 2\n5 6\n",
            "T; case[T] / N Y; A[N]",
        ),
        (
            "A line contains integers n and m. Then n lines follow. The i-th of them contains m integers: \
            the j-th is h_{i,j}.",
            "1 2\n7 8\n",
            "n m; h[n][m]",
        ),
        ("The line has five integers n, p_1, p_2, p_3 and c.", "5 1 2 5 3\n", "n p1 p2 p3 c"),
        (
            "The first line contains two space-separated integers n and k, the length of the word s. \
            The next line contains n - k + 1 integers b_1, ..., b_{n-k+1}.",
            "3 2\n7 8\n",
            "n k; b[n - k + 1]",
        ),
        (
            "The first line holds an integer t. Each test case starts with a line with an integer k. \
            Each of the next k lines contains two integers r and c.",
            "2\n0\n1\n5 6\n",
            "t; case[t] / k; item[k] / r c",
        ),
        (
            "The first line contains integers a and b. Then a lines follow, each with an integer x. \
            Then b lines follow, each with an integer x.",
            "1 1\n7\n8\n",
            "a b; item[a]; item2[b] / x / x2",
        ),
        (
            "A line contains an integer q. Then q lines follow.\n- 1 l r: add\n- 2 l r: ask\n- 3 p: undo",
            "2\n1 5 6\n2 7 8\n",
            "q; query[q] / 1 l r | 2 l2 r2 | 3 p",
        ),
        (
            "> T\n> case_1\n> :\n> case_T\n\nEach case is given as follows:\n\n> N\n> A_1 ... A_N",
            "1\n1\n1\n",
            "T; case[T] / N; A[N]",
        ),
    ] {
        assert_eq!(format_of(&draft(prose, &[sample]).success()), expected);
    }
}

#[test]
fn a_tie_is_said() {
    draft("", &["2 2\n70 80\n"]).says(0, "another format fits as well");
    assert_eq!(format_of(&draft("", &["2 2\n70 80\n", "5 1\n90\n"]).success()), "n m; a[m]");
}

#[test]
fn where_nothing_fits_the_nearest_line_is_shown() {
    let ragged: String = (0..30).map(|at| "x ".repeat(1 + at * at % 7) + "\n").collect();
    draft("", &[&ragged, "x\n"]).says(1, "0.in:");
}

#[test]
fn a_folder_gives_samples_with_their_answers() {
    let folder = Folder::new();
    folder.write("s/1.in", "2\n").write("s/1.ans", "\"\"\"\\\n").write("s/2.in", "3\n");
    let spec: toml::Table = toml::from_str(&folder.kokodakh("draft s").run().success()).unwrap();
    assert_eq!(spec["samples"][0]["output"].as_str(), Some("\"\"\"\\\n"));
    assert_eq!(spec["samples"][1].get("output"), None);
}

#[test]
fn damaged_statements_and_samples_get_a_draft_or_an_error() {
    let mut random = random(1);
    for _ in 0..rounds() {
        draft(&mutate(&mut random, LISTED), &["2\nab\n2 1\n1 2 0 5\n"]).is_orderly();
        draft(&mutate(&mut random, PROSE), &[&mutate(&mut random, "1\n2 1\n5 7\n4\n")])
            .is_orderly();
    }
}

#[test]
fn a_statement_that_says_nothing_is_warned_of() {
    let warning = "the statement says nothing about the input";
    assert!(draft("\n", &["1 2\n"]).stderr.contains(warning));
    assert!(!draft("", &["1 2\n"]).stderr.contains(warning));
}
