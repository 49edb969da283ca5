//! What `gen knights` promises of a run of puzzles.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::command::*;

fn made(flags: &str) -> Vec<Value> {
    json_lines(&kokodakh(&format!("gen knights --json {flags}")).run().success())
}

fn text(puzzle: &Value) -> &str {
    puzzle["text"].as_str().unwrap()
}

#[test]
fn a_puzzle_with_spies_has_one_solution() {
    for (people, spies) in [(3, 1), (5, 2)] {
        for puzzle in made(&format!("--people {people} --spies {spies} --count 4")) {
            let solved = json_lines(
                &kokodakh("run knights --json --all").input(text(&puzzle)).run().success(),
            );
            assert_eq!(solved[0]["solutions"].as_array().unwrap().len(), 1);
            assert_eq!(
                puzzle["roles"].as_object().unwrap().values().filter(|role| *role == "spy").count(),
                spies
            );
        }
    }
}

#[test]
fn the_english_is_plain() {
    assert!(made("--depth 3 --count 40").iter().all(|puzzle| !text(puzzle).contains('(')));
    assert!(
        made("--difficulty easy --count 40")
            .iter()
            .all(|puzzle| !text(puzzle).contains("would say"))
    );
    for puzzle in made("--everyone-speaks --count 20") {
        assert!(
            puzzle["roles"]
                .as_object()
                .unwrap()
                .keys()
                .all(|name| text(&puzzle).contains(&format!("{name} says")))
        );
    }
}

#[test]
fn no_two_are_the_same_up_to_renaming_and_running_out_is_said() {
    let outcome = kokodakh("gen knights --json --people 2 --depth 1 --count 1000").run();
    let puzzles = json_lines(&outcome.says(3, "could be found, up to renaming").stdout);
    let renamed = |puzzle: &Value, letters: [&str; 2]| {
        let names = puzzle["roles"].as_object().unwrap().keys().zip(letters);
        let text =
            names.fold(text(puzzle).to_owned(), |text, (name, letter)| text.replace(name, letter));
        text.lines().skip(2).map(String::from).collect::<BTreeSet<_>>()
    };
    let forms: BTreeSet<_> =
        puzzles.iter().map(|it| renamed(it, ["#", "%"]).min(renamed(it, ["%", "#"]))).collect();
    assert!(forms.len() == puzzles.len() && forms.len() > 20);
    assert!(puzzles.iter().all(|it| it["id"].is_string() && it["parameters"]["people"] == 2));
    assert!(puzzles.iter().all(|it| it["proof"].as_str().unwrap().starts_with("1. ")));
}

#[test]
fn a_worksheet_has_the_rules_once_and_the_key_apart() {
    let folder = Folder::new();
    let sheet = folder.kokodakh("gen knights --worksheet --count 4").run().stdout;
    let (puzzles, key) = sheet.split_once("break-before: page").unwrap();
    assert_eq!(
        [
            sheet.matches("always lie").count(),
            puzzles.matches("## Puzzle").count(),
            key.matches("## Answer").count()
        ],
        [1, 4, 4]
    );
    let page = folder.read("worksheet.html");
    let (_, hints) = page.split_once("<h1>Hints").unwrap();
    let (hints, key) = hints.split_once("<h1>Key").unwrap();
    assert!(hints.matches("Puzzle").count() == 4 && !hints.contains(" is a kn"));
    assert!(key.matches("Answer").count() == 4 && !page.contains("http"));
    let levels = page.split("class=\"level\">").skip(1).map(|rest| &rest[..4]);
    assert_eq!(Vec::from_iter(levels), ["easy", "easy", "medi", "hard"]);
}

#[test]
fn a_worksheet_that_runs_out_says_so_and_saves_nothing() {
    let folder = Folder::new();
    folder
        .kokodakh("gen knights --worksheet --people 2 --depth 1 --count 30")
        .run()
        .says(3, "could be found");
    folder.kokodakh("gen knights --worksheet --count 0").run().says(2, "at least one puzzle");
    assert!(!folder.path().join("worksheet.html").exists());
}

#[test]
fn a_worksheet_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("worksheet.html", "mine");
    folder.kokodakh("gen knights --worksheet").run().says(0, "worksheet-2.html");
    folder.kokodakh("gen knights --worksheet --out worksheet.html").run().says(2, "exists already");
    assert_eq!(folder.read("worksheet.html"), "mine");
}

