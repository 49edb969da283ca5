//! `draft`: each sentence on the input is read as it is meant, or it is unchecked.

use crate::command::*;
use crate::drafting::{draft, format_of};

/// Wide limits on everything, so that a sentence that is added is the only one in doubt.
const TASK: &str = "Input
N K
A_1 A_2 ... A_N
t_1 l_1 r_1
:
t_K l_K r_K
S

Constraints
- 0 ≤ N, K ≤ 99
- -99 ≤ A_i, t_i, l_i, r_i ≤ 99
- S is a string of length between 1 and 99 consisting of letters from A to Z.
";

const USUAL: [&str; 5] = ["3 2", "1 2 4", "1 2 5", "2 3 7", "RGB"];

/// The usual input with one line changed.
fn input_with(at: usize, line: &str) -> String {
    let mut lines = USUAL;
    lines[at] = line;
    lines.join("\n") + "\n"
}

fn draft_with(sentence: &str) -> String {
    draft(&format!("{TASK}- {sentence}\n"), &[&input_with(0, USUAL[0])]).success()
}

fn unchecked(spec: &str) -> Vec<String> {
    let spec: toml::Table = toml::from_str(spec).unwrap();
    spec.get("unchecked").map_or(vec![], |list| list.clone().try_into().unwrap())
}

fn accepts(spec: &str, input: &str) -> bool {
    let folder = Folder::new();
    let outcome = folder.write("p.toml", spec).kokodakh("validate p.toml").input(input).run();
    assert!(outcome.status <= 1, "{spec}\n{}", outcome.stderr);
    outcome.status == 0
}

/// Each sentence, with the line that it is about, one that meets it and one that does not.
const READ: &[(&str, usize, &str, &str)] = &[
    ("|A_i| ≤ 50", 1, "-50 0 50", "-51 0 0"),
    ("- 10 ≤ A_i &lt; 2 \\times 10", 1, "-10 0 19", "0 0 20"),
    ("A_i is between 0 and 5, exclusive.", 1, "1 4 4", "1 4 5"),
    ("A_i is a number from 1 to 20.", 1, "1 20 20", "0 1 1"),
    ("<var>A_i</var> is 1, 2 or 4.<br>", 1, "4 4 1", "1 2 3"),
    ("A_1 + A_2 + ... + A_N ≤ 70", 1, "30 30 10", "30 30 11"),
    ("1 = A_1 < A_2 < … < A_N", 1, "1 8 9", "2 8 9"),
    ("1 = A_1 < A_2 < … < A_N", 1, "1 2 3", "1 3 3"),
    ("There is an i such that A_i = 2.", 1, "9 9 2", "1 3 4"),
    ("At least one A_i is even.", 1, "1 3 6", "1 3 5"),
    ("Not all of A_1, A_2, ..., A_N are 0.", 1, "0 0 1", "0 0 0"),
    ("Exactly one i satisfies A_i = 2.", 1, "2 0 0", "2 0 2"),
    ("A_i = 4 for at most 1 index i.", 1, "0 4 0", "4 4 0"),
    ("Every integer from 1 to 2 appears at least once in A.", 1, "2 9 1", "2 2 3"),
    ("Each of 1, 2, ..., N occurs at most once in A.", 1, "4 4 3", "3 3 4"),
    ("t_i = l_i = r_i does not hold.", 2, "1 1 2", "2 2 2"),
    ("A_i ≠ A_j (i ≠ j)", 1, "3 2 1", "1 2 1"),
    ("(l_i, r_i) ≠ (0, 0)", 2, "1 0 1", "1 0 0"),
    ("t_i ≠ r_i", 2, "3 3 1", "3 2 3"),
    ("1 ≤ l_i ≠ r_i ≤ 9", 2, "1 9 1", "1 4 4"),
    ("r_i − l_i + 1 ≥ K", 2, "1 4 5", "1 5 5"),
    ("If t_i = 1, then l_i ≤ 2.", 2, "2 9 9", "1 3 9"),
    ("Either t_i or l_i is even.", 2, "2 1 1", "1 1 2"),
    ("Exactly one of t_i and l_i is even.", 2, "2 1 1", "2 2 2"),
    ("All pairs (l_i, r_i) are distinct.", 2, "2 7 3", "1 3 7"),
    ("If i ≠ j, (l_i, r_i) ≠ (l_j, r_j).", 2, "2 3 6", "1 3 7"),
    ("0 ≤ t_i ≤ 2, 1 ≤ l_i ≤ r_i", 2, "0 1 1", "0 2 1"),
    ("The characters of S are distinct.", 4, "ABC", "ABA"),
    ("S is a permutation of R, G, B.", 4, "BRG", "RRG"),
    ("At least K of the characters of S are R or G.", 4, "GGZ", "GZZ"),
    ("S is a string of length N.", 4, "ZZZ", "ZZ"),
    ("S is guaranteed to end with `GB`.", 4, "GB", "BG"),
    ("S is a length-$N$ string.", 4, "ZZZ", "ZZ"),
    ("S does not start with A.", 4, "BA", "AB"),
];

