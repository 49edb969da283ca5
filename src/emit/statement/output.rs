//! The section on what a program prints, for a statement whose setter wrote none.

use minijinja::args;

use super::markup::heading;
use super::sentences::say;
use crate::plan::INPUT;
use crate::spec::Spec;

/// Its title and text. A checker decides by its own rules, so then nothing is said of comparing.
pub fn output_section(spec: &Spec, has_checker: bool) -> (&'static str, String) {
    let keys = spec.judge_keys();
    let mut sentences = vec![say("print_answer", args!(spec.plan.case != INPUT))];
    if !has_checker {
        let tolerance = keys.tolerance.filter(|&tolerance| tolerance > 0.0);
        sentences.extend(tolerance.map(|tolerance| say("tolerance", args!(scientific(tolerance)))));
        sentences.extend((keys.ignore_case == Some(true)).then(|| say("any_case", &[])));
    }
    ("Output", heading("Output") + &sentences.join(" ") + "\n")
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