#[test]
fn a_users_words_stay_text_on_the_page() {
    let folder = Folder::new();
    folder.kokodakh("copy knights k").run().success();
    folder.edit("k/grammar/knights.toml", "{h} {is} not {r}", "{h} {is} not {r} <b>");
    let outcome = folder.kokodakh("gen k/specs/knights.toml --worksheet --count 30").run();
    outcome.says(2, "does not read back");
    folder.kokodakh("gen knights --worksheet --roles '<b>,fox'").run().says(2, "not one word");
    folder.kokodakh("gen knights --worksheet").run().says(0, "worksheet.html");
    assert!(folder.read("worksheet.html").contains("says, &quot;"));
}

#[test]
fn every_text_and_notation_reads_back_to_its_own_solution() {
    for flags in [
        "--people 2 --roles sheep,goose",
        "--people 5 --depth 3 --roles owl,fox",
        "--people 6 --depth 5 --roles knave,knight",
        "--people 12 --roles Elf,wolf",
        "--people 4 --spies 1 --roles angel,imp,jester",
        "--people 5 --spies 2 --depth 3",
    ] {
        let puzzles = made(&format!("--twins --count 15 {flags}"));
        let twins: Vec<_> = puzzles.iter().map(|it| it["twin"].clone()).collect();
        for (all, field, spec) in [
            (&puzzles, "text", "knights"),
            (&puzzles, "notation", "puzzle"),
            (&twins, "text", "knights"),
        ] {
            let texts = Vec::from_iter(all.iter().map(|it| it[field].as_str().unwrap()));
            let run = kokodakh(&format!("run {spec} --json")).input(texts.join("\n\n")).run();
            let roles = |all: &[Value]| Vec::from_iter(all.iter().map(|it| it["roles"].clone()));
            assert_eq!(roles(&json_lines(&run.success())), roles(all), "{flags}");
        }
        for (puzzle, twin) in puzzles.iter().zip(&twins) {
            let changed = text(puzzle).lines().zip(text(twin).lines()).filter(|(a, b)| a != b);
            assert!(changed.count() == 1 && puzzle["roles"] != twin["roles"], "{puzzle}");
        }
    }
}

fn ids(puzzles: &[Value]) -> BTreeSet<&str> {
    puzzles.iter().map(|it| it["id"].as_str().unwrap()).collect()
}

/// The puzzles of two people with plain claims, but for those in a file.
fn small_space_without(file: &str) -> Vec<Value> {
    let call = "gen knights --json --people 2 --depth 1 --count 1000 --exclude old.jsonl";
    let outcome = Folder::new().write("old.jsonl", file).kokodakh(call).run();
    json_lines(&outcome.says(3, "could be found").stdout)
}

#[test]
fn an_id_ignores_names_role_words_and_wording() {
    assert_eq!(ids(&made("--count 20")), ids(&made("--count 20 --roles owl,fox")));
    let all = small_space_without("");
    let excluded_by = |text: &str| {
        let rest = small_space_without(
            &serde_json::json!({ "id": "0123456789abcdef", "text": text }).to_string(),
        );
        Vec::from_iter(ids(&all).difference(&ids(&rest)).map(|id| id.to_string()))
    };
    let one = excluded_by("Ann says, \"Bob and I are both knaves.\"");
    assert_eq!(one.len(), 1);
    let reworded = "Owls always lie, and foxes always tell the truth. You meet Al and Zoe. \
        Zoe says, \"I am an owl and Al is not a fox.\"";
    assert_eq!(excluded_by(reworded), one);
    assert_ne!(excluded_by("Ann says, \"At least one of Bob and I is a knave.\""), one);
}

#[test]
fn an_excluded_puzzle_or_twin_is_not_made_again_whatever_its_id() {
    for flags in ["--people 3", "--people 3 --spies 1 --depth 1"] {
        let first = made(&format!("--twins --count 30 {flags}"));
        let both: Vec<_> = first.iter().flat_map(|it| [it.clone(), it["twin"].clone()]).collect();
        assert_eq!(ids(&both).len(), 60);
        let whole: String = first.iter().map(|it| format!("{it}\r\n")).collect();
        for file in [whole.clone(), whole.replace("\"id\":\"02", "\"id\":\"")] {
            let call = format!("gen knights --json --count 30 {flags} --exclude old.jsonl");
            let second =
                json_lines(&Folder::new().write("old.jsonl", file).kokodakh(&call).run().success());
            assert!(ids(&second).is_disjoint(&ids(&both)), "{flags}");
        }
    }
}

#[test]
fn a_line_that_names_no_puzzle_is_not_passed_over() {
    for line in ["{\"id\": \"0123456789abcdef\"}", "Ann lies.", "{\"text\": \"Once upon a time.\"}"]
    {
        let folder = Folder::new();
        let outcome = folder
            .write("old.jsonl", format!("\n{line}\n"))
            .kokodakh("gen knights --exclude old.jsonl")
            .run();
        assert!(outcome.says(2, "old.jsonl:2").stdout.is_empty());
    }
}