#[test]
fn a_sentence_that_is_read_admits_just_what_it_says() {
    for &(sentence, at, good, bad) in READ {
        let spec = draft_with(sentence);
        assert!(unchecked(&spec).is_empty(), "{sentence}\n{spec}");
        assert!(accepts(&spec, &input_with(at, good)), "{sentence}: {good}\n{spec}");
        assert!(!accepts(&spec, &input_with(at, bad)), "{sentence}: {bad}\n{spec}");
    }
}

#[test]
fn the_generator_meets_each_sentence_at_all_sizes() {
    for &(sentence, ..) in READ {
        let folder = Folder::new();
        folder.write("p.toml", draft_with(sentence));
        for size in ["small", "medium", "large"] {
            let outcome = folder.kokodakh(&format!("gen p.toml --size {size} --seed 1")).run();
            assert_eq!(outcome.status, 0, "{sentence}\n{}", outcome.stderr);
            folder.kokodakh("validate p.toml").input(outcome.stdout).run().says(0, "");
        }
    }
}

#[test]
fn any_other_sentence_is_unchecked_and_changes_no_key() {
    let keys = |spec: &str| spec.split_once("[format]").unwrap().1.to_owned();
    let plain = keys(&draft_with("N is an integer."));
    for sentence in [
        "A does not have to be a permutation.",
        "Adjacent elements of A are distinct.",
        "The A_i are not necessarily distinct.",
        "S is T with one letter inserted.",
        "S has the first 5 uppercase letters.",
        "The number of positive A_i is rarely more than 77.",
        "N is the length of a shortest path.",
        "N looks nice.",
    ] {
        let spec = draft_with(sentence);
        assert_eq!(unchecked(&spec), [sentence]);
        assert_eq!(keys(&spec), plain, "{sentence}");
    }
}

#[test]
fn a_limit_that_a_sample_breaks_is_unchecked() {
    let spec = draft("N\n5 ≤ N ≤ 9\n", &["3\n"]).success();
    assert_eq!(unchecked(&spec), ["5 ≤ N ≤ 9", "For N, these are guessed: min."]);
    assert!(spec.contains("min = 3, max = 9 }  # guessed: min"));
}

#[test]
fn a_promise_in_the_story_is_read_or_unchecked() {
    let with = |story: &str| draft(&format!("{story}\n\n{TASK}"), &[&input_with(0, "3 2")]);
    let promise = "You may assume that a path exists.";
    assert_eq!(unchecked(&with(&format!("Find a path. {promise}")).success()), [promise]);
    let spec = with("It is guaranteed that A_i is positive.").success();
    assert!(unchecked(&spec).is_empty() && !accepts(&spec, &input_with(1, "1 0 1")));
}

#[test]
fn a_lost_superscript_is_resolved_by_the_samples_or_marked() {
    let beside_a_power =
        draft("Input\nN K\n\nConstraints\n1 ≤ N ≤ 2 × 105\n1 ≤ K ≤ 10^9\n", &["1 2\n"]);
    assert!(
        beside_a_power.stdout.contains("max = 2e5") && beside_a_power.stdout.contains("unchecked")
    );
    let pasted = "N\n1 ≤ N ≤ 2⋅105\n";
    let spec = draft(pasted, &["5000\n"]).success();
    assert!(spec.contains("max = 2e5") && unchecked(&spec).is_empty(), "{spec}");
    let spec = draft(pasted, &["3\n"]).says(0, "10^5").stdout.clone();
    assert!(spec.contains("max = 2e5") && unchecked(&spec).len() == 1, "{spec}");
    draft("N\n0 ≤ N < 230\n", &["3\n"]).says(0, "2^30");
}

