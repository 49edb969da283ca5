//! What English does not understand is refused, and the refusal shows the way on.

use rand::prelude::*;
use serde_json::json;

use crate::command::*;
use crate::english::{is_solved, try_to_solve};

const NOT_UNDERSTOOD: &str = "Puzzle 1:\n(not understood)\n";

fn run(flags: &str, puzzle: &str) -> Outcome {
    kokodakh(&format!("run knights {flags}")).input(puzzle).run()
}

#[test]
fn no_sentence_is_passed_over_for_want_of_a_suspicious_word() {
    for (puzzle, message) in [
        ("Ann: Bob is a knight.\nBeide sind Schurken.", "from `sind Schurken.`"),
        ("You meet Ann and Bob. A stranger wanders over.\nAnn: All of us are knaves.", "wanders"),
        ("Ann: Bob did it.\nBob: Ann did it.\nThe culprit spoke first. Who did it?", "first"),
        ("Ann and Bob stand in a line, in that order from right to left.\nAnn: Bob lies.", "from"),
        ("Ann: Bob lies.\nBob: Cy lies.\nWhich two are knights?", "two are knights"),
        ("Ann: Bob said that Cy lies.", "said that"),
        ("You meet two scoundrels: Ann and Bob.\nAnn: Bob lies.", "scoundrels"),
        ("Ann: Bob lies.\nWhich road leads to the castle?", "road"),
        ("Ann: Bob lies.\nPuzzle 2: The Fib of Ann", "more than a title"),
    ] {
        run("", puzzle).is(1, NOT_UNDERSTOOD, message);
    }
}

#[test]
fn what_has_two_senses_is_refused_even_when_skipping() {
    for (puzzle, message) in [
        ("Maria: Roberta is a knave.\nRoberto: Maria is a knave.", "may be a slip for `Roberto`"),
        ("1. Ann: Bob lies. Who is who?\n2. Cy: Dan lies. Who is who?", "may start another puzzle"),
        ("Ann says that Bob lies, but Cy lies.", "the speaker's or the narrator's"),
        ("Ann says that Bob lies, Cy lies.", "the speaker's or the narrator's"),
        ("Ann: Good day. Bob is a knave.\nBob: Ann lies.", "the speaker's or the narrator's"),
        ("Ann says:\n- Bob is a knave.\nBob: Ann lies.", "a fact, an option or someone's remark"),
        ("A) B is a knave.\nB) A is a knave.", "a fact, an option or someone's remark"),
        ("Ann: Bob lies.\nPerhaps Ann is a knave.", "whether `Perhaps Ann` is `Ann`"),
        ("Maybe Cy says that Bob lies.", "whether `Maybe Cy` is a name"),
        ("Ann: Bob is a knight and the others lie.\nCy: Ann lies.", "who is meant by `the others`"),
        ("You meet Ann, Bob and Cy. Ann: We are both knaves.", "speaks of 2"),
        ("You meet Ann, Bob and Cy. One is a knight and the other a knave.", "speaks of 2"),
        ("You meet Ann and Bob. Ann: All of us lie.\nLater you meet Cy.", "first introduced"),
        ("Ann and Bob are knights. Cy says Ann lies. Exactly one of them lies.", "`them`"),
        ("Ann says \"Bob lies.\" He says \"Ann lies.\"", "who is meant by `He`"),
        ("You ask Ann, \"Is Bob a knight?\" You ask about Cy. Ann: Yes.", "error"),
    ] {
        for flags in ["", "--skip-unknown"] {
            run(flags, puzzle).says(1, if flags.is_empty() { "error" } else { message });
        }
    }
}

#[test]
fn a_refusal_lists_every_sentence_with_its_word_and_a_wording_that_works() {
    let outcome = run("", "Ann: Bob iz a knave.\nBob smugly says that Ann lies.\nNobody dances.");
    for part in [
        "<stdin>:1:10",
        "this can be read: `Ann: Bob is a knave.`",
        "<stdin>:2:5",
        "this can be read: `Bob says that Ann lies.`",
        "<stdin>:3:8",
        "the nearest wording that works, which may mean something else, is",
        "`#`",
        "`--skip-unknown`",
        "`--notation`",
    ] {
        outcome.says(1, part);
    }
}

#[test]
fn each_example_that_a_refusal_can_show_is_read() {
    let file: toml::Table = read("grammar/sentences.toml").parse().unwrap();
    for example in file["examples"].as_array().unwrap() {
        let errors = run("", example.as_str().unwrap()).stderr;
        assert!(!errors.contains("--skip-unknown"), "{errors}");
    }
}

#[test]
fn a_line_of_story_is_passed_over_and_listed() {
    let puzzle = "# Bob is a knave, they say.\nAnn: Bob and I are both knaves.";
    let record = &json_lines(&run("--json", puzzle).success())[0];
    assert_eq!(record["honest"], json!({ "Ann": false, "Bob": true }));
    assert_eq!(record["passed_over"], json!(["# Bob is a knave, they say."]));
}

