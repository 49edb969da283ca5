//! One paragraph of a proof in words.

use serde::Serialize;

#[derive(Default, Serialize)]
pub struct ProofStep {
    /// Only a step that proves a role or a value has one, by which later steps point to it.
    pub number: Option<usize>,
    pub heading: String,
    /// The indices of the remarks that it uses.
    pub remarks: Vec<usize>,
    pub lines: Vec<ProofLine>,
    /// How to begin it, without its result.
    pub hint: Option<String>,
    /// How many suppositions, cases and inferences it has.
    pub effort: usize,
}

#[derive(Serialize)]
pub struct ProofLine {
    /// How many cases it stands in.
    pub depth: usize,
    pub text: String,
}

impl ProofStep {
    /// A paragraph that shows examples, and argues nothing.
    pub(super) fn showing(heading: String, lines: impl IntoIterator<Item = String>) -> Self {
        let mut step = Self { heading, ..Self::default() };
        step.show(lines);
        step
    }

    pub(super) fn show(&mut self, lines: impl IntoIterator<Item = String>) {
        self.lines.extend(lines.into_iter().map(|text| ProofLine { depth: 0, text }));
    }
}