#[test]
fn subscripts_and_exponents_may_come_on_lines_of_their_own() {
    let pasted = "Constraints\n1≤N≤2×10 \n5\n \n1≤A \ni\n\u{200b}\n ≤10\n9\n\nInput\nN\n\
        A \n1\n\u{200b}\n  … A \nN\n\u{200b}\n \n";
    let spec = draft(pasted, &["1\n1\n"]).success();
    assert_eq!(format_of(&spec), "N; A[N]");
    assert!(spec.contains("max = 2e5 }\n") && spec.contains("max = 1e9 }\n"), "{spec}");
}

#[test]
fn a_count_is_backed_by_words_or_by_samples_or_else_marked() {
    let has_guess = |statement: &str, samples: &[&str]| {
        unchecked(&draft(statement, samples).stdout).iter().any(|it| it.starts_with("The count"))
    };
    assert!(has_guess("", &["1 2\n3 4\n"]));
    assert!(!has_guess("", &["2\n30 40\n", "1\n50\n"]));
    let words = "A line has an integer n. The next has n integers a_1, ..., a_n.";
    assert!(!has_guess(words, &["2\n30 40\n"]));
}

#[test]
fn kinds_of_value_are_read() {
    for (sentence, sample, good, bad) in [
        ("0 ≤ x ≤ 10^{100}", "5\n", "9".repeat(100), "9".repeat(101)),
        ("x is one of the letters A, B and C.", "A\n", "C".into(), "D".into()),
        ("0 ≤ x ≤ 9. x has exactly 2 decimal places.", "1.50\n", "8.25".into(), "8.2".into()),
    ] {
        let spec = draft(&format!("Input\nx\n\nConstraints\n{sentence}\n"), &[sample]).success();
        assert!(unchecked(&spec).is_empty(), "{spec}");
        assert!(accepts(&spec, &(good + "\n")) && !accepts(&spec, &(bad + "\n")), "{spec}");
    }
}

#[test]
fn single_values_may_be_distinct() {
    let spec = draft("A B C\n1 ≤ A, B, C ≤ 9\nA, B and C are distinct.\n", &["1 2 3\n"]).success();
    assert!(accepts(&spec, "9 1 5\n") && !accepts(&spec, "9 1 9\n"), "{spec}");
}

#[test]
fn a_sentence_past_the_limit_is_unchecked() {
    let spec = draft_with(&format!("{}N ≤ 50", "N is an integer.\n- ".repeat(200)));
    assert!(unchecked(&spec).contains(&"N ≤ 50".into()), "{spec}");
}

#[test]
fn the_output_section_says_how_to_judge() {
    let with = |output: &str| {
        draft(
            &format!("\\problemname{{Half}}\nInput\nN\n\n1 ≤ N ≤ 9\n\nOutput\n{output}\n"),
            &["3\n"],
        )
        .success()
    };
    let spec =
        with("Your answer is accepted if its absolute or relative error is at most 10^{-6}.");
    assert!(spec.contains("tolerance = 0.000001") && unchecked(&spec).is_empty(), "{spec}");
    assert!(spec.contains("title = \"Half\""));
    for several in [
        "If there are several answers, print any of them.",
        "If there are ties, either is accepted.",
        "Print the position of any greatest number.",
    ] {
        assert_eq!(unchecked(&with(several)), [several]);
    }
}

#[test]
fn a_promise_in_passing_is_unchecked_and_a_task_is_not() {
    let doubts = |story: &str, description: &str| {
        let text = format!(
            "{story}\n\nInput\nThe first line has an integer n (1 ≤ n ≤ 9).
            The second line has n integers a_1, ..., a_n, {description} (1 ≤ a_i ≤ 9).\n"
        );
        unchecked(&draft(&text, &["3\n1 2 5\n"]).success())
    };
    for promise in ["The numbers are all different.", "No two pupils have the same height."] {
        assert_eq!(doubts(promise, "the heights"), [promise]);
    }
    assert!(doubts("Determine whether the numbers are all different.", "the heights").is_empty());
    assert!(doubts("Add them.", "the heights from lowest to highest")[0].contains("lowest"));
}

