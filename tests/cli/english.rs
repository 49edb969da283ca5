//! English puzzles: what is understood, what is made, and how large they may be.

use serde_json::{Value, json};

use crate::command::*;

fn solve(flags: &str, puzzles: &str) -> Vec<Value> {
    records(kokodakh(&format!("run knights --json --time-limit 600 {flags}")).input(puzzles).run())
}

/// Allows no warning.
fn records(outcome: Outcome) -> Vec<Value> {
    json_lines(&outcome.success())
}

/// One input of many puzzles. A heading shows that each is a puzzle of its own.
pub fn numbered(puzzles: &[String]) -> String {
    (1..).zip(puzzles).map(|(number, text)| format!("Puzzle {number}.\n{text}\n\n")).collect()
}

/// The reference lists statements with what they mean, in a table. Each is tried under every assignment.
#[test]
fn the_reference_means_what_it_says() {
    let page = read("docs/english.md");
    let rows = page
        .split("## Statements")
        .nth(1)
        .unwrap()
        .split("\n## ")
        .next()
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("| `"));
    let rows: Vec<Vec<_>> = rows
        .map(|row| row.split(" | ").map(|cell| cell.trim_matches(['|', ' ', '`'])).collect())
        .collect();
    assert!(rows.len() > 50);
    let worlds = || (0..8).map(|world| [4, 2, 1].map(|bit| world & bit == 0));
    let (mut puzzles, mut expected) = (vec![], vec![]);
    for (row, honest) in rows.iter().flat_map(|row| worlds().map(move |honest| (row, honest))) {
        let facts = ["Ann", "Bob", "Cy"].iter().zip(honest).map(|(name, honest)| {
            format!("{name} is a {}.\n", if honest { "knight" } else { "knave" })
        });
        puzzles.push(format!("{}Ann: {}.\n", facts.collect::<String>(), row[0]));
        let is_like = |pattern: &str| {
            pattern
                .chars()
                .zip(honest)
                .all(|(letter, honest)| letter == '.' || letter == if honest { 'T' } else { 'L' })
        };
        expected.push(if row[1].split(' ').any(is_like) == honest[0] {
            "consistent"
        } else {
            "contradictory"
        });
    }
    let edited = Folder::with_copy("knights");
    edited.edit("grammar/knights.pest", "// Knights", "// Edited, and so interpreted. Knights");
    for spec in ["knights", "specs/knights.toml"] {
        let records =
            records(edited.kokodakh(&format!("run {spec} --json")).input(numbered(&puzzles)).run());
        assert_eq!(records.len(), puzzles.len());
        for ((record, expected), puzzle) in records.iter().zip(&expected).zip(&puzzles) {
            assert_eq!(record["status"], *expected, "{puzzle}");
        }
    }
}

#[test]
fn a_remark_can_be_framed_in_many_ways() {
    let frames = [
        "Ann: S.",
        "Ann: S",
        "Ann : S .",
        "Ann:S",
        "1. Ann: \"S.\"",
        "- Ann says S",
        "Ann says that S.",
        "Ann said, \"S\".",
        "Ann claims: “S.”",
        "Ann tells you, 'S.'",
        "\"S,\" Ann declared.",
        "\"S\" - Ann.",
        "\"S!\" said Ann.",
        "\"S.\" — Ann",
        "According to Ann, \"S\".",
        "As Ann put it, \"S\".",
        "In Ann's words: \"S\".",
        "Ann was heard saying, \"S\".",
        "Ann then concludes, \"Honestly, S.\"",
        "Ann (pointing at Bob): \"S.\"",
        "Ann\nS.\nBob\nAnn lies.",
        "Question: Ann says\nthat S.Who is what?",
        "You meet two people: Ann and Bob. Ann says \"S\" and Bob says nothing. What are Ann and Bob?",
        "Ann: S.\nWho lies? Answer in one word. Be brief.",
        "Question: What are Ann and Bob if ANN says \"S\"?",
        "Ann: S.\nClue 1: Person Bob is a knight.",
        "The island is inhabited by Ann and Bob. However, Ann says that S. Think step by step.",
    ];
    let puzzles = frames.map(|frame| frame.replace('S', "Bob and I are both knaves"));
    let records = solve("", &numbered(&puzzles));
    assert_eq!(records.len(), puzzles.len());
    for (record, puzzle) in records.iter().zip(&puzzles) {
        assert_eq!(record["honest"], json!({ "Ann": false, "Bob": true }), "{puzzle}");
    }
}

