//! Every sentence of the proofs of random games follows from those before.

use crate::command::*;
use crate::logik_model::{Game, input};
use crate::proof_checker::check_all;
use crate::proof_claims::ClaimReader;
use crate::proof_model::{Model, Worlds};

const TWO_ROLES: &[&str] = &["knight", "knave"];

#[test]
fn every_sentence_about_logik_follows() {
    let mut random = random(11);
    let games: Vec<_> = (0..600).map(|at| Game::new(&mut random, at % 6 + 1, at % 7)).collect();
    let mut models = vec![];
    for game in &games {
        let mut model = Model::new(game.names, TWO_ROLES);
        for (speaker, said) in &game.remarks {
            let value =
                |roles: &[usize]| said.value(&Vec::from_iter(roles.iter().map(|&it| it == 0)));
            let [truth, falsity] =
                [true, false].map(|it| model.worlds(|roles| value(roles) == Some(it)));
            model.add(Some(*speaker), truth, falsity);
        }
        models.push(model);
    }
    let output = kokodakh("run logik --explain").input(input(&games)).run().success();
    check_all(&models, &output, "Hra cislo ", &["Either way", "Every case", "would not say"]);
}

/// A statement in the wording that both the product and the checker read.
fn statement(random: &mut Random, names: &[&str], depth: usize) -> String {
    let pair: Vec<_> = names.sample(random, 2).collect();
    let (one, other) = (pair[0], pair[1]);
    let role = *["knight", "knave"].choose(random).unwrap();
    if depth == 0 {
        let all = format!("{} and {}", names[1..].join(", "), names[0]);
        let how_many = *["exactly", "at least", "at most"].choose(random).unwrap();
        return match random.random_range(0..7) {
            0 => format!("{one} and {other} are both {role}s"),
            1 => format!("{one} and {other} are of the same kind"),
            2 => format!("{how_many} 2 of {all} are {role}s"),
            3 => format!("{how_many} 1 of {one} and {other} is a {role}"),
            _ => format!("{one} is a {role}"),
        };
    }
    let [a, b] = [(); 2].map(|()| {
        let depth = random.random_range(0..depth);
        statement(random, names, depth)
    });
    match random.random_range(0..7) {
        0 => format!("({a}) and ({b})"),
        1 => format!("({a}) or ({b})"),
        2 => format!("if ({a}), then ({b})"),
        3 => format!("({a}) if and only if ({b})"),
        4 => format!("either ({a}) or ({b}), but not both"),
        5 => format!("only a {role} would say that ({a})"),
        _ => format!("{one} would say that ({a})"),
    }
}

#[test]
fn every_sentence_about_english_follows() {
    const NAMES: [&str; 5] = ["Ann", "Bob", "Cy", "Dan", "Eve"];
    let random = &mut random(12);
    let mut models = vec![];
    let mut text = String::new();
    for round in 0..500 {
        let names = &NAMES[..round % 4 + 2];
        let mut model = Model::new(names, TWO_ROLES);
        text += "Knights always tell the truth, and knaves always lie.\n";
        text += &format!("You meet {} and {}.\n", names[1..].join(", "), names[0]);
        for _ in 0..random.random_range(1..=names.len()) {
            let depth = random.random_range(0..3);
            let said = statement(random, names, depth);
            let speaker = random.random_bool(0.9).then(|| random.random_range(0..names.len()));
            let truth = ClaimReader::read(&model, &said);
            model.add(speaker, truth, !truth);
            text += &match speaker {
                Some(speaker) => format!("{} says, \"{said}.\"\n", names[speaker]),
                None => format!("It is true that ({said}).\n"),
            };
        }
        let asked = statement(random, names, round % 3 % 2);
        let question = ClaimReader::read(&model, &asked);
        model.answers = vec![("yes".into(), question), ("no".into(), !question)];
        text += &format!("Is it true that ({asked})?\n\n");
        models.push(model);
    }
    let output = kokodakh("run knights --explain").input(text).run().success();
    check_all(&models, &output, "Puzzle ", &["Either way, the answer is", "is a fact, so"]);
}

#[test]
fn a_remark_too_long_to_go_through_is_still_used_soundly() {
    const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];
    let random = &mut random(13);
    let mut models = vec![];
    let mut text = String::new();
    for round in 0..100 {
        let mut model = Model::new(&NAMES, TWO_ROLES);
        text += "You meet Ann, Bob and Cy.\n";
        for (speaker, name) in NAMES.iter().enumerate() {
            let mut said = statement(random, &NAMES, round % 2);
            if speaker == 0 {
                said = vec![format!("({said})"); 17].join(" and ");
            }
            let truth = ClaimReader::read(&model, &said);
            model.add(Some(speaker), truth, !truth);
            text += &format!("{name} says, \"{said}.\"\n");
        }
        text += "Knights always tell the truth, and knaves always lie.\n\n";
        models.push(model);
    }
    let output = kokodakh("run knights --explain").input(text).run().success();
    check_all(&models, &output, "Puzzle ", &["the remark is too long to go through here"]);
}

