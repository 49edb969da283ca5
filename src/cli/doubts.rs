//! The spec's unchecked sentences that leave a failure unconfirmed.

use crate::diagnostic::Diagnostic;
use crate::draft::DoubtTopic;
use crate::judge::{Judge, Verdict};
use crate::spec::Spec;

/// The unchecked sentences that nothing on the command line makes up for.
pub struct Doubts<'a> {
    /// By these, an input may be invalid.
    pub of_input: Vec<&'a str>,
    /// By these, an output that differs may be right.
    of_output: Vec<&'a str>,
}

impl<'a> Doubts<'a> {
    pub fn new(judge: &Judge<'a>, has_validator: bool) -> Self {
        let mut doubts = Self { of_input: vec![], of_output: vec![] };
        for sentence in judge.problem.iter().flat_map(|problem| &problem.spec.file.unchecked) {
            match DoubtTopic::of(sentence) {
                DoubtTopic::Input if has_validator => {}
                DoubtTopic::Answers | DoubtTopic::Accuracy if judge.has_jury() => {}
                DoubtTopic::Accuracy if judge.keys.tolerance.is_some() => {}
                DoubtTopic::Interaction if judge.interactor.is_some() => {}
                DoubtTopic::Input | DoubtTopic::Interaction => doubts.of_input.push(sentence),
                DoubtTopic::Answers | DoubtTopic::Accuracy => doubts.of_output.push(sentence),
            }
        }
        doubts
    }

    /// Those that bear on a verdict even where the input is valid.
    pub fn of_verdict(&self, verdict: Verdict) -> &[&'a str] {
        if verdict == Verdict::WrongAnswer { &self.of_output } else { &[] }
    }
}

/// A warning that names the sentences on the input that a spec does not hold, if it has any.
pub fn unchecked_warning(spec: &Spec) -> Option<Diagnostic> {
    let sentences = DoubtTopic::Input.among(&spec.file.unchecked);
    let warning = Diagnostic::warning("the spec does not check all that the statement promises");
    (!sentences.is_empty()).then(|| warning.quoting(sentences))
}