#[test]
fn what_has_content_is_never_taken_for_frame() {
    for sentence in [
        "The island is inhabited by knights, knaves and jesters.",
        "The island is inhabited by two knights and one knave.",
        "The island is inhabited only by knaves.",
        "Answer yes or no, supposing Bob lies.",
        "Can you know for sure that Ann is a knight?",
        "How can you tell if Ann is a knight?",
        "We do not know that Ann is a knave.",
        "It is not given that Ann is a knave.",
        "The mayor guessed: exactly one of them is a knave.",
        "Cy says Bob lies, and exactly one is a knave.",
        "Example: Ann says Bob lies.",
        "Anyone would say that Bob is a knight.",
        "Ann says Bob is a knave, and so does Cy.",
        "Ann says that Bob is a knave, but Bob is a knight.",
        "Cy: Ann lies or Bob lies or I lie, but not all three.",
        "Cy: The other is a knave.",
    ] {
        kokodakh("run knights").input(format!("Ann: Bob lies.\n{sentence}\n")).run().is(
            1,
            "Puzzle 1:\n(not understood)\n",
            "<stdin>:2:",
        );
    }
}

/// The records of puzzles of which some may be refused.
pub fn try_to_solve(flags: &str, puzzles: &[String]) -> Vec<Value> {
    let outcome = kokodakh(&format!("run knights --json {flags}")).input(numbered(puzzles)).run();
    let records = json_lines(&outcome.stdout);
    assert_eq!(records.len(), puzzles.len());
    records
}

pub fn is_solved(record: &Value) -> bool {
    record["status"] == "consistent" || record["status"] == "contradictory"
}

#[test]
fn what_could_be_misread_is_refused() {
    let puzzles = [
        "The liars are Ann and Bob.",
        "You meet two knights, Ann and Bob.",
        "Owls tell the truth and foxes lie. You meet two owls, Ann and Bob.",
        "You meet two islanders of opposite types: Ann and Bob.",
        "You meet two kinds of people: Ann and Bob.",
        "You meet Ann and Bob. Both of those two lie.",
        "You meet Ann and Bob. The twins always lie.",
        "Ann and Bob are knaves, who always lie.",
        "Ann is from the liar village.",
        "Ann: Bob lies.\nWhoever spoke first is a knave.",
        "Ann: Bob lies.\nWho is what?\n1. Ann is a knight.\n2. Bob is a knight.",
        "Suppose Ann is a knight. What is Bob?\nSuppose Ann is a knave. What is Bob?",
        "Knights always tell the truth, normals sometimes lie, and knaves always lie. Ann: I lie.",
        "You meet Ann and Bob.\nCaution: Ann is a knave.",
        "Ann says, \"At least one of us is a knave.\"\nWhat is the other islander?",
        "You meet Ann and Bob. The first says that Bob lies.",
        "You meet Ann, Bob and a child.\nAnn: All of us are knaves.",
        "You meet Ann and two friends. Ann: All of us lie.",
        "You meet Ann and Bob. What can you conclude if the first statement is true?",
        "You meet Ann and Bob. Explain your answer, taking Ann at her word.",
        "You meet Ann and Bob. You know there is a knave about, and it rains.",
        "Perhaps Ann is a knave.",
        "Cy says, \"Candidly, Ann and I lie.\"",
        "You meet Ann and Bob. Between one and two of them are knaves.",
        "You meet Ann and Bob. If it rains, exactly one of them is a knight.",
        "You meet Ann and Bob. Which of the two is the only knight?",
        "You meet a knight, who always tells the truth, and a knave, who always lies.",
        "The men are knights and the women are knaves. You meet two men, Ann and Bob.",
        "Knights tell the truth on Mondays, and knaves always lie.",
        "Knights are obliged to lie, and knaves are obliged to tell the truth.",
        "An island is inhabited by knights, knaves and peasants.",
        "Knights tell the truth and knaves lie. Jesters can do either.",
        "Here \"or\" is exclusive.",
        "Two Knaves",
        "Ann and Bob are two of the three guards. Ann: At least one of us lies.",
        "You meet a trio. Ann: At least one of us lies.",
        "You meet Ann and Bob. Their son listens. Ann: At least one of us lies.",
        "Annabel: Bob lies. \nCy: A lies.",
        "You see a man who always lies and a woman who always tells the truth.",
        "You walk up to some islanders, the oldest of whom always lies.",
        "The group has two who are knights and the rest who are knaves.",
        "You walk up to a man whose words are all false.",
        "You notice how the tall one always lies.",
        "What they say is false.",
        "They all turn out to be knaves.",
        "They should be knights.",
        "They are known to give false answers.",
        "The guide is able to show they are knaves.",
        "Consider a pair of knaves.",
        "You ask Ann, \"Is Bob a knight?\" Who is who, given the answer: no?",
        "You ask Ann, \"Is Bob a knight?\" Who is who, given the answers: yes, no?",
        "You ask Ann, \"Is Bob a knight?\" Who is who, given the answer: yes?",
        "You ask Ann, \"Is Bob a knight?\" Determine who is who from the reply (yes).",
    ]
    .map(|puzzle| format!("{puzzle}\nBob: Ann lies."));
    for (record, puzzle) in try_to_solve("", &puzzles).iter().zip(&puzzles) {
        assert!(!is_solved(record), "{puzzle}");
    }
}