#[test]
fn a_long_argument_is_cut_short_and_says_so() {
    let ring: String = (1..50).map(|at| format!("P{at} says P{} lies.\n", at - 1)).collect();
    let text = format!("{ring}P0 says P49 tells the truth.\n");
    let output = kokodakh("run knights --explain").input(text).run().success();
    assert!(output.contains("the full argument is too long to show"), "{output}");
}

/// A condition on people of some roles, a day and some coins, and where it holds.
fn condition(random: &mut Random, model: &mut Model, depth: usize) -> (String, Worlds) {
    if depth > 0 {
        let [(a, left), (b, right)] = [depth - 1, 0].map(|depth| condition(random, model, depth));
        return match random.random_range(0..3) {
            0 => (format!("({a}) && ({b})"), left & right),
            1 => (format!("({a}) || ({b})"), left | right),
            _ => (format!("!({a}) || ({b})"), !left | right),
        };
    }
    let people = model.names.len();
    let [one, other] = [(); 2].map(|()| random.random_range(..people));
    let role = random.random_range(..model.cells[0].1.len());
    let (name, noun) = (model.names[one], &model.cells[0].1[role]);
    let (day, coins) = (people, people + 1);
    let (small, some) =
        (random.random_range(..3_usize), random.random_range(..model.cells[coins].1.len()));
    let count = |values: &[usize]| values[..people].iter().filter(|&&it| it == role).count();
    let (text, worlds) = match random.random_range(0..10) {
        0 => (
            format!("count(p in people, {noun}(p)) == {small}"),
            model.worlds(|it| count(it) == small),
        ),
        1 => (
            format!("role({name}) == role({})", model.names[other]),
            model.worlds(|it| it[one] == it[other]),
        ),
        2 => (format!("day == {}", DAYS[small]), model.has(day, small)),
        3 => (format!("coins > {some}"), model.worlds(|it| it[coins] > some)),
        4 => (
            format!("(coins + day) % 3 == {small}"),
            model.worlds(|it| (it[coins] + it[day]) % 3 == small),
        ),
        5 => (format!("coins == {some}"), model.has(coins, some)),
        6 => {
            let claim = |name| format!("{noun}({name}) == (coins > {some})");
            let mut all = Worlds::ALL;
            for (person, name) in model.names.iter().enumerate() {
                let worlds = model.worlds(|it| (it[person] == role) == (it[coins] > some));
                model.quotes.insert(format!("`{}`", claim(name).to_lowercase()), worlds);
                all = all & worlds;
            }
            (format!("all(p in people, {})", claim(&"p")), all)
        }
        _ => (format!("{noun}({name})"), model.has(one, role)),
    };
    model.quotes.insert(format!("`{}`", text.to_lowercase()), worlds);
    (text, worlds)
}

const DAYS: [&str; 3] = ["Mon", "Tue", "Wed"];

#[test]
fn every_sentence_about_notation_follows() {
    const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];
    let random = &mut random(14);
    let mut models = vec![];
    let mut text = String::new();
    for round in 0..600 {
        let (third, conduct) = [("spy", "true"), ("lion", "said == (day == Mon)")][round % 5 / 4];
        let roles = &["knight", "knave", third][..2 + usize::from(round % 4 > 0)];
        let (names, coins) = [(&NAMES[..], 3), (&NAMES[..], 12), (&NAMES[..2], 35)][round % 3];
        let mut model = Model::new(names, roles);
        model.cells.push(("`day`".into(), DAYS.map(str::to_lowercase).into()));
        model.cells.push(("`coins`".into(), (0..coins).map(|it| it.to_string()).collect()));
        text += &format!("people {}\n", names.join(", "));
        for (role, conduct) in roles.iter().zip(["said", "!said", conduct]) {
            text += &format!("role {role}: {conduct}\n");
        }
        text += &format!("unknown day in Mon, Tue, Wed\nunknown coins in 0..{}\n", coins - 1);
        for _ in 0..random.random_range(2..8) {
            let depth = random.random_range(0..3) % 2;
            let (said, truth) = condition(random, &mut model, depth);
            let speaker = random.random_bool(0.7).then(|| random.random_range(..names.len()));
            model.add(speaker, truth, !truth);
            if let Some(speaker) = speaker.filter(|_| third == "lion") {
                let as_lion = !model.has(speaker, 2) | truth.same(model.has(names.len(), 0));
                model
                    .remarks
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.allowed = it.allowed & as_lion);
            }
            text += &format!(
                "{} {said}\n",
                speaker.map_or("given".into(), |it| format!("{}:", names[it]))
            );
        }
        let knights =
            |values: &[usize]| values[..names.len()].iter().filter(|&&it| it == 0).count();
        model.answers = (0..=3)
            .map(|count| (count.to_string(), model.worlds(|it| knights(it) == count)))
            .collect();
        text += "ask count(p in people, knight(p))\n\n";
        models.push(model);
    }
    let output = kokodakh("run puzzle --explain").input(text).run().success();
    let wordings =
        ["Case 3: ", "Together, ", "must lie", "nothing is left", "`) is true", " from "];
    check_all(&models, &output, "Puzzle ", &wordings);
}

