//! The section on what a program prints, for a statement whose setter wrote none.

use minijinja::args;

use super::constraint_list::constraints;
use super::constraints::of_printed_type;
use super::formulas::Typesetter;
use super::input::InputWriter;
use super::markup::{Markup, heading, list};
use super::sentences::say;
use crate::plan::{AnswerPlan, Goal, GoalAim, GoalKind, INPUT, ids};
use crate::spec::Spec;

/// Its title and text. A checker decides by its own rules, so then nothing is said of comparing.
pub fn output_section(spec: &Spec, has_checker: bool) -> (&'static str, String) {
    if let Some(answer) = spec.answer.as_deref().filter(|_| !has_checker) {
        return ("Output", heading("Output") + &declared(spec, answer).join("\n\n") + "\n");
    }
    let keys = spec.judge_keys();
    let mut sentences = vec![say("print_answer", args!(spec.plan.case != INPUT))];
    if !has_checker {
        let tolerance = keys.tolerance.filter(|&tolerance| tolerance > 0.0);
        sentences.extend(tolerance.map(|tolerance| say("tolerance", args!(scientific(tolerance)))));
        sentences.extend((keys.ignore_case == Some(true)).then(|| say("any_case", &[])));
    }
    ("Output", heading("Output") + &sentences.join(" ") + "\n")
}

/// The paragraphs that say what `[answer]` says.
fn declared(spec: &Spec, answer: &AnswerPlan) -> Vec<String> {
    let plan = &answer.plan;
    let keys = spec.judge_keys();
    let mut paragraphs = vec![
        say("print_lines", args!(plan.case != INPUT)),
        list(&InputWriter { plan, text: "output" }.record(answer.record)),
    ];
    let none = answer.none.as_deref().map(|words| Markup::Markdown.code(words));
    paragraphs.extend(none.map(|words| say("print_none", args!(words))));
    paragraphs.push(frame(spec).join(" "));

    let rules = constraints(plan, ids(&plan.records[answer.record].fields), of_printed_type);
    if !rules.is_empty() {
        paragraphs.extend([say("answer_rules", args!(answer.none.is_some())), list(&rules)]);
    }

    let typesetter = Typesetter::for_whole(plan);
    let goals = answer.goals.iter().map(|goal| of_goal(&typesetter, goal, keys.tolerance));
    let mut sentences: Vec<_> = goals.collect();
    sentences.extend((keys.ignore_case == Some(true)).then(|| say("any_case_of_words", &[])));
    sentences.push(say("any_answer", &[]));
    paragraphs.push(sentences.join(" "));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

/// The words that `[output]` puts round each answer. Its blanks are not judged, so they go unsaid.
fn frame(spec: &Spec) -> Vec<String> {
    let frame = &spec.file.output;
    let between = if spec.plan.case == INPUT { "" } else { &frame.between };
    let places = [("before", &*frame.before), ("after", &frame.after), ("between", between)];
    let mut sentences = vec![];
    for (place, text) in places {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let lines: Vec<_> = lines.map(|line| Markup::Markdown.code(line)).collect();
        sentences.extend((!lines.is_empty()).then(|| say("frame", args!(place, lines))));
    }
    let mark = "{case}";
    if places.iter().any(|(_, text)| text.contains(mark)) {
        sentences
            .push(say("case_number", args!(Markup::Markdown.code(mark), between.contains(mark))));
    }
    sentences
}

fn of_goal(typesetter: &Typesetter, goal: &Goal, tolerance: Option<f64>) -> String {
    if goal.kind == GoalKind::Truth {
        return say("same_truth", args!(typesetter.condition(&goal.formula).in_markdown()));
    }
    let value = &typesetter.number(&goal.formula);
    let aim = match goal.aim {
        GoalAim::Same => "same",
        GoalAim::Minimize => "minimize",
        GoalAim::Maximize => "maximize",
    };
    let tolerance = tolerance.filter(|&tolerance| tolerance > 0.0 && goal.places() > 0);
    say(aim, args!(value, tolerance.map(scientific)))
}

pub fn interaction_section() -> (&'static str, String) {
    ("Interaction", heading("Interaction") + &say("interaction", &[]) + "\n")
}

/// Such as `10^{-6}`, in LaTeX.
fn scientific(number: f64) -> String {
    let text = format!("{number:e}");
    match text.split_once('e').expect("the format has an exponent") {
        ("1", exponent) => format!("10^{{{exponent}}}"),
        (digits, exponent) => format!("{digits} \\cdot 10^{{{exponent}}}"),
    }
}