#[test]
fn stock_scenery_and_other_frames_are_read() {
    let puzzles = [
        "Ann and Bob are residents of the island. @ Who is who?",
        "We have two people, Ann and Bob, each of whom is a knight or a knave. @ What can you conclude?",
        "# On a foggy pier, two sailors hail you.\nYou come across two sailors named **Ann** and **Bob**. @ Who is the Knight?",
        "Everyone is a knight (who always tells the truth) or a knave (who always lies). Suppose @",
        "A certain island is inhabited only by knights and knaves. @ Explain your answer.",
        "On the island of knights and knaves, every inhabitant is either a knight or a knave. @",
        "There are two kinds of people on an island: knights, who always tell the truth, and knaves, who always lie. @",
        "Ann and Bob make the following statements:\n@\nCan it be determined what they are?",
        "You ask Bob, \"Are you a knight?\" Bob mumbles something. @",
        "@ Bob says, \"That is false.\"",
        "Everyone here either always lies or always tells the truth. @ Name the knight.",
        "You ask Ann and Bob, \"How many knights are among you?\" Ann replies, \"None.\"",
        "Ann claims that Bob and she are both knaves.",
        "Ann calls Bob a knave. Bob accuses Ann of lying. Ann denies that Bob is a knight. Ann lies.",
        "You meet Ann. She says, \"Bob and I are both knaves.\"",
        "Ann points to Bob and says, \"He and I are both knaves.\"",
        "Ann says to Bob, \"You and I are both knaves.\"",
        "A stranger asks Ann, \"Are both of you knaves?\" She says, \"Yes.\" What are Ann and Bob?",
        "You ask Ann, \"Is Bob a knight?\" Ann answers, \"No.\" Bob says that Ann is wrong.\nBob is a knight.",
        "Ann: I am a knight. Bob is a knave.\nBob: Ann lies.\nBob is a knight.",
    ];
    let puzzles = puzzles.map(|it| it.replace('@', "Ann says: \"Bob and I are both knaves.\""));
    for (record, puzzle) in try_to_solve("", &puzzles).iter().zip(&puzzles) {
        assert_eq!(record["honest"], json!({ "Ann": false, "Bob": true }), "{puzzle}\n{record}");
    }
}

#[test]
fn options_are_answered() {
    let remark = "Ann: Bob and I are both knaves.";
    for question in [
        "Which of the following is true?\nAnn is a knight.\nBob is a knight.",
        "Who is a knight?\n(a) Ann is a knight\n(b) Bob is a knight",
        "\nWhich of the following is true?\n\nA) Ann is a knight\n\nB) Bob is a knight",
    ] {
        assert_eq!(solve("", &format!("{remark}\n{question}"))[0]["answers"], json!([false, true]));
    }
}

/// Ann and Bob are of one kind, and either kind fits.
#[test]
fn a_question_keeps_its_mood() {
    let questions = [
        ("Is Bob a knight?", json!([false, true])),
        ("Must Bob be a knight?", json!([false])),
        ("Is Bob certainly a knight?", json!([false])),
        ("Does it follow that Ann and Bob are the same?", json!([true])),
        ("Can Bob be a knight?", json!([true])),
        ("Is it possible that Ann and Bob differ?", json!([false])),
        ("Can Ann say, \"I am a knave\"?", json!([false])),
        ("Could Ann say that Bob is a knight?", json!([true])),
        ("How many of Ann and Cy are knights?", json!([0, 1, 2])),
        ("How many of Ann and Bob lie?", json!([0, 2])),
        ("What is the greatest number of knaves?", json!([3])),
    ];
    for (question, values) in questions {
        let record = &solve("", &format!("Ann: Bob is a knight. Cy says nothing.\n{question}"))[0];
        assert_eq!(record["values"], json!([values]), "{question}");
    }
}