#[test]
fn an_inference_claims_nothing_of_an_earlier_step() {
    let text = "people A, B\nunknown n in 1..12\ngiven n != 2\ngiven knave(A)\nA: n > 9\nask n\n";
    let output = kokodakh("run puzzle --explain").input(text).run().success();
    assert!(output.contains("is false, so `n` is not 10, 11 or 12."), "{output}");
}

#[test]
fn only_the_part_of_a_fact_that_is_used_is_restated() {
    let text = "One of Ada, Ben and Cleo is a knight, one a knave and one a spy.
        Ada: Cleo is a knave.\nBen: Ada is a knight.\nCleo: I am the spy.\n";
    let output = kokodakh("run knights --explain").input(text).run().success();
    let line = "is a fact, so exactly 1 of Ada, Ben and Cleo is a knight. Also, Ada is a knight";
    assert!(output.contains(line), "{output}");
}

#[test]
fn a_fact_is_put_as_one_of_each_only_where_it_says_just_that() {
    let proof = |values: &str, fact: &str| {
        let text = format!(
            "people A, B, C\nunknown r[people] in {values}\ngiven {fact}\ngiven r[A] + r[B] == 3\n"
        );
        kokodakh("run puzzle --explain").input(text).run().success()
    };
    let differ = "all(p in people, count(q in people, r[q] == r[p]) == 1)";
    assert!(proof("1..3", differ).contains("each value belongs to exactly one of `r[A]`"));
    assert!(proof("1..4", differ).contains("no two of `r[A]`, `r[B]` and `r[C]` have the same"));
    let output = proof("1..3", "all(p in people, r[C] == 3 || r[p] != r[C] + 1)");
    assert!(!output.contains("the claim is"), "{output}");
}

#[test]
fn a_denial_within_a_remark_leaves_its_connective_as_it_was_said() {
    for (said, restated) in [
        ("Bob is a knave or there is no gold here", "Bob is a knave or there is no gold here"),
        ("Bob is not a knight or there is gold here", "Bob is a knave or there is gold here"),
        ("If there is no gold here, then Bob is a knave", "if there is no gold here, then Bob"),
        ("If Bob is not a knave, then there is gold here", "if Bob is a knight, then there is"),
    ] {
        let text = format!("Ann: {said}.\nIt is true that Ann and Bob are both knights.\n");
        let output = kokodakh("run knights --explain").input(text).run().success();
        assert!(output.contains(&format!("is true, so {restated}")), "{output}");
    }
}

#[test]
fn what_only_a_role_would_say_is_explained_in_other_words() {
    let text =
        "Ann: Only a knave would say that Bob is a knave.\nIt is true that Ann is a knave.\n";
    let output = kokodakh("run knights --explain").input(text).run().success();
    assert!(output.contains("what is false, so the claim is \"Bob is a knight\")"), "{output}");
    let text = text.replace("Bob is a knave", "exactly one of Bob, Cy and Dee is a knave");
    let text = text + "It is true that Bob and Cy are both knights.\n";
    let output = kokodakh("run knights --explain").input(text).run().success();
    assert!(output.contains("the claim is that \"exactly 1 of Bob, Cy and Dee"), "{output}");
}

#[test]
fn a_count_of_two_unlike_claims_is_gone_through() {
    for (test, words) in [
        ("== 1", "either A is a knight or B is a knave, but not both"),
        (">= 1", "A is a knight or B is a knave"),
        ("<= 1", "\"A is a knight and B is a knave\" is false"),
    ] {
        let role = if test == ">= 1" { "knave" } else { "knight" };
        let text = format!(
            "people A, B\ngiven {role}(A)\ngiven count(s in [knight(A), knave(B)], s) {test}\n"
        );
        let output = kokodakh("run puzzle --explain").input(text).run().success();
        assert!(output.contains(words), "{output}");
    }
}

#[test]
fn many_answers_are_proved_run_by_run() {
    let text = "people A\nunknown x in 0..100\ngiven knight(A)\nA: x < 5 || x > 95\nask x\n";
    let output = kokodakh("run puzzle --explain").input(text).run().success();
    assert!(output.contains("the answer is from 0 to 4 or from 96 to 100"), "{output}");
}
