//! A game's outcome as JSON.

use serde_json::{Map, Value, json};

use crate::diagnostic::{Diagnostic, visible};
use crate::liars::{
    Answer, Cell, Encoding, Explainer, GameVerdict, PlayerRole, Proof, ProofStep, Question, Sort,
    Wording, World,
};

/// A larger truth table is left out of a record.
const MAX_WORDED_ROWS: i128 = 256;

/// Every record has these keys, in this order.
fn empty_record(status: &str) -> Value {
    json!({ "status": status, "honest": {}, "suspects": [], "answers": [], "skipped": [] })
}

pub fn undecided_record() -> Value {
    empty_record("undecided")
}

/// The record of a game that could not be read.
pub fn error_record(error: &Diagnostic) -> Value {
    let mut record = empty_record("error");
    record["error"] = error.summary().into();
    record
}

/// The record of a puzzle that could not be read, which has more fields than one of Logik.
pub fn puzzle_error_record(error: &Diagnostic) -> Value {
    let mut record = error_record(error);
    record["passed_over"] = json!([]);
    record["counts"] = json!([]);
    add_world(&mut record, None);
    record["assumed"] = json!([]);
    record["values"] = json!([]);
    record
}

pub fn verdict_record(
    explainer: &Explainer,
    verdict: &GameVerdict,
    proof: Option<&Proof>,
) -> Value {
    let names = explainer.names;
    let world = &explainer.game.world;
    let mut record = match verdict {
        GameVerdict::Consistent { honest, .. } => {
            let mut roles = Map::new();
            for (person, &name) in names.iter().enumerate() {
                let demand =
                    world.role_of(honest, person).and_then(|role| world.conducts[role].demand());
                roles.insert(name.to_owned(), demand.into());
            }
            let mut record = empty_record("consistent");
            record["honest"] = roles.into();
            record
        }
        GameVerdict::Contradictory { suspects } => {
            let mut record = empty_record("contradictory");
            record["suspects"] = suspects.iter().map(|&suspect| names[suspect]).collect();
            record
        }
    };
    if let Some(proof) = proof {
        record["steps"] = steps(explainer, proof);
        record["clash"] = numbered(&proof.clash);
    }
    record
}

/// All that is said of a game. A step names its remarks by their positions in `remarks`.
pub fn words_record(explainer: &Explainer, verdict: &str, steps: &[ProofStep]) -> Value {
    let remark =
        |at| json!({ "quote": visible(&explainer.quote(at)), "text": explainer.remarks[at] });
    json!({
        "verdict": Vec::from_iter(verdict.lines()),
        "remarks": Vec::from_iter((0..explainer.remarks.len()).map(remark)),
        "proof": steps,
        "table": explainer.table_rows(MAX_WORDED_ROWS).ok(),
    })
}

/// Sets `roles` and `facts` by what is known, or leaves them empty.
pub fn add_world(record: &mut Value, known: Option<(&Explainer, &[Option<bool>])>) {
    record["roles"] = json!({});
    record["facts"] = json!({});
    let Some((explainer, known)) = known else { return };
    let wording = explainer.wording();
    for cell in wording.world.cells() {
        let words = &wording.words.unknowns[cell.unknown];
        let mut slot = match cell.unknown {
            World::ROLES => &mut record["roles"][explainer.names[cell.entry]],
            _ => &mut record["facts"][&words.label],
        };
        let mut stride: usize = words.subscripts.iter().map(Vec::len).product();
        for keys in &words.subscripts {
            stride /= keys.len();
            slot = &mut slot[&keys[cell.entry / stride % keys.len()]];
        }
        *slot =
            wording.world.value(known, cell).map(|value| cell_value(wording, cell, value)).into();
    }
}

fn cell_value(wording: Wording, cell: Cell, value: i128) -> Value {
    if wording.world.unknowns[cell.unknown].encoding == Encoding::Truth {
        return (value == 1).into();
    }
    named(&wording.value(cell.unknown, value))
}

/// No name looks like a number, so what does is one.
fn named(name: &str) -> Value {
    let number = name.parse::<i64>().map(Value::from).or(name.parse::<u64>().map(Value::from));
    number.unwrap_or_else(|_| name.into())
}

/// Sets `answers`, `counts` and `values`. There are no answers if the game is undecided.
pub fn add_answers(record: &mut Value, explainer: &Explainer, answers: Option<&[Answer]>) {
    let (mut truths, mut counts, mut all) = (vec![], vec![], vec![]);
    for (number, question) in explainer.questions.iter().enumerate() {
        let values = answers.and_then(|answers| answers[number].as_deref().ok());
        let wanted = values.map(|values| question.wanted(values));
        if question.sort() == Sort::Truth && answers.is_some() {
            truths.push(
                wanted.and_then(|wanted| if let [only] = *wanted { Some(only == 1) } else { None }),
            );
        }
        if question.is_count() {
            counts.push(values.map(|values| listed(explainer.wording(), question, values)));
        }
        all.push(wanted.map(|wanted| listed(explainer.wording(), question, wanted)));
    }
    record["answers"] = truths.into();
    record["counts"] = counts.into();
    record["values"] = all.into();
}

fn listed(wording: Wording, question: &Question, values: &[i128]) -> Value {
    let value = |&value: &i128| match question.sort() {
        Sort::Truth => Value::from(value == 1),
        sort @ (Sort::Number | Sort::Person | Sort::Role | Sort::Group | Sort::Value(_)) => {
            named(&wording.value_of_sort(sort, value))
        }
    };
    values.iter().map(value).collect()
}

pub fn solution(explainer: &Explainer, values: &[bool]) -> Value {
    let mut solution = json!({});
    add_world(&mut solution, Some((explainer, &Vec::from_iter(values.iter().copied().map(Some)))));
    solution
}

/// A step about more than who is honest has its `claim` in words.
fn steps(explainer: &Explainer, proof: &Proof) -> Value {
    let wording = explainer.wording();
    let subject = |&variable: &usize| {
        wording.name(variable).map_or_else(|| wording.subject(variable), String::from)
    };
    let mut steps = vec![];
    for step in &proof.steps {
        let name = wording.name(step.player);
        let mut entry = json!({
            "player": name,
            "honest": name.map(|_| step.honest),
            "remarks": numbered(&step.remarks),
            "given": Vec::from_iter(step.given.iter().map(subject)),
        });
        if name.is_none() {
            entry["claim"] =
                wording.claim(PlayerRole { player: step.player, honest: step.honest }).into();
        }
        steps.push(entry);
    }
    steps.into()
}

/// The numbers of remarks as users count them, from 1.
fn numbered(remarks: &[usize]) -> Value {
    remarks.iter().map(|remark| remark + 1).collect()
}