#[test]
fn skipping_never_changes_the_cast_unnoticed() {
    let puzzle = |story| format!("You meet Ann and Bob. {story}\nAnn: All of us are knaves.");
    run("--skip-unknown", &puzzle("Cy agrees.")).says(1, "`Cy` may bring in a person");
    let outcome = run("--skip-unknown", &puzzle("A stranger wanders over."));
    outcome.says(0, "skipped: A stranger wanders over.");
    assert!(
        outcome.stdout.contains("Assumed: what was skipped brings in nobody beside Ann and Bob.")
    );
    let outcome = run("--skip-unknown", "Cy agrees.\nAnn: Bob and I are both knaves.");
    outcome.is(0, "Puzzle 1:\nAnn is a knave.\nBob is a knight.\n", "skipped: Cy agrees.");
}

/// With a capital, the word may only come out as a part of someone's name.
#[test]
fn an_unknown_word_anywhere_is_refused_or_stays_a_name() {
    let generated = kokodakh("gen knights --count 3 --depth 3").run().success();
    let written = [
        "A certain island is inhabited only by owls and foxes. Owls always tell the truth, and foxes always lie. \
         You ask Ann, \"Is Bob an owl?\" Ann says \"No.\" Must Bob be a fox? Explain your answer.",
        "Ann: Bob ate it.\nBob: I did not eat the cake.\nExactly one of them lies. Who ate the cake?",
        "The red box says, \"The key is here.\" The blue box says, \"It is in the red box.\" Where is the key?",
        "Nine people stand in a queue. Each says, \"Everyone behind me lies.\" How many liars are there?",
        "Ann is at the zoo. The person at the zoo says that Bob lies.",
    ];
    let puzzles: Vec<_> = generated.trim().split("\n\n").chain(written).map(String::from).collect();
    assert!(try_to_solve("", &puzzles).iter().all(is_solved));
    let mut random = random(1);
    let mut variants = vec![];
    for puzzle in &puzzles {
        let places = puzzle.match_indices([' ', '.', ',', '?']).map(|(at, _)| at);
        for (before, after) in places.map(|at| puzzle.split_at(at)) {
            let word = ["glorp", "glorps", "glorply", "Glorp"].choose(&mut random).unwrap();
            variants.push(format!("{before} {word}{after}"));
        }
        variants.push(format!("Glorp {puzzle}"));
    }
    for (record, variant) in try_to_solve("", &variants).iter().zip(&variants) {
        let mut names = record["roles"].as_object().unwrap().keys();
        let is_name = names.any(|name| name.to_lowercase().contains("glorp"));
        assert!(!is_solved(record) || is_name, "{variant}\n{record}");
    }
}

#[test]
fn two_templates_with_different_meanings_are_both_shown() {
    let folder = Folder::with_copy("knights");
    let added = "[question]\n'must {h: person} be {r: role}?' = 'has(h, r)'\n";
    folder.edit("grammar/sentences.toml", "[question]\n", added);
    let call = folder.kokodakh("run specs/knights.toml --skip-unknown");
    let outcome = call.input("Ann: Bob lies. Must Bob be a knight?").run();
    outcome.says(1, "two ways").says(1, "`has(h, r)`, h = `Bob`").says(1, "`certain(has(h, r))`");
}

#[test]
fn a_mistake_in_a_template_is_shown_at_its_place() {
    for (template, message) in [
        ("'is {h: persn} odd' = 'honest(h)'", "did you mean `person`?"),
        ("'is {h: person} <od>' = 'honest(h)'", "there is no phrase `od`"),
        ("'is {h: person} [odd' = 'honest(h)'", "expected `]`"),
        ("'is {h: person} odd)' = 'honest(h)'", "`)` cannot stand here"),
        ("'is {h: person} odd' = 'honest(f)'", "`f` is not one of the operands"),
        ("'is {v: statement} odd' = 'true'", "passes over the statement `v`"),
        ("'why <question>' = 'true'", "contains itself"),
    ] {
        let folder = Folder::with_copy("knights");
        folder.edit("grammar/sentences.toml", "[question]\n", &format!("[question]\n{template}\n"));
        let outcome = folder.kokodakh("run specs/knights.toml").input("Ann lies.").run();
        outcome.says(2, message).says(2, "grammar/sentences.toml:");
    }
}

#[test]
fn a_sentence_with_too_many_parts_is_refused_quickly() {
    let remarks = vec!["Ann says \"Bob lies\""; 5000].join(" and ");
    run("", &remarks).says(3, "too many parts");
}

#[test]
fn each_solver_refuses_the_other_grammar() {
    let folder = Folder::with_copy("knights");
    folder.edit("specs/knights.toml", "solver = \"knights\"", "solver = \"puzzle\"");
    folder
        .kokodakh("run specs/knights.toml")
        .input("Ann lies.")
        .run()
        .says(2, "cannot read the spec's grammar");
}
