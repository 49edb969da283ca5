//! What both languages do with a game: decide it, explain it, and print it as text or JSON.

use serde_json::Value;

use super::json::{puzzle_error_record, solution, undecided_record, verdict_record, words_record};
use super::options::GameOptions;
use super::presenter::{Decision, Presenter};
use crate::diagnostic::{Diagnostic, visible};
use crate::liars::{
    Deadline, Explainer, GameVerdict, MAX_VALUES, OutOfTime, Proof, Unanswered, answers,
};
use crate::problem::Output;

const UNDECIDED: &str = "undecided: this game was not solved";
const UNLISTED: &str = "this game was solved, but its solutions were not listed";
const UNEXPLAINED: &str = "this game was solved, but not explained";

/// Writes the answer to one game.
pub fn answer(
    presenter: &dyn Presenter,
    out: &mut Output,
    options: &GameOptions,
    explainer: &Explainer,
    deadline: Deadline,
) {
    let game = explainer.game;
    let engine = game.engine(deadline);
    let Ok(verdict) = GameVerdict::of(game, &*engine) else {
        out.notes.push(too_late(presenter, options, UNDECIDED));
        if options.json {
            write_record(presenter, undecided_record(), None, out);
        } else {
            out.text("(undecided)\n");
        }
        return;
    };
    let answers = answers(game, explainer.questions, &verdict, deadline);
    let decision = Decision { verdict, answers };
    let Decision { verdict, answers } = &decision;
    for (question, answer) in explainer.questions.iter().zip(answers) {
        let what = format!("this game was solved, but {} was not answered", question.text);
        out.notes.extend(answer.as_ref().err().map(|cause| {
            match cause {
                Unanswered::OutOfTime => too_late(presenter, options, &what),
                Unanswered::TooManyValues => presenter.place(
                    Diagnostic::limit(format!(
                        "{what}: it has more than the limit of {MAX_VALUES} values"
                    ))
                    .help("ask for its `least` and its `greatest`"),
                ),
            }
        }));
    }
    let mut proof = None;
    if options.explain {
        match Proof::of(game, &*engine, verdict, deadline) {
            Ok(found) => proof = Some(found),
            Err(OutOfTime) => out.notes.push(too_late(presenter, options, UNEXPLAINED)),
        }
    }
    let mut solutions = None;
    if options.all
        && let Some(honest) = verdict.known()
    {
        match explainer.solutions(&*engine, honest) {
            Ok(found) => solutions = Some(found),
            Err(OutOfTime) => out.notes.push(too_late(presenter, options, UNLISTED)),
        }
    }
    if options.json {
        let mut record = verdict_record(explainer, verdict, proof.as_ref());
        if options.all {
            let listed = solutions.iter().flat_map(|it| &it.listed);
            record["solutions"] = listed.map(|values| solution(explainer, values)).collect();
            record["more_solutions"] = solutions.is_some_and(|it| it.has_more).into();
        }
        if let Some(proof) = proof.as_ref().filter(|_| options.words) {
            let steps = explainer.argue(verdict, answers, proof, deadline);
            out.notes.extend(steps.is_err().then(|| too_late(presenter, options, UNEXPLAINED)));
            let verdict = Output::captured(|out| presenter.write_verdict(&decision, out));
            record["words"] = words_record(explainer, &verdict, &steps.unwrap_or_default());
        }
        write_record(presenter, record, Some(&decision), out);
        return;
    }
    presenter.write_verdict(&decision, out);
    if let Some(proof) = &proof {
        match explainer.argue(verdict, answers, proof, deadline) {
            Ok(steps) => write_lines(out, &explainer.lines(&steps)),
            Err(OutOfTime) => out.notes.push(too_late(presenter, options, UNEXPLAINED)),
        }
    }
    if let Some(solutions) = &solutions {
        write_lines(out, &explainer.solution_table(solutions));
    }
    if options.table {
        match explainer.table() {
            Ok(lines) => write_lines(out, &lines),
            Err(error) => out.notes.push(presenter.place(error)),
        }
    }
}

/// Writes what stands in the place of the answer to a puzzle that could not be read.
pub fn refuse(error: Diagnostic, options: &GameOptions, out: &mut Output) {
    if options.json {
        out.display(puzzle_error_record(&error)).text("\n");
    } else {
        out.text("(not understood)\n");
    }
    out.notes.push(error);
}

fn too_late(presenter: &dyn Presenter, options: &GameOptions, what: &str) -> Diagnostic {
    let seconds = options.time_for_a_game().as_secs_f64();
    let error = Diagnostic::limit(format!("{what} within the time limit of {seconds} s"));
    presenter.place(error.help("--time-limit gives each game longer"))
}

fn write_record(
    presenter: &dyn Presenter,
    mut record: Value,
    decision: Option<&Decision>,
    out: &mut Output,
) {
    presenter.extend_record(&mut record, decision);
    out.display(record).text("\n");
}

fn write_lines(out: &mut Output, lines: &[String]) {
    for line in lines {
        out.text(&visible(line)).text("\n");
    }
}