#[test]
fn a_promise_in_passing_that_the_constraints_repeat_is_not_in_doubt() {
    let doubts = |constraint: &str| {
        let text = format!("All A_i are distinct.\n\n{TASK}- {constraint}\n");
        unchecked(&draft(&text, &[&input_with(0, USUAL[0])]).success())
    };
    assert!(doubts("A_i ≠ A_j (i ≠ j)").is_empty());
    assert_eq!(doubts("t_i ≠ t_j (i ≠ j)"), ["All A_i are distinct."]);
}

#[test]
fn what_a_graph_lacks_and_where_it_leads_depend_on_its_direction() {
    let both_ways = "2 2\n1 2\n2 1\n";
    let one_way = "2 1\n1 2\n";
    let looped = "2 2\n1 2\n1 1\n";
    let travel = "One can travel between any two cities using roads.";
    for (story, sentence, good, bad) in [
        ("Roads.", "There are no self-loops.", both_ways, looped),
        ("Roads.", "The graph does not contain multiple edges.", looped, both_ways),
        ("One-way roads.", "There are no multi-edges.", both_ways, "2 2\n1 2\n1 2\n"),
        ("Roads.", travel, one_way, "3 1\n1 2\n"),
        ("One-way roads.", travel, both_ways, one_way),
    ] {
        let text = format!(
            "{story}\n\nInput\nN M\nu_1 v_1\n:\nu_M v_M\n\nConstraints
            - 1 ≤ N, M ≤ 9\n- 1 ≤ u_i, v_i ≤ N\n- {sentence}\n"
        );
        let spec = draft(&text, &["3 3\n1 2\n2 3\n3 1\n"]).success();
        assert!(unchecked(&spec).is_empty(), "{spec}");
        assert!(accepts(&spec, good) && !accepts(&spec, bad), "{story} {sentence}\n{spec}");
    }
}

/// A spec with some keys of each kind, picked at random.
fn random_spec(random: &mut Random) -> String {
    let mut pick = |choices: &[&str]| choices.choose(random).unwrap().to_string();
    let n = pick(&["", ", limit = 'n % 2 == 1'", ", limit = 'n != 4'"]);
    let k = pick(&["max = 4", "max = 'n'", "max = 'n + 1', limit = 'n * k <= 12'"]);
    let a = pick(&[
        "min = -3, max = 9",
        "min = 0, max = 9, distinct = true",
        "min = 1, max = 'n', permutation = true",
        "min = 0, max = 9, sorted = 'increasing'",
        "min = 0, max = 'k', sorted = 'non-increasing'",
        "min = 0, max = 9, sum = { max = 14 }",
    ]);
    let v = pick(&["min = 1", "min = 'u'", "min = 1, limit = 'u != v'"]);
    let s = pick(&["length = 'n'", "min_length = 2, max_length = 4", "length = 2"]);
    let alphabet = pick(&["a-z", "ab", "0-9", "#."]);
    let lists = pick(&["", "[lists]\npair = { distinct = 'u v' }"]);
    format!(
        "title = 'Round trip'
        [format]
        input = ['n k', 'a[n]', 'pair[k]', 's']
        pair = ['u v']
        [fields]
        n = {{ type = 'int', min = 3, max = 6{n} }}
        k = {{ type = 'int', min = 1, {k} }}
        a = {{ type = 'int', {a} }}
        u = {{ type = 'int', min = 1, max = 'n' }}
        v = {{ type = 'int', {v}, max = 'n' }}
        s = {{ type = 'word', {s}, alphabet = '{alphabet}' }}
        {lists}"
    )
}

#[test]
fn a_draft_of_our_own_statement_accepts_the_same_inputs() {
    let mut random = random(1);
    for _ in 0..12 {
        let folder = Folder::new();
        let spec = random_spec(&mut random);
        folder.write("own.toml", &spec);
        let input = |spec: &str, seed: u32| {
            folder.kokodakh(&format!("gen {spec} --size medium --seed {seed}")).run().stdout
        };
        let statement = folder.kokodakh("emit own.toml statement").run().success();
        let drafted = draft(&statement, &[&input("own.toml", 0), &input("own.toml", 1)]).success();
        assert!(unchecked(&drafted).is_empty(), "{spec}\n{statement}\n{drafted}");
        folder.write("drafted.toml", &drafted);
        for seed in 2..10 {
            for (from, to) in [("own.toml", &drafted), ("drafted.toml", &spec)] {
                let input = input(from, seed);
                assert!(accepts(to, &input), "{spec}\n{statement}\n{drafted}\n{input}");
            }
        }
    }
}