#[test]
fn some_of_each_role_is_passed_over_only_if_it_changes_nothing() {
    let scene =
        "You meet Ann and Bob. Some of them always lie, and the others always tell the truth.";
    assert_eq!(solve("", &format!("{scene} Ann: Bob lies."))[0]["status"], "consistent");
    let open = format!("{scene} Ann: Bob tells the truth.");
    kokodakh("run knights").input(open).run().says(1, "at least one of each role");
}

#[test]
fn a_fact_can_stand_within_a_sentence() {
    let puzzles = [
        "You meet Ann and Bob, one of each. @",
        "@ If exactly one of them is a knight, who is it?",
        "@ Who is the knight if exactly one of them lies?",
        "@ The judge learns that Ann is a knave.",
        "You meet Ann and Bob, one of whom is a knight and the other a knave. @",
    ];
    let puzzles =
        puzzles.map(|it| it.replace('@', "Ann says, \"Bob and I are of the same kind.\""));
    for (record, puzzle) in try_to_solve("", &puzzles).iter().zip(&puzzles) {
        assert_eq!(record["honest"], json!({ "Ann": false, "Bob": true }), "{puzzle}");
    }
}

#[test]
fn several_people_can_say_the_same() {
    let record =
        &solve("", "Both A and B say \"I am a knave or C is a knave.\" Would C say that A lies?")
            [0];
    assert_eq!(
        (&record["honest"], &record["answers"]),
        (&json!({ "A": true, "B": true, "C": false }), &json!([true]))
    );
}

#[test]
fn a_phrase_that_does_not_read_back_is_an_error() {
    let folder = Folder::with_copy("knights");
    folder.edit("grammar/knights.toml", "{v} if and only if {w}", "{v} only if {w}");
    folder.kokodakh("gen specs/knights.toml --count 50").run().says(2, "does not read back");
}

#[test]
fn the_preamble_says_which_role_is_truthful() {
    for (preamble, truthful, lying) in [
        ("Knaves always tell the truth, and knights always lie.", "a knave", "a knight"),
        ("Knights always lie.", "a knave", "a knight"),
        (
            "The town is inhabited by owls and foxes. Foxes always lie, while owls always tell the truth.",
            "an owl",
            "a fox",
        ),
        (
            "On an island live heroes, who always tell the truth, and spies, who always lie.",
            "a hero",
            "a spy",
        ),
        ("A judge always tells the truth. A thief always lies.", "a judge", "a thief"),
        ("Students always tell the truth, and vikings always lie.", "a student", "a viking"),
        ("", "a truth-teller", "a liar"),
    ] {
        let puzzle =
            format!("{preamble}\nAnn: I am {lying} and Bob is {lying}. Bob: I am {truthful}.");
        kokodakh("run knights").input(puzzle).run().is(
            0,
            &format!("Puzzle 1:\nAnn is {lying}.\nBob is {truthful}.\n"),
            "",
        );
    }
}

#[test]
fn puzzles_are_read_however_they_were_saved() {
    let (input, output) = &samples("knights")[0];
    for variant in crate::ordinary_files::harmless_variants(input)
        .into_iter()
        .filter(|variant| !variant.starts_with(b"\n"))
    {
        kokodakh("run knights").input(variant).run().is(0, output, "");
    }
}

#[test]
fn two_thousand_people() {
    let chain: String = (1..2000).map(|at| format!("P{at} says P{} lies. ", at - 1)).collect();
    let record = &solve(
        "--explain",
        &format!("{chain}P0 says at least 1000 of us lie. P1999 lies. Does P1000 tell the truth?"),
    )[0];
    assert_eq!(record["answers"], json!([true]));
    assert_eq!(record["steps"].as_array().unwrap().len(), 2000);
    let clash = &solve("", &format!("{chain}P0 says P1999 tells the truth."))[0];
    assert_eq!(clash["suspects"].as_array().unwrap().len(), 2000);
}

/// More pigeons than holes: no SAT solver finishes this, so the outcome does not depend on the clock.
#[test]
fn running_out_of_time_is_undecided() {
    let names = |list: Vec<String>| format!("{} and {}", list[1..].join(", "), list[0]);
    let pigeons = (0..31).map(|pigeon| {
        format!(
            "At least one of {} lies.\n",
            names((0..30).map(|hole| format!("P{pigeon}h{hole}")).collect())
        )
    });
    let holes = (0..30).map(|hole| {
        format!(
            "At most one of {} lies.\n",
            names((0..31).map(|pigeon| format!("P{pigeon}h{hole}")).collect())
        )
    });
    let input = pigeons.chain(holes).collect::<String>() + "\nPuzzle 2. Ann lies.\n";
    let outcome = kokodakh("run knights --json --time-limit 0.5").input(input).run();
    let statuses: Vec<_> = json_lines(&outcome.says(3, "undecided").stdout)
        .into_iter()
        .map(|record| record["status"].clone())
        .collect();
    assert_eq!(statuses, ["undecided", "consistent"]);
}

#[test]
fn new_puzzles_read_back_and_have_no_remark_to_spare() {
    for (flags, people, hardest) in [
        ("--people 2 --depth 1", 2, 1..=9),
        ("--people 5 --difficulty easy", 5, 1..=1),
        ("--people 8 --difficulty medium", 8, 2..=2),
        ("--people 4 --difficulty hard --depth 3", 4, 3..=9),
        ("--people 20 --difficulty easy", 20, 1..=1),
    ] {
        let made = json_lines(
            &kokodakh(&format!("gen knights --count 20 --json {flags}")).run().success(),
        );
        let text = kokodakh(&format!("gen knights --count 20 {flags}")).run().success();
        assert_eq!(made.len(), 20);
        let mut thinned = vec![];
        let solved = solve("--explain", &text);
        assert_eq!(solved.len(), made.len());
        for (made, solved) in made.iter().zip(solved) {
            assert_eq!((&made["honest"], &made["steps"]), (&solved["honest"], &solved["steps"]));
            assert_eq!(
                made["honest"]
                    .as_object()
                    .unwrap()
                    .values()
                    .filter(|role| role.is_boolean())
                    .count(),
                people
            );
            let sizes = made["steps"]
                .as_array()
                .unwrap()
                .iter()
                .map(|step| step["remarks"].as_array().unwrap().len());
            assert!(hardest.contains(&sizes.max().unwrap()), "{made}");
            let puzzle = made["text"].as_str().unwrap();
            for remark in puzzle.lines().filter(|line| line.contains(" says")) {
                let said = remark.split('"').nth(1).unwrap();
                let is_named_twice = |name: &String| {
                    said.split(|c: char| !c.is_alphabetic()).filter(|word| word == name).count() > 1
                };
                assert!(
                    !made["honest"].as_object().unwrap().keys().any(is_named_twice),
                    "{remark}"
                );
                thinned.push(puzzle.replace(&format!("{remark}\n"), ""));
            }
        }
        let records = solve("", &thinned.join("\n\n"));
        assert_eq!(records.len(), thinned.len());
        for record in records {
            assert!(record["honest"].as_object().unwrap().values().any(Value::is_null), "{flags}");
        }
    }
    kokodakh("gen knights --people 2 --difficulty hard").run().is(
        2,
        "",
        "cannot make such a puzzle",
    );
    kokodakh("gen jack --people 3").run().is(2, "", "only for knights");
}

#[test]
fn one_of_each_of_three_roles_is_read_in_its_usual_wordings() {
    for scene in [
        "You meet Ann, Bob and Cy. One is a knight, one is a knave and one is a spy.",
        "You meet Ann, Bob and Cy. One of them is a spy, one is a knave, and the other is a knight.",
        "Of Ann, Bob and Cy, one is a knight, one is a knave and one is a spy.",
        "Among Ann, Bob and Cy there is one knight, one knave and one spy.",
        "Ann, Bob and Cy are a spy, a knight and a knave, in some order.",
    ] {
        let text =
            format!("{scene}\nAnn: Cy is a knave.\nBob: Ann is a knight.\nCy: I am the spy.\n");
        let output = kokodakh("run knights").input(text).run().success();
        assert!(output.contains("Ann is a knight.\nBob is a spy.\nCy is a knave.\n"), "{output}");
    }
}
